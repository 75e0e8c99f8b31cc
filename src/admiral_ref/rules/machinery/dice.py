"""Dice: checking those that fell on the table, and rolling our own from a seed."""

from collections.abc import Callable
from functools import cache
from typing import Any

from admiral_ref.rules.facts.language import NoSuchFace
from admiral_ref.rules.model.settings import Dice


@cache
def _hash() -> Callable[..., Any]:
    from hashlib import blake2b  # late, as it loads OpenSSL, and a look-up with its dice given rolls nothing

    return blake2b


def roll(seed: int, used: int, dice: Dice) -> int:
    """Return the sum of the seed's next dice, after `used` of them. An undo therefore brings the same roll."""
    total, blake2b = 0, _hash()
    for number in range(used, used + dice.number):
        digest = blake2b(b"%d:%d" % (seed, number), digest_size=8).digest()
        total += int.from_bytes(digest, "big") % dice.faces + 1
    return total


def checked_roll(value: int, dice: Dice) -> int:
    """Return the value of dice thrown on the table, or refuse one that they cannot show."""
    if dice.number <= value <= dice.number * dice.faces:
        return value
    if value == 0 and dice == (1, 10):
        return 10
    raise NoSuchFace(value=value, die=dice.label, low=dice.number, high=dice.number * dice.faces)
