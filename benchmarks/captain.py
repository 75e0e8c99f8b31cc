"""The two levels against the first captain: strength, finding the way and legal orders. The figures repeat."""

import random
from functools import partial
from multiprocessing import Pool

from admiral_ref.captain.command import next_order
from admiral_ref.captain.levels import BEST, QUICK
from admiral_ref.captain.simulation import Tally, fight, wilson_interval
from admiral_ref.files.definitions.scenario import bundled_scenarios
from admiral_ref.files.io.faults import BadFile
from admiral_ref.rules.facts.base import Refusal
from benchmarks.first_captain import first_captain
from benchmarks.measuring import Figure
from benchmarks.rulesets import random_ruleset
from benchmarks.tables import coast, mirrored, trial_from, with_the_box

quick, best = partial(next_order, level=QUICK), partial(next_order, level=BEST)
best_without_modules = partial(next_order, level=BEST._replace(uses_modules=False))


def half_with_islands(seed):
    return mirrored(seed, islands=seed % 2)


def wins(table, ours, theirs, number):
    """Each table is fought from both ends. A draw or an unfinished battle is no win."""
    trial, side = trial_from(table(number // 2)), number % 2
    return fight(trial, number, (theirs, ours) if side else (ours, theirs)).game.winner == trial.game.sides[side]


def arrives(captain, seed):
    """She must sink the target within 60 turns, and never run aground."""
    tally = Tally()
    tally.count(fight(trial_from(coast(seed)), 1, (captain, quick)))
    return tally.results["Red"] and not tally.accidents


def is_refused(number):
    """One battle in twenty is `best`'s. One in four is a bundled scenario, and the rest are invented tables."""
    chance, scenarios = random.Random(number), list(bundled_scenarios().values())
    while True:
        ruleset = random_ruleset(chance)
        try:
            if number % 4 == 0:
                trial = trial_from(chance.choice(scenarios), ruleset)
            else:
                trial = trial_from(with_the_box(number) | {"modules": [], "turns": 8}, ruleset)
            break
        except BadFile:  # as where its squadrons may not be as large as the scenario's
            continue
    try:
        fight(trial._replace(captain="best" if number % 20 == 1 else "quick"), number)
    except Refusal as refusal:
        print(f"battle {number}: {refusal}")
        return True
    return False


def share(pool, name, outcome, count, target):
    met = sum(map(bool, pool.map(outcome, range(count), 4)))
    low, high = wilson_interval(met, count)
    return Figure(name, 100 * met / count, f"{met} of {count}; {100 * low:.0f}% to {100 * high:.0f}%", at_least=target)


def measure(folder):
    with Pool() as pool:
        for name, captain, games, target in (("best", best, 360, 70), ("quick", quick, 1200, 50)):
            outcome = partial(wins, half_with_islands, captain, first_captain)
            yield share(pool, f"% won by {name} against the first", outcome, games, target)
        outcome = partial(wins, with_the_box, best, best_without_modules)
        yield share(pool, "% won by best with the modules against best without", outcome, 96, 55)
        for name, captain, games in (("quick", quick, 500), ("best", best, 100)):
            yield share(pool, f"% of coasts on which {name} arrives", partial(arrives, captain), games, 95)
        refused = sum(pool.map(is_refused, range(1000), 4))
        yield Figure("battles with an order refused", refused, "of 1,000, under random rulesets", at_most=0)
