"""The dice inside an owner's formulas, which a line gives after `then`.

A stored die says whose it was and what for. A correction that takes its cause away then leaves it idle, and no other
ship's die moves up into its place.
"""

from collections.abc import Iterable
from typing import NamedTuple


class GivenDie(NamedTuple):
    value: int
    unit: str = ""  # both are empty for a die as it was typed
    purpose: str = ""  # the formula's key and the kind of die
    is_idle: bool = False


class FurtherDice:
    """The further dice of one attack, or of the rest of a line: those still to be used, and those that were."""

    def __init__(self, given: Iterable[GivenDie] = ()) -> None:
        self.waiting, self.thrown = list(given), list[GivenDie]()

    def take(self, unit: str, purpose: str) -> int | None:
        """Remove and return the die that was stored for this, or else the next that was typed, or else None."""
        for wanted in ((unit, purpose), ("", "")):
            for at, die in enumerate(self.waiting):
                if (die.unit, die.purpose) == wanted:
                    return self.waiting.pop(at).value
        return None

    @property
    def unused(self) -> list[int]:
        """List the dice that were typed and that nothing called for."""
        return [die.value for die in self.waiting if not die.purpose]

    def completed(self) -> tuple[GivenDie, ...]:
        """Return the dice that were thrown, in order, and then the others."""
        return (*self.thrown, *(die._replace(is_idle=bool(die.purpose)) for die in self.waiting))
