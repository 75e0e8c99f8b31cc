"""Distances, angles and shapes, and the open water through which the captain finds a way."""

from math import cos, hypot, inf, pi, sqrt
from random import Random

import pytest
import shapely

from admiral_ref.rules.model import geometry, plane
from admiral_ref.rules.model.plane import Position, Reading
from admiral_ref.rules.model.state import Area, Card
from admiral_ref.rules.model.waters import Waters
from rulings import near, plain

CIRCLE = Area("Circle", (10, 20), 5)
SQUARE = geometry.outlined_area("Square", [(10, 20), (20, 20), (20, 30), (10, 30)])
HULL = Card(4, 10, 2, 30, 40, 5, 5, 10, 10)
EXACT = 1e-6

VALUES = [  # a function, its arguments, and its value
    (plane.ahead, (Position(1, 2, 30), -2), (0, 2 - sqrt(3), 30)),
    (plane.ahead, (Position(1, 2, plane.BEARING_OF_EDGE["north"]), 50), (1, 52, 0)),
    (plane.ahead, (Position(1, 2, plane.BEARING_OF_EDGE["east"]), 50), (51, 2, 90)),
    (plane.ahead, (Position(1, 2, plane.BEARING_OF_EDGE["south"]), 50), (1, -48, 180)),
    (plane.ahead, (Position(1, 2, plane.BEARING_OF_EDGE["west"]), 50), (-49, 2, 270)),
    (plane.turned, (Position(1, 2, 350), 20), (1, 2, 10)),
    (plane.compass, (-1e-12,), 0),
    (plane.compass, (-10,), 350),
    (plane.distance, ((1, 2), (4, 6)), 5),
    (plane.bearing, ((1, 2), (0, 3)), 315),
    (plane.relative_bearing, (Position(1, 2, 100), (2, 2)), 350),
    (plane.off_the_beam, (260,), 10),
    (plane.off_the_beam, (0,), 90),
    (plane.swing, (350, 10), 20),
    (plane.swing, (10, 191), -179),
    (plane.swing, (10, 189), 179),
    (plane.distance_to_segment, ((2, 6), (1, 2), (5, 5)), 2.6),
    (plane.distance_to_segment, ((-2, -2), (1, 2), (5, 5)), 5),
    (plane.distance_to_segment, ((8, 5), (1, 2), (5, 5)), 3),
    (plane.distance_to_segment, ((4, 6), (1, 2), (1, 2)), 5),
    (plane.hull_corners, (Position(1, 2, 90), 10, 2), ((6, 3), (6, 1), (-4, 1), (-4, 3))),
    (Reading.on, (Reading(1, 2, True, False), (240, 180)), (239, 2)),
    (Reading.on, (Reading(1, 2), (240, 180)), (1, 2)),
    (geometry.outlined_area, ("A", [(2, 1), (10, 1), (10, 7)]), ("A", (6, 4), 5, ((2, 1), (10, 1), (10, 7)))),
    (geometry.is_sound_outline, ([(0, 0), (1, 0), (0, 1)],), True),
    (geometry.is_sound_outline, ([(0, 0), (1, 0), (0, 0)],), False),
    (geometry.is_sound_outline, ([(0, 0), (1, 0), (2, 0)],), False),
    (geometry.is_sound_outline, ([(0, 0), (3, 3), (3, 0), (0, 1)],), False),
    (geometry.area_gap, (CIRCLE, (0, 28), (30, 28), 3), 3),
    (geometry.area_gap, (CIRCLE, (0, 28), (30, 28), 2.9), inf),
    (geometry.area_gap, (CIRCLE, (0, 20), (30, 20), 0), 0),
    (geometry.area_gap, (SQUARE, (23, 34), (23, 34), 5), 5),
    (geometry.hull_gap, (Position(0, 0, 90), HULL, (8, -9), (8, 9), 3), 3),
    (geometry.hull_gap, (Position(0, 0, 90), HULL, (9, -9), (9, 9), 3), inf),
    (geometry.lines_across, (SQUARE, (0, 25), [(9, 25), (11, 25), (30, 90)]), (False, True, False)),
    (geometry.cuts_deep, (CIRCLE, (0, 23), (30, 23), 2), True),
    (geometry.cuts_deep, (CIRCLE, (0, 23.1), (30, 23.1), 2), False),
    (geometry.cuts_deep, (SQUARE, (0, 27.9), (30, 27.9), 2), True),
    (geometry.cuts_deep, (SQUARE, (0, 28.1), (30, 28.1), 2), False),
    (geometry.shore_ahead, (CIRCLE, Position(0, 23, 90), 20, EXACT), 6),
    (geometry.shore_ahead, (CIRCLE, Position(13, 30, 180), 20, EXACT), 6),
    (geometry.shore_ahead, (CIRCLE, Position(3, 13, 45), 20, EXACT), 7 * sqrt(2) - 5),
    (geometry.shore_ahead, (CIRCLE, Position(0, 25, 90), 20, EXACT), 10),
    (geometry.shore_ahead, (CIRCLE, Position(0, 20, 90), 4.9, EXACT), None),
    (geometry.shore_ahead, (CIRCLE, Position(0, 20, 90), 4.5, 0.5), 4.5),
    (geometry.shore_ahead, (CIRCLE, Position(10, 20, 90), 20, EXACT), 0),
    (geometry.shore_ahead, (SQUARE, Position(0, 25, 90), 20, 0.1), 10),
    (geometry.shore_ahead, (SQUARE, Position(0, 25, 90), 9.95, 0.1), 9.95),
    (geometry.shore_ahead, (SQUARE, Position(0, 30.0000005, 90), 20, EXACT), 10),
    (geometry.shore_ahead, (SQUARE, Position(15, 25, 90), 20, 0.1), 0),
]


