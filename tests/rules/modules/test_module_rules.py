"""Evasion, forts, aircraft, secondary guns, squadrons, night and missions. rulings.py has the set-up."""

import re

import pytest
from rich.color import Color

from admiral_ref.analysis.standing import briefing, overview, unit_notes
from admiral_ref.rules.model.seats import ONLOOKER
from admiral_ref.rules.modules.forts import Forts
from rulings import Case, Outcome, anna, battle, bea, cases, fact, modifiers, no, refused, rule, says, state

PLANES = {"Anna": {"planes": 3}, "Cora": {"planes": 1}}
SECONDARY = {"Anna": {"secondary": {"coefficient": 2, "die": "d6"}}}


def evasion(lines, *checks, **set_up):
    return Case(f"use evasion; {lines}", *checks, **set_up)


EVASION = {
    "three quarters, unrounded": evasion(
        "Anna v15 evade", fact("evades", unit="Anna", cm=11.25), anna(markers={"evading": None})
    ),
    "and she runs that": evasion("Anna evasiva done", anna(x=115)),
    "too slow": evasion("Anna v14 evade", refused("not_able.evade_slow", unit="Anna", limit=15)),
    "after a leg": evasion("Anna m1 evade", refused("not_able.evade_late", unit="Anna")),
    "no new speed after it": evasion("Anna evade v25", refused("speed_too_late")),
    "a jammed rudder": evasion("set Anna rudder 1; Anna evade", refused("not_able.evade_jammed", critical="rudder")),
    "both spoil a shot": evasion("Bea evade; Anna evade f Bea 5", modifiers(("evading", -2), ("own evasion", -2))),
    "hers alone": evasion("Anna evade f Bea 5", modifiers(("own evasion", -2)), fact("shot", total=8)),
    "a low die of guns still hits": evasion("Bea evade; Anna f Bea 3", bea(hull=37)),
    "it lasts into the next turn": evasion("Bea evade; time; Anna f Bea 5", modifiers(("evading", -2))),
    "until her next go": evasion("mark Bea oil; Bea evade; time; steady", bea(markers={"oil": None})),
    "another marker is not evasion": evasion("mark Bea oil; Anna f Bea 5", modifiers()),
    "a torpedo misses on 3": evasion(
        "Bea evade; Anna t Bea r9 3", fact("shot", severity="miss", misses_up_to=3), modifiers()
    ),
    "and hits on 4": evasion("Bea evade; Anna t Bea r9 4", bea(hull=26)),
    "or on 1, if she is not evading": evasion("Anna evade t Bea r9 1", bea(hull=29)),
    "planes miss on the higher figure": evasion(
        "use aircraft; Bea evade; Anna planes Bea 4", bea(hull=40), cards=PLANES
    ),
    "the user's modifier replaces ours": evasion(
        "Anna evade f Bea 5",
        modifiers(("Own_Evasion", -1)),
        rules="modifiers: {Own_Evasion: {value: -1, when: {attacker_has: evading}}}",
    ),
    "by its Italian name too": evasion(
        "Bea evade; Anna evade f Bea 5",
        modifiers(),
        rules="modifiers: {in evasiva: {value: 1, when: {die: d6}}, evasiva propria: {value: 1, when: {die: d8}}}",
    ),
    "a modifier of 0 is none": evasion("Anna evade f Bea 5", modifiers(), rules="own_evasion_modifier: 0"),
}


@cases(EVASION)
def test_evasion(case):
    case.check()


FORT = {"Bea": {"fixed": True, "speed": 0}}


def fort(lines, *checks, **set_up):
    return Case(lines, *checks, cards=FORT, **set_up)


