"""A unit's speed limits, which follow her present maximum."""

from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.movement import OverMaxSpeed, OverReverseSpeed
from admiral_ref.rules.model.ruleset import Ruleset, share_of
from admiral_ref.rules.model.state import Card, Unit


def starting_speed(rules: Ruleset, maximum: int) -> int:
    return share_of(maximum, rules.start_speed, rules.start_rounding)


def fresh_unit(rules: Ruleset, name: str, side: int, card: Card) -> Unit:
    """Make an undamaged unit from a card, at her starting speed."""
    return Unit(name, side, card, card.hull, starting_speed(rules, card.speed), card.speed, card.coefficient)


def change_limit(rules: Ruleset, unit: Unit) -> int:
    """Return the most knots by which the unit may change her speed in one activation."""
    return share_of(unit.max_speed, rules.speed_change, "down")


def astern_limit(rules: Ruleset, unit: Unit) -> int:
    """Return the unit's highest speed astern, as a positive number of knots."""
    return share_of(unit.max_speed, rules.astern_speed, rules.astern_rounding)


def speed_choices(rules: Ruleset, unit: Unit) -> tuple[int, int]:
    """Return the lowest and the highest speed that the unit may order now."""
    change = change_limit(rules, unit)
    return max(unit.speed - change, -astern_limit(rules, unit)), min(unit.speed + change, unit.max_speed)


def speed_refusal(rules: Ruleset, unit: Unit, knots: int) -> Refusal | None:
    """Return the refusal if that speed is over the unit's maximum, ahead or astern, or else None."""
    if knots > unit.max_speed:
        return OverMaxSpeed(unit=unit.name, knots=knots, limit=unit.max_speed)
    if knots < 0 and -knots > (limit := astern_limit(rules, unit)):
        return OverReverseSpeed(unit=unit.name, knots=-knots, limit=limit)
    return None


def at_speed(unit: Unit, knots: int) -> Unit:
    """Return the unit at that speed. Stopping or reversing forgets her run since her last turn."""
    same_way = knots * unit.speed > 0
    return unit._replace(speed=knots, run=unit.run if same_way else 0.0)


def with_maximum(rules: Ruleset, unit: Unit, maximum: int) -> Unit:
    """Return the unit with a new maximum speed, under any ceilings. A speed above the new limit drops to it at once."""
    limit = maximum = max(0, maximum)
    if unit.tally.ceilings or unit.tally.knots_held:
        limit = min([maximum, *(knots for _, knots in unit.tally.ceilings)])
        unit = unit.with_tally(knots_held=maximum - limit)
    unit = unit._replace(max_speed=limit)
    return at_speed(unit, max(-astern_limit(rules, unit), min(unit.speed, unit.max_speed)))
