"""The shortest route by water, from corner to corner of the coast. It leaves a ship's turning circle to the pilot."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush

from admiral_ref.captain.courses import point_of, spot_of
from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.state import Area
from admiral_ref.rules.model.waters import Waters

# The cm that a route keeps from the shore. It takes a gap under twice the first only if there is no other way.
_BERTHS = (3.0, 1.0)
_WIDE_BERTHS = (12.0, 8.0, 5.0)  # tried first for real models
_MOST_CORNERS_SEEN = 400


class Chart:
    """A table's open water at `berth` cm from every peril, with the corners at which a route may turn."""

    def __init__(self, table: Point, perils: tuple[Area, ...], berth: float) -> None:
        self.waters, self.berth = Waters(table, perils, berth), berth
        self._corners = [point_of(each) for each in self.waters.corners()]
        self._seen_from: dict[complex, list[complex]] = {}

    def route_ends(self, start: complex, goal: complex | Edge) -> list[complex]:
        """List the points at which a route may end, which are as near to the goal as a ship can sail."""
        if isinstance(goal, complex):
            return [point_of(each) for each in self.waters.nearest(spot_of(start), spot_of(goal))]
        return [point_of(each) for each in self.waters.along_edge(spot_of(start), goal)]

    def route(self, start: complex, ends: Sequence[complex]) -> list[complex]:
        """List the corners of the shortest route to any of the ends, without the start, or [] if there is no route."""
        # The start may be nearer to the shore than the berth.
        first = start if self.waters.holds(spot_of(start)) else self.route_ends(start, start)[0]
        came_from: dict[complex, complex] = {}
        queue = [(0.0, 0.0, 0, first, first)]
        count = 0
        while queue and len(came_from) < _MOST_CORNERS_SEEN:
            _, run, _, point, before = heappop(queue)
            if point in came_from:
                continue
            came_from[point] = before
            if point in ends:
                route = [point]
                while (point := came_from[point]) != first:
                    route.append(point)
                return route[::-1]
            corners = self._points_in_sight(point, self._corners) if point == first else self._seen_from_corner(point)
            for other in (*self._points_in_sight(point, ends), *corners):
                if other not in came_from:
                    cm, count = run + abs(other - point), count + 1
                    heappush(queue, (cm + min([abs(end - other) for end in ends]), cm, count, other, point))
        return []

    def _points_in_sight(self, point: complex, others: Sequence[complex]) -> list[complex]:
        clear = self.waters.open_lines(spot_of(point), [spot_of(each) for each in others])
        return [each for each, seen in zip(others, clear, strict=True) if seen]

    def _seen_from_corner(self, point: complex) -> list[complex]:
        if point not in self._seen_from:
            self._seen_from[point] = self._points_in_sight(point, self._corners)
        return self._seen_from[point]


_cached_chart = lru_cache(maxsize=32)(Chart)


def find_wide_route(
    table: Point, perils: tuple[Area, ...], start: complex, goal: complex | Edge
) -> tuple[Chart, list[complex]] | None:
    """Return a route that leaves room for the errors of a real hand, and its chart, or None if there is none."""
    for berth in _WIDE_BERTHS:
        chart = _cached_chart(table, perils, berth)
        if ends := chart.route_ends(start, goal):
            # The open water must be near at both ends, and not on the far side of a spit.
            gaps = [
                (start, chart.route_ends(start, start)[0]),
                *([(ends[0], goal)] if isinstance(goal, complex) else []),
            ]
            is_joined = all(abs(a - b) <= 2 * berth and chart.waters.floats(spot_of(a), spot_of(b)) for a, b in gaps)
            if is_joined and (route := chart.route(start, ends)):
                return chart, route
    return None


def find_route(
    table: Point, land: tuple[Area, ...], mines: tuple[Area, ...], start: complex, goal: complex | Edge
) -> tuple[Chart, list[complex]] | None:
    """Return a route to the goal and its chart, or None. Of the charts that get nearest, the roomiest is used."""
    found = []
    # Mines are crossed only where they bar every way.
    for perils in dict.fromkeys((land + mines, land)):
        for berth in _BERTHS:
            chart = _cached_chart(table, perils, berth)
            if ends := chart.route_ends(start, goal):
                shortfall = abs(ends[0] - goal) if isinstance(goal, complex) else 0.0
                if shortfall <= 2 * berth and (route := chart.route(start, ends)):
                    return chart, route
                found.append((shortfall, chart, ends))
    nearest = min((shortfall for shortfall, _, _ in found), default=0.0)
    charts = [(chart, ends) for shortfall, chart, ends in found if shortfall <= nearest + 2 * _BERTHS[0]]
    routes = ((chart, chart.route(start, ends)) for chart, ends in charts)
    return next((each for each in routes if each[1]), None)
