"""The questions that may hold up a line: when each is asked, how it is put, and what its answer does."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from admiral_ref.desk.amending import ReadOrder, amend, attacks_to_choose_from
from admiral_ref.desk.reply import Wording
from admiral_ref.messages.replies import FixBreaks, LineDeclined, LineDropped, WouldChange, WouldNeedDie
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.positions import compass_point
from admiral_ref.orders.requests import Fix, ParsedLine, Request
from admiral_ref.orders.steps import amended, read_act
from admiral_ref.orders.tokens import Cursor
from admiral_ref.orders.vocabulary import (
    CLEAR_ANSWERS,
    END_ON_ANSWERS,
    FIRST_WORDS,
    NO_WORDS,
    QUARTER_ANSWERS,
    YES_WORDS,
)
from admiral_ref.orders.writing import shown, write
from admiral_ref.referee.foresight import NeedConsent, NeedsAnswer
from admiral_ref.referee.referee import Referee
from admiral_ref.rules import orders
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import ArcInDoubt, CloseCall, InDoubt, RangeInDoubt, SightInDoubt
from admiral_ref.rules.facts.formulas import QuarterNeeded
from admiral_ref.rules.facts.language import NotAnAnswer, RealDieNeeded
from admiral_ref.rules.facts.movement import HeadingGuessed, HeadingUnsure, Slip
from admiral_ref.rules.machinery.dice import checked_roll
from admiral_ref.rules.machinery.draft import FURTHER, DiceSource, NeedDie
from admiral_ref.rules.model.plane import Reading
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.movement.measured import turns_on_the_way
from admiral_ref.rules.orders import Act, At, Attack, Order, bare_order, steps_of, with_bare_order, with_step
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.rulings import heading_text, refusal_lines, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import AnswerData, QuestionData

# What a line's sender can be asked. The essentials are dice and consent, and all else needs a look at the table.
Asks = Literal["nothing", "essentials", "everything"]
# A figure, a word, a yes or a no. None leaves it to the program.
Answer = int | float | str | bool | None
# The kinds of question, the last defined first, so that a special kind is tried before a general one.
KINDS: list[type[Question]] = []


class Submission(NamedTuple):
    """A line and its sender, with what has been answered so far."""

    seat: Seat
    line: ParsedLine
    asks: Asks
    dice: DiceSource
    version: int | None = None  # of the game that it is meant for. None: as it stands
    acting_for: Seat | None = None  # the computer's side. Its ruling goes to `seat` all the same
    answered: tuple[object, ...] = ()  # the cause of each question so far

    @property
    def order(self) -> Order:
        assert not isinstance(self.line, Request)
        return self.line


class Description(NamedTuple):
    """How a question is worded, and which answers it offers."""

    key: str  # the sentence is `ask.KEY`, or else `ask.KIND`. A page prefers `phone.ask.KEY`
    figures: dict[str, Any]
    choices: Sequence[tuple[str | bool, str]] = ()  # each answer that has a button, with its label. Ours comes first
    # These are only for the prompt.
    before: Sequence[Block] = ()
    hint: str = ""
    if_declined: Sequence[Block] = ()


class Question:
    """Something to ask before a line can stand. A subclass is a new kind, and needs only its wording besides.

    `about` is the class of its cause: a line, a fact in the line's trial, a refusal, or what the referee lacks.
    """

    about: ClassVar[type]
    kind: ClassVar[str]
    has_default = True  # whether the answer may be left to the program
    waits = False  # whether it still stands when another line is typed in place of an answer

    def __init_subclass__(cls, about: type | None = None, kind: str = "") -> None:
        if about:
            cls.about, cls.kind = about, kind
            KINDS.insert(0, cls)

    def __init__(self, cause: Any) -> None:
        self.cause = cause

    @classmethod
    def raised_by(cls, cause: Any, submission: Submission, referee: Referee, read: ReadOrder) -> Question | None:
        """Return the question, or None if this cause needs none after all."""
        return cls(cause)

    def describe(self, voice: Voice) -> Description:
        """Return the question's wording key, figures and choices."""
        return Description(self.kind, self.cause.figures)

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        """Return the submission with the answer in it. Raise `NotAnAnswer` if the question must be asked again."""
        raise NotImplementedError

    def text(self, voice: Voice, *, on_a_page: bool = False) -> str:
        """Word the question, for the prompt or for a page."""
        described = self.describe(voice)
        keys = (f"phone.ask.{described.key}" if on_a_page else "", f"ask.{described.key}", f"ask.{self.kind}")
        text = voice(next(key for key in keys if key in voice.wording), **described.figures)
        return text if on_a_page else f"{text} {described.hint}".rstrip() + " "

    def data(self, voice: Voice) -> QuestionData:
        """Return the question as JSON, for a page."""
        choices: list[AnswerData] = [{"label": label, "answer": each} for each, label in self.describe(voice).choices]
        return {"kind": self.kind, "text": self.text(voice, on_a_page=True), "choices": choices}

    def parts(self) -> Sequence[Question]:
        """Split the question into those that a person at the prompt is asked one by one."""
        return [self]

    @property
    def series(self) -> str:
        """Name the questions that answers typed ahead at this one will serve."""
        return self.kind

    def read(self, text: str) -> Sequence[Answer]:
        """Parse what was typed at the prompt. Return the answer, and then any typed ahead for its `series`."""
        return [text]

    def line_typed_instead(self, text: str, *, piped: bool) -> str | None:
        """Return what was typed if it is a new line and not an answer, or else None."""
        return None

    def implied_answer(self) -> Answer:
        """Return the answer that is implied when a new line is typed in place of one."""
        return None


