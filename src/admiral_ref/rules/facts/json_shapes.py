"""The shapes of the JSON objects that the rules make. `admiral_ref/json_shapes.py` has the others."""

from typing import Literal, NotRequired, TypedDict

from admiral_ref.rules.facts.words import Origin


class Sourced(TypedDict):
    source: Origin
    cited: NotRequired[str]


class AreaData(TypedDict):
    name: str
    outline: NotRequired[list[list[float]]]
    centre: NotRequired[list[float]]
    radius: NotRequired[float]


class ZoneData(AreaData):
    """An area of smoke, shoal, mines or barrage. If it has no shape, it has neither `outline` nor `centre`."""

    kind: Literal["smoke", "shoal", "minefield", "barrage"]
    timer: int | None


class ZonesData(TypedDict):
    areas: list[ZoneData]


class GoalData(TypedDict):
    side: str
    goal: Literal["sink", "cripple", "exit", "survive"]
    edge: str | None
    units: list[str]
    met: list[str]
    points: int


class AwardData(TypedDict):
    side: str
    points: int
    text: str


class ScoreData(TypedDict):
    score: dict[str, int] | None
    goals: list[GoalData]
    awards: NotRequired[list[AwardData]]


class IslandsData(TypedDict):
    islands: list[AreaData]


class ReminderData(TypedDict):
    text: str
    phases: int


class RemindersData(TypedDict):
    reminders: list[ReminderData]


class LastTurnData(TypedDict):
    last_turn: int | None
