"""Initiative, the time phase and victory."""

import pytest

from support import Game, scenario, ship, write


@pytest.mark.parametrize(("dice", "starts"), [("3 3 2 4", "Blue"), ("3 3 4 4 6 5", "Red")])
def test_a_re_roll_has_the_same_modifiers(dice, starts):
    game = Game("set Alpha admiral 2")
    text = game.give(f"initiative {dice}").text
    assert game.state["to_play"] == starts
    assert text.count("+ 2 (Admiral Value)") == len(dice.split())


def test_the_best_flagship_in_action_counts():
    game = Game("set Bravo admiral 3; initiative 2 2")
    assert game.state["to_play"] == "Red"
    game.give("undo; hit Bravo 99; initiative 2 2")
    assert game.state["to_play"] == "Blue"


def test_an_admiral_value_is_half_a_d6_rounded_up():
    path = scenario([ship("Anna") | {"admiral": "roll"}], [ship("Bea")])
    assert {Game("", path, seed=seed)["Anna"]["admiral"] for seed in range(30)} == {1, 2, 3}


def test_a_deck_lasts_one_turn_and_skips_a_wreck():
    game = Game("deck Blue Yankee, Xray; initiative Blue; hit Yankee 99")
    assert "Xray" in game.give("next").text
    game.give("steady; time; set Yankee hull 5; initiative Blue")
    assert game.verdict("Xray") == game.verdict("Yankee") == "ok"


def test_the_time_phase_lists_what_it_counted():
    game = Game(
        "set Alpha fire 1; set Bravo reload 3; hit Yankee 99; timer 1 Dusk; mark Xray smoke 2; initiative Red; steady"
    )
    assert [line.strip() for line in game.give("time").text.splitlines()] == [
        "Time phase of turn 1",
        "Yankee: sinking drops to 1",
        "Alpha suffers from fire (house)",
        "Alpha loses 2 hull: 38 of 40 left",
        "Alpha: fire ends",
        "Bravo: reload drops to 2",
        "Xray: smoke drops to 1",
        "Reminder: Dusk",
        "Turn 2 begins.",
    ]


ENDINGS = {
    "both burn out together": (
        "hit Bravo 99; hit Yankee 99; set Alpha hull 2; set Xray hull 1;"
        "set Alpha fire 1; set Xray fire 1; steady; time",
        "draw",
    ),
    "equal shares": ("hit Alpha 14; hit Xray 25; end", "draw"),
    "a withdrawn unit counts half: 48 of 56 is over 85 of 100": ("Bravo withdraw; hit Xray 15; end", "Red"),
    "and under 86 of 100": ("Bravo withdraw; hit Xray 14; end", "Blue"),
    "the referee's word": ("end blue", "Blue"),
}


@pytest.mark.parametrize("case", ENDINGS)
def test_victory(case):
    lines, winner = ENDINGS[case]
    state = Game(f"initiative Red; {lines}").state
    assert (state["phase"], state["to_play"], state["winner"]) == ("over", None, winner)


def test_loose_sequence_allows_any_order_but_one_attack():
    game = Game("sequence loose; Yankee speed 11; Xray fire Alpha 1 r100; Yankee fire Alpha 1 r70")
    assert game.refusal("Yankee fire Alpha 1 r70").code == "already_attacked"
    assert game.refusal("Yankee move 1").code == "already_activated"
    game.give("time")
    assert [unit["x"] for unit in game.state["units"]] == [80, 84, 76, 71]


SWITCHES = {  # the ruleset; lines; an expectation that the house rules would fail
    "full_move: no": ("Alpha move 5 done", "Alpha x 65"),
    "carry_run: no": ("steady; time; initiative Red", "refusal turn_too_soon: Alpha port"),
    "cm_per_knot: 0,5": ("Alpha done", "Alpha x 70"),
    "turn_again: no": ("Alpha move 10 port move 10", "refusal turn_too_soon: port"),
    "severity_from: modified": ("Alpha fire Xray 7 r30 beam", "Xray hull 56"),
    "torpedo_slows: speed": ("Bravo torpedo Xray 1 r9 beam clear", "Xray speed 14"),
    "torpedo_slows: both": ("Bravo torpedo Xray 1 r9 beam clear; expect Xray max_speed 22", "Xray speed 14"),
    "time_order: [timers, fires, wrecks]": ("set Alpha fire 1; steady; time", "Alpha hull 40"),
    "edge_withdraws: no": ("place Alpha 235 40; Alpha done", "Alpha status afloat"),
    "sinking: {3: 5}": ("hit Yankee 99", "Yankee sinking 5"),
}


@pytest.mark.parametrize("rule", SWITCHES)
def test_a_switch_changes_the_game(rule):
    lines, expectation = SWITCHES[rule]
    script = f"initiative Red; {lines}; expect {expectation}"
    Game(script, rules=write("rules.yaml", rule))
    with pytest.raises(Exception, match="expect_failed"):
        Game(script)


def test_a_late_shot_in_the_loose_sequence_ends_the_open_activation():
    game = Game("sequence loose; Alpha done; Xray move 5; Alpha fire Xray 5 r50")
    assert (game["Xray"]["x"], game["Alpha"]["x"], game.state["active"]) == (76, 80, None)
