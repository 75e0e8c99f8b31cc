"""The shape of every JSON object that we print. Its keys are a promise: one may be added, and none may go.

Only mypy and the Python API read this file, so it costs a command nothing.
"""

from typing import Any, Literal, NotRequired, TypedDict

from admiral_ref.rules.facts import words
from admiral_ref.rules.facts.json_shapes import ScoreData, Sourced, ZoneData
from admiral_ref.views.phone.shapes import Action, LinePart, Page

# A game


class UnitData(TypedDict):
    """It also has what she has left of each count that a module declares for a card."""

    name: str
    side: str
    status: words.Status
    hull: int
    speed: int
    max_speed: int
    coefficient: int
    x: float | None
    y: float | None
    heading: float | None
    error_cm: float | None
    error_degrees: float | None
    needs_measuring: bool
    timers: dict[str, int]
    markers: dict[str, int | None]
    max_hull: int
    admiral: int
    acted: bool
    attacked: bool
    points: int
    squadron: str | None
    light_hits: int
    heavy_hits: int
    has: dict[str, int]
    card_values: dict[str, int]


class StateData(TypedDict):
    """Each module that is on adds its own keys."""

    turn: int
    phase: words.Phase
    to_play: str | None
    winner: str | None
    active: str | None
    distance_left: float | None
    sides: list[str]
    sequence: Literal["loose", "strict"]
    dice: Literal["real", "any"]
    measure: Literal["rough", "exact"]
    modules: list[str]
    visibility: float | None
    score: dict[str, int] | None
    areas: "list[ZoneData]"
    units: list[UnitData]


class MapData(TypedDict):
    """Each module that is on adds its own keys."""

    table: list[float]
    units: list[UnitData]


# Orders and their rulings


class ModifierData(Sourced):
    name: str
    value: int


class OwnValueData(TypedDict):
    unit: str | None
    name: str
    cited: str


class HouseValueData(TypedDict):
    unit: str | None
    name: str


class AttackData(TypedDict):
    """One that the referee worked out by hand has null for all that we were not told."""

    attacker: str
    target: str
    weapon: words.WeaponName
    die: str | None
    roll: int | None
    total: int | None
    severity: words.Severity | None
    damage: int
    critical: str | None
    crit: int | None
    band: str | None
    end_on: bool | None
    armour: int | None
    range: float | None
    modifiers: list[ModifierData]
    own_values: list[OwnValueData]
    house_values: list[HouseValueData]
    further_dice: list[int]
    doubts: list[words.Doubt]


class ErrorData(TypedDict):
    code: words.RefusalCode
    message: str
    doubts: list[words.Doubt]


class OutcomeData(TypedDict):
    ok: bool
    attack: AttackData | None
    error: ErrorData | None
    answer: NotRequired[object]
    order: NotRequired[str]  # that `suggest` advises, or that would do what a refused one meant


class EntryData(OutcomeData):
    line: int | None
    text: NotRequired[list[str]]
    state: NotRequired[StateData]


class AnswerData(TypedDict):
    label: str
    answer: str | bool


class QuestionData(TypedDict):
    kind: str
    text: str
    choices: NotRequired[list[AnswerData]]
    purpose: NotRequired[words.DiePurpose]
    die: NotRequired[str]
    low: NotRequired[int]
    high: NotRequired[int]
    may_roll: NotRequired[bool]
    forms: NotRequired[list[Action]]  # for our own script


class SeatStateData(TypedDict):
    seat: str
    version: int
    state: StateData
    page: Page  # for our own script, and no promise


class PostedData(OutcomeData):
    version: int
    state: StateData
    text: list[str]
    question: QuestionData | None
    lines: list[LinePart]  # for our own script


class EventData(TypedDict):
    version: int
    kind: str
    text: list[str]


class LinkData(TypedDict):
    seat: str
    token: str
    link: str


class ServingData(TypedDict):
    url: str
    seats: list[LinkData]
    other_urls: list[str]
    file: str


class RunData(TypedDict):
    orders: list[EntryData]
    state: StateData


class LogLineData(TypedDict):
    line: int
    turn: int
    order: str
    marks: list[words.LogFlag]
    was: str | None
    attack: AttackData | None
    text: list[str]


class FieldData(TypedDict):
    unit: str | None
    field: str
    saved: Any
    fresh: Any


