"""Exact odds. Weights stay whole numbers until the end, and nothing is sampled."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from admiral_ref.rules.dice import ways
from admiral_ref.rules.gunnery import HEAVY, LIGHT, MISS, Aim, Strike, calls_for_critical, critical_damage, strike
from admiral_ref.rules.ruleset import TORPEDO, Ruleset
from admiral_ref.rules.state import Unit

MOST_TURNS = 200


class ShotOdds(NamedTuple):
    faces: list[Strike]
    chances: dict[str, Fraction]  # miss, light and heavy make one; a critical is also a heavy hit
    expected: Fraction  # the hit's own damage, before any critical


def shot_odds(rules: Ruleset, aim: Aim, target: Unit) -> ShotOdds:
    faces = [strike(rules, aim, roll) for roll in range(1, aim.faces + 1)]
    faces = [hit._replace(critical=calls_for_critical(hit, target)) for hit in faces]
    counts = {severity: sum(hit.severity == severity for hit in faces) for severity in (MISS, LIGHT, HEAVY)}
    counts["critical"] = counts[HEAVY] if aim.weapon == TORPEDO else sum(hit.critical for hit in faces)
    chances = {name: Fraction(count, aim.faces) for name, count in counts.items()}
    return ShotOdds(faces, chances, expected_damage(rules, aim))


def expected_damage(rules: Ruleset, aim: Aim) -> Fraction:
    return Fraction(sum([strike(rules, aim, roll).damage for roll in range(1, aim.faces + 1)]), aim.faces)


def wreck_chances(rules: Ruleset, aim: Aim, target: Unit, turns: int) -> list[Fraction]:
    """The chance of a wreck by the end of each turn's time phase, with the same shot whenever it is ready.

    The weights of a ship's surviving states are packed into one integer, a slot for each amount of
    damage taken. A hit is then a shift, and a mask drops the wrecks.
    """
    fires = [critical for critical in rules.criticals if critical.hull_per_turn]
    outcomes = _outcomes(rules, aim, target, [fire.name for fire in fires])
    per_shot = sum(outcomes.values())
    slot = (per_shot**turns).bit_length() + 1
    afloat = (1 << slot * target.hull) - 1
    burns_above = int(rules.time_order.index("timers") < rules.time_order.index("fires"))
    interval = max(1, rules.torpedo_reload) if aim.weapon == TORPEDO else 1

    by_timers = {tuple(target.timer(fire.name) for fire in fires): 1}
    chances, everything = [], 1
    for turn in range(turns):
        shots = outcomes if turn % interval == 0 else {(0, None): 1}
        everything *= sum(shots.values())
        after: Counter[tuple[int, ...]] = Counter()
        for timers, packed in by_timers.items():
            struck: Counter[int | None] = Counter()
            for (damage, lit), weight in shots.items():
                struck[lit] += packed * weight << slot * damage
            for lit, weights in struck.items():
                running = [fire.timer if lit == index else timers[index] for index, fire in enumerate(fires)]
                burnt = sum(fire.hull_per_turn for fire, left in zip(fires, running, strict=True) if left > burns_above)
                after[tuple(max(0, left - 1) for left in running)] += weights << slot * min(burnt, target.hull) & afloat
        by_timers = after
        # Casting out (2 ** slot - 1)s adds up the slots.
        chances.append(1 - Fraction(sum(after.values()) % ((1 << slot) - 1), everything))
    return chances


def _outcomes(rules: Ruleset, aim: Aim, target: Unit, fires: list[str]) -> dict[tuple[int, int | None], int]:
    """Weights by the damage done at once, and the fire that was lit.

    A hit that wrecks her rolls no critical, but more damage to a wreck changes nothing.
    """
    critical_ways = ways(rules.critical_dice)
    outcomes: Counter[tuple[int, int | None]] = Counter()
    for roll in range(1, aim.faces + 1):
        hit = strike(rules, aim, roll)
        for second, weight in critical_ways.items():
            critical = rules.critical_rolled.get(second) if hit.critical else None
            damage = hit.damage + (critical_damage(critical, hit.damage, target.hull) if critical else 0)
            lit = fires.index(critical.name) if critical and critical.name in fires else None
            outcomes[min(damage, target.hull), lit] += weight
    return outcomes
