"""The criticals and damage steps that a unit has: how each begins, is counted and ends."""

from collections.abc import Collection
from typing import Any

from admiral_ref.rules.facts import formulas as facts
from admiral_ref.rules.facts.combat import TimerStarted
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.ruleset import Critical
from admiral_ref.rules.model.state import Unit, with_count
from admiral_ref.rules.movement.speeds import with_maximum

RUNNING_FIGURES = ("timer", "max_speed")  # those that `with_effect_begun` needs
_IN_THE_TIME_PHASE = ("hull_per_turn", "ends")


def worked_out(draft: Draft, unit: Unit, effects: Critical, only: Collection[str] = ()) -> Critical | None:
    """Return the effects with figures for their formulas, as they strike this unit, or None if a die is missing."""
    figures: dict[str, Any] = {}
    for name, formula in effects.formulas:
        if name in only if only else name not in _IN_THE_TIME_PHASE:
            figures[name] = draft.work_for(formula, unit, None)
    return None if None in figures.values() else effects._replace(**figures) if figures else effects


def with_timer(draft: Draft, unit: Unit, name: str, phases: int) -> Unit:
    """Say that a timer starts, and return the unit with it."""
    draft.say(TimerStarted(unit=unit.name, timer=name, phases=phases))
    return unit._replace(timers=with_count(unit.timers, name, phases))


def with_effect_begun(draft: Draft, unit: Unit, effects: Critical) -> Unit:
    """Return the unit with one more of a critical or a damage step, and say what it does while it runs."""
    name = effects.name
    if not effects.does("timer"):
        count = dict(unit.tally.lasting).get(name, 0) + 1 if effects.stacks else 1
        unit = with_effect_count(draft, unit, effects, count)
        if effects.runs:
            draft.say(facts.EffectBegun(unit=unit.name, effect=name, count=count))
    elif effects.timer:
        unit = with_timer(draft, unit, name, effects.timer)
    else:
        return unit
    if effects.note:
        draft.say(facts.EffectNoted(unit=unit.name, effect=name, note=effects.note))
    if effects.max_speed is not None:
        knots = min(effects.max_speed, dict(unit.tally.ceilings).get(name, effects.max_speed))
        unit = unit.with_tally(ceilings=with_count(unit.tally.ceilings, name, knots))
        unit = with_maximum(draft.rules, unit, unit.full_speed)
        draft.say(facts.SpeedHeld(unit=unit.name, speed=unit.speed, max_speed=unit.max_speed))
    return unit


def with_effect_count(draft: Draft, unit: Unit, effects: Critical, count: int) -> Unit:
    """Return the unit with that many of a critical or a damage step. One with a timer can only be ended here."""
    name, tally = effects.name, unit.tally
    if effects.does("timer"):
        unit = unit if count else unit._replace(timers=with_count(unit.timers, name, None))
    elif effects.runs or not effects.rolls:
        unit = unit.with_tally(lasting=with_count(tally.lasting, name, count or None))
    else:
        others = tuple(each for each in tally.suffered if each != name)
        unit = unit.with_tally(suffered=(*others, name) if count else others)
    return without_spent_ceilings(draft, unit)


def without_spent_ceilings(draft: Draft, unit: Unit) -> Unit:
    """Return the unit with her maximum speed back from every effect that has ended, and say so."""
    if not unit.tally.ceilings or not unit.hull:
        return unit
    kept = tuple(each for each in unit.tally.ceilings if unit.has(each[0]))
    freed = with_maximum(draft.rules, unit.with_tally(ceilings=kept), unit.full_speed)
    if freed.max_speed != unit.max_speed:
        draft.say(facts.SpeedFreed(unit=unit.name, max_speed=freed.max_speed))
    return freed
