"""Typed orders back to text that reads as the same order, for the log, the saved game and `export`."""

import re
from collections.abc import Callable
from functools import lru_cache

from admiral_ref.orders import vocabulary
from admiral_ref.orders.italian import written
from admiral_ref.orders.keywords import Keywords, keywords_with
from admiral_ref.orders.names import fold, nearest, roster, words_of
from admiral_ref.orders.numbers import write_number
from admiral_ref.orders.positions import write_area, write_coordinates
from admiral_ref.orders.tokens import quote
from admiral_ref.orders.vocabulary import ALL_ORDER_WORDS, BEFORE_AN_ORDER, ITALIAN_KEYWORDS, ITALIAN_SIDES
from admiral_ref.rules import orders
from admiral_ref.rules.facts.words import DRAW
from admiral_ref.rules.machinery.commands import Argument, Command, ModuleOrder, ModuleStep, Names, Quoted, TypedArea
from admiral_ref.rules.machinery.further_dice import GivenDie
from admiral_ref.rules.model.settings import GunValues
from admiral_ref.rules.model.state import CARD_FIELDS, Game
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.orders import Order, Step

SEALED_COPY_START = ' copy {"sum":'  # where a sealed copy begins
_PLAIN = re.compile(r"[^\W\d_][\w'’ ]*")
_WORD = re.compile(r"[^\s:]+")
_STEP_WORD = re.compile(
    r'"(?:[^"]|"")*"|(?P<placed>(?:for|across)(?= ")|(?<=withdraw )(?:north|south|east|west)\b)|\S+'
)
# Where keywords stand in the rest of an order, among its names and figures.
_KEYWORDS_AFTER = {
    **dict.fromkeys(("sequence", "dice", "measure", "rules"), r"^[a-z]+"),
    "use": r"[a-z]+",
    **dict.fromkeys(("end", "computer"), r"^(?:draw|none)$"),
    **dict.fromkeys(("place", "shoal", "minefield"), r"(?<=\d )(?:astern|abreast|timer)(?= [\d.]+$)"),
    "set": r"(?<= )(?:\w+(?= -?[\d.]+(?: d\d+)?$)|status(?= \w+$)|(?<=status )\w+$)",
}
_BEFORE_A_SIDE = ("initiative", "deck", "end", "computer", "add", "award")


@lru_cache(maxsize=4096)
def written_name(name: str, names: tuple[str, ...], keywords: Keywords) -> str:
    """Return a name for an order, in quotes if it could be taken for a keyword, a number or a part of another."""
    words = words_of(name)
    doubtful = any(keywords.is_step_word(word) or word in keywords.first or word.isdigit() for word in words)
    doubtful = doubtful or words[0] in vocabulary.VALUE_WORDS
    shared = any(other != name for other in roster(names).cut_short(words))
    return quote(name) if doubtful or shared or "class" in words or not _PLAIN.fullmatch(name) else name