FORTS = {
    "it cannot move, even by force": fort("force Bea m1", refused("not_able.fixed", unit="Bea")),
    "nor be measured elsewhere": fort("Bea at 100 90", refused("not_able.fixed")),
    "nor evade": fort("use evasion; force Bea evade", refused("not_able.fixed")),
    "nor withdraw": fort("use missions; force Bea withdraw north", refused("not_able.fixed")),
    "nor meet a mine": fort("use mines; Bea mine 1", refused("not_able.fixed")),
    "it may end its go": fort("Bea done", says("")),
    "it fires all round": fort(
        "place Bea 100 90 n; Bea f Anna 5", modifiers(), fact("shot", end_on=False, bearing=None)
    ),
    "on the tape too": fort("Bea f Cora r40 end-on 5", modifiers()),
    "so no arc is assumed": fort("Bea f Cora r40 5", fact("shot", assumed=["clear"])),
    "a ship still has arcs": fort("place Anna 100 50 n; Anna f Bea 5", modifiers(("end-on", -2)), bea(hull=32)),
    "it is no stopped target": fort("Anna f Bea 5", modifiers(), bea(hull=30)),
    "but a stopped ship is": fort("set Anna speed 0; Bea f Anna 5", modifiers(("target stopped", 2))),
    "it cannot be raked": fort(
        "Anna f Bea raking 5", modifiers(), rules="modifiers: {raking: {value: 2, when: {target_arc: end-on}}}"
    ),
    "its island hides nothing from it": fort("island 100 90 9; Bea f Anna 5", anna(hull=30)),
    "nor it from others": fort("island 100 95 5; Anna f Bea 5", bea(hull=30)),
    "another island does": fort("island 100 70 5; Anna f Bea 5", refused("no_line_of_sight")),
    "and so does a ship's": fort("island 100 50 2; Anna f Bea 5", refused("no_line_of_sight")),
    "smoke over it does too": Case(
        "use smoke; place Cora 100 92 e; Cora smoke; Anna f Bea 5",
        refused("no_line_of_sight.smoke"),
        cards=FORT | {"Cora": {"category": 1}},
    ),
    "it stands ashore with no warning": fort("island 100 90 9; place Bea, Dora 100 90 e", no("warn_on_island")),
    "no torpedo is aimed at it": fort("Anna t Bea r9 5", refused("not_able.ashore", unit="Anna", target="Bea")),
    "unless by force": fort("force Anna t Bea r9 5", says("forced overruled shot torpedoed hull_lost timer_started")),
    "it may launch one": fort("Bea t Anna r9 end-on 5", anna(hull=25)),
    "it has no rudder": fort("Anna f Bea 9 c2", fact("spared", unit="Bea"), bea(timers={})),
    "nor boilers": fort("Anna f Bea 9 c5", says("shot hull_lost critical spared")),
    "but it burns": fort("Anna f Bea 9 c3", bea(timers={"fire": 3})),
    "a ship is not spared": fort("Bea f Anna 9 c2", anna(timers={"rudder": 2})),
    "it leaves no wreck": fort(
        "set Bea fire 2; mark Bea oil; set Bea hull 0",
        fact("destroyed", unit="Bea"),
        bea(status="sunk", hull=0, timers={}, markers={}),
    ),
    "a ship still does": fort("hit Anna 40", anna(status="wreck")),
}


@cases(FORTS)
def test_forts(case):
    case.check()


def planes(lines, *checks, **set_up):
    return Case(f"use aircraft; {lines}", *checks, cards=PLANES | {"Bea": {"armour": 20}}, **set_up)


