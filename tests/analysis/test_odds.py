"""Exact odds, against sums by hand, icepool, and the referee's own ruling on every roll."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from admiral_ref.desk.desk import Desk
from admiral_ref.files.definitions.library import given_sources
from admiral_ref.rules.decide import decide
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.orders import TIME_PHASE, Act, Attack, Tape
from benchmarks.icepool_peer import house_shot, wreck_chances
from support import admiral, write


def curve(attacker, target, distance, turns, *options):
    found = admiral("odds", attacker, target, "--range", distance, "--turns", turns, "--json", *options).json
    return [Fraction(each["fraction"]) for each in found["wreck_within"]]


def test_one_shot_by_hand():
    found = admiral("damage", "Zara", "Ajax", "--range", 64, "--json").json
    assert [face["damage"] for face in found["faces"]] == [0, 0, 0, 6, 7, 8, 9, 10, 11, 12]
    assert {name: each["fraction"] for name, each in found["odds"].items()} == {
        "miss": "3/10",
        "light": "0",
        "heavy": "7/10",
        "critical": "1/5",
    }
    assert found["expected_damage"]["fraction"] == "63/10"
    # With 13 hull: a magazine or a fire after the 11, or after the 12.
    assert curve("Zara", "Ajax", 64, 1, "--target-hull", 13) == [Fraction(4, 60)]


DUELS = {  # coefficient, die, modifiers, armour, hull
    ("Zara", "Ajax", 64): (5, 10, -3, 3, 33),
    ("Bismarck", "Zara", 30): (12, 12, 2, 5, 43),
    ("Ajax", "Graf Spee", 40): (3, 8, 0, 3, 44),
    ("Soldati", "Littorio", 40): (1, 6, -3, 9, 81),
    ("Zara", "Soldati", 50): (5, 10, -3, 1, 17),
}


@pytest.mark.parametrize("duel", DUELS)
def test_house_odds_equal_icepools(duel):
    *shot, hull = DUELS[duel]
    assert curve(*duel, 25) == wreck_chances(house_shot(*shot), hull, 25)


def test_torpedoes_wait_for_their_reload():
    shot = icepool.d8.map(lambda die: (10 + die, 0))
    assert curve("Soldati", "Zara", 20, 14, "--torpedo") == wreck_chances(shot, 43, 14, reload=3)


@pytest.mark.parametrize("duel", [("Zara", "Ajax", 64), ("Bismarck", "Zara", 30), ("Ajax", "Graf Spee", 40)])
def test_example_odds_equal_icepools(duel):
    coefficient, faces, modifiers, armour, hull = DUELS[duel]
    modifiers = -2 if modifiers == -3 else modifiers

    def turn(state, die, second):
        left, fire, flood = state
        if die + modifiers > 0:
            total = coefficient * die + modifiers
            light, heavy = (1, 2) if total <= 10 else (3, 6) if total <= 30 else (5, 10) if total <= 60 else (8, 16)
            left -= heavy if die >= armour else light
            if die >= max(armour, {8: 8, 10: 9, 12: 11}[faces]):
                left -= 2 * heavy * (second == 2)
                fire, flood = 2 if second in (5, 6) else fire, 4 if second >= 11 else flood
        left -= 3 * bool(fire) + bool(flood)
        return (left, max(0, fire - 1), max(0, flood - 1)) if left > 0 else (0, 0, 0)

    states, expected = icepool.Die([(hull, 0, 0)]), []
    for _ in range(6):
        states = icepool.map(turn, states, icepool.d(faces), 2 @ icepool.d6, star=False)
        expected.append(Fraction(states.quantity((0, 0, 0)), states.denominator()))
    assert curve(*duel, 6, "--rules", "example") == expected


def every_ruling(game, order, answers=(), chance=Fraction(1)):
    outcome = decide(game, order, DiceSource(answers, roll=False))
    if not isinstance(outcome, NeedDie):
        yield outcome.game, chance
        return
    throws = Counter(map(sum, product(range(1, outcome.dice.faces + 1), repeat=outcome.dice.number)))
    for value, ways in throws.items():
        yield from every_ruling(game, order, (*answers, value), chance * ways / throws.total())


@pytest.mark.parametrize("rules", ["house", "example", "own.yaml"])
@pytest.mark.parametrize("attacker", ["Zara", "Bismarck", "Sydney"])
def test_odds_equal_brute_force_through_the_referee(attacker, rules):
    write("own.yaml", "time_order: [timers, fires, wrecks]\ncriticals: {turret: {wreck: yes}, rudder: {lose_hull: 3}}")
    desk = Desk(given_sources(rules, ()))
    for line in (f"side Red: {attacker}", "side Blue: Ajax", "sequence loose", "set Ajax speed 15"):
        desk.give(REFEREE, line)
    shot, games, wrecked, expected = (
        Act(attacker, (Attack("guns", "Ajax", tape=Tape(45)),)),
        {desk.referee.game: 1},
        0,
        [],
    )
    for _ in range(3):
        after = Counter()
        for game, chance in games.items():
            for ruled, share in every_ruling(game, shot):
                ruled = ruled if ruled.winner else decide(ruled, TIME_PHASE).game
                wrecked += chance * share * bool(ruled.winner)
                after[ruled._replace(dice_used=0)] += chance * share
        games = {game: chance for game, chance in after.items() if not game.winner}
        expected.append(wrecked)
    assert curve(attacker, "Ajax", 45, 3, "--target-speed", 15, "--rules", rules) == expected


STEPS = """damage_steps:
  holed: {when: {hull_percent: up to 60}, timer: 2, hull_per_turn: 3}
  shaken: {when: {light_hits: 2+}, repeat_damage: 1}
  finished: {when: {heavy_hits: 3}, wreck: yes}