def write(order: Order, game: Game, *, quoted: bool = False) -> str:
    """Write an order as text, given the game before it. With every name `quoted`, none can clash with a keyword."""
    units, keywords = tuple([unit.name for unit in game.units]), keywords_with(game.modules)

    def unit(name: str) -> str:
        return quote(name) if quoted else written_name(name, units, keywords)

    def side(name: str) -> str:
        return quote(name) if quoted else written_name(name, game.sides, keywords)

    match order:
        case orders.Act():
            steps = [write_step(step, unit, stored=quoted) for step in order.steps]
            name = order.unit
            if name is None and game.activation:
                first = steps[0].split()[0] if steps else None
                name = None if first and all(words_of(each)[0] != first for each in units) else game.activation.unit
            return " ".join([unit(name), *steps] if name else steps)
        case orders.Bare():
            return " ".join([order.word, *(_write_module_command(each, unit) for each in order.dice)])
        case orders.Deck():
            return f"deck {side(order.side)} {', '.join(map(unit, order.units))}"
        case orders.Initiative():
            return " ".join(["initiative", *([side(order.side)] if order.side else map(str, order.dice))])
        case orders.InitiativeDie():
            return f"initiative {side(order.side)} {'roll' if order.die is None else order.die}"
        case orders.Place():
            names = ", ".join(unit(name) if name else "-" for name in order.units)
            line = f" {'abreast' if order.abreast else 'astern'} {write_number(order.gap)}" if order.units[1:] else ""
            return f"place {names} {_write_position(order.at)}{line}"
        case orders.Measure():
            return f"measure rough {write_number(order.rough)}" if order.rough else "measure exact"
        case orders.AsPlayed():
            without = f"without {', '.join(map(quote, order.unmoved))}: " if order.unmoved else ""
            return f"played {without}{write(order.order, game, quoted=True)}"
        case orders.Set():
            return f"set {unit(order.unit)} {_quoted_if_needed(order.field)} {_write_set_value(order)}"
        case orders.Remove():
            return f"remove {unit(order.unit)}"
        case orders.Hit():
            return f"hit {unit(order.unit)} {order.hull}"
        case orders.Marker():
            name = order.name if order.name.isalpha() and not quoted else quote(order.name)
            verb = "unmark" if order.phases is None else "mark"
            return f"{verb} {unit(order.unit)} {name} {order.phases or ''}".rstrip()
        case orders.Note():
            return f"note {_quoted_if_needed(order.text)}"
        case orders.End():
            return f"end {order.winner if order.winner == DRAW else side(order.winner)}" if order.winner else "end"
        case orders.Option():
            value = side(order.value) if order.name == "computer" and order.value else order.value
            return f"{order.name} {value or 'none'}"
        case orders.Enlist():
            ships = ", ".join(unit(each.name) + (f"*{each.admiral}" if each.admiral else "") for each in order.recruits)
            return f"side {side(order.side)}: {ships}" if order.new_side else f"add {side(order.side)} {ships}"
        case orders.Formation():
            return f"formation {', '.join(map(unit, order.units))}"
        case orders.Use():
            return f"use {', '.join(order.modules)}"
        case ModuleOrder():
            return _write_module_command(order, unit)
        case orders.Table():
            return f"table {_write_given_numbers(order.x, order.y)}"
        case orders.Reload():
            return "rules reload"
        case orders.WithDice(order=orders.Act() as act):
            # Before her steps, so that they cannot be taken for those of her attack.
            name, steps = (
                act.unit or (game.active.name if game.active else ""),
                [write_step(step, unit, stored=quoted) for step in act.steps],
            )
            return " ".join(filter(None, [name and unit(name), _write_further_dice(order.then, quoted), *steps]))
        case orders.WithDice():
            return f"{write(order.order, game, quoted=quoted)} {_write_further_dice(order.then, quoted)}".rstrip()
        case orders.Force():
            return f"force {write(order.order, game, quoted=quoted)}"


def write_step(step: Step, name: Callable[[str], str], *, stored: bool = False) -> str:
    """Write one step as text, using `name` to write any unit's name. If `stored`, its dice say what they are for."""
    match step:
        case orders.Speed():
            return f"speed {step.knots}"
        case orders.Move():
            return f"move {_write_given_numbers(step.cm)}".rstrip()
        case orders.Turn():
            return f"{step.direction} {_write_given_numbers(step.degrees)}".rstrip()
        case orders.At():
            return f"at {_write_position(step)}"
        case orders.Bare():
            return step.word
        case ModuleStep():
            return _write_module_command(step, name)
    tape = step.tape
    parts = (
        f"{vocabulary.ATTACK_STEPS[step.weapon]} {name(step.target)}",
        "" if tape.range is None else f"range {write_number(tape.range)}",
        tape.quarter or {True: "end-on", False: "beam", None: ""}[tape.end_on],
        *(word for word, said in (("clear", tape.clear), ("blocked", tape.blocked), ("raking", tape.raking)) if said),
        f"mod {tape.mod:+}" if tape.mod else "",
        "" if step.roll is None else f"roll {step.roll}",
        "" if step.crit is None else f"crit {step.crit}",
        "" if step.damage is None else f"damage {step.damage}",
        _write_further_dice(step.then, stored) if step.then else "",
    )
    return " ".join(filter(None, parts))


def _write_further_dice(dice: tuple[GivenDie, ...], stored: bool) -> str:
    """Write `then` and the dice. Only a stored order has those that a correction has left idle."""
    parts = [
        f"{die.value} for {quote(die.unit)} {quote(die.purpose)}" if stored and die.purpose else str(die.value)
        for die in dice
        if stored or not die.is_idle
    ]
    return " ".join(["then", *parts]) if parts else ""


def deck_secret_index(line: str) -> int | None:
    """Return the index at which a `deck` order's secret part begins, even in a line that will be refused, or None."""
    nested = False
    for match in _WORD.finditer(line):
        word = ALL_ORDER_WORDS.get(fold(match[0]).strip("\ufeff"))
        # A list after a word like `dekc` is as secret as the deck that was meant.
        if word == "deck" or (not word and "," in line and nearest(match[0], ("deck", ITALIAN_KEYWORDS["deck"]), 0.74)):
            return match.end()
        nested = nested or word in BEFORE_AN_ORDER
        if not nested or word in ("note", "timer"):
            break
    return None


