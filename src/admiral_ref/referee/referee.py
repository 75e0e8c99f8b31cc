"""The `Referee` rules parsed orders, and saves each before anyone sees its ruling. It knows every secret."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Literal, NamedTuple

from admiral_ref.files.io.faults import BadFile, Fault, bad_file
from admiral_ref.files.saves.journal import Journal, Replaced
from admiral_ref.files.saves.seal import MALFORMED, Stored
from admiral_ref.files.saves.versions import LastVersion
from admiral_ref.files.writer import unused_name
from admiral_ref.messages import replies
from admiral_ref.referee.correcting import Correcting
from admiral_ref.referee.foresight import Foresight, require_dice
from admiral_ref.referee.history import Correction, Edit, Entry, History
from admiral_ref.referee.past import given_key
from admiral_ref.rules.decide import ROLL_FREELY, Decision, decide
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import Direction
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.seats import Seat
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Order
from admiral_ref.rules.turn.setup import Opening

_UNDOS_KEPT = 20
_Kind = Literal["order", "fix", "undo", "redo", "file"]  # `file`: it was replaced, and has been read again
_RECORD_KINDS: tuple[_Kind, ...] = ("order", "fix", "undo", "redo")


class Change(NamedTuple):
    """What an order, a fix, an undo, a redo or a replaced file did to the history."""

    revision: int
    kind: _Kind
    edits: Sequence[Edit]
    lines: int  # how many the game had afterwards


class Referee:
    """One game with its history and, if it is saved, its journal."""

    def __init__(self, opening: Opening, journal: Journal | None = None) -> None:
        self.history = History(opening)
        self.journal = journal
        self.game: Game = opening.game
        self.notices: list[Fact] = []
        self.foresight = Foresight()
        self.version = 0  # rises whenever the state, or the lines behind it, change
        # The revision rises with each record of the saved game, notes too, and never goes back while phones listen.
        self.revision = 0
        self.orders_in_a_row = 0  # since the last undo, redo or correction
        self.undos: deque[Change] = deque(maxlen=_UNDOS_KEPT)
        self.listener: Callable[[Change], object] | None = None
        # By the sender's receipt, every change that had one, even if it was since undone or ruled again.
        # An order keeps only its edit, which the history holds anyway.
        self.receipts: dict[str, Change | Edit] = {}
        self._receipt: str | None = None
        self._holds_lock = self._has_written = False

    @classmethod
    def open(cls, path: Path) -> "Referee":
        journal = Journal(path)
        referee = cls(journal.read_opening(), journal)
        referee.catch_up()
        if journal.torn:
            referee.notices.append(replies.TornLine(file=str(path)))
        return referee

    def save_as(self, path: Path) -> None:
        """Write the lines so far to a new saved game, and save there from now on."""
        journal = Journal(path)
        journal.create(self.history.opening, (entry.stored for entry in self.history.entries))
        self.journal = journal
        self.history.done = [Edit(start, (), (entry,)) for start, entry in enumerate(self.history.entries)]
        self.history.undone = []
        if not self.listener:  # phones that listen must never see the revision go back
            self.revision = self.orders_in_a_row = len(self.history.entries)

    @property
    def last_version(self) -> LastVersion:
        """Return the revision, with the count and checksum of the saved game's records."""
        return LastVersion(self.revision, *(self.journal.extent if self.journal else (0, 0)))

    def continue_revision_from(self, last: LastVersion) -> None:
        """Take up an earlier server's revision if the file is as it left it, and a higher one if not."""
        now = self.last_version
        is_unchanged = (now.records, now.checksum) == (last.records, last.checksum)
        self.revision = last.revision if is_unchanged else last.revision + max(1, now.records - last.records)
        if self.revision != now.revision:
            self.orders_in_a_row = 0

    @contextmanager
    def under_receipt(self, receipt: str | None) -> Iterator[None]:
        """Store this receipt with whatever change is made in the block."""
        self._receipt = receipt
        try:
            yield
        finally:
            self._receipt = None

    def scratch_copy(self) -> "Referee":
        """Copy the game, to try orders on. The copy writes to no file."""
        other = Referee(self.history.opening)
        other.game, other.history = self.game, self.history.copy()
        return other

    def catch_up(self) -> bool:
        """Take in what other writers have added, and say whether there was any."""
        if self.journal is None:
            return False
        try:
            return self._apply_new_records(self.journal)
        except Replaced:
            self._read_again(self.journal.path)
            return True

    def _read_again(self, path: Path) -> None:
        """Read a replaced file again, or raise `BadFile`. Orders given here that it lacks are saved beside it."""
        try:
            fresh = Referee.open(path)
        except BadFile as bad:
            raise BadFile([Fault(str(path), 0, ("game.replaced", {})), *bad.faults]) from None
        ours, theirs = ([entry.text for entry in each.history.entries] for each in (self, fresh))
        self.notices += [replies.ReadAgain(file=str(path), lines=len(theirs)), *fresh.notices]
        if self._has_written and ours != theirs[: len(ours)]:
            aside = unused_name(path.parent, f"{path.stem}-before-", ".jsonl")
            self.scratch_copy().save_as(aside)
            self.notices.append(replies.FormerGameKept(file=str(aside)))
        self.history, self.journal, self.game, self._has_written = fresh.history, fresh.journal, fresh.game, False
        self.receipts = fresh.receipts
        self.version += 1
        self.revision = max(self.revision, fresh.revision - 1)
        self._register_change("file", (), None)

    def _apply_new_records(self, journal: Journal) -> bool:
        """Apply the journal's unread records, and say whether there were any. Raise `BadFile` for a bad one."""
        news = False
        try:
            for record, line in journal.new_records():
                edits = self.history.apply_record(record, line, journal)
                if "order" in record and not self.listener and "receipt" not in record:
                    self.revision, self.orders_in_a_row = self.revision + 1, self.orders_in_a_row + 1
                else:
                    kind = next(kind for kind in _RECORD_KINDS if kind in record)
                    self._register_change(kind, edits, record.get("receipt"))
                if record.get("changes") != {}:
                    self.version += 1
                news = True
            self.game = self.history.game_after(len(self.history.entries))
        except MALFORMED:
            # The line's checksum is sound, so it was written as it stands.
            raise bad_file(journal.path, "game.later_release") from None
        return news

    def give(
        self,
        order: Order,
        dice_source: DiceSource = ROLL_FREELY,
        *,
        seat: Seat | None = None,
        cautious: bool = False,
        origin: Stored | None = None,
    ) -> Entry:
        """Rule an order, save it with the keys in `origin`, and return its entry. No refusal tells `seat` a secret."""
        with self.writing() if self.journal else nullcontext():
            if seat is None:
                return self._keep(require_dice(decide(self.game, order, dice_source)), origin)
            return self._keep(self.foresight.rule(seat, self.game, order, dice_source, cautious=cautious), origin)

    def undo_or_redo(self, direction: Direction, lines: int) -> list[Edit]:
        """Undo or redo up to that many lines, and return their edits. Refuse if there are none."""
        with self.writing():
            lines = min(lines, len(self.history.done if direction == "undo" else self.history.undone))
            if not lines:
                raise replies.NothingToUndo() if direction == "undo" else replies.NothingToRedo()
            self._append_to_journal(self._with_receipt({direction: lines}))
            edits = self.history.undo_or_redo(direction, lines)
            self.game = self.history.game_after(len(self.history.entries))
            self.version += 1
            self._register_change(direction, edits, self._receipt)
            return edits

    def game_before(self, line: int) -> Game:
        """Return the game as it stood before that line, or refuse a number that no line has."""
        if not 1 <= line <= len(self.history.entries):
            raise replies.NoSuchLine(line=line, lines=len(self.history.entries))
        return self.history.game_after(line - 1)

    def correct(self, correction: Correction, dice_source: DiceSource = ROLL_FREELY) -> Edit:
        """Change an earlier line, rule the later ones again with their dice, and return the edit."""
        with self.writing():
            added = Correcting(self.history, correction, dice_source).run()
            record = {"fix": correction.line, "lines": [entry.stored for entry in added]}
            self._append_to_journal(self._with_receipt(record))
            self.history.replace_from(correction.line - 1, added)
            self.game, self.version = self.history.game_after(len(self.history.entries)), self.version + 1
            self._register_change("fix", self.history.done[-1:], self._receipt)
            return self.history.done[-1]

    def _keep(self, decision: Decision, origin: Stored | None) -> Entry:
        """Save a decision as the game's next line, and return its entry."""
        if decision.given:
            origin = (origin or {}) | given_key(decision.given, self.game)
        entry = Entry(ruled=(self.game, decision), known=self._with_receipt(origin or {}) or None)
        if self.journal:
            self._append_to_journal(entry.stored)
        self.history.replace_from(len(self.history.entries), (entry,))
        if decision.game is not self.game:
            self.game, self.version = decision.game, self.version + 1
        self._register_change("order", self.history.done[-1:], self._receipt)
        return entry

    def _register_change(self, kind: _Kind, edits: Sequence[Edit], receipt: str | None) -> None:
        """Count a change as a new revision, remember it under any receipt, and tell the listener."""
        self.revision += 1
        self.orders_in_a_row = self.orders_in_a_row + 1 if kind == "order" else 0
        change = Change(self.revision, kind, edits, len(self.history.entries))
        if kind == "undo":
            self.undos.append(change)
        if receipt:
            self.receipts[receipt] = edits[0] if kind == "order" else change
        if self.listener:
            self.listener(change)

    @contextmanager
    def writing(self) -> Iterator[bool]:
        """Lock the saved game for the block, and take in what other writers have added. Yield whether there was any."""
        if self.journal is None or self._holds_lock:
            yield False
            return
        with self.journal.locked():
            self._holds_lock = True
            try:
                yield self.catch_up()
            finally:
                self._holds_lock = False

    def _with_receipt(self, record: Stored) -> Stored:
        return record | {"receipt": self._receipt} if self._receipt else record

    def _append_to_journal(self, record: Stored) -> None:
        if self.journal and (aside := self.journal.append(record)):
            self.notices.append(replies.TornSetAside(file=str(aside)))
        self._has_written = True
