"""Smoke, shoals, minefields and barrages, and the risks that ships run in them. rulings.py has the set-up."""

import pytest

from admiral_ref.rules.model.seats import ONLOOKER, REFEREE, seat_of
from admiral_ref.rules.modules.areas import ZONES
from rulings import Case, anna, battle, bea, cases, fact, no, refused, rule, says, state, unit, yours


def areas(*names):
    def check(outcome):
        assert [each["name"] for each in outcome.game.state["areas"]] == list(names)

    return check


def hidden(x=110, y=50, **more):
    return {"minefields": [{"centre": [x, y], "radius": 2, "side": "Blue", "hidden": True, **more}]}


AREAS = {
    "a circle": Case(
        "minefield 55 28 3",
        says("modules_on area_added"),
        fact("area_added", area="minefield #1", x=55, y=28, phases=0),
        state(areas=[{"name": "minefield #1", "centre": [55, 28], "radius": 3, "kind": "minefield", "timer": None}]),
    ),
    "an outline with a timer": Case(
        "shoal Bank 10 10, 30 10, 30 20 timer 1",
        fact("area_added", area="Bank", x=20, y=15, phases=1),
        fact("area_lasts", area="Bank", phases=1),
        state(areas=[{"name": "Bank", "outline": [[10, 10], [30, 10], [30, 20]], "kind": "shoal", "timer": 1}]),
    ),
    "in Italian": Case("campo-minato 5 5 1 durata 2; secca 9 9 1 durata 3", fact("area_lasts", phases=3)),
    "a timer of none is no timer": Case("minefield 5 5 1 timer 0", refused("bad_number")),
    "each kind is numbered": Case(
        "shoal 5 5 1; minefield 5 5 1; shoal 9 9 1", areas("shoal #1", "minefield #1", "shoal #2")
    ),
    "a name that is taken": Case("shoal Bank 5 5 1; shoal Bank 9 9 1", areas("Bank", "Bank #2")),
    "timers count down": Case(
        "shoal A 5 5 1 timer 1; shoal B 5 5 1 timer 2; shoal C 5 5 1; steady; time",
        says("time_phase area_gone area_counted new_turn"),
        fact("area_gone", area="A", phases=0),
        fact("area_counted", area="B", phases=1),
        areas("B", "C"),
    ),
    "to the end": Case("shoal B 5 5 1 timer 2; shoal C 5 5 1; time; time", areas("C")),
    "a hidden field's runs in silence": Case("time", no("area_counted"), keys=hidden(10, 10, timer=2)),
    "and ends": Case("expect areas 1; time; expect areas 0", says(""), keys=hidden(10, 10, timer=1)),
    "a large ship grounds on a shoal": Case(
        "shoal 120 50 5; Anna done", fact("aground", island="shoal #1"), cards={"Anna": {"category": 3}}
    ),
    "a small one crosses it": Case("shoal 120 50 5; Anna done", says("ran_on"), cards={"Anna": {"category": 2}}),
    "by its own figure": Case(
        "Anna done", says("ran_on"), keys={"shoals": [{"centre": [120, 50], "radius": 5, "grounds_from": 5}]}
    ),
    "no other area grounds her": Case("use shoals; minefield 127 50 5; Anna done", says("ran_on")),
    "nor does either block sight": Case("use smoke; shoal 100 70 5; minefield 100 70 5; Anna f Bea 5", bea(hull=30)),
}


@cases(AREAS)
def test_areas(case):
    case.check()


def smoke(lines, *checks):
    return Case(f"use smoke; {lines}", *checks, cards={"Anna": {"category": 3}, "Cora": {"category": 3}})


