"""What we show, print or offer is what we rule."""

import html
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from admiral_ref.analysis.battle_summary import BattleSummary
from admiral_ref.analysis.options import options_of
from admiral_ref.analysis.standing import overview
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.page import seat_state
from admiral_ref.files.definitions.scenario import bundled_scenarios
from admiral_ref.orders.vocabulary import ATTACK_STEPS
from admiral_ref.rules.model.seats import REFEREE, REFEREE_ELSEWHERE
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.status import panel_lines
from admiral_ref.views.voice import voice_of
from random_orders import new_desk, random_line, verdict
from support import SQUADRONS, WHOLE_BOX, Game, admiral, scenario, ship, write

ENGLISH = voice_of("en")


def page_of(*command):
    admiral(*command, "-o", "page.html")
    return Path("page.html").read_text("utf-8").partition("</style>")[2]


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def assert_sheets_agree(source, state):
    page = page_of("sheets", source)
    records = page.partition('<section id="cards">')[0].split('<div class="record">')[1:]
    cards = page.partition('<section id="cards">')[2].partition("</section>")[0].split('<div class="card ')[1:]
    units = sorted(state["units"], key=lambda unit: state["sides"].index(unit["side"]))
    for unit, record in zip(units, records, strict=True):
        hull = unit["hull"] if unit["hull"] == unit["max_hull"] else f"{unit['hull']} of {unit['max_hull']}"
        own_cards = [
            each for each in cards if f"<h3>{html.escape(unit['name'])}</h3>" in each.replace("&#39;", "&#x27;")
        ]
        assert len(own_cards) == (unit["squadron"] is None)
        for text in (text_of(each).replace("*", "") for each in (record, *own_cards)):
            assert unit["name"] in text and f"hull {hull} " in text
            assert re.findall(r"Guns, coefficient (\d+)", text) in ([], [str(unit["coefficient"])])
            assert re.findall(r"Planes\D*(\d+)", text) in ([], [str(unit["planes"])])
        assert len(re.findall('class="box(?: half)?"', record)) == unit["hull"]
        if top := unit["max_speed"]:
            speeds = f"maximum {top} · start {unit['speed']} · change up to {top // 3} · astern up to {top // 3}."
            assert speeds in text_of(record).replace("*", "")


@pytest.mark.parametrize("name", bundled_scenarios())
def test_the_sheets_of_a_scenario_agree_with_its_opening_status(name):
    assert_sheets_agree(name, admiral("new", name, "g.jsonl", "--json").json)


@settings(max_examples=8)
@given(st.integers(0, 10**6))
def test_the_sheets_of_a_campaigns_game_agree_with_its_opening_status(seed):
    chance = random.Random(seed)
    first = Game(scenario="training-ground", save=f"first-{seed}.jsonl")
    for unit in first.state["units"]:
        for field, most in (("hull", "hull"), ("max", "max_speed"), ("coefficient", "coefficient"), ("planes",) * 2):
            if unit[most]:
                first.give(f'set "{unit["name"]}" {field} {chance.randint(1, unit[most])}')
    options = "--after", f"first-{seed}.jsonl", "--repair", chance.choice([0, 30]), "--json"
    state = admiral("new", "training-ground", f"second-{seed}.jsonl", *options).json
    assert_sheets_agree(f"second-{seed}.jsonl", state)


def test_the_sheets_of_a_game_take_up_a_reloaded_card():
    cards = write("cards.yaml", "ships: {Zara: {hull: 50}}")
    game = Game("hit Zara 3", "training", save="g.jsonl", ships=[cards])
    write("cards.yaml", "ships: {Zara: {hull: 60, coefficient: 9}}")
    game.give("rules reload")
    assert (game["Zara"]["hull"], game["Zara"]["coefficient"]) == (57, 9)
    assert_sheets_agree("g.jsonl", game.state)


def test_the_sheets_give_each_area_its_kind_and_its_own_figures():
    path = scenario(
        [ship("Anna", (20, 20))],
        [ship("Bea", (90, 90))],
        islands=[{"name": "Rock", "centre": [50, 20], "radius": 3}],
        shoals=[
            {"name": "Mole", "centre": [50, 50], "radius": 3, "grounds_from": 1},
            {"name": "Bank", "centre": [50, 70], "radius": 3},
        ],
        minefields=[
            {"name": "Gate", "centre": [70, 50], "radius": 3, "strength": 9, "timer": 4},
            {"name": "Trap", "centre": [70, 70], "radius": 3, "hidden": True},
        ],
    )
    text = text_of(page_of("sheets", path))
    kinds = "Rock (island)", "Mole (shoal)", "Gate (minefield)"
    figures = "Mole stops every ship", "Bank stops category 3 and above", "Gate has strength 9", "Gate (4)"
    assert [each for each in (*kinds, *figures) if each not in text] == []
    assert "Trap" not in text


