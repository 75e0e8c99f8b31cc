"""The manual's worked examples: asking for one, and saying whether the rules agree with it."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from admiral_ref.desk.calculator import Calculator
from admiral_ref.desk.questions import DieQuestion
from admiral_ref.desk.reply import Reply
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.io.values import key_of, match_key, match_name
from admiral_ref.interview.dialogue import BadAnswer, Declined, Dialogue
from admiral_ref.interview.document import Value
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.modifiers import Subject
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.views.voice import Voice

_RESULTS = ("total", "severity", "damage", "critical")
_SEVERITIES = {
    "miss": "miss",
    "mancato": "miss",
    "light": "light",
    "lieve": "light",
    "heavy": "heavy",
    "grave": "heavy",
}
_LATER_DICE = re.compile(r"(?i)\s+(?:(?:critico|crit|c)\s*\d+|(?:then|poi)(?:\s+\d+)+)(?!\S)")


def ask_for_shot(talk: Dialogue, rules: Ruleset, *, torpedoes: bool) -> str:
    """Ask for a shot part by part, and return it as a line of `calc`."""

    def needed(key: str, **figures: object) -> str:
        if not (text := talk.detail(f"setup.examples.{key}", **figures)):
            raise Declined
        return text

    def with_speed(ship: str, subject: Subject, name: str) -> str:
        counts = name in rules.formula_names or any(each.asks_about(subject) for each in rules.modifiers)
        return f"{ship} v{knots}" if counts and (knots := talk.detail("setup.examples.speed")) else ship

    word, attacker = talk.voice.key, needed("launcher" if torpedoes else "attacker")
    if attacker[0].isdigit():
        own = [
            f"{name} {figure}"
            for name in _values_in_shots(rules)
            if (figure := talk.detail("setup.blank.N", name=name))
        ]
        attacker = " ".join([talk.voice("setup.examples.tubes") if torpedoes else "coef", attacker, *own])
    attacker = with_speed(attacker, "attacker_speed", "speed")
    target = needed("target")
    target = with_speed(f"{word('armour')} {target}" if target[0].isdigit() else target, "target_speed", "target_speed")
    distance, roll = needed("range").removesuffix("cm").strip(), needed("roll")
    more = talk.detail("setup.examples.more")
    return f"{attacker} {'t' if torpedoes else 'f'} {target} r{distance} {roll} {more}".strip()


def _values_in_shots(rules: Ruleset) -> list[str]:
    """List the card values that have no default, and that a shot may ask of the attacker."""
    formulas = (each for weapon in rules.weapons.values() for each in weapon.steps if each)
    asked = {name for each in formulas for name in each.names} | {
        name for each in rules.modifiers for name in each.names
    }
    return [name for name, default in rules.card_values.items() if not default and name in asked]


def take_example(talk: Dialogue, library: Library, line: str) -> dict[str, Value]:
    """Ask for a shot's dice and the manual's result, say if we agree, and return the example, or raise `Declined`."""
    voice = talk.voice

    def ask_for_die(need: NeedDie) -> int | None:
        text = talk.reply_to(DieQuestion(need).text(voice))
        return numbers.die(text) if text else None

    reply, ours = _rule(library, line, ask_for_die)
    # With every die in it, the line gives the same ruling each time.
    line = _LATER_DICE.sub("", line) + (f" {voice.order('crit')} {ours['crit']}" if ours["crit"] else "")
    line += " ".join([voice("setup.examples.then"), *map(str, ours["further_dice"])]) if ours["further_dice"] else ""
    while not (theirs := _read_result(text := talk.detail("setup.examples.result"))):
        if not text:
            raise Declined
        talk.say("setup.examples.bad_result", "red")
    if differences := _differences(voice, theirs, ours):
        talk.show(reply.blocks(voice))
        talk.say("setup.examples.differs", "yellow", differences="; ".join(differences))
    else:
        talk.say("setup.examples.agrees", "green")
    theirs |= {"severity": voice.term(theirs["severity"])} if "severity" in theirs else {}
    return {voice.key(key): each for key, each in ({"shot": line} | theirs).items()}


def verdict(voice: Voice, library: Library, example: Value) -> str:
    """Say in a few words whether the rules agree with an example of the file."""
    given = (
        {match_key(key, ("shot", *_RESULTS)): str(each) for key, each in example.items()}
        if isinstance(example, dict)
        else {}
    )
    ours = _rule(library, given.get("shot", ""), lambda _: None)[1]
    differences = _differences(voice, {key: given[key] for key in _RESULTS if key in given}, ours)
    return "; ".join(differences) or voice("setup.examples.agrees")


def _rule(library: Library, line: str, ask_for_die: Callable[[NeedDie], int | None]) -> tuple[Reply, Mapping[str, Any]]:
    """Rule on a `calc` line, asking for its dice, and return the reply and its data. Refuse a line that is no shot."""
    calculator, dice = Calculator(library, 1), tuple[int | None, ...]()
    while isinstance(reply := calculator.handle(line, dice), NeedDie):
        dice += (ask_for_die(reply),)
    if not (reply and isinstance(reply.data, dict) and "further_dice" in reply.data and reply.facts):
        raise BadAnswer("setup.examples.bad")
    return reply, reply.data


def _read_result(text: str) -> dict[str, str]:
    """Read a result such as `9`, `miss` or `total 12 heavy 9 critical fire`. Return nothing if it is none."""
    text, *critical = re.split(r"\bcrit(?:ical|ico)?\b", fold(text).replace(",", " "), maxsplit=1)
    result, key = {"critical": critical[0].strip()} if critical else {}, "damage"
    for word in text.split():
        if word in _SEVERITIES:
            result["severity"] = _SEVERITIES[word]
        elif re.fullmatch(r"-?\d{1,6}", word) and key not in result:
            result[key], key = str(int(word)), "damage"
        elif named := match_key(word, ("total", "damage")):
            key = named
        else:
            return {}
    return {key: result[key] for key in _RESULTS if key in result} if all(result.values()) else {}


def _differences(voice: Voice, theirs: dict[str, str], ours: Mapping[str, Any]) -> list[str]:
    found = []
    for key, given in theirs.items():
        ruled = "none" if ours[key] is None else str(ours[key])
        is_same = given == ruled if key == "total" else match_name(_SEVERITIES.get(key_of(given), given), [ruled])
        if not is_same:
            found.append(voice("setup.examples.difference", what=key, theirs=given, ours=ruled))
    return found
