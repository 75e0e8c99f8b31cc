"""What smoke, shoals, mines and barrages share: areas that may come at any time, and may run out."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self, get_args

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.turn import TooMany
from admiral_ref.rules.machinery.commands import Argument, Arguments, ModuleOrder, TypedArea
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import AreaStyle, Drawing, Module, Slot
from admiral_ref.rules.machinery.scenario_keys import SHAPE_KEYS, Node, ScenarioKey, ScenarioValues
from admiral_ref.rules.model.forms import FLAG, TEXT, WHOLE, Fields, list_of, one_of, or_none
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.rules.model.state import AREA_FORM, Area, Game
from admiral_ref.rules.modules.areas.wording import WORDING
from admiral_ref.rules.modules.islands import shape_data

if TYPE_CHECKING:
    from admiral_ref.rules.facts.json_shapes import AreaData, ZoneData, ZonesData

ZoneKind = Literal["smoke", "shoal", "minefield", "barrage"]
MAX_ZONES = 1000
_MOST_IN_A_LIST = 500
_TIMER = dict.fromkeys(("timer", "durata"), True)
_STYLES: dict[ZoneKind, AreaStyle] = {
    "smoke": AreaStyle("smoke", "%", "white", fill="#8c949c59", stroke="#80808080"),
    "shoal": AreaStyle("shoal", "~", "yellow", fill="#9fd8cf", stroke="#4d9a8e"),
    "minefield": AreaStyle("minefield", "*", "magenta", fill="#b04ab040", stroke="#8a2f8a"),
    "barrage": AreaStyle("barrage", "=", "magenta", fill="#e0701059", stroke="#b35400"),
}


class Zone(NamedTuple):
    """A patch of smoke, shoal, mines or barrage. The manual calls it an area, but in the code `Area` is its shape."""

    name: str
    kind: ZoneKind
    shape: Area | None  # None if its maker had no position
    timer: int = 0  # 0 stays
    maker: str = ""  # the unit
    strength: int = 0  # 0 is the ruleset's
    grounds_from: int = 0  # likewise
    side: int | None = None
    hidden: bool = False


def _zones_seen_by(zones: tuple[Zone, ...], seat: Seat) -> tuple[Zone, ...]:
    return tuple([each for each in zones if not each.hidden or (seat.side is not None and each.side == seat.side)])


_ZONE = Fields(
    Zone,
    None,
    "timer maker strength grounds_from side hidden",
    name=TEXT,
    kind=one_of(get_args(ZoneKind)),
    shape=or_none(AREA_FORM),
    timer=WHOLE,
    maker=TEXT,
    strength=WHOLE,
    grounds_from=WHOLE,
    side=or_none(WHOLE),
    hidden=FLAG,
)
ZONES = Slot[tuple[Zone, ...]]("areas", list_of(_ZONE.form), (), _zones_seen_by)


class OfZone(Fact):
    area: str
    phases: int


class ZoneAdded(OfZone, key="area_added", event=True, cites="areas"):
    x: float
    y: float


class ZoneLasts(OfZone, key="area_lasts", detail=True): ...


class ZoneCounted(OfZone, key="area_counted", detail=True, cites="areas"): ...


class ZoneGone(OfZone, key="area_gone", detail=True): ...


class ZoneListed(Fact, key="area_listed"):
    area: str
    timer: str


class AddZone(ModuleOrder):
    """The referee's order for an area of one kind."""

    kind: ClassVar[ZoneKind]
    module: ClassVar[str]
    typed: TypedArea
    timer: int = 0

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        typed = arguments.area(tuple(_TIMER))
        return cls(typed, arguments.whole(1) if arguments.any_of(_TIMER) else 0)

    def arguments(self) -> tuple[Argument, ...]:
        return (self.typed, "timer", self.timer) if self.timer else (self.typed,)

    def carry_out(self, draft: Draft) -> None:
        draft.switch_on(self.module)
        shape = self.typed.area(draft.game.table, "")
        zone = add_zone(draft, Zone(shape.name, self.kind, shape, self.timer))
        draft.say(ZoneAdded(area=zone.name, phases=zone.timer, x=shape.centre[0], y=shape.centre[1]))
        draft.say(*lifetime_facts(zone))


def _with_unique_name(zone: Zone, others: Iterable[Zone]) -> Zone:
    """Return the zone with a name that no other has. A hidden one takes its place, as a number would tell of others."""
    taken, name = {each.name for each in others}, zone.name
    if zone.hidden and zone.shape and not name:
        name = "{} #{:.0f}-{:.0f}".format(zone.kind, *zone.shape.centre)
    if not name or name in taken:
        numbered = (f"{name or zone.kind} #{number}" for number in count(2 if name else 1))
        name = next(each for each in numbered if each not in taken)
    return zone._replace(name=name, shape=zone.shape._replace(name=name) if zone.shape else None)


