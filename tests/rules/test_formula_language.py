"""What a formula means, and how a bad one is refused. rulings.py has the set-up of the games."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from admiral_ref.files.definitions.ruleset import read_ruleset_file
from admiral_ref.files.io.faults import BadFile
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.formulas import Unworkable
from admiral_ref.rules.model.formulas.terms import Working
from rulings import battle, rule
from support import admiral, write

TABLES = """tables:
  plunge: {0-30: 2, 31-60: 0, 61+: -1}
  closed: {21-30: 2, 10-20: 1, 41-50: 3}
  fine: {0-1.5: 1, 1.6-3: 2}
  signed: {up to -3: 1, -2-0: 2, 1 or more: 3}
  by_band: {short: 1/2, media: d6 + 1, long: "-"}
  by_die: {d6: 1, d8: 2}
  both: {short: {1-2: 10, 3+: 20}, long: {1-4: 30, 5+: 40}}
"""
FORMULA_LINE = TABLES.count("\n") + 2


def read(text):
    return read_ruleset_file(Path("rules.yaml"), text=text).rules


def with_total(text):
    return f"{TABLES}guns:\n  total: {json.dumps(text, ensure_ascii=False)}\n"


def total(text):
    return read(with_total(text)).formulas["guns.total"]


def faults(text):
    """List the line and the kind of each fault in a ruleset."""
    with pytest.raises(BadFile) as raised:
        read(text)

    def kind(said):
        return said.key if isinstance(said, Refusal) else said[1].get("problem", said)[0].removeprefix("formula.")

    return [(fault.line, kind(fault.said)) for fault in raised.value.faults]


def worked(formula, figures, dice=()):
    """Return the result with these dice, and the kinds of dice that it asked for."""
    asked = []

    def throw(kind):
        asked.append(kind.label)
        return dice[len(asked) - 1]

    return formula.result(figures, Working(throw)), asked


VALUES = {
    "numbers": {"3": 3, "0.5 * 4": 2, ".5 * 4": 2, "0,5 * 4": 2, "1/2 * 4": 2, "= 3": 3, "yes + sì + no": 2},
    "exactly": {"0.1 + 0.2 = 0.3": 1, "1/3 * 3": 1, "(0.1 + 0.2) * 10": 3, "1/49 * 49 = 1": 1},
    "signs": {"7 - 2 - 1": 4, "7 − 2": 5, "3 x 4": 12, "3x4": 12, "3 × 4": 12, "24 / 4 / 2": 3, "-3 + +1": -2},
    "precedence": {"2 + 3 * 4": 14, "(2 + 3) * 4": 20, "2 - -3": 5, "1 + 1 = 2": 1, "-2 * 3 + 7": 1},
    "less": {"1 < 2": 1, "2 < 2": 0, "2 <= 2": 1, "3 <= 2": 0},
    "more": {"3 > 2": 1, "2 > 2": 0, "2 >= 2": 1, "1 >= 2": 0},
    "equal": {"2 = 2": 1, "1 = 2": 0, "1 <> 2": 1, "2 <> 2": 0},
    "and, or": {"2 and 3": 1, "2 and 0": 0, "0 or 3": 1, "0 or 0": 0, "1 or 1 and 0": 1, "2 e 0": 0, "0 o 2": 1},
    "not": {"not 3": 0, "not 1 > 2": 1, "not 0 and 0": 0, "non 0": 1},
    "up": {"up(2.1)": 3, "up(2)": 2, "up(-2.9)": -2, "eccesso(2.1)": 3},
    "down": {"down(2.9)": 2, "down(-2.1)": -3, "difetto(2.9)": 2, "DOWN(2.9)": 2},
    "nearest": {"nearest(2.49)": 2, "nearest(2.5)": 3, "nearest(-2.5)": -2, "arrotonda(3.5)": 4},
    "min, max": {"min(3, 1, 2)": 1, "max(3,1)": 3, "minimo(3; 0,5) * 2": 1, "massimo(1; 2; 4)": 4},
    "abs, if": {"abs(1 - 4)": 3, "ass(-2)": 2, "if(1 > 2, 5, 6)": 6, "se(2; 5; 6)": 5, "if(0, 1 / 0, 2)": 2},
    "what is left over is rounded up": {"7 / 2": 4, "1/100": 1, "-7 / 2": -3},
    "words": {'band = "long"': 1, 'band <> "long"': 0, "band = 'Short'": 0, "fascia = “lunga”": 1},
    "spans": {"plunge(30)": 2, "plunge(31)": 0, "plunge(60)": 0, "plunge(61)": -1, "by_die(8)": 2},
    "a figure is rounded up to meet whole spans": {"plunge(30.1)": 0, "plunge(60.5)": -1, "closed(40.5)": 3},
    "and not to meet others": {"fine(1.5)": 1, "fine(1.6)": 2},
    "the ends cover all beyond": {"closed(-5)": 1, "closed(9)": 1, "closed(51)": 3, "fine(9)": 2},
    "rows below 0": {"signed(-9)": 1, "signed(-3)": 1, "signed(-2)": 2, "signed(0)": 2, "signed(1)": 3},
    "rows of words": {"by_band(band)": 0, 'by_band("corta") * 4': 2},
    "tables of tables": {"both(band, 4)": 30, "both(band, 5)": 40, 'both("short", 3)': 20},
    "500 characters": {"1" + " + 1" * 124 + "+10": 135},
}


@pytest.mark.parametrize("topic", VALUES)
def test_what_a_formula_comes_to(topic):
    assert {text: total(text).result({"band": "long"}) for text in VALUES[topic]} == VALUES[topic]


DICE = {  # the dice as they fall, the result, and the dice that are asked for
    "d3 * 100 + 2d6 * 10 + D8": ((1, 7, 5), 175, "d3 2d6 d8"),
    "d6 - d6": ((2, 5), -3, "d6 d6"),
    "if(d6 > 3, d8, d10)": ((4, 8), 8, "d6 d8"),
    "if(d6 > 4, d8, d10)": ((4, 9), 9, "d6 d10"),
    "d6 > 3 and d8 > 3": ((3,), 0, "d6"),
    "d6 > 3 or d8 > 3": ((4,), 1, "d6"),
    "max(d4, d6, d8)": ((1, 5, 2), 5, "d4 d6 d8"),
    'd4 + by_band("medium") + plunge(d100)': ((1, 6, 70), 7, "d4 d6 d100"),
    'by_band("long")': ((), 0, ""),
    "20d6": ((70,), 70, "20d6"),
    "d100 * d100 * d100 > 5": ((1, 2, 3), 1, "d100 d100 d100"),
}


@pytest.mark.parametrize("text", DICE)
def test_dice_are_thrown_from_left_to_right_on_the_branch_that_is_taken(text):
    dice, result, asked = DICE[text]
    assert worked(total(text), {}, dice) == (result, asked.split())


def test_the_longest_formula_has_its_chances():
    assert total("d2" + "+1" * 249).chances({}) == {250: Fraction(1, 2), 251: Fraction(1, 2)}


NAMES = [  # in English, in Italian, and Anna's figure after SET_UP
    ("coefficient", "coefficiente", 3),
    ("torpedo", "siluri", 10),
    ("armour", "corazza", 5),
    ("category", "categoria", 4),
    ("length", "lunghezza", 10),
    ("speed", "velocità", 6),
    ("max_speed", "velocita_massima", 27),
    ("hull", "scafo", 30),
    ("hull_percent", "percentuale_scafo", 75),
    ("light_hits", "colpi_lievi", 2),
    ("heavy_hits", "colpi_gravi", 7),
    ("admiral", "ammiraglio", 1),
    ('(side = "Red")', '(flotta = "Red")', 1),
    ("card_hull", "scafo_scheda", 40),
    ("card_speed", "velocita_scheda", 30),
    ("card_coefficient", "coefficiente_scheda", 5),
    ("crew", "crew", 8),
    ('has("fire")', 'ha("incendio")', 1),
]
SET_UP = "hull 30; speed -6; max 27; coefficient 3; light_hits 2; heavy_hits 7; admiral 1; fire 2"
OF_THE_SHOT = [
    ("range x 2", "distanza x 2", 81),
    ('band = "medium"', 'fascia = "media"', 1),
    ('arc = "end-on"', 'arco = "di punta"', 1),
    ("1 + ahead", "1 + a_prua", 1),
    ("1 + astern", "1 + a_poppa", 2),
    ("faces", "facce", 10),
    ("turn", "turno", 1),
    ('target_arc = "beam"', 'arco_bersaglio = "traverso"', 1),
    ("5 + same_target", "5 + stesso_bersaglio", 5),
    ("5 + shots_at_target", "5 + tiri_sul_bersaglio", 5),
    ("5 + attacker_turned + target_turned", "5 + attaccante_ha_virato + bersaglio_ha_virato", 5),
]


def values_in_a_shot(texts, ship, shot):
    """Return what each formula comes to as a modifier, once that ship has been given SET_UP."""
    rules = {"replace": ["modifiers"], "card_values": {"crew": "category x 2"}}
    rules["modifiers"] = {f"number {number}": {"value": text} for number, text in enumerate(texts)}
    game = battle(";".join(f"set {ship} {each}" for each in SET_UP.split(";")), rules=json.dumps(rules))
    return [each[1] for fact in rule(game, shot).facts if fact.key == "shot" for each in fact.modifiers]


@pytest.mark.parametrize(
    ("language", "prefix", "shot"),
    [
        *((0, "", "Anna f Bea 1"), (0, "attacker_", "Anna f Bea 1"), (0, "target_", "Bea f Anna 1")),
        *((1, "", "Anna f Bea 1"), (1, "attaccante_", "Anna f Bea 1"), (1, "bersaglio_", "Bea f Anna 1")),
    ],
)
def test_the_names_of_a_ship(language, prefix, shot):
    texts = [f"({prefix}{each[language][1:]}" if each[0][0] == "(" else prefix + each[language] for each in NAMES]
    assert values_in_a_shot(texts, "Anna", shot) == [each[2] for each in NAMES]


@pytest.mark.parametrize("language", [0, 1])
def test_the_names_of_a_shot(language):
    found = values_in_a_shot([each[language] for each in OF_THE_SHOT], "Anna", "Anna f Dora 1 r40.5 stern")
    assert found == [each[2] for each in OF_THE_SHOT]


@pytest.mark.parametrize(
    "steps",
    [
        "guns: {total: roll x 10 + modifiers,"
        ' heavy_damage: total / 10 + heavy + (navy = "Italy") + (type = target_type)}',
        "cannoni: {totale: tiro x 10 + modificatori,"
        ' danno_grave: totale / 10 + grave + (marina = "Italia") + (tipo = tipo_bersaglio)}',
    ],
    ids=["English", "Italian"],
)
def test_the_names_that_a_shot_comes_to_know(steps):
    found = admiral("damage", "Zara", "Pola", 64, 7, "--rules", write("rules.yaml", steps), "--json").json
    assert (found["total"], found["damage"]) == (67, 7 + 1 + 1 + 1)


FAULTS = {
    "unfinished": ["1 +", "(1", "max(1,"],
    "unexpected": ["1 2", "1)", "* 2", "2 ** 3", "roll.real", "[1]", '"long', "target armour", "max(1; 0, 5)"],
    "word_as_number": ["band", "band + 1", 'band < "long"', 'if(roll, "a", 1)', "band = 1"],
    "chained": ["1 < roll < 3"],
    "no_such_die": ["d1", "0d6", "d101"],
    "die_as_faces": ["faces = d10"],
    "unknown_function": ["sqrt(4)", "roll(2)"],
    "arguments": ["up(1, 2)", "if(1, 2)", "min(1)"],
    "decimal_comma": ["max(0,5, roll)"],
    "needs_a_word": ["has(fire)", "has(1)"],
    "needs_brackets": ["plunge + 1", "up"],
    "table_keys": ["plunge(band)", "plunge(1, 2)", "both(band)", "by_band(1)"],
    "no_such_word": ['band = "lnog"', 'arc = "bow"'],
    "unknown_name": ["zeppelins"],
    "unknown_name.guess": ["coeficient"],
    "not_here": ["total", "heavy", "fastest"],
    "too_long": ["1" + " + 1" * 125],
    "too_many_dice": ["21d6", "10d6 + 11d6"],
    "too_deep": ["(" * 40 + "1" + ")" * 40, "-" * 400 + "1"],
    "bad_formula": ["1 / 0", "6 / (d6 - 1)"],
    "bad_formula.row": ["closed(35)", "fine(1.55)"],
    "bad_formula.large": ["1000 * 1000"],
}


@pytest.mark.parametrize("kind", FAULTS)
def test_a_fault_is_found_with_its_line(kind):
    for text in FAULTS[kind]:
        assert faults(with_total(text)) == [(FORMULA_LINE, kind)], text
    for language in ("en", "it"):
        told = admiral("check", write("rules.yaml", with_total(text)), "--lang", language, status=None)
        assert told.status
        assert f"rules.yaml:{FORMULA_LINE}: " in told.out + told.err


BAD_FILES = {
    "guns: {may_fire: d6 > 1}": "no_dice",
    "guns: {may_fire: roll > 1}": "not_here",
    "guns: {hits: heavy}": "not_here",
    "guns: {total: [1, 2]}": "not_text",
    "modifiers: {luck: {value: d6}}": "no_dice",
    "modifiers: {luck: {value: 1, when: roll > 3}}": "not_here",
    "damage_steps: {hurt: {when: d6 > 3, lose_speed: 1}}": "no_dice",
    "criticals: {fire: {lose_hull: range}}": "not_here",
    'criticals: {fire: {lose_hull: target_has("fire")}}': "not_here",
    "criticals: {fire: {stacks: yes}}": "critical.stacks_with_timer",
    "initiative_modifier: hull": "not_here",
    "card_values: {crew: d6}": "no_dice",
    "card_values: {crew: light_hits}": "not_here",
    "card_values: {hull: 1}": "name_taken",
    "card_values: {d6: 1}": "bad_name",
    "tables: {max: {1: 1}}": "name_taken",
    "tables: {t: 3}": "table",
    "tables: {t: {1: roll}}": "cell",
    "tables: {t: {1: 1, long: 2}}": "odd_row",
    "tables: {t: {1: 1, 2: {1: 1}}}": "odd_row",
    "tables: {t: {0-30: 1, 30-60: 2}}": "rows_overlap",
    "tables: {t: {long: 1, lunga: 2}}": "rows_overlap",
}


@pytest.mark.parametrize("text", BAD_FILES)
def test_a_formula_or_a_table_that_does_not_suit_its_place(text):
    assert faults(f"name: Mine\n{text}") == [(2, BAD_FILES[text])]


def test_one_reading_finds_every_fault():
    assert faults("guns:\n  total: 1 +\n  hits: 1 2\nsinking: d1") == [
        (2, "unfinished"),
        (3, "unexpected"),
        (4, "no_such_die"),
    ]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("6 / (roll - 7)", "bad_formula"),
        ("closed(range)", "bad_formula.row"),
        ("both(band, 1)", "bad_formula.row"),
        ("hull * hull * hull * hull", "bad_formula.large"),
        ("hull * 1" + "0" * 400 + " / 3", "bad_formula.large"),
    ],
)
def test_a_formula_with_no_answer_refuses_that_one_order(text, key):
    game = battle(rules=with_total(text))
    assert rule(game, "Anna f Bea 7 r40").refusal.key == key
    assert game.verdict("Anna t Bea 7 r10") == "ok"


def test_a_number_too_large_for_any_tape_is_only_a_number():
    game = battle(rules=with_total(f"roll + (range < 1{'0' * 400})"))
    assert game.give("Anna f Bea 7").attack["total"] == 8


IN_BRACES = {
    "max(1, roll)": 7,
    "max(1,roll)": 7,
    "if(roll > 3, min(2, 2, 5), 0) + max(1, 1)": 3,
    "roll x 0,5": 4,
    "max(1; roll x 0,5)": 4,
    'if(band = "long", 1, 2)': 1,
    'if(roll = 7, band = "long", 2)': 1,
}


@pytest.mark.parametrize("text", IN_BRACES)
def test_a_formula_keeps_its_commas_inside_braces(text):
    formulas = read(f"guns: {{total: {text}, hits: yes}}").formulas
    assert formulas["guns.total"].result({"roll": 7, "band": "long"}) == IN_BRACES[text]
    assert formulas["guns.hits"].text == "yes"


def test_a_comma_that_may_be_a_decimal_mark_is_refused_inside_braces_too():
    assert faults("guns: {total: max(1, roll x 0,5)}") == [(1, "decimal_comma")]


def random_formula(chance, depth=3):
    if not depth or chance.random() < 0.2:
        return chance.choice(["d2", "d3", "2d2", "roll", "range", "0", "2", "0.5", "by_band(band)", 'band = "long"'])
    shapes = ["{} + {}", "{} - {}", "{} x {}", "{} / {}", "{} < {}", "{} = {}", "{} and {}", "{} or {}", "not {}"]
    shapes += ["-{}", "if({}, {}, {})", "min({}, {})", "nearest({})", "abs({})", "signed({})", "closed(9 x {})"]
    return chance.choice(shapes).format(*(f"({random_formula(chance, depth - 1)})" for _ in range(3)))


def garbled(chance, text):
    scraps = [*"()+-*/,;.\"'=<>x d0é²٣_\\%{}:#\n\0", "", "", "if", "up(", "has(", "e", "1e9", "9" * 320, "__class__"]
    for _ in range(chance.choice([0, 0, 1, 3])):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(scraps) + text[at + chance.randrange(3) :]
    return text


def by_brute_force(formula, figures, dice=(), chance=Fraction(1)):
    """Return the chance of each result, by working the formula on every throw of the dice that it asks for."""
    asked = []
    try:
        result = formula.result(figures, Working(lambda kind: asked.append(kind) or dice[len(asked) - 1]))
    except IndexError:
        throws = [sum(each) for each in product(range(1, asked[-1].faces + 1), repeat=asked[-1].number)]
        each_way = (by_brute_force(formula, figures, (*dice, each), chance / len(throws)) for each in throws)
        return sum(each_way, Counter())
    return Counter({result: chance})


@pytest.mark.parametrize("seed", range(3))
def test_any_text_is_refused_with_its_line_or_has_the_chances_of_brute_force(seed):
    chance, outcomes = random.Random(seed), Counter()
    figures = {"roll": 3, "range": Fraction(81, 2), "band": "medium"}
    for _ in range(100):
        text = garbled(chance, random_formula(chance))
        try:
            formula = total(text)
        except BadFile as bad:
            outcomes[f"line {bad.faults[0].line}"] += 1
            continue
        if formula.dice > 5 or not figures.keys() >= set(formula.names):
            continue
        try:
            expected = by_brute_force(formula, figures)
        except Unworkable:
            with pytest.raises(Unworkable):
                formula.chances(figures)
        else:
            assert formula.chances(figures) == expected, text
            outcomes["read"] += 1
    assert outcomes.keys() == {"read", f"line {FORMULA_LINE}"}
