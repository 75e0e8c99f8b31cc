"""What each level costs, against the first captain."""

import time

from admiral_ref.analysis.simulation import fight
from admiral_ref.rules.orders import NEXT, Act
from benchmarks.captain import best, quick
from benchmarks.first_captain import first_captain
from benchmarks.measuring import Figure, plain_scenarios, seconds, time_ratio
from benchmarks.tables import EIGHT, mirrored, trial_from, trial_of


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
        if game.under_way and game.active is None:
            return NEXT  # the first captain plans only for a card that is turned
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
