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
        """Return the area on a table of that size, called `unnamed` if it has no name. Refuse an unsound outline."""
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

    def positive(self) -> float:
        """Read a number above zero."""

    def whole(self, least: int) -> int:
        """Read a whole number that is no less than `least`."""

    def rest(self) -> str:
        """Read the rest of the line as free text, which must not be missing."""

    def area(self, before: Sequence[str] = ()) -> TypedArea:
        """Read a circle or an outline, stopping at any word in `before`."""

    def one_of(self, forms: dict[str, T]) -> T:
        """Read one of these words, and return what it stands for."""

    def text(self) -> str:
        """Read one word, or several in quotes."""

    def unit(self) -> str:
        """Read a unit's name, and return it in full."""

    def side(self, keep: int) -> str:
        """Read a side's name, leaving at least `keep` words after it, and return it in full."""

    def titled_units(self) -> Names:
        """Read a title, a colon and a list of units."""

    # These return None, and read nothing, unless such a word, die or unit comes next.

    def any_of(self, forms: dict[str, T]) -> T | None:
        """Read one of these words and return what it stands for, or return None if none comes next."""

    def any_die(self) -> int | None:
        """Read a die's result, or return None if no number comes next."""

    def any_unit(self, unless: Sequence[str] = ()) -> str | None:
        """Read a unit's name, or return None if the next word is missing, a number, a keyword or in `unless`."""


class Command(Record):
    words: ClassVar[tuple[str, ...]]  # its keyword first, and the Italian last
    followed_by: ClassVar[tuple[str, ...]] = ()  # for completion

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        """Read the command from the words that follow its keyword."""
        return cls()

    def arguments(self) -> tuple[Argument, ...]:
        """Return the arguments to write after the command's keyword, from which `read` would make it again."""
        return ()

    def renamed(self, unit: Callable[[str], str]) -> Self:
        """Return the command with each unit's name in it passed through `unit`."""
        return self

    def carry_out(self, draft: "Draft") -> None:
        """Apply the command to the draft's game and say what happened, or raise a refusal."""
        raise NotImplementedError


class ModuleOrder(Command):
    """A line of its own, which the referee may give at any time."""

    # Who else may: nobody, or a side for its own units.
    given_by: ClassVar[Literal["referee", "owner"]] = "referee"

    def with_sides_renamed(self, side: Callable[[str], str]) -> Self:
        """Return the order with each side's name in it passed through `side`."""
        return self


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
