"""An owner's criticals and damage steps, and the further dice that they throw. rulings.py has the set-up."""

from pathlib import Path

import pytest

from admiral_ref.desk.opening import EarlierBattle
from rulings import Case, EmptyTable, anna, battle, bea, cases, fact, no, refused, rule, unit
from support import write

STRIKE = "Anna f Bea 9 crit 1"  # for 14, which leaves her 26
NEXT_TURN = "time; initiative Red"


def critical(effects, more=""):
    return f"replace: [criticals]\ncriticals:\n  blow: {{roll: 1, {effects}}}\n{more}"


def blow(effects, lines, *checks, more="", **set_up):
    return Case(lines, *checks, rules=critical(effects, more), **set_up)


def dice_for(*expected):
    """Check whose each further die of the line was, what it was for, and how it fell."""

    def check(outcome):
        found = [f"{each.unit} {each.formula} {each.roll}" for each in outcome.facts if each.key == "further_die"]
        assert found == list(expected)

    return check


FIRE = "stacks: yes, hull_per_turn: d6, ends: d6 >= 5"
HURT = "damage_steps: {hurt: {when: hull <= 26, lose_speed: d6}}"
SLOWED = "temporary: yes, lose_speed: 4, lose_coefficient: 2, ends: d6 >= 5"
BURNING = "set Bea has blow 2; set Anna has blow 1"

