"""Blocks drawn by rich. Each part of it is imported when it is first needed, and JSON needs none."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import wrap
from typing import TYPE_CHECKING, TextIO, cast

from admiral_ref.views.blocks import NARROWEST, SHORTEST, Block, Fitted, Grid, Line, Picture, harmless

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# Redirected output is for grep and for files, where a wrapped line is a nuisance.
_UNWRAPPED = 400


def console_on(stream: TextIO) -> "Console":
    from rich.console import Console

    return Console(
        file=stream, highlight=False, markup=False, emoji=False, width=None if stream.isatty() else _UNWRAPPED
    )


def draw(console: "Console", blocks: Iterable[Block], rows_below: int = 1) -> None:
    """`rows_below` are kept free under whatever fills the screen."""
    width = console.width if console.is_terminal else None
    with console:
        # Each call of rich's costs more than a line does, so lines go together.
        for are_lines, group in groupby(blocks, key=lambda each: isinstance(each, Line)):
            for block in [_as_picture(cast(Iterable[Line], group), width)] if are_lines else group:
                if isinstance(block, Fitted):
                    from shutil import get_terminal_size

                    columns, rows = console.size if console.is_terminal else get_terminal_size((NARROWEST, SHORTEST))
                    draw(console, block.make(columns, rows - rows_below))
                else:
                    console.print(renderable(block, width), crop=False)


def _as_picture(lines: Iterable[Line], width: int | None) -> Picture:
    return Picture([[(part, line.style)] for line in lines for part in wrapped(line, width)])


def renderable(block: Line | Grid | Picture, width: int | None) -> "RenderableType":
    from rich.segment import Segment, Segments
    from rich.style import Style

    if isinstance(block, Grid):
        columns = _columns(block, width or _UNWRAPPED)
        if columns is None:
            return _table(block)
        block = columns
    rows = (_as_picture([block], width) if isinstance(block, Line) else block).rows
    segments = []
    for row in rows:
        segments += [Segment(harmless(text), Style.parse(style) if style else None) for text, style in row]
        segments.append(Segment.line())
    return Segments(segments)


def wrapped(line: Line, width: int | None) -> list[str]:
    margin = "  " * line.indent
    if width is None or len(margin + line.text) <= width:
        return [margin + line.text]
    if short := line.short and margin + line.short:
        return [short if len(short) <= width else short[: width - 1] + "…"]
    return wrap(line.text, width, initial_indent=margin, subsequent_indent=margin + "  ", break_on_hyphens=False)


def _columns(grid: Grid, width: int) -> Picture | None:
    """None if it must be folded. Only then is rich's table worth the time that it takes to load."""
    from rich.cells import cell_len

    rows = [[harmless(cell) for cell in row] for row in [grid.headers] * any(grid.headers) + list(grid.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 2 * (len(widths) - 1) > width or not all(cell.isprintable() for row in rows for cell in row):
        return None

    def padded(index: int, cell: str) -> str:
        blank = " " * (widths[index] - cell_len(cell))
        return blank + cell if index in grid.right else cell + blank

    styles = [f"bold underline {grid.style}".strip()] * any(grid.headers) + [""] * len(grid.rows)
    texts = ("  ".join(padded(*each) for each in enumerate(row)) for row in rows)
    return Picture([[(text, style)] for text, style in zip(texts, styles, strict=True)])


def _table(grid: Grid) -> "RenderableType":
    from rich.table import Table
    from rich.text import Text

    table = Table(
        box=None, pad_edge=False, header_style=f"bold underline {grid.style}".strip(), show_header=any(grid.headers)
    )
    for index, header in enumerate(grid.headers):
        table.add_column(Text(harmless(header)), justify="right" if index in grid.right else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*(Text(harmless(cell)) for cell in row))
    return table
