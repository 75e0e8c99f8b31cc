"""What each level costs: `quick` against an earlier commit, `best` in large fleets and against the first captain."""

import json
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from admiral_ref.captain.simulation import fight
from admiral_ref.rules.orders import NEXT, Act
from benchmarks.against import ROOT, check_out, output
from benchmarks.captain import best
from benchmarks.first_captain import timed_order
from benchmarks.measuring import ADMIRAL, ENVIRONMENT, Figure, plain_scenarios, time_ratio
from benchmarks.tables import EIGHT, in_ranks, mirrored, trial_from

EARLIER = "4cc5859"
BATTLES = 200  # as `simulate` fights unless it is told otherwise


def simulation_seconds(tree, scenario):
    """Return the processor time that the whole `simulate` command takes in that tree, and its wins."""
    command = (*ADMIRAL, "simulate", scenario, "--seed=1", f"--games={BATTLES}", "--jobs=1", "--json")
    environment = ENVIRONMENT | {"PYTHONPATH": str(tree / "src")}
    with psutil.Popen(command, cwd=tree, env=environment, stdout=subprocess.PIPE) as process:
        found = json.load(process.stdout)
        # It has closed its output, and can still be asked until it is waited for.
        spent = process.cpu_times()
    return spent.user + spent.system, found["wins"]


def against_the_earlier_commit(folder):
    """Yield `quick`'s speed, and whether it fights the same battles. The trees run at once, to meet the same load."""
    trees = ROOT, check_out(EARLIER, folder / "tree")
    for tree in trees:  # so that each has its bytecode
        output(tree, (*ADMIRAL, "simulate", "training", "--games=1"))
    with ThreadPoolExecutor() as pool:
        runs = [list(pool.map(simulation_seconds, trees, (name, name))) for name in plain_scenarios()]
    ours, theirs = (len(runs) * BATTLES / sum(seconds for seconds, _ in column) for column in zip(*runs, strict=True))
    yield Figure(
        f"quick's battles a second / {EARLIER}'s", ours / theirs, f"{ours:.1f} against {theirs:.1f}", at_least=1.3
    )
    yield Figure("scenarios whose wins differ from then", sum(new[1] != old[1] for new, old in runs), f"of {len(runs)}")


def best_activation_time(ships, battles):
    """Return `best`'s mean processor time for an activation, decks included, in three turns of close action."""
    spent, activations = 0.0, 0

    def timed(game, side):
        nonlocal spent, activations
        start = time.process_time()
        order = best(game, side)
        spent += time.process_time() - start
        activations += isinstance(order, Act)
        return order

    for number in range(battles):
        fight(trial_from(in_ranks(ships))._replace(max_turns=3), number, (timed, timed))
    return spent / activations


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
    yield from against_the_earlier_commit(folder)
    many, few = best_activation_time(80, 1), best_activation_time(8, 10)
    yield time_ratio("best's time for an activation at 80 a side / at 8", many, few, at_most=5)
    yield time_ratio("best's time for an activation / the first's", *activation_times(), at_most=50)
