"""The step `at`, under `measure exact` and `measure rough`. rulings.py has the set-up."""

from math import atan2, degrees, hypot

import pytest

from rulings import Case, anna, assert_values, cases, fact, no, refused, says, state, unit

ROUGH = "measure rough"
PLACED = "measure rough; place Anna 100 50 e"  # with a leeway of 1.5 cm and 14 degrees
ASTERN = "set Anna speed -10"


def leeway(**values):
    return lambda outcome: assert_values(outcome.game.battle._desk.referee.game.unit("Anna").leeway._asdict(), values)


EXACT = {
    "a point": Case(
        "Anna at 120 50",
        says("measured"),
        fact("measured", unit="Anna", to=[120, 50, 90]),
        anna(error_cm=0, error_degrees=0),
    ),
    "1 cm too long": Case("Anna at 121 50", anna(x=121)),
    "more than that": Case(
        "Anna at 121.1 50", refused("unreachable", unit="Anna", cm=21.1, left=20, slack=1), says("")
    ),
    "after a leg": Case("Anna m5 at 121.1 50", refused("unreachable", cm=16.1, left=15)),
    "several share the distance": Case("Anna at 110 50 at 115 50", state(distance_left=5)),
    "and the slack": Case("Anna at 120.6 50 at 121.2 50", refused("unreachable")),
    "nothing is run after it": Case("Anna at 115 50 done", anna(x=115)),
    "unless a leg follows": Case("Anna at 110 50 m1 done", anna(x=120)),
    "or a turn": Case("Anna at 110 50 p done", fact("ran_on", cm=10)),
    "aground, she has no distance left": Case("Anna aground; set Anna speed 20; at 102 50", refused("unreachable")),
    "two lengths give two turns, and 5 degrees": Case("Anna at 118 55 40", anna(heading=40)),
    "but no more": Case("Anna at 118 55 39", refused("unreachable.heading", angle=51, left=45, slack=5)),
    "to starboard alike": Case("Anna at 118 45 141", refused("unreachable.heading", angle=51)),
    "19 cm give one": Case("Anna v19 at 118 55 62", refused("unreachable.heading", left=22.5)),
    "her run adds one length at most": Case("time; time; Anna at 158 55 17", refused("unreachable", left=67.5)),
    "several share the turns": Case("Anna at 110 52 60 at 118 57 39", refused("unreachable.heading", left=15)),
    "a turn of the helm uses them too": Case("Anna at 110 52 70 p at 118 57 39", refused("unreachable", left=2.5)),
    "and cannot exceed them": Case("Anna at 110 52 50 p 6", refused("turn_too_soon.measured", left=5)),
    "to the last degree": Case("Anna at 110 52 50 p 5", anna(heading=45)),
    "none is left after the slack": Case("Anna at 110 52 42 p 1", refused("turn_too_soon.measured", left=0)),
    "one turn, if the ruleset says so": Case("Anna at 118 55 62", refused("unreachable"), rules="turn_again: no"),
    "which may have been made": Case("Anna m10 p at 119 54 62", refused("unreachable"), rules="turn_again: no"),
    "or not": Case("Anna at 118 55 63", anna(heading=63), rules="turn_again: no"),
    "a jammed rudder allows only the slack": Case("set Anna rudder 1; Anna at 120 50 95", anna(heading=95)),
    "and no more": Case("set Anna rudder 1; Anna at 120 50 95.5", refused("unreachable")),
    "nor may a stopped ship turn": Case("set Anna speed 0; Anna at 100 50 96", refused("unreachable")),
    "her run then counts as one length": Case("Anna at 102 50; time; Anna p", anna(heading=67.5)),
    "unless she is stopped": Case("set Anna speed 0; Anna at 100 50 p", refused("turn_too_soon.stopped")),
    "on the table's edge": Case("place Anna 230 50 e; Anna at 240 50", anna(x=240, status="afloat")),
    "off the table": Case(
        "place Anna 230 50 e; Anna at 240.1 50", refused("unreachable.off_table", x=240.1, y=50, width=240, depth=180)
    ),
    "on an island": Case("island Rock 120 50 2; Anna at 118 50", refused("unreachable.island", x=118, island="Rock")),
    "across one": Case("island Rock 110 50 2; Anna at 120 50", fact("warn_across", unit="Anna", island="Rock")),
    "two thirds of her move": Case("Anna v30 at 120 50", no("warn_short")),
    "short of that": Case("Anna v30 at 119.9 50", fact("warn_short", unit="Anna", moved=19.9, whole=30)),
    "a point on the way is not short": Case("Anna at 102 50 f Bea 5 at 120 50", no("warn_short")),
    "nor one before a leg": Case("Anna at 102 50 m1", no("warn_short")),
    "a shot does not excuse it": Case("Anna at 102 50 f Bea 5", fact("warn_short")),
    "evading, her move is shorter": Case("use evasion; Anna evade at 109.9 50", fact("warn_short", whole=15)),
    "and so is her reach": Case("use evasion; Anna evade at 116.1 50", refused("unreachable", left=15)),
    # She could turn 45 degrees, and one more template is allowed for.
    "67 degrees off her course": Case("Anna at 106 64", no("warn_off_course")),
    "68 degrees off": Case("Anna at 106 65", fact("warn_off_course", angle=degrees(atan2(15, 6)))),
    "2 cm show no course": Case("Anna at 100 52", no("warn_off_course")),
    "more do": Case("Anna at 100 52.1", fact("warn_off_course", angle=90)),
    "astern, her course is reversed": Case(f"{ASTERN}; Anna at 90 50", says("measured"), anna(heading=90)),
    "even at one knot": Case("set Anna speed -1; Anna at 97 50", no("warn_off_course"), rules="cm_per_knot: 3"),
    "so a point ahead is off it": Case(f"{ASTERN}; Anna at 110 50", fact("warn_off_course", angle=180)),
    "with no position, any point is her whole move": Case(
        "Cora at 10 10 ne", says("measured"), unit("Cora", x=10, y=10, heading=45), state(distance_left=0)
    ),
    "with no turn to follow": Case("Cora at 10 10 ne p 1", refused("turn_too_soon.measured")),
    "with no heading she heads north": Case(
        "Cora at 10 12", fact("warn_no_heading", unit="Cora", point=[10, 12]), unit("Cora", heading=0)
    ),
}


