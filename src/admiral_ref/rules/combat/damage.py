"""What damage does to a unit. All of it, from a shot, a fire, a grounding or the referee, enters by `inflict`."""

from typing import NamedTuple

from admiral_ref.rules.facts.combat import CoefficientLost, HullLost, SpeedLost, TimerStarted, Torpedoed, Wrecked
from admiral_ref.rules.facts.words import SINKING, WRECK
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.ruleset import Critical
from admiral_ref.rules.model.state import Unit, with_count
from admiral_ref.rules.movement.speeds import at_speed, with_maximum


class Damage(NamedTuple):
    hull: int | None  # None: it costs none, and nothing is said of her hull
    slows: bool = False  # she loses knots, as from a torpedo
    critical: Critical | None = None  # its lasting effects


def inflict(draft: Draft, unit: Unit, damage: Damage) -> Unit:
    """Put her in the draft as the damage leaves her."""
    if damage.slows:
        unit = _slowed(draft, unit)
    if damage.critical:
        unit = _crippled(draft, unit, damage.critical)
    if damage.hull is None:
        return draft.put(unit)
    left = max(0, unit.hull - damage.hull)
    draft.say(HullLost(unit=unit.name, amount=damage.hull, lost=unit.hull - left, hull=left, of=unit.card.hull))
    return draft.put(unit._replace(hull=left)) if left else wreck(draft, unit)


def wreck(draft: Draft, unit: Unit) -> Unit:
    category = unit.card.category
    phases = draft.rules.sinking[category]
    draft.say(Wrecked(unit=unit.name, phases=phases))
    draft.credit(f"sinking.{category}")
    return draft.put(at_speed(unit, 0)._replace(hull=0, status=WRECK, timers=((SINKING, phases),), markers=()))


def with_timer(draft: Draft, unit: Unit, name: str, phases: int) -> Unit:
    draft.say(TimerStarted(unit=unit.name, timer=name, phases=phases))
    return unit._replace(timers=with_count(unit.timers, name, phases))


def _slowed(draft: Draft, unit: Unit) -> Unit:
    rules = draft.rules
    if rules.torpedo_slows != "maximum":
        knots = max(0, abs(unit.speed) - rules.torpedo_knots)
        unit = at_speed(unit, knots if unit.speed > 0 else -knots)
    if rules.torpedo_slows != "speed":
        unit = with_maximum(rules, unit, unit.max_speed - rules.torpedo_knots)
    draft.say(Torpedoed(unit=unit.name, knots=rules.torpedo_knots, speed=unit.speed, max_speed=unit.max_speed))
    draft.credit("torpedo_knots", "torpedo_slows")
    return unit


def _crippled(draft: Draft, unit: Unit, critical: Critical) -> Unit:
    if critical.timer:
        unit = with_timer(draft, unit, critical.name, critical.timer)
    if critical.lose_coefficient:
        unit = unit._replace(coefficient=max(0, unit.coefficient - critical.lose_coefficient))
        draft.say(CoefficientLost(unit=unit.name, coefficient=unit.coefficient))
    if critical.lose_speed:
        unit = with_maximum(draft.rules, unit, unit.max_speed - critical.lose_speed)
        draft.say(SpeedLost(unit=unit.name, speed=unit.speed, max_speed=unit.max_speed))
    return unit
