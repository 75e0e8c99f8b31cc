"""A shot before its die is thrown: each face, the odds, and the way to a wreck."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, cast

from admiral_ref.analysis.attack_data import modifiers_data
from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.odds import MOST_WORK, ShotOdds, shot_odds, wreck_chances
from admiral_ref.messages.replies import OddsCutShort, OddsTooHard
from admiral_ref.rules.combat.gunnery import Aim
from admiral_ref.rules.combat.shot import describe_aim
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import Aimed
from admiral_ref.rules.facts.words import HEAVY, LIGHT, MISS

if TYPE_CHECKING:
    from admiral_ref.json_shapes import BandData, EveryBandData, Exact, OneBandData, PairData

_FEWEST_TURNS, _MOST_TURNS, _ENOUGH = 10, 40, Fraction(99, 100)


class ShotTable(NamedTuple):
    pair: PairData
    bands: list[BandData]
    aims: list[Aimed]  # one for each band
    notes: tuple[Fact, ...]

    @property
    def data(self) -> OneBandData | EveryBandData:
        """Return the table as JSON: flat for one range, and else with a list of bands."""
        if self.aims[0].range is not None:
            return cast("OneBandData", {**self.pair, **self.bands[0]})
        every: EveryBandData = {**self.pair, "bands": self.bands}
        return every


def shot_table(lookup: Lookup) -> ShotTable:
    """Work out every face of the die and the odds, at the look-up's range, or else for every band."""
    rules, attacker, target = lookup.game.rules, lookup.attacker, lookup.target
    aims = lookup.aims_by_range()
    end_on = lookup.geometry(next(iter(aims))).end_on
    described = [describe_aim(rules, attacker, target, aim, lookup.range, end_on) for aim in aims.values()]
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


def wreck_table(lookup: Lookup, turns: int | None = None) -> ShotTable:
    """Return the `shot_table`, with the chance that the target is a wreck by the end of each turn."""
    table = shot_table(lookup)
    most_work = MOST_WORK // len(table.bands)
    curves = [
        _wreck_chances_by_turn(lookup, aim, turns or _MOST_TURNS, most_work) for aim in lookup.aims_by_range().values()
    ]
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


def _wreck_chances_by_turn(lookup: Lookup, aim: Aim, turns: int, most_work: int) -> list[Fraction]:
    game, target = lookup.game, lookup.target
    if game.switched_on or game.rules.damage_steps:
        from admiral_ref.analysis.long_odds import long_wreck_chances, needs_long_odds

        if needs_long_odds(game.rules, aim):
            return long_wreck_chances(game, aim, target, turns, 2 * most_work)
    return wreck_chances(game.rules, aim, target, turns, most_work)


def _fraction_data(value: Fraction) -> Exact:
    return {"fraction": str(value), "value": float(value)}


def _band_data(distance: float, odds: ShotOdds, aimed: Aimed) -> BandData:
    chances = {name: _fraction_data(chance) for name, chance in odds.chances.items()}
    return {
        "range": distance,
        "band": aimed.band,
        "modifiers": modifiers_data(aimed.modifiers),
        "faces": [
            {"roll": roll, "total": hit.total, "severity": hit.severity, "damage": hit.damage, "critical": hit.critical}
            for roll, hit in enumerate(odds.faces, 1)
        ],
        "odds": {
            "miss": chances[MISS],
            "light": chances[LIGHT],
            "heavy": chances[HEAVY],
            "critical": chances["critical"],
        },
        "expected_damage": _fraction_data(odds.expected),
    }
