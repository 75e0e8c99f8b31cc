"""Numbers as people type them: decimal point or comma, a typographic minus, a unit after them."""

import re

from admiral_ref.orders.vocabulary import UNITS
from admiral_ref.rules.facts.language import BelowZero, NotAboveZero, NotADie, NotANumber, NotWhole
from admiral_ref.rules.model.settings import LARGEST_NUMBER

# With an exponent only as a spreadsheet writes one: 6.4E+01.
_FIGURE = r"[+-]?(?:[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+)(?:E[+-][0-9]{2})?"
_NUMBER = re.compile(rf"({_FIGURE})\s*(?:{'|'.join(UNITS)})?", re.IGNORECASE)
_MEANT_AS_NUMBER = re.compile(r"[+-]?(?:[.,]?\d|(?:nan|inf|infinity)$)", re.IGNORECASE)
_FALLEN = re.compile(r"([0-9]{1,5})(?:[.,]0+)?")
_DIE = re.compile(r"(?:([1-9])?d)?([0-9]{1,3})(?:[.,]0+)?", re.IGNORECASE)


def plain_minus(text: str) -> str:
    return text if text.isascii() else text.replace("−", "-").replace("–", "-")


def read_number(text: str) -> float | None:
    """None for anything else, `nan` and `1e999` included."""
    match = _NUMBER.fullmatch(plain_minus(text).strip())
    if not match:
        return None
    value = float(match[1].replace(",", "."))
    return value if abs(value) <= LARGEST_NUMBER else None


def read_dice(text: str) -> tuple[int, int] | None:
    """`2d6`, `D8` or `8`, as a count and faces."""
    match = _DIE.fullmatch(text.strip())
    return (int(match[1] or 1), int(match[2])) if match else None


def looks_numeric(text: str) -> bool:
    return _MEANT_AS_NUMBER.match(plain_minus(text)) is not None


def number(text: str) -> float:
    value = read_number(text)
    if value is None:
        raise NotANumber(text=text, limit=LARGEST_NUMBER)
    return value


def length(text: str) -> float:
    value = number(text)
    if value < 0:
        raise BelowZero(text=text)
    return value


def positive(text: str) -> float:
    value = number(text)
    if value <= 0:
        raise NotAboveZero(text=text)
    return value


def whole(text: str, least: int | None = None) -> int:
    value = number(text)
    if not value.is_integer():
        raise NotWhole(text=text)
    if least is not None and value < least:
        raise (NotAboveZero if least else BelowZero)(text=text)
    return int(value)


def die(text: str) -> int:
    """With no sign or unit: `+2` and `8cm` are far more likely a modifier and a range."""
    value = read_number(text) if "E+" in text.upper() and text.strip()[0].isdigit() else None
    match = _FALLEN.fullmatch(text.strip() if value is None else str(value))
    if not match:
        raise NotADie(text=text)
    return int(match[1])


def write_number(value: float) -> str:
    """Text that reads back as the very same number."""
    text = repr(float(value))
    return (f"{value:.30f}".rstrip("0") if "e" in text else text).removesuffix(".0")
