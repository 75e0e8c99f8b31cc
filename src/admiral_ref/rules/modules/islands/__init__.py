"""Islands. They block every line of sight, and ships run aground on them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import Screened
from admiral_ref.rules.facts.turn import TooMany
from admiral_ref.rules.machinery.commands import Arguments, ModuleOrder, TypedArea
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import AreaStyle, Drawing, Module, Screen, Slot, seen_by_all
from admiral_ref.rules.machinery.scenario_keys import SHAPE_KEYS, Node, ScenarioKey, ScenarioValues
from admiral_ref.rules.model.forms import list_of
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import AREA_FORM, Area, Game, Unit
from admiral_ref.rules.modules.islands.wording import WORDING

if TYPE_CHECKING:
    from admiral_ref.rules.facts.json_shapes import AreaData, IslandsData

MAX_ISLANDS = 200
ISLANDS = Slot[tuple[Area, ...]]("islands", list_of(AREA_FORM), (), seen_by_all)
LAND = AreaStyle("land", "#", "green", fill="#d9cfa5", stroke="#7d7346")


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
        """Add the island to the game, or refuse if there are too many or its outline is unsound."""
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


def _read_islands(game: Game, read: ScenarioValues, node: Node) -> Game:
    """Return the game with the islands that a scenario lists."""
    islands = []
    for number, item in enumerate(read.items(node, "islands", MAX_ISLANDS), 1):
        faults, fields = len(read.faults), read.fields(item, "island", SHAPE_KEYS)
        name = read.name(fields.get("name"), "name") or f"#{number}"
        if len(read.faults) == faults and (island := read.shape(game, item, fields, name)):
            islands.append(island)
    return ISLANDS.put(game, tuple(islands))


def _islands_as_json(game: Game) -> "list[AreaData]":
    return [shape_data(island) for island in ISLANDS.of(game)]


class Islands(Module):
    name = "islands"
    role = "always"
    slots = (ISLANDS,)
    scenario_keys = (ScenarioKey("islands", _read_islands, _islands_as_json),)
    orders = (AddIsland,)
    wording = WORDING

    def screens(self, game: Game) -> Iterable[Screen]:
        return [Screen(island, BlockedByIsland, is_land=True) for island in ISLANDS.of(game)]

    def land(self, game: Game, unit: Unit) -> Iterable[Area]:
        return ISLANDS.of(game)

    def drawings(self, game: Known) -> Iterable[Drawing]:
        return [Drawing(island, LAND) for island in ISLANDS.of(game)]

    def map_data(self, game: Known) -> "IslandsData":
        return {"islands": _islands_as_json(game)}


def shape_data(shape: Area) -> "AreaData":
    """Return the shape of an island or an area as the JSON and a scenario have it."""
    if shape.outline:
        return {"name": shape.name, "outline": [list(point) for point in shape.outline]}
    return {"name": shape.name, "centre": list(shape.centre), "radius": shape.radius}
