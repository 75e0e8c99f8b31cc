"""`python -m benchmarks [NAME ...]` prints each figure beside its target, and exits 1 if any is missed."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

NAMES = (
    "startup",
    "prompt",
    "modules",
    "saved_games",
    "corrections",
    "real_table",
    "by_turns",
    "odds",
    "batch",
    "formulas",
    "workbooks",
    "strength",
    "captain",
    "captain_speed",
    "simulation",
    "within",
    "balance",
    "fairness",
    "phones",
    "questions",
)


def main(names):
    if unknown := [name for name in names if name not in NAMES]:
        sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(NAMES)}.")
    missed = False
    for name in names or NAMES:
        print(name)
        with TemporaryDirectory() as folder:
            for figure in import_module(f"benchmarks.{name}").measure(Path(folder)):
                print(f"  {figure}", flush=True)
                missed |= not figure.met
    sys.exit(int(missed))


if __name__ == "__main__":
    main(sys.argv[1:])
