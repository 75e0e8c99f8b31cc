"""Finding where a line's comment begins. A `#` is text in a unit's name, and before a digit in a note or a timer."""

import re
from collections.abc import Iterable

from admiral_ref.orders.names import fold, words_of
from admiral_ref.orders.tokens import unquote, unquoted_indexes_of
from admiral_ref.orders.vocabulary import BEFORE_AN_ORDER, FIRST_WORDS, STEP_WORDS, WEAPON_OF_STEP, YIELDING_ORDERS
from admiral_ref.rules.facts.language import SeveralLines

_NAME_REACH = 120  # characters either side of the mark, which no name exceeds
_MORE_OF_A_FLEET = re.compile(r"#\d{1,3}(\s*[,*]|[^,#]*\s(class|classe)\s)", re.IGNORECASE)
_LATER_ORDER = re.compile(r"[\r\n]\s*[^\s#]")


def without_comment(text: str, names: Iterable[str]) -> str:
    """Return the line without its comment, which no `#` in `names` begins. Refuse one that hides a later order."""
    numbered = [words_of(name) for name in names if "#" in name]
    keyword, after = _innermost_order(text)
    for at in unquoted_indexes_of(text, "#"):
        before_a_digit = text[at + 1 : at + 2].isdigit()
        if at >= after and keyword in ("note", "timer"):
            is_text = before_a_digit and not _is_quoted_after_any_number(text[after:at])
        else:
            is_text = keyword in ("side", "add") and bool(_MORE_OF_A_FLEET.match(text[at : at + _NAME_REACH]))
        if not (is_text or _is_part_of_a_name(text, at, numbered)):
            if _LATER_ORDER.search(text, at):
                raise SeveralLines()
            return text[:at].strip()
    return text


def _innermost_order(text: str) -> tuple[str | None, int]:
    """Return the order's keyword, past any `force` or `fix 3`, and the index at which that keyword ends."""
    nested = False
    for word in re.finditer(r"[^\s#]+", text.partition("#")[0]):
        keyword = FIRST_WORDS.get(fold(word[0])) or YIELDING_ORDERS.get(fold(word[0]))
        if keyword in BEFORE_AN_ORDER:
            nested = True
        elif keyword or not nested:
            return keyword, word.end()
    return None, 0


def _is_quoted_after_any_number(text: str) -> bool:
    text = text.strip().lstrip("0123456789 ")
    return unquote(text) != text


def _is_part_of_a_name(text: str, at: int, names: list[tuple[str, ...]]) -> bool:
    """Say whether the `#` at this index belongs to one of the names, each of which is given as its words."""
    if not names:
        return False
    head, tail = text[max(0, at - _NAME_REACH) : at], text[at : at + _NAME_REACH]
    words = words_of(re.sub("[:*]", " ", head + tail))
    place = len(words_of(re.sub("[:*]", " ", head + "#"))) - 1
    previous = words[place - 1] if place else ""
    before, numbered = words_of(head)[-1:], re.match(r"#\s?\d", tail)
    for name in names:
        for own, word in enumerate(name):
            # A wrong number after her name is refused, and does not pass for a comment.
            if numbered and before and own and word[0] == "#" and name[own - 1].startswith(before[0]):
                return True
            # A lone mark is hers only if the rest of her name follows.
            size = 2 if word == "#" and own + 1 < len(name) else 1
            leads_to_her = own == 0 or (previous and name[own - 1].startswith(previous))
            if name[own : own + size] == words[place : place + size] and (
                leads_to_her or STEP_WORDS.get(previous) in WEAPON_OF_STEP
            ):
                return True
    return False
