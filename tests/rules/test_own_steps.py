"""Shots under an owner's formulas and card values. rulings.py has the set-up."""

import csv
import io
from fractions import Fraction

import pytest

from admiral_ref import FileError
from admiral_ref.desk.desk import Pending
from admiral_ref.rules.model.seats import REFEREE
from rulings import Case, anna, battle, bea, cases, fact, modifiers, no, refused, state, unit
from support import CARD, admiral, scenario, write

ARMED = {"Anna": {"planes": 4, "secondary": {"coefficient": 2, "die": "d8"}}}
BOX = "modules: [aircraft, secondaries, barrage]\n"
# Each weapon's key, its order against Bea with no modifier, and its strength.
WEAPONS = {
    "guns": ("Anna fire Bea r40", 5),
    "torpedoes": ("Anna torpedo Bea r10", 10),
    "secondary": ("Anna secondary Bea r40", 2),
    "planes": ("Anna planes Bea", 4),
}


def shot(**figures):
    return fact("shot", **figures)


def steps_of(key, order, strength):
    """Return the cases of one weapon. By our rules a 6 is a heavy hit for its total, with any of them."""

    def case(steps, dice, *checks):
        return Case(f"{order} {dice}", *checks, rules=f"{BOX}{key}: {{{steps}}}", cards=ARMED)

    total = strength + 6
    table = {
        "may_fire holds": case("may_fire: target_armour = 5", 6, shot(total=total, damage=total)),
        "may_fire fails": case("may_fire: target_armour < 5", 6, refused("not_able")),
        "total": case("total: roll x 3 + d4", "6 then 2", shot(total=20, damage=20), bea(hull=20)),
        "a miss throws no more": case(
            "hits: roll > 6, heavy: d6 > 1", 6, shot(severity="miss"), no("further_die"), bea(hull=40, max_speed=30)
        ),
        "hits replaces our miss": case("hits: yes", "1 mod -1", fact("hull_lost")),
        "heavy": case("heavy: roll = 5, heavy_damage: 9", "5 mod -1", shot(severity="heavy", damage=9)),
        "only the light damage": case(
            "heavy: no, heavy_damage: d4, light_damage: d8", "6 then 7", shot(severity="light", damage=7)
        ),
        "only the heavy damage": case("heavy_damage: total + d4, light_damage: d8", "6 then 3", shot(damage=total + 3)),
        "damage is rounded up": case("heavy_damage: 10 / 3", 6, bea(hull=36)),
        "a hit for 0 is a hit": case("heavy_damage: 3 - roll", 6, shot(damage=0), bea(hull=40, heavy_hits=1)),
        "critical": case("critical: roll = 6", "6 crit 4", bea(coefficient=3)),
        "no critical": case("critical: no", "8 crit 4", fact("crit_unused"), bea(coefficient=5)),
        "critical sees her before the hit": case("critical: target_hull = 40", "6 crit 4", bea(coefficient=3)),
        "no critical on a wreck": case("heavy_damage: 40, critical: yes", 6, no("critical_hit"), bea(status="wreck")),
    }
    return {f"{key}: {name}": each for name, each in table.items()}


QUARTERS = "guns: {total: roll + 10 x ahead + 20 x astern}"
SALVOS = f"{BOX}torpedo_reload: 0\ntorpedoes: {{salvos: category / 2, hits: roll > 1}}"
TUBES = "Anna t Bea r10 1; time; initiative Red"
INITIATIVE = "initiative_modifier: 100 x admiral + 10 x ships + fastest / 10"
CREW = "card_values: {crew: coefficient / 2, half: crew x 2}\nguns: {total: crew x 10 + half, heavy_damage: 1}"

