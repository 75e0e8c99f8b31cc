"""Ways to drive the program from a test."""

import io
import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

import admiral_ref
from admiral_ref.cli.app import run

ROOT = Path(__file__).resolve().parents[1]
CASES = ROOT / "tests" / "cases"
SQUADRONS = CASES / "squadrons.yaml"
WHOLE_BOX = CASES / "whole-box.yaml"
ADMIRAL = (sys.executable, "-m", "admiral_ref")
CARD = {
    "category": 4,
    "length": 10,
    "beam": 1,
    "speed": 30,
    "hull": 40,
    "armour": 5,
    "coefficient": 5,
    "die": "d10",
    "torpedo": 10,
}


class Result(NamedTuple):
    status: int
    raw: bytes
    err: str

    @property
    def out(self):
        return self.raw.decode()

    @property
    def json(self):
        return json.loads(self.raw)


def admiral(*arguments, stdin=b"", status=0):
    """Run the command in this process, and check its exit status unless that is None."""
    given = io.BufferedReader(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
    streams = [io.TextIOWrapper(each, "utf-8", newline="\n") for each in (given, io.BytesIO(), io.BytesIO())]
    with (
        patch.multiple(sys, stdin=streams[0], stdout=streams[1], stderr=streams[2]),
        pytest.raises(SystemExit) as ended,
    ):
        run([str(each) for each in arguments])
    streams[2].flush()
    result = Result(ended.value.code, streams[1].buffer.getvalue(), streams[2].buffer.getvalue().decode())
    assert status in (None, result.status), (result.raw, result.err)
    return result


def process(*arguments, **options):
    return subprocess.run([*ADMIRAL, *map(str, arguments)], capture_output=True, timeout=120, check=False, **options)


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def ship(name, at=None, heading=0, **values):
    """A unit with the plain CARD, but for the values given."""
    return {"name": name, "card": CARD | values} | ({"at": list(at), "heading": heading} if at else {})


def scenario(red, blue, **more):
    sides = [{"name": "Red", "units": red}, {"name": "Blue", "units": blue}]
    return write("scenario.yaml", json.dumps({"sides": sides, **more}, ensure_ascii=False))


class Game:
    """A battle through the public API. Lines are divided by `;`."""

    def __init__(self, lines="", scenario=SQUADRONS, **options):
        self.battle = admiral_ref.open_scenario(scenario, **{"seed": 1} | options)
        self.give(lines)

    def give(self, lines):
        """The last line's ruling."""
        return [self.battle.order(line) for line in lines.split(";")][-1]

    def refusal(self, line):
        before = self.state
        with pytest.raises(admiral_ref.Refused) as refused:
            self.battle.order(line)
        assert self.state == before
        return refused.value

    def verdict(self, line):
        """The refusal's code, or `ok`. The game stays as it is."""
        try:
            self.battle.order(line)
        except admiral_ref.Refused as refused:
            return refused.code
        self.battle.order("undo")
        return "ok"

    @property
    def state(self):
        return self.battle.state()

    def __getitem__(self, name):
        return next(unit for unit in self.state["units"] if unit["name"] == name)
