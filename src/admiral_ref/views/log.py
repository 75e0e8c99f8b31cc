"""The numbered log, and what `verify` found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import CriticalHit, HullLost, Shot, Wrecked
from admiral_ref.rules.facts.corrections import LineStruck, Voided
from admiral_ref.rules.facts.turn import CardTurned, InitiativeWon
from admiral_ref.rules.facts.words import MISS, WRECK
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.data import error_data
from admiral_ref.views.rulings import refusal_lines, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import MismatchData
    from admiral_ref.referee.replay import Mismatch
    from admiral_ref.referee.view import LogLine


def log_blocks(voice: Voice, lines: Sequence[LogLine]) -> list[Block]:
    """A row for each line."""
    rows: list[Block] = []
    for line in lines:
        flags = [f"[{voice(f'log.{flag}')}]" for flag in line.flags]
        outcome = ", ".join(_outcome(voice, line.facts))
        parts = f"{line.number:>3}", *flags, voice.order(line.order), outcome and f"→ {outcome}"
        struck = any(isinstance(each, Voided | LineStruck) for each in line.facts)
        rows.append(Line("  ".join(filter(None, parts)), "dim strike" if struck else "", one_row=True))
    return rows or [Line(voice("log.empty"))]


def _outcome(voice: Voice, facts: Sequence[Fact]) -> Iterator[str]:
    for each in facts:
        if isinstance(each, HullLost):
            yield f"{each.unit} -{each.lost}"
        elif isinstance(each, Shot) and each.severity == MISS:
            yield voice.term(MISS)
        elif isinstance(each, CriticalHit):
            yield voice.term(each.critical)
        elif isinstance(each, Wrecked):
            yield voice.term(WRECK)
        elif isinstance(each, InitiativeWon):
            yield each.side
        elif isinstance(each, CardTurned):
            yield each.unit


def full_log_blocks(voice: Voice, lines: Sequence[LogLine]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        blocks.append(Line(f"{line.number:>3}  {order_text(voice, line)}", "bold"))
        blocks += [
            Line(each.text, each.style.replace("bold", "").strip(), each.indent + 3)
            for each in ruling_lines(voice, line.facts)
        ]
    return blocks or [Line(voice("log.empty"))]


def order_text(voice: Voice, line: LogLine) -> str:
    flags = (voice("log.was", was=line.was) if flag == "fixed" else voice(f"log.{flag}") for flag in line.flags)
    return "  ".join([voice.order(line.order), *(f"[{flag}]" for flag in flags)])


def mismatch_data(mismatches: Sequence[Mismatch]) -> list[MismatchData]:
    return [
        {
            "line": each.line,
            "order": each.order,
            "error": error_data(each.refusal) if each.refusal else None,
            "fields": [
                {"unit": d.unit, "field": d.field, "saved": d.before, "fresh": d.after} for d in each.differences
            ],
        }
        for each in mismatches
    ]


def mismatch_blocks(voice: Voice, mismatches: Sequence[Mismatch], lines: int) -> list[Block]:
    blocks: list[Block] = []
    for each in mismatches:
        blocks.append(Line(f"{each.line:>3}  {each.order}", "bold"))
        blocks += refusal_lines(voice, each.refusal) if each.refusal else []
        blocks += ruling_lines(voice, each.differences)
    return [
        *blocks,
        Line(voice("verify.differs" if mismatches else "verify.same", lines=lines, differing=len(mismatches))),
    ]
