"""`python -m benchmarks.against COMMIT` times this checkout and that commit in turns. It exits 1 if we are slower."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.batch import sheet
from benchmarks.measuring import ADMIRAL, ENVIRONMENT, seconds, time_ratio

ROOT = Path(__file__).resolve().parents[1]
AT_MOST = 1.1
# Each tree runs these with its own benchmarks, and prints a time or a file. They must not name a module of the source,
# which may lie elsewhere in the other tree.
SAVED_GAME = "from benchmarks.saved_games import saved_game; print(saved_game(folder, {})[-1])"
INSIDE = {
    "an order among 40 ships": """
from benchmarks.prompt import *
print(mean(each for seed in (1, 2, 3) for each in order_times(scenario(folder, 40, 5), seed)))""",
    "an order among 4 ships": """
from benchmarks.prompt import *
print(mean(each for seed in range(30) for each in order_times(scenario(folder, 4, 0), seed)))""",
    "the way to a wreck": """
from benchmarks.odds import *
if "duels" not in globals():  # in an older commit
    ship = globals().get("TypedShip") or Told
    duels = lambda: [look_up(house_rules(), bundled_catalogue(), ship(a), ship(b), GUNS, cm) for a, b, cm in DUELS]
print(sum(min(seconds(ours, duel) for _ in range(50)) for duel in duels()))""",
}


def check_out(commit, folder):
    """Unpack a commit's files into the folder, and return it."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def output(tree, command):
    """Run a command in a tree, with that tree's source, and return what it prints."""
    environment = ENVIRONMENT | {"PYTHONPATH": str(tree / "src")}
    return subprocess.run(command, cwd=tree, env=environment, check=True, capture_output=True, text=True).stdout.strip()


def inside(tree, folder, code):
    """Run Python code in a tree, with `folder` defined, and return what it prints."""
    return output(tree, (sys.executable, "-c", f"from pathlib import Path; folder = Path({str(folder)!r})\n{code}"))


def timers(tree, folder, shots):
    """Yield each job's name, a function that times it in that tree, and the number of rounds that it needs."""

    def process(*arguments):
        return lambda: seconds(output, tree, (*ADMIRAL, *map(str, arguments)))

    folder.mkdir()
    shot = "damage", "Zara", "Ajax", "--range", 64
    yield "damage with a die", process(*shot, "--roll", 7), 40
    yield "damage, every face", process(*shot), 40
    for orders, rounds in ((2, 40), (5_000, 20), (50_000, 7)):
        yield f"opening {orders:,} orders", process("status", inside(tree, folder, SAVED_GAME.format(orders))), rounds
    yield "100,000 rows", process("batch", "--seed", 1, "-o", folder / "out.csv", shots), 7
    yield "300 battles", process("simulate", "river-plate", "--seed", 1, "--games", 300, "--jobs", 1), 5
    for name, code in INSIDE.items():
        yield name, lambda code=code: float(inside(tree, folder, code)), 7


def main(commit):
    missed = False
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        check_out(commit, folder / "tree")
        shots = sheet(folder, 100_000)
        pairs = zip(
            timers(ROOT, folder / "ours", shots), timers(folder / "tree", folder / "theirs", shots), strict=True
        )
        for (name, ours, rounds), (_, theirs, _) in pairs:
            best = map(min, zip(*[(ours(), theirs()) for _ in range(rounds)], strict=True))
            figure = time_ratio(name, *best, at_most=AT_MOST)
            print(figure, flush=True)
            missed |= not figure.met
    sys.exit(int(missed))


if __name__ == "__main__":
    main(*sys.argv[1:])
