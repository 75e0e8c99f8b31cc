"""What every question has: the line that it holds up, its description, and how its answer is applied."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from admiral_ref.desk.amending import ReadOrder
from admiral_ref.desk.reply import Wording
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.requests import ParsedLine, Request
from admiral_ref.orders.vocabulary import FIRST_WORDS, NO_WORDS, QUIT_WORDS, YES_WORDS
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.rules.orders import Order
from admiral_ref.views.blocks import Block
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import AnswerData, QuestionData


# What a line's sender can be asked. The essentials are dice and consent, and all else needs a look at the table.
Asks = Literal["nothing", "essentials", "everything"]
# A figure, a word, a yes or a no. None leaves it to the program.
Answer = int | float | str | bool | None
# The kinds of question, the last defined first.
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
    previewed: tuple[Fact, ...] = ()  # what its sender has been shown that it would do
    follow_up: Question | None = None  # what the last answer leads to, before the line is tried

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
    is_secret = False  # whether the answer must not be seen as it is typed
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

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission | None:
        """Return the submission with the answer in it, or None if nothing is to be done.

        Raise `NotAnAnswer` if the question must be asked again.
        """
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
    """Return the first question that any of the causes leads to, or None. Try a special kind before a general one."""
    for cause in causes:
        for kind in (kind for about in type(cause).__mro__ for kind in KINDS if kind.about is about):
            if question := kind.raised_by(cause, submission, referee, read):
                return question
    return None


class YesOrNo(Question):
    def read(self, text: str) -> Sequence[Answer]:
        return [fold(text.strip()) not in NO_WORDS]

    def line_typed_instead(self, text: str, *, piped: bool) -> str | None:
        return None if fold(text.strip()) in ("", *YES_WORDS, *NO_WORDS) else text


def answer_text(answer: Answer) -> str:
    return "" if answer is None else str(answer).strip()


def order_in(text: str) -> str | None:
    """Return the text if it can only be meant as an order, or None if it may be a figure or a slip of the finger."""
    words = text.partition("#")[0].split()
    if not words or numbers.looks_numeric(words[0]):
        return None
    is_an_order = len(words) > 1 or fold(words[0]) in (*FIRST_WORDS, *QUIT_WORDS, "done", "fatto")
    return " ".join(words) if is_an_order else None
