"""The shapes of a chart, in centimetres with y running down the page, for the SVG templates."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from math import floor
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.rules.facts.words import ON_TABLE
from admiral_ref.rules.model.plane import Point, Spot, ahead
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.hooks import Drawing

# To either side, and so many rows up or down, nearest first.
_LABEL_PLACES = sorted(product((1, -1), range(-14, 15)), key=lambda place: abs(place[1]))
_LETTER = 0.62  # of the font's size: wider than most names run

_Box = tuple[float, float, float, float]


class Model(NamedTuple):
    unit: Unit
    transform: str
    outline: str
    label: Point | None  # None where there is no room for one
    anchor: str
    leader: str  # a line to a label that stands away from her


class Chart:
    def __init__(self, table: Point, drawings: Sequence[Drawing]) -> None:
        self.drawings, self.looks = drawings, list(dict.fromkeys(each.look for each in drawings))
        self.width, self.depth = table
        self.font = max(table) / 62
        self.step = next((step for step in (20, 50, 100, 500, 1000) if max(table) / step <= 15), 10_000)

    def xy(self, point: Spot) -> Point:
        return round(point[0], 2), round(self.depth - point[1], 2)

    def path(self, points: Iterable[Spot]) -> str:
        return " ".join("{},{}".format(*self.xy(point)) for point in points)

    def ticks(self, size: float) -> range:
        return range(0, int(size) + 1, self.step)

    def models(self, game: Known) -> list[Model]:
        placed = [(unit, unit.at) for unit in game.units if unit.at and unit.status in ON_TABLE]
        taken: set[tuple[int, int]] = set()
        for unit, at in placed:
            for along in (-0.4, 0, 0.4):
                x, y = self.xy(ahead(at, along * unit.card.length))
                taken |= self._cells((x - 1, y - 1, x + 1, y + 1))
        for area, _ in self.drawings:
            (x, y), half = self.xy(area.centre), 0.4 * _LETTER * self.font * len(area.name)
            taken |= self._cells((x - half, y - self.font / 2, x + half, y + self.font / 2))
        models = []
        for unit, at in placed:
            x, y = self.xy(at)
            # Drawn no narrower than a pen stroke, or a torpedo boat would vanish.
            outline = hull_outline(max(unit.card.length, self.font * 0.7), max(unit.card.beam, self.font * 0.4))
            label, anchor = self._label_place(unit, x, y, taken)
            leader = (
                f"{x},{y} {label[0]},{label[1] - self.font / 3:.2f}"
                if label and abs(label[1] - y) > 1.6 * self.font
                else ""
            )
            models.append(Model(unit, f"translate({x} {y}) rotate({at.heading:.2f})", outline, label, anchor, leader))
        return models

    def _label_place(self, unit: Unit, x: float, y: float, taken: set[tuple[int, int]]) -> tuple[Point | None, str]:
        """The first place beside her that is on the table and covers nothing else."""
        width, gap = _LETTER * self.font * len(unit.name), 2.5 + unit.card.length / 2
        for side, rows in _LABEL_PLACES:
            start, base = x + side * gap, y + self.font * (0.35 + 0.6 * rows)
            left, right = sorted((start, start + side * width))
            box = left, base - 0.9 * self.font, right, base + 0.25 * self.font
            inside = left >= 0 and right <= self.width and box[1] >= 0 and box[3] <= self.depth
            if inside and taken.isdisjoint(cells := self._cells(box)):
                taken |= cells
                return (round(start, 2), round(base, 2)), "start" if side > 0 else "end"
        return None, "start"

    def _cells(self, box: _Box) -> set[tuple[int, int]]:
        left, top, right, bottom = (floor(3 * each / self.font) for each in box)
        return set(product(range(left, right + 1), range(top, bottom + 1)))


def hull_outline(length: float, beam: float) -> str:
    """Centred on her tower, with the bow up."""
    end, side = length / 2, beam / 2
    points = ((0, -end), (side, -end / 2), (side, end), (-side, end), (-side, -end / 2))
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
