"""The one filter between a game and those who look at it: its state, its facts and its orders' text."""

from collections.abc import Iterable
from typing import NamedTuple

from admiral_ref.orders.tokens import quote
from admiral_ref.orders.writing import deck_secret_index, shown
from admiral_ref.referee.history import Entry, History
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import ShotByHand
from admiral_ref.rules.facts.movement import AgroundReported, HeldSteady, HullsOverlap, MeasurementDue, RanOn
from admiral_ref.rules.facts.turn import Counted, TimerEnded
from admiral_ref.rules.facts.words import LogFlag
from admiral_ref.rules.model.seats import Known, Seat, known_to

_OF_ANOTHERS_LINE = (RanOn, HeldSteady, HullsOverlap, MeasurementDue, Counted, TimerEnded)
_CORRECTING_WORDS = ("place", "set", "hit", "add")


class LogLine(NamedTuple):
    number: int
    turn: int
    order: str
    was: str | None  # the order that a `fix` replaced
    flags: list[LogFlag]
    facts: tuple[Fact, ...]


class View:
    """A game at one moment, as one seat may know it. Later orders do not change it."""

    def __init__(self, referee: Referee, seat: Seat) -> None:
        self.seat, self.version = seat, referee.version
        self.revision, self.undos = referee.revision, tuple(referee.undos)
        self.game = known_to(referee.game, seat)
        self._history = History(referee.history.opening)
        self._history.entries = list(referee.history.entries)

    @property
    def line_count(self) -> int:
        return len(self._history.entries)

    def game_after(self, lines: int) -> Known:
        return known_to(self._history.game_after(lines), self.seat)

    def set_up(self) -> Known:
        """Return the game as it stood before the first initiative."""
        return known_to(self._history.set_up(), self.seat)

    def at_start_of_turn(self) -> Known:
        """Return the game as it stood when this turn began, or when the first turn's play did."""
        return self.set_up() if (ended := self._end_of_last_turn()) is None else self.game_after(ended + 1)

    def _end_of_last_turn(self) -> int | None:
        entries = self._history.entries
        return next((number for number in reversed(range(len(entries))) if "turn" in entries[number].changes), None)

    def last_deck(self) -> tuple[str, ...]:
        """Return this seat's own deck, of this turn or else of the last."""
        side = self.seat.side
        if side is None:
            return ()
        if self.game.decks[side]:
            return self.game.decks[side]
        ended = self._end_of_last_turn()
        return () if ended is None else self.game_after(ended).decks[side]

    def facts(self, facts: Iterable[Fact]) -> tuple[Fact, ...]:
        """Return those of the facts that this seat may know."""
        return tuple([each for each in facts if each.known_to(self.seat)])

    def facts_of(self, line: int) -> tuple[Fact, ...]:
        """Return the facts of that line's ruling that this seat may know."""
        return self.facts(self._history.entries[line - 1].facts)

    def order(self, entry: Entry) -> str:
        """Return the line's text without a deck's cards, or only its first word if its ruling holds a secret."""
        hidden = not all(each.known_to(self.seat) for each in entry.facts)
        return f"{entry.as_given.partition(' ')[0]} ..." if hidden else shown(entry.as_given)

    def log(self, last: int | None = None, unit: str | None = None) -> list[LogLine]:
        """List the log's lines, or the `last` few. With a unit, list only those that concern her."""
        entries = self._history.entries
        skipped = 0 if unit or last is None else max(0, len(entries) - last)
        lines, turn = [], self._turn_number_after(skipped)
        for number, entry in enumerate(entries[skipped:], skipped + 1):
            if not unit or _concerns(entry, unit):
                was = shown(entry.was) if entry.was else None
                facts = self.facts(entry.facts)
                lines.append(LogLine(number, turn, self.order(entry), was, _log_flags(entry, facts), facts))
            turn = entry.changes.get("turn", turn)
        return lines[-last:] if last else lines

    def _turn_number_after(self, lines: int) -> int:
        changes = (self._history.entries[number].changes for number in reversed(range(lines)))
        return next((each["turn"] for each in changes if "turn" in each), self._history.opening.game.turn)


def _log_flags(entry: Entry, facts: tuple[Fact, ...]) -> list[LogFlag]:
    word = entry.as_given.partition(" ")[0]
    by_hand = word in _CORRECTING_WORDS or any(isinstance(each, ShotByHand | AgroundReported) for each in facts)
    flags: dict[LogFlag, bool] = {
        "forced": word == "force",
        "fixed": bool(entry.was),
        "correction": by_hand,
        "inserted": "inserted" in entry.stored,
        "void": entry.is_void,
        "struck": bool(entry.struck),
    }
    return [flag for flag in flags if flags[flag]]


def _concerns(entry: Entry, unit: str) -> bool:
    """Say whether the entry's order names the unit, or its ruling tells of her."""
    stored = entry.stored
    named = quote(unit) in stored.get("given", [stored["order"]])[0] and deck_secret_index(entry.as_given) is None
    # Her run-out is told with the next ship's line, which is not hers.
    left_out = () if stored["order"] == "done" else _OF_ANOTHERS_LINE
    facts = [each for each in entry.facts if not isinstance(each, left_out)]
    return named or any(each.figures.get(key) == unit for each in facts for key in ("unit", "attacker", "target"))
