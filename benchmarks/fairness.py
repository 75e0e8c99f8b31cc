"""How often a skirmish is fair: neither side wins more than 70% of 200 battles between computer captains."""

import json
import subprocess
from itertools import combinations_with_replacement, cycle
from statistics import median

from admiral_ref.analysis.skirmish import NAVIES
from admiral_ref.captain.simulation import Trial
from admiral_ref.files.definitions.scenario import read_scenario
from admiral_ref.rules.model.state import Sources
from benchmarks.measuring import ADMIRAL, Figure, simulated

# Keep these seeds out of any fitting or tuning. They cover all 21 pairs of navies, and some again at another size.
SEEDS = range(900_001, 900_029)
POINTS = (30, 60, 100, 150, 200, 300, 45, 80)
BATTLES = 200


def larger_share(path, seed):
    trial = Trial(read_scenario(path, Sources(), Sources()).game, (), seed, max_turns=60)
    return 100 * max(simulated(trial, BATTLES)["wins"].values()) / BATTLES


def measure(folder):
    shares = []
    for seed, navies, points in zip(SEEDS, cycle(combinations_with_replacement(NAVIES, 2)), cycle(POINTS)):
        path = folder / f"{seed}.yaml"
        command = [*ADMIRAL, "skirmish", *navies, f"--points={points}", f"--seed={seed}", "-o", path, "--json"]
        sides = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["sides"]
        shares.append(larger_share(path, seed))
        detail = " against ".join(f"{len(side['units'])} ships of {side['points']} points" for side in sides)
        yield Figure(f"% won by the better side, {' v '.join(navies)} at {points}", shares[-1], detail)
    fair = sum(share <= 70 for share in shares)
    detail = f"{fair} of {len(shares)}; the better side's median is {median(shares):g}%, and its most {max(shares):g}%"
    yield Figure("% of skirmishes that are fair", 100 * fair / len(shares), detail, at_least=80)
