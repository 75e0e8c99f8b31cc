"""The benefit of the doubt that a ship is given under `measure rough`. All these figures are house values.

Her leeway is generous, and soon outgrows her error. It decides which measured moves stand, the heading with which one
ends, and when an unmeasured run is stopped short. So a change to these figures changes how a script plays.
"""

from math import hypot, radians, sin

from admiral_ref.rules.model.state import NO_ERROR, Game, PositionError

BY_EYE = 14.0  # degrees: a heading judged to the nearest compass point
TEMPLATE = 4.0  # degrees: one turn made with the template
UNKNOWN = 180.0
SURELY = 1.4  # this many times an error, and the figure is no honest one
_STRAY_DEGREES = 0.3  # for the square root of each cm that a model is pushed along
_STRAY_SHARE = 0.03  # of a leg's length


def after_measuring(game: Game, degrees: float) -> PositionError:
    """Return the leeway of a position just measured, whose heading may be off by that many degrees."""
    return PositionError(game.rough, round(degrees, 1)) if game.rough else NO_ERROR


def degrees_after(before: PositionError, length: float) -> float:
    """Return the degrees by which a heading may be off after a leg of that length."""
    return min(UNKNOWN, hypot(before.degrees, _STRAY_DEGREES * length**0.5))


def after_leg(before: PositionError, length: float) -> PositionError:
    """Return the leeway after a leg. An error of heading carries a ship further aside with every cm."""
    degrees = degrees_after(before, length)
    aside = sin(radians(min(90.0, (before.degrees + degrees) / 2)))
    return PositionError(round(before.cm + length * hypot(aside, _STRAY_SHARE), 3), round(degrees, 3))


def after_turn(before: PositionError) -> PositionError:
    """Return the leeway after one more turn with the template."""
    return PositionError(before.cm, round(min(UNKNOWN, hypot(before.degrees, TEMPLATE)), 3))
