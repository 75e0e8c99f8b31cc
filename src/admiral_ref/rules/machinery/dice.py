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
    if dice.number != 1:
        return sum(roll(seed, used + each, Dice(1, dice.faces)) for each in range(dice.number))
    return int.from_bytes(_hash()(b"%d:%d" % (seed, used), digest_size=8).digest()) % dice.faces + 1


def checked_roll(value: int, dice: Dice) -> int:
    """Return the value of dice thrown on the table, or refuse one that they cannot show."""
    if dice.number <= value <= dice.number * dice.faces:
        return value
    if value == 0 and dice == (1, 10):
        return 10
    raise NoSuchFace(value=value, die=dice.label, low=dice.number, high=dice.number * dice.faces)