class MismatchData(TypedDict):
    line: int
    order: str
    error: ErrorData | None
    fields: list[FieldData]


class VerifyData(TypedDict):
    ok: bool
    lines: int
    differences: list[MismatchData]


class ExportData(TypedDict):
    lines: list[str]


# Questions


class UpToData(TypedDict):
    up_to: float  # cm
    band: str | None
    expected_damage: float


class TargetData(TypedDict):
    """Where the tape must say, all but her name and `expected_by_range` is null or empty."""

    target: str
    range: float | None
    band: str | None
    arc: words.Arc | None
    blocker: str | None
    can_fire: bool | None
    can_torpedo: bool | None
    expected_damage: float | None
    expected_torpedo_damage: float | None
    expected_by_weapon: dict[words.WeaponName, float]  # for every attack that she may make now
    expected_by_range: dict[words.WeaponName, list[UpToData]]  # the same on the tape, nearest first
    sighted: bool | None  # false beyond the visibility
    doubts: list[words.Doubt]


SightData = TypedDict(
    "SightData",
    {
        "from": str,
        "to": str,
        "clear": bool,
        "blocker": str | None,
        "close": bool,
        "range": float,
        "bearing": float | None,
        "arc": words.Arc,
    },
)


class Exact(TypedDict):
    fraction: str
    value: float


class WreckWithin(Exact):
    turns: int


class FaceData(TypedDict):
    """What hangs on a formula's further dice is null, and the last three keys are then given."""

    roll: int
    total: int | None
    severity: words.Severity | None
    damage: int | None
    critical: bool
    damage_from: NotRequired[int]
    damage_to: NotRequired[int]
    expected_damage: NotRequired["Exact"]


class ChancesData(TypedDict):
    miss: Exact
    light: Exact
    heavy: Exact
    critical: Exact


class BandData(TypedDict):
    range: float
    band: str | None
    modifiers: list[ModifierData]
    faces: list[FaceData]
    odds: ChancesData
    expected_damage: Exact
    wreck_within: NotRequired[list[WreckWithin]]


class PairData(TypedDict):
    attacker: str
    target: str
    weapon: words.WeaponName
    die: str
    speed: int
    target_speed: int
    target_hull: int
    joined_by: NotRequired[list["OneBandData | EveryBandData"]]  # the shots of the ships after --with


class OneBandData(PairData, BandData): ...


class EveryBandData(PairData):
    bands: list[BandData]


class BatchRowData(TypedDict):
    """What a row of `batch` gains. Its other keys are the sheet's own columns."""

    attacker: NotRequired[str | None]
    target: NotRequired[str | None]
    roll: NotRequired[int | None]
    crit: NotRequired[int | None]
    total: int | None
    severity: words.Severity | None
    damage: int | None
    critical: str | None
    error: str | None
    hull_left: NotRequired[int | None]  # the target's, in a running battle


class TotalsData(TypedDict):
    """One ship's row of `batch --totals`. The last two keys are for a running battle."""

    ship: str
    shots: int
    hits: int
    dealt: int
    taken: int
    hull: NotRequired[int]
    status: NotRequired[words.Status]


# Simulation


class LengthsData(TypedDict):
    p10: int | None
    median: int | None
    p90: int | None
    counts: dict[str, int]


class SurvivorData(TypedDict):
    name: str
    side: str
    survival: float
    withdrawn: float
    damage_dealt: float
    accidents: int


class SimulationData(TypedDict):
    games: int
    wins: dict[str, int]
    draws: int
    unfinished: int
    intervals: dict[str, list[float]]
    seed: int
    max_turns: int
    captain: words.LevelName
    turns: LengthsData
    ships: list[SurvivorData]
    # With --change, the keys above are of the changed version.
    unchanged: NotRequired["SimulationData"]
    difference: NotRequired[dict[str, int]]
    difference_intervals: NotRequired[dict[str, list[float]]]
    # With --within.
    within: NotRequired[float]
    within_reached: NotRequired[bool]


# Campaigns


class FoughtData(TypedDict):
    name: str
    winner: str | None  # a side or `draw`, or null if it was not finished


class MemberData(TypedDict):
    """A ship of a campaign. A lost one has no figures."""

    name: str
    side: str | None
    status: Literal["lost", "resting", "damaged", "unhurt"]
    hull: int
    max_hull: int | None
    max_speed: int | None
    coefficient: int | None
    admiral: int | None  # what is left of her Admiral Value, if she has lost any
    strengths: dict[str, int]


