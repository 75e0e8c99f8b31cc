"""What is said after an undo, a redo or a fix."""

from itertools import count

from admiral_ref.referee.history import Edit, Entry
from admiral_ref.referee.replay import differences
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import HullLost
from admiral_ref.rules.facts.replies import (
    AndMore,
    Fixed,
    FixRedone,
    FixUndone,
    LineChanged,
    NothingChanged,
    NowChanged,
    Redone,
    Undone,
    UndoneMany,
)
from admiral_ref.rules.facts.words import Direction
from admiral_ref.rules.model.seats import Known

_MOST_LISTED = 12
_BOOKKEEPING = ("next_side", "run", "ended_by")  # changes that would mean nothing to the players


def undo_facts(view: View, direction: Direction, edits: list[Edit]) -> list[Fact]:
    plain, of_a_fix = (Undone, FixUndone) if direction == "undo" else (Redone, FixRedone)
    facts: list[Fact] = [
        (of_a_fix if edit.removed else plain)(line=edit.start + 1, order=view.order(edit.added[0]))
        for edit in edits[:_MOST_LISTED]
    ]
    if len(edits) > len(facts):
        facts.append(AndMore(count=len(edits) - len(facts)))
    if len(edits) > 1 and direction == "undo":
        facts.append(UndoneMany(lines=len(edits)))
    return facts


def fix_facts(view: View, edit: Edit, before: Known) -> list[Fact]:
    (line, old, new), *later = zip(count(edit.start + 1), edit.removed, edit.added, strict=False)
    facts = [Fixed(line=line, order=view.order(new), was=view.order(old)), *new.facts]
    for line, old, new in later:
        if (was := _damage(old)) != (now := _damage(new)):
            facts.append(LineChanged(line=line, order=view.order(new), before=sum(was), after=sum(now)))
    changes = [each for each in differences(before, view.game) if each.field not in _BOOKKEEPING]
    return [*facts, NowChanged() if changes else NothingChanged(), *changes]


def _damage(entry: Entry) -> list[int]:
    return [each.amount for each in entry.facts if isinstance(each, HullLost)]
