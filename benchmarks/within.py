"""How often the intervals at which `simulate --within` stops hold the long-run figure."""

from admiral_ref.captain.simulation import simulate
from admiral_ref.captain.what_if import with_changes
from admiral_ref.rules.model.state import Sources
from benchmarks.measuring import Figure
from benchmarks.tables import trial_from

SEEDS, LONG_RUN, WITHIN = 200, 4000, 15
# Two cruisers at close range for two turns, so that a battle is quick.
DUEL = {
    "turns": 2,
    "sides": [
        {"name": "Red", "units": [{"name": "Zara", "at": [100, 70], "heading": 90}]},
        {"name": "Blue", "units": [{"name": "Fiume", "at": [100, 110], "heading": 90}]},
    ],
}


def simulated(trial, seed, **options):
    trial = trial._replace(seed=seed)
    return simulate(trial, changed=with_changes(trial, ["set Zara armour 7"], Sources())[0], **options)


def measure(folder):
    trial = trial_from(DUEL)
    long_run = simulated(trial, SEEDS, games=LONG_RUN)
    runs = [simulated(trial, seed, within=WITHIN) for seed in range(SEEDS)]
    battles = sum(each["games"] for each in runs) / SEEDS
    for name, intervals in (("wins", "intervals"), ("difference", "difference_intervals")):
        truth = long_run[name]["Red"] / LONG_RUN
        held = sum(each[intervals]["Red"][0] <= truth <= each[intervals]["Red"][1] for each in runs)
        detail = f"{held} of {SEEDS} hold {truth:.1%}, after {battles:.0f} battles on average"
        yield Figure(f"% of intervals of the {name} that hold the long run's", 100 * held / SEEDS, detail, at_least=90)
