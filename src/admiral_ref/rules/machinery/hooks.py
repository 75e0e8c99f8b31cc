"""Where a module meets the core. docs/development/architecture.md builds one, step by step."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar, cast

from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import Screened
from admiral_ref.rules.facts.words import Origin
from admiral_ref.rules.machinery.commands import ModuleOrder, ModuleQuestion, ModuleStep
from admiral_ref.rules.machinery.scenario_keys import ScenarioKey
from admiral_ref.rules.model.forms import Form
from admiral_ref.rules.model.modifiers import Modifier
from admiral_ref.rules.model.plane import Position, Spot
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.rules.model.settings import Setting
from admiral_ref.rules.model.state import Area, CardField, Game, Unit
from admiral_ref.rules.model.weapons import Weapon

if TYPE_CHECKING:
    from admiral_ref.rules.combat.gunnery import Aim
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


class Screen(NamedTuple):
    area: Area
    refusal: type[Screened]
    is_land: bool = False


class Look(NamedTuple):
    """How a kind of area is drawn."""

    name: str  # its class in a page. The wording `map.key.NAME` explains its sign
    sign: str
    terminal_colour: str
    fill: str
    stroke: str


class Drawing(NamedTuple):
    area: Area  # its name is written on a chart, if it has one
    look: Look


class ModuleModifier(NamedTuple):
    """Its value is a setting. A ruleset's own modifier of the same name takes its place."""

    name: str
    italian: str
    value: Setting[int]

    def under(self, rules: Ruleset) -> list[Modifier]:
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
    laws: ClassVar[dict[str, Origin]] = {}  # its rules that have no value to change, for `why`
    wording: ClassVar[dict[str, dict[str, str]]] = {}  # by language

    # What blocks this line of sight?

    def screens(self, game: Game) -> Iterable[Screen]:
        return ()

    def is_her_ground(self, game: Game, unit: Unit, area: Area) -> bool:
        """Land that she stands on. It neither harms her, nor blocks a line of sight from her or to her."""
        return False

    # Whose card is it, and may she take this step?

    def card_of(self, game: Game, unit: Unit) -> str | None:
        """The name of a card that she shares with others."""
        return None

    def before_activation(self, draft: "Draft") -> None:
        """The active unit's card has just been turned."""

    def movement_refusal(self, game: Game, unit: Unit) -> Refusal | None:
        """Why she can take no step of movement at all. Not even `force` lifts it."""
        return None

    # What does this leg meet?

    def land(self, game: Game, unit: Unit) -> Iterable[Area]:
        """The areas on which she runs aground."""
        return ()

    def harms(self, game: Game, at: Position, length: float) -> float | None:
        """How much of that leg she could run before this module would harm her, if it would at all."""
        return None

    def after_path(self, draft: "Draft", start: Spot, end: Spot) -> None:
        """The active unit's tower has gone straight between these, by a leg, an `at` or a withdrawal."""

    def after_leg(self, draft: "Draft", start: Position) -> None:
        """The active unit has come from there, and any grounding is settled."""

    # May she attack, and with what modifiers?

    def attack_refusal(
        self, game: Game, attacker: Unit, target: Unit | None, weapon: Weapon, cm: float | None
    ) -> Refusal | None:
        """Say why she cannot attack. With no `cm`, say so only if it holds at any range, and likewise for `target`."""
        return None

    def fires_all_round(self, unit: Unit) -> bool:
        return False

    def range_limits(self, game: Game, attacker: Unit, target: Unit) -> Iterable[float]:
        """The ranges just beyond which its answers about an attack change. Beyond the last it refuses any."""
        return ()

    def amended_aim(self, game: Game, attacker: Unit, target: Unit, aim: "Aim", cm: float) -> "Aim":
        """Return the aim with this module's modifiers and other changes."""
        return aim

    def after_attack(self, draft: "Draft", weapon: Weapon, roll: int | None) -> None:
        """By the active unit."""

    # What does damage do to her?

    def is_spared(self, unit: Unit, critical: Critical) -> Fact | None:
        """What to say, if that critical does nothing to her."""
        return None

    def instead_of_a_wreck(self, draft: "Draft", unit: Unit) -> Unit | None:
        return None

    # What runs its course?

    def time_phase(self, draft: "Draft") -> None:
        """After the units' own timers."""

    # Is it over, and who won?

    def is_last_turn(self, game: Game) -> bool:
        return False

    def outcome(self, game: Game) -> tuple[str, Sequence[Fact]] | None:
        """The winner or `draw`, with the reasons, in place of the usual ways to win. It is asked at any ending."""
        return None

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

    def unit_notes(self, game: Known, unit: Unit) -> Iterable[Fact]:
        """Said of her in `status`, and on her record sheet."""
        return ()

    def status_word(self, unit: Unit) -> str | None:
        """A term to show in place of her status."""
        return None

    def unit_data(self, game: Known, unit: Unit) -> Mapping[str, object]:
        return {}

    def expectations(self, game: Game) -> Mapping[str, object]:
        """What `expect` may check beyond the JSON. It sees the secrets."""
        return {}

    def state_data(self, game: Known) -> Mapping[str, object]:
        """Its keys in the JSON of a state."""
        return {}

    def map_data(self, game: Known) -> Mapping[str, object]:
        return {}
