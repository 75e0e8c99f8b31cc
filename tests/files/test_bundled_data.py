"""The cards and the scenarios that we ship."""

import json

import pytest
import yaml

from admiral_ref.files.definitions.catalogue import Catalogue, Ship, bundled_catalogue
from admiral_ref.files.definitions.scenario import bundled_scenarios
from admiral_ref.files.io.text import precedence_list
from admiral_ref.orders.names import words_of
from support import CARD, ROOT, Game, admiral, write
from tools.derive_cards import derive, particulars, planes_of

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
        "secondary": {"coefficient": 1, "die": "d6"},  # 6 x 100^1.5 / 5000 = 1.2
    },
    "Littorio": {"secondary": {"coefficient": 2, "die": "d8"}, "planes": 0},  # 6 x 152^1.5 / 5000 = 2.2
    **{name: {"planes": planes} for name, planes in (("Illustrious", 3), ("Formidable", 4), ("Hornet", 8))},
    "Commandant Teste": {"planes": 0},
    "Kelvin": {"class": "J/K/N", "hull": 17},
    # 0.4 x sqrt(8000) = 35.8; 250 / 45 = 5.6; 6 x 305^1.5 / 5000 = 6.4
    "Heavy Fort": {"fixed": True, "speed": 0, "hull": 36, "armour": 7, "coefficient": 6, "die": "d12"},
    "Airfield": {"fixed": True, "planes": 6},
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


def test_all_cards_agree_with_the_particulars():
    cards = {each["name"]: each | {"die": each["die"] or "none"} for each in admiral("ships", "--json").json}
    derived = {
        name: derive(row) | {"class": row["class"], "planes": planes_of(name)}
        for row in particulars()
        for name in row["ships"].split("; ")
    }
    assert len(cards) == len(derived) == 483 + 3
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


def test_a_scenario_with_first_claim_keeps_its_short_name():
    assert len(bundled_scenarios()) == 20
    short = {"train": "training", "matapan": "cape-matapan", "river": "river-plate", "savo": "savo-island"}
    assert {name: admiral("scenarios", name, "--json").json["id"] for name in short} == short


def test_no_ship_sees_an_enemy_at_the_start_of_the_narrows():
    game = Game("", "the-narrows")
    assert all(row["blocker"] for unit in game.state["units"] for row in game.give(f"targets {unit['name']}").answer)


def test_no_ship_is_in_two_navies():
    navies = [yaml.safe_load(path.read_text("utf-8"))["classes"] for path in (ROOT / "data" / "ships").glob("*.yaml")]
    names = [{words_of(str(name)) for each in navy for name in navy[each]["ships"]} for navy in navies]
    assert sum(map(len, names)) == len(set().union(*names))


def test_a_ship_read_alone_by_her_whole_name_is_as_in_the_whole_catalogue():
    whole = bundled_catalogue()
    unread = type(whole)()
    assert all(unread.named(ship.name) == whole.named(ship.name) == ship for ship in whole.ships.values())
    assert "ships" not in vars(unread)


def test_a_ship_with_first_claim_keeps_every_short_name():
    ships, classes = (
        {words_of(name): Ship(name, "", "", "", None) for name in precedence_list(each)}
        for each in ("ships", "classes")
    )
    assert (len(ships), len(classes), len(precedence_list("scenarios"))) == (338, 78, 8)
    first = Catalogue(ships, classes)
    texts = {" ".join(words[at:]) for words in (*first.ships, *first.classes) for at in range(len(words))}
    starts = {text[:size] for text in texts for size in range(2, 7)} | texts
    found = {text: ships[0].name for text in starts if len(ships := first.matches(text)) == 1}
    assert (found["ach"], found["blu"]) == ("Achilles", "Blücher")
    assert {text: bundled_catalogue().find(text).name for text in found} == found
    assert [bundled_catalogue().find(text).name for text in ("acha", "blue")] == ["Achates", "Blue"]


def test_a_users_whole_card_takes_nothing_from_our_ship_of_that_name_if_she_yields():
    cards = {"ships": {"Renown": CARD, "Flower": {"class": "Lupo"}}, "classes": {"Dido": CARD | {"hull": 7}}}
    path = write("c.yaml", json.dumps(cards))
    renown, flower = (admiral("ships", name, "--json", "--ships", path).json[0] for name in ("Renown", "Flower"))
    assert (renown["navy"], renown["secondary"], flower["name"], flower["class"]) == ("", None, "Flower", "Spica")
    assert Game("add Red Dido", ships=[path])["Dido"]["hull"] == 7
