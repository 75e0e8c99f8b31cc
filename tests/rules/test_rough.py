"""`measure rough`. Anna and Bea have the plain CARD: 10 cm long, 20 knots, and bands of 30, 60 and 90 cm."""

from math import atan2, ceil, degrees

import pytest

from support import Game, scenario, ship, write

ROCK = {"name": "Rock", "centre": [60, 130], "radius": 10}


def table(lines="", anna=(60, 50), heading=0, bea=(200, 50), more=(), **options):
    path = scenario([ship("Anna", anna, heading), *more], [ship("Bea", bea, 0)], islands=[ROCK])
    return Game(f"sequence loose; measure rough; {lines}", path, **options)


def error(game, name="Anna"):
    return game[name]["error_cm"], game[name]["error_degrees"]


def test_an_error_starts_at_none_grows_unmeasured_and_is_reset():
    game = table()
    assert error(game) == (0, 0)
    game.give("time")
    first = error(game)
    game.give("time")
    assert (0, 0) < first < error(game)
    game.give("Anna at 60 110 n")
    assert error(game) == (1.84, 14)  # 2.45 sigmas of 0.75 cm
    game.give("measure rough 3; place Anna 60 50 n")
    assert error(game) == (pytest.approx(2.45 * 1.5, abs=0.01), 14)
    assert "Error: ±3" in game.give("map").text
    assert f"Anna±{ceil(game.give('time; time') and error(game)[0])}" in game.give("map").text
    game.give("measure exact")
    assert error(game) == (0, 0)


def test_exact_stays_as_it_was():
    game = table("measure exact")
    assert game.refusal("Anna at 60 72").code == "unreachable"
    assert game.refusal("Anna at 55 68 p p").code == "turn_too_soon"
    assert "±" not in game.give("status").text + game.give("map").text


@pytest.mark.parametrize(
    ("turns", "heading"), [("p p", 315), ("port 45", 315), ("sb", 22.5), ("port 49", 311), ("p sb", 0)]
)
def test_turns_are_as_the_template_made_them(turns, heading):
    game = table(f"Anna at 58 69 {turns}")
    assert (game["Anna"]["x"], game["Anna"]["y"], game["Anna"]["heading"]) == (58, 69, heading)


def test_they_are_checked_against_what_she_could_have_turned():
    assert table().refusal("Anna at 55 68 p p p").code == "unreachable"
    assert table("set Anna rudder 2").refusal("Anna at 60 70 p").code == "unreachable"
    assert "the other way" in table().give("Anna at 67 68 p").text
    assert "turned only 22" in table().give("Anna at 45 63 p").text
    assert "Warning" not in table().give("Anna at 52 68 p").text


def test_a_long_straight_run_improves_her_heading():
    game = table("place Anna 60 50 n; Anna at 62 70")
    assert degrees(atan2(2, 20)) / 2 < game["Anna"]["heading"] < degrees(atan2(2, 20))
    assert error(game)[1] < 14 / 2


def test_a_point_off_her_course_means_a_turn():
    # 10 cm north, and then 10 cm at 22.5 degrees.
    game = table()
    assert "she has turned" in game.give("Anna at 64 69").text
    assert game["Anna"]["heading"] == 22.5 and error(game)[1] > 22


@pytest.mark.parametrize(("y", "verdict"), [(74, "ok"), (75, "unreachable"), (85, "unreachable")])
def test_the_slack_covers_both_ends(y, verdict):
    # 20 cm, 1.5 at each end, and the ruleset's 1.
    assert table("place Anna 60 50 n").verdict(f"Anna at 60 {y}") == verdict


def test_small_steps_gain_no_more_slack():
    steps = " ".join(f"at 60 {y}" for y in range(53, 81, 3))
    assert table().verdict(f"Anna {steps}") == "unreachable"


def test_a_point_just_ashore_or_off_the_table_is_honest():
    assert [table(anna=(60, 105)).verdict(f"Anna at 60 {y}") for y in (121, 124)] == ["ok", "unreachable"]
    assert [table(anna=(60, 165)).verdict(f"Anna at 60 {y}") for y in (181, 184)] == ["ok", "unreachable"]


@pytest.mark.parametrize(
    ("slip", "meant"), [("70 20", "20 70"), ("220 70", "e220 70"), ("e20 n70", "20 70"), ("20 110", "20 n110")]
)
def test_a_slip_is_offered_as_it_was_meant(slip, meant):
    game = table(anna=(22, 50))
    assert f"`Anna at {meant} port`" in game.refusal(f"Anna at {slip} p").message
    assert "`" not in game.refusal("Anna at 120 10").message.partition("`place`")[2]


@pytest.mark.parametrize(("y", "harm"), [(96, "aground"), (161, "withdrawn")])
def test_reckoning_stops_her_short_within_her_error(y, harm):
    # Her run would put her bow 1 cm onto the rock, or her tower 1 cm over the edge.
    game = table(f"place Anna 60 {y} n; time")
    anna = game["Anna"]
    assert (anna["status"], anna["hull"], anna["speed"], anna["needs_measuring"]) == ("afloat", 40, 20, True)
    assert y + 18 < anna["y"] < y + 19
    assert "measure her" in game.give("status").text
    assert not table(f"place Anna 60 {y} n; time; place Anna 50 100 w")["Anna"]["needs_measuring"]
    surely = table(f"place Anna 60 {y + 14} n; time")["Anna"]
    assert (surely["status"], surely["speed"]) == (("afloat", 0) if harm == "aground" else ("withdrawn", 20))


