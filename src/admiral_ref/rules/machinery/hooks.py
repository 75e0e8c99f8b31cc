"""Where a module meets the core. docs/development/architecture.md builds one, step by step."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, cast

from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import Screened
from admiral_ref.rules.machinery.commands import ModuleOrder, ModuleQuestion, ModuleStep
from admiral_ref.rules.machinery.scenario_keys import ScenarioKey
from admiral_ref.rules.model.forms import StoredForm
from admiral_ref.rules.model.modifiers import Modifier
from admiral_ref.rules.model.plane import Position, Spot
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.rules.model.settings import Setting
from admiral_ref.rules.model.state import Area, CardField, Game, Unit
from admiral_ref.rules.model.weapons import Weapon

if TYPE_CHECKING:
    from admiral_ref.rules.combat.results import Aim
    from admiral_ref.rules.machinery.draft import Draft

T = TypeVar("T")


class Slot(NamedTuple, Generic[T]):
    """A part of the game that a module keeps. It is saved, undone and compared with the rest."""

    key: str  # in saved games
    form: StoredForm[T]
    empty: T
    seen_by: Callable[[T, Seat], T] | None = None  # what a seat may know of it. None: nothing

    def of(self, game: Game) -> T:
        """Return what the game holds in this slot, or its empty value."""
        for key, value in game.slots:
            if key == self.key:
                return cast(T, value)
        return self.empty

    def put(self, game: Game, value: T) -> Game:
        """Return the game with the value in this slot."""
        # In order, and with no empty slot, so that equal games compare as equal.
        slots = dict(game.slots) | {self.key: value}
        kept = (key for key in sorted(slots) if key != self.key or value != self.empty)
        return game._replace(slots=tuple((key, slots[key]) for key in kept))


def seen_by_all(value: T, seat: Seat) -> T:
    """Return a slot's value whole, whatever the seat."""
    return value


class Screen(NamedTuple):
    """An area that blocks a line of sight, with the refusal that it gives."""

    area: Area
    refusal: type[Screened]
    is_land: bool = False


class AreaStyle(NamedTuple):
    """How a kind of area is drawn."""

    name: str  # its class in a page. The wording `map.key.NAME` explains its sign
    sign: str
    terminal_colour: str
    fill: str
    stroke: str


class Drawing(NamedTuple):
    area: Area  # its name is written on a chart, if it has one
    look: AreaStyle


class ModuleModifier(NamedTuple):
    """A module's modifier, whose value is a setting. A ruleset's own modifier of the same name takes its place."""

    name: str
    italian: str
    value: Setting[int]

    def under(self, rules: Ruleset) -> list[Modifier]:
        """Return the modifier as a list of one, or none if the ruleset replaces it or gives it no value."""
        is_replaced = any(each.name.lower().replace("_", " ") in (self.name, self.italian) for each in rules.modifiers)
        value = self.value.of(rules)
        return [Modifier(self.name, value, rules.provenance_of(self.value.name))] if value and not is_replaced else []


