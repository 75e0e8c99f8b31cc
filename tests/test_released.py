"""What a release wrote still opens, and what it answered is still answered. tools/record_release.py made the files.

They are never edited. New keys may appear in an answer, but none may go or change. Only sentences and estimates
of error may improve.
"""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from packaging.version import Version

import admiral_ref
from admiral_ref.cli.app import COMMANDS
from admiral_ref.orders.grammar import parse
from support import ROOT, admiral
from tools.record_release import http_answers

RELEASED = ROOT / "tests" / "released"
FIRST, SECOND = RELEASED / "8f4af68", RELEASED / "4cc5859"
GAMES = sorted(RELEASED.glob("*/*.jsonl"))
FIRST_CAPTAIN = ROOT / "tests" / "captain" / "first_captain"
SENTENCES = ("text", "message", "label")
ESTIMATES = (".error_cm", ".error_degrees")
MEASURE_BEYOND = 8  # cm, the house value
RECORDED_IN = "/club"


def name_of(path):
    return f"{path.parent.name}-{path.stem}"


def lay_out(release):
    """Copy the release's inputs, and the files that it wrote, into the test's folder."""
    shutil.copytree(release / "inputs", ".", dirs_exist_ok=True)
    shutil.copytree(release, ".", dirs_exist_ok=True, ignore=shutil.ignore_patterns("inputs", "*.answers"))


def answers(path, suffix=".answers"):
    return [json.loads(line) for line in path.with_suffix(suffix).read_text("utf-8").splitlines()]


def first_captains_orders(scenario):
    lines = (FIRST_CAPTAIN / f"{scenario}.orders").read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def lost(then, now, place="answer"):
    """Each part of an old answer that the new one lacks or has changed."""
    if place.endswith(SENTENCES) or (
        place.endswith(".answer") and isinstance(then, list) and then and all(isinstance(each, str) for each in then)
    ):
        return [] if type(then) is type(now) and bool(then) == bool(now) else [f"{place} is gone"]
    if place.endswith(ESTIMATES):
        return [] if type(then) is type(now) else [f"{place} is gone"]
    if isinstance(then, dict) and isinstance(now, dict):
        # A ship is now measured for a large error too. No other need of measuring may come or go.
        if then.get("needs_measuring") is False and (now.get("error_cm") or 0) > MEASURE_BEYOND:
            then = {key: value for key, value in then.items() if key != "needs_measuring"}
        return [each for key in then for each in lost(then[key], now.get(key, "(gone)"), f"{place}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [each for at, pair in enumerate(zip(then, now, strict=True)) for each in lost(*pair, f"{place}[{at}]")]
    if isinstance(then, str) and isinstance(now, str) and RECORDED_IN in then:
        now = now.replace(str(Path.cwd()), RECORDED_IN).replace("\\", "/")
    same = type(then) is type(now) and (now == pytest.approx(then) if isinstance(then, float) else now == then)
    return [] if same else [f"{place}: {then!r} is now {now!r}"]


def assert_answers(call):
    result = admiral(*call["arguments"], "--json", stdin=call["stdin"], status=call["status"])
    printed = [json.loads(line) for line in result.out.splitlines()] if call["stdin"] else result.json
    assert lost(call["printed"], printed) == [], call["arguments"]


def test_the_comparison_allows_only_new_keys():
    assert lost({"a": [{"b": 1}]}, {"a": [{"b": 1, "new": 2}]}) == []
    assert [len(lost({"a": [1]}, now)) for now in ({}, {"a": [2]}, {"a": [1, 2]}, {"a": [True]})] == [1] * 4


@pytest.mark.parametrize("call", answers(FIRST / "look-ups"), ids=lambda call: " ".join(call["arguments"]))
def test_a_command_answers_as_it_did(call, monkeypatch):
    lay_out(FIRST)
    orders = first_captains_orders(call["arguments"][1]) if call["arguments"][0] == "simulate" else []
    # The captain has improved since. With that release's orders, `simulate` must still give the same battles.
    monkeypatch.setattr("admiral_ref.captain.simulation.next_order", lambda game, *_, **__: parse(orders.pop(0), game))
    monkeypatch.setattr("admiral_ref.captain.simulation._TURNS_REMEMBERED", 0)
    assert_answers(call)
    assert orders == []


@pytest.mark.parametrize("group", ["look-ups", "campaigns", "workbooks"])
def test_a_run_of_commands_answers_as_it_did(group):
    lay_out(SECOND)
    for call in answers(SECOND / group):
        assert_answers(call)


@pytest.mark.parametrize("game", GAMES, ids=name_of)
def test_a_game_opens_verifies_and_goes_on_as_it_did(game):
    lay_out(game.parent)
    for call in answers(game):
        assert_answers(call)
    assert Path(game.name).read_bytes().startswith(game.read_bytes())


@pytest.mark.parametrize("game", GAMES, ids=name_of)
def test_its_export_still_plays_and_ours_agrees_with_it(game):
    def orders(script):
        return [line.partition(' copy {"sum"')[0] for line in script.splitlines()]

    lay_out(game.parent)
    old, new = game.with_suffix(".export").read_text("utf-8"), admiral("export", game.name).out
    assert orders(new) == orders(old)
    for script in (old, new):
        state = admiral("run", "-", "--no-roll", "--json", stdin=script).json["state"]
        assert lost(answers(game)[0]["printed"], state) == []


@pytest.mark.parametrize("calls", sorted(RELEASED.glob("*/inputs/*.calls")), ids=lambda path: path.stem)
def test_the_http_calls_answer_as_they_did(calls):
    assert lost(answers(calls.parents[1] / calls.name, ".replies"), list(http_answers(calls))) == []


def test_a_workbook_is_written_with_the_same_cells():
    def cells(path):
        return [list(sheet.values) for sheet in openpyxl.load_workbook(path)]

    admiral("batch", SECOND / "inputs" / "shots.csv", "--seed", 1, "-o", "results.xlsx")
    assert cells("results.xlsx") == cells(SECOND / "results.xlsx")


def test_every_command_of_the_releases_is_held():
    called = {call["arguments"][0] for path in RELEASED.glob("*/*.answers") for call in answers(path)}
    # These three print no JSON answer. `export` and `serve` have their tests above.
    assert len(called | {"play", "export", "serve"}) == 23
    assert called <= COMMANDS.keys()


def test_the_version_is_later_than_that_of_the_releases():
    assert Version(admiral_ref.__version__) > Version("0.1.0")
