"""Italian changes nothing but the words."""

import re
from pathlib import Path

import pytest
import typer

from admiral_ref.cli.app import COMMANDS, build_app
from admiral_ref.cli.italian import ITALIAN_HELP
from admiral_ref.files import signatures
from admiral_ref.files.definitions import effects, ruleset
from admiral_ref.files.definitions.cards import CARD_KEYS
from admiral_ref.orders.italian import english_for, written
from admiral_ref.orders.vocabulary import ITALIAN_CHOICES, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS
from admiral_ref.rules.model.modifiers import SUBJECTS
from support import Game, admiral, write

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
        "Vittoria dell'Italia",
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
    ({"LANG": "en_GB.UTF-8", "LANGUAGE": "it_IT:en"}, [], "fa fuoco"),
    ({"LANG": "it_IT.UTF-8", "LANGUAGE": "fr:en:it"}, [], "fires"),
    ({"LANG": "it_IT.UTF-8", "LANGUAGE": "fr"}, [], "fa fuoco"),
    ({"LC_ALL": "C", "LANGUAGE": "it"}, [], "fires"),
    ({"ADMIRAL_LANG": "it"}, ["--lang", "en"], "fires"),
]


@pytest.mark.parametrize(("environment", "options", "words"), CHOICES)
def test_choosing_the_language(monkeypatch, environment, options, words):
    for name in ("ADMIRAL_LANG", "LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert words in admiral(*options, "damage", "Zara", "Ajax").out


ENGLISH_WORDS = re.compile(
    r"(?i)(?<!--)\b(the|of|and|with|usage|options|arguments|commands|default|required|try|error)\b"
)


def test_every_help_text_has_its_italian_and_no_other():
    group = typer.main.get_command(build_app())
    texts = {each.help for command in (group, *group.commands.values()) for each in (command, *command.params)}
    assert texts | {"Show this message and exit."} == ITALIAN_HELP.keys()


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=" ".join)
def test_help_is_in_italian(command):
    texts = {
        admiral(*arguments).out
        for arguments in (["--lang", "it", *command, "--help"], [*command, "--help", "--lang=it"])
    }
    assert len(texts) == 1
    assert not ENGLISH_WORDS.findall(texts.pop())


@pytest.mark.parametrize(
    "call", ["damage", "damag", "damage a b --rnge 3", "damage a b --range x", "simulate a --games 0", "log a --last"]
)
def test_a_mistaken_call_is_refused_in_italian(call):
    said = admiral("--lang", "it", *call.split(), status=2).err
    assert "Errore" in said and not ENGLISH_WORDS.findall(said)


def test_bundled_sides_and_titles_are_shown_and_read_in_italian():
    lines = "mazzo regno unito aj, nu\niniziativa Regno Unito\nstato\nmappa\ndiario\nfine regno"
    lines += "\nverifica vincitore regno unito"
    out = admiral("play", "training", "--positions", "--lang", "it", "--save", "g.jsonl", stdin=lines).out
    for command in ("report", "sheets"):
        admiral(command, "g.jsonl", "--lang", "it", "-o", "p.html")
        out += (page := Path("p.html").read_text("utf-8"))
        assert "<title>Addestramento</title>" in page
    out += (
        admiral("simulate", "cape-spada", "--games", 1, "--lang", "it").out + admiral("scenarios", "--lang", "it").out
    )
    assert "Vittoria del Regno Unito" in out and "Alleati" in out
    assert not re.findall("Rifiutato|Italy|Britain|Allies|Germany|Training", out)
    assert admiral("status", "g.jsonl", "--json", "--lang", "it").json["winner"] == "Britain"


def test_every_key_and_house_name_has_an_italian_that_reads_back():
    house = ruleset.house_rules()
    groups = [
        signatures.ruleset_keys(),
        house.modules.optional,
        set(signatures.scenario_keys()) - {"it"},
        signatures.CARD_FILE_KEYS,
        CARD_KEYS,
        SUBJECTS,
    ]
    groups += [effects.MODIFIER_KEYS, effects.CRITICAL_KEYS, house.band_names]
    groups += [[each.name for each in table] for table in (house.modifiers, house.criticals)]
    groups += [kind.choices for kind in house.modules.setting_kinds().values()]
    for words in groups:
        assert [
            english_for(written(word, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS, ITALIAN_CHOICES), words) for word in words
        ] == list(words)


