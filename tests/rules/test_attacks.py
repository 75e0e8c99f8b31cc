"""Who may attack whom, what a ruling records of it, and what damage does. rulings.py has the set-up."""

import pytest

from rulings import Case, anna, bea, cases, fact, modifiers, refused, says, unit, yours

CLOSE = "place Bea 100 70 e"  # at 20 cm, on her beam

SHOTS = {
    "every figure of a hit": Case(
        "Anna f Bea 7",
        says("shot hull_lost"),
        fact("shot", attacker="Anna", target="Bea", weapon="guns", die="d10", band="medium", base=5, armour=5),
        fact("shot", range=40, end_on=False, bearing=270, assumed=[], line=[100, 50, 100, 90], formula="add"),
        fact("shot", roll=7, rolled=False, total=12, tested=7, severity="heavy", damage=12, bounced=False),
        fact("shot", critical=None, crit=None),
        fact("hull_lost", unit="Bea", amount=12, lost=12, hull=28, of=40),
        bea(heavy_hits=1, light_hits=0),
    ),
    "the towers are kept to two decimals": Case(
        "place Bea 101.236 90 e; Anna f Bea 7", fact("shot", line=[100, 50, 101.24, 90])
    ),
    "light": Case("Anna f Bea 4", fact("shot", severity="light", total=9, damage=5, bounced=False), bea(light_hits=1)),
    "hits are counted": Case(
        "Anna f Bea 4; Cora f Bea r40 4; time; Anna f Bea 5; Cora f Bea r40 5", bea(light_hits=2, heavy_hits=2)
    ),
    "a miss": Case(
        "Anna f Bea 2 mod -2",
        says("shot"),
        fact("shot", severity="miss", damage=0, total=5, bounced=False),
        modifiers(("referee", -2)),
        anna(attacked=True),
    ),
    "a high die that misses brings no critical": Case("Anna f Bea 10 mod -10", says("shot")),
    "no face reaches her armour": Case(
        "Anna f Bea 10", says("shot hull_lost"), fact("shot", bounced=True, damage=1), cards={"Bea": {"armour": 11}}
    ),
    "one face does, and the others bring no critical": Case(
        "Anna f Bea 9", says("shot hull_lost"), fact("shot", bounced=False, damage=7), cards={"Bea": {"armour": 10}}
    ),
    "our own die is marked": Case("Anna f Bea", fact("shot", rolled=True)),
    "on the tape, beam and clear are assumed": Case(
        "Cora f Bea r40 7", fact("shot", assumed=["beam", "clear"], bearing=None, line=None, range=40)
    ),
    "unless they are given": Case("Anna f Dora r40 beam clear 7", fact("shot", assumed=[], end_on=False)),
    "range zero is end-on": Case("Cora f Bea r0 7", fact("shot", assumed=["clear"], end_on=True)),
    "on one point, whatever the tape says": Case(
        "place Bea 100 50 n; Anna f Bea r5 7", fact("shot", end_on=True, bearing=None)
    ),
    "or by the tape, wherever they lie": Case("Anna f Bea r0 7", fact("shot", end_on=True, bearing=None)),
    "the tape's range leaves the arc to the positions": Case(
        "Anna f Bea r70 7", fact("shot", bearing=270, band="long")
    ),
    "its arc overrules them": Case("Anna f Bea end-on 7", fact("shot", bearing=None, end_on=True, range=40)),
    "forced, beyond the last band is in it": Case(
        "force Anna f Bea r200 7 mod 1",
        fact("overruled", code="out_of_range"),
        modifiers(("long range", -3), ("referee", 1)),
    ),
    "forced through a hull, the band stays": Case(
        "place Cora 100 70 e; force Anna f Bea 7 end-on", modifiers(("end-on", -2))
    ),
    "damage by hand": Case(
        "Anna f Bea damage 11",
        says("shot_by_hand hull_lost"),
        fact("shot_by_hand", attacker="Anna", target="Bea", weapon="guns", damage=11),
        bea(hull=29, heavy_hits=0, max_speed=30),
    ),
    "a torpedo by hand that does nothing": Case("Anna t Bea damage 0", bea(max_speed=30), anna(timers={"reload": 3})),
    "and one that does 1": Case("Anna t Bea damage 1", bea(max_speed=28)),
    "a total of zero takes nothing": Case("Anna f Bea 5 mod -11", bea(hull=40), rules="miss_at: none"),
    "a total of one takes one": Case("Anna f Bea 5 mod -9", bea(hull=39), rules="miss_at: none"),
    "the modified die against armour": Case(
        "Anna f Bea 4 mod 1", fact("shot", tested=5, severity="heavy"), rules="severity_from: modified"
    ),
    "the total against armour": Case("Anna f Bea 1 mod 1", fact("shot", tested=7), rules="severity_from: total"),
    "multiplied": Case("Anna f Bea 7 mod -3", fact("shot", total=32, formula="multiply"), rules="total: multiply"),
    "modified and multiplied": Case("Anna f Bea 7 mod -3", fact("shot", total=20), rules="total: multiply_modified"),
}


