"""Speeds, legs, turns, groundings and the table's edge, with exact positions. rulings.py has the set-up."""

from math import cos, radians, sin

from rulings import Case, anna, bea, cases, fact, no, refused, says, state, yours

SPEEDS = {
    "up by a third": Case("Anna v30", says("speed"), fact("speed", unit="Anna", before=20, knots=30), anna(speed=30)),
    "down by a third": Case("Anna v10", state(distance_left=10)),
    "down by more": Case("Anna v9", refused("speed_change", unit="Anna", speed=20, knots=9, limit=10, low=10, high=30)),
    "the choices end at her maximum": Case("set Anna speed 25; Anna v14", refused("speed_change", low=15, high=30)),
    "and at her limit astern": Case("set Anna speed -5; Anna v6", refused("speed_change", low=-10, high=5)),
    "a third is rounded down": Case("set Anna max 29; Anna v10", refused("speed_change", limit=9)),
    "over her maximum": Case("set Anna speed 25; Anna v31", refused("over_max_speed", knots=31, limit=30)),
    "a third astern": Case("set Anna speed 0; Anna v-10", anna(speed=-10)),
    "more astern": Case("set Anna speed -5; Anna v-11", refused("over_reverse_speed", knots=11, limit=10)),
    "one knot astern may be too much": Case("set Anna max 2; Anna v-1", refused("over_reverse_speed", limit=0)),
    "only one change": Case("Anna v25 v26", refused("speed_too_late", unit="Anna")),
    "not after a leg": Case("Anna m1 v25", refused("speed_too_late")),
    "not after a turn": Case("time; Anna p v25", refused("speed_too_late")),
    "not after a shot": Case("Anna f Bea 5 v25", refused("speed_too_late")),
    "not after a measurement": Case("Anna at 105 50 v25", refused("speed_too_late")),
    "a lower maximum cuts her speed": Case("set Anna max 12", anna(speed=12, max_speed=12)),
    "astern too": Case("set Anna speed -10; set Anna max 12", anna(speed=-4)),
    "no maximum at all": Case("set Anna max 0", anna(speed=0, max_speed=0)),
    "force overrules the limit": Case(
        "force Anna v5", says("forced overruled speed"), fact("overruled", code="speed_change")
    ),
    "the user's limit is credited": Case("Anna v5", yours("speed_change"), rules="speed_change: 1/2"),
}


@cases(SPEEDS)
def test_speeds(case):
    case.check()


LEGS = {
    "a leg": Case(
        "Anna m5", says("moved"), fact("moved", unit="Anna", cm=5, to=[105, 50, 90]), state(distance_left=15)
    ),
    "legs add up": Case("Anna m5 m7", state(distance_left=8), anna(x=112)),
    "her whole move": Case("Anna m20 done", says("moved")),
    "just too far": Case("Anna m20.01", refused("move_too_far", unit="Anna", cm=20.01, left=20, speed=20)),
    "what is left is shown rounded down": Case("Anna m5.04 m15", refused("move_too_far", left=14.9)),
    "the rest is run at the end": Case("Anna m5 done", says("moved ran_on"), fact("ran_on", cm=15, to=[120, 50, 90])),
    "astern": Case("set Anna speed -6; Anna m4", fact("moved", cm=-4, to=[96, 50, 90]), state(distance_left=2)),
    "one knot ahead": Case("set Anna speed 1; Anna done", anna(x=101)),
    "one knot astern": Case("set Anna speed -1; Anna done", anna(x=99)),
    "stopped": Case("set Anna speed 0; Anna done", says(""), anna(x=100)),
    "a stopped ship that is forced goes ahead": Case("set Anna speed 0; force Anna m3", anna(x=103)),
    "and gains no run by it": Case("set Anna speed 0; force Anna m12; p", refused("turn_too_soon.stopped")),
    "with no position": Case("Cora m5", fact("moved", cm=5, to=None)),
    "a position is given to four decimals": Case(
        "place Anna 100 50 30; Anna m1", fact("moved", to=[100.5, 50.866, 30]), anna(y=50 + cos(radians(30)))
    ),
    "unused distance may be left": Case("Anna m5 done", anna(x=105), rules="full_move: no"),
    "but a ship that holds steady runs it all": Case("steady", anna(x=120), rules="full_move: no"),
    "a knot of the user's": Case("Anna done", anna(x=110), yours("cm_per_knot"), rules="cm_per_knot: 0.5"),
    "it is credited once in a line": Case("Anna m2 m2", yours("cm_per_knot"), rules="cm_per_knot: 0.5"),
}