REFERENCE = {
    "{}": ["rolled on a d6", "adds its Admiral Value", "They never miss", "A die below the target's armour"],
    "{initiative_die: d10, initiative_adds_admiral: no}": ["rolled on a d10", "is not added"],
    "{miss_at: none, torpedo_miss_at: 2}": ["A shot never misses", "They miss when die + modifiers is at most: 2"],
    "{severity_from: total}": ["below the target's armour, and otherwise heavy: total"],
    "{friends_block: no}": ["Friends block the line of sight: no"],
}


@pytest.mark.parametrize("rules", REFERENCE)
def test_the_quick_reference_gives_each_rule_as_it_is_applied(rules):
    text = text_of(page_of("sheets", "training", "--rules", write("rules.yaml", rules)))
    assert [each for each in REFERENCE[rules] if each not in text] == []
    assert ": none" not in text and ("A die below" in text) == ("severity_from" not in rules)


def test_a_forts_record_has_no_box_for_what_she_is_spared():
    page = page_of("sheets", scenario([{"name": "Faro", "class": "Heavy Fort"}], [ship("Bea")]))
    fort, afloat = page.partition('<section id="cards">')[0].split('<div class="record">')[1:]
    assert [word in each for word in ("rudder", "boilers") for each in (fort, afloat)] == [False, True] * 2


def accepted(desk, line):
    if (code := verdict(desk, line)) == "ok":
        desk.give(REFEREE, "undo")
    return code == "ok"


def assert_offers_agree_with_fire(desk):
    game = desk.referee.game
    name, phone = game.active.name, seat_state(desk, REFEREE_ELSEWHERE, ENGLISH)["page"]["task"]["go"]["targets"]
    buttons = {attack["order"]: attack for target in phone for attack in target["attacks"] if attack["in_reach"]}
    for row in desk.give(REFEREE, "targets").data:
        for weapon in game.weapons:
            order = f'"{name}" {ATTACK_STEPS[weapon]} "{row["target"]}"'
            if row["range"] is not None:
                assert accepted(desk, order) == (weapon in row["expected_by_weapon"]) == (order in buttons), order
                continue
            edges = [each["up_to"] for each in row["expected_by_range"].get(weapon, [])]
            shown = [float(re.match(r"to (\S+) cm", each)[1]) for each in buttons.get(order, {"odds": []})["odds"]]
            assert shown == edges
            assert all(accepted(desk, f"{order} range {cm}") for cm in edges), order
            assert not accepted(desk, f"{order} range {max(edges, default=0) + 0.1}"), order


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.booleans(), st.booleans())
def test_every_attack_that_is_offered_is_accepted_and_every_other_is_refused(seed, whole_box, on_tape):
    chance, desk = random.Random(seed), new_desk(scenario=WHOLE_BOX if whole_box else SQUADRONS)
    set_up = ["use all", f"visibility {chance.choice(['none', 12, 20, 35])}"] if whole_box else []
    for line in (*set_up, "sequence loose", "tape" if on_tape else "note placed", "Alpha"):
        desk.give(REFEREE, line)
    for _ in range(25):
        game = desk.referee.game
        if game.active and game.winner is None:
            assert_offers_agree_with_fire(desk)
        verdict(desk, random_line(chance, game))


def test_nothing_is_offered_beyond_the_visibility():
    desk = Desk(Sources(), seed=1)
    for line in ("scenario training", "sequence loose", "tape", "visibility 20", "Nubian f Lupo r10 1", "Zara"):
        desk.give(REFEREE, line)
    reply, game = desk.give(REFEREE, "targets Zara"), desk.view(REFEREE).game
    reaches = {row["target"]: [each["up_to"] for each in row["expected_by_range"]["guns"]] for row in reply.data}
    # Nubian has fired, so she is seen at twice the visibility. Zara's short band ends at 30.
    assert reaches == {"Ajax": [20], "Nubian": [30, 40]}
    panel = panel_lines(ENGLISH, overview(game), options_of(game), 80)
    for text in (repr(reply.blocks(ENGLISH)), panel[-1].text):
        assert "short 30, medium 40" in text and "long" not in text


