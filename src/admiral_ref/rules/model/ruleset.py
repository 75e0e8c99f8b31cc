"""The values and switches in force. They all come from a ruleset file, each with its provenance."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from admiral_ref.rules.facts.words import RELOAD, SINKING, Rounding, TimePart, TotalRule, WeaponName
from admiral_ref.rules.model.modifiers import HOUSE, Modifier, ModifierIndex, Provenance, Spans, hull_percent, is_within
from admiral_ref.rules.model.records import IdentityRecord
from admiral_ref.rules.model.settings import CORE_SETTINGS, AdmiralValue, Dice, Kind, SeverityFrom, Slowing
from admiral_ref.rules.model.weapons import CORE_WEAPONS, Steps, Weapon

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.registry import Registry
    from admiral_ref.rules.model.formulas.figures import ShipFigures
    from admiral_ref.rules.model.formulas.formula import Formula
    from admiral_ref.rules.model.state import CardField, Unit

CALIBRE_DICE = (6, 8, 10, 12)
CATEGORIES = (1, 2, 3, 4, 5)
_NONE: Mapping[str, Any] = MappingProxyType({})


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
    max_speed: int | None = None
    no_torpedoes: bool = False
    lose_admiral: int = 0
    note: str = ""
    stacks: bool = False
    temporary: bool = False  # the speed and the coefficient that it takes come back when it ends
    formulas: "tuple[tuple[str, Formula], ...]" = ()  # for `ends`, and in place of any figure, in the file's order
    still_ours: tuple[str, ...] = ()  # the effects that a user's entry has kept from ours of that name

    def formula(self, effect: str) -> "Formula | None":
        return next((formula for name, formula in self.formulas if name == effect), None)

    def does(self, effect: str) -> bool:
        """Say whether it has that effect, as a figure or by a formula."""
        if self.formulas and self.formula(effect):
            return True
        return self.max_speed is not None if effect == "max_speed" else bool(getattr(self, effect, False))

    @property
    def runs(self) -> bool:
        """Say whether it goes on after it strikes. With no timer, it then lasts until it ends, or for good."""
        return self.temporary or any(map(self.does, _RUNNING_EFFECTS))


WHILE_IT_RUNS = ("no_guns", "no_torpedoes", "no_turns", "max_speed", "hull_per_turn")  # effects that end with it
REGAINED_IF_TEMPORARY = ("lose_speed", "lose_coefficient")
_RUNNING_EFFECTS = (*WHILE_IT_RUNS, "note", "stacks", "ends")


class DamageStep(NamedTuple):
    """A critical's effects, which a unit suffers once, when she first meets all its conditions."""

    effects: Critical
    light_hits: Spans = ()
    heavy_hits: Spans = ()
    hull_percent: Spans = ()
    when: "Formula | None" = None  # in place of those three

    def is_met(self, light_hits: int, heavy_hits: int, hull_left: float) -> bool:
        """Say whether a unit with these hits and this share of her hull left meets all the step's conditions."""
        tests = (
            (self.light_hits, light_hits),
            (self.heavy_hits, heavy_hits),
            (self.hull_percent, hull_percent(hull_left)),
        )
        return all(not spans or is_within(value, spans) for spans, value in tests)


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
    house: bool = True  # False: it has nothing of ours that can be done without
    formulas: "Mapping[str, Formula]" = _NONE  # by key, but for those of modifiers, effects and card values
    card_values: "Mapping[str, Formula | None]" = _NONE  # each one's default, or None if it is required
    owners_fields: "Mapping[str, CardField[Any]]" = _NONE  # for those, by name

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
    measure_beyond: float

    friends_block: bool
    wrecks_block: bool
    covering_hull_blocks: bool
    side_arc: float

    total: TotalRule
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

    def does_without(self, key: str) -> bool:
        """Say whether `house: no` has left the ruleset with nothing for that key, so that it is nobody's value."""
        if self.house:
            return False
        if key.startswith("critical_from.d"):
            faces = int(key.removeprefix("critical_from.d"))
            return self.critical_from[faces] > faces
        return key in ("miss_at", "bounce_damage") and self.setting(key) is None

    @cached_property
    def is_all_ours(self) -> bool:
        return all(each.kind != "user" for each in self.provenance.values())

    @cached_property
    def has_own_damage(self) -> bool:
        """Say whether the user rules some step of a shot, so that a step of ours could be taken for theirs."""
        kinds = self.modules.weapons.values()
        keys = {
            key
            for kind in kinds
            for step in Steps._fields
            for key in (kind.key_of(step), *kind.step_settings.get(step, ()))
        }
        return any(each.kind == "user" and key in keys for key, each in self.provenance.items())

    @cached_property
    def weapons(self) -> dict[WeaponName, Weapon]:
        """Return the weapons of the plain game by name. `Game.weapons` has its modules' too."""
        return {kind.name: self._armed(kind) for kind in CORE_WEAPONS}

    def weapon(self, name: WeaponName) -> Weapon:
        """Return the weapon of that name, whether or not its module is on."""
        return self.weapons.get(name) or self.weapons_under((self.modules.module_of_weapon[name],))[name]

    def weapons_under(self, switched_on: tuple[str, ...]) -> dict[WeaponName, Weapon]:
        """Return, by name, the weapons of a game with these modules on."""
        known = self._weapons_cache
        if switched_on not in known:
            added = (kind for module in self.modules.on(switched_on) for kind in module.weapons)
            known[switched_on] = self.weapons | {kind.name: self._armed(kind) for kind in added}
        return known[switched_on]

    def _armed(self, kind: type[Weapon]) -> Weapon:
        """Make a weapon with this ruleset's figures, and any formulas that bear on its shots."""
        weapon = kind(self)
        steps = Steps(*(self.formulas.get(kind.key_of(step)) for step in Steps._fields))
        names = (weapon.modified_as, "any") if weapon.modified_as else ()
        modifiers = [
            each for each in self.modifiers if each.formulas and each.weapon in names and not each.tests_for_the_index()
        ]
        if modifiers or any(steps):
            from admiral_ref.rules.model.formulas.shots import ShotFormulas  # late, as the plain game has none

            weapon.steps, weapon.formulas = steps, ShotFormulas(filter(None, steps), modifiers, self.ship_figures)
        return weapon

    @cached_property
    def card_fields(self) -> "dict[str, CardField[Any]]":
        """Return, by name, each value that a card may have beside the nine: the modules', and then the owner's."""
        return {**self.modules.card_fields, **self.owners_fields}

    @cached_property
    def ship_figures(self) -> "ShipFigures":
        from admiral_ref.rules.model.formulas.figures import ShipFigures

        return ShipFigures(self.card_values, self.card_fields)

    @cached_property
    def all_formulas(self) -> "tuple[Formula, ...]":
        return (
            *filter(None, self.card_values.values()),
            *(formula for modifier in self.modifiers for formula in modifier.formulas),
            *self.formulas.values(),
            *(formula for effects in self.critical_named.values() for _, formula in effects.formulas),
            *(step.when for step in self.damage_steps if step.when),
        )

    @cached_property
    def formula_names(self) -> frozenset[str]:
        """Return the names of all the figures that some formula uses."""
        return frozenset(name for formula in self.all_formulas for name in formula.names)

    @cached_property
    def throws_further_dice(self) -> bool:
        return any(formula.dice for formula in self.all_formulas)

    def effects_on(self, unit: "Unit") -> Iterator[tuple[Critical, int, int]]:
        """Yield each critical and damage step that runs on the unit, with its count and its time phases, or 0."""
        for name, phases in unit.timers:
            if effects := self.critical_named.get(name):
                yield effects, 1, phases
        for name, count in unit.tally.lasting if unit.hull else ():
            if effects := self.critical_named.get(name):
                yield effects, count, 0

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
        return (
            *(critical.name for critical in self.critical_named.values() if critical.does("timer")),
            RELOAD,
            SINKING,
        )

    @property
    def marker_names(self) -> tuple[str, ...]:
        """Return the names of the markers that some modifier or formula tests for."""
        of_modifiers = (word for each in self.modifiers if not each.formulas for word in each.tested_states())
        mixed = (word for each in self.modifiers if each.formulas for word in each.tested_states())
        of_formulas = (name.partition(":")[2] for each in self.all_formulas for name in each.names if ":" in name)
        others = (word for word in (*mixed, *of_formulas) if word not in self.critical_named)
        return tuple(word for word in dict.fromkeys((*of_modifiers, *others)) if word not in self.timer_names)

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
