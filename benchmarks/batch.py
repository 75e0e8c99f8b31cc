"""A sheet of varied shots against a plain copy of it, and the same as one battle."""

import csv
import random
import sys
from itertools import chain

from admiral_ref.files.definitions.catalogue import bundled_catalogue
from admiral_ref.files.definitions.ruleset import house_rules
from benchmarks.measuring import ADMIRAL, memory_ratio, peak_memory, process_times, time_ratio

HEADER = ["attacker", "target", "range", "roll", "speed", "target_speed", "end_on", "weapon", "mod"]
BAD_ROWS = 1  # the exit status
COPY = """
import csv, sys
with open(sys.argv[1], newline="", encoding="utf-8") as source:
    with open(sys.argv[2], "w", newline="", encoding="utf-8") as copy:
        csv.writer(copy).writerows(csv.reader(source))
"""


def varied_row(chance, ships):
    """Any two ships at any speeds and range. One shot in ten is a torpedo, and one die in four is left to us."""
    attacker, target = chance.choice(ships), chance.choice(ships)
    card = attacker.card
    torpedo = card.torpedo and (not card.die or chance.random() < 0.15)
    reach, faces = (20, 8) if torpedo else (house_rules().bands[card.die][-1].edge, card.die)
    roll = chance.randint(1, faces) if chance.random() < 0.75 else ""
    speeds = chance.randint(0, card.speed), chance.randint(0, target.card.speed)
    end_on = "yes" if not torpedo and chance.random() < 0.3 else ""
    rest = end_on, "torpedo" if torpedo else "guns", chance.choice(["", "", -2, -1, 1])
    return attacker.name, target.name, f"{chance.uniform(1, reach):.1f}", roll, *speeds, *rest


def armed_ships():
    """Only those that every commit has, so that any commit can be timed on the same sheet."""
    catalogue = bundled_catalogue()
    first = (ship for name, ship in catalogue.ships.items() if ("ship", name) not in catalogue.yielding)
    return [ship for ship in first if ship.card.die or ship.card.torpedo]


def write_csv(path, header, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(chain([header], rows))
    return path


def sheet(folder, rows):
    chance, ships = random.Random(1), armed_ships()
    return write_csv(folder / f"{rows}.csv", HEADER, (varied_row(chance, ships) for _ in range(rows)))


def long_battle(folder, rows):
    """The same shots in turns of one for each ship, with hulls so stout that nobody sinks. It gives the arguments."""
    chance, ships = random.Random(1), armed_ships()
    shots = ((*varied_row(chance, ships), 1 + row // len(ships)) for row in range(rows))
    cards = write_csv(folder / "stout.csv", ["name", "hull"], ([ship.name, 10_000] for ship in ships))
    return write_csv(folder / "battle.csv", [*HEADER, "turn"], shots), "--ships", cards


def measure(folder):
    small, large, out = sheet(folder, 100_000), sheet(folder, 1_000_000), folder / "out.csv"
    plain = (*ADMIRAL, "batch", "--seed", "1", "-o", out)
    running, battle = (*plain, "--running"), long_battle(folder, 100_000)
    jobs = (sys.executable, "-c", COPY, small, out), (*plain, small), (*running, small)
    copy, ours, wrecking = process_times(*jobs, rounds=7, worst_status=BAD_ROWS)
    yield time_ratio("100,000 rows / a csv copy", ours, copy, at_most=5)
    yield time_ratio("the same with --running, mostly at wrecks / plain", wrecking, ours, at_most=3)
    times = process_times((*running, *battle), (*plain, *battle), rounds=5, worst_status=BAD_ROWS)
    yield time_ratio("--running, with every ship afloat to the end / plain", *times, at_most=3)
    for name, job in {"": plain, "--running: ": running}.items():
        peaks = (peak_memory((*job, each), worst_status=BAD_ROWS) for each in (large, small))
        yield memory_ratio(f"{name}memory at 1,000,000 rows / at 100,000", *peaks, at_most=1.2)
