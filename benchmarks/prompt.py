"""Reading, ruling and drawing one order with the panel above the prompt, in a large battle and a small one."""

import io
import json
import random
from statistics import mean, quantiles

from rich.console import Console

from admiral_ref.captain.command import next_order
from admiral_ref.cli.output import Output
from admiral_ref.cli.prompt import Prompt
from admiral_ref.cli.readers import Reader
from admiral_ref.desk.desk import Desk
from admiral_ref.orders.writing import write
from admiral_ref.rules.model.geometry import warm_up
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.orders import Act
from benchmarks.measuring import Figure, seconds, time_ratio

CLASSES = ("Zara", "Soldati", "Leander", "Littorio", "Tribal")
ORDERS = 3000


def scenario(folder, ships, islands):
    def fleet(side, y):
        places = ([20 + 17 * (n % 10), y + 14 * (n // 10)] for n in range(ships // 2))
        return [
            {"name": f"{side} {chr(65 + n)}x", "class": CLASSES[n % 5], "at": at, "heading": 90}
            for n, at in enumerate(places)
        ]

    rocks = [[[x, 86], [x + 8, 84], [x + 10, 94], [x + 2, 96]] for x in range(30, 30 + 40 * islands, 40)]
    sides = [{"name": side, "units": fleet(side, y)} for side, y in (("Red", 50), ("Blue", 116))]
    path = folder / f"{ships}.yaml"
    path.write_text(json.dumps({"turns": 3, "islands": [{"outline": each} for each in rocks], "sides": sides}))
    return path


def battle_lines(path, seed):
    """The captain's moves, typed as a referee would: her name, to see her targets, and then her steps and dice."""
    desk = Desk(Sources(), seed=seed)
    desk.give(REFEREE, f'scenario "{path}"')
    while (game := desk.view(REFEREE).game).winner is None:
        if game.active:
            line = write(Act(None, next_order(game, game.active.side).steps), game)
        elif game.side_to_play is not None:
            line = random.Random(seed).choice(game.waiting(game.side_to_play)).name
        else:
            line = "time" if game.under_way else "initiative"
        desk.give(REFEREE, line)
        yield desk.referee.history.entries[-1].text


def order_times(path, seed):
    lines, out = list(battle_lines(path, seed)), Output("en")
    out.console = Console(file=io.StringIO(), force_terminal=True, width=80)
    prompt = Prompt(out, Desk(Sources(), seed=seed), Reader(out))
    prompt.carry_out_line(f'scenario "{path}"')

    def rule_and_draw(line):
        prompt.carry_out_line(line)
        out.show(prompt.panel(80))
        if entries := prompt.desk.referee.history.entries:
            json.dumps(entries[-1].stored)

    return [seconds(rule_and_draw, line) for line in lines]


def measure(folder):
    warm_up()
    paths, samples, seed = (scenario(folder, 40, 5), scenario(folder, 4, 0)), ([], []), 0
    while min(map(len, samples)) < ORDERS:
        seed += 1
        behind = int(len(samples[1]) < len(samples[0]))
        samples[behind].extend(order_times(paths[behind], seed))
    large, small = samples
    yield time_ratio("40 ships and 5 islands / 4 ships", mean(large), mean(small), at_most=3)
    yield Figure("99th percentile among 40 ships, ms", 1000 * quantiles(large, n=100)[-1], at_most=16)
