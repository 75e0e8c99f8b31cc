"""`admiral setup`, with its answers on a pipe. Every figure of these manuals is invented."""

import json
import re
import sys
from pathlib import Path
from string import Formatter

import openpyxl
import pytest
import yaml

from admiral_ref.interview.dialogue import BLANK
from admiral_ref.interview.questions import QUESTIONS
from admiral_ref.views.wording.setup import WORDING
from support import ADMIRAL, Game, admiral, scenario, ship, write

NUMBERS = {each.key: number for number, each in enumerate(QUESTIONS, 1)}
RULES, CARDS = Path("my-rules.yaml"), Path("my-cards.xlsx")
# One line of these is one question, and `;` is Enter.
MANUALS = {
    "en": """3;2
        d6 20 35 50;d8 30 50 70;d10 40 60 80;d12 50 75 100;
        1
        2;
        -2 long;+1 short;-1 target speed 25+;
        1
        2
        5
        1
        4 3
        2
        1;1-2 fire: d3 hull a turn, ends on 5+;3 rudder: no turns for 2 turns;4 boilers: -5 knots, -1 to fire;
        50% crippled: half speed;2;
        2 3 d6
        5 2d6
        3 2 1
        1 2
        1
        Tribal 16 1 2 d6 6 0;Soldati 15 4 3 d8 6 1 speed 37;
        Cossack f Alpino v30 r50 3;0;Alpino t Cossack r10 4;7;heavy 13;""",
    "it": """3;2
        d6 20 35 50;d8 30 50 70;d10 40 60 80;d12 50 75 100;
        1
        2;
        -2 lunga;+1 corta;-1 velocità bersaglio 25+;
        1
        2
        5
        1
        4 3
        2
        1;1-2 incendio: d3 scafo per turno, finisce con 5+;3 timone: non vira;4 caldaie: -5 nodi, -1 al tiro;
        50% malridotta: metà velocità;2;
        2 3 d6
        5 2d6
        3 2 1
        1 2
        1
        Tribal 16 1 2 d6 6 0;Soldati 15 4 3 d8 6 1 velocità 37;
        Cossack f Alpino v30 r50 3;0;Alpino t Cossack r10 4;7;grave 13;""",
}


def setup(answers, language="en"):
    return admiral("setup", "--lang", language, stdin=answers.replace(";", "\n") + "\n").out


def answer(question, answers, language="en"):
    """Answer one question from the list of them, and leave."""
    begun = RULES.exists() or Path("mie-regole.yaml").exists()
    return setup(f"{'' if begun else 'm;'}{NUMBERS[question]};{answers}", language)


def written(*keys):
    found = yaml.load(next(Path().glob("m*.yaml")).read_text("utf-8"), yaml.BaseLoader)
    for key in keys:
        found = found.get(key) if found else None
    return found


def shot(line):
    return json.loads(admiral("calc", "--json", stdin=line).out)


def sheet_rows():
    header, *rows = openpyxl.load_workbook(CARDS).active.values
    return [{key: cell for key, cell in zip(header, row, strict=True) if cell is not None} for row in rows]


@pytest.mark.parametrize("language", MANUALS)
def test_a_whole_manual_goes_in_and_rules_the_shots(language):
    said = setup(MANUALS[language], language)
    assert len(re.findall(r"(?m)^\d+/20 ", said)) == len(QUESTIONS) <= 20
    assert said.count(WORDING[language]["setup.examples.agrees"]) == 2
    assert len(re.findall(r"(?m)^(Sample|Prova):", said)) == len(QUESTIONS) - 1
    # 3 + 7 - 2 (long) - 1 (speed), and 7 + penetration 1 reaches armour 1.
    assert [shot("Alpino f Cossack v25 r70 7")[key] for key in ("total", "severity", "damage")] == [7, "heavy", 7]
    # 2 + 3 + 1 (short), and 3 is below armour 4: a third of it.
    assert shot("Cossack f Alpino v10 r20 3")["damage"] == 2
    assert shot("Cossack f Alpino r20 1")["severity"] == "miss"
    assert shot("Alpino f Cossack r40 8 crit 3")["critical"] in ("rudder", "timone")
    assert shot("Zara f Cossack r20 3")["error"]["code"] == "house_card"
    assert re.search(r"r10 4 (then|poi) 7", str(written()))


