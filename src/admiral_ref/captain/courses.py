"""The moves that the captain considers, in whole centimetres and full turns.

Points are complex numbers, since one multiplication then turns a whole bearing. In a ship's own frame
the real part lies ahead of her and the imaginary part to port.
"""

from cmath import rect
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil, cos, radians, sin
from typing import NamedTuple

from admiral_ref.rules.model.plane import Position, Spot
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Unit
from admiral_ref.rules.movement import legs

PORT, STARBOARD = -1, 1
# Small craft could turn dozens of times in one move. These counts give every heading that matters.
_TURN_COUNTS = (1, 2, 3, 4, 6, 8)
_PLAIN_TURNS = ((), *((helm,) * turns for helm in (PORT, STARBOARD) for turns in (1, 2, 3, 5)))
_FINE_TURNS = (
    (),
    *((helm,) * turns for helm in (PORT, STARBOARD) for turns in _TURN_COUNTS),
    *((0,) * wait + (helm,) * turns for helm in (PORT, STARBOARD) for wait in (1, 2) for turns in (1, 2, 4)),
    *((helm,) * out + (-helm,) * back for helm in (PORT, STARBOARD) for out in (1, 2) for back in (1, 2, 3)),
)
_FIRING_GAP, _FINE_FIRING_GAP = 14, 7  # cm between the places on a long leg that she might fire from


class Leg(NamedTuple):
    cm: float
    helm: int = 0  # a full turn at its end


Course = tuple[Leg, ...]


def point_of(spot: Spot) -> complex:
    return complex(spot[0], spot[1])


