"""Rows that have effects: criticals, such as `1-2 fire: d3 hull a turn, ends on 5+`, and damage steps."""

import re
from collections.abc import Collection

from admiral_ref.files.definitions.effects import EFFECT_KEYS
from admiral_ref.files.io.values import match_key
from admiral_ref.interview.conditions import with_plain_spans
from admiral_ref.interview.dialogue import BadAnswer, Declined
from admiral_ref.interview.document import Changes, Document, Value
from admiral_ref.interview.rows import Context
from admiral_ref.orders.names import fold
from admiral_ref.orders.numbers import plain_minus
from admiral_ref.rules.model.ruleset import REGAINED_IF_TEMPORARY, WHILE_IT_RUNS
from admiral_ref.views.starters import formula_in
from admiral_ref.views.voice import LANGUAGES, Voice, voice_of

_FIGURE = r"(\d*d\d+(?: ?[+-] ?\d+)?|\d+|\(.+\))"
_LOSS = rf"-?{_FIGURE}(?: di)?"
_HULL = r"(?:hull|damage|scafo|dann[oi]|punti(?: (?:di )?scafo)?)(?: points?| box(?:es)?)?"
_SPEED = r"(?:max(?:imum)? |top )?speed|velocita(?: massima)?"
_LOWER = r"(?:-|(?:reduced|falls|drops|down) by |(?:ridott[oa]|cala|scende) di )"
_EACH_TURN = r"(?:a|per|(?:in )?(?:each|every)|al|(?:a |in )?ogni) (?:turno?|(?:time )?phase|fase(?: cronometrica)?)"
_ON = r"(?:on|con)(?: a| un)?"
_ENDS = rf"(?:ends|(?:goes |put )?out|(?:until )?repaired|finisce|spento|si spegne|riparat[oa]|si ripara) {_ON}"
_CANNOT = r"(?:can(?:not|'t)|may not|non puo)"
_WRECKED = r"sinks|sunk|(?:a )?wreck(?:ed)?|destroyed|explodes|blows up|affonda|affondata|relitto|distrutta|esplode"
_GUNNERY = "gunnery"  # no effect of a ruleset's: it becomes a modifier
# Each plain way to say an effect, with its key and its value.
_EFFECTS = {
    rf"{_LOSS} {_HULL} {_EACH_TURN}": ("hull_per_turn", r"\1"),
    rf"(?:sinks|explodes|affonda|esplode) {_ON} (\d) {_EACH_TURN}": (
        "hull_per_turn",
        r"if(d6 = \1, hull, 0)",
    ),
    rf"{_LOSS} {_HULL}": ("lose_hull", r"\1"),
    rf"{_LOSS} (?:(?:knots?|nod[oi])(?: (?:of|di) (?:{_SPEED}))?|{_SPEED})": ("lose_speed", r"\1"),
    rf"(?:{_SPEED}) {_LOWER}{_FIGURE}(?: knots?| nod[oi])?": ("lose_speed", r"\1"),
    rf"{_LOSS} (?:to |from |al )?coef\w*": ("lose_coefficient", r"\1"),
    rf"coef\w* {_LOWER}{_FIGURE}": ("lose_coefficient", r"\1"),
    rf"{_LOSS} (?:admiral(?: value)?|(?:valore )?ammiraglio)": ("lose_admiral", r"\1"),
    rf"(?:admiral(?: value)?|(?:valore )?ammiraglio) {_LOWER}{_FIGURE}": ("lose_admiral", r"\1"),
    r"half coef\w*|coef\w* (?:halved|dimezzato)": ("lose_coefficient", "coefficient / 2"),
    rf"half speed|meta velocita|(?:{_SPEED}) (?:halved|dimezzata)": ("max_speed", "max_speed / 2"),
    rf"(?:{_SPEED}) {_LOWER}(?:a third|1 third|un terzo|1/3)": ("lose_speed", "max_speed / 3"),
    rf"(?:max(?:imum)? speed|velocita massima) {_FIGURE}(?: knots| nodi)?": ("max_speed", r"\1"),
    r"stop(?:s|ped)?|dead in water|(?:si )?ferma": ("max_speed", "0"),
    rf"no turn(?:s|ing)|{_CANNOT} (?:turn|virare|accostare)|non vira": ("no_turns", "yes"),
    rf"no guns|{_CANNOT} (?:fire(?: guns)?|sparare)|non spara": ("no_guns", "yes"),
    rf"no torpedoes|{_CANNOT} (?:(?:launch|fire|use) torpedoes|lanciare(?: siluri)?)|non silura|niente siluri": (
        "no_torpedoes",
        "yes",
    ),
    r"double damage|damage doubled|danno doppio|danni doppi|dann[oi] raddoppiat[oi]": ("repeat_damage", "1"),
    rf"(?:{_WRECKED}) {_ON} (\d)\+": ("wreck", r"d6 >= \1"),
    rf"(?:{_WRECKED}) {_ON} (\d)": ("wreck", r"d6 = \1"),
    _WRECKED: ("wreck", "yes"),
    r"stacks|cumulative|si cumula|cumulativo": ("stacks", "yes"),
    rf"(?:for |per )?{_FIGURE} (?:turn[soi]?|(?:time )?phases?|fas[ei](?: cronometric(?:a|he))?)": ("timer", r"\1"),
    r"until end of next turn|fino alla fine del prossimo turno": ("timer", "2"),
    rf"{_ENDS} ([1-6])\+": ("ends", r"d6 >= \1"),
    rf"{_ENDS} ([1-6])": ("ends", r"d6 = \1"),
    rf"{_ENDS} (\d)-6": ("ends", r"d6 >= \1"),
    rf"{_ENDS} 1-(\d)": ("ends", r"d6 <= \1"),
    rf"{_ENDS} (\d*d\d+) (?:of |di )?(\d+)\+": ("ends", r"\1 >= \2"),
    r"until repaired|temporary|fino (?:a|alla) riparazione|temporaneo": ("temporary", "yes"),
    r"permanent(?:ly|e|emente)?|for good|for rest of (?:game|battle)|per sempre": ("temporary", "no"),
    r"([+-]\d+) (?:to (?:fire|hit|shoot|gunnery|shots)|gunnery|al tiro|ai tiri)": (_GUNNERY, r"\1"),
}
# Words that change no meaning.
_FILLER = re.compile(
    r"\b(?:she|the|ship|her|is|loses?(?! \d turn)|takes?|suffers?|more(?= hull| damage)|extra|further"
    r"|immediately|at once|la|il|nave|perde(?! \d turn)|subisce|altri|in piu|subito|immediatamente|viene)\b"
)
_RUNNING = (*WHILE_IT_RUNS, _GUNNERY)
_LOST = re.compile(r"(?i)[^:]*\b(?:lost|loss|gone|damaged?|dann\w+|pers[oaie]|perdut[oaie])\b")
_COUNTS = ("one|uno", "two|due", "three|tre", "four|quattro", "five|cinque", "six|sei")
_BEFORE_A_DURATION = (
    r" (?=(?:for|per) \S+ (?:turn|time|phase|fas)|until |fino a|permanent|for good|for rest|per sempre)"
)
_NOTHING = re.compile(r"nothing|none|no effect|niente|nulla|nessun effetto|-")
_SPAN = r"\d+(?: ?- ?\d+|\+)?"
_ROLLS = re.compile(rf"({_SPAN}(?: ?, ?{_SPAN})*)[\s:.|]+(.+)")
_STEP = re.compile(
    r"(?:(?P<percent>\d+) ?%|(?P<share>\d+/\d+)|(?P<hits>\d+) (?:colp[oi] )?(?P<kind>light|heavy|liev[ei]|grav[ei])"
    r"(?: hits?)?|\((?P<formula>[^:]+)\))\s*(?P<rest>.*)",
    re.IGNORECASE,
)


