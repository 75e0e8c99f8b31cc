"""Following a route within a ship's turning circle: a search over legs and full turns, astern where she must."""

from cmath import phase, rect
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from math import radians, sin
from typing import NamedTuple

from admiral_ref.captain import courses
from admiral_ref.captain.chart import Chart
from admiral_ref.captain.checking import stopping_run
from admiral_ref.captain.courses import PORT, STARBOARD, Course, Fan, Leg, spot_of
from admiral_ref.captain.hazards import known_minefields
from admiral_ref.captain.outlook import Outlook
from admiral_ref.captain.scoring import Posture, posture_at_speed, speed_range
from admiral_ref.rules.model.geometry import area_gap
from admiral_ref.rules.model.plane import room_to_edge
from admiral_ref.rules.movement.legs import way_of, whole_move
from admiral_ref.rules.movement.speeds import astern_limit

_MOST_LEGS_TRIED = 1500
_LEGS_TRIED_AT_FIRST = 100
_SHORTEST_LEG = 3
_GREED = 2.0  # above 1 the search is quicker, and its path a little longer
_ASTERN = 3.0  # what a cm astern costs, against one ahead
_BERTH = 12.0  # cm that a real model would like between herself and any peril
_CLOSE = 12.0  # what a cm costs her with none


class _SearchNode(NamedTuple):
    at: complex
    bow: complex
    way: int
    leg: int  # the cm that she runs before she may next turn
    run: float  # since the start
    cost: float
    corner: int  # of the route: the one that she steers for
    path: tuple[tuple[int, Leg], ...]  # each leg with its way


