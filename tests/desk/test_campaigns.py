"""`--after`: what one battle leaves for all the later ones."""

import shutil

import pytest

from support import ROOT, Game, admiral, scenario, ship


def after(earlier, name, source="training", *options):
    """Start a battle after another, and return each of its ships by name."""
    state = admiral("new", source, f"{name}.jsonl", "--after", f"{earlier}.jsonl", *options, "--json").json
    return {unit["name"]: unit for unit in state["units"]}


def test_a_lost_ship_stays_lost():
    Game("hit Lupo 11", "training", save="1.jsonl")
    assert [list(after(number, number + 1)) for number in (1, 2, 3)] == [["Zara", "Ajax", "Nubian"]] * 3


def test_a_ship_that_sits_out_keeps_her_damage_or_stays_lost():
    Game("hit Lupo 11; hit Zara 21; set Zara max 27; set Zara coefficient 3", "training", save="1.jsonl")
    elsewhere = scenario([ship("Anna")], [{"name": "Ajax"}])
    said = admiral("new", elsewhere, "2.jsonl", "--after", "1.jsonl").out
    assert "Zara 22 of 43" in said and "lost so far: Lupo" in said and "no name" not in said
    after(2, 3, elsewhere)
    fleets = after(3, 4)
    assert "Lupo" not in fleets
    assert [fleets["Zara"][key] for key in ("hull", "max_speed", "coefficient", "speed")] == [22, 27, 3, 18]


def test_a_ship_that_sits_out_is_repaired_with_the_rest_and_keeps_her_planes():
    Game("hit Eagle 20; set Eagle planes 1", "training-ground", save="1.jsonl")
    after(1, 2, "training", "--repair", 50)
    eagle = after(2, 3, "training-ground", "--repair", 50)["Eagle"]
    assert (eagle["max_hull"] - eagle["hull"], eagle["planes"]) == (5, 1)


def test_a_lost_ship_that_the_referee_has_put_back_sails_again():
    Game("hit Lupo 11", "training", save="1.jsonl")
    after(1, 2)
    admiral("do", "2.jsonl", "add Italy Lupo")
    assert after(2, 3)["Lupo"]["hull"] == 11


def test_a_campaign_that_an_earlier_release_began_keeps_its_losses():
    shutil.copy(ROOT / "tests" / "released" / "4cc5859" / "second.jsonl", ".")
    assert "Lupo" not in after("second", "third")


def test_it_says_when_no_name_matches():
    Game(scenario="training", save="1.jsonl")
    assert "no name here matches" in admiral("new", "denmark-strait", "2.jsonl", "--after", "1.jsonl").out


@pytest.mark.parametrize("lost", ["Eagle", "Lupo", "Faro", "Lupo Lince"])
@pytest.mark.parametrize("language", ["en", "it"])
def test_a_battle_with_ships_left_out_is_written_as_a_scenario_that_opens(lost, language):
    Game(";".join(f"set {name} hull 0" for name in lost.split()), "training-ground", save="1.jsonl")
    fleets = after(1, 2, "training-ground")
    admiral("export", "2.jsonl", "--scenario", "-o", "again.yaml", "--lang", language)
    admiral("check", "again.yaml")
    again = Game(scenario="again.yaml")
    assert [unit["name"] for unit in again.state["units"]] == list(fleets)
    # A goal that named only the lost ship is gone, and has not become one for every ship.
    goals = [goal["goal"] for goal in again.give("score").answer["goals"]]
    assert goals == (["sink", "sink"] if lost == "Eagle" else ["cripple", "sink", "exit", "sink"])
    assert lost.split()[0] not in admiral("status", "2.jsonl").out


def test_a_forced_squadron_is_left_out_of_a_scenario():
    Game("force squadron Heavies: Zara, Lupo", "training", save="g.jsonl")
    admiral("export", "g.jsonl", "--scenario", "-o", "again.yaml")
    assert Game(scenario="again.yaml")["Zara"]["squadron"] is None


@pytest.mark.parametrize("source", ["2.jsonl", "again.yaml"])
def test_a_ship_that_arrives_crippled_scores_only_once_she_loses_more(source):
    Game("set Eagle hull 10", "training-ground", save="1.jsonl")
    after(1, 2, "training-ground")
    admiral("export", "2.jsonl", "--scenario", "-o", "again.yaml")
    if source == "again.yaml":
        admiral("new", source, source := "3.jsonl")
    scores = [admiral("do", source, line, "--json").json["state"]["score"]["Italy"] for line in ("map", "hit Eagle 1")]
    assert scores == [0, 12]
