"""Blocks drawn by rich. Each part of it is imported when it is first needed, and JSON needs none."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import wrap
from typing import TYPE_CHECKING, TextIO, cast

from admiral_ref.views.blocks import STANDARD_COLUMNS, STANDARD_ROWS, Block, Fitted, Grid, Line, Picture, harmless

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
    """Print the blocks, keeping `rows_below` free under any that fills the screen."""
    width = console.width if console.is_terminal else None
    with console:
        # Each call of rich's costs more than a line does, so lines go together.
        for are_lines, group in groupby(blocks, key=lambda each: isinstance(each, Line)):
            for block in [_wrapped_into_picture(cast(Iterable[Line], group), width)] if are_lines else group:
                if isinstance(block, Fitted):
                    from shutil import get_terminal_size

                    standard = STANDARD_COLUMNS, STANDARD_ROWS
                    columns, rows = console.size if console.is_terminal else get_terminal_size(standard)
                    draw(console, block.make(columns, rows - rows_below))
                else:
                    console.print(as_rich_renderable(block, width), crop=False)


def _wrapped_into_picture(lines: Iterable[Line], width: int | None) -> Picture:
    return Picture([[(part, line.style)] for line in lines for part in wrapped(line, width)])


def as_rich_renderable(block: Line | Grid | Picture, width: int | None) -> "RenderableType":
    from rich.segment import Segment, Segments
    from rich.style import Style

    if isinstance(block, Grid):
        columns = _aligned_grid(block, width or _UNWRAPPED)
        if columns is None:
            return _as_rich_table(block)
        block = columns
    rows = (_wrapped_into_picture([block], width) if isinstance(block, Line) else block).rows
    segments = []
    for row in rows:
        segments += [Segment(harmless(text), Style.parse(style) if style else None) for text, style in row]
        segments.append(Segment.line())
    return Segments(segments)


def wrapped(line: Line, width: int | None) -> list[str]:
    """Split a line into rows that fit the width. A line with a short form is cut to one row instead."""
    margin = "  " * line.indent
    if width is None or len(margin + line.text) <= width:
        return [margin + line.text]
    if line.short:
        short = margin + line.short
        return [short if len(short) <= width else short[: width - 1] + "…"]
    return wrap(line.text, width, initial_indent=margin, subsequent_indent=margin + "  ", break_on_hyphens=False)


def _aligned_grid(grid: Grid, width: int) -> Picture | None:
    """Align a grid's columns by hand, or return None if it needs folding by rich's table, which is slow to load."""
    from rich.cells import cell_len

    header_rows = [grid.headers] if any(grid.headers) else []
    rows = [[harmless(cell) for cell in row] for row in (*header_rows, *grid.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 2 * (len(widths) - 1) > width or not all(cell.isprintable() for row in rows for cell in row):
        return None

    def padded(index: int, cell: str) -> str:
        blank = " " * (widths[index] - cell_len(cell))
        return blank + cell if index in grid.right else cell + blank

    styles = [f"bold underline {grid.style}".strip()] * len(header_rows) + [""] * len(grid.rows)
    texts = ("  ".join(padded(*each) for each in enumerate(row)) for row in rows)
    return Picture([[(text, style)] for text, style in zip(texts, styles, strict=True)])


def _as_rich_table(grid: Grid) -> "RenderableType":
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