def spot_of(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def direction_of(heading: float) -> complex:
    """Return the unit vector of a compass heading in degrees."""
    angle = radians(heading)
    return complex(sin(angle), cos(angle))


class Frame:
    """Converts between the table's points and those of one ship's own frame."""

    __slots__ = ("_back", "direction", "heading", "origin")

    def __init__(self, at: Position) -> None:
        self.origin, self.direction = point_of(at), direction_of(at.heading)
        self.heading, self._back = at.heading, self.direction.conjugate()

    def to_local(self, point: complex) -> complex:
        return (point - self.origin) * self._back

    def to_table(self, points: Iterable[complex]) -> list[complex]:
        origin, direction = self.origin, self.direction
        return [origin + each * direction for each in points]


class Fan:
    """Courses from one start, as a tree of stops in the ship's frame. She may fire from any. Stop 0 is the start."""

    def __init__(self, courses: Iterable[Course], way: int, turn: float) -> None:
        self.way = way
        self.points, self.bows, self.swings = [0j], [1 + 0j], [0.0]
        self.parents, self.legs = [0], [Leg(0)]
        self.ends: list[int] = []
        known: dict[tuple[int, Leg], int] = {}
        for course in courses:
            stop = 0
            for leg in course:
                if (stop, leg) not in known:
                    known[stop, leg] = len(self.points)
                    self.points.append(self.points[stop] + way * leg.cm * self.bows[stop])
                    self.bows.append(self.bows[stop] * rect(1, -leg.helm * radians(turn)))
                    self.swings.append(self.swings[stop] + leg.helm * turn)
                    self.parents.append(stop)
                    self.legs.append(leg)
                stop = known[stop, leg]
            if stop not in self.ends:
                self.ends.append(stop)
        self.paths = {end: self._stops_leading_to(end) for end in self.ends}
        self.courses = {end: tuple(self.legs[stop] for stop in path[1:]) for end, path in self.paths.items()}
        self.turns = [sum(abs(leg.helm) for leg in course) for course in self.courses.values()]
        self.reach = max(map(abs, self.points))
        self.stops = [(point, bow.conjugate()) for point, bow in zip(self.points, self.bows, strict=True)]
        self.last_stops = [self.stops[end] for end in self.ends]

    def track(self, end: int, frame: Frame) -> list[Position]:
        """List the ship's positions on one course: at the start, and after each leg and its turn."""
        path, heading = self.paths[end], frame.heading
        points = frame.to_table([self.points[stop] for stop in path])
        return [
            tuple.__new__(Position, (at.real, at.imag, (heading + self.swings[stop]) % 360))
            for at, stop in zip(points, path, strict=True)
        ]

    def _stops_leading_to(self, stop: int) -> list[int]:
        return [*self._stops_leading_to(self.parents[stop]), stop] if stop else [0]


class MoveLimits(NamedTuple):
    """The distance and the turns that the rules leave a ship in this activation."""

    cm: float
    first: int  # cm before she may turn
    later: int  # cm between turns
    turns: int


def move_limits(rules: Ruleset, unit: Unit, activation: Activation) -> MoveLimits:
    needed, left = legs.run_for_a_turn(rules, unit), legs.distance_left(rules, unit, activation)
    ready = unit if unit.run >= needed else unit._replace(run=needed)
    if not unit.speed or activation.spent or legs.turn_refusal(rules, ready, activation, rules.max_turn):
        return MoveLimits(left, 0, 0, 0)
    turns = _TURN_COUNTS[-1] if rules.turn_again and activation.allowance is None else 1
    return MoveLimits(left, leg_before_a_turn(rules, unit, unit.run), leg_before_a_turn(rules, unit, 0.0), turns)


def leg_before_a_turn(rules: Ruleset, unit: Unit, run: float) -> int:
    """Return the whole cm that a ship must still go before she may turn, having already gone `run`."""
    if legs.has_run_enough(rules, unit, run):
        return 0
    leg = ceil(legs.run_for_a_turn(rules, unit) - run - rules.tolerance / 2)
    while not legs.is_a_leg(rules, leg):
        leg += 1
    return leg


def fan_of(rules: Ruleset, unit: Unit, activation: Activation, *, fine: bool) -> Fan:
    """Return the fan of courses that a unit could take at her present speed."""
    return _cached_fan(rules, move_limits(rules, unit, activation), legs.way_of(unit.speed), fine)


@lru_cache(maxsize=1024)
def _cached_fan(rules: Ruleset, limits: MoveLimits, way: int, fine: bool) -> Fan:
    courses = (_course_with_turns(limits, turns) for turns in (_FINE_TURNS if fine else _PLAIN_TURNS))
    return Fan((with_stops(rules, each, fine=fine) for each in courses if each is not None), way, rules.max_turn)


def _course_with_turns(limits: MoveLimits, turns: tuple[int, ...]) -> Course | None:
    """Return the course that makes each turn as early as allowed, or None if it cannot. A turn of 0 skips a chance."""
    lengths = [limits.first, *[limits.later] * len(turns)][: len(turns)]
    if sum(map(abs, turns)) > limits.turns or sum(lengths) > limits.cm:
        return None
    return (*map(Leg, lengths, turns), Leg(limits.cm - sum(lengths)))


def with_stops(rules: Ruleset, course: Course, *, fine: bool) -> Course:
    """Cut a course's long legs into parts to fire from, and drop any leg that is too short to be run."""
    gap = max(_FINE_FIRING_GAP if fine else _FIRING_GAP, ceil(sum(leg.cm for leg in course) / 8), 4 * rules.tolerance)
    return tuple(part for leg in course for part in _split_leg(rules, leg, ceil(gap), fine))


def _split_leg(rules: Ruleset, leg: Leg, gap: int, fine: bool) -> Iterator[Leg]:
    """Yield a leg in parts of about `gap` cm, with its turn at the end of the last."""
    left = leg.cm
    while left >= 1.5 * gap:
        yield Leg(gap)
        left -= gap
    if not legs.is_a_leg(rules, left):
        if leg.helm:
            yield Leg(0, leg.helm)
    elif fine and leg.helm:
        yield from (Leg(left), Leg(0, leg.helm))
    else:
        yield Leg(left, leg.helm)
