"""The captain's inner loop: the worth of a shot from each of many places. The rules check the one that it picks."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from admiral_ref.analysis.captain.courses import Fan, Frame, point_of, spot_of
from admiral_ref.analysis.captain.estimates import Values
from admiral_ref.rules.model.geometry import lines_across
from admiral_ref.rules.model.plane import distance_to_segment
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
    start, end = spot_of(one), spot_of(other)
    return [each for each in screens if distance_to_segment(each.centre, start, end) <= each.radius + margin]


def hidden(screens: Sequence[Area], eye: complex, points: Sequence[complex]) -> list[bool]:
    """For each point on the table, whether a screen lies between it and the eye."""
    found = [False] * len(points)
    for screen in screens:
        centre, radius = point_of(screen.centre) - eye, screen.radius
        near = []
        for index, point in enumerate(points):
            ray = point - eye
            along = (centre / ray).real if ray else 0.0
            if abs(centre - ray * (0.0 if along < 0.0 else 1.0 if along > 1.0 else along)) <= radius:
                near.append(index)
        if screen.outline and near:
            across = lines_across(screen, spot_of(eye), [spot_of(points[index]) for index in near])
            near = [index for index, cut in zip(near, across, strict=True) if cut]
        for index in near:
            found[index] = True
    return found


def shots_from(stops: Sequence[Stop], line: Line, frame: Frame, arc: float, closing: float = 0.0) -> list[float]:
    """`arc` is the sine of half a side arc, and `closing` comes off every range."""
    at, (edges, beam, end_on) = line.at, line.values
    found = [
        (beam if abs(lie.real) <= arc * cm else end_on)[bisect_left(edges, cm - closing)]
        for point, back in stops
        for lie in ((at - point) * back,)
        for cm in (abs(lie),)
    ]
    if line.screens and any(found):
        eye, *points = frame.on_the_table([at, *(point for point, _ in stops)])
        return [0.0 if cut else value for value, cut in zip(found, hidden(line.screens, eye, points), strict=True)]
    return found


def best_shots(
    stops: Sequence[Stop], lines: Sequence[Line], frame: Frame, arc: float, closing: float = 0.0
) -> list[float]:
    if len(lines) < 2:
        return shots_from(stops, lines[0], frame, arc, closing) if lines else [0.0] * len(stops)
    return list(map(max, *[shots_from(stops, line, frame, arc, closing) for line in lines]))


def best_on_the_way(fan: Fan, lines: Sequence[Line], frame: Frame, arc: float) -> list[float]:
    """For each course of the fan. A line that cannot better any of them is passed over."""
    best = [0.0] * len(fan.ends)
    for most, line in sorted([(_most(line, fan.reach), line) for line in lines], key=itemgetter(0), reverse=True):
        if most <= min(best):
            break
        shots = shots_from(fan.stops, line, frame, arc)
        for stop, parent in enumerate(fan.parents):
            if shots[parent] > shots[stop]:
                shots[stop] = shots[parent]
        best = [so_far if so_far > shots[end] else shots[end] for so_far, end in zip(best, fan.ends, strict=True)]
    return best


def _most(line: Line, reach: float) -> float:
    edges, beam, end_on = line.values
    nearest = bisect_left(edges, abs(line.at) - reach)
    return max(beam[nearest:] + end_on[nearest:])
