"""Where a module meets the core. docs/architecture.md builds one, step by step."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar, cast

from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import Screened
from admiral_ref.rules.facts.language import UnsoundOutline
from admiral_ref.rules.facts.words import Origin
from admiral_ref.rules.model.forms import Form
from admiral_ref.rules.model.geometry import is_sound_outline, outlined_area
from admiral_ref.rules.model.modifiers import Modifier
from admiral_ref.rules.model.plane import Point, Position, Reading
from admiral_ref.rules.model.records import Record
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.rules.model.settings import Setting
from admiral_ref.rules.model.state import Area, Game, Unit
from admiral_ref.rules.model.weapons import Weapon

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.draft import Draft

T = TypeVar("T")


class Slot(NamedTuple, Generic[T]):
    """A part of the game that a module keeps. It is saved, undone and compared with the rest."""

    key: str  # in saved games
    form: Form[T]
    empty: T
    seen_by: Callable[[T, Seat], T] | None = None  # what a seat may know of it. None: nothing

    def of(self, game: Game) -> T:
        for key, value in game.slots:
            if key == self.key:
                return cast(T, value)
        return self.empty

    def put(self, game: Game, value: T) -> Game:
        # In order, and with no empty slot, so that equal games compare as equal.
        slots = dict(game.slots) | {self.key: value}
        return game._replace(
            slots=tuple((key, slots[key]) for key in sorted(slots) if key != self.key or value != self.empty)
        )


def seen_by_all(value: T, seat: Seat) -> T:
    return value


class TypedArea(NamedTuple):
    """An area as it was typed: one point and a radius, or the corners of an outline."""

    name: str
    points: tuple[Reading, ...]
    radius: float = 0.0

    def area(self, table: Point, unnamed: str) -> Area:
        points = [each.on(table) for each in self.points]
        if self.radius:
            return Area(self.name or unnamed, points[0], self.radius)
        if not is_sound_outline(points):
            raise UnsoundOutline()
        return outlined_area(self.name or unnamed, points)


class Arguments(Protocol):
    """The words after a keyword. Each method reads the next, or refuses the line."""

    def number(self) -> float: ...
    def positive(self) -> float: ...
    def whole(self, least: int) -> int: ...
    def rest(self) -> str: ...

    def area(self) -> TypedArea: ...


class Command(Record):
    """A module's own order or step."""

    words: ClassVar[tuple[str, ...]]  # its keyword first, and the Italian last

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        return cls()

    def arguments(self) -> tuple[float | str | TypedArea, ...]:
        """What `read` would take to make it again."""
        return ()

    def carry_out(self, draft: "Draft") -> None:
        raise NotImplementedError


class ModuleOrder(Command):
    """A line of its own, which the referee may give at any time."""


class ModuleStep(Command):
    """A step of `draft.active`, the unit whose activation is open."""


class Screen(NamedTuple):
    area: Area
    refusal: type[Screened]


class Look(NamedTuple):
    """How a kind of area is drawn."""

    name: str  # its class in a page. The wording `map.key.NAME` explains its sign
    sign: str
    terminal_colour: str
    fill: str
    stroke: str


class Drawing(NamedTuple):
    area: Area
    look: Look


class Module:
    """A rule that the core does not name. It overrides the hooks that it needs."""

    name: ClassVar[str]  # of its folder too
    optional: ClassVar[bool] = False  # off until `use NAME`
    settings: ClassVar[tuple[Setting[Any], ...]] = ()
    slots: ClassVar[tuple[Slot[Any], ...]] = ()
    orders: ClassVar[tuple[type[ModuleOrder], ...]] = ()
    steps: ClassVar[tuple[type[ModuleStep], ...]] = ()
    laws: ClassVar[dict[str, Origin]] = {}  # its rules that have no value to change, for `why`
    wording: ClassVar[dict[str, dict[str, str]]] = {}  # by language

    # What blocks this line of sight?

    def screens(self, game: Game) -> Iterable[Screen]:
        return ()

    # What does this leg meet?

    def land(self, game: Game, unit: Unit) -> Iterable[Area]:
        """The areas on which she runs aground."""
        return ()

    def harms(self, game: Game, at: Position, length: float) -> float | None:
        """How much of that leg she could run before this module would harm her, if it would at all."""
        return None

    def after_leg(self, draft: "Draft", start: Position) -> None:
        """The active unit has come from there, and any grounding is settled."""

    # May she attack, and with what modifiers?

    def attack_refusal(self, game: Game, attacker: Unit, target: Unit, weapon: Weapon, cm: float) -> Refusal | None:
        return None

    def modifiers(self, game: Game, attacker: Unit, target: Unit, weapon: Weapon, cm: float) -> Iterable[Modifier]:
        return ()

    # What runs its course?

    def time_phase(self, draft: "Draft") -> None:
        """After the units' own timers."""

    # Is it over, and who won?

    def is_last_turn(self, game: Game) -> bool:
        return False

    def winner(self, draft: "Draft") -> str | None:
        """Score the game: a side's name, or `draw`. None leaves it to the modules later in the list."""
        return None

    # What is drawn, and shown?

    def drawings(self, game: Known) -> Iterable[Drawing]:
        return ()

    def briefing(self, game: Known) -> Iterable[Fact]:
        """Said when a game opens."""
        return ()

    def status_notes(self, game: Known) -> Iterable[Fact]:
        """Said under the fleets."""
        return ()

    def state_data(self, game: Known) -> Mapping[str, object]:
        """Its keys in the JSON of a state."""
        return {}

    def map_data(self, game: Known) -> Mapping[str, object]:
        return {}
