"""The shapes of a chart, in centimetres with y running down the page, for the SVG templates."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.rules.facts.words import ON_TABLE
from admiral_ref.rules.model.plane import Point, Spot, ahead
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.pages.labels import Label, Lettering, text_width
from admiral_ref.views.status import short_name

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.hooks import Drawing

# How many times its font's size the whole picture is wide. Text is then over 12 px on 780 px, and on 320.
WIDE, NARROW = 62, 26
PHONE, TABLE_SCREEN = 23, 36  # over 14 px on a phone, and to be read from across a table
_STEPS = (20, 50, 100, 200, 500, 1000, 5000, 20_000, 100_000)


class ShipShape(NamedTuple):
    """A ship as it is drawn on a chart."""

    unit: Unit
    transform: str
    outline: str
    label: Label | None  # None where there is no room for one


class Chart:
    """A chart's size, scale and lettering. `fineness` is its width in sizes of its font."""

    def __init__(
        self,
        table: Point,
        drawings: Sequence[Drawing],
        fineness: int = WIDE,
        passing: Sequence[Drawing] = (),
        named: Callable[[str], str] = str,
    ) -> None:
        """Lay out the chart and its areas' names. The `passing` drawings are on it for some turns only."""
        self.drawings, self.looks = drawings, list(dict.fromkeys(each.look for each in (*drawings, *passing)))
        self.width, self.depth = table
        self.narrow = fineness <= NARROW
        figure = text_width(str(int(max(table))))
        left, right = figure + 0.6, figure / 2 + 0.2
        # A long thin table is given a margin, or its lettering would be too small to see.
        span = max(self.width, self.depth / 2)
        self.font = font = round(span / (fineness - left - right), 4)
        corner = -left * font - (span - self.width) / 2, -0.8 * font
        self.view_box = " ".join(f"{each:.2f}" for each in (*corner, fineness * font, self.depth + 2.6 * font))
        self.step = next((step for step in _STEPS if step > (figure + 1.5) * font), _STEPS[-1])
        self._lettering = Lettering(table, font)
        self.north = self._lettering.place("N ↑", (self.width, 0), 0)
        self.names = [
            label
            for area, _ in drawings
            if area.name and (label := self._lettering.place(named(area.name), self.xy(area.centre), 0, within=4))
        ]

    def xy(self, point: Spot) -> Point:
        """Convert a point on the table to the chart's coordinates."""
        return round(point[0], 2), round(self.depth - point[1], 2)

    def path(self, points: Iterable[Spot]) -> str:
        """Write points on the table as the `points` of an SVG shape."""
        return " ".join("{},{}".format(*self.xy(point)) for point in points)

    def ticks(self, size: float) -> range:
        """Return where the ruler's marks go along an edge of this length."""
        return range(0, int(size) + 1, self.step)

    def models(self, game: Known) -> list[ShipShape]:
        """List the shapes of the ships on the table, each with a label where there is room."""
        placed = [(unit, unit.at) for unit in game.units if unit.at and unit.status in ON_TABLE]
        lettering, names = self._lettering.copy(), tuple(unit.name for unit in game.units)
        for unit, at in placed:
            for along in (-0.4, -0.2, 0, 0.2, 0.4):
                lettering.keep_labels_off(self.xy(ahead(at, along * unit.card.length)))
        models = []
        for unit, at in placed:
            x, y = self.xy(at)
            # Drawn no narrower than a pen stroke, or a torpedo boat would vanish.
            outline = hull_outline(max(unit.card.length, self.font * 0.6), max(unit.card.beam, self.font * 0.3))
            short = short_name(unit.name, names)
            label = None if self.narrow and len(unit.name) > 12 else lettering.place(unit.name, (x, y), 0.4, within=6)
            label = label or lettering.place(short, (x, y), 0.4) or lettering.place(short[:9] + "…", (x, y), 0.4)
            models.append(ShipShape(unit, f"translate({x} {y}) rotate({at.heading:.2f})", outline, label))
        return models


def hull_outline(length: float, beam: float) -> str:
    """Return a hull's outline as SVG points, centred on her tower and with the bow up."""
    end, side = length / 2, beam / 2
    points = ((0, -end), (side, -end / 2), (side, end), (-side, end), (-side, -end / 2))
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
