"""A bare `fix` at the prompt: which line, what happened, the right figure, and whether to go ahead."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from typing import Any

from admiral_ref.desk.amending import ReadOrder, amend
from admiral_ref.desk.questions.base import Answer, Description, Question, Submission, answer_text, order_in
from admiral_ref.desk.questions.mistakes import EitherAmendment, LoggedLine, Mistake
from admiral_ref.desk.reply import Wording
from admiral_ref.messages.replies import NothingOfHersToFix, NothingToFix
from admiral_ref.orders.names import fold
from admiral_ref.orders.requests import Amendment, Fix, GuidedFix
from admiral_ref.orders.vocabulary import NO_WORDS, YES_WORDS
from admiral_ref.referee.foresight import NeedsAnswer
from admiral_ref.referee.referee import Referee
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.facts.turn import CardTurned
from admiral_ref.rules.facts.words import TACTICAL
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.log import log_blocks
from admiral_ref.views.rulings import refusal_text
from admiral_ref.views.voice import Voice

_LINES_LISTED = 8
_LEAVE = "q"
_NO_DICE_OF_OURS = DiceSource(roll=False)


class FixQuestion(Question):
    """One question of a bare `fix`. Its answer leads to the next, to the amendment, or out."""

    kind = "fix"
    previewed: tuple[Fact, ...] = ()

    def __init__(
        self,
        key: str,
        figures: dict[str, Any],
        before: Wording | None,
        then: Callable[[str], FixQuestion | Amendment],
        *,
        leaves_on: Sequence[str] = ("",),
        takes_an_order: bool = False,
    ) -> None:
        """Take the answers that `leaves_on`, beside `q`. If it `takes_an_order`, one typed here is its answer."""
        self.cause, self.figures, self.before, self.then = key, figures, before, then
        self.leaves_on, self.takes_an_order = (*leaves_on, _LEAVE), takes_an_order

    def describe(self, voice: Voice) -> Description:
        before = self.before(voice) if self.before else ()
        return Description(f"fix.{self.cause}", self.figures, before=before, if_declined=[Line(voice("fix.left"))])

    def read(self, text: str) -> Sequence[Answer]:
        return [False if fold(text.strip()) in self.leaves_on else text]

    def line_typed_instead(self, text: str, *, piped: bool) -> str | None:
        return None if self.takes_an_order else order_in(text)

    def implied_answer(self) -> Answer:
        return False

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission | None:
        """Return the submission with the next question or the finished correction, or None if the user leaves."""
        text = answer_text(answer)
        if answer is False or fold(text) in self.leaves_on:
            return None
        if isinstance(result := self.outcome(text), Question):
            return submission._replace(follow_up=result)
        return submission._replace(line=result, previewed=self.previewed)

    def outcome(self, text: str) -> FixQuestion | Amendment:
        """Return what the answer leads to, or this question again with the reason why that answer will not do."""
        try:
            return self.then(text)
        except Refusal as refusal:
            again = copy(self)
            again.before = partial(_complaint, refusal=refusal, is_secret=self.is_secret)
            return again


def first_step(request: GuidedFix, referee: Referee, seat: Seat, read: ReadOrder) -> FixQuestion:
    """Return the first question of a bare `fix`. The referee is a copy, as the answers come without the desk's lock."""
    guide = Guide(referee, seat, read)
    return guide.what_happened(request.line) if request.line else guide.which_line(request.unit)


