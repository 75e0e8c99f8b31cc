"""A module's sentences in the two languages have the same form. What they say is free."""

import re
from string import Formatter

import pytest

from admiral_ref.rules.modules import MODULES

WORDINGS = {module.name: module.wording for module in MODULES.all}
# The words that stand within a module's keys of a scenario.
WITHIN_KEYS = {
    "islands": ["island"],
    "mines": ["strength", "hidden"],
    "missions": ["sink", "cripple", "exit", "survive", "edge"],
}
every_module = pytest.mark.parametrize("module", WORDINGS)


def without_figures(text):
    return "".join(literal + ("{}" if name else "") for literal, name, _, _ in Formatter().parse(text))


def pairs(module):
    english, italian = WORDINGS[module]["en"], WORDINGS[module]["it"]
    assert english.keys() == {key for key in italian if not key.startswith("key.")}
    return {key: (without_figures(text), without_figures(italian[key])) for key, text in english.items()}


@every_module
def test_both_languages_start_and_end_alike(module):
    for key, (english, italian) in pairs(module).items():
        first = [re.search(r"[^\W\d]|\{", text)[0] for text in (english, italian)]
        assert "{" in first or first[0].isupper() == first[1].isupper(), key
        assert english.endswith(".") == italian.endswith("."), key


@every_module
def test_capitals_start_a_sentence_or_stand_for_what_the_user_fills_in(module):
    for key, texts in pairs(module).items():
        for text in texts:
            assert not text.isupper(), key
            assert not re.search(r"[a-zà-ù][A-Z]|[A-Z]{2}[a-z]|(?<!\.)\. [a-z]", text), key
        english, italian = (bool(re.search(r"\b[A-Z]{2,}\b", text)) for text in texts)
        if key.startswith("usage."):
            assert english == italian, key
        elif not key.startswith("help."):
            assert not (english or italian), key


@every_module
def test_every_italian_key_is_for_a_word_of_the_module(module):
    found = next(each for each in MODULES.all if each.name == module)
    declared = (*found.settings, *found.own_modifiers, *found.card_fields, *found.scenario_keys)
    words = {module, *found.timers, *found.markers, *(each.name for each in declared), *WITHIN_KEYS.get(module, ())}
    assert {f"key.{each.name}" for each in (*found.card_fields, *found.scenario_keys)} <= WORDINGS[module]["it"].keys()
    for key, italian in WORDINGS[module]["it"].items():
        if key.startswith("key."):
            assert key.removeprefix("key.") in words
            assert re.fullmatch(r"[a-zà_| ]+", italian)
