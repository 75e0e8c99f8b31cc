"""What each level costs, against the first captain."""

import time

from admiral_ref.captain.simulation import fight
from admiral_ref.rules.orders import NEXT, Act
from benchmarks.captain import best, quick
from benchmarks.first_captain import timed_order
from benchmarks.measuring import Figure, plain_scenarios, seconds, time_ratio
from benchmarks.tables import EIGHT, mirrored, trial_from, trial_of


def first_captains_battle_time(trial, number):
    """Return the seconds that a battle takes with its rulings, less those spent translating for the first captain."""
    translating = 0.0

    def commander(game, side):
        nonlocal translating
        start = time.perf_counter()
        order, thinking = timed_order(game, side)
        translating += time.perf_counter() - start - thinking
        return order

    whole = seconds(fight, trial, number, (commander, commander))
    return whole - translating


def battle_times():
    """Return a battle's mean seconds for the first captain and for `quick`. They take turns, to meet the same load."""
    trials = [trial_of(path) for path in plain_scenarios().values()]
    pairs = [
        (first_captains_battle_time(trial, number), seconds(fight, trial, number, (quick, quick)))
        for number in range(60)
        for trial in trials
    ]
    return [sum(column) / len(pairs) for column in zip(*pairs, strict=True)]


def activation_times():
    """Return `best`'s and the first captain's seconds for an activation, over the same battles, decks included."""
    ours, theirs, activations = 0.0, 0.0, 0

    def both(game, side):
        nonlocal ours, theirs, activations
        if game.under_way and game.active is None:
            return NEXT  # the first captain plans only for a card that is turned
        theirs += timed_order(game, side)[1]
        start = time.perf_counter()
        order = best(game, side)
        ours += time.perf_counter() - start
        if isinstance(order, Act):
            activations += 1
        return order

    for seed in range(6):
        fight(trial_from(mirrored(seed, islands=seed % 2, classes=EIGHT))._replace(max_turns=6), seed, (both, both))
    return ours / activations, theirs / activations


def measure(folder):
    old, new = battle_times()
    yield Figure(
        "quick's battles a second / the first's", old / new, f"{1 / new:.1f} against {1 / old:.1f}", at_least=1.5
    )
    yield time_ratio("best's time for an activation / the first's", *activation_times(), at_most=50)
