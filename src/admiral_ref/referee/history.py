"""The numbered lines of a game, with undo, redo and fixes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from admiral_ref.files.definitions.library import Library
from admiral_ref.files.io.faults import bad_file
from admiral_ref.files.saves.journal import Journal
from admiral_ref.files.saves.schema import apply_changes, changes_between, load_facts, store_facts
from admiral_ref.files.saves.seal import MALFORMED, Stored
from admiral_ref.files.saves.sealed_orders import resolve_request, sealed_copy_for
from admiral_ref.files.saves.upgrade import KEYWORDS_OF_VERSION
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import AddShips, ReloadRules, Request
from admiral_ref.orders.tokens import split_copy
from admiral_ref.orders.writing import shown, write
from admiral_ref.rules.decide import Decision
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.facts.corrections import LineStruck, Struck
from admiral_ref.rules.facts.language import UnknownWord
from admiral_ref.rules.facts.words import Direction
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Order
from admiral_ref.rules.turn.setup import Opening


class Entry:
    """One accepted order. Ruled here it has its game, and read from a file it has its stored form.

    The one is made from the other only on demand: a simulation never needs text, and opening a long game
    builds a single state. Given its `line` of a journal, it keeps only that and the changes until more is
    asked for, which takes far less memory.
    """

    __slots__ = ("_journal", "_known", "_line", "_ruled", "_stored", "game")

    def __init__(
        self,
        stored: Stored | None = None,
        ruled: tuple[Game, Decision] | None = None,
        line: bytes = b"",
        journal: Journal | None = None,
        known: Stored | None = None,
    ) -> None:
        """Take a stored or a ruled line. `known` has keys for its stored form, which need not be made again."""
        self._stored = {"changes": stored["changes"]} if stored and line else stored
        self._ruled, self._line, self._journal, self._known = ruled, line, journal, known
        self.game: Game | None = ruled[1].game if ruled else None

    @property
    def stored(self) -> Stored:
        """Return the line's record as a saved game holds it, making or unsealing it on first use."""
        if (line := self._line) and self._journal:
            self._stored, self._line = self._journal.unseal(line), b""
        # Read first, as another thread may be filling the same cache.
        stored = self._known or {}
        if self._stored is None:
            assert self._ruled is not None
            before, (after, facts, order, *_) = self._ruled
            if "order" not in stored:
                quoted, plain = write(order, before, quoted=True), write(order, before)
                text = {"order": quoted + sealed_copy_for(order)} | ({} if plain == quoted else {"plain": plain})
                stored = text | stored
            self._stored = stored | {"changes": changes_between(before, after), "facts": store_facts(facts)}
            self._known = None
        return self._stored

    @property
    def text(self) -> str:
        """Return the order as a person would write it, with any sealed copy. It may hold a secret."""
        order: str = self.stored["order"]
        if "plain" not in self.stored:
            return order
        copy = split_copy(order)[1]
        return f"{self.stored['plain']} copy {copy}" if copy else self.stored["plain"]

    @property
    def as_given(self) -> str:
        """Return the order as the log has it: whole, even where a correction has struck some of it out."""
        given: list[str] | None = self.stored.get("given")
        return given[1] if given else self.text

    def order_in(self, game: Game, *, as_given: bool = False) -> Order:
        """Parse the line's order against the game before it, or refuse it. `as_given` includes what was struck."""
        text = self.stored["given"][0] if as_given else self.stored["order"]
        parsed = parse(text, game, KEYWORDS_OF_VERSION.get(self.stored.get("keywords", 0)))
        if isinstance(parsed, AddShips | ReloadRules):
            return resolve_request(parsed, game, Library(game.sources))
        if parsed is None or isinstance(parsed, Request):
            raise UnknownWord(word=shown(self.text))
        return parsed

    @property
    def changes(self) -> Stored:
        """Return what the line changed in the game, in stored form."""
        changes: Stored = (self._stored or self.stored)["changes"]
        return changes

    @property
    def facts(self) -> tuple[Fact, ...]:
        """Return the facts of the line's ruling, or raise `BadFile` if the stored ones cannot be read."""
        if self._ruled:
            return self._ruled[1].facts
        try:
            return load_facts(self.stored["facts"])
        except MALFORMED:
            raise bad_file(self._journal.path if self._journal else None, "game.later_release") from None

    @property
    def was(self) -> str | None:
        """Return the text of the order that a `fix` replaced with this one, if any."""
        return self.stored.get("was")

    @property
    def is_void(self) -> bool:
        return "void" in self.stored

    @property
    def struck(self) -> list[Struck]:
        """List the facts that say what a correction has struck out of the line."""
        return [each for each in self.facts if isinstance(each, Struck)] if "given" in self.stored else []

    @property
    def is_struck_whole(self) -> bool:
        return any(isinstance(each, LineStruck) for each in self.struck)

    @property
    def needed_leniency(self) -> bool:
        """Say whether the line is marked `played`, or a correction has kept the order as given beside it."""
        return "given" in self.stored or self.stored["order"].startswith("played ")


