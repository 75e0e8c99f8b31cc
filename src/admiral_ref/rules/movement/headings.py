"""The heading with which a measured move ends: as it was typed, as the template turned her, or as we work it out."""

from collections.abc import Sequence
from itertools import accumulate
from math import atan2, cos, degrees, hypot, radians, sin, sqrt
from typing import NamedTuple

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.movement import (
    HeadingCorrected,
    HeadingGuessed,
    HeadingUnknown,
    TurnedFurther,
    TurnedOtherWay,
)
from admiral_ref.rules.model.covariance import Covariance
from admiral_ref.rules.model.plane import Point, Position, bearing, compass, distance, swing
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.movement import errors, leeway
from admiral_ref.rules.movement.legs import helm_angle, way_of
from admiral_ref.rules.orders import Turn

# A ship that turns at once ends on the line to her point, and one that turns evenly twice as far round.
_TURN_FOR_OFFSET = 1.4
# A point this many errors from our reckoning is a slip put right, or a model moved, and says nothing of her heading.
_ERRORS_TO_A_SLIP = 3


class Heading(NamedTuple):
    """The heading with which a move ends, and how sure it is."""

    degrees: float
    leeway: float
    covariance: Covariance  # as it stands before her point is taken in
    turning: float = 0.0  # the degrees through which she turned to reach it
    slack: float = 0.0  # by how much an honest figure may overstate `turning`
    note: Fact | None = None
    gain: Point = (0.0, 0.0)  # the degrees by which it was corrected for each cm east, and north, of our reckoning


class _Run(NamedTuple):
    """The straight line from a unit's last position to her measured point."""

    off_course: float
    error: float  # of that line's direction
    own_error: float  # of her heading
    length: float  # negative astern

    @property
    def margin(self) -> float:
        """Return the degrees off course that errors alone could explain."""
        return leeway.SURELY * hypot(self.error, self.own_error)


def placed_heading(unit: Unit, point: Point, typed: float | None) -> Heading:
    """Return the heading of a unit that is set down with no move to go by: as typed, as it was, or north."""
    if typed is not None:
        return Heading(compass(typed), leeway.BY_EYE, Covariance.of_errors(0.0, leeway.BY_EYE))
    if unit.at:
        return Heading(unit.at.heading, max(unit.leeway.degrees, leeway.TEMPLATE), unit.uncertainty)
    note = HeadingUnknown(unit=unit.name, point=list(point))
    return Heading(0.0, leeway.UNKNOWN, Covariance.of_errors(0.0, leeway.UNKNOWN), note=note)


def corrected_heading(game: Game, unit: Unit, point: Point, kept: Heading) -> Heading:
    """Correct a heading by where the unit is found after unmeasured legs. Keep it if they cannot explain the point."""
    at, covariance = unit.at, unit.uncertainty
    if at is None or not covariance.legs or distance(at, point) > _ERRORS_TO_A_SLIP * (unit.error.cm + game.rough):
        return kept
    gain = errors.best_gain(covariance, game.rough)
    heading = compass(at.heading + round(gain[0] * (point[0] - at.x) + gain[1] * (point[1] - at.y), 1))
    before, now = round(at.heading) % 360, round(heading) % 360
    note = HeadingCorrected(unit=unit.name, before=before, heading=now) if now != before else None
    return kept._replace(degrees=heading, note=note, gain=gain)