CASES = {
    # Each figure as a formula, of the ship as the hit has left her
    "lose_hull": blow("lose_hull: hull / 4", STRIKE, bea(hull=19)),
    "lose_speed": blow("lose_speed: 2d6 + category", f"{STRIKE} then 11", bea(max_speed=15, speed=15)),
    "lose_coefficient": blow("lose_coefficient: coefficient / 2", STRIKE, bea(coefficient=2)),
    "repeat_damage": blow("repeat_damage: d3 - 1", f"{STRIKE} then 2", bea(hull=12)),
    "wreck": blow("wreck: d6 > armour", f"{STRIKE} then 6", bea(status="wreck")),
    "no wreck": blow("wreck: d6 > armour", f"{STRIKE} then 5", bea(hull=26)),
    "timer": blow("timer: d3 + 1, no_guns: yes", f"{STRIKE} then 2", bea(timers={"blow": 3}, has={"blow": 1})),
    "nothing is below 0": blow(
        "timer: 1 - armour, max_speed: 0, lose_hull: -armour, lose_speed: -armour",
        STRIKE,
        bea(hull=26, max_speed=30, timers={}, has={}),
    ),
    "lose_admiral": blow("lose_admiral: 2", f"set Bea admiral 3; {STRIKE}; time; time", bea(admiral=1)),
    "down to 0": blow("lose_admiral: 2", f"set Bea admiral 1; {STRIKE}", bea(admiral=0)),
    "note": blow("note: Flood A, then B", STRIKE, fact("effect_noted", note="Flood A, then B"), bea(has={"blow": 1})),
    # Effects that run
    "a ceiling cuts her speed at once": blow("max_speed: 8, timer: 2", STRIKE, bea(max_speed=8, speed=8)),
    "it holds": blow("max_speed: 8, timer: 2", f"{STRIKE}; time", bea(max_speed=8)),
    "her maximum comes back": blow("max_speed: 8, timer: 2", f"{STRIKE}; time; time", bea(max_speed=30, speed=8)),
    "less what she lost meanwhile": blow(
        "max_speed: 8, timer: 1", f"{STRIKE}; Cora t Bea r10 1; time", bea(max_speed=28)
    ),
    "a ceiling raises nothing": blow("max_speed: 35", STRIKE, bea(max_speed=30, speed=20)),
    "the lower of two, then the other": blow(
        "max_speed: 8, timer: 1",
        f"{STRIKE}; expect Bea max_speed 8; time",
        bea(max_speed=12),
        more="damage_steps: {hurt: {when: hull < 30, max_speed: 12}}",
    ),
    "a temporary loss is taken": blow(SLOWED, STRIKE, bea(max_speed=26, coefficient=3)),
    "and given back": blow(SLOWED, f"{STRIKE}; time then 5", bea(max_speed=30, coefficient=5, has={})),
    "or by its timer": blow("temporary: yes, lose_speed: 4, timer: 1", f"{STRIKE}; time", bea(max_speed=30)),
    "or by the referee": blow(SLOWED, f"{STRIKE}; set Bea has blow 0", bea(max_speed=30, coefficient=5)),
    "it is taken once": blow(SLOWED, f"{STRIKE}; Cora f Bea r40 9 crit 1", bea(max_speed=26, coefficient=3)),
    "or once for each that stacks": blow(
        f"{SLOWED}, stacks: yes",
        f"{STRIKE}; Cora f Bea r40 9 crit 1; expect Bea max_speed 22; time then 5 1",
        bea(max_speed=26, coefficient=3, has={"blow": 1}),
    ),
    "only what it took comes back": blow(
        "temporary: yes, lose_coefficient: 9, timer: 1", f"set Bea coefficient 2; {STRIKE}; time", bea(coefficient=2)
    ),
    "a loss for good counts in full meanwhile": blow(
        "temporary: yes, lose_coefficient: 4, lose_speed: 30, timer: 1",
        f"{STRIKE}; hit Bea 6; time",
        bea(coefficient=5 - 3, max_speed=30 - 10),
        more="damage_steps: {hurt: {when: hull <= 20, lose_coefficient: 3, lose_speed: 10}}",
    ),
    "and so does another that still runs": blow(
        "temporary: yes, lose_coefficient: 4, timer: 1",
        f"{STRIKE}; hit Bea 6; time; expect Bea coefficient 2; time",
        bea(coefficient=5),
        more="damage_steps: {hurt: {when: hull <= 20, lose_coefficient: 3, temporary: yes, timer: 2}}",
    ),
    "a torpedo's knots stay lost": blow(SLOWED, f"{STRIKE}; Cora t Bea r10 1; time then 5", bea(max_speed=28)),
    "it lifts nobody above her card": blow(SLOWED, f"{STRIKE}; set Bea max 29; time then 5", bea(max_speed=30)),
    "no_torpedoes": blow("no_torpedoes: yes, timer: 1", f"{STRIKE}; Bea t Anna r10 5", refused("no_torpedoes")),
    "while it runs": blow("no_torpedoes: yes, timer: 1", f"{STRIKE}; {NEXT_TURN}; Bea t Anna r10 5", anna(hull=25)),
    "no_guns for good": blow("no_guns: yes", f"{STRIKE}; time; {NEXT_TURN}; Bea f Anna 5", refused("no_guns")),
    "no_turns for good": blow("no_turns: yes", f"{STRIKE}; {NEXT_TURN}; Bea m10 port", refused("cannot_turn")),
    "hull_per_turn for good": blow("hull_per_turn: 3", f"{STRIKE}; time; time; time", bea(hull=17)),
    "ends in its first turn": blow("max_speed: 0, ends: d6 > 4", f"{STRIKE}; time then 5", bea(has={}, max_speed=30)),
    "or goes on": blow("max_speed: 0, ends: d6 > 4", f"{STRIKE}; time then 4", bea(has={"blow": 1}, max_speed=0)),
    "ends before its timer": blow("timer: 5, ends: d6 > 4", f"{STRIKE}; time then 5", bea(timers={})),
    "the timer before it ends": blow("timer: 1, ends: d6 > 4", f"{STRIKE}; time then 1", bea(timers={})),
    "twice is once": blow("hull_per_turn: 3", f"{STRIKE}; Cora f Bea 9 crit 1 r40; time", bea(has={"blow": 1}, hull=9)),
    "unless it stacks": blow(
        "hull_per_turn: 3, stacks: yes", f"{STRIKE}; Cora f Bea 9 crit 1 r40; time", bea(has={"blow": 2}, hull=6)
    ),
    "a wreck throws for nothing": blow(
        FIRE,
        "set Bea has blow 2; set Bea hull 3; time then 3",
        bea(status="wreck"),
        dice_for("Bea blow.hull_per_turn 3"),
    ),
    # Damage steps
    "a step's formula": Case("hit Bea 14 then 4", bea(max_speed=26, has={"hurt": 1}), rules=HURT),
    "not yet": Case("hit Bea 13", bea(max_speed=30, has={}), rules=HURT),
    "only once": Case("hit Bea 14 then 4; hit Bea 1", bea(max_speed=26), no("further_die"), rules=HURT),
    "a step that waits for a critical": blow(
        "no_guns: yes", STRIKE, bea(max_speed=27), more='damage_steps: {hurt: {when: has("blow"), lose_speed: 3}}'
    ),
    "or for a marker": Case(
        "mark Bea holed then 2", bea(hull=38), rules='damage_steps: {hurt: {when: has("holed"), lose_hull: d3}}'
    ),
    # has, set and expect
    "set": blow(FIRE, "set Bea has blow 3; expect Bea has blow 3; expect Anna has blow 0", bea(has={"blow": 3})),
    "in Italian": Case("imposta Bea ha incendio 1", bea(timers={"fire": 3})),
    "a wrong expect": blow(FIRE, "expect Bea has blow 1", refused("expect_failed")),
    "set to 0": blow("max_speed: 8", f"{STRIKE}; set Bea has blow 0", bea(has={}, max_speed=30)),
    "set starts what runs": blow("max_speed: d6, lose_hull: 5", "set Bea has blow 1 then 4", bea(max_speed=4, hull=40)),
    "two that do not stack": blow("no_guns: yes", "set Bea has blow 2", refused("bad_number")),
    "no such name": blow(FIRE, "set Bea has glow 1", refused("bad_order.field")),
    "markers are counted too": Case("mark Bea smoke", bea(has={"smoke": 1})),
    # Further dice
    "steps, the critical as listed, then damage steps": blow(
        "lose_speed: d4, lose_hull: d8",
        f"{STRIKE} then 1 2 3 4 5",
        dice_for(
            *("Anna guns.total 1", "Anna guns.hits 2"),
            *("Bea blow.lose_speed 3", "Bea blow.lose_hull 4", "Bea hurt.lose_speed 5"),
        ),
        bea(hull=40 - 15 - 4, max_speed=22),
        more=f"{HURT}\nguns: {{hits: d6 > 1, total: 14 + d6}}",
    ),
    "every hull_per_turn, then every ends, ship by ship": blow(
        FIRE,
        f"{BURNING}; time then 1 2 3 4 5 4",
        dice_for(
            *("Anna blow.hull_per_turn 1", "Bea blow.hull_per_turn 2", "Bea blow.hull_per_turn 3"),
            *("Anna blow.ends 4", "Bea blow.ends 5", "Bea blow.ends 4"),
        ),
        anna(hull=39, has={"blow": 1}),
        bea(hull=35, has={"blow": 1}),
    ),
    "a ship's effects come in the file's order, with no dice too": blow(
        "hull_per_turn: hull / 2",
        "set Bea has acid 1; set Bea has blow 1; time",
        bea(hull=20 - 10),
        more="  acid: {roll: 2, hull_per_turn: 10}",
    ),
    "poi": blow("lose_hull: d6", f"{STRIKE} poi 4", bea(hull=22)),
    "each attack has its own": Case(
        "Anna f Bea 6 then 2 t Dora r10 6 then 5",
        bea(hull=38),
        unit("Dora", hull=35),
        rules="torpedo_is_the_attack: no\nguns: {heavy_damage: d6}\ntorpedoes: {heavy_damage: d6}",
    ),
    "on a move": Case(
        "Anna aground then 3", anna(max_speed=27), rules="damage_steps: {hurt: {when: hull < 40, lose_speed: d6}}"
    ),
    "on a shot by hand": Case("Anna f Bea damage 14 then 2", bea(max_speed=28), rules=HURT),
    "on set": Case("set Bea hull 5 then 2", bea(max_speed=28), rules=HURT),
    "on a forced line": Case("force hit Bea 14 then 2", bea(max_speed=28), rules=HURT),
    "2d6 is one figure": blow("lose_hull: 2d6", f"{STRIKE} then 1 6", refused("bad_roll")),
    "one too many": blow("lose_hull: d6", f"{STRIKE} then 1 6", fact("further_dice_unused", dice=[6]), bea(hull=25)),
    "one left out is rolled": blow("lose_hull: d6", STRIKE, fact("further_die", rolled=True)),
    "unless we may not": blow("lose_hull: d6", STRIKE, refused("die_needed"), roll=False),
    # Corrections
    "a fix keeps the die": blow("lose_hull: d6", f"{STRIKE} then 4; fix last roll 10", bea(hull=40 - 15 - 4)),
    "or changes it": blow("lose_hull: d6", f"{STRIKE} then 4; fix last then 6", bea(hull=20)),
    "each ship keeps her dice when another's go": blow(
        FIRE,
        f"{BURNING}; time then 1 2 3 4 5 4; void 4",
        anna(hull=40, has={}),
        bea(hull=35, has={"blow": 1}),
    ),
    "and when another's come": blow(
        FIRE,
        "set Bea has blow 2; time then 2 3 5 4; insert 3 set Anna has blow 1",
        bea(hull=35, has={"blow": 1}),
    ),
    "idle dice come back": blow(
        FIRE,
        f"{BURNING}; time then 1 2 3 4 5 4; fix 4 set Anna has blow 0; fix 4 set Anna has blow 1",
        anna(hull=39, has={"blow": 1}),
        roll=False,
    ),
    "they follow a swap": blow(
        "lose_hull: d6", f"{STRIKE} r40 then 4; swap Bea Dora from 3", unit("Dora", hull=22), bea(hull=40), roll=False
    ),
}


