"""Rows of the owner's tables, typed tersely or pasted: range bands, card values, modifiers and damage by totals."""

import re
from itertools import pairwise
from typing import NamedTuple

from admiral_ref.files.io.values import key_of, match_key, match_name, read_span
from admiral_ref.interview.answers import Answers
from admiral_ref.interview.conditions import ConditionReader, with_categories, with_plain_spans
from admiral_ref.interview.dialogue import BadAnswer, Dialogue
from admiral_ref.interview.document import Changes, Value
from admiral_ref.orders.names import fold
from admiral_ref.orders.numbers import plain_minus
from admiral_ref.rules.model.ruleset import CALIBRE_DICE
from admiral_ref.views.starters import formula_in
from admiral_ref.views.voice import Voice

_DICE = [f"d{die}" for die in CALIBRE_DICE]
_EDGE = re.compile(r"(?:\d+(?:[.,]\d+)?\s*-\s*)?(\d+(?:[.,]\d+)?)")
# Words of a table's heading that name no band.
_NO_BAND = re.compile(r"\b(?:di[ec]e?|calib(?:re|er|ro)|guns?|range|bands?|dad[oi]|distanza|gittata|fascia|cm)\b")
_VALUE_FIRST = re.compile(r"(?P<value>[+-]?\d+)\s+(?![-+*/x] )(?P<rest>.+)")
_VALUE_LAST = re.compile(r"(?P<rest>.+?)(?<![-+*/<>=])[\s:]+(?P<value>[+-]\d+)")
_CALIBRE = re.compile(r"""\d+(?:[.,]\d+)?(?: ?- ?\d+(?:[.,]\d+)?)? ?(?:mm\b|in(?:ch(?:es)?)?\b|pollici\b|")""")
_WEAPONS = {
    "any": r"any weapon|guns (?:and|or) torpedoes|ogni arma|cannoni [eo] siluri",
    "torpedo": r"torpedo(?:es)?|silur[oi]",
    "guns": r"guns only|solo cannoni",
}
_SIGN_OF_A_FORMULA = re.compile(r"[<>=(≤≥]")
_CHOICES = ("yes", "no", "end-on", "beam")
_NO_DAMAGE = ("-", "miss", "none", "mancato", "nessuno", "niente")


class Context(NamedTuple):
    """What a row may depend on."""

    talk: Dialogue
    answers: Answers
    headings: list[str]  # the names of the bands, if a row above has given them

    @property
    def voice(self) -> Voice:
        return self.talk.voice


