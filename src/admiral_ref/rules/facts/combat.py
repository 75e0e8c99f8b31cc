"""What is said of attacks and damage."""

from collections.abc import Iterable, Sequence
from math import floor
from typing import ClassVar, get_args

from admiral_ref.rules.facts.base import DieRoll, Fact, Refusal, UnitFact, UnitRefusal
from admiral_ref.rules.facts.words import Arc, Assumption, Doubt, Origin, Severity, TotalRule, WeaponName

ModifierFigures = tuple[str, int, Origin, str]  # name, value, and its provenance
OwnValue = tuple[str, str, str]  # the unit (empty for the ruleset), the value's name, and the user's source


class Aimed(Fact):
    """A shot before its die is thrown."""

    attacker: str
    target: str
    weapon: WeaponName
    die: str
    band: str | None
    base: int
    armour: int
    formula: TotalRule
    modifiers: Sequence[ModifierFigures]
    yours: Sequence[OwnValue]
    range: float | None  # None for every band, or where the weapon needs none
    end_on: bool
    bearing: float | None
    misses_up_to: int = 0  # on the die as it fell. It and those below are figures only where they are not empty
    ours: Sequence[tuple[str, str]] = ()  # house values among the user's: each a unit's `card`, or "" and a key
    steps: Sequence[tuple[str, str]] = ()  # those that have a formula, each with its text
    known: Sequence[tuple[str, object]] = ()  # the figures for those, with a fraction as its two parts

    @property
    def bonus(self) -> int:
        """Return the sum of the shot's modifiers."""
        return sum(modifier[1] for modifier in self.modifiers)


class Shot(Aimed, DieRoll, key="shot"):
    assumed: Sequence[Assumption]
    line: Sequence[float] | None  # x and y of both towers
    total: int
    tested: int  # what was held against the armour
    severity: Severity
    damage: int
    bounced: bool
    critical: str | None
    crit: int | None


class ShotByHand(Fact, key="shot_by_hand", cites="one_attack torpedo_is_the_attack"):
    attacker: str
    target: str
    weapon: WeaponName
    damage: int


class OwnSettingUsed(Fact, key="yours", tone="aside", detail=True):
    name: str
    source: str


class HullLost(UnitFact, key="hull_lost", detail=True):
    amount: int
    lost: int
    hull: int
    of: int


class AreaMade(UnitFact):
    """A unit has left an area that may harm others."""

    area: str


class StruckInArea(UnitFact):
    """A unit was struck in an area, and the loss of hull that follows is that area's doing."""

    area: str


class Wrecked(UnitFact, key="wrecked", tone="alarm", detail=True, cites="sinking"):
    phases: int


class DamageStepTaken(UnitFact, key="damage_step", tone="alarm", detail=True, event=True):
    step: str
    provenance: tuple[Origin, str]


class Sunk(UnitFact, key="sunk", tone="alarm", detail=True, cites="sinking"): ...


class OfCritical(UnitFact):
    critical: str
    provenance: tuple[Origin, str]


class CriticalHit(OfCritical, DieRoll, key="critical", tone="alarm", detail=True, cites="critical critical_dice"):
    die: str


class Burning(OfCritical, key="burning", detail=True): ...


class NoCritical(DieRoll, key="no_critical", detail=True, cites="critical critical_dice"):
    die: str


class CritUnused(Fact, key="crit_unused", detail=True):
    crit: int


class TimerStarted(UnitFact, key="timer_started", detail=True):
    timer: str
    phases: int


class CoefficientLost(UnitFact, key="coefficient_lost", detail=True):
    coefficient: int


class SpeedLost(UnitFact, key="speed_lost", detail=True):
    speed: int
    max_speed: int


class Torpedoed(UnitFact, key="torpedoed", detail=True):
    knots: int
    speed: int
    max_speed: int


class CloseCall(Fact):
    """A warning that the tape could change a ruling."""

    doubt: ClassVar[Doubt]

    weapon: WeaponName
    target: str


class NearEdge(CloseCall):
    doubt = "range"

    range: float
    edge: float