@pytest.mark.parametrize("language", MANUALS)
@pytest.mark.parametrize("question", [each for each in QUESTIONS if each.typed], ids=lambda each: each.key)
def test_every_likely_answer_is_accepted(question, language):
    labels = WORDING[language][f"setup.{question.key}.choices"].splitlines()
    assert len(labels) == len(question.choices)
    answer("card_values", "1 2 3" if question.key in ("heavy", "reload") else "0", language)
    for number, template in enumerate(question.choices, 1):
        blanks = sorted(set(BLANK.findall(str(template))), key="D".__eq__)
        if "damage_table" not in template:
            more = ";1+ 3;" if "torpedo_table" in str(template) else ";" * bool(question.roundings)
            typed = " ".join([str(number), *("d6" if each == "D" else "4" for each in blanks)])
            said = answer(question.key, typed + more, language)
            assert re.search(r"(?m)^> \d.*\n(.*\n)*(  \w+: .+\n)+(.*\n){0,2}(Sample|Prova):.*\n  \S", said), said


@pytest.mark.parametrize("language", MANUALS)
def test_every_likely_row_and_effect_is_understood(language):
    words = WORDING[language]
    modifiers = [row.partition("  ")[0] for row in words["setup.modifiers.choices"].splitlines()]
    answer("modifiers", ";".join(BLANK.sub("2", row) for row in modifiers), language)
    effects = words["setup.effects"].splitlines()
    rows = (
        f"{roll} hit {roll}: {BLANK.sub('2', effect)}{';2' * bool(re.search('half|met|dimezz', effect))}"
        for roll, effect in enumerate(effects, 1)
    )
    answer("criticals", "d20;" + ";".join(rows), language)
    found = list(written().values())
    # One effect is a modifier.
    assert [len(each) for each in found if isinstance(each, dict)][1:] == [len(modifiers) + 1, len(effects)]
    assert not re.search("not[ea]", str(found))


def test_the_wording_is_whole_in_both_languages():
    def figures(language):
        return {key: {part[1] for part in Formatter().parse(text)} - {None} for key, text in WORDING[language].items()}

    assert figures("en") == figures("it")
    for each in QUESTIONS:
        parts = ["title", "ask", "choices", "silent", *([] if each.typed and each.names else ["hint"])]
        assert {f"setup.{each.key}.{part}" for part in parts} <= WORDING["en"].keys()
        assert len({len(texts[f"setup.{each.key}.choices"].splitlines()) for texts in WORDING.values()}) == 1


MODIFIERS = {
    "-2 long": {"value": "-2", "when": {"band": "long"}},
    "Long range\t−2": {"value": "-2", "when": {"band": "long"}},
    "Short range: +1": {"value": "+1", "when": {"band": "short"}},
    "-1 target speed 25 or more": {"value": "-1", "when": {"target_speed": "25+"}},
    "+1 target category 4-5": {"value": "+1", "when": {"target_category": "4-5"}},
    "-2 end on": {"value": "-2", "when": {"arc": "end-on"}},
    "-1 marker smoke": {"value": "-1", "when": {"target_has": "smoke"}},
    "-1 own hull 0-50%": {"value": "-1", "when": {"attacker_hull_percent": "0-50"}},
    "-1 d10 or d12 and target category 1": {"value": "-1", "when": {"die": ["d10", "d12"], "target_category": "1"}},
    "-1 torpedo, target turned": {"value": "-1", "weapon": "torpedo", "when": {"target_turned": "yes"}},
    "-1 per 10 target speed": {"value": "-1 * down(target_speed / 10)"},
    "-1 range > 40 and speed > 20": {"value": "-1", "when": "range > 40 and speed > 20"},
    "-1 if the target is at 25-31 knots": {"value": "-1", "when": {"target_speed": "25-31"}},
    "Fast target: -2 above 31 knots": {"value": "-2", "when": {"target_speed": "32+"}},
    "-1 at 25 knots or more;2": {"value": "-1", "when": {"attacker_speed": "25+"}},
    "-1 target between 10 and 20 knots": {"value": "-1", "when": {"target_speed": "10-20"}},
    "+2 within 10 cm": {"value": "+2", "when": {"range": "0-10"}},
    "+1 bersaglio di stazza 4 o 5": {"value": "+1", "when": {"target_category": "4-5"}},
    "-1 velocità del bersaglio oltre i 30 nodi": {"value": "-1", "when": {"target_speed": "31+"}},
    "-1 own hull below 50%": {"value": "-1", "when": "hull_percent < 50"},
    "-2 firing over the bow, long range": {"value": "-2", "when": 'ahead and band = "long"'},
    "-1 astern, over 40 cm": {"value": "-1", "when": "astern and up(range) >= 41"},
    "+1 target end-on": {"value": "+1", "when": {"target_arc": "end-on"}},
    "-1 band = long": {"value": "-1", "when": 'band = "long"'},
    "-1 torpedoes per 10 knots of target speed": {"value": "-1 * down(target_speed / 10)", "weapon": "torpedo"},
    "-1 for each shot at the target": {"value": "-1 * shots_at_target"},
    "+1 any weapon, target stopped": {"value": "+1", "weapon": "any", "when": {"target_speed": "0"}},
    "size: target_category / 2;2": {"value": "down(target_category / 2)"},
    "+1 against a stopped ship": {"value": "+1", "when": {"target_speed": "0"}},
    "-1 firing at a ship over 30 knots": {"value": "-1", "when": {"target_speed": "31+"}},
    "-1 firing at 30+ knots;2": {"value": "-1", "when": {"attacker_speed": "30+"}},
    "-1 firing at armour 5+": {"value": "-1", "when": {"target_armour": "5+"}},
    "-1 firing at long range": {"value": "-1", "when": {"band": "long"}},
    "-1 tiro contro nave ferma": {"value": "-1", "when": {"target_speed": "0"}},
    "torpedo boats: -1 target category 1;n": {"value": "-1", "when": {"target_category": "1"}},
    "-1 range > 30 or speed > 20, astern": {"value": "-1", "when": "(range > 30 or speed > 20) and astern"},
    "-1 battleship firing at destroyer": {"value": "-1", "when": {"attacker_category": "5", "target_category": "2"}},
    "-2 d12 contro cacciatorpediniere": {"value": "-2", "when": {"die": ["d12"], "target_category": "2"}},
    "+1 torpedo, target battleship": {"value": "+1", "weapon": "torpedo", "when": {"target_category": "5"}},
    "size: min(2, target_category - 3)": {"value": "min(2, target_category - 3)"},
    "size: target_category - 3": {"value": "target_category - 3"},
}


