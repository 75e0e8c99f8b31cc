"""Typed orders. They name units and sides by their whole names."""

from dataclasses import dataclass, replace
from typing import Literal

from admiral_ref.rules.facts.words import Helm, Status, WeaponName
from admiral_ref.rules.machinery.hooks import ModuleOrder, ModuleStep
from admiral_ref.rules.model.plane import Reading
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Card, Sources


@dataclass(frozen=True)
class Speed:
    knots: int


@dataclass(frozen=True)
class Move:
    cm: float


@dataclass(frozen=True)
class Turn:
    direction: Helm
    degrees: float | None = None  # None is the full turn


@dataclass(frozen=True)
class At:
    reading: Reading
    heading: float | None = None


@dataclass(frozen=True)
class Tape:
    """What was measured on the table. Each item replaces what the positions say."""

    range: float | None = None
    end_on: bool | None = None
    clear: bool = False
    mod: int = 0
    blocked: bool = False

    @property
    def on_sight(self) -> bool:
        """Whether it says anything of the line of sight."""
        return self.clear or self.blocked


@dataclass(frozen=True)
class Attack:
    weapon: WeaponName
    target: str
    roll: int | None = None
    crit: int | None = None
    tape: Tape = Tape()
    damage: int | None = None  # worked out from the owner's manual, in place of the dice


@dataclass(frozen=True)
class Bare:
    """A step or an order of one word."""

    word: Literal["done", "withdraw", "aground", "next", "steady", "time", "tape"]


Step = Speed | Move | Turn | At | Attack | Bare | ModuleStep


@dataclass(frozen=True)
class Act:
    unit: str | None  # None goes on with the open activation
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Deck:
    side: str
    units: tuple[str, ...]


@dataclass(frozen=True)
class Initiative:
    dice: tuple[int, ...] = ()
    side: str | None = None


@dataclass(frozen=True)
class Place:
    """The first unit on the point, and each of the others a gap astern or to starboard of the last."""

    units: tuple[str | None, ...]  # None leaves a place empty
    at: At
    abreast: bool = False
    gap: float = 15.0


@dataclass(frozen=True)
class Measure:
    rough: float  # 0 is exact


@dataclass(frozen=True)
class Set:
    unit: str
    field: str
    value: int | Status


@dataclass(frozen=True)
class Hit:
    unit: str
    hull: int


@dataclass(frozen=True)
class Marker:
    unit: str
    name: str
    phases: int | None  # 0 lasts until removed, and None removes it


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class End:
    winner: str | None = None


@dataclass(frozen=True)
class Option:
    name: Literal["sequence", "dice", "computer"]
    value: str | None


@dataclass(frozen=True)
class Recruit:
    name: str
    model: str
    card: Card
    admiral: int = 0


@dataclass(frozen=True)
class Enlist:
    """Units for a side: `side` founds it, and `add` joins it."""

    side: str
    recruits: tuple[Recruit, ...]
    new_side: bool


@dataclass(frozen=True)
class Formation:
    units: tuple[str, ...]


@dataclass(frozen=True)
class Use:
    modules: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    x: float
    y: float


@dataclass(frozen=True)
class Reload:
    rules: Ruleset
    sources: Sources
    cards: dict[str, Card]  # by unit


@dataclass(frozen=True)
class Force:
    order: "Order"


@dataclass(frozen=True)
class AsPlayed:
    """A line that stands because it was played on the table, whatever the order of play and the limits of movement."""

    order: "Order"
    lying: tuple[str, ...] = ()  # units that were taken for wrecks, and so were not moved


Order = (
    Act
    | Bare
    | Deck
    | Initiative
    | Place
    | Set
    | Hit
    | Marker
    | Note
    | End
    | Option
    | Enlist
    | Formation
    | Use
    | ModuleOrder
    | Table
    | Reload
    | Force
    | AsPlayed
    | Measure
)

DONE, WITHDRAW, AGROUND = Bare("done"), Bare("withdraw"), Bare("aground")
NEXT, STEADY, TIME_PHASE, ON_TAPE = Bare("next"), Bare("steady"), Bare("time"), Bare("tape")
BARE_WORDS: dict[str, Bare] = {each.word: each for each in (DONE, WITHDRAW, AGROUND, NEXT, STEADY, TIME_PHASE, ON_TAPE)}


def bare_order(order: Order) -> Order:
    """Without any `force` or `played` before it."""
    return bare_order(order.order) if isinstance(order, Force | AsPlayed) else order


def with_bare_order(order: Order, bare: Order) -> Order:
    return replace(order, order=with_bare_order(order.order, bare)) if isinstance(order, Force | AsPlayed) else bare


def steps_of(order: Order) -> tuple[Step, ...]:
    bare = bare_order(order)
    return bare.steps if isinstance(bare, Act) else ()


def with_step(order: Order, number: int, *steps: Step) -> Order:
    """With these steps, or none, in place of that one."""
    act = bare_order(order)
    assert isinstance(act, Act)
    return with_bare_order(order, Act(act.unit, (*act.steps[:number], *steps, *act.steps[number + 1 :])))
