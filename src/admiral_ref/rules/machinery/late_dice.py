"""The dice that a line gives after the step that calls for them, as in `move 10 mine 4 5`.

Those that were used go back into the order with the name of what they were for. A correction that takes the cause
away then leaves them idle, where a bare step would have declared something new.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from admiral_ref.rules.machinery.commands import LateDice

S = TypeVar("S")


class LateDiceOfALine:
    def __init__(self, steps: Sequence[object] = ()) -> None:
        late = {number: step for number, step in enumerate(steps) if isinstance(step, LateDice)}
        self.now = -1  # the step that is being taken
        self.bare = {number: step for number, step in late.items() if step.meant_for is None}
        self.named = [step for step in late.values() if step.meant_for is not None]
        self.in_place: dict[int, LateDice | None] = {}  # what becomes of a bare step that has been used
        self._at_the_end: list[LateDice] = []

    def named_for(self, name: str) -> LateDice | None:
        found = next((step for step in self.named if step.meant_for == name), None)
        if found:
            self.named.remove(found)
        return found

    def next_bare(self, fits: Callable[[LateDice], bool], *, leaving_it: bool) -> LateDice | None:
        """The first that is still to come. `leaving_it` keeps it in the order, as if nothing had asked for it."""
        number = next((number for number, step in self.bare.items() if number > self.now and fits(step)), None)
        if number is None:
            return None
        step = self.bare.pop(number)
        self.in_place[number] = step if leaving_it else None
        return step

    def record(self, step: LateDice) -> None:
        """With a name it goes at the end, and with none in place of the step that is being taken."""
        if step.meant_for is None:
            self.in_place[self.now] = step
        else:
            self._at_the_end.append(step)

    def completed(self, steps: Sequence[S]) -> tuple[S | LateDice, ...]:
        kept = (self.in_place.get(number, step) for number, step in enumerate(steps))
        return (*(step for step in kept if step is not None), *self._at_the_end, *self.named)
