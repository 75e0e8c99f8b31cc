"""What comes back from a line: a reply, or a question that must be answered first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.orders.requests import ParsedLine
from admiral_ref.referee.foresight import NeedConsent
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import InDoubt
from admiral_ref.rules.facts.movement import HeadingUnsure
from admiral_ref.rules.facts.replies import WhichAttack
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.seats import Seat
from admiral_ref.views.blocks import Block
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import Printed

Wording = Callable[[Voice], Sequence[Block]]


class Reply(NamedTuple):
    facts: tuple[Fact, ...] = ()
    line: int | None = None  # its number in the log
    data: Printed | None = None  # the answer to a query, as JSON
    wording: Wording | None = None  # the same answer, to be read
    preface: Wording | None = None  # the computer's move in words, before its ruling
    advice: str | None = None  # the order that `suggest` proposes
    blank: bool = False  # the line held no order
    first_assumes: bool = False  # it has the first shot of the game for which we assumed an arc or a clear sight

    def blocks(self, voice: Voice) -> list[Block]:
        before, after = (each(voice) if each else () for each in (self.preface, self.wording))
        return [*before, *ruling_lines(voice, self.facts), *after]

    def screen(self, voice: Voice) -> list[Block]:
        """As a game shows it. `why` has the rest."""
        before, after = (each(voice) if each else () for each in (self.preface, self.wording))
        return [*before, *brief_lines(voice, self.facts, assuming=self.first_assumes), *after]


class Attempt(NamedTuple):
    """A line on its way through the desk, with what has been answered so far."""

    seat: Seat
    line: ParsedLine
    asking: bool  # if not, missing dice are rolled or refused, and no consent is needed
    version: int | None = None  # of the game that it is meant for. None: as it stands
    answers: tuple[int | None, ...] = ()
    consented: bool = False
    acting_for: Seat | None = None  # the computer's side. Its ruling goes to `seat` all the same
    doubting: bool = False  # somebody who can look at the table is there to settle doubts and take up offers
    settled: tuple[Fact, ...] = ()  # the doubts and headings that were asked about
    rolls: bool | None = None  # whether we roll the dice that are not answered for, if not as the desk usually does


class Offer(NamedTuple):
    """The line is refused, but another would do. The question's attempt is that other."""

    refusal: Refusal
    order: str
    preview: tuple[Fact, ...] = ()


class Question(NamedTuple):
    """Nothing has changed, and nothing is held. It is good only for the line and the state that raised it."""

    need: NeedDie | NeedConsent | InDoubt | HeadingUnsure | WhichAttack | Offer
    may_roll: bool
    attempt: Attempt
    preface: Wording | None = None
