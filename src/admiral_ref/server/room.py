"""One game and those around it: whose token is whose, what was answered already, and what has changed."""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import blake2b
from hmac import compare_digest
from typing import TYPE_CHECKING

from admiral_ref.analysis.battle_summary import BattleSummary
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.history_replies import news_of, reply_to_a_repeat
from admiral_ref.desk.page import posted_data, seat_state
from admiral_ref.desk.page_news import feed_parts
from admiral_ref.desk.queries import long_query
from admiral_ref.desk.questions import Pending
from admiral_ref.desk.remote import Posted, play_for_the_computer, submit_posted
from admiral_ref.desk.reply import Reply
from admiral_ref.files.saves.versions import read_last_version, write_last_version
from admiral_ref.messages.replies import TimeProposed
from admiral_ref.referee.referee import Change
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.model.seats import ONLOOKER, REFEREE_ELSEWHERE, Seat, known_to, seat_of
from admiral_ref.server.answerer import LongQuestion, json_bytes
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.data import english_lines_of
from admiral_ref.views.pages.documents import report_page
from admiral_ref.views.phone.words import page_voice
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import EventData

SEATS = (seat_of(0), seat_of(1), REFEREE_ELSEWHERE, ONLOOKER)
IDS_KEPT = 200
_LARGEST_KEPT = 200_000  # bytes of a long question's answer
# A listener is called with each line's number, order and ruling, in the thread that gave it.
RulingListener = Callable[[int, str, Sequence[Fact]], object]


def _receipt(seat: Seat, post_id: str | None) -> str | None:
    """Return the digest of a seat and its post's id, or None with no id. Saved games hold these: do not change it."""
    return None if post_id is None else blake2b(ascii((seat, post_id)).encode(), digest_size=8).hexdigest()


