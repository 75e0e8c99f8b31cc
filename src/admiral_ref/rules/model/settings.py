"""The single values of a ruleset, each with its kind: what a file may say for it, and how a game stores it."""

from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar, cast, get_args

from admiral_ref.rules.facts.words import Rounding, TimePart, TotalRule
from admiral_ref.rules.model import forms

if TYPE_CHECKING:
    from admiral_ref.rules.model.ruleset import Ruleset

LARGEST_NUMBER = 100_000  # in any order or file
T = TypeVar("T")
W = TypeVar("W", bound=str)
Shape = Literal[
    "number",
    "number or 0",
    "whole",
    "whole or none",
    "share",
    "flag",
    "choice",
    "each once",
    "die",
    "dice",
    "size",
    "guns",
    "whole or flag",
]


class Dice(NamedTuple):
    number: int
    faces: int

    @property
    def label(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.faces}"


@cache
def ways_to_roll(dice: Dice) -> dict[int, int]:
    """Count the ways in which the dice make each sum."""
    sums = {0: 1}
    for _ in range(dice.number):
        after: dict[int, int] = {}
        for total, count in sums.items():
            for face in range(1, dice.faces + 1):
                after[total + face] = after.get(total + face, 0) + count
        sums = after
    return sums


class GunValues(NamedTuple):
    coefficient: int
    die: int  # its faces

    @property
    def label(self) -> str:
        return f"{self.coefficient} d{self.die}"


class Kind(NamedTuple, Generic[T]):
    """A kind of value: `shape` chooses its reader in `files/definitions/settings.py`, and `form` saves it."""

    shape: Shape
    form: forms.StoredForm[T]
    low: float = 0
    high: float = 1000
    choices: tuple[str, ...] = ()


class Setting(NamedTuple, Generic[T]):
    """A module's setting, with its house value. A ruleset holds it only if the user has given another."""

    name: str
    kind: Kind[T]
    house: T

    def of(self, rules: "Ruleset") -> T:
        """Return the setting's value under that ruleset."""
        return cast(T, rules.module_settings.get(self.name, self.house))


def number_setting(low: float, high: float) -> Kind[float]:
    return Kind("number", forms.NUMBER, low, high)


def whole_setting(low: int = 0, high: int = 1000) -> Kind[int]:
    return Kind("whole", forms.WHOLE, low, high)


def share_setting(most: int = 1) -> Kind[Fraction]:
    return Kind("share", forms.FRACTION, 0, most)


def choice_setting(choices: tuple[W, ...]) -> Kind[W]:
    return Kind("choice", forms.one_of(choices), choices=choices)


def _whole_or_none_setting(low: int) -> Kind[int | None]:
    return Kind("whole or none", forms.or_none(forms.WHOLE), low)


YES_OR_NO = Kind("flag", forms.FLAG)
ONE_DIE = Kind("die", forms.WHOLE)
GUNS_OR_NONE = Kind("guns", forms.or_none(forms.Fields(GunValues, coefficient=forms.WHOLE, die=forms.WHOLE).form))
_SIZE = Kind("size", forms.POINT)
_ROUNDING = choice_setting(get_args(Rounding))

AdmiralValue = Literal["highest", "sum"]
SeverityFrom = Literal["die", "modified", "total"]
Slowing = Literal["maximum", "speed", "both"]

# Each is a field of `Ruleset`. Users write these names, so they are a promise.
CORE_SETTINGS: dict[str, Kind[Any]] = {
    "smallest_table": _SIZE,
    "largest_table": _SIZE,
    "tolerance": number_setting(1e-9, 1),
    "start_speed": share_setting(),
    "start_rounding": _ROUNDING,
    "admiral_die": ONE_DIE,
    "admiral_share": share_setting(),
    "admiral_value": choice_setting(get_args(AdmiralValue)),
    "initiative_die": ONE_DIE,
    "initiative_adds_admiral": YES_OR_NO,
    "reroll_adds_admiral": YES_OR_NO,
    "time_order": Kind("each once", forms.list_of(forms.one_of(get_args(TimePart))), choices=get_args(TimePart)),
    "cm_per_knot": number_setting(0.01, 100),
    "full_move": YES_OR_NO,
    "speed_change": share_setting(2),
    "speed_first": YES_OR_NO,
    "astern_speed": share_setting(),
    "astern_rounding": _ROUNDING,
    "max_turn": number_setting(1, 180),
    "turn_run": number_setting(0.1, 100),
    "turn_again": YES_OR_NO,
    "carry_run": YES_OR_NO,
    "aground_speed_share": share_setting(100),
    "aground_hull_share": share_setting(),
    "edge_withdraws": YES_OR_NO,
    "slack_cm": number_setting(0, 1000),
    "slack_degrees": number_setting(0, 180),
    "short_move": share_setting(),
    "close_call": number_setting(0, 100),
    "measure_beyond": number_setting(0, 1000),
    "friends_block": YES_OR_NO,
    "wrecks_block": YES_OR_NO,
    "covering_hull_blocks": YES_OR_NO,
    "side_arc": number_setting(1, 180),
    "total": choice_setting(get_args(TotalRule)),
    "severity_from": choice_setting(get_args(SeverityFrom)),
    "miss_at": _whole_or_none_setting(-1000),
    "heavy_share": share_setting(100),
    "light_share": share_setting(100),
    "bounce_damage": _whole_or_none_setting(0),
    "torpedo_range": number_setting(0.1, 10_000),
    "torpedo_is_the_attack": YES_OR_NO,
    "torpedo_needs_sight": YES_OR_NO,
    "torpedo_die": ONE_DIE,
    "torpedo_miss_at": _whole_or_none_setting(-1000),
    "torpedo_least_damage": whole_setting(),
    "torpedo_knots": whole_setting(),
    "torpedo_slows": choice_setting(get_args(Slowing)),
    "torpedo_reload": whole_setting(),
    "critical_dice": Kind("dice", forms.Fields(Dice, number=forms.WHOLE, faces=forms.WHOLE).form),
}