@cases(SHOTS)
def test_what_a_shot_records(case):
    case.check()


@pytest.mark.parametrize(("shot", "damage"), [("4", 1), ("5", 2), ("6", 5), ("4 mod 2", 3), ("8 mod 20", 5)])
def test_a_table_of_totals(shot, damage):
    rules = "damage_table: {1-10: {light: 1, heavy: 2}, 11-20: {light: 3, heavy: 5}}"
    Case(f"Anna f Bea {shot}", fact("shot", damage=damage), rules=rules).check()


SILENCED = "criticals: {director: {no_guns: yes}}"
REFUSALS = {
    "a friend": Case("Anna f Cora r10 5", refused("friendly_target", unit="Anna", target="Cora")),
    "which force allows": Case("force Anna f Cora r40 5", unit("Cora", hull=30)),
    "but never herself": Case("force Anna f Anna r10 5", refused("friendly_target", target="Anna")),
    "a wreck": Case("hit Bea 40; force Anna f Bea 5", refused("out_of_action", unit="Bea", status="wreck")),
    "twice": Case("Anna f Bea 5 f Bea 5", refused("already_attacked", unit="Anna")),
    "guns after torpedoes": Case(f"{CLOSE}; Anna t Bea 5 f Bea 5", refused("already_attacked")),
    "unless the ruleset allows both": Case(
        f"{CLOSE}; Anna t Bea 5 f Bea 5", bea(hull=13), rules="torpedo_is_the_attack: no"
    ),
    "each of them once": Case(
        f"{CLOSE}; Anna f Bea 5 t Bea 5 f Bea 5", refused("already_attacked"), rules="torpedo_is_the_attack: no"
    ),
    "no guns": Case("force Anna f Bea 5", refused("no_guns", unit="Anna"), cards={"Anna": {"die": "none"}}),
    "no tubes": Case("force Anna t Bea 5", refused("no_torpedoes"), cards={"Anna": {"torpedo": 0}}),
    "guns that a critical silences": Case(
        "set Anna director 2; Anna f Bea 5", refused("no_guns.critical", critical="director", phases=2), rules=SILENCED
    ),
    "it spares her tubes": Case(f"{CLOSE}; set Anna director 2; Anna t Bea 5", bea(hull=25), rules=SILENCED),
    "reloading": Case(f"{CLOSE}; Anna t Bea 5; time; Anna t Bea 5", refused("reloading", unit="Anna", phases=2)),
    "beyond long range": Case("Anna f Bea r90.1 5", refused("out_of_range", target="Bea", range=90.1, reach=90)),
    "beyond 20 cm": Case("Anna t Bea r20.1 5", refused("out_of_range.torpedo", unit="Anna", range=20.1, reach=20)),
    "outside the arcs by the tape": Case(
        "Anna t Dora r10 end-on 5", refused("outside_arc", unit="Anna", target="Dora")
    ),
    "outside them by her bearing": Case(
        "place Bea 110 50 n; Anna t Bea 5",
        refused("outside_arc.bearing", unit="Anna", target="Bea", bearing=0, a=45, b=135, c=225, d=315),
    ),
    "the attacker has no position": Case("Cora f Bea 5", refused("range_needed", unit="Cora", target="Bea")),
    "the target has none": Case("Anna f Dora 5", refused("range_needed", unit="Dora", target="Dora")),
    "the table says blocked": Case("Anna f Bea blocked 5", refused("no_line_of_sight.tape", unit="Anna", target="Bea")),
    "a hull in the way": Case(
        "place Cora 100 70 e; Anna f Bea 5",
        refused("no_line_of_sight", unit="Anna", target="Bea", blocker="Cora", category=5, own=4),
        cards={"Cora": {"category": 5}},
    ),
    "an island in the way": Case(
        "island Rock 100 70 2; Anna f Bea 5",
        refused("no_line_of_sight.island", unit="Anna", target="Bea", blocker="Rock"),
    ),
    "the nearer of two is named": Case(
        "island Rock 100 80 2; place Cora 100 60 e; place Dora 100 70 e; Anna f Bea 5",
        refused("no_line_of_sight", blocker="Cora"),
    ),
    "the table says clear": Case("island Rock 100 70 2; Anna f Bea clear 5", bea(hull=30)),
    "a face that the die lacks": Case("Anna f Bea 11", refused("bad_roll", value=11, die="d10", low=1, high=10)),
    "a d10's zero is ten": Case("Anna f Bea 0 c1", fact("shot", roll=10)),
    "a d8 has no zero": Case(f"{CLOSE}; Anna t Bea 0", refused("bad_roll", die="d8")),
    "2d6 show 2 to 12": Case(
        "Anna f Bea 9 c1",
        refused("bad_roll", die="2d6", low=2, high=12),
        rules="critical_dice: 2d6\nreplace: [criticals]\ncriticals: {fire: {roll: 2, timer: 1}}",
    ),
    "a critical's die is checked before we roll": Case("Anna f Bea c7 mod -20", refused("bad_roll", value=7)),
    "a missing die": Case("dice real; Anna f Bea", refused("die_needed", owner="Anna", die="d10", purpose="guns")),
    "a missing critical": Case(
        "Anna f Bea 9", refused("die_needed", owner="Anna", die="d6", purpose="critical"), roll=False
    ),
    "the rest of the line is checked first": Case("Anna f Bea m21", refused("move_too_far"), roll=False),
}


