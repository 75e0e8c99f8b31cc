"""For each change to the ruleset: what is ruled under the house value, and what under the changed one.

Red's Anna is at (100, 50) and Blue's Bea at (100, 90), both heading east, so each has the other on her beam at
40 cm: medium range, with no modifier. Red's Cora and Blue's Dora have no position. All four have the plain CARD:
category 4, 10 x 1 cm, 20 knots of 30, hull 40, armour 5, coefficient 5, d10, torpedo 10. The table is 240 x 180,
and the sequence is loose.

`{a|b}` in a case's lines plays them once with each, in a new game, and the expected values are then lists.
"""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from support import Game, admiral, ship


class Played(NamedTuple):
    game: Game
    scenario: Path
    rules: Path | str
    refusal: str | None  # this and the rest are of the last line
    text: str
    attack: dict | None


class Case(NamedTuple):
    lines: str
    look: Callable[[Played], Any]
    house: Any
    changed: Any
    cards: dict | None = None  # by unit, what differs from the plain card
    more: tuple = ()  # further units for Red
    given: str = ""  # rules in force both before and after the change
    keys: dict | None = None  # further keys of the scenario


def verdict(played):
    return played.refusal or OK


def reading(source):
    """Makes looks at one key of the source, or at several. A refusal's code takes their place."""

    def keys(*names):
        def look(played):
            if played.refusal:
                return played.refusal
            values = tuple(source(played)[name] for name in names)
            return values if len(names) > 1 else values[0]

        return look

    return keys


anna = reading(lambda played: played.game["Anna"])
bea = reading(lambda played: played.game["Bea"])
state = reading(lambda played: played.game.state)
attack = reading(lambda played: played.attack)
total, damage, severity, critical = (attack(key) for key in ("total", "damage", "severity", "critical"))


def speeds(*names):
    return lambda played: [played.game[name]["speed"] for name in names]


def admiral_values(played):
    return {unit["admiral"] for unit in played.game.state["units"] if unit["name"].startswith("Flag")}


def says(words):
    return lambda played: words in played.text


def opening_says(words):
    def look(played):
        return words in admiral("run", "-", "--rules", played.rules, stdin=f"scenario {played.scenario}").out

    return look


def wreck_within(options):
    """The odds of Zara (coefficient 5, d10) against Ajax (armour 3), at speeds that bring no modifier."""

    def look(played):
        found = admiral("odds", "Zara", "Ajax", *options.split(), "--rules", played.rules, "--json").json
        return [Fraction(each["fraction"]) for each in found["wreck_within"]]

    return look


def glare(when, weapon=None):
    """A new modifier of -4."""
    return f"modifiers: {{glare: {{value: -4, {f'weapon: {weapon}, ' if weapon else ''}when: {when}}}}}"


OK, BAD_ROLL, UNREACHABLE = "ok", "bad_roll", "unreachable"
TOO_FAR, TOO_SOON, TOO_SHARP, TOO_LATE = "move_too_far", "turn_too_soon", "turn_too_sharp", "speed_too_late"
ASTERN, SPENT = "over_reverse_speed", "already_attacked"
NO_RANGE, NO_ARC, NO_SIGHT = "out_of_range", "outside_arc", "no_line_of_sight"
MISS, LIGHT, HEAVY = "miss", "light", "heavy"
YES, NO = True, False

odd_table, short, close = says("Warning"), says("covered only"), says("measure it")
# So many that every value comes up, whatever the seed: one in five stays out of 60 rolls once in 130,000 games.
FLAGSHIPS = tuple(ship(f"Flag {number}") | {"admiral": "roll"} for number in range(60))
FORMATION = (ship("Eva") | {"formation": "van"}, ship("Fay", speed=24) | {"formation": "van"})
THIRDS = {"Anna": {"speed": 30}, "Bea": {"speed": 31}, "Cora": {"speed": 32}}
ARMOURED = {"Bea": {"armour": 11}, "Dora": {"armour": 10}}
D6, D8, D12 = ({"Anna": {"die": die}} for die in ("d6", "d8", "d12"))

SET_UP = {
    "smallest_table: [100, 150]": {
        "a warning": Case("table {120 180|100 150|99 150|100 149}", odd_table, [NO, YES, YES, YES], [NO, NO, YES, YES]),
    },
    "largest_table: [300, 200]": {
        "a warning": Case(
            "table {240 180|300 200|301 200|300 201}", odd_table, [NO, YES, YES, YES], [NO, NO, YES, YES]
        ),
    },
    "start_speed: 1/2": {
        # 2/3 and 1/2 of 30; of the slowest's 24; of Zara's 32, rounded down.
        "alone": Case("", anna("speed"), 20, 15),
        "in a scenario's formation": Case("", speeds("Eva", "Fay"), [16, 16], [12, 12], more=FORMATION),
        "in a formation by order": Case("formation Anna, Cora", anna("speed"), 16, 12, {"Cora": {"speed": 24}}),
        "a reinforcement": Case("add Red Zara", speeds("Zara"), [21], [16]),
    },
    # 2/3 of 30, 31 and 32 are 20, 20.67 and 21.33.
    "start_rounding: nearest": {"thirds": Case("", speeds(*THIRDS), [20, 20, 21], [20, 21, 21], THIRDS)},
    "start_rounding: up": {"thirds": Case("", speeds(*THIRDS), [20, 20, 21], [20, 21, 22], THIRDS)},
    # Rounded up, half of 1-6 is 1-3, half of 1-10 is 1-5, and a quarter of 1-6 is 1-2.
    "admiral_die: d10": {"the values": Case("", admiral_values, {1, 2, 3}, {1, 2, 3, 4, 5}, more=FLAGSHIPS)},
    "admiral_share: 1/4": {"the values": Case("", admiral_values, {1, 2, 3}, {1, 2}, more=FLAGSHIPS)},
}

THE_TURN = {
    "admiral_value: sum": {
        # Red has 1 + 2 or 1 + 2 + 1, and wins a tie.
        "on the roll": Case(
            "set Anna admiral 2; set Cora admiral 1; initiative 1 {3|4|5}",
            state("to_play"),
            ["Red", "Blue", "Blue"],
            ["Red", "Red", "Blue"],
        ),
        # Red's 2 or 2 + 2, against Blue's 3.
        "on a tie": Case(
            "set Anna admiral 2; set Cora admiral 2; set Bea admiral 3; initiative 4 4",
            state("to_play"),
            "Blue",
            "Red",
            given="initiative_adds_admiral: no",
        ),
    },
    "initiative_die: d8": {
        "its faces": Case(
            "initiative {6|8|9} 1", state("to_play"), ["Red", BAD_ROLL, BAD_ROLL], ["Red", "Red", BAD_ROLL]
        ),
    },
    "initiative_adds_admiral: no": {
        # Red has 3 + 2 or 3, and wins a tie either way.
        "who starts": Case(
            "set Anna admiral 2; initiative 3 {3|4|5|6}",
            state("to_play"),
            ["Red", "Red", "Red", "Blue"],
            ["Red", "Blue", "Blue", "Blue"],
        ),
    },
    "reroll_adds_admiral: no": {
        # Only equal Admiral Values lead to a new roll, so the totals change and the winner cannot.
        # The first roll is 1 + 2 either way, and Red's second is 6 + 2 or 6.
        "the totals": Case(
            "set Anna admiral 2; set Bea admiral 2; initiative 1 1 6 2",
            lambda played: [each for each in (1, 3, 6, 8) if f"= {each}" in played.text],
            [3, 8],
            [3, 6],
        ),
    },
    "time_order: [wrecks, timers, fires]": {
        # A fire takes 2, unless its timer has ended first.
        "a fire's last phase": Case("set Bea fire {1|2}; time", bea("hull"), [38, 38], [40, 38]),
        # A 9 or a 10 (2 in 10) leaves 2 or 1 of 16 hull. The magazine wrecks her, and so does a fire that
        # gets to burn: 2/10 x 2/6, or 2/10 x 1/6.
        "the odds": Case(
            "",
            wreck_within("--range 40 --target-hull 16 --turns 1"),
            [Fraction(1, 15)],
            [Fraction(1, 30)],
            given="criticals: {fire: {timer: 1}}",
        ),
    },
    "time_order: [timers, wrecks, fires]": {
        "a fire's last phase": Case("set Bea fire {1|2}; time", bea("hull"), [38, 38], [40, 38]),
    },
    # A fire takes her last 2 hull. Her 2 phases as a wreck drop to 1 if wrecks are counted afterwards.
    "time_order: [fires, wrecks, timers]": {
        "burnt out": Case("set Bea hull 2; set Bea fire 1; time", bea("timers"), {"sinking": 2}, {"sinking": 1}),
    },
    "time_order: [fires, timers, wrecks]": {
        "burnt out": Case("set Bea hull 2; set Bea fire 1; time", bea("timers"), {"sinking": 2}, {"sinking": 1}),
    },
    "time_order: [timers, fires, wrecks]": {
        "burnt out, or saved": Case(
            "set Bea hull 2; set Bea fire {1|2}; time", bea("timers"), [{"sinking": 2}] * 2, [{}, {"sinking": 1}]
        ),
    },
    "withdrawn_share: 3/4": {
        # Red keeps 40 + 20 or 40 + 30 of 80, and Blue 71, 70, 69 or 60.
        "the score": Case(
            "set Cora status withdrawn; hit Bea {9|10|11|20}; end",
            state("winner"),
            ["Blue", "Blue", "Blue", "draw"],
            ["Blue", "draw", "Red", "Red"],
        ),
    },
}

# Each limit is tried 0.4 beyond, which now counts as on it, and 0.6 beyond, which does not.
TOLERANCE = {
    "tolerance: 0.5": {
        "a leg of 20": Case("Anna move {20.4|20.6}", verdict, [TOO_FAR] * 2, [OK, TOO_FAR]),
        "a leg of nothing": Case("Anna move {0.4|0.6}", anna("x"), [100.4, 100.6], [100, 100.6]),
        "a turn of 22.5": Case("Anna move 10 port {22.9|23.1}", verdict, [TOO_SHARP] * 2, [OK, TOO_SHARP]),
        "a run of 10": Case("Anna move {9.6|9.4} port", verdict, [TOO_SOON] * 2, [OK, TOO_SOON]),
        "a leg to the edge": Case(
            "place Anna 230 50; Anna move {10.4|10.6}", anna("status"), ["withdrawn"] * 2, ["afloat", "withdrawn"]
        ),
        "an edge 20 away": Case(
            "place Anna 100 {20.4|20.6}; Anna withdraw", verdict, [UNREACHABLE] * 2, [OK, UNREACHABLE]
        ),
        "a keel by a shore": Case("island 115 {52.4|52.6} 2; Anna done", anna("speed"), [20, 20], [0, 20]),
        # She ends on (120, 50), and hulls 1 wide touch at 1 apart.
        "hulls that touch": Case("place Cora 120 {51.4|51.6} 90; Anna done", says("overlaps"), [NO, NO], [YES, NO]),
        "at, 20 + 1 away": Case("Anna at {121.4|121.6} 50", verdict, [UNREACHABLE] * 2, [OK, UNREACHABLE]),
        "at, 45 + 5 round": Case("Anna at 120 50 {140.4|140.6}", verdict, [UNREACHABLE] * 2, [OK, UNREACHABLE]),
        "at, on the edge": Case("Cora at {240.4|240.6} 20", verdict, [UNREACHABLE] * 2, [OK, UNREACHABLE]),
        "at, on a shore": Case("island 20 20 2; Cora at {22.4|22.6} 20", verdict, [OK, OK], [UNREACHABLE, OK]),
        "at, past a shore": Case("island 110 {52.4|52.6} 2; Anna at 120 50", says("between"), [NO, NO], [YES, NO]),
        # Two thirds of 18 are 12.
        "at, short": Case("Anna speed 18 at {111.6|111.4} 50", short, [YES, YES], [NO, YES]),
        # Two turns need two lengths within her 20 cm: 20.4, or 20.6 for Cora.
        "at, two lengths": Case(
            "place Cora 100 20 90; {Anna at 120 50|Cora at 120 20} 135",
            verdict,
            [UNREACHABLE] * 2,
            [OK, UNREACHABLE],
            {"Anna": {"length": 10.2}, "Cora": {"length": 10.3}},
        ),
        # The `at` uses 35 of her 45 degrees.
        "a turn after at": Case("Anna at 115 50 125 port {10.4|10.6}", verdict, [TOO_SOON] * 2, [OK, TOO_SOON]),
        "a band's edge": Case("Anna fire Bea 7 r{30.4|30.6}", attack("band"), ["medium"] * 2, ["short", "medium"]),
        "the guns' reach": Case("Anna fire Bea 7 r{90.4|90.6}", verdict, [NO_RANGE] * 2, [OK, NO_RANGE]),
        "the tubes' reach": Case("Anna torpedo Bea 7 r{20.4|20.6}", verdict, [NO_RANGE] * 2, [OK, NO_RANGE]),
        "the arc's edge": Case(
            "place Anna 100 50 {135.4|135.6}; Anna fire Bea 7", attack("end_on"), [YES, YES], [NO, YES]
        ),
        "range zero": Case("place Bea 100 {50.4|50.6}; Anna fire Bea 7", attack("end_on"), [NO, NO], [YES, NO]),
        "range zero by tape": Case("Anna fire Dora 7 r{0.4|0.6}", attack("end_on"), [NO, NO], [YES, NO]),
        "sight past an island": Case("island {102.4|102.6} 70 2; Anna fire Bea 7", verdict, [OK, OK], [NO_SIGHT, OK]),
        "sight, with no close calls": Case(
            "island {102.4|102.6} 70 2; Anna fire Bea 7", verdict, [OK, OK], [NO_SIGHT, OK], given="close_call: 0"
        ),
        # Dora's stern is 5 from her tower, and her side 0.5.
        "sight past a hull": Case("place Dora {105.4|105.6} 70 90; Anna fire Bea 7", verdict, [OK, OK], [NO_SIGHT, OK]),
        "a hull over a tower": Case(
            "place Dora 100 {89.1|88.9} 90; Anna fire Bea 7", verdict, [NO_SIGHT] * 2, [OK, NO_SIGHT]
        ),
        # A call is close up to 0.5 from the edge at 30.
        "a close call": Case("place Bea 100 {80.9|81.1}; Anna fire Bea 7", close, [NO, NO], [YES, NO]),
        "a berth on the edge": Case("", opening_says("off the table"), YES, NO, more=(ship("Eva", (240.4, 20)),)),
    },
}

MOVEMENT = {
    "cm_per_knot: 0.5": {
        # 20 knots are 20 cm or 10, and 6 astern are 6 or 3.
        "the whole move": Case("set Anna speed {20|-6}; Anna done", anna("x"), [120, 94], [110, 97]),
        "a leg": Case("Anna move {10|10.1}", verdict, [OK, OK], [OK, TOO_FAR]),
        "at, with 1 of slack": Case("Anna at {111|111.1} 50", verdict, [OK, OK], [OK, UNREACHABLE]),
        "withdrawing": Case("place Anna 100 {10|10.1}; Anna withdraw", verdict, [OK, OK], [OK, UNREACHABLE]),
    },
    "full_move: no": {
        # To hold course and speed is still to run all 20.
        "unused distance": Case("initiative Red; {Anna move 5 done|steady}", anna("x"), [120, 120], [105, 120]),
    },
    "speed_change: 1/4": {
        # From 20, by 10 or by 7.5 rounded down.
        "up and down": Case(
            "Anna speed {12|13|27|28}", anna("speed"), [12, 13, 27, 28], ["speed_change", 13, 27, "speed_change"]
        ),
    },
    "speed_first: no": {
        "still only once": Case(
            "Anna {move 5|fire Bea 7|speed 22} speed 25", verdict, [TOO_LATE] * 3, [OK, OK, TOO_LATE]
        ),
        # 5 cm, and then the 20 left of 25.
        "the distance": Case("Anna move 5 speed 25 done", anna("x"), TOO_LATE, 125),
    },
    "astern_speed: 1/5": {
        # A third or a fifth: of 30, 10 or 6; of 20, 6 or 4.
        "an order": Case("set Anna speed 0; Anna speed {-6|-7}", verdict, [OK, OK], [OK, ASTERN]),
        "a falling maximum": Case("set Anna speed -6; set Anna max 20", anna("speed"), -6, -4),
    },
    # Thirds of 27, 28 and 29 are 9, 9.33 and 9.67.
    "astern_rounding: nearest": {
        "an order": Case(
            "set Anna max {27|28|29}; set Anna speed -5; Anna speed -10", verdict, [ASTERN] * 3, [ASTERN, ASTERN, OK]
        ),
        "a falling maximum": Case(
            "set Anna speed -10; set Anna max {27|28|29}", anna("speed"), [-9] * 3, [-9, -9, -10]
        ),
    },
    "astern_rounding: up": {
        "an order": Case(
            "set Anna max {27|28|29}; set Anna speed -5; Anna speed -10", verdict, [ASTERN] * 3, [ASTERN, OK, OK]
        ),
        "a falling maximum": Case(
            "set Anna speed -10; set Anna max {27|28|29}", anna("speed"), [-9] * 3, [-9, -10, -10]
        ),
    },
    "max_turn: 30": {
        "a full turn": Case("Anna move 10 {port|starboard}", anna("heading"), [67.5, 112.5], [60, 120]),
        "an angle": Case("Anna move 10 port {22.5|30|30.1}", verdict, [OK, TOO_SHARP, TOO_SHARP], [OK, OK, TOO_SHARP]),
        # Two turns and the slack: 90 + 45 + 5, or 90 + 60 + 5.
        "at": Case("Anna at 120 50 {140|155|155.1}", verdict, [OK, UNREACHABLE, UNREACHABLE], [OK, OK, UNREACHABLE]),
    },
    "turn_run: 1.5": {
        # 10 cm or 15, so her 20 hold two turns or one: 90 + 22.5 + 5.
        "legs": Case("Anna move {10|14.9|15} port", verdict, [OK] * 3, [TOO_SOON, TOO_SOON, OK]),
        "at": Case("Anna at 120 50 {117.5|117.6}", verdict, [OK, OK], [OK, UNREACHABLE]),
    },
    "turn_again: no": {
        "legs": Case("Anna move 10 port move 10{|; time; Anna} port", verdict, [OK, OK], [TOO_SOON, OK]),
        # One turn and the slack: 90 + 22.5 + 5. After a turn to 112.5, the slack alone.
        "at": Case("Anna at 120 50 {117.5|117.6}", verdict, [OK, OK], [OK, UNREACHABLE]),
        "a turn, then at": Case("Anna move 10 starboard at 119 46 {117.5|117.6}", verdict, [OK, OK], [OK, UNREACHABLE]),
        "at, then a turn": Case("Anna at 110 50 {90|112.5} starboard", verdict, [OK, OK], [OK, TOO_SOON]),
    },
    "carry_run: no": {
        # She ran 20 in turn 1.
        "legs": Case("time; Anna move {0|9.9|10} port", verdict, [OK] * 3, [TOO_SOON, TOO_SOON, OK]),
        "the run that at leaves": Case("Anna at 120 50; time; Anna port", verdict, OK, TOO_SOON),
        # (10 + 20) / 10 is three turns, and 20 / 10 is two: 90 + 45 + 5.
        "at": Case("time; Anna at 140 50 {140|140.1}", verdict, [OK, OK], [OK, UNREACHABLE]),
    },
    # At 20 knots with 40 hull she loses the less of 10 and 20; of 7 and 20; of 40 and 20; of 10 and 7.
    "aground_speed_share: 1/3": {
        "rounded up": Case("{island 115 50 2; Anna done|Anna aground}", anna("hull"), [30, 30], [33, 33]),
    },
    "aground_speed_share: 2": {"the hull's share is less": Case("Anna aground", anna("hull"), 30, 20)},
    "aground_hull_share: 1/6": {
        "rounded up": Case("{island 115 50 2; Anna done|Anna aground}", anna("hull"), [30, 30], [33, 33]),
    },
    "edge_withdraws: no": {
        "a leg, or running on": Case(
            "place Anna 230 50; Anna {move 10|move 10.1|done}",
            anna("status"),
            ["afloat", "withdrawn", "withdrawn"],
            ["afloat"] * 3,
        ),
    },
    "slack_cm: 3": {
        # 100 + 20 + 1, or + 3.
        "at": Case("Anna at {121|123|123.1} 50", verdict, [OK, UNREACHABLE, UNREACHABLE], [OK, OK, UNREACHABLE]),
    },
    "slack_degrees: 10": {
        # 90 + 45 + 5, or + 10.
        "at": Case("Anna at 120 50 {140|145|145.1}", verdict, [OK, UNREACHABLE, UNREACHABLE], [OK, OK, UNREACHABLE]),
    },
    "measure_beyond: 1.5": {
        # Her error is 1.1 cm after one go of 20 cm, 1.9 after two, and 9.8 after two on a heading by eye.
        "we ask": Case(
            "measure rough; {time|time; time|place Anna 100 50 e; time; time}",
            anna("needs_measuring"),
            [NO, NO, YES],
            [NO, YES, YES],
        ),
    },
    "short_move: 1/2": {
        # 13.33 or 10 of her 20.
        "a warning": Case("Anna at {109.9|110|113.3|113.4} 50", short, [YES, YES, YES, NO], [YES, NO, NO, NO]),
    },
}

SIGHT = {
    "close_call: 2": {
        # Each is tried 0.5 or less from its limit, then up to 2, then over 2.
        "a band's edge at 30": Case(
            "place Bea 100 {80.5|82|82.1}; Anna fire Bea 7", close, [YES, NO, NO], [YES, YES, NO]
        ),
        "the tubes' reach of 20": Case(
            "place Bea 100 {69.5|68|67.9}; Anna torpedo Bea 7", close, [YES, NO, NO], [YES, YES, NO]
        ),
        # The edge runs through (130, 80). She is 0.5, 2 and 3 north of it, or 0.35, 1.41 and 2.12 from it.
        "the arc's edge": Case("place Bea 130 {80.5|82|83}; Anna fire Bea 7", close, [YES, NO, NO], [YES, YES, NO]),
        "only just clear": Case(
            "island {102.4|103.9|104.1} 70 2; Anna fire Bea 7", close, [YES, NO, NO], [YES, YES, NO]
        ),
        "only just blocked": Case(
            "island {104.6|103.1|102.9} 70 5; Anna fire Bea 7", close, [YES, NO, NO], [YES, YES, NO]
        ),
    },
    "friends_block: no": {
        "enemies still do": Case("place {Cora|Dora} 100 70; Anna fire Bea 7", verdict, [NO_SIGHT] * 2, [OK, NO_SIGHT]),
        "torpedoes": Case("place Cora 100 70; Anna torpedo Bea 7 r10", verdict, NO_SIGHT, OK),
    },
    "wrecks_block: no": {
        "ships afloat still do": Case(
            "place Dora 100 70; hit Dora {40|39}; Anna fire Bea 7", verdict, [NO_SIGHT] * 2, [OK, NO_SIGHT]
        ),
    },
    "covering_hull_blocks: yes": {
        # Over Anna's tower, over Bea's, and 0.5 beyond Bea's.
        "either tower": Case(
            "place Dora 100 {50|90|91} 90; Anna fire Bea 7", verdict, [OK] * 3, [NO_SIGHT, NO_SIGHT, OK]
        ),
    },
    # Bea is due north, so she is as far off Anna's beam as Anna's heading is from 90 or 270.
    # A 7 makes 12, or 10 end-on.
    "side_arc: 60": {
        "guns, to port": Case(
            "place Anna 100 50 {59.9|60|120|120.1}; Anna fire Bea 7", total, [12] * 4, [10, 12, 12, 10]
        ),
        "guns, to starboard": Case("place Anna 100 50 {300|300.1}; Anna fire Bea 7", total, [12, 12], [12, 10]),
        "torpedoes": Case("place Anna 100 50 {120|120.1}; Anna torpedo Bea 7 r10", verdict, [OK, OK], [OK, NO_ARC]),
        "a close call": Case("place Anna 100 50 {120|135}; Anna fire Bea 7", close, [NO, YES], [YES, NO]),
        # The port arc begins at 270 - 45, or 270 - 30.
        "the refusal's figures": Case("place Anna 100 50 0; Anna torpedo Bea 7 r10", says("240"), NO, YES),
    },
    "side_arc: 120": {
        "guns": Case("place Anna 100 50 {135|150|150.1}; Anna fire Bea 7", total, [12, 10, 10], [12, 12, 10]),
        "torpedoes": Case(
            "place Anna 100 50 {135|150|150.1}; Anna torpedo Bea 7 r10", verdict, [OK, NO_ARC, NO_ARC], [OK, OK, NO_ARC]
        ),
    },
}

# Range 20 is short, for +2, and range 70 is long, for -3.
GUNS = {
    "total: multiply": {
        # 5 + 7 - 3, or 5 x 7 - 3. A torpedo is 10 + 7 regardless.
        "guns alone": Case("Anna {fire Bea 7 r70|torpedo Bea 7 r10}", damage, [9, 17], [32, 17]),
        # 5 + 2 or 5 x 2, against armour 10.
        "against armour": Case("Anna fire Dora 2 r40", severity, LIGHT, HEAVY, ARMOURED, given="severity_from: total"),
    },
    "total: multiply_modified": {
        # 5 x (7 - 3).
        "guns alone": Case("Anna {fire Bea 7 r70|torpedo Bea 7 r10}", damage, [9, 17], [20, 17]),
    },
    "severity_from: modified": {
        # Against armour 5: 2 + 2 and 3 + 2; 7 - 3 and 8 - 3.
        "a bonus": Case("Anna fire Bea {2|3} r20", severity, [LIGHT, LIGHT], [LIGHT, HEAVY]),
        "a penalty": Case("Anna fire Bea {7|8} r70", severity, [HEAVY, HEAVY], [LIGHT, HEAVY]),
    },
    "severity_from: total": {
        # Against armour 10: 5 + 2 + 2 and 5 + 3 + 2.
        "all three count": Case("Anna fire Dora {2|3} r20", severity, [LIGHT, LIGHT], [LIGHT, HEAVY], ARMOURED),
    },
    "miss_at: 2": {
        # 5 - 3 and 6 - 3.
        "die and modifiers": Case("Anna fire Bea {5|6} r70", severity, [HEAVY, HEAVY], [MISS, HEAVY]),
        "guns alone": Case("Anna {fire Bea 2|torpedo Bea 2 r10}", severity, [LIGHT, HEAVY], [MISS, HEAVY]),
    },
    "miss_at: none": {
        # Half of 5 + 1 - 3, of 5 + 3 - 3 and of 5 + 4 - 3, rounded up.
        "all hit": Case("Anna fire Bea {1|3|4} r70", damage, [0, 0, 3], [2, 3, 3]),
    },
    # The totals are 9 (light), 12 and 13; and 6, 7 and 10 (heavy).
    "heavy_share: 1/2": {"rounded up": Case("Anna fire Bea {4|7|8}", damage, [5, 12, 13], [5, 6, 7])},
    "light_share: 1/3": {"rounded up": Case("Anna fire Bea {1|2|5}", damage, [3, 4, 10], [2, 3, 10])},
    # No face of a d10 reaches Bea's 11, and one reaches Dora's 10. Half of 5 + 9 is 7.
    "bounce_damage: 3": {"a number": Case("Anna fire {Bea|Dora} 9 r40", damage, [1, 7], [3, 7], ARMOURED)},
    "bounce_damage: none": {"light damage": Case("Anna fire {Bea|Dora} 9 r40", damage, [1, 7], [7, 7], ARMOURED)},
    "damage_table: {1-8: {light: 1, heavy: 2}, 9-12: {light: 3, heavy: 6}, 13+: {light: 4, heavy: 9}}": {
        # The totals are 8 and 9 (light), 12 and 13 (heavy).
        "rows and columns": Case("Anna fire Bea {3|4|7|8}", damage, [4, 5, 12, 13], [1, 3, 6, 9]),
    },
    "damage_table: {1-8: {light: 1, heavy: 2}, 9-10: {light: 3, heavy: 6}}": {
        "beyond the last row": Case("Anna fire Bea 8", damage, 13, 6),
    },
}

TORPEDOES = {
    "torpedo_range: 30": {
        "the reach": Case("Anna torpedo Bea 7 r{20|30|30.1}", verdict, [OK, NO_RANGE, NO_RANGE], [OK, OK, NO_RANGE]),
        "a close call": Case("place Bea 100 {70|80}; Anna torpedo Bea 7", close, [YES, NO], [NO, YES]),
    },
    "torpedo_is_the_attack: no": {
        "guns first": Case("Anna fire Bea 7; {torpedo|fire} Bea 7 r10", verdict, [SPENT, SPENT], [OK, SPENT]),
        # 40 - (10 + 7) - (5 + 7).
        "torpedoes first": Case("Anna torpedo Bea 7 r10; fire Bea 7", bea("hull"), SPENT, 11),
    },
    "torpedo_needs_sight: no": {
        "guns still do": Case(
            "island 100 70 2; Anna {torpedo|fire} Bea 7 r10", verdict, [NO_SIGHT] * 2, [OK, NO_SIGHT]
        ),
    },
    "torpedo_die: d12": {
        # 10 + the die.
        "its faces": Case("Anna torpedo Bea {8|12|13} r10", damage, [18, BAD_ROLL, BAD_ROLL], [18, 22, BAD_ROLL]),
    },
    "torpedo_miss_at: 2": {
        # 40 - 10 - the modified die.
        "die and modifiers": Case(
            "Anna torpedo Bea {2|3|3 mod -1|1 mod +2} r10", bea("hull"), [28, 27, 28, 27], [40, 27, 40, 27]
        ),
        "a miss takes no knots": Case("Anna torpedo Bea 2 r10", bea("max_speed"), 28, 30),
    },
    "torpedo_least_damage: 3": {
        # 10 + 1 and the modifier make -1, 2 and 4.
        "a floor": Case("Anna torpedo Bea 1 r10 mod {-12|-9|-7}", damage, [1, 2, 4], [3, 3, 4]),
    },
    "torpedo_knots: 5": {
        # 30 or 20, less 2 or 5.
        "off the maximum": Case("Anna torpedo Bea {7 r10|damage 3}", bea("max_speed"), [28, 28], [25, 25]),
        "off the speed": Case("Anna torpedo Bea 7 r10", bea("speed"), 18, 15, given="torpedo_slows: speed"),
    },
    # She loses 2 knots, ahead or astern, down to 0. A maximum of 28 cuts a speed of 30 too, but only once.
    "torpedo_slows: speed": {
        "speed and maximum": Case(
            "set Bea speed {20|30|-5|1}; Anna torpedo Bea 7 r10",
            bea("speed", "max_speed"),
            [(20, 28), (28, 28), (-5, 28), (1, 28)],
            [(18, 30), (28, 30), (-3, 30), (0, 30)],
        ),
    },
    "torpedo_slows: both": {
        "speed and maximum": Case(
            "set Bea speed {20|30|-5|1}; Anna torpedo Bea 7 r10",
            bea("speed", "max_speed"),
            [(20, 28), (28, 28), (-5, 28), (1, 28)],
            [(18, 28), (28, 28), (-3, 28), (0, 28)],
        ),
    },
    "torpedo_reload: 2": {
        # Ready after three time phases, or two.
        "the next shot": Case(
            "Anna torpedo Bea 7 r10; {time|time; time|time; time; time}; Anna torpedo Bea 7 r10",
            verdict,
            ["reloading", "reloading", OK],
            ["reloading", OK, OK],
        ),
        # A hit takes 11 to 18 of her 20, so the second always wrecks her: in turn 4, or turn 3.
        "the odds": Case(
            "",
            wreck_within("--torpedo --tubes 10 --range 10 --target-hull 20 --turns 4"),
            [0, 0, 0, 1],
            [0, 0, 1, 1],
        ),
    },
    "torpedo_reload: 0": {"no timer": Case("Anna torpedo Bea 7 r10", anna("timers"), {"reload": 3}, {})},
}

# A 9 calls for a critical, after 5 + 9 = 14 damage that leaves her 26.
CRITICALS = {
    "critical_dice: d8": {
        "its faces": Case(
            "Anna fire Bea 9 crit {6|8|9}", critical, ["magazine", BAD_ROLL, BAD_ROLL], ["magazine", None, BAD_ROLL]
        ),
        "before the shot's die": Case("Anna fire Bea crit 8", verdict, BAD_ROLL, OK),
        # A 9 or a 10 leaves 2 or 1 of 16 hull, and the fire or the magazine wrecks her: 2/10 x 2/6, or 2/10 x 2/8.
        "the odds": Case(
            "", wreck_within("--range 40 --target-hull 16 --turns 1"), [Fraction(1, 15)], [Fraction(1, 20)]
        ),
    },
    "critical_dice: 2d6": {
        "their sums": Case(
            "Anna fire Bea 9 crit {1|2|12|13}",
            critical,
            [None, "rudder", BAD_ROLL, BAD_ROLL],
            [BAD_ROLL, "rudder", None, BAD_ROLL],
            given="criticals: {director: remove}",
        ),
    },
    "critical_from: {d6: none}": {"never": Case("Anna fire Bea 6 crit 2", critical, "rudder", None, D6)},
    "critical_from: {d8: 7}": {
        "sooner": Case(
            "Anna fire Bea {6|7|8} crit 2", critical, [None, None, "rudder"], [None, "rudder", "rudder"], D8
        ),
    },
    "critical_from: {d10: 3}": {
        # A 4 is below the armour.
        "heavy hits only": Case("Anna fire Bea {4|5} crit 2", critical, [None, None], [None, "rudder"]),
    },
    "critical_from: {d12: 12}": {
        "later": Case(
            "Anna fire Bea {10|11|12} crit 2", critical, [None, "rudder", "rudder"], [None, None, "rudder"], D12
        ),
    },
    "criticals: {director: {timer: 1}}": {
        # Her answer in turn 2 is 5 + 7, less 2 while it lasts.
        "timer": Case("Anna fire Bea 9 crit 1; time; Bea fire Anna 7", total, 10, 12),
    },
    "criticals: {director: {no_guns: yes}}": {
        "guns alone": Case("Anna fire Bea 9 crit 1; Bea {fire|torpedo} Anna 7 r10", verdict, [OK, OK], ["no_guns", OK]),
        "while it lasts": Case(
            "Anna fire Bea 9 crit 1; {time|time; time}; Bea fire Anna 7", verdict, [OK, OK], ["no_guns", OK]
        ),
    },
    "criticals: {director: {no_turns: yes}}": {
        "legs": Case("Anna fire Bea 9 crit 1; Bea move 10 port", verdict, OK, "cannot_turn"),
        # The slack alone: 90 + 5.
        "at": Case("Anna fire Bea 9 crit 1; Bea at 120 90 {95|95.1}", verdict, [OK, OK], [OK, UNREACHABLE]),
    },
    "criticals: {rudder: {no_turns: no}}": {
        "she steers": Case("Anna fire Bea 9 crit 2; Bea move 10 port", verdict, "cannot_turn", OK),
    },
    # Four time phases, of which it burns in three: 26 - 3 x 2, or 26 - 3 x 5; or in one, 26 - 2.
    "criticals: {fire: {hull_per_turn: 5}}": {
        "hull_per_turn": Case("Anna fire Bea 9 crit 3; time; time; time; time", bea("hull"), 20, 11),
    },
    "criticals: {fire: {timer: 1}}": {
        "timer": Case("Anna fire Bea 9 crit 3; time; time; time; time", bea("hull"), 20, 24),
    },
    # 5 - 2 becomes 5 - 1, or 5 - 6 but not below 0.
    "criticals: {turret: {lose_coefficient: 1}}": {"less": Case("Anna fire Bea 9 crit 4", bea("coefficient"), 3, 4)},
    "criticals: {turret: {lose_coefficient: 6}}": {"all": Case("Anna fire Bea 9 crit 4", bea("coefficient"), 3, 0)},
    "criticals: {turret: {lose_hull: 7}}": {"26 - 7": Case("Anna fire Bea 9 crit 4", bea("hull"), 26, 19)},
    "criticals: {turret: {wreck: yes}}": {
        "at once": Case("Anna fire Bea 9 crit 4", bea("status", "hull"), ("afloat", 26), ("wreck", 0)),
        # At 16 hull, the turret joins the fire and the magazine in wrecking her: 2/10 x 2/6, or 2/10 x 3/6.
        "the odds": Case(
            "", wreck_within("--range 40 --target-hull 16 --turns 1"), [Fraction(1, 15)], [Fraction(1, 10)]
        ),
    },
    "criticals: {boilers: {lose_speed: 12}}": {
        # 30 - 3, or 30 - 12, which is below her 20.
        "lose_speed": Case("Anna fire Bea 9 crit 5", bea("speed", "max_speed"), (20, 27), (18, 18)),
    },
    "criticals: {magazine: {repeat_damage: 2}}": {
        # 5 + 9 - 3 is 11: 40 - 2 x 11, or 40 - 3 x 11.
        "repeat_damage": Case("Anna fire Bea 9 crit 6 r70", bea("hull"), 18, 7),
    },
    "criticals: {magazine: remove}": {"26 - 14, or no more": Case("Anna fire Bea 9 crit 6", bea("hull"), 12, 26)},
    "criticals: {rudder: {roll: 6}, magazine: {roll: 2}}": {
        "roll": Case("Anna fire Bea 9 crit {2|6}", critical, ["rudder", "magazine"], ["magazine", "rudder"]),
    },
    "replace: criticals\ncriticals: {leak: {roll: [1, 3-4], lose_hull: 1}}": {
        "a new table": Case(
            "Anna fire Bea 9 crit {1|2|4|5}",
            critical,
            ["director", "rudder", "turret", "boilers"],
            ["leak", None, "leak", None],
        ),
    },
    "sinking: {4: 3}": {
        "when she sinks": Case(
            "hit Bea 40; {time|time; time|time; time; time}",
            bea("status"),
            ["wreck", "sunk", "sunk"],
            ["wreck", "wreck", "sunk"],
        ),
    },
} | {
    f"sinking: {{{category}: 7}}": {
        "her timer": Case(
            "hit Bea 40", bea("timers"), {"sinking": phases}, {"sinking": 7}, {"Bea": {"category": category}}
        )
    }
    for category, phases in {1: 1, 2: 1, 3: 2, 4: 2, 5: 3}.items()
}

# A 5 makes 12 at short range, 10 at medium and 7 at long.
BANDS = {
    "bands: {d6: {short: 20}}": {"short": Case("Anna fire Bea 5 r{15|20|20.1}", total, [12, 10, 10], [12, 12, 10], D6)},
    "bands: {d8: {medium: 40}}": {
        "medium": Case("Anna fire Bea 5 r{40|40.1|50.1}", total, [10, 10, 7], [10, 7, 7], D8)
    },
    "bands: {d10: {long: 100}}": {
        "long": Case("Anna fire Bea 5 r{90|100|100.1}", total, [7, NO_RANGE, NO_RANGE], [7, 7, NO_RANGE]),
    },
    "bands: {d10: {long: remove}}": {"one less": Case("Anna fire Bea 5 r{60|60.1}", total, [10, 7], [10, NO_RANGE])},
    "bands: {d10: {short: 0-40, medium: 41-60}}": {
        "spans": Case("Anna fire Bea 5 r{40|40.5}", total, [10, 10], [12, 10]),
        "a close call": Case("Anna fire Bea 5", close, NO, YES),
    },
    "bands: {d12: {extreme: 150}}\nmodifiers: {extreme range: {value: -4, when: {band: extreme}}}": {
        # 5 + 5 - 4.
        "one more": Case("Anna fire Bea 5 r{120|150|150.1}", total, [7, NO_RANGE, NO_RANGE], [7, 6, NO_RANGE], D12),
    },
}

# A 7 makes 12, before the modifiers.
MODIFIERS = {
    "modifiers: {short range: +4}": {"for +2": Case("Anna fire Bea 7 r{30|30.1}", total, [14, 12], [16, 12])},
    "modifiers: {long range: -1}": {"for -3": Case("Anna fire Bea 7 r{60|60.1}", total, [12, 9], [12, 11])},
    "modifiers: {target stopped: +5}": {
        "for +2": Case("set Bea speed {0|1}; Anna fire Bea 7", total, [14, 13], [17, 13]),
    },
    "modifiers: {slow target: +3}": {
        "for +1": Case("set Bea speed {1|10|11}; Anna fire Bea 7", total, [13, 13, 12], [15, 15, 12]),
    },
    "modifiers: {fast target: -3}": {
        "for -1": Case("set Bea speed {24|25}; Anna fire Bea 7", total, [12, 11], [12, 9]),
    },
    "modifiers: {very fast target: -5}": {
        "for -2": Case("set Bea speed {32|33}; Anna fire Bea 7", total, [11, 10], [11, 7], {"Bea": {"speed": 36}}),
    },
    "modifiers: {own speed: remove}": {"for -1": Case("Anna speed {24|25} fire Bea 7", total, [12, 11], [12, 12])},
    "modifiers: {end-on: -5}": {"for -2": Case("Anna fire Bea 7 {beam|end-on}", total, [12, 10], [12, 7])},
    "modifiers: {small target: -5}": {
        "for -2": Case(
            "Anna fire {Bea|Dora} 7 r40", total, [10, 12], [7, 12], {"Bea": {"category": 2}, "Dora": {"category": 3}}
        ),
    },
    "modifiers: {crippled: -5}": {"for -2": Case("set Anna hull {21|20}; Anna fire Bea 7", total, [12, 10], [12, 7])},
    "modifiers: {director: -5}": {"for -2": Case("set Anna director {0|1}; Anna fire Bea 7", total, [12, 10], [12, 7])},
    "modifiers: {own speed: {when: {attacker_speed: 20+}}}": {
        "a new condition": Case("Anna speed {19|20} fire Bea 7", total, [12, 12], [12, 11]),
    },
    "replace: modifiers": {"none left": Case("Anna fire Bea 7 r70 end-on", total, 12 - 3 - 2, 12)},
}

# A 7 makes 12, or 8 in the glare.
CONDITIONS = {
    glare("{range: 35-45}"): {"a span": Case("Anna fire Bea 7 r{34|34.1|45|45.1}", total, [12] * 4, [12, 8, 8, 12])},
    glare("{band: medium}"): {
        "with +2 and -3 beside it": Case("Anna fire Bea 7 r{30|30.1|60|60.1}", total, [14, 12, 12, 9], [14, 8, 8, 9]),
    },
    glare("{arc: beam}"): {"beam": Case("Anna fire Bea 7 {beam|end-on}", total, [12, 10], [8, 10])},
    glare("{arc: end-on}"): {"on top of -2": Case("Anna fire Bea 7 {beam|end-on}", total, [12, 10], [12, 6])},
    glare("{die: d8}"): {"one": Case("{Anna|Cora} fire Bea 7 r45", total, [12, 12], [8, 12], D8)},
    glare("{die: [d6, d10]}"): {"either": Case("{Anna|Cora} fire Bea 7 r45", total, [12, 12], [12, 8], D8)},
    glare("{attacker_speed: up to 9}"): {
        "astern too": Case("set Anna speed {9|10|-9|-10}; Anna fire Bea 7", total, [12] * 4, [8, 12, 8, 12]),
    },
    glare("{target_speed: 10-15}"): {
        "with +1 up to 10": Case(
            "set Bea speed {9|-10|15|16}; Anna fire Bea 7", total, [13, 13, 12, 12], [13, 9, 8, 12]
        ),
    },
    glare("{attacker_category: 5}"): {
        "hers alone": Case("{Anna fire Bea|Bea fire Anna} 7", total, [12, 12], [8, 12], {"Anna": {"category": 5}}),
    },
    glare("{target_category: 5}"): {
        "hers alone": Case("{Anna fire Bea|Bea fire Anna} 7", total, [12, 12], [12, 8], {"Anna": {"category": 5}}),
    },
    glare("{target_armour: 6+}"): {
        "hers alone": Case("{Anna fire Bea|Bea fire Anna} 7", total, [12, 12], [8, 12], {"Bea": {"armour": 6}}),
    },
    # 30 of 40 is 75%.
    glare("{attacker_hull_percent: up to 75}"): {
        "hers alone": Case(
            "set {Anna hull 30|Anna hull 31|Bea hull 30}; Anna fire Bea 7", total, [12] * 3, [8, 12, 12]
        ),
    },
    glare("{target_hull_percent: up to 75}"): {
        "hers alone": Case("set {Bea hull 30|Bea hull 31|Anna hull 30}; Anna fire Bea 7", total, [12] * 3, [8, 12, 12]),
    },
    glare("{attacker_has: smoke}"): {
        "a marker": Case("mark {Anna smoke|Anna fog|Bea smoke}; Anna fire Bea 7", total, [12] * 3, [8, 12, 12]),
    },
    glare("{attacker_lacks: radar}"): {
        "a marker": Case("mark {Anna radar|Anna fog|Bea radar}; Anna fire Bea 7", total, [12] * 3, [12, 8, 8]),
    },
    glare("{target_has: [smoke, rudder]}"): {
        "a marker or a timer": Case(
            "{mark Bea smoke|set Bea rudder 1|mark Anna smoke}; Anna fire Bea 7", total, [12] * 3, [8, 8, 12]
        ),
    },
    glare("{target_lacks: rudder}"): {
        "a timer": Case("set {Bea|Anna} rudder 1; Anna fire Bea 7", total, [12, 12], [12, 8]),
    },
    glare("{range: 45+, target_has: smoke}"): {
        "all must hold": Case("mark Bea smoke; Anna fire {Bea r45|Bea r44|Dora r45} 7", total, [12] * 3, [8, 12, 12]),
    },
    # At 10 cm the guns make 5 + 7 + 2, and a torpedo 10 + 7.
    glare("{arc: beam}", "guns"): {"guns": Case("Anna {fire|torpedo} Bea 7 r10", damage, [14, 17], [10, 17])},
    glare("{arc: beam}", "torpedo"): {"tubes": Case("Anna {fire|torpedo} Bea 7 r10", damage, [14, 17], [14, 13])},
    glare("{arc: beam}", "any"): {"both": Case("Anna {fire|torpedo} Bea 7 r10", damage, [14, 17], [10, 13])},
    glare("{range: 10}"): {"guns unless told": Case("Anna {fire|torpedo} Bea 7 r10", damage, [14, 17], [10, 17])},
}

CASES = SET_UP | THE_TURN | TOLERANCE | MOVEMENT | SIGHT | GUNS | TORPEDOES | CRITICALS | BANDS | MODIFIERS | CONDITIONS
