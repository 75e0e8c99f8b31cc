"""Saying things and reading answers, with the words that leave a question."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from admiral_ref.files.io.faults import BadFile
from admiral_ref.files.io.values import match_key
from admiral_ref.orders.names import fold
from admiral_ref.orders.vocabulary import NO_WORDS, QUIT_WORDS, YES_WORDS
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.views.blocks import Block, Line, harmless
from admiral_ref.views.rulings import fault_text, refusal_text
from admiral_ref.views.voice import Voice

BLANK = re.compile(r"\b(?:N\d*|[DMS])\b")  # what the owner fills in, in a likely answer
_LONGEST_ANSWER = 600
_ROUNDINGS = {"1": "up", "2": "down", "3": "nearest"}


class Back(Exception):
    """The owner wants the question before."""


class ToMenu(Exception):
    """The owner wants the list of questions."""


class BadAnswer(Exception):
    """An answer that cannot be used. The wording of `key` says why."""

    def __init__(self, key: str, /, **figures: Any) -> None:
        self.key, self.figures = key, figures


class Declined(Exception):
    """The owner has thought better of an answer, which is dropped."""


REFUSALS = (BadAnswer, BadFile, Refusal, Declined)
_LEAVING: dict[str, type[Exception]] = {
    **dict.fromkeys(("b", "back", "indietro", "<"), Back),
    **dict.fromkeys(("m", "menu"), ToMenu),
    **dict.fromkeys(("q", *QUIT_WORDS), EOFError),
}


class Read(Protocol):
    def __call__(self, prompt: str, *, completions: Callable[[str], Iterable[str]] | None = None) -> str: ...


class Dialogue:
    def __init__(self, voice: Voice, show: Callable[[Iterable[Block]], None], read: Read) -> None:
        self.voice, self.show, self._read = voice, show, read

    def say(self, key: str, style: str = "", /, **figures: Any) -> None:
        self.show(Line(line, style) for line in self.voice(key, **figures).splitlines())

    def list_numbered(self, texts: Iterable[str], first: int = 1) -> None:
        self.show(Line(f"{number:>3}  {text}") for number, text in enumerate(texts, first))

    def answer(self, prompt: str, words: Sequence[str] = ()) -> str:
        """Read an answer, or the next line of a paste. Tab completes the `words`."""

        def completions(text: str) -> list[str]:
            return [word for word in words if word.startswith(text.rpartition(" ")[2])]

        return _unless_leaving(self._read(prompt, completions=completions))

    def detail(self, key: str, /, **figures: Any) -> str:
        """Ask for one part of an answer, which the next row of a paste must not be taken for."""
        return self.reply_to(self.voice(key, **figures))

    def reply_to(self, question: str) -> str:
        """Ask a follow-up question and return the reply. Going back raises `Declined`, to stay at the main question."""
        try:
            return _unless_leaving(self._read(f"  {question.strip()} "))
        except Back:
            raise Declined from None

    def agrees(self, key: str, /, **figures: Any) -> bool:
        """Say something that ends in a question, and return whether the answer is yes. Enter is no."""
        self.say(key, "yellow", **figures)
        while (word := fold(self.detail("setup.yes_or_no"))) not in (*YES_WORDS, *NO_WORDS, ""):
            pass
        return word in YES_WORDS

    def rounding(self, key: str, /, **figures: Any) -> str | None:
        """Say something, and ask which way it is rounded. Return `up`, `down` or `nearest`, or None for Enter."""
        self.say(key, **figures)
        while word := self.detail("setup.which_rounding"):
            if way := _ROUNDINGS.get(word) or match_key(word, _ROUNDINGS.values()):
                return way
        return None

    def blanks(self, template: str, given: Sequence[str] = ()) -> dict[str, str]:
        """Return each blank's text, asking for any not `given`. Refuse too many; a skipped one raises `Declined`."""
        names = sorted(dict.fromkeys(BLANK.findall(template)), key="D".__eq__)
        if len(given) > len(names):
            raise BadAnswer("setup.one_number")
        filled = dict(zip(names, given, strict=False))
        for name in names[len(given) :]:
            filled[name] = self.detail(f"setup.blank.{name[0]}", name=name)
            if not filled[name] and name != "D":
                raise Declined
        return filled

    def filled_in(self, template: str) -> str:
        self.show([Line(template, "", 1)] if BLANK.search(template) else [])
        filled = self.blanks(template)
        return BLANK.sub(lambda blank: filled[blank[0]], template)

    def explain(self, error: Exception) -> None:
        """Say why an answer was not kept."""
        if isinstance(error, BadAnswer):
            self.say(error.key, "red", **error.figures)
        elif isinstance(error, BadFile):
            self.show(Line(fault_text(self.voice, each).removeprefix(": "), "red") for each in error.faults)
        elif isinstance(error, Refusal):
            self.show([Line(refusal_text(self.voice, error), "red")])
        else:
            self.say("setup.not_changed", "dim")


def _unless_leaving(line: str) -> str:
    """Return a typed line, tidied, or raise if it is a word that leaves the question."""
    line = harmless(line.replace("\xa0", " ")).strip()
    if leaving := _LEAVING.get(fold(line)):
        raise leaving
    if len(line) > _LONGEST_ANSWER:
        raise BadAnswer("setup.too_long", limit=_LONGEST_ANSWER)
    return line
