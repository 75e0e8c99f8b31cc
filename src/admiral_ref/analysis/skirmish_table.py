"""A skirmish's table. Turned half round it looks the same, so neither side has the better end."""

from collections.abc import Sequence
from math import cos, sin, tau
from random import Random
from typing import Any

from admiral_ref.files.definitions.catalogue import Ship
from admiral_ref.rules.model.plane import Point

LAST_TURN = 8
ADMIRAL = 2
_IN_A_COLUMN = 3
_CORNERS = 7
_ISLAND_NAMES = ("Alba", "Bruna", "Corvo", "Faro", "Lunga", "Mezzana", "Piana", "Rocca", "Secca", "Vela")


def lay_out(sides: Sequence[str], fleets: Sequence[Sequence[Ship]], table: Point, chance: Random) -> dict[str, Any]:
    """Return a scenario's keys for two fleets on a table with random islands. Each is led by its first ship."""
    table = max(table), min(table)
    berths = _berths(max(map(len, fleets)), table, chance)
    return {
        "table": [_int_if_whole(size) for size in table],
        "turns": LAST_TURN,
        "islands": _islands(table, chance),
        "sides": [
            {"name": sides[0], "units": _units(fleets[0], berths, 90)},
            {"name": sides[1], "units": _units(fleets[1], [_opposite_point(each, table) for each in berths], 270)},
        ],
    }


def _berths(count: int, table: Point, chance: Random) -> list[Point]:
    """List starting places in short columns in the west: the first in the middle, the others on its flanks by turns."""
    width, depth = table
    middle = depth * chance.uniform(0.36, 0.64)
    places = (divmod(number, _IN_A_COLUMN) for number in range(count))
    return [
        (round(width * (0.23 - 0.075 * astern)), round(middle + depth * 0.065 * ((column + 1) // 2) * (-1) ** column))
        for column, astern in places
    ]


def _units(fleet: Sequence[Ship], berths: Sequence[Point], heading: int) -> list[dict[str, Any]]:
    """List a fleet's units as a scenario has them, each at its starting place."""
    units: list[dict[str, Any]] = [
        {"name": ship.name, "at": list(berth), "heading": heading} for ship, berth in zip(fleet, berths, strict=False)
    ]
    units[0]["admiral"] = ADMIRAL
    return units


def _islands(table: Point, chance: Random) -> list[dict[str, Any]]:
    """List one or two mirrored pairs of islands between the fleets, placed so that none can touch another."""
    width, depth = table
    outlines = []
    for north in chance.sample((0.2, 0.8), chance.randint(1, 2)):
        x, y = width * chance.uniform(0.38, 0.43), depth * (north + chance.uniform(-0.1, 0.1))
        size = depth * chance.uniform(0.04, 0.07)
        spokes = [(size * chance.uniform(0.7, 1), tau * corner / _CORNERS) for corner in range(_CORNERS)]
        outline = [(round(x + reach * sin(angle), 1), round(y + reach * cos(angle), 1)) for reach, angle in spokes]
        outlines += [outline, [_opposite_point(corner, table) for corner in outline]]
    names = chance.sample(_ISLAND_NAMES, len(outlines))
    return [
        {"name": name, "outline": [list(corner) for corner in outline]}
        for name, outline in zip(names, outlines, strict=True)
    ]


def _opposite_point(point: Point, table: Point) -> Point:
    return _int_if_whole(round(table[0] - point[0], 1)), _int_if_whole(round(table[1] - point[1], 1))


def _int_if_whole(value: float) -> float:
    """Return a whole number as an int, so that the file says 240 and not 240.0."""
    return int(value) if value == int(value) else value