def placed(bea, heading="e", **options):
    return table(f"place Anna 120 50 {heading}; place Bea {bea} e", **options)


DOUBTS = {  # Bea's place, with Anna at (120, 50) heading east: the doubts, and the tape that settles them
    "120 95": ([], ""),
    "120 109": (["range"], "r61"),
    "120 111.5": (["range"], "r59"),
    "120 112": ([], ""),
    "150 83": (["arc"], "end-on"),
    "162 92": (["range", "arc"], "r61 beam"),
}


@pytest.mark.parametrize("bea", DOUBTS)
def test_a_ruling_is_doubted_only_where_the_errors_could_change_it(bea):
    doubts, tape = DOUBTS[bea]
    assert placed(bea).give("targets Anna").answer[0]["doubts"] == doubts
    assert placed(bea).give("Anna fire Bea 5").attack["doubts"] == doubts
    assert placed(bea).give(f"Anna fire Bea 5 {tape}").attack["doubts"] == []


def test_a_refusal_has_doubts_unless_it_is_sure():
    assert placed("120 141").refusal("Anna fire Bea 5").doubts == ["range"]
    assert placed("190 120").refusal("Anna fire Bea 5").doubts == []


def test_an_arc_that_changes_nothing_is_not_doubted():
    rules = write("r.yaml", "modifiers: {end-on: remove}")
    assert placed("150 83", rules=rules).give("Anna fire Bea 5").attack["doubts"] == []


@pytest.mark.parametrize(
    ("x", "blocker", "doubts"), [(60, "Rock", []), (69.6, "Rock", ["sight"]), (70.4, None, ["sight"]), (75, None, [])]
)
def test_sight_past_an_island(x, blocker, doubts):
    row = table(f"place Anna {x} 108 e; place Bea {x} 152 e").give("targets Anna").answer[0]
    assert (row["blocker"], row["doubts"]) == (blocker, doubts)


@pytest.mark.parametrize(
    ("x", "blocker", "doubts"), [(120, "Cora", []), (124.5, "Cora", ["sight"]), (126, None, ["sight"]), (130, None, [])]
)
def test_sight_past_a_hull(x, blocker, doubts):
    game = placed("120 95", more=[ship("Cora")])
    row = game.give(f"place Cora {x} 70 e; targets Anna").answer[0]
    assert (row["blocker"], row["doubts"]) == (blocker, doubts)


def test_exact_positions_list_their_close_calls():
    game = Game("sequence loose", scenario([ship("Anna", (120, 50), 90)], [ship("Bea", (120, 110.3))]))
    assert game.give("targets Anna").answer[0]["doubts"] == game.give("Anna fire Bea 5").attack["doubts"] == ["range"]


@pytest.mark.parametrize("word", ["blocked", "coperta"])
def test_blocked_refuses_the_shot_and_does_not_spend_it(word):
    game = placed("120 95")
    assert [game.refusal(f"{order} f be {word} 5").code for order in ("an", "odds an")] == ["no_line_of_sight"] * 2
    assert game.give("an f be 5").attack["damage"] == 5 + 5


def test_a_point_needs_no_at_after_her_name_and_speed():
    assert [table(f"an {line}")["Anna"]["y"] for line in ("60 70", "v25 e180 n105 p", "s69 w60 f be damage 1")] == [
        70,
        75,
        69,
    ]
    assert table("measure exact").refusal("an 60 70").code == table("tape").refusal("an 60 7").code == "bad_order"


@pytest.mark.parametrize("when", ["steady", "sequence strict; steady; time"])
def test_a_ship_that_was_stopped_short_is_measured_by_her_name(when):
    lines = f"place Anna 60 96 n; initiative Red; {when}"
    anna = table(f"{lines}; Anna 70 114")["Anna"]
    assert (anna["x"], anna["speed"], anna["needs_measuring"]) == (70, 20, False)
    anna = table(f"{lines}; Anna aground")["Anna"]
    assert (anna["hull"], anna["speed"], anna["needs_measuring"]) == (40 - 10, 0, False)


def test_no_slip_is_offered_that_she_could_not_have_sailed():
    assert "in reach" not in table(anna=(60, 50)).refusal("Anna at 60 140").message


def test_a_forgotten_speed_and_a_wild_tape_are_pointed_out():
    assert "`v30`" in table().refusal("Anna at 60 80").message
    assert ["the tape says" in placed("120 95").give(f"an f be r{cm} 5").text for cm in (4.5, 48)] == [True, False]


def test_reckoning_does_not_ground_her_on_a_shore_that_her_heading_might_clear():
    # The shore closes on her course at 10°, and a heading by eye may be 14° off.
    shore = {"outline": [[63, 40], [52.4, 100], [90, 100], [90, 40]]}
    path = scenario([ship("Anna", (20, 20))], [ship("Bea", (200, 50))], islands=[shore])
    game = Game("sequence loose; measure rough; place Anna 60 50 n; Anna done", path)
    assert (game["Anna"]["hull"], game["Anna"]["needs_measuring"]) == (40, True)
