"""Distances and angles. Lengths are in cm, and headings in degrees clockwise from north."""

from math import atan2, cos, degrees, floor, hypot, radians, sin
from typing import NamedTuple

from admiral_ref.rules.facts.words import Edge

Point = tuple[float, float]
BEARING_OF_EDGE: dict[Edge, float] = {"north": 0.0, "east": 90.0, "south": 180.0, "west": 270.0}


class Position(NamedTuple):
    x: float
    y: float
    heading: float


Spot = Point | Position


class Reading(NamedTuple):
    """A point as it was read off the table: from the west and the south, unless it says otherwise."""

    x: float
    y: float
    from_east: bool = False
    from_north: bool = False

    def on(self, table: Point) -> Point:
        """Return the point on a table of that size, measured from the west and the south."""
        return table[0] - self.x if self.from_east else self.x, table[1] - self.y if self.from_north else self.y


def ahead(at: Position, length: float) -> Position:
    """Return the position after a straight leg. A negative length goes astern."""
    x, y, heading = at
    angle = radians(heading)
    # The captain asks this a thousand times a battle, and the class's own constructor takes twice as long.
    return tuple.__new__(Position, (x + length * sin(angle), y + length * cos(angle), heading))


def down_to_the_mm(cm: float) -> float:
    """Round down to one decimal. A figure with just two, such as three quarters of 21, keeps them."""
    return round(cm, 2) if abs(round(cm, 2) - cm) < 1e-9 else floor(cm * 10) / 10


def tidy(value: float) -> float:
    """Round away the noise of sines and cosines, and any negative zero."""
    return round(float(value), 6) + 0.0


def compass(heading: float) -> float:
    """Bring a heading within 0 to 360 degrees. Rounding first keeps one a hair below north from showing as 360."""
    return round(heading, 9) % 360.0


def turned(at: Position, angle: float) -> Position:
    return Position(at.x, at.y, compass(at.heading + angle))


def distance(start: Spot, end: Spot) -> float:
    return hypot(end[0] - start[0], end[1] - start[1])


def bearing(start: Spot, end: Spot) -> float:
    return degrees(atan2(end[0] - start[0], end[1] - start[1])) % 360.0


def relative_bearing(at: Position, other: Spot) -> float:
    """Return the bearing of a point in degrees clockwise from the bow."""
    return (bearing(at, other) - at.heading) % 360.0


def off_the_beam(relative: float) -> float:
    """Return the degrees between a relative bearing and the nearer beam."""
    return abs(relative % 180.0 - 90.0)


def swing(heading: float, towards: float) -> float:
    """Return the shorter turn between two headings, in degrees. Port is negative."""
    return (towards - heading + 180.0) % 360.0 - 180.0


def distance_to_segment(point: Spot, start: Spot, end: Spot) -> float:
    east, north = end[0] - start[0], end[1] - start[1]
    x, y = point[0] - start[0], point[1] - start[1]
    squared = east * east + north * north
    along = (x * east + y * north) / squared if squared else 0.0
    if along < 0.0:
        return hypot(x, y)
    return hypot(x - east, y - north) if along > 1.0 else hypot(x - along * east, y - along * north)


def room_to_edge(table: Point, point: Spot) -> float:
    """Return how far a point is inside the table's nearest edge. It is negative outside."""
    return min(point[0], point[1], table[0] - point[0], table[1] - point[1])


def room_to_edges(table: Point, point: Spot) -> dict[Edge, float]:
    """Return how far a point is inside each edge of the table."""
    return {"north": table[1] - point[1], "south": point[1], "east": table[0] - point[0], "west": point[0]}


def hull_corners(at: Position, length: float, beam: float) -> tuple[Point, ...]:
    bow, stern = (turned(ahead(at, reach), 90) for reach in (length / 2, -length / 2))
    corners = ahead(bow, -beam / 2), ahead(bow, beam / 2), ahead(stern, beam / 2), ahead(stern, -beam / 2)
    return tuple((corner.x, corner.y) for corner in corners)
