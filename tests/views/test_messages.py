"""A refusal says what went wrong, advice can be followed with a tape, and the Italian is Italian."""

import re
from importlib import import_module
from importlib.util import find_spec

import pytest

from admiral_ref.orders.italian import with_article
from admiral_ref.views.voice import TOPICS, voice_of
from support import Game, admiral

MISPLACED = {
    "za f aj v30 r55 7": "A target's speed is not given in a shot",
    "za f aj r55 v30 7": "set Ajax speed N",
    "za t aj v 30 range 10": "A target's speed is not given in a shot",
    "za f aj m5 r55 7": '"r55" is part of a shot',
    "za r55 f aj 7": '"r55" is part of a shot',
    "za m5 end-on f aj": '"end-on" is part of a shot',
}


@pytest.mark.parametrize("line", MISPLACED)
def test_a_part_of_a_shot_in_the_wrong_place(line):
    refusal = Game("sequence loose", "training").refusal(line)
    assert refusal.code == "bad_order" and MISPLACED[line] in refusal.message


@pytest.mark.parametrize("start", ["side Italia: ", "side Italia: zara\nside B: ajax\nadd Italia "])
@pytest.mark.parametrize(("name", "advice"), [("geniere", "`geniere class soldati`"), ("fuime", "Did you mean Fiume")])
def test_an_unlisted_ship_is_offered_a_class_and_a_misspelt_one_her_name(start, name, advice):
    error = admiral("run", "-", "--json", stdin=start + name, status=1).json["orders"][-1]["error"]
    assert error["code"] == "unknown_name" and advice in error["message"]


def test_a_look_up_suggests_no_far_name():
    assert "Bande Nere" not in admiral("damage", "geniere", "ajax", status=None).err


@pytest.mark.parametrize("moved", ["m20.6984848", "m3.14159", "m20.99"])
def test_advice_has_only_lengths_that_a_tape_shows(moved):
    game = Game(f"sequence loose; Zara {moved}", "training")
    order = game.give("suggest").order
    assert not re.search(r"\.\d{3}", order) and game.verdict(order) == "ok"


ARTICLES = {
    ("Asse", "a"): "all'Asse",
    ("Regno Unito", "di"): "del Regno Unito",
    ("Alleati", "a"): "agli Alleati",
    ("Germania", "di"): "della Germania",
    ("tedeschi", "di"): "dei tedeschi",
    ("Italia", "per"): "per l'Italia",
    ("Giappone", ""): "il Giappone",
    ("Rossi", "a"): "a Rossi",
    ("Rossi", ""): "Rossi",
}


@pytest.mark.parametrize("given", ARTICLES)
def test_a_side_has_its_article(given):
    assert with_article(*given) == ARTICLES[given]


def test_no_italian_sentence_has_a_bare_side_or_a_word_without_its_accent():
    wording = dict(voice_of("it").wording)
    for name in (f"admiral_ref.views.wording.{topic}" for topic in TOPICS):
        wording |= import_module(name).WORDING["it"] if find_spec(name) else {}
    faults = r"\b(di|a|per|con|[Vv]ince) \{sides?(:s)?\}|\b(velocita|probabilita|visibilita|unita|perche|piu|puo)\b"
    assert [key for key, text in wording.items() if re.search(faults, text)] == []
    assert voice_of("it")("fact.to_play", side="Axis") == "Tocca all'Asse."


LOGGED = {
    "sequence loose": "sequenza libera",
    "measure rough": "misura approssimata 1.5",
    "use smoke, barrage, missions": "usa fumo, sbarramento, missioni",
    "set Zara hull 40": "imposta Zara scafo 40",
    "set Zara speed 20": "imposta Zara velocità 20",
    "place Ajax, Nubian 20 38 e abreast 30": "piazza Ajax, Nubian 20 38 90 di-fronte 30",
    "shoal 9 9 2 timer 3": "secca 9 9 2 durata 3",
    "Lupo v25 barrage port": "Lupo velocità 25 sbarramento sinistra",
    "steady mine 1": 'mantieni mina 1 per "Ajax" in "sbarramento #1"',
    "visibility none": "visibilità nessuna",
    "end draw": "fine pareggio",
}


def test_an_italian_log_has_no_english_word():
    admiral("run", "-", "--save", "g.jsonl", stdin="\n".join(["scenario training", *LOGGED]))
    log = admiral("log", "g.jsonl", "--full", "--lang", "it").out
    assert [line for line in LOGGED.values() if line not in log] == []
    again = admiral("run", "-", "--json", "--no-roll", stdin="\n".join(["scenario training", *LOGGED.values()]))
    assert again.json["state"] == admiral("status", "g.jsonl", "--json").json