@cases(LEGS)
def test_legs(case):
    case.check()


TURNS = {
    "to port": Case("Anna m10 p", fact("turned", unit="Anna", direction="port", angle=22.5, heading=67.5)),
    "to starboard": Case("Anna m10 sb 10", fact("turned", direction="starboard", angle=10, heading=100)),
    "she sails on along her new heading": Case(
        "Anna m10 sb 20 done", anna(x=110 + 10 * cos(radians(20)), y=50 - 10 * sin(radians(20)))
    ),
    "through north": Case("place Anna 100 50 10; Anna m10 p", anna(heading=347.5)),
    "with no position": Case("Cora m10 p", fact("turned", heading=None)),
    "port lowers the heading astern too": Case("set Anna speed -10; Anna m10 p", anna(heading=67.5, x=90)),
    "too sharp": Case("Anna m10 p 22.6", refused("turn_too_sharp", angle=22.6, limit=22.5)),
    "too soon": Case("Anna m9.9 p", refused("turn_too_soon", run=9.9, needed=10, more=0.1)),
    "what she lacks is rounded up": Case("Anna m6.06 p", refused("turn_too_soon", more=4)),
    "any turn ends her run": Case("Anna m10 p 1 m4 p", refused("turn_too_soon", run=4, more=6)),
    "again after another length": Case("Anna m10 p m10 p", anna(heading=45)),
    "unless the ruleset allows one": Case("Anna m10 p m10 p", refused("turn_too_soon.once"), rules="turn_again: no"),
    "her run carries over": Case("Anna v25 m19 p; time; Anna m4 p", anna(heading=45)),
    "but no more than she ran": Case("Anna v25 m19 p; time; Anna m3 p", refused("turn_too_soon", run=9)),
    "unless the ruleset says not": Case("time; Anna m3 p", refused("turn_too_soon", run=3), rules="carry_run: no"),
    "a change of speed keeps her run": Case("set Anna speed 10; time; Anna v1 p", anna(heading=67.5)),
    "even at one knot": Case("time; set Anna speed 1; Anna v1 p", anna(heading=67.5)),
    "stopping ends it": Case("set Anna speed 10; time; Anna v0 p", refused("turn_too_soon.stopped", needed=10)),
    "and so does reversing": Case("time; set Anna speed 5; Anna v-5 p", refused("turn_too_soon", run=0)),
    "a jammed rudder": Case("set Anna rudder 2; Anna m10 p", refused("cannot_turn", critical="rudder", phases=2)),
    "other timers do not jam it": Case("set Anna fire 2; set Anna reload 2; Anna m10 p", anna(heading=67.5)),
    "the user's figures": Case(
        "Anna m5 p", anna(heading=60), yours("max_turn", "turn_run"), rules="max_turn: 30\nturn_run: 0.5"
    ),
}


@cases(TURNS)
def test_turns(case):
    case.check()