SMOKE = {
    "on her tower, where she is": smoke(
        "Anna m5 smoke m5",
        fact("smoke_made", unit="Anna", area="smoke #1", radius=6),
        fact("area_lasts", phases=2),
        state(areas=[{"name": "smoke #1", "centre": [105, 50], "radius": 6, "kind": "smoke", "timer": 2}]),
    ),
    "with no position it has no shape": smoke(
        "Cora smoke; Bea f Anna 5", state(areas=[{"name": "smoke #1", "kind": "smoke", "timer": 2}])
    ),
    "it blocks from inside": smoke("Anna smoke; force f Bea 5", fact("overruled", 1, code="no_line_of_sight")),
    "and whatever touches it": smoke(
        "Anna smoke done; place Bea 106 90 e; place Anna 106 10 e; Bea f Anna 5",
        refused("no_line_of_sight.smoke", unit="Bea", target="Anna", blocker="smoke #1"),
    ),
    "a large ship makes none": smoke("Bea smoke", refused("not_able.smoke_category", unit="Bea", limit=3)),
    "twice in a game": smoke("Anna smoke; time; Anna smoke; time; Anna smoke", refused("not_able.smoke_used", limit=2)),
    "it is her attack": smoke("Anna smoke f Bea 5", refused("already_attacked")),
    "so none after one": smoke("Anna f Bea 5 smoke", refused("already_attacked")),
    "nor a change of speed after it": smoke("Anna fumo v25", refused("speed_too_late")),
}


@cases(SMOKE)
def test_smoke(case):
    case.check()