@cases(EXACT)
def test_exact_measurements(case):
    case.check()


def stray(cm):
    """Return the degrees by which a model may stray when it is pushed so far."""
    return 0.3 * cm**0.5


def blended(east, north, own, noise):
    """Check the heading and leeway that weigh her heading against her run, each by the other's squared error."""
    length = hypot(east, north)
    own, run = hypot(own, stray(length)), degrees(atan2(noise, length))
    weight = own**2 / (own**2 + run**2)
    heading = 90 - round(weight * degrees(atan2(north, east)), 1)
    return anna(heading=heading), leeway(degrees=round(run * weight**0.5, 1))


HEADINGS = {
    "a run refines a heading by eye": Case(f"{PLACED}; Anna at 120 53", *blended(20, 3, 14, hypot(1.5, 1.5))),
    "but hardly a known one": Case(f"{ROUGH}; Anna at 120 48", *blended(20, -2, 0, 1.5), no("heading_guessed")),
    "astern too": Case(f"{PLACED}; {ASTERN}; Anna at 90 49", *blended(10, 1, 14, hypot(1.5, 1.5))),
    "a run within its errors says nothing": Case(f"{PLACED}; Anna v10 at 100 52", anna(heading=90), leeway(degrees=14)),
    "nor does one that equals them": Case(f"{ROUGH}; Anna at 100 51.5", anna(heading=90), leeway(degrees=0.4)),
    # Her margin is 1.4 times the 4.5 degrees that the two errors make together.
    "6.0 degrees off is her course": Case(f"{ROUGH}; Anna at 120 52.1", no("heading_guessed")),
    "6.6 is a slight turn": Case(
        f"{ROUGH}; Anna at 120 52.3",
        fact("heading_guessed", unit="Anna", point=[120, 52.3], off_course=7, heading=83),
        anna(heading=83.4),
        leeway(degrees=22.5),
    ),
    "11 off is one whole turn": Case(f"{ROUGH}; Anna at 120 54", anna(heading=67.5)),
    "to starboard": Case(f"{ROUGH}; Anna at 120 46", anna(heading=112.5)),
    "22 off is still one": Case(f"{ROUGH}; Anna at 120 58", anna(heading=67.5)),
    "at 23 off she has turned at least so far": Case(f"{ROUGH}; Anna at 119 58", anna(heading=67.2)),
    "25 off is two": Case(f"{ROUGH}; Anna at 119 59", anna(heading=45)),
    "never more than she could turn": Case(
        f"{ROUGH}; Anna at 115 63", anna(heading=45), leeway(degrees=round(hypot(stray(19.85), 0.6 * 40.91), 1))
    ),
    "but for the error that her heading had": Case(f"{PLACED}; Anna at 110 67", anna(heading=30.9)),
    "a guessed turn is used up": Case(
        f"{ROUGH}; Anna at 110 55 f Bea 5 p 6", refused("turn_too_soon.measured", left=0)
    ),
    "a guess of north is 0": Case(
        f"{ROUGH}; place Anna 100 50 337.3; Anna at 99.9 70", fact("heading_guessed", heading=0)
    ),
    "the template's turns are added up": Case(f"{ROUGH}; Anna at 119 54 p sb 10", anna(heading=77.5), no("turned")),
    "a turn after a heading is a new one": Case(f"{ROUGH}; Anna at 110 50 e p", fact("turned", heading=67.5)),
    "two turns have 5.7 more degrees to spare": Case(f"{ROUGH}; Anna at 118 57 p 30 p 25.6", anna(heading=34.4)),
    "and turns either way count": Case(
        f"{ROUGH}; Anna at 120 50 p sb p", refused("unreachable.heading", angle=67.5, left=45, slack=5 + 4 * 3**0.5)
    ),
    "one figure counts as its templates": Case(
        f"{ROUGH}; Anna at 115 60 p 90", refused("unreachable.heading", slack=5 + 4 * 2)
    ),
    "never half a template more": Case(f"{ROUGH}; Anna at 115 60" + " p" * 9, refused("unreachable", slack=5 + 11.25)),
    "a heading by eye has both errors to spare": Case(
        f"{PLACED}; Anna at 115 60 11", refused("unreachable.heading", angle=79, slack=5 + 14 + 14)
    ),
    "a turn of the helm may use that slack": Case(f"{ROUGH}; Anna at 110 55 45 p 14", anna(heading=31)),
    "but no more of it": Case(f"{ROUGH}; Anna at 110 55 45 p 15", refused("turn_too_soon.measured")),
    # The run may lie 6.3 + 4 degrees outside the headings that she passed through.
    "10 degrees the other way": Case(f"{ROUGH}; Anna at 120 46.5 p", says("measured_roughly")),
    "11 degrees the other way": Case(
        f"{ROUGH}; Anna at 120 46 p",
        fact("warn_other_way", unit="Anna", direction="port"),
        leeway(degrees=round(hypot(stray(20.4), 4, 11.31), 1)),
    ),
    "likewise to starboard": Case(f"{ROUGH}; Anna at 120 54 sb", fact("warn_other_way", direction="starboard")),
    "10 degrees further round": Case(f"{ROUGH}; Anna at 117 60.8 p", says("measured_roughly")),
    "13 further": Case(f"{ROUGH}; Anna at 117 62 p", fact("warn_further", unit="Anna", off_course=35, turning=22)),
    "there and back": Case(f"{ROUGH}; Anna at 117 62 p sb", fact("warn_further", turning=0)),
    "astern, a turn is judged by her stern": Case(f"{ROUGH}; {ASTERN}; Anna at 90 48 p", says("measured_roughly")),
}