def critical_row(text: str, context: Context) -> Changes:
    """Read `ROLLS NAME: EFFECTS` or the table's dice, or raise `BadAnswer`. A row with no effect gives no changes."""
    if re.fullmatch(r"\d?d\d+", text.lower()):
        return {("critical_dice",): text.lower()}
    if not (found := _ROLLS.fullmatch(plain_minus(text))):
        raise BadAnswer("setup.criticals.bad")
    if _NOTHING.fullmatch(fold(found[2].rpartition(":")[2].strip())):
        return {}
    rolls = found[1].replace(" ", "").split(",")
    return _entry("criticals", {"roll": rolls if rolls[1:] else rolls[0]}, found[2], "", context)


def damage_step_row(text: str, context: Context) -> Changes:
    """Read `WHEN NAME: EFFECTS`, where WHEN is a share of hull, a count of hits or a formula, or raise `BadAnswer`."""
    voice = context.voice
    if not (found := _STEP.fullmatch(plain_minus(text))):
        raise BadAnswer("setup.damage_steps.bad")
    when: Value = found["formula"]
    is_lost = (found["percent"] or found["share"]) not in (None, "50", "1/2") and _is_a_share_lost(
        found["rest"], context
    )
    if found["percent"]:
        left = 100 - int(found["percent"]) if is_lost else found["percent"]
        when = {voice.key("hull_percent"): f"0-{left}"}
    elif found["share"]:
        share = f"(1 - {found['share']})" if is_lost else found["share"]
        when = formula_in(voice, f"hull <= card_hull * {share}")
    elif found["hits"]:
        when = {voice.key("light_hits" if found["kind"][0] in "lL" else "heavy_hits"): f"{found['hits']}+"}
    name = voice("setup.damage_steps.name", when=text[: found.start("rest")].strip())
    return _entry("damage_steps", {"when": when}, found["rest"], name, context)