class Pending(NamedTuple):
    """A line that waits for an answer. Nothing has changed, and it is good only for the state that raised it."""

    question: Question
    submission: Submission
    preface: Wording | None = None


def first_question(
    causes: Iterable[object], submission: Submission, referee: Referee, read: ReadOrder
) -> Question | None:
    """Return the first question that any of the causes raises."""
    for cause in causes:
        for kind in KINDS:
            if isinstance(cause, kind.about) and (question := kind.raised_by(cause, submission, referee, read)):
                return question
    return None


class DieQuestion(Question, about=NeedDie, kind="die"):
    """What a die that the line lacks has shown."""

    cause: NeedDie

    @classmethod
    def raised_by(cls, cause: NeedDie, submission: Submission, referee: Referee, read: ReadOrder) -> Question:
        question = cls(cause._replace(facts=tuple(each for each in cause.facts if each.known_to(submission.seat))))
        question.has_default = not referee.game.real_dice
        return question

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        dice, die = submission.dice, None if answer is None else numbers.die(str(answer))
        # For a phone we roll the rest too. To ask for a critical would show our die while the line can be dropped.
        roll = dice.roll or (die is None and not submission.seat.at_keyboard)
        return submission._replace(dice=dice._replace(answers=(*dice.answers, die), roll=roll))

    def describe(self, voice: Voice) -> Description:
        owner, purpose, dice, facts, formula = self.cause
        before = ruling_lines(
            voice, (each for each in facts if isinstance(each, CloseCall) and purpose not in ("critical", FURTHER))
        )
        hint = voice("ask.enter_rolls") if self.has_default else ""
        key = "further.sum" if purpose == FURTHER and dice.number > 1 else purpose
        return Description(key, {"owner": owner, "die": dice.label, "formula": formula}, before=before, hint=hint)

    def data(self, voice: Voice) -> QuestionData:
        dice = self.cause.dice
        return {
            "kind": self.kind,
            "text": self.text(voice, on_a_page=True),
            "purpose": self.cause.purpose,
            "die": dice.label,
            "low": dice.number,
            "high": dice.number * dice.faces,
            "may_roll": self.has_default,
        }

    @property
    def series(self) -> str:
        return self.cause.purpose

    def read(self, text: str) -> Sequence[int | None]:
        """Parse a typed roll, as one total or die by die. Empty text gives `[None]`, which asks us to roll."""
        words, dice = text.partition("#")[0].split(), self.cause.dice
        if not words:
            if not self.has_default:
                raise RealDieNeeded()
            return [None]
        one_by_one = (checked_roll(numbers.die(word), Dice(1, dice.faces)) for word in words)
        if 1 < len(words) == dice.number:
            return [sum(one_by_one)]
        if self.cause.purpose == "initiative":
            return list(one_by_one)
        if self.cause.purpose == FURTHER:
            # The later ones are for dice that may be of other kinds, and are checked when those are asked for.
            return [checked_roll(numbers.die(words[0]), dice), *map(numbers.die, words[1:])]
        return [checked_roll(numbers.die(" ".join(words)), dice)]

    def line_typed_instead(self, text: str, *, piped: bool) -> str | None:
        # A piped script that simply leaves its dice out must not lose its next line.
        words = text.partition("#")[0].split()
        if not piped or not words or numbers.looks_numeric(words[0]):
            return None
        return " ".join(words) if len(words) > 1 or fold(words[0]) in (*FIRST_WORDS, "done", "fatto", "quit") else None

    def implied_answer(self) -> Answer:
        if not self.has_default:
            raise self.cause.refusal()
        return None


