"""What is said of an owner's formulas, their dice, their card values and their effects."""

from collections.abc import Sequence

from admiral_ref.rules.facts.base import DieRoll, Fact, Refusal
from admiral_ref.rules.facts.language import NoSuchFace
from admiral_ref.rules.facts.words import WeaponName

WorkedPart = tuple[str, str, float | str | None]  # some of a formula's text, and then a name with its figure


class FurtherDie(DieRoll, key="further_die", detail=True):
    unit: str
    formula: str  # its key, such as `fire.ends`
    die: str


class FurtherDiceUnused(Fact, key="further_dice_unused", tone="caution", detail=True):
    dice: Sequence[int]


class Worked(Fact, key="worked", tone="aside", detail=True):
    """A formula as it was worked out. A game shows it only under `why`."""

    formula: str
    parts: Sequence[WorkedPart]
    result: int  # or a yes or no


class OfEffect(Fact):
    unit: str
    effect: str


class EffectBegun(OfEffect, key="effect_begun", detail=True):
    count: int


class EffectNoted(OfEffect, key="effect_noted", tone="caution", detail=True):
    note: str


class EffectEnded(OfEffect, key="effect_ended", detail=True):
    left: int


class EffectGoesOn(OfEffect, key="effect_goes_on", detail=True): ...


class SpeedHeld(Fact, key="speed_held", detail=True):
    unit: str
    speed: int
    max_speed: int


class SpeedFreed(Fact, key="speed_freed", detail=True):
    unit: str
    max_speed: int


class AdmiralLost(Fact, key="admiral_lost", detail=True):
    unit: str
    admiral: int


class SalvosLeft(Fact, key="salvos_left", detail=True):
    left: int


class PartlyOurs(Fact, key="partly_ours", tone="caution", detail=True):
    effects: Sequence[str]


class HouseCards(Fact, key="house_cards", tone="caution"):
    units: Sequence[str]


class LacksCardValues(Refusal, code="house_card"):
    ships: Sequence[tuple[str, Sequence[str]]]  # each with the values that the owner has not given


class MayNotFire(Refusal, code="not_able", variant="may_fire"):
    unit: str
    target: str
    formula: str
    parts: Sequence[WorkedPart]


class QuarterNeeded(Refusal, code="arc_needed"):
    unit: str
    target: str
    weapon: WeaponName


class NoSalvosLeft(Refusal, code="no_torpedoes", variant="salvos"):
    unit: str


class Disabled(Refusal):
    """A critical or a damage step forbids it, and has no timer or is about torpedoes."""

    unit: str
    critical: str


class GunsDisabled(Disabled, code="no_guns", variant="lasting"): ...


class TorpedoesDisabled(Disabled, code="no_torpedoes", variant="critical"): ...


class RudderDisabled(Disabled, code="cannot_turn", variant="lasting"): ...


class NoSuchFurtherFace(NoSuchFace, code="bad_roll", variant="further"):
    formula: str


class FurtherDieNeeded(Refusal, code="die_needed", variant="further"):
    owner: str
    die: str
    formula: str


class Unworkable(Refusal):
    """A formula has no answer for the figures of this order."""

    formula: str
    text: str


class DividesByZero(Unworkable, code="bad_formula"): ...


class NoSuchRow(Unworkable, code="bad_formula", variant="row"):
    row: str


class ResultTooLarge(Unworkable, code="bad_formula", variant="large"):
    limit: int


class TooManyCases(Refusal, code="bad_formula", variant="cases"): ...
