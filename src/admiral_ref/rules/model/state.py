"""A game at one moment. Nothing here is ever changed: each order makes a new one."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar, cast

from admiral_ref.rules.facts import words
from admiral_ref.rules.facts.language import UnknownName, UnknownSide
from admiral_ref.rules.facts.turn import OutOfAction
from admiral_ref.rules.model.covariance import Covariance
from admiral_ref.rules.model.forms import NUMBER, POINT, TEXT, WHOLE, Fields, list_of, or_none
from admiral_ref.rules.model.modifiers import HOUSE, Countdowns, Provenance
from admiral_ref.rules.model.plane import Point, Position
from admiral_ref.rules.model.records import IdentityRecord, with_fast_replace
from admiral_ref.rules.model.ruleset import CATEGORIES, Band, Ruleset
from admiral_ref.rules.model.settings import GunValues, Kind

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.hooks import Module
    from admiral_ref.rules.model.weapons import Weapon

T = TypeVar("T")
CARD_FIELDS = ("category", "length", "beam", "speed", "hull", "armour", "coefficient", "die", "torpedo")
FIGHTING_FIELDS = ("hull", "armour", "coefficient", "die", "torpedo")  # the others may be a real ship's
CARD_LIMITS = {
    "category": (CATEGORIES[0], CATEGORIES[-1]),
    "speed": (0, 1000),
    "hull": (1, 10_000),
    "armour": (0, 1000),
    "coefficient": (0, 1000),
    "torpedo": (0, 1000),
}
MODEL_SIZES = (0.05, 1000)  # the least and the most cm of a length or a beam
TYPED = "typed"  # the source of a card's value that no file gave
MAX_FLEET = 500
MAX_CORNERS = 5000


class CardField(IdentityRecord, Generic[T]):
    """A value that a card may have beside `CARD_FIELDS`. Files, saves, JSON, `set` and the screens follow this."""

    name: str  # its key in files and JSON. The wordings `key.NAME` and `term.card_NAME` give its Italian and its label
    kind: Kind[T]
    default: T
    row: int = 50  # where it stands among the others on a card
    # For a number that she uses up. She starts each battle with all her supplies, but a campaign carries on a lost
    # strength, and only a ship whose card has that strength can be given any.
    counts: Literal["supplies", "strength"] | None = None
    firepower: float = 0  # what each one adds to her attack, in the formula for points
    switches_on: str | None = None  # the module that a card with this value needs
    forces: tuple[tuple[str, int], ...] = ()  # the values of `CARD_FIELDS` that such a card must have
    is_owners: bool = False  # a ruleset declared it, and has its default

    def of(self, card: "Card") -> T:
        """Return this field's value on the card, or its default."""
        for field, value in card.extras:
            if field is self:
                return cast(T, value)
        return self.default

    def put(self, card: "Card", value: T) -> "Card":
        """Return the card with this field set to the value."""
        # In order, and with no default, so that equal cards compare as equal.
        extras = [each for each in (dict(card.extras) | {self: value}).items() if each[1] != each[0].default]
        return card._replace(extras=tuple(sorted(extras, key=lambda each: (each[0].row, each[0].name))))

    def data(self, card: "Card") -> object:
        """Return this field's value on the card as JSON and YAML have it."""
        value = self.of(card)
        if isinstance(value, GunValues):
            return {"coefficient": value.coefficient, "die": f"d{value.die}"}
        return self.kind.form.store(value)

    def figure(self, card: "Card") -> int:
        """Return this field's value on the card as a formula has it. For guns, that is their coefficient."""
        value: Any = self.of(card)
        return value.coefficient if isinstance(value, GunValues) else round(value or 0)


@cache
def owners_field(name: str) -> CardField[int | None]:
    """Return the field for one of a ruleset's `card_values`. It is None on a card that does not give it."""
    kind = Kind("whole or flag", or_none(WHOLE), -1000, 10_000)
    return CardField(name=name, kind=kind, default=None, row=100, is_owners=True)


