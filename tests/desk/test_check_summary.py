"""`check` ends with what is still ours, and says whose the cards are."""

import pytest

from admiral_ref.desk.checks.still_ours import GROUPS, TOLERANCES
from admiral_ref.rules.model.settings import CORE_SETTINGS
from support import admiral, write

NO_HOUSE = "house: no\nbands: {" + ", ".join(f"d{faces}: {{near: 30}}" for faces in (6, 8, 10, 12)) + "}\n"


def ours(text):
    found = admiral("check", write("r.yaml", text), "--json").json["still_ours"]
    return {each["key"]: each["entries"] or each["source"] for each in found}


def with_cards(rules, cards, status=0):
    return admiral("check", write("r.yaml", rules), "--ships", write("c.csv", cards), "--json", status=status).json


def test_every_setting_is_in_a_group_or_is_a_tolerance():
    assert set(CORE_SETTINGS) <= {*" ".join(GROUPS.values()).split(), *TOLERANCES}


def test_house_values_and_readings_are_apart_and_printed_ones_are_left_out():
    found = ours("torpedo_reload: 2")
    assert (found["cm_per_knot"], found["side_arc"]) == ("house", "reading")
    assert found.keys().isdisjoint({"torpedo_reload", "max_turn", "slack_cm", "tolerance", "smoke_radius"})


# A ruleset, and the keys that it takes off the list.
TAKEN = {
    "guns: {light_damage: 1}": {"light_share", "bounce_damage"},
    "guns: {total: roll, hits: yes, heavy: yes}": {"total", "miss_at", "severity_from"},
    "guns: {critical: roll = 6}": {"critical_from"},
    "guns: {critical: no}": {"critical_from", "critical_dice", "criticals"},
    "damage_table: {1+: {light: 1, heavy: 2}}": {"heavy_share", "light_share"},
    "torpedoes: {heavy_damage: 5}": {"torpedoes.heavy_damage", "torpedo_least_damage"},
    "initiative_modifier: 0": {"initiative_adds_admiral"},
    "sinking: category": {"sinking"},
    # Secondary guns are still ruled by the settings.
    "guns: {light_damage: 1}\nmodules: secondaries": set(),
    NO_HOUSE: {"bands", "modifiers", "miss_at", "bounce_damage", "critical_from", "critical_dice", "criticals"},
}


@pytest.mark.parametrize("text", TAKEN)
def test_a_value_that_rules_nothing_is_left_out(text):
    assert ours("house: yes").keys() - ours(text).keys() == TAKEN[text]


def test_an_optional_rule_is_listed_once_it_is_on():
    assert ours("modules: smoke\nsmoke_timer: 2").keys() & {"smoke_radius", "smoke_timer"} == {"smoke_radius"}


def test_a_table_lists_the_entries_that_are_ours():
    found = ours(
        "bands: {d6: {short: 10, medium: 20, long: 30}, d8: {long: 80}}\nsinking: {1: 2, 2: 2}\n"
        "criticals: {director: remove, rudder: remove, boilers: remove, turret: remove, fire: {timer: 2}}"
    )
    assert (found["bands"], found["sinking"]) == (["d8", "d10", "d12"], ["3", "4", "5"])
    assert found["criticals"] == ["fire.roll", "fire.hull_per_turn", "magazine"]


def test_the_list_comes_last_in_the_order_of_the_game_and_in_the_language():
    said = admiral("check", write("r.yaml", "torpedo_reload: 2"), "--lang", "it").out
    places = [said.index(each) for each in ("nessun errore", "cm_per_nodo", "fasce", "dado_siluri", "inabissamento")]
    assert places == sorted(places)


def test_cards_are_yours_partly_yours_or_ours():
    cards = "name,hull,armour,coefficient,die,source\nPola,30,4,4,d8,box\nFiume,30,4,,,box"
    found = with_cards("house: yes", cards)["cards"]
    # Neither has tubes.
    assert (found["yours"], found["partly_ours"]) == (["Pola"], {"Fiume": ["coefficient", "die"]})
    assert found["others"] == len(admiral("ships", "--json").json) - 2


def test_cards_are_read_under_the_ruleset_that_is_checked():
    rules = NO_HOUSE + "card_values: {crew: required}\nguns: {heavy: roll + crew > 5}"
    cards = "name,hull,armour,coefficient,die,crew,near\nPola,43,5,5,d10,1,25\nAjax,33,3,3,d8,,"
    found = with_cards(rules, cards)
    assert found["warnings"] == []
    assert (found["cards"]["yours"], found["cards"]["lacking"]) == (["Pola"], {"Ajax": ["torpedo", "crew"]})
    assert "Refused for lack of your torpedo, crew: Ajax" in admiral("check", "r.yaml", "--ships", "c.csv").out


def test_a_fault_in_the_cards_is_found_with_the_rules():
    (fault,) = with_cards("house: yes", "name,hull\nPola,many", status=2)["faults"]
    assert fault["file"].endswith("c.csv") and fault["line"] == 2


def test_an_admiral_yaml_is_checked_with_its_rules_and_cards():
    write("r.yaml", "light_share: 1/2"), write("c.csv", "name,armour\nAjax,19")
    config = write("admiral.yaml", "rules: r.yaml\nships: c.csv")
    for path in (config, "r.yaml"):
        found = admiral("check", path, "--json").json
        assert [each["file"][-5:] for each in found["warnings"]] == [".yaml", ".yaml", "c.csv"]


def test_the_cards_of_another_ruleset_only_draw_a_warning():
    write("c.yaml", "ships: {Ajax: {crew: 1}}"), write("admiral.yaml", "ships: c.yaml")
    (warning,) = admiral("check", write("r.yaml", "cm_per_knot: 2"), "--json").json["warnings"]
    assert "card_values: {crew: 0}" in warning["message"]


CRUISERS = ("Ajax", "Achilles", "Orion", "Neptune", "Sheffield", "Manchester", "Liverpool", "Gloucester")
# The armour of some cruisers of category 3, and the places of those that are far from the rest.
ARMOURS = {
    "among her own": ([3, 4, 19, 4], [2]),
    "among ours": ([19], [0]),
    "two slips": ([3, 33, 4, 3, 44, 4, 3, 4], [1, 4]),
    "too small": ([70, 80, 8, 75], [2]),
    "a fair spread": ([2, 3, 4, 6], []),
    "another scale": ([76, 100], []),
}


@pytest.mark.parametrize("case", ARMOURS)
def test_a_figure_far_from_its_category(case):
    figures, far = ARMOURS[case]
    rows = "".join(f"{name},3,{figure}\n" for name, figure in zip(CRUISERS, figures, strict=False))
    with_rules = with_cards("house: yes", "name,category,armour\n" + rows)["warnings"]
    alone = admiral("check", "c.csv", "--json").json["warnings"]
    assert [each["line"] for each in with_rules] == [each["line"] for each in alone] == [at + 2 for at in far]
    assert all(
        f"{CRUISERS[at]} has armour {figures[at]}" in each["message"] for at, each in zip(far, alone, strict=True)
    )


def test_a_copy_of_our_cards_draws_no_word():
    admiral("ships", "--write", "all.csv")
    found = admiral("check", "all.csv", "--json").json
    assert (found["warnings"], found["notices"]) == ([], [])
