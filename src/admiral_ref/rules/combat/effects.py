"""The criticals and damage steps that a unit has: how each begins, is counted and ends."""

from collections.abc import Collection, Sequence
from typing import Any

from admiral_ref.rules.facts import formulas as facts
from admiral_ref.rules.facts.combat import CoefficientLost, TimerStarted
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.state import Loss, Unit, with_count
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
    return without_spent_effects(draft, unit)


def without_spent_effects(draft: Draft, unit: Unit) -> Unit:
    """Return the unit with her speed and her coefficient back from every effect that has ended, and say so."""
    tally = unit.tally
    if not (tally.ceilings or tally.losses) or not unit.hull:
        return unit
    running, ended = list[Loss](), list[Loss]()
    for loss in reversed(tally.losses):
        later = sum(each.effect == loss.effect for each in running)
        (running if later < unit.has(loss.effect) else ended).append(loss)
    ceilings = tuple(each for each in tally.ceilings if unit.has(each[0]))
    freed = with_losses_back(draft.rules, unit.with_tally(ceilings=ceilings, losses=tuple(reversed(running))), ended)
    if freed.max_speed != unit.max_speed:
        draft.say(facts.SpeedFreed(unit=unit.name, max_speed=freed.max_speed))
    if freed.coefficient != unit.coefficient:
        draft.say(CoefficientLost(unit=unit.name, coefficient=freed.coefficient))
    return freed


def with_loss(rules: Ruleset, unit: Unit, knots: int, coefficient: int = 0) -> Unit:
    """Return the unit with that much less maximum speed and coefficient, and neither below 0."""
    speed, left = unit.full_speed - knots, unit.coefficient - coefficient
    if unit.tally.losses:
        short_knots, short_coefficient = unit.tally.shortfall
        unit = unit.with_tally(shortfall=(short_knots + max(0, -speed), short_coefficient + max(0, -left)))
    unit = unit._replace(coefficient=max(0, left))
    return with_maximum(rules, unit, speed) if knots else unit


def with_losses_back(rules: Ruleset, unit: Unit, losses: Sequence[Loss]) -> Unit:
    """Return the unit with these losses made good. They never lift her above her card, as they could after a `set`."""
    knots = sum(each.knots for each in losses) - unit.tally.shortfall[0]
    coefficient = sum(each.coefficient for each in losses) - unit.tally.shortfall[1]
    unit = unit.with_tally(shortfall=(max(0, -knots), max(0, -coefficient)) if unit.tally.losses else (0, 0))
    unit = unit._replace(coefficient=max(unit.coefficient, min(unit.card.coefficient, unit.coefficient + coefficient)))
    return with_maximum(rules, unit, max(unit.full_speed, min(unit.card.speed, unit.full_speed + knots)))
