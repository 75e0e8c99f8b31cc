"""What a release wrote still opens, and what it answered is still answered. tools/record_release.py made the files.

They are never edited. New keys may appear in an answer, but none may go or change. Only sentences may improve.
"""

import json
import shutil
from pathlib import Path

import pytest

from admiral_ref.cli.app import COMMANDS
from benchmarks.first_captain import first_captain
from support import ROOT, admiral

RELEASE = ROOT / "tests" / "released" / "8f4af68"
GAMES = ["names", "decks", "reloaded"]
SENTENCES = ("text", "message")
RECORDED_IN = "/club"


@pytest.fixture(autouse=True)
def _files():
    shutil.copytree(RELEASE / "inputs", ".", dirs_exist_ok=True)
    for name in GAMES:
        shutil.copy(RELEASE / f"{name}.jsonl", ".")


def answers(group):
    return [json.loads(line) for line in (RELEASE / f"{group}.answers").read_text("utf-8").splitlines()]


def lost(then, now, place="answer"):
    """Each part of an old answer that the new one lacks or has changed."""
    if place.endswith(SENTENCES) or (
        place.endswith(".answer") and then and all(isinstance(each, str) for each in then) and isinstance(then, list)
    ):
        return [] if type(then) is type(now) and bool(then) == bool(now) else [f"{place} is gone"]
    if isinstance(then, dict) and isinstance(now, dict):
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


@pytest.mark.parametrize("call", answers("look-ups"), ids=lambda call: " ".join(call["arguments"]))
def test_a_command_answers_as_it_did(call, monkeypatch):
    # The captain has improved since. With that release's, `simulate` must still give the same battles.
    monkeypatch.setattr(
        "admiral_ref.analysis.simulation.next_order", lambda game, side, level: first_captain(game, side)
    )
    assert_answers(call)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_opens_verifies_and_goes_on_as_it_did(game):
    before = Path(f"{game}.jsonl").read_bytes()
    for call in answers(game):
        assert_answers(call)
    assert Path(f"{game}.jsonl").read_bytes().startswith(before)


@pytest.mark.parametrize("game", GAMES)
def test_its_export_still_plays_and_ours_agrees_with_it(game):
    def orders(script):
        return [line.partition(' copy {"sum"')[0] for line in script.splitlines()]

    old, new = (RELEASE / f"{game}.export").read_text("utf-8"), admiral("export", f"{game}.jsonl").out
    assert orders(new) == orders(old)
    for script in (old, new):
        state = admiral("run", "-", "--no-roll", "--json", stdin=script).json["state"]
        assert lost(answers(game)[0]["printed"], state) == []


def test_every_command_of_the_release_is_held():
    called = {call["arguments"][0] for group in (*GAMES, "look-ups") for call in answers(group)}
    # `play` prints no JSON, and `export` has the test above.
    assert len(called | {"play", "export"}) == 21
    assert called <= COMMANDS.keys()
