"""Numbers as people type them: decimal point or comma, a typographic minus, a unit after them."""

import re

from admiral_ref.orders.vocabulary import UNITS_OF_MEASURE
from admiral_ref.rules.facts.language import BelowZero, NoCalibreDie, NotAboveZero, NotADie, NotANumber, NotWhole
from admiral_ref.rules.model.settings import LARGEST_NUMBER

# With an exponent only as a spreadsheet writes one: 6.4E+01.
_FIGURE = r"[+-]?(?:[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+)(?:E[+-][0-9]{2})?"
_NUMBER = re.compile(rf"({_FIGURE})\s*(?:{'|'.join(UNITS_OF_MEASURE)})?", re.IGNORECASE)
_MEANT_AS_NUMBER = re.compile(r"[+-]?(?:[.,]?\d|(?:nan|inf|infinity)$)", re.IGNORECASE)
_DIE_RESULT = re.compile(r"([0-9]{1,5})(?:[.,]0+)?")
_DIE = re.compile(r"(?:([1-9])?d)?([0-9]{1,3})(?:[.,]0+)?", re.IGNORECASE)


def plain_minus(text: str) -> str:
    """Replace typographic minus signs and dashes with `-`."""
    return text if text.isascii() else text.replace("−", "-").replace("–", "-")


def read_number(text: str) -> float | None:
    """Read a number, ignoring any unit after it. Return None for anything else, even `nan` and `1e999`."""
    match = _NUMBER.fullmatch(plain_minus(text).strip())
    if not match:
        return None
    value = float(match[1].replace(",", "."))
    return value if abs(value) <= LARGEST_NUMBER else None


def read_dice(text: str) -> tuple[int, int] | None:
    """Read `2d6`, `D8` or `8` as a count and a number of faces. Return None for anything else."""
    match = _DIE.fullmatch(text.strip())
    return (int(match[1] or 1), int(match[2])) if match else None


def die_faces(text: str) -> int:
    """Read one die, such as `d8`, as its number of faces. Refuse anything else."""
    count, faces = read_dice(text) or (0, 0)
    if count != 1:
        raise NoCalibreDie(text=text)
    return faces


def looks_numeric(text: str) -> bool:
    """Say whether the text begins like a number, even one that will be refused."""
    return _MEANT_AS_NUMBER.match(plain_minus(text)) is not None


def number(text: str) -> float:
    """Read a number, or refuse the text."""
    value = read_number(text)
    if value is None:
        raise NotANumber(text=text, limit=LARGEST_NUMBER)
    return value


def length(text: str) -> float:
    """Read a number that is zero or more, or refuse the text."""
    value = number(text)
    if value < 0:
        raise BelowZero(text=text)
    return value


def positive(text: str) -> float:
    """Read a number above zero, or refuse the text."""
    value = number(text)
    if value <= 0:
        raise NotAboveZero(text=text)
    return value


def whole(text: str, least: int | None = None) -> int:
    """Read a whole number that is no less than `least`, or refuse the text."""
    value = number(text)
    if not value.is_integer():
        raise NotWhole(text=text)
    if least is not None and value < least:
        raise (NotAboveZero if least else BelowZero)(text=text)
    return int(value)


def die(text: str) -> int:
    """Read a die's result. Refuse a sign or unit: `+2` and `8cm` are far more likely a modifier and a range."""
    value = read_number(text) if "E+" in text.upper() and text.strip()[0].isdigit() else None
    match = _DIE_RESULT.fullmatch(text.strip() if value is None else str(value))
    if not match:
        raise NotADie(text=text)
    return int(match[1])


def write_number(value: float) -> str:
    """Write a number so that it reads back as exactly the same one."""
    text = repr(float(value))
    return (f"{value:.30f}".rstrip("0") if "e" in text else text).removesuffix(".0")