class YesOrNo(Question):
    def read(self, text: str) -> Sequence[Answer]:
        return [fold(text.strip()) not in NO_WORDS]

    def line_typed_instead(self, text: str, *, piped: bool) -> str | None:
        return None if fold(text.strip()) in ("", *YES_WORDS, *NO_WORDS) else text


class ConsentQuestion(YesOrNo, about=NeedConsent, kind="grounding"):
    """Whether a ship really runs aground or leaves the table, as our positions say."""

    cause: NeedConsent
    waits = True

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        if answer is not True and fold(str(answer)) not in YES_WORDS:
            raise LineDeclined(unit=self.cause.hazards[0].unit)
        return submission

    def describe(self, voice: Voice) -> Description:
        described = [(each.unit, voice(f"ask.{each.key}", **each.figures)) for each in self.cause.hazards]
        return Description(
            "consent",
            # A page has them by name, since the order in which ships hold steady is that of their decks.
            {"hazards": " ".join(text for _, text in sorted(described, key=lambda each: each[0]))},
            [(True, voice("phone.it_is_so")), (False, voice("phone.it_is_not"))],
            before=[Line(text, "yellow") for _, text in described],
            if_declined=[Line(voice("ask.declined", unit=described[0][0])), *ruling_lines(voice, [LineDropped()])],
        )

    def parts(self) -> Sequence[Question]:
        return [ConsentQuestion(NeedConsent((each,))) for each in self.cause.hazards]

    def implied_answer(self) -> Answer:
        # A script that goes on with its orders has the grounding stand, as `run` does.
        return True


class DoubtQuestion(Question):
    """A part of a shot that only the table can tell."""

    def parse_answer(self, text: str) -> float | bool | None:
        """Parse an answer, or return None if it is not one. Empty text gives the program's own answer."""
        raise NotImplementedError

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        if (value := self.parse_answer(_answer_text(answer))) is None:
            raise NotAnAnswer(text=_answer_text(answer), answers=self.kind)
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


class HeadingQuestion(Question, about=HeadingUnsure, kind="heading"):
    """Which way a ship heads at a position that was given without a heading."""

    def __init__(self, cause: HeadingUnsure) -> None:
        self.cause, self.guess = cause, float(cause.heading) if isinstance(cause, HeadingGuessed) else None

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        """Return the submission with the answer, a heading or some turns, written in at the position in doubt."""
        text, order = _answer_text(answer), submission.order
        if not text and self.guess is None:
            return submission
        heading = numbers.read_number(text) if text else self.guess
        turns = _read_turns(game, text)
        heading = compass_point(text) if heading is None else heading
        if heading is None and (self.guess is None or not turns):
            raise NotAnAnswer(text=text, answers=self.kind)
        if isinstance(bare := bare_order(order), orders.Place):
            return submission._replace(line=with_bare_order(order, replace(bare, at=replace(bare.at, heading=heading))))
        steps, point = steps_of(order), list(self.cause.point)
        number, step = next(
            (number, step)
            for number, step in enumerate(steps)
            if isinstance(step, At) and step.heading is None and list(step.reading.on(game.table)) == point
        )
        if heading is None:
            return submission._replace(line=with_step(order, number, step, *turns))
        # The heading is the one with which she ends, after any turns on the way.
        for _ in turns_on_the_way(game, steps, number):
            order = with_step(order, number + 1)
        return submission._replace(line=with_step(order, number, replace(step, heading=heading)))

    def describe(self, voice: Voice) -> Description:
        if self.guess is None:
            return super().describe(voice)
        ours = voice("heading", heading=heading_text(voice, self.guess))
        return Description("turned", self.cause.figures, [("", ours)])


