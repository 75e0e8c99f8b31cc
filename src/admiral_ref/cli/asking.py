"""Putting the desk's questions to the referee: a die, a doubt, a heading, a grounding or an offer."""

from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import Reader, is_figures
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.reply import Offer, Question, Reply
from admiral_ref.desk.settling import Unsettled
from admiral_ref.orders import numbers
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.names import fold
from admiral_ref.orders.requests import Query
from admiral_ref.orders.vocabulary import FIRST_WORDS, LEAVING, NO, YES
from admiral_ref.orders.writing import shown
from admiral_ref.referee.foresight import NeedConsent
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import CloseCall
from admiral_ref.rules.facts.language import NotAnAnswer, RealDieNeeded
from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.facts.replies import LineKept
from admiral_ref.rules.machinery.dice import as_fallen
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.settings import Dice
from admiral_ref.views.blocks import Line
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.questions import question_text
from admiral_ref.views.rulings import refusal_lines, refusal_text


class Dropped(Exception):
    """The referee thought better of the line."""


class Declined(Exception):
    """An offer was not taken up. Its refusal has been shown."""


class PromptAsker:
    def __init__(self, out: Output, reader: Reader) -> None:
        self.out, self.reader = out, reader
        self.spare: list[int] = []  # both initiative dice may be typed in answer to the first question

    def settle(self, desk: Desk, result: Reply | Question) -> Reply:
        """Put each of the desk's questions, until it has a reply."""
        self.spare.clear()
        while isinstance(result, Question):
            self.out.show(result.preface(self.out.voice) if result.preface else ())
            if isinstance(need := result.need, NeedDie):
                result = desk.answer(result, self.die(need, may_roll=result.may_roll))
            elif isinstance(need, NeedConsent):
                self._consent(desk, need.hazards)
                result = desk.answer(result)
            elif isinstance(need, Offer):
                self._take_up(need)
                result = desk.answer(result)
            else:
                result = self._doubt(desk, result, need)
        return result

    def piped_die(self, need: NeedDie) -> int | None:
        """Only a line of figures alone is an answer, since no other could have been meant as one."""
        answered = is_figures(self.reader.peek(self._asking_for(need, may_roll=True)))
        return self.die(need, may_roll=True) if answered else None

    def die(self, need: NeedDie, *, may_roll: bool) -> int | None:
        if self.spare and need.purpose == "initiative":
            return self.spare.pop(0)
        voice = self.out.voice
        self.out.tell(each for each in need.facts if isinstance(each, CloseCall) and need.purpose != "critical")
        while True:
            words = self.reader.read(self._asking_for(need, may_roll=may_roll)).partition("#")[0].split()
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

    def _asking_for(self, need: NeedDie, *, may_roll: bool) -> str:
        voice, key = self.out.voice, f"ask.{need.purpose}"
        key = key if key in voice.wording else "ask.die"
        return (
            f"{voice(key, owner=need.owner, die=need.dice.label)} {voice('ask.enter_rolls') + ' ' if may_roll else ''}"
        )

    def _doubt(self, desk: Desk, question: Question, about: Unsettled) -> Reply | Question:
        while True:
            answer = self.reader.read(question_text(self.out.voice, about) + " ")
            try:
                return desk.settle(question, answer)
            except NotAnAnswer as refusal:
                self.out.show([Line(f"{refusal_text(self.out.voice, refusal)} {self.out.voice('ask.way_out')}", "red")])

    def _take_up(self, offer: Offer) -> None:
        """It returns only on a yes. Anything but an answer is the next order."""
        voice = self.out.voice
        self.out.show([*refusal_lines(voice, offer.refusal), *brief_lines(voice, offer.preview)])
        answer = self.reader.read(voice("ask.offer", order=offer.order) + " ")
        if (word := fold(answer.strip())) not in ("", *YES):
            if word not in NO:
                self.reader.push_back(answer)
            raise Declined

    def _consent(self, desk: Desk, hazards: tuple[Hazard, ...]) -> None:
        """It returns only on a yes to each. A pipe has always had one question for them all."""
        voice = self.out.voice
        kept: list[str] = []
        try:
            for asked in [(each,) for each in hazards] if self.reader.interactive else [hazards]:
                self.out.show(Line(voice(f"ask.{each.key}", **each.figures), "yellow") for each in asked)
                if not self._yes_or_no(desk, kept):
                    self.out.show([Line(voice("ask.declined", unit=asked[0].unit))])
                    raise Dropped
        finally:
            for line in reversed(kept):
                self.reader.push_back(line)

    def _yes_or_no(self, desk: Desk, kept: list[str]) -> bool:
        """Any other line is kept for afterwards, but a query is answered at once."""
        while (word := fold((answer := self.reader.read(self.out.voice("ask.consent") + " ")).strip())) not in (
            "",
            *YES,
            *NO,
        ):
            try:
                parsed, readable = parse(answer, desk.view(REFEREE).game), True
            except Refusal:
                parsed, readable = None, len(answer.split()) > 1 or word in LEAVING
            if readable and not self.reader.interactive:
                # A script that goes on with its orders has the grounding stand, as `run` does.
                kept.append(answer)
                return True
            if isinstance(parsed, Query):
                self._answer_query(desk, parsed)
            else:
                kept.append(answer)
                self.out.tell([LineKept(order=shown(answer))])
        return word not in NO

    def _answer_query(self, desk: Desk, query: Query) -> None:
        try:
            self.out.show(desk.give(REFEREE, query).screen(self.out.voice))
        except Refusal as refusal:
            self.out.show(refusal_lines(self.out.voice, refusal))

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
