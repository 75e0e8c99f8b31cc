"""The answers to `targets` and `los`."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from admiral_ref.rules.facts.words import GUNS, Doubt
from admiral_ref.views.blocks import Block, Grid, Line
from admiral_ref.views.status import bands_text
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.targets import Targets
    from admiral_ref.json_shapes import SightData, TargetData


def targets_blocks(voice: Voice, found: Targets) -> list[Block]:
    title = "targets.title" if found.ready else "targets.spent"
    blocks: list[Block] = [Line(voice(title, unit=found.unit, bands=bands_text(voice, found.bands) or None), "bold")]
    if rows := [_measured_row(voice, row, found.rough) for row in found.rows if row["range"] is not None]:
        headers = [voice(f"column.{name}") for name in ("target", "range", "band", "arc", "blocker", "expected")]
        blocks.append(Grid(headers, rows, (1,)))
        if found.rough and any(row["doubts"] for row in found.rows):
            blocks.append(Line(voice("targets.doubts"), "dim"))
    if rows := [[name, *map(voice.rounded, means)] for name, means in found.by_band.items()]:
        headers = [voice("column.target"), *(voice.term(band.name) for band in found.bands)]
        blocks += [Line(voice("targets.on_tape")), Grid(headers, rows, range(1, len(headers)))]
    return blocks


def sight_blocks(voice: Voice, found: SightData) -> list[Block]:
    key = "sight.clear" if found["clear"] else "sight.blocked"
    lines: list[Block] = [
        Line(
            voice(
                key,
                unit=found["from"],
                other=found["to"],
                range=found["range"],
                arc=found["arc"],
                blocker=found["blocker"],
            )
        )
    ]
    if found["close"]:
        lines.append(Line(voice("sight.close"), "yellow", 1))
    return lines


def _measured_row(voice: Voice, row: TargetData, rough: bool) -> list[str]:
    damage = [voice.rounded(row["expected_damage"] or 0)] if row["can_fire"] else []
    damage += [
        f"{voice.term(name)} {voice.rounded(mean)}" for name, mean in row["expected_by_weapon"].items() if name != GUNS
    ]
    band = voice.term(row["band"] or "out of range") if row["sighted"] else voice.term("not_sighted")
    query = {doubt: "?" * (rough and doubt in row["doubts"]) for doubt in get_args(Doubt)}
    cm = row["range"] or 0
    return [
        row["target"],
        voice.number(voice.beside(cm, float(int(cm))) if "range" in row["doubts"] else cm),
        band + query["range"],
        voice.term(row["arc"] or "") + query["arc"],
        voice.area(row["blocker"] or "") + query["sight"] or "-",
        "; ".join(damage) or "-",
    ]
