"""Rows that have effects: criticals, such as `1-2 fire: d3 hull a turn, ends on 5+`, and damage steps."""

import re

from admiral_ref.files.definitions.effects import EFFECT_KEYS
from admiral_ref.files.io.values import match_key
from admiral_ref.interview.dialogue import BadAnswer, Declined
from admiral_ref.interview.document import Changes, Document, Value
from admiral_ref.interview.rows import Context
from admiral_ref.orders.names import fold
from admiral_ref.orders.numbers import plain_minus
from admiral_ref.views.starters import formula_in
from admiral_ref.views.voice import LANGUAGES, Voice, voice_of

_FIGURE = r"(\d*d\d+(?: ?[+-] ?\d+)?|\d+|\(.+\))"
_LOSS = rf"(?:-|loses? |perde )?{_FIGURE}(?: di| more| extra)?"
_HULL = r"(?:hull|damage|scafo|dann[oi]|punti)(?: points?)?"
_GUNNERY = "gunnery"  # no effect of a ruleset's: it becomes a modifier
# Each plain way to say an effect, with its key and its value.
_EFFECTS = {
    rf"{_LOSS} {_HULL} (?:a|per|each|every|al|ogni) turno?": ("hull_per_turn", r"\1"),
    rf"{_LOSS} {_HULL}": ("lose_hull", r"\1"),
    rf"{_LOSS} (?:knots?|speed|nod[oi]|velocita)": ("lose_speed", r"\1"),
    rf"(?:speed|velocita) -{_FIGURE}": ("lose_speed", r"\1"),
    rf"{_LOSS} coef\w*": ("lose_coefficient", r"\1"),
    rf"coef\w* -{_FIGURE}": ("lose_coefficient", r"\1"),
    rf"{_LOSS} (?:admiral(?: value)?|(?:valore )?ammiraglio)": ("lose_admiral", r"\1"),
    r"half coef\w*|coef\w* (?:halved|dimezzato)": ("lose_coefficient", "down(coefficient / 2)"),
    r"half speed|speed halved|meta velocita|velocita dimezzata": ("max_speed", "down(card_speed / 2)"),
    rf"(?:max(?:imum)? speed|velocita massima) {_FIGURE}(?: knots| nodi)?": ("max_speed", r"\1"),
    r"stop(?:s|ped)?|dead in the water|(?:si )?ferma": ("max_speed", "0"),
    r"no turn(?:s|ing)|can(?:not|'t) turn|non (?:vira|puo virare)": ("no_turns", "yes"),
    r"no guns|can(?:not|'t) fire|non (?:spara|puo sparare)": ("no_guns", "yes"),
    r"no torpedoes|non silura|niente siluri": ("no_torpedoes", "yes"),
    r"double damage|danno doppio|danni doppi": ("repeat_damage", "1"),
    r"sinks|sunk|wreck|explodes|blows up|affonda|relitto|esplode": ("wreck", "yes"),
    r"stacks|si cumula": ("stacks", "yes"),
    rf"(?:for |per )?{_FIGURE} turn[soi]?": ("timer", r"\1"),
    r"(?:ends|out|finisce|spento) (?:on|con) (\d+)\+": ("ends", r"d6 >= \1"),
    r"(?:ends|out|finisce|spento) (?:on|con) (\d+)": ("ends", r"d6 = \1"),
    r"(?:ends|out|finisce|spento) (?:on|con) (\d*d\d+) (\d+)\+": ("ends", r"\1 >= \2"),
    r"([+-]\d+) (?:to (?:fire|hit)|gunnery|al tiro)": (_GUNNERY, r"\1"),
}
_NOTHING = re.compile(r"nothing|none|no effect|niente|nulla|nessun effetto|-")
_SPAN = r"\d+(?: ?- ?\d+|\+)?"
_ROLLS = re.compile(rf"({_SPAN}(?: ?, ?{_SPAN})*)[\s:.|]+(.+)")
_STEP = re.compile(
    r"(?:(?P<percent>\d+) ?%|(?P<share>\d+/\d+)|(?P<hits>\d+) (?:colp[oi] )?(?P<kind>light|heavy|liev[ei]|grav[ei])"
    r"(?: hits?)?|\((?P<formula>[^:]+)\))\s*(?P<rest>.*)",
    re.IGNORECASE,
)


