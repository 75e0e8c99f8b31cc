"""The values and switches in force. They all come from a ruleset file, each with its provenance."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from admiral_ref.rules.facts.words import RELOAD, SINKING, Formula, Rounding, TimePart, WeaponName
from admiral_ref.rules.model.modifiers import HOUSE, Modifier, ModifierIndex, Provenance, hull_percent
from admiral_ref.rules.model.records import IdentityRecord
from admiral_ref.rules.model.settings import CORE_SETTINGS, AdmiralValue, Dice, Kind, SeverityFrom, Slowing
from admiral_ref.rules.model.weapons import CORE_WEAPONS, Weapon

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.registry import Registry

CALIBRE_DICE = (6, 8, 10, 12)
CATEGORIES = (1, 2, 3, 4, 5)


class Band(NamedTuple):
    """A range band. It begins where the one before it ends, so no range falls between two."""

    name: str
    edge: float
    provenance: Provenance


class Critical(NamedTuple):
    name: str
    rolls: tuple[int, ...]
    provenance: Provenance
    timer: int = 0
    hull_per_turn: int = 0
    no_turns: bool = False
    no_guns: bool = False
    lose_coefficient: int = 0
    lose_speed: int = 0
    lose_hull: int = 0
    repeat_damage: int = 0
    wreck: bool = False


Spans = tuple[tuple[float, float], ...]


class DamageStep(NamedTuple):
    """A critical's effects, which a unit suffers once, when she first meets all its conditions."""

    effects: Critical
    light_hits: Spans = ()
    heavy_hits: Spans = ()
    hull_percent: Spans = ()

    def is_met(self, light_hits: int, heavy_hits: int, hull_left: float) -> bool:
        """Say whether a unit with these hits and this share of her hull left meets all the step's conditions."""
        tests = (
            (self.light_hits, light_hits),
            (self.heavy_hits, heavy_hits),
            (self.hull_percent, hull_percent(hull_left)),
        )
        return all(not spans or any(low <= value <= high for low, high in spans) for spans, value in tests)


class DamageRow(NamedTuple):
    """A line of a table of totals: it covers every total above the line before, up to its own."""

    up_to: float
    light: int
    heavy: int


class Ruleset(IdentityRecord):
    """All the values in force. `data/rules/house.yaml` explains every field, and a module its own settings."""

    name: str
    provenance: dict[str, Provenance]
    bands: dict[int, tuple[Band, ...]]
    modifiers: tuple[Modifier, ...]
    criticals: tuple[Critical, ...]
    damage_table: tuple[DamageRow, ...]
    critical_from: dict[int, int]
    sinking: dict[int, int]
    damage_steps: tuple[DamageStep, ...] = ()
    uses: tuple[str, ...] = ()  # the optional modules that it switches on

    smallest_table: tuple[float, float]
    largest_table: tuple[float, float]
    tolerance: float
    start_speed: Fraction
    start_rounding: Rounding
    admiral_die: int
    admiral_share: Fraction
    admiral_value: AdmiralValue
    initiative_die: int
    initiative_adds_admiral: bool
    reroll_adds_admiral: bool
    time_order: tuple[TimePart, ...]

    cm_per_knot: float
    full_move: bool
    speed_change: Fraction
    speed_first: bool
    astern_speed: Fraction
    astern_rounding: Rounding
    max_turn: float
    turn_run: float
    turn_again: bool
    carry_run: bool
    aground_speed_share: Fraction
    aground_hull_share: Fraction
    edge_withdraws: bool
    slack_cm: float
    slack_degrees: float
    short_move: Fraction
    close_call: float

    friends_block: bool
    wrecks_block: bool
    covering_hull_blocks: bool
    side_arc: float

    total: Formula
    severity_from: SeverityFrom
    miss_at: int | None
    heavy_share: Fraction
    light_share: Fraction
    bounce_damage: int | None
    critical_dice: Dice

    torpedo_range: float
    torpedo_is_the_attack: bool
    torpedo_needs_sight: bool
    torpedo_die: int
    torpedo_miss_at: int | None
    torpedo_least_damage: int
    torpedo_knots: int
    torpedo_slows: Slowing
    torpedo_reload: int

    modules: "Registry"  # all of them, on or off. The core meets them only here
    module_settings: dict[str, Any]

    def setting(self, name: str) -> Any:
        """Return the value of the core's or a module's setting of that name."""
        return getattr(self, name) if name in CORE_SETTINGS else self.modules.settings[name].of(self)

    def kind_of(self, name: str) -> Kind[Any]:
        """Return the kind of value that the setting of that name takes."""
        return CORE_SETTINGS.get(name) or self.modules.settings[name].kind

    def provenance_of(self, name: str) -> Provenance:
        return self.provenance.get(name, HOUSE)

    @cached_property
    def weapons(self) -> dict[WeaponName, Weapon]:
        """Return the weapons of the plain game by name. `Game.weapons` has its modules' too."""
        return {kind.name: kind(self) for kind in CORE_WEAPONS}

    def weapon(self, name: WeaponName) -> Weapon:
        """Return the weapon of that name, whether or not its module is on."""
        return self.weapons.get(name) or self.weapons_under((self.modules.module_of_weapon[name],))[name]

    def weapons_under(self, switched_on: tuple[str, ...]) -> dict[WeaponName, Weapon]:
        """Return, by name, the weapons of a game with these modules on."""
        known = self._weapons_cache
        if switched_on not in known:
            added = (kind for module in self.modules.on(switched_on) for kind in module.weapons)
            known[switched_on] = self.weapons | {kind.name: kind(self) for kind in added}
        return known[switched_on]

    @cached_property
    def _weapons_cache(self) -> dict[tuple[str, ...], dict[WeaponName, Weapon]]:
        return {}

    @cached_property
    def modifier_index(self) -> ModifierIndex:
        return ModifierIndex(self.modifiers)

    @cached_property
    def critical_named(self) -> dict[str, Critical]:
        """Return the criticals by name, with the damage steps' effects, whose timers work as a critical's do."""
        return {each.name: each for each in (*self.criticals, *(step.effects for step in self.damage_steps))}

    @cached_property
    def critical_rolled(self) -> dict[int, Critical]:
        """Return the criticals by the rolls that give them."""
        return {roll: critical for critical in self.criticals for roll in critical.rolls}

    @property
    def timer_names(self) -> tuple[str, ...]:
        return (*(critical.name for critical in self.critical_named.values() if critical.timer), RELOAD, SINKING)

    @property
    def marker_names(self) -> tuple[str, ...]:
        """Return the names of the markers that some modifier tests for."""
        tested = (word for modifier in self.modifiers for word in modifier.tested_states())
        return tuple(word for word in dict.fromkeys(tested) if word not in self.timer_names)

    @property
    def band_names(self) -> tuple[str, ...]:
        longest_first = sorted(self.bands.values(), key=len, reverse=True)
        return tuple(dict.fromkeys(band.name for bands in longest_first for band in bands))


def share_of(amount: int, share: Fraction, rounding: Rounding) -> int:
    """Return a share of a whole number, rounded. It is worked in integers, so that a third of 30 is never 9.999."""
    parts, divisor = share.as_integer_ratio()
    scaled = amount * parts
    if rounding == "up":
        return -(-scaled // divisor)
    if rounding == "nearest":
        return (2 * scaled + divisor) // (2 * divisor)
    return scaled // divisor
