"""The points formula, and the battles that `skirmish` invents with it."""

from itertools import combinations, combinations_with_replacement
from pathlib import Path
from random import Random

import pytest
import yaml

from admiral_ref.analysis.fleet_pool import FleetPool, Shape
from admiral_ref.analysis.skirmish import NAVIES, navy_named
from admiral_ref.files.definitions.cards import build_card
from admiral_ref.files.definitions.catalogue import Ship, bundled_catalogue
from admiral_ref.rules.model.points import POINTS, points_of
from admiral_ref.rules.model.state import Card
from support import admiral, write

PLAIN = Card(category=2, length=6, beam=1, speed=34, hull=16, armour=1, coefficient=1, die=6, torpedo=10)
WORTHS = {  # how the card differs from PLAIN, and its points: the root of defence x attack, over 5.7
    # 16 x (1 + 4 + 5.5) = 168, and 6 x 2.7 + 22 = 38.2: 80.1 / 5.7
    "a destroyer": ({}, 14),
    # 80 x (9 + 2 + 5.5) = 1320, and 12 x 14.7 = 176.4: 482.5 / 5.7 = 84.7
    "a battleship": ({"hull": 80, "armour": 9, "speed": 17, "coefficient": 13, "die": 12, "torpedo": 0}, 85),
    # 20 x (1 + 2 + 5.5) = 170, and 6 x 2.7 = 16.2: 52.5 / 5.7
    "a merchant with one gun": ({"hull": 20, "speed": 17, "torpedo": 0}, 9),
    # 2 x (1 + 6 + 5.5) = 25, and 2.2 x 6 = 13.2: 18.2 / 5.7
    "a boat with only torpedoes": ({"hull": 2, "speed": 51, "coefficient": 0, "die": 0, "torpedo": 6}, 3),
    # 36 x (7 + 0 + 5.5) = 450, and 12 x 7.7 = 92.4: 203.9 / 5.7
    "a fort": ({"hull": 36, "armour": 7, "speed": 0, "coefficient": 6, "die": 12, "torpedo": 0, "fixed": True}, 36),
    # 60 x (4 + 4 + 5.5) = 810, and 16.2 + 5 x 8 = 56.2: 213.4 / 5.7
    "a carrier": ({"hull": 60, "armour": 4, "torpedo": 0, "planes": 8}, 37),
    "an unarmed ship": ({"die": 0, "torpedo": 0}, 1),
    "a card's own points": ({"points": 250}, 250),
}


@pytest.mark.parametrize("case", WORTHS)
def test_points_follow_the_formula(case):
    values, points = WORTHS[case]
    assert points_of(build_card(PLAIN, values)) == points


def test_destroyers_are_worth_10_to_20_and_merchants_less():
    ships = bundled_catalogue().ships.values()
    assert all(10 <= points_of(ship.card) <= 20 for ship in ships if ship.ship_class in ("Soldati", "Tribal", "Fubuki"))
    assert all(points_of(ship.card) <= 10 for ship in ships if ship.kind in ("AK", "MTB"))


def test_a_pool_knows_just_which_totals_its_ships_make():
    worths = (11, 11, 14, 20, 37)
    pool = FleetPool([Ship(str(n), "", "", "DD", POINTS.put(PLAIN, each)) for n, each in enumerate(worths)])
    for total in range(100):
        counts = [n for n in range(1, 6) if total in map(sum, combinations(worths, n))]
        assert pool.shapes_worth(total, total) == [Shape(0, n, 0) for n in counts]
        for shape in pool.shapes_worth(total, total):
            fleets = pool.draw(shape, total, total, 5, Random(1))
            assert {sum(POINTS.of(ship.card) for ship in fleet) for fleet in fleets} == {total}


def skirmish(*arguments, status=0):
    return admiral("skirmish", *arguments, "--json", status=status).json


def assert_sound(found, points):
    ships = {ship.name: ship for ship in bundled_catalogue().ships.values()}
    sides = yaml.safe_load(Path(found["file"]).read_bytes())["sides"]
    names = [unit["name"] for side in sides for unit in side["units"]]
    assert len(set(names)) == len(names) and sides[0]["name"] != sides[1]["name"]
    for side, told in zip(sides, found["sides"], strict=True):
        fleet = [ships[unit["name"]] for unit in side["units"]]
        assert told["points"] == sum(points_of(ship.card) for ship in fleet)
        assert 20 * abs(told["points"] - points) <= points
        assert {ship.navy for ship in fleet} == {told["navy"]}
        assert {ship.kind for ship in fleet} <= {"BB", "BC", "CA", "CL", "DD", "TB", "MTB"}
        heavy = sum(ship.card.category >= 3 for ship in fleet)
        assert len(fleet) - heavy >= heavy // 2
        assert [unit["admiral"] for unit in side["units"] if "admiral" in unit] == [2]
    checked = admiral("check", found["file"], "--json").json
    assert (checked["kind"], checked["faults"], checked["warnings"]) == ("scenario", [], [])


