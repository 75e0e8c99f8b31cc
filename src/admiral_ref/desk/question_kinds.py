"""Each kind of question: when it is asked, how it is put, and what its answer does to the line."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from admiral_ref.desk.amending import amend, attack_to_choose
from admiral_ref.desk.question import KINDS, Answer, Declined, Question, ReadOrder, Submission
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.positions import compass_point
from admiral_ref.orders.requests import Fix, ParsedLine, Request
from admiral_ref.orders.steps import amended, read_act
from admiral_ref.orders.tokens import Cursor
from admiral_ref.orders.words import FIRST_WORDS, NO, YES
from admiral_ref.orders.writing import shown, write
from admiral_ref.referee.foresight import NeedConsent, NeedsAnswer
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import ArcInDoubt, CloseCall, InDoubt, RangeInDoubt, SightInDoubt
from admiral_ref.rules.facts.language import NotAnAnswer, RealDieNeeded
from admiral_ref.rules.facts.movement import HeadingGuessed, HeadingUnsure, Slip
from admiral_ref.rules.facts.replies import FixBreaks, LineDeclined, LineDropped, WouldChange, WouldNeedDie
from admiral_ref.rules.machinery.dice import as_fallen
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.modifiers import arc_name
from admiral_ref.rules.model.plane import Reading
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.movement.measured import turns_on_the_way
from admiral_ref.rules.orders import (
    Act,
    At,
    Attack,
    Order,
    Place,
    Step,
    Turn,
    bare_order,
    steps_of,
    with_bare_order,
    with_step,
)
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.rulings import fact_text, heading_text, refusal_lines, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import QuestionData

_BEAM = ("b", "beam", "side", "t", "traverso")
_END_ON = ("e", "end", "end-on", "p", "punta", "di-punta")
_CLEAR = (*YES, "c", "clear", "l", "libera")
_BLOCKED = (*NO, "b", "blocked", "coperta")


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

    @property
    def key(self) -> str:
        return self.cause.purpose

    def page_text(self, voice: Voice) -> str:
        key = f"ask.{self.key}"
        return voice(key if key in voice.wording else "ask.die", owner=self.cause.owner, die=self.cause.dice.label)

    def data(self, voice: Voice) -> QuestionData:
        dice = self.cause.dice
        return {
            "kind": self.kind,
            "text": self.page_text(voice),
            "purpose": self.cause.purpose,
            "die": dice.label,
            "low": dice.number,
            "high": dice.number * dice.faces,
            "may_roll": self.has_default,
        }

    def introduction(self, voice: Voice) -> Sequence[Block]:
        close_calls = [each for each in self.cause.facts if isinstance(each, CloseCall)]
        return () if self.cause.purpose == "critical" else ruling_lines(voice, close_calls)

    def prompt(self, voice: Voice) -> str:
        return f"{self.page_text(voice)} {voice('ask.enter_rolls')}" if self.has_default else self.page_text(voice)

    def read(self, text: str) -> Sequence[int | None]:
        words, dice = text.partition("#")[0].split(), self.cause.dice
        if not words:
            if not self.has_default:
                raise RealDieNeeded()
            return [None]
        one_by_one = (as_fallen(numbers.die(word), Dice(1, dice.faces)) for word in words)
        if 1 < len(words) == dice.number:
            return [sum(one_by_one)]
        if self.cause.purpose == "initiative":
            return list(one_by_one)
        return [as_fallen(numbers.die(" ".join(words)), dice)]

    def other_line(self, text: str, *, piped: bool) -> str | None:
        # A piped script that simply leaves its dice out must not lose its next line.
        words = text.partition("#")[0].split()
        if not piped or not words or numbers.looks_numeric(words[0]):
            return None
        return " ".join(words) if len(words) > 1 or fold(words[0]) in (*FIRST_WORDS, "done", "fatto", "quit") else None

    def passed_over(self) -> Answer:
        if not self.has_default:
            raise self.cause.refusal()
        return None


class YesOrNo(Question):
    def read(self, text: str) -> Sequence[Answer]:
        if fold(text.strip()) in NO:
            raise self.declined()
        return [True]

    def other_line(self, text: str, *, piped: bool) -> str | None:
        return None if fold(text.strip()) in ("", *YES, *NO) else text

    def declined(self) -> Declined:
        return Declined()


class ConsentQuestion(YesOrNo, about=NeedConsent, kind="grounding"):
    cause: NeedConsent
    key, waits = "consent", True

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        if answer is not True and fold(str(answer)) not in YES:
            raise LineDeclined(unit=self.cause.hazards[0].unit)
        return submission

    def figures(self, voice: Voice) -> dict[str, Any]:
        return {}

    def choices(self, voice: Voice) -> dict[str | bool, str]:
        return {True: voice("phone.it_is_so"), False: voice("phone.it_is_not")}

    def page_text(self, voice: Voice) -> str:
        # By name, since the order in which ships hold steady is that of their decks.
        hazards = sorted(self.cause.hazards, key=lambda each: each.unit)
        return " ".join([*(voice(f"ask.{each.key}", **each.figures) for each in hazards), super().page_text(voice)])

    def parts(self) -> Sequence[Question]:
        return [ConsentQuestion(NeedConsent((each,))) for each in self.cause.hazards]

    def introduction(self, voice: Voice) -> Sequence[Block]:
        return [Line(voice(f"ask.{each.key}", **each.figures), "yellow") for each in self.cause.hazards]

    def passed_over(self) -> Answer:
        # A script that goes on with its orders has the grounding stand, as `run` does.
        return True

    def declined(self) -> Declined:
        unit = self.cause.hazards[0].unit
        return Declined(lambda voice: [Line(voice("ask.declined", unit=unit)), *ruling_lines(voice, [LineDropped()])])


class DoubtQuestion(Question):
    """A part of a shot that only the table can tell."""

    def tape_word(self, text: str) -> dict[str, Any]:
        """Read the answer as a part of an attack. No text is the program's own answer."""
        raise NotImplementedError

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        number, step = next(
            (number, step)
            for number, step in enumerate(steps_of(submission.order))
            if isinstance(step, Attack) and self._is_about(step)
        )
        told = amended(step, self.tape_word(_text(answer)))
        return submission._replace(line=with_step(submission.order, number, told))

    def _is_about(self, step: Attack) -> bool:
        tape = step.tape
        is_told = {"range": tape.range is not None, "arc": tape.end_on is not None, "sight": tape.on_sight}
        return (step.weapon, step.target) == (self.cause.weapon, self.cause.target) and not is_told[self.kind]

    def _either(self, text: str, yes: tuple[str, ...], no: tuple[str, ...]) -> bool:
        word = "-".join(fold(text).split())
        if word not in (*yes, *no):
            raise NotAnAnswer(text=text, answers=self.kind)
        return word in yes


