"""The optional rules, beyond the worked cases in cases/box and their figures in module_cases.py."""

import json
import re
from pathlib import Path

import pytest

from admiral_ref.desk.completion import completions
from admiral_ref.desk.desk import Desk
from admiral_ref.rules.model.seats import ONLOOKER, REFEREE, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.modules import MODULES
from support import CASES, WHOLE_BOX, Game, admiral, scenario, ship, write

OPEN_SEA, CONVOY = CASES / "box" / "open-sea.yaml", CASES / "box" / "convoy.yaml"


def at_sea(lines="", path=OPEN_SEA, **options):
    return Game(f"sequence loose; {lines}", path, **options)


def pair(**keys):
    """Anna runs east along y = 50, at 20 knots from x = 100."""
    return scenario([ship("Anna", (100, 50), 90)], [ship("Bea", (100, 90), 90)], **keys)


HIDDEN = {"minefields": [{"centre": [110, 50], "radius": 2, "side": "Blue", "hidden": "yes"}]}


@pytest.mark.parametrize(
    ("line", "module"),
    [
        ("Bravo smoke", "smoke"),
        ("Bravo fumo", "smoke"),
        ("Bravo barrage", "barrage"),
        ("Bravo move 3 mine 4", "mines"),
        ("steady mine 3", "mines"),
        ("Zulu planes Alpha 5", "aircraft"),
        ("odds Alpha secondary Yankee", "secondaries"),
        ("Bravo withdraw south", "missions"),
        ("score", "missions"),
        ("Bravo evade smoke", "smoke, evasion"),
    ],
)
def test_a_module_that_is_off_names_the_line_to_write(line, module):
    refusal = at_sea().refusal(line)
    assert refusal.code == "module_off"
    assert f"`use {module}`" in refusal.message


@pytest.mark.parametrize(
    ("line", "module"),
    [
        ("shoal 9 9 1", "shoals"),
        ("campo-minato 9 9 1", "mines"),
        ("visibility 9", "night"),
        ("squadron W: Bravo, Charlie", "squadrons"),
        ("usa fumo", "smoke"),
        ("add Red Light Fort", "forts"),
    ],
)
def test_what_switches_a_module_on(line, module):
    game = at_sea(line)
    assert game.state["modules"] == [module]
    game.give("undo")
    assert game.state["modules"] == []


def test_a_ship_with_a_modules_word_for_a_name_is_read_as_before():
    path = scenario([ship("Scorer"), ship("Shoal Runner")], [ship("Smoke Jack"), ship("Lay")])
    game = at_sea("score fire smoke 7 r40; shoal fire lay 6 r40; expect score hull 40", path)
    assert [game[name]["hull"] for name in ("Smoke Jack", "Lay")] == [40 - 12, 40 - 11]
    assert game.state["modules"] == []


def test_a_plain_game_shows_no_trace():
    game = Game("initiative Italy; za f aj r64 7", "training", save="g.jsonl")
    for command in ("sheets", "report"):
        admiral(command, "g.jsonl", "-o", f"{command}.html")
    shown = [game.give(line).text for line in ("status", "status Zara", "targets Zara", "map", "why", "log")]
    shown += [Path(f"{name}.html").read_text("utf-8") for name in ("sheets", "report")]
    shown.append(game.give("help").text.replace("mark UNIT smoke", ""))
    assert re.findall(r"(?i)smoke|\bmines?\b|planes|secondary|squadron|optional|mission", "".join(shown)) == []


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_module_is_known_to_help_the_sheets_and_the_report(language):
    lines = "use all; sequence loose; visibility 40; Bravo smoke; Yankee barrage port; Alpha evade; hit Zulu 99; time"
    Game(lines, WHOLE_BOX, save="g.jsonl")
    assert len(admiral("do", "g.jsonl", "help", "--lang", language).out.splitlines()) > 17 + len(MODULES.optional)
    assert {"%", "~", "*", "="} <= set(admiral("map", "g.jsonl", "--lang", language).out)
    for command in ("sheets", "report"):
        admiral(command, "g.jsonl", "-o", f"{command}.html", "--lang", language)
    report, sheets = (Path(f"{name}.html").read_text("utf-8") for name in ("report", "sheets"))
    assert all(f'class="area {kind}"' in report for kind in ("smoke", "shoal", "minefield", "barrage"))
    assert ("destroyed in turn 1" if language == "en" else "distrutta nel turno 1") in report
    assert ("Planes: 3* + d10" if language == "en" else "Aerei: 3* + d10") in sheets
    assert "140 78" not in sheets


def test_why_gives_a_modules_figures_as_house_values():
    game = at_sea("use evasion; Yankee evade; Alpha fire Yankee 5")
    assert "[house] The modifier of guns against her is -2" in game.give("why").text
    game.refusal("Xray move 1 evade")
    assert "[house] A unit with a free rudder" in game.give("why").text


