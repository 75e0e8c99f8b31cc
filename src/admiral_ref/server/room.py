"""One game and those around it: whose token is whose, what was answered already, and what has changed."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import blake2b
from hmac import compare_digest
from typing import TYPE_CHECKING

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.news import news_of
from admiral_ref.desk.next_step import computer_to_play
from admiral_ref.desk.page import posted_data, seat_state
from admiral_ref.desk.remote import Posted, play_for_the_computer, take
from admiral_ref.desk.reply import Offer, Question, Reply
from admiral_ref.referee.referee import Change
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.replies import TimeProposed
from admiral_ref.rules.model.seats import ONLOOKER, REFEREE_ELSEWHERE, Seat, seat_of
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.data import text_of
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import EventData

SEATS = (seat_of(0), seat_of(1), REFEREE_ELSEWHERE, ONLOOKER)
IDS_KEPT = 200
# It is told each line's number, order and ruling, in the thread that gave it.
Herald = Callable[[int, str, Sequence[Fact]], object]


def encoded(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


class Room:
    """Its methods may wait for the disk, so they are for one worker thread. `seat_for` is for any."""

    def __init__(self, desk: Desk, tokens: Sequence[str], herald: Herald) -> None:
        self.desk, self._tokens, self._herald = desk, [each.encode() for each in tokens], herald
        self.publish: Callable[[int, bytes], object] = lambda revision, data: None
        self._answers: dict[Seat, dict[str, bytes]] = {seat: {} for seat in SEATS}
        self._states: dict[tuple[Seat, str], tuple[object, bytes]] = {}
        self._computer_rests_at: int | None = None
        with desk.holding(ONLOOKER) as referee:
            referee.listener, self.revision = self._changed, referee.revision
            # What was carried out before a restart, perhaps with its answer lost.
            recent = list(enumerate(referee.history.entries, 1))[-len(SEATS) * IDS_KEPT :]
            self._earlier = {
                entry.stored["receipt"]: Reply(entry.facts, line) for line, entry in recent if "receipt" in entry.stored
            }

    def leave(self) -> None:
        if self.desk.referee:
            self.desk.referee.listener = None

    def seat_for(self, token: str) -> Seat | None:
        given = token.encode("utf-8", "replace")
        found = [seat for seat, each in zip(SEATS, self._tokens, strict=True) if compare_digest(each, given)]
        return found[0] if found else None

    def state(self, seat: Seat, voice: Voice) -> bytes:
        """Pages that share a seat share the work."""
        self.desk.catch_up()
        key, stamp = (seat, voice.language), (self.revision, self.desk.time_proposed_by)
        if self._states.get(key, (None,))[0] != stamp:
            self._states[key] = stamp, encoded(seat_state(self.desk, seat, voice))
        return self._states[key][1]

    def order(self, seat: Seat, posted: Posted, name: str | None, voice: Voice) -> bytes:
        """`name` is the sender's id for it."""
        answers = self._answers[seat]
        receipt = None if name is None else blake2b(ascii((seat, name)).encode(), digest_size=8).hexdigest()
        if receipt in answers:
            return answers[receipt or ""]
        result: Reply | Question | Refusal
        with self.desk.holding(seat):
            try:
                result = self._earlier.get(receipt) or take(self.desk, seat, posted._replace(receipt=receipt))
            except Refusal as refusal:
                result = refusal
            view = self.desk.view(seat)
        if isinstance(result, Reply) and result.facts and isinstance(result.facts[0], TimeProposed):
            self._tell(view.revision, "time", 0, "", result.facts)
        answer = encoded(posted_data(view, result, voice))
        # A question is no answer: the same order comes again, with more.
        if receipt and not (isinstance(result, Question) and not isinstance(result.need, Offer)):
            answers[receipt] = answer
            if len(answers) > IDS_KEPT:
                del answers[next(iter(answers))]
        return answer

    def tend(self) -> bool:
        """Take in other programs' orders, and let the computer give one. True if it did."""
        self.desk.catch_up()
        if self._computer_rests_at == self.revision:
            return False
        revision = self.revision
        if computer_to_play(self.desk.view(ONLOOKER).game) is not None and play_for_the_computer(self.desk, ONLOOKER):
            return True
        self._computer_rests_at = revision
        return False

    def _changed(self, change: Change) -> None:
        self.revision = change.revision
        self._tell(change.revision, change.kind, change.lines, *news_of(self.desk.view(ONLOOKER), change))

    def _tell(self, revision: int, kind: str, line: int, order: str, facts: Sequence[Fact]) -> None:
        event: EventData = {"version": revision, "kind": kind, "text": text_of(partial(brief_lines, facts=facts))}
        self.publish(revision, encoded(event))
        self._herald(line, order, facts)