def add_zone(draft: Draft, zone: Zone) -> Zone:
    """Add the zone to the draft's game under a unique name, and return it so named. Refuse more than `MAX_ZONES`."""
    zones = ZONES.of(draft.game)
    if sum(not each.hidden for each in zones) >= MAX_ZONES:
        raise TooMany(limit=MAX_ZONES)
    zone = _with_unique_name(zone, zones)
    draft.keep(ZONES, (*zones, zone))
    return zone


def lifetime_facts(zone: Zone) -> list[Fact]:
    """Return the fact that says how long the zone lasts, or none if it stays."""
    return [ZoneLasts(area=zone.name, phases=zone.timer)] if zone.timer else []


def _listing_fact(zone: Zone) -> ZoneListed:
    """Return the fact that lists the zone by its name, with any timer."""
    return ZoneListed(area=zone.name, timer=f" ({zone.timer})" if zone.timer else "")


def _zone_as_json(zone: Zone) -> "ZoneData":
    shape: AreaData = shape_data(zone.shape) if zone.shape else {"name": zone.name}
    return {**shape, "kind": zone.kind, "timer": zone.timer or None}


def zones_key(name: str, kind: ZoneKind, own_keys: tuple[str, ...]) -> ScenarioKey:
    """Declare a scenario's list of the areas of one kind. Each has a shape and a timer, and may have `own_keys`."""

    def read_zones(game: Game, read: ScenarioValues, node: Node) -> Game:
        for item in read.items(node, name, _MOST_IN_A_LIST):
            if zone := _read_zone(game, read, item, kind, read.fields(item, name, (*SHAPE_KEYS, "timer", *own_keys))):
                game = ZONES.put(game, (*ZONES.of(game), _with_unique_name(zone, ZONES.of(game))))
        return game

    def write_zones(game: Game) -> list[dict[str, Any]]:
        of_this_kind = (each for each in ZONES.of(game) if each.kind == kind)
        return [_as_scenario_entry(game, each, each.shape) for each in of_this_kind if each.shape]

    return ScenarioKey(name, read_zones, write_zones)


def _read_zone(game: Game, read: ScenarioValues, node: Node, kind: ZoneKind, fields: dict[str, Node]) -> Zone | None:
    """Read one area of a scenario, or note a fault and return None."""
    name = read.name(fields.get("name"), "name")
    if node.pairs is None or (shape := read.shape(game, node, fields, name or kind)) is None:
        return None

    def whole_or_zero(key: str, most: int = 1000) -> int:
        return read.whole(fields[key], key, 1, most) if key in fields and not read.is_none(fields[key]) else 0

    side = read.side(game, fields["side"]) if "side" in fields else None
    hidden = "hidden" in fields and read.flag(fields["hidden"], "hidden")
    timer, strength, grounds_from = whole_or_zero("timer"), whole_or_zero("strength"), whole_or_zero("grounds_from", 5)
    return Zone(name, kind, shape, timer, strength=strength, grounds_from=grounds_from, side=side, hidden=hidden)


def _as_scenario_entry(game: Game, zone: Zone, shape: Area) -> dict[str, Any]:
    side = None if zone.side is None else game.sides[zone.side]
    extras = {key: getattr(zone, key) for key in ("timer", "strength", "grounds_from", "hidden")} | {"side": side}
    return {**shape_data(shape), **{key: value for key, value in extras.items() if value}}


class Areas(Module):
    name = "areas"
    role = "shared"
    slots = (ZONES,)
    fixed_rules = ("areas",)
    wording = WORDING

    def time_phase(self, draft: Draft) -> None:
        """Count down each zone's timer, and remove the zones whose time is up."""
        zones = ZONES.of(draft.game)
        if any(each.timer for each in zones):
            for each in zones:
                if each.timer and not each.hidden:
                    draft.say((ZoneCounted if each.timer > 1 else ZoneGone)(area=each.name, phases=each.timer - 1))
            draft.keep(ZONES, tuple(each._replace(timer=max(0, each.timer - 1)) for each in zones if each.timer != 1))

    def drawings(self, game: Known) -> Iterable[Drawing]:
        # What the ships leave behind goes unlabelled, or the names would crowd them off the chart.
        return [
            Drawing(each.shape._replace(name="") if each.maker else each.shape, _STYLES[each.kind])
            for each in ZONES.of(game)
            if each.shape
        ]

    def briefing(self, game: Known) -> Iterable[Fact]:
        return [_listing_fact(each) for each in ZONES.of(game) if each.timer and not each.maker]

    def status_notes(self, game: Known) -> Iterable[Fact]:
        return [_listing_fact(each) for each in ZONES.of(game)]

    def expectations(self, game: Game) -> Mapping[str, object]:
        return {"areas": len(ZONES.of(game))}

    def state_data(self, game: Known) -> "ZonesData":
        return {"areas": [_zone_as_json(each) for each in ZONES.of(game)]}

    def map_data(self, game: Known) -> "ZonesData":
        return self.state_data(game)
