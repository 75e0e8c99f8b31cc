"""The one chart of the phones, the table screen, the report and the sheets, in cm with y running down the page.

Its ships and names are laid out for the font of its frame. A chart that can be zoomed has them for a few other fonts
too, and `server/static/chart.js` shows the layout that suits.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import cos, dist, radians, sin
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.rules.facts.words import ON_TABLE, WRECK
from admiral_ref.rules.model.plane import Point, Spot
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Area
from admiral_ref.views.pages.frame import RULER, Format, Frame, grid_step
from admiral_ref.views.pages.labels import Label, Ship, ShipLabels
from admiral_ref.views.pages.lettering import ASCENT, tags_for, text_width
from admiral_ref.views.pages.place_names import Place, circle, label_place
from admiral_ref.views.pages.shapes import Box, Hull
from admiral_ref.views.status import short_name
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.hooks import AreaStyle, Drawing

WRECK_MARK = "†"
_LEAST_LENGTH, _LEAST_BEAM = 0.8, 0.26  # in sizes of the font, or a torpedo boat would vanish
_LONGEST_NAME = 0.42  # of the frame's width
_CLOSER_LAYOUTS = 3


class Model(NamedTuple):
    """What a chart shows of a ship. The hull has her true size."""

    name: str
    short: str
    tag: str
    side: int
    is_wreck: bool
    hull: Hull

    @property
    def mark(self) -> str:
        return WRECK_MARK if self.is_wreck else ""


class Caption(NamedTuple):
    """A label as it is written. It keeps to a point in cm, and the rest is in hundredths of the font."""

    text: str
    anchor: str
    x: int  # of its middle
    y: int  # of its baseline
    width: int
    classes: str
    ships: tuple[int, ...]  # by their places among the outlines


class KeyEntry(NamedTuple):
    tag: str
    models: tuple[Model, ...]
    is_beside: bool = False  # they have no label, and `tag` is the nearest that there is

    def heading(self, voice: Voice) -> str:
        return voice("chart.beside", label=self.tag) if self.is_beside and self.tag else self.tag


class Layout(NamedTuple):
    """The ships, the labels and their key, for one size of the font."""

    font: float
    step: int
    outlines: list[tuple[Model, str]]
    captions: list[Caption]
    key: list[KeyEntry]
    place_key: list[tuple[str, str]]  # each tag, with its name


def ship_tags(game: Known) -> dict[str, tuple[str, str]]:
    """Return each unit's short name and tag, by her name."""
    return _short_names_and_tags(tuple(unit.name for unit in game.units))