class Pilot:
    def __init__(self, outlook: Outlook, chart: Chart, route: list[complex], near_enough: float) -> None:
        rules, unit = outlook.rules, outlook.unit
        self.outlook, self.chart, self.route, self.near_enough = outlook, chart, route, near_enough
        self.beyond = list(accumulate((abs(a - b) for a, b in pairwise(route[::-1])), initial=0.0))[::-1]
        self.length = max(_SHORTEST_LEG, courses.leg_before_a_turn(rules, unit, 0.0))
        self.turn = radians(rules.max_turn)
        self.radius = self.length / self.turn if self.turn else 0.0
        self.goes_astern, self.braking = astern_limit(rules, unit) > 0, stopping_run(rules, unit)
        self.perils = (*outlook.land, *known_minefields(outlook.game, unit))
        self.full_move = whole_move(rules, unit.max_speed)

    def moves(self) -> Iterator[tuple[Posture, Fan]]:
        """Yield a posture and a one-course fan for each speed that can follow the route, the fastest first."""
        outlook, rules = self.outlook, self.outlook.rules
        path = self._search()
        if not path:
            return
        way = path[0][0]
        count = next((number for number, (each, _) in enumerate(path) if each != way), len(path))
        legs = tuple(leg for _, leg in path[:count])
        speeds = sorted(speed_range(outlook), key=lambda knots: -way * knots)
        for knots in [each for each in speeds if each * way > 0] or speeds[:1]:
            posture = posture_at_speed(outlook, knots)
            limits = courses.move_limits(rules, posture.unit, posture.activation)
            if knots * way <= 0:
                course: Course | None = (Leg(limits.cm),)
            elif count < len(path) and limits.cm + stopping_run(rules, posture.unit) > sum(leg.cm for leg in legs):
                continue
            else:
                course = _first_part(legs, limits.cm, limits.turns)
            if course is not None:
                fine = outlook.level.fine_courses
                yield posture, Fan([courses.with_stops(rules, course, fine=fine)], way_of(knots), rules.max_turn)

    def _search(self) -> tuple[tuple[int, Leg], ...]:
        """Search for legs and turns that follow the route round its next bend, and return each leg with its way."""
        outlook, unit, frame = self.outlook, self.outlook.unit, self.outlook.frame
        first = courses.leg_before_a_turn(outlook.rules, unit, unit.run)
        way = way_of(unit.speed) if unit.speed else 0
        start = _SearchNode(frame.origin, frame.direction, way, first, 0.0, 0.0, 0, ())
        # Far enough to be round the next bend, whatever lies beyond.
        enough = max(self.near_enough, self._cm_to_go(start) - self.full_move - 2.5 * self.radius)
        queue, count = [(0.0, 0, start)], 0
        seen: set[tuple[int, ...]] = set()
        most = _LEGS_TRIED_AT_FIRST if outlook.may_wait(2 * outlook.level.patience) else _MOST_LEGS_TRIED
        nearest, best = float("inf"), start
        while queue and len(seen) < most:
            node = heappop(queue)[2]
            cell = (round(node.at.real / 2), round(node.at.imag / 2), round(phase(node.bow) * 8), node.way)
            if cell in seen:
                continue
            seen.add(cell)
            for child in self._children(node):
                to_go = self._cm_to_go(child)
                estimate = to_go + self._turning_cost(child)
                if estimate < nearest:
                    nearest, best = estimate, child
                count += 1
                heappush(queue, (child.cost + _GREED * estimate, count, child))
            if node.run and self._cm_to_go(node) <= enough:
                return node.path
        return best.path

    def _children(self, node: _SearchNode) -> Iterator[_SearchNode]:
        """Yield the nodes that one more clear leg leads to, with or without a turn at its end."""
        may_reverse = node.run >= self.braking
        for way in (1, -1) if self.goes_astern and (may_reverse or node.way < 0) else (1,):
            reverses = way == -node.way
            cm = node.leg if way == node.way else self.length
            at = node.at + way * cm * node.bow
            if (reverses and not may_reverse) or (cm and not self._is_clear(node.at, at, way * node.bow)):
                continue
            corner = self._corner_to_steer_for(at, node.corner, len(node.path))
            cost = node.cost + cm * (1.0 if way > 0 else _ASTERN) + (self.full_move if reverses else 0.0)
            if self.outlook.game.rough:
                cost += cm * self._closeness(at + way * node.bow * self.outlook.unit.card.length / 2)
            for helm in (0, PORT, STARBOARD):
                # With no turn she keeps her run, and may turn again after any leg.
                leg = self.length if helm else max(_SHORTEST_LEG, self.length // 2)
                bow, path = node.bow * rect(1, -helm * self.turn), (*node.path, (way, Leg(cm, helm)))
                if helm or cm:
                    yield _SearchNode(at, bow, way, leg, node.run + cm, cost + abs(helm) / 2, corner, path)
                else:
                    yield from self._children(node._replace(leg=leg))

    def _closeness(self, point: complex) -> float:
        """Return what each cm costs a real model at that point, for being within her berth of a peril or the edge."""
        at = spot_of(point)
        room = min(
            [room_to_edge(self.outlook.game.table, at), *(area_gap(each, at, at, _BERTH) for each in self.perils)]
        )
        return _CLOSE * max(0.0, 1 - room / _BERTH) ** 2

    def _is_clear(self, start: complex, end: complex, course: complex) -> bool:
        """Say whether a leg keeps the ship and her bow in open water, and away from the table's edge."""
        table = self.outlook.game.table
        room = room_to_edge(table, spot_of(end))
        if room < 1.5 and room < room_to_edge(table, spot_of(start)):
            return False
        return self.chart.waters.floats(spot_of(start), spot_of(end + course * self.outlook.unit.card.length / 2))

    def _corner_to_steer_for(self, at: complex, corner: int, legs: int) -> int:
        """Return the number of the furthest corner in sight, of those near the one that the ship steered for."""
        around = range(max(0, corner - 1), min(len(self.route), corner + 4))
        # Far from that corner, she looks only at every third leg.
        if len(around) == 1 or (legs % 3 and abs(self.route[corner] - at) > 2 * self.length):
            return corner
        clear = self.chart.waters.open_lines(spot_of(at), [spot_of(self.route[each]) for each in around])
        return max((each for each, seen in zip(around, clear, strict=True) if seen), default=corner)

    def _cm_to_go(self, node: _SearchNode) -> float:
        return abs(self.route[node.corner] - node.at) + self.beyond[node.corner]

    def _turning_cost(self, node: _SearchNode) -> float:
        """Return the cm that the ship loses in coming round to her next corner."""
        angle = abs(phase((self.route[node.corner] - node.at) / node.bow))
        return self.radius * (angle - sin(angle))


def _first_part(legs: Course, cm: float, turns: int) -> Course | None:
    """Return the first `cm` of the legs, going straight on after the last, or None if that takes too many turns."""
    part: list[Leg] = []
    for leg in legs:
        if leg.cm > cm:
            break
        cm, turns = cm - leg.cm, turns - abs(leg.helm)
        if turns < 0 and cm:
            return None
        part.append(leg if turns >= 0 else Leg(leg.cm))
    return (*part, Leg(cm))