AIRCRAFT = {
    "above her category it hits, whatever her armour": planes(
        "Anna planes Bea 5",
        fact(
            "shot", weapon="planes", die="d10", base=3, damage=8, severity="heavy", range=40, band=None, critical=None
        ),
        anna(timers={"rearm": 2}, planes=3),
        bea(max_speed=30),
    ),
    "her category misses": planes("Anna aerei Bea 4", fact("shot", severity="miss", misses_up_to=4), anna(planes=3)),
    "a 1 costs planes": planes("Anna planes Bea 1", fact("planes_lost", unit="Anna", left=2)),
    "and weakens the next strike": planes("Anna planes Bea 1; time; time; Anna planes Bea 5", fact("shot", damage=7)),
    "a 1 of guns costs none": planes("Anna f Bea 1", anna(planes=3)),
    "nor does damage by hand": planes("Anna planes Bea damage 1", anna(planes=3)),
    "the last is lost": planes(
        "Cora planes Bea 1; time; time; Cora planes Bea 5", refused("not_able.no_planes", unit="Cora")
    ),
    "forced, there is no more to lose": planes("Cora planes Bea 1; force planes Bea 1", no("planes_lost")),
    "her guns still fire": planes("set Cora planes 0; Cora f Bea r40 5", fact("shot")),
    "a ship with none": planes("force Bea planes Anna 5", refused("not_able.no_planes")),
    "rearming": planes("Anna planes Bea 5; time; Anna planes Bea 5", refused("reloading.planes", phases=1)),
    "a 9 brings no critical": planes("Anna planes Bea 9", no("critical")),
    "a 10 does": planes("Anna planes Bea 10 c4", bea(coefficient=3)),
    "no modifier but the referee's": planes(
        "set Bea speed 0; Anna planes Bea 5 mod -20",
        modifiers(("referee", -20)),
        bea(hull=39),
        rules="modifiers: {swell: {value: -1, weapon: any, when: {arc: beam}}}",
    ),
    "no arc or sight": planes(
        "island 100 70 5; place Anna 100 50 n; Anna planes Bea blocked 5", fact("shot", end_on=False, bearing=None)
    ),
    "on the tape no range": planes("Cora planes Bea 5", fact("shot", range=None, assumed=[])),
    "for a target on it too": planes("Anna planes Dora 5", fact("shot", range=None)),
    "150 cm": planes("Cora planes Bea r150 5", fact("shot", range=150)),
    "and no more": planes("Cora planes Bea r150.1 5", refused("out_of_range.planes", reach=150)),
    "it is her attack": planes("Anna planes Bea 5 f Bea 5", refused("already_attacked")),
}


@cases(AIRCRAFT)
def test_aircraft(case):
    case.check()


def secondary(lines, *checks):
    return Case(f"use secondaries, smoke; {lines}", *checks, cards={"Anna": SECONDARY["Anna"] | {"category": 3}})


SECONDARIES = {
    "by their own die and bands": secondary(
        "Anna secondary Bea 6",
        says("shot hull_lost"),
        fact("shot", weapon="secondary", base=2, die="d6", band="long", damage=5),
    ),
    "and their own reach": secondary("Anna secondari Bea r46 6", refused("out_of_range.secondary", reach=45)),
    "before her attack": secondary("Anna secondary Bea 6 f Bea 5", bea(hull=25)),
    "or after it": secondary("Anna f Bea 5 secondary Bea 6", bea(hull=25)),
    "or beside smoke": secondary("Anna secondary Bea 6 smoke", fact("smoke_made")),
    "once": secondary("Anna secondary Bea 6 secondary Bea 6", refused("already_attacked")),
    "they give no second attack": secondary("Anna secondary Bea 6 f Bea 5 t Bea r9 5", refused("already_attacked")),
    "a turret hit spares them": secondary("set Anna coefficient 0; Anna secondary Bea 6", fact("shot", base=2)),
    "a ship with none": secondary("Bea secondary Anna 6", refused("no_guns.secondary", unit="Bea")),
}


@cases(SECONDARIES)
def test_secondary_guns(case):
    case.check()


SMALL = {name: {"category": 2} for name in ("Anna", "Cora", "Bea")}
WOLVES = "squadron Wolves: Anna, Cora"
DECK = f"{WOLVES}; add Red Zara; deck Red Wolves, Zara; initiative Red"


def squadron(lines, *checks, **set_up):
    return Case(lines, *checks, cards=SMALL, start="", **set_up)