@pytest.mark.parametrize("row", MODIFIERS)
def test_a_modifier_in_plain_words(row):
    answer("modifiers", row)
    assert list(written("modifiers").values()) == [MODIFIERS[row]]


@pytest.mark.parametrize(
    "row",
    [
        "-1 target not at 25 knots",
        "-1 target speed 20 at night",
        "-1 25-31",
        "-1 in rain",
        "-1 target has no fire",
        "-1 marker fire or smoke",
        "-1 target category 1,2",
        "-1 own hull 10 or less",
        "-1 target 50%",
    ],
)
def test_a_condition_with_a_word_that_we_do_not_know_is_refused(row):
    assert "is no condition that we know" in answer("modifiers", row)
    assert not RULES.exists()


EFFECTS = {
    "she cannot turn for two time phases": {"no_turns": "yes", "timer": "2"},
    "loses 4 knots permanently, cannot turn for 1 turn": {"lose_speed": "4", "no_turns": "yes", "timer": "1"},
    "-4 knots for 3 turns": {"lose_speed": "4", "timer": "3", "temporary": "yes"},
    "-4 knots until repaired on 5 or 6": {"lose_speed": "4", "ends": "d6 >= 5", "temporary": "yes"},
    "-4 knots, no guns for a turn;n": {"lose_speed": "4", "no_guns": "yes", "timer": "1"},
    "-1 coefficient, ends on 6;y": {"lose_coefficient": "1", "ends": "d6 = 6", "temporary": "yes"},
    "The ship takes d6 extra damage immediately": {"lose_hull": "d6"},
    "no guns for 2 turns and -4 knots;n": {"no_guns": "yes", "timer": "2", "lose_speed": "4"},
    "loses 1 turn": {"note": "loses 1 turn"},
    "d3 hull a turn for 3 turns": {"hull_per_turn": "d3", "timer": "3"},
    "no attack for 1 turn": {"no_guns": "yes", "no_torpedoes": "yes", "timer": "1"},
    "2d6 danni in più": {"lose_hull": "2d6"},
    "speed reduced by a third;2": {"lose_speed": "down(max_speed / 3)"},
    "La nave è distrutta": {"wreck": "yes"},
    "explodes on a 5 or more": {"wreck": "d6 >= 5"},
    "sinks on a 6 each turn": {"hull_per_turn": "if(d6 = 6, hull, 0)"},
    "maximum speed is halved;1": {"max_speed": "up(max_speed / 2)"},
}


