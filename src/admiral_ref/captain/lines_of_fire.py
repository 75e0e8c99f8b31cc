"""The captain's inner loop: the worth of a shot from each of many places. The rules check the one that it picks."""

from bisect import bisect_left
from cmath import phase, pi
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from operator import or_
from typing import NamedTuple

from admiral_ref.captain.courses import Fan, Frame, point_of, spot_of
from admiral_ref.captain.estimates import Values
from admiral_ref.rules.model.geometry import lines_across
from admiral_ref.rules.model.plane import Point, distance_to_segment
from admiral_ref.rules.model.state import Area, Unit
from admiral_ref.rules.model.weapons import Weapon

Stop = tuple[complex, complex]  # a point, and what turns a bearing from it into a relative one


class Line(NamedTuple):
    """One weapon between the ship whose frame it is and one other, whichever of them fires."""

    other: Unit
    weapon: Weapon
    at: complex  # the other, in that frame
    values: Values
    screens: Sequence[Area]  # what may come between them


def screens_between(screens: Sequence[Area], one: complex, other: complex, margin: float) -> list[Area]:
    """List the screens that may come within `margin` cm of the line between two points."""
    start, end = spot_of(one), spot_of(other)
    return [each for each in screens if distance_to_segment(each.centre, start, end) <= each.radius + margin]


def hidden(screens: Sequence[Area], eye: complex, points: Sequence[complex]) -> list[bool]:
    """Say for each point on the table whether a screen lies between it and the eye."""
    found = [False] * len(points)
    for screen in screens:
        if not screen.outline:
            cut = _behind_a_circle(point_of(screen.centre) - eye, screen.radius, [each - eye for each in points])
        elif shadow := _shadow(_convex_corners(screen.outline), eye):
            left, right, chord = shadow
            cut = [
                ((each - eye) * left).imag <= 0 <= ((each - eye) * right).imag and ((each - eye) * chord).real >= 1
                for each in points
            ]
        else:
            cut = lines_across(screen, spot_of(eye), [spot_of(each) for each in points])
        found = list(map(or_, found, cut))
    return found


def _behind_a_circle(centre: complex, radius: float, rays: list[complex]) -> list[bool]:
    """Say for each ray from the origin whether it meets the circle."""
    if abs(centre) <= radius:
        return [True] * len(rays)
    shares = [(centre / ray).real if ray else 0.0 for ray in rays]
    return [
        along > 0 and abs(centre - (ray if along > 1 else ray * along)) <= radius
        for ray, along in zip(rays, shares, strict=True)
    ]


@lru_cache(maxsize=256)
def _convex_corners(outline: tuple[Point, ...]) -> list[complex]:
    """Return an outline's corners if it is convex, and otherwise []."""
    corners = [point_of(each) for each in dict.fromkeys(outline)]
    sides = [corner - corners[number - 1] for number, corner in enumerate(corners)]
    return corners if len({(side / sides[number - 1]).imag > 0 for number, side in enumerate(sides)}) == 1 else []


def _shadow(corners: list[complex], eye: complex) -> tuple[complex, complex, complex] | None:
    """Return a convex shape's shadow, as factors that test its left edge, right edge and chord, or None from within."""
    rays = [each - eye for each in corners]
    if not rays or not all(rays):
        return None
    angles = [phase(each / rays[0]) for each in rays]
    left, right = rays[angles.index(max(angles))], rays[angles.index(min(angles))]
    depth = (left * right.conjugate()).imag
    if max(angles) - min(angles) >= pi or depth <= 0:
        return None
    return left.conjugate(), right.conjugate(), (left - right).conjugate() * 1j / depth


def shots_from(stops: Sequence[Stop], line: Line, frame: Frame, arc: float, closing: float = 0.0) -> list[float]:
    """Return a shot's worth from each stop. `arc` is the sine of half a side arc, and `closing` shortens each range."""
    at, (edges, beam, end_on) = line.at, line.values
    found = [
        (beam if abs(offset.real) <= arc * cm else end_on)[bisect_left(edges, cm - closing)]
        for point, back in stops
        for offset in ((at - point) * back,)
        for cm in (abs(offset),)
    ]
    if line.screens and any(found):
        eye, *points = frame.to_table([at, *(point for point, _ in stops)])
        return [0.0 if cut else value for value, cut in zip(found, hidden(line.screens, eye, points), strict=True)]
    return found


def best_shots(stops: list[Stop], lines: list[Line], frame: Frame, arc: float, closing: float = 0.0) -> list[float]:
    """Return the worth of the best shot from each stop, on any of the lines."""
    if len(lines) < 2:
        return shots_from(stops, lines[0], frame, arc, closing) if lines else [0.0] * len(stops)
    return list(map(max, *[shots_from(stops, line, frame, arc, closing) for line in lines]))


class Shots:
    """The shots from the stops of one fan. A line is worked out only if it could better what is known."""

    def __init__(self, fan: Fan, lines: Sequence[Line], frame: Frame, arc: float) -> None:
        self.lines, self._fan, self._frame, self._arc = lines, fan, frame, arc
        self._by_promise = sorted([(-_highest_value(line, fan.reach), number) for number, line in enumerate(lines)])
        self._by_stop: dict[int, list[float]] = {}

    def limited_to(self, lines: Sequence[Line]) -> "Shots":
        return Shots(self._fan, lines, self._frame, self._arc)

    def best_value_by_course(self) -> list[float]:
        """Return, for each course of the fan, the value of the best shot from any stop along it."""
        fan = self._fan
        best = [0.0] * len(fan.ends)
        for most, number in self._by_promise:
            if -most <= min(best):
                break
            shots = self._values_by_stop(number).copy()
            for stop, parent in enumerate(fan.parents):
                if shots[parent] > shots[stop]:
                    shots[stop] = shots[parent]
            best = [so_far if so_far > shots[end] else shots[end] for so_far, end in zip(best, fan.ends, strict=True)]
        return best

    def along(self, end: int) -> Iterator[tuple[int, Line]]:
        """Yield one course's shots as (legs run, line), the best first. Of equals, those from its start or end lead."""
        path = self._fan.paths[end]
        ranked: list[tuple[float, int, int, int]] = []
        for most, number in (*self._by_promise, (0.0, -1)):
            while ranked and ranked[0][0] <= most:
                _, _, after, known = heappop(ranked)
                yield after, self.lines[known]
            for after, stop in enumerate(path if most < 0 else ()):
                if (value := self._values_by_stop(number)[stop]) > 0:
                    heappush(ranked, (-value, -after if after else -len(path), after, number))

    def _values_by_stop(self, number: int) -> list[float]:
        if number not in self._by_stop:
            self._by_stop[number] = shots_from(self._fan.stops, self.lines[number], self._frame, self._arc)
        return self._by_stop[number]


def _highest_value(line: Line, reach: float) -> float:
    """Return the most that a shot on this line could be worth, after coming up to `reach` cm closer."""
    edges, beam, end_on = line.values
    nearest = bisect_left(edges, abs(line.at) - reach)
    return max(beam[nearest:] + end_on[nearest:])
