"""Correcting an early line of a long game, against ruling it all afresh. Both are whole processes."""

import shutil

from benchmarks.measuring import ADMIRAL, run, seconds, time_ratio
from benchmarks.saved_games import saved_game

CORRECTIONS = (
    "fix 4 roll 3",
    "force fix 4 Fiume fire Kent range 50 3",
    "void 4",
    "insert 4 hit Kent 1",
    "swap Zara Fiume from 4",
)


def measure(folder):
    game, copy = saved_game(folder, 5_000)[-1], folder / "copy.jsonl"

    def once(command, *arguments):
        shutil.copy(game, copy)
        return seconds(run, (*ADMIRAL, command, copy, *arguments))

    for correction in CORRECTIONS:
        ours, verify = map(min, zip(*[(once("do", correction), once("verify")) for _ in range(5)], strict=True))
        yield time_ratio(f"`{correction}` / verify", ours, verify, at_most=1.5)