def test_completion_and_targets_know_the_modules_in_use():
    game = at_sea("use secondaries, barrage; visibility 50; place Yankee 60 70 90")
    known = game.battle._desk.view(REFEREE).game
    assert completions("Alpha sec", known, "it") == ["secondari"]
    assert completions("Alpha secondary ", known, "en") == ["Yankee"]
    assert completions("Bravo barrage ", known, "en") == ["port", "starboard"]
    assert completions("Bravo smo", known, "en") == []
    near, far = game.give("targets Alpha").answer[:2]
    # 2 + d6 against armour 3: half of 3 and 4, rounded up, and then 5 to 8.
    assert near["expected_by_weapon"]["secondary"] == pytest.approx((2 + 2 + 5 + 6 + 7 + 8) / 6)
    assert (near["sighted"], far["sighted"]) == (True, False)


def test_risks_are_run_in_the_order_met_and_once_each():
    game = at_sea("dice real; minefield 118 50 1; minefield 108 50 3", pair())
    game.give("Anna move 6 mine 1 move 13 mine 4 1")
    assert (game["Anna"]["hull"], game["Anna"]["heavy_hits"]) == (40 - 7, 1)
    assert re.findall(r"(gets through|struck in) minefield (#\d)", game.give("why").text) == [
        ("gets through", "#2"),
        ("struck in", "#1"),
    ]


def test_a_stopped_ship_runs_no_risk_and_a_measured_one_does():
    game = at_sea("dice real; minefield 100 50 3; set Anna speed 0; Anna done; time; set Anna speed 20", pair())
    assert game.verdict("Anna at 120 50") == "die_needed"
    game.give("measure rough; Anna at 120 50 mine 6 1")
    assert game["Anna"]["hull"] == 40 - 7


@pytest.mark.parametrize(("evading", "end"), [("", 100 + 28), ("evade", 100 + 21)])
def test_a_struck_ship_has_her_new_speed_less_what_she_has_covered(evading, end):
    game = at_sea(f"use evasion; minefield 105 50 1; Anna speed 30 {evading} move 5 mine 6 1 done", pair())
    assert game["Anna"]["x"] == end


def test_a_rolled_strike_cuts_the_line_short_and_does_not_refuse_it():
    game = at_sea("minefield 105 50 1; Anna speed 30 move 5 move 25", pair(), rules=write("r.yaml", "risk_from: 0"))
    assert game["Anna"]["x"] == 100 + 28


def test_a_run_out_leaves_the_dice_that_follow_the_next_ships_leg():
    game = at_sea("dice real; minefield 70 40 2; minefield 66 20 1; Alpha; Bravo mine 1 move 10 mine 6 4")
    assert (game["Alpha"]["hull"], game["Bravo"]["hull"]) == (40, 16 - 10)
    game.give("undo")
    assert "Alpha's d6" in game.refusal("Bravo move 10 mine 6 4").message


@pytest.mark.parametrize(
    ("correction", "hulls"), [("void 3", [6, 16]), ("insert 5 place Bravo 60 10 90", [16, 16]), ("void 4", [16, 16])]
)
def test_after_a_correction_each_ship_keeps_her_own_dice(correction, hulls):
    game = at_sea(f"dice real; minefield 200 40 2; minefield 63 20 1; steady mine 6 4 mine 1; {correction}")
    assert [game[name]["hull"] for name in ("Bravo", "Charlie")] == hulls


def test_a_hidden_field_that_strikes_nobody_looks_like_none():
    never = write("r.yaml", "risk_from: 20\nmodules: [mines]")
    seen = []
    for keys in ({}, HIDDEN):
        desk = Desk(Sources(rules=str(never)), seed=1, roll=False)
        replies = [
            desk.give(REFEREE, line) for line in (f"scenario {pair(**keys)}", "sequence loose", "Anna move 9 mine 3")
        ]
        replies += [desk.give(REFEREE, line) for line in ("time", "place Anna 100 50 90", "time", "shoal 9 9 1")]
        replies += [
            desk.give(seat, line) for seat in (REFEREE, ONLOOKER, seat_of(0)) for line in ("status", "map", "log")
        ]
        seen.append([(reply.facts, reply.data) for reply in replies])
    assert seen[0] == seen[1]
    assert len(desk.give(seat_of(1), "status").data["areas"]) == 2


def test_a_hidden_field_rolls_in_silence_and_shows_once_it_strikes():
    game = at_sea(
        "dice real; expect areas 1", pair(**HIDDEN), rules=write("r.yaml", "risk_from: 0"), save="g.jsonl", roll=False
    )
    assert game.state["areas"] == []
    game.give("Anna done")
    assert 40 - 14 <= game["Anna"]["hull"] <= 40 - 7
    assert [area["centre"] for area in game.state["areas"]] == [[110, 50]]
    replayed = admiral("run", "-", "--seed", 99, "--json", stdin=admiral("export", "g.jsonl").out).json
    assert replayed["state"] == game.state


