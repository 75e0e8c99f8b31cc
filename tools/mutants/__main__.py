"""Plant bugs drawn at random in a copy of the rules and the referee, and count how many the tests catch.

Only quick tests are run, and only so many seconds of them for each mutant, so the whole suite would catch at least
as many. This needs `pip install -e ".[test,mutants]"`, on Linux or macOS.
"""

import argparse
import json
import random
import shutil
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.mutants.choosing import choose
from tools.mutants.drawing import FOLDERS, Mutant, draw
from tools.mutants.running import Survey, in_a_fork, survey, trial

ROOT = Path(__file__).resolve().parents[2]
# These files mostly drive a browser, a terminal, a server or another process, or play many long battles.
SLOW_FILES = (
    "captain",
    "captain_at_sea",
    "docs",
    "history_properties",
    "package",
    "pages",
    "phone_pages",
    "prompt",
    "questions",
    "reader_properties",
    "rule_properties",
    "server",
    "skirmish",
    "state_machine",
    "workbooks",
    "writing_files",
)


class Judge:
    """Tries mutants against the tests that passed in the surveys."""

    def __init__(self, root: Path, surveys: dict[str, Survey], seconds: float):
        self.root, self.surveys, self.seconds = root, surveys, seconds
        self.catches = defaultdict(Counter)
        self.passes_alone = cache(lambda test: not in_a_fork(trial, root, [(test.split("::")[0], [test])]))

    def caught_by(self, mutant: Mutant) -> str | None:
        """Return a test that fails or hangs with the mutant and passes without it, if there is one."""
        batches = choose(mutant, self.root, self.surveys, self.seconds, self.catches[mutant.path])
        while test := in_a_fork(trial, self.root, batches, mutant.path, mutant.apply(self.root)):
            if self.passes_alone(test):
                self.catches[mutant.path][test.split("::")[0]] += 1
                return test
            batches = [(file, rest) for file, tests in batches if (rest := [each for each in tests if each != test])]
        return None


def survey_tests(root: Path, pool: ThreadPoolExecutor) -> dict[str, Survey]:
    files = sorted(file.relative_to(root).as_posix() for file in (root / "tests").rglob("test_*.py"))
    files = [file for file in files if Path(file).stem.removeprefix("test_") not in SLOW_FILES]
    surveys = dict(zip(files, pool.map(lambda file: in_a_fork(survey, root, file, FOLDERS), files), strict=True))
    usable = {file: each for file, each in surveys.items() if each and each.seconds}
    for file in surveys.keys() - usable.keys():
        print(f"No test of {file} can be used.")
    passed = sum(len(each.seconds) for each in usable.values())
    left_out = sum(len(each.left_out) for each in usable.values())
    print(
        f"Using {passed} tests, and not {left_out} that are slow, skipped or failing, nor {len(SLOW_FILES)} slow files."
    )
    return usable


def choose_mutants(root: Path, options: argparse.Namespace) -> list[Mutant]:
    if options.retry:
        earlier = [Mutant(**each).relocate(root) for each in json.loads(options.retry.read_text("utf-8"))]
        print(f"Trying {len(earlier)} earlier survivors, less {earlier.count(None)} whose lines have changed.")
        return [mutant for mutant in earlier if mutant]
    mutants, total, in_types = draw(root, options.count, options.seed)
    print(
        f"Drew {len(mutants)} of {total} mutants with seed {options.seed}. Kept out {in_types} that change only types."
    )
    return mutants


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m tools.mutants", description=__doc__)
    parser.add_argument("--count", type=int, default=400, help="how many mutants to draw (400)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the draw (a new one each time)")
    parser.add_argument("--jobs", type=int, default=1, help="how many to try at once (1)")
    parser.add_argument("--seconds", type=float, default=20, help="of tests for each mutant, at most (20)")
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep the survivors in this file")
    parser.add_argument("--retry", type=Path, metavar="FILE", help="try the survivors in this file, and draw none")
    return parser.parse_args()


def main() -> None:
    options, start = parse_options(), time.monotonic()
    sys.stdout.reconfigure(line_buffering=True)
    with TemporaryDirectory() as folder, ThreadPoolExecutor(options.jobs) as pool:
        root = Path(folder).resolve() / "copy"
        shutil.copytree(ROOT, root, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        choosing = pool.submit(choose_mutants, root, options)
        judge = Judge(root, survey_tests(root, pool), options.seconds)
        if not (mutants := choosing.result()):
            sys.exit("There is no mutant to try.")
        survivors = []
        for number, (mutant, test) in enumerate(zip(mutants, pool.map(judge.caught_by, mutants), strict=True), 1):
            if not test:
                survivors.append(mutant)
                print(f"\nMutant {number} survived: {mutant}", end="")
    if options.save:
        options.save.write_text(json.dumps([mutant._asdict() for mutant in survivors], indent=1), "utf-8")
    caught, minutes = len(mutants) - len(survivors), (time.monotonic() - start) / 60
    print(f"\nCaught {caught} of {len(mutants)} in {minutes:.0f} minutes: {caught / len(mutants):.1%}.")


if __name__ == "__main__":
    main()