class RangeQuestion(DoubtQuestion, about=RangeInDoubt, kind="range"):
    cause: RangeInDoubt

    def tape_word(self, text: str) -> dict[str, Any]:
        cm = numbers.read_number(fold(text).removeprefix("range").removeprefix("r")) if text else self.cause.taped
        if cm is None or cm < 0:
            raise NotAnAnswer(text=text, answers=self.kind)
        return {"range": cm}

    def figures(self, voice: Voice) -> dict[str, Any]:
        limit = voice("ask.band_ends" if self.cause.band else "ask.limit", **self.cause.figures)
        return self.cause.figures | {"range": self.cause.taped, "limit": limit}

    def choices(self, voice: Voice) -> dict[str | bool, str]:
        return {"": voice("phone.our_range", range=self.cause.taped)}


class ArcQuestion(DoubtQuestion, about=ArcInDoubt, kind="arc"):
    cause: ArcInDoubt  # its word is the one that would overrule us

    def tape_word(self, text: str) -> dict[str, Any]:
        return {"arc": self._either(text, _END_ON, _BEAM) if text else self.cause.word == "beam"}

    def figures(self, voice: Voice) -> dict[str, Any]:
        return self.cause.figures | {"own": arc_name(self.cause.word == "beam")}

    def choices(self, voice: Voice) -> dict[str | bool, str]:
        arcs = ("end-on", "beam") if self.cause.word == "beam" else ("beam", "end-on")
        return {each: voice(f"phone.{each.replace('-', '_')}") for each in arcs}


class SightQuestion(DoubtQuestion, about=SightInDoubt, kind="sight"):
    cause: SightInDoubt

    def tape_word(self, text: str) -> dict[str, Any]:
        return {"sight": self._either(text, _CLEAR, _BLOCKED) if text else not self.cause.blocked}

    def figures(self, voice: Voice) -> dict[str, Any]:
        return self.cause.figures | {"own": "no" if self.cause.blocked else "yes"}

    def choices(self, voice: Voice) -> dict[str | bool, str]:
        words = ("blocked", "clear") if self.cause.blocked else ("clear", "blocked")
        return {each: voice(f"phone.{each}") for each in words}


