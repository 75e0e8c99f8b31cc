"""`--after`: what one battle leaves for all the later ones."""

import json
import shutil
from pathlib import Path

import pytest

from support import CARD, ROOT, Game, admiral, scenario, ship, write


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


def roster(name):
    found = admiral("campaign", f"{name}.jsonl", "--json").json
    return found, {each["name"]: each for each in found["ships"]}


def test_the_roster_has_every_ship_and_every_battle():
    Game("hit Lupo 11; hit Zara 21; end Britain", "training", save="1.jsonl")
    after(1, 2, scenario([ship("Anna")], [{"name": "Ajax"}]))
    admiral("do", "2.jsonl", "hit Ajax 3")
    found, ships = roster(2)
    assert [each["winner"] for each in found["battles"]] == ["Britain", None]
    assert found["wins"] == {"Italy": 0, "Britain": 1, "Red": 0, "Blue": 0}
    assert {name: (each["side"], each["status"], each["hull"]) for name, each in ships.items()} == {
        "Lupo": ("Italy", "lost", 0),
        "Zara": ("Italy", "resting", 22),
        "Nubian": ("Britain", "resting", 17),
        "Ajax": ("Blue", "damaged", 30),
        "Anna": ("Red", "unhurt", 40),
    }
    assert "22/43" in admiral("campaign", "2.jsonl", "--lang", "it").out


def test_a_ship_that_is_removed_rests():
    Game("hit Lupo 5", "training", save="1.jsonl")
    after(1, 2)
    admiral("do", "2.jsonl", "remove Lupo")
    assert after(2, 3)["Lupo"]["hull"] == 6


@pytest.mark.parametrize("given", [3, "roll"])
def test_a_lost_admiral_value_stays_lost(given):
    Game(
        "set Anna admiral 1", scenario([ship("Anna") | {"admiral": 3}], [ship("Bea") | {"admiral": 1}]), save="1.jsonl"
    )
    after(1, 2)
    again = scenario([ship("Anna") | {"admiral": given}], [ship("Bea") | {"admiral": 2}])
    for number in (2, 3):
        assert [unit["admiral"] for unit in after(number, number + 1, again).values()] == [1, 2]


def test_a_battle_that_is_set_up_at_the_prompt_follows_the_last():
    Game("hit Lupo 11; hit Zara 21; set Zara max 27; set Zara admiral 0; hit Nubian 4", "training", save="1.jsonl")
    lines = "side Italy: lupo\nside Italy: zara*2, lupo, pola\nside Britain: ajax\n"
    played = admiral("play", "--after", "1.jsonl", "--repair", 50, "--save", "2.jsonl", stdin=lines, status=None)
    assert "left out: Lupo" in played.out and "Name a ship that is still afloat" in played.out + played.err
    state = admiral("status", "2.jsonl", "--json").json
    zara, *others = state["units"]
    assert [zara[key] for key in ("hull", "max_speed", "speed", "admiral")] == [32, 27, 18, 0]
    assert [unit["name"] for unit in others] == ["Pola", "Ajax"]
    admiral("verify", "2.jsonl")
    assert admiral("run", "-", "--json", stdin=admiral("export", "2.jsonl").out).json["state"] == state
    assert {name: unit["hull"] for name, unit in after(2, 3).items()} == {"Zara": 32, "Ajax": 33, "Nubian": 15}


def fleets(*options):
    sides = admiral("skirmish", *options, "-o", "s.yaml", "--json").json["sides"]
    admiral("check", "s.yaml")
    return [{unit["name"] for unit in side["units"]} for side in sides]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_skirmish_draws_on_the_survivors_first_and_never_on_the_lost(seed):
    Game("hit Lupo 11", "training", save="1.jsonl")
    italy, britain = fleets("it", "uk", "--after", "1.jsonl", "--seed", seed)
    assert "Zara" in italy and "Lupo" not in italy and {"Ajax", "Nubian"} <= britain


def test_survivors_that_are_enough_are_joined_by_nobody():
    Game(scenario="calabria", save="1.jsonl")
    italy, britain = fleets("it", "uk", "--after", "1.jsonl", "--points", 100, "--seed", 1)
    assert italy | britain <= roster(1)[1].keys()


def test_a_skirmish_draws_only_on_a_list_of_models():
    write(
        "own.txt", "# my shelf\nZara, fiume\nPola\nTrento\nSoldati\nSoldati\nAjax\nOrion; Exeter\nYork\nKent\nNubian\n"
    )
    italy, britain = fleets("it", "uk", "--own", "own.txt", "--points", 100, "--seed", 1)
    assert len(italy - {"Zara", "Fiume", "Pola", "Trento"}) <= 2
    assert britain <= {"Ajax", "Orion", "Exeter", "York", "Kent", "Nubian"}
    assert "France has no warship" in admiral("skirmish", "it", "fr", "--own", "own.txt", status=1).err
    write("own.txt", "Zara\nZarra\n")
    assert "own.txt:2" in admiral("skirmish", "it", "uk", "--own", "own.txt", status=2).err


def test_a_skirmish_draws_only_on_a_file_of_cards():
    cards = {name: CARD | {"navy": navy, "points": 30} for name, navy in (("Anna", "Italia"), ("Bea", "Britain"))}
    write("own.yaml", json.dumps({"ships": cards | {"Zara": {"points": 30}, "Ajax": {"points": 30}}}))
    assert fleets("it", "uk", "--own", "own.yaml", "--points", 60) == [{"Anna", "Zara"}, {"Bea", "Ajax"}]


def test_an_award_needs_missions_and_counts_in_the_score():
    game = Game(scenario="training", save="g.jsonl")
    assert "use missions" in game.refusal("award Italy 5 the strait").message
    game.give("use missions; award ita 5 held the strait #2; assegna inglesi 9 convoglio; award Britain -2 late")
    score = game.give("score")
    assert score.answer["score"] == {"Italy": 5, "Britain": 7} and "held the strait" in score.text
    game.give("end")
    assert game.state["winner"] == "Britain"
    game.give("award Italy 3 a bridgehead")
    assert game.state["winner"] == "Italy"
    admiral("verify", "g.jsonl")
    admiral("report", "g.jsonl", "-o", "r.html")
    assert "held the strait" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize(
    "changes",
    [
        "card hull 60",
        "card hull 20",
        "card hull 5; set Zara card hull 60",
        "fixed yes",
        "card speed 9",
        "card coefficient 9",
    ],
)
def test_a_change_of_card_ends_with_its_battle_and_her_damage_does_not(changes):
    Game("hit Zara 15; end draw", "training", save="plain.jsonl")
    Game(f"set Zara {changes}; hit Zara 15; end draw", "training", save="1.jsonl")
    zara = after(1, 2)["Zara"]
    assert (zara["hull"], zara["max_hull"]) == (43 - 15, 43)
    assert zara == after("plain", 3)["Zara"]


def test_a_ship_that_is_removed_rests_with_her_damage():
    Game("hit Zara 10; remove Zara; end draw", "training", save="1.jsonl")
    roster = {each["name"]: each for each in admiral("campaign", "1.jsonl", "--json").json["ships"]}
    assert (roster["Zara"]["status"], roster["Zara"]["hull"]) == ("resting", 43 - 10)
    assert after(1, 2)["Zara"]["hull"] == 43 - 10
