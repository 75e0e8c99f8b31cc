"""As setting_cases.py, for the optional rules and the further shapes of an owner's manual."""

from setting_cases import BAD_ROLL, OK, Case, anna, bea, damage, glare, state, total, verdict
from support import ship

UNABLE, BLOCKED, UNSEEN = "not_able", "no_line_of_sight", "not_sighted"
SMALL = {"Anna": {"category": 3}}
MINELAYER = {"Anna": {"mines": 1}}
CARRIER = {"Anna": {"planes": 5}}
RADAR = {"Anna": {"radar": 45}}
BOATS = tuple(ship(name, category=2) for name in ("Eva", "Fia", "Gia", "Ida", "Lia"))
hull = anna("hull")


def areas(played):
    return len(played.game.state["areas"])


def shape(*keys):
    return lambda played: [played.game.state["areas"][0][key] for key in keys]


def corners(played):
    xs, ys = zip(*played.game.state["areas"][0]["outline"], strict=True)
    return min(xs), max(xs), min(ys), max(ys)


# Her 10 cm end at x = 110, inside this field. With category 4 she is struck on a 4 or more.
FIELD = "minefield 110 50 1; Anna move 10"
RISKS = {
    "risk_die: d8": {"a 7": Case(f"{FIELD} mine 7 1", hull, BAD_ROLL, 40 - 7)},
    "risk_from: 9": {"each side of it": Case(FIELD + " mine {3|4|5} 1", hull, [40, 33, 33], [40, 40, 33])},
    "blast_die: d10": {"a 9": Case(f"{FIELD} mine 6 9", hull, BAD_ROLL, 40 - 15)},
    "mine_strength: 9": {"declared too": Case("use mines; Anna mine 6 2", hull, 40 - 8, 40 - 11)},
    "lay_radius: 5": {"its size": Case("use mines; Anna lay", shape("radius"), [3], [5], MINELAYER)},
    "lay_astern: 1": {"its place": Case("use mines; Anna lay", shape("centre"), [[92, 50]], [[94, 50]], MINELAYER)},
    "barrage_width: 10": {
        "to port": Case("use barrage; Anna barrage port", corners, (97, 103, 50, 70), (95, 105, 50, 70))
    },
    "barrage_length: 30": {
        "to starboard": Case("use barrage; Anna barrage sb", corners, (97, 103, 30, 50), (97, 103, 20, 50))
    },
    "barrage_timer: 1": {"gone": Case("use barrage; Cora barrage p; {status|time}", areas, [1, 1], [1, 0])},
    "grounds_from: 5": {
        "category 4": Case("shoal 120 50 5; Anna done", anna("x", "hull"), (110, 30), (120, 40)),
    },
}

SMOKE = {
    "smoke_category: 4": {"category 4": Case("use smoke; Anna smoke", verdict, UNABLE, OK)},
    "smoke_uses: 1": {"a second": Case("use smoke; Anna smoke; time; Anna smoke", verdict, OK, UNABLE, SMALL)},
    "smoke_radius: 8": {
        "touching": Case(
            "use smoke; Anna smoke; place Dora {106|106.1|108.1} 50 0; place Cora 140 50 0; Dora fire Cora 5",
            verdict,
            [BLOCKED, OK, OK],
            [BLOCKED, BLOCKED, OK],
            {"Anna": {"category": 3, "speed": 0}},
        )
    },
    "smoke_timer: 3": {
        "gone": Case("use smoke; Anna smoke; time; {status|time|time; time}", areas, [1, 0, 0], [1, 1, 0], SMALL)
    },
}

EVASION = {
    "evasion_speed: 16": {
        "each side of it": Case(
            "use evasion; Anna speed {14|15|16} evade", verdict, [UNABLE, OK, OK], [UNABLE, UNABLE, OK]
        )
    },
    "evasion_share: 1/2": {"her run": Case("use evasion; Anna evade done", anna("x"), 115, 110)},
    "evading_modifier: -4": {"guns": Case("use evasion; Dora evade; Anna fire Dora 7 r40", total, 10, 8)},
    "own_evasion_modifier: -1": {"guns": Case("use evasion; Anna evade fire Bea 7", total, 10, 11)},
    "evasion_miss_at: 1": {
        "torpedoes": Case("use evasion; Dora evade; Anna torpedo Dora {1|3|4} r9", damage, [0, 0, 14], [0, 13, 14])
    },
    "modifiers: {evading: -5}": {"by its name": Case("use evasion; Dora evade; Anna fire Dora 7 r40", total, 10, 7)},
    "modifiers: {own evasion: remove}": {"by its name": Case("use evasion; Anna evade fire Bea 7", total, 10, 12)},
    "modifiers: {evading: {value: -1, when: {target_has: evading}}}": {
        "the ruleset's own wins": Case("use evasion; Dora evade; Anna fire Dora 7 r40", total, 10, 11)
    },
}

