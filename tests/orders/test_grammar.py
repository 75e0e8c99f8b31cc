"""Numbers, names and keywords, as people type them."""

import unicodedata

import pytest

from admiral_ref.orders import vocabulary
from support import Game, admiral, scenario, ship

SAME = {
    "Alpha move 12,5": "Alpha move 12.5",
    "Alpha move 12.5cm": "Alpha move 12.5",
    "Alpha move 12.5 cm": "Alpha move 12.5",
    "Alpha move 10 port 22,5°": "Alpha move 10 port",
    "Alpha at 75,5 40,5": "Alpha at 75.5 40.5",
    "Alpha at 75, 40": "Alpha at 75 40",
    "set Alpha speed 0; Alpha speed −7": "set Alpha speed 0; Alpha v-7",
    "al v25 m10 p f xr 6 r50 # a comment": "Alpha speed 25 move 10 port fire Xray range 50 roll 6",
    "ALPHA Velocità 25 muovi 10 sinistra fuoco Xray distanza 50 dado 6": "al v25 m10 sx f xr r50 6",
    "al m10 dritta": "al m10 sb",
    "al fire at xr 6 r50": "al spara su xr 6 r50",
    "al f xr 9 c3 r50 end on mod −1": "al f xr mod -1 end-on r50 9 crit 3",
}


@pytest.mark.parametrize("typed", SAME)
def test_spellings_of_one_order(typed):
    assert (
        Game(f"initiative Red; {typed}").state
        == Game(f"initiative Red; {SAME[typed]}").state
        != Game("initiative Red").state
    )


REFUSED = {
    **dict.fromkeys(
        ("move nan", "move inf", "move 1e999", "move -3", "speed 20.5", "at 60,20", "port -5"), "bad_number"
    ),
    **dict.fromkeys(
        ("s", "move", "move 1 2", "move 1 fier Xray", "fire Xray 3 4", "fix 1", "time 3", "note " + "x" * 20_000),
        "bad_order",
    ),
    **dict.fromkeys(("fire Xray +2", "fire Xray -2", "fire Xray 8cm", "fire Xray roll +2"), "bad_roll"),
    "fire Xrya 3": "unknown_name",
}


@pytest.mark.parametrize("line", REFUSED, ids=lambda line: line[:20])
def test_bad_text_is_refused(line):
    assert Game("initiative Red; Alpha").refusal(line).code == REFUSED[line]


FLEET = ["Jeanne d'Arc", "Köln", "Admiral Graf Spee", "Giovanni delle Bande Nere", "Vittorio Veneto", "King George V"]
FLEET += ["Emanuele Filiberto Duca d'Aosta", "York", "Duke of York", "S 26", "MAS 501", "Port Said", "Time"]
NAMES = {
    "JEANNE D'ARC": "Jeanne d'Arc",
    "jeanne d’arc": "Jeanne d'Arc",
    "koln": "Köln",
    unicodedata.normalize("NFD", "Köln"): "Köln",
    "Köln": "Köln",
    "Graf Spee": "Admiral Graf Spee",
    "spee": "Admiral Graf Spee",
    "Bande Nere": "Giovanni delle Bande Nere",
    "bande-ne": "Giovanni delle Bande Nere",
    "Vittorio": "Vittorio Veneto",
    "Aosta": "Emanuele Filiberto Duca d'Aosta",
    "King George V": "King George V",
    "York": "York",
    "duke": "Duke of York",
    "S 26": "S 26",
    "mas 501": "MAS 501",
    "port said": "Port Said",
    '"Time"': "Time",
}


@pytest.fixture
def crowd():
    return Game("sequence loose", scenario([ship(name) for name in FLEET], [ship("Koala")]), save="g.jsonl")


@pytest.mark.parametrize("typed", NAMES)
def test_a_name_and_then_her_speed_or_a_die(crowd, typed):
    crowd.give(f"{typed} v 21")
    assert crowd[NAMES[typed]]["speed"] == 21
    attack = crowd.give(f"Koala fire {typed} 4 r50").attack
    assert (attack["target"], attack["roll"]) == (NAMES[typed], 4)
    assert admiral("verify", "g.jsonl", "--json").json["ok"]


def test_two_matches_are_listed_and_none_gets_the_nearest(crowd):
    assert "Köln, Koala" in crowd.refusal("ko").message
    assert "Did you mean York?" in crowd.refusal("Yrok").message


def test_a_target_is_sought_among_the_enemy_first(crowd):
    assert crowd.give("York fire ko 4 r50").attack["target"] == "Koala"


def test_no_word_has_two_meanings_in_one_place():
    assert not vocabulary.STEP_WORDS.keys() & vocabulary.SHOT_WORDS.keys()
    assert not vocabulary.STEP_WORDS.keys() & vocabulary.FIRST_WORDS.keys()


@pytest.mark.parametrize("line", ["hit MAS 501", "mark MAS 501", "set MAS 501 hull"])
def test_the_number_in_a_name_is_no_argument(crowd, line):
    assert crowd.refusal(line).code == "bad_order"


def test_a_ship_named_like_an_order(crowd):
    crowd.give("add Red Fine class Soldati; Fine")
    assert (crowd.state["active"], crowd.state["winner"]) == ("Fine", None)
    crowd.give("time v 21")
    assert crowd.state["active"] == "Time"
    crowd.give("time")
    assert crowd.state["turn"] == 2


def test_a_sisters_name_is_not_mistaken_for_a_die():
    game = Game("add Blue Soldati; add Blue Soldati; initiative Red")
    attack = game.give("Alpha fire Soldati 2 r10").attack
    assert (attack["target"], attack["roll"], game.state["units"][-1]["name"]) == ("Soldati", 2, "Soldati B")


@pytest.mark.parametrize("line", ["Escort #1 f Pola r10 6 crit 1", "escort #1 f Pola r10 6 crit 1 #1 of the turn"])
def test_a_hash_in_a_name_is_text(line):
    game = Game("add Red Escort #1 class Jervis; add Red Escort #2 class Jervis # two; add Blue Pola; initiative Red")
    game.give(line)
    # 2 + 6 + 2 for short range, and the 6 is not below her armour.
    assert (game["Pola"]["hull"], game["Escort #1"]["attacked"]) == (43 - 10, True)
    assert game.give("Pola f #2 r10 1").attack["target"] == "Escort #2"


NOTES = {
    "note turret #2 jammed": "turret #2 jammed",
    "note turret #2 jammed # check": "turret #2 jammed",
    'note "turret" #2': "turret",
    "timer 2 salvo #3 lands": "salvo #3 lands",
    "fix 1 note turret #2": "turret #2",
    "note jammed #later": "jammed",
}


@pytest.mark.parametrize("line", NOTES)
def test_a_hash_before_a_digit_is_text_in_a_note(line):
    Game(f"note first; {line}; initiative Red #1", save="g.jsonl")
    order = admiral("log", "g.jsonl", "--json").json[-2]["order"]
    assert order.rstrip('"').endswith(NOTES[line])
    admiral("verify", "g.jsonl")


def test_a_comment_does_not_swallow_a_second_line():
    assert "more than one line" in Game("note x").refusal("initiative Red # turn 1\nAlpha move 3").message


@pytest.mark.parametrize("name", ["Escort #2", "Escort#1", "Escort # 1"])
def test_a_near_miss_on_such_a_name_is_refused(name):
    game = Game("add Red Escort #1 class Jervis; add Blue Pola #1941, Matapan; initiative Red")
    assert game.verdict(f"{name} f Pola r10 5") in ("unknown_name", "bad_order")
