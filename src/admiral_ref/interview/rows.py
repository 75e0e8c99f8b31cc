"""Rows of the owner's tables, typed tersely or pasted: range bands, card values, modifiers and damage by totals."""

import re
from typing import NamedTuple

from admiral_ref.files.io.values import key_of, match_key, match_name, read_span
from admiral_ref.interview.answers import Answers
from admiral_ref.interview.dialogue import BadAnswer, Dialogue
from admiral_ref.interview.document import Changes, Value
from admiral_ref.orders.names import fold, words_of
from admiral_ref.orders.numbers import plain_minus
from admiral_ref.rules.model.modifiers import FLAG_SUBJECTS, NUMBER_SUBJECTS, STATE_SUBJECTS
from admiral_ref.rules.model.ruleset import CALIBRE_DICE
from admiral_ref.views.starters import formula_in
from admiral_ref.views.voice import Voice

_DICE = [f"d{die}" for die in CALIBRE_DICE]
_EDGE = re.compile(r"(?:\d+(?:[.,]\d+)?\s*-\s*)?(\d+(?:[.,]\d+)?)")
# Words of a table's heading that name no band.
_NO_BAND = re.compile(r"\b(?:di[ec]e?|calib(?:re|er|ro)|guns?|range|bands?|dad[oi]|distanza|gittata|fascia|cm)\b")
_VALUE_FIRST = re.compile(r"(?P<value>[+-]?\d+)\s+(?![-+*/x] )(?P<rest>.+)")
_VALUE_LAST = re.compile(r"(?P<rest>.+?)(?<![-+*/<>=])[\s:]+(?P<value>[+-]\d+)")
_FOR_EACH = re.compile(r"(?:per|every|ogni) (\d+) (?:cm |knots |nodi )?(?:of |di )?(.+)")
_WITH_SPAN = re.compile(r"(.+?) ((?:up to |fino a )?\d.*?)(?: ?(?:knots|nodi))?")
# Plain ways to say a condition, beside the keys of a ruleset.
_PHRASES = {
    r"end.?on|di.punta": ("arc", "end-on"),
    r"beam|broadside|(al )?traverso": ("arc", "beam"),
    r"raking|(d'|di )?infilata": ("target_arc", "end-on"),
    r"target stopped|stopped target|bersaglio fermo": ("target_speed", "0"),
    r"new target|nuovo bersaglio": ("same_target", "no"),
    r"(own )?turn(ed)?|(ha )?virato|virata": ("attacker_turned", "yes"),
}
_SUBJECTS = {
    r"(own )?speed|velocita": "attacker_speed",
    r"(own )?category|categoria": "attacker_category",
    r"(own )?hull|scafo": "attacker_hull_percent",
    r"target hull": "target_hull_percent",
    r"(target )?armou?r|corazza": "target_armour",
    r"marker|segnalino": "target_has",
    r"own marker|has|segnalino proprio|ha": "attacker_has",
}
_WEAPONS = {r"torpedo(es)?|silur[oi]": "torpedo", r"any weapon|ogni arma": "any"}


class Context(NamedTuple):
    """What a row may depend on."""

    talk: Dialogue
    answers: Answers
    headings: list[str]  # the names of the bands, if a row above has given them

    @property
    def voice(self) -> Voice:
        return self.talk.voice


def band_row(text: str, context: Context) -> Changes:
    """Read a die's row of far edges, a band's row with an edge for each die, or a heading that names the bands."""
    text = re.sub(
        r"(?<=\d)\s*cm\b|(?<=\d)\s*(?:to|a)\s*(?=\d)", lambda found: "-" * ("cm" not in found[0]), _plain(text)
    )
    *before, figures = re.split(r"\b1?(d\d+)\b", text)
    dice, edges = before[1::2], [each.replace(",", ".") for each in _EDGE.findall(figures)]
    names = re.findall(r"[^\W\d]+(?:-[^\W\d]+)?", _NO_BAND.sub("", re.sub(r"up to|fino a", "", figures)))
    if not edges:
        if len(names) < 2 and len(dice) < 2:
            raise BadAnswer("setup.bands.bad")
        context.headings[:] = names
        return {}
    if not dice and names and names[0] not in ("all", "tutti"):
        if len(edges) != len(_DICE):
            raise BadAnswer("setup.bands.bad")
        return {
            ("bands", die): _own_bands(context, die) | {names[0]: edge} for die, edge in zip(_DICE, edges, strict=True)
        }
    usual = context.voice("setup.bands.names").splitlines()
    if not (dice and len(names) == len(edges)):
        names = context.headings or usual[min(len(edges), len(usual)) - 1].split()
    if len(names) < len(edges):
        raise BadAnswer("setup.bands.unnamed", count=len(edges))
    return {("bands", die): dict(zip(names, edges, strict=False)) for die in dice or _DICE}


def _own_bands(context: Context, die: str) -> dict[str, Value]:
    """Return a die's bands in the file, unless they are still ours."""
    bands = context.answers.document.get("bands", die)
    return bands if isinstance(bands, dict) and not are_house_bands(bands) else {}


def are_house_bands(bands: Value) -> bool:
    return isinstance(bands, dict) and any(each in ("house values", "valori della casa") for each in bands.values())


def card_value_row(text: str, context: Context) -> Changes:
    """Read names of values that every card must give, or `NAME = FORMULA` for what a card without one has."""
    names, _, default = text.partition("=")
    value = default.strip() or context.voice.choice("required")
    return {("card_values", key_of(name)): value for name in names.split(",") if name.strip()}


