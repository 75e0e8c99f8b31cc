"""Changing any value of the ruleset changes a ruling. The cases are in setting_cases.py and module_cases.py."""

import re

import pytest

from admiral_ref import Refused
from module_cases import MODULE_CASES
from setting_cases import CASES, Played
from support import Game, admiral, scenario, ship, write

TABLES = ("critical_from", "sinking", "bands", "modifiers", "criticals")
EVERY_CASE = {
    f"{change} - {name}": (change, case)
    for change, cases in (CASES | MODULE_CASES).items()
    for name, case in cases.items()
}
TRIALS = re.compile(r"\{(.*)\}")


def set_up(case):
    def unit(name, at=None):
        return ship(name, at, 90, **(case.cards or {}).get(name, {}))

    return scenario(
        [unit("Anna", (100, 50)), unit("Cora"), *case.more], [unit("Bea", (100, 90)), unit("Dora")], **(case.keys or {})
    )


def play(lines, path, rules):
    """Only the last line may be refused."""
    before, _, last = lines.rpartition(";")
    game = Game(f"sequence loose; {before}", path, rules=rules)
    try:
        ruling = game.give(last)
    except Refused as refused:
        return Played(game, path, rules, refused.code, refused.message, None)
    return Played(game, path, rules, None, ruling.text, ruling.attack)


def outcome(case, rules):
    path = set_up(case)
    if trials := TRIALS.search(case.lines):
        return [case.look(play(case.lines.replace(trials[0], each), path, rules)) for each in trials[1].split("|")]
    return case.look(play(case.lines, path, rules))


@pytest.mark.parametrize("name", EVERY_CASE)
def test_a_change_to_the_ruleset_changes_the_ruling(name):
    change, case = EVERY_CASE[name]
    assert outcome(case, write("before.yaml", case.given) if case.given else "house") == case.house
    assert outcome(case, write("after.yaml", f"{case.given}\n{change}")) == case.changed


def test_no_case_expects_the_same_under_both_values():
    assert [name for name, (_, case) in EVERY_CASE.items() if case.house == case.changed] == []


def changes():
    return [change for change, _ in EVERY_CASE.values()]


def test_every_setting_and_table_has_a_case():
    listed = admiral("rules", "--json").json
    assert {change.partition(":")[0] for change in changes()} == {
        *listed["settings"],
        *TABLES,
        "replace",
        "modules",
        "damage_steps",
    }


@pytest.mark.parametrize("table", TABLES)
def test_every_entry_of_a_table_has_a_case(table):
    entries = admiral("rules", "--json").json[table]
    names = list(entries) if isinstance(entries, dict) else [entry["name"] for entry in entries]
    assert [name for name in names if not any(each.startswith(f"{table}: {{{name}:") for each in changes())] == []


def test_every_effect_of_a_critical_has_a_case():
    effects = set(admiral("rules", "--json").json["criticals"][0]) - {"name", "rolls", "source"}
    changed = {key for each in changes() if each.startswith("criticals:") for key in re.findall(r"(\w+):", each)}
    # Those that came with formulas have their cases in test_own_effects.py.
    assert effects - changed == {
        "max_speed",
        "no_torpedoes",
        "lose_admiral",
        "note",
        "stacks",
        "temporary",
        "formulas",
        "still_ours",
    }
