"""A user's ruleset and cards. Zara (coefficient 5, d10) fires at Ajax (armour 3, hull 33, 22 knots)."""

import json
import re
from pathlib import Path

import pytest

from support import ROOT, Game, admiral, write

EXAMPLE_CARDS = ROOT / "examples" / "own-ships.yaml"


def shot(*options, attacker="Zara"):
    return admiral("damage", attacker, "Ajax", "--range", 64, "--roll", 7, "--json", *options).json


RULESETS = {  # the file; the damage of a 7 at long range, which is 9 by the house rules
    "name: Nothing changed": 9,
    "modifiers: {long range: -1}": 11,
    "modifiers: {Long Range: remove}": 12,
    "replace: modifiers": 12,
    "modifiers: {glare: {value: -4, when: {range: 60-70, target_armour: up to 3}}}": 0,
    "modifiers: {glare: {value: -4, when: {range: 65+}}}": 9,
    "bands: {d10: {medium: 64}}": 12,
    "bands: {d10: {short: 0-30, medium: 31-65, long: 66-90}}": 12,
    "total: multiply": 5 * 7 - 3,
    "total: multiply_modified": 5 * (7 - 3),
    "damage_table: {1-8: {light: 1, heavy: 2}, 9+: {light: 3, heavy: 4}}": 4,
    "heavy_share: 1,5": 14,
}


@pytest.mark.parametrize("text", RULESETS)
def test_a_ruleset_lists_only_what_it_changes(text):
    assert shot("--rules", write("r.yaml", text))["damage"] == RULESETS[text]


def test_a_ruling_cites_the_users_source():
    path = write(
        "r.yaml", "source: manual\nheavy_share: 1\nmodifiers:\n  long range: {value: -1, source: manual, p. 14}"
    )
    text = admiral("damage", "Zara", "Ajax", "-r", 64, "--roll", 7, "--rules", path).out
    assert "- 1 (long range, yours: manual, p. 14)" in text
    assert "Yours (manual): heavy_share" in text
    assert shot("--rules", path)["modifiers"] == [
        {"name": "long range", "value": -1, "source": "user", "cited": "manual, p. 14"}
    ]
    assert admiral("rules", "--rules", path, "--json").json["settings"]["max_turn"] == {
        "value": 22.5,
        "source": "printed",
    }


def test_the_example_has_every_shape():
    game = Game(
        "sequence loose; mark Ajax smoke 1; mark Nubian evading", "training", rules="example", ships=[EXAMPLE_CARDS]
    )
    # Zara's own long band reaches 105 cm. 5 x 10 - 2 - 3 is 45, which the table makes 10.
    attack = game.give("Zara fire Ajax 10 crit 12 r104").attack
    assert (attack["total"], attack["damage"], attack["critical"]) == (45, 10, "flooding")
    assert game.give("Lupo torpedo Nubian 4 r10 clear").attack["severity"] == "miss"
    assert game.refusal("Ajax fire Zara 8 crit 1").code == "bad_roll"
    game.give("time")
    assert (game["Ajax"]["hull"], game["Ajax"]["markers"], game["Ajax"]["x"]) == (33 - 10 - 1, {}, 40 + 22 / 2)


FAULTS = {
    "cm_per_not: 2": "`cm_per_knot`",
    "bands: {d8: {short: 0-25, medium: 30-50}}": "gap",
    "bands: {d8: {short: 0-25, medium: 20-50}}": "overlap",
    "bands: {d8: {medium: 80}}": "overlap",
    "damage_table: {1-5: {light: 1, heavy: 2}, 8+: {light: 2, heavy: 4}}": "from 6 to 7",
    "criticals: {leak: {roll: 3}}": "overlap on a roll of 3",
    "critical_dice: 2d6": "director can never come up",
    "modifiers: {long rang: -1}": "`long range`",
    "modifiers: {x: {value: 1, when: {target_sped: 3}}}": "`target_speed`",
    "modifiers: {x: {value: 1, when: __import__('os')}}": "is no function",
    "ships: {Zarra: {hull: 3}}": "Did you mean Zara?",
}


@pytest.mark.parametrize("text", FAULTS)
def test_check_finds_the_fault(text):
    said = admiral("check", write("f.yaml", "# mine\n" + text), status=2).out
    assert said.startswith("f.yaml:2: ")
    assert FAULTS[text] in said


CARDS = {
    "c.yaml": "ships: {zara: {coefficient: 7}, Novara: {class: Zara, length: 9.5}}",
    "list.yaml": "- {name: Zara, coefficient: 7}\n- {name: Novara, class: Zara}",
    "c.csv": "name,class,coefficient,length\nZara,,7,\nNovara,Zara,,9.5\n",
    "it.csv": "Navi;;;\r\n\r\nNave;Classe;Coefficiente;Lunghezza\r\nZara;;7;\r\n;;;\r\nNovara;Zara;;9,5\r\n".encode(
        "utf-16"
    ),
}


