"""The fleets that some ships can make, and drawing one of a given worth.

A set of totals is kept as the bits of one integer. So we know exactly which totals can be met, and a draw never fails.
"""

from collections.abc import Sequence
from itertools import product
from operator import sub
from random import Random
from typing import NamedTuple

from admiral_ref.files.definitions.catalogue import Ship
from admiral_ref.rules.model.points import points_of

_SLOWEST_ESCORT = 20  # knots


class Shape(NamedTuple):
    """How many of each sort a fleet has."""

    craft: int  # boats, and ships too slow to keep up with a fleet
    escorts: int
    heavy: int  # cruisers and larger


# Every two heavy ships have an escort at least, and small craft never sail with them.
SHAPES = (
    *(Shape(0, escorts, heavy) for heavy in range(1, 15) for escorts in range(heavy // 2, 11)),
    *(Shape(craft, escorts, 0) for escorts in range(11) for craft in range(5) if craft or escorts),
)
# A few models, or a battle's survivors, may make no usual fleet.
ANY_SHAPES = tuple(Shape(*counts) for counts in product(range(5), range(11), range(15)) if any(counts))


class _Choice(NamedTuple):
    ship: Ship
    points: int
    left: int  # ships of her sort from her on
    after: list[int]  # the totals that the later ships can make, by how many of her sort are still wanted


class FleetPool:
    """Some ships, with every total of points that they can make in each shape of fleet, always with the `core`."""

    def __init__(self, ships: Sequence[Ship], shapes: Sequence[Shape] = SHAPES, core: Sequence[Ship] = ()) -> None:
        self._core = [(points_of(ship.card), ship) for ship in core]
        self._core_shape = [sum(sort_of(ship) == n for ship in core) for n in range(3)]
        self._core_points, others = (
            sum(points for points, _ in self._core),
            [each for each in ships if each not in core],
        )
        self._sorts = [[(ship, points_of(ship.card)) for ship in others if sort_of(ship) == n] for n in range(3)]
        fitting = (
            shape
            for shape in shapes
            if all(0 <= wanted <= len(each) for wanted, each in zip(self._beside_core(shape), self._sorts, strict=True))
        )
        self.totals = {shape: self._choices(self._beside_core(shape))[1] << self._core_points for shape in fitting}

    def _beside_core(self, shape: Shape) -> Shape:
        return Shape(*map(sub, shape, self._core_shape))

    def shapes_worth(self, low: int, high: int) -> list[Shape]:
        """List the shapes in which these ships can make a fleet worth from `low` to `high` points."""
        return [shape for shape, totals in self.totals.items() if has_between(totals, low, high)]

    def draw(self, shape: Shape, low: int, high: int, count: int, chance: Random) -> list[list[Ship]]:
        """Draw `count` random fleets of a shape that `shapes_worth` gave, each with its strongest ship first."""
        shape = self._beside_core(shape)
        sorts, fleets = self._choices(shape)[0], []
        for _ in range(count):
            fleet, spent = list(self._core), self._core_points
            for wanted, choices in zip(shape, sorts, strict=True):
                for ship, points, left, after in choices:
                    if not wanted:
                        break
                    needed = not has_between(after[wanted], low - spent, high - spent)
                    liked = needed or chance.random() * left < wanted
                    if liked and has_between(after[wanted - 1], low - spent - points, high - spent - points):
                        fleet.append((points, ship))
                        wanted, spent = wanted - 1, spent + points
            fleets.append([ship for _, ship in sorted(fleet, key=lambda each: (-each[0], each[1].name))])
        return fleets

    def _choices(self, shape: Shape) -> tuple[list[list[_Choice]], int]:
        """Return the choices of ship for each sort, and the set of totals that a fleet of this shape can have."""
        sorts, totals = [], 1
        for wanted, ships in zip(reversed(shape), reversed(self._sorts), strict=True):
            choices, after = [], [totals] + [0] * wanted
            for left, (ship, points) in enumerate(reversed(ships) if wanted else (), 1):
                choices.append(_Choice(ship, points, left, after))
                after = [totals] + [after[n + 1] | (after[n] << points) for n in range(wanted)]
            sorts.append(choices[::-1])
            totals = after[wanted]
        return sorts[::-1], totals


def preferring(ships: Sequence[Ship], preferred: Sequence[Ship], low: int, high: int) -> FleetPool:
    """Return a pool for fleets of `low` to `high` points with others only where the preferred ships fall short."""
    if (pool := FleetPool(preferred, ANY_SHAPES)).shapes_worth(low, high):
        return pool
    core, pool = list[Ship](), FleetPool(ships, ANY_SHAPES)
    for ship in sorted(preferred, key=lambda ship: -points_of(ship.card)):
        if (with_her := FleetPool(ships, ANY_SHAPES, [*core, ship])).shapes_worth(low, high):
            core, pool = [*core, ship], with_her
    return pool


def sort_of(ship: Ship) -> int:
    """Return the index of a ship's sort in a `Shape`: 0 for small craft, 1 for an escort and 2 for a heavy ship."""
    if ship.card.category >= 3:
        return 2
    return 1 if ship.card.category == 2 and ship.card.speed >= _SLOWEST_ESCORT else 0


def has_between(totals: int, low: int, high: int) -> bool:
    """Say whether a set of totals, kept as bits, has one from `low` to `high`."""
    low, high = max(low, 0), min(high, totals.bit_length())
    return low <= high and bool((totals >> low) & ((1 << (high - low + 1)) - 1))
