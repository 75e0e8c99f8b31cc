"""A module from outside the source declares a weapon, a card field and a scenario key, and they work everywhere.

Anna has 4 rockets, which add to a d6 and ignore armour. Each ship has 40 hull.
"""

import json
import os
from pathlib import Path

import pytest
import yaml

from support import process, scenario, ship, write
from tools.server import Served

FLEETS = [ship("Anna", (100, 50), 90, rockets=4)], [ship("Bea", (100, 80), 90)]


@pytest.fixture(autouse=True)
def _with_rockets(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "outside"), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUTF8", "1")
    scenario(*FLEETS, wind=1)
    write("cards.csv", "name,razzi\nZara,4\n")


def admiral(*arguments, lines="", status=0):
    done = process(*arguments, input=lines.encode())
    assert done.returncode == status, done.stderr.decode()
    return done.stdout.decode()


def test_it_is_fired_set_checked_and_saved():
    script = """scenario scenario.yaml
        sequence loose
        expect refusal not_able: Bea rockets Anna 5
        expect refusal out_of_range: Anna rockets Bea range 41 5
        Anna razzi Bea 5
        expect Bea hull 32
        expect Anna rockets 3
        set Anna razzi 1
        expect Anna rockets 1"""
    assert "Anna looses rockets at Bea" in admiral("run", "-", "--save", "g.jsonl", lines=script)
    state = json.loads(admiral("status", "g.jsonl", "--json"))
    assert (state["modules"], [unit["rockets"] for unit in state["units"]]) == (["rocketry"], [1, 0])
    assert "no difference" in admiral("verify", "g.jsonl")
    written = yaml.safe_load(admiral("export", "g.jsonl", "--scenario"))
    assert (written["wind"], written["sides"][0]["units"][0]["card"]["rockets"]) == (1, 4)
    admiral("new", "scenario.yaml", "next.jsonl", "--after", "g.jsonl")
    assert json.loads(admiral("status", "next.jsonl", "--json"))["units"][0]["rockets"] == 1


def test_the_prompt_completes_it_and_asks_for_its_die():
    pytest.importorskip("pexpect", reason="there is no pseudo-terminal on this system")
    from tools.terminal import Terminal

    with Terminal("play", "scenario.yaml", "--models") as terminal:
        terminal.wait_for(at_end="2>")
        terminal.press("initiative Red\r")
        terminal.wait_for(at_end="3>")
        terminal.press("Anna rock\t")
        terminal.wait_for("Anna rockets")
        terminal.press("Bea\r")
        terminal.wait_for("Anna's d6?")
        terminal.press("5\r")
        assert "32" in terminal.wait_for("Anna looses rockets at Bea")


def test_its_key_and_its_field_are_checked_in_files():
    scenario([ship("Anna", rockets="many")], [ship("Bea")], vento=9)
    faults = process("check", "scenario.yaml")
    assert faults.returncode and all(word in (faults.stdout + faults.stderr).decode() for word in ("rockets", "wind"))


def test_it_is_looked_up():
    cards = ("--ships", "cards.csv")
    assert "Ajax loses 9 hull" in admiral("calc", *cards, lines="zara rockets ajax r30 5")
    assert json.loads(admiral("damage", "Zara", "Ajax", 30, 5, "--rockets", "--json", *cards))["damage"] == 9
    write("shots.csv", "attacker,target,range,roll,weapon\nZara,Ajax,30,5,razzi\n")
    assert admiral("batch", "shots.csv", *cards).splitlines()[1].endswith("9,heavy,9,,")
    assert json.loads(admiral("ships", "Zara", "--json", *cards))[0]["rockets"] == 4
    assert "rockets aboard" in admiral("ships", "Zara", *cards)


def test_it_is_on_her_printed_sheet():
    admiral("sheets", "scenario.yaml", "-o", "sheets.html")
    page = Path("sheets.html").read_text("utf-8")
    assert page.count("Rockets: 4") >= 1 and "d6, within 40 cm" in page


def test_a_phone_offers_it():
    with Served("scenario.yaml", "--save", "g.jsonl") as served:
        served.post("referee", "initiative Red")
        served.post("Red", "Anna")
        page = json.dumps(served.call("Red", "GET", "/api/state?lang=en")[1])
        assert '"Rockets"' in page and json.dumps('"Anna" rockets "Bea"') in page
        assert served.post("Red", '"Anna" rockets "Bea" 5')["state"]["units"][1]["hull"] == 32
