"""Lines that the rules do not decide: they need files or the game's history, or change nothing."""

from typing import Literal, NamedTuple

from admiral_ref.rules.facts.words import Direction
from admiral_ref.rules.machinery.commands import ModuleQuestion
from admiral_ref.rules.orders import Attack, Order


class Open(NamedTuple):
    scenario: str
    copy: str | None


class UndoRedo(NamedTuple):
    direction: Direction
    lines: int


class Fix(NamedTuple):
    line: int | None  # None is the last with an attack
    text: str  # it is read against the game as it stood before that line
    forced: bool = False
    attack: int | None = None  # which of the line's attacks it changes a part of, from 0. None: nobody has said


class Void(NamedTuple):
    line: int | None


class Insert(NamedTuple):
    line: int
    text: str


class Swap(NamedTuple):
    line: int
    units: tuple[str, str]


class Expect(NamedTuple):
    unit: str | None
    field: str
    value: str


class ExpectRefusal(NamedTuple):
    code: str
    text: str


QueryWord = Literal["status", "targets", "los", "odds", "map", "log", "why", "help", "suggest"]


class Query(NamedTuple):
    """One of the manual's questions. A `Question` is one that we ask."""

    word: QueryWord
    units: tuple[str, ...] = ()
    shot: Attack | None = None
    argument: str = ""


class Candidate(NamedTuple):
    name: str
    ship_class: str | None
    admiral: int


class AddShips(NamedTuple):
    """`side` or `add`, before the cards are looked up."""

    side: str
    candidates: tuple[Candidate, ...]
    new_side: bool
    copy: str | None


class ReloadRules(NamedTuple):
    """`rules reload`, before the files are read."""

    copy: str | None


Amendment = Fix | Void | Insert | Swap
Request = Open | UndoRedo | Amendment | Expect | ExpectRefusal | Query | ModuleQuestion | AddShips | ReloadRules
ParsedLine = Order | Request
