"""The time phase."""

from collections.abc import Callable
from typing import Any, NamedTuple

from admiral_ref.rules.combat.damage import Damage, inflict
from admiral_ref.rules.combat.effects import with_effect_count, without_spent_effects
from admiral_ref.rules.facts.combat import Burning, Sunk
from admiral_ref.rules.facts.formulas import EffectEnded, EffectGoesOn
from admiral_ref.rules.facts.turn import Counted, NothingCounted, StillToAct, TimePhaseBegun, TimerEnded
from admiral_ref.rules.facts.words import AFLOAT, SINKING, SUNK, WRECK, TimePart
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.modifiers import Countdowns
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.turn.sequence import end_activation, hold_steady, require_under_way
from admiral_ref.rules.turn.tactical import under_way
from admiral_ref.rules.turn.victory import check_fleets, end_turn


def run_time_phase(draft: Draft) -> None:
    """Run the timers and each module's time phase, and end the turn. Unless loose, refuse if units are yet to act."""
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


class Pass(NamedTuple):
    """One round of the ships in a time phase. With an `effect`, its rule is for each critical that has that."""

    effect: str | None
    rule: Callable[[Draft, Unit, Any], Unit]

    def turns_of(self, rules: Ruleset, unit: Unit) -> list[Critical | None]:
        """List what the rule is to be given for this unit: each such critical as often as she has it, or else None."""
        if self.effect is None:
            return [None] if unit.timers or unit.markers else []
        running = (each for each, count, _ in rules.effects_on(unit) for _ in range(count))
        found = [each for each in running if each.does(self.effect)]
        # Dice come in the ruleset's order, while plain timers keep that in which they began.
        if rules.all_formulas or not all(each.timer for each in found):
            found.sort(key=lambda each: list(rules.critical_named).index(each.name))
        return [*found]


def passes_of(rules: Ruleset) -> list[Pass]:
    """List the rounds of a time phase, in the ruleset's order."""
    return [each for part in rules.time_order for each in _PARTS[part] if each.effect != "ends" or rules.all_formulas]


def has_timed_states(unit: Unit) -> bool:
    """Say whether a time phase could change the unit."""
    return bool(unit.timers or unit.markers or unit.tally.lasting)


def run_timers(draft: Draft) -> None:
    """Sink wrecks, burn fires, try to end effects and count down timers for one time phase."""
    for each in passes_of(draft.rules):
        for unit in draft.game.units:
            if has_timed_states(unit):
                for critical in each.turns_of(draft.rules, unit):
                    unit = each.rule(draft, unit, critical)


def sink(draft: Draft, unit: Unit) -> Unit:
    """Mark the unit as sunk in the draft, say so, and return her."""
    draft.say(Sunk(unit=unit.name))
    return draft.put(unit._replace(status=SUNK, timers=(), markers=()))


def _sink_wreck(draft: Draft, unit: Unit, _: None) -> Unit:
    """Count down a wreck's time afloat, and sink her when it runs out."""
    if unit.status != WRECK:
        return unit
    phases = unit.timer(SINKING) - 1
    if phases <= 0:
        return sink(draft, unit)
    draft.say(Counted(unit=unit.name, timer=SINKING, phases=phases))
    return draft.put(unit._replace(timers=((SINKING, phases),)))


def _burn(draft: Draft, unit: Unit, critical: Critical) -> Unit:
    """Inflict a time phase's damage from one lasting critical, such as a fire."""
    if unit.status != AFLOAT:
        return unit
    draft.say(Burning(unit=unit.name, critical=critical.name, provenance=critical.provenance))
    formula = critical.formula("hull_per_turn")
    return inflict(draft, unit, Damage(draft.work_for(formula, unit, None) if formula else critical.hull_per_turn))


def _try_to_end(draft: Draft, unit: Unit, critical: Critical) -> Unit:
    """Try the `ends` of one critical or damage step."""
    if unit.status != AFLOAT or not (ends := critical.formula("ends")):
        return unit
    if not draft.work_for(ends, unit, False):
        draft.say(EffectGoesOn(unit=unit.name, effect=critical.name))
        return unit
    left = unit.has(critical.name) - 1
    draft.say(EffectEnded(unit=unit.name, effect=critical.name, left=left))
    return draft.put(with_effect_count(draft, unit, critical, left))


def _count_down_timers_and_markers(draft: Draft, unit: Unit, _: None) -> Unit:
    """Count the unit's timers and markers down one phase in the draft, ending those that run out, and return her."""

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
    return draft.put(without_spent_effects(draft, unit))


_PARTS: dict[TimePart, tuple[Pass, ...]] = {
    "wrecks": (Pass(None, _sink_wreck),),
    "fires": (Pass("hull_per_turn", _burn), Pass("ends", _try_to_end)),
    "timers": (Pass(None, _count_down_timers_and_markers),),
}
