"""The grammar of the orders that change an earlier line."""

from typing import Any

from admiral_ref.orders import numbers
from admiral_ref.orders.requests import Fix, GuidedFix, Insert, ParsedLine, Swap, Void
from admiral_ref.orders.steps import all_units, read_shot_word
from admiral_ref.orders.tokens import Cursor
from admiral_ref.orders.vocabulary import FIRST_WORDS
from admiral_ref.rules.facts.language import Incomplete, NamedTwice
from admiral_ref.rules.model.state import Game


def read_fix(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return Fix(_read_line_number_or_last(cursor, word), cursor.required_rest(word))


def read_guided_fix(text: str, game: Game) -> GuidedFix | None:
    """Read `fix` alone, or with only a ship or a line's number. Return None for any other text."""
    cursor, units = Cursor(text), all_units(game)
    if FIRST_WORDS.get(cursor.key) != "fix":
        return None
    cursor.at += 1
    if not cursor.left:
        return GuidedFix()
    if cursor.is_next_a_number:
        return GuidedFix(line=_read_line_number(cursor, "fix")) if cursor.left == 1 else None
    found = cursor.find(units)
    if found.end < len(cursor.tokens) or cursor.take_if_one_of("last"):
        return None
    return GuidedFix(unit=cursor.accept(units, found))


def read_void(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return Void(_read_line_number_or_last(cursor, word))


def read_insert(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return Insert(_read_line_number(cursor, word), cursor.required_rest(word))


def read_swap(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    units = all_units(game)
    one, other = cursor.name(units, word, keep=3), cursor.name(units, word, keep=2)
    if not cursor.take_if_one_of("from"):
        raise Incomplete(usage=word)
    if one == other:
        raise NamedTwice(unit=one)
    return Swap(_read_line_number(cursor, word), (one, other))


def parts_of_attack(text: str) -> dict[str, Any] | None:
    """Read the dice and measurements in the text, as after `fix 5`. Return None if it begins with none."""
    cursor, given = Cursor(text), dict[str, Any]()
    while read_shot_word(cursor, given, "fix"):
        pass
    if given:
        cursor.finish("fix")
    return given or None


def _read_line_number(cursor: Cursor, word: str) -> int:
    return numbers.whole(cursor.take(word).rstrip(":"), 1)


def _read_line_number_or_last(cursor: Cursor, word: str) -> int | None:
    return None if cursor.take_if_one_of("last") else _read_line_number(cursor, word)
