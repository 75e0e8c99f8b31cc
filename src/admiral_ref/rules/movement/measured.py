"""The step `at`: a position read off the table, in place of legs and turns."""

from math import floor

from admiral_ref.rules.facts.movement import (
    AcrossLand,
    HeadingTooFar,
    Measured,
    OffCourse,
    PointOffTable,
    PointOnLand,
    PointTooFar,
    ShortMove,
)
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.geometry import area_across
from admiral_ref.rules.model.plane import Position, bearing, compass, distance, room_to_edge, swing
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Unit
from admiral_ref.rules.movement.legs import distance_left, jammed_by, land_for, run_for_a_turn, whole_move
from admiral_ref.rules.orders import At


def position_for(unit: Unit, step: At) -> Position:
    kept = unit.at.heading if unit.at else 0.0
    return Position(step.x, step.y, kept if step.heading is None else compass(step.heading))


def move_to(draft: Draft, step: At) -> None:
    game, rules, unit = draft.game, draft.rules, draft.active
    to = position_for(unit, step)
    if room_to_edge(game.table, to) < -rules.tolerance:
        draft.forbid(PointOffTable(x=to.x, y=to.y, width=game.table[0], depth=game.table[1]))
    if island := area_across(land_for(game, unit), to, to, rules.tolerance):
        draft.forbid(PointOnLand(x=to.x, y=to.y, island=island.name))
    draft.say(Measured(unit=unit.name, to=list(to)))
    if unit.at:
        _use_up(draft, unit.at, to)
    else:
        draft.activation = draft.activation._replace(moved=whole_move(rules, unit.speed), allowance=0.0)
    draft.activation = draft.activation._replace(under_way=True, measured=True)
    draft.put(unit._replace(at=to, run=run_for_a_turn(rules, unit) if unit.speed else 0.0))


def warn_if_short(draft: Draft) -> None:
    whole, activation = whole_move(draft.rules, draft.active.speed), draft.activation
    short = activation.moved < whole * draft.rules.short_move - draft.rules.tolerance
    if short and activation.measured and not activation.spent:
        draft.say(ShortMove(unit=draft.active.name, moved=activation.moved, whole=whole))


def _use_up(draft: Draft, start: Position, to: Position) -> None:
    """Distance and turning may both go below zero by the slack, once for all the `at`s of an activation."""
    rules, unit, activation = draft.rules, draft.active, draft.activation
    length, angle = distance(start, to), abs(swing(start.heading, to.heading))
    left = (0.0 if activation.spent else whole_move(rules, unit.speed)) - activation.moved
    allowance = _could_turn(rules, unit, activation) if activation.allowance is None else activation.allowance
    if not _steers(rules, unit):
        allowance = min(allowance, 0.0)
    if length > left + rules.slack_cm + rules.tolerance:
        draft.forbid(PointTooFar(unit=unit.name, cm=length, left=max(0.0, left), slack=rules.slack_cm))
    if angle > allowance + rules.slack_degrees + rules.tolerance:
        draft.forbid(HeadingTooFar(unit=unit.name, angle=angle, left=max(0.0, allowance), slack=rules.slack_degrees))
    draft.activation = draft.activation._replace(moved=activation.moved + length, allowance=allowance - angle)

    if island := area_across(land_for(draft.game, unit), start, to, rules.tolerance):
        draft.say(AcrossLand(unit=unit.name, island=island.name))
    course = start.heading + (180 if unit.speed < 0 else 0)
    off_course = abs(swing(course, bearing(start, to)))
    if length > 2 * rules.slack_cm and off_course > max(0.0, allowance) + rules.max_turn:
        draft.say(OffCourse(unit=unit.name, angle=off_course))


def _steers(rules: Ruleset, unit: Unit) -> bool:
    return bool(unit.speed) and not jammed_by(rules, unit)


def _could_turn(rules: Ruleset, unit: Unit, activation: Activation) -> float:
    needed = run_for_a_turn(rules, unit)
    turns = floor((min(unit.run, needed) + distance_left(rules, unit, activation) + rules.tolerance) / needed)
    return rules.max_turn * (turns if rules.turn_again else min(turns, int(not activation.turned)))