@cases(HEADINGS)
def test_the_heading_after_a_rough_measurement(case):
    case.check()


SLACK = {
    "4 cm between two fresh points": Case(f"{PLACED}; Anna at 124 50", anna(x=124)),
    "and no more": Case(f"{PLACED}; Anna at 124.1 50", refused("unreachable", slack=4)),
    "a scenario's point was taped too": Case(f"{ROUGH}; Anna at 124.1 50", refused("unreachable", slack=4)),
    "a larger error gives more": Case(
        "measure rough 5; place Anna 100 50 e; measure rough; Anna at 127.6 50", refused("unreachable", slack=7.5)
    ),
    "a point on the way adds one error": Case(f"{ROUGH}; Anna at 110 50 at 125.5 50", anna(x=125.5)),
    "a second adds none": Case(f"{ROUGH}; Anna at 105 50 at 110 50 at 125.6 50", refused("unreachable")),
    "a leg may use the slack": Case(f"{ROUGH}; Anna at 110 50 m13", anna(x=123)),
    "but not the ruleset's 1 cm": Case(f"{ROUGH}; Anna at 110 50 m13.1", refused("move_too_far")),
    "a short move is given its errors": Case(f"{ROUGH}; Anna v30 at 117 50", no("warn_short")),
    "and no more than those": Case(f"{ROUGH}; Anna v30 at 116.9 50", fact("warn_short")),
    "2 cm off the table": Case(f"{ROUGH}; place Anna 230 50 e; Anna at 242 50", anna(x=242)),
    "further off": Case(f"{ROUGH}; place Anna 230 50 e; Anna at 242.2 50", refused("unreachable.off_table")),
    "2 cm ashore": Case(f"{ROUGH}; island 125 50 10; Anna at 117 50", says("measured_roughly")),
    "further ashore": Case(f"{ROUGH}; island 125 50 10; Anna at 117.2 50", refused("unreachable.island")),
    "2 cm inside an outline": Case(f"{ROUGH}; island 115 40, 135 40, 135 60, 115 60; Anna at 117 50", anna(x=117)),
    "further inside": Case(
        f"{ROUGH}; island 115 40, 135 40, 135 60, 115 60; Anna at 117.2 50", refused("unreachable.island")
    ),
    "8 cm show no course": Case(f"{PLACED}; Anna at 92 50", no("warn_off_course")),
    "more do": Case(f"{PLACED}; Anna at 91.9 50", fact("warn_off_course")),
    "her error of heading is allowed for": Case(f"{PLACED}; Anna at 103 69", no("warn_off_course")),
    "and no more than that": Case(f"{PLACED}; Anna at 102.5 69", fact("warn_off_course")),
}