@cases(REFUSALS)
def test_what_forbids_an_attack(case):
    case.check()


TORPEDOES = {
    "a hit": Case(
        f"{CLOSE}; Anna t Bea 8",
        says("shot torpedoed hull_lost close_range timer_started"),
        fact("shot", weapon="torpedo", die="d8", base=10, band=None, damage=18, severity="heavy", critical="torpedo"),
        fact("torpedoed", unit="Bea", knots=2, speed=20, max_speed=28),
        fact("timer_started", unit="Anna", timer="reload", phases=3),
        modifiers(),
    ),
    "at least 1": Case(f"{CLOSE}; Anna t Bea 1 mod -20", bea(hull=39)),
    "at full speed she slows at once": Case(f"{CLOSE}; set Bea speed 30; Anna t Bea 1", bea(speed=28)),
    "her present speed instead": Case(
        f"{CLOSE}; Anna t Bea 1", bea(speed=18, max_speed=30), yours("torpedo_slows"), rules="torpedo_slows: speed"
    ),
    "astern": Case(f"{CLOSE}; set Bea speed -5; Anna t Bea 1", bea(speed=-3), rules="torpedo_slows: speed"),
    "never past stopped": Case(f"{CLOSE}; set Bea speed 1; Anna t Bea 1", bea(speed=0), rules="torpedo_slows: speed"),
    "both": Case(f"{CLOSE}; Anna t Bea 1", bea(speed=18, max_speed=28), rules="torpedo_slows: both"),
    "a miss has no critical": Case(
        f"{CLOSE}; Anna t Bea 2", fact("shot", critical=None), bea(max_speed=30), rules="torpedo_miss_at: 2"
    ),
    "no reload at all": Case(f"{CLOSE}; Anna t Bea 2", anna(timers={}), rules="torpedo_reload: 0"),
    "a modifier for any weapon": Case(
        f"{CLOSE}; Anna t Bea 2",
        modifiers(("swell", -1), ("wake", 2)),
        rules="modifiers: {swell: {value: -1, weapon: any, when: {arc: beam}},"
        " wake: {value: 2, weapon: torpedo, when: {die: d8}}}",
    ),
}


@cases(TORPEDOES)
def test_torpedoes(case):
    case.check()