class Card(NamedTuple):
    category: int
    length: float
    beam: float
    speed: int
    hull: int
    armour: int
    coefficient: int
    die: int  # its faces; 0 for no guns
    torpedo: int
    bands: tuple[Band, ...] = ()  # in place of the ruleset's
    sources: tuple[tuple[str, str], ...] = ()  # the fields that a user gave, each with their source
    extras: tuple[tuple[CardField[Any], Any], ...] = ()
    navy: str = ""  # these two are filled in only for a formula
    kind: str = ""

    def as_printed(self, name: str) -> "Unit":
        """Return a unit whose figures are all as on this card, her speed too."""
        return Unit(name, 0, self, self.hull, self.speed, self.speed, self.coefficient)

    @property
    def is_ours(self) -> bool:
        """Say whether the user gave none of the values that decide a shot."""
        return not any(name in FIGHTING_FIELDS for name, _ in self.sources)

    @property
    def modules_needed(self) -> list[str]:
        return [field.switches_on for field, _ in self.extras if field.switches_on]

    def provenance(self, field: str) -> Provenance:
        """Return where the card's value for that field comes from."""
        return next((Provenance("user", source) for name, source in self.sources if name == field), HOUSE)


class PositionError(NamedTuple):
    """How far a model may be from where we have her. It is seldom further."""

    cm: float = 0.0
    degrees: float = 0.0


NO_ERROR = PositionError()


class Loss(NamedTuple):
    """What one `temporary` critical or damage step takes from a unit while it runs."""

    effect: str
    knots: int
    coefficient: int


@with_fast_replace
class Tally(NamedTuple):
    """What a unit has done and suffered, as far as a later rule may ask. A turn of 0 is never."""

    light_hits: int = 0
    heavy_hits: int = 0
    steps_taken: tuple[str, ...] = ()  # of the ruleset's damage steps
    used: Countdowns = ()  # of what she carries, such as mines
    turned_in: int = 0
    fired_in: int = 0  # any guns
    aimed_at: Countdowns = ()  # her main guns' targets of that turn and the one before, each with its turn
    fired_at_in: int = 0
    times_fired_at: int = 0  # by guns, in that turn
    left_by: words.Edge | Literal[""] = ""
    lasting: Countdowns = ()  # how many she has of each damage step, and of each critical that runs, with no timer
    suffered: tuple[str, ...] = ()  # the criticals that did all their harm at once
    ceilings: Countdowns = ()  # on her speed, by the effect that set each
    knots_held: int = 0  # what those take from her maximum while they last
    losses: tuple[Loss, ...] = ()  # that she will get back, oldest first
    shortfall: tuple[int, int] = (0, 0)  # the knots and the coefficient that losses could not take meanwhile, at 0
    speeds_before: tuple[int, int, int] = (0, 0, 0)  # her card's, her maximum and her own, until `set` made her fixed


@with_fast_replace
class Unit(NamedTuple):
    name: str
    side: int
    card: Card
    hull: int
    speed: int
    max_speed: int
    coefficient: int
    status: words.Status = words.AFLOAT
    at: Position | None = None
    run: float = 0.0  # cm since her last turn
    timers: Countdowns = ()
    markers: Countdowns = ()  # a count of 0 lasts until it is removed
    acted: bool = False  # her card has been turned this turn
    fired: tuple[words.SpentOn, ...] = ()  # her attacks of this turn
    admiral: int = 0
    formation: str = ""
    model: str = ""  # the ship or class in the catalogue that her card came from
    overrides: tuple[str, ...] = ()  # the fields of her card that the scenario or `set` gave
    leeway: PositionError = NO_ERROR  # how far off she is allowed to be, when a move of hers is checked
    stopped_short: bool = False  # of a shore or the edge, by our reckoning, and not measured since
    tally: Tally = Tally()
    starting_hull: int | None = None  # if she began the battle damaged
    covariance: Covariance | None = None  # None if her position is exact, or her saved game kept none
    measurement_due: bool = False  # a go of hers ended with her error over `measure_beyond`

    @property
    def uncertainty(self) -> Covariance:
        """Return the unit's covariance, or one made from her leeway if she has none."""
        return self.covariance or Covariance.of_errors(*self.leeway)

    @property
    def error(self) -> PositionError:
        """Return how far off the unit may be: she is further about once in 20 times."""
        if (covariance := self.covariance) is None:
            return self.leeway
        return PositionError(covariance.radius, covariance.degrees)

    @property
    def needs_measuring(self) -> bool:
        return self.stopped_short or (self.measurement_due and self.status == words.AFLOAT)

    def left(self, store: str, at_first: int) -> int:
        """Return how many the unit has left of a store that she uses up, such as smoke."""
        return max(0, at_first - dict(self.tally.used).get(store, 0))

    def remaining(self, field: CardField[int]) -> int:
        """Return how many the unit has left of a count on her card."""
        return self.left(field.name, field.of(self.card))

    def with_remaining(self, field: CardField[int], count: int) -> "Unit":
        """Return the unit with that many left of a count on her card."""
        used = with_count(self.tally.used, field.name, field.of(self.card) - count or None)
        return self.with_tally(used=used)

    def after_using(self, store: str, amount: int = 1) -> "Unit":
        """Return the unit with that much more of a store used up."""
        used = self.tally.used
        return self.with_tally(used=with_count(used, store, dict(used).get(store, 0) + amount or None))

    def with_tally(self, **counts: Any) -> "Unit":
        """Return the unit with these fields of her tally changed."""
        return self._replace(tally=self.tally._replace(**counts))

    @property
    def full_speed(self) -> int:
        """Return the maximum speed that the unit will have once no ceiling holds her back."""
        return self.max_speed + self.tally.knots_held

    @property
    def states(self) -> dict[str, int]:
        """Return how many the unit has of each critical, damage step, timer and marker."""
        ones = dict.fromkeys([name for name, _ in self.timers + self.markers], 1)
        if self.status in (words.WRECK, words.SUNK):
            return ones
        return ones | dict.fromkeys(self.tally.suffered, 1) | dict(self.tally.lasting)

    def has(self, name: str) -> int:
        """Return how many the unit has of that critical, damage step, timer or marker."""
        tally = self.tally
        return self.states.get(name, 0) if self.timers or self.markers or tally.lasting or tally.suffered else 0

    def timer(self, name: str) -> int:
        """Return the time phases left on the unit's timer of that name, or 0 if it is not running."""
        return next((count for timer, count in self.timers if timer == name), 0)


