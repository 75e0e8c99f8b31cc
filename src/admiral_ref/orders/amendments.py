"""The grammar of the orders that change an earlier line."""

from typing import Any

from admiral_ref.orders import numbers
from admiral_ref.orders.requests import Fix, Insert, ParsedLine, Swap, Void
from admiral_ref.orders.steps import all_units, read_shot_word
from admiral_ref.orders.tokens import Cursor
from admiral_ref.rules.facts.language import Incomplete, NamedTwice
from admiral_ref.rules.model.state import Game


def read_fix(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return Fix(_line_or_last(cursor, word), _an_order(cursor, word))


def read_void(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return Void(_line_or_last(cursor, word))


def read_insert(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return Insert(_line(cursor, word), _an_order(cursor, word))


def read_swap(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    units = all_units(game)
    one, other = cursor.name(units, word, keep=3), cursor.name(units, word, keep=2)
    if not cursor.placed_word("from"):
        raise Incomplete(usage=word)
    if one == other:
        raise NamedTwice(unit=one)
    return Swap(_line(cursor, word), (one, other))


def parts_of_attack(text: str) -> dict[str, Any] | None:
    """What follows the number in `fix 5 roll 6`. None if it does not begin like a part of an attack."""
    cursor, given = Cursor(text), dict[str, Any]()
    while read_shot_word(cursor, given, "fix"):
        pass
    if given:
        cursor.finish("fix")
    return given or None


def _line(cursor: Cursor, word: str) -> int:
    return numbers.whole(cursor.take(word).rstrip(":"), 1)


def _line_or_last(cursor: Cursor, word: str) -> int | None:
    return None if cursor.placed_word("last") else _line(cursor, word)


def _an_order(cursor: Cursor, word: str) -> str:
    if not cursor.left:
        raise Incomplete(usage=word)
    return cursor.rest()