class Guide:
    """Makes each question of one `fix` from the answers before it."""

    def __init__(self, referee: Referee, seat: Seat, read: ReadOrder) -> None:
        self.referee, self.seat, self.read, self.view = referee, seat, read, View(referee, seat)
        self.names = tuple(unit.name for unit in referee.game.units)

    def which_line(self, unit: str | None) -> FixQuestion:
        """Return the question of which recent line to fix, of one unit if named. Refuse if there is no such line."""
        if not (lines := self.view.log(_LINES_LISTED, unit)):
            raise NothingOfHersToFix(unit=unit) if unit else NothingToFix()
        last = lines[-1].number

        def chosen(text: str) -> FixQuestion:
            if text and not text.isdecimal():
                raise NotAnAnswer(text=text, answers="line")
            return self.what_happened(int(text[:9] or last))

        listed = partial(log_blocks, lines=lines, names=self.names)
        return FixQuestion("line", {"line": last}, listed, chosen, leaves_on=())

    def what_happened(self, number: int) -> FixQuestion:
        mistakes = LoggedLine(number, self.referee, self.read).mistakes()
        row = self.view.log(self.view.line_count - number + 1)[:1]

        def menu(voice: Voice) -> list[Block]:
            rows = (f"{at:>2}  {voice(f'fix.{each.key}', **each.figures)}" for at, each in enumerate(mistakes, 1))
            return [*log_blocks(voice, row, self.names), *(Line(text, indent=2) for text in rows)]

        def chosen(text: str) -> FixQuestion | Amendment:
            # The right figure may follow the choice, as in `1 6`.
            choice, _, figure = text.partition(" ")
            if choice not in map(str, range(1, len(mistakes) + 1)):
                raise NotAnAnswer(text=text, answers="choice")
            mistake = mistakes[int(choice) - 1]
            if not mistake.needs_answer:
                return self._mend(mistake, "")
            question = FixQuestion(
                mistake.key, mistake.figures, None, partial(self._mend, mistake), takes_an_order=True
            )
            question.is_secret = mistake.is_secret
            return question.outcome(figure.strip()) if figure.strip() else question

        return FixQuestion("what", {}, menu, chosen)

    def _mend(self, mistake: Mistake, text: str) -> FixQuestion:
        if not isinstance(mended := mistake.mend(text), EitherAmendment):
            return self._confirmation(mended)
        unit, other = mended.onwards.units
        return FixQuestion(
            "later",
            {"unit": unit, "other": other},
            None,
            lambda text: self._confirmation(mended.onwards if _is_yes(text, default=False) else mended.alone),
            leaves_on=(),
        )

    def tried(self, amendment: Amendment) -> tuple[Amendment, Wording, tuple[Fact, ...]]:
        """Return the amendment and what it would change. A fix that is refused as it stands is made lenient."""
        try:
            return amendment, *self._preview(amendment)
        except Refusal:
            if not isinstance(amendment, Fix):
                raise
            amendment = amendment._replace(forced=True)
            return amendment, *self._preview(amendment)

    def _confirmation(self, amendment: Amendment) -> FixQuestion:
        """Return the question that shows what would change."""
        amendment, preview, facts = self.tried(amendment)

        def confirmed(text: str) -> Amendment:
            _is_yes(text, default=True)
            return amendment

        question = FixQuestion("confirm", {}, preview, confirmed, leaves_on=NO_WORDS)
        question.previewed = facts
        return question

    def _preview(self, amendment: Amendment) -> tuple[Wording, tuple[Fact, ...]]:
        """Try the amendment on a copy, and return what it changes, in words and as facts.

        If that needs a die or would show a secret, the words only say so, and there are no facts.
        """
        trial = self.referee.scratch_copy()
        try:
            facts = amend(amendment, trial, self.seat, _NO_DICE_OF_OURS, self.read)
        except NeedsAnswer as lacking:
            assert isinstance(lacking.need, NeedDie)
            owner, die = lacking.need.owner, lacking.need.dice.label
            return lambda voice: [Line(voice("fix.needs_die", owner=owner, die=die), "yellow")], ()
        if _shows_a_secret(self.referee, trial):
            return lambda voice: [Line(voice("fix.shows_a_secret"), "yellow")], ()
        told = self.view.facts(facts)
        return lambda voice: [Line(voice("fix.preview"), "bold"), *brief_lines(voice, told)], told


def _shows_a_secret(before: Referee, after: Referee) -> bool:
    """Say whether the trial has turned a card that was face down, or shown a side's die for the initiative."""
    game = before.game
    if game.phase == TACTICAL and any(game.die_entered) and after.game.die_entered != game.die_entered:
        return True
    face_down = {unit.name for side in (0, 1) if game.deck_entered[side] for unit in game.waiting(side)}
    edit = after.history.done[-1]
    was, now = (
        Counter(each.unit for entry in entries for each in entry.facts if isinstance(each, CardTurned))
        for entries in (edit.removed, edit.added)
    )
    return not face_down.isdisjoint(now - was)


def _is_yes(text: str, *, default: bool) -> bool:
    """Read a yes or a no, and raise `NotAnAnswer` for anything else."""
    if text and fold(text) not in (*YES_WORDS, *NO_WORDS):
        raise NotAnAnswer(text=text, answers="yes_or_no")
    return fold(text) in YES_WORDS if text else default


def _complaint(voice: Voice, refusal: Refusal, *, is_secret: bool) -> list[Block]:
    reason = voice("fix.no_such_die") if is_secret else refusal_text(voice, refusal)
    return [Line(f"{reason} {voice('fix.way_out')}", "red")]
