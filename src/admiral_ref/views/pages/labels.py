"""Finding room on a chart for each ship's name, so that it hides nothing and can be taken for no other ship's.

Lengths are in sizes of the font. There are no pointers: a label stands beside its own ship, or is a shorter one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product, tee
from math import cos, hypot, inf, radians, sin
from typing import NamedTuple

from admiral_ref.rules.model.plane import Point
from admiral_ref.views.pages.lettering import HEIGHT, text_width
from admiral_ref.views.pages.shapes import Box, Hull

_GAP, _WIDE_GAP = 0.14, 0.5  # between a label and its ship
_BETWEEN_WORDS = 0.3  # between two labels on one line
_MOST_COVERED = 0.6  # of the box around an area
_TOUCHING = 0.06  # the water between two hulls that their outlines fill
# Where a label may stand from its ship, best first, in degrees from the right.
_BEARINGS = (0, 180, 90, 270, 45, 135, 315, 225, 22, 158, 338, 202, 68, 112, 292, 248)
_DIRECTIONS = [(cos(radians(each)), sin(radians(each))) for each in _BEARINGS]


class Ship(NamedTuple):
    hull: Hull
    names: tuple[str, ...]  # what her label may say, best first
    tag: str


class Label(NamedTuple):
    text: str
    box: Box
    anchor: Point  # the point that it keeps to when the chart is enlarged
    ships: tuple[int, ...] = ()  # by their places in the list


def hides_an_area(box: Box, areas: Iterable[Box]) -> bool:
    return any(box.share_of(area) > _MOST_COVERED for area in areas)


def crowds(box: Box, other: Box) -> bool:
    """Say whether two labels would overlap, or be read as one."""
    return (
        box[1] < other[3]
        and other[1] < box[3]
        and box[0] - _BETWEEN_WORDS < other[2]
        and other[0] - _BETWEEN_WORDS < box[2]
    )


class ShipLabels:
    """The ships' labels within some bounds. Each has a tag at first, until `spell_out` is called.

    Ships that touch share a tag if they cannot each have one. A ship that others hem in may be left with none.
    """

    def __init__(self, ships: Sequence[Ship], areas: Sequence[Box], bounds: Box) -> None:
        self._ships, self._areas, self._bounds = ships, areas, bounds
        self._hulls = [ship.hull for ship in ships]
        self._labels: dict[tuple[int, ...], Label] = {}
        self._found: dict[tuple[tuple[int, ...], str], Iterator[Label]] = {}
        # For each ship the others, nearest first, with the distance between their towers.
        self._neighbours = [
            sorted((hypot(other.x - own.x, other.y - own.y), n) for n, other in enumerate(self._hulls) if n != number)
            for number, own in enumerate(self._hulls)
        ]
        self._taken: Sequence[Box] = ()
        self._crowded = sorted(range(len(ships)), key=lambda n: sum(far for far, _ in self._neighbours[n][:3]))
        for number in [each for each in self._crowded if not self._place((each,), ships[each].tag)]:
            if not any(number in group for group in self._labels):
                self._share_a_tag(number)

    @property
    def labels(self) -> list[Label]:
        return sorted(self._labels.values(), key=lambda label: label.ships)

    def spell_out(self, taken: Sequence[Box]) -> None:
        """Put names in the place of as many tags as there is room for, clear of these other labels."""
        self._taken = taken
        for number in reversed(self._crowded):
            if not any(len(group) > 1 and number in group for group in self._labels):
                for name in self._ships[number].names:
                    if self._place((number,), name):
                        break

    def _share_a_tag(self, number: int) -> None:
        """Give one tag to her and the ships that touch her, or to all that touch those, if there is room for it."""
        group = {number}
        while joining := {other for each in group for other in self._touching(each)} - group:
            group |= joining
            group.update(*(each for each in self._labels if group.intersection(each)))
            before = self._labels
            self._labels = {ships: label for ships, label in before.items() if not group.intersection(ships)}
            if self._place(tuple(sorted(group)), self._ships[min(group)].tag + "+"):
                return
            self._labels = before

    def _touching(self, number: int) -> Iterator[int]:
        own = self._hulls[number]
        for far, other in self._neighbours[number]:
            hull = self._hulls[other]
            if far < own.half_length + hull.half_length + 1 and own.water_between(hull) <= _TOUCHING:
                yield other

    def _place(self, group: tuple[int, ...], text: str) -> bool:
        """Give the ships this label in place of any they have, moving one other aside if need be. Say if it went."""
        others = [label for ships, label in self._labels.items() if ships != group]
        blocked = []
        for label in self._places(group, text):
            in_the_way = [other for other in others if crowds(label.box, other.box)]
            if not in_the_way:
                self._labels[group] = label
                return True
            if len(in_the_way) == 1:
                blocked.append((label, in_the_way[0]))
        for label, other in blocked:
            staying = [label.box, *(each.box for each in others if each is not other)]
            for moved in self._places(other.ships, other.text):
                if not any(crowds(moved.box, box) for box in staying):
                    self._labels |= {group: label, other.ships: moved}
                    return True
        return False

    def _places(self, group: tuple[int, ...], text: str) -> Iterator[Label]:
        """Yield the places that no other kind of label has taken. Each is worked out once, when it is asked for."""
        if (group, text) not in self._found:
            self._found[group, text] = self._find_places(group, text)
        self._found[group, text], places = tee(self._found[group, text])
        return (label for label in places if not any(crowds(label.box, box) for box in self._taken))

    def _find_places(self, group: tuple[int, ...], text: str) -> Iterator[Label]:
        """Yield the places where this label would plainly be these ships', whatever other labels there are."""
        width = text_width(text)
        for number in group:
            hull = self._hulls[number]
            reach = 2 * hull.half_length + width + 2 * (HEIGHT + _WIDE_GAP)
            near = [n for far, n in self._neighbours[number] if far - self._hulls[n].half_length < reach]
            mates, strangers = ([self._hulls[n] for n in near if (n in group) == ours] for ours in (True, False))
            around = Box.centred(hull.x, hull.y, 2 * reach, 2 * reach)
            areas = [area for area in self._areas if area.meets(around)]
            for box in _boxes_beside(hull, width):
                if (
                    self._bounds.holds(box)
                    and _is_nearest(hull, box, strangers)
                    and all(mate.keel_to(box) > mate.half_beam + _GAP / 2 for mate in mates)
                    and not (areas and hides_an_area(box, areas))
                ):
                    yield Label(text, box, hull.nearest_to(*box.middle), group)


