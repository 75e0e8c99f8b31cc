"""Lines of sight, and the calls that are too close for tracked positions."""

import pytest

from support import Game, scenario, ship


def in_a_row(*more, **options):
    red = [ship("Destroyer", (100, 50), 90, category=2), *more]
    blue = [ship("Battleship", (100, 90), 90, category=5), ship("Cruiser", (100, 70), 90, category=3)]
    return Game("sequence loose", scenario(red, blue, **options))


@pytest.mark.parametrize(
    ("unit", "target", "sees"), [("Battleship", "Destroyer", True), ("Destroyer", "Battleship", False)]
)
def test_a_cruiser_blocks_only_the_smaller_ship(unit, target, sees):
    game = in_a_row()
    row = next(row for row in game.give(f"targets {unit}").answer if row["target"] == target)
    assert game.give(f"los {unit} {target}").answer["clear"] == row["can_fire"] == sees
    assert game.verdict(f"{unit} fire {target} 5") == ("ok" if sees else "no_line_of_sight")


def test_a_refusal_names_what_blocks():
    assert "Cruiser (category 3) blocks" in in_a_row().refusal("Destroyer fire Battleship 5").message
    game = in_a_row(islands=[{"name": "Skerry", "centre": [105, 60], "radius": 5}])
    assert "Skerry" in game.refusal("Battleship fire Destroyer 5").message
    game.give("place Battleship 99.99 90; place Destroyer 99.99 50")
    assert game.verdict("Battleship fire Destroyer 5") == "ok"


def test_an_equal_friend_blocks_until_she_has_sunk():
    game = in_a_row(ship("Friend", (100, 60), 90, category=2))
    game.give("hit Friend 99")
    assert game.verdict("Destroyer fire Cruiser 5") == "no_line_of_sight"
    game.give("set Destroyer speed 0; set Cruiser speed 0; time")
    assert game.verdict("Destroyer fire Cruiser 5") == "ok"


def test_two_towers_on_one_point():
    game = in_a_row()
    game.give("place Cruiser 100 90 45")
    assert [game.verdict(f"Destroyer fire {name} 5") for name in ("Battleship", "Cruiser")] == ["ok", "ok"]
    game.give("place Destroyer 100 90 0")
    assert game.verdict("Destroyer torpedo Cruiser 5") == "outside_arc"
    attack = game.give("Destroyer fire Cruiser 5").attack
    assert (attack["range"], [each["name"] for each in attack["modifiers"]]) == (0, ["short range", "end-on"])


CLOSE = {  # from Alpha at (60, 40), heading east: where Yankee is, more set-up, and what to type if it is close
    "just inside a band": ("60 69.5", "", "range CM"),
    "just outside": ("60 70.5", "", "range CM"),
    "well inside": ("60 69.4", "", None),
    "at the arc's edge": ("74 54.3", "", "end-on"),
    "well within the arc": ("74 55", "", None),
    "grazing an island": ("60 60", "island 62.4 50 2", "undo"),
    "well past it": ("60 60", "island 62.6 50 2", None),
}


@pytest.mark.parametrize("case", CLOSE)
def test_close_calls_ask_for_the_tape(case):
    at, more, advice = CLOSE[case]
    text = Game(f"place Yankee {at}; {more}; initiative Red").give("Alpha fire Yankee 5").text
    assert ("close: measure it" in text) == bool(advice)
    assert (advice or "") in text


def test_a_close_refusal_asks_for_the_tape_too():
    game = Game("place Yankee 60 60; island 61.8 50 2; initiative Red")
    assert "write `fire Yankee clear`" in game.refusal("Alpha fire Yankee 5").message
    assert "close: measure it" in Game("place Yankee 60 130.3; initiative Red").refusal("Alpha fire Yankee 5").message
