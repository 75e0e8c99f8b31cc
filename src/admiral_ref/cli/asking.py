"""Asking the referee for a die, or whether a ship really ran aground."""

from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import Reader
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.reply import Question, Reply
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.words import FIRST_WORDS
from admiral_ref.referee.referee import NeedConsent
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import CloseCall
from admiral_ref.rules.facts.language import RealDieNeeded
from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.machinery.dice import as_fallen
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.settings import Dice
from admiral_ref.views.blocks import Line
from admiral_ref.views.rulings import refusal_text


class Dropped(Exception):
    """The referee thought better of the line."""


class PromptAsker:
    def __init__(self, out: Output, reader: Reader) -> None:
        self.out, self.reader = out, reader
        self.spare: list[int] = []  # both initiative dice may be typed in answer to the first question

    def settle(self, desk: Desk, result: Reply | Question) -> Reply:
        """Put each of the desk's questions, until it has a reply."""
        self.spare.clear()
        while isinstance(result, Question):
            self.out.show(result.preface(self.out.voice) if result.preface else ())
            if isinstance(result.need, NeedConsent):
                self.consent(result.need.hazards)
                result = desk.answer(result)
            else:
                result = desk.answer(result, self.die(result.need, may_roll=result.may_roll))
        return result

    def die(self, need: NeedDie, *, may_roll: bool) -> int | None:
        if self.spare and need.purpose == "initiative":
            return self.spare.pop(0)
        voice = self.out.voice
        self.out.tell(each for each in need.facts if isinstance(each, CloseCall) and need.purpose != "critical")
        question = voice(
            "ask.critical" if need.purpose == "critical" else "ask.die", owner=need.owner, die=need.dice.label
        )
        while True:
            words = (
                self.reader.read(f"{question} {voice('ask.enter_rolls') + ' ' if may_roll else ''}")
                .partition("#")[0]
                .split()
            )
            if words and not self.reader.interactive and _is_an_order(words):
                # A piped script that simply leaves its dice out must not lose its next line.
                self.reader.push_back(" ".join(words))
                if not may_roll:
                    raise need.refusal()
                return None
            if not words and may_roll:
                return None
            try:
                return self._value(words, need)
            except Refusal as refusal:
                self.out.show([Line(f"{refusal_text(voice, refusal)} {voice('ask.way_out')}", "red")])

    def consent(self, hazards: tuple[Hazard, ...]) -> None:
        """It returns only on a yes."""
        voice = self.out.voice
        self.out.show(Line(voice(f"ask.{each.key}", **each.figures), "yellow") for each in hazards)
        while True:
            answer = self.reader.read(voice("ask.consent") + " ")
            if fold(answer.strip()) in ("", "y", "yes", "s", "si"):
                return
            if fold(answer.strip()) in ("n", "no"):
                self.out.show([Line(voice("ask.declined", unit=hazards[0].unit))])
                raise Dropped
            if not self.reader.interactive:
                self.reader.push_back(answer)
                return

    def _value(self, words: list[str], need: NeedDie) -> int:
        if not words:
            raise RealDieNeeded()
        single = Dice(1, need.dice.faces)
        if len(words) > 1 and len(words) == need.dice.number:
            return sum(as_fallen(numbers.die(word), single) for word in words)
        if need.purpose == "initiative":
            first, *self.spare = [as_fallen(numbers.die(word), single) for word in words]
            return first
        return as_fallen(numbers.die(" ".join(words)), need.dice)


def _is_an_order(words: list[str]) -> bool:
    return not numbers.looks_numeric(words[0]) and (
        len(words) > 1 or fold(words[0]) in (*FIRST_WORDS, "done", "fatto", "quit")
    )
