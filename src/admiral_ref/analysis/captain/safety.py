"""Whether a course keeps her afloat and on the table, as the rules will see it."""

from admiral_ref.analysis.captain.courses import Course
from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.plane import Position, ahead, room_to_edge, room_to_edges
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Area, Game, Unit
from admiral_ref.rules.movement.legs import way_of, whole_move
from admiral_ref.rules.movement.perils import first_shore
from admiral_ref.rules.movement.speeds import change_limit

_EDGE_MARGIN = 1.0


def stopping_run(rules: Ruleset, unit: Unit) -> float:
    """The cm that she must still run in later turns, slowing as fast as she may."""
    brake, knots = change_limit(rules, unit), abs(unit.speed)
    return whole_move(rules, sum(range(knots - brake, 0, -brake)) if brake else 4 * knots)


def is_clear(game: Game, unit: Unit, course: Course, track: list[Position], land: list[Area]) -> bool:
    way, start, run = way_of(unit.speed), track[0], 0.0
    for after, leg in enumerate(course, 1):
        run += leg.cm
        if leg.helm or after == len(course):
            if not _leg_is_clear(game, unit, start, way * run, land, None):
                return False
            start, run = track[after], 0.0
    return True


def can_stop(game: Game, unit: Unit, end: Position, leaving_by: Edge | None, land: list[Area]) -> bool:
    """Whether she could then slow to a stop straight ahead, as she must if her rudder jams."""
    return _leg_is_clear(game, unit, end, way_of(unit.speed) * stopping_run(game.rules, unit), land, leaving_by)


def _leg_is_clear(
    game: Game, unit: Unit, at: Position, length: float, land: list[Area], leaving_by: Edge | None
) -> bool:
    if not length:
        return True
    end = ahead(at, length)
    room = room_to_edge(game.table, end)
    if leaving_by:
        room = min(cm for edge, cm in room_to_edges(game.table, end).items() if edge != leaving_by)
    if game.rules.edge_withdraws and room < _EDGE_MARGIN and room < room_to_edge(game.table, at):
        return False
    return not land or first_shore(game, unit, at, length, land) is None
