"""What a view makes: lines, grids and pictures of plain text. Nothing in them is ever markup."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

SIDE_STYLES = ("cyan", "red")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_STAND_INS = dict(zip("↑↗→↘↓↙←↖█─│┌┐└┘·×−–’“”…", '^/>\\v/<\\#-|++++.x--\'"".', strict=True)) | {"°": " deg"}


class Line(NamedTuple):
    text: str
    style: str = ""
    indent: int = 0


class Grid(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    right: Sequence[int] = ()  # the columns of numbers
    style: str = ""


class Picture(NamedTuple):
    """Rows of (text, style) that must not be wrapped."""

    rows: Sequence[Sequence[tuple[str, str]]]


Block = Line | Grid | Picture


def harmless(text: str) -> str:
    """Users' text must not be able to steer a terminal."""
    return _CONTROLS.sub("?", text)


def in_ascii(text: str) -> str:
    if text.isascii():
        return text
    letters = (_STAND_INS.get(each) or unicodedata.normalize("NFKD", each)[0] for each in text)
    return "".join(each if each.isascii() else "?" for each in letters)


def plain_lines(blocks: Iterable[Block]) -> list[str]:
    lines = []
    for block in blocks:
        if isinstance(block, Line):
            lines.append("  " * block.indent + block.text)
        elif isinstance(block, Grid):
            lines += [" | ".join(row) for row in (block.headers, *block.rows)]
        else:
            lines += ["".join(text for text, _ in row) for row in block.rows]
    return lines


def bar(share: float, width: int) -> str:
    return "█" * round(share * width)
