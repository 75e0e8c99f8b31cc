"""What a simulated activation costs, and how a simulation uses cores and memory."""

from admiral_ref.captain.command import next_order
from admiral_ref.captain.simulation import fight
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.orders import Act
from admiral_ref.rules.turn.setup import Opening
from benchmarks.measuring import (
    ADMIRAL,
    Figure,
    memory_ratio,
    peak_memory,
    plain_scenarios,
    process_times,
    seconds,
    time_ratio,
)
from benchmarks.tables import trial_of

GAMES = 600


def activation_times(trial, number):
    """A whole battle's time, how long the referee alone takes over its ships' orders, and how many those are."""
    whole, moves = seconds(fight, trial, number), []

    def noting(game, side):
        order = next_order(game, side)
        if isinstance(order, Act):
            moves.append((Referee(Opening(game)), order))
        return order

    fight(trial, number, (noting, noting))
    return whole, sum(seconds(referee.give, order) for referee, order in moves), len(moves)


def simulate(games, jobs):
    return (*ADMIRAL, "simulate", "river-plate", "--seed", "1", "--json", "--games", str(games), "--jobs", str(jobs))


def measure(folder):
    trials = [trial_of(path) for path in plain_scenarios().values()]
    samples = [activation_times(trial, number) for number in range(20) for trial in trials]
    whole, ruling, activations = map(sum, zip(*samples, strict=True))
    yield time_ratio("a simulated activation / ruling it", whole / activations, ruling / activations, at_most=20)

    one, two = process_times(simulate(GAMES, 1), simulate(GAMES, 2), rounds=4)
    detail = f"{GAMES / two:.0f} River Plate battles a second against {GAMES / one:.0f}"
    yield Figure("two cores / one", one / two, detail, at_least=1.7)
    # Each worker's caches, which are of fixed size, take about a thousand battles to fill.
    peaks = peak_memory(simulate(8000, 2)), peak_memory(simulate(2000, 2))
    yield memory_ratio("memory at 8,000 games / at 2,000", *peaks, at_most=1.05)
