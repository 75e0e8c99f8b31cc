"""Blocks drawn by rich. Each part of it is imported when it is first needed, and JSON needs none."""

from collections.abc import Iterable
from textwrap import wrap
from typing import TYPE_CHECKING, TextIO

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
        for block in blocks:
            if isinstance(block, Fitted):
                from shutil import get_terminal_size

                columns, rows = console.size if console.is_terminal else get_terminal_size((NARROWEST, SHORTEST))
                draw(console, block.make(columns, rows - rows_below))
            else:
                console.print(renderable(block, width), crop=False)


def renderable(block: Line | Grid | Picture, width: int | None) -> "RenderableType":
    from rich.segment import Segment, Segments
    from rich.style import Style

    if isinstance(block, Grid):
        return _table(block)
    rows = block.rows if not isinstance(block, Line) else [[(part, block.style)] for part in wrapped(block, width)]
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
