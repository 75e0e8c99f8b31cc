"""A one-shot look-up against the least that a typer and rich program can do."""

import sys

from benchmarks.measuring import ADMIRAL, process_times, time_ratio

BARE_APP = """
import typer
from rich.console import Console
from rich.table import Table

def main(name: str):
    table = Table("ship", "damage")
    table.add_row(name, "9")
    Console().print(table)

typer.run(main)
"""


def measure(folder):
    (folder / "bare.py").write_text(BARE_APP)
    shot = (*ADMIRAL, "damage", "Zara", "Ajax", "--range", "64")
    bare, ruling, table = process_times(
        (sys.executable, folder / "bare.py", "Zara"), (*shot, "--roll", "7"), shot, rounds=40
    )
    yield time_ratio("damage with a die / bare app", ruling, bare, at_most=1.5)
    yield time_ratio("damage, every face / bare app", table, bare, at_most=1.5)
