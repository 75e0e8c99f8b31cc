"""Islands. They block every line of sight, and ships run aground on them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import Screened
from admiral_ref.rules.facts.turn import TooMany
from admiral_ref.rules.machinery.commands import Arguments, ModuleOrder, TypedArea
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Drawing, Look, Module, Screen, Slot, seen_by_all
from admiral_ref.rules.model.forms import list_of
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import AREA_FORM, Area, Game, Unit
from admiral_ref.rules.modules.islands.wording import WORDING

if TYPE_CHECKING:
    from admiral_ref.json_shapes import AreaData, IslandsData

MAX_ISLANDS = 200
ISLANDS = Slot[tuple[Area, ...]]("islands", list_of(AREA_FORM), (), seen_by_all)
LAND = Look("land", "#", "green", fill="#d9cfa5", stroke="#7d7346")


class IslandAdded(Fact, key="island_added"):
    island: str
    x: float
    y: float
    radius: float


class IslandOutlined(Fact, key="island_outlined"):
    island: str
    x: float
    y: float
    corners: int


class BlockedByIsland(Screened, code="no_line_of_sight", variant="island"): ...


class AddIsland(ModuleOrder):
    words = ("island", "isola")
    typed: TypedArea

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        return cls(arguments.area())

    def arguments(self) -> tuple[TypedArea]:
        return (self.typed,)

    def carry_out(self, draft: Draft) -> None:
        islands = ISLANDS.of(draft.game)
        if len(islands) >= MAX_ISLANDS:
            raise TooMany(limit=MAX_ISLANDS)
        island = self.typed.area(draft.game.table, f"#{len(islands) + 1}")
        draft.keep(ISLANDS, (*islands, island))
        x, y = island.centre
        if island.outline:
            draft.say(IslandOutlined(island=island.name, x=x, y=y, corners=len(island.outline)))
        else:
            draft.say(IslandAdded(island=island.name, x=x, y=y, radius=island.radius))


class Islands(Module):
    name = "islands"
    slots = (ISLANDS,)
    orders = (AddIsland,)
    wording = WORDING

    def screens(self, game: Game) -> Iterable[Screen]:
        return [Screen(island, BlockedByIsland, is_land=True) for island in ISLANDS.of(game)]

    def land(self, game: Game, unit: Unit) -> Iterable[Area]:
        return ISLANDS.of(game)

    def drawings(self, game: Known) -> Iterable[Drawing]:
        return [Drawing(island, LAND) for island in ISLANDS.of(game)]

    def map_data(self, game: Known) -> "IslandsData":
        return {"islands": [island_data(island) for island in ISLANDS.of(game)]}


def island_data(island: Area) -> "AreaData":
    """As the JSON and a scenario have it."""
    if island.outline:
        return {"name": island.name, "outline": [list(point) for point in island.outline]}
    return {"name": island.name, "centre": list(island.centre), "radius": island.radius}


MODULE = Islands()
