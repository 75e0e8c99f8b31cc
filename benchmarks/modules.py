"""An order among 40 ships with every optional rule on and 40 minefields, against the same with none."""

import json
from statistics import mean

from admiral_ref.desk.desk import Desk
from admiral_ref.rules.model.geometry import warm_up
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from benchmarks.measuring import seconds, time_ratio
from benchmarks.prompt import battle_lines, order_times, scenario

SEEDS = range(1, 9)


def with_everything(plain):
    """The fields lie between the fleets and among them, so that ships do run risks."""
    fields = [{"centre": [15 + 22 * (n % 10), 57 + 22 * (n // 10)], "radius": 3} for n in range(40)]
    path = plain.with_name("everything.yaml")
    path.write_text(json.dumps(json.loads(plain.read_text()) | {"modules": "all", "minefields": fields}))
    return path


def ruling_times(path, seed):
    lines, desk = list(battle_lines(path, seed)), Desk(Sources(), seed=seed)
    desk.give(REFEREE, f'scenario "{path}"')
    return [seconds(desk.give, REFEREE, line) for line in lines]


def measure(folder):
    warm_up()
    plain = scenario(folder, 40, 5)
    paths = with_everything(plain), plain
    for name, times in (("at the prompt", order_times), ("read and ruled only", ruling_times)):
        samples = [[mean(times(path, seed)) for path in paths] for seed in SEEDS]
        yield time_ratio(f"all on and 40 minefields / none, {name}", *map(mean, zip(*samples, strict=True)), at_most=2)
