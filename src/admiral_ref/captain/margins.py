"""Room for a real hand, under `measure rough`: the chance that a model meets what her reckoned course clears."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from math import atan2, ceil, degrees, erfc, sqrt
from typing import NamedTuple

from admiral_ref.captain.courses import Course, direction_of, point_of, spot_of
from admiral_ref.captain.hazards import known_minefields
from admiral_ref.captain.outlook import Outlook
from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.covariance import Covariance
from admiral_ref.rules.model.geometry import area_gap
from admiral_ref.rules.model.plane import BEARING_OF_EDGE, Point, Position, room_to_edges
from admiral_ref.rules.model.state import Area, Unit
from admiral_ref.rules.movement import errors
from admiral_ref.rules.movement.legs import way_of

_STEP = 4.0  # cm between the places on a leg at which the chance is worked out
_FAR = 2.0  # errors from a peril, beyond which there is no chance of meeting it
_LEAST_VARIANCE = 0.25  # cm², since no hand sets a model down exactly
_STOPPING_SHARE = 0.2  # what a peril counts for on the run that she needs to stop, as she can usually turn away
_NEGLIGIBLE = 1e-4


class _Place(NamedTuple):
    """A place on a course, with how well she will be known there."""

    tower: complex
    lead: complex  # the end of her keel that goes first
    spread: Covariance
    share: float  # what a peril counts for there


def spreads_along(unit: Unit, course: Course, track: list[Position]) -> list[Covariance]:
    """List how well the unit will be known at each position of her track."""
    found, way = [unit.uncertainty], way_of(unit.speed)
    at_last_turn, run = found[0], 0.0
    for leg, start in zip(course, track, strict=False):
        run += leg.cm
        spread = errors.after_leg(at_last_turn, start.heading, way * run) if run else at_last_turn
        if leg.helm:
            at_last_turn = spread = errors.after_turn(spread)
            run = 0.0
        found.append(spread)
    return found


def chance_of_mishap(
    outlook: Outlook, unit: Unit, course: Course, track: list[Position], stopping: float, way_out: Edge | None
) -> float:
    """Return the chance that her model meets land, known mines or an edge, on a course or in the `stopping` cm after.

    Only a rise in the chance counts, so a ship that is already within her error of a shore can leave it freely.
    """
    game, places = outlook.game, list(_places(unit, course, track, stopping))
    start = places[0].tower
    reach = max(abs(each.lead - start) + _FAR * each.spread.radius for each in places[:: len(places) // 4 or 1])
    reach = max(reach, abs(places[-1].lead - start) + _FAR * places[-1].spread.radius) + _STEP
    perils: list[Callable[[_Place], float]] = [
        partial(_chance_within, area, by_the_keel)
        for areas, by_the_keel in ((outlook.land, True), (known_minefields(game, unit), False))
        for area in areas
        if abs(point_of(area.centre) - start) <= reach + area.radius
    ]
    if game.rules.edge_withdraws:
        rooms = room_to_edges(game.table, track[0])
        perils += [
            partial(_chance_beyond, game.table, edge) for edge in rooms if edge != way_out and rooms[edge] <= reach
        ]
    total = 0.0
    for peril in perils:
        chances = pairwise(map(peril, places))
        total += sum(
            place.share * (now - before)
            for place, (before, now) in zip(places[1:], chances, strict=True)
            if now > before
        )
    return min(1.0, total) if total > _NEGLIGIBLE else 0.0


def _places(unit: Unit, course: Course, track: list[Position], stopping: float) -> Iterator[_Place]:
    """Yield places a few cm apart, from the start of a course to where she could stop after it."""
    way, spreads = way_of(unit.speed), spreads_along(unit, course, track)
    runs = [*((leg.cm, 1.0) for leg in course), (stopping, _STOPPING_SHARE)]
    for (cm, share), start, spread in zip(runs, track, spreads, strict=True):
        onward, parts = way * direction_of(start.heading), ceil(cm / _STEP)
        for part in range(parts + 1):
            run = cm * part / parts if part else 0.0
            tower = point_of(start) + run * onward
            there = errors.after_leg(spread, start.heading, way * run) if run else spread
            yield _Place(tower, tower + unit.card.length / 2 * onward, there, share)


def _chance_beyond(table: Point, edge: Edge, place: _Place) -> float:
    """Return the chance that her tower is beyond that edge."""
    return _chance_of_straying(place.spread, BEARING_OF_EDGE[edge], room_to_edges(table, spot_of(place.tower))[edge])


def _chance_within(area: Area, by_the_keel: bool, place: _Place) -> float:
    """Return the chance that the end of her keel, or else her tower, is within the area."""
    point = place.lead if by_the_keel else place.tower
    centre, far = point_of(area.centre) - point, _FAR * max(1.0, place.spread.radius)
    if abs(centre) - area.radius > far:
        return 0.0
    if not area.outline:
        return _chance_of_straying(place.spread, _bearing_of(centre), abs(centre) - area.radius)
    if area_gap(area, spot_of(point), spot_of(point), 0.0) == 0:
        return 1.0
    rays = (corner + side * min(1.0, max(0.0, ((point - corner) / side).real)) - point for corner, side in _sides(area))
    chances = (_chance_of_straying(place.spread, _bearing_of(ray), abs(ray)) for ray in rays if abs(ray) <= far)
    return max(chances, default=0.0)


@lru_cache(maxsize=256)
def _sides(area: Area) -> Sequence[tuple[complex, complex]]:
    """List each corner of an outline, with the side that runs from it."""
    corners = [point_of(each) for each in area.outline]
    return [(start, end - start) for start, end in pairwise([*corners, corners[0]]) if start != end]


def _bearing_of(ray: complex) -> float:
    return degrees(atan2(ray.real, ray.imag))


def _chance_of_straying(spread: Covariance, bearing: float, cm: float) -> float:
    """Return the chance that a model is more than `cm` from where we have her, along that bearing."""
    return erfc(cm / sqrt(2 * (spread.along(bearing) + _LEAST_VARIANCE))) / 2
