"""The values and switches in force. They all come from a ruleset file, each with its provenance."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from admiral_ref.rules.facts.words import RELOAD, SINKING, Formula, Rounding, TimePart, WeaponName
from admiral_ref.rules.model.modifiers import Modifier, ModifierIndex, Provenance
from admiral_ref.rules.model.records import Singular
from admiral_ref.rules.model.settings import CORE_SETTINGS, AdmiralValue, Dice, Kind, SeverityFrom, Slowing
from admiral_ref.rules.model.weapons import Weapon, weapons_of

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.hooks import Module
    from admiral_ref.rules.model.seats import Seat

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


class DamageRow(NamedTuple):
    """A line of a table of totals: it covers every total above the line before, up to its own."""

    up_to: float
    light: int
    heavy: int


class Ruleset(Singular):
    """`data/rules/house.yaml` explains every field, and each module's own house.yaml its settings."""

    name: str
    provenance: dict[str, Provenance]
    bands: dict[int, tuple[Band, ...]]
    modifiers: tuple[Modifier, ...]
    criticals: tuple[Critical, ...]
    damage_table: tuple[DamageRow, ...]
    critical_from: dict[int, int]
    sinking: dict[int, int]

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

    modules: "tuple[Module, ...]"  # all that are listed, on or off. The core meets them only here
    module_settings: dict[str, Any]

    def setting(self, name: str) -> Any:
        return self.module_settings[name] if name in self.module_settings else getattr(self, name)

    @cached_property
    def setting_kinds(self) -> dict[str, Kind[Any]]:
        return setting_kinds(self.modules)

    @cached_property
    def modules_on(self) -> "Callable[[tuple[str, ...]], tuple[Module, ...]]":
        """Given the names of those that a game has switched on."""
        modules = self.modules
        return cache(lambda names: tuple(each for each in modules if not each.optional or each.name in names))

    @cached_property
    def slot_filters(self) -> "dict[str, Callable[[Any, Seat], Any]]":
        """What a seat may know of each module's slot. One that is not here is hidden from all."""
        return {slot.key: slot.seen_by for module in self.modules for slot in module.slots if slot.seen_by}

    @cached_property
    def weapons(self) -> dict[WeaponName, Weapon]:
        return weapons_of(self)

    @cached_property
    def modifier_index(self) -> ModifierIndex:
        return ModifierIndex(self.modifiers)

    @cached_property
    def critical_named(self) -> dict[str, Critical]:
        return {critical.name: critical for critical in self.criticals}

    @cached_property
    def critical_rolled(self) -> dict[int, Critical]:
        return {roll: critical for critical in self.criticals for roll in critical.rolls}

    @property
    def timer_names(self) -> tuple[str, ...]:
        return (*(critical.name for critical in self.criticals if critical.timer), RELOAD, SINKING)

    @property
    def marker_names(self) -> tuple[str, ...]:
        """The markers that some modifier tests for."""
        tested = (word for modifier in self.modifiers for word in modifier.tested_states())
        return tuple(word for word in dict.fromkeys(tested) if word not in self.timer_names)

    @property
    def band_names(self) -> tuple[str, ...]:
        longest_first = sorted(self.bands.values(), key=len, reverse=True)
        return tuple(dict.fromkeys(band.name for bands in longest_first for band in bands))


def share_of(amount: int, share: Fraction, rounding: Rounding) -> int:
    """A share of a whole number, in integers, so that a third of 30 is never 9.999."""
    scaled, divisor = amount * share.numerator, share.denominator
    if rounding == "up":
        return -(-scaled // divisor)
    if rounding == "nearest":
        return (2 * scaled + divisor) // (2 * divisor)
    return scaled // divisor


def setting_kinds(modules: "Iterable[Module]") -> dict[str, Kind[Any]]:
    return CORE_SETTINGS | dict(setting for module in modules for setting in module.settings)


def ruleset_of(modules: "tuple[Module, ...]", **values: Any) -> Ruleset:
    """From its fields and the modules' settings, all by name."""
    module_settings = {setting.name: values.pop(setting.name) for module in modules for setting in module.settings}
    return Ruleset(modules=modules, module_settings=module_settings, **values)