CASES = {
    **{name: case for key, weapon in WEAPONS.items() for name, case in steps_of(key, *weapon).items()},
    "a torpedo for 0 still slows": Case(
        "Anna t Bea r10 6", bea(hull=40, max_speed=28), rules="torpedoes: {heavy_damage: 0}"
    ),
    "the guns' steps are not the torpedoes'": Case("Anna t Bea r10 6", shot(total=16), rules="guns: {total: 1}"),
    "an attack that may not be made is not spent": Case(
        "expect refusal not_able: Anna f Bea 6 r4; Anna f Bea 6", bea(hull=29), rules="guns: {may_fire: range > 5}"
    ),
    "the referee may force it": Case("force Anna f Bea 6", bea(hull=29), rules="guns: {may_fire: no}"),
    # Bow and stern
    "bow": Case("Anna f Dora 1 r40 bow", shot(total=11, end_on=True), modifiers(("end-on", -2)), rules=QUARTERS),
    "stern": Case("Anna f Dora 1 r40 end-on stern", shot(total=21), rules=QUARTERS),
    "prua": Case("Anna f Dora 1 r40 prua", shot(total=11), rules=QUARTERS),
    "poppa": Case("Anna f Dora 1 r40 poppa", shot(total=21), rules=QUARTERS),
    "neither on the beam": Case("Anna f Bea 1", shot(total=1), rules=QUARTERS),
    "ahead by positions": Case("place Bea 140 60 0; Anna f Bea 1", shot(total=11), rules=QUARTERS),
    "astern by positions": Case("place Bea 60 40 0; Anna f Bea 1", shot(total=21), rules=QUARTERS),
    "positions settle a bare end-on": Case("place Bea 60 40 0; Anna f Bea 1 end-on", shot(total=21), rules=QUARTERS),
    "a bare end-on": Case("Anna f Dora 1 r40 end-on", refused("arc_needed"), rules=QUARTERS),
    "which force cannot settle": Case("force Anna f Dora 1 r40 end-on", refused("arc_needed"), rules=QUARTERS),
    "will do if both are alike": Case(
        "Anna f Dora 1 r40 end-on", shot(total=8), rules="guns: {total: roll + 7 x (ahead or astern)}"
    ),
    "and is asked about if that cannot be worked out": Case(
        "Anna f Dora 1 r40 end-on", refused("arc_needed"), rules="guns: {total: d100 x d100 x d100 / 1000 + ahead}"
    ),
    "bow is end-on in a plain game": Case("Anna f Dora 6 r40 bow", shot(total=9)),
    "bow and beam": Case("Anna f Dora 6 r40 bow beam", refused("bad_order.twice")),
    # Salvos, reloading, sinking and the initiative
    "her last salvo": Case(f"{TUBES}; Anna t Bea r10 5", fact("salvos_left", left=0), rules=SALVOS),
    "and no more": Case(f"{TUBES}; {TUBES}; Anna t Bea r10 5", refused("no_torpedoes"), rules=SALVOS),
    "a barrage is a salvo": Case(
        f"Anna barrage port; time; initiative Red; {TUBES}; Anna t Bea r10 5", refused("no_torpedoes"), rules=SALVOS
    ),
    "and needs one": Case(f"{TUBES}; {TUBES}; Anna barrage port", refused("no_torpedoes"), rules=SALVOS),
    "salvos can be set": Case("set Anna salvos 0; Anna t Bea r10 5", refused("no_torpedoes"), rules=SALVOS),
    "reload": Case("Anna t Bea r10 5 then 2", anna(timers={"reload": 6}), rules="torpedo_reload: category + d3"),
    "no reload": Case("Anna t Bea r10 5", anna(timers={}), rules="torpedo_reload: 1 - category"),
    "sinking": Case("hit Bea 40 then 3", bea(timers={"sinking": 4}), rules="sinking: card_hull / 50 + d3"),
    "initiative": Case(
        "set Anna admiral 2; hit Dora 40; set Bea max 15; initiative 1 6",
        fact("initiative_roll", bonus=223, total=224),
        fact("initiative_roll", 1, bonus=12, total=18),
        state(to_play="Red"),
        rules=INITIATIVE,
        start="",
    ),
    # Modifiers
    "a modifier's value": Case("Anna f Bea 6", modifiers(("pace", -2)), rules="modifiers: {pace: {value: -speed / 8}}"),
    "its condition": Case(
        "Anna f Bea 6",
        modifiers(("near", 1)),
        rules="modifiers: {near: {value: 1, when: range <= 40}, far: {value: 2, when: range > 40}}",
    ),
    "its weapon": Case(
        "Anna t Bea r10 6",
        modifiers(("big", 4)),
        rules="modifiers: {big: {value: target_category, weapon: torpedo}, pace: {value: speed}}",
    ),
    "a range between two spans": Case(
        "Anna f Bea 6 r40.5",
        modifiers(("far", 2)),
        rules="modifiers: {near: {value: 1, when: {range: 21-40}}, far: {value: 2, when: {range: 41-60}}}",
    ),
    "a percentage between two spans": Case(
        "set Bea hull 29; Anna f Bea 6",  # 72.5%
        modifiers(("fit", 2)),
        rules="modifiers: {hurt: {value: 1, when: {target_hull_percent: 0-72}},"
        " fit: {value: 2, when: {target_hull_percent: 73-100}}}",
    ),
    "a damage step with no timer counts from then on": Case(
        "hit Anna 10; time; initiative Red; Anna f Bea 6",
        modifiers(("shaken", -1)),
        rules="damage_steps: {battered: {when: {hull_percent: 0-75}, lose_speed: 1}}\n"
        "modifiers: {shaken: {value: -1, when: {attacker_has: battered}}}",
    ),
    # Card values
    "defaults, from the printed card": Case("set Anna coefficient 1; Anna f Bea 6", shot(total=36), rules=CREW),
    "a scenario's": Case("Anna f Bea 6", shot(total=84), rules=CREW, cards={"Anna": {"crew": 7}}),
    "one that is set": Case("set Anna half 1; Anna f Bea 6", shot(total=31), rules=CREW),
    "her JSON": Case("set Cora crew -1", unit("Cora", card_values={"crew": -1, "half": -2}), rules=CREW),
    "expect": Case("expect Anna crew 4", refused("expect_failed"), rules=CREW),
    # What is ours is marked
    "our bounce": Case(
        "Anna f Bea 6",
        shot(damage=1, ours=[("", "bounce_damage"), ("", "bands")]),
        rules="light_share: 1/2",
        cards={"Bea": {"armour": 11}},
    ),
    "our torpedo": Case(
        "Anna t Bea r10 7",
        shot(damage=17, ours=[("", "torpedoes.heavy_damage")]),
        rules="damage_table: {1+: {light: 3, heavy: 6}}",
    ),
    "our half of a critical": Case(
        "Anna f Bea 9 crit 6",
        fact("partly_ours", effects=["repeat_damage"]),
        bea(hull=40 - 14 - 14 - 5),
        rules="criticals: {magazine: {roll: 6, lose_hull: 5}}",
    ),
}