@pytest.mark.parametrize(("function", "arguments", "value"), VALUES)
def test_a_worked_value(function, arguments, value):
    assert plain(function(*arguments)) == near(value)


def test_a_figure_is_tidied_to_six_decimals_with_no_negative_zero():
    assert [str(plane.tidy(each)) for each in (1.23456789, -1e-9, 2)] == ["1.234568", "0.0", "2.0"]


@pytest.mark.parametrize(
    ("point", "edge"), [((1, 9), "west"), ((9, 1), "south"), ((39, 9), "east"), ((9, 29), "north")]
)
def test_the_room_to_the_nearest_edge(point, edge):
    assert plane.room_to_edge((40, 30), point) == plane.room_to_edges((40, 30), point)[edge] == 1


def test_the_short_cuts_never_change_a_distance_that_matters():
    random = Random(1)

    def point():
        return random.uniform(-12, 12) + 30, random.uniform(-12, 12) + 50

    for _ in range(400):
        area, start, end = geometry.outlined_area("", [point(), point(), point()]), point(), point()
        at, within = Position(*point(), random.uniform(0, 360)), random.uniform(0, 4)
        for outline, found in (
            (area.outline, geometry.area_gap(area, start, end, within)),
            (plane.hull_corners(at, 10, 2), geometry.hull_gap(at, HULL, start, end, within)),
        ):
            true = shapely.Polygon(outline).distance(shapely.LineString([start, end]))
            assert found == pytest.approx(true) or found == inf > true > within


@pytest.mark.parametrize("line", [((0, 53), (9, 53)), ((21, 50), (22, 50)), ((17, 54), (23, 50))])
def test_a_line_that_is_clear_of_a_long_islands_box_is_not_measured(line):
    island = geometry.outlined_area("", [(0, 49), (20, 49), (20, 51), (0, 51)])
    assert geometry.area_gap(island, *line, 0.5) == inf


ROCK = geometry.outlined_area("Rock", [(40, 30), (60, 30), (60, 50), (40, 50)])
WALL = geometry.outlined_area("Wall", [(40, -5), (60, -5), (60, 85), (40, 85)])
TABLE = (100, 80)


def test_a_way_bends_only_a_berth_off_the_corners_of_a_peril():
    corners = [(x, y) for x in (36, 64) for y in (26, 54)]
    assert plain(sorted(Waters(TABLE, [ROCK], 4).corners())) == near(corners)
    assert Waters(TABLE, [], 4).corners() == []


def test_a_round_peril_is_enclosed_by_twelve_sides():
    corners = Waters(TABLE, [Area("", (50, 40), 20)], 0.4).corners()
    assert [hypot(x - 50, y - 40) for x, y in corners] == near([20.4 / cos(pi / 12)] * 12)


def test_a_line_may_pass_at_three_tenths_of_the_berth():
    waters = Waters(TABLE, [ROCK], 4)
    for inside, outside in [
        ((1.3, 40), (1.1, 40)),
        ((98.7, 40), (98.9, 40)),
        ((20, 1.3), (20, 1.1)),
        ((20, 78.7), (20, 78.9)),
        ((38.7, 40), (38.9, 40)),
    ]:
        assert (waters.holds(inside), waters.holds(outside)) == (True, False)
    assert not any(map(waters.holds, [(-8, 40), (108, 40), (20, -8), (20, 88)]))
    assert waters.open_lines((10, 40), [(30, 40), (90, 40), (40, 70)]) == [True, False, True]
    assert waters.open_lines((10, 40), []) == []


def test_a_keel_floats_half_a_millimetre_off_the_shore():
    waters = Waters(TABLE, [ROCK], 4)
    assert [waters.floats((x, 0), (x, 29.96)) for x in (39.94, 39.96)] == [True, False]


def test_only_the_water_that_she_can_reach_counts():
    waters = Waters(TABLE, [WALL], 4)
    assert plain(waters.nearest((10, 10), (90, 40))) == near([(36, 40)])
    assert plain(waters.nearest((90, 10), (80, 40))) == near([(80, 40)])
    assert waters.along_edge((10, 10), "east") == []
    assert max(x for x, _ in waters.along_edge((10, 10), "north")) == near(36)


@pytest.mark.parametrize(
    ("edge", "ends", "count"),
    [
        ("north", [(4, 74.8), (96, 74.8)], 20),
        ("south", [(4, 5.2), (96, 5.2)], 20),
        ("east", [(94.8, 4), (94.8, 76)], 16),
        ("west", [(5.2, 4), (5.2, 76)], 16),
    ],
)
def test_points_beside_an_edge_are_a_twentieth_of_the_table_apart(edge, ends, count):
    points = sorted(Waters(TABLE, [], 4).along_edge((50, 40), edge))
    assert (plain([points[0], points[-1]]), len(points)) == (near(ends), count)


def test_a_table_with_no_water_has_no_way():
    waters = Waters(TABLE, [], 50)
    assert waters.nearest((1, 1), (2, 2)) == waters.along_edge((1, 1), "north") == waters.corners() == []