SQUADRONS = {
    "two small ships": squadron(
        WOLVES, fact("squadron", name="Wolves", units=["Anna", "Cora"]), anna(squadron="Wolves"), bea(squadron=None)
    ),
    "four": squadron("add Red Lupo; add Red Lince; squadriglia W: Anna, Cora, Lupo, Lince", fact("squadron")),
    "not one": squadron("squadron W: Anna", refused("not_able.squadron_size", unit="W", fewest=2, most=4)),
    "nor too many": squadron(WOLVES, refused("not_able.squadron_size", most=1), rules="squadron_most: 1"),
    "no large ship": squadron("squadron W: Bea, Dora", refused("not_able.squadron_category", unit="Dora", limit=2)),
    "unless by force": squadron("force squadron W: Bea, Dora", fact("overruled", code="not_able"), bea(squadron="W")),
    "never an enemy": squadron("force squadron W: Anna, Bea", refused("not_able.squadron_side", unit="Bea")),
    "nor a wreck": squadron(f"hit Cora 40; {WOLVES}", refused("out_of_action")),
    "nor in two": squadron(
        f"{WOLVES}; squadron X: Cora, Anna", refused("not_able.squadron_taken", unit="Cora", name="Wolves")
    ),
    "no ship's name": squadron("squadron dora: Anna, Cora", refused("not_able.squadron_name", unit="dora")),
    "nor another's": squadron(f"{WOLVES}; force squadron WOLVES: Bea", refused("not_able.squadron_name")),
    "a second keeps the first": squadron(f"{WOLVES}; force squadron X: Bea", anna(squadron="Wolves")),
    "not after the side's die": squadron(f"initiative Red 3; {WOLVES}", refused("wrong_phase.squadron")),
    "the other side's deck is no bar": squadron(f"deck Blue Bea, Dora; initiative Blue 3; {WOLVES}", fact("squadron")),
    "a deck lists it": squadron(f"{WOLVES}; deck Red Anna, Cora", refused("bad_deck", units=["Wolves"])),
    "or, when loose, its ships": squadron(
        f"{WOLVES}; sequence loose; deck Red Cora, Anna; initiative Red; next", fact("card_turned", unit="Cora")
    ),
    "its card is turned": squadron(
        f"{DECK}; next",
        fact("shared_card_turned", side="Red", card="Wolves", units=["Anna", "Cora"]),
        state(active=None, to_play="Red"),
    ),
    "they act in any order": squadron(f"{DECK}; next; Cora; Anna; Bea", state(active="Bea")),
    "and nobody else meanwhile": squadron(
        f"{DECK}; Cora; Bea", refused("not_your_go.shared", unit="Bea", side="Red", units=["Anna"])
    ),
    "next turns no card among them": squadron(f"{DECK}; Cora; next", fact("to_play", side="Red")),
    "a wreck among them is passed over": squadron(f"{DECK}; Cora; hit Anna 40; Bea", state(active="Bea")),
    "they hold steady together": squadron(f"{DECK}; Cora; steady", fact("held_steady", unit="Anna")),
    "a single ship's card is as before": squadron(
        f"{WOLVES}; deck Blue Dora, Bea; initiative Blue; next", fact("card_turned", unit="Dora")
    ),
    "the next turn starts afresh": squadron(
        f"{WOLVES}; hit Dora 40; initiative Blue; steady; time; initiative Blue; Bea", state(active="Bea")
    ),
}


@cases(SQUADRONS)
def test_squadrons(case):
    case.check()


def night(lines, *checks, **set_up):
    return Case(f"visibility 20; {lines}", *checks, **set_up)