@cases(CASES)
def test_ruling(case):
    case.check()


OLDER_SETTINGS = {
    "guns: {total: 1}": ["total: add"],
    "guns: {hits: 1}": ["miss_at: 0"],
    "guns: {heavy: 1}": ["severity_from: die"],
    "guns: {heavy_damage: 1}": ["heavy_share: 1", "damage_table: {1+: {light: 3, heavy: 6}}"],
    "guns: {light_damage: 1}": ["light_share: 1", "bounce_damage: 1", "damage_table: {1+: {light: 3, heavy: 6}}"],
    "guns: {critical: 1}": ["critical_from: {d6: 5}"],
    "torpedoes: {hits: 1}": ["torpedo_miss_at: 0"],
    "torpedoes: {heavy_damage: 1}": ["torpedo_least_damage: 1"],
    "planes: {critical: 1}": ["planes_critical_from: 9"],
    "initiative_modifier: 1": ["initiative_adds_admiral: no"],
}


@pytest.mark.parametrize("step", OLDER_SETTINGS)
def test_a_step_and_its_older_setting_are_refused_together(step):
    for setting in OLDER_SETTINGS[step]:
        with pytest.raises(FileError, match=f"rules.yaml:2: .*`{setting.partition(':')[0]}`, which line 1"):
            battle(rules=f"{setting}\n{step}")


def test_the_prompt_asks_for_the_quarter_and_then_for_each_further_die():
    game = battle(rules="guns: {total: roll + 10 x ahead + 20 x astern, heavy_damage: total + d3 + 2d4}")
    desk, asked = game.battle._desk, []
    reply = desk.submit(REFEREE, "Anna f Dora 6 r40 end-on", "everything")
    for answer in ("s", "3", "7"):
        assert isinstance(reply, Pending)
        asked.append(reply.question.kind)
        reply = desk.answer(reply, answer)
    assert asked == ["quarter", "die", "die"]
    assert game["Dora"]["hull"] == 40 - 36


def look_up(*arguments, rules, status=0):
    return admiral(*arguments, "--rules", write("rules.yaml", rules), "--json", status=status).json


def test_damage_and_odds_take_the_quarter():
    for flag, total in (("--bow", 17), ("--stern", 27)):
        assert look_up("damage", "Zara", "Ajax", 40, 7, flag, rules=QUARTERS)["total"] == total
        assert look_up("odds", "Zara", "Ajax", "--range", 40, flag, rules=QUARTERS)["faces"][6]["total"] == total
    for command in ("damage", "odds"):
        found = look_up(command, "Zara", "Ajax", "--range", 40, "--end-on", rules=QUARTERS, status=1)
        assert found["error"]["code"] == "arc_needed"


def test_damage_takes_further_dice_and_gives_their_odds():
    rules = "guns: {hits: d4 > 1, heavy: yes, heavy_damage: 2d6, critical: no}"
    assert look_up("damage", "Zara", "Ajax", 40, 7, "--then", "2 11", rules=rules)["damage"] == 11
    assert look_up("damage", "Zara", "Ajax", 40, 7, "--then", "5", rules=rules, status=1)["error"]["code"] == "bad_roll"
    found = look_up("odds", "Zara", "Ajax", "--range", 40, "--target-hull", 12, "--turns", 1, rules=rules)
    assert Fraction(found["expected_damage"]["fraction"]) == Fraction(3, 4) * 7
    assert Fraction(found["wreck_within"][0]["fraction"]) == Fraction(3, 4) / 36