def _is_a_share_lost(text: str, context: Context) -> bool:
    """Say whether the share before this text is of the hull that she has lost. If its words hint so, ask."""
    return bool(_LOST.match(text)) and context.talk.agrees("setup.damage_steps.lost")


def _entry(table: str, entry: dict[str, Value], text: str, usual_name: str, context: Context) -> Changes:
    """Return the entry with the name and the effects in the text. If it has no effects, they are offered by number."""
    voice = context.voice
    name, *said = re.split(r"\s*[:\t|]\s*", text, maxsplit=1)
    name = (name or usual_name).lower()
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
    """List the likely effects, and return those picked or typed. Refuse a bad number; no reply raises `Declined`."""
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
    """Read a list of effects, refusing any that clash. What we cannot do becomes the note, and the owner is told."""
    effects: dict[str, Value] = {}
    notes, runs_for_good = [], False
    for part in filter(None, map(str.strip, re.split(r"(?:[,;\t]|\. )(?![^(]*\))", text.rstrip(".")))):
        pieces = re.split(rf" (?:and|e) (?![^(]*\))|{_BEFORE_A_DURATION}", _plain_words(part))
        found = dict(each for piece in pieces if (each := _effect(piece, context)))
        if len(found) < len(pieces):
            notes.append(re.sub(r"(?i)^not[ea]\b:? *", "", part))
            continue
        if twice := next((key for key, each in found.items() if effects.get(key, each) != each), None):
            raise BadAnswer("setup.effects.twice", name=twice)
        if ("timer" in found or "ends" in found) and ("lose_hull" in found or "lose_admiral" in found):
            raise BadAnswer("setup.effects.at_once", text=part)
        effects |= found
        runs_for_good = runs_for_good or (found.get("temporary") == "no" and any(map(_RUNNING.__contains__, found)))
        if runs_for_good and ("timer" in effects or "ends" in effects):
            raise BadAnswer("setup.effects.twice", name="timer")
        if _has_a_loss_and_an_end(found) and list(found)[-1] in ("timer", "ends"):
            effects.setdefault("temporary", context.voice.choice("yes"))
    if (
        "temporary" not in effects
        and _has_a_loss_and_an_end(effects)
        and context.talk.agrees("setup.effects.come_back")
    ):
        effects["temporary"] = context.voice.choice("yes")
    if effects.get("temporary") == "no" or effects.keys().isdisjoint(REGAINED_IF_TEMPORARY):
        effects.pop("temporary", None)
    if notes:
        effects["note"] = ", ".join(notes)
        context.talk.say("setup.effects.noted", "yellow", text=effects["note"])
    return effects


def _has_a_loss_and_an_end(keys: Collection[str]) -> bool:
    return any(each in keys for each in REGAINED_IF_TEMPORARY) and ("timer" in keys or "ends" in keys)


def _plain_words(text: str) -> str:
    """Return an effect's words without those that say nothing, and with figures for its numbers."""
    text = re.sub(r"\bè\b", "", text.lower())
    for figure, words in enumerate(_COUNTS, 1):
        text = re.sub(rf"\b(?:{words})\b", str(figure), text)
    text = re.sub(r"\b(for a|per una?) ", lambda found: f"{found[0][:3]} 1 ", fold(with_plain_spans(text)))
    text = re.sub(rf"no attacks?|{_CANNOT} attac(?:k|care)|non attacca", "no guns and no torpedoes", text)
    return " ".join(_FILLER.sub(" ", text).split())


def _effect(text: str, context: Context) -> tuple[str, str] | None:
    """Read one effect, in plain words or as a ruleset's key and a formula. Return None for anything else."""
    for pattern, (key, value) in _EFFECTS.items():
        if found := re.fullmatch(pattern, text):
            return key, found.expand(formula_in(context.voice, value))
    word, _, formula = text.partition(" ")
    named = match_key(word, EFFECT_KEYS)
    is_a_formula = re.search(r"\d|[<>=(_]", formula) and not re.fullmatch(r"\d+-\d+", formula)
    return (named, formula) if named and named != "note" and is_a_formula else None