class AttackQuestion(Question, about=Fix, kind="attack"):
    """Which of a line's several attacks a fix is meant for."""

    cause: tuple[int, list[Attack]]  # the line's number, and its attacks

    @classmethod
    def raised_by(cls, cause: Fix, submission: Submission, referee: Referee, read: ReadOrder) -> Question | None:
        line, attacks = attacks_to_choose_from(cause, referee, read)
        return cls((line, attacks)) if len(attacks) > 1 else None

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        assert isinstance(submission.line, Fix)
        if (choice := _answer_text(answer) or "1") not in map(str, range(1, len(self.cause[1]) + 1)):
            raise NotAnAnswer(text=str(answer), answers=self.kind)
        return submission._replace(line=submission.line._replace(attack=int(choice) - 1))

    def describe(self, voice: Voice) -> Description:
        line, attacks = self.cause
        labels = [voice("ask.attack", weapon=each.weapon, target=each.target) for each in attacks]
        choices = [(str(number), label) for number, label in enumerate(labels, 1)]
        hint = voice("ask.attacks", attacks=[" ".join(each) for each in choices])
        return Description("which_attack", {"line": line}, choices, hint=hint)


class Offer(YesOrNo, about=Refusal, kind="offer"):
    """Whether to give, in place of a refused line, another that would do what was meant."""

    def __init__(self, cause: Refusal, instead: Submission, preview: Sequence[Fact]) -> None:
        self.cause, self.instead, self.preview = cause, instead, preview

    @classmethod
    def raised_by(cls, cause: Refusal, submission: Submission, referee: Referee, read: ReadOrder) -> Question | None:
        """Note on the refusal any line that would do instead, and return the offer if the sender is at the keyboard."""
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


class QuarterQuestion(Question, about=QuarterNeeded, kind="quarter"):
    """Whether a target that is end-on lies ahead or astern, where the owner's formulas tell them apart."""

    has_default = False

    @classmethod
    def raised_by(
        cls, cause: QuarterNeeded, submission: Submission, referee: Referee, read: ReadOrder
    ) -> Question | None:
        return None if isinstance(submission.line, Request) else cls(cause)

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        if (quarter := QUARTER_ANSWERS.get(fold(_answer_text(answer)))) is None:
            raise NotAnAnswer(text=_answer_text(answer), answers=self.kind)
        step = steps_of(submission.order)[self.cause.at_step]
        assert isinstance(step, Attack)
        step = amended(step, {"arc": True, "quarter": quarter})
        return submission._replace(line=with_step(submission.order, self.cause.at_step, step))

    def describe(self, voice: Voice) -> Description:
        return Description(self.kind, self.cause.figures, [(each, voice(f"phone.{each}")) for each in ("bow", "stern")])


def with_point_as_meant(line: ParsedLine, refusal: Refusal) -> Order | None:
    """Return the line with its refused point read as it was probably meant, if there is such a reading."""
    slip, number = next((each for each in refusal.notes if isinstance(each, Slip)), None), refusal.at_step
    if isinstance(line, Request) or not slip or number is None or not isinstance(step := steps_of(line)[number], At):
        return None
    return with_step(line, number, replace(step, reading=Reading(*slip.reading)))


def _without_the_shot(submission: Submission, refusal: Refusal, game: Game) -> Order | None:
    """Return the line without its refused attack, if it holds a measurement that should not be lost."""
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


def _answer_text(answer: Answer) -> str:
    return "" if answer is None else str(answer).strip()


def _read_turns(game: Game, text: str) -> tuple[orders.Step, ...]:
    """Parse the text as turning steps. Return no steps if it is anything else."""
    with suppress(Refusal):
        act = read_act(Cursor(text), game) if text else None
        if isinstance(act, Act) and act.unit is None and all(isinstance(step, orders.Turn) for step in act.steps):
            return act.steps
    return ()
