"""Exact odds. Weights stay whole numbers until the end, and nothing is sampled."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import NamedTuple, get_args

from admiral_ref.rules.combat.damage import critical_damage
from admiral_ref.rules.combat.results import Aim, Ways, calls_for_critical, critical_name, shot_ways
from admiral_ref.rules.facts.words import Outcome
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.settings import ways_to_roll
from admiral_ref.rules.model.state import Unit

MOST_TURNS = 200
# In machine words shifted and added, for half a second. It is a count, so that every computer gives the same answer.
MOST_WORK = 140_000_000
_FREE_STATES = 4  # as many as one short fire makes, which is never cut short
_WORK_OF_A_STEP = 70
_Timers = tuple[int, ...]
_Lit = frozenset[int]  # the fires that have just begun
_Shifts = dict[_Lit, dict[int, list[int]]]  # by those, and then by weight
_NO_SHOT: _Shifts = {frozenset(): {1: [0]}}


class ShotOdds(NamedTuple):
    ways: Ways
    chances: dict[Outcome, Fraction]  # miss, light and heavy make one; a critical is also a hit
    expected: Fraction  # the hit's own damage, before any critical


def shot_odds(rules: Ruleset, aim: Aim, target: Unit) -> ShotOdds:
    """Work out every result of every face of the die, the chance of each kind of hit, and the mean damage."""
    ways, counts = [], dict.fromkeys(get_args(Outcome), 0)
    for roll, hit, weight in shot_ways(rules, aim):
        hit = hit._replace(critical=calls_for_critical(hit, target))
        ways.append((roll, hit, weight))
        counts[hit.severity] += weight
        if hit.critical or critical_name(aim.weapon, hit.severity, None):
            counts["critical"] += weight
    total = sum([weight for _, _, weight in ways])
    return ShotOdds(ways, {name: Fraction(count, total) for name, count in counts.items()}, mean_damage(ways))


def mean_damage(ways: Ways) -> Fraction:
    return Fraction(sum([hit.damage * weight for _, hit, weight in ways]), sum([weight for _, _, weight in ways]))


def expected_damage(rules: Ruleset, aim: Aim) -> Fraction:
    return mean_damage(shot_ways(rules, aim))


def wreck_chances(
    rules: Ruleset, aims: Sequence[Aim], target: Unit, turns: int, most_work: int = MOST_WORK
) -> list[Fraction]:
    """List the chance of a wreck by the end of each turn's time phase, with the same shots whenever they are ready.

    The weights of a ship's states are packed into one integer, with a slot for each amount of hull
    left. A hit is then a shift to the right, and the wrecks fall off the end. Many long fires make too many
    states, and then the list stops short.
    """
    fires = [critical for critical in rules.criticals if critical.hull_per_turn]
    outcomes = _outcomes_together(rules, aims, target.hull, fires)
    per_shot = sum(outcomes.values())
    interval = max(1, aims[0].weapon.reload_phases)
    least = min(damage for damage, _ in outcomes)
    doubtful = min(turns, interval * (target.hull // least)) if least else turns
    slot = (per_shot**doubtful).bit_length() + 1
    shot: _Shifts = {}
    for (damage, lit), weight in outcomes.items():
        shot.setdefault(lit, {}).setdefault(weight, []).append(slot * damage)
    # A fire that outlasts the question, or the ship, need not be counted down, which saves a state for each count.
    horizons = [min(turns, target.hull // fire.hull_per_turn + 1) + 1 for fire in fires]
    time_phase = cache(partial(_burn_fires, rules, fires, horizons))
    steps = sum(len(shifts) + 1 for by_weight in shot.values() for shifts in by_weight.values())
    work_of_a_state = (steps + len(shot) * (2 + len(fires))) * _WORK_OF_A_STEP + steps * (slot * target.hull // 30)

    by_timers = {tuple(target.timer(fire.name) for fire in fires): 1 << slot * (target.hull - 1)}
    chances, everything = list[Fraction](), 1
    for turn in range(doubtful):
        most_work -= max(0, len(by_timers) - _FREE_STATES) * work_of_a_state
        if most_work < 0:
            return chances
        ready = turn % interval == 0
        everything *= per_shot if ready else 1
        after: dict[_Timers, int] = {}
        for lit, shifts_by_weight in (shot if ready else _NO_SHOT).items():
            # Damage adds up in any order, so the fires burn first: states then merge before the dear part.
            burnt: dict[_Timers, int] = {}
            for timers, packed in by_timers.items():
                timers, damage = time_phase(timers, lit)
                burnt[timers] = burnt.get(timers, 0) + (packed >> slot * damage)
            for timers, packed in burnt.items():
                struck = after.get(timers, 0)
                for weight, shifts in shifts_by_weight.items():
                    alike = 0
                    for shift in shifts:
                        alike += packed >> shift
                    struck += alike * weight
                after[timers] = struck
        by_timers = after
        # Casting out (2 ** slot - 1)s adds up the slots.
        chances.append(Fraction(everything - sum(after.values()) % ((1 << slot) - 1), everything))
    return chances + [Fraction(1)] * (turns - doubtful)


def _burn_fires(
    rules: Ruleset, fires: list[Critical], horizons: list[int], timers: _Timers, lit: _Lit
) -> tuple[_Timers, int]:
    """Return the fires' timers after one time phase, and the hull that they took."""
    burns_above = 1 if rules.time_order.index("timers") < rules.time_order.index("fires") else 0
    running = [fire.timer if index in lit else timers[index] for index, fire in enumerate(fires)]
    damage = sum(fire.hull_per_turn for fire, left in zip(fires, running, strict=True) if left > burns_above)
    return tuple(left if left > far else max(0, left - 1) for left, far in zip(running, horizons, strict=True)), damage


def _outcomes_together(
    rules: Ruleset, aims: Sequence[Aim], hull: int, fires: list[Critical]
) -> Counter[tuple[int, _Lit]]:
    """Count the ways in which one turn's shots do each amount of damage between them, and light each set of fires."""
    together = Counter({(0, frozenset[int]()): 1})
    for aim in aims:
        pairs, together = product(together.items(), outcomes_of(rules, aim, hull, fires).items()), Counter()
        for ((so_far, lit), ways), ((damage, fire), weight) in pairs:
            together[min(so_far + damage, hull), lit if fire is None else lit | {fire}] += ways * weight
    return together


def outcomes_of(rules: Ruleset, aim: Aim, hull: int, fires: list[Critical]) -> Counter[tuple[int, int | None]]:
    """Count the ways in which one shot does each amount of damage at once, and lights each fire.

    A hit that wrecks her rolls no critical, but more damage to a wreck changes nothing.
    """
    critical_ways = ways_to_roll(rules.critical_dice)
    no_roll = {0: sum(critical_ways.values())}
    outcomes: Counter[tuple[int, int | None]] = Counter()
    for _, hit, ways in shot_ways(rules, aim):
        for second, weight in (critical_ways if hit.critical else no_roll).items():
            critical = rules.critical_rolled.get(second) if hit.critical else None
            damage = hit.damage + (critical_damage(critical, hit.damage, hull) if critical else 0)
            lit = fires.index(critical) if critical and critical in fires else None
            outcomes[min(damage, hull), lit] += ways * weight
    return outcomes