@pytest.mark.parametrize("words", EFFECTS)
def test_effects_in_a_manuals_words(words):
    answer("criticals", f"1 hit: {words}")
    assert written("criticals", "hit") == {"roll": "1"} | EFFECTS[words]


@pytest.mark.parametrize(
    ("question", "row", "said"),
    [
        ("criticals", "1 hit: no guns for 1 turn, no turns for 2 turns", "timer twice"),
        ("criticals", "1 hit: no guns for 2 turns, no turns permanently", "timer twice"),
        ("criticals", "1 hit: d3 hull for 3 turns", "takes its loss once"),
        ("heavy_damage", "6;1-10 1 6+d6", "heavy_table(total)"),
        ("modifiers", "-1 short, medium", "a row for each"),
    ],
)
def test_a_row_that_cannot_be_done_as_it_is_written_is_refused(question, row, said):
    assert said in answer(question, row)
    assert not RULES.exists()


def test_an_example_may_give_a_hull_that_is_past_a_threshold():
    answer("damage_steps", "50% crippled: -1 to fire")
    answer("cards", "Tribal 16 1 2 d6 6")
    assert [shot(f"Cossack hull {hull} f Nubian r20 4")["total"] for hull in (9, 8)] == [2 + 4, 2 + 4 - 1]


def test_a_threshold_may_be_a_share_that_is_lost():
    answer("damage_steps", "25% hull lost: -4 knots;y")
    assert written("damage_steps", "hull lost", "when") == {"hull_percent": "0-75"}


def test_edges_out_of_order_are_refused():
    assert "Each band must end beyond" in answer("bands", "d8 152 25 50 75")
    assert not RULES.exists()


def test_a_knots_distance_and_the_rounding_of_speeds():
    answer("knot", "1 cm per 4 knots;1")
    assert written("cm_per_knot") == "0.25"
    assert {written(f"{each}_rounding") for each in ("start", "astern")} == {"up"}


def test_a_table_that_a_formula_names_is_asked_for():
    answer("heavy_damage", "total + plunge(range);0-30 2;31+ -1;")
    assert shot("coef 5 d10 f armour 4 r40 7")["damage"] == 5 + 7 - 1


def test_the_die_that_a_torpedo_formula_names_is_its_own():
    answer("torpedo_hits", "d10 + target_category >= 8")
    assert (written("torpedo_die"), written("torpedoes")) == ("d10", {"hits": "roll + target_category >= 8"})


def test_a_likely_slip_is_pointed_out_at_once():
    assert "only 0 or 1" in answer("sinking", "d6 > category")


def test_cards_follow_the_order_of_a_heading():
    said = answer("cards", "Ship Size Speed Die Coef Armour Hull Torpedoes AV;Tribal 2 35 d6 3 1 16 6 2;Leander 2 x")
    assert [sheet_rows()[0][key] for key in ("category", "speed", "die", "hull", "torpedo")] == [2, 35, "d6", 16, 6]
    assert "Admiral Value is not kept" in said and len(sheet_rows()) == 1


BANDS = {
    "after the calibre": ("d8 120-152 mm 25 55", {"short": "25", "long": "55"}),
    "far edges": ("d8 25 55 80", {"short": "25", "medium": "55", "long": "80"}),
    "from a PDF": ("152 mm (d8) 0 – 25 cm 26 to 55,5 cm", {"short": "25", "long": "55.5"}),
    "from a spreadsheet": ("Die\tClose\tFar range;D8\t0-25\t26-55", {"close": "25", "far": "55"}),
    "a row for each band": ("d6 d8 d10 d12;near 10 20 30 40;far 20 40 60 80", {"near": "20", "far": "40"}),
    "one for all dice": ("20 40 60 80", {"short": "20", "medium": "40", "long": "60", "extreme": "80"}),
    "by number": ("2;10;20;30", {"short": "10", "medium": "20", "long": "30"}),
}


@pytest.mark.parametrize("case", BANDS)
def test_bands_typed_or_pasted(case):
    answer("bands", BANDS[case][0])
    assert written("bands", "d8") == BANDS[case][1]


def test_effects_by_number_and_a_note_for_what_we_cannot_do():
    said = answer("criticals", "2;2,12 magazine;1 15;2d6;3;7 nothing;3 bridge: -1 admiral, her card goes last")
    assert written("criticals") == {
        "magazine": {"roll": ["2", "12"], "lose_hull": "2d6", "timer": "3"},
        "bridge": {"roll": "3", "lose_admiral": "1", "note": "her card goes last"},
    }
    assert 'cannot do "her card goes last"' in said


