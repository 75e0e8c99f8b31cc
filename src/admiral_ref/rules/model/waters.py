"""The open water of a table, for finding a way. Only the computer captain loads this, and shapely with it."""

from collections.abc import Sequence
from math import cos, pi

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.state import Area

_SIDES_OF_A_QUARTER = 3
_GRAZE = 0.05  # cm by which a keel is kept off the shore


def _enclosing_polygon(area: Area) -> BaseGeometry:
    if area.outline:
        return shapely.Polygon(area.outline)
    radius = area.radius / cos(pi / 4 / _SIDES_OF_A_QUARTER)
    return shapely.Point(area.centre).buffer(radius, quad_segs=_SIDES_OF_A_QUARTER)


class Waters:
    """The water that lies at least `berth` cm from every peril and from the table's edge."""

    def __init__(self, table: Point, perils: Sequence[Area], berth: float) -> None:
        self._table, self._berth = table, berth
        land = shapely.union_all([_enclosing_polygon(each) for each in perils])
        self._land = land.buffer(_GRAZE, join_style="mitre")
        sea = shapely.box(0, 0, *table).difference(land)
        self._open = sea.buffer(-berth, join_style="mitre", mitre_limit=1.5).simplify(berth / 4)
        self._basins = [each for each in shapely.get_parts(self._open) if not each.is_empty]
        # Lines may pass nearer than the corners lie, but not through a gap that has closed.
        self._walls = shapely.box(-9, -9, table[0] + 9, table[1] + 9).difference(self._open.buffer(0.7 * berth, 2))
        shapely.prepare([self._land, self._walls])

    def corners(self) -> list[Point]:
        """List the corners that jut into the water. A shortest way bends at no others."""
        found = []
        for basin in map(orient, self._basins):
            for ring in (basin.exterior, *basin.interiors):
                points = [(x, y) for x, y in ring.coords[:-1]]
                for number, (x, y) in enumerate(points):
                    (ax, ay), (bx, by) = points[number - 1], points[(number + 1) % len(points)]
                    if (x - ax) * (by - y) < (y - ay) * (bx - x):
                        found.append((x, y))
        return found

    def holds(self, point: Point) -> bool:
        """Say whether the point lies in open water."""
        return not shapely.intersects_xy(self._walls, *point)

    def floats(self, start: Point, end: Point) -> bool:
        """Say whether a keel between these points touches no peril."""
        return not shapely.intersects(self._land, shapely.linestrings((start, end)))

    def open_lines(self, start: Point, ends: Sequence[Point]) -> list[bool]:
        """Say, for the line to each end, whether it stays in open water."""
        if not ends:
            return []
        return [not each for each in shapely.intersects(self._walls, shapely.linestrings([(start, e) for e in ends]))]

    def nearest(self, start: Point, goal: Point) -> list[Point]:
        """Return, as a list of one, the reachable point nearest to the goal. The list is empty if there is no water."""
        if not self._basins:
            return []
        x, y = shapely.shortest_line(self._nearest_basin(start), shapely.Point(goal)).coords[0]
        return [(x, y)]

    def along_edge(self, start: Point, edge: Edge) -> list[Point]:
        """List points beside that edge of the table which can be reached from the start."""
        if not self._basins:
            return []
        (width, height), inset = self._table, 1.3 * self._berth
        lines = {
            "north": ((0, height - inset), (width, height - inset)),
            "south": ((0, inset), (width, inset)),
            "east": ((width - inset, 0), (width - inset, height)),
            "west": ((inset, 0), (inset, height)),
        }
        shore = self._nearest_basin(start).intersection(shapely.LineString(lines[edge]))
        return [(x, y) for x, y in shapely.get_coordinates(shore.segmentize(max(self._table) / 20)).tolist()]

    def _nearest_basin(self, point: Point) -> BaseGeometry:
        basin: BaseGeometry = min(self._basins, key=shapely.Point(point).distance)
        return basin