def _boxes_beside(hull: Hull, width: float) -> Iterator[Box]:
    """Yield boxes of that width all round a hull, as close as they can stand and then a little further off."""
    x, y, dx, dy, end, side = hull
    wide, high = width / 2, HEIGHT / 2
    for gap, (across, down) in product((side + _GAP, side + _WIDE_GAP), _DIRECTIONS):
        clear_across, clear_down = wide + end * abs(dx) + gap, high + end * abs(dy) + gap
        clear_abeam = wide * abs(dy) + high * abs(dx) + gap
        across, down = across * clear_across, down * clear_down
        # It is clear of her as soon as it is clear along any one of three axes.
        far = 1 / max(abs(across) / clear_across, abs(down) / clear_down, abs(down * dx - across * dy) / clear_abeam)
        across, down = x + far * across, y + far * down
        yield Box(across - wide, down - high, across + wide, down + high)


def _is_nearest(own: Hull, box: Box, others: Sequence[Hull]) -> bool:
    """Say whether no other ship is as near to the box as its own: from middle to tower, edge to tower, edge to hull."""
    if not others:
        return True
    x, y = box.middle
    to_middle = hypot(own.x - x, own.y - y) + 0.05
    for other in others:
        if hypot(other.x - x, other.y - y) < to_middle:
            return False
    to_tower, to_hull = box.distance_to(own.x, own.y) + 0.05, inf
    for other in others:
        if (far := box.distance_to(other.x, other.y)) < to_tower:
            return False
        if far - other.half_length - other.half_beam < to_tower:
            to_hull = own.keel_to(box) if to_hull is inf else to_hull
            if other.keel_to(box) - other.half_beam < to_hull:
                return False
    return True
