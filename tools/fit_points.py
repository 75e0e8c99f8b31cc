"""Fit the constants of the points formula to simulated battles: `python -m tools.fit_points [BATTLES]`.

Each battle is between two new fleets on a skirmish's table. The constants are those with which the ratio of the
fleets' points best foretells, by least squares, how much more of its hull one side keeps. It takes several minutes.
"""

import json
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from admiral_ref.analysis.skirmish_table import lay_out
from admiral_ref.captain.simulation import Trial, fight
from admiral_ref.files.definitions.catalogue import bundled_catalogue
from admiral_ref.files.definitions.scenario import read_scenario
from admiral_ref.rules.model.points import FITTED, Constants, points_by_formula
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.modules.last_turn import hull_kept

SEED = 1
BATTLES = 4000
DESTROYER = 15  # points, on average
# How often each type is drawn.
TYPES = {"BB": 4, "BC": 0.5, "CA": 5, "CL": 6, "DD": 12, "TB": 1.5, "MTB": 1}


def draw_fleets(chance):
    """Draw two fleets of any navies, matched by hull alone so that no battle depends on what is being fitted."""
    ships = sorted(bundled_catalogue().ships.values(), key=lambda ship: ship.name)
    by_type = {kind: [ship for ship in ships if ship.kind == kind] for kind in TYPES}

    def some_types():
        return chance.choices(list(TYPES), list(TYPES.values()), k=chance.randint(1, 6))

    # In half the battles both sides have the same types, which shows the small differences between classes.
    types, alike = some_types(), chance.random() < 0.5
    while True:
        fleets = [[chance.choice(by_type[kind]) for kind in each] for each in (types, types if alike else some_types())]
        ours, theirs = (sum(ship.card.hull**1.3 for ship in fleet) for fleet in fleets)
        names = [ship.name for fleet in fleets for ship in fleet]
        if 0.75 < ours / theirs < 1 / 0.75 and len(set(names)) == len(names):
            return [sorted(fleet, key=lambda ship: -ship.card.hull) for fleet in fleets]
        if chance.random() < 0.01:
            types = some_types()


def battle(number, folder):
    """Fight one battle. Return the fleets' names, and the share of its hull that the first kept less the second's."""
    chance = Random(f"fit {SEED} {number}")
    fleets, path = draw_fleets(chance), folder / "battle.yaml"
    path.write_text(json.dumps(lay_out(("Red", "Blue"), fleets, (240, 180), chance)))
    game = fight(Trial(read_scenario(path, Sources(), Sources()).game, (), SEED, 60), number).game
    ours, theirs = (kept / total for kept, total in (hull_kept(game, side) for side in (0, 1)))
    return [[ship.name for ship in fleet] for fleet in fleets], float(ours - theirs)


def fit(battles):
    """Return the constants, the standard errors of all but the divisor, and the share of winners that they foretell."""
    ships = list(bundled_catalogue().ships.values())
    present = np.array([[[ship.name in fleet for ship in ships] for fleet in fleets] for fleets, _ in battles], float)
    margins = np.array([margin for _, margin in battles])

    def constants(guess):
        # The search is over logarithms, which keeps each constant above nought.
        return Constants(*np.exp(guess[2:]), divisor=1)

    def foretold(guess):
        totals = present @ [max(1, points_by_formula(ship.card, constants(guess))) for ship in ships]
        return guess[0] * np.tanh(guess[1] * np.log(totals[:, 0] / totals[:, 1]))

    # Gauss and Newton's method in short steps, from a start that owes nothing to an earlier fit.
    guess = np.array([1, 1, *np.log([5, 5, 1, 1])])
    for _ in range(100):
        now = foretold(guess)
        slopes = np.array([(foretold(guess + 1e-6 * step) - now) / 1e-6 for step in np.eye(len(guess))]).T
        guess += np.clip(0.3 * np.linalg.lstsq(slopes, margins - now, rcond=None)[0], -0.2, 0.2)
    errors = np.exp(guess[2:]) * np.sqrt(np.diag(np.linalg.inv(slopes.T @ slopes)))[2:] * np.std(margins - now)
    destroyer = np.mean([points_by_formula(ship.card, constants(guess)) for ship in ships if ship.kind == "DD"])
    return constants(guess)._replace(divisor=destroyer / DESTROYER), errors, np.mean(np.sign(now) == np.sign(margins))


def report(battles):
    found, errors, right = fit(battles)
    print(f"{len(battles)} battles, seed {SEED}. The fleet with more points won {right:.0%}.")
    for name, value, error, used in zip(found._fields, found, (*errors, None), FITTED, strict=True):
        print(f"{name}: {value:.1f}{f' +/- {error:.1f}' if error else ''} (in use: {used})")


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else BATTLES
    with TemporaryDirectory() as scratch:
        report([battle(number, Path(scratch)) for number in range(1, count + 1)])