@pytest.mark.parametrize(("seed", "navies"), list(enumerate(combinations_with_replacement(NAVIES, 2))))
def test_every_pair_of_navies_gets_a_sound_battle(seed, navies):
    points = (30, 75, 150, 300)[seed % 4]
    found = skirmish(*navies, "--points", points, "--seed", seed)
    assert_sound(found, points)
    assert all(len(side["units"]) <= 12 for side in found["sides"])


def test_the_table_is_the_same_from_either_end():
    found = yaml.safe_load(Path(skirmish("it", "uk", "--seed", 1)["file"]).read_bytes())
    corners = {(x, y) for island in found["islands"] for x, y in island["outline"]}
    assert corners and corners == {(round(240 - x, 1), round(180 - y, 1)) for x, y in corners}
    for ours, theirs in zip(*(side["units"] for side in found["sides"]), strict=False):
        assert theirs["at"] == [240 - ours["at"][0], 180 - ours["at"][1]]
        assert theirs["heading"] == ours["heading"] + 180


def test_it_says_that_it_is_invented_and_can_be_fought():
    admiral("skirmish", "de", "fr", "--points", 45, "--seed", 1, "-o", "s.yaml")
    found = yaml.safe_load(Path("s.yaml").read_bytes())
    assert "invented" in found["departures"] and "inventati" in found["it"]["departures"]
    assert admiral("simulate", "s.yaml", "--games", 2, "--jobs", 1, "--json").json["unfinished"] == 0


def test_a_drawn_seed_is_told_and_gives_the_same_file_in_either_language():
    first = skirmish("us", "jp")
    again = admiral("skirmish", "us", "jp", "--seed", first["seed"], "--lang", "it")
    assert f"seme {first['seed']}" in again.out
    assert Path("skirmish-1.yaml").read_bytes() == Path("skirmish-2.yaml").read_bytes()


def test_other_seeds_give_other_fleets():
    assert len({str(skirmish("it", "uk", "--seed", seed)["sides"]) for seed in range(4)}) == 4


NAMES = {
    "Italy": ("it", "ITALIA", "ita"),
    "Britain": ("uk", "brit", "Regno Unito", "gran bretagna", "united kingdom"),
    "Germany": ("de", "ger", "tedeschi"),
    "France": ("fr", "Francia"),
    "United States": ("us", "USA", "united-states", "stati"),
    "Japan": ("jp", "j", "giap"),
}


@pytest.mark.parametrize("navy", NAMES)
def test_a_navy_has_several_names(navy):
    assert {navy_named(name) for name in NAMES[navy]} == {navy}


@pytest.mark.parametrize(("name", "code"), [("Spain", "unknown_name"), ("", "unknown_name"), ("g", "ambiguous_name")])
def test_a_doubtful_navy_is_refused_with_the_choices(name, code):
    error = skirmish("it", name, status=1)["error"]
    assert error["code"] == code and "Germany" in error["message"]


@pytest.mark.parametrize("navies", [("it", "uk"), ("fr", "fr")])
def test_points_out_of_reach_are_refused_with_the_range_that_works(navies):
    said = {admiral("skirmish", *navies, f"--points={n}", status=1).err.split("from ")[1] for n in (-5, 0, 10**30)}
    least, most = map(int, said.pop().strip(".\n").split(" to "))
    assert not said and not list(Path().glob("*.yaml"))
    for works, fails in ((least, least - 1), (most, most + 1)):
        assert_sound(skirmish(*navies, "--points", works, "--seed", 1), works)
        assert skirmish(*navies, "--points", fails, status=1)["error"]["code"] == "bad_number"


def cards(points, *navies):
    ships = {ship.name: {"points": points} for ship in bundled_catalogue().ships.values() if ship.navy in navies}
    return write("cards.yaml", yaml.safe_dump({"ships": ships}))


def test_the_users_points_count_and_a_gap_is_refused_with_its_neighbours():
    own = cards(100, "France")
    # 105 is the last number with 100 in its 5%, and 191 the first with 200.
    assert "Try 105 or 191" in admiral("skirmish", "fr", "fr", "--points", 150, "--ships", own, status=1).err
    found = skirmish("fr", "fr", "--points", 300, "--ships", own, "--seed", 1)
    assert [len(side["units"]) for side in found["sides"]] == [3, 3]
    assert yaml.safe_load(Path(found["file"]).read_bytes())["ships"] == [str(own.absolute())]


@pytest.mark.parametrize("points", [0, 100_000])
def test_cards_that_allow_no_fleet_are_refused(points):
    assert "no fleets" in admiral("skirmish", "fr", "it", "--ships", cards(points, "France"), status=1).err


def test_it_writes_only_over_its_own_untouched_file():
    for seed in (1, 2):
        skirmish("it", "uk", "--seed", seed, "-o", "s.yaml")
    text = Path("s.yaml").read_text("utf-8")
    assert "Skirmish 2" in text
    for theirs in (text.replace("turns: 8", "turns: 9"), text.partition("\n")[2]):
        path = write("s.yaml", theirs)
        assert skirmish("it", "uk", "-o", path, status=2)["error"]["code"] == "bad_file"
        assert path.read_text("utf-8") == theirs
