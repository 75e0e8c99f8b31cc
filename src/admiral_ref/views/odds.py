"""A shot before its die is thrown: a row for each face, the odds, and the way to a wreck."""

from fractions import Fraction

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.odds import shot_odds, wreck_chances
from admiral_ref.rules.gunnery import end_on_unless_told
from admiral_ref.rules.shot import describe_aim
from admiral_ref.views.blocks import Block, Grid, Line, bar
from admiral_ref.views.data import Data, modifiers_data
from admiral_ref.views.rulings import aim_heading, own_value_lines, ruling_lines, sum_text
from admiral_ref.views.voice import Voice

_OUTCOMES = ("miss", "light", "heavy", "critical")
_FEWEST_TURNS, _MOST_TURNS, _ENOUGH = 10, 40, Fraction(99, 100)
_CURVE_WIDTH = 60


def damage_data(lookup: Lookup) -> Data:
    """One band's figures, or with no range every band's under `bands`."""
    return _whole(lookup, [_band_data(lookup, distance) for distance in lookup.ranges()])


def odds_data(lookup: Lookup, turns: int | None) -> Data:
    distances = lookup.ranges()
    curves = [wreck_chances(lookup.rules, lookup.aim(each), lookup.target, turns or _MOST_TURNS) for each in distances]
    if turns is None:
        settled = (turn for turn in range(_FEWEST_TURNS, _MOST_TURNS) if all(c[turn - 1] >= _ENOUGH for c in curves))
        turns = next(settled, _MOST_TURNS)
    bands = [
        _band_data(lookup, distance)
        | {"wreck_within": [{"turns": turn, **_exact(chance)} for turn, chance in enumerate(curve[:turns], 1)]}
        for distance, curve in zip(distances, curves, strict=True)
    ]
    return _whole(lookup, bands)


def damage_blocks(voice: Voice, lookup: Lookup, found: Data) -> list[Block]:
    bands = found.get("bands", [found])
    if len(bands) == 1:
        headers = [found["die"], *(voice(f"column.{name}") for name in ("total", "severity", "damage")), ""]
        rows = [
            [
                str(face["roll"]),
                str(face["total"]),
                voice.term(face["severity"]),
                str(face["damage"]),
                voice.term("critical") * face["critical"],
            ]
            for face in bands[0]["faces"]
        ]
        faces = Grid(headers, rows, (0, 1, 3))
    else:
        by_roll = zip(*(band["faces"] for band in bands), strict=True)
        rows = [[str(row[0]["roll"]), *(_face_text(voice, face) for face in row)] for row in by_roll]
        faces = Grid([found["die"], *_band_headers(voice, bands)], rows, (0,))
    return [*_heading(voice, lookup), faces, _chances(voice, bands), *ruling_lines(voice, lookup.notes)]


def odds_blocks(voice: Voice, lookup: Lookup, found: Data, *, curve: bool = True) -> list[Block]:
    bands = found.get("bands", [found])
    blocks: list[Block] = [*_heading(voice, lookup), _chances(voice, bands)]
    blocks.append(Line(voice("odds.wreck", target=lookup.target.name, hull=lookup.target.hull), "bold"))
    by_turn = list(zip(*(band["wreck_within"] for band in bands), strict=True))
    if curve:
        width = max(4, _CURVE_WIDTH // len(bands) - 8)
        rows = [
            [str(row[0]["turns"]), *(f"{voice.percent(each['value']):>6} {bar(each['value'], width)}" for each in row)]
            for row in by_turn
        ]
        blocks.append(Grid([voice("column.turns"), *_band_headers(voice, bands)], rows, (0,)))
    else:
        shown = [row for row in by_turn if row[0]["turns"] in (1, 2, 3, 4, 5, 7, 10)]
        rows = [
            [name, *(voice.percent(row[at]["value"]) for row in shown)]
            for at, name in enumerate(_band_headers(voice, bands))
        ]
        blocks.append(Grid([voice("column.turns"), *(str(row[0]["turns"]) for row in shown)], rows, range(1, 8)))
    fixed = voice("odds.fixed", speed=lookup.attacker.speed, target_speed=lookup.target.speed)
    return [*blocks, Line(fixed, "dim"), *ruling_lines(voice, lookup.notes)]


def _exact(value: Fraction) -> Data:
    return {"fraction": str(value), "value": float(value)}


def _band_data(lookup: Lookup, distance: float) -> Data:
    aim = lookup.aim(distance)
    odds = shot_odds(lookup.rules, aim, lookup.target)
    faces = [
        {"roll": roll, "total": hit.total, "severity": hit.severity, "damage": hit.damage, "critical": hit.critical}
        for roll, hit in enumerate(odds.faces, 1)
    ]
    return {
        "range": distance,
        "band": aim.band and aim.band.name,
        "modifiers": modifiers_data((each.name, each.value, *each.mark) for each in aim.modifiers),
        "faces": faces,
        "odds": {name: _exact(chance) for name, chance in odds.chances.items()},
        "expected_damage": _exact(odds.expected),
    }


def _whole(lookup: Lookup, bands: list[Data]) -> Data:
    attacker, target = lookup.attacker, lookup.target
    shot = {
        "attacker": attacker.name,
        "target": target.name,
        "weapon": lookup.weapon,
        "die": f"d{len(bands[0]['faces'])}",
    }
    shot |= {"speed": attacker.speed, "target_speed": target.speed, "target_hull": target.hull}  # type: ignore[dict-item]
    return shot | ({"bands": bands} if lookup.range is None else bands[0])


def _heading(voice: Voice, lookup: Lookup) -> list[Line]:
    shots = [describe_aim(lookup.rules, lookup.attacker, lookup.target, lookup.aim(each)) for each in lookup.ranges()]
    end_on = end_on_unless_told(lookup.rules, lookup.ranges()[0], lookup.end_on)
    lines = [Line(aim_heading(voice, shots[0] | {"range": lookup.range, "end_on": end_on}), "bold")]
    for shot in shots:
        lead = f"{voice.term(shot['band'])}: " if len(shots) > 1 else ""
        lines.append(Line(lead + sum_text(voice, shot, shot["die"]), indent=1))
    if shots[0]["band"]:
        lines.append(Line(voice("odds.armour", armour=shots[0]["armour"], hull=lookup.target.hull), indent=1))
    return [*lines, *own_value_lines(voice, dict.fromkeys(tuple(value) for shot in shots for value in shot["yours"]))]


def _band_headers(voice: Voice, bands: list[Data]) -> list[str]:
    return [f"{voice.term(band['band'] or 'torpedo')} {voice.number(band['range'])} cm" for band in bands]


def _face_text(voice: Voice, face: Data) -> str:
    if face["severity"] == "miss":
        return f" - {voice.term('miss')}"
    return f"{face['damage']:>2} {voice.term('critical' if face['critical'] else face['severity'])}"


def _chances(voice: Voice, bands: list[Data]) -> Grid:
    def cells(band: Data) -> list[str]:
        mean = band["expected_damage"]
        chances = [f"{voice.percent(each['value'])} ({each['fraction']})" for each in map(band["odds"].get, _OUTCOMES)]
        return [*chances, f"{voice.rounded(mean['value'], 2)} ({mean['fraction']})"]

    labels = [*map(voice.term, _OUTCOMES), voice("column.expected")]
    rows = [list(row) for row in zip(labels, *map(cells, bands), strict=True)]
    return Grid([voice("column.odds"), *_band_headers(voice, bands)], rows)
