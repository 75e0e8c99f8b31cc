"""A change to the game, as everybody at the table may hear of it."""

from admiral_ref.desk.history_replies import undo_facts
from admiral_ref.desk.reply import Reply
from admiral_ref.referee.history import Edit
from admiral_ref.referee.referee import Change
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.replies import CorrectedFrom


def news_of(view: View, change: Change) -> tuple[str, tuple[Fact, ...]]:
    """The order, if it was a new line, and what came of it."""
    if change.kind == "order":
        entry = change.edits[0].added[0]
        return view.order(entry), view.facts(entry.facts)
    if change.kind == "undo" or change.kind == "redo":
        return "", tuple(undo_facts(view, change.kind, list(change.edits)))
    return "", (CorrectedFrom(line=change.edits[0].start + 1 if change.edits else 1),)


def reply_to_a_repeat(view: View, change: Change | Edit) -> Reply:
    """Tell the sender of a change what it did, where the first answer is no longer at hand."""
    if isinstance(change, Edit):
        return Reply(view.facts(change.added[0].facts), change.start + 1)
    return Reply(news_of(view, change)[1])
