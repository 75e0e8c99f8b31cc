"""A module's own orders, steps and questions: how each is read, written and carried out."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Protocol, Self, TypeVar

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.language import UnsoundOutline
from admiral_ref.rules.model.geometry import is_sound_outline, outlined_area
from admiral_ref.rules.model.plane import Point, Reading
from admiral_ref.rules.model.records import Record
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Area

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.draft import Draft

T = TypeVar("T")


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


class Names(NamedTuple):
    """Units, to be written as a list. With a title, as `Wolves: Lupo, Lince`."""

    units: tuple[str, ...]
    title: str = ""


class Quoted(NamedTuple):
    text: str


Argument = float | str | TypedArea | Names | Quoted


class Arguments(Protocol):
    """The words after a keyword. Each method reads the next, or refuses the line."""

    def positive(self) -> float: ...
    def whole(self, least: int) -> int: ...
    def rest(self) -> str: ...
    def area(self, before: Sequence[str] = ()) -> TypedArea: ...
    def one_of(self, forms: dict[str, T]) -> T: ...
    def text(self) -> str: ...
    def unit(self) -> str: ...
    def titled_units(self) -> Names: ...

    # These read it only if it comes next.

    def any_of(self, forms: dict[str, T]) -> T | None: ...
    def any_die(self) -> int | None: ...
    def any_unit(self, unless: Sequence[str] = ()) -> str | None: ...


class Command(Record):
    words: ClassVar[tuple[str, ...]]  # its keyword first, and the Italian last
    followed_by: ClassVar[tuple[str, ...]] = ()  # for completion

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        return cls()

    def arguments(self) -> tuple[Argument, ...]:
        """What `read` would take to make it again."""
        return ()

    def renamed(self, unit: Callable[[str], str]) -> Self:
        """With other names for the units in it."""
        return self

    def carry_out(self, draft: "Draft") -> None:
        raise NotImplementedError


class ModuleOrder(Command):
    """A line of its own, which the referee may give at any time."""

    # Who else may: nobody, or a side for its own units.
    given_by: ClassVar[Literal["referee", "owner"]] = "referee"


class ModuleStep(Command):
    """A step of `draft.active`, the unit whose activation is open."""


class LateDice(ModuleStep):
    """A step with the dice for what an earlier part of the line ran into. It is carried out only if nothing did."""

    meant_for: str | None = None  # with this it is only ever that unit's dice, wherever it stands in the line


class ModuleQuestion(Command):
    """A line that changes nothing, which any seat may give."""

    def answer(self, game: Known) -> tuple[Any, Sequence[Fact]]:
        """Return the answer as JSON, and as facts to be read."""
        raise NotImplementedError