def damage_row(text: str, context: Context) -> Changes:
    """Read a span of totals with its light and its heavy damage. The table takes the place of the formulas for both."""
    if not re.search(r"\d", text):
        return {}
    *span, light, heavy = ["", "", *re.sub(r"[;|:]", " ", _plain(text)).split()]
    if not read_span(totals := " ".join(span).strip()):
        raise BadAnswer("setup.damage_table.bad")
    row = {context.voice.key(name): "0" if each == "-" else each for name, each in (("light", light), ("heavy", heavy))}
    replaced = [("guns", "heavy_damage"), ("guns", "light_damage")]
    return {("damage_table", totals): row, **dict.fromkeys(replaced)}


def modifier_row(text: str, context: Context) -> Changes:
    """Read `[NAME:] VALUE CONDITIONS`. The value may come last, and either part may be a formula."""
    voice, text = context.voice, " ".join(re.sub(r"[|\t]", " ", plain_minus(text)).split())
    name, _, body = text.rpartition(":")
    if re.fullmatch(r"\s*[+-]?\d+", body):
        name, body = "", f"{body} {name}"
    found = _VALUE_FIRST.fullmatch(body := body.strip()) or _VALUE_LAST.fullmatch(body)
    if not found:
        if not name and not re.search(r"[(*/]", body):
            raise BadAnswer("setup.modifiers.bad")
        return {("modifiers", name or body): {voice.key("value"): as_meant(voice, body)}}
    value, rest = found["value"], found["rest"]
    entry = {"value": value}
    if each := _FOR_EACH.fullmatch(fold(rest)):
        subject = (_subject_named(each[2]) or key_of(each[2])).removeprefix("attacker_")
        entry["value"] = formula_in(voice, f"{value} * down({subject} / {each[1]})")
    else:
        entry |= _conditions(rest, context)
    if not name and match_name(rest, _band_names(context)):
        name = voice("setup.modifiers.of_a_band", band=fold(rest))
    return {("modifiers", name or fold(rest)): {voice.key(key): each for key, each in entry.items()}}


def as_meant(voice: Voice, formula: str) -> str:
    """Return a shot's formula as a wargamer means it: `die` is the roll, and `armour` is the target's."""
    for pattern, name in ((r"die|dado", "roll"), (r"(?:target'?s? )?armou?r|corazza", "target_armour")):
        formula = re.sub(rf"\b(?:{pattern})\b", formula_in(voice, name), formula, flags=re.IGNORECASE)
    return formula


def _conditions(text: str, context: Context) -> dict[str, Value]:
    """Return a modifier's `when` and any `weapon`. What is not all plain conditions is taken for a formula."""
    voice, entry, when, others = context.voice, {}, {}, []
    for part in re.split(r"\s*[,;]\s*(?!\d)(?![^(]*\))|\s+(?:and|e)\s+(?![^(]*\))", text):
        if weapon := _meaning(_WEAPONS, fold(part)):
            entry["weapon"] = voice.choice(weapon)
            continue
        others.append(part)
        if test := _condition(fold(part), context):
            when[voice.key(test[0])] = test[1]
    if len(when) < len(others):
        formula = formula_in(voice, " and ").join(others)
        if not re.search(r"[<>=(≤≥]|\b(?:ahead|astern|a_prua|a_poppa)\b", formula):
            raise BadAnswer("setup.modifiers.unknown", text=text, bands=_band_names(context))
        return entry | {"when": as_meant(voice, formula)}
    return entry | {"when": when or voice.choice("always")}


def _condition(text: str, context: Context) -> tuple[str, Value] | None:
    """Read one plain condition as its key and its value, or return None."""
    voice, bands = context.voice, _band_names(context)
    if band := match_name(text, bands) or match_name(_NO_BAND.sub("", text), bands):
        return "band", band
    if phrase := next((each for pattern, each in _PHRASES.items() if re.fullmatch(pattern, text)), None):
        return phrase[0], voice.choice(phrase[1])
    if flag := match_key(text, FLAG_SUBJECTS):
        return flag, voice.choice("yes")
    if (dice := [word for word in words_of(text) if word not in ("or", "o")]) and set(dice) <= set(_DICE):
        return "die", dice
    if (found := _WITH_SPAN.fullmatch(text)) and read_span(found[2]) and (subject := _subject_named(found[1])):
        return subject, found[2]
    words = text.split()
    for at in range(len(words) - 1, 0, -1):
        if (subject := _subject_named(" ".join(words[:at]))) in STATE_SUBJECTS:
            return subject, " ".join(words[at:])
    return None


def _subject_named(text: str) -> str | None:
    text = text.replace("'s ", " ")
    return _meaning(_SUBJECTS, text) or match_key(text, (*NUMBER_SUBJECTS, *STATE_SUBJECTS))


def _meaning(meanings: dict[str, str], text: str) -> str | None:
    return next((each for pattern, each in meanings.items() if re.fullmatch(pattern, text)), None)


def _band_names(context: Context) -> list[str]:
    document = context.answers.document
    rows = [row for die in _DICE if isinstance(row := document.get("bands", die), dict)]
    names = dict.fromkeys(name for row in rows for name in row if not match_key(name, ["source"]))
    return list(names) or ["short", "medium", "long"]


def _plain(text: str) -> str:
    return plain_minus(fold(text)).replace("—", "-")