class Correction(NamedTuple):
    """A change to an earlier line, ready for the referee to make."""

    kind: Literal["fix", "void", "insert", "swap"]
    line: int
    order: Order | None = None  # the new line of a fix or an insertion
    lenient: bool = True  # no later line can refuse it
    swapped: tuple[str, ...] = ()
    in_part: bool = False  # the new line is the old one, with other dice or tape for an attack
    stands: bool = False  # `in_part`, and an earlier correction had let the old line stand
    first: Order | None = None  # the new line, but with the dice that an earlier correction replaced


class Edit(NamedTuple):
    """What one line did to the history: an order adds an entry, and a fix replaces all from one on."""

    start: int
    removed: Sequence[Entry]
    added: Sequence[Entry]


class History:
    """A game's opening and entries, with the edits that can be undone and redone."""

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
        """Return the game as it stood before the first initiative."""
        return self.game_after(self.set_up_lines())

    def set_up_lines(self) -> int:
        """Count the lines that came before the first initiative."""
        started = (n for n, entry in enumerate(self.entries) if "under_way" in entry.changes or "turn" in entry.changes)
        return next(started, len(self.entries))

    def is_first_assumed_shot(self) -> bool:
        """Say whether the last line has the game's first shot whose arc was assumed, for want of a measurement."""
        assumes = (
            any(isinstance(each, Shot) and "beam" in each.assumed for each in entry.facts)
            for entry in reversed(self.entries)
        )
        return next(assumes, False) and not any(assumes)

    def replace_from(self, start: int, added: Sequence[Entry]) -> None:
        """Replace the entries from index `start` on, as one edit that can be undone. Nothing is left to redo."""
        self.done.append(Edit(start, self.entries[start:] or (), added))
        self.entries[start:] = added
        self.undone.clear()

    def undo_or_redo(self, direction: Direction, lines: int) -> list[Edit]:
        """Undo or redo that many edits, and return them."""
        source, sink = (self.done, self.undone) if direction == "undo" else (self.undone, self.done)
        edits = [source.pop() for _ in range(lines)]
        for edit in edits:
            self.entries[edit.start :] = edit.removed if direction == "undo" else edit.added
        sink += edits
        return edits

    def apply_record(self, stored: Stored, line: bytes, journal: Journal) -> list[Edit]:
        """Apply a saved game's record of an order, a fix, an undo or a redo, and return the edits concerned."""
        if "order" in stored:
            self.replace_from(len(self.entries), (Entry(stored, None, line, journal),))
        elif "fix" in stored:
            self.replace_from(stored["fix"] - 1, [Entry(each, journal=journal) for each in stored["lines"]])
        else:
            direction: Direction = "undo" if "undo" in stored else "redo"
            return self.undo_or_redo(direction, stored[direction])
        return self.done[-1:]

    def copy(self) -> "History":
        other = History(self.opening)
        other.entries, other.done, other.undone = list(self.entries), list(self.done), list(self.undone)
        return other
