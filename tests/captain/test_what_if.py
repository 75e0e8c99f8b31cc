"""`simulate` from a saved game, with changes, and to a precision."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from admiral_ref import open_game
from admiral_ref.captain.command import next_order
from admiral_ref.captain.intervals import wilson_interval
from admiral_ref.captain.simulation import fight, simulate, simulation_data
from admiral_ref.captain.totals import Tally, Totals
from admiral_ref.files.definitions.scenario import bundled_scenarios
from admiral_ref.referee.referee import Referee
from benchmarks.tables import trial_of
from support import CARD, Game, admiral, scenario, ship, write

ANNA, CORA, BEA = ship("Anna", (60, 90), 90), ship("Cora", (60, 70), 90), ship("Bea", (150, 90), 270)


def simulated(source, *changes, games=6, more=()):
    options = [part for each in changes for part in ("--change", each)]
    return admiral("simulate", source, "--games", games, "--seed", 3, "--jobs", 1, *options, *more, "--json").json


def without_the_comparison(found):
    return {key: each for key, each in found.items() if key not in ("unchanged", "difference", "difference_intervals")}


def test_a_saved_game_is_fought_on_as_it_stands_and_is_not_written_to():
    Game(
        "dice real; initiative Red; hit Bea 39; set Bea coefficient 0; Anna m5", scenario([ANNA], [BEA]), save="g.jsonl"
    )
    before = Path("g.jsonl").read_bytes()
    found = simulated("g.jsonl")
    assert found["wins"] == {"Red": 6, "Blue": 0}
    assert found["ships"][0]["damage_dealt"] <= 1  # Bea has no more to lose
    assert Path("g.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    "lines", ["", "; initiative Red 6", "; initiative 3 3", "; initiative Red", "; initiative Red; next"]
)
def test_an_entered_deck_is_not_used(lines):
    for name, deck in (("a", "Anna, Cora"), ("b", "Cora, Anna")):
        # Once a card is turned it is no secret, so both games turn the same one.
        deck = "Anna, Cora" if "next" in lines else deck
        tie_broken = lines.replace("initiative 3 3", "initiative Red 3; initiative Blue 3")
        Game(f"deck Red {deck}{tie_broken}", scenario([ANNA, CORA], [BEA]), save=f"{name}.jsonl", seed=ord(name))
    assert simulated("a.jsonl", games=3) == simulated("b.jsonl", games=3)


@pytest.mark.parametrize(("lines", "code"), [("end Red", "game_over"), ("tape", "range_needed")])
def test_a_game_that_cannot_be_fought_on_is_refused(lines, code):
    Game(lines, scenario([ANNA], [BEA]), save="g.jsonl")
    assert admiral("simulate", "g.jsonl", "--json", status=1).json["error"]["code"] == code


@pytest.mark.parametrize(
    "changes", [["set Anna armour 5"], ["note nothing"], ["set Anna armour 9", "set Anna armour 5"], ["mark Bea red"]]
)
def test_a_change_that_changes_nothing_makes_no_difference(changes):
    path = scenario([ANNA], [BEA])
    found = simulated(path, *changes)
    assert found["difference"] == {"Red": 0, "Blue": 0}
    assert found["unchanged"] == without_the_comparison(found) == simulated(path)


@pytest.mark.parametrize(
    ("change", "red"),
    [
        ("set Anna armour 9", [ship("Anna", (60, 90), 90, armour=9), CORA]),
        ("set Anna die d6", [ship("Anna", (60, 90), 90, die="d6"), CORA]),
        ("set Anna hull 70", [ship("Anna", (60, 90), 90, hull=70), CORA]),
        ("set Anna hull 9", [ANNA | {"hull": 9}, CORA]),
        ("imposta Anna lunghezza 12,5", [ship("Anna", (60, 90), 90, length=12.5), CORA]),
        ("remove Anna", [CORA]),
    ],
)
def test_a_change_is_the_scenario_written_that_way(change, red):
    found = simulated(scenario([ANNA, CORA], [BEA]), change, games=3)
    assert without_the_comparison(found) == simulated(scenario(red, [BEA]), games=3)
    assert found["difference"]["Red"] == found["wins"]["Red"] - found["unchanged"]["wins"]["Red"]


@pytest.mark.parametrize("change", ["status", "undo", "", "set Anna paint 3", "remove Bea", "set Anna die d7"])
def test_a_bad_change_is_named(change):
    assert f"In the change `{change}`" in admiral("simulate", scenario([ANNA], [BEA]), "--change", change, status=1).err


def test_within_stops_at_the_first_battle_that_is_enough_on_any_number_of_cores():
    path = scenario([ANNA], [BEA])
    one, two = (admiral("simulate", path, "--within", 25, "--seed", 3, "--jobs", n, "--json").json for n in (1, 2))
    assert one == two and one["within_reached"]
    for side, ends in one["intervals"].items():
        assert all(abs(end - one["wins"][side] / one["games"]) <= 0.25 for end in ends)
    assert not simulated(path, games=one["games"] - 1, more=("--within", 25))["within_reached"]


@pytest.mark.parametrize(("before", "after"), [(0.5, 0.5), (0.1, 0.25), (0.7, 0.97), (0.03, 0.0)])
def test_the_intervals_at_which_within_stops_hold_the_true_figures(before, after):
    red, blue = (Tally(results=Counter([side])) for side in ("Red", "Blue"))
    held = Counter()
    for seed in range(200):
        chance, totals = Random(seed), Totals(("Red", "Blue"), 2)
        while not (totals.games and totals.are_within(12)):
            # Half of the pairs share their luck, as battles on one seed do until the change tells.
            luck = chance.random()
            other = chance.choice((luck, chance.random()))
            totals.add([red if luck < before else blue, red if other < after else blue])
        for name, truth, (low, high) in (
            ("wins", after, wilson_interval(totals.versions[1].results["Red"], totals.games)),
            ("difference", after - before, totals.interval("Red")),
        ):
            held[name] += low - 1e-9 <= truth <= high
    assert min(held.values()) >= 180


@pytest.mark.parametrize("name", ["training", "training-ground"])
def test_a_battle_that_is_only_counted_is_the_one_that_the_referee_keeps(name):
    trial, tally = trial_of(bundled_scenarios()[name]), Tally()
    for number in (1, 2):
        tally.count(fight(trial, number, (next_order, next_order)))
    assert simulate(trial, games=2) == simulation_data(trial, tally)


def test_cards_and_removals_are_saved_corrected_and_exported():
    lines = "add Red Zara; remove Cora; set Anna secondary 3 d8; set Anna card hull 50; remove Zara; initiative Red"
    game = Game(lines + "; hit Bea 3", scenario([ANNA, CORA], [BEA]), save="g.jsonl")
    assert game.verdict("remove Anna") == "wrong_phase"
    game.give("insert 1 hit Anna 5")
    assert [(each["name"], each["hull"]) for each in game.state["units"]] == [("Anna", 45), ("Bea", 37)]
    assert admiral("status", "g.jsonl", "--json").json == game.state
    admiral("verify", "g.jsonl")
    assert admiral("run", "-", "--json", stdin=admiral("export", "g.jsonl").out).json["state"] == game.state


@pytest.mark.parametrize(("lines", "change"), [("note nothing", "initiative"), ("initiative Red", "Anna fire Bea")])
def test_a_change_that_lacks_a_die_is_refused(lines, change):
    Game(lines, scenario([ANNA], [ship("Bea", (60, 130), 90)]), save="g.jsonl")
    said = admiral("simulate", "g.jsonl", "--change", change, "--json", status=1).json["error"]
    assert said["code"] == "die_needed" and change in said["message"]


def armour_in(file):
    return Referee.open(Path(file)).game.units[0].card.armour


@pytest.mark.parametrize(("correction", "armour"), [("fix 2 set Anna armour 8", 8), ("void 2", 5)])
def test_a_reload_does_not_undo_the_correction_of_a_card(correction, armour):
    write("mine.yaml", json.dumps({"ships": {"Anna": CARD | {"armour": 5}}}))
    battle = scenario([{"name": "Anna"}], [ship("Bea")])
    game = Game("rules reload; set Anna armour 7; rules reload", battle, ships="mine.yaml", save="g.jsonl")
    assert armour_in("g.jsonl") == 7
    game.give(correction)
    assert armour_in("g.jsonl") == armour
    admiral("verify", "g.jsonl")


def test_a_ship_that_is_no_longer_fixed_has_her_speeds_back():
    game = Game("set Zara max 27; set Zara speed 12", "training", save="g.jsonl")
    before = game["Zara"]
    game.give("set Zara fixed yes")
    assert (game["Zara"]["speed"], game["Zara"]["max_speed"]) == (0, 0)
    again = open_game("g.jsonl")
    again.order("set Zara fixed no")
    assert again.state()["units"][0] == before


@pytest.mark.parametrize(
    ("language", "said"), [("en", "Zara card: armour 7 -> armour 8"), ("it", "scheda: da corazza 7 a corazza 8")]
)
def test_a_fix_says_which_value_of_a_card_changed(language, said):
    Game("set Zara armour 7", "training", save="g.jsonl")
    assert said in admiral("do", "g.jsonl", "fix 1 set Zara armour 8", "--lang", language).out


@pytest.mark.parametrize("name", ["hull", "speed", "coefficient", "planes", "mines"])
def test_a_change_of_card_is_logged_in_italian_that_reads_back(name):
    game = Game(f"set Zara card {name} 9", "training", save="g.jsonl")
    order = admiral("log", "g.jsonl", "--lang", "it").out.strip().split("  ")[1]
    assert "_scheda" in order and name not in order.replace("coefficiente", "")
    assert Game(order, "training")["Zara"] == game["Zara"]
