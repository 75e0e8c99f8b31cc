"""The values and switches in force. They all come from a ruleset file, each with its mark."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from admiral_ref.rules.modifiers import Mark, Modifier, ModifierIndex

GUNS = "guns"
TORPEDO = "torpedo"
RELOAD = "reload"
SINKING = "sinking"
CALIBRE_DICE = (6, 8, 10, 12)
CATEGORIES = (1, 2, 3, 4, 5)


class Band(NamedTuple):
    """A range band. It begins where the one before it ends, so no range falls between two."""

    name: str
    edge: float
    mark: Mark


class Dice(NamedTuple):
    number: int
    faces: int

    @property
    def label(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.faces}"


class Critical(NamedTuple):
    name: str
    rolls: tuple[int, ...]
    mark: Mark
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


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset:
    """`data/rules/house.yaml` explains every field."""

    name: str
    marks: dict[str, Mark]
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
    start_rounding: str
    admiral_die: int
    admiral_share: Fraction
    admiral_value: str
    initiative_die: int
    initiative_adds_admiral: bool
    reroll_adds_admiral: bool
    time_order: tuple[str, ...]

    cm_per_knot: float
    full_move: bool
    speed_change: Fraction
    speed_first: bool
    astern_speed: Fraction
    astern_rounding: str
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

    total: str
    severity_from: str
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
    torpedo_slows: str
    torpedo_reload: int

    withdrawn_share: Fraction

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


def share_of(amount: int, share: Fraction, rounding: str) -> int:
    """A share of a whole number, in integers, so that a third of 30 is never 9.999."""
    scaled, divisor = amount * share.numerator, share.denominator
    if rounding == "up":
        return -(-scaled // divisor)
    if rounding == "nearest":
        return (2 * scaled + divisor) // (2 * divisor)
    return scaled // divisor
