"""The dice that a line gives after the step that calls for them, as in `move 10 mine 4 5`.

Those that were used go back into the order with the name of the unit that threw them. A correction that takes the
cause away then leaves them idle, where a bare step would have declared something new.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from admiral_ref.rules.machinery.commands import LateDice

S = TypeVar("S")


class LateDiceOfALine:
    """The late dice of one line, and which of them have been used."""

    def __init__(self, steps: Sequence[object] = ()) -> None:
        late = {number: step for number, step in enumerate(steps) if isinstance(step, LateDice)}
        self.now = -1  # the step that is being taken
        self.horizon = len(steps)  # no step from here on is looked at yet
        self.bare = {number: step for number, step in late.items() if step.meant_for is None}
        self.named = [step for step in late.values() if step.meant_for is not None]
        self.in_place: dict[int, LateDice | None] = {}  # what becomes of a bare step that has been used
        self._at_the_end: list[LateDice] = []

    def take_named(self, fits: Callable[[LateDice], bool]) -> LateDice | None:
        """Remove and return the first late dice that name a unit and fit, or return None."""
        found = next(filter(fits, self.named), None)
        if found:
            self.named.remove(found)
        return found

    def take_bare(self, fits: Callable[[LateDice], bool]) -> tuple[int, LateDice] | None:
        """Take the next fitting late dice that name no unit. Return their step's index with them, or None."""
        for number, step in self.bare.items():
            if self.now < number < self.horizon and fits(step):
                self.in_place[number] = self.bare.pop(number)
                return number, step
        return None

    def record(self, step: LateDice, in_place_of: int | None = None) -> None:
        """Keep dice that were used: at the end if they name a unit, or else in place of the current step."""
        if step.meant_for is None:
            self.in_place[self.now] = step
        else:
            self._at_the_end.append(step)
            if in_place_of is not None:
                self.in_place[in_place_of] = None

    def completed(self, steps: Sequence[S]) -> tuple[S | LateDice, ...]:
        """Return the line's steps with the used dice written in, followed by the named dice that were not used."""
        kept = (self.in_place.get(number, step) for number, step in enumerate(steps))
        return (*(step for step in kept if step is not None), *self._at_the_end, *self.named)
