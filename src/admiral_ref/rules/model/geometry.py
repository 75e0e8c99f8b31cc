"""Where hulls, areas and lines meet.

Importing shapely costs more than the rest of a command, so it waits until an enclosing circle
fails to answer a question. Touching is always a distance within the tolerance, because
`intersects` flickers for a line that grazes a turned hull.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, hypot, inf, radians, sin, sqrt
from typing import TYPE_CHECKING

from admiral_ref.rules.model.plane import Point, Position, Spot, ahead, distance, distance_to_segment, hull_corners
from admiral_ref.rules.model.state import Area, Card

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


@lru_cache(maxsize=256)
def _polygon(outline: tuple[Point, ...], margin: float = 0.0) -> "BaseGeometry":
    """Return the outline as a shapely polygon, grown by the margin."""
    import shapely

    polygon = shapely.Polygon(outline)
    return polygon.buffer(margin) if margin else polygon


@lru_cache(maxsize=1024)
def _hull_polygon(at: Position, length: float, beam: float) -> "BaseGeometry":
    import shapely

    return shapely.polygons(hull_corners(at, length, beam))


@lru_cache(maxsize=64)
def _shapely_line(start: Spot, end: Spot) -> "BaseGeometry":
    import shapely

    ends = start[:2], end[:2]
    line: BaseGeometry = shapely.points(ends[0]) if ends[0] == ends[1] else shapely.linestrings(ends)
    return line


def warm_up() -> None:
    """Import shapely now, so that no ruling has to wait for it."""
    _shapely_line((0.0, 0.0), (1.0, 1.0))


def outlined_area(name: str, outline: Sequence[Point]) -> Area:
    """Make an area from an outline, with a circle that encloses it."""
    centre = _bounding_box(tuple(outline))[:2]
    return Area(name, centre, max(distance(centre, point) for point in outline), tuple(outline))


def is_sound_outline(outline: Sequence[Point]) -> bool:
    """Say whether an outline encloses some land without crossing itself."""
    if len(set(outline)) < 3:
        return False
    polygon = _polygon(tuple(outline))
    return bool(polygon.is_valid and polygon.area > 0)


def area_gap(area: Area, start: Spot, end: Spot, within: float) -> float:
    """Return the distance from a line to an area: 0 if they meet, and infinite if it is surely over `within`."""
    gap = distance_to_segment(area.centre, start, end) - area.radius
    if gap > within:
        return inf
    if not area.outline:
        return max(gap, 0.0)
    if _misses_the_box(_bounding_box(area.outline), start, end, within):
        return inf
    return float(_polygon(area.outline).distance(_shapely_line(start, end)))


@lru_cache(maxsize=256)
def _bounding_box(outline: tuple[Point, ...]) -> tuple[float, float, float, float]:
    """Return the x and y of the centre of the box round an outline, and half its width and height."""
    xs, ys = [x for x, _ in outline], [y for _, y in outline]
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, (max(xs) - min(xs)) / 2, (max(ys) - min(ys)) / 2


def _misses_the_box(box: tuple[float, float, float, float], start: Spot, end: Spot, margin: float) -> bool:
    """Say whether a line passes clear of a box like `_bounding_box`'s. A long island fills little of its circle."""
    x, y, wide, high = box
    east, north, wide, high = (end[0] - start[0]) / 2, (end[1] - start[1]) / 2, wide + margin, high + margin
    x, y = start[0] + east - x, start[1] + north - y
    # The two are apart if either axis, or the line itself, parts them.
    across = abs(x * north - y * east) > wide * abs(north) + high * abs(east) + 1e-9
    return across or abs(x) > wide + abs(east) + 1e-9 or abs(y) > high + abs(north) + 1e-9


def hull_gap(at: Position, card: Card, start: Spot, end: Spot, within: float) -> float:
    """Return the distance from a line to a hull: 0 if they meet, and infinite if it is surely over `within`."""
    if distance_to_segment(at, start, end) - hypot(card.length, card.beam) / 2 > within:
        return inf
    if _passes_clear_of_hull(at, card, start, end, within):
        return inf
    return float(_hull_polygon(at, card.length, card.beam).distance(_shapely_line(start, end)))


def _passes_clear_of_hull(at: Position, card: Card, start: Spot, end: Spot, margin: float) -> bool:
    """Say whether a line passes clear of a hull, which fills little of its circle."""
    ahead_x, ahead_y = sin(radians(at.heading)), cos(radians(at.heading))
    ends = [
        (x * ahead_x + y * ahead_y, x * ahead_y - y * ahead_x)
        for x, y in ((each[0] - at.x, each[1] - at.y) for each in (start, end))
    ]
    return _misses_the_box((0.0, 0.0, card.length / 2, card.beam / 2), ends[0], ends[1], margin)


def area_across(areas: Iterable[Area], start: Spot, end: Spot, tolerance: float) -> Area | None:
    """Return the first of the areas that a line touches, if any."""
    return next((each for each in areas if area_gap(each, start, end, tolerance) <= tolerance), None)


def lines_across(area: Area, start: Point, ends: Sequence[Point]) -> list[bool]:
    """Say, for the line to each end, whether it meets the area's outline. Having no tolerance, it is for estimates."""
    import shapely

    polygon = _polygon(area.outline)
    shapely.prepare(polygon)
    return list(shapely.intersects(polygon, shapely.linestrings([(start, end) for end in ends])))


def cuts_deep(area: Area, start: Spot, end: Spot, depth: float) -> bool:
    """Say whether a line that meets the area gets at least that far inside it."""
    if not area.outline:
        return distance_to_segment(area.centre, start, end) <= area.radius - depth
    return bool(_polygon(area.outline, -depth).intersects(_shapely_line(start, end)))


def hulls_overlap(at: Position, card: Card, other_at: Position, other: Card, tolerance: float) -> bool:
    if 2 * distance(at, other_at) > card.length + card.beam + other.length + other.beam:
        return False
    # No part of the other is further than half her beam from her keel.
    keel = ahead(other_at, other.length / 2), ahead(other_at, -other.length / 2)
    if _passes_clear_of_hull(at, card, *keel, other.beam / 2 + tolerance):
        return False
    gap = _hull_polygon(at, card.length, card.beam).distance(_hull_polygon(other_at, other.length, other.beam))
    return bool(gap <= tolerance)


def shore_ahead(area: Area, at: Position, reach: float, tolerance: float) -> float | None:
    """Return how far along its heading a point first touches the area, or None if it does not within `reach`."""
    end = ahead(at, reach)
    if area_gap(area, at, end, tolerance) > tolerance:
        return None
    if area.outline:
        # Twice the tolerance, so that a line which only just touches still cuts the shape.
        crossing = _polygon(area.outline, 2 * tolerance).intersection(_shapely_line(at, end))
        if crossing.is_empty:
            return reach
        entry = float(crossing.distance(_shapely_line(at, at)))
        return min(reach, entry + 2 * tolerance) if entry else 0.0
    angle = radians(at.heading)
    east, north = area.centre[0] - at.x, area.centre[1] - at.y
    along = east * sin(angle) + north * cos(angle)
    abeam = east * cos(angle) - north * sin(angle)
    return min(reach, max(0.0, along - sqrt(max(0.0, area.radius**2 - abeam**2))))
