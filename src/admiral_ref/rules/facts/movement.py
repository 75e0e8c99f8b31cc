"""What is said of speeds, legs, turns and measured positions."""

from collections.abc import Sequence

from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.words import Helm


class Positioned(Fact):
    unit: str
    to: Sequence[float] | None  # x, y and heading


class Leg(Positioned):
    cm: float  # negative astern


class Hazard(Fact):
    """A move that went wrong. The prompt asks first whether it did so on the table."""

    unit: str


class SpeedChanged(Fact, key="speed", cites="speed_change speed_first"):
    unit: str
    before: int
    knots: int


class Moved(Leg, key="moved", cites="cm_per_knot"): ...


class RanOn(Leg, key="ran_on", cites="cm_per_knot full_move"): ...


class HeldSteady(Leg, key="held_steady", cites="cm_per_knot full_move"): ...


class Turned(Fact, key="turned", cites="max_turn turn_run"):
    unit: str
    direction: Helm
    angle: float
    heading: float | None


class Measured(Positioned, key="measured", cites="measured slack_cm slack_degrees"): ...


class MeasuredRoughly(Positioned, key="measured_roughly", cites="rough"): ...


class HeadingUnsure(Fact):
    """No heading was given, and we cannot tell it. The prompt asks."""

    unit: str
    point: Sequence[float]


class HeadingUnknown(HeadingUnsure, key="warn_no_heading", tone="caution"): ...


class HeadingGuessed(HeadingUnsure, key="heading_guessed", tone="caution", detail=True, cites="rough"):
    off_course: int
    heading: int


class StoppedShort(Fact, key="stopped_short", tone="caution", cites="reckoning"):
    unit: str


class RanAground(Hazard, key="aground", tone="alarm", cites="aground_speed_share aground_hull_share"):
    island: str
    knots: int
    by_speed: int
    by_hull: int


class AgroundReported(Fact, key="aground_reported", tone="alarm", cites="aground_speed_share aground_hull_share"):
    unit: str
    island: None
    knots: int
    by_speed: int
    by_hull: int


class Withdrew(Fact, key="withdrew", cites="edge_withdraws withdrawn_share"):
    unit: str


class HullsOverlap(Fact, key="warn_overlap", tone="caution", cites="overlap"):
    unit: str
    others: Sequence[str]


class ShortMove(Fact, key="warn_short", tone="caution"):
    unit: str
    moved: float
    whole: float


class AcrossLand(Fact, key="warn_across", tone="caution"):
    unit: str
    island: str


class OffCourse(Fact, key="warn_off_course", tone="caution"):
    unit: str
    angle: float


class TurnedOtherWay(Fact, key="warn_other_way", tone="caution"):
    unit: str
    direction: Helm


class TurnedFurther(Fact, key="warn_further", tone="caution"):
    unit: str
    off_course: int
    turning: int


class SpeedWouldReach(Fact, key="speed_would_reach"):
    knots: int


class RudderJammed(Fact, key="rudder_jammed"):
    unit: str
    critical: str
    phases: int


class LiesStopped(Fact, key="lies_stopped", cites="turn_run"):
    unit: str


class Slip(Fact):
    """A refused point would be in reach, had it been read as these figures."""

    reading: tuple[float, float, bool, bool]
    x: float
    y: float


class AxesSwapped(Slip, key="slip_swapped"): ...


class OtherEdge(Slip, key="slip_edge"): ...


class SpeedTooLate(Refusal, code="speed_too_late"):
    unit: str


class SpeedChangeTooGreat(Refusal, code="speed_change"):
    unit: str
    speed: int
    knots: int
    limit: int
    low: int
    high: int


class OverMaxSpeed(Refusal, code="over_max_speed"):
    unit: str
    knots: int
    limit: int


class OverReverseSpeed(Refusal, code="over_reverse_speed"):
    unit: str
    knots: int
    limit: int


class MoveTooFar(Refusal, code="move_too_far", exceeds="cm left"):
    unit: str
    cm: float
    left: float
    speed: int


class TurnTooSharp(Refusal, code="turn_too_sharp", exceeds="angle limit"):
    unit: str
    angle: float
    limit: float


class TurnTooSoon(Refusal, code="turn_too_soon"):
    unit: str
    run: float
    needed: float
    more: float


class TurnWhileStopped(Refusal, code="turn_too_soon", variant="stopped"):
    unit: str
    needed: float


class SecondTurn(Refusal, code="turn_too_soon", variant="once"):
    unit: str


class TurningUsedUp(Refusal, code="turn_too_soon", variant="measured"):
    unit: str
    left: float


class CannotTurn(Refusal, code="cannot_turn"):
    unit: str
    critical: str
    phases: int


class PointTooFar(Refusal, code="unreachable", exceeds="cm left slack", for_referee=True):
    unit: str
    cm: float
    left: float
    slack: float


class HeadingTooFar(Refusal, code="unreachable", variant="heading", exceeds="angle left slack", for_referee=True):
    unit: str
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


class EdgeTooFar(Refusal, code="unreachable", variant="edge", exceeds="cm left"):
    unit: str
    cm: float
    left: float


class NamedEdgeTooFar(EdgeTooFar, code="unreachable", variant="that_edge"): ...
