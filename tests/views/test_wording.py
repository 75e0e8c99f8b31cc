"""Whatever can be said has its sentence in each language, and a sentence names only figures that it is given."""

import ast
import re
from importlib import import_module
from string import Formatter
from typing import get_args

import pytest

from admiral_ref.files.definitions.effects import EFFECT_KEYS
from admiral_ref.files.io.faults import FaultKey, FileKind, ForeignKind
from admiral_ref.orders.keywords import keywords_with
from admiral_ref.orders.vocabulary import FIRST_WORDS
from admiral_ref.rules.facts import words
from admiral_ref.rules.facts.base import FACTS, REFUSALS
from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.model.weapons import Steps
from admiral_ref.rules.modules import MODULES
from admiral_ref.views.explain import CITED_FOR_REFUSAL, CITED_FOR_SHOT, FIXED_RULES
from admiral_ref.views.voice import LANGUAGES, TOPICS, Voice, voice_of
from support import ROOT, admiral, write

SOURCE = ROOT / "src" / "admiral_ref"
for folder in ("rules/facts", "messages"):
    for facts in (SOURCE / folder).glob("[a-z]*.py"):
        import_module(f"admiral_ref.{folder.replace('/', '.')}.{facts.stem}")


def whole_wording(language):
    of_topics = {key: text for wording in WRITTEN_TOPICS.values() for key, text in wording[language].items()}
    return Voice(language).wording | of_topics


SETTINGS, KEYWORDS = MODULES.setting_kinds(), keywords_with(MODULES.all)
WRITTEN_TOPICS = {
    topic: import_module(f"admiral_ref.views.wording.{topic}").WORDING
    for topic in TOPICS
    if (SOURCE / "views" / "wording" / f"{topic}.py").exists()
}
ENGLISH, ITALIAN = (whole_wording(language) for language in ("en", "it"))
NO_SENTENCE = {"forced", "shot"}  # the one is silent, and the other is put together from `shot.*`


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def figures_of(kind):
    return {name for base in kind.__mro__ for name in vars(base).get("__annotations__", ())}


def sentences_of(fact):
    kinds = "fact|ask" if issubclass(FACTS[fact], Hazard) else "fact"
    return [key for key in ENGLISH if re.fullmatch(rf"({kinds})\.{fact}(\.\w+)?", key)]


def calls_to(*names):
    for path in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", getattr(call.func, "attr", "")) in names:
                yield call


def test_italian_has_every_sentence_with_the_same_figures():
    assert {key for key in ITALIAN if not key.startswith("key.")} == ENGLISH.keys()
    assert [key for key, text in ENGLISH.items() if placeholders(text) != placeholders(ITALIAN[key])] == []
    assert [key for key, text in ENGLISH.items() if len(text.split()) > 5 and ITALIAN[key] == text] == []


def test_a_topic_has_only_keys_that_would_load_it():
    keys = [(topic, key) for topic, wording in WRITTEN_TOPICS.items() for each in LANGUAGES for key in wording[each]]
    core = Voice("en").wording
    assert [key for topic, key in keys if key.partition(".")[0] != topic or key in core] == []


def test_every_fact_has_a_sentence_of_its_own_figures():
    assert {key for key in FACTS if not sentences_of(key)} == NO_SENTENCE
    named = {key: placeholders(ENGLISH[key]) - figures_of(FACTS[fact]) for fact in FACTS for key in sentences_of(fact)}
    assert {key: strays for key, strays in named.items() if strays} == {}
    assert [key for key in ENGLISH if key.startswith(("fact.", "list.")) and key.split(".")[1] not in FACTS] == []


def test_every_refusal_has_a_sentence_of_its_own_figures():
    assert [key for key in REFUSALS if key not in ENGLISH] == []
    assert [key for key, kind in REFUSALS.items() if placeholders(ENGLISH[key]) - figures_of(kind)] == []
    codes = set(get_args(words.RefusalCode))
    assert {kind.code for kind in REFUSALS.values()} == codes
    assert [key for key in ENGLISH if key.partition(".")[0] in codes and key not in REFUSALS] == []


