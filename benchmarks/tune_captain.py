"""`python -m benchmarks.tune_captain LEVEL PAIRS [WEIGHT ...]` shows which way the captain's weights should move.

Each pair of battles has the same table and dice. Every weight is raised in one of the two and lowered in the other, by
the toss of a coin. The opponent is the first captain, on tables that the benchmarks do not use.
"""

import random
import sys
from functools import partial
from multiprocessing import Pool
from statistics import mean, stdev

from admiral_ref.captain.command import next_order
from admiral_ref.captain.levels import LEVELS, Weights
from admiral_ref.captain.simulation import fight
from admiral_ref.rules.model.points import exact_points
from benchmarks.first_captain import first_captain
from benchmarks.tables import mirrored, trial_from

FACTOR = 1.5
FIRST_SEED = 1000
TURNS = 9


def margin(trial, number, level):
    """Return the % of its points that our side keeps, less the enemy's. That is far less noisy than a win or a loss."""
    side = number // 2 % 2
    ours = partial(next_order, level=level)
    units = fight(trial, number, (first_captain, ours) if side else (ours, first_captain)).game.units
    kept = (
        exact_points(each.card) * (each.hull / each.card.hull) ** 0.5 * (1 if each.side == side else -1)
        for each in units
    )
    return 200 * sum(kept) / sum(exact_points(each.card) for each in units)


def pair(level, names, number):
    """Fight one pair of battles, and return which way each weight was moved in the first, and both margins."""
    chance = random.Random(number)
    signs = {name: chance.choice((-1, 1)) for name in names}
    trial = trial_from(mirrored(FIRST_SEED + number, islands=number % 2))._replace(max_turns=TURNS)
    changed = (
        level.weights._replace(**{name: getattr(level.weights, name) * FACTOR ** (way * signs[name]) for name in names})
        for way in (1, -1)
    )
    return signs, [margin(trial, number, level._replace(weights=each)) for each in changed]


def main(level, pairs, *names):
    names = names or Weights._fields
    start = random.randrange(10**6)
    with Pool() as pool:
        found = pool.map(partial(pair, LEVELS[level], names), range(start, start + int(pairs)), 4)
    error = stdev(one - other for _, (one, other) in found) / len(found) ** 0.5
    print(f"mean margin {mean(sum(both) / 2 for _, both in found):.1f}; each gain is good to {error:.1f}")
    for name in names:
        gain = mean(signs[name] * (one - other) for signs, (one, other) in found)
        print(f"{name:14}{getattr(LEVELS[level].weights, name):8.3f}  gain when raised {gain:+.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
