"""The JSON that only our own script reads. It is no promise, and `python -m tools.page_types` copies it for `tsc`."""

from typing import Literal, NotRequired, TypedDict


class TextPart(TypedDict):
    text: str
    tone: str
    indent: int


class GridPart(TypedDict):
    headers: list[str]
    rows: list[list[str]]


LinePart = TextPart | GridPart


class Choice(TypedDict):
    label: str
    order: str


class NumberField(TypedDict):
    kind: Literal["number"]
    label: str
    word: str  # it goes before the figure
    optional: bool


class DieField(TypedDict):
    kind: Literal["die"]
    word: str
    faces: int


class PointField(TypedDict):
    kind: Literal["point"]
    table: list[float]
    edges: list[str]  # to measure from, unless the player takes the other


class ChoiceField(TypedDict):
    kind: Literal["pad", "swing", "several"]  # one of a grid, one by two arrows, or any number
    label: str
    choices: list[Choice]
    start: int | None


class TextField(TypedDict):
    kind: Literal["text"]
    label: str
    start: str


Field = NumberField | DieField | PointField | ChoiceField | TextField


class Action(TypedDict):
    """A button. The script asks its question or has its fields filled in, and adds what they hold to the order."""

    label: str
    order: str
    ask: NotRequired[str]
    fields: NotRequired[list[Field]]
    corrects: NotRequired[int]  # the line that the order is proposed in place of


class UnitPart(TypedDict):
    name: str
    quoted: str
    side: int
    hull: int
    of: int
    speed: str
    condition: str
    ailing: bool
    notes: list[str]
    afloat: bool
    actions: list[Action]  # the referee's


class FleetPart(TypedDict):
    name: str
    score: int | None
    goals: list[LinePart]
    ready: bool | None
    units: list[UnitPart]


class AttackPart(TypedDict):
    weapon: str
    title: str
    order: str
    faces: int
    may_roll: bool
    in_reach: bool
    needs_range: bool
    asks_first: bool
    range: str
    words: list[Choice]
    odds: list[str]
    edges: list[float]  # on the tape, the greatest range for each of the odds
    summary: str


class TargetPart(TypedDict):
    unit: UnitPart
    lie: str
    summary: str
    attacks: list[AttackPart]


class TrackPart(TypedDict):
    label: str
    order: str
    warning: str
    points: list[list[float]]
    straight: bool


Stage = Literal["speed", "move", "attack"]


class StagePart(TypedDict):
    name: Stage
    open: bool  # something may still be done in it
    hint: str
    onward: str  # the label of the button that passes it over
    actions: list[Action]
    more: list[Action]


class GoPart(TypedDict):
    unit: UnitPart
    stages: list[StagePart]
    stage: Stage  # the first that is still to do
    tracks: list[TrackPart]
    targets: list[TargetPart]
    attacks_made: int
    on_tape: bool
    done: Action
    others: list[Action]


class CardPart(TypedDict):
    name: str
    quoted: str
    ships: str


class DeckPart(TypedDict):
    order: str
    cards: list[CardPart]
    stacked: bool


class InitiativePart(TypedDict):
    title: str
    order: str
    faces: int
    may_roll: bool


class TaskPart(TypedDict):
    kind: Literal["over", "tactical", "card", "pick", "ship", "time", "computer", "wait"]
    title: str
    hint: str
    note: str
    next: Action | None  # for the large button
    actions: list[Action]
    history: list[Action]  # undo and redo
    measure: list[Action]
    units: list[UnitPart]
    deck: DeckPart | None
    dice: list[InitiativePart]
    go: GoPart | None


class EntryPart(TypedDict):
    line: int | None
    turn: int | None
    order: str
    full: list[LinePart]
    struck: bool


class NewsPart(TypedDict):
    key: str
    lines: list[LinePart]
    to_do: str  # how to move the computer's model
    moves: NotRequired[str]  # that ship's name, as an order has it
    is_correction: bool  # or an undo


class ScreenUnit(TypedDict):
    name: str
    tag: str  # that the chart may have for her
    hull: int
    of: int
    state: str
    ailing: bool
    afloat: bool
    active: bool


class ScreenFleet(TypedDict):
    name: str
    note: str
    units: list[ScreenUnit]


class Screen(TypedDict):
    fleets: list[ScreenFleet]
    news: list[NewsPart]


class ProposalPart(TypedDict):
    number: int
    title: str
    lines: list[LinePart]
    role: Literal["decides", "waits", "declined"]


class PlacePart(TypedDict):
    name: str
    place: str


class SetUpPart(TypedDict):
    hint: str
    places: list[list[PlacePart]]  # for each side


class Page(TypedDict):
    role: Literal["referee", "side", "onlooker"]
    side: int | None
    seat: str
    title: str
    headline: str
    house: str
    turn: int
    task: TaskPart
    fleets: list[FleetPart]
    areas: list[str]
    briefing: list[str]
    notes: list[LinePart]
    set_up: SetUpPart | None
    referee: list[Action]
    proposal: ProposalPart | None
    news: list[NewsPart]
    feed: list[EntryPart]
    chart: str | None
    screen: Screen | None