def test_a_scenario_cards_and_a_ruleset_in_italian():
    write(
        "navi.yaml",
        "fonte: scatola\nnavi:\n  Mia: {classe: Zara, corazza: 2, fasce: {corta: 10, media: 20, lunga: 99}}",
    )
    write(
        "regole.yaml",
        """cm_per_nodo: {valore: 2, fonte: manuale, p. 6}
totale: moltiplica
modificatori:
  distanza lunga: -1
  velocità propria: togli
  brucia: {valore: +3, arma: qualsiasi, quando: {bersaglio_ha: incendio, distanza: fino a 95, arco: traverso}}
critici:
  incendio: {durata: 5}
""",
    )
    write(
        "s.yaml",
        """nome: Prova
regole: regole.yaml
navi: [navi.yaml]
tavolo: [200, 150]
isole: [{nome: Scoglio, centro: [20, 140], raggio: 3}]
flotte:
  - {nome: Rossi, unità: [{nome: Mia, posizione: [50, 10], rotta: est, velocità: 30, ammiraglio: 2}]}
  - {nome: Blu, navi: [{nome: Ajax, posizione: [50, 105], rotta: 90, scheda: {scafo: 200}}]}
""",
    )
    kinds = [admiral("check", name, "--json").json["kind"] for name in ("navi.yaml", "regole.yaml", "s.yaml")]
    assert kinds == ["cards", "ruleset", "scenario"]
    game = Game("iniziativa Rossi; imposta Ajax incendio 1", "s.yaml")
    assert game.give("Mia fuoco Ajax 9 critico 3").attack["total"] == 5 * 9 - 1 + 3
    assert (game["Ajax"]["timers"], game.state["distance_left"]) == ({"fire": 5}, 60)


def test_a_key_in_both_languages_is_given_twice():
    assert "given twice" in admiral("check", write("c.yaml", "navi:\n  Zara: {hull: 5, scafo: 6}"), status=2).out


LONG_RANGE = {  # what a shot at long range is modified by
    "modifiers: {lunga distanza: {value: -2, when: {band: long}}}": [-2],
    "modifiers: {Distanza Lunga: {value: -2, when: {band: lunga}}}": [-2],
    "modifiers: {lunga distanza: togli}": [],
    "modifiers: {long range: remove, lunga distanza: {value: -2, when: {band: long}}}": [-2],
    "replace: [modifiers]\nmodifiers: {lunga distanza: {value: -2, when: {band: long}}}": [-2],
    "bands: {d10: {corta: 30, media: 70, lunga: 90}}": [],
}


@pytest.mark.parametrize("rules", LONG_RANGE)
def test_an_italian_name_changes_ours_and_adds_nothing(rules):
    attack = admiral("damage", "Zara", "Ajax", 64, 7, "--rules", write("r.yaml", rules), "--json").json
    assert [each["value"] for each in attack["modifiers"]] == LONG_RANGE[rules]
    assert admiral("check", "r.yaml", "--json").json["warnings"] == []


def test_check_warns_of_two_modifiers_with_the_same_conditions():
    (warning,) = admiral("check", write("r.yaml", "modifiers:\n  far: {value: -2, when: {band: long}}"), "--json").json[
        "warnings"
    ]
    assert warning["line"] == 2 and '"long range"' in warning["message"]


def test_a_marker_with_an_italian_name_still_counts():
    rules = write("r.yaml", "modifiers: {fumo: {value: -4, when: {target_has: incendio}}}")
    game = Game("initiative Italy; mark Ajax incendio", "training", rules=rules)
    assert game.give("Zara fire Ajax 8 r40").attack["total"] == 5 + 8 - 4


@pytest.mark.parametrize("command", ["rules -o f.yaml", "ships Zara -o f.yaml", "ships Zara -o f.csv"])
def test_write_writes_italian(command):
    admiral(*command.split(), "--lang", "it")
    text = Path(command.split()[-1]).read_text("utf-8")
    assert not re.findall(r"\b(hull|value|when|speed|source|yes|the|long|roll|timer|name)\b", text)


def test_an_older_ruleset_with_an_italian_name_for_something_else_keeps_its_meaning():
    rules = "critical_dice: d8\ncriticals: {torre: {roll: 7, timer: 2}}\n"
    rules += "modifiers: {di punta: {value: -4, when: {target_has: smoke}}}"
    shot = admiral(
        "damage", "Zara", "Ajax", 40, 10, "--crit", 4, "--end-on", "--rules", write("r.yaml", rules), "--json"
    )
    assert (shot.json["total"], shot.json["critical"]) == (5 + 10 - 2, "turret")


def test_a_navy_by_its_italian_name():
    assert admiral("ships", "Regno Unito", "--json").json == admiral("ships", "Britain", "--json").json