@cases(SLACK)
def test_the_slack_of_a_rough_measurement(case):
    case.check()


NEAR_A_CORNER = "measure rough; place Anna 20 50 e"
SLIPS = {
    "the axes swapped": Case(
        f"{NEAR_A_CORNER}; Anna at 50 40",
        refused("unreachable"),
        fact("speed_would_reach"),
        fact("slip_swapped", reading=[40, 50, False, False], x=40, y=50),
    ),
    "from the east by mistake": Case(
        f"{NEAR_A_CORNER}; Anna at e40 50", refused("unreachable"), fact("slip_edge", reading=[40, 50, False, False])
    ),
    "from the north, unmarked": Case(
        f"{NEAR_A_CORNER}; Anna at 40 130",
        refused("unreachable"),
        no("speed_would_reach"),
        fact("slip_edge", reading=[40, 130, False, True], x=40, y=50),
    ),
    "both unmarked": Case(
        f"{NEAR_A_CORNER}; Anna at 200 130", refused("unreachable"), fact("slip_edge", reading=[200, 130, True, True])
    ),
    "the reading nearest to a straight run": Case(
        "measure rough; place Anna 20 93 e; Anna at e40 85", refused("unreachable"), fact("slip_edge", x=40, y=95)
    ),
    "astern, that run is behind her": Case(
        "measure rough; place Anna 122 50 e; set Anna speed -5; Anna at 117 130",
        refused("unreachable"),
        fact("slip_edge", x=117),
    ),
    "none that is far off her course": Case(
        "measure rough; place Anna 60 50 e; Anna at e40 50", refused("unreachable"), says("")
    ),
    "a forgotten speed": Case(f"{ROUGH}; Anna at 134 50", refused("unreachable"), fact("speed_would_reach", knots=30)),
    "if it would reach": Case(f"{ROUGH}; Anna at 134.1 50", refused("unreachable"), no("speed_would_reach")),
    "and may still be ordered": Case(f"{ROUGH}; Anna v21 at 130 50", refused("unreachable"), no("speed_would_reach")),
    "none for a ship with no position": Case(f"{ROUGH}; Cora at 300 50", refused("unreachable"), says("")),
    "none under exact measurement": Case("place Anna 20 50 e; Anna at e40 50", refused("unreachable"), says("")),
}