def test_a_refusal_says_whether_its_advice_is_for_the_referee():
    advice = re.compile(r"`(force|place|set|fix|tape|steady|use|initiative DIE)\b")
    assert [key for key, kind in REFUSALS.items() if kind.for_referee != bool(advice.search(ENGLISH[key]))] == []


def test_every_other_kind_of_word_has_its_sentence():
    keys = {
        *get_args(FaultKey),
        *(f"term.a {kind}" for kind in get_args(FileKind)),
        *(f"term.use of {kind}" for kind in set(get_args(FileKind)) - set(get_args(ForeignKind))),
        *(f"rule.{name}" for name in SETTINGS),
        *(f"law.{name}" for name in FIXED_RULES),
        *(f"rule.by_formula.{name}" for name in (*Steps._fields, "salvos", "torpedo_reload", "sinking")),
        *(f"effect.{name}" for name in EFFECT_KEYS),
        *(f"sheet.topic.{kind.key_of()}" for kind in MODULES.weapons.values()),
        *(f"usage.{word}" for word in (*FIRST_WORDS.values(), *KEYWORDS.yielding.values(), *KEYWORDS.module_steps)),
        *(f"help.{name}" for name in MODULES.optional),
        *(f"ask.{key}" for key, kind in FACTS.items() if issubclass(kind, Hazard)),
        *(f"fact.won.{cause}" for cause in get_args(words.Ending)),
        *(f"log.{flag}" for flag in get_args(words.LogFlag)),
        *(f"term.{word}" for kind in (words.Status, words.Severity) for word in get_args(kind)),
        *(f"term.{word}" for word in (*MODULES.weapons, "critical", "initiative", "admiral", "risk", "blast")),
        *(f"term.card_{name}" for name in MODULES.card_fields),
        *(
            f"{part}.{weapon}"
            for part in ("shot", "strength", "word", "battery", "plan", "sheet.battery", "phone.weapon")
            for weapon in MODULES.weapons
        ),
    }
    assert keys - ENGLISH.keys() == set()


def test_why_gives_only_rules_that_there_are():
    named = {name for kind in (*FACTS.values(), *REFUSALS.values()) for name in kind.cites}
    named |= {name for names in (*CITED_FOR_REFUSAL.values(), *CITED_FOR_SHOT.values()) for name in names.split()}
    assert named - {*SETTINGS, *FIXED_RULES, "bands", "sinking"} == set()


def test_every_call_gives_its_sentence_all_that_it_names():
    checked = 0
    for call in calls_to("voice", "fault", "bad_file"):
        given = {each.arg for each in call.keywords}
        for key in (each for argument in call.args[:2] for each in constants(argument)):
            if "." in key and not key.startswith("<") and None not in given:
                checked += 1
                assert placeholders(ENGLISH[key]) <= given, key
    assert checked > 150


def constants(node):
    if isinstance(node, ast.IfExp):
        return constants(node.body) + constants(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def test_the_pages_ask_only_for_sentences_that_there_are():
    templates = "".join(path.read_text("utf-8") for path in (SOURCE / "views" / "pages" / "templates").iterdir())
    keys = set(re.findall(r"""\b(?:say|voice|t)\(["']([\w.]+\w)["'][,)]""", templates))
    assert len(keys) > 20
    assert keys - ENGLISH.keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_are_listed_in_words(language):
    own = write("r.yaml", "withdrawn_share: 1/4\nmax_turn: 30")
    rows = admiral("rules", "--lang", language, "--rules", own).out.splitlines()
    listed = {row.split()[0]: row for row in rows if row.strip()}
    key = voice_of(language).key
    assert set(map(key, SETTINGS)) <= listed.keys()
    assert "1/4" in listed[key("withdrawn_share")]
    assert "30°" in listed[key("max_turn")] and "r.yaml" in listed[key("max_turn")]