@cases(CASES)
def test_ruling(case):
    case.check()


def test_a_note_is_in_her_status():
    assert "Flood the magazine" in str(battle(STRIKE, rules=critical("note: Flood the magazine")).give("status Bea"))


def test_the_log_and_the_export_keep_the_dice_that_were_rolled():
    game = battle(f"{STRIKE}; time", rules=critical(FIRE))
    burnt = 26 - game["Bea"]["hull"]
    assert f"time then {burnt} " in str(game.give("log"))
    again = EmptyTable(roll=False)
    for line in game.battle._desk.export().splitlines():
        again.battle.order(line)
    assert again.state["units"] == game.state["units"]


CAMPAIGN = critical(
    "max_speed: 8, no_guns: yes, lose_speed: 2",
    "damage_steps: {hurt: {when: hull <= 20, max_speed: 15, lose_coefficient: 1}, "
    "shaken: {when: hull = 39, temporary: yes, lose_speed: 5, lose_coefficient: 2, timer: 9}}\ntorpedoes: {salvos: 1}",
)
CARRIED = {  # the first battle's lines, the per cent repaired, and Bea as the second begins
    "a critical ends, and its loss stays": (STRIKE, 0, bea(hull=26, max_speed=28, has={})),
    "a step for good holds, and costs no more": ("hit Bea 20", 0, bea(max_speed=15, coefficient=4, has={"hurt": 1})),
    "a temporary loss is made good": ("hit Bea 1", 100, bea(max_speed=30, coefficient=5, has={})),
    "until she is repaired": ("hit Bea 20", 50, bea(max_speed=30, speed=20, coefficient=4, has={})),
}


@pytest.mark.parametrize("name", CARRIED)
def test_what_a_campaign_carries_over(name):
    lines, repair, check = CARRIED[name]
    battle(f"Bea t Cora r10 1; {lines}", save="first.jsonl", keys={"rules": str(write("own.yaml", CAMPAIGN))})
    outcome = rule(EmptyTable(after=EarlierBattle(Path("first.jsonl"), repair)), "scenario scenario.yaml")
    check(outcome)
    assert outcome.game.give("sequence loose; Bea t Cora r10 1").attack
