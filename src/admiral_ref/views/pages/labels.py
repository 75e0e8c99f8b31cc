"""Finding room on a chart for each name, so that none covers another or a ship."""

import unicodedata
from copy import copy
from functools import cache
from itertools import product
from math import ceil, floor, hypot
from typing import NamedTuple

from admiral_ref.rules.model.plane import Point

# All lengths here are in sizes of the font. They allow for the widest of the usual sans-serif faces.
_WIDTHS = {
    **dict.fromkeys("iljI.,'’ :;!|", 0.34),
    **dict.fromkeys("frt-()[]/", 0.42),
    **dict.fromkeys("mwMW@%…", 1.0),
    **dict.fromkeys("#+<=>&~^↑", 0.86),
}
_ASCENT, _HEIGHT = 1.0, 1.3
_CELLS = 4  # to one size of the font
_FARTHEST = 16
_NEEDS_A_LEADER = 1.0


class Label(NamedTuple):
    text: str
    x: float  # of its middle
    y: float  # of its baseline
    leader: str  # a line from what it names, if it stands away from that


def text_width(text: str) -> float:
    """Estimate how wide the text is drawn, in sizes of the font."""

    def width(letter: str) -> float:
        plain = unicodedata.normalize("NFD", letter)[0]
        return _WIDTHS.get(plain) or (1.3 if not plain.isascii() else 0.8 if plain.isupper() else 0.64)

    return sum(map(width, text))


class Lettering:
    """The room left on a chart, as rows of small cells. Each row is a number, with a bit for each taken cell."""

    def __init__(self, table: Point, font: float) -> None:
        self._font, self._cell = font, font / _CELLS
        self._columns = floor(table[0] / self._cell)
        self._rows = [0] * floor(table[1] / self._cell)

    def copy(self) -> "Lettering":
        other = copy(self)
        other._rows = list(self._rows)
        return other

    def keep_labels_off(self, point: Point) -> None:
        column, row = (floor(each / self._cell) for each in point)
        if 0 <= column <= self._columns:
            for each in range(max(0, row - 1), min(len(self._rows), row + 2)):
                self._rows[each] |= (0b111 << column) >> 1

    def place(self, text: str, point: Point, gap: float, within: int = _FARTHEST) -> Label | None:
        """Take room for a label as near the point as it can go, at least `gap` away. Return None if there is none."""
        wide, high = ceil((text_width(text) + 0.3) * _CELLS), ceil(_HEIGHT * _CELLS)
        column, row = (round(each / self._cell) for each in point)
        mask, rows = (1 << wide) - 1, self._rows
        for away, across, down in _offsets_nearest_first(wide, high, gap, within):
            left, top = column + across - wide // 2, row + down - high // 2
            if 0 <= left <= self._columns - wide and 0 <= top <= len(rows) - high:
                cells = mask << left
                if not any(each & cells for each in rows[top : top + high]):
                    rows[top : top + high] = [each | cells for each in rows[top : top + high]]
                    return self._label_in_cells(text, point, (left, top, left + wide, top + high), away)
        return None

    def _label_in_cells(self, text: str, point: Point, cells: tuple[int, int, int, int], away: float) -> Label:
        left, top, right, bottom = (each * self._cell for each in cells)
        nearest = min(max(point[0], left), right), min(max(point[1], top), bottom)
        leader = "{:.2f},{:.2f} {:.2f},{:.2f}".format(*point, *nearest) if away > _NEEDS_A_LEADER else ""
        return Label(text, round((left + right) / 2, 2), round(top + (_ASCENT + 0.05) * self._font, 2), leader)


@cache
def _offsets_nearest_first(wide: int, high: int, gap: float, within: int) -> list[tuple[float, int, int]]:
    """List where a label's middle may go: its edge's distance from the point, then cells across and down."""
    reach = within * _CELLS
    steps = product(range(-(reach + wide // 2) // 2, (reach + wide // 2) // 2 + 1), range(-reach // 2, reach // 2 + 1))
    places = (
        (hypot(max(0, abs(2 * across) - wide / 2), max(0, abs(2 * down) - high / 2)) / _CELLS, 2 * across, 2 * down)
        for across, down in steps
    )
    return sorted(
        (each for each in places if gap <= each[0] <= within), key=lambda each: each[0] + hypot(*each[1:]) / 50
    )
