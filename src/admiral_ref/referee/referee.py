"""The `Referee`: typed orders in, rulings out, and each on the disk before anyone sees it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from admiral_ref.files.codec import MALFORMED
from admiral_ref.files.faults import bad_file
from admiral_ref.files.journal import Journal, Record
from admiral_ref.orders.writing import shown
from admiral_ref.referee.history import Edit, Entry, History
from admiral_ref.referee.replay import order_from
from admiral_ref.rules.decide import ROLL_FREELY, Outcome, decide
from admiral_ref.rules.draft import NeedDie, Supply
from admiral_ref.rules.facts import Fact, Refusal, fact
from admiral_ref.rules.movement import HAZARDS
from admiral_ref.rules.orders import Order
from admiral_ref.rules.setup import Opening
from admiral_ref.rules.state import Game


class NeedConsent(NamedTuple):
    """By our positions the order grounds a ship or takes her off the table, but the model may be elsewhere."""

    hazards: tuple[Fact, ...]


class Referee:
    def __init__(self, opening: Opening, journal: Journal | None = None) -> None:
        self.history = History(opening)
        self.journal = journal
        self.game: Game = opening.game
        self.notices: list[Fact] = []

    @classmethod
    def open(cls, path: Path) -> "Referee":
        journal = Journal(path)
        referee = cls(journal.read_opening(), journal)
        referee.catch_up()
        if journal.torn:
            referee.notices.append(fact("torn_line", file=str(path)))
        return referee

    def save_as(self, path: Path) -> None:
        """Start a saved game with the lines so far."""
        journal = Journal(path)
        journal.create(self.history.opening)
        for entry in self.history.entries:
            journal.append(entry.record)
        self.journal = journal
        self.history.done = [Edit(start, (), (entry,)) for start, entry in enumerate(self.history.entries)]
        self.history.undone = []

    def scratch_copy(self) -> "Referee":
        """The same game, to try orders on. It writes to no file."""
        other, history = Referee(self.history.opening), self.history
        other.game, other.history.entries = self.game, list(history.entries)
        other.history.done, other.history.undone = list(history.done), list(history.undone)
        return other

    def catch_up(self) -> bool:
        """Take in what other writers have added. True if there was any."""
        if self.journal is None:
            return False
        news = False
        try:
            for record, line in self.journal.new_records():
                self.history.replay(record, line)
                news = True
            self.game = self.history.game_after(len(self.history.entries))
        except MALFORMED:
            raise bad_file(self.journal.path, "game.damaged", self.journal.line) from None
        return news

    def give(
        self, order: Order, supply: Supply = ROLL_FREELY, *, cautious: bool = False
    ) -> Entry | NeedDie | NeedConsent:
        if self.journal is None:
            return self._give(order, supply, cautious)
        with self._writing():
            return self._give(order, supply, cautious)

    def travel(self, direction: str, lines: int) -> list[Edit]:
        """Undo or redo, as far as there are lines."""
        with self._writing():
            lines = min(lines, len(self.history.done if direction == "undo" else self.history.undone))
            if not lines:
                raise Refusal(f"nothing_to_{direction}")
            self._record({direction: lines})
            edits = self.history.travel(direction, lines)
            self.game = self.history.game_after(len(self.history.entries))
            return edits

    def game_before(self, line: int) -> Game:
        if not 1 <= line <= len(self.history.entries):
            raise Refusal("bad_number.line", line=line, lines=len(self.history.entries))
        return self.history.game_after(line - 1)

    def fix(self, line: int, order: Order, supply: Supply = ROLL_FREELY) -> Edit | NeedDie:
        """Replace a line, and rule the later ones again with their dice."""
        with self._writing():
            game, answers, added = self.game_before(line), list(supply.answers), []
            if any(each.figures.get("rolled") for later in self.history.entries[line:] for each in later.facts):
                supply = supply._replace(seen=range(self.history.game_after(line).dice_used, self.game.dice_used))
            for number, old in enumerate(self.history.entries[line - 1 :], line):
                try:
                    outcome = _decide(game, order if number == line else order_from(old.text, game), answers, supply)
                except Refusal as refusal:
                    if number > line:
                        refusal.noting(fact("fix_breaks", line=number, order=shown(old.text)))
                    raise
                if isinstance(outcome, NeedDie):
                    return outcome
                entry = Entry(ruled=(game, outcome))
                if was := old.text if number == line else old.was:
                    entry.record["was"] = was
                added.append(entry)
                game = outcome.game
            self._record({"fix": line, "lines": [entry.record for entry in added]})
            self.history.replace_from(line - 1, added)
            self.game = game
            return self.history.done[-1]

    def _give(self, order: Order, supply: Supply, cautious: bool) -> Entry | NeedDie | NeedConsent:
        outcome = decide(self.game, order, supply)
        if cautious and (hazards := tuple(each for each in outcome.facts if each.code in HAZARDS)):
            return NeedConsent(hazards)
        if isinstance(outcome, NeedDie):
            return outcome
        entry = Entry(ruled=(self.game, outcome))
        if self.journal:
            self._record(entry.record)
        self.history.replace_from(len(self.history.entries), (entry,))
        self.game = outcome.game
        return entry

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if self.journal is None:
            yield
            return
        with self.journal.locked():
            self.catch_up()
            yield

    def _record(self, record: Record) -> None:
        if self.journal and (aside := self.journal.append(record)):
            self.notices.append(fact("torn_set_aside", file=str(aside)))


def _decide(game: Game, order: Order, answers: list[int | None], supply: Supply) -> Outcome | NeedDie:
    """Decide one of several lines, taking from their common answers only as many as it asks for."""
    own: tuple[int | None, ...] = ()
    while isinstance(outcome := decide(game, order, supply._replace(answers=own)), NeedDie) and answers:
        own += (answers.pop(0),)
    return outcome