RADAR = {"Anna": {"radar": 50}}
NIGHT = {
    "a limit": Case("visibilita 20", fact("visibility", cm=20), state(visibility=20)),
    "within it": night("Anna f Bea r20 5", bea(hull=28)),
    "beyond it": night(
        "Anna f Bea r20.1 clear 5", refused("not_sighted", unit="Anna", target="Bea", range=20.1, reach=20)
    ),
    "force lifts it": night("force Anna f Bea 5", bea(hull=30)),
    "a fire doubles it": night("set Bea fire 1; Anna f Bea 5", bea(hull=30)),
    "and no more": night("set Bea fire 1; Anna f Bea r40.1 5", refused("not_sighted", reach=40)),
    "her guns' flash does too": night("Bea f Cora r9 1; Anna f Bea r40 5", bea(hull=30)),
    "into the next turn": night("time; Bea f Cora r9 1; time; Anna f Bea r40 5", bea(hull=30)),
    "but not the one after": night("Bea f Cora r9 1; time; time; Anna f Bea r40 5", refused("not_sighted")),
    "a torpedo has no flash": night("Bea t Cora r9 1; Anna f Bea r40 5", refused("not_sighted")),
    "radar sees further, and aims worse": night("Anna f Bea r50 5", modifiers(("by radar", -1)), cards=RADAR),
    "up to its own range": night("Anna f Bea r50.1 5", refused("not_sighted", reach=50), cards=RADAR),
    "it is not needed within sight": night("Anna f Bea r20 5", modifiers(("short range", 2)), cards=RADAR),
    "nor for a lit target": night("set Bea fire 1; Anna f Bea 5", modifiers(), cards=RADAR),
    "nor by day": Case("use night; Anna f Bea 5", modifiers(), cards=RADAR),
    "a forced shot beyond it has no use of it": night("force Anna f Bea r55 5", modifiers(), cards=RADAR),
    "a torpedo does not suffer by it": Case("visibility 5; Anna t Bea r9 5", modifiers(), cards=RADAR),
    "the user's modifier replaces it": night(
        "Anna f Bea 5", modifiers(), cards=RADAR, rules="modifiers: {col radar: {value: 1, when: {die: d6}}}"
    ),
    "it does not see through an island": Case(
        "visibility 9; place Bea 100 60 e; island 100 55 1; Anna t Bea 5",
        refused("no_line_of_sight"),
        cards=RADAR,
        rules="torpedo_needs_sight: no",
    ),
    "which matters only beyond the limit": Case(
        "visibility 10; place Bea 100 60 e; island 100 55 1; Anna t Bea 5",
        bea(hull=25),
        rules="torpedo_needs_sight: no",
    ),
    "no planes fly": night("use aircraft; Anna planes Bea r5 5", refused("not_able.night", unit="Anna"), cards=PLANES),
    "until it is lifted": night("use aircraft; visibility none; Anna planes Bea 5", bea(hull=32), cards=PLANES),
    **{
        f"{word} lifts it": night(f"visibility {word}", says("visibility_none"), state(visibility=None))
        for word in ("none", "off", "nessuna", "nessuno")
    },
}


@cases(NIGHT)
def test_night(case):
    case.check()


def mission(goal, lines, points, *checks, **set_up):
    """Make a case in which Red has one goal, and scores so many points."""
    keys = {"mission": {"Red": [{"points": 10} | goal], "Blue": [{"survive": ["Dora"], "points": 5}]}}

    def scores(outcome):
        assert outcome.game.state["score"]["Red"] == points

    return Case(lines, scores, *checks, keys=keys, **set_up)


