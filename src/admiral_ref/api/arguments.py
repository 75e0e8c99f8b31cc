"""Reading a caller's arguments as strictly as the commands read their options."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from admiral_ref.files.definitions.library import given_sources
from admiral_ref.files.io.values import read_flag
from admiral_ref.files.io.yaml_tree import GivenFile, given_file
from admiral_ref.files.signatures import CARD_FILE_KEYS
from admiral_ref.orders import numbers
from admiral_ref.orders.vocabulary import ITALIAN_KEYS
from admiral_ref.rules.facts.language import BadCell, OutOfBounds
from admiral_ref.rules.model.state import Sources

FileOrMapping = str | Path | Mapping[str, Any]
Ships = FileOrMapping | Sequence[FileOrMapping]
_KEYS_OF_A_FILE = {*CARD_FILE_KEYS, *(ITALIAN_KEYS[key] for key in CARD_FILE_KEYS)}


def sources_of(rules: FileOrMapping | None, ships: Ships | None) -> Sources:
    """Return the ruleset and the cards that a caller gives, as files or as mappings of what the files would hold."""
    files = [ships] if isinstance(ships, str | Path | Mapping) else ships or ()
    return given_sources(
        given_file("<rules>", rules) if isinstance(rules, Mapping) else rules,
        [_file_of_cards(each, number) if isinstance(each, Mapping) else each for number, each in enumerate(files, 1)],
    )


def _file_of_cards(cards: Mapping[str, Any], number: int) -> GivenFile:
    """Return a mapping as a file of cards. It may also be one card with her `name`, or just ships by their names."""
    if "name" in cards:
        cards = {"ships": [cards]}
    elif _KEYS_OF_A_FILE.isdisjoint(cards):
        cards = {"ships": cards}
    return given_file("<ships>" if number == 1 else f"<ships {number}>", cards)


def whole(value: object) -> int | None:
    """Return a whole number, or None for None. Refuse anything else."""
    return None if value is None else numbers.whole(str(value))


def yes_or_no(what: str, value: object) -> bool:
    """Return a switch. A text is read as a sheet's cell is, and refused if it is neither yes nor no."""
    if not isinstance(value, str):
        return bool(value) and value == value  # NaN is how a data frame gives an empty cell
    if (flag := read_flag(value.strip() or "no")) is None:
        raise BadCell(column=what, text=value, choices=("yes", "no"))
    return flag


def within_bounds(what: str, value: object, low: int, high: int) -> int:
    """Return a whole number from `low` to `high`, or refuse the value."""
    number = value if isinstance(value, int) else numbers.whole(str(value))
    if not low <= number <= high:
        raise OutOfBounds(what=what, text=number, low=low, high=high)
    return number


def one_or_more(texts: str | Iterable[str]) -> tuple[str, ...]:
    """Return the texts of an option that may be repeated. One alone need not be in a list."""
    return (texts,) if isinstance(texts, str) else tuple(texts)