"""


@pytest.mark.parametrize("rules", ["", STEPS], ids=["house", "damage steps"])
@pytest.mark.parametrize(
    ("attacker", "weapon", "turns"), [("Eagle", "planes", 5), ("Bismarck", "secondary", 3), ("Zara", "guns", 3)]
)
def test_the_new_weapons_and_damage_steps_equal_brute_force(attacker, weapon, turns, rules):
    # No modifier here changes as the target is hurt, which the odds hold fixed.
    own = write("own.yaml", f"modules: [aircraft, secondaries]\n{rules}")
    desk = Desk(given_sources(own, ()))
    for line in (f"side Red: {attacker}", "side Blue: Ajax", "sequence loose", "set Ajax speed 15", "set Ajax hull 22"):
        desk.give(REFEREE, line)
    shot = Act(attacker, (Attack(weapon, "Ajax", tape=Tape(30)),))
    games, wrecked, expected = {desk.referee.game: 1}, 0, []
    for _ in range(turns):
        after = Counter()
        for game, chance in games.items():
            for ruled, share in [(game, 1)] if game.unit(attacker).timer("rearm") else every_ruling(game, shot):
                ruled = ruled if ruled.winner else decide(ruled, TIME_PHASE).game
                wrecked += chance * share * bool(ruled.winner)
                after[ruled._replace(dice_used=0)] += chance * share
        games = {game: chance for game, chance in after.items() if not game.winner}
        expected.append(wrecked)
    options = ["--target-speed", 15, "--target-hull", 22, "--rules", own, *[f"--{weapon}"] * (weapon != "guns")]
    assert 0 < sum(expected) < turns
    assert curve(attacker, "Ajax", 30, turns, *options) == expected


CROWDED = "modifiers: {crowded: {value: -3, when: {shots_at_target: 1+}}}\n"


@pytest.mark.parametrize(
    "rules",
    ["", CROWDED, STEPS + CROWDED, "guns: {total: roll + 2 * shots_at_target - target_hull + 20}"],
    ids=["house", "a second shot is worse", "damage steps", "formulas"],
)
@pytest.mark.parametrize("ships", [("Zara", "Sydney"), ("Sydney", "Zara")])
def test_the_odds_of_ships_that_fire_together_equal_brute_force(ships, rules):
    own = write("own.yaml", rules or "name: ours")
    desk = Desk(given_sources(own, ()))
    for line in (f"side Red: {', '.join(ships)}", "side Blue: Ajax", "sequence loose", "set Ajax speed 15"):
        desk.give(REFEREE, line)
    desk.give(REFEREE, "set Ajax hull 22")
    orders = [*(Act(name, (Attack("guns", "Ajax", tape=Tape(30)),)) for name in ships), TIME_PHASE]
    games, expected = {desk.referee.game: 1}, []
    for _ in range(2):
        for order in orders:
            after = Counter()
            for game, chance in games.items():
                for ruled, share in every_ruling(game, order):
                    after[ruled._replace(dice_used=0)] += chance * share
            games = {game: chance for game, chance in after.items() if not game.winner}
        expected.append(1 - sum(games.values()))
    options = "--target-speed", 15, "--target-hull", 22, "--rules", own, "--with", ships[1]
    assert 0 < expected[1] < 1
    assert curve(ships[0], "Ajax", 30, 2, *options) == expected


def test_ships_that_fire_together_share_the_ranges_that_all_can_reach():
    bands = admiral("odds", "Zara", "Ajax", "--with", "Soldati", "--turns", 1, "--json").json["bands"]
    assert [band["range"] for band in bands] == [15, 30, 45]
    assert "Soldati" in admiral("odds", "Zara", "Ajax", "--with", "Soldati", "--range", 60, status=1).err


@pytest.mark.parametrize("command", ["damage", "odds"])
def test_with_no_range_every_band_is_shown(command):
    bands = admiral(command, "Zara", "Ajax", "--json").json["bands"]
    assert [(band["band"], band["range"]) for band in bands] == [("short", 30), ("medium", 60), ("long", 90)]


def test_the_curve_is_drawn_and_says_what_is_held_fixed():
    out = admiral("odds", "Zara", "Ajax", "-r", 64).out
    assert "████" in out
    assert "Held fixed: range" in out


def long_fires(count, timer):
    fires = "".join(f"  fire{n}: {{roll: {n}, timer: {timer}, hull_per_turn: 1}}\n" for n in range(1, count + 1))
    return write("r.yaml", f"replace: [criticals]\ncritical_from: {{d10: 10}}\ncriticals:\n{fires}")


@pytest.mark.parametrize("count", [3, 5])
def test_fires_that_never_go_out_are_exact(count):
    # Ajax's 33 hull. Only a 10 does damage, 5 + 10 - 3 - 6, and it lights the fire that a d6 picks.
    alive, expected = {(33, frozenset()): Fraction(1)}, []
    for _ in range(40):
        after = Counter()
        for (hull, fires), chance in alive.items():
            after[hull - len(fires), fires] += chance * Fraction(9, 10)
            for face in range(1, 7):
                lit = fires | {face} if face <= count else fires
                after[hull - 6 - len(lit), lit] += chance * Fraction(1, 60)
        alive = {state: chance for state, chance in after.items() if state[0] > 0}
        expected.append(1 - sum(alive.values()))
    assert curve("Zara", "Ajax", 64, 40, "--mod", -6, "--rules", long_fires(count, 99)) == expected


def test_odds_that_would_take_too_long_stop_short_or_are_refused():
    call = "odds", "Zara", "Yamato", "--range", 20, "--armour", 1, "--rules", long_fires(6, 20)
    turns = re.search(r"the exact odds stop at turn (\d+)", admiral(*call).out)[1]
    assert "Write `--turns " in admiral(*call, "--turns", 40, status=1).err
    assert len(admiral(*call, "--turns", turns, "--json").json["wreck_within"]) == int(turns)