class NearArc(CloseCall):
    doubt = "arc"

    bearing: float
    word: Arc  # the one that we did not take


class NearBlocker(CloseCall):
    doubt = "sight"

    blocker: str


class CloseRange(NearEdge, key="close_range", tone="caution", detail=True, cites="close_call"): ...


class CloseArc(NearArc, key="close_arc", tone="caution", detail=True, cites="close_call"): ...


class CloseBlocked(NearBlocker, key="close_blocked", tone="caution", detail=True, cites="close_call"): ...


class CloseClear(NearBlocker, key="close_clear", tone="caution", detail=True, cites="close_call"): ...


class TapeFarOff(Fact, key="warn_tape", tone="caution", detail=True):
    tape: float
    ours: int


class InDoubt(CloseCall):
    """A close call under `measure rough`, which the prompt asks about."""

    unit: str


class RangeInDoubt(InDoubt, NearEdge, key="doubt_range", tone="caution", detail=True, cites="doubt"):
    band: str | None  # that ends at the edge

    @property
    def taped(self) -> float:
        """Return our range in whole cm, on the same side of the edge."""
        if self.range <= self.edge + 1e-6:
            return float(min(round(self.range), self.edge))
        return float(round(self.range) if round(self.range) > self.edge else floor(self.edge) + 1)


class ArcInDoubt(InDoubt, NearArc, key="doubt_arc", tone="caution", detail=True, cites="doubt"): ...


class SightInDoubt(InDoubt, NearBlocker, key="doubt_sight", tone="caution", detail=True, cites="doubt"):
    blocked: bool


def doubts_among(facts: Iterable[Fact]) -> list[Doubt]:
    """List the kinds of doubt that the close calls among these facts raise."""
    found = {each.doubt for each in facts if isinstance(each, CloseCall)}
    return [doubt for doubt in get_args(Doubt) if doubt in found]


class AssumedSpeed(UnitFact, key="assumed_speed", tone="aside", detail=True):
    knots: int


class AssumedCard(UnitFact, key="assumed_card", detail=True):
    category: int
    hull: int


class BeyondHerSpeed(UnitFact, key="warn_speed", tone="caution", detail=True):
    knots: int
    limit: int


class AlreadyAttacked(UnitRefusal, code="already_attacked", for_referee=True): ...


class FriendlyTarget(UnitRefusal, code="friendly_target"):
    target: str


class Unarmed(UnitRefusal): ...


class NoGuns(Unarmed, code="no_guns"): ...


class NoTorpedoes(Unarmed, code="no_torpedoes"): ...


class GunsSilenced(UnitRefusal, code="no_guns", variant="critical"):
    critical: str
    phases: int


class NotReady(UnitRefusal):
    phases: int


class Reloading(NotReady, code="reloading"): ...


class RangeNeeded(UnitRefusal, code="range_needed"):
    target: str


class RangeNeededForLookUp(Refusal, code="range_needed", variant="lookup"): ...


class RangeCellEmpty(Refusal, code="range_needed", variant="cell"): ...


class NoPositionToSight(UnitRefusal, code="range_needed", variant="sight", for_referee=True): ...


class BeyondReach(UnitRefusal, exceeds="range reach"):
    target: str
    range: float
    reach: float


class OutOfRange(BeyondReach, code="out_of_range"): ...


class OutOfTorpedoRange(BeyondReach, code="out_of_range", variant="torpedo"): ...


class OutsideArc(UnitRefusal, code="outside_arc"):
    target: str


class BearsOutsideArc(UnitRefusal, code="outside_arc", variant="bearing"):
    target: str
    bearing: float
    a: float  # the side arcs are a-b and c-d
    b: float
    c: float
    d: float


class Screened(UnitRefusal):
    """Something lies across the line of sight. A module that blocks sight has its own kind."""

    target: str
    blocker: str


class BlockedByHull(Screened, code="no_line_of_sight"):
    category: int
    own: int


class SeenBlocked(UnitRefusal, code="no_line_of_sight", variant="tape"):
    target: str
