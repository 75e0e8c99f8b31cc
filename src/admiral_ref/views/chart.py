"""The shapes of a chart, in centimetres with y running down the page, for the SVG templates."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.rules.facts.words import ON_TABLE
from admiral_ref.rules.model.plane import Point, Spot
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.hooks import Drawing

_LABEL_PLACES = ((1, 0), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1), (1, -2), (1, 2), (-1, -2), (-1, 2))
_Box = tuple[float, float, float, float]


class Model(NamedTuple):
    unit: Unit
    transform: str
    outline: str
    label: Point
    anchor: str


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
        taken = [(x - 2, y - 2, x + 2, y + 2) for x, y in (self.xy(at) for _, at in placed)]
        for area, _ in self.drawings:
            (x, y), half = self.xy(area.centre), 0.22 * self.font * len(area.name)
            taken.append((x - half, y - self.font / 2, x + half, y + self.font / 2))
        models = []
        for unit, at in placed:
            x, y = self.xy(at)
            # Drawn no narrower than a pen stroke, or a torpedo boat would vanish.
            outline = hull_outline(max(unit.card.length, self.font * 0.7), max(unit.card.beam, self.font * 0.4))
            label, anchor = self._label_place(unit, x, y, taken)
            models.append(Model(unit, f"translate({x} {y}) rotate({at.heading:.2f})", outline, label, anchor))
        return models

    def _label_place(self, unit: Unit, x: float, y: float, taken: list[_Box]) -> tuple[Point, str]:
        """The first place beside her that is on the table and covers nothing else."""
        width, gap = 0.52 * self.font * len(unit.name), 2.5 + unit.card.length / 4
        options = []
        for side, rows in _LABEL_PLACES:
            start, base = x + side * gap, y + self.font * (0.35 + 1.1 * rows)
            box = (
                min(start, start + side * width),
                base - 0.8 * self.font,
                max(start, start + side * width),
                base + 0.2 * self.font,
            )
            outside = box[0] < 0 or box[2] > self.width or box[1] < 0 or box[3] > self.depth
            clashes = sum(box[0] < b[2] and b[0] < box[2] and box[1] < b[3] and b[1] < box[3] for b in taken)
            options.append(
                (clashes + 3 * outside, (round(start, 2), round(base, 2)), "start" if side > 0 else "end", box)
            )
        _, label, anchor, box = min(options, key=lambda option: option[0])
        taken.append(box)
        return label, anchor


def hull_outline(length: float, beam: float) -> str:
    """Centred on her tower, with the bow up."""
    end, side = length / 2, beam / 2
    points = ((0, -end), (side, -end / 2), (side, end), (-side, end), (-side, -end / 2))
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
