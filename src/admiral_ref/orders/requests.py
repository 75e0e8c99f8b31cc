"""Lines that the rules do not decide: they need files or the game's history, or change nothing."""

from typing import Literal, NamedTuple

from admiral_ref.rules.facts.words import Direction
from admiral_ref.rules.machinery.commands import ModuleQuestion
from admiral_ref.rules.orders import Attack, Order


class Open(NamedTuple):
    """A `scenario` line, with any sealed copy that follows it."""

    scenario: str
    copy: str | None


class UndoRedo(NamedTuple):
    direction: Direction
    lines: int


class Fix(NamedTuple):
    """A request to replace an earlier line, or a part of one of its attacks."""

    line: int | None  # None is the last with an attack
    text: str  # it is read against the game as it stood before that line
    forced: bool = False
    attack: int | None = None  # which of the line's attacks it changes a part of, from 0. None: nobody has said


class Void(NamedTuple):
    """A request to strike out an earlier line."""

    line: int | None


class Insert(NamedTuple):
    """A request to add a forgotten order, which takes this line's number."""

    line: int
    text: str


class Swap(NamedTuple):
    """A request to exchange two units' names in the orders from a line onwards."""

    line: int
    units: tuple[str, str]


class GuidedFix(NamedTuple):
    """A `fix` with no new order, so that the prompt asks what happened. It may name a ship or a line."""

    unit: str | None = None
    line: int | None = None


class AskPosition(NamedTuple):
    """A request to be asked where a ship's model stands, if she needs measuring."""

    unit: str


class Expect(NamedTuple):
    """An assertion that a field of a unit, or of the game, has this value."""

    unit: str | None
    field: str
    value: str


class ExpectRefusal(NamedTuple):
    code: str
    text: str


QueryWord = Literal["status", "targets", "los", "odds", "map", "log", "why", "help", "suggest"]


class Query(NamedTuple):
    """A line that only asks, such as `status`. A `Question` is one that we ask the user."""

    word: QueryWord
    units: tuple[str, ...] = ()
    shot: Attack | None = None
    argument: str = ""


class Candidate(NamedTuple):
    """A ship as it is typed in `side` or `add`, before its card is looked up."""

    name: str
    ship_class: str | None
    admiral: int


class AddShips(NamedTuple):
    """A `side` or `add` line, before the cards are looked up."""

    side: str
    candidates: tuple[Candidate, ...]
    new_side: bool
    copy: str | None


class ReloadRules(NamedTuple):
    """A `rules reload` line, before the files are read."""

    copy: str | None


Amendment = Fix | Void | Insert | Swap
Dialogue = GuidedFix | AskPosition  # each is only a start, and its answers make the line that is carried out
_Reading = Expect | ExpectRefusal | Query | ModuleQuestion
Request = Open | UndoRedo | Amendment | Dialogue | _Reading | AddShips | ReloadRules
ParsedLine = Order | Request
