"""What users stored opens whole. The files in formats/ are never edited: a new version gets a new folder."""

import shutil
from pathlib import Path

import pytest

from admiral_ref.files.saves.links import read_links
from support import ROOT, admiral


@pytest.fixture(autouse=True, params=[1, 2], ids="version {}".format)
def _samples(request):
    """Each version has the same game. Its scenario, cards and ruleset are as they were in version 1."""
    for version in range(1, request.param + 1):
        shutil.copytree(ROOT / "tests" / "formats" / str(version), ".", dirs_exist_ok=True)


@pytest.mark.parametrize(
    "command", [["status", "game.jsonl"], ["run", "export.orders"], ["run", "game.orders"]], ids=" ".join
)
def test_it_opens_whole(command):
    found = admiral(*command, "--json").json
    state = found.get("state", found)
    _, velite, koln, ajax = state["units"]
    # At 80 cm, 6 + 9 - 2 (long) - 1 (smoke) is 12, and the fire takes 3 more of her 40.
    assert (koln["hull"], koln["timers"], koln["markers"], koln["x"]) == (25, {"fire": 3}, {"smoke": 1}, 40 + 12 / 2)
    assert (velite["hull"], velite["x"], ajax["x"]) == (20 - 5, 20 + 21 / 2 + 4, None)
    assert (state["turn"], state["active"], state["reminders"]) == (2, "Velite", [{"text": "Dusk", "phases": 2}])


def test_a_game_can_be_read_and_played_on():
    for language in ("en", "it"):
        assert "club sheet" in admiral("log", "game.jsonl", "--full", "--lang", language).out
        admiral("report", "game.jsonl", "--lang", language)
    admiral("do", "game.jsonl", "fix 5 Zara fire Köln 8")
    assert admiral("do", "game.jsonl", "undo 2", "--json").json["state"]["distance_left"] == 21 / 2


def test_a_measured_game_keeps_its_errors_and_what_was_struck_out():
    shutil.copy(ROOT / "tests" / "formats" / "2" / "measured.jsonl", ".")
    zara, lupo, ajax, _ = admiral("status", "measured.jsonl", "--json").json["units"]
    # Zara's 9 and the 30 wreck Ajax before she fires. With her line void, Lupo held steady at 21 knots.
    assert (zara["hull"], zara["error_cm"], ajax["status"], lupo["x"]) == (43, 1.5, "wreck", 24 + 21)
    assert "no difference" in admiral("verify", "measured.jsonl").out
    # Ajax is left 23 of 33, so her shot stands again: 3 + 5 - 3 at long range, and not below armour 5.
    state = admiral("do", "measured.jsonl", "force fix 5 hit Ajax 1", "--json").json["state"]
    assert state["units"][0]["hull"] == 43 - 5


def test_a_game_with_every_optional_rule_keeps_its_areas_secrets_and_mission():
    shutil.copy(ROOT / "tests" / "formats" / "2" / "box.jsonl", ".")
    state = admiral("status", "box.jsonl", "--json").json
    bravo = state["units"][1]
    # The sample's ruleset has mines of strength 7, and takes 4 knots from a ship at her first heavy hit.
    assert (bravo["hull"], bravo["max_speed"], bravo["mines"], bravo["squadron"]) == (
        17 - 7 - 3,
        38 - 2 - 4,
        1,
        "Wolves",
    )
    assert [area["kind"] for area in state["areas"]] == ["shoal", "minefield", "minefield", "barrage", "smoke"]
    assert (state["score"], state["distance_left"]) == ({"Red": 0, "Blue": 25 + 5}, 24 * 3 / 4 - 5)
    admiral("do", "box.jsonl", "expect areas 6")
    assert "no difference" in admiral("verify", "box.jsonl").out


def test_a_game_under_formulas_goes_on_by_them():
    shutil.copy(ROOT / "tests" / "formats" / "2" / "formulas.jsonl", ".")
    # Zara's boilers have taken 5 of her 32 knots. Ajax has lost 5 + 9 + 2 - 3 of her 33 hull, and burns.
    admiral("do", "formulas.jsonl", "expect Zara max_speed 27")
    state = admiral("do", "formulas.jsonl", "time then 3 5", "--json").json["state"]
    zara, _, ajax, _ = state["units"]
    assert (zara["max_speed"], ajax["hull"], ajax["has"]) == (32, 20 - 3, {})
    assert "no difference" in admiral("verify", "formulas.jsonl").out


def test_a_game_from_the_phones_keeps_its_hidden_die_and_its_links():
    shutil.copytree(ROOT / "tests" / "formats" / "2", ".", dirs_exist_ok=True)
    # Italy's 4 is in. With the admirals' 2 and 1, Britain's 5 ties, and the higher admiral starts.
    assert admiral("do", "phones.jsonl", "initiative Britain 5", "--json").json["state"]["to_play"] == "Italy"
    assert read_links(Path("phones.jsonl"), renew=False) == (tuple(f"sample-{n}-{'x' * 13}" for n in range(4)), 8642)
