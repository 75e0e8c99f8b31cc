"""`check` replays a manual's worked examples.

Under our rules Zara has coefficient 5 and a d10, and Ajax armour 3. At 40 cm and their starting speeds no modifier
applies, so a 7 makes 12, heavy. Lupo's die is a d6, and she has tubes.
"""

import pytest

from admiral_ref.desk.checks.examples import replay_examples
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.io.yaml_tree import parse_yaml
from admiral_ref.rules.model.state import Sources
from support import admiral, write

DAMAGE_DIE = "guns: {heavy_damage: total + d6}"
FIRE_DIE = "criticals: {fire: {roll: 3, timer: d3, hull_per_turn: 1}}"


def replayed(example, rules="", *options, status):
    return admiral("check", write("r.yaml", f"examples:\n  - {{{example}}}\n{rules}"), *options, status=status)


AGREE = {
    "shot: Zara f Ajax r40 7, total: 12, severity: heavy, damage: 12, critical: no": "",
    "shot: Zara f Ajax r40 2, severity: light, damage: 4, source: manual, p. 12": "",
    "shot: Zara f Ajax r40,5 7, damage: 12": "",
    "colpo: Zara spara Ajax r64 3, totale: 5, gravità: mancato, danno: 0, fonte: manuale": "",
    "colpo: Zara f Ajax r40 9 critico 3, gravita: grave, critico: incendio": "",
    "shot: Zara f Ajax r40 9, damage: 14, critical: yes": "",
    "shot: Zara f Ajax r40 9 crit 3, critical: fire": FIRE_DIE,
    "shot: Zara f Ajax r40 7, total: 12, severity: heavy": DAMAGE_DIE,
    "shot: Zara f Ajax r40 7 then 4, damage: 16": DAMAGE_DIE,
    "shot: tubes 6 t Ajax r10 5, damage: 11, critical: torpedo": "",
}


@pytest.mark.parametrize("example", AGREE)
def test_an_example_agrees(example):
    assert "Examples that agree: 1 of 1." in replayed(example, AGREE[example], status=0).out


# An example that cannot be ruled, with its rules and the words of its fault.
FAULTS = {
    "shot: Zara f Ajax r40, damage: 9": ("", "gives no die"),
    "shot: Zara f Ajax r40 9, critical: fire": ("", "d6"),
    "shot: Zara f Ajax r40 7, damage: 16": (DAMAGE_DIE, "Add it after `then`"),
    "shot: Zara f Ajax r400 7, damage: 9": ("", "reach 90 cm"),
    "shot: Zarra f Ajax r40 7, damage: 9": ("", "Did you mean Zara?"),
    "shot: Zara v20, damage: 9": ("", "is an attack"),
    "shot: '', damage: 9": ("", "is an attack"),
    "shot: Zara f Ajax r40 7": ("", "nothing to compare"),
    "damage: 9": ("", "Missing from examples: shot"),
    "shot: Zara f Ajax, r40 7, damage: 9": ("", "needs quotes"),
    "shot: Zara f Ajax r40 7, damge: 9": ("", "`damage`"),
    "shot: Zara f Ajax r40 7, severity: grievous": ("", "miss, light, heavy"),
    "shot: Zara f Ajax r40 7, critical: leak": ("", "yes, no, director"),
    "shot: Zara f Ajax r40 7, total: 12": ("card_values: {crew: required}", "Missing for Zara, Ajax: crew"),
}


@pytest.mark.parametrize("example", FAULTS)
def test_an_example_that_cannot_be_ruled_is_a_fault_on_its_line(example):
    rules, words = FAULTS[example]
    found = replayed(example, rules, "--json", status=1).json
    (fault,) = found["faults"]
    assert fault["line"] == 2 and words in fault["message"]
    assert found["examples"] == {"given": 1, "agree": 0, "ruled": []}


def test_one_that_differs_shows_every_step_and_marks_ours():
    rules = "modifiers: {long range: -2}\nguns: {heavy: roll + 1 > target_armour}"
    said = replayed("shot: Zara f Ajax r64 7, damage: 9, total: 10, source: p. 12", rules, status=1).out
    assert [line.strip() for line in said.splitlines()[:11]] == [
        "r.yaml:2: The example `Zara f Ajax r64 7` differs in: damage.",
        "damage: expected 9 (p. 12), but these rules give 10",
        "Zara fires at Ajax: 64 cm, long range, in a side arc",
        "bands: long  [ours, house: bands]",
        "modifiers: long range -2",
        "total: 5 (coefficient) + 7 (d10) - 2 (modifiers) = 10  [ours, reading: total]",
        "hits: die and modifiers 5 > 0: yes  [ours, house: miss_at]",
        "heavy: roll 7 + 1 > armour 3: yes",
        "heavy_damage: total 10 x 1, rounded up = 10  [ours, house: heavy_share]",
        "critical: heavy, and roll 7 >= 9: no  [ours, house: critical_from.d10]",
        "Ours (house), and not your manual's: Zara's coefficient, Zara's die, Ajax's armour",
    ]


# An example that differs, with its rules, its last step and the keys of ours in that step.
LAST_STEPS = {
    "shot: Zara f Ajax r64 3, damage: 1": ("", "hits", ["miss_at"]),
    "shot: coef 2 d8 f armour 9 r40 5, damage: 4": ("light_share: 1/2", "light_damage", ["bounce_damage"]),
    "shot: tubes 6 t Ajax r10 5, damage: 6": ("", "heavy_damage", ["torpedoes.heavy_damage"]),
    "shot: Zara f Ajax r40 9 crit 4, critical: fire": ("", "criticals", ["critical_dice", "criticals.turret"]),
    "shot: Zara f Ajax r40 9, critical: no": ("", "critical", ["critical_from.d10"]),
    # The die of its damage is missing, so that step is not shown.
    "shot: Zara f Ajax r40 7, total: 11": (DAMAGE_DIE, "heavy", ["severity_from"]),
}


@pytest.mark.parametrize("example", LAST_STEPS)
def test_the_steps_go_as_far_as_its_dice(example):
    rules, step, keys = LAST_STEPS[example]
    (ruled,) = replayed(example, rules, "--json", status=1).json["examples"]["ruled"]
    steps = [each for each in ruled["steps"] if each["step"] != "critical" or step == "critical"]
    assert not ruled["agrees"]
    assert (steps[-1]["step"], [each["key"] for each in steps[-1]["ours"]]) == (step, keys)
    assert "non torna" in replayed(example, rules, "--lang", "it", status=1).out


def test_the_examples_use_the_owners_cards():
    cards = write("c.csv", "name,coefficient\nPola,2")
    said = replayed("shot: Pola f Ajax r40 7, damage: 9", "", "--ships", cards, status=0).out
    assert "1 of 1" in said


def test_one_example_does_not_tell_on_the_next():
    # A stopped target is worth +2.
    text = "- {shot: Zara f Ajax v0 r40 7, total: 14}\n- {shot: Zara f Ajax r40 7, total: 14}"
    replays = replay_examples(Library(Sources()), parse_yaml(text, "typed"), "typed")
    assert [each.actual["total"] for each in replays.ruled] == [14, 12]
    assert (replays.agreeing, [fault.line for fault in replays.faults]) == (1, [2])


def test_a_faulty_example_does_not_stop_a_game():
    rules = write("r.yaml", "examples: [{shot: nonsense}]")
    assert admiral("damage", "Zara", "Ajax", 40, 7, "--rules", rules, "--json").json["damage"] == 12