def test_targets_and_odds_know_that_her_evasion_ends_with_her_card():
    game = Game("use evasion; sequence loose; Alpha evade; time; place Alpha 60 90 90; place Xray 60 140 90")
    offered = game.give("targets Alpha").answer[0]["expected_damage"]
    assert game.give("odds Alpha f Xray").answer["modifiers"] == []
    # At medium range, against armour 9: light hits of 3, 4, 4, 5, 5, 6, 6, 7, and heavy ones of 14 and 15.
    assert offered == 6.9


@pytest.mark.parametrize(("cell", "damage"), [("no", "13"), ("yes", ""), ("", "")])
def test_a_sheets_word_on_the_arc_holds_at_range_zero(cell, damage):
    sheet = f"attacker,target,range,roll,weapon,end_on\nLupo,Ajax,0,5,torpedo,{cell}\n"
    # Lupo's torpedo value is 8.
    assert admiral("batch", "-", stdin=sheet, status=None).out.splitlines()[1].split(",")[-3] == damage


CREDITED = {
    # Bravo's barrage has strength 10, and a laid field 6. The blast die is 2.
    "Bravo barrage port; Xray m9 mine 6 2": 12,
    "tape; Bravo barrage port; Xray mine Bravo 6 2": 12,
    "Bravo m15 lay; place Xray 69 30 180; Xray m12 mine 6 2": 8,
    "Bravo m15 lay; place Alpha 69 30 180; Alpha m12 mine 6 2": 0,
    "minefield 60 30 2; Bravo f Xray r20 4; Xray m9 mine 6 2": 1,
}


@pytest.mark.parametrize("lines", CREDITED)
def test_the_report_credits_a_barrage_or_a_laid_field_to_the_ship_that_left_it(lines):
    desk = Desk(Sources(), seed=1)
    set_up = f'scenario "{SQUADRONS}"; use all; sequence loose; set Bravo mines 1; place Xray 55 30 90'
    for line in f"{set_up}; {lines}".split(";"):
        desk.give(REFEREE, line)
    assert BattleSummary(desk.view(REFEREE)).ship("Bravo").dealt == CREDITED[lines]


def test_an_evading_ship_with_no_position_keeps_her_slack():
    game = Game("use evasion; sequence loose; tape; Lupo evade; Lupo at 50 50 n; Lupo at 50 50.2 n", "training")
    assert game["Lupo"]["y"] == 50.2
    assert "0.9 cm away, and Lupo has 0 cm left, with 0.8 of slack" in game.refusal("Lupo at 50 51.1 n").message


# Alpha is at 60 40, heading east, with 20 cm to run. Each figure is over its limit by less than can be shown.
FIGURES = {
    "Alpha at 81.004 40": "21.1 cm away, and Alpha has 20 cm left, with 1 of slack",
    "Alpha m0.333 at 81.01 40": "20.7 cm away, and Alpha has 19.6 cm left, with 1 of slack",
    "Alpha m20.004": "20 cm left, not 20.1",
    "Alpha m10 p22.504": "22.5° at most, not 22.6°",
    "Alpha at 70 40 140.004": "turn of 50.1°, and Alpha could turn 45°, with 5° of slack",
    "Alpha at 70 40 138 at 70 40 141": "turn of 3°, and Alpha could turn 0°, with 2° of slack",
    "place Xray 70.004 30 0; Bravo t Xray": "bears 315.1°",
    "place Xray 70.004 10 0; Bravo t Xray": "bears 44.9°",
    "measure rough; Alpha 84 40; Alpha at 88 40": "4 cm away, and Alpha has 0 cm left, with 1.5 of slack",
    "set Alpha rudder 2; Alpha at 78 45 60": "Alpha cannot turn (rudder) for 2 time phases",
    "measure rough; set Alpha rudder 1; Alpha 78 45 p": "Alpha cannot turn (rudder) for 1 time phase",
    "set Alpha speed 0; Alpha at 60 40 60": "Alpha is stopped",
}


@pytest.mark.parametrize("lines", FIGURES)
def test_a_refusal_never_contradicts_its_own_figures(lines):
    *before, line = lines.split(";")
    assert FIGURES[lines] in Game(";".join(["sequence loose", *before])).refusal(line).message


@pytest.mark.parametrize("measure", ["rough", "exact"])
@pytest.mark.parametrize("line", ["Alpha at 78 40 e done", "place Alpha 78 40 e"])
def test_two_hulls_on_one_point_draw_a_warning(measure, line):
    game = Game(f"measure {measure}; sequence loose; place Xray 78 40 n")
    assert "Alpha's hull overlaps Xray" in game.give(line).text
