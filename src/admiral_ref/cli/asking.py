"""Putting the desk's questions at the prompt, as each describes itself."""

from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import Reader
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.questions import Answer, Pending, Question
from admiral_ref.desk.reply import Reply
from admiral_ref.messages.replies import LineKept
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.names import fold
from admiral_ref.orders.requests import Query
from admiral_ref.orders.vocabulary import QUIT_WORDS
from admiral_ref.orders.writing import shown
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.formulas import FurtherDiceUnused
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.machinery.draft import FURTHER
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.views.blocks import Line
from admiral_ref.views.rulings import refusal_lines, refusal_text


class Declined(Exception):
    """The answer was no, and the line is dropped. All that there is to say has been shown."""


class PromptAsker:
    """Asks the desk's questions at the prompt, and reads the answers."""

    def __init__(self, out: Output, reader: Reader, desk: Desk | None = None) -> None:
        self.out, self.reader, self.desk = out, reader, desk
        self._typed_ahead: dict[str, list[Answer]] = {}  # by the question's series
        self._kept: list[str] = []  # lines that were typed in place of an answer

    def ask_until_ruled(self, result: Reply | Pending) -> Reply:
        """Ask each of the desk's questions, and return its reply at last. Raise `Declined` after a no."""
        assert self.desk
        self.forget_typed_ahead()
        while isinstance(result, Pending):
            self.out.show(result.preface(self.out.voice) if result.preface else ())
            result = result._replace(preface=None)
            try:
                result = self.desk.answer(result, self.ask(result.question))
            except NotAnAnswer as refusal:
                self._show_why_answer_is_refused(refusal)
        if spare := self.forget_typed_ahead():
            return result._replace(facts=(*result.facts, FurtherDiceUnused(dice=spare)))
        return result

    def forget_typed_ahead(self) -> list[int]:
        """Drop the answers that were typed ahead, and return the further dice among them."""
        spare = [each for each in self._typed_ahead.get(FURTHER, ()) if isinstance(each, int)]
        self._typed_ahead.clear()
        return spare

    def ask(self, question: Question) -> Answer:
        """Ask one question and return the answer, or raise `Declined`. A pipe is asked all its parts at once."""
        try:
            for part in question.parts() if self.reader.interactive else [question]:
                if (answer := self._ask_part(part)) is False:
                    self.out.show(part.describe(self.out.voice).if_declined)
                    raise Declined
            return answer
        finally:
            while self._kept:
                self.reader.push_back(self._kept.pop())

    def _ask_part(self, question: Question) -> Answer:
        """Ask until something readable is typed, and return the answer. One that was typed ahead is used first."""
        described = question.describe(self.out.voice)
        if ahead := self._typed_ahead.get(question.series):
            try:
                return question.read(str(ahead.pop(0)))[0]
            except Refusal as refusal:
                ahead.clear()
                self._show_why_answer_is_refused(refusal)
        self.out.show(described.before)
        while True:
            text = self.reader.read(question.text(self.out.voice), hidden=question.is_secret)
            if (line := question.line_typed_instead(text, piped=not self.reader.interactive)) is None:
                try:
                    answer, *self._typed_ahead[question.series] = question.read(text)
                    return answer
                except Refusal as refusal:
                    self._show_why_answer_is_refused(refusal)
            elif not (question.waits and self._handle_line_while_waiting(line)):
                self._kept.append(line)
                return question.implied_answer()

    def _handle_line_while_waiting(self, line: str) -> bool:
        """Answer a query at once, or keep any other line for later. Return False for a pipe's order: it cannot wait."""
        assert self.desk
        try:
            parsed, is_readable = parse(line, self.desk.view(REFEREE).game), True
        except Refusal:
            parsed, is_readable = None, len(line.split()) > 1 or fold(line.strip()) in QUIT_WORDS
        if is_readable and not self.reader.interactive:
            return False
        if isinstance(parsed, Query):
            try:
                self.out.show(self.desk.give(REFEREE, parsed).screen(self.out.voice))
            except Refusal as refusal:
                self.out.show(refusal_lines(self.out.voice, refusal))
        else:
            self._kept.append(line)
            self.out.tell([LineKept(order=shown(line))])
        return True

    def _show_why_answer_is_refused(self, refusal: Refusal) -> None:
        self.out.show([Line(f"{refusal_text(self.out.voice, refusal)} {self.out.voice('ask.way_out')}", "red")])
