"""Whether each scenario with a mission is fair between two `quick` captains, and how it goes between two `best`."""

from admiral_ref.files.definitions.scenario import bundled_scenarios
from benchmarks.measuring import Figure, plain_scenarios, simulated
from benchmarks.tables import trial_of

BATTLES = {"quick": 120, "best": 4}


def measure(folder):
    for name, path in bundled_scenarios().items():
        if name not in plain_scenarios():
            trial = trial_of(path)
            quick, best = (simulated(trial._replace(captain=level), games) for level, games in BATTLES.items())
            for side in trial.game.sides:
                detail = f"{quick['draws']} drawn; under best, {best['wins'][side]} of {best['games']}"
                yield Figure(f"% of {name} won by {side}", 100 * quick["wins"][side] / quick["games"], detail, 65, 35)
