"""What a campaign carries from one battle into the next. rulings.py has the set-up of both."""

from pathlib import Path

import pytest

from admiral_ref.desk.opening import EarlierBattle
from rulings import EmptyTable, anna, battle, fact, no, rule, unit
from support import write

FORMATION = {"Anna": {"formation": "Van"}, "Cora": {"formation": "Van"}}
HALVED = "damage_steps: {battered: {when: {hull_percent: up to 50}, lose_speed: 3}}"

CAMPAIGNS = {  # the first battle's lines, the per cent repaired, the set-up, and what the second opens with
    "hull": ("hit Anna 21", 0, {}, [fact("carried_over", unit="Anna", hull=19, of=40), no("left_out")]),
    "a repair is rounded down": ("hit Anna 21", 50, {}, [anna(hull=29)]),
    "a whole one": ("hit Anna 21", 100, {}, [anna(hull=40)]),
    "nothing else is repaired": (
        "set Anna max 24; set Anna coefficient 1",
        100,
        {},
        [anna(max_speed=24, speed=16, coefficient=1)],
    ),
    "no more than her card's hull": ("force set Anna hull 50", 0, {}, [anna(hull=40)]),
    "timers end": ("set Anna fire 2", 0, {}, [anna(timers={})]),
    "planes": ("use aircraft; Anna planes Bea 1", 0, {"cards": {"Anna": {"planes": 3}}}, [anna(planes=2)]),
    "a fort stays fixed": ("", 0, {"cards": {"Anna": {"fixed": True, "speed": 0}}}, [anna(max_speed=0)]),
    "the wrecked and the sunk stay behind": (
        "hit Anna 40; time; time; hit Bea 40",
        0,
        {},
        [fact("left_out", units=["Anna", "Bea"])],
    ),
    "one that withdrew sails": ("hit Cora 5; Cora withdraw", 0, {}, [unit("Cora", hull=35, status="afloat")]),
    "a formation keeps to its slowest": ("set Cora max 15", 0, {"units": FORMATION}, [anna(speed=10)]),
    "and no other ship does": ("set Cora max 15", 0, {}, [anna(speed=20)]),
    "it is freed of one that is lost": (
        "hit Cora 40",
        0,
        {"units": FORMATION, "cards": {"Cora": {"speed": 15}}},
        [anna(speed=20)],
    ),
    "a speed of the scenario's stays": ("set Anna max 27", 0, {"units": {"Anna": {"speed": 25}}}, [anna(speed=25)]),
    "if she can make it": ("set Anna max 22", 0, {"units": {"Anna": {"speed": 25}}}, [anna(speed=22)]),
}


def second_battle(lines, repair, set_up):
    battle(lines, save="first.jsonl", **set_up)
    return rule(EmptyTable(after=EarlierBattle(Path("first.jsonl"), repair)), "scenario scenario.yaml")


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_what_is_carried_over(name):
    lines, repair, set_up, checks = CAMPAIGNS[name]
    outcome = second_battle(lines, repair, set_up)
    for check in checks:
        check(outcome)


def test_a_damage_step_is_not_taken_again_in_the_next_battle():
    game = second_battle("hit Anna 20", 0, {"keys": {"rules": str(write("steps.yaml", HALVED))}}).game
    game.give("hit Anna 1; hit Bea 20")
    assert (game["Anna"]["max_speed"], game["Bea"]["max_speed"]) == (27, 27)
