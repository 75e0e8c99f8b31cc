"""Italian has every message, and changes nothing but the words."""

import ast
from pathlib import Path
from string import Formatter

import pytest

from admiral_ref.files.ruleset import SETTINGS
from admiral_ref.views.wording import en, it
from support import ROOT, admiral

GAME = """flotta Italia: zara*2, lupo
flotta Inglesi: ajax
iniziativa 4 2
Zara velocità 24 muovi 10,5 sinistra fuoco Ajax distanza 64,5 dado 9 critico 3
Ajax muovi 9,1 dritta fuoco Zara r80 4
Ajax fuoco Zara r40 4
annulla
ripeti
mantieni
tempo
iniziativa Italia
Lupo siluro Ajax r18 traverso
8
prossima
Ajax fatto
Zara fuoco Ajax r20 di-punta 5
"""


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_has_its_italian_with_the_same_placeholders():
    assert it.WORDING.keys() == en.WORDING.keys()
    assert [key for key, text in en.WORDING.items() if placeholders(text) != placeholders(it.WORDING[key])] == []
    assert [key for key, text in en.WORDING.items() if len(text.split()) > 5 and it.WORDING[key] == text] == []


def test_every_code_in_the_source_has_a_message():
    speakers = {
        "Refusal": (0, ""),
        "voice": (0, ""),
        "fault": (1, ""),
        "wrong": (1, ""),
        "bad_file": (1, ""),
        "say": (0, "fact."),
    }
    keys = {f"rule.{name}" for name in SETTINGS}
    for path in (ROOT / "src").rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)):
            place, prefix = speakers.get(getattr(call.func, "id", getattr(call.func, "attr", "")), (99, ""))
            keys |= {prefix + each.value for each in call.args[place : place + 1] if isinstance(each, ast.Constant)}
    assert len(keys) > 250
    # These two have no sentence of their own.
    assert keys - en.WORDING.keys() == {"fact.shot", "fact.forced"}


def test_a_whole_game_in_italian():
    out = admiral("play", "--lang", "it", "--save", "g.jsonl", stdin=GAME).out
    for words in (
        "Valore Ammiraglio",
        "64,5 cm",
        "22,5° a sinistra",
        "danno grave",
        "danno lieve",
        "Rifiutato (out_of_range)",
    ):
        assert words in out
    for words in (
        "Fase cronometrica",
        "incendio",
        "Il d8 di Lupo?",
        "relitto",
        "Vince Italia",
        "Ajax fuoco Zara distanza 40 dado 4",
    ):
        assert words in out
    assert not {"the", "her", "of", "is", "hull", "range"} & set(out.split())


def test_json_and_saved_games_are_the_same_in_every_language():
    script = GAME.replace("traverso\n8", "traverso 8")
    runs = [
        admiral(
            "run", "-", "--json", "--keep-going", "--seed", 1, "--lang", each, "--save", each, stdin=script, status=1
        ).raw
        for each in ("en", "it")
    ]
    assert runs[0] == runs[1]
    assert Path("en").read_bytes() == Path("it").read_bytes()


CHOICES = [
    ({"LANG": "it_IT.UTF-8"}, [], "fa fuoco"),
    ({"LANG": "de_DE.UTF-8"}, [], "fires"),
    ({"LANG": "it_IT", "LC_ALL": "C"}, [], "fires"),
    ({"LANG": "en_GB", "ADMIRAL_LANG": "it"}, [], "fa fuoco"),
    ({"ADMIRAL_LANG": "it"}, ["--lang", "en"], "fires"),
]


@pytest.mark.parametrize(("environment", "options", "words"), CHOICES)
def test_choosing_the_language(monkeypatch, environment, options, words):
    for name in ("ADMIRAL_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert words in admiral(*options, "damage", "Zara", "Ajax").out
