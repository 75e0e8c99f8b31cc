"""The course of the interview: its questions one after another, the list of them, and leaving."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from admiral_ref.files.definitions.library import Library
from admiral_ref.files.io.faults import BadFile
from admiral_ref.files.io.text import is_file
from admiral_ref.files.io.usage import recording_usage
from admiral_ref.interview import examples
from admiral_ref.interview.answers import Answers, house_bands
from admiral_ref.interview.cards import CardBook
from admiral_ref.interview.choosing import changes_for, choice_in
from admiral_ref.interview.completing import completed
from admiral_ref.interview.dialogue import REFUSALS, Back, BadAnswer, Declined, Dialogue, ToMenu
from admiral_ref.interview.document import Changes, Value, one_line
from admiral_ref.interview.effects import without_gunnery
from admiral_ref.interview.folder import Folder
from admiral_ref.interview.questions import DAMAGE_TABLE, QUESTIONS, Question
from admiral_ref.interview.rows import Context, are_house_bands
from admiral_ref.interview.sample import sample_lines
from admiral_ref.rules.model.state import FIGHTING_FIELDS
from admiral_ref.views.blocks import Line
from admiral_ref.views.rulings import fault_text
from admiral_ref.views.starters import formula_in

_SILENT = "0"  # the answer "it doesn't say"
_WITH_EFFECTS = ("criticals", "damage_steps")
_REMOVAL = re.compile(r"(?i)(?:remove|delete|togli|elimina) (\d{1,4})")


class Interview:
    def __init__(self, talk: Dialogue) -> None:
        self.talk, self.voice = talk, talk.voice
        self.folder = Folder(talk)
        self.answers, self.book = Answers(self.folder.rules, talk), CardBook(self.folder.workbook, talk)

    def run(self) -> None:
        """Ask until the owner leaves or all is answered, and then put the files in force."""
        is_begun = is_file(self.answers.path)
        self.talk.say("setup.welcome", count=len(QUESTIONS), file=str(self.answers.path))
        self.talk.explain(BadFile(self.answers.faults()))
        with suppress(EOFError, KeyboardInterrupt):
            with suppress(Declined, ToMenu):
                self._offer_a_clean_start()
            if is_begun or not self._ask_from(0):
                self._offer_the_list()
        if is_file(self.answers.path):
            with suppress(EOFError, KeyboardInterrupt, Back, ToMenu):
                self._attempt(self._update_workbook)
                self._attempt(self.folder.put_in_force)
            self._sum_up()

    def _offer_a_clean_start(self) -> None:
        """Ask, of a ruleset that was begun by hand, whether it should keep our modifiers and criticals."""
        document = self.answers.document
        if not document.has("house"):
            changes: Changes = {("house",): self.voice.choice("yes")}
            if self.talk.agrees("setup.house.ask", file=str(document.path)):
                bands = {keys: each for keys, each in house_bands(self.voice).items() if not document.get(*keys)}
                changes = {("house",): "no", **bands}
            self._attempt(partial(self.answers.change, "house", changes))

    def _ask_from(self, at: int, *, only_open: bool = False, only_one: bool = False) -> bool:
        """Ask the questions from that one on. Say whether the last was reached, and not the list asked for."""
        while at < len(QUESTIONS):
            try:
                self._ask(QUESTIONS[at], at + 1)
            except Back:
                at = next((each for each in reversed(range(at)) if self._applies(QUESTIONS[each])), 0)
                continue
            except ToMenu:
                return False
            if only_one:
                return False
            left = self._open() if only_open else [each for each, one in enumerate(QUESTIONS) if self._applies(one)]
            at = next((each for each in left if each > at), len(QUESTIONS))
        return True

    def _offer_the_list(self) -> None:
        """Show the menu of questions and ask each one chosen, until the owner goes on and the open ones are asked."""
        while True:
            self.talk.show([Line("")])
            for number, question in enumerate(QUESTIONS, 1):
                text = f"{number:>3}  {self.voice(f'setup.{question.key}.title'):<27} {self._present_answer(question)}"
                self.talk.show([Line(text, short=text)])
            left = self._open()
            self.talk.say("setup.menu.go_on" if left else "setup.menu.done", number=left[0] + 1 if left else 0)
            with suppress(Back, ToMenu, BadAnswer):
                while (text := self.talk.answer("> ")) not in ("", *map(str, range(1, len(QUESTIONS) + 1))):
                    self.talk.say("setup.not_offered", "red", most=len(QUESTIONS))
                if text:
                    self._ask_from(int(text) - 1, only_one=True)
                elif not left or self._ask_from(left[0], only_open=True):
                    return

    def _applies(self, question: Question) -> bool:
        return question.key != "light_damage" or not isinstance(self.answers.document.get(DAMAGE_TABLE.key), dict)

    def _open(self) -> list[int]:
        """List the places of the questions that have no answer yet."""
        return [at for at, each in enumerate(QUESTIONS) if not self._present_answer(each)]

    def _present_answer(self, question: Question) -> str:
        """Sum up what the files say to a question. It is empty if the question is still open."""
        document, found = self.answers.document, list[str]()
        if question.key == "cards":
            with suppress(BadFile):
                rows = self.book.rows(self.answers.rules)
                filled = sum(any(name in row for name in FIGHTING_FIELDS) for row in rows)
                found = [self.voice("setup.cards.count", filled=filled, rows=len(rows))] if rows else []
        else:
            for keys in question.owned:
                value = document.get(*keys)
                if isinstance(value, dict) and (question.read_row or keys == (DAMAGE_TABLE.key,)):
                    found += [name for name, row in value.items() if not are_house_bands(row)]
                elif isinstance(value, list):
                    found.append(str(len(value)))
                elif value:
                    label = "" if keys == question.owned[0] else f"{self.voice.key(str(keys[-1]))}: "
                    found.append(label + one_line(value))
        return ", ".join(found) or (self.voice("setup.silent") if question.key in self.answers.answered else "")

    def _ask(self, question: Question, number: int) -> None:
        """Put one question and save its answer, then show any new warnings and a sample of the result."""
        self.talk.show([Line("")])
        title = self.voice(f"setup.{question.key}.title")
        self.talk.say("setup.heading", "bold", number=number, count=len(QUESTIONS), title=title)
        if not self._applies(question):
            self.talk.say("setup.light_damage.in_table")
            return
        self._put(question)
        warned = self.answers.warnings()
        if question.typed:
            if present := self._present_answer(question):
                self.talk.say("setup.present", "cyan", answer=present)
            while not self._attempt(partial(self._take_answer, question), question):
                pass
        else:
            self._take_rows(question)
        for warning in self.answers.warnings():
            if warning not in warned:
                self.talk.show([Line(fault_text(self.voice, warning).removeprefix(": "), "yellow")])
        if question.key != "examples":
            with suppress(BadFile):
                rules = self.answers.rules
                self._attempt(lambda: self.talk.show(sample_lines(self.voice, rules, question.key)))

    def _put(self, question: Question) -> None:
        """Show a question with its likely answers."""
        key, talk = f"setup.{question.key}", self.talk
        own = self.answers.document.keys("card_values")
        order = [*map(self.voice.key, FIGHTING_FIELDS), *own]
        talk.say(f"{key}.ask", order=" ".join(order), more=" 2" * len(own), file=str(self.book.path))
        talk.list_numbered(self.voice(f"{key}.choices").splitlines())
        talk.list_numbered([self.voice(f"{key}.silent")], first=0)
        talk.say("setup.or_formula" if question.typed and question.names else f"{key}.hint", "dim")

    def _attempt(self, action: Callable[[], None], question: Question | None = None) -> bool:
        """Do something that may be refused, and say why if it is. Return whether it was done."""
        try:
            action()
        except REFUSALS as error:
            self.talk.explain(error)
            faults = error.faults if isinstance(error, BadFile) else ()
            if question and any(isinstance(each.said, tuple) and each.said[0] == "formula" for each in faults):
                self._list_names(question)
            return False
        return True

    def _names(self, question: Question) -> list[str]:
        own = self.answers.document.keys("card_values") if "coefficient" in question.names else []
        return [*(formula_in(self.voice, name) for name in question.names), *own]

    def _list_names(self, question: Question) -> None:
        if question.names:
            self.talk.say("setup.names", names=", ".join(self._names(question)))

    def _read(self, question: Question, prompt: str) -> str:
        """Prompt for an answer and return it, showing help and asking again whenever help is typed."""
        while (text := self.talk.answer(prompt, self._names(question))) in ("?", "help", "aiuto"):
            self.talk.say("setup.keys")
            if question.key in _WITH_EFFECTS:
                self.talk.say("setup.effects.all", effects=self.voice("setup.effects").splitlines())
            self._list_names(question)
        return text

    def _take_answer(self, question: Question) -> None:
        """Read an answer, ask its follow-up questions and save it. An empty answer changes nothing."""
        text = self._read(question, "> ")
        if text == _SILENT:
            self.answers.change(question.key, dict.fromkeys(question.owned))
        elif text and DAMAGE_TABLE.key in choice_in(text, question)[0]:
            self.talk.say("setup.damage_table.ask")
            self._take_rows(DAMAGE_TABLE)
        elif text:
            changes = changes_for(self.talk, self.answers.document, question, text)
            self.answers.change(question.key, completed(self.talk, self.answers, changes))
            if question.roundings and (way := self.talk.rounding(f"setup.{question.key}.rounding")):
                self.answers.change(question.key, {(key,): self.voice.choice(way) for key in question.roundings})

    def _take_rows(self, question: Question) -> None:
        """Take a table's rows until an empty line, saving each."""
        context, is_done = Context(self.talk, self.answers, []), False

        def take_line() -> None:
            nonlocal is_done
            text = self._read(question, self.voice("setup.row") + " ")
            if text == _SILENT:
                self._clear(question)
            elif found := _REMOVAL.fullmatch(text):
                self._remove_row(question, int(found[1]))
            elif text:
                for row in self._rows_meant(question, text):
                    self._take_row(question, row, context)
            is_done = text in ("", _SILENT)

        self._list_rows(question)
        while not is_done:
            self._attempt(take_line, question)

    def _rows_meant(self, question: Question, text: str) -> list[str]:
        """Return the likely rows whose numbers were typed, filled in, or else the text. Refuse a lone bad number."""
        offered = self.voice(f"setup.{question.key}.choices").splitlines() if question in QUESTIONS else []
        numbers = text.replace(",", " ").split()
        if not offered or not all(each.isdecimal() and len(each) < 3 for each in numbers):
            return [text]
        if not all(1 <= int(each) <= len(offered) for each in numbers):
            if numbers[1:]:
                return [text]
            raise BadAnswer("setup.not_offered", most=len(offered))
        if question.key == "examples":
            return [examples.ask_for_shot(self.talk, self.answers.rules, torpedoes=text == "2")]
        return [self.talk.filled_in(offered[int(each) - 1].partition("  ")[0]) for each in numbers]

    def _take_row(self, question: Question, text: str, context: Context) -> None:
        """Read one typed row, asking for what it lacks, and save it to the rules or the cards."""
        changes: Changes = {}
        if question.read_row:
            changes = completed(self.talk, self.answers, question.read_row(text, context))
        elif question.key == "cards":
            self.book.take(text, self.answers.rules)
        else:
            example = examples.take_example(self.talk, self._library(), text)
            changes = {("examples", len(self._rows(question))): example}
        self.answers.change(question.key, changes)

    def _library(self) -> Library:
        library = Library(self.folder.sources)
        library.rules = self.answers.rules
        with recording_usage():
            _ = library.catalogue
        return library

    def _rows(self, question: Question) -> dict[str | int, Value]:
        table = self.answers.document.get(question.key)
        return dict(enumerate(table)) if isinstance(table, list) else table if isinstance(table, dict) else {}

    def _list_rows(self, question: Question) -> None:
        rows = {name: row for name, row in self._rows(question).items() if not are_house_bands(row)}
        if rows:
            self.talk.say("setup.rows", "cyan")
        for number, (name, row) in enumerate(self._rows(question).items() if rows else (), 1):
            label = "" if isinstance(name, int) else f"{name}: "
            self.talk.show([Line(f"({number}) {label}{one_line(row)}", "cyan", 1)])
            if question.key == "examples":
                self._attempt(partial(self._show_verdict, row))

    def _show_verdict(self, example: Value) -> None:
        self.talk.show([Line(examples.verdict(self.voice, self._library(), example), "", 3)])

    def _remove_row(self, question: Question, number: int) -> None:
        """Remove the row of that number and list the rest, or raise `BadAnswer` if there is no such row."""
        names = list(self._rows(question))
        if not 1 <= number <= len(names):
            self._list_rows(question)
            raise BadAnswer("setup.no_such_row", number=number)
        self.answers.change(question.key, self._removal(question, names[number - 1]), is_sure=True)
        self._list_rows(question)

    def _clear(self, question: Question) -> None:
        """Record that the manual has no such table. Cards and examples stay, since they are no rule."""
        changes: Changes = {("critical_dice",): None} if question.key == "criticals" else {}
        for name in self._rows(question) if question.read_row else ():
            changes |= self._removal(question, name)
        self.answers.change(question.key, changes)

    def _removal(self, question: Question, name: str | int) -> Changes:
        """Return the changes that take a row out. A die gets our bands back, and an effect takes its modifier along."""
        along = without_gunnery(self.answers.document, str(name)) if question.key in _WITH_EFFECTS else {}
        return {(question.key, name): house_bands(self.voice).get((question.key, name)), **along}

    def _update_workbook(self) -> None:
        """Make the workbook if there is none, and give it a column for each card value."""
        if not self.answers.faults():
            self.book.write((), self.answers.rules)

    def _sum_up(self) -> None:
        """Tell the owner where the answers are saved, what is still open or unused, and what to do next."""
        talk, files = self.talk, {"rules": str(self.answers.path), "cards": str(self.book.path)}
        talk.show([Line("")])
        talk.say("setup.saved", "bold", **files)
        talk.say(
            "setup.in_force" if self.folder.is_in_force else "setup.not_in_force",
            config=str(self.folder.config),
            **files,
        )
        if left := self._open():
            talk.say("setup.left", "yellow", numbers=[at + 1 for at in left])
        with suppress(BadFile):
            rules = self.answers.rules
            used = {name.removeprefix("target_") for name in rules.formula_names}
            if unused := [name for name in rules.card_values if name not in used]:
                talk.say("setup.unused", "yellow", names=unused)
            if not rules.house:
                talk.say("setup.needs_cards", **files)
        talk.say("setup.next", **files)
