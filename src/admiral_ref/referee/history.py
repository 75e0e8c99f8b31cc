"""The numbered lines of a game, with undo, redo and fixes."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from admiral_ref.files.codec import Changes, apply_changes, changes_between
from admiral_ref.files.copies import standalone_text
from admiral_ref.files.journal import Record
from admiral_ref.rules.decide import Outcome
from admiral_ref.rules.facts import Fact
from admiral_ref.rules.setup import Opening
from admiral_ref.rules.state import Game


class Entry:
    """One accepted order. Ruled here it has its game, and read from a file it has its record.

    The one is made from the other only on demand: a simulation never needs text, and opening a
    long game builds a single state. Given the record's `line`, it keeps only that and the changes
    until more is asked for, which takes far less memory.
    """

    __slots__ = ("_line", "_record", "_ruled", "game")

    def __init__(
        self, record: Record | None = None, ruled: tuple[Game, Outcome] | None = None, line: bytes = b""
    ) -> None:
        self._record = {"changes": record["changes"]} if record and line else record
        self._ruled, self._line = ruled, line
        self.game: Game | None = ruled[1].game if ruled else None

    @property
    def record(self) -> Record:
        if self._line:
            self._record, self._line = json.loads(self._line), b""
        if self._record is None:
            assert self._ruled is not None
            before, outcome = self._ruled
            text, changes = standalone_text(outcome.order, before), changes_between(before, outcome.game)
            self._record = {"order": text, "changes": changes, "facts": outcome.facts}
        return self._record

    @property
    def text(self) -> str:
        return str(self.record["order"])

    @property
    def changes(self) -> Changes:
        changes: Changes = (self._record or self.record)["changes"]
        return changes

    @property
    def facts(self) -> tuple[Fact, ...]:
        return self._ruled[1].facts if self._ruled else tuple(Fact(*each) for each in self.record["facts"])

    @property
    def was(self) -> str | None:
        """The order that a `fix` replaced."""
        return self.record.get("was")


class Edit(NamedTuple):
    """What one line did to the history: an order adds an entry, and a fix replaces all from one on."""

    start: int
    removed: Sequence[Entry]
    added: Sequence[Entry]


class History:
    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.entries: list[Entry] = []
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    def game_after(self, lines: int) -> Game:
        known = lines
        while known and self.entries[known - 1].game is None:
            known -= 1
        game = (self.entries[known - 1].game if known else None) or self.opening.game
        if known < lines:
            game = apply_changes(game, [entry.changes for entry in self.entries[known:lines]])
            self.entries[lines - 1].game = game
        return game

    def set_up(self) -> Game:
        """The game as it stood before the first initiative."""
        started = (
            n for n, entry in enumerate(self.entries) if not entry.changes.keys().isdisjoint(("under_way", "turn"))
        )
        return self.game_after(next(started, len(self.entries)))

    def states(self) -> Iterator[tuple[int, Entry, Game]]:
        for number, entry in enumerate(self.entries, 1):
            yield number, entry, self.game_after(number)

    def replace_from(self, start: int, added: Sequence[Entry]) -> None:
        self.done.append(Edit(start, self.entries[start:] or (), added))
        self.entries[start:] = added
        if self.undone:
            self.undone = []

    def travel(self, direction: str, lines: int) -> list[Edit]:
        source, sink = (self.done, self.undone) if direction == "undo" else (self.undone, self.done)
        edits = [source.pop() for _ in range(lines)]
        for edit in edits:
            self.entries[edit.start :] = edit.removed if direction == "undo" else edit.added
        sink += edits
        return edits

    def replay(self, record: Record, line: bytes) -> None:
        if "order" in record:
            self.replace_from(len(self.entries), (Entry(record, line=line),))
        elif "fix" in record:
            self.replace_from(record["fix"] - 1, [Entry(each) for each in record["lines"]])
        else:
            direction = "undo" if "undo" in record else "redo"
            self.travel(direction, record[direction])