class Area(NamedTuple):
    """A shape on the table. With no outline it is a true circle. With one, the circle merely encloses it."""

    name: str
    centre: Point
    radius: float
    outline: tuple[Point, ...] = ()


AREA_FORM = Fields(Area, name=TEXT, centre=POINT, radius=NUMBER, outline=list_of(POINT)).form


@with_fast_replace
class Activation(NamedTuple):
    unit: str
    moved: float = 0.0
    speed_changed: bool = False
    under_way: bool = False  # she has moved, turned or attacked
    turned: bool = False
    measured: bool = False  # her last movement step was `at`
    allowance: float | None = None  # degrees that are left to her since her first `at`
    spent: bool = False  # her move is over, whatever her speed
    slack: PositionError = NO_ERROR  # what her rough measurements so far may add to her distance and turning
    pace: float = 1.0  # the share of her speed that she covers
    after_a_leg: bool = False  # under `measure rough`, her last step was `move`


class Sources(NamedTuple):
    """The user's own files that are in force, so that `rules reload` can find them again."""

    rules: str | None = None
    ships: tuple[str, ...] = ()
    config: str | None = None  # the admiral.yaml that named some of them


@with_fast_replace
class Game(NamedTuple):
    rules: Ruleset
    sources: Sources = Sources()
    name: str = ""
    table: Point = (240.0, 180.0)
    sides: tuple[str, ...] = ()
    units: tuple[Unit, ...] = ()
    turn: int = 1
    under_way: bool = False  # this turn's initiative is settled
    next_side: int = 0
    activation: Activation | None = None
    deck_entered: tuple[bool, bool] = (False, False)
    die_entered: tuple[bool, bool] = (False, False)  # for the initiative, where each side gives its own
    initiative_dice: tuple[int, int] = (0, 0)
    initiative_tied: bool = False  # so this is a second roll
    winner: str | None = None
    ended_by: words.Ending | Literal[""] = ""
    time_done: bool = False  # it ended in this turn's time phase, which must not run again if it is resumed
    loose: bool = False
    real_dice: bool = False
    rough: float = 0.0  # how far off a fresh measurement may be; 0 under `measure exact`
    computer: str | None = None
    decks: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    seed: int = 0
    dice_used: int = 0
    switched_on: tuple[str, ...] = ()  # the optional modules in use
    shared_go: tuple[str, ...] = ()  # the units on the last card turned, if it was one for several
    slots: tuple[tuple[str, Any], ...] = ()  # what the modules keep, by the key of each `Slot`

    @property
    def modules(self) -> "tuple[Module, ...]":
        """Return the modules in use, in the order in which their hooks are asked."""
        return self.rules.modules.on(self.switched_on)

    def modules_with(self, hook: Callable[..., object]) -> "tuple[Module, ...]":
        """Return the modules in use that override that hook, so that a plain game asks nobody."""
        return self.rules.modules.overriding(self.switched_on, hook)

    @property
    def weapons(self) -> "dict[words.WeaponName, Weapon]":
        return self.rules.weapons_under(self.switched_on)

    @property
    def timer_names(self) -> tuple[str, ...]:
        return (*self.rules.timer_names, *(name for module in self.modules for name in module.timers))

    @property
    def marker_names(self) -> tuple[str, ...]:
        """Return the names of the markers that some rule tests for."""
        names = (*self.rules.marker_names, *(name for module in self.modules for name in module.markers))
        return tuple(name for name in dict.fromkeys(names) if name not in self.timer_names)

    def with_modules(self, *modules: str) -> "Game":
        """Return the game with these optional modules on, and any that its ruleset or its cards call for."""
        needed = (name for unit in self.units for name in unit.card.modules_needed)
        names = tuple(dict.fromkeys((*self.switched_on, *modules, *self.rules.uses, *needed)))
        return self if names == self.switched_on else self._replace(switched_on=names)

    def unit(self, name: str) -> Unit:
        """Return the unit of exactly that name, or raise `UnknownName`."""
        for unit in self.units:
            if unit.name == name:
                return unit
        raise UnknownName(name=name)

    def side_number(self, name: str) -> int:
        """Return the index of the side of that name, or raise `UnknownSide`."""
        if name not in self.sides:
            raise UnknownSide(name=name, sides=list(self.sides))
        return self.sides.index(name)

    def in_action(self, side: int) -> list[Unit]:
        """List the side's units that are afloat and have not withdrawn."""
        return [unit for unit in self.units if unit.side == side and unit.status == words.AFLOAT]

    def waiting(self, side: int) -> list[Unit]:
        """List the side's units whose cards are still to be turned, in the scenario's order."""
        return [unit for unit in self.units if unit.side == side and not unit.acted and unit.status == words.AFLOAT]

    @property
    def rest_of_the_go(self) -> list[Unit]:
        """List the units on the shared card just turned that have yet to act. They go before any other."""
        if not self.shared_go or self.loose:
            return []
        return [
            unit
            for unit in self.units
            if unit.name in self.shared_go and not unit.acted and unit.status == words.AFLOAT
        ]

    def may_go_next(self, side: int) -> list[Unit]:
        """List the units that may act next for the side that draws next, as far as one can tell without its deck."""
        return self.rest_of_the_go or self.waiting(side)

    def may_stack(self, side: int) -> bool:
        """Say whether the side may still put its deck in order: only until it first rolls for the initiative."""
        return not (self.under_way or self.die_entered[side] or self.initiative_tied)

    def turns_a_card(self, side: int) -> bool:
        """Say whether that side's next go begins with the top card of its deck."""
        return self.deck_entered[side] and not self.rest_of_the_go

    @property
    def turn_of_a_step(self) -> int:
        """Return the turn to which a step taken now belongs. One forced before the initiative is the last turn's."""
        return self.turn if self.under_way else self.turn - 1

    @property
    def has_positions(self) -> bool:
        return any(unit.at for unit in self.units)

    @property
    def active(self) -> Unit | None:
        """Return the unit whose activation is open, if any."""
        return self.unit(self.activation.unit) if self.activation else None

    @property
    def side_to_play(self) -> int | None:
        """Return the side that is acting or draws next, or None if no card is left or the battle is not under way."""
        if self.winner is not None or not self.under_way:
            return None
        if self.activation:
            return self.unit(self.activation.unit).side
        return self.side_to_draw

    @property
    def side_to_draw(self) -> int | None:
        """Return the side whose card is turned next, once any open activation has ended, or None if none is left."""
        if self.shared_go and (mates := self.rest_of_the_go):
            return mates[0].side
        other = None
        for unit in self.units:
            if not unit.acted and unit.status == words.AFLOAT:
                if unit.side == self.next_side:
                    return unit.side
                other = unit.side
        return other

    @property
    def phase(self) -> words.Phase:
        if self.winner is not None:
            return words.OVER
        if not self.under_way:
            return words.TACTICAL
        return words.TIME if self.side_to_play is None else words.OPERATIONAL


def with_count(counts: Countdowns, name: str, count: int | None) -> Countdowns:
    """Return the counts with one of them set by its name, or removed if `count` is None."""
    others = tuple(each for each in counts if each[0] != name)
    return others if count is None else (*others, (name, count))


def require_in_action(unit: Unit) -> Unit:
    """Return the unit if she is afloat, or raise `OutOfAction`."""
    if unit.status != words.AFLOAT:
        raise OutOfAction(unit=unit.name, status=unit.status)
    return unit
