"""A shot before its die is thrown: each face, the odds, and the way to a wreck."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple, cast

from admiral_ref.analysis.attack_data import modifiers_data
from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.odds import MOST_WORK, ShotOdds, mean_damage, shot_odds, wreck_chances
from admiral_ref.messages.replies import OddsCutShort, OddsTooHard
from admiral_ref.rules.combat.results import Ways
from admiral_ref.rules.combat.shot import describe_aim
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import Aimed
from admiral_ref.rules.facts.words import HEAVY, LIGHT, MISS

if TYPE_CHECKING:
    from admiral_ref.json_shapes import BandData, EveryBandData, Exact, FaceData, OneBandData, PairData

_FEWEST_TURNS, _MOST_TURNS, _ENOUGH = 10, 40, Fraction(99, 100)


class ShotTable(NamedTuple):
    pair: PairData
    bands: list[BandData]
    aims: list[Aimed]  # one for each band
    notes: tuple[Fact, ...]
    others: tuple[ShotTable, ...] = ()  # of the ships that fire after her

    @property
    def data(self) -> OneBandData | EveryBandData:
        """Return the table as JSON: flat for one range, and else with a list of bands."""
        pair = self.pair.copy()
        if self.others:
            pair["joined_by"] = [each.data for each in self.others]
        if self.aims[0].range is not None:
            return cast("OneBandData", {**pair, **self.bands[0]})
        every: EveryBandData = {**pair, "bands": self.bands}
        return every


def shot_table(lookup: Lookup) -> ShotTable:
    """Work out every face of the die and the odds, at the look-up's range, or else for every band."""
    rules, attacker, target = lookup.game.rules, lookup.attacker, lookup.target
    aims = lookup.aims_by_range()
    end_on = lookup.geometry(next(iter(aims))).end_on
    described = [describe_aim(lookup.game, attacker, target, aim, lookup.range, end_on) for aim in aims.values()]
    pair: PairData = {
        "attacker": attacker.name,
        "target": target.name,
        "weapon": lookup.weapon.name,
        "die": described[0].die,
        "speed": attacker.speed,
        "target_speed": target.speed,
        "target_hull": target.hull,
    }
    bands = [
        _band_data(distance, shot_odds(rules, aim, target), aimed)
        for (distance, aim), aimed in zip(aims.items(), described, strict=True)
    ]
    return ShotTable(pair, bands, described, lookup.notes)


def wreck_table(lookup: Lookup, turns: int | None = None, others: Sequence[Lookup] = ()) -> ShotTable:
    """Return the `shot_table`, with the chance that the target is a wreck by the end of each turn.

    Any `others` fire after her in each turn. Refuse if that many `turns` are too hard to work out. With none given,
    stop early with a note instead.
    """
    lookups = _firing_together([lookup, *others]) if others else [lookup]
    table, *rest = map(shot_table, lookups)
    table = table._replace(others=tuple(rest), notes=(*table.notes, *(note for each in rest for note in each.notes)))
    curves = _wreck_chances_by_range(lookups, turns or _MOST_TURNS)
    known = min(map(len, curves))
    if turns is None:
        settled = (turn for turn in range(_FEWEST_TURNS, known + 1) if all(c[turn - 1] >= _ENOUGH for c in curves))
        turns = next(settled, _MOST_TURNS)
        if known < turns:
            turns, table = known, table._replace(notes=(OddsCutShort(turns=known), *table.notes))
    elif known < turns:
        raise OddsTooHard(turns=known)
    for band, curve in zip(table.bands, curves, strict=True):
        band["wreck_within"] = [
            {"turns": turn, **_fraction_data(chance)} for turn, chance in enumerate(curve[:turns], 1)
        ]
    return table


def _firing_together(lookups: list[Lookup]) -> list[Lookup]:
    """Return the look-ups as shots of one turn, over the ranges from which all may fire. Refuse if there is none."""
    lookups = [each.after_shots(earlier) for earlier, each in enumerate(lookups)]
    reach = min(each.ranges()[-1] for each in lookups)
    edges = sorted({cm for each in lookups for cm in each.ranges() if cm <= reach})
    for each in lookups:
        edges = list(each._replace(edges=tuple(edges)).aims_by_range())
    return [each._replace(edges=tuple(edges)) for each in lookups]


def _wreck_chances_by_range(lookups: list[Lookup], turns: int) -> list[list[Fraction]]:
    first, aims = lookups[0], [each.aims_by_range() for each in lookups]
    rules, ranges = first.game.rules, list(aims[0])
    burns_for_good = any(each.hull_per_turn and not each.timer for each in rules.criticals)
    if first.game.switched_on or rules.damage_steps or rules.all_formulas or burns_for_good:
        from admiral_ref.analysis.long_odds import long_wreck_chances, needs_long_odds  # late, as it is seldom needed

        if needs_long_odds(rules, first.weapon):
            return long_wreck_chances(lookups, ranges, turns, 2 * MOST_WORK * len(lookups))
    most_work = MOST_WORK * len(lookups) // len(ranges)
    return [wreck_chances(rules, [each[cm] for each in aims], first.target, turns, most_work) for cm in ranges]


def _face_data(roll: int, ways: Ways) -> FaceData:
    """Return what one face of the die does. What hangs on further dice is null, with the damage's span beside it."""
    (_, first, _), damages = ways[0], [hit.damage for _, hit, _ in ways]
    face: FaceData = {
        "roll": roll,
        "total": first.total if all(hit.total == first.total for _, hit, _ in ways) else None,
        "severity": first.severity if all(hit.severity == first.severity for _, hit, _ in ways) else None,
        "damage": first.damage if min(damages) == max(damages) else None,
        "critical": any(hit.critical for _, hit, _ in ways),
    }
    if len(ways) > 1:
        face["damage_from"], face["damage_to"] = min(damages), max(damages)
        face["expected_damage"] = _fraction_data(mean_damage(ways))
    return face


def _fraction_data(value: Fraction) -> Exact:
    return {"fraction": str(value), "value": float(value)}


def _band_data(distance: float, odds: ShotOdds, aimed: Aimed) -> BandData:
    chances = {name: _fraction_data(chance) for name, chance in odds.chances.items()}
    return {
        "range": distance,
        "band": aimed.band,
        "modifiers": modifiers_data(aimed.modifiers),
        "faces": [_face_data(roll, list(ways)) for roll, ways in groupby(odds.ways, itemgetter(0))],
        "odds": {
            "miss": chances[MISS],
            "light": chances[LIGHT],
            "heavy": chances[HEAVY],
            "critical": chances["critical"],
        },
        "expected_damage": _fraction_data(odds.expected),
    }
