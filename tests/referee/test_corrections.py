"""The referee's last word: undo, fix, force and the rest."""

import pytest

from support import Game, admiral, write

UNDONE = {
    "a shot that wrecks": (
        "deck Blue Yankee, Xray; set Yankee hull 3; initiative Red; Alpha",
        "fire Yankee 9 r20 clear",
    ),
    "a time phase": ("set Alpha fire 2; hit Yankee 99; initiative Red; steady", "time"),
    "the winning shot": ("hit Xray 99; set Yankee hull 3; initiative Red; Alpha", "fire Yankee 9 r20 clear"),
}


@pytest.mark.parametrize("case", UNDONE)
def test_undo_brings_everything_back(case):
    lines, line = UNDONE[case]
    game = Game(lines)
    before, first, after = game.state, game.give(line), game.state
    game.give("expect turn " + str(after["turn"]) + "; status; undo")
    assert game.state == before != after
    game.give("redo")
    assert game.state == after
    assert game.give(f"undo; {line}") == first


def test_undo_is_no_way_to_roll_again():
    rolls = set()
    for seed in range(8):
        game = Game("initiative Red; Alpha", seed=seed)
        first = game.give("fire Xray r50").attack
        assert game.give("undo; fire Xray r50").attack == first
        rolls.add(first["roll"])
    assert len(rolls) > 1


def test_a_new_order_ends_redo():
    assert Game("note one; undo; note two").refusal("redo").code == "nothing_to_redo"


def test_fix_rules_the_later_lines_again_and_lists_the_changes():
    game = Game("tape; initiative Red; Alpha fire Yankee 3 r50; Yankee fire Alpha 5 r40")
    assert game["Alpha"]["hull"] == 40 - (3 + 5)
    text = game.give("fix 3 Alpha fire Yankee 10 crit 1 r50").text
    # Yankee now loses 15 of 30, so she is crippled and has lost her director too.
    assert game["Alpha"]["hull"] == 40 - (3 + 5 - 2 - 2)
    assert "Yankee hull: 22 -> 15" in text
    assert "Alpha hull: 32 -> 36" in text
    assert game.give("log").answer[2]["marks"] == ["fixed"]
    game.give("undo")
    assert game["Alpha"]["hull"] == 32


def test_a_fix_that_makes_a_later_line_illegal_names_it():
    game = Game("tape; initiative Red; Alpha fire Yankee 3 r50; Yankee move 10 port")
    assert "line 4" in game.refusal("fix 3 Alpha fire Yankee 10 crit 2 r50").message


def test_a_forgotten_shot_disturbs_nobody():
    game = Game("initiative Red; Alpha done; Xray move 4")
    assert game.give("force Alpha fire Xray 9 crit 1 r200").attack["damage"] == 5 + 9 - 3
    assert (game.state["active"], game.state["distance_left"]) == ("Xray", 12)
    assert game.give("log").answer[-1]["marks"] == ["forced"]


def test_force_lifts_the_limits_of_a_move():
    game = Game("initiative Blue; force Alpha port 90 move 50 done")
    assert (game["Alpha"]["x"], game["Alpha"]["y"]) == (60, 90)


def test_damage_by_hand_spends_the_attack():
    game = Game("tape; initiative Red; Alpha fire Xray damage 11")
    assert game["Xray"]["hull"] == 59
    assert game.refusal("fire Xray 3 r50").code == "already_attacked"


def test_hull_refloats_a_wreck_stopped_and_reopens_the_game():
    game = Game("initiative Red; hit Xray 99; hit Yankee 99; set Xray hull 5")
    assert (game.state["winner"], game["Xray"]["status"], game["Xray"]["speed"], game["Xray"]["timers"]) == (
        None,
        "afloat",
        0,
        {},
    )


def test_a_reinforcement_gets_a_card():
    game = Game("initiative Red; Alpha done; Xray done; add Red Velite class Soldati; Velite")
    assert (game["Velite"]["hull"], game["Velite"]["speed"], game["Velite"]["x"]) == (17, 25, None)
    assert game.refusal("add Blue velite class Tribal").code == "bad_order"


def test_rules_reload_takes_up_edits_and_keeps_the_damage():
    files = {"rules": write("r.yaml", "name: Mine"), "ships": [write("s.yaml", "ships: {Ajax: {hull: 33}}")]}
    game = Game("tape; initiative Italy; Zara fire Ajax 7 r64", "training", save="g.jsonl", **files)
    write("r.yaml", "modifiers: {long range: -1}")
    write("s.yaml", "ships: {Ajax: {hull: 50}}")
    assert game.give("force fire Ajax 7 r64").attack["damage"] == 9
    assert game.give("rules reload; force fire Ajax 7 r64").attack["damage"] == 11
    assert game["Ajax"]["hull"] == 50 - 9 - 9 - 11
    for path in (files["rules"], *files["ships"]):
        path.unlink()
    assert admiral("run", "-", "--json", stdin=admiral("export", "g.jsonl").raw).json["state"] == game.state


def test_a_die_rolled_for_a_fix_is_not_one_that_a_later_line_has_shown():
    pairs = []
    for seed in range(8):
        game = Game("add Red Zara; add Blue York", seed=seed)
        game.give("initiative Red; Zara move 5; York fire Zara r50; fix 4 Zara move 5 fire York r50")
        pairs.append({line["attack"]["roll"] for line in game.give("log 2").answer})
    assert sum(len(pair) == 2 for pair in pairs) > 4


def test_a_fix_keeps_the_die_that_was_rolled_for_that_line():
    for seed in range(4):
        game = Game("initiative Red", seed=seed)
        first = game.give("Alpha fire Xray r50").attack["roll"]
        assert game.give("Xray fire Alpha r100; fix 2 Alpha fire Xray r40").attack["roll"] == first


def test_a_game_resumed_after_its_time_phase_does_not_run_it_again():
    game = Game("initiative Red; hit Yankee 99; set Xray hull 2; set Xray fire 3; set Alpha fire 3; steady; time")
    game.give("set Xray hull 10")
    assert (game.state["turn"], game.state["phase"], game["Alpha"]["hull"]) == (2, "tactical", 38)


def test_a_torpedo_by_hand_still_costs_two_knots():
    assert Game("initiative Red; Bravo torpedo Xray damage 5")["Xray"]["max_speed"] == 22
