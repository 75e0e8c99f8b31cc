"""The moves that the captain considers, in whole centimetres and full turns, and whether they are safe."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from admiral_ref.rules.model.plane import Position, ahead, room_to_edge, turned
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.movement.legs import (
    distance_left,
    has_run_enough,
    is_a_leg,
    run_for_a_turn,
    turn_refusal,
    way_of,
    whole_move,
)
from admiral_ref.rules.movement.perils import first_shore
from admiral_ref.rules.movement.speeds import change_limit

PORT, STARBOARD = -1, 1
# Small craft could turn dozens of times in one move. These counts give every heading that matters.
_TURN_COUNTS = (1, 2, 3, 4, 6, 8)
_EDGE_MARGIN = 1.0


class Course(NamedTuple):
    """Legs with a full turn to one side between each two. `points` has where each leg starts."""

    knots: int
    helm: int
    legs: tuple[float, ...]
    points: tuple[Position, ...]
    end: Position

    @property
    def way(self) -> int:
        return way_of(self.knots)


def courses(rules: Ruleset, unit: Unit, activation: Activation) -> Iterator[Course]:
    """At the unit's speed: straight on, then with more and more turns to either side."""
    assert unit.at is not None
    whole, way = distance_left(rules, unit, activation), way_of(unit.speed)
    straight = whole if is_a_leg(rules, whole) else 0.0
    yield Course(unit.speed, 0, (straight,), (unit.at,), ahead(unit.at, way * straight))
    needed = run_for_a_turn(rules, unit)
    if not unit.speed or turn_refusal(rules, unit._replace(run=needed), activation, rules.max_turn):
        return
    again = activation.allowance is None and not turn_refusal(
        rules, unit._replace(run=needed), activation._replace(turned=True), rules.max_turn
    )
    most = _TURN_COUNTS[-1] if again else 1
    first, later = _leg_before_a_turn(rules, unit, unit.run), _leg_before_a_turn(rules, unit, 0.0)
    for helm in (PORT, STARBOARD):
        legs: tuple[float, ...] = ()
        points: tuple[Position, ...] = (unit.at,)
        left, leg = whole, first
        for turns in range(1, most + 1):
            if leg > left:
                break
            at = turned(ahead(points[-1], way * leg), helm * rules.max_turn)
            legs, points, left, leg = (*legs, leg), (*points, at), left - leg, later
            if turns in _TURN_COUNTS:
                last = left if is_a_leg(rules, left) else 0.0
                yield Course(unit.speed, helm, (*legs, last), points, ahead(at, way * last))


def _leg_before_a_turn(rules: Ruleset, unit: Unit, run: float) -> int:
    if has_run_enough(rules, unit, run):
        return 0
    leg = ceil(run_for_a_turn(rules, unit) - run - rules.tolerance / 2)
    while not is_a_leg(rules, leg):
        leg += 1
    return leg


def is_clear(game: Game, unit: Unit, course: Course) -> bool:
    return all(
        _leg_is_clear(game, unit, at, course.way * leg) for at, leg in zip(course.points, course.legs, strict=True)
    )


def can_stop(game: Game, unit: Unit, course: Course) -> bool:
    """Whether she could then slow to a stop straight ahead, as she must if her rudder jams."""
    brake, knots = change_limit(game.rules, unit), abs(course.knots)
    run = sum(range(knots - brake, 0, -brake)) if brake else 4 * knots
    return _leg_is_clear(game, unit, course.end, course.way * whole_move(game.rules, run))


def _leg_is_clear(game: Game, unit: Unit, at: Position, length: float) -> bool:
    if not length:
        return True
    room = room_to_edge(game.table, ahead(at, length))
    if room < 0 or room < min(_EDGE_MARGIN, room_to_edge(game.table, at)):
        return False
    return first_shore(game, unit, at, length) is None
