"""Whether each scenario with a mission is fair between two `quick` captains, and how it goes between two `best`."""

from admiral_ref.files.definitions.scenario import bundled_scenarios
from benchmarks.measuring import Figure, plain_scenarios, tally_of
from benchmarks.tables import trial_of

BATTLES = {"quick": 120, "best": 4}


def measure(folder):
    for name, path in bundled_scenarios().items():
        if name not in plain_scenarios():
            trial = trial_of(path)
            quick, best = (tally_of(trial._replace(captain=level), games).results for level, games in BATTLES.items())
            for side in trial.game.sides:
                detail = f"{quick['draw']} drawn; under best, {best[side]} of {best.total()}"
                yield Figure(f"% of {name} won by {side}", 100 * quick[side] / quick.total(), detail, 65, 35)
