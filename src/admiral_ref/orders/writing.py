"""Typed orders back to text that reads as the same order, for the log, the saved game and `export`."""

import re
from collections.abc import Callable
from functools import lru_cache

from admiral_ref.orders.names import fold, nearest, roster, words_of
from admiral_ref.orders.numbers import write_number
from admiral_ref.orders.tokens import quote
from admiral_ref.orders.words import FIRST_WORDS, ITALIAN, ORDERS, VALUES, is_step_word
from admiral_ref.rules import orders
from admiral_ref.rules.orders import Order, Step
from admiral_ref.rules.ruleset import GUNS
from admiral_ref.rules.state import DRAW, Game

_PLAIN = re.compile(r"[^\W\d_][\w'’ ]*")
_WORD = re.compile(r"[^\s:]+")
_BEFORE_AN_ORDER = ("force", "fix", "expect")


@lru_cache(maxsize=4096)
def written_name(name: str, names: tuple[str, ...]) -> str:
    """In quotes unless it cannot be taken for a keyword, a number or a part of another name."""
    words = words_of(name)
    doubtful = any(is_step_word(word) or word in FIRST_WORDS or word.isdigit() for word in words) or words[0] in VALUES
    shared = any(other != name for other in roster(names).cut_short(words))
    return quote(name) if doubtful or shared or "class" in words or not _PLAIN.fullmatch(name) else name


def write(order: Order, game: Game) -> str:
    """`game` is the game before the order."""
    units = tuple([unit.name for unit in game.units])

    def unit(name: str) -> str:
        return written_name(name, units)

    def side(name: str) -> str:
        return written_name(name, game.sides)

    match order:
        case orders.Act():
            steps = [write_step(step, unit) for step in order.steps]
            name = order.unit
            if name is None and game.activation:
                first = steps[0].split()[0] if steps else None
                name = None if first and all(words_of(each)[0] != first for each in units) else game.activation.unit
            return " ".join([unit(name), *steps] if name else steps)
        case orders.Bare():
            return order.word
        case orders.Deck():
            return f"deck {side(order.side)} {', '.join(map(unit, order.units))}"
        case orders.Initiative():
            return " ".join(["initiative", *([side(order.side)] if order.side else map(str, order.dice))])
        case orders.Place():
            return f"place {unit(order.unit)} {_position(order.at)}"
        case orders.Set():
            return f"set {unit(order.unit)} {_free_text(order.field)} {order.value}"
        case orders.Hit():
            return f"hit {unit(order.unit)} {order.hull}"
        case orders.Marker():
            name = order.name if order.name.isalpha() else quote(order.name)
            verb = "unmark" if order.phases is None else "mark"
            return f"{verb} {unit(order.unit)} {name} {order.phases or ''}".rstrip()
        case orders.Note():
            return f"{f'timer {order.phases}' if order.phases else 'note'} {_free_text(order.text)}"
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
        case orders.AddIsland():
            return f"island {_numbers(order.x, order.y, order.radius)}"
        case orders.Table():
            return f"table {_numbers(order.x, order.y)}"
        case orders.Reload():
            return "rules reload"
        case orders.Force():
            return f"force {write(order.order, game)}"


def write_step(step: Step, name: Callable[[str], str]) -> str:
    match step:
        case orders.Speed():
            return f"speed {step.knots}"
        case orders.Move():
            return f"move {write_number(step.cm)}"
        case orders.Turn():
            return f"{step.direction} {_numbers(step.degrees)}".rstrip()
        case orders.At():
            return f"at {_position(step)}"
        case orders.Bare():
            return step.word
    tape = step.tape
    parts = (
        f"{'fire' if step.weapon == GUNS else 'torpedo'} {name(step.target)}",
        tape.range is not None and f"range {write_number(tape.range)}",
        tape.end_on is not None and ("end-on" if tape.end_on else "beam"),
        tape.clear and "clear",
        tape.mod != 0 and f"mod {tape.mod:+}",
        step.roll is not None and f"roll {step.roll}",
        step.crit is not None and f"crit {step.crit}",
        step.damage is not None and f"damage {step.damage}",
    )
    return " ".join(part for part in parts if isinstance(part, str))


def deck_starts(line: str) -> int | None:
    """Where the secret part of a `deck` order begins in a line, even in one that will be refused."""
    nested = False
    for match in _WORD.finditer(line):
        word = ORDERS.get(fold(match[0]).strip("\ufeff"))
        # A list after a word like `dekc` is as secret as the deck that was meant.
        if word == "deck" or (not word and "," in line and nearest(match[0], ("deck", "mazzo"), 0.74)):
            return match.end()
        nested |= word in _BEFORE_AN_ORDER
        if not nested or word in ("note", "timer"):
            break
    return None


def shown(line: str) -> str:
    """A line as anyone may see it: no cards of a deck, and no sealed copy."""
    secret = deck_starts(line)
    return line.partition(' copy {"sum":')[0].strip() if secret is None else f"{line[:secret].strip()} ..."


def in_italian(order: str) -> str:
    """A written order with its keywords in Italian, which reads as the same order. Names like them are in quotes."""
    first, space, rest = order.partition(" ")
    if first in ORDERS:
        return ITALIAN[ORDERS[first]] + space + (in_italian(rest) if first == "force" else rest)
    return re.sub(r'"(?:[^"]|"")*"|\S+', lambda word: ITALIAN.get(word[0], word[0]), order)


def _numbers(*values: float | None) -> str:
    return " ".join(write_number(value) for value in values if value is not None)


def _position(at: orders.At) -> str:
    return _numbers(at.x, at.y, at.heading)


def _free_text(text: str) -> str:
    return quote(text) if re.search(r'[#"“]|^,', text) else text