def band_row(text: str, context: Context) -> Changes:
    """Read a die's or a band's row of far edges, or raise `BadAnswer`. A heading only sets `context.headings`."""
    text = re.sub(
        r"(?<=\d)\s*cm\b|(?<=\d)\s*(?:to|a)\s*(?=\d)",
        lambda found: "-" * ("cm" not in found[0]),
        _CALIBRE.sub(" ", _plain(text)),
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
    if any(float(near) >= float(far) for near, far in pairwise(edges)):
        raise BadAnswer("setup.bands.out_of_order", edges=edges)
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
    """Read names of values that each card must give, or `NAME = FORMULA` for a default. Refuse an admiral's value."""
    names, _, default = text.partition("=")
    if any(is_admiral_value(name) for name in names.split(",")):
        raise BadAnswer("setup.cards.admiral")
    value = default.strip() or context.voice.choice("required")
    return {("card_values", key_of(name)): value for name in names.split(",") if name.strip()}


def is_admiral_value(name: str) -> bool:
    return key_of(name) in ("admiral", "admiral_value", "av", "ammiraglio", "valore_ammiraglio", "va")


def damage_row(text: str, context: Context) -> Changes:
    """Read a span of totals with the light and heavy damage that replace the formulas, or raise `BadAnswer`.

    A row with no digit gives no changes.
    """
    if not re.search(r"\d", text):
        return {}
    *span, light, heavy = ["", "", *re.sub(r"[;|:]", " ", _plain(text)).split()]
    if not read_span(totals := " ".join(span).strip()):
        raise BadAnswer("setup.damage_table.bad")
    if re.search(r"d\d", f"{light} {heavy}"):
        raise BadAnswer("setup.damage_table.dice")
    row = {
        context.voice.key(name): "0" if each in _NO_DAMAGE else each
        for name, each in (("light", light), ("heavy", heavy))
    }
    replaced = [("guns", "heavy_damage"), ("guns", "light_damage")]
    return {("damage_table", totals): row, **dict.fromkeys(replaced)}


def modifier_row(text: str, context: Context) -> Changes:
    """Read `[NAME:] VALUE CONDITIONS`, or raise `BadAnswer`. The value may come last, and either may be a formula."""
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
    entry, said = {"value": value}, rest
    for weapon, words in _WEAPONS.items():
        pattern = rf"(?i)(?<![\w(])(?:{words})(?: only| attacks?)?\b(?! *[<>=])"
        if "weapon" not in entry and (re.search(pattern, rest) or _is_named_for(pattern, name, weapon, context.talk)):
            entry["weapon"], said = voice.choice(weapon), re.sub(pattern, " ", rest).strip(" ,;")
    reader = ConditionReader(context.talk, _band_names(context), name)
    if formula := reader.value_for_each(value, said.replace(",", " ")):
        entry["value"] = formula
    else:
        entry["when"] = _when(said, reader, context)
    if not name and match_name(rest, _band_names(context)):
        name = voice("setup.modifiers.of_a_band", band=fold(rest))
    return {("modifiers", name or rest.lower()): {voice.key(key): each for key, each in entry.items()}}


def _is_named_for(pattern: str, name: str, weapon: str, talk: Dialogue) -> bool:
    """Say whether a modifier's name gives its weapon. Of one such as `torpedo boats`, the owner is asked."""
    if re.fullmatch(pattern, name.strip()):
        return True
    return weapon == "torpedo" and bool(re.search(pattern, name)) and talk.agrees("setup.modifiers.for_torpedoes")


def as_meant(voice: Voice, formula: str) -> str:
    """Return a shot's formula as a wargamer means it: `die` is the roll, `armour` the target's, and a band a word."""
    for pattern, name in ((r"die|dado", "roll"), (r"(?:target'?s? )?armou?r|corazza", "target_armour")):
        formula = re.sub(rf"\b(?:{pattern})\b", formula_in(voice, name), formula, flags=re.IGNORECASE)
    return re.sub(
        r"(?i)\b((?:band|fascia|(?:target_)?arc|arco(?:_bersaglio)?) *(?:=|<>) *)(?!\w*arc)([^\W\d][\w-]*)",
        r'\1"\2"',
        formula,
    )


def _when(text: str, reader: ConditionReader, context: Context) -> Value:
    """Return a modifier's `when`, as plain conditions or as a formula. Refuse an unknown or repeated condition."""
    voice = context.voice
    parts = re.split(
        r"\s*[,;]\s*(?!\d)(?![^(]*\))|\s+(?:and|e)\s+(?![^(]*\))",
        with_plain_spans(text if '"' in text else with_categories(text)),
    )
    parts = [each for each in parts if each.strip()]
    if _SIGN_OF_A_FORMULA.search(text):
        tests = [None if _SIGN_OF_A_FORMULA.search(each) else reader.test_in(each) for each in parts]
    elif not all(tests := [reader.test_in(each) for each in parts]):
        raise BadAnswer("setup.modifiers.unknown", text=parts[tests.index(None)], bands=_band_names(context))
    keyed = {test.key: test.value for test in tests if test and test.key}
    if len(keyed) < sum(bool(test and test.key) for test in tests):
        raise BadAnswer("setup.modifiers.twice")
    if len(keyed) == len(tests):
        when = {voice.key(key): voice.choice(each) if each in _CHOICES else each for key, each in keyed.items()}
        return when or voice.choice("always")
    formulas = (
        formula_in(voice, test.formula) if test else as_meant(voice, part)
        for test, part in zip(tests, parts, strict=True)
    )
    has_or = re.compile(r" (?:or|o) ")
    return formula_in(voice, " and ").join(
        f"({each})" if parts[1:] and has_or.search(each) else each for each in formulas
    )


def _band_names(context: Context) -> list[str]:
    document = context.answers.document
    rows = [row for die in _DICE if isinstance(row := document.get("bands", die), dict)]
    names = dict.fromkeys(name for row in rows for name in row if not match_key(name, ["source"]))
    return list(names) or ["short", "medium", "long"]


def _plain(text: str) -> str:
    return plain_minus(fold(text)).replace("—", "-")