class CampaignData(TypedDict):
    battles: list[FoughtData]
    wins: dict[str, int]
    draws: int
    ships: list[MemberData]


# Cards, scenarios and rules


# It also has each `CardField` that a module declares.
ShipData = TypedDict(
    "ShipData",
    {
        "name": str,
        "class": str,
        "navy": str,
        "type": str,
        "category": int,
        "length": float,
        "beam": float,
        "speed": int,
        "hull": int,
        "armour": int,
        "coefficient": int,
        "die": str | None,
        "torpedo": int,
        "points": int,
        "bands": NotRequired[dict[str, float]],
        "own_values": dict[str, str],
        "card_values": dict[str, int],
    },
)


class ScenarioData(MapData):
    id: str
    name: str
    briefing: str
    departures: str
    turns: int | None
    sides: list[str]


class ValueData(Sourced):
    value: Any  # null where formulas have replaced it
    replaced_by: NotRequired[list[str]]  # their keys
    still_for: NotRequired[dict[str, Any]]  # the value, by each weapon that keeps it all the same
    done_without: NotRequired[bool]  # under `house: no`


class FormulaData(Sourced):
    formula: str


class TableRowData(TypedDict):
    low: float | None
    high: float | None
    words: list[str]
    cell: "str | list[TableRowData]"


class BandRuleData(Sourced):
    name: str
    up_to: float


class ModifierRuleData(Sourced):
    name: str
    value: int | None  # null where it is a formula
    weapon: words.WeaponName | Literal["any"]
    when: str
    formulas: dict[str, str]  # for `value` and `when`


class CriticalRuleData(Sourced):
    """A figure is null where `formulas` has one for it. `ends` is only there."""

    name: str
    rolls: list[int]
    timer: int | None
    hull_per_turn: int | None
    no_turns: bool
    no_guns: bool
    lose_coefficient: int | None
    lose_speed: int | None
    lose_hull: int | None
    repeat_damage: int | None
    wreck: bool | None
    max_speed: int | None
    no_torpedoes: bool
    lose_admiral: int | None
    note: str | None
    stacks: bool
    temporary: bool
    formulas: dict[str, str]
    still_ours: list[str]


class DamageStepData(CriticalRuleData):
    when: str


class RulesData(TypedDict):
    name: str
    modules: list[str]
    damage_steps: list[DamageStepData]
    settings: dict[str, ValueData]
    bands: dict[str, list[BandRuleData]]
    critical_from: dict[str, ValueData]
    sinking: dict[str, ValueData]
    modifiers: list[ModifierRuleData]
    criticals: list[CriticalRuleData]
    over_house_rules: bool  # false under `house: no`
    formulas: dict[str, FormulaData]  # by key, such as `guns.total`
    card_values: dict[str, str | None]  # each one's default, or null if it is required
    tables: dict[str, list[TableRowData]]
    file: str | None
    ships: list[str]
    config: str | None


# Files


class FaultData(TypedDict):
    file: str
    line: int | None
    message: str


class FileErrorData(TypedDict):
    code: Literal["bad_file"]
    message: str
    faults: list[FaultData]


class FailureData(TypedDict):
    error: ErrorData | FileErrorData


class CheckData(TypedDict):
    file: str
    kind: str
    ok: bool
    faults: list[FaultData]
    warnings: list[FaultData]


class WrittenData(TypedDict):
    file: str


class SkirmishUnitData(TypedDict):
    name: str
    type: str
    points: int


class SkirmishSideData(TypedDict):
    name: str
    navy: str
    points: int
    units: list[SkirmishUnitData]


class SkirmishData(WrittenData):
    seed: int
    points: int
    sides: list[SkirmishSideData]


# All that a command may print. A dict that is written in place must be one of these.
Printed = (
    StateData
    | UnitData
    | MapData
    | AttackData
    | EntryData
    | RunData
    | VerifyData
    | ExportData
    | SightData
    | ScoreData
    | OneBandData
    | EveryBandData
    | SimulationData
    | CampaignData
    | ScenarioData
    | RulesData
    | FailureData
    | CheckData
    | WrittenData
    | SkirmishData
    | list[LogLineData]
    | list[TargetData]
    | list[ShipData]
    | list[ScenarioData]
    | list[str]
)
