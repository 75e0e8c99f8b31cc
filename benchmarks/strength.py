"""How well the captain plays: safely in every bundled scenario, and with mirrored fleets against the baselines."""

import json
from itertools import cycle

from admiral_ref.analysis.captain import next_order
from admiral_ref.analysis.simulation import Tally, Trial, fight, wilson_interval
from admiral_ref.files.scenario import read_scenario
from admiral_ref.rules.model.state import Sources
from benchmarks.baselines import charging_captain, random_captain
from benchmarks.measuring import Figure, plain_scenarios

FLEETS = (("Zara", "Leander", "Soldati"), ("Littorio", "Trento", "Tribal", "Tribal"), ("Leander", "Leander"))
BATTLES = 1000
MATCHES = 600


def trial_of(path):
    scenario = read_scenario(path, Sources(), Sources())
    return Trial(scenario.game, scenario.roll_admirals, seed=1, max_turns=60)


def mirrored(folder, classes):
    """Each fleet is the other turned half round the centre of an open table. They fight to the finish."""

    def fleet(side, x, y, way):
        places = ([x - way * 15 * n, y] for n in range(len(classes)))
        units = zip(classes, places, strict=True)
        return [
            {"name": f"{side} {n}", "class": each, "at": at, "heading": 180 - 90 * way}
            for n, (each, at) in enumerate(units)
        ]

    sides = [{"name": "Red", "units": fleet("Red", 70, 35, 1)}, {"name": "Blue", "units": fleet("Blue", 170, 145, -1)}]
    path = folder / "mirrored.yaml"
    path.write_text(json.dumps({"sides": sides}))
    return trial_of(path)


def wins(trials, opponent, games, *, change_ends=True):
    """A draw or an unfinished battle is no win."""
    won = 0
    for number, trial in zip(range(games), cycle(trials), strict=False):
        side = number % 2 if change_ends else 0
        commanders = (opponent(number), next_order) if side else (next_order, opponent(number))
        won += fight(trial, number, commanders).game.winner == trial.game.sides[side]
    return won


def measure(folder):
    trials, tally, ships = [trial_of(path) for path in plain_scenarios().values()], Tally(), 0
    for number, trial in zip(range(BATTLES), cycle(trials), strict=False):
        # A refused order would raise here, and end the run.
        tally.count(fight(trial, number))
        ships += len(trial.game.units)
    detail = f"{tally.accidents.total()} of {ships} ships, in {tally.games} battles with no order refused"
    yield Figure("% of ships aground or off the table", 100 * tally.accidents.total() / ships, detail, at_most=2)

    trials = [mirrored(folder, classes) for classes in FLEETS]
    for name, opponent, target in (("random", random_captain, 90), ("charging", lambda _: charging_captain, 65)):
        won = wins(trials, opponent, MATCHES)
        yield Figure(f"% won against the {name} captain", 100 * won / MATCHES, f"{won} of {MATCHES}", at_least=target)
    won = wins(trials, lambda _: next_order, MATCHES, change_ends=False)
    low, high = (round(100 * end, 1) for end in wilson_interval(MATCHES // 2, MATCHES))
    yield Figure("% won by the first side against itself", 100 * won / MATCHES, f"{won} of {MATCHES}", high, low)
