"""The step `at`: a position read off the table, in place of legs and turns."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import floor
from typing import cast

from admiral_ref.rules.facts import movement as facts
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.formulas import EffectGoesOn
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.geometry import area_across, cuts_deep
from admiral_ref.rules.model.plane import Point, Position, Reading, Spot, ahead, distance, room_to_edge
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Area, Game, PositionError, Unit
from admiral_ref.rules.movement import errors, leeway, legs
from admiral_ref.rules.movement.headings import Heading, heading_after, off_course, placed_heading
from admiral_ref.rules.movement.perils import land_for
from admiral_ref.rules.movement.speeds import at_speed, speed_choices
from admiral_ref.rules.orders import At, Step, Turn


def move_to(draft: Draft, step: At, turns: Sequence[Turn] = ()) -> None:
    """Move the active unit to a measured point, or refuse one out of reach. `turns` are those made on the way."""
    game, rules, unit = draft.game, draft.rules, draft.active
    point = step.reading.on(game.table)
    for refusal in _point_refusals(game, unit, draft.activation, point):
        draft.forbid(refusal.with_notes(*_likely_slips(game, unit, draft.activation, step.reading)))
    warnings: list[Fact] = []
    if unit.at:
        allowance = _degrees_of_turning_left(rules, unit, draft.activation)
        heading = heading_after(game, unit, point, step.heading, turns, allowance)
        _spend_distance_and_turning(draft, distance(unit.at, point), heading, allowance)
        if heading.turning > rules.tolerance:
            unit = legs.with_turning_noted(game, unit)
        assert unit.at is not None
        warnings += _path_warnings(game, unit, unit.at, point, allowance)
    else:
        heading = placed_heading(unit, point, step.heading)
        moved = legs.whole_move(rules, unit.speed) * draft.activation.pace
        draft.activation = draft.activation._replace(moved=moved, allowance=0.0)
    to = Position(*point, heading.degrees)
    draft.say((facts.MeasuredRoughly if game.rough else facts.Measured)(unit=unit.name, to=list(to)))
    draft.say(*filter(None, [heading.note]), *warnings)
    draft.activation = draft.activation._replace(under_way=True, measured=True)
    run = legs.run_for_a_turn(rules, unit) if unit.speed else 0.0
    draft.put(measured_at(game, unit, to, heading)._replace(run=run))
    if unit.at:
        legs.follow_path(draft, unit.at, to)


def turns_on_the_way(game: Game, steps: Sequence[Step], number: int) -> list[Turn]:
    """List the turns by which she came to an `at` with no heading: those just after it. Exact measuring gives none."""
    step = steps[number]
    if not game.rough or not isinstance(step, At) or step.heading is not None:
        return []
    return cast(list[Turn], list(takewhile(lambda each: isinstance(each, Turn), steps[number + 1 :])))


def measured_at(game: Game, unit: Unit, at: Position, heading: Heading) -> Unit:
    """Return the unit at a position that has just been measured, with a fresh measurement's error."""
    return unit._replace(
        at=at,
        leeway=leeway.after_measuring(game, heading.leeway),
        covariance=errors.after_measuring(heading.covariance, game.rough, heading.gain).rounded()
        if game.rough
        else None,
        stopped_short=False,
        measurement_due=False,
    )


def warn_if_short(draft: Draft) -> None:
    """Warn if the active unit's measured move is well short of what her speed calls for."""
    activation = draft.activation
    whole = legs.whole_move(draft.rules, draft.active.speed) * activation.pace
    short = activation.moved + activation.slack.cm < whole * draft.rules.short_move - draft.rules.tolerance
    if short and activation.measured and not activation.spent:
        draft.say(facts.ShortMove(unit=draft.active.name, moved=activation.moved, whole=whole))


def _slack_cm(game: Game, unit: Unit, activation: Activation) -> float:
    """Return the cm by which rough measuring may overstate a move. A point on the way adds one error, and more none."""
    if not game.rough:
        return 0.0
    # A model is set on a scenario's position by the tape too.
    at_both_ends = max(unit.leeway.cm, game.rough) + game.rough
    return max(activation.slack.cm, at_both_ends if activation.allowance is None else at_both_ends + game.rough)


def _point_refusals(game: Game, unit: Unit, activation: Activation, point: Point) -> Iterator[Refusal]:
    """Yield the refusals of a measured point: off the table, on land, or too far."""
    rules, (x, y) = game.rules, point
    if room_to_edge(game.table, point) < -rules.tolerance - leeway.SURELY * game.rough:
        yield facts.PointOffTable(x=x, y=y, width=game.table[0], depth=game.table[1])
    if island := _land_across(game, unit, point, point):
        yield facts.PointOnLand(x=x, y=y, island=island.name)
    if unit.at:
        # It may go below zero by the slack, once for all the `at`s of an activation.
        left = (0.0 if activation.spent else legs.whole_move(rules, unit.speed) * activation.pace) - activation.moved
        length, slack = distance(unit.at, point), rules.slack_cm + _slack_cm(game, unit, activation)
        left, slack = _what_is_left(left, slack)
        if length > left + slack + rules.tolerance:
            yield facts.PointTooFar(unit=unit.name, cm=length, left=left, slack=slack)


