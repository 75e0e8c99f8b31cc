"""What an answer's formulas leave open: the rows of a table that they read, and how a fraction is rounded."""

import re

from admiral_ref.desk.checks.formulas import may_need_rounding
from admiral_ref.files.io.values import key_of, match_key
from admiral_ref.interview.answers import Answers
from admiral_ref.interview.dialogue import BadAnswer, Dialogue
from admiral_ref.interview.document import Changes, Value
from admiral_ref.orders.numbers import plain_minus
from admiral_ref.rules.model.formulas.parsing import FUNCTIONS, KEYWORDS
from admiral_ref.views.starters import formula_in

_WITH_FORMULAS = ("guns", "torpedoes", "modifiers", "card_values", "criticals", "damage_steps", "sinking")


def completed(talk: Dialogue, answers: Answers, changes: Changes) -> Changes:
    """Return the changes with what they leave open, asking for it."""
    texts = [each for keys, value in changes.items() if keys[0] in _WITH_FORMULAS for each in _texts_in(value)]
    known = [*map(key_of, answers.document.keys("tables")), *FUNCTIONS, *KEYWORDS]
    for name in dict.fromkeys(name for text in texts for name in re.findall(r"([^\W\d]\w*)\(", text)):
        if not match_key(name, known) and (rows := _ask_for_table(talk, name)):
            changes = {("tables", name): rows} | changes
    loose = {each.text for each in answers.formulas_with(changes) if may_need_rounding(each)} & set(texts)
    rounded = {}
    for text in sorted(loose):
        if rounding := talk.rounding("setup.rounding", text=text):
            rounded[text] = f"{formula_in(talk.voice, rounding)}({text})"
    return {keys: _with_texts(value, rounded) for keys, value in changes.items()}


def _ask_for_table(talk: Dialogue, name: str) -> dict[str, Value]:
    talk.say("setup.tables.ask", name=name)
    rows = {}
    while text := talk.answer(talk.voice("setup.row") + " "):
        *key, cell = re.sub(r"[;|:]", " ", plain_minus(text)).split() or [""]
        if key:
            rows[" ".join(key)] = cell
        else:
            talk.explain(BadAnswer("setup.tables.bad"))
    return rows


def _texts_in(value: Value) -> list[str]:
    if isinstance(value, dict):
        return [text for key, each in value.items() if not match_key(key, ["note"]) for text in _texts_in(each)]
    return [value] if isinstance(value, str) else []


def _with_texts(value: Value, new: dict[str, str]) -> Value:
    if isinstance(value, dict):
        return {key: _with_texts(each, new) for key, each in value.items()}
    return new.get(value, value) if isinstance(value, str) else value
