"""Timing whole processes, watching their memory, and reporting a figure against its target."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

from admiral_ref.captain.simulation import simulate
from admiral_ref.files.definitions.scenario import bundled_scenarios, prefer_first_claim

ADMIRAL = (sys.executable, "-m", "admiral_ref")
# An installed package has its bytecode, so a checkout must be allowed to keep some too.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Figure(NamedTuple):
    name: str
    value: float
    detail: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self):
        over = self.at_most is not None and self.value > self.at_most
        return not over and (self.at_least is None or self.value >= self.at_least)

    def __str__(self):
        limits = [
            f"{sign} {limit:g}" for sign, limit in (("<=", self.at_most), (">=", self.at_least)) if limit is not None
        ]
        verdict = f" [{' and '.join(limits)}: {'met' if self.met else 'MISSED'}]" if limits else ""
        return f"{self.name}: {self.value:.2f}{verdict}  {self.detail}"


def plain_scenarios():
    """The first eight, which use no optional rule."""
    known = bundled_scenarios()
    return {name: known[name] for name in prefer_first_claim(list(known))}


def simulated(trial, games):
    """As `simulate` fights them, on every core."""
    return simulate(trial, games=games, jobs=os.cpu_count())


def time_ratio(name, ours, baseline, **target):
    return Figure(name, ours / baseline, f"{1000 * ours:.4g} ms against {1000 * baseline:.4g} ms", **target)


def memory_ratio(name, ours, baseline, **target):
    return Figure(name, ours / baseline, f"{ours / 1e6:.1f} MB against {baseline / 1e6:.1f} MB", **target)


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def run(command, worst_status=0):
    status = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=ENVIRONMENT)
    if not 0 <= status <= worst_status:
        raise subprocess.CalledProcessError(status, command)


def process_times(*commands, rounds, worst_status=0):
    """The best of each, since a busy machine only adds time. They take turns, so that all meet the same spells."""
    for command in commands:
        run(command, worst_status)
    samples = [[seconds(run, command, worst_status) for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*samples, strict=True)]


def peak_memory(command, worst_status=0):
    """The most resident bytes that the process and its children held at once, sampled every few ms."""
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=ENVIRONMENT), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
        time.sleep(0.003)
    if not 0 <= process.returncode <= worst_status:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak
