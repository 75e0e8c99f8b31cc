"""Guns, torpedoes and criticals. The plain card has coefficient 5, a d10, armour 5, hull 40 and 20 knots."""

from math import cos, radians, sin

import pytest

from support import Game, scenario, ship

HEADINGS = [22.5 * point for point in range(16)]


def duel(attacker=None, target=None, lines=""):
    red, blue = [ship("Anna", **attacker or {})], [ship("Bea", **target or {}), ship("Spare")]
    return Game(f"initiative Red; {lines}", scenario(red, blue))


def place_target(game, distance, bearing):
    game.give(f"place Bea {100 + distance * sin(radians(bearing)):.15f} {90 + distance * cos(radians(bearing)):.15f}")


SHOTS = {  # the attacker's card, the target's, lines before, the shot; total, severity, damage
    "a die equal to the armour is heavy": ({}, {}, "", "5 r50", 10, "heavy", 10),
    "one below is light, rounded up": ({}, {}, "", "4 r50", 9, "light", 5),
    "modifiers do not pierce armour": ({}, {}, "", "4 r30", 11, "light", 6),
    "zero misses": ({}, {}, "", "3 r90", 5, "miss", 0),
    "one does not": ({}, {}, "", "4 r90", 6, "light", 3),
    "a die that cannot reach the armour does 1": ({}, {"armour": 11}, "", "10 r50", 15, "light", 1),
    "one that just can does half": ({}, {"armour": 10}, "", "9 r50", 14, "light", 7),
    "a d10's 0 is ten": ({}, {}, "", "0 crit 1 r50", 15, "heavy", 15),
    "target stopped": ({}, {}, "set Bea speed 0", "5 r50", 12, "heavy", 12),
    "slow astern": ({}, {}, "set Bea speed -10", "5 r50", 11, "heavy", 11),
    "11 knots is not slow": ({}, {}, "set Bea speed 11", "5 r50", 10, "heavy", 10),
    "24 knots is not fast": ({}, {}, "set Bea speed 24; set Anna speed 24", "5 r50", 10, "heavy", 10),
    "32 knots is fast": ({}, {"speed": 40}, "set Bea speed 32", "5 r50", 9, "heavy", 9),
    "33 is very fast": ({}, {"speed": 40}, "set Bea speed 33", "5 r50", 8, "heavy", 8),
    "own speed": ({}, {}, "set Anna speed 25", "5 r50", 9, "heavy", 9),
    "small target": ({}, {"category": 2}, "", "5 r50", 8, "heavy", 8),
    "not small to a d8": ({"die": "d8"}, {"category": 2}, "", "5 r50", 10, "heavy", 10),
    "just over half her hull": ({"hull": 41}, {}, "set Anna hull 21", "5 r50", 10, "heavy", 10),
    "crippled": ({"hull": 41}, {}, "set Anna hull 20", "5 r50", 8, "heavy", 8),
    "damage is the hit's own": ({}, {}, "set Bea hull 3", "5 r50 mod +2", 12, "heavy", 12),
    "25.4 falls in a band": ({"die": "d8"}, {}, "", "5 r25.4", 10, "heavy", 10),
}


@pytest.mark.parametrize("case", SHOTS)
def test_gunfire(case):
    attacker, target, lines, shot, *expected = SHOTS[case]
    attack = duel(attacker, target, lines).give(f"Anna fire Bea {shot}").attack
    assert [attack["total"], attack["severity"], attack["damage"]] == expected


@pytest.mark.parametrize("heading", HEADINGS)
def test_torpedoes_reach_exactly_20_cm_on_every_heading(heading):
    game = duel(lines=f"place Anna 100 90 {heading}")
    for distance, verdict in ((20, "ok"), (20.01, "out_of_range")):
        place_target(game, distance, heading + 90)
        assert game.verdict("Anna torpedo Bea 1") == verdict


@pytest.mark.parametrize(("die", "short"), [("d6", 15), ("d8", 25), ("d10", 30), ("d12", 40)])
def test_each_band_includes_its_edge_on_every_heading(die, short):
    game = duel({"die": die}, lines="place Anna 100 90 0")
    for heading in HEADINGS:
        bands = []
        for distance in (edge + more for edge in (short, 2 * short, 3 * short) for more in (0, 0.01)):
            place_target(game, distance, heading)
            bands.append(game.give("targets Anna").answer[0]["band"])
        assert bands == ["short", "medium", "medium", "long", "long", None]


@pytest.mark.parametrize("heading", [0, 350, 22.5])
@pytest.mark.parametrize(("edge", "outside"), [(45, 44.9), (135, 135.1), (225, 224.9), (315, 315.1)])
def test_side_arcs_include_their_edges(heading, edge, outside):
    game = duel(lines=f"place Anna 100 90 {heading}")
    place_target(game, 15, heading + edge)
    assert game.verdict("Anna torpedo Bea 1") == "ok"
    place_target(game, 15, heading + outside)
    refusal = game.refusal("Anna torpedo Bea 1")
    assert refusal.code == "outside_arc"
    assert f"bears {outside}°" in refusal.message


def test_a_torpedo_takes_only_the_referees_modifier_and_does_at_least_1():
    game = duel({}, {"armour": 11, "category": 1}, "set Bea speed 30; set Anna hull 1")
    attack = game.give("Anna torpedo Bea 8 r20 mod -30").attack
    assert (attack["severity"], attack["damage"], attack["critical"]) == ("heavy", 1, "torpedo")
    assert (game["Bea"]["max_speed"], game["Bea"]["speed"], game["Anna"]["timers"]) == (28, 28, {"reload": 3})


def test_a_falling_maximum_cuts_the_speed_astern_too():
    game = duel(lines="set Bea speed -10; Anna fire Bea 9 crit 5 r50")
    assert (game["Bea"]["max_speed"], game["Bea"]["speed"]) == (27, -9)


def test_timed_criticals_restart_and_the_others_add_up_to_zero():
    game = duel({"coefficient": 0}, {"hull": 200, "coefficient": 3}, "set Bea fire 1")
    game.give("Anna fire Bea 9 crit 3 r50; force fire Bea 9 crit 4 r50; force fire Bea 9 crit 4 r50")
    assert (game["Bea"]["timers"], game["Bea"]["coefficient"]) == ({"fire": 3}, 0)


def test_a_hit_that_wrecks_needs_no_critical():
    game = duel(lines="dice real; set Bea hull 14; set Bea rudder 2")
    assert game.give("Anna fire Bea 9 r50").attack["critical"] is None
    assert (game["Bea"]["status"], game["Bea"]["speed"], game["Bea"]["timers"]) == ("wreck", 0, {"sinking": 2})


@pytest.mark.parametrize(("category", "phases"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_sinking_goes_by_category(category, phases):
    assert duel({}, {"category": category}, "hit Bea 99")["Bea"]["timers"] == {"sinking": phases}


@pytest.mark.parametrize("die", ["9", "0", "3.5", "-1"])
def test_a_bad_roll_spends_neither_the_attack_nor_the_move(die):
    game = duel({"die": "d8"}, lines="place Anna 50 50 0; Anna")
    assert game.refusal(f"move 10 fire Bea {die} r40").code == "bad_roll"
    assert game.give("fire Bea 5 r40").attack["damage"] == 10


@pytest.mark.parametrize("dice", ["any", "real"])
def test_an_illegal_line_rolls_no_die_even_if_the_shot_could_end_the_game(dice):
    game = duel(lines=f"dice {dice}; hit Spare 40; set Bea hull 1; Anna")
    assert [game.refusal("fire Bea r20 move 999").code for _ in range(20)] == ["move_too_far"] * 20


def test_a_ship_with_no_guns_says_so():
    assert duel({"die": "none"}).refusal("Anna fire Bea 3 r10").code == "no_guns"


def test_a_ruling_gives_every_reason():
    text = duel(lines="place Anna 100 20 0; place Bea 100 90 0; set Bea speed 0").give("Anna fire Bea 8").text
    assert text.splitlines() == [
        "Anna fires at Bea: 70 cm, long range, end-on (bearing 0°)",
        "  5 (coefficient) + 8 (d10) - 3 (long range, house) + 2 (target stopped, house) - 2 (end-on, house) = 10",
        "  8 is not below armour 5: heavy damage, 10",
        "  Yours (scenario): Anna's coefficient, Anna's die, Bea's armour, Bea's hull",
        "  Bea loses 10 hull: 30 of 40 left",
    ]


@pytest.mark.parametrize("crit", [0, 3, 9])
def test_a_die_that_is_not_needed_is_ignored_with_a_note(crit):
    ruling = duel().give(f"Anna fire Bea 8 crit {crit} r50")
    assert (ruling.attack["damage"], ruling.attack["critical"]) == (13, None)
    assert f"the {crit} is ignored" in ruling.text
