"""Alpha is at (60, 40), heading east at 20 knots of 30, and is 10 cm long. The rock spans 150-170 by 80-100."""

import pytest
from pytest import approx

from support import Game

VERDICTS = {  # lines before, the line, the verdict
    "speed after an attack": ("Alpha fire Xray 1 r50", "speed 21", "speed_too_late"),
    "the change follows the present maximum": ("set Alpha max 20", "Alpha speed 13", "speed_change"),
    "a third of it is allowed": ("set Alpha max 20", "Alpha speed 14", "ok"),
    "a small turn resets the run": ("", "Alpha move 10 port 1 move 9 port", "turn_too_soon"),
    "stopping resets the run": ("Alpha move 10; set Alpha speed 0; set Alpha speed 20", "port", "turn_too_soon"),
    "at, with all the slack": ("", "Alpha at 81 40 140", "ok"),
    "at, on an island": ("place Alpha 140 90 90", "Alpha at 155 90", "unreachable"),
    "at, off the table": ("place Alpha 230 90 90", "Alpha at 241 90", "unreachable"),
    "at, with a jammed rudder": ("set Alpha rudder 2", "Alpha at 80 40 96", "unreachable"),
    "ats share their distance": ("Alpha at 71 40", "at 81.1 40", "unreachable"),
    "ats share their turning": ("Alpha at 70 40 135", "at 80 40 141", "unreachable"),
    "a grounding ends their turning": ("Alpha at 70 40 90 aground", "at 70 40 100", "unreachable"),
    "a turn after at, within the allowance": ("Alpha at 75 40 112.5", "starboard", "ok"),
    "a turn after at, beyond it": ("Alpha at 75 40 135", "starboard", "turn_too_soon"),
    "a stopped ship's first small step": ("set Alpha speed 0", "Alpha at 61 40 95", "ok"),
    "and her second": ("set Alpha speed 0; Alpha at 61 40 95", "at 62 40 100", "unreachable"),
    "with no position, any open water": ("tape", "Alpha at 200 20 270", "ok"),
    "and that is her whole move": ("tape; Alpha at 200 20 270", "move 1", "move_too_far"),
    "an edge just in reach": ("place Alpha 60 20", "Alpha withdraw", "ok"),
    "no step after done": ("", "Alpha done move 1", "no_activation"),
}


@pytest.mark.parametrize("case", VERDICTS)
def test_limits(case):
    lines, line, verdict = VERDICTS[case]
    assert Game(f"initiative Red; {lines}").verdict(line) == verdict


def test_a_refusal_gives_the_figures_and_the_way_out():
    message = Game("initiative Red").refusal("Alpha move 6 port").message
    assert message == "Alpha has run 6 cm since her last turn and needs 10. Move 4 cm more first."


WARNINGS = {
    "Alpha at 73 40": "covered only 13 cm of her 20",
    "Alpha at 60 60": "90° off",
    "island 70 40 2; Alpha at 80 40": "lies between",
    "place Bravo 80 43 0; Alpha done": "overlaps Bravo",
}


@pytest.mark.parametrize("lines", WARNINGS)
def test_warnings(lines):
    assert WARNINGS[lines] in Game("initiative Red").give(lines).text


GROUNDINGS = {  # set-up, line; x, hull
    "the stern leads astern": ("place Alpha 180 90 90; set Alpha speed -9", "Alpha done", 175, 35),
    "a keel that touches already": ("place Alpha 147 90 90", "Alpha move 1", 147, 30),
    "a round island": ("island 80 43 5", "Alpha done", 71, 30),
    "on the referee's word": ("", "Alpha move 4 aground done", 64, 30),
}


@pytest.mark.parametrize("case", GROUNDINGS)
def test_grounding(case):
    lines, line, x, hull = GROUNDINGS[case]
    alpha = Game(f"{lines}; initiative Red; {line}")["Alpha"]
    assert (alpha["x"], alpha["hull"], alpha["speed"]) == (approx(x), hull, 0)


def test_grounding_takes_at_most_half_the_cards_hull():
    assert Game("place Bravo 140 90 90; initiative Red; Bravo done")["Bravo"]["hull"] == 8


def test_after_a_grounding_she_still_attacks_but_does_not_turn():
    game = Game("place Alpha 135 90 90; initiative Red")
    ruling = game.give("Alpha move 15 port move 5 fire Xray 9 crit 1 r50 beam clear")
    assert (game["Alpha"]["heading"], ruling.attack["damage"]) == (90, 14)
    assert "dropped" in ruling.text


def test_leaving_the_table_drops_the_rest_of_the_line():
    game = Game("place Alpha 230 40 90; initiative Red")
    assert game.give("Alpha move 10.1 fire Xray 5 r50").attack is None
    assert (game["Alpha"]["status"], game.state["to_play"]) == ("withdrawn", "Blue")


def test_a_refusal_that_the_run_out_causes_suggests_done():
    game = Game("place Xray 60 159 0; initiative Red; Alpha move 1")
    assert "`done` first" in game.refusal("Xray fire Alpha 5").message
    assert "`done` first" not in game.refusal("Xray move 99").message


def test_she_runs_on_unless_her_last_movement_step_was_at():
    assert [Game(f"initiative Red; Alpha at 75 40 {more} done")["Alpha"]["x"] for more in ("", "move 0")] == [75, 80]