@cases(SLIPS)
def test_slips_of_the_tape_are_pointed_out(case):
    case.check()


WALL = "island 124 0, 160 0, 160 100, 124 100"  # her bow strikes it after 19 cm
STOPPED = f"{PLACED}; {WALL}; Anna done"
RECKONING = {
    "she stops 1 mm short of a shore": Case(
        STOPPED,
        says("ran_on stopped_short"),
        fact("ran_on", cm=18.9),
        fact("stopped_short", unit="Anna"),
        anna(x=118.9, speed=20, hull=40, needs_measuring=True),
    ),
    "with no error she strikes": Case(f"{WALL}; Anna done", anna(x=119, speed=0)),
    # After 10 cm her error is 3.9 cm, so a leg of 13.5 may not reach the shore, and one of 14.5 does.
    "within her error": Case(
        f"{PLACED}; island 115 0, 160 0, 160 100, 115 100; Anna m13.5", anna(needs_measuring=True)
    ),
    "beyond it": Case(
        f"{PLACED}; island 115 0, 160 0, 160 100, 115 100; Anna m14.5", anna(hull=30, needs_measuring=False)
    ),
    "she might pass a small rock": Case(f"{PLACED}; island 113 50 2; Anna done", anna(x=105.9, hull=40)),
    "and then may be as far on as her whole leg": Case(f"{PLACED}; island 113 50 2; Anna done", leeway(cm=14.1)),
    "astern": Case(f"{PLACED}; {ASTERN}; island 50 0, 86 0, 86 100, 50 100; Anna done", anna(x=91.1, speed=-10)),
    "touching already, she stays": Case(f"{PLACED}; island 105.5 50 1; Anna m3", anna(x=100, needs_measuring=True)),
    "a later clear leg does not settle it": Case(f"{STOPPED}; time; force Anna v-5 m2", anna(needs_measuring=True)),
    "a measurement does": Case(f"{STOPPED}; Anna at 118 52", says("placed"), anna(y=52, needs_measuring=False)),
    "and so does a grounding": Case(f"{STOPPED}; Anna aground", anna(hull=30, needs_measuring=False)),
    "which may end the game": Case(
        f"hit Cora 40; hit Anna 35; {STOPPED}; Bea m1; Anna aground", state(winner="Blue", active=None)
    ),
    "neither disturbs another's go": Case(f"{STOPPED}; Bea m5; Anna aground", state(active="Bea", distance_left=15)),
    "the way to that point may be mined": Case(
        f"{STOPPED}; minefield 118 55 1; Anna at 118 58 mine 6 1", fact("risk_struck"), anna(hull=33, y=58)
    ),
    "other steps are no answer": Case(f"{STOPPED}; Anna m1", refused("already_activated")),
    "nor is her name alone": Case(f"{STOPPED}; Anna", refused("already_activated")),
    "a ship that was not stopped has none to give": Case(
        f"{PLACED}; Anna done; Anna at 120 50", refused("already_activated")
    ),
    "in her next go a measurement is her move": Case(
        f"{STOPPED}; time; Anna at 119 55 n", fact("measured_roughly"), state(active="Anna")
    ),
    "the edge does no harm if the ruleset says so": Case(
        f"{ROUGH}; place Anna 221 50 e; Anna done", anna(x=241, needs_measuring=False), rules="edge_withdraws: no"
    ),
    "to end on the edge is no harm": Case(f"{ROUGH}; place Anna 220 50 e; Anna done", says("ran_on")),
}


@cases(RECKONING)
def test_reckoning_harms_her_only_if_it_is_sure(case):
    case.check()


@pytest.mark.parametrize(
    ("start", "x", "y"),
    [
        ("221 50 e", 239.9, 50),
        ("19 50 w", 0.1, 50),
        ("50 161 n", 50, 179.9),
        ("50 19 s", 50, 0.1),
        ("239.5 50 e", 239.9, 50),
        ("0 19 s", 0, 0.1),
    ],
)
def test_reckoning_stops_her_1_mm_short_of_each_edge(start, x, y):
    leg = 1 if start.startswith("239") else 20
    Case(f"{ROUGH}; place Anna {start}; Anna m{leg}", anna(x=x, y=y, status="afloat", needs_measuring=True)).check()
