"""Typed orders. They name units and sides by their whole names."""

from typing import Literal

from admiral_ref.rules.facts.turn import Resting
from admiral_ref.rules.facts.words import Helm, Quarter, Status, WeaponName
from admiral_ref.rules.machinery.commands import LateDice, ModuleOrder, ModuleStep
from admiral_ref.rules.machinery.further_dice import GivenDie
from admiral_ref.rules.model.plane import Reading
from admiral_ref.rules.model.records import Record, replace
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.settings import GunValues
from admiral_ref.rules.model.state import Card, Sources


class Speed(Record):
    knots: int


class Move(Record):
    cm: float | None = None  # None is the rest of her move


class Turn(Record):
    direction: Helm
    degrees: float | None = None  # None is the full turn


class At(Record):
    reading: Reading
    heading: float | None = None


class Tape(Record):
    """What was measured on the table. Each item replaces what the positions say."""

    range: float | None = None
    end_on: bool | None = None
    clear: bool = False
    mod: int = 0
    blocked: bool = False
    raking: bool = False  # the attacker lies end-on from the target
    quarter: Quarter | None = None  # only with `end_on`

    @property
    def on_sight(self) -> bool:
        """Say whether the tape reports the line of sight as either clear or blocked."""
        return self.clear or self.blocked


class Attack(Record):
    weapon: WeaponName
    target: str
    roll: int | None = None
    crit: int | None = None
    tape: Tape = Tape()
    damage: int | None = None  # worked out from the owner's manual, in place of the dice
    then: tuple[GivenDie, ...] = ()


class Bare(Record):
    """A step or an order of one word."""

    word: Literal["done", "withdraw", "aground", "next", "steady", "time", "tape"]
    dice: tuple[LateDice, ...] = ()  # for what the order's run-outs meet


Step = Speed | Move | Turn | At | Attack | Bare | ModuleStep


class Act(Record):
    """A line of steps for one unit."""

    unit: str | None  # None goes on with the open activation
    steps: tuple[Step, ...] = ()


class Deck(Record):
    side: str
    units: tuple[str, ...]


class Initiative(Record):
    dice: tuple[int, ...] = ()
    side: str | None = None


class InitiativeDie(Record):
    """One side's die for the initiative, which is secret until the other's is in."""

    side: str
    die: int | None = None


class Place(Record):
    """An order to set the first unit on a point, and each of the others a gap astern or to starboard of the last."""

    units: tuple[str | None, ...]  # None leaves a place empty
    at: At
    abreast: bool = False
    gap: float = 15.0


class Measure(Record):
    rough: float  # 0 is exact


class Set(Record):
    unit: str
    field: str
    value: float | Status | GunValues  # only a card has any number but a whole one


class Hit(Record):
    unit: str
    hull: int


class Marker(Record):
    unit: str
    name: str
    phases: int | None  # 0 lasts until removed, and None removes it


class Note(Record):
    text: str


class End(Record):
    winner: str | None = None


class Option(Record):
    name: Literal["sequence", "dice", "computer"]
    value: str | None


class Recruit(Record):
    name: str
    model: str
    card: Card
    admiral: int = 0
    left: Resting | None = None  # as a campaign left her


class Enlist(Record):
    """Units for a side: `side` founds it, and `add` joins it."""

    side: str
    recruits: tuple[Recruit, ...]
    new_side: bool
    left_out: tuple[str, ...] = ()  # named too, but lost earlier in the campaign. They are not stored


class Remove(Record):
    unit: str


class Formation(Record):
    units: tuple[str, ...]


class Use(Record):
    modules: tuple[str, ...]


class Table(Record):
    x: float
    y: float


class Reload(Record):
    rules: Ruleset
    sources: Sources
    cards: dict[str, Card]  # by unit


class Force(Record):
    order: "Order"


class AsPlayed(Record):
    """A line that stands because it was played on the table, whatever the order of play and the limits of movement."""

    order: "Order"
    unmoved: tuple[str, ...] = ()  # the units that stay put: any taken for wrecks, or one whose move it interrupts


class WithDice(Record):
    """An order with further dice that belong to no attack. It stands within any `force` or `played`."""

    order: "Order"
    then: tuple[GivenDie, ...]


_Wrapper = Force | AsPlayed | WithDice
_SetUpOrder = Enlist | Remove | Formation | Table | Use | Option | Measure | Reload
_PlayOrder = Deck | Initiative | InitiativeDie | Act | Bare | End
_RefereeOrder = Place | Set | Hit | Marker | Note | _Wrapper
Order = _SetUpOrder | _PlayOrder | _RefereeOrder | ModuleOrder

DONE, WITHDRAW, AGROUND = Bare("done"), Bare("withdraw"), Bare("aground")
NEXT, STEADY, TIME_PHASE, ON_TAPE = Bare("next"), Bare("steady"), Bare("time"), Bare("tape")
BARE_WORDS: dict[str, Bare] = {each.word: each for each in (DONE, WITHDRAW, AGROUND, NEXT, STEADY, TIME_PHASE, ON_TAPE)}


def bare_order(order: Order) -> Order:
    """Return the order without any `force` or `played` before it, or `then` after it."""
    return bare_order(order.order) if isinstance(order, _Wrapper) else order


def word_of(order: object) -> str | None:
    """Return the word of a one-word order, whatever dice follow it, or None for any other order."""
    order = order.order if isinstance(order, WithDice) else order
    return order.word if isinstance(order, Bare) else None


def further_dice_of(order: Order) -> tuple[GivenDie, ...]:
    """Return the order's further dice that belong to no attack."""
    if isinstance(order, WithDice):
        return order.then
    return further_dice_of(order.order) if isinstance(order, _Wrapper) else ()


def with_further_dice(order: Order, then: tuple[GivenDie, ...]) -> Order:
    """Return the order with these further dice, or none, in place of those that belong to no attack."""
    if isinstance(order, Force | AsPlayed):
        return replace(order, order=with_further_dice(order.order, then))
    return WithDice(bare_order(order), then) if then else bare_order(order)


def with_bare_order(order: Order, bare: Order) -> Order:
    """Return `bare` with the same `force`, `played` and `then` as the order has."""
    return replace(order, order=with_bare_order(order.order, bare)) if isinstance(order, _Wrapper) else bare


def steps_of(order: Order) -> tuple[Step, ...]:
    """Return the steps of a unit's line, or none for any other order."""
    bare = bare_order(order)
    return bare.steps if isinstance(bare, Act) else ()


def with_step(order: Order, number: int, *steps: Step) -> Order:
    """Return the order with these steps, or none, in place of the step of that number."""
    act = bare_order(order)
    assert isinstance(act, Act)
    return with_bare_order(order, Act(act.unit, (*act.steps[:number], *steps, *act.steps[number + 1 :])))