class Module:
    """A rule that the core does not name. It overrides the hooks that it needs."""

    name: ClassVar[str]  # of its folder too
    # A shared module has no name for users. It is on whenever one that `needs` it is.
    role: ClassVar[Literal["always", "optional", "shared"]] = "optional"
    needs: ClassVar[tuple[str, ...]] = ()
    card_fields: ClassVar[tuple[CardField[Any], ...]] = ()
    weapons: ClassVar[tuple[type[Weapon], ...]] = ()
    scenario_keys: ClassVar[tuple[ScenarioKey, ...]] = ()
    settings: ClassVar[tuple[Setting[Any], ...]] = ()
    own_modifiers: ClassVar[tuple[ModuleModifier, ...]] = ()
    slots: ClassVar[tuple[Slot[Any], ...]] = ()
    orders: ClassVar[tuple[type[ModuleOrder | ModuleQuestion], ...]] = ()
    steps: ClassVar[tuple[type[ModuleStep], ...]] = ()
    timers: ClassVar[tuple[str, ...]] = ()
    markers: ClassVar[tuple[str, ...]] = ()
    fixed_rules: ClassVar[tuple[str, ...]] = ()  # its house rules that have no value to change, which `why` cites
    wording: ClassVar[dict[str, dict[str, str]]] = {}  # by language

    # What blocks this line of sight?

    def screens(self, game: Game) -> Iterable[Screen]:
        """Return the areas with which this module blocks a line of sight."""
        return ()

    def stands_on(self, game: Game, unit: Unit, area: Area) -> bool:
        """Say whether the unit stands on that land, which then neither harms her nor blocks sight to or from her."""
        return False

    # Whose card is it, and may she take this step?

    def card_of(self, game: Game, unit: Unit) -> str | None:
        """Return the name of a card that the unit shares with others, or None if she has her own."""
        return None

    def before_activation(self, draft: "Draft") -> None:
        """Change the draft as the active unit's card is turned, before her first step."""

    def movement_refusal(self, game: Game, unit: Unit) -> Refusal | None:
        """Return the refusal, which not even `force` lifts, if the unit can take no step of movement, or else None."""
        return None

    # What does this leg meet?

    def land(self, game: Game, unit: Unit) -> Iterable[Area]:
        """Return the areas on which the unit runs aground."""
        return ()

    def run_before_harm(self, game: Game, at: Position, length: float) -> float | None:
        """Return how many cm of that leg can be run before this module does harm, or None if it does none."""
        return None

    def after_path(self, draft: "Draft", start: Spot, end: Spot) -> None:
        """Change the draft once the active unit has gone straight between two points, by a leg, `at` or withdrawal."""

    def after_leg(self, draft: "Draft", start: Position) -> None:
        """Change the draft once the active unit has run a leg from `start`, and any grounding has been ruled."""

    # May she attack, and with what modifiers?

    def attack_refusal(
        self, game: Game, attacker: Unit, target: Unit | None, weapon: Weapon, cm: float | None
    ) -> Refusal | None:
        """Return the attack's refusal, or None. With no `cm` or no `target`, return only one that holds for any."""
        return None

    def fires_all_round(self, unit: Unit) -> bool:
        """Say whether the unit has no arcs, so that every bearing counts as on her beam."""
        return False

    def range_limits(self, game: Game, attacker: Unit, target: Unit) -> Iterable[float]:
        """Return the ranges just beyond which this module's ruling of an attack changes. The last is its reach."""
        return ()

    def amended_aim(self, game: Game, attacker: Unit, target: Unit, aim: "Aim", cm: float) -> "Aim":
        """Return the aim with this module's modifiers and other changes."""
        return aim

    def after_attack(self, draft: "Draft", weapon: Weapon, roll: int | None) -> None:
        """Change the draft once the active unit has attacked. `roll` is None if no die was thrown."""

    # What does damage do to her?

    def immunity_to(self, unit: Unit, critical: Critical) -> Fact | None:
        """Return the fact to say if that critical does nothing to the unit, and otherwise None."""
        return None

    def instead_of_a_wreck(self, draft: "Draft", unit: Unit) -> Unit | None:
        """Return the unit as the loss of her whole hull leaves her, or None if she becomes a wreck as usual."""
        return None

    # What runs its course?

    def time_phase(self, draft: "Draft") -> None:
        """Change the draft for this module's part of a time phase, after the units' own timers."""

    # Is it over, and who won?

    def is_last_turn(self, game: Game) -> bool:
        """Say whether the game is to be scored when this turn ends."""
        return False

    def outcome(self, game: Game) -> tuple[str, Sequence[Fact]] | None:
        """Return the winner or `draw`, with the reasons, or None for the usual ways to win. Any ending asks this."""
        return None

    def winner(self, draft: "Draft") -> str | None:
        """Score the game, and return a side's name or `draw`. None leaves it to the modules later in the list."""
        return None

    # What is drawn, and shown?

    def drawings(self, game: Known) -> Iterable[Drawing]:
        """Return the areas that this module draws on a map, each with its style."""
        return ()

    def briefing(self, game: Known) -> Iterable[Fact]:
        """Return the facts to say when a game opens."""
        return ()

    def status_notes(self, game: Known) -> Iterable[Fact]:
        """Return the facts that `status` shows under the fleets."""
        return ()

    def unit_notes(self, game: Known, unit: Unit) -> Iterable[Fact]:
        """Return the facts to show for the unit in `status`, and on her record sheet."""
        return ()

    def status_word(self, unit: Unit) -> str | None:
        """Return a term to show in place of the unit's status, or None for the usual one."""
        return None

    def unit_data(self, game: Known, unit: Unit) -> Mapping[str, object]:
        """Return the keys that this module adds to the unit's JSON."""
        return {}

    def expectations(self, game: Game) -> Mapping[str, object]:
        """Return, by name, the values that `expect` may check beyond the JSON. They may tell of secrets."""
        return {}

    def state_data(self, game: Known) -> Mapping[str, object]:
        """Return the keys that this module adds to the JSON of a state."""
        return {}

    def map_data(self, game: Known) -> Mapping[str, object]:
        """Return the keys that this module adds to the JSON of a map."""
        return {}