def critical_row(text: str, context: Context) -> Changes:
    """Read `ROLLS NAME: EFFECTS`, or the dice that are thrown on the table."""
    if re.fullmatch(r"\d?d\d+", text.lower()):
        return {("critical_dice",): text.lower()}
    if not (found := _ROLLS.fullmatch(plain_minus(text))):
        raise BadAnswer("setup.criticals.bad")
    if _NOTHING.fullmatch(fold(found[2])):
        return {}
    rolls = found[1].replace(" ", "").split(",")
    return _entry("criticals", {"roll": rolls if rolls[1:] else rolls[0]}, found[2], "", context)


def damage_step_row(text: str, context: Context) -> Changes:
    """Read `WHEN NAME: EFFECTS`. It comes at a share of her hull left, at a count of hits, or by a formula."""
    voice = context.voice
    if not (found := _STEP.fullmatch(plain_minus(text))):
        raise BadAnswer("setup.damage_steps.bad")
    when: Value = found["formula"]
    if found["percent"]:
        when = {voice.key("hull_percent"): f"0-{found['percent']}"}
    elif found["share"]:
        when = formula_in(voice, f"hull <= card_hull * {found['share']}")
    elif found["hits"]:
        when = {voice.key("light_hits" if found["kind"][0] in "lL" else "heavy_hits"): f"{found['hits']}+"}
    name = voice("setup.damage_steps.name", when=text[: found.start("rest")].strip())
    return _entry("damage_steps", {"when": when}, found["rest"], name, context)


def _entry(table: str, entry: dict[str, Value], text: str, usual_name: str, context: Context) -> Changes:
    """Return the entry with the name and the effects in the text. If it has no effects, they are offered by number."""
    voice = context.voice
    name, *said = re.split(r"\s*[:\t|]\s*", text, maxsplit=1)
    name = fold(name or usual_name)
    entry |= _read_effects(said[0] if any(said) else _ask_for_effects(name, context), context)
    changes = without_gunnery(context.answers.document, name)
    if value := entry.pop(_GUNNERY, None):
        changes["modifiers", name] = {voice.key("value"): value, voice.key("when"): _has(voice, name)}
    return {(table, name): {voice.key(key): each for key, each in entry.items()}, **changes}


def without_gunnery(document: Document, name: str) -> Changes:
    """Return the change that drops the modifier which came with the critical or damage step of that name, if any."""
    conditions = [_has(voice_of(each), name) for each in LANGUAGES]
    return {("modifiers", name): None} if document.get("modifiers", name, "when") in conditions else {}


def _has(voice: Voice, name: str) -> str:
    # Unlike the condition `attacker_has`, this holds for a critical that has no timer too.
    return f'{formula_in(voice, "has")}("{name}")'


def _ask_for_effects(name: str, context: Context) -> str:
    talk = context.talk
    phrases = talk.voice("setup.effects").splitlines()
    talk.list_numbered(phrases)
    if not (text := talk.detail("setup.effects.which", name=name)):
        raise Declined
    numbers = text.replace(",", " ").split()
    if not all(each.isdecimal() for each in numbers):
        return text
    if not all(1 <= int(each) <= len(phrases) for each in numbers):
        raise BadAnswer("setup.not_offered", most=len(phrases))
    return ", ".join(talk.filled_in(phrases[int(each) - 1]) for each in numbers)


def _read_effects(text: str, context: Context) -> dict[str, Value]:
    """Read effects with commas between them. Whatever we cannot do becomes the note, and the owner is told."""
    effects: dict[str, Value] = {}
    notes = []
    for part in filter(None, map(str.strip, re.split(r"[,;\t](?![^(]*\))", text.rstrip(".")))):
        pieces = re.split(r" (?:and|e) (?![^(]*\))| (?=(?:for|per) \S+ turn)", " ".join(fold(part).split()))
        found = [each for piece in pieces if (each := _effect(piece, context))]
        if len(found) == len(pieces):
            effects |= found
        else:
            notes.append(re.sub(r"(?i)^not[ea]\b:? *", "", part))
    if notes:
        effects["note"] = ", ".join(notes)
        context.talk.say("setup.effects.noted", "yellow", text=effects["note"])
    return effects


def _effect(text: str, context: Context) -> tuple[str, str] | None:
    """Read one effect, in plain words or as a ruleset's key and a formula. Return None for anything else."""
    for pattern, (key, value) in _EFFECTS.items():
        if found := re.fullmatch(pattern, text):
            return key, found.expand(value) if "\\" in value else formula_in(context.voice, value)
    word, _, formula = text.partition(" ")
    named = match_key(word, EFFECT_KEYS)
    return (named, formula) if named and named != "note" and re.search(r"\d|[<>=(_]", formula) else None