def test_a_criticals_modifier_goes_with_it():
    answer("criticals", "1 turret: -2 to fire")
    answer("critical", "1")
    game = Game("sequence loose; initiative Red", scenario([ship("Alpha")], [ship("Xray")]))
    game.give("Alpha f Xray r30 7 crit 1")
    assert game.give("Xray f Alpha r30 3").attack["total"] == 5 + 3 - 2
    answer("criticals", "remove 1")
    assert written("modifiers") is written("criticals") is None


def test_a_table_of_totals_takes_the_place_of_both_damages():
    answer("light_damage", "1")
    answer("heavy_damage", "6;Total Light Heavy;1-10 1 2;11 or more 2 5")
    assert written("guns") is None
    assert shot("coef 5 d10 f armour 4 r40 7")["damage"] == 5
    answer("heavy_damage", "2;y")
    assert shot("coef 5 d10 f armour 4 r40 7")["damage"] == 5 + 7 - 4


def test_bow_and_stern_coefficients_enter_the_total():
    assert "No rule uses these values of the cards yet: bow, stern" in answer("card_values", "1")
    answer("total", "1")
    assert shot("coef 5 d10 bow 3 stern 1 f armour 4 r40 7 stern")["total"] == 1 + 7


def test_a_bad_formula_is_asked_again_with_the_names_and_a_good_one_is_read_as_meant():
    said = answer("heavy", "9;die + modifers >= armour;die + modifiers >= armour")
    assert "up to 6" in said and "Did you mean `modifiers`?" in said and "target_speed" in said
    assert written("guns") == {"heavy": "roll + modifiers >= target_armour"}


def test_what_the_manual_does_not_say_is_not_written_as_the_owners():
    answer("knot", "2")
    for question in QUESTIONS:
        answer(question.key, "0")
    assert written().keys() == {"name", "source", "house", "bands"}
    assert {each["source"] for each in written("bands").values()} == {"house values"}
    assert "Still unanswered" not in setup("")


def test_going_back_leaving_and_resuming():
    assert "Still unanswered: 2, 3, 4," in setup("4;b;1;;b;2;q")
    assert written("cm_per_knot") == "2"
    said = setup(";0;120", "it")
    assert "1/20" not in said and "2/20" in said
    assert written("arco_laterale") == "120"


def test_leaving_at_once_writes_nothing():
    setup("q")
    assert list(Path().iterdir()) == []


def test_hand_edits_of_the_ruleset_stay():
    answer("total", "1")
    answer("knot", "2")
    text = RULES.read_text("utf-8").replace("cm_per_knot: 2", "cm_per_knot: 3  # p. 6")
    text = text.replace("+ modifiers", "+ modifiers  # p. 9") + "# mine\nweather: foul\nmax_turn: 30\n"
    write(RULES, text.replace("\n", "\r\n"))
    assert "cm_per_knot: 3\nGo ahead?" in answer("knot", "1;n")
    assert "Go ahead?" not in answer("total", "6")
    assert written("cm_per_knot") == "3"
    answer("knot", "1;y")
    after = RULES.read_bytes().decode()
    for kept in (
        "cm_per_knot: 1  # p. 6",
        "total: coefficient * roll  # p. 9",
        "# mine\r\nweather: foul\r\nmax_turn: 30",
    ):
        assert kept + "\r\n" in after


def test_a_ruleset_of_the_owners_own_is_added_to():
    write("admiral.yaml", "# club\nrules: club.yaml  # ours\nships: a.yaml")
    write("a.yaml", "ships: {Zara: {armour: 6}}")
    write("club.yaml", "total: multiply\nguns: {heavy_damage: max(1, total)}  # p. 3\n")
    setup(f"n;{NUMBERS['total']};1;y")
    text = Path("club.yaml").read_text("utf-8")
    guns = {"heavy_damage": "max(1, total)", "total": "coefficient + roll + modifiers"}
    assert yaml.load(text, yaml.BaseLoader) == {"guns": guns, "house": "yes"} and "# p. 3" in text
    assert Path("admiral.yaml").read_text() == "# club\nrules: club.yaml  # ours\nships: [a.yaml, my-cards.xlsx]\n"