def _what_is_left(allowance: float, slack: float) -> tuple[float, float]:
    """Take an allowance that has gone below zero out of its slack, and return what is left of the two."""
    return max(0.0, allowance), max(0.0, slack + min(0.0, allowance))


def _likely_slips(game: Game, unit: Unit, activation: Activation, typed: Reading) -> list[Fact]:
    """List what would best explain a point out of reach: a forgotten change of speed, or a misreading."""
    if not game.rough or unit.at is None:
        return []
    x, y, from_east, from_north = typed
    swapped = Reading(y, x, from_east, from_north)
    readings = [swapped, *(Reading(x, y, east, north) for east in (False, True) for north in (False, True))]
    allowance = _degrees_of_turning_left(game.rules, unit, activation)
    in_reach = [
        each
        for each in readings
        if not any(_point_refusals(game, unit, activation, point := each.on(game.table)))
        and not any(_path_warnings(game, unit, unit.at, point, allowance))
    ]
    faster = _forgotten_speed(game, unit, activation, typed.on(game.table))
    if not in_reach:
        return faster
    straight_on = ahead(unit.at, legs.distance_left(game.rules, unit, activation) * legs.way_of(unit.speed))
    best = min(in_reach, key=lambda each: distance(straight_on, each.on(game.table)))
    x, y = best.on(game.table)
    return [*faster, (facts.AxesSwapped if best is swapped else facts.OtherEdge)(reading=best, x=x, y=y)]


def _forgotten_speed(game: Game, unit: Unit, activation: Activation, point: Point) -> list[Fact]:
    """Return a note that the point is in reach at the highest speed that the unit may still order, if it is."""
    fastest = speed_choices(game.rules, unit)[1]
    reaches = not any(_point_refusals(game, at_speed(unit, fastest), activation, point))
    return [facts.SpeedWouldReach(knots=fastest)] if reaches and legs.may_change_speed(game.rules, activation) else []


def _land_across(game: Game, unit: Unit, start: Spot, end: Spot) -> Area | None:
    """Return the first land that the line crosses by more than an error of measuring would explain, if any."""
    met = (each for each in land_for(game, unit) if area_across([each], start, end, game.rules.tolerance))
    depth = leeway.SURELY * game.rough
    return next((each for each in met if not game.rough or cuts_deep(each, start, end, depth)), None)


def _spend_distance_and_turning(draft: Draft, length: float, heading: Heading, allowance: float) -> None:
    """Charge a measured move to the activation, or refuse a heading that takes too much turning."""
    rules, unit, activation = draft.rules, draft.active, draft.activation
    slack = PositionError(_slack_cm(draft.game, unit, activation), max(activation.slack.degrees, heading.slack))
    left, spare = _what_is_left(allowance, rules.slack_degrees + slack.degrees)
    if heading.turning > left + spare + rules.tolerance:
        refusal = facts.HeadingTooFar(unit=unit.name, angle=heading.turning, left=left, slack=spare)
        if jam := legs.jammed_by(rules, unit):
            timed = facts.RudderJammed(unit=unit.name, critical=jam[0], phases=jam[1])
            refusal.with_notes(timed if jam[1] else EffectGoesOn(unit=unit.name, effect=jam[0]))
        elif not unit.speed:
            refusal.with_notes(facts.LiesStopped(unit=unit.name))
        draft.forbid(refusal)
    moved, allowance = activation.moved + length, allowance - heading.turning
    draft.activation = activation._replace(moved=moved, allowance=allowance, slack=slack)


def _path_warnings(game: Game, unit: Unit, start: Position, point: Point, allowance: float) -> Iterator[Fact]:
    """Yield warnings if the straight line to the point crosses land, or lies further off course than she can turn."""
    rules = game.rules
    if island := _land_across(game, unit, start, point):
        yield facts.AcrossLand(unit=unit.name, island=island.name)
    angle, long_enough = abs(off_course(unit, point)), 2 * (rules.slack_cm + unit.leeway.cm + game.rough)
    if distance(start, point) > long_enough and angle > max(0.0, allowance) + rules.max_turn + unit.leeway.degrees:
        yield facts.OffCourse(unit=unit.name, angle=angle)


def _degrees_of_turning_left(rules: Ruleset, unit: Unit, activation: Activation) -> float:
    allowance = _could_turn(rules, unit, activation) if activation.allowance is None else activation.allowance
    can_steer = unit.speed and not legs.jammed_by(rules, unit)
    return allowance if can_steer else min(allowance, 0.0)


def _could_turn(rules: Ruleset, unit: Unit, activation: Activation) -> float:
    """Return the degrees through which the unit could turn in the rest of her move."""
    needed = legs.run_for_a_turn(rules, unit)
    turns = floor((min(unit.run, needed) + legs.distance_left(rules, unit, activation) + rules.tolerance) / needed)
    if not rules.turn_again:
        turns = min(turns, 0 if activation.turned else 1)
    return rules.max_turn * turns
