"""Blocks drawn by rich. Each part of it is imported when it is first needed, and JSON needs none."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from textwrap import wrap
from typing import TYPE_CHECKING, TextIO, cast

from admiral_ref.views.blocks import (
    STANDARD_COLUMNS,
    STANDARD_ROWS,
    AlignedGrids,
    Block,
    Fitted,
    Grid,
    Line,
    Picture,
    harmless,
    packed,
)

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
                elif isinstance(block, AlignedGrids):
                    draw(console, _lined_up(block.grids, width or _UNWRAPPED))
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
    header_rows = [grid.headers] if any(grid.headers) else []
    rows = [*header_rows, *grid.rows]
    widths = _column_widths(rows)
    if not _fits(rows, widths, width):
        return None
    styles = [_header_style(grid)] * len(header_rows) + [""] * len(grid.rows)
    return Picture([[(_padded_row(row, widths, grid.right), style)] for row, style in zip(rows, styles, strict=True)])


def _lined_up(grids: Sequence[Grid], width: int) -> Sequence[Grid | Picture]:
    """Align the grids with each other, or return them as they are if even their figures need folding.

    Remarks run on in their column. If one of them is too wide for it, that row's go beneath the row.
    """
    figures = [row[:-1] for grid in grids for row in (grid.headers, *grid.rows)]
    widths = _column_widths(figures)
    if not _fits(figures, widths, width):
        return grids
    margin = sum(widths) + 2 * len(widths)
    drawn = []
    for grid in grids:
        drawn.append([(_padded_row(grid.headers[:-1], widths, grid.right), _header_style(grid))])
        for *cells, remarks in grid.rows:
            row, pieces = _padded_row(cells, widths, grid.right), re.split("(?<=,) ", remarks)
            if max(map(len, pieces)) <= width - margin:
                first, *more = packed(pieces, width - margin)
                texts = [f"{row}  {first}".rstrip(), *(" " * margin + each for each in more)]
            else:
                texts = [row, *(f"  {each}" for each in packed(pieces, width - 2) if each)]
            drawn += [[(text, "")] for text in texts]
    return [Picture(drawn)]


def _column_widths(rows: Sequence[Sequence[str]]) -> list[int]:
    from rich.cells import cell_len

    return [max(cell_len(harmless(cell)) for cell in column) for column in zip(*rows, strict=True)]


def _fits(rows: Sequence[Sequence[str]], widths: list[int], width: int) -> bool:
    is_flat = all(harmless(cell).isprintable() for row in rows for cell in row)
    return is_flat and sum(widths) + 2 * (len(widths) - 1) <= width


def _padded_row(row: Sequence[str], widths: list[int], right: Sequence[int]) -> str:
    from rich.cells import cell_len

    cells = []
    for index, cell in enumerate(map(harmless, row)):
        blank = " " * (widths[index] - cell_len(cell))
        cells.append(blank + cell if index in right else cell + blank)
    return "  ".join(cells)


def _header_style(grid: Grid) -> str:
    return f"bold underline {grid.style}".strip()


def _as_rich_table(grid: Grid) -> "RenderableType":
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style=_header_style(grid), show_header=any(grid.headers))
    for index, header in enumerate(grid.headers):
        table.add_column(Text(harmless(header)), justify="right" if index in grid.right else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*(Text(harmless(cell)) for cell in row))
    return table
