"""The moves that the captain considers, in whole centimetres and full turns, and whether they are safe."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from admiral_ref.rules.model.plane import Position, ahead, room_to_edge, turned
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.modules.islands import ISLANDS
from admiral_ref.rules.movement.legs import distance_left, jammed_by, run_for_a_turn, whole_move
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
        return -1 if self.knots < 0 else 1


def courses(rules: Ruleset, unit: Unit, activation: Activation) -> Iterator[Course]:
    """At the unit's speed: straight on, then with more and more turns to either side."""
    assert unit.at is not None
    whole, way = distance_left(rules, unit, activation), -1 if unit.speed < 0 else 1
    yield Course(unit.speed, 0, (whole,), (unit.at,), ahead(unit.at, way * whole))
    if not unit.speed or jammed_by(rules, unit) or activation.allowance is not None:
        return
    most = _TURN_COUNTS[-1] if rules.turn_again else int(not activation.turned)
    needed = run_for_a_turn(rules, unit)
    for helm in (PORT, STARBOARD):
        legs: tuple[float, ...] = ()
        points: tuple[Position, ...] = (unit.at,)
        left, run = whole, unit.run
        for turns in range(1, most + 1):
            leg = max(0, ceil(needed - run - rules.tolerance / 2))
            if leg > left:
                break
            at = turned(ahead(points[-1], way * leg), helm * rules.max_turn)
            legs, points, left, run = (*legs, leg), (*points, at), left - leg, 0.0
            if turns in _TURN_COUNTS:
                yield Course(unit.speed, helm, (*legs, left), points, ahead(at, way * left))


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
    return not ISLANDS.of(game) or first_shore(game, unit, at, length) is None