CRITICALS = {
    "director": Case(
        "Anna f Bea 9 c1",
        says("shot hull_lost critical timer_started"),
        fact("shot", critical="director", crit=1),
        fact("critical", unit="Bea", critical="director", die="d6", roll=1, rolled=False, provenance=["house", ""]),
        fact("timer_started", unit="Bea", timer="director", phases=2),
    ),
    "turret": Case("Anna f Bea 9 c4", fact("coefficient_lost", unit="Bea", coefficient=3)),
    "not below 0": Case("set Bea coefficient 1; Anna f Bea 9 c4", bea(coefficient=0)),
    "boilers": Case("set Bea speed 30; Anna f Bea 9 c5", fact("speed_lost", unit="Bea", speed=27, max_speed=27)),
    "nor that": Case("set Bea max 2; Anna f Bea 9 c5", bea(max_speed=0)),
    "magazine": Case("Anna f Bea 9 c6", fact("hull_lost", 1, amount=14, hull=12), bea(heavy_hits=1)),
    "a second fire starts afresh": Case("set Bea fire 1; Anna f Bea 9 c3", bea(timers={"fire": 3})),
    "an 8 brings none": Case("Anna f Bea 8 c3", says("shot hull_lost crit_unused"), fact("crit_unused", crit=3)),
    "nor does a hit that wrecks": Case(
        "hit Bea 30; Anna f Bea 9",
        says("shot hull_lost wrecked"),
        fact("hull_lost", amount=14, lost=10, hull=0),
        fact("wrecked", unit="Bea", phases=2),
    ),
    "a wreck stops, and keeps only her sinking": Case(
        "set Bea fire 2; mark Bea smoke; hit Bea 40", bea(status="wreck", speed=0, timers={"sinking": 2}, markers={})
    ),
    "1 hull keeps her afloat": Case("hit Bea 39", says("hull_lost"), bea(status="afloat")),
    "a roll with no entry": Case(
        "Anna f Bea 9 c6",
        fact("no_critical", die="d6", roll=6, rolled=False),
        fact("shot", critical=None, crit=6),
        rules="criticals: {magazine: remove}",
    ),
    "hull at once, and the hit twice more": Case(
        "Anna f Bea 9 c6",
        bea(hull=100 - 14 - 3 - 28),
        cards={"Bea": {"hull": 100}},
        rules="criticals: {magazine: {lose_hull: 3, repeat_damage: 2}}",
    ),
    "a wreck at once": Case(
        "Anna f Bea 9 c6", fact("hull_lost", 1, amount=26), rules="criticals: {magazine: {wreck: yes}}"
    ),
}


@cases(CRITICALS)
def test_criticals_and_wrecks(case):
    case.check()


STEPS = """damage_steps:
  battered: {when: {hull_percent: up to 50}, lose_speed: 4}
  ablaze: {when: {hull_percent: up to 25}, timer: 2, hull_per_turn: 1}
  dented: {when: {light_hits: 2+}, lose_coefficient: 1}
  holed: {when: {heavy_hits: 2}, repeat_damage: 1}
"""
DAMAGE_STEPS = {
    "above half": ("hit Bea 19", says("hull_lost")),
    "at half": ("hit Bea 20", fact("damage_step", unit="Bea", step="battered"), bea(max_speed=26)),
    "only once": ("hit Bea 20; hit Bea 1", says("hull_lost")),
    "two in order": ("hit Bea 30", says("hull_lost damage_step speed_lost damage_step timer_started")),
    "its timer works as a critical's": ("hit Bea 30; time", bea(hull=9, timers={"ablaze": 1})),
    "none for a wreck": ("hit Bea 40", says("hull_lost wrecked")),
    "by the referee's hull": ("set Bea hull 20", bea(max_speed=26)),
    "one light hit": ("Anna f Bea 1", bea(coefficient=5)),
    "two": ("set Bea light_hits 1; Anna f Bea 1", bea(coefficient=4)),
    "by the referee's count": ("set Bea light_hits 2", bea(coefficient=4)),
    "the hit's damage again": ("set Bea heavy_hits 1; Anna f Bea 5", bea(hull=20, max_speed=26)),
    "with no hit there is none to repeat": ("set Bea heavy_hits 2", bea(hull=40, heavy_hits=2)),
    "it stops at a wreck": (
        "set Bea heavy_hits 1; hit Bea 15; Anna f Bea 8",
        bea(status="wreck", timers={"sinking": 2}),
    ),
}


@pytest.mark.parametrize("name", DAMAGE_STEPS)
def test_damage_steps(name):
    Case(*DAMAGE_STEPS[name], rules=STEPS).check()


