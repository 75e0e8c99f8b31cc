"""The cards and the scenarios that we ship."""

import pytest
import yaml

from admiral_ref.files.scenario import bundled_scenarios
from admiral_ref.orders.names import words_of
from support import ROOT, Game, admiral
from tools.derive_cards import derive, particulars

BY_HAND = {
    # 182.8 x 20.6 m; 0.4 x sqrt(11700) = 43.3; 150 / 45 = 3.3; 8 x 203^1.5 / 5000 = 4.6; no tubes
    "Zara": {
        "category": 4,
        "length": 9.9,
        "beam": 1.1,
        "speed": 32,
        "hull": 43,
        "armour": 5,
        "coefficient": 5,
        "die": "d10",
        "torpedo": 0,
    },
    # 169.3 x 15.5 m; 36.5 knots round up; 0.4 x sqrt(5110) = 28.6; 24 mm; 8 x 152^1.5 / 5000 = 3.0; 4 tubes
    "Colleoni": {
        "category": 3,
        "length": 9.2,
        "beam": 0.8,
        "speed": 37,
        "hull": 29,
        "armour": 2,
        "coefficient": 3,
        "die": "d8",
        "torpedo": 8,
    },
    "MAS 501": {"category": 1, "armour": 1, "coefficient": 0, "die": None, "torpedo": 6},
}


def test_all_338_cards_agree_with_the_particulars():
    cards = {each["name"]: each | {"die": each["die"] or "none"} for each in admiral("ships", "--json").json}
    derived = {
        name: derive(row) | {"class": row["class"]} for row in particulars() for name in row["ships"].split("; ")
    }
    assert len(cards) == len(derived) == 338
    assert all(values.items() <= cards[name].items() for name, values in derived.items())


@pytest.mark.parametrize("name", BY_HAND)
def test_cards_worked_by_hand(name):
    (card,) = admiral("ships", name, "--json").json
    assert BY_HAND[name].items() <= card.items()


def test_every_ship_and_class_can_be_named_in_an_order():
    for row in particulars():
        for name in {row["class"], *row["ships"].split("; ")}:
            game = Game(f"add Blue {name}; initiative Red")
            assert game.state["units"][-1]["hull"] == derive(row)["hull"]
            assert game.give(f"Alpha fire {name} 4 r50").attack["target"] == name


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_scenario_is_sound_and_has_its_briefing_in_both_languages(name):
    checked = admiral("check", name, "--json").json
    assert (checked["kind"], checked["faults"], checked["warnings"]) == ("scenario", [], [])
    about = admiral("scenarios", name, "--json").json
    assert about["briefing"] and about["departures"]
    assert about["briefing"] in admiral("scenarios", name).out
    italian = admiral("scenarios", name, "--lang", "it").out
    assert about["briefing"] not in italian and about["departures"] not in italian
    assert name in admiral("scenarios").out


def test_no_ship_sees_an_enemy_at_the_start_of_the_narrows():
    game = Game("", "the-narrows")
    assert all(row["blocker"] for unit in game.state["units"] for row in game.give(f"targets {unit['name']}").answer)


def test_no_name_is_in_two_navies():
    navies = [yaml.safe_load(path.read_text("utf-8"))["classes"] for path in (ROOT / "data" / "ships").glob("*.yaml")]
    names = [{words_of(str(name)) for each in navy for name in (each, *navy[each]["ships"])} for navy in navies]
    assert sum(map(len, names)) == len(set().union(*names))
