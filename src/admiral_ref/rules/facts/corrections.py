"""What is said of the referee's own orders."""

from collections.abc import Sequence
from typing import Literal

from admiral_ref.rules.facts.base import Fact, Refusal, UnitFact, UnitRefusal
from admiral_ref.rules.facts.movement import Positioned
from admiral_ref.rules.facts.words import RefusalCode, Status


class Forced(Fact, key="forced"): ...


class Overruled(Fact, key="overruled", tone="caution", cites="last_word"):
    code: RefusalCode


class Placed(Positioned, key="placed", cites="last_word"): ...


class MeasuringRoughly(Fact, key="measure_rough", cites="rough doubt"):
    cm: float


class MeasuringExactly(Fact, key="measure_exact"): ...


class Struck(Fact):
    """A line or a part of one that could not stand, as a rule after a correction to an earlier line."""

    code: RefusalCode


class LineStruck(Struck, key="line_struck", tone="caution", cites="played"): ...


class AttackStruck(Struck, key="attack_struck", tone="caution", cites="played"):
    target: str


class StepStruck(Struck, key="step_struck", tone="caution", cites="played"): ...


class StepOvertaken(Struck, key="step_overtaken", tone="caution"):
    """A step that a die of ours or a hidden minefield made impossible, earlier in the same line."""


class LeftInPlace(Fact, key="left_in_place", tone="caution", cites="played"):
    """Units that were out of action when the line was played, so that nobody moved their models."""

    units: Sequence[str]


class Voided(Fact, key="voided", tone="caution", cites="last_word"): ...


class OnTape(Fact, key="on_tape"): ...


class Corrected(UnitFact, key="corrected", cites="last_word"):
    field: str
    value: int | Status


class CardChanged(UnitFact, key="card_changed", cites="last_word"):
    name: str
    value: float | str  # a figure, a die, guns such as `3 d8`, yes, no or none


class Refloated(UnitFact, key="refloated"): ...


class OfMarker(UnitFact):
    marker: str
    phases: int | None


class Marked(OfMarker, key="marked"): ...


class MarkedFor(OfMarker, key="marked_for"): ...


class Unmarked(OfMarker, key="unmarked"): ...


class MarkerUnused(Fact, key="marker_unused"):
    marker: str


class Noted(Fact, key="noted"):
    text: str
    phases: Literal[0]


class SequenceLoose(Fact, key="option_loose"): ...


class SequenceStrict(Fact, key="option_strict"): ...


class DiceReal(Fact, key="option_real"): ...


class DiceAny(Fact, key="option_any"): ...


class ComputerCommands(Fact, key="computer_commands"):
    side: str


class ComputerOff(Fact, key="computer_off"):
    side: None


class Reloaded(Fact, key="reloaded"):
    rules: str
    cards: int


class ModulesOn(Fact, key="modules_on"):
    modules: Sequence[str]


class NoSuchField(Refusal, code="bad_order", variant="field"):
    word: str
    fields: Sequence[str]


class StatusNotSettable(UnitRefusal, code="bad_order", variant="status", for_referee=True): ...


class NotAWreck(UnitRefusal, code="bad_order", variant="not_a_wreck", for_referee=True): ...


class MarkerIsTimer(UnitRefusal, code="bad_order", variant="marker_is_timer", for_referee=True):
    marker: str


class NoSuchMarker(UnitRefusal, code="bad_order", variant="no_marker"):
    marker: str


class HullOverCard(UnitRefusal, code="bad_number", variant="hull", for_referee=True):
    hull: int
    limit: int
