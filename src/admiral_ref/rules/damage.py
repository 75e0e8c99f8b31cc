"""What damage does to a unit: lost hull, wrecks and criticals."""

from admiral_ref.rules.draft import Draft, Thrown
from admiral_ref.rules.gunnery import critical_damage
from admiral_ref.rules.ruleset import SINKING, Critical
from admiral_ref.rules.speeds import at_speed, with_maximum
from admiral_ref.rules.state import AFLOAT, WRECK, Unit, with_count


def lose_hull(draft: Draft, unit: Unit, amount: int) -> Unit:
    left = max(0, unit.hull - amount)
    draft.say("hull_lost", unit=unit.name, amount=amount, lost=unit.hull - left, hull=left, of=unit.card.hull)
    return draft.put(unit._replace(hull=left)) if left else wreck(draft, unit)


def wreck(draft: Draft, unit: Unit) -> Unit:
    category = unit.card.category
    phases = draft.rules.sinking[category]
    draft.say("wrecked", unit=unit.name, phases=phases)
    draft.credit(f"sinking.{category}")
    return draft.put(at_speed(unit, 0)._replace(hull=0, status=WRECK, timers=((SINKING, phases),), markers=()))


def suffer_torpedo(draft: Draft, unit: Unit) -> Unit:
    rules = draft.rules
    slowed = unit
    if rules.torpedo_slows != "maximum":
        knots = max(0, abs(unit.speed) - rules.torpedo_knots)
        slowed = at_speed(slowed, knots if unit.speed > 0 else -knots)
    if rules.torpedo_slows != "speed":
        slowed = with_maximum(rules, slowed, unit.max_speed - rules.torpedo_knots)
    draft.say("torpedoed", unit=unit.name, knots=rules.torpedo_knots, speed=slowed.speed, max_speed=slowed.max_speed)
    draft.credit("torpedo_knots", "torpedo_slows")
    return draft.put(slowed)


def suffer_critical(draft: Draft, unit: Unit, critical: Critical | None, thrown: Thrown, damage: int) -> None:
    die = {"die": draft.rules.critical_dice.label, "roll": thrown.value, "rolled": thrown.rolled}
    draft.credit("critical_dice")
    if critical is None:
        draft.say("no_critical", **die)
        return
    draft.say("critical", unit=unit.name, critical=critical.name, mark=list(critical.mark), **die)
    if critical.timer:
        unit = unit._replace(timers=with_count(unit.timers, critical.name, critical.timer))
        draft.say("timer_started", unit=unit.name, timer=critical.name, phases=critical.timer)
    if critical.lose_coefficient:
        unit = unit._replace(coefficient=max(0, unit.coefficient - critical.lose_coefficient))
        draft.say("coefficient_lost", unit=unit.name, coefficient=unit.coefficient)
    if critical.lose_speed:
        unit = with_maximum(draft.rules, unit, unit.max_speed - critical.lose_speed)
        draft.say("speed_lost", unit=unit.name, speed=unit.speed, max_speed=unit.max_speed)
    draft.put(unit)
    if unit.status == AFLOAT and (more := critical_damage(critical, damage, unit.hull)):
        lose_hull(draft, unit, more)