def test_the_loose_sequence_ignores_squadrons():
    assert at_sea("squadron Wolves: Bravo, Charlie; Bravo done").verdict("Xray done") == "ok"


@pytest.mark.parametrize("before", ["initiative Red", "deck Red Alpha, Bravo, Charlie"])
def test_a_squadron_comes_before_the_deck(before):
    assert Game(before, OPEN_SEA).verdict("squadron Wolves: Bravo, Charlie") == "wrong_phase"


def test_equal_scores_draw_and_a_named_winner_stands():
    mission = {side: [{"survive": "all", "points": 5}] for side in ("Red", "Blue")}
    game = at_sea("hit Anna 39; end", pair(mission=mission))
    assert game.state["winner"] == "draw"
    game.give("undo; end Red")
    assert game.state["winner"] == "Red"


def test_score_is_given_goal_by_goal():
    answer = at_sea("hit Ox 12", CONVOY).give("punti").answer
    assert answer["score"] == {"Red": 0, "Blue": 25 + 10}
    assert [(each["goal"], each["met"]) for each in answer["goals"][2:4]] == [("sink", ["Ox"]), ("cripple", [])]


@pytest.mark.parametrize("language", ["en", "it"])
def test_a_set_up_with_modules_is_written_and_read_back_whole(language):
    game = Game("visibility 30; shoal Bank 9 9, 19 9, 9 19 timer 2; set Alpha mines 1", WHOLE_BOX, save="g.jsonl")
    text = game.battle._desk.export_set_up("again", language)
    again = Game("expect areas 4", write("again.yaml", text))
    assert {**again.state, "areas": 0} == {**game.state, "areas": 0}
    assert sorted(map(json.dumps, again.state["areas"])) == sorted(map(json.dumps, game.state["areas"]))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"modules": ["smok"]}, "Choose from: smoke"),
        ({"visibility": -3}, "visibility must be from"),
        ({"shoals": [{"centre": [1, 1]}]}, "a `centre` and a `radius`"),
        ({"minefields": [{"centre": [1, 1], "radius": 1, "side": "Green"}]}, 'No side is called "Green"'),
        ({"mission": {"Red": [{"sink": ["Anna"], "points": 1}]}}, "on the wrong side"),
        ({"mission": {"Red": [{"sink": ["Bee"], "points": 1}]}}, "Did you mean Bea"),
        ({"mission": {"Red": [{"exit": "all", "points": 1}]}}, "also needs an `edge`"),
        ({"mission": {"Red": [{"sink": "all"}]}}, "Missing from mission: points"),
    ],
)
def test_a_fault_in_a_modules_keys_has_its_line_and_the_way_out(keys, words):
    said = " ".join(admiral("new", pair(**keys), "g.jsonl", status=2).err.split())
    assert "scenario.yaml:1: " in said and words in said


def test_look_ups_take_the_new_weapons_and_forts():
    cards = write("c.yaml", "ships: {Zara: {secondary: {coefficient: 2, die: d6}, planes: 5}}")
    # Ajax is category 3 with armour 3, and 30 cm is a d6's medium range.
    shots = {("--secondary", 6): 2 + 6, ("--planes", 3): 0, ("--planes", 4): 5 + 4}
    for (option, roll), damage in shots.items():
        assert admiral("damage", "Zara", "Ajax", 30, roll, option, "--ships", cards, "--json").json["damage"] == damage
    sheet = (
        "attacker,target,range,roll,weapon\nZara,Ajax,30,6,secondary\nZara,Ajax,,4,planes\nZara,Light Fort,40,7,guns"
    )
    rows = admiral("batch", write("s.csv", sheet), "--ships", cards, "--json").json
    assert [row["total"] for row in rows] == [8, 9, 5 + 7]
    said = admiral("calc", "--ships", cards, stdin="za secondari aj r30 6\nza planes aj 4\n").out
    assert "= 8" in said and "= 9" in said


def test_a_campaign_carries_damage_and_leaves_out_the_lost():
    at_sea(
        "use aircraft; hit Alpha 15; set Alpha max 24; Zulu planes Alpha 1; hit Charlie 16; set Xray coefficient 9",
        save="one.jsonl",
    )
    state = admiral("new", OPEN_SEA, "two.jsonl", "--after", "one.jsonl", "--repair", 50, "--json").json
    units = {unit["name"]: unit for unit in state["units"]}
    assert "Charlie" not in units
    alpha = units["Alpha"]
    assert (alpha["hull"], alpha["max_hull"], alpha["max_speed"], alpha["speed"]) == (25 + 7, 40, 24, 16)
    assert (units["Zulu"]["planes"], units["Xray"]["coefficient"]) == (4, 9)


def test_a_campaign_needs_a_unit_on_each_side():
    at_sea("hit Bea 40", path := pair(), save="one.jsonl")
    assert "Blue lost all" in admiral("new", path, "two.jsonl", "--after", "one.jsonl", status=2).err
    assert not Path("two.jsonl").exists()
