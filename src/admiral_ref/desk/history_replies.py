"""What is said of a change to the game's lines: an undo, a redo, a correction, or another seat's order."""

from collections.abc import Iterator
from itertools import count
from typing import Literal

from admiral_ref.analysis.standing import salvos_of
from admiral_ref.desk.reply import Reply
from admiral_ref.messages import replies
from admiral_ref.referee.history import Correction, Edit, Entry, History
from admiral_ref.referee.referee import Change
from admiral_ref.referee.replay import differences
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import DieRoll, Fact
from admiral_ref.rules.facts.combat import HullLost
from admiral_ref.rules.facts.corrections import AttackStruck, LeftInPlace, LineStruck
from admiral_ref.rules.facts.movement import MeasurementDue
from admiral_ref.rules.facts.turn import InitiativeAgain, InitiativeWon
from admiral_ref.rules.facts.words import Direction
from admiral_ref.rules.model.seats import Known, known_to

_MOST_LISTED = 12
# Changes to these fields of the game, and of a unit, would mean nothing to the players.
_BOOKKEEPING = ("next_side", "ended_by", "under_way", "deck_entered", "die_entered", "initiative_tied")
_UNIT_BOOKKEEPING = ("run", "error", "needs_measuring", "overrides")


def news_of(view: View, change: Change) -> tuple[str, tuple[Fact, ...]]:
    """Return the text of a change's new line, or "" if it made none, and the facts to announce."""
    if change.kind == "order":
        entry = change.edits[0].added[0]
        return view.order(entry), view.facts(entry.facts)
    if change.kind == "undo" or change.kind == "redo":
        return "", tuple(undo_facts(view, change.kind, list(change.edits)))
    return "", (replies.CorrectedFrom(line=change.edits[0].start + 1 if change.edits else 1),)


def reply_to_a_repeat(view: View, change: Change | Edit) -> Reply:
    """Return the reply to a post that was carried out before, when the first reply is no longer at hand."""
    if isinstance(change, Edit):
        return Reply(view.facts(change.added[0].facts), change.start + 1)
    return Reply(news_of(view, change)[1])


def undo_facts(view: View, direction: Direction, edits: list[Edit]) -> list[Fact]:
    """List the facts that tell which lines were undone or redone."""
    plain = replies.Undone if direction == "undo" else replies.Redone
    of_a_fix = replies.FixUndone if direction == "undo" else replies.FixRedone
    facts: list[Fact] = [
        (of_a_fix if edit.removed else plain)(line=edit.start + 1, order=view.order(edit.added[0]))
        for edit in edits[:_MOST_LISTED]
    ]
    if len(edits) > len(facts):
        facts.append(replies.AndMore(count=len(edits) - len(facts)))
    if len(edits) > 1 and direction == "undo":
        facts.append(replies.UndoneMany(lines=len(edits)))
    return facts


def past_correction_facts(view: View, history: History) -> list[Fact]:
    """List the facts that report the history's last edit, which is a correction, from its lines alone."""
    edit, earlier = history.done[-1], history.copy()
    earlier.undo_or_redo("undo", 1)
    before, after = (known_to(each.game_after(len(each.entries)), view.seat) for each in (earlier, history))
    new, old = edit.added[0], edit.removed[0]
    if len(edit.added) > len(edit.removed):
        return correction_facts(view, Correction("insert", edit.start + 1), edit, before, after)
    kind: Literal["void", "fix"] = "void" if new.is_void and not old.is_void else "fix"
    return correction_facts(view, Correction(kind, edit.start + 1), edit, before, after)


