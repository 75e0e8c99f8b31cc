"""Asking the referee for a die, or whether a ship really ran aground."""

from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import Reader
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.words import FIRST_WORDS
from admiral_ref.rules.dice import as_fallen
from admiral_ref.rules.draft import NeedDie
from admiral_ref.rules.facts import Fact, Refusal
from admiral_ref.rules.ruleset import Dice
from admiral_ref.views.blocks import Line
from admiral_ref.views.rulings import refusal_text


class Dropped(Exception):
    """The referee thought better of the line."""


class PromptAsker:
    def __init__(self, out: Output, reader: Reader) -> None:
        self.out, self.reader = out, reader
        self.spare: list[int] = []  # both initiative dice may be typed in answer to the first question

    def die(self, need: NeedDie, *, may_roll: bool) -> int | None:
        if self.spare and need.purpose == "initiative":
            return self.spare.pop(0)
        voice = self.out.voice
        self.out.tell(each for each in need.facts if each.code.startswith("close_") and need.purpose != "critical")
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

    def consent(self, hazards: tuple[Fact, ...]) -> None:
        voice = self.out.voice
        self.out.show(Line(voice(f"ask.{code}", **figures), "yellow") for code, figures in hazards)
        while True:
            answer = self.reader.read(voice("ask.consent") + " ")
            if fold(answer.strip()) in ("", "y", "yes", "s", "si"):
                return
            if fold(answer.strip()) in ("n", "no"):
                self.out.show([Line(voice("ask.declined", unit=hazards[0].figures["unit"]))])
                raise Dropped
            if not self.reader.interactive:
                self.reader.push_back(answer)
                return

    def _value(self, words: list[str], need: NeedDie) -> int:
        if not words:
            raise Refusal("die_needed.real")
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