SOUTH = {"exit": "all", "edge": "south"}
MISSIONS = {
    "a wreck is sunk": mission({"sink": ["Bea"]}, "hit Bea 40", 10),
    "and stays so": mission({"sink": ["Bea"]}, "hit Bea 40; time; time", 10),
    "only those listed": mission({"sink": ["Bea"]}, "hit Dora 40; hit Anna 40", 0),
    "all has any who join": mission({"sink": "all"}, "add Blue Ajax; hit Ajax 99; hit Bea 40", 20),
    "her own points": mission({"sink": "all", "points": "card"}, "hit Bea 40", 33, cards={"Bea": {"points": 33}}),
    "half her hull is crippled": mission({"cripple": "all"}, "hit Bea 20; hit Dora 19", 10),
    "afloat or withdrawn, she survives": mission({"survive": "all"}, "Cora withdraw", 20),
    "a wreck does not": mission({"survive": "all"}, "hit Cora 40", 10),
    "over the goal's edge": mission(SOUTH, "place Anna 100 10 s; Anna done", 10),
    "not another": mission(SOUTH, "place Anna 10 50 w; Anna done", 0),
    "by a corner, the first that she crosses": mission(SOUTH, "place Anna 6 5 sw; Anna done", 10),
    "and not the second": mission(SOUTH, "place Anna 5 6 sw; Anna done", 0),
    "the first, though it is further off": mission(SOUTH, "place Anna 2 8 190; Anna done", 10),
    "a bare withdraw takes the nearest": mission(SOUTH, "place Anna 12 10 n; Anna withdraw", 10),
    "a named edge need not be it": mission(SOUTH, "place Anna 5 20 n; Anna withdraw south", 10),
    "but must be in reach": mission(SOUTH, "Anna withdraw south", 0, refused("unreachable.that_edge", cm=50, left=20)),
    "on the tape it must be named": mission(SOUTH, "Cora withdraw", 0),
    "a ship that comes back has not left": mission(
        SOUTH, "Cora withdraw south; set Cora status afloat; set Cora status withdrawn", 0
    ),
    "with no enemy left, those afloat will": mission(
        SOUTH, "hit Cora 40; hit Bea 40; hit Dora 40", 10, fact("won", side="Red", cause="mission")
    ),
    "but not a fort": mission(SOUTH, "hit Bea 40; hit Dora 40", 10, cards={"Anna": {"fixed": True, "speed": 0}}),
    "the higher score wins with no ship left": mission(
        SOUTH,
        "hit Anna 40; Cora withdraw south",
        10,
        says("withdrew side_scores goal_scores side_scores goal_scores won"),
        fact("side_scores", side="Red", points=10),
        fact("goal_scores", goal="goal exit south", units=["Cora"], points=10),
        fact("goal_scores", 1, goal="goal survive", units=["Dora"], points=5),
        state(winner="Red"),
    ),
    "a bare end goes by it": mission(
        SOUTH, "hit Bea 30; end", 0, fact("goal_scores", units=None, points=0), state(winner="Blue")
    ),
    "equal scores draw": mission(SOUTH, "hit Dora 40; end", 0, fact("drawn", cause="mission")),
    "a script may expect it": mission(SOUTH, "expect score Blue 5", 0),
    "with no goals the game is won as usual": Case("use missions; hit Bea 1; end", state(winner="Red", score=None)),
}


@cases(MISSIONS)
def test_missions(case):
    case.check()


@pytest.mark.parametrize(
    ("edge", "italian", "point"),
    [("north", "nord", "9 170"), ("south", "sud", "9 10"), ("east", "est", "230 9"), ("west", "ovest", "10 9")],
)
def test_each_edge_is_an_exit(edge, italian, point):
    lines = f"place Anna {point} n; Anna ritira {italian}; Cora withdraw {edge}"
    mission({"exit": "all", "edge": edge}, lines, 20).check()


GOALS = {
    "Red": [SOUTH | {"points": 10}, {"cripple": ["Bea"], "points": "card"}],
    "Blue": [{"sink": "all", "points": 3}],
}


def test_the_score_is_told_goal_by_goal():
    answer = rule(battle("Cora withdraw south", keys={"mission": GOALS}), "punti").answer
    assert answer["score"] == {"Red": 10, "Blue": 0}
    assert answer["goals"] == [
        {"side": "Red", "goal": "exit", "edge": "south", "units": ["Anna", "Cora"], "met": ["Cora"], "points": 10},
        {"side": "Red", "goal": "cripple", "edge": None, "units": ["Bea"], "met": [], "points": 0},
        {"side": "Blue", "goal": "sink", "edge": None, "units": ["Anna", "Cora"], "met": [], "points": 0},
    ]
    assert rule(battle("use missions"), "score").answer == {"score": None, "goals": []}


