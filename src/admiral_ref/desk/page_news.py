"""The rulings that a seat's page is sent: the log, and all that has happened since the seat last acted."""

from collections.abc import Iterator

from admiral_ref.analysis.news import since_last_act
from admiral_ref.desk.history_replies import past_correction_facts, undo_facts
from admiral_ref.referee.history import History
from admiral_ref.referee.referee import Change
from admiral_ref.referee.view import View
from admiral_ref.views.phone.rulings import change_news, entry_part, line_news, outdated_news, undo_part
from admiral_ref.views.phone.shapes import EntryPart, NewsPart
from admiral_ref.views.voice import Voice

_LINES_SHOWN = 30


def feed_parts(voice: Voice, view: View, lines: int = _LINES_SHOWN) -> list[EntryPart]:
    """List so many of the latest lines, newest first, with each undo among them for a seat that was asleep."""
    entries = [((line.number, 0), entry_part(voice, line)) for line in view.log(lines)]
    for kept, change in _undos_since(view, view.line_count - lines):
        entries.append(((kept, change.revision), undo_part(voice, undo_facts(view, "undo", list(change.edits)))))
    return [part for _, part in sorted(entries, key=lambda each: each[0], reverse=True)]


def news_parts(voice: Voice, view: View, history: History) -> list[NewsPart]:
    """List what has happened from the seat's last order on, oldest first."""
    news, first = [], None
    happenings = since_last_act(history, view.seat, view.game)
    was_corrected = any(after for _, after in happenings)
    # A correction may renumber the lines, so a ruling is looked for among all the recent ones.
    standing = [view.facts(each.facts) for each in history.entries[-2 * len(happenings) :]] if was_corrected else []
    for edit, after in happenings:
        lines = edit.start + len(edit.added)
        first = lines if first is None else first
        if after:
            facts = view.facts(past_correction_facts(view, after))
            part = change_news(voice, f"fix {lines}", voice("phone.news.correction"), facts)
        else:
            facts = view.facts(edit.added[0].facts)
            part = line_news(voice, view.game, lines, facts, from_afar=view.seat.role == "onlooker")
            if was_corrected and facts not in standing:
                part = outdated_news(voice, part)
        news.append(((lines, 0), part))
    for kept, change in _undos_since(view, first or 0):
        facts = tuple(undo_facts(view, "undo", list(change.edits)))
        news.append(((kept, change.revision), change_news(voice, f"undo {change.revision}", "", facts)))
    return [part for _, part in sorted(news, key=lambda each: each[0]) if part["lines"] or part["to_do"]]


def _undos_since(view: View, lines: int) -> Iterator[tuple[int, Change]]:
    """Yield each undo that left at least so many lines, the latest first, with how many of those still stand."""
    kept = view.line_count
    for change in reversed(view.undos):
        kept = min(kept, change.lines)
        if kept >= lines:
            yield kept, change
