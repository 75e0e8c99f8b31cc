"""The computer captain, solo play and simulation. benchmarks/ measures its strength over many more battles."""

import re

import pytest

from admiral_ref.captain.simulation import Tally, Trial, fight, wilson_interval
from admiral_ref.files.definitions.library import given_sources
from admiral_ref.files.definitions.scenario import bundled_scenarios, read_scenario
from admiral_ref.rules.model.state import Sources
from support import CASES, Game, admiral, scenario, ship, write

AWKWARD = """cm_per_knot: 1.3
carry_run: no
turn_again: no
full_move: no
max_turn: 30
side_arc: 60
torpedo_is_the_attack: no
criticals: {director: {no_guns: yes}}
"""


@pytest.mark.parametrize("rules", ["house", "example", "awkward.yaml"])
@pytest.mark.parametrize("name", bundled_scenarios())
def test_it_fights_legally_and_safely_under_any_ruleset(name, rules):
    write("awkward.yaml", AWKWARD)
    read, tally = read_scenario(bundled_scenarios()[name], Sources(), given_sources(rules, ())), Tally()
    referee = fight(Trial(read.game, read.roll_admirals, 1, 60), 1)
    tally.count(referee)
    assert referee.game.winner and tally.dealt.total() and not tally.accidents
    orders = " ".join(entry.text for entry in referee.history.entries)
    assert "force" not in orders
    assert not re.search(r"(port|starboard) \d", orders)
    # Only evasion, at three quarters of her speed, leaves a part of a centimetre.
    assert rules != "house" or "evade" in orders or not re.search(r"move \d+\.", orders)


def suggestion(red, blue, **more):
    game = Game("initiative Red; Anna", scenario(red, blue, **more))
    return game, game.give(game.give("suggest").order)


def test_it_turns_to_bring_its_broadside_to_bear():
    _, ruling = suggestion([ship("Anna", (100, 60), 0, torpedo=0)], [ship("Bea", (112, 100), 90)])
    assert not ruling.attack["end_on"]


def test_it_finishes_a_cripple_first():
    game = Game(
        "hit Cleo 32; initiative Red",
        scenario([ship("Anna", (100, 90), 0, torpedo=0)], [ship("Bea", (60, 100)), ship("Cleo", (140, 100))]),
    )
    assert "fire Cleo" in game.give("suggest Anna").text


def test_it_makes_a_torpedo_run():
    _, ruling = suggestion([ship("Anna", (100, 60), 0, die="none", length=2, speed=42)], [ship("Bea", (105, 100), 90)])
    assert ruling.attack["weapon"] == "torpedo"


def test_it_keeps_off_an_island_dead_ahead():
    game, _ = suggestion(
        [ship("Anna", (100, 60))], [ship("Bea", (100, 170))], islands=[{"centre": [100, 95], "radius": 12}]
    )
    assert game["Anna"]["hull"] == 40


def test_solo_play_words_each_move_and_waits_after_an_undo():
    lines = "initiative Britain\nundo\nstatus\n"
    out = admiral("play", "training", "--computer", "brit", "--seed", 1, "--save", "g.jsonl", stdin=lines).out
    assert len(re.findall(r"Move (Ajax|Nubian): .*\d cm ahead", out)) == 1
    assert admiral("status", "g.jsonl", "--json").json["to_play"] == "Britain"


def test_a_solo_game_ends_if_the_player_only_presses_enter():
    admiral("play", "training", "--computer", "Britain", "--seed", 1, "--save", "g.jsonl", stdin="\n" * 100)
    assert admiral("status", "g.jsonl", "--json").json["winner"] == "Britain"
    admiral("verify", "g.jsonl")


def test_the_same_seed_gives_the_same_result_with_any_jobs():
    one, two = (
        admiral("simulate", "training", "--games", 12, "--seed", 4, "--json", "--jobs", jobs).json for jobs in (1, 2)
    )
    assert one == two
    assert sum(one["wins"].values()) + one["draws"] == one["games"] == sum(one["turns"]["counts"].values()) == 12