FIELD = "minefield 110 50 2"
RISKS = {
    "she passes": Case(
        f"{FIELD}; Anna m15 mine 3",
        says("moved risk_passed"),
        fact("risk_passed", unit="Anna", area="minefield #1", die="d6", roll=3, rolled=False),
        fact("risk_passed", category=4, total=7, needed=8),
    ),
    "she is struck": Case(
        f"{FIELD}; Anna m15 mine 4 5",
        says("moved risk_struck blast torpedoed hull_lost"),
        fact("blast", die="d8", roll=5, rolled=False, strength=6, damage=11),
        anna(hull=29, max_speed=28, heavy_hits=1),
        areas("minefield #1"),
    ),
    "by a field's own strength": Case(
        "Anna m15 mine 4 5",
        anna(hull=26),
        yours(),
        keys={"minefields": [{"centre": [110, 50], "radius": 2, "strength": 9}]},
        rules="mine_strength: 1",
    ),
    "her tower touches its rim": Case(f"{FIELD}; Anna m8 mine 1", fact("risk_passed", area="minefield #1")),
    "her bow does not count": Case(f"{FIELD}; Anna m7.9", says("moved")),
    "abeam": Case("minefield 110 52 2; Anna done mine 1", fact("risk_passed", area="minefield #1")),
    "and clear abeam": Case("minefield 110 52.1 2; Anna done", says("ran_on")),
    "going north": Case(
        "minefield 100 72 2; place Anna 100 50 n; Anna done mine 1", fact("risk_passed", area="minefield #1")
    ),
    "going astern": Case(
        "minefield 90 50 2; set Anna speed -8; Anna m8 mine 1", fact("risk_passed", area="minefield #1")
    ),
    "on the way to a point": Case(f"{FIELD}; Anna at 120 50 mine 1", fact("risk_passed", area="minefield #1")),
    "which may wreck her": Case(f"{FIELD}; hit Anna 39; Anna at 111 50 mine 6 1", state(active=None), no("warn_short")),
    "on the way to an edge": Case(
        "minefield 100 1 1; place Anna 100 15 e; Anna withdraw mine 1", says("risk_passed withdrew")
    ),
    "which she may never reach": Case(
        "minefield 100 5 1; hit Anna 39; place Anna 100 15 e; Anna withdraw mine 6 1", anna(status="wreck")
    ),
    "not beyond the edge that she is over": Case(
        "minefield 100 0 0.5; measure rough; Anna; place Anna 100 -1 e; withdraw", says("withdrew")
    ),
    "a measurement on the spot runs none": Case("minefield 100 50 2; Anna at 100 50", no("risk_passed risk_struck")),
    "once in an activation": Case(f"{FIELD}; Anna m9 mine 1; m1", says("moved"), roll=False),
    "but again in the next turn": Case(
        f"{FIELD}; Anna v10 m10 mine 1; time; Anna m5", refused("die_needed", owner="Anna", purpose="risk"), roll=False
    ),
    "and for each ship": Case(
        f"{FIELD}; place Bea 100 51 e; Anna done mine 1; Bea done mine 2", fact("risk_passed", area="minefield #1")
    ),
    "in the order that she came to them": Case(
        f"minefield Far 116 50 1; {FIELD}; Anna m20 mine 1 mine 2",
        fact("risk_passed", area="minefield #1", roll=1),
        fact("risk_passed", 1, area="Far", roll=2),
    ),
    "an area elsewhere hides none": Case(
        f"minefield 10 10 1; {FIELD}; Anna m20 mine 1", fact("risk_passed", area="minefield #2")
    ),
    "a wreck meets no more": Case(
        f"minefield 116 50 1; {FIELD}; hit Anna 39; Anna m20 mine 6 1", anna(status="wreck"), roll=False
    ),
    "a grounding comes first": Case(
        f"{FIELD}; island 120 50 5; Anna done mine 1", says("ran_on aground hull_lost risk_passed")
    ),
    "the blast's die is asked for": Case(
        f"{FIELD}; Anna m15 mine 4", refused("die_needed", owner="Anna", die="d8", purpose="blast"), roll=False
    ),
    "or rolled": Case(f"{FIELD}; Anna m15 mine 4", fact("blast", rolled=True)),
    "a blast's die is checked even if it is not needed": Case(
        f"{FIELD}; Anna m15 mine 1 9", refused("bad_roll", die="d8")
    ),
    "the dice of a run-out follow the next line": Case(f"{FIELD}; Anna; Bea mine 4 5", anna(hull=29), bea(hull=40)),
    "but not those after the next ship's leg": Case(
        f"{FIELD}; Anna; Bea m1 mine 4 5", refused("die_needed", owner="Anna"), roll=False
    ),
    "nor after her done": Case(f"{FIELD}; Anna; Bea done mine 4 5", refused("die_needed", owner="Anna"), roll=False),
    "each of the two then has her own": Case(
        f"{FIELD}; minefield 102 90 1; Anna; Bea mine 4 5 m1 mine 4 1", anna(hull=29), bea(hull=33), roll=False
    ),
    "the dice may follow steady": Case(f"{FIELD}; steady mine 4 5", anna(hull=29), no("dice_unused")),
    "or time": Case(f"{FIELD}; time mine 4 5", anna(hull=29)),
    "dice that nothing needs": Case(f"{FIELD}; steady mine 1 mine 4 5", fact("dice_unused"), anna(hull=40)),
    "a ship's own lie idle": Case('use mines; Anna m5 mine 6 6 for "Anna" in "Gone"', says("moved dice_unused")),
    "whatever the area is now called": Case(f'{FIELD}; Anna m15 mine 6 6 per "Anna" in "Gone"', anna(hull=28)),
    "each area keeps its own": Case(
        f'minefield Far 116 50 1; {FIELD}; Anna m20 mine 2 for "Anna" in "Far" mine 1 for "Anna" in "minefield #1"',
        fact("risk_passed", roll=1),
    ),
    "another's are not hers": Case(
        f'{FIELD}; Anna m15 mine 6 6 for "Bea" in "minefield #1"', refused("die_needed"), roll=False
    ),
    "a field that we do not know": Case(
        "use mines; Cora mine 4 5", fact("risk_struck", unit="Cora"), unit("Cora", hull=29)
    ),
    "with our dice": Case(
        "use mines; Cora mina", fact("risk_struck", rolled=True), cards={"Cora": {"category": 5}}, rules="risk_from: 6"
    ),
    "after her move is done": Case("use mines; Anna done mine 4 5", anna(hull=29), state(active=None)),
    "dice before the leg are not the leg's": Case(f"{FIELD}; Anna mine 1 m15", refused("die_needed"), roll=False),
    "it is too late for a new speed": Case("use mines; Cora mine 1 v25", refused("speed_too_late")),
}