def test_a_starting_ruleset_keeps_its_every_line():
    admiral("rules", "--write", RULES)
    before = RULES.read_text("utf-8").splitlines()
    setup(f"y;{NUMBERS['hits']};2;{NUMBERS['modifiers']};-1 long")
    assert set(before) <= set(RULES.read_text("utf-8").splitlines())
    assert shot("coef 5 d10 f armour 4 r90 7")["total"] == 5 + 7 - 1


def test_a_value_that_others_share_is_left_to_be_edited_by_hand():
    write(RULES, "house: yes\ncm_per_knot: &same 2\nturn_run: *same\n")
    assert "Edit it there" in answer("knot", "1")
    assert written("turn_run") == written("cm_per_knot") == "2"


def test_a_deleted_ruleset_is_begun_again():
    setup("2")
    RULES.unlink()
    setup("3")
    assert written("cm_per_knot") == "0.5"


def test_the_workbook_has_a_blank_row_for_each_class():
    answer("cards", "Pola, Cossack;3")
    zara, tribal, *german = sheet_rows()
    assert zara == {"class": "Zara", "notes": "Zara, Fiume, Pola, Gorizia"}
    assert tribal.keys() == {"class", "name", "notes"}
    assert "Bismarck" in [each["class"] for each in german]


def test_typed_cards_keep_the_workbooks_hand_edits():
    answer("cards", "Tribal")
    book = openpyxl.load_workbook(CARDS)
    book.active["C2"], book.active["P1"], book.active["P2"] = 17, "painted", "grey"
    book.save(CARDS)
    answer("card_values", "4")
    said = answer("cards", "Tribal 16 1 2 d6;n;Tribal 17 1 2 d6 6;Type 23 9 1 1 - 0 2")
    assert "Tribal, hull 17\nGo ahead?" in said and "She still needs: crew" in said
    tribal, other = sheet_rows()
    assert [tribal[key] for key in ("hull", "armour", "die", "painted")] == [17, 1, "d6", "grey"]
    assert [other[key] for key in ("name", "hull", "die", "crew")] == ["Type 23", 9, 0, 2]


def test_a_workbook_with_formulas_is_left_alone():
    answer("cards", "Tribal")
    book = openpyxl.load_workbook(CARDS)
    book.active["P2"] = "=1+1"
    book.save(CARDS)
    before = CARDS.read_bytes()
    assert "in the workbook itself" in answer("cards", "Tribal 16 1 2 d6 6")
    assert CARDS.read_bytes() == before


def test_a_ship_of_her_own_and_ships_that_we_do_not_list():
    cards = "Cossack 18 2 2 d6 6;Tribal 16 1 2 d6 6;Foo 20 3 4 d8 0;Foo 20 3 4 d8 0 like Soldati;Soldati 9 1 1 d6 6"
    said = answer("cards", cards + ";Bar 30 5 1 d6 category 3 speed 30 length 9 beam 1;Bar hull 0")
    assert "Foo is not one ship of our list" in said and "from 1 to" in said
    assert [shot(f"Foo f {name} r20 5")["armour"] for name in ("Cossack", "Zulu", "Bar")] == [2, 1, 5]
    assert shot("Foo f Zulu r20 5")["total"] == 4 + 5


def test_an_example_that_differs_shows_its_steps_and_is_tried_again_later():
    answer("total", "1")
    said = answer("examples", "1;5 d10;4;40;7;;total 35 heavy")
    assert "total: the manual has 35, and we make it 12" in said and "coefficient 5" in said
    assert written("examples") == [{"shot": "coef 5 d10 f armour 4 r40 7", "total": "35", "severity": "heavy"}]
    answer("total", "6")
    assert "We agree." in answer("examples", "coef 5 d10 f armour 4 r40;remove 1")
    assert written("examples") is None


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_only_the_first_play_at_a_terminal_mentions_setup(tmp_path, monkeypatch):
    import pexpect

    def play(*options):
        monkeypatch.setenv("TERM", "dumb")
        child = pexpect.spawn(ADMIRAL[0], [*ADMIRAL[1:], "play", "training", "--tape", *options], timeout=60)
        child.sendline("quit")
        said = child.read().decode()
        child.close()
        assert child.exitstatus == 0
        return "admiral setup" in said

    monkeypatch.setenv("HOME", str(tmp_path))
    assert "admiral setup" not in admiral("play", "training", "--tape").out
    assert [play("--rules", "example"), play(), play()] == [False, True, False]
    monkeypatch.setenv("XDG_CONFIG_HOME", str(write("no-folder", "").resolve()))
    play()