# Her bow is at x 105, and the rock begins at x 115.
ROCK = "island Rock 120 50 5"
GROUNDINGS = {
    "short of the shore": Case(f"{ROCK}; Anna m9.9", says("moved")),
    "a touch is enough": Case(f"{ROCK}; Anna m10", says("moved aground hull_lost")),
    "she stops where her bow strikes": Case(
        f"{ROCK}; Anna m15",
        fact("moved", cm=10),
        fact("aground", unit="Anna", island="Rock", knots=20, by_speed=10, by_hull=20),
        anna(x=110, speed=0, hull=30),
        state(distance_left=0),
    ),
    "half her speed is rounded up": Case(f"{ROCK}; Anna v21 done", anna(hull=29)),
    "half her hull is rounded up, and is the most": Case(
        f"{ROCK}; Anna done", fact("aground", by_hull=4), anna(hull=3), cards={"Anna": {"hull": 7}}
    ),
    "astern, her stern strikes": Case(
        "island Rock 85 50 5; set Anna speed -9; Anna done", fact("aground", knots=9, by_speed=5), anna(x=95, hull=35)
    ),
    "a short leg goes ahead too": Case("island Rock 110.5 50 5; Anna m1", anna(x=100.5, speed=0)),
    "the nearer of two islands": Case(
        f"island Far 123 50 5; {ROCK}; island Further 124 50 5; Anna done", fact("aground", island="Rock"), anna(x=110)
    ),
    "an outline": Case("island 115 40, 125 40, 125 60, 115 60; Anna done", anna(x=110, speed=0)),
    "a keel that touches already": Case("island Rock 108 50 5; Anna m5", fact("moved", cm=0), anna(x=100, hull=30)),
    "her later legs and turns are dropped": Case(
        f"{ROCK}; Anna m12 p m3 at 110 50", says("moved aground hull_lost" + " dropped_aground" * 3)
    ),
    "she may still attack": Case(f"{ROCK}; Anna m12 f Bea 5 m1", fact("shot"), fact("dropped_aground")),
    "but not move in a new line": Case(f"{ROCK}; Anna m12; m1", refused("move_too_far", left=0)),
    "nor at a speed that the referee gives her": Case(f"{ROCK}; Anna m12; set Anna speed 20", state(distance_left=0)),
    "she backs off later": Case(f"{ROCK}; time; Anna v-5 done", anna(x=105, hull=30)),
    "it may wreck her": Case(f"{ROCK}; hit Anna 30; Anna m12 f Bea 5", fact("dropped"), anna(status="wreck")),
    "an island that we do not know": Case(
        "Anna aground m1",
        says("aground_reported hull_lost dropped_aground"),
        fact("aground_reported", unit="Anna", knots=20, by_speed=10, by_hull=20),
        anna(hull=30, speed=0),
    ),
    "no change of speed after it": Case("Anna aground v5", refused("speed_too_late")),
    "the user's shares": Case(
        "Anna aground",
        anna(hull=35),
        yours("aground_speed_share", "aground_hull_share"),
        rules="aground_speed_share: 1/4\naground_hull_share: 1/4",
    ),
}


@cases(GROUNDINGS)
def test_groundings(case):
    case.check()


EDGES = {
    "on the edge": Case("place Anna 220 50 e; Anna done", says("ran_on"), anna(status="afloat")),
    "over it": Case(
        "place Anna 220.1 50 e; Anna done", fact("left_table", unit="Anna"), anna(status="withdrawn", x=240.1)
    ),
    "the rest of her line is dropped": Case("place Anna 5 50 w; Anna m10 f Bea 5", says("moved left_table dropped")),
    "a wreck does not leave": Case(
        "island 255 50 5; hit Anna 39; place Anna 235 50 e; Anna done", anna(status="wreck", x=245)
    ),
    "withdrawing within her move": Case(
        "place Anna 100 20 e; Anna withdraw", says("withdrew"), anna(status="withdrawn"), state(active=None)
    ),
    "and beyond it": Case("place Anna 100 20.1 e; Anna withdraw", refused("unreachable.edge", cm=20.1, left=20)),
    "only what is left counts": Case("place Anna 100 160 e; Anna m1 withdraw", refused("unreachable", cm=20, left=19)),
    "her error is allowed for": Case("measure rough; place Anna 21.5 50 n; Anna withdraw", anna(status="withdrawn")),
    "but no more": Case("measure rough; place Anna 21.6 50 n; Anna withdraw", refused("unreachable")),
    "on the tape, from anywhere": Case("Cora withdraw", fact("withdrew", unit="Cora")),
}


@cases(EDGES)
def test_leaving_the_table(case):
    case.check()


OVERLAPS = {
    "bow to stern": Case("place Bea 130 50 e; Anna done", fact("warn_overlap", unit="Anna", others=["Bea"])),
    "just clear": Case("place Bea 130.1 50 e; Anna done", no("warn_overlap")),
    "astern of her": Case("place Bea 110 50 e; Anna done", fact("warn_overlap")),
    "side by side": Case("place Bea 120 51 e; Anna done", fact("warn_overlap")),
    "and just apart": Case("place Bea 120 51.1 e; Anna done", no("warn_overlap")),
    "corner to corner": Case("place Bea 130 51 e; Anna done", fact("warn_overlap")),
    "passing through is free": Case("place Bea 108 50 n; Anna done", says("ran_on"), bea(hull=40)),
    "a wreck counts": Case("place Bea 120 50 n; hit Bea 40; Anna done", fact("warn_overlap")),
    "a ship that has left does not": Case("place Bea 120 50 n; set Bea status withdrawn; Anna done", says("ran_on")),
}


@cases(OVERLAPS)
def test_overlapping_hulls(case):
    case.check()