def correction_facts(view: View, correction: Correction, edit: Edit, before: Known, after: Known) -> list[Fact]:
    """List the facts that report a correction: its own line, its effect on later lines, and the changes of state."""
    line, removed, added = correction.line, list(edit.removed), list(edit.added)
    facts: list[Fact]
    if correction.kind == "swap":
        unit, other = correction.swapped
        renamed = sum(old.as_given != new.as_given for old, new in zip(removed, added, strict=True))
        facts = [replies.Swapped(line=line, unit=unit, other=other, lines=renamed)]
    else:
        new, order = added.pop(0), view.order(edit.added[0])
        if correction.kind == "insert":
            facts = [replies.LineInserted(line=line, order=order), *new.facts]
        elif correction.kind == "void":
            facts = [replies.LineVoided(line=line, order=view.order(removed.pop(0)))]
        else:
            facts = [replies.Fixed(line=line, order=order, was=view.order(removed.pop(0))), *new.facts]
            if correction.in_part and any(isinstance(each, AttackStruck) for each in new.facts):
                facts.append(replies.AttackNotSpent())
        line += 1
    later = [each for pair in zip(count(line), removed, added, strict=False) for each in _later_line_facts(view, *pair)]
    if len(later) > _MOST_LISTED:
        # What was struck out matters most.
        listed = sorted(later, key=lambda each: isinstance(each, replies.LineChanged))[:_MOST_LISTED]
        later = [*listed, replies.AndMore(count=len(later) - len(listed))]
    changes = [each for each in differences(before, after) if _matters_to_players(each)]
    changes += _changes_of_effects_and_salvos(before, after)
    # The call for a measurement belonged to that moment, and the panel lists any that is still due.
    facts = [each for each in facts if not isinstance(each, MeasurementDue)]
    return [*facts, *later, replies.NowChanged() if changes else replies.NothingChanged(), *changes]


def _changes_of_effects_and_salvos(before: Known, after: Known) -> Iterator[replies.Changed]:
    """Yield the changes that the players can see in the units' tallies, which `differences` leaves out."""
    earlier = {unit.name: unit for unit in before.units}
    for unit in after.units:
        if (was := earlier.get(unit.name)) and was.tally != unit.tally and unit.hull:
            effects = sorted(was.tally.lasting if was.hull else ()), sorted(unit.tally.lasting)
            salvos = salvos_of(before.rules, was), salvos_of(after.rules, unit)
            for field, (old, new) in (("effects", effects), ("salvos_left", salvos)):
                if old != new:
                    yield replies.Changed(unit=unit.name, field=field, before=old, after=new)


def _matters_to_players(change: replies.Changed) -> bool:
    """Say whether the players would care about a change of state. Of an activation, they see only whose it is."""
    if change.field == "activation" and change.before and change.after:
        return bool(change.before["unit"] != change.after["unit"])
    return change.field not in (*_BOOKKEEPING, *_UNIT_BOOKKEEPING)


def _later_line_facts(view: View, line: int, old: Entry, new: Entry) -> Iterator[Fact]:
    """Yield the facts that tell how a later line came out differently after a correction."""
    if new.struck and new.struck != old.struck:
        first = new.struck[0]
        of_a_part = replies.PartNowStruck if isinstance(first, AttackStruck) else replies.StepNowStruck
        kind = replies.LineNowStruck if isinstance(first, LineStruck) else of_a_part
        yield kind(line=line, order=view.order(new), code=first.code)
    elif old.struck and not new.struck:
        yield replies.StandsAgain(line=line, order=view.order(new))
    elif new.text.startswith("initiative") and (won := _initiative_facts(new)) != _initiative_facts(old):
        yield from won
    elif (was := _damage_amounts(old)) != (now := _damage_amounts(new)):
        yield replies.LineChanged(line=line, order=view.order(new), before=sum(was), after=sum(now))
    dice = _dice_facts(new)
    rolled = [each.roll for each in dice if each.rolled]
    if rolled and [each.roll for each in dice] != [each.roll for each in _dice_facts(old)]:
        yield replies.LineRolled(line=line, order=view.order(new), rolls=rolled)
    for each in new.facts:
        if isinstance(each, LeftInPlace) and each not in old.facts:
            yield replies.LineLeftInPlace(line=line, order=view.order(new), units=each.units)


def _dice_facts(entry: Entry) -> list[DieRoll]:
    return [each for each in entry.facts if isinstance(each, DieRoll)]


def _initiative_facts(entry: Entry) -> list[Fact]:
    return [each for each in entry.facts if isinstance(each, InitiativeWon | InitiativeAgain)]


def _damage_amounts(entry: Entry) -> list[int]:
    return [each.amount for each in entry.facts if isinstance(each, HullLost)]
