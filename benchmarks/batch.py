"""A sheet of varied shots against a plain copy of it."""

import csv
import random
import sys

from admiral_ref.files.definitions.catalogue import bundled_catalogue
from admiral_ref.files.definitions.ruleset import house_rules
from benchmarks.measuring import ADMIRAL, memory_ratio, peak_memory, process_times, time_ratio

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


def sheet(folder, rows):
    chance, path = random.Random(1), folder / f"{rows}.csv"
    catalogue = bundled_catalogue()
    # Only the ships that every commit has, so that any commit can be timed on the same sheet.
    first = (ship for name, ship in catalogue.ships.items() if ("ship", name) not in catalogue.yielding)
    ships = [ship for ship in first if ship.card.die or ship.card.torpedo]
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["attacker", "target", "range", "roll", "speed", "target_speed", "end_on", "weapon", "mod"])
        writer.writerows(varied_row(chance, ships) for _ in range(rows))
    return path


def measure(folder):
    small, large, out = sheet(folder, 100_000), sheet(folder, 1_000_000), folder / "out.csv"
    resolve = (*ADMIRAL, "batch", "--seed", "1", "-o", out)
    ours, copy = process_times((*resolve, small), (sys.executable, "-c", COPY, small, out), rounds=7)
    yield time_ratio("100,000 rows / a csv copy", ours, copy, at_most=10)
    peaks = peak_memory((*resolve, large)), peak_memory((*resolve, small))
    yield memory_ratio("memory at 1,000,000 rows / at 100,000", *peaks, at_most=1.2)