@pytest.mark.parametrize("name", CARDS)
def test_cards_override_and_add(name):
    path = write(name, CARDS[name])
    assert [shot("--ships", path, attacker=each)["damage"] for each in ("Zara", "Novara", "Fiume")] == [11, 9, 9]
    assert shot("--ships", path)["own_values"] == [{"unit": "Zara", "name": "coefficient", "cited": name}]


def test_the_call_goes_before_the_scenario_and_that_before_admiral_yaml(tmp_path):
    for value in (1, 2, 3, 4):
        write(f"r{value}.yaml", f"modifiers: {{long range: +{value}}}")
    write("config/admiral-ref/admiral.yaml", "rules: ../../r1.yaml")
    assert shot()["damage"] == 12 + 1
    write("admiral.yaml", "rules: r2.yaml")
    assert shot()["damage"] == 12 + 2
    assert f"Set by {tmp_path / 'admiral.yaml'}" in admiral("damage", "Zara", "Ajax").out
    path = write("club/s.yaml", "rules: ../r3.yaml\nsides: [{name: A, units: [Zara]}, {name: B, units: [Ajax]}]")
    games = [Game("initiative A", path, rules=rules) for rules in (None, "r4.yaml", "house")]
    assert [game.give("Zara fire Ajax 7 r64").attack["damage"] for game in games] == [12 + 3, 12 + 4, 9]


def without_hashes(ruleset):
    return re.sub(r"(?m)^( *)# ([\w -]+: \S.*  # )", r"\1\2", ruleset)


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_short_starting_ruleset_says_our_shot_in_formulas(language):
    def shots(*options):
        lines = "".join(
            f"Ajax {way} {roll} crit 1\n" for way in ("f Littorio r70", "f Zara r20") for roll in range(1, 9)
        )
        found = admiral("calc", "--json", *options, stdin=lines + "Ajax t Zara r10 3").out.splitlines()
        return [[each[key] for key in ("total", "severity", "damage", "critical")] for each in map(json.loads, found)]

    admiral("rules", "--write", "r.yaml", "--lang", language)
    text = Path("r.yaml").read_text("utf-8")
    assert not re.search("tolerance|tolleranza|modules|moduli|light_share|quota_lieve", text)
    assert re.search("# (heavy: roll >= target_armour|grave: tiro >= corazza_bersaglio) ", text)
    assert shots("--rules", write("open.yaml", without_hashes(text))) == shots("--rules", "r.yaml") == shots()
    invented = re.sub(r"(?m)^# (?!house|casa)([a-z_]+: [{\[].*[}\]])$", r"\1", text)
    assert invented != text and admiral("check", write("more.yaml", invented), status=None).status != 2
    admiral("rules", "--all", status=2)


@pytest.mark.parametrize("name", ["cards.yaml", "cards.csv"])
def test_the_starting_cards_have_the_rulesets_card_values(name):
    rules = write("r.yaml", "card_values: {crew: 0, penetration: required}")
    admiral(
        "ships", "Zara", "--write", name, "--rules", rules, "--ships", write("own.yaml", "ships: {Zara: {crew: 7}}")
    )
    expected = (
        r"# crew: 7\n    # penetration:\n"
        if name == "cards.yaml"
        else r"torpedo,crew,penetration,source\nZara,.*,7,,\n"
    )
    assert re.search(expected, Path(name).read_text("utf-8-sig"))
    admiral(
        "damage", "Zara", "Ajax", "--rules", write("r.yaml", "card_values: {crew: 0, penetration: 0}"), "--ships", name
    )


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_starting_ruleset_changes_nothing_commented_or_not(language):
    def values(*options):
        found = admiral("rules", "--json", *options).out
        return re.sub(r'\s*"(source|cited|file)": .*|"name": "(\w+ rules|Le mie regole)"|,', "", found)

    admiral("rules", "--write", "r.yaml", "--all", "--lang", language)
    but_formulas = re.sub(r"(?m)^(guns|torpedoes|cannoni|siluri):\n(  .*\n)+", "", Path("r.yaml").read_text("utf-8"))
    uncommented = without_hashes(but_formulas)
    assert admiral("rules", "--json", "--rules", write("all.yaml", uncommented)).out.count(': "house"') == 0
    assert values("--rules", "r.yaml") == values("--rules", "all.yaml") == values()
    admiral("rules", "--write", "r.yaml", status=2)


@pytest.mark.parametrize("name", ["cards.yaml", "cards.csv"])
@pytest.mark.parametrize("language", ["en", "it"])
def test_the_starting_cards_change_nothing(name, language):
    admiral("ships", "--write", name, "--lang", language)
    assert admiral("ships", "--json", "--ships", name).json == admiral("ships", "--json").json
