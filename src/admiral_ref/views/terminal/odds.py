"""A shot before its die is thrown: a row for each face, the odds, and the way to a wreck."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from admiral_ref.rules.facts.words import Outcome
from admiral_ref.views.blocks import Block, Grid, Line, bar
from admiral_ref.views.rulings import house_value_lines, own_value_lines, ruling_lines, shot_title, sum_text
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.shot_table import ShotTable
    from admiral_ref.json_shapes import BandData, FaceData

_CURVE_WIDTH = 60


def damage_blocks(voice: Voice, table: ShotTable) -> list[Block]:
    """Show what each face of the die would do, and the odds of each outcome."""
    bands = table.bands
    if len(bands) == 1:
        headers = [table.pair["die"], *(voice(f"column.{name}") for name in ("total", "severity", "damage")), ""]
        rows = [
            [
                str(face["roll"]),
                "-" if face["severity"] == "miss" or face["total"] is None else str(face["total"]),
                voice.term(face["severity"] or "by_the_dice"),
                _damage_text(face),
                voice.term("critical") if face["critical"] else "",
            ]
            for face in bands[0]["faces"]
        ]
        faces = Grid(headers, rows, (0, 1, 3))
    else:
        by_roll = zip(*(band["faces"] for band in bands), strict=True)
        rows = [[str(row[0]["roll"]), *(_face_damage_text(voice, face) for face in row)] for row in by_roll]
        faces = Grid([table.pair["die"], *_band_column_headers(voice, table)], rows, (0,))
    odds = _outcome_odds_grid(voice, table)
    return [*_aim_and_sum_lines(voice, table), faces, odds, *ruling_lines(voice, table.notes)]


def odds_blocks(voice: Voice, table: ShotTable, *, curve: bool = True) -> list[Block]:
    """Show a shot's odds, and the chance of a wreck by each turn: as bars, or without `curve` as a short table."""
    bands = table.bands
    blocks: list[Block] = []
    for each in (ships := (table, *table.others)):
        blocks += [*_aim_and_sum_lines(voice, each), _outcome_odds_grid(voice, each)]
    if table.others:
        blocks.append(Line(voice("odds.together", ships=[each.pair["attacker"] for each in ships])))
    blocks.append(Line(voice("odds.wreck", target=table.pair["target"], hull=table.pair["target_hull"]), "bold"))
    by_turn = list(zip(*(band["wreck_within"] for band in bands), strict=True))
    if curve:
        width = max(4, _CURVE_WIDTH // len(bands) - 8)
        rows = [
            [str(row[0]["turns"]), *(f"{voice.percent(each['value']):>6} {bar(each['value'], width)}" for each in row)]
            for row in by_turn
        ]
        blocks.append(Grid([voice("column.turns"), *_band_column_headers(voice, table)], rows, (0,)))
    else:
        shown = [row for row in by_turn if row[0]["turns"] in (1, 2, 3, 4, 5, 7, 10)]
        rows = [
            [name, *(voice.percent(row[at]["value"]) for row in shown)]
            for at, name in enumerate(_band_column_headers(voice, table))
        ]
        blocks.append(Grid([voice("column.turns"), *(str(row[0]["turns"]) for row in shown)], rows, range(1, 8)))
    fixed = voice("odds.fixed", speed=table.pair["speed"], target_speed=table.pair["target_speed"])
    return [*blocks, Line(fixed, "dim"), *ruling_lines(voice, table.notes)]


def _aim_and_sum_lines(voice: Voice, table: ShotTable) -> list[Line]:
    """Return the lines over a table of odds: the shot's title, its sum in each band, and the values that it uses."""
    shots = table.aims
    lines = [Line(shot_title(voice, shots[0]), "bold")]
    # A formula or a modifier may cut a band in two. Its parts share a line unless their sums differ.
    sums = {(shot.band, sum_text(voice, shot, shot.die)): at for at, shot in enumerate(shots)}
    bands, headers = [band for band, _ in sums], _band_column_headers(voice, table)
    for (band, text), at in sums.items():
        lead = headers[at] if bands.count(band) > 1 else voice.term(band or "")
        lines.append(Line(f"{lead}: {text}" if lead and len(shots) > 1 else text, indent=1))
    lines += [Line(f"{voice.key(step)}: {text}", indent=1) for step, text in shots[0].steps]
    if shots[0].misses_up_to:
        lines.append(Line(voice("odds.low_die", limit=shots[0].misses_up_to), indent=1))
    if shots[0].band and not {"heavy", "heavy_damage", "light_damage"} & dict(shots[0].steps).keys():
        lines.append(Line(voice("odds.armour", armour=shots[0].armour, hull=table.pair["target_hull"]), indent=1))
    lines += own_value_lines(voice, dict.fromkeys(value for shot in shots for value in shot.yours))
    return [*lines, *house_value_lines(voice, list(dict.fromkeys(value for shot in shots for value in shot.ours)))]


def _band_column_headers(voice: Voice, table: ShotTable) -> list[str]:
    return [
        f"{voice.term(band['band'] or table.pair['weapon'])} {voice.number(band['range'])} cm" for band in table.bands
    ]


def _face_damage_text(voice: Voice, face: FaceData) -> str:
    if face["severity"] == "miss":
        return f" - {voice.term('miss')}"
    return (
        f"{_damage_text(face):>2} {voice.term('critical' if face['critical'] else face['severity'] or 'by_the_dice')}"
    )


def _damage_text(face: FaceData) -> str:
    return f"{face['damage_from']}-{face['damage_to']}" if face["damage"] is None else str(face["damage"])


def _outcome_odds_grid(voice: Voice, table: ShotTable) -> Grid:
    def band_column(band: BandData) -> list[str]:
        mean, odds = band["expected_damage"], band["odds"]
        chances = [
            f"{voice.percent(each['value'])} ({each['fraction']})"
            for each in (odds["miss"], odds["light"], odds["heavy"], odds["critical"])
        ]
        return [*chances, f"{voice.rounded(mean['value'], 2)} ({mean['fraction']})"]

    labels = [*map(voice.term, get_args(Outcome)), voice("column.expected")]
    rows = [list(row) for row in zip(labels, *map(band_column, table.bands), strict=True)]
    return Grid([voice("column.odds"), *_band_column_headers(voice, table)], rows)
