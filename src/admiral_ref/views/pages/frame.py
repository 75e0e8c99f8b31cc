"""Which part of the table a chart shows, and so the size of its font and the marks on its ruler."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from admiral_ref.rules.model.plane import Point
from admiral_ref.views.pages.shapes import Box

# In sizes of the font.
RULER = 1.4  # the margin for the ruler's figures, at the left and the foot
_BEYOND_THE_TABLE = 0.2
_AROUND_THE_SHIPS = 2.2, 1.5  # across and down
_LEAST_GRID = 3.6

_LEAST_SPAN_CM = 60
_STEPS = (5, 10, 20, 50, 100, 200, 500, 1000, 5000, 20_000, 100_000)


class Format(NamedTuple):
    """A chart's width in sizes of its font, and the least and the most that its height may be of its width."""

    columns: float
    flattest: float
    tallest: float


PHONE = Format(23, 1.0, 1.2)  # over 14 px on a phone of 360
TABLE_SCREEN = Format(35, 0.59, 0.59)  # over 20 px on a screen of 1280 by 720
WIDE = Format(56, 0.5, 0.66)  # over 13 px on 780
PAPER = Format(62, 0.4, 0.72)


class Frame(NamedTuple):
    """A chart's picture, ruler included, in cm from the table's north-west corner."""

    box: Box
    font: float

    @classmethod
    def whole(cls, table: Point, form: Format) -> Frame:
        """Frame the whole table."""
        margins = RULER + 2 * _BEYOND_THE_TABLE
        rows = (form.columns - margins) * table[1] / table[0] + margins
        rows = min(max(rows, form.flattest * form.columns), form.tallest * form.columns)
        font = max(table[0] / (form.columns - margins), table[1] / (rows - margins))
        return cls(Box(0, 0, form.columns * font, rows * font), font)._moved((table[0] / 2, table[1] / 2), font)

    def closing_on(self, points: Sequence[Point], table: Point) -> Frame:
        """Return a frame of the same shape around the points, or this one if that would be hardly closer."""
        if not points:
            return self
        action, sea = Box.around(points), self.sea
        columns, rows = sea.width / self.font, sea.height / self.font
        font = max(
            action.width / (columns - 2 * _AROUND_THE_SHIPS[0]),
            action.height / (rows - 2 * _AROUND_THE_SHIPS[1]),
            _LEAST_SPAN_CM / columns,
        )
        if font > 0.92 * self.font:
            return self
        x, y = (
            _on_the_table(middle, (span / 2 - _BEYOND_THE_TABLE) * font, size)
            for middle, span, size in zip(action.middle, (columns, rows), table, strict=True)
        )
        return self._moved((x, y), font)

    def _moved(self, middle: Point, font: float) -> Frame:
        """Return a frame of the same shape, whose sea has that middle."""
        x, y, scale = middle[0] - RULER * font / 2, middle[1] + RULER * font / 2, font / self.font
        return Frame(Box.centred(x, y, self.box.width * scale, self.box.height * scale), font)

    @property
    def sea(self) -> Box:
        """Return the part that the ruler leaves free."""
        left, top, right, bottom = self.box
        return Box(left + RULER * self.font, top, right, bottom - RULER * self.font)

    @property
    def view_box(self) -> str:
        return f"{self.box.left:.3f} {self.box.top:.3f} {self.box.width:.3f} {self.box.height:.3f}"

    def shows(self, points: Sequence[Point]) -> bool:
        return not points or self.sea.grown(-0.3 * self.font).holds(Box.around(points))


def _on_the_table(middle: float, half: float, size: float) -> float:
    """Move the middle of a span so that it lies on the table, or evenly over it."""
    return size / 2 if 2 * half >= size else min(max(middle, half), size - half)


def grid_step(font: float) -> int:
    """Return the cm between the lines of the grid, for lettering of this size."""
    return next((step for step in _STEPS if step >= _LEAST_GRID * font), _STEPS[-1])