def test_a_battle_that_will_not_end_is_counted_apart():
    unarmed = {"die": "none", "torpedo": 0}
    path = scenario([ship("Anna", (60, 90), **unarmed)], [ship("Bea", (180, 90), **unarmed)])
    found = admiral("simulate", path, "--games", 2, "--jobs", 1, "--max-turns", 20, "--json").json
    assert (found["unfinished"], found["draws"], [each["survival"] for each in found["ships"]]) == (2, 0, [1, 1])


def test_a_saved_battle_is_the_one_that_was_counted():
    wins = admiral("simulate", "training", "--games", 1, "--seed", 4, "--json", "--save", "g.jsonl").json["wins"]
    assert wins[admiral("status", "g.jsonl", "--json").json["winner"]] == 1
    admiral("verify", "g.jsonl")
    admiral("report", "g.jsonl")


def test_it_needs_positions():
    assert "steers by positions" in admiral("simulate", CASES / "named-ships.yaml", status=1).err


def test_wilson_interval():
    # With no wins in n, the upper end is z^2 / (n + z^2).
    assert wilson_interval(0, 100) == pytest.approx((0, 3.8415 / 103.8415), abs=1e-5)
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_it_finds_a_shot_that_only_a_modifier_by_range_allows():
    # Beyond 40 cm every shot misses, and that takes in the far edge of the medium band.
    rules = write("r.yaml", "modifiers: {murk: {value: -20, when: {range: 40+}}}\nspeed_change: 0")
    still = {"speed": 0}
    path = scenario([ship("Anna", (100, 50), 90) | still], [ship("Bea", (100, 85), 90) | still])
    assert "fire at Bea" in Game("initiative Red", path, rules=rules).give("suggest Anna").text


def test_a_wide_tolerance_does_not_stop_a_simulation():
    rules = write("r.yaml", "tolerance: 1")
    assert admiral("simulate", "training", "--games", 30, "--seed", 1, "--rules", rules, "--json").json["games"] == 30


def test_suggest_gives_an_order_that_can_be_typed():
    admiral("new", "training", "g.jsonl", "--seed", 1)
    admiral("do", "g.jsonl", "initiative Italy")
    for level in ("quick", "best"):
        found = admiral("do", "g.jsonl", "suggest Zara", "--captain", level, "--json").json
        assert found["order"].startswith("Zara ") and found["order"] in found["answer"][-1]
        assert any("reply" in line or "No enemy near" in line for line in found["answer"]) == (level == "best")
    assert admiral("do", "g.jsonl", "suggest Zara", "--json", "--lang", "it").json["order"] == found["order"]
    assert admiral("do", "g.jsonl", found["order"], "--json").json["ok"]


def solo(*lines):
    stdin = "\n".join(lines) + "\n"
    return " ".join(admiral("play", "training", "--computer", "Britain", "--save", "g.jsonl", stdin=stdin).out.split())


def test_it_says_that_it_cannot_play_on_the_tape_and_waits():
    out = solo("tape", "initiative Britain")
    assert "these have none: Zara, Lupo, Ajax, Nubian" in out
    assert re.search(r"cannot move (\w+), as she has no position. Write `place \1 X Y HEADING`", out)
    assert admiral("status", "g.jsonl", "--json").json["to_play"] == "Britain"


def test_it_goes_on_once_it_has_the_positions_that_it_asked_for():
    out = solo("tape", "place Ajax, Nubian 100 100 90", "initiative Britain", "place Zara 60 60 0")
    assert out.index("none of your ships has a position") < out.index("Move ")
    assert admiral("status", "g.jsonl", "--json").json["to_play"] == "Italy"


def test_it_warns_of_a_reinforcement_with_no_position():
    assert solo("add Britain Orion", "note once is enough").count("these have none: Orion") == 1


def test_the_level_must_be_one_of_the_two():
    assert "quick" in admiral("simulate", "training", "--captain", "admiral", status=2).err
