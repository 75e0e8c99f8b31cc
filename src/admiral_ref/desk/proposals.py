"""What a side proposes from its page for the other's consent: a correction, by the questions of `fix`, or the end."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.desk.questions import Answer, Pending, Submission
from admiral_ref.desk.questions.base import answer_text
from admiral_ref.desk.questions.guided_fix import Guide
from admiral_ref.desk.questions.mistakes import EitherAmendment, LoggedLine, Mistake
from admiral_ref.desk.questions.page_fix import PageQuestion, figure_question, which_mistake
from admiral_ref.desk.reply import Wording
from admiral_ref.messages.replies import OnlyWatching, Stale
from admiral_ref.orders.requests import Amendment, Fix, GuidedFix
from admiral_ref.orders.writing import shown
from admiral_ref.referee.foresight import has_secret_areas
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.seats import REFEREE_ELSEWHERE, Seat
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.desk.amending import ReadOrder

# The answer may name a ship, and to try it out would tell whether hers is the top card.
_NAMING_A_SHIP = ("ship", "before", "after", "other")


class Proposal(NamedTuple):
    """A correction that is ready to be made."""

    line: int
    mistake: Mistake
    answer: str
    amendment: Amendment
    by: Seat
    number: int = 0
    revision: int = 0  # at which it was proposed, or declined
    is_declined: bool = False


class Ending(NamedTuple):
    """A proposal to end the battle as it stands."""

    by: Seat
    number: int = 0
    revision: int = 0
    is_declined: bool = False


class Proposals:
    """The one proposal that stands, if any. It lapses with an undo or a correction, which may renumber the lines."""

    def __init__(self) -> None:
        self._last: Proposal | Ending | None = None
        self.changes = 0

    def standing(self, referee: Referee) -> Proposal | Ending | None:
        """Return the proposal that awaits an answer or was declined since the game last changed, or None if neither."""
        last = self._last
        if isinstance(last, Ending) and referee.game.winner is not None:
            return None
        since = referee.revision - last.revision if last else -1
        return last if last and 0 <= since <= (0 if last.is_declined else referee.orders_in_a_row) else None

    def put(self, proposal: Proposal | Ending | None, referee: Referee) -> None:
        self.changes += 1
        self._last = proposal and proposal._replace(number=self.changes, revision=referee.revision)

    def numbered(self, number: int, seat: Seat, referee: Referee) -> Proposal | Ending:
        """Return that proposal for a seat to answer, or refuse if it no longer stands."""
        if seat.role == "onlooker":
            raise OnlyWatching()
        if (proposal := self.standing(referee)) is None or proposal.number != number:
            raise Stale()
        return proposal


def needs_consent(seat: Seat, referee: Referee) -> bool:
    """Say whether the seat has a person for an opponent, who must agree to its corrections."""
    return seat.side is not None and referee.game.computer != referee.game.sides[1 - seat.side]


def ask_about_line(
    number: int, answers: Sequence[Answer], seat: Seat, referee: Referee, read: ReadOrder
) -> Pending | tuple[Proposal, Sequence[Answer]]:
    """Return the next question about a line, or at last the correction, with the answers that are left over.

    Refuse an answer that will not do.
    """
    if seat.role == "onlooker":
        raise OnlyWatching()

    def pending(question: PageQuestion, preface: Wording | None = None) -> Pending:
        return Pending(question, Submission(seat, GuidedFix(), "everything", DiceSource(roll=False)), preface)

    line, given = LoggedLine(number, referee, read), list(answers)
    mistakes = line.mistakes()
    if not given:
        return pending(which_mistake(line, mistakes, seat))
    named = {**{each.key: each for each in mistakes}, **{str(at): each for at, each in enumerate(mistakes, 1)}}
    if (mistake := named.get(choice := answer_text(given.pop(0)))) is None:
        raise NotAnAnswer(text=choice, answers="choice")
    if mistake.needs_answer and not given:
        return pending(figure_question(line, mistake, seat))
    text = answer_text(given.pop(0)) if mistake.needs_answer else ""
    if isinstance(mended := mistake.mend(text), EitherAmendment):
        if not given:
            unit, other = mended.onwards.units
            return pending(PageQuestion.yes_or_no("later", {"unit": unit, "other": other}))
        mended = mended.onwards if given.pop(0) == "yes" else mended.alone
    proposal, preview = tried(Proposal(number, mistake, text, mended, seat), seat, referee, read)
    if not given:
        key = "propose" if needs_consent(seat, referee) else "confirm" if referee.game.winner is None else "reopen"
        return pending(PageQuestion.go_ahead(key), preview)
    if given.pop(0) is not True:
        raise NotAnAnswer(text="", answers="yes_or_no")
    return proposal, given


def tried(proposal: Proposal, seat: Seat, referee: Referee, read: ReadOrder) -> tuple[Proposal, Wording]:
    """Try the correction on a copy, and return it with what it would change. Refuse one that cannot be made.

    Where the trial could tell a side a secret there is none, and the words only say so.
    """
    game, amendment = referee.game, proposal.amendment
    if seat.side is not None:
        has_cards_down = game.deck_entered[1 - seat.side] or any(referee.game_before(proposal.line).deck_entered)
        if has_secret_areas(game) or (has_cards_down and proposal.mistake.key in _NAMING_A_SHIP):
            lenient = amendment._replace(forced=True) if isinstance(amendment, Fix) else amendment
            return proposal._replace(amendment=lenient), _untried_lines
    amendment, preview, _ = Guide(referee, REFEREE_ELSEWHERE, read).tried(amendment)
    return proposal._replace(amendment=amendment), preview


def _untried_lines(voice: Voice) -> list[Block]:
    return [Line(voice("phone.fix.untried"), "yellow")]


def proposal_wording(proposal: Proposal, order: str) -> Wording:
    """Return the wording of what is proposed for the line, whose text is `order`."""
    return partial(_proposal_lines, proposal=proposal, order=order)


def _proposal_lines(voice: Voice, proposal: Proposal, order: str) -> list[Block]:
    mistake = proposal.mistake
    wrong = voice(f"fix.{mistake.key}", **mistake.figures)
    lines: list[Block] = [Line(voice("phone.fix.what", line=proposal.line, order=order, wrong=wrong))]
    if proposal.answer and not mistake.is_secret:
        lines.append(Line(voice("phone.fix.right", answer=shown(proposal.answer).replace('"', "")), "bold"))
    return lines
