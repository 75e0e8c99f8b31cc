"""Italian changes nothing but the words."""

from pathlib import Path

import pytest

from support import admiral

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
