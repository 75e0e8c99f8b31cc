"""A line on its way through the desk, and the questions that may hold it up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from admiral_ref.desk.reply import Wording
from admiral_ref.orders.requests import ParsedLine, Request
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Order
from admiral_ref.views.blocks import Block
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import AnswerData, QuestionData

# What a line's sender can be asked. The essentials are dice and consent, and all else needs a look at the table.
Asks = Literal["nothing", "essentials", "everything"]
# A figure, a word, a yes or a no. None leaves it to the program.
Answer = int | float | str | bool | None
# Reads a text against the game as it stood before a line, and returns None for what is no order.
ReadOrder = Callable[[str, Game], Order | None]
# The latest first, so that a special kind is tried before a general one.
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


class Question:
    """Something to ask before a line can stand. A subclass is a new kind, and needs only its wording besides.

    `about` is the class of its cause: a line, a fact in the line's trial, a refusal, or what the referee lacks. The
    prompt words it by `ask.KEY`, and a page by `phone.ask.KEY` if there is one. `kind` is its name in the JSON.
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

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        """Return the submission with the answer in it. After `NotAnAnswer` the question still stands."""
        raise NotImplementedError

    @property
    def key(self) -> str:
        return self.kind

    def figures(self, voice: Voice) -> dict[str, Any]:
        return dict(self.cause.figures)

    def choices(self, voice: Voice) -> dict[str | bool, str]:
        """Return each answer that has a button, with its label. The program's own comes first."""
        return {}

    def page_text(self, voice: Voice) -> str:
        key = f"phone.ask.{self.key}"
        return voice(key if key in voice.wording else f"ask.{self.key}", **self.figures(voice))

    def data(self, voice: Voice) -> QuestionData:
        """Describe the question for a page or a program."""
        choices: list[AnswerData] = [{"label": label, "answer": each} for each, label in self.choices(voice).items()]
        return {"kind": self.kind, "text": self.page_text(voice), "choices": choices}

    # The rest is for the prompt, where the answer is typed.

    def parts(self) -> Sequence[Question]:
        """Split the question into those that a person is asked one by one."""
        return [self]

    def introduction(self, voice: Voice) -> Sequence[Block]:
        return ()

    def prompt(self, voice: Voice) -> str:
        return voice(f"ask.{self.key}", **self.figures(voice))

    def read(self, text: str) -> Sequence[Answer]:
        """Return the answer that was typed, and then any that were typed ahead for the same question."""
        return [text]

    def other_line(self, text: str, *, piped: bool) -> str | None:
        """Return the next line, if the text is that and no answer."""
        return None

    def passed_over(self) -> Answer:
        """Return the answer that is implied by going on with the next line."""
        return None


class Pending(NamedTuple):
    """A line that waits for an answer. Nothing has changed, and it is good only for the state that raised it."""

    question: Question
    submission: Submission
    preface: Wording | None = None


class Declined(Exception):
    """The answer was no, and the line is dropped."""

    def __init__(self, wording: Wording = lambda voice: ()) -> None:
        self.wording = wording
