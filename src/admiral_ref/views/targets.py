"""The answers to `targets` and `los`."""

from contextlib import suppress

from admiral_ref.analysis.odds import expected_damage
from admiral_ref.analysis.targets import Prospect
from admiral_ref.rules.attacks import ready_weapons, sight_target
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.gunnery import bands_of, take_aim
from admiral_ref.rules.ruleset import GUNS, TORPEDO
from admiral_ref.rules.state import Game, Unit
from admiral_ref.views.blocks import Block, Grid, Line
from admiral_ref.views.data import Data, tidy
from admiral_ref.views.status import bands_text
from admiral_ref.views.voice import Voice


def targets_data(game: Game, unit: Unit, found: list[Prospect]) -> list[Data]:
    rows = []
    for target, seen, aims in sorted(found, key=lambda each: each.seen.range if each.seen else float("inf")):
        expected = {weapon: tidy(float(expected_damage(game.rules, aim))) for weapon, aim in aims.items()}
        band = None
        if seen and unit.card.die:
            with suppress(Refusal):
                band = take_aim(game.rules, unit, target, GUNS, seen.range, seen.end_on).band
        rows.append(
            {
                "target": target.name,
                "range": seen and tidy(seen.range),
                "band": band and band.name,
                "arc": seen and seen.arc,
                "blocker": seen and seen.sight.blocker,
                "can_fire": seen and GUNS in aims,
                "can_torpedo": seen and TORPEDO in aims,
                "expected_damage": expected.get(GUNS),
                "expected_torpedo_damage": expected.get(TORPEDO),
            }
        )
    return rows


def targets_blocks(voice: Voice, game: Game, unit: Unit, rows: list[Data]) -> list[Block]:
    title = "targets.title" if ready_weapons(game.rules, unit) else "targets.spent"
    blocks: list[Block] = [Line(voice(title, unit=unit.name, bands=bands_text(voice, game, unit) or None), "bold")]
    if measured := [row for row in rows if row["range"] is not None]:
        headers = [voice(f"column.{name}") for name in ("target", "range", "band", "arc", "blocker", "expected")]
        blocks.append(Grid(headers, [_measured_row(voice, row) for row in measured], (1,)))
    if on_tape := [game.unit(row["target"]) for row in rows if row["range"] is None]:
        bands = bands_of(game.rules, unit.card)
        table = [[each.name, *(_expected_at(voice, game, unit, each, band.edge) for band in bands)] for each in on_tape]
        headers = [voice("column.target"), *(voice.term(band.name) for band in bands)]
        blocks += [Line(voice("targets.on_tape")), Grid(headers, table, range(1, len(headers)))]
    return blocks


def sight_data(game: Game, unit: Unit, other: Unit) -> Data:
    if unit.at is None or other.at is None:
        raise Refusal("range_needed.sight", unit=(other if unit.at else unit).name)
    seen = sight_target(game, unit, other)
    return {
        "from": unit.name,
        "to": other.name,
        "clear": seen.sight.blocker is None,
        "blocker": seen.sight.blocker,
        "close": seen.sight.close is not None,
        "range": tidy(seen.range),
        "bearing": None if seen.bearing is None else tidy(seen.bearing),
        "arc": seen.arc,
    }


def sight_blocks(voice: Voice, found: Data) -> list[Block]:
    key = "sight.clear" if found["clear"] else "sight.blocked"
    lines: list[Block] = [
        Line(voice(key, unit=found["from"], other=found["to"], **{k: found[k] for k in ("range", "arc", "blocker")}))
    ]
    if found["close"]:
        lines.append(Line(voice("sight.close"), "yellow", 1))
    return lines


def _measured_row(voice: Voice, row: Data) -> list[str]:
    damage = [voice.rounded(row["expected_damage"])] if row["can_fire"] else []
    if row["can_torpedo"]:
        damage.append(f"{voice.term(TORPEDO)} {voice.rounded(row['expected_torpedo_damage'])}")
    band = voice.term(row["band"] or "out of range")
    return [
        row["target"],
        voice.number(row["range"]),
        band,
        voice.term(row["arc"]),
        row["blocker"] or "-",
        "; ".join(damage) or "-",
    ]


def _expected_at(voice: Voice, game: Game, unit: Unit, target: Unit, distance: float) -> str:
    return voice.rounded(float(expected_damage(game.rules, take_aim(game.rules, unit, target, GUNS, distance, False))))
