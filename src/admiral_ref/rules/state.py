"""A game at one moment. Nothing here is ever changed: each order makes a new one.

Saved games store these fields by name, so a field is never renamed, and a new one has a default.
"""

from typing import NamedTuple

from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.modifiers import HOUSE, Countdowns, Mark
from admiral_ref.rules.plane import Point, Position
from admiral_ref.rules.ruleset import Band, Ruleset

AFLOAT, WRECK, SUNK, WITHDRAWN = "afloat", "wreck", "sunk", "withdrawn"
ON_TABLE = (AFLOAT, WRECK)
TACTICAL, OPERATIONAL, TIME, OVER = "tactical", "operational", "time", "over"
DRAW = "draw"
CARD_FIELDS = ("category", "length", "beam", "speed", "hull", "armour", "coefficient", "die", "torpedo")
MAX_FLEET = 500
MAX_ISLANDS = 200


class Card(NamedTuple):
    category: int
    length: float
    beam: float
    speed: int
    hull: int
    armour: int
    coefficient: int
    die: int  # its faces; 0 for no guns
    torpedo: int
    bands: tuple[Band, ...] = ()  # in place of the ruleset's
    sources: tuple[tuple[str, str], ...] = ()  # the fields that a user gave, each with their source

    def mark(self, field: str) -> Mark:
        return next((Mark("user", source) for name, source in self.sources if name == field), HOUSE)


class Unit(NamedTuple):
    name: str
    side: int
    card: Card
    hull: int
    speed: int
    max_speed: int
    coefficient: int
    status: str = AFLOAT
    at: Position | None = None
    run: float = 0.0  # cm since her last turn
    timers: Countdowns = ()
    markers: Countdowns = ()  # a count of 0 lasts until it is removed
    acted: bool = False  # her card has been turned this turn
    fired: tuple[str, ...] = ()  # the weapons used this turn
    admiral: int = 0
    formation: str = ""
    model: str = ""  # the ship or class in the catalogue that her card came from
    overrides: tuple[str, ...] = ()  # the fields of her card that the scenario gave

    def timer(self, name: str) -> int:
        return next((count for timer, count in self.timers if timer == name), 0)


class Island(NamedTuple):
    """With no outline it is a true circle. With one, the circle merely encloses it."""

    name: str
    centre: Point
    radius: float
    outline: tuple[Point, ...] = ()


class Activation(NamedTuple):
    unit: str
    moved: float = 0.0
    speed_changed: bool = False
    under_way: bool = False  # she has moved, turned or attacked
    turned: bool = False
    measured: bool = False  # her last movement step was `at`
    allowance: float | None = None  # degrees that are left to her since her first `at`
    spent: bool = False  # her move is over, whatever her speed


class Sources(NamedTuple):
    """The user's own files that are in force, so that `rules reload` can find them again."""

    rules: str | None = None
    ships: tuple[str, ...] = ()
    config: str | None = None  # the admiral.yaml that named some of them


class Game(NamedTuple):
    rules: Ruleset
    sources: Sources = Sources()
    name: str = ""
    table: Point = (240.0, 180.0)
    islands: tuple[Island, ...] = ()
    sides: tuple[str, ...] = ()
    units: tuple[Unit, ...] = ()
    last_turn: int | None = None
    turn: int = 1
    under_way: bool = False  # this turn's initiative is settled
    next_side: int = 0
    activation: Activation | None = None
    deck_entered: tuple[bool, bool] = (False, False)
    winner: str | None = None
    ended_by: str = ""  # `fleet`, `score` or `referee`
    time_done: bool = False  # it ended in this turn's time phase, which must not run again if it is resumed
    loose: bool = False
    real_dice: bool = False
    computer: str | None = None
    reminders: Countdowns = ()
    decks: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    seed: int = 0
    dice_used: int = 0

    def unit(self, name: str) -> Unit:
        for unit in self.units:
            if unit.name == name:
                return unit
        raise Refusal("unknown_name", name=name)

    def side_number(self, name: str) -> int:
        if name not in self.sides:
            raise Refusal("unknown_name.side", name=name, sides=list(self.sides))
        return self.sides.index(name)

    def in_action(self, side: int) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side and unit.status == AFLOAT]

    def waiting(self, side: int) -> list[Unit]:
        """The units whose cards are still to be turned, in the scenario's order."""
        return [unit for unit in self.units if unit.side == side and not unit.acted and unit.status == AFLOAT]

    @property
    def active(self) -> Unit | None:
        return self.unit(self.activation.unit) if self.activation else None

    @property
    def side_to_play(self) -> int | None:
        if self.winner is not None or not self.under_way:
            return None
        if self.activation:
            return self.unit(self.activation.unit).side
        for side in (self.next_side, 1 - self.next_side):
            if self.waiting(side):
                return side
        return None

    @property
    def phase(self) -> str:
        if self.winner is not None:
            return OVER
        if not self.under_way:
            return TACTICAL
        return TIME if self.side_to_play is None else OPERATIONAL


def public(game: Game) -> Game:
    """What anyone at the table may know. It names what it keeps, so a new field starts hidden."""
    return Game(
        rules=game.rules,
        sources=game.sources,
        name=game.name,
        table=game.table,
        islands=game.islands,
        sides=game.sides,
        units=game.units,
        last_turn=game.last_turn,
        turn=game.turn,
        under_way=game.under_way,
        next_side=game.next_side,
        activation=game.activation,
        deck_entered=game.deck_entered,
        winner=game.winner,
        ended_by=game.ended_by,
        loose=game.loose,
        real_dice=game.real_dice,
        computer=game.computer,
        reminders=game.reminders,
    )


def with_count(counts: Countdowns, name: str, count: int | None) -> Countdowns:
    """Start or restart one countdown; None ends it."""
    others = tuple(each for each in counts if each[0] != name)
    return others if count is None else (*others, (name, count))
