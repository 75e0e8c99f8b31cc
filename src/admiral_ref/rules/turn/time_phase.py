"""The time phase."""

from collections.abc import Callable

from admiral_ref.rules.combat.damage import Damage, inflict
from admiral_ref.rules.combat.effects import with_effect_count, without_spent_ceilings
from admiral_ref.rules.facts.combat import Burning, Sunk
from admiral_ref.rules.facts.formulas import EffectEnded, EffectGoesOn
from admiral_ref.rules.facts.turn import Counted, NothingCounted, StillToAct, TimePhaseBegun, TimerEnded
from admiral_ref.rules.facts.words import AFLOAT, SINKING, SUNK, WRECK, TimePart
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.modifiers import Countdowns
from admiral_ref.rules.model.ruleset import Critical
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.turn.sequence import end_activation, hold_steady, require_under_way
from admiral_ref.rules.turn.tactical import under_way
from admiral_ref.rules.turn.victory import check_fleets, end_turn


def run_time_phase(draft: Draft) -> None:
    if draft.needs_no_initiative:
        draft.game = under_way(draft.game)
    require_under_way(draft.game)
    end_activation(draft)
    if draft.game.side_to_play is not None:
        if not draft.game.loose:
            waiting = [unit.name for side in (0, 1) for unit in draft.game.waiting(side)]
            draft.ran_out = None
            draft.forbid(StillToAct(units=waiting))
        hold_steady(draft)
    if draft.game.winner is not None:
        return

    draft.say(TimePhaseBegun(turn=draft.game.turn))
    said = len(draft.facts)
    run_timers(draft)
    for module in draft.game.modules:
        module.time_phase(draft)
    if len(draft.facts) == said:
        draft.say(NothingCounted())
    check_fleets(draft)
    end_turn(draft)


def run_timers(draft: Draft) -> None:
    """Sink wrecks, burn fires and count down timers for one time phase, in the ruleset's order."""
    for part in draft.rules.time_order:
        for phase in _PARTS[part]:
            for unit in draft.game.units:
                if unit.timers or unit.markers or unit.tally.lasting:
                    phase(draft, unit)


def sink(draft: Draft, unit: Unit) -> None:
    """Mark the unit as sunk in the draft, and say so."""
    draft.put(unit._replace(status=SUNK, timers=(), markers=()))
    draft.say(Sunk(unit=unit.name))


def _sink_wreck(draft: Draft, unit: Unit) -> None:
    """Count down a wreck's time afloat, and sink her when it runs out."""
    if unit.status != WRECK:
        return
    phases = unit.timer(SINKING) - 1
    if phases > 0:
        draft.put(unit._replace(timers=((SINKING, phases),)))
        draft.say(Counted(unit=unit.name, timer=SINKING, phases=phases))
    else:
        sink(draft, unit)


def _burn(draft: Draft, unit: Unit) -> None:
    """Inflict a time phase's damage from each of the unit's lasting criticals, such as a fire."""
    for critical in _each_running(draft, unit, "hull_per_turn"):
        if unit.status == AFLOAT:
            draft.say(Burning(unit=unit.name, critical=critical.name, provenance=critical.provenance))
            formula = critical.formula("hull_per_turn")
            unit = inflict(
                draft, unit, Damage(draft.work_for(formula, unit, None) if formula else critical.hull_per_turn)
            )


def _try_to_end_effects(draft: Draft, unit: Unit) -> None:
    """Try the `ends` of each of the unit's criticals and damage steps that has one."""
    for critical in _each_running(draft, unit, "ends") if draft.rules.all_formulas else ():
        if (ends := critical.formula("ends")) and unit.status == AFLOAT and draft.work_for(ends, unit, False):
            left = unit.has(critical.name) - 1
            draft.say(EffectEnded(unit=unit.name, effect=critical.name, left=left))
            unit = draft.put(with_effect_count(draft, unit, critical, left))
        elif unit.status == AFLOAT:
            draft.say(EffectGoesOn(unit=unit.name, effect=critical.name))


def _each_running(draft: Draft, unit: Unit, effect: str) -> list[Critical]:
    """List the unit's criticals with that effect, each as often as she has it, in the ruleset's order."""
    rules = draft.rules
    found = [each for each, count, _ in rules.effects_on(unit) if each.does(effect) for _ in range(count)]
    if rules.all_formulas or not all(each.timer for each in found):  # plain timers keep the order in which they began
        found.sort(key=lambda each: list(rules.critical_named).index(each.name))
    return found


def _count_down_timers_and_markers(draft: Draft, unit: Unit) -> None:
    def count_down(counts: Countdowns) -> Countdowns:
        kept = []
        for name, phases in counts:
            if phases == 0 or (name == SINKING and unit.status == WRECK):
                kept.append((name, phases))
            elif phases > 1:
                kept.append((name, phases - 1))
                draft.say(Counted(unit=unit.name, timer=name, phases=phases - 1))
            else:
                draft.say(TimerEnded(unit=unit.name, timer=name))
        return tuple(kept)

    unit = unit._replace(timers=count_down(unit.timers), markers=count_down(unit.markers))
    draft.put(without_spent_ceilings(draft, unit))


_PARTS: dict[TimePart, tuple[Callable[[Draft, Unit], None], ...]] = {
    "wrecks": (_sink_wreck,),
    "fires": (_burn, _try_to_end_effects),
    "timers": (_count_down_timers_and_markers,),
}
