"""What is said of speeds, legs, turns and measured positions."""

from collections.abc import Sequence

from admiral_ref.rules.facts.base import Fact, Refusal, UnitFact, UnitRefusal
from admiral_ref.rules.facts.words import Helm


class Positioned(UnitFact):
    to: Sequence[float] | None  # x, y and heading


class Leg(Positioned):
    cm: float  # negative astern


class Hazard(UnitFact):
    """A move that went wrong. The prompt asks first whether it did so on the table."""


class SpeedChanged(UnitFact, key="speed", cites="speed_change speed_first"):
    before: int
    knots: int


class Moved(Leg, key="moved", cites="cm_per_knot"): ...


class RanOn(Leg, key="ran_on", cites="cm_per_knot full_move"): ...


class HeldSteady(Leg, key="held_steady", cites="cm_per_knot full_move"): ...


class Turned(UnitFact, key="turned", cites="max_turn turn_run"):
    direction: Helm
    angle: float
    heading: float | None


class Measured(Positioned, key="measured", cites="measured slack_cm slack_degrees"): ...


class MeasuredRoughly(Positioned, key="measured_roughly", cites="rough"): ...


class HeadingUnsure(UnitFact):
    """No heading was given, and we cannot tell it. The prompt asks."""

    point: Sequence[float]


class HeadingUnknown(HeadingUnsure, key="warn_no_heading", tone="caution"): ...


class HeadingGuessed(HeadingUnsure, key="heading_guessed", tone="caution", detail=True, cites="rough"):
    off_course: int
    heading: int


class StoppedShort(UnitFact, key="stopped_short", tone="caution", cites="reckoning"): ...


class HeadingCorrected(UnitFact, key="heading_corrected", cites="rough"):
    before: int
    heading: int


class MeasurementDue(UnitFact, key="measurement_due", tone="caution", cites="measure_beyond"):
    """Her go has ended with her error over `measure_beyond`. The prompt asks where she stands."""

    cm: float


class RanAground(Hazard, key="aground", tone="alarm", cites="aground_speed_share aground_hull_share"):
    island: str
    knots: int
    by_speed: int
    by_hull: int


class AgroundReported(UnitFact, key="aground_reported", tone="alarm", cites="aground_speed_share aground_hull_share"):
    island: None
    knots: int
    by_speed: int
    by_hull: int


class Withdrew(UnitFact, key="withdrew", cites="edge_withdraws withdrawn_share"): ...


class HullsOverlap(UnitFact, key="warn_overlap", tone="caution", cites="overlap"):
    others: Sequence[str]


class ShortMove(UnitFact, key="warn_short", tone="caution"):
    moved: float
    whole: float


class AcrossLand(UnitFact, key="warn_across", tone="caution"):
    island: str


class OffCourse(UnitFact, key="warn_off_course", tone="caution"):
    angle: float


class TurnedOtherWay(UnitFact, key="warn_other_way", tone="caution"):
    direction: Helm


class TurnedFurther(UnitFact, key="warn_further", tone="caution"):
    off_course: int
    turning: int


class SpeedWouldReach(Fact, key="speed_would_reach"):
    knots: int


class RudderJammed(UnitFact, key="rudder_jammed"):
    critical: str
    phases: int


class LiesStopped(UnitFact, key="lies_stopped", cites="turn_run"): ...


class Slip(Fact):
    """A refused point would be in reach, had it been read as these figures."""

    reading: tuple[float, float, bool, bool]
    x: float
    y: float


class AxesSwapped(Slip, key="slip_swapped"): ...


class OtherEdge(Slip, key="slip_edge"): ...


class SpeedTooLate(UnitRefusal, code="speed_too_late"): ...


class SpeedChangeTooGreat(UnitRefusal, code="speed_change"):
    speed: int
    knots: int
    limit: int
    low: int
    high: int


class OverMaxSpeed(UnitRefusal, code="over_max_speed"):
    knots: int
    limit: int


class OverReverseSpeed(UnitRefusal, code="over_reverse_speed"):
    knots: int
    limit: int


class MoveTooFar(UnitRefusal, code="move_too_far", exceeds="cm left"):
    cm: float
    left: float
    speed: int


class TurnTooSharp(UnitRefusal, code="turn_too_sharp", exceeds="angle limit"):
    angle: float
    limit: float


class TurnTooSoon(UnitRefusal, code="turn_too_soon"):
    run: float
    needed: float
    more: float


class NoRoomToTurn(TurnTooSoon, code="turn_too_soon", variant="no_room"):
    left: float


class TurnWhileStopped(UnitRefusal, code="turn_too_soon", variant="stopped"):
    needed: float


class SecondTurn(UnitRefusal, code="turn_too_soon", variant="once"): ...


class TurningUsedUp(UnitRefusal, code="turn_too_soon", variant="measured"):
    left: float


class CannotTurn(UnitRefusal, code="cannot_turn"):
    critical: str
    phases: int


class PointTooFar(UnitRefusal, code="unreachable", exceeds="cm left slack", for_referee=True):
    cm: float
    left: float
    slack: float


class HeadingTooFar(UnitRefusal, code="unreachable", variant="heading", exceeds="angle left slack", for_referee=True):
    angle: float
    left: float
    slack: float


class PointOnLand(Refusal, code="unreachable", variant="island"):
    x: float
    y: float
    island: str


class PointOffTable(Refusal, code="unreachable", variant="off_table"):
    x: float
    y: float
    width: float
    depth: float


class EdgeTooFar(UnitRefusal, code="unreachable", variant="edge", exceeds="cm left"):
    cm: float
    left: float


class NamedEdgeTooFar(EdgeTooFar, code="unreachable", variant="that_edge"): ...
