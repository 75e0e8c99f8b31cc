"""The `quick` captain: safe in the plain scenarios, even-handed, and far better than the simplest players."""

from itertools import cycle

from admiral_ref.captain.command import next_order
from admiral_ref.captain.simulation import Tally, fight, wilson_interval
from benchmarks.baselines import charging_captain, random_captain
from benchmarks.measuring import Figure, plain_scenarios
from benchmarks.tables import mirrored, trial_from, trial_of

BATTLES = 1000
MATCHES = 600


def wins(trials, opponent, games, *, change_ends=True):
    """A draw or an unfinished battle is no win."""
    won = 0
    for number, trial in zip(range(games), cycle(trials), strict=False):
        side = number % 2 if change_ends else 0
        commanders = (opponent(number), next_order) if side else (next_order, opponent(number))
        if fight(trial, number, commanders).game.winner == trial.game.sides[side]:
            won += 1
    return won


def measure(folder):
    trials, tally, ships = [trial_of(path) for path in plain_scenarios().values()], Tally(), 0
    for number, trial in zip(range(BATTLES), cycle(trials), strict=False):
        # A refused order would raise here, and end the run.
        tally.count(fight(trial, number))
        ships += len(trial.game.units)
    detail = f"{tally.accidents.total()} of {ships} ships, in {tally.games} battles with no order refused"
    yield Figure("% of ships aground or off the table", 100 * tally.accidents.total() / ships, detail, at_most=2)

    trials = [trial_from(mirrored(seed, islands=False)) for seed in range(0, 14, 2)]
    for name, opponent, target in (("random", random_captain, 90), ("charging", lambda _: charging_captain, 65)):
        won = wins(trials, opponent, MATCHES)
        yield Figure(f"% won against the {name} captain", 100 * won / MATCHES, f"{won} of {MATCHES}", at_least=target)
    won = wins(trials, lambda _: next_order, MATCHES, change_ends=False)
    low, high = (round(100 * end, 1) for end in wilson_interval(MATCHES // 2, MATCHES))
    yield Figure("% won by the first side against itself", 100 * won / MATCHES, f"{won} of {MATCHES}", high, low)
