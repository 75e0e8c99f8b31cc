"""The two levels against the first captain: strength, finding the way, legal orders and speed. Only times vary."""

import random
import time
from functools import partial
from multiprocessing import Pool

from admiral_ref.analysis.captain.command import next_order
from admiral_ref.analysis.captain.levels import BEST, QUICK
from admiral_ref.analysis.simulation import Tally, fight, wilson_interval
from admiral_ref.files.faults import BadFile
from admiral_ref.files.scenario import bundled_scenarios
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.orders import Act
from benchmarks.first_captain import first_captain
from benchmarks.measuring import Figure, plain_scenarios, seconds, time_ratio
from benchmarks.rulesets import random_ruleset
from benchmarks.tables import EIGHT, coast, mirrored, trial_from, trial_of, with_the_box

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
    """One battle in ten is `best`'s. One in four is a bundled scenario, and the rest are invented tables."""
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
        fight(trial._replace(captain="best" if number % 10 == 1 else "quick"), number)
    except Refusal as refusal:
        print(f"battle {number}: {refusal}")
        return True
    return False


def share(pool, name, outcome, count, target):
    met = sum(map(bool, pool.map(outcome, range(count), 4)))
    low, high = wilson_interval(met, count)
    return Figure(name, 100 * met / count, f"{met} of {count}; {100 * low:.0f}% to {100 * high:.0f}%", at_least=target)


def battle_times():
    """The two take turns, battle by battle, so that both meet the same spells of a busy machine."""
    trials = [trial_of(path) for path in plain_scenarios().values()]
    pairs = [
        [seconds(fight, trial, number, (captain, captain)) for captain in (first_captain, quick)]
        for number in range(60)
        for trial in trials
    ]
    return [sum(column) / len(pairs) for column in zip(*pairs, strict=True)]


def activation_times():
    """Both are asked for every order of the same battles, decks included."""
    spent, activations = {first_captain: 0.0, best: 0.0}, 0

    def both(game, side):
        nonlocal activations
        for captain in spent:
            start = time.perf_counter()
            order = captain(game, side)
            spent[captain] += time.perf_counter() - start
        activations += isinstance(order, Act)
        return order

    for seed in range(6):
        fight(trial_from(mirrored(seed, islands=seed % 2, classes=EIGHT))._replace(max_turns=6), seed, (both, both))
    return spent[best] / activations, spent[first_captain] / activations


def measure(folder):
    old, new = battle_times()
    yield Figure(
        "quick's battles a second / the first's", old / new, f"{1 / new:.1f} against {1 / old:.1f}", at_least=1.5
    )
    yield time_ratio("best's time for an activation / the first's", *activation_times(), at_most=50)
    with Pool() as pool:
        for name, captain, games, target in (("best", best, 480, 70), ("quick", quick, 1200, 50)):
            outcome = partial(wins, half_with_islands, captain, first_captain)
            yield share(pool, f"% won by {name} against the first", outcome, games, target)
        outcome = partial(wins, with_the_box, best, best_without_modules)
        yield share(pool, "% won by best with the modules against best without", outcome, 192, 55)
        for name, captain, games in (("quick", quick, 500), ("best", best, 200)):
            yield share(pool, f"% of coasts on which {name} arrives", partial(arrives, captain), games, 95)
        refused = sum(pool.map(is_refused, range(1000), 4))
        yield Figure("battles with an order refused", refused, "of 1,000, under random rulesets", at_most=0)
