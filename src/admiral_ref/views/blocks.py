"""What a view makes: lines, grids and pictures of plain text. Nothing in them is ever markup."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

SIDE_STYLES = ("cyan", "red")
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]"
# They turn the rest of the line round.
_DIRECTION_MARKS = "[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
_STAND_INS = dict(zip("↑↗→↘↓↙←↖█─│┌┐└┘·×−–’“”…", '^/>\\v/<\\#-|++++.x--\'"".', strict=True)) | {"°": " deg", "±": "~"}


class Line(NamedTuple):
    """A line of text, which a terminal may wrap."""

    text: str
    style: str = ""
    indent: int = 0
    short: str = ""  # with this, it keeps to one row: a terminal that is too narrow shows this, and cuts it off


class Grid(NamedTuple):
    """A table of text."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    right: Sequence[int] = ()  # the columns of numbers
    style: str = ""


class AlignedGrids(NamedTuple):
    """Grids whose columns line up. The last holds remarks, which a terminal breaks only at their commas."""

    grids: Sequence[Grid]


class Picture(NamedTuple):
    """Rows of (text, style) that must not be wrapped."""

    rows: Sequence[Sequence[tuple[str, str]]]


class Fitted(NamedTuple):
    """Blocks that are made to measure, given so many columns and rows."""

    make: Callable[[int, int], Sequence[Line | Picture]]


Block = Line | Grid | AlignedGrids | Picture | Fitted
STANDARD_COLUMNS, STANDARD_ROWS = 80, 24  # the terminal that we word things for


def harmless(text: str) -> str:
    """Replace control characters with `?` and drop direction marks, so that no text steers a terminal or page."""
    # The pattern is slow to compile, and seldom needed.
    return text if text.isprintable() else re.sub(_CONTROLS, "?", re.sub(_DIRECTION_MARKS, "", text))


def in_ascii(text: str) -> str:
    """Return the text in ASCII, with a stand-in or `?` for every other character."""
    if text.isascii():
        return text
    letters = (_STAND_INS.get(each) or unicodedata.normalize("NFKD", each)[0] for each in text)
    return "".join(each if each.isascii() else "?" for each in letters)


def plain_lines(blocks: Iterable[Block]) -> list[str]:
    """Return the blocks as lines of text without styles."""
    lines = []
    for block in blocks:
        if isinstance(block, Line):
            lines.append("  " * block.indent + block.text)
        elif isinstance(block, Grid):
            lines += [" | ".join(row) for row in (block.headers, *block.rows)]
        elif isinstance(block, AlignedGrids):
            lines += plain_lines(block.grids)
        elif isinstance(block, Fitted):
            lines += plain_lines(block.make(STANDARD_COLUMNS, STANDARD_ROWS))
        else:
            lines += ["".join(text for text, _ in row) for row in block.rows]
    return lines


def packed(pieces: Iterable[str], room: int, hanging: int = 0) -> list[str]:
    """Join pieces with spaces into rows of `room` columns, never splitting one. Later rows have `hanging` fewer."""
    rows: list[str] = []
    for piece in pieces:
        if rows and len(rows[-1]) + 1 + len(piece) <= room - (hanging if len(rows) > 1 else 0):
            rows[-1] += f" {piece}"
        else:
            rows.append(piece)
    return rows


def bar(share: float, width: int) -> str:
    """Draw a bar that fills this share of `width` columns."""
    return "█" * round(share * width)
