"""Why a skirmish cannot be made."""

from collections.abc import Sequence

from admiral_ref.rules.facts.base import Refusal


class UnknownNavy(Refusal, code="unknown_name", variant="navy"):
    name: str
    navies: Sequence[str]
    codes: Sequence[str]


class AmbiguousNavy(Refusal, code="ambiguous_name", variant="navy"):
    name: str
    navies: Sequence[str]


class NoFleets(Refusal, code="bad_number", variant="points"):
    points: int
    least: int
    most: int


class NoFleetsJustThere(NoFleets, code="bad_number", variant="points_gap"):
    below: int
    above: int


class NoFleetsAtAll(Refusal, code="bad_number", variant="no_points"): ...


class NoWarships(Refusal, code="bad_number", variant="no_warships"):
    navy: str
