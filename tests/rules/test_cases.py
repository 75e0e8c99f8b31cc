"""Scripts with answers that were worked from the rules, and how `run` plays a script."""

import pytest

from support import CASES, ROOT, SQUADRONS, admiral, write

SCRIPTS = sorted([*CASES.rglob("*.orders"), *(ROOT / "examples").glob("*.orders")])
START = f'scenario "{SQUADRONS}"\ninitiative 6 1\n'


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_script_passes_with_no_die_rolled(script):
    assert all(entry["ok"] for entry in admiral("run", script, "--no-roll", "--json").json["orders"])


def test_wrong_expect_shows_both_values_and_the_line():
    result = admiral("run", write("s.orders", START + "expect Alpha hull 39\nAlpha"), status=1)
    assert "s.orders:3: " in result.err
    assert "39, but it is 40" in result.err
    assert "Alpha is active" not in result.out


@pytest.mark.parametrize("order", ["Alpha", "Xray"])
def test_expect_refusal_fails_on_acceptance_and_on_another_code(order):
    found = admiral("run", "-", "--json", stdin=START + f"expect refusal reloading: {order}", status=1).json
    assert found["orders"][-1]["error"]["code"] == "expect_failed"
    assert found["state"]["active"] is None


def test_keep_going_reports_each_line():
    script = START + "\nXray\nAlpha fire Xray 7 range 64\n"
    entries = admiral("run", "-", "--json", "--keep-going", stdin=script, status=1).json["orders"]
    assert [(each["line"], each["ok"]) for each in entries] == [(1, True), (2, True), (4, False), (5, True)]
    assert entries[2]["error"]["code"] == "not_your_go"
    expected = {"attacker": "Alpha", "target": "Xray", "weapon": "guns", "range": 64.0, "die": "d10", "roll": 7}
    expected |= {"total": 9, "severity": "light", "damage": 5, "critical": None}
    expected["modifiers"] = [{"name": "long range", "value": -3, "source": "house"}]
    assert expected.items() <= entries[3]["attack"].items()


def test_a_missing_die_is_rolled_from_the_seed_or_refused():
    script = START + "Alpha fire Xray range 64"
    outputs = [admiral("run", "-", "--seed", seed, stdin=script).out for seed in (1, 1, *range(2, 8))]
    assert outputs[0] == outputs[1]
    assert len(set(outputs)) > 1
    assert "rolled by the program" in outputs[0]
    assert "die_needed" in admiral("run", "-", "--no-roll", stdin=script, status=1).err
    assert "die_needed" in admiral("run", "-", stdin=script.replace("Alpha", "dice real\nAlpha"), status=1).err


FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "capitals": lambda text: text.upper().encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("command", ["run", "play"])
def test_a_script_reads_the_same_however_it_was_saved(form, command):
    script = "side Red: Köln\nside Blue: Duke of York\ninitiative 1 6\nDuke of York fire Köln 4 range 50,5\n"
    arguments = ["run", "-"] if command == "run" else ["play"]
    admiral(*arguments, "--save", "g.jsonl", stdin=FORMS[form](script))
    # 10 guns of 356 mm make a coefficient of 13, and a 4 is heavy against Köln's armour of 3.
    assert admiral("status", "g.jsonl", "--json").json["units"][0]["hull"] == 33 - 17