# A condition of a modifier, lines after whose shot it holds, and lines after whose shot it does not.
CONDITIONS = [
    ("range: 30-40", "Anna f Bea 5", "Anna f Bea 5 r40.01"),
    ("range: 30-40", "Anna f Bea 5 r29.01", "Anna f Bea 5 r29"),
    ("range: 29.5-40", "Anna f Bea 5 r29.5", "Anna f Bea 5 r29.49"),
    ("target_armour: 5", "Anna f Bea 5", "Anna f Dora r40 5"),
    ("attacker_category: 3", "Dora f Anna r40 5", "Anna f Dora r40 5"),
    ("attacker_speed: 5", "set Anna speed -5; Anna f Bea 5", "set Bea speed 5; Anna f Bea 5"),
    ("target_speed: 5", "set Bea speed -5; Anna f Bea 5", "set Anna speed 5; Anna f Bea 5"),
    ("target_hull_percent: up to 75", "hit Bea 10; Anna f Bea 5", "hit Bea 9; hit Anna 10; Anna f Bea 5"),
    ("attacker_has: flare", "mark Anna flare; Anna f Bea 5", "mark Bea flare; Anna f Bea 5"),
    ("target_has: [flare, fire]", "set Bea fire 1; Anna f Bea 5", "mark Anna flare; Anna f Bea 5"),
    ("attacker_lacks: flare", "mark Bea flare; Anna f Bea 5", "mark Anna flare; Anna f Bea 5"),
    ("target_lacks: flare", "mark Anna flare; Anna f Bea 5", "mark Bea flare; Anna f Bea 5"),
    ("target_arc: end-on", "place Bea 100 90 n; Anna f Bea 5", "place Anna 100 50 n; Anna f Bea 5"),
    ("target_arc: end-on", "place Bea 100 50 e; Anna f Bea 5", "place Bea 100 50.5 e; Anna f Bea 5"),
    ("target_arc: end-on", "Anna f Dora r40 raking 5", "Anna f Dora r40 5"),
    ("target_arc: end-on", "Anna f Bea raking 5", "Cora f Bea r40 5"),
    ("target_arc: end-on", "force Anna f Bea r99 raking 5", "force Anna f Bea r99 5"),
    ("target_arc: end-on", "use smoke; Anna f Bea raking 5", "use smoke; Anna f Bea 5"),
    ("same_target: yes", "Anna f Bea 1; time; Anna f Bea 5", "Anna f Dora r40 1; time; Anna f Bea 5"),
    ("same_target: yes", "Anna f Bea 1; time; Anna f Bea 1; force f Bea 5", "Anna f Bea 1; time; time; Anna f Bea 5"),
    ("same_target: yes", "time; Anna f Bea damage 1; time; Anna f Bea 5", "Anna t Bea r9 1; time; Anna f Bea 5"),
    (
        "same_target: yes",
        "time; sequence strict; force Anna f Bea 1; initiative Red; Anna f Bea 5",
        "use secondaries; Anna secondary Bea 1; time; Anna f Bea 5",
    ),
    ("shots_at_target: 0", "Cora t Bea r9 1; Anna f Bea 5", "Cora f Bea r40 1; Anna f Bea 5"),
    ("shots_at_target: 0", "Cora f Bea r40 1; time; Anna f Bea 5", "use secondaries; Anna secondary Bea 1; f Bea 5"),
    ("shots_at_target: 1", "Cora f Bea r40 1; time; Cora f Bea r40 1; Anna f Bea 5", "Anna f Bea 5"),
    ("shots_at_target: 2", "Cora f Bea r40 1; force f Bea r40 1; Anna f Bea 5", "Cora f Bea r40 1; Anna f Bea 5"),
    ("attacker_turned: yes", "Anna m10 p f Bea 5", "Anna m10 f Bea 5 p"),
    ("attacker_turned: yes", "Anna at 118 52 80 f Bea 5", "Anna at 118 50 90 f Bea 5"),
    ("attacker_turned: no", "Anna m10 p; time; Anna f Bea 5", "Anna m10 p; time; Anna p f Bea 5"),
    ("target_turned: yes", "Bea m10 p; Anna f Bea 5", "Anna m10 p f Bea 5"),
    ("target_turned: yes", "Bea m10 p; time; Anna f Bea 5", "Bea m10 p; time; Bea done; Anna f Bea 5"),
    ("target_turned: no", "Bea m10 p; time; time; Anna f Bea 5", "time; Bea p; time; Anna f Bea 5"),
]


@pytest.mark.parametrize(("condition", "holds", "fails"), CONDITIONS)
def test_the_conditions_of_a_modifier(condition, holds, fails):
    set_up = {
        "rules": f"replace: [modifiers]\nmodifiers: {{mine: {{value: 1, when: {{{condition}}}}}}}",
        "cards": {"Dora": {"category": 3, "armour": 4}, "Anna": {"secondary": {"coefficient": 1, "die": "d8"}}},
    }
    Case(holds, modifiers(("mine", 1)), **set_up).check()
    Case(fails, modifiers(), **set_up).check()


