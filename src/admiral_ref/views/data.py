"""The parts of the JSON that hold sentences, which are in English whatever the language."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from admiral_ref.files.io.faults import Fault
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import doubts_among
from admiral_ref.views.blocks import Block, plain_lines
from admiral_ref.views.rulings import fault_text, refusal_text
from admiral_ref.views.voice import Voice, voice_of

if TYPE_CHECKING:
    from admiral_ref.json_shapes import ErrorData, FaultData


def error_data(refusal: Refusal) -> ErrorData:
    """Return a refusal as JSON: its code, its English message and any doubts."""
    return {
        "code": refusal.code,
        "message": refusal_text(voice_of("en"), refusal),
        "doubts": doubts_among(refusal.notes),
    }


def fault_data(fault: Fault) -> FaultData:
    return {"file": fault.file, "line": fault.line or None, "message": fault_text(voice_of("en"), fault)}


def english_lines_of(wording: Callable[[Voice], Sequence[Block]]) -> list[str]:
    """Call a view in English, and return its blocks as plain lines."""
    return plain_lines(wording(voice_of("en")))
