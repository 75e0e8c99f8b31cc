"""The keys that `check` adds to its JSON. As in `admiral_ref.json_shapes`, one may be added and none may go."""

from typing import NotRequired, TypedDict

from admiral_ref.json_shapes import CheckData, FaultData
from admiral_ref.rules.facts.words import Origin


class OurKeyData(TypedDict):
    key: str
    source: Origin


class OurValueData(OurKeyData):
    group: str
    entries: list[str]


class StepData(TypedDict):
    step: str
    text: str
    ours: list[OurKeyData]


class ExampleData(TypedDict):
    line: int
    shot: str
    cited: str | None
    agrees: bool
    expected: dict[str, int | str | bool]
    actual: dict[str, int | str | bool]
    steps: list[StepData]


class ExamplesData(TypedDict):
    given: int
    agree: int
    ruled: list[ExampleData]


class CardsData(TypedDict):
    yours: list[str]
    partly_ours: dict[str, list[str]]
    lacking: dict[str, list[str]]
    others: int
    needed: list[str]


class FindingsData(CheckData):
    notices: list[FaultData]
    examples: NotRequired[ExamplesData]  # these are there for a ruleset that can be read, and the last for cards too
    still_ours: NotRequired[list[OurValueData]]
    cards: NotRequired[CardsData]
