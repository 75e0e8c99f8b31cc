"""The chart's geometry, against shapely's."""

from itertools import combinations
from math import cos, radians, sin

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from admiral_ref.views.pages.frame import PHONE, TABLE_SCREEN, Frame
from admiral_ref.views.pages.labels import Ship, ShipLabels
from admiral_ref.views.pages.lettering import tags_for
from admiral_ref.views.pages.shapes import Box, Hull


def tenths(low, high):
    return st.integers(round(10 * low), round(10 * high)).map(lambda each: each / 10)


def hull(x, y, heading, half_length):
    return Hull(x, y, sin(radians(heading)), -cos(radians(heading)), half_length, 0.15)


HULLS = st.builds(hull, tenths(4, 12), tenths(4, 12), st.integers(0, 23).map(lambda n: 15 * n), tenths(0.4, 2.5))


@given(HULLS, st.builds(Box.centred, tenths(2, 14), tenths(2, 14), tenths(1, 8), tenths(1, 2)))
def test_the_distance_from_a_keel_to_a_box(ship, box):
    keel = shapely.LineString([ship.at(-ship.half_length), ship.at(ship.half_length)])
    assert ship.keel_to(box) == pytest.approx(keel.distance(shapely.box(*box)), abs=1e-6)


@given(st.lists(HULLS, min_size=1, max_size=12))
def test_no_label_hides_anything_or_is_nearer_to_another_ship(hulls):
    bounds, area = Box(0, 0, 16, 16), Box(7, 7, 8, 8)
    placed = ShipLabels([Ship(each, (f"Vessel {n}",), f"V{n}") for n, each in enumerate(hulls)], [area], bounds)
    placed.spell_out([])
    outlines = [shapely.Polygon(each.outline) for each in hulls]
    rooms = [shapely.box(*label.box) for label in placed.labels]
    assert rooms and not any(one.intersection(other).area for one, other in combinations(rooms, 2))
    for label, room in zip(placed.labels, rooms, strict=True):
        distances = [room.distance(each) for each in outlines]
        assert 0 < min(distances) == pytest.approx(min(distances[n] for n in label.ships))
        assert bounds.holds(label.box) and not label.box.holds(area)


def test_tags_differ_and_keep_to_their_ships():
    names = ["Zara", "Zaffiro", "MAS 501", "MAS 511", "Z", "Z!", "Émile"]
    assert tags_for(names) == ["Za", "Zf", "M1", "Ma", "Z", "Z2", "Ém"]
    assert tags_for([*names, "Zeffiro"])[:-1] == tags_for(names)


@given(st.sampled_from([PHONE, TABLE_SCREEN]), tenths(10, 3000), tenths(10, 3000), st.data())
def test_a_frame_holds_the_action_and_lies_within_the_whole(form, width, depth, data):
    points = data.draw(st.lists(st.tuples(tenths(0, width), tenths(0, depth)), min_size=1, max_size=4))
    whole = Frame.whole((width, depth), form)
    frame = whole.closing_on(points, (width, depth))
    assert whole.sea.holds(Box(0, 0, width, depth)) and frame.sea.holds(Box.around(points))
    assert whole.box.grown(1e-6).holds(frame.box)
    assert frame.box.width / frame.font == pytest.approx(form.columns)
