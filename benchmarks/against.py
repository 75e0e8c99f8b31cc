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
# Each tree runs these with its own benchmarks, and prints a time or a file.
SAVED_GAME = "from benchmarks.saved_games import saved_game; print(saved_game(folder, {})[-1])"
INSIDE = {
    "an order among 40 ships": """
from benchmarks.prompt import *
warm_up()
print(mean(each for seed in (1, 2, 3) for each in order_times(scenario(folder, 40, 5), seed)))""",
    "an order among 4 ships": """
from benchmarks.prompt import *
print(mean(each for seed in range(30) for each in order_times(scenario(folder, 4, 0), seed)))""",
    "the way to a wreck": """
from benchmarks.odds import *
import admiral_ref.analysis.lookup as lookup
ship = getattr(lookup, "TypedShip", None) or lookup.Told
duels = [look_up(house_rules(), bundled_catalogue(), ship(a), ship(b), GUNS, cm) for a, b, cm in DUELS]
print(sum(min(seconds(ours, duel) for _ in range(50)) for duel in duels))""",
}


def check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def output(tree, command):
    environment = ENVIRONMENT | {"PYTHONPATH": str(tree / "src")}
    return subprocess.run(command, cwd=tree, env=environment, check=True, capture_output=True, text=True).stdout.strip()


def inside(tree, folder, code):
    return output(tree, (sys.executable, "-c", f"from pathlib import Path; folder = Path({str(folder)!r})\n{code}"))


def timers(tree, folder, shots):
    """By name, each with the number of rounds that it needs."""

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