def shown(ask, lines="", **set_up):
    """Return what the modules add to a view of the game."""
    game = battle(lines, start="", **set_up)
    return Outcome(game, tuple(ask(game.battle._desk.view(ONLOOKER).game)))


def test_the_briefing_gives_each_modules_part():
    outcome = shown(briefing, f"{WOLVES}; visibility 30", keys={"mission": GOALS, "turns": 4}, cards=SMALL)
    for check in (
        says("modules_on squadron visibility mission_of goal_set goal_set mission_of goal_set last_turn"),
        fact("squadron", name="Wolves", units=["Anna", "Cora"]),
        fact("visibility", cm=30),
        fact("mission_of", 1, side="Blue"),
        fact("goal_set", goal="goal exit south", units=["every unit"], points=10),
        fact("goal_set", 1, goal="goal cripple", units=["Bea"], points="own points"),
        fact("last_turn", turn=4),
    ):
        check(outcome)
    says("modules_on")(shown(briefing, "use all"))


def test_the_status_gives_each_modules_part():
    lines = f"timer 2 Dusk; shoal A 5 5 1 timer 3; shoal B 5 5 1; {WOLVES}; visibility 30; hit Anna 40"
    outcome = shown(lambda game: overview(game).notes, lines, keys={"mission": GOALS}, cards=SMALL)
    for check in (
        says("reminder_set area_listed area_listed squadron visibility score_stands score_stands"),
        fact("reminder_set", text="Dusk", phases=2),
        fact("area_listed", area="A", timer=" (3)"),
        fact("area_listed", 1, area="B", timer=""),
        fact("score_stands", 1, side="Blue", points=3),
    ):
        check(outcome)


def test_a_units_record_gives_what_she_carries():
    def notes(name):
        cards = {"Anna": {"category": 3, "mines": 1, "radar": 70}, "Bea": FORT["Bea"]}
        lines = f"use all; force {WOLVES}; force Anna smoke; set Anna mines 0; set Cora mines 2"
        return shown(lambda game: unit_notes(game, game.unit(name)), lines, cards=cards)

    outcome = notes("Anna")
    for check in (
        fact("smoke_left", left=1),
        fact("mines_left", left=0),
        fact("in_squadron", name="Wolves"),
        fact("has_radar", cm=70),
    ):
        check(outcome)
    fact("mines_left", left=2)(notes("Cora"))
    says("is_fixed")(notes("Bea"))
    says("")(notes("Dora"))


def test_only_a_fort_is_shown_as_destroyed():
    game = battle("hit Anna 40; time; time", cards=FORT).battle._desk.view(ONLOOKER).game
    fort = game.unit("Bea")
    units = fort, fort._replace(status="sunk"), game.unit("Anna")
    assert [Forts().status_word(each) for each in units] == [None, "destroyed", None]


def test_each_kind_of_area_is_drawn_its_own_way_and_a_ships_goes_unnamed():
    lines = "use all; island Rock 5 5 1; shoal Bank 9 9 1; minefield Field 20 20 1; force Anna smoke barrage port lay"
    game = battle(f"{lines}; force Cora smoke")
    drawings = overview(game.battle._desk.view(ONLOOKER).game).drawings
    assert [(each.area.name, each.look.name, each.look.sign) for each in drawings] == [
        ("Rock", "land", "#"),
        ("Bank", "shoal", "~"),
        ("Field", "minefield", "*"),
        ("", "smoke", "%"),
        ("", "barrage", "="),
        ("", "minefield", "*"),
    ]
    for look in (each.look for each in drawings):
        assert Color.parse(look.terminal_colour)
        assert re.fullmatch(r"(#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8}) ?){2}", f"{look.fill} {look.stroke}".lower())
    answer = game.give("map").answer
    assert (answer["islands"], answer["areas"]) == (
        [{"name": "Rock", "centre": [5, 5], "radius": 1}],
        game.state["areas"],
    )