class Room:
    """Serves one game to its seats. All methods but `seat_for` may wait for the disk, and are for one thread."""

    def __init__(self, desk: Desk, tokens: Sequence[str], on_ruling: RulingListener) -> None:
        self.desk, self._tokens, self._on_ruling = desk, [each.encode() for each in tokens], on_ruling
        self.publish: Callable[[int, bytes], object] = lambda revision, data: None
        self._answers: dict[Seat, dict[str, bytes]] = {seat: {} for seat in SEATS}
        self._states: dict[tuple[Seat, str], tuple[object, bytes]] = {}
        self._computer_rests_at: int | None = None
        with desk.holding(ONLOOKER) as referee:
            self._referee = referee
            if desk.file and (last := read_last_version(desk.file)):
                referee.continue_revision_from(last)
            referee.listener, self.revision = self._on_change, referee.revision
            self._save_last_version()

    def stop_listening(self) -> None:
        self._referee.listener = None

    def seat_for(self, token: str) -> Seat | None:
        """Return the seat that has this token, or None, comparing in constant time."""
        given = token.encode("utf-8", "replace")
        found = [seat for seat, each in zip(SEATS, self._tokens, strict=True) if compare_digest(each, given)]
        return found[0] if found else None

    def state(self, seat: Seat, voice: Voice) -> bytes:
        """Return the JSON of a seat's page. Pages that share a seat and a language share the work."""
        self.desk.catch_up()
        key, stamp = (seat, voice.language), (self.revision, self.desk.time_proposed_by, self.desk.proposals.changes)
        if self._states.get(key, (None,))[0] != stamp:
            self._states[key] = stamp, json_bytes(seat_state(self.desk, seat, voice))
        return self._states[key][1]

    def rulings(self, seat: Seat, voice: Voice, lines: int) -> bytes:
        """Return the JSON of so many of the latest lines, for a page that looks further back."""
        view = self.desk.view(seat)
        return json_bytes(feed_parts(page_voice(voice).for_game(view.game), view, lines))

    def report(self, voice: Voice) -> str:
        """Return the battle's report, with nothing that is any side's secret."""
        return report_page(voice, BattleSummary(self.desk.view(ONLOOKER)))

    def receive(self, seat: Seat, posted: Posted, post_id: str | None, voice: Voice) -> bytes | LongQuestion:
        """Carry out a post and return the reply's JSON, or hand back a long question for another process."""
        receipt = _receipt(seat, post_id)
        is_new = receipt not in self._answers[seat] and receipt not in self._referee.receipts
        if is_new and not posted.for_the_computer and long_query(posted.text, known_to(self._referee.game, seat)):
            with self.desk.holding(seat):
                if question := self._long_question(seat, posted.text, voice.language):
                    return question
        return self.order(seat, posted, post_id, voice)

    def keep_long_answer(self, question: LongQuestion, post_id: str | None, answer: bytes) -> bool:
        """Keep a long question's answer under its id. Return False if the file was replaced meanwhile."""
        with self.desk.holding(question.seat):
            if question != self._long_question(question.seat, question.text, question.language):
                return False
        if len(answer) <= _LARGEST_KEPT:
            self._cache_answer(question.seat, _receipt(question.seat, post_id), answer)
        return True

    def order(self, seat: Seat, posted: Posted, post_id: str | None, voice: Voice) -> bytes:
        """Carry out a posted line and return the reply's JSON. A repeated id is answered again, and changes nothing."""
        receipt = _receipt(seat, post_id)
        if receipt and (answer := self._answers[seat].get(receipt)):
            return answer
        result: Reply | Pending | Refusal
        proposals = self.desk.proposals.changes
        with self.desk.holding(seat) as referee, referee.under_receipt(receipt):
            try:
                if receipt and (earlier := referee.receipts.get(receipt)):
                    result = reply_to_a_repeat(self.desk.view(seat), earlier)
                else:
                    result = submit_posted(self.desk, seat, posted)
            except Refusal as refusal:
                result = refusal
            view = self.desk.view(seat)
        if isinstance(result, Reply) and result.facts and isinstance(result.facts[0], TimeProposed):
            self._announce(view.revision, "time", 0, "", result.facts)
        if self.desk.proposals.changes != proposals:
            event: EventData = {"version": view.revision, "kind": "proposal", "text": []}
            self.publish(view.revision, json_bytes(event))
        answer = json_bytes(posted_data(view, result, voice))
        # A question is not cached, since the same id comes again with the answer to it.
        if not isinstance(result, Pending):
            self._cache_answer(seat, receipt, answer)
        return answer

    def poll(self) -> None:
        """Take in other programs' orders, and let the computer give one."""
        self.desk.catch_up()
        revision = self.revision
        if self._computer_rests_at != revision and not play_for_the_computer(self.desk, ONLOOKER):
            self._computer_rests_at = revision

    def _long_question(self, seat: Seat, text: str, language: str) -> LongQuestion | None:
        """Return the query in the form that another process takes, or None if the game has no file."""
        if self.desk.file is None:
            return None
        last = self._referee.last_version
        return LongQuestion(str(self.desk.file), seat, text, language, self.desk.captain, last.revision - last.records)

    def _cache_answer(self, seat: Seat, receipt: str | None, answer: bytes) -> None:
        """Keep an answer under its receipt, dropping the seat's oldest if there are too many."""
        answers = self._answers[seat]
        if receipt:
            answers.setdefault(receipt, answer)
        if len(answers) > IDS_KEPT:
            del answers[next(iter(answers))]

    def _save_last_version(self) -> None:
        if self.desk.file:
            write_last_version(self.desk.file, self._referee.last_version)

    def _on_change(self, change: Change) -> None:
        """Note the game's new revision, and announce the change."""
        self.revision = change.revision
        self._save_last_version()
        self._announce(change.revision, change.kind, change.lines, *news_of(self.desk.view(ONLOOKER), change))

    def _announce(self, revision: int, kind: str, line: int, order: str, facts: Sequence[Fact]) -> None:
        """Send an event to the pages, and pass the ruling to the room's listener."""
        text = english_lines_of(partial(brief_lines, facts=facts))
        event: EventData = {"version": revision, "kind": kind, "text": text}
        self.publish(revision, json_bytes(event))
        self._on_ruling(line, order, facts)