@lru_cache(4)
def _short_names_and_tags(names: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    shorts = [short_name(name, names) for name in names]
    return dict(zip(names, zip(shorts, tags_for(shorts), strict=True), strict=True))


def models_of(game: Known) -> tuple[Model, ...]:
    """List the ships that have a place on the table."""
    tags, models = ship_tags(game), []
    for unit in game.units:
        if (at := unit.at) and unit.status in ON_TABLE:
            bow = sin(radians(at.heading)), -cos(radians(at.heading))
            hull = Hull(at.x, game.table[1] - at.y, *bow, unit.card.length / 2, unit.card.beam / 2)
            models.append(Model(unit.name, *tags[unit.name], unit.side, unit.status == WRECK, hull))
    return tuple(models)


def bows_and_sterns(models: Iterable[Model]) -> list[Point]:
    return [each.hull.at(way * each.hull.half_length) for each in models for way in (1, -1)]


class Chart:
    """A moment of a game as a chart. Its frame is the whole table until `close_in` is called."""

    ruler = RULER

    def __init__(self, voice: Voice, game: Known, drawings: Sequence[Drawing], form: Format) -> None:
        self.game, self.drawings, self.models = game, drawings, models_of(game)
        self.looks = list(dict.fromkeys(each.look for each in drawings))
        self.width, self.depth = game.table
        self.frame = self.whole = Frame.whole(game.table, form)
        self.can_zoom, self.has_wreck = False, any(model.is_wreck for model in self.models)
        self._voice = voice
        self._areas = tuple(area._replace(name=area.name and voice.area(area.name)) for area, _ in drawings)

    def close_in(self, frame: Frame | None = None, *, can_zoom: bool = True) -> Chart:
        """Take that frame, or else one around the ships, and return the chart."""
        self.frame, self.can_zoom = frame or self.frame_for(()), can_zoom
        return self

    def frame_for(self, points: Iterable[Spot]) -> Frame:
        """Return a frame around the ships and these points of the table."""
        return self.whole.closing_on([*bows_and_sterns(self.models), *map(self.xy, points)], self.game.table)

    def xy(self, point: Spot) -> Point:
        """Convert a point on the table to the chart's coordinates."""
        return round(point[0], 2), round(self.depth - point[1], 2)

    def path(self, points: Iterable[Spot]) -> str:
        """Write points on the table as the `points` of an SVG shape."""
        return " ".join("{},{}".format(*self.xy(point)) for point in points)

    @property
    def layout(self) -> Layout:
        """Return the layout for the chart's own frame."""
        return self._layout(self.frame.font, self.frame.sea)

    def layouts(self) -> list[Layout]:
        """List the layouts, from the smallest font up. None is closer than it takes to give every ship her name."""
        layouts, table = [self.layout], Box(0, 0, self.width, self.depth)
        if not self.can_zoom:
            return layouts
        while len(layouts) <= _CLOSER_LAYOUTS and (layouts[0].key or len(layouts) == 1):
            layouts.insert(0, self._layout(layouts[0].font / 2, table))
        if self.whole.font > 2.5 * self.frame.font:
            layouts.append(self._layout(2 * self.frame.font, table))
        if self.frame != self.whole:
            layouts.append(self._layout(self.whole.font, self.whole.sea))
        return layouts

    def _layout(self, font: float, bounds: Box) -> Layout:
        longest = _LONGEST_NAME * self.frame.box.width / self.frame.font
        return _lay_out(self.models, self._areas, self.depth, font, bounds, longest)

    def look_name(self, look: AreaStyle) -> str:
        key = f"chart.key.{look.name}"
        return self._voice(key) if key in self._voice.wording else look.name

    def key_rows(self) -> list[list[tuple[float, str, AreaStyle | None]]]:
        """Break the key into rows, for a picture with no page around it. Each entry begins so many fonts along."""
        voice, layout = self._voice, self.layout
        texts = [f"{each.heading(voice)} {', '.join(m.name + m.mark for m in each.models)}" for each in layout.key]
        texts += [" ".join(each) for each in layout.place_key]
        texts += [*([voice("chart.wreck")] if self.has_wreck else []), voice("chart.north")]
        rows: list[list[tuple[float, str, AreaStyle | None]]] = [[]]
        along = 0.0
        for text, look in (*((self.look_name(each), each) for each in self.looks), *((each, None) for each in texts)):
            width = text_width(text) + (3 if look else 1.6)
            if along and along + width > self.frame.sea.width / self.frame.font:
                rows.append([])
                along = 0
            rows[-1].append((along, text, look))
            along += width
        return rows

    def marks(self, size: float) -> range:
        """Return where the grid's lines cross an edge of this length."""
        return range(0, int(size) + 1, grid_step(self.frame.font))

    def figures(self) -> Iterator[tuple[int, float, float, bool]]:
        """Yield each figure of the ruler that is in sight, with its x and y, and whether it runs up the side."""
        sea, font = self.frame.sea, self.frame.font
        for x in self.marks(self.width):
            if min(x - sea.left, sea.right - x) >= 0.33 * font * len(str(x)):
                yield x, x, round(sea.bottom + 1.05 * font, 2), False
        for mark in self.marks(self.depth):
            y = self.depth - mark
            if min(y - sea.top, sea.bottom - y) >= 0.33 * font * len(str(mark)):
                yield mark, round(sea.left - 0.7 * font, 2), y, True


# Every seat draws the same chart, and most orders move no ship.
@lru_cache(16)
def _lay_out(
    models: tuple[Model, ...], areas: tuple[Area, ...], depth: float, font: float, bounds: Box, longest: float
) -> Layout:
    """Lay out the ships and labels for a font. No label leaves the bounds, or is wider than `longest` fonts."""
    bounds = Box(*(each / font for each in bounds)).grown(-0.08)
    ships = [_as_drawn(model, font, longest) for model in models]
    outlines = [_outline(area, depth, font) for area in areas]
    extents, hulls = [Box.around(each) for each in outlines], [ship.hull for ship in ships]
    of_ships = ShipLabels(ships, extents, bounds)

    # A place's name comes after the ships' tags, and before their names.
    named = [(area.name, outline) for area, outline in zip(areas, outlines, strict=True) if area.name]
    tags = tags_for([*(model.short for model in models), *(name.split()[-1] for name, _ in named)])[len(models) :]
    of_places: list[Label] = []
    place_key = []
    for (name, outline), tag in zip(named, tags, strict=True):
        taken = [each.box for each in (*of_ships.labels, *of_places)]
        if label := label_place(Place(name, tag, outline), bounds, taken, hulls, extents):
            of_places.append(label)
            if label.text != name:
                place_key.append((tag, name))
    of_ships.spell_out([each.box for each in of_places])

    key, labels = _key(models, hulls, of_ships.labels), [*of_places, *of_ships.labels]
    drawn = [" ".join(f"{x * font:.2f},{y * font:.2f}" for x, y in hull.outline) for hull in hulls]
    captions = [_caption(label, models, font) for label in labels]
    return Layout(font, grid_step(font), list(zip(models, drawn, strict=True)), captions, key, place_key)


def _as_drawn(model: Model, font: float, longest: float) -> Ship:
    """Return a ship in sizes of the font, with the names that her label may have."""
    x, y, dx, dy, end, side = model.hull
    hull = Hull(x / font, y / font, dx, dy, max(end / font, _LEAST_LENGTH / 2), max(side / font, _LEAST_BEAM / 2))
    names = dict.fromkeys(name + model.mark for name in (model.name, model.short) if text_width(name) <= longest)
    return Ship(hull, tuple(names) or (model.tag,), model.tag)


def _outline(area: Area, depth: float, font: float) -> list[Point]:
    return [(x / font, (depth - y) / font) for x, y in area.outline or circle(*area.centre, area.radius)]


def _key(models: Sequence[Model], hulls: Sequence[Hull], labels: Sequence[Label]) -> list[KeyEntry]:
    """List what each tag stands for, and then each ship that has no label, by the nearest that has."""
    key = [
        KeyEntry(label.text, tuple(models[number] for number in label.ships))
        for label in labels
        for first in [models[label.ships[0]]]
        if len(label.ships) > 1 or label.text == first.tag != first.name + first.mark
    ]
    labelled = {number: label.text for label in labels for number in label.ships}
    beside: dict[str, list[Model]] = {}
    for number, model in enumerate(models):
        if number not in labelled:
            _, nearest = min(
                ((dist(hulls[n][:2], hulls[number][:2]), text) for n, text in labelled.items()), default=(0, "")
            )
            beside.setdefault(nearest, []).append(model)
    return key + [KeyEntry(text, tuple(ships), is_beside=True) for text, ships in beside.items()]


def _caption(label: Label, models: Sequence[Model], font: float) -> Caption:
    (x, y), box = label.anchor, label.box
    across, down, width = (round(100 * each) for each in (box.middle[0] - x, box.top + ASCENT - y, box.width))
    sides = {models[number].side for number in label.ships}
    classes = "place" if not sides else f"name side{min(sides)}" if len(sides) == 1 else "name"
    return Caption(label.text, f"{x * font:.2f} {y * font:.2f}", across, down, width, classes, label.ships)


def hull_outline(length: float, beam: float) -> str:
    """Return a hull's outline as SVG points, centred on her tower and with the bow up."""
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in Hull(0, 0, 0, -1, length / 2, beam / 2).outline)
