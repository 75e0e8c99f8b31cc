"""A module's own keys in a scenario, and what it may ask of the reader of that file."""

from collections.abc import Callable, Collection, Hashable, Iterable
from typing import Any, NamedTuple, Protocol, TypeVar

from admiral_ref.rules.model.state import Area, Game

W = TypeVar("W", bound=str)
SHAPE_KEYS = ("name", "outline", "centre", "radius")


class Node:
    """A part of a user's file with its line: text, a list of items, or pairs of key and value."""

    __slots__ = ("items", "line", "pairs", "size", "text")

    def __init__(
        self,
        line: int,
        text: str | None = None,
        items: "list[Node] | None" = None,
        pairs: "list[tuple[Node, Node]] | None" = None,
    ) -> None:
        self.line, self.text, self.items, self.pairs = line, text, items, pairs
        self.size = 1

    @property
    def blank(self) -> bool:
        """Say whether the node is empty or null."""
        return self.text in ("", "~", "null")


class ScenarioValues(Protocol):
    """A scenario's reader. A method reads a node as one kind of value, or notes a fault and returns a stand-in.

    `what` is the key that the fault names. `files/definitions/scenario_values.py` has the methods themselves.
    """

    faults: list[Any]

    def fault(self, node: Node, key: Any, /, **figures: Any) -> None:
        """Note a fault on the node's line, and raise them all once there are too many."""

    def entries(self, node: Node | None, what: str) -> list[tuple[Node, Node]]:
        """Read a mapping whose keys the user chooses, and return its keys and values."""

    def fields(
        self, node: Node | None, what: str, known: Collection[str], needed: Iterable[str] = ()
    ) -> dict[str, Node]:
        """Read a mapping into its values by our English keys, noting a fault for each unknown or missing key."""

    def items(self, node: Node | None, what: str, most: int) -> list[Node]:
        """Read a list of no more than `most` items. A missing or faulty one gives an empty list."""

    def name(self, node: Node | None, what: str) -> str:
        """Read a name. A missing or faulty one gives an empty string."""

    def number(self, node: Node, what: str, low: float) -> float:
        """Read a number of at least `low`, or note a fault and return a stand-in."""

    def whole(self, node: Node, what: str, low: int, high: int) -> int:
        """Read a whole number from `low` to `high`, or note a fault and return a stand-in."""

    def flag(self, node: Node, what: str) -> bool:
        """Read a yes or a no, or note a fault and return False."""

    def choice(self, node: Node, what: str, choices: Collection[W]) -> W:
        """Read one of the choices in either language, or note a fault and return the first."""

    def says(self, node: Node, word: str) -> bool:
        """Say whether the value is that word, in either language."""

    def is_none(self, node: Node) -> bool:
        """Say whether the value is blank, or the word `none` in either language."""

    def same_name(self, name: str) -> Hashable:
        """Return a key that two spellings of one name share."""

    def shape(self, game: Game, node: Node, fields: dict[str, Node], name: str) -> Area | None:
        """Read a circle or an outline from these fields, or note a fault and return None."""

    def side(self, game: Game, node: Node) -> int | None:
        """Read a side's name and return its number, or note a fault and return None."""

    def units(self, game: Game, node: Node, what: str, among: list[str]) -> list[tuple[Node, str]]:
        """Read units' whole names, each with its node, preferring those `among`. `all` gives an empty list."""


class ScenarioKey(NamedTuple):
    """A key of a scenario. Giving it switches its module on, and the wording `key.NAME` has its Italian."""

    name: str
    read: Callable[[Game, ScenarioValues, Node], Game]
    write: Callable[[Game], Any]  # the value as a scenario would have it. An empty one is left out
    # It is passed over after any fault, since a unit may then be missing, and naming her would be no second fault.
    names_units: bool = False
    of_a_unit: bool = False  # it stands in each unit's entry, and is read and written as a mapping from her name