def die_secret_index(line: str) -> int | None:
    """Return the index of one side's secret initiative die, which is a last figure after a side's name, or None."""
    words = list(_WORD.finditer(line.partition(" #")[0] if line.count('"') < 2 else line))
    if len(words) < 3 or not words[-1][0].isdigit():
        return None
    orders_named = [ALL_ORDER_WORDS.get(fold(each[0]).strip("\ufeff")) for each in words[:-1]]
    if "initiative" not in orders_named or orders_named[0] not in ("initiative", *BEFORE_AN_ORDER):
        return None
    side = words[orders_named.index("initiative") + 1 : -1]
    return None if all(each[0].strip(",").isdigit() for each in side) else words[-1].start()


def shown(line: str) -> str:
    """Return a line as anyone may see it: with no cards of a deck, no hidden die and no sealed copy."""
    secret = deck_secret_index(line) or die_secret_index(line)
    return line.partition(SEALED_COPY_START)[0].strip() if secret is None else f"{line[:secret].strip()} ..."


def in_italian(order: str) -> str:
    """Put a written order's keywords in Italian. It reads as the same order, since names like them are in quotes."""
    first, space, rest = order.partition(" ")
    word = ALL_ORDER_WORDS.get(first)
    # A ship may have the name of a later order, but then her steps follow.
    if not word or (
        first not in vocabulary.CORE_ORDER_WORDS and rest.partition(" ")[0] in ("", *vocabulary.STEP_WORDS)
    ):
        return _steps_in_italian(order)
    if word in _BEFORE_A_SIDE:
        rest = re.sub(rf"^({'|'.join(ITALIAN_SIDES)})(?= |$)", lambda side: written(side[0], ITALIAN_SIDES), rest)
    if word == "force":
        rest = in_italian(rest)
    elif word in ("next", "steady", "time"):
        rest = _steps_in_italian(rest)
    elif (word, rest) == ("visibility", "none"):
        rest = "nessuna"
    elif word in _KEYWORDS_AFTER:
        rest = re.sub(_KEYWORDS_AFTER[word], lambda found: _keyword_in_italian(found[0]), rest)
    return ITALIAN_KEYWORDS[word] + space + rest


def _keyword_in_italian(word: str) -> str:
    """Translate a keyword after an order's first. A value of her card is as in formulas: `scafo_scheda`."""
    tables = vocabulary.ITALIAN_VALUE_WORDS, vocabulary.ITALIAN_KEYS, vocabulary.ITALIAN_HOUSE_NAMES
    english, italian = vocabulary.CARD
    first, _, name = word.partition("_")
    if first == english and name in (*CARD_FIELDS, *MODULES.card_counts):
        return f"{written(name, *tables)}_{italian}"
    return written(word, *tables)


def _steps_in_italian(steps: str) -> str:
    def translated(found: re.Match[str]) -> str:
        if found["placed"]:
            return written(found[0], vocabulary.ITALIAN_VALUE_WORDS, vocabulary.ITALIAN_CHOICES)
        return ITALIAN_KEYWORDS.get(found[0], found[0])

    return _STEP_WORD.sub(translated, steps)


def _write_module_command(command: Command, unit: Callable[[str], str]) -> str:
    return " ".join([command.words[0], *(_write_argument(each, unit) for each in command.arguments())])


def _write_argument(value: Argument, unit: Callable[[str], str]) -> str:
    if isinstance(value, TypedArea):
        return write_area(value)
    if isinstance(value, Names):
        title = value.title if _PLAIN.fullmatch(value.title) else quote(value.title)
        return (f"{title}: " if value.title else "") + ", ".join(map(unit, value.units))
    if isinstance(value, Quoted):
        return quote(value.text)
    return _quoted_if_needed(value) if isinstance(value, str) else write_number(value)


def _write_set_value(order: orders.Set) -> str:
    value = order.value
    return value.label if isinstance(value, GunValues) else value if isinstance(value, str) else write_number(value)


def _write_given_numbers(*values: float | None) -> str:
    return " ".join(write_number(value) for value in values if value is not None)


def _write_position(at: orders.At) -> str:
    return f"{write_coordinates(at.reading)} {_write_given_numbers(at.heading)}".rstrip()


def _quoted_if_needed(text: str) -> str:
    return quote(text) if re.search(r'[#"“]|^,', text) else text
