"""The game as it went before a correction: what its lines meant, and which models were moving."""

from contextlib import suppress
from typing import NamedTuple

from admiral_ref.files.saves.schema import ALL_UNITS
from admiral_ref.files.saves.seal import Stored
from admiral_ref.files.saves.sealed_orders import sealed_copy_for
from admiral_ref.orders.tokens import Cursor
from admiral_ref.orders.writing import write
from admiral_ref.referee.history import Entry
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import AFLOAT, Status
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.orders import AsPlayed, Order


class Past(NamedTuple):
    """The game before one of the old lines. It follows their stored changes, which is quicker than building it."""

    all_units: dict[str, Unit]  # by name, those of the game where we took it up and at its end
    sides: tuple[str, ...]
    over: bool
    active: str | None
    statuses: dict[str, tuple[str, Status]]  # by the index of each unit so far, with her name

    @classmethod
    def at(cls, game: Game, last: Game) -> "Past":
        """Start following the old game at `game`. `last` is that game after its last line."""
        statuses = {str(number): (unit.name, unit.status) for number, unit in enumerate(game.units)}
        active = game.activation.unit if game.activation else None
        return cls(
            {unit.name: unit for unit in (*game.units, *last.units)},
            game.sides,
            game.winner is not None,
            active,
            statuses,
        )

    def after(self, changes: Stored) -> "Past":
        """Return the old game one line later, given that line's stored changes."""
        statuses = self.statuses
        if ALL_UNITS in changes:
            statuses = {str(number): (each["name"], each["status"]) for number, each in enumerate(changes[ALL_UNITS])}
        for number, each in changes.get("units", {}).items():
            if "status" in each:
                statuses = statuses | {number: (each.get("name") or statuses[number][0], each["status"])}
        return Past(
            self.all_units,
            tuple(changes.get("sides", self.sides)),
            changes["winner"] is not None if "winner" in changes else self.over,
            (changes["activation"] or {}).get("unit") if "activation" in changes else self.active,
            statuses,
        )

    def out_of_action(self) -> list[str]:
        """Name the units that were out of action at this point."""
        return [name for name, status in self.statuses.values() if status != AFLOAT]

    def with_old_names(self, game: Game) -> Game:
        """Add the old units and sides to the corrected game, so that a stored line reads as it did."""
        names = {unit.name for unit in game.units}
        gone = [self._unit(name) for name, _ in self.statuses.values() if name not in names]
        return game._replace(units=(*game.units, *gone), sides=self.sides) if gone or game.sides != self.sides else game

    def _unit(self, name: str) -> Unit:
        """Return the old unit of that name, or a stand-in for one that was added and then removed."""
        return self.all_units.get(name) or next(iter(self.all_units.values()))._replace(name=name)


def given_key(order: Order, game: Game) -> Stored:
    """Return the stored key `given`, which holds a whole order twice: with quotes, and as the log shows it."""
    return {"given": [write(order, game, quoted=True) + sealed_copy_for(order), write(order, game)]}


def order_as_given(entry: Entry, game: Game) -> Order:
    """Return the entry's whole order, without `played`. It may name ships that a correction has removed."""
    text = entry.stored.get("given", [""])[0]
    order = entry.order_in(_with_every_name(text, game), as_given=bool(text))
    return order.order if isinstance(order, AsPlayed) else order


def order_at_first(entry: Entry, game: Game) -> Order | None:
    """Return the entry's order from before a correction took a die or a ship out of it, or None if none did."""
    if text := entry.stored.get("first"):
        # A deck cannot be read while one of its ships is not in the game.
        with suppress(Refusal):
            return Entry({"order": text}).order_in(_with_every_name(text, game))
    return None


def _with_every_name(text: str, game: Game) -> Game:
    """Return the game with a stand-in for each quoted name that it lacks, so that the text can be parsed."""
    if not text or not game.units or text.startswith(("side ", "add ", "rules ")):
        return game
    known = {unit.name for unit in game.units}
    gone = dict.fromkeys(each.text for each in Cursor(text).tokens if not each.key and each.text not in known)
    return game._replace(units=(*(game.units[0]._replace(name=name) for name in gone), *game.units))