# A value of the user's, and a line whose ruling uses it.
CREDITED = {
    "total: multiply": "Anna f Bea 5",
    "severity_from: total": "Anna f Bea 5",
    "miss_at: 1": "Anna f Bea 5",
    "heavy_share: 2": "Anna f Bea 5",
    "light_share: 1/3": "Anna f Bea 5",
    "bounce_damage: 2": "Anna f Bea 5",
    "side_arc: 100": "Anna f Bea 5",
    "bands: {d10: {medium: 50}}": "Anna f Bea 5",
    "damage_table: {1+: {light: 1, heavy: 2}}": "Anna f Bea 5",
    "critical_dice: d8": "Anna f Bea 9 c1",
    "torpedo_range: 25": "Anna t Bea r9 5",
    "torpedo_die: d6": "Anna t Bea r9 5",
    "torpedo_miss_at: 1": "Anna t Bea r9 5",
    "torpedo_least_damage: 2": "Anna t Bea r9 5",
    "torpedo_knots: 3": "Anna t Bea r9 5",
    "torpedo_reload: 2": "Anna t Bea r9 5",
    "initiative_die: d8": "time; initiative 1 2",
    "initiative_adds_admiral: no": "time; initiative 1 2",
    "admiral_value: sum": "time; initiative 1 2",
    "withdrawn_share: 1/4": "end",
    "smoke_radius: 5": "use smoke; Cora smoke",
    "smoke_timer: 5": "use smoke; Cora smoke",
    "evasion_share: 1/2": "use evasion; Anna evade",
    "lay_radius: 5": "use mines; Cora lay",
    "lay_astern: 5": "use mines; Cora lay",
    "barrage_width: 5": "use barrage; Anna barrage port",
    "barrage_length: 5": "use barrage; Anna barrage port",
    "barrage_timer: 5": "use barrage; Anna barrage port",
    "risk_die: d8": "use mines; Cora mine 1",
    "risk_from: 9": "use mines; Cora mine 1",
    "blast_die: d6": "use mines; Cora mine 6 1",
    "mine_strength: 5": "use mines; Cora mine 6 1",
    "planes_range: 99": "use aircraft; Cora planes Bea 5",
    "planes_die: d8": "use aircraft; Cora planes Bea 5",
    "planes_lost_at: 2": "use aircraft; Cora planes Bea 5",
    "planes_least_damage: 2": "use aircraft; Cora planes Bea 5",
    "planes_critical_from: 9": "use aircraft; Cora planes Bea 5",
    "planes_rearm: 3": "use aircraft; Cora planes Bea 5",
}


@pytest.mark.parametrize("value", CREDITED)
def test_a_ruling_credits_the_users_value_that_it_used(value):
    cards = {"Cora": {"category": 2, "mines": 1, "planes": 3}}
    Case(CREDITED[value], yours(value.partition(":")[0]), rules=value, cards=cards).check()


MANUAL = "source: manual\ncritical_from: {d10: 7, d8: 7}\nsinking: {4: 3}\nside_arc: 100"
CREDITS = {
    "guns, by their die": Case("Anna f Bea 5", yours("side_arc", "critical_from.d10"), rules=MANUAL),
    "a torpedo has no critical": Case("Anna t Bea r9 5", yours("side_arc"), rules=MANUAL),
    "planes have neither": Case(
        "use aircraft; Anna planes Bea 5", yours(), rules=MANUAL, cards={"Anna": {"planes": 1}}
    ),
    "a wreck, by her category": Case("hit Bea 40", fact("yours", name="sinking.4", source="manual"), rules=MANUAL),
    "nothing of ours": Case("Anna f Bea 9 c6", yours()),
}


@cases(CREDITS)
def test_only_the_values_that_bear_on_a_ruling_are_credited(case):
    case.check()


@pytest.mark.parametrize(
    ("step", "values"),
    [("fire", "coefficient die"), ("torpedo", "torpedo"), ("secondary", "secondary"), ("planes", "planes")],
)
def test_a_shot_credits_the_values_of_both_cards_that_made_it(step, values):
    credited = [["Anna", name, "scenario"] for name in values.split()]
    credited += [["Bea", "armour", "scenario"], ["Bea", "hull", "scenario"]]
    card = {"planes": 1, "secondary": {"coefficient": 1, "die": "d8"}}
    Case(f"use all; Anna {step} Bea r9 5", fact("shot", yours=credited), cards={"Anna": card}).check()