class HeadingQuestion(Question, about=HeadingUnsure, kind="heading"):
    def __init__(self, cause: HeadingUnsure) -> None:
        self.cause, self.guess = cause, float(cause.heading) if isinstance(cause, HeadingGuessed) else None

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        text, order = _text(answer), submission.order
        if not text and self.guess is None:
            return submission
        heading, turns = numbers.read_number(text) if text else self.guess, _read_turns(game, text)
        heading = compass_point(text) if heading is None else heading
        if heading is None and (self.guess is None or not turns):
            raise NotAnAnswer(text=text, answers=self.kind)
        if isinstance(bare := bare_order(order), Place):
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

    @property
    def key(self) -> str:
        return "heading" if self.guess is None else "turned"

    def choices(self, voice: Voice) -> dict[str | bool, str]:
        return {} if self.guess is None else {"": voice("heading", heading=heading_text(voice, self.guess))}


class AttackQuestion(Question, about=Fix, kind="attack"):
    """Which of a line's several attacks a fix is meant for."""

    @classmethod
    def raised_by(cls, cause: Fix, submission: Submission, referee: Referee, read: ReadOrder) -> Question | None:
        which = attack_to_choose(cause, referee, read)
        return cls(which) if which else None

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        assert isinstance(submission.line, Fix)
        choice = _text(answer) or "1"
        if choice not in map(str, range(1, len(self.cause.attacks) + 1)):
            raise NotAnAnswer(text=str(answer), answers=self.kind)
        return submission._replace(line=submission.line._replace(attack=int(choice) - 1))

    def choices(self, voice: Voice) -> dict[str | bool, str]:
        attacks = enumerate(self.cause.attacks, 1)
        return {str(number): voice("ask.attack", weapon=weapon, target=target) for number, (weapon, target) in attacks}

    def page_text(self, voice: Voice) -> str:
        return fact_text(voice, self.cause)

    def prompt(self, voice: Voice) -> str:
        attacks = [f"{number} {label}" for number, label in self.choices(voice).items()]
        return f"{self.page_text(voice)} {voice('ask.attacks', attacks=attacks)}"


class Offer(YesOrNo, about=Refusal, kind="offer"):
    """The line is refused, but another would do what was meant."""

    def __init__(self, cause: Refusal, instead: Submission, preview: Sequence[Fact]) -> None:
        self.cause, self.instead, self.preview = cause, instead, preview

    @classmethod
    def raised_by(cls, cause: Refusal, submission: Submission, referee: Referee, read: ReadOrder) -> Question | None:
        line, dice, preview = submission.line, submission.dice, list[Fact]()
        if isinstance(line, Fix) and any(isinstance(each, FixBreaks) for each in cause.notes):
            instead = submission._replace(line=line._replace(forced=True))
            preview = _preview(line._replace(forced=True), submission, referee, read)
            cause.offered = shown(f"force fix {line.line or 'last'} {line.text}")
        elif other := as_meant(line, cause) or _without_the_shot(submission, cause, referee.game):
            instead = submission._replace(line=other, dice=dice._replace(answers=()))
            cause.offered = write(other, referee.game)
        else:
            return None
        # A phone is sent the refusal, and gives the offered order as a new line.
        return cls(cause, instead, preview) if submission.seat.at_keyboard else None

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        return self.instead

    def figures(self, voice: Voice) -> dict[str, Any]:
        return {"order": self.cause.offered}

    def introduction(self, voice: Voice) -> Sequence[Block]:
        return [*refusal_lines(voice, self.cause), *brief_lines(voice, self.preview)]

    def passed_over(self) -> Answer:
        raise self.declined()


def as_meant(line: ParsedLine, refusal: Refusal) -> Order | None:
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


def _preview(fix: Fix, submission: Submission, referee: Referee, read: ReadOrder) -> list[Fact]:
    """Try the fix on a copy of the game, and list what it would change."""
    try:
        facts = amend(fix, referee.scratch_copy(), submission.seat, submission.dice._replace(roll=False), read)
    except NeedsAnswer as lacking:
        assert isinstance(lacking.need, NeedDie)
        facts = (WouldNeedDie(owner=lacking.need.owner, die=lacking.need.dice.label),)
    return [WouldChange(), *(each for each in facts if each.known_to(submission.seat))]


def _text(answer: Answer) -> str:
    return "" if answer is None else str(answer).strip()


def _read_turns(game: Game, text: str) -> tuple[Step, ...]:
    with suppress(Refusal):
        act = read_act(Cursor(text), game) if text else None
        if act and act.unit is None and all(isinstance(step, Turn) for step in act.steps):
            return act.steps
    return ()