STRIKE = "use aircraft; Anna planes"
AIRCRAFT = {
    "planes_range: 100": {
        "its edge": Case(
            STRIKE + " Dora 5 {r100|r150|r150.1}",
            verdict,
            [OK, OK, "out_of_range"],
            [OK, *["out_of_range"] * 2],
            CARRIER,
        )
    },
    "planes_die: d12": {"an 11": Case(f"{STRIKE} Dora 11 crit 1", damage, BAD_ROLL, 16, CARRIER)},
    "planes_lost_at: 2": {"low dice": Case(STRIKE + " Dora {1|2|3}", anna("planes"), [4, 5, 5], [4, 4, 5], CARRIER)},
    "planes_least_damage: 3": {"mod": Case(f"{STRIKE} Dora 5 mod -20", damage, 1, 3, CARRIER)},
    "planes_critical_from: 9": {
        "a turret": Case(STRIKE + " Bea {8|9|10} crit 4", bea("coefficient"), [5, 5, 3], [5, 3, 3], CARRIER)
    },
    "planes_rearm: 1": {
        "next turn": Case(f"{STRIKE} Bea 5; time; Anna planes Bea 5", verdict, "reloading", OK, CARRIER)
    },
}

SQUADRONS = {
    "squadron_fewest: 3": {"two": Case("squadron S: Eva, Fia", verdict, OK, UNABLE, more=BOATS)},
    "squadron_most: 5": {
        "four and five": Case("squadron S: Eva, Fia, Gia, {Ida|Ida, Lia}", verdict, [OK, UNABLE], [OK, OK], more=BOATS)
    },
    "squadron_category: 3": {"category 3": Case("squadron S: Eva, Anna", verdict, UNABLE, OK, SMALL, BOATS)},
}

NIGHT = {
    "lit_factor: 3": {
        "she burns": Case(
            "visibility 15; set Dora fire 2; Anna fire Dora 7 {r30|r30.1|r45|r45.1}",
            verdict,
            [OK, UNSEEN, UNSEEN, UNSEEN],
            [OK, OK, OK, UNSEEN],
        )
    },
    "radar_modifier: -3": {
        "only beyond the eye": Case(
            "visibility 35; Anna fire Dora 7 {r35|r35.1|r45|r45.1}",
            total,
            [12, 11, 11, UNSEEN],
            [12, 9, 9, UNSEEN],
            RADAR,
        )
    },
}

TWICE = "Anna fire Dora 1 r40; time; Anna fire {Dora|Bea} 7 r40"
SHAPES = {
    glare("{target_arc: end-on}"): {
        "by the positions": Case("place Bea 100 90 {90|0|134|136}; Anna fire Bea 7", total, [12] * 4, [12, 8, 12, 8]),
        "on the tape": Case("Anna fire Dora 7 r40 {beam|raking|infilata}", total, [12] * 3, [12, 8, 8]),
    },
    glare("{same_target: yes}"): {
        "as last turn": Case(TWICE, total, [12, 12], [8, 12]),
        "not the turn before": Case(
            "Cora fire Dora 1 r40; time; {status|time}; Cora fire Dora 7 r40", total, [12, 12], [8, 12]
        ),
    },
    glare("{shots_at_target: 1+}"): {
        "this turn's guns": Case(
            "{Cora fire Dora 1 r40|Cora torpedo Dora 1 r9|Cora fire Dora 1 r40; time}; Anna fire Dora 7 r40 beam",
            total,
            [12, 12, 12],
            [8, 12, 12],
        )
    },
    glare("{attacker_turned: yes}"): {
        "in this turn": Case(
            "Cora move 10 {port|move 1|port; time; Cora} fire Dora 7 r40", total, [12] * 3, [8, 12, 12]
        ),
    },
    glare("{target_turned: yes}"): {
        "or the last, if she has yet to act": Case(
            "Dora move 10 port; {status|time|time; Dora done|time; time}; Cora fire Dora 7 r40",
            total,
            [12] * 4,
            [8, 8, 12, 12],
        ),
    },
    "damage_steps: {battered: {when: {hull_percent: up to 50}, lose_speed: 4}}": {
        "once": Case("hit Anna {19|20|20; hit Anna 1}", anna("max_speed"), [30] * 3, [30, 26, 26]),
    },
    "damage_steps: {finished: {when: {heavy_hits: 2+}, wreck: yes}}": {
        "heavy hits, but not by hand": Case(
            "Anna fire Bea 5; Cora fire Bea r40 {5|4|damage 9}",
            bea("status"),
            ["afloat"] * 3,
            ["wreck", "afloat", "afloat"],
        ),
    },
    "damage_steps: {peppered: {when: {light_hits: 1}, lose_hull: 3}}": {
        "a light hit": Case("Anna fire Bea {3|5}", bea("hull"), [36, 30], [33, 30]),
    },
    "modules: [evasion]": {"it is on": Case("Anna evade", state("modules"), "module_off", ["evasion"])},
    "cripple_share: 3/4": {
        "a mission": Case(
            "hit Bea {9|10|19|20}",
            lambda played: played.game.state["score"]["Red"],
            [0, 0, 0, 7],
            [0, 7, 7, 7],
            keys={"mission": {"Red": [{"cripple": ["Bea"], "points": 7}]}},
        )
    },
}

MODULE_CASES = RISKS | SMOKE | EVASION | AIRCRAFT | SQUADRONS | NIGHT | SHAPES
