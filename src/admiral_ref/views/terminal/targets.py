"""The answers to `targets` and `los`."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from admiral_ref.rules.facts.words import GUNS, Doubt
from admiral_ref.views.blocks import Block, Grid, Line
from admiral_ref.views.status import bands_text
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.targets import Targets
    from admiral_ref.json_shapes import SightData, TargetData, UpToData


def targets_blocks(voice: Voice, found: Targets) -> list[Block]:
    """Answer `targets`: a table of the enemies whose range is known, and one of those left to the tape."""
    title = "targets.title" if found.ready else "targets.spent"
    blocks: list[Block] = [Line(voice(title, unit=found.unit, bands=bands_text(voice, found.bands) or None), "bold")]
    if rows := [_row_for_measured_target(voice, row, found.rough) for row in found.rows if row["range"] is not None]:
        headers = [voice(f"column.{name}") for name in ("target", "range", "band", "arc", "blocker", "expected")]
        blocks.append(Grid(headers, rows, (1,)))
        if found.rough and any(row["doubts"] for row in found.rows):
            blocks.append(Line(voice("targets.doubts"), "dim"))
    if rows_on_tape := [row for row in found.rows if row["range"] is None and found.ready]:
        blocks += [Line(voice("targets.on_tape")), _tape_grid(voice, rows_on_tape)]
    return blocks


def _tape_grid(voice: Voice, rows: list[TargetData]) -> Grid:
    """Tabulate expected damage: a column for each stretch of the guns' range, and one for all other weapons."""
    guns = [row["expected_by_range"].get(GUNS, []) for row in rows]
    columns = dict(sorted((each["up_to"], each["band"] or "") for ranged in guns for each in ranged))
    others = [
        "; ".join(_damage_by_range_text(voice, name, ranged) for name, ranged in by_weapon.items() if name != GUNS)
        for by_weapon in (row["expected_by_range"] for row in rows)
    ]
    headers = [voice("column.target"), *(f"{voice.term(band)} {voice.number(cm)}" for cm, band in columns.items())]
    cells = [
        [row["target"], *(_expected_damage_text_at(voice, ranged, cm) for cm in columns), other]
        for row, ranged, other in zip(rows, guns, others, strict=True)
    ]
    return Grid([*headers, ""], cells, range(1, len(headers)))


def _expected_damage_text_at(voice: Voice, ranged: list[UpToData], cm: float) -> str:
    return next((voice.rounded(each["expected_damage"]) for each in ranged if cm <= each["up_to"]), "-")


def _damage_by_range_text(voice: Voice, weapon: str, ranged: list[UpToData]) -> str:
    means = "/".join(voice.rounded(each["expected_damage"]) for each in ranged)
    limits = "/".join(voice.number(each["up_to"]) for each in ranged)
    return voice("targets.up_to", weapon=weapon, means=means, cm=limits)


def sight_blocks(voice: Voice, found: SightData) -> list[Block]:
    """Answer `los`: whether the line of sight is clear, and whether that is a close call."""
    key = "sight.clear" if found["clear"] else "sight.blocked"
    figures = {"range": found["range"], "arc": found["arc"], "blocker": found["blocker"]}
    lines: list[Block] = [Line(voice(key, unit=found["from"], other=found["to"], **figures))]
    if found["close"]:
        lines.append(Line(voice("sight.close"), "yellow", 1))
    return lines


def _row_for_measured_target(voice: Voice, row: TargetData, rough: bool) -> list[str]:
    """Return a target's cells: name, range, band, arc, blocker and expected damage. If `rough`, `?` marks a doubt."""
    damage = [voice.rounded(row["expected_damage"] or 0)] if row["can_fire"] else []
    damage += [
        f"{voice.term(name)} {voice.rounded(mean)}" for name, mean in row["expected_by_weapon"].items() if name != GUNS
    ]
    band = voice.term(row["band"] or "out of range") if row["sighted"] else voice.term("not_sighted")
    query = {doubt: "?" if rough and doubt in row["doubts"] else "" for doubt in get_args(Doubt)}
    cm = row["range"] or 0
    return [
        row["target"],
        voice.number(voice.beside(cm, float(int(cm))) if "range" in row["doubts"] else cm),
        band + query["range"],
        voice.term(row["arc"] or "") + query["arc"],
        voice.area(row["blocker"] or "") + query["sight"] or "-",
        "; ".join(damage) or "-",
    ]