@cases(RISKS)
def test_running_a_risk(case):
    case.check()


def unforeseen(lines, *checks):
    """Make a case in which our own die is sure to strike Anna, and slow her from 30 knots to 28."""
    return Case(f"{FIELD}; Anna v30 {lines}", *checks, rules="risk_from: 0")


SLOWED = {
    "a later leg is cut short": unforeseen("m15 m15", fact("moved", 1, cm=13), anna(x=128)),
    "one that still fits is whole": unforeseen("m15 m13", fact("moved", 1, cm=13), no("step_lost")),
    "a turn that she can no longer make is dropped": unforeseen(
        "m20 p m10 p", fact("step_lost", code="turn_too_soon"), anna(heading=67.5)
    ),
    "a measured point stands": unforeseen("m15 at 130 50", anna(x=130)),
    "a bad die is still refused": unforeseen("m15 f Bea 11", refused("bad_roll")),
    "and so is a line that was never legal": unforeseen("m15 m16", refused("move_too_far")),
    "nor is one with a step that was never legal": unforeseen("m15 p p", refused("turn_too_soon")),
    "her own dice she could foresee": unforeseen("m15 mine 4 5 m15", refused("move_too_far", left=13)),
}


@cases(SLOWED)
def test_a_line_that_our_die_upsets(case):
    case.check()


HIDDEN = {
    "we throw for it without a word": Case(
        "Anna m15", says("moved"), areas(), keys=hidden(), rules="risk_from: 11", roll=False
    ),
    "a strike reveals it": Case(
        "dice real; Anna m15",
        fact("risk_struck", area="minefield #110-50", rolled=True),
        fact("mines_revealed", area="minefield #110-50"),
        areas("minefield #110-50"),
        keys=hidden(),
        rules="risk_from: 0",
    ),
    "given dice are used": Case(
        "Anna m15 mine 4 5", fact("blast", rolled=False), anna(hull=29), keys=hidden(name="Trap")
    ),
    "and it alone is revealed": Case(
        "Anna m15 mine 4 5",
        areas("Trap"),
        keys={"minefields": [*hidden(name="Trap")["minefields"], *hidden(10, 10)["minefields"]]},
    ),
    "a die that passes names no field": Case("Anna m15 mine 1", fact("risk_passed", area="a minefield"), keys=hidden()),
}


@cases(HIDDEN)
def test_hidden_minefields(case):
    case.check()


def test_only_its_own_side_knows_of_a_hidden_field():
    desk = battle(keys=hidden()).battle._desk
    seats = (seat_of(0), seat_of(1), REFEREE, ONLOOKER)
    assert [len(ZONES.of(desk.view(seat).game)) for seat in seats] == [0, 1, 0, 0]


def test_a_hidden_fields_dice_are_new_in_each_turn_and_for_each_purpose():
    throws = set()
    for seed in range(4):
        game = battle(keys=hidden(), rules="risk_die: d8\nrisk_from: 0", seed=seed)
        first = [each.roll for each in rule(game, "Anna m15").facts if each.key in ("risk_struck", "blast")]
        game.give("undo; place Anna 80 50 e; time")
        later = next(each.roll for each in rule(game, "Anna m15").facts if each.key == "risk_struck")
        throws.add((first[0] == first[1], first[0] == later))
    assert (False, False) in throws


def laying(lines, *checks):
    return Case(f"use mines; {lines}", *checks, cards={"Anna": {"mines": 2}, "Cora": {"mines": 1}})


LAYING = {
    "3 cm astern of her stern": laying(
        "Anna m10 lay",
        fact("mines_laid", unit="Anna", area="minefield #1", radius=3, astern=8),
        state(areas=[{"name": "minefield #1", "centre": [102, 50], "radius": 3, "kind": "minefield", "timer": None}]),
        anna(mines=1, attacked=True),
    ),
    "on the tape": laying("Cora posa", areas("minefield #1"), unit("Cora", mines=0)),
    "only what she carries": laying("Cora lay; time; Cora lay", refused("not_able.no_mines", unit="Cora")),
    "it is a risk to herself": laying("Anna lay done; time; place Anna 80 50 e; Anna done mine 4 5", anna(hull=29)),
}


