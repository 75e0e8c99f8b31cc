"""How well we know where a model stands, under `measure rough`. All these figures are house values.

`python -m benchmarks real_table` shows what a change to them does.
"""

from math import hypot, radians, sin

from admiral_ref.rules.model.state import NO_ERROR, Game, PositionError, Unit

TAPE_CM = 1.5  # a fresh measurement, unless the order gives another
BY_EYE = 14.0  # degrees: a heading judged to the nearest compass point
TEMPLATE = 4.0  # degrees: one turn made with the template
UNKNOWN = 180.0
ACROSS = 0.75  # the share of an error that counts across a line of fire
SURELY = 1.4  # this many times an error, and the figure is no honest one
_STRAY_DEGREES = 0.3  # for the square root of each cm that a model is pushed along
_STRAY_SHARE = 0.03  # of a leg's length


def after_measuring(game: Game, degrees: float) -> PositionError:
    """Return the error of a position just measured, whose heading may be off by that many degrees."""
    return PositionError(game.rough, round(degrees, 1)) if game.rough else NO_ERROR


def heading_error_after(error: PositionError, length: float) -> float:
    """Return the degrees by which a heading may be off after a leg of that length."""
    return min(UNKNOWN, hypot(error.degrees, _STRAY_DEGREES * length**0.5))


def after_leg(error: PositionError, length: float) -> PositionError:
    """Return the error of position after a leg. An error of heading carries a ship further aside with every cm."""
    degrees = heading_error_after(error, length)
    aside = sin(radians(min(90.0, (error.degrees + degrees) / 2)))
    return PositionError(round(error.cm + length * hypot(aside, _STRAY_SHARE), 3), round(degrees, 3))


def after_turn(error: PositionError) -> PositionError:
    """Return the error of position after one more turn with the template."""
    return PositionError(error.cm, round(min(UNKNOWN, hypot(error.degrees, TEMPLATE)), 3))


def with_no_error(unit: Unit) -> Unit:
    """Return the unit with her position taken as exact."""
    return unit._replace(error=NO_ERROR, needs_measuring=False)
