"""Checking a promising course by the rules: does it keep the ship afloat and on the table, and what may she attack?"""

from itertools import islice
from typing import NamedTuple

from admiral_ref.analysis.options import prospect
from admiral_ref.captain.courses import Course, point_of, spot_of
from admiral_ref.captain.estimates import chances_of
from admiral_ref.captain.hazards import risk_along
from admiral_ref.captain.lines_of_fire import Shots, hidden
from admiral_ref.captain.margins import chance_of_mishap, spreads_along
from admiral_ref.captain.optional_steps import best_action
from admiral_ref.captain.outlook import Outlook
from admiral_ref.captain.purpose import Purpose
from admiral_ref.captain.scoring import Choice, ScoredAction, sea_room
from admiral_ref.rules.combat.doubts import close_calls
from admiral_ref.rules.combat.sighting import NO_TAPE
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import ON_TABLE, Edge
from admiral_ref.rules.model.plane import Position, ahead, distance, room_to_edge, room_to_edges
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Area, Game, Unit
from admiral_ref.rules.movement.legs import way_of, whole_move
from admiral_ref.rules.movement.perils import first_shore
from admiral_ref.rules.movement.speeds import change_limit
from admiral_ref.rules.orders import Attack

_SHOTS_TRIED = 6
_EDGE_MARGIN = 1.0  # cm


class Manoeuvre(NamedTuple):
    """A course that the rules have checked, with the best action on it and its final score."""

    score: float
    choice: Choice
    course: Course
    track: list[Position]
    action: ScoredAction | None
    penalty: float = 0.0  # what the score lost for land ahead, mines and barrages
    note: Fact | None = None
    peril: float = 0.0  # the part of that penalty which is for the errors of a real hand


def check_course(outlook: Outlook, purpose: Purpose, choice: Choice, *, rash: bool = False) -> Manoeuvre | None:
    """Check a course and score it again, or return None if it is unsafe. A `rash` one needs no room to stop."""
    game, unit = outlook.game, choice.posture.unit
    goes_on = bool(outlook.stakes.turns_left)
    land = _land_near(outlook, choice) if outlook.land else []
    if goes_on and not rash and not purpose.way_out and _plainly_overruns(outlook, choice, land):
        return None
    course, track = choice.fan.courses[choice.end], choice.fan.track(choice.end, outlook.frame)
    if land or room_to_edge(game.table, track[0]) <= choice.fan.reach + stopping_run(game.rules, unit) + 1:
        if goes_on and not rash and not can_stop(game, unit, track[-1], purpose.way_out, land):
            return None
        if not course_is_clear(game, unit, course, track, land):
            return None
    shore = first_shore(game, unit, track[-1], sea_room(unit), land) if land and goes_on else None
    cramped = outlook.weights.trouble * (sea_room(unit) - shore[0]) / 2 if shore else 0.0
    action, risk = best_shot(outlook, choice, track, choice.shots), 0.0
    if game.switched_on:
        risk = risk_along(outlook, unit, track)
        action = best_action(outlook, choice.posture, track, action)
    value = action.value if action else 0.0
    score = choice.score - choice.shot + value - cramped - risk - _crowding(outlook, track[-1])
    if not game.rough:
        return Manoeuvre(score, choice, course, track, action, cramped + risk)
    stopping = stopping_run(game.rules, unit) if goes_on else 0.0
    peril = outlook.weights.mishap * chance_of_mishap(outlook, unit, course, track, stopping, purpose.way_out)
    return Manoeuvre(score - peril, choice, course, track, action, cramped + risk + peril, peril=peril)


def _plainly_overruns(outlook: Outlook, choice: Choice, land: list[Area]) -> bool:
    """Say whether stopping would take the ship off the table or ashore, at a tenth of the cost of the rules' test."""
    fan, run = choice.fan, stopping_run(outlook.rules, choice.posture.unit)
    end = fan.points[choice.end]
    end, stop = outlook.frame.to_table((end, end + fan.way * run * fan.bows[choice.end]))
    is_off = outlook.rules.edge_withdraws and room_to_edge(outlook.game.table, spot_of(stop)) < 0
    return bool(run) and (is_off or hidden(land, end, [stop])[0])


