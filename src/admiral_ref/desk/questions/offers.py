"""The questions about what a line meant: which attack a fix is for, and whether another line would do."""

from __future__ import annotations

from collections.abc import Sequence

from admiral_ref.desk.amending import ReadOrder, amend, attacks_to_choose_from
from admiral_ref.desk.questions.base import Answer, Description, Question, Submission, YesOrNo, answer_text
from admiral_ref.messages.replies import FixBreaks, WouldChange, WouldNeedDie
from admiral_ref.orders.requests import Fix, GuidedFix, ParsedLine, Request
from admiral_ref.orders.writing import shown, write
from admiral_ref.referee.foresight import NeedsAnswer
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import InDoubt
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.facts.movement import Slip
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.plane import Reading
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import DONE, Act, At, Attack, Order, bare_order, steps_of, with_bare_order, with_step
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.rulings import refusal_lines
from admiral_ref.views.voice import Voice


class AttackQuestion(Question, about=Fix, kind="attack"):
    """Which of a line's several attacks a fix is meant for."""

    cause: tuple[int, list[Attack]]  # the line's number, and its attacks

    @classmethod
    def raised_by(cls, cause: Fix, submission: Submission, referee: Referee, read: ReadOrder) -> Question | None:
        line, attacks = attacks_to_choose_from(cause, referee, read)
        return cls((line, attacks)) if len(attacks) > 1 else None

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        assert isinstance(submission.line, Fix)
        if (choice := answer_text(answer) or "1") not in map(str, range(1, len(self.cause[1]) + 1)):
            raise NotAnAnswer(text=str(answer), answers=self.kind)
        return submission._replace(line=submission.line._replace(attack=int(choice) - 1))

    def describe(self, voice: Voice) -> Description:
        line, attacks = self.cause
        labels = [voice("ask.attack", weapon=each.weapon, target=each.target) for each in attacks]
        choices = [(str(number), label) for number, label in enumerate(labels, 1)]
        hint = voice("ask.attacks", attacks=[" ".join(each) for each in choices])
        return Description("which_attack", {"line": line}, choices, hint=hint)


class GuidedFixQuestion(Question, about=GuidedFix, kind="fix"):
    """The start of a bare `fix`, whose questions lead on from one to the next."""

    @classmethod
    def raised_by(cls, cause: GuidedFix, submission: Submission, referee: Referee, read: ReadOrder) -> Question:
        # Imported late: most commands never need it.
        from admiral_ref.desk.questions.guided_fix import first_step

        return first_step(cause, referee.scratch_copy(), submission.seat, read)


class Offer(YesOrNo, about=Refusal, kind="offer"):
    """Whether to give, in place of a refused line, another that would do what was meant."""

    def __init__(self, cause: Refusal, instead: Submission, preview: Sequence[Fact]) -> None:
        self.cause, self.instead, self.preview = cause, instead, preview

    @classmethod
    def raised_by(cls, cause: Refusal, submission: Submission, referee: Referee, read: ReadOrder) -> Question | None:
        """Note on the refusal any line that would do instead. Return its offer at the keyboard, and otherwise None."""
        line, dice, preview = submission.line, submission.dice, list[Fact]()
        if isinstance(line, Fix) and any(isinstance(each, FixBreaks) for each in cause.notes):
            instead = submission._replace(line=line._replace(forced=True))
            preview = _preview_fix(line._replace(forced=True), submission, referee, read)
            cause.offered = shown(f"force fix {line.line or 'last'} {line.text}")
        elif other := with_point_as_meant(line, cause) or _without_the_shot(submission, cause, referee.game):
            instead = submission._replace(line=other, dice=dice._replace(answers=()))
            cause.offered = write(other, referee.game)
        else:
            return None
        # A phone is sent the refusal, and gives the offered order as a new line.
        return cls(cause, instead, preview) if submission.seat.at_keyboard else None

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        return self.instead

    def describe(self, voice: Voice) -> Description:
        before = [*refusal_lines(voice, self.cause), *brief_lines(voice, self.preview)]
        return Description(self.kind, {"order": self.cause.offered}, before=before)

    def implied_answer(self) -> Answer:
        return False


def with_point_as_meant(line: ParsedLine, refusal: Refusal) -> Order | None:
    """Return the line with its refused point read as it was probably meant, or None if there is no such reading."""
    slip, number = next((each for each in refusal.notes if isinstance(each, Slip)), None), refusal.at_step
    if isinstance(line, Request) or not slip or number is None or not isinstance(step := steps_of(line)[number], At):
        return None
    return with_step(line, number, replace(step, reading=Reading(*slip.reading)))


def computers_order_without_the_shot(submission: Submission, refusal: Refusal) -> Order | None:
    """Return the computer's order, to the end of its go, without a shot that an answer forbids. Else return None."""
    number, was_in_doubt = refusal.at_step, any(isinstance(each, InDoubt) for each in submission.answered)
    if not submission.acting_for or not was_in_doubt or number is None or refusal.code == "bad_roll":
        return None
    if not isinstance(steps_of(submission.order)[number], Attack):
        return None
    # With her go left open, the computer would plan the same shot again.
    ending = () if DONE in steps_of(submission.order) else (DONE,)
    act = bare_order(rest := with_step(submission.order, number))
    assert isinstance(act, Act)
    return with_bare_order(rest, Act(act.unit, (*act.steps, *ending)))


def _without_the_shot(submission: Submission, refusal: Refusal, game: Game) -> Order | None:
    """Return the line without its refused attack, or None unless it holds a measurement that should not be lost."""
    line, number = submission.line, refusal.at_step
    if isinstance(line, Request) or number is None or refusal.code == "bad_roll":
        return None
    steps, was_in_doubt = steps_of(line), any(isinstance(each, InDoubt) for each in submission.answered)
    is_measured = was_in_doubt or (game.rough and any(isinstance(step, At) for step in steps))
    if not is_measured or not isinstance(steps[number], Attack):
        return None
    act = bare_order(rest := with_step(line, number))
    assert isinstance(act, Act)
    return rest if act.steps or (act.unit and (game.active is None or game.active.name != act.unit)) else None


def _preview_fix(fix: Fix, submission: Submission, referee: Referee, read: ReadOrder) -> list[Fact]:
    """Try the fix on a copy of the game, and list what it would change."""
    try:
        facts = amend(fix, referee.scratch_copy(), submission.seat, submission.dice._replace(roll=False), read)
    except NeedsAnswer as lacking:
        assert isinstance(lacking.need, NeedDie)
        facts = (WouldNeedDie(owner=lacking.need.owner, die=lacking.need.dice.label),)
    return [WouldChange(), *(each for each in facts if each.known_to(submission.seat))]
