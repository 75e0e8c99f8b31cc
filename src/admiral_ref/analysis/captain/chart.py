"""The shortest way by water, from corner to corner of the coast. It leaves her turning circle to the pilot."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush

from admiral_ref.analysis.captain.courses import point_of, spot_of
from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.state import Area
from admiral_ref.rules.model.waters import Waters

# The cm that a route keeps from the shore. It takes a gap under twice the first only if there is no other way.
_BERTHS = (3.0, 1.0)
_MOST_CORNERS_SEEN = 400


class Chart:
    def __init__(self, table: Point, perils: tuple[Area, ...], berth: float) -> None:
        self.waters = Waters(table, perils, berth)
        self._corners = [point_of(each) for each in self.waters.corners()]
        self._seen_from: dict[complex, list[complex]] = {}

    def landfalls(self, start: complex, goal: complex | Edge) -> list[complex]:
        """The ends that a route may have: as near to the goal as she can sail."""
        if isinstance(goal, complex):
            return [point_of(each) for each in self.waters.nearest(spot_of(start), spot_of(goal))]
        return [point_of(each) for each in self.waters.along_edge(spot_of(start), goal)]

    def route(self, start: complex, ends: Sequence[complex]) -> list[complex]:
        """Its corners after the start, which may be nearer to the shore than the berth. Empty if there is none."""
        first = start if self.waters.holds(spot_of(start)) else self.landfalls(start, start)[0]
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
            for other in (*self._in_sight(point, ends), *self._corners_from(point, is_corner=point != first)):
                if other not in came_from:
                    cm, count = run + abs(other - point), count + 1
                    heappush(queue, (cm + min([abs(end - other) for end in ends]), cm, count, other, point))
        return []

    def _in_sight(self, point: complex, others: Sequence[complex]) -> list[complex]:
        clear = self.waters.open_lines(spot_of(point), [spot_of(each) for each in others])
        return [each for each, seen in zip(others, clear, strict=True) if seen]

    def _corners_from(self, point: complex, *, is_corner: bool) -> list[complex]:
        if not is_corner:
            return self._in_sight(point, self._corners)
        if point not in self._seen_from:
            self._seen_from[point] = self._in_sight(point, self._corners)
        return self._seen_from[point]


_chart = lru_cache(maxsize=32)(Chart)


def way_to(
    table: Point, land: tuple[Area, ...], mines: tuple[Area, ...], start: complex, goal: complex | Edge
) -> tuple[Chart, list[complex]] | None:
    """By the roomiest chart that brings her as near as any. Mines are crossed only where they bar every way."""
    found = []
    for perils in dict.fromkeys((land + mines, land)):
        for berth in _BERTHS:
            chart = _chart(table, perils, berth)
            if ends := chart.landfalls(start, goal):
                short = abs(ends[0] - goal) if isinstance(goal, complex) else 0.0
                if short <= 2 * berth and (route := chart.route(start, ends)):
                    return chart, route
                found.append((short, chart, ends))
    nearest = min((short for short, _, _ in found), default=0.0)
    routes = ((chart, chart.route(start, ends)) for short, chart, ends in found if short <= nearest + 2 * _BERTHS[0])
    return next((each for each in routes if each[1]), None)