@cases(LAYING)
def test_laying_mines(case):
    case.check()


def barrage(lines, *checks, **set_up):
    return Case(f"use barrage; {lines}", *checks, **set_up)


def strip(outcome):
    return sorted(outcome.game.state["areas"][0]["outline"])


CROSSING = "place Bea 90 60 e; Anna barrage port"
BARRAGES = {
    "it empties her tubes": barrage(
        "Anna barrage port",
        says("barrage_launched area_lasts timer_started"),
        fact("barrage_launched", unit="Anna", area="barrage #1", beam="port", width=6, length=20),
        fact("area_lasts", phases=2),
        anna(timers={"reload": 3}, attacked=True),
    ),
    "which must be ready": barrage("set Anna reload 1; Anna barrage port", refused("reloading")),
    "and must be there": barrage("Anna barrage port", refused("no_torpedoes"), cards={"Anna": {"torpedo": 0}}),
    "it strikes with her torpedo, and is gone": barrage(
        f"{CROSSING}; Bea m10 mine 4 5",
        fact("blast", strength=10),
        fact("area_gone", area="barrage #1", phases=0),
        areas(),
    ),
    "it stays if it misses": barrage(f"{CROSSING}; Bea m10 mine 3", fact("risk_passed"), areas("barrage #1")),
    "a new one of the same name is a new risk": barrage(
        f"{CROSSING}; Bea m10 mine 4 5; place Cora 108 50 e; force Cora barrage port; force Bea m8 mine 1",
        fact("risk_passed", area="barrage #1"),
    ),
    "what she met before stays met": barrage(
        f"minefield 100 60 9; {CROSSING}; Bea m10 mine 1 mine 4 5; m1", says("moved"), areas("minefield #1")
    ),
    "it is no risk to her": barrage("Anna barrage port m1", no("risk_passed risk_struck")),
    "but it is to a friend": barrage("Anna barrage sb; place Cora 90 40 e; Cora m10 mine 4 5", unit("Cora", hull=25)),
    "dice that name her are for her barrage": barrage(
        f"minefield 93 60 1; {CROSSING}; Bea m10 mine Anna 2 mine 1",
        fact("risk_passed", area="minefield #1", roll=1),
        fact("risk_passed", 1, area="barrage #1", roll=2),
    ),
    "on the tape, name the ship": barrage("Cora barrage port; Dora mine Cora 4 5", unit("Dora", hull=25), areas()),
    "of two, the one that she has yet to meet": barrage(
        "Cora barrage port; force barrage sb; Dora mine Cora 1; mine Cora 1", fact("risk_passed", area="barrage #2")
    ),
    "and then the first again": barrage(
        "Cora barrage port; Dora mine Cora 1; mine Cora 1", fact("risk_passed", area="barrage #1")
    ),
    "she must have launched one": barrage(
        "Anna barrage port; Dora mine Cora 4 5", refused("not_able.no_barrage", unit="Dora", maker="Cora")
    ),
    "and is safe from her own": barrage("Cora barrage port mine Cora 4 5", refused("not_able.no_barrage")),
    "forced, it has her strength": barrage("force Dora mine Cora 4 5", unit("Dora", hull=25), no("area_gone")),
}


@cases(BARRAGES)
def test_barrages(case):
    case.check()


@pytest.mark.parametrize(
    ("words", "south", "north"), [("port p sx sinistra", 50, 70), ("starboard sb dx destra dritta", 30, 50)]
)
def test_a_barrage_runs_out_from_her_tower_on_the_beam_named(words, south, north):
    game = battle("use barrage")
    for word in words.split():
        assert strip(rule(game, f"Anna sbarramento {word}")) == [[97, south], [97, north], [103, south], [103, north]]
        game.give("undo")