def heading_after(
    game: Game, unit: Unit, point: Point, typed: float | None, turns: Sequence[Turn], allowance: float
) -> Heading:
    """Return the unit's heading after a measured move to the point: as typed, by her turns, or as we work it out."""
    start = unit.at
    assert start is not None
    if typed is not None or not game.rough:
        heading = placed_heading(unit, point, typed)
        slack = unit.leeway.degrees + heading.leeway if game.rough else 0.0
        return heading._replace(turning=abs(swing(start.heading, heading.degrees)), slack=slack)
    length, noise = distance(start, point), hypot(unit.leeway.cm, game.rough)
    # A run no longer than its errors says nothing of her course.
    line_error = degrees(atan2(noise, length)) if length > noise else leeway.UNKNOWN
    own_error = leeway.degrees_after(unit.leeway, length)
    run = _Run(off_course(unit, point), line_error, own_error, way_of(unit.speed) * length)
    if turns:
        return _heading_by_turns(game.rules, unit, start, run, turns)
    if abs(run.off_course) > run.margin:
        return _guessed_heading(game.rules, unit, start, run, point, allowance)
    covariance = errors.after_leg(unit.uncertainty, start.heading, run.length)
    if length <= noise:
        return Heading(start.heading, run.own_error, covariance)
    # Each of the two counts for more the better it is known.
    weight = run.own_error**2 / (run.own_error**2 + run.error**2)
    course, per_cm = compass(start.heading + round(weight * run.off_course, 1)), degrees(weight / run.length)
    gain = per_cm * cos(radians(start.heading)), -per_cm * sin(radians(start.heading))
    return Heading(course, run.error * sqrt(weight), covariance, gain=gain)


def off_course(unit: Unit, point: Point) -> float:
    """Return the degrees between the unit's course and the line to the point. Port is negative."""
    assert unit.at is not None
    return swing(unit.at.heading + (180 if unit.speed < 0 else 0), bearing(unit.at, point))


def _heading_by_turns(rules: Ruleset, unit: Unit, start: Position, run: _Run, turns: Sequence[Turn]) -> Heading:
    """Return the heading after the turns that were typed, with a warning if the point does not fit them."""
    angles = [helm_angle(rules, each) for each in turns]
    turning = sum(map(abs, angles))
    # Never so much that a whole turn more would pass.
    slack = min(leeway.TEMPLATE * sqrt(max(len(angles), turning / rules.max_turn)), rules.max_turn / 2)
    error = min(leeway.UNKNOWN, hypot(run.own_error, leeway.TEMPLATE * sqrt(len(angles))))
    # The line to her point lies somewhere between the headings that she passed through.
    passed = [0.0, *accumulate(angles)]
    beyond = max(min(passed) - run.off_course, run.off_course - max(passed))
    covariance = errors.after_leg(unit.uncertainty, start.heading, run.length)
    for _ in turns:
        covariance = errors.after_turn(covariance)
    note: Fact | None = None
    if beyond > run.margin + slack and turning < 180:
        error = min(leeway.UNKNOWN, hypot(error, beyond))
        covariance = Covariance.of_errors(0.0, error)
        if run.off_course * sum(angles) < 0:
            note = TurnedOtherWay(unit=unit.name, direction=turns[0].direction)
        else:
            note = TurnedFurther(unit=unit.name, off_course=round(abs(run.off_course)), turning=round(abs(sum(angles))))
    return Heading(compass(start.heading + sum(angles)), error, covariance, turning, slack, note)


def _guessed_heading(rules: Ruleset, unit: Unit, start: Position, run: _Run, point: Point, allowance: float) -> Heading:
    """Guess the heading of a unit that ended off her course. Players mostly turn by the whole template."""
    offset, could_turn = abs(run.off_course), max(0.0, allowance)
    turning = min(could_turn, rules.max_turn * round(_TURN_FOR_OFFSET * offset / rules.max_turn) or offset)
    # What she cannot have turned was an error in her heading before.
    change = max(turning, min(offset, could_turn + run.own_error))
    heading = compass(start.heading + (change if run.off_course > 0 else -change))
    error = min(leeway.UNKNOWN, hypot(run.own_error, max(rules.max_turn, leeway.BY_EYE, offset * 0.6)))
    note = HeadingGuessed(unit=unit.name, point=list(point), off_course=round(offset), heading=round(heading) % 360)
    return Heading(round(heading, 1), error, Covariance.of_errors(0.0, error), turning, note=note)
