"""The time phase."""

from admiral_ref.rules.damage import lose_hull
from admiral_ref.rules.draft import Draft
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.modifiers import Countdowns
from admiral_ref.rules.ruleset import SINKING
from admiral_ref.rules.sequence import end_activation, hold_steady, require_under_way
from admiral_ref.rules.state import AFLOAT, SUNK, WRECK, Unit
from admiral_ref.rules.victory import check_fleets, end_turn


def run_time_phase(draft: Draft) -> None:
    if draft.game.loose:
        draft.update(under_way=True)
    require_under_way(draft.game)
    end_activation(draft)
    if draft.game.side_to_play is not None:
        if not draft.game.loose:
            waiting = [unit.name for side in (0, 1) for unit in draft.game.waiting(side)]
            draft.ran_out = None
            draft.forbid(Refusal("wrong_phase.waiting", units=waiting))
        hold_steady(draft)
    if draft.game.winner is not None:
        return

    draft.say("time_phase", turn=draft.game.turn)
    said = len(draft.facts)
    for part in draft.rules.time_order:
        for unit in draft.game.units:
            if unit.timers or unit.markers:
                _PARTS[part](draft, unit)
    _count_reminders(draft)
    if len(draft.facts) == said:
        draft.say("nothing_counted")
    check_fleets(draft)
    end_turn(draft)


def sink(draft: Draft, unit: Unit) -> None:
    draft.put(unit._replace(status=SUNK, timers=(), markers=()))
    draft.say("sunk", unit=unit.name)


def _sink_wreck(draft: Draft, unit: Unit) -> None:
    if unit.status != WRECK:
        return
    phases = unit.timer(SINKING) - 1
    if phases > 0:
        draft.put(unit._replace(timers=((SINKING, phases),)))
        draft.say("counted", unit=unit.name, timer=SINKING, phases=phases)
    else:
        sink(draft, unit)


def _burn(draft: Draft, unit: Unit) -> None:
    for name, _ in unit.timers:
        critical = draft.rules.critical_named.get(name)
        if critical and critical.hull_per_turn and unit.status == AFLOAT:
            draft.say("burning", unit=unit.name, critical=name, mark=list(critical.mark))
            unit = lose_hull(draft, unit, critical.hull_per_turn)


def _count_timers(draft: Draft, unit: Unit) -> None:
    def counted(counts: Countdowns) -> Countdowns:
        kept = []
        for name, phases in counts:
            if phases == 0 or (name == SINKING and unit.status == WRECK):
                kept.append((name, phases))
            elif phases > 1:
                kept.append((name, phases - 1))
                draft.say("counted", unit=unit.name, timer=name, phases=phases - 1)
            else:
                draft.say("timer_ended", unit=unit.name, timer=name)
        return tuple(kept)

    draft.put(unit._replace(timers=counted(unit.timers), markers=counted(unit.markers)))


_PARTS = {"wrecks": _sink_wreck, "fires": _burn, "timers": _count_timers}


def _count_reminders(draft: Draft) -> None:
    for text, phases in draft.game.reminders:
        draft.say("reminder" if phases == 1 else "reminder_counted", text=text, phases=phases - 1)
    draft.update(reminders=tuple((text, phases - 1) for text, phases in draft.game.reminders if phases > 1))
