"""The questions about a shot that only the table can answer: its range, its arc and the line of sight."""

from __future__ import annotations

from contextlib import suppress

from admiral_ref.desk.amending import ReadOrder
from admiral_ref.desk.questions.base import Answer, Description, Question, Submission, answer_text
from admiral_ref.orders import numbers
from admiral_ref.orders.amendments import parts_of_attack
from admiral_ref.orders.names import fold
from admiral_ref.orders.requests import Request
from admiral_ref.orders.steps import amended
from admiral_ref.orders.vocabulary import CLEAR_ANSWERS, END_ON_ANSWERS, QUARTER_ANSWERS
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import ArcInDoubt, RangeInDoubt, RangeNeeded, SightInDoubt
from admiral_ref.rules.facts.formulas import QuarterNeeded
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.orders import Act, Attack, bare_order, steps_of, with_step
from admiral_ref.views.voice import Voice


class DoubtQuestion(Question):
    """A part of a shot that only the table can tell."""

    def parse_answer(self, text: str) -> float | bool | None:
        """Parse an answer, or return None if it is not one. Empty text gives the program's own answer."""
        raise NotImplementedError

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        if (value := self.parse_answer(answer_text(answer))) is None:
            raise NotAnAnswer(text=answer_text(answer), answers=self.kind)
        steps = enumerate(steps_of(submission.order))
        number, step = next((at, step) for at, step in steps if isinstance(step, Attack) and self._is_about(step))
        return submission._replace(line=with_step(submission.order, number, amended(step, {self.kind: value})))

    def _is_about(self, step: Attack) -> bool:
        """Say whether this is the attack in doubt, and the line does not yet give the measurement asked for."""
        tape = step.tape
        is_told = {"range": tape.range is not None, "arc": tape.end_on is not None, "sight": tape.on_sight}
        return (step.weapon, step.target) == (self.cause.weapon, self.cause.target) and not is_told[self.kind]


class RangeQuestion(DoubtQuestion, about=RangeInDoubt, kind="range"):
    def parse_answer(self, text: str) -> float | None:
        cm = numbers.read_number(fold(text).removeprefix("range").removeprefix("r")) if text else self.cause.taped
        return None if cm is None or cm < 0 else cm

    def describe(self, voice: Voice) -> Description:
        figures = self.cause.figures | {"range": self.cause.taped}
        limit = voice("ask.band_ends" if self.cause.band else "ask.limit", **figures)
        return Description(self.kind, figures | {"limit": limit}, [("", voice("phone.our_range", **figures))])


class ArcQuestion(DoubtQuestion, about=ArcInDoubt, kind="arc"):
    def parse_answer(self, text: str) -> bool | None:
        return END_ON_ANSWERS.get("-".join(fold(text).split())) if text else self.cause.word == "beam"

    def describe(self, voice: Voice) -> Description:
        # The doubt's word is the one that would overrule us.
        arcs = ("end-on", "beam") if self.cause.word == "beam" else ("beam", "end-on")
        choices = [(each, voice(f"phone.{each.replace('-', '_')}")) for each in arcs]
        return Description(self.kind, self.cause.figures | {"own": arcs[0]}, choices)


class SightQuestion(DoubtQuestion, about=SightInDoubt, kind="sight"):
    def parse_answer(self, text: str) -> bool | None:
        return CLEAR_ANSWERS.get("-".join(fold(text).split())) if text else not self.cause.blocked

    def describe(self, voice: Voice) -> Description:
        own, words = ("no", ("blocked", "clear")) if self.cause.blocked else ("yes", ("clear", "blocked"))
        choices = [(each, voice(f"phone.{each}")) for each in words]
        return Description(self.kind, self.cause.figures | {"own": own}, choices)


class MissingRangeQuestion(Question, about=RangeNeeded, kind="tape"):
    """The range of a shot that has none, where no positions can give it."""

    has_default = False

    def __init__(self, cause: RangeNeeded, attacker: str, number: int, step: Attack, faces: int) -> None:
        self.cause, self.attacker, self.number = cause, attacker, number
        # In `za f aj 64`, a figure that her die cannot show was meant as the range.
        self.likely = step.roll if step.roll and step.roll > faces > 0 else None
        self.step = replace(step, roll=None) if self.likely else step

    @classmethod
    def raised_by(
        cls, cause: RangeNeeded, submission: Submission, referee: Referee, read: ReadOrder
    ) -> Question | None:
        """Return the question at the keyboard, and None elsewhere: a page asks for the range before it sends a shot."""
        line, number, active = submission.line, cause.at_step, referee.game.active
        if isinstance(line, Request) or number is None or not submission.seat.at_keyboard:
            return None
        act, step = bare_order(line), steps_of(line)[number]
        assert isinstance(act, Act) and isinstance(step, Attack)
        game = referee.game
        attacker = game.unit(act.unit or (active.name if active else cause.unit))
        return cls(cause, attacker.name, number, step, game.weapons[step.weapon].faces_on(attacker.card))

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        words = tape_words(answer_text(answer) or str(self.likely or ""))
        step = amended(self.step, parts_of_attack(words) or {})
        return submission._replace(line=with_step(submission.order, self.number, step))

    def describe(self, voice: Voice) -> Description:
        figures = {"unit": self.attacker, "target": self.step.target, "range": self.likely}
        return Description("tape.typed" if self.likely else self.kind, figures)


class QuarterQuestion(Question, about=QuarterNeeded, kind="quarter"):
    """Whether a target that is end-on lies ahead or astern, where the owner's formulas tell them apart."""

    has_default = False

    @classmethod
    def raised_by(
        cls, cause: QuarterNeeded, submission: Submission, referee: Referee, read: ReadOrder
    ) -> Question | None:
        return None if isinstance(submission.line, Request) else cls(cause)

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        if (quarter := QUARTER_ANSWERS.get(fold(answer_text(answer)))) is None:
            raise NotAnAnswer(text=answer_text(answer), answers=self.kind)
        step = steps_of(submission.order)[self.cause.at_step]
        assert isinstance(step, Attack)
        step = amended(step, {"arc": True, "quarter": quarter})
        return submission._replace(line=with_step(submission.order, self.cause.at_step, step))

    def describe(self, voice: Voice) -> Description:
        return Description(self.kind, self.cause.figures, [(each, voice(f"phone.{each}")) for each in ("bow", "stern")])


def tape_words(text: str) -> str:
    """Spell out a range, and any arc and dice after it, as in a shot. Raise `NotAnAnswer` if there is no range."""
    arcs = {True: "end-on", False: "beam"}
    typed = fold(text).replace("end on", "end-on").replace("di punta", "di-punta").split()
    words = " ".join(arcs[END_ON_ANSWERS[word]] if word in END_ON_ANSWERS else word for word in typed)
    if numbers.looks_numeric(words):
        words = f"range {words}"
    with suppress(Refusal):
        if "range" in (parts_of_attack(words) or ()):
            return words
    raise NotAnAnswer(text=text, answers="tape")
