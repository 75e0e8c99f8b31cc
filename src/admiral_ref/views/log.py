"""The numbered log, and what `verify` found."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.data import error_data
from admiral_ref.views.rulings import refusal_lines, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import MismatchData
    from admiral_ref.referee.replay import Mismatch
    from admiral_ref.referee.view import LogLine


def log_blocks(voice: Voice, lines: Sequence[LogLine]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        blocks.append(Line(f"{line.number:>3}  {order_text(voice, line)}", "bold"))
        blocks += [
            Line(each.text, each.style.replace("bold", "").strip(), each.indent + 3)
            for each in ruling_lines(voice, line.facts)
        ]
    return blocks or [Line(voice("log.empty"))]


def order_text(voice: Voice, line: LogLine) -> str:
    return "  ".join([voice.order(line.order), *(f"[{voice(f'log.{flag}', was=line.was)}]" for flag in line.flags)])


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