def _land_near(outlook: Outlook, choice: Choice) -> list[Area]:
    """List the land that the ship could reach on this move, or in stopping or turning after it."""
    unit = choice.posture.unit
    reach = choice.fan.reach + max(stopping_run(outlook.rules, unit), sea_room(unit)) + unit.card.length
    return [each for each in outlook.land if outlook.range_to(point_of(each.centre)) <= reach + each.radius]


def _crowding(outlook: Outlook, end: Position) -> float:
    """Return the penalty for ending a move on top of another model, or 0 if there is room."""
    unit, x = outlook.unit, end.x
    for other in outlook.game.units:
        if (at := other.at) and other.status in ON_TABLE and other is not unit:
            room = 0.4 * (unit.card.length + other.card.length)
            if -room < at[0] - x < room and distance(at, end) < room:
                return outlook.weights.crowding
    return 0.0


def best_shot(outlook: Outlook, choice: Choice, track: list[Position], shots: Shots) -> ScoredAction | None:
    """Return the most valuable attack along the track that the rules allow, or None. One in doubt is worth less."""
    game, best = outlook.game, None
    for after, line in islice(shots.along(choice.end), _SHOTS_TRIED):
        unit = choice.posture.unit._replace(at=track[after])
        found = prospect(game, unit, line.other, [line.weapon])
        if found.seen and found.aims:
            aim = found.aims[line.weapon.name]
            value = outlook.stakes.of(line.other).value_of(chances_of(outlook.rules, aim))
            shot = ScoredAction(value, after, Attack(line.weapon.name, line.other.name), (found.seen, aim))
            if not game.rough:
                return shot
            if best and best.value >= value:
                break
            unit = unit._replace(covariance=spreads_along(unit, choice.fan.courses[choice.end], track)[after])
            if not close_calls(game, unit, line.other, line.weapon, found.seen, NO_TAPE):
                return shot
            if not best or (1 - outlook.weights.doubt) * value > best.value:
                best = shot._replace(value=(1 - outlook.weights.doubt) * value)
    return best


def stopping_run(rules: Ruleset, unit: Unit) -> float:
    """Return the cm that a ship must still run in later turns, if she slows as fast as she may."""
    brake, knots = change_limit(rules, unit), abs(unit.speed)
    return whole_move(rules, sum(range(knots - brake, 0, -brake)) if brake else 4 * knots)


def course_is_clear(game: Game, unit: Unit, course: Course, track: list[Position], land: list[Area]) -> bool:
    """Say whether every leg of a course keeps the ship off the land and on the table."""
    way, start, run = way_of(unit.speed), track[0], 0.0
    for after, leg in enumerate(course, 1):
        run += leg.cm
        if leg.helm or after == len(course):
            if not _leg_is_clear(game, unit, start, way * run, land, None):
                return False
            start, run = track[after], 0.0
    return True


def can_stop(game: Game, unit: Unit, end: Position, way_out: Edge | None, land: list[Area]) -> bool:
    """Say whether the ship could slow to a stop straight ahead from `end`, as she must if her rudder jams."""
    return _leg_is_clear(game, unit, end, way_of(unit.speed) * stopping_run(game.rules, unit), land, way_out)


def _leg_is_clear(game: Game, unit: Unit, at: Position, length: float, land: list[Area], way_out: Edge | None) -> bool:
    """Say whether a straight run keeps off the land, and away from every edge but the one she is leaving by."""
    if not length:
        return True
    end = ahead(at, length)
    room = room_to_edge(game.table, end)
    if way_out:
        room = min(cm for edge, cm in room_to_edges(game.table, end).items() if edge != way_out)
    if game.rules.edge_withdraws and room < _EDGE_MARGIN and room < room_to_edge(game.table, at):
        return False
    return not land or first_shore(game, unit, at, length, land) is None