def test_the_odds_say_when_there_are_too_many_cases():
    rules = "guns: {heavy_damage: d100 x d100 x d100 / 1000 + roll}"
    assert look_up("odds", "Zara", "Ajax", "--range", 40, rules=rules, status=1)["error"]["code"] == "bad_formula"


def test_a_batch_takes_the_quarter_and_further_dice():
    rules = write("rules.yaml", "guns: {total: roll + 10 x ahead + 20 x astern, heavy_damage: total + d3 + 2d4}")
    rows = [f"Zara,Ajax,40,4,{each}" for each in ("bow,1 2", "poppa,3 8", "no,", "yes,1 2", "no,4 2")]
    shots = write("shots.csv", "\n".join(["attacker,target,range,roll,end_on,further_dice", *rows]))
    found = list(csv.DictReader(io.StringIO(admiral("batch", shots, "--rules", rules, status=None).out)))
    rolled = sum(map(int, found[2]["further_dice"].split()))
    assert [row["damage"] for row in found] == ["17", "35", str(4 + rolled), "", ""]
    assert ["arc_needed" in str(found[3]), "bad_roll" in str(found[4])] == [True, True]


PENETRATION = "card_values: {penetration: required}\nguns: {total: penetration x 10 + target_penetration}"


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("cards.yaml", "classes: {Zara: {penetration: 2}}\nships: {Ajax: {penetration: 1}}"),
        ("cards.csv", "name,penetration\nZara,2\nAjax,1"),
    ],
)
def test_a_required_value_comes_from_a_file_of_cards(name, cards):
    ships = ("--ships", write(name, cards))
    assert look_up("damage", "Zara", "Ajax", 40, 7, *ships, rules=PENETRATION)["total"] == 21
    error = look_up("damage", "Zara", "Exeter", 40, 7, *ships, rules=PENETRATION, status=1)["error"]
    assert error["code"] == "house_card"
    assert "Exeter: penetration" in error["message"].replace("`", "")


def test_calc_takes_a_card_value_as_a_word():
    rules = write("rules.yaml", PENETRATION)
    assert "= 43" in admiral("calc", "--rules", rules, stdin="Zara penetration 4 f Ajax penetration 3 r40 7").out


BARE = "house: no\nbands: {d6: {all: 50}, d8: {all: 50}, d10: {all: 50}, d12: {all: 50}}"
FROM_NOTHING = {
    "no modifier, and no critical": Case(
        "set Bea speed 0; Anna f Bea 10 r5", modifiers(), shot(damage=15, critical=None), rules=BARE
    ),
    "no miss": Case("Anna f Bea 1 mod -2", shot(severity="light", damage=2), rules=BARE),
    "no bounce": Case("Anna f Bea 5", shot(damage=5), rules=BARE, cards={"Bea": {"armour": 11}}),
    "no timers of ours": Case("set Bea fire 1", refused("bad_order.field"), rules=BARE),
    "no ship of ours": Case("add Red Zara", refused("house_card"), rules=BARE),
    "what every game needs stays": Case("Anna", anna(speed=20), rules=BARE),
}


@cases(FROM_NOTHING)
def test_house_no(case):
    case.check()


def test_house_no_needs_bands():
    with pytest.raises(FileError, match=r"rules.yaml:1: .*bands"):
        battle(rules="house: no")


def test_house_no_lists_every_ship_that_lacks_a_value_and_counts_one_equal_to_ours():
    own = {"hull": 43, "armour": 5, "coefficient": 5, "die": "d10"}  # as ours for Zara, who has no tubes
    red = [{"name": "Zara", "card": own}, {"name": "Pola"}]
    blue = [{"name": "Ajax", "card": own}, {"name": "Bea", "card": CARD}]
    script = f'scenario "{scenario(red, blue)}"'
    told = admiral("run", "-", "--rules", write("rules.yaml", BARE), stdin=script, status=None).err
    assert [each for each in ("house_card", "Zara", "Pola", "Ajax", "Bea") if each in told] == [
        "house_card",
        "Pola",
        "Ajax",
    ]


def test_a_ship_with_our_card_among_the_owners_is_listed_and_marked():
    ships = write("cards.yaml", "ships: {Zara: {hull: 18}}")
    script = "side Red: Zara\nside Blue: Pola\nsequence loose\nZara fire Pola 7 range 40"
    listed, ruling = admiral("run", "-", "--ships", ships, stdin=script).out.split("fires at")
    assert "With our cards (house), and not yours: Pola" in listed
    assert "Pola's card" in ruling
    assert "Zara's card" not in ruling
