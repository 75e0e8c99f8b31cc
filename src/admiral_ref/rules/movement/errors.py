"""How well we know where a model stands, under `measure rough`. All these figures are house values.

Each unit has a covariance, which grows with her legs and turns and shrinks when she is measured. Her error and the
doubts come from it. `python -m benchmarks by_turns real_table` shows what a change to the figures does.
"""

from collections.abc import Iterable
from math import cos, radians, sin

from admiral_ref.rules.model.covariance import Covariance
from admiral_ref.rules.model.plane import Point, swing
from admiral_ref.rules.model.state import NO_ERROR, Game, PositionError, Unit

TAPE_CM = 1.5  # a fresh measurement, unless the order gives another
# A ruling is in doubt if an error of this many sigmas would change it. A small error seldom changes one at all, so a
# ship that was just measured needs fewer.
DOUBT_SIGMAS, _SIGMAS_IF_MEASURED = 2.2, 1.6
# What a hand adds, as one sigma each.
_LEG_CM, _LEG_DEGREES, _TURN_DEGREES = 0.5, 1.0, 2.5
_NO_GAIN = (0.0, 0.0)


def after_leg(before: Covariance, heading: float, cm: float, unsure_cm: float = 0.0) -> Covariance:
    """Return the covariance after a leg, which is negative astern. She may have run `unsure_cm` further."""
    xx, xy, yy, xh, yh, hh, legs = before
    east, north = sin(radians(heading)), cos(radians(heading))
    # Each degree that her heading is out carries her this far aside.
    x, y = radians(cm) * north, -radians(cm) * east
    hh += _LEG_DEGREES**2
    length = _LEG_CM**2 + unsure_cm**2 / 3
    return Covariance(
        xx + 2 * x * xh + x * x * hh + length * east * east,
        xy + x * yh + y * xh + x * y * hh + length * east * north,
        yy + 2 * y * yh + y * y * hh + length * north * north,
        xh + x * hh,
        yh + y * hh,
        hh,
        legs + 1,
    )


def after_turn(before: Covariance) -> Covariance:
    """Return the covariance after one turn with the template."""
    return before._replace(hh=before.hh + _TURN_DEGREES**2)


def error_after(unit: Unit, legs: Iterable[tuple[float, float]]) -> PositionError:
    """Return the unit's error after these legs, each a heading and its cm. Each change of heading is one turn."""
    covariance, course = unit.uncertainty, unit.at.heading if unit.at else 0.0
    for heading, cm in legs:
        if round(swing(course, heading), 6):
            covariance = after_turn(covariance)
        if cm:
            covariance = after_leg(covariance, heading, cm)
        course = heading
    return unit._replace(covariance=covariance).error


def is_due_for_measuring(game: Game, unit: Unit) -> bool:
    """Say whether the unit's error has passed `measure_beyond`, and she has run since she was measured."""
    has_run = unit.covariance is not None and unit.covariance.legs > 0
    return unit.measurement_due or (has_run and unit.error.cm > game.rules.measure_beyond)


def doubt_about(unit: Unit) -> Covariance:
    """Return the unit's covariance, scaled so that whatever lies within one sigma of it is in doubt."""
    xx, xy, yy, xh, yh, hh, legs = unit.uncertainty
    scale = (DOUBT_SIGMAS if legs else _SIGMAS_IF_MEASURED) ** 2
    return Covariance(scale * xx, scale * xy, scale * yy, scale * xh, scale * yh, scale * hh, legs)


def best_gain(before: Covariance, rough: float) -> Point:
    """Return the degrees that best correct her heading for each cm east, and each north, that she is found to be."""
    tape = Covariance.of_errors(rough, 0.0).xx
    xx, xy, yy = before.xx + tape, before.xy, before.yy + tape
    determinant = xx * yy - xy * xy
    if determinant <= 0:
        return _NO_GAIN
    return (before.xh * yy - before.yh * xy) / determinant, (before.yh * xx - before.xh * xy) / determinant


def after_measuring(before: Covariance, rough: float, gain: Point = _NO_GAIN) -> Covariance:
    """Return the covariance once she is put at a measured point, and her heading is corrected with that gain."""
    tape, (x, y) = Covariance.of_errors(rough, 0.0).xx, gain
    added = x * x * (before.xx + tape) + 2 * x * y * before.xy + y * y * (before.yy + tape)
    removed = 2 * (x * before.xh + y * before.yh)
    return Covariance(tape, 0.0, tape, x * tape, y * tape, max(0.0, before.hh + added - removed))


def with_no_error(unit: Unit) -> Unit:
    """Return the unit with her position taken as exact."""
    return unit._replace(covariance=None, leeway=NO_ERROR, stopped_short=False, measurement_due=False)
