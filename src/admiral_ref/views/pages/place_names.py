"""Finding room on a chart for the names of islands and areas. Lengths are in sizes of the font."""

from collections.abc import Iterator, Sequence
from math import cos, sin, tau
from typing import NamedTuple

from admiral_ref.rules.model.plane import Point
from admiral_ref.views.pages.labels import Label, crowds, hides_an_area
from admiral_ref.views.pages.lettering import HEIGHT, text_width
from admiral_ref.views.pages.shapes import Box, Hull

_ROWS = 9  # that are tried, down an area
_OFF_A_SHIP = 0.3


class Place(NamedTuple):
    name: str
    tag: str
    outline: Sequence[Point]


def circle(x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * cos(tau * step / 16), y + radius * sin(tau * step / 16)) for step in range(16)]


def label_place(
    place: Place, bounds: Box, taken: Sequence[Box], hulls: Sequence[Hull], areas: Sequence[Box]
) -> Label | None:
    """Put a place's name on it, or else its tag. One that even the tag would hide has its name beside it.

    Return None if there is no room within the bounds.
    """
    extent = Box.around(place.outline)
    if not extent.meets(bounds):
        return None
    for label in _possible_labels(place, extent, bounds):
        box = label.box
        if (
            bounds.holds(box)
            and not any(crowds(box, other) for other in taken)
            and not hides_an_area(box, areas)
            and all(hull.keel_to(box) > hull.half_beam + _OFF_A_SHIP for hull in hulls)
        ):
            return label
    return None


def _possible_labels(place: Place, extent: Box, bounds: Box) -> Iterator[Label]:
    """Yield a place's labels, best first."""
    top, bottom = max(extent.top, bounds.top), min(extent.bottom, bounds.bottom)
    rows = [top + (bottom - top) * (row + 1) / (_ROWS + 1) for row in range(_ROWS)]
    spans = [(left, right, y) for y in rows for left, right in _spans(place.outline, y, bounds)]
    for text in (place.name, place.tag):
        width = text_width(text)
        # The rows that hold most of it come first, and of those the nearest to the middle.
        spans.sort(key=lambda span: (-min(span[1] - span[0], width + 1), abs(span[2] - (top + bottom) / 2)))
        for shift in (0, -0.5, 0.5):
            for left, right, y in spans:
                if right - left >= 0.4 * width:
                    x = (left + right) / 2 + shift * abs(right - left - width)
                    x = min(max(x, bounds.left + width / 2 + 0.1), bounds.right - width / 2 - 0.1)
                    if left < x < right:
                        yield Label(text, Box.centred(x, y, width, HEIGHT), (x, y))
    if not bounds.holds(extent):
        return
    x, y = extent.middle
    for text in (place.name, place.tag):
        width = text_width(text)
        for across, down in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            edge = x + across * extent.width / 2, y + down * extent.height / 2
            middle = edge[0] + across * (width / 2 + 0.15), edge[1] + down * HEIGHT / 2
            yield Label(text, Box.centred(*middle, width, HEIGHT), edge)


def _spans(outline: Sequence[Point], y: float, bounds: Box) -> Iterator[Point]:
    """Yield the left and right ends of each stretch of a row that lies within both the outline and the bounds."""
    sides = zip(outline, (*outline[1:], outline[0]), strict=True)
    ends = sorted(x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in sides if (y0 <= y) != (y1 <= y))
    for left, right in zip(ends[::2], ends[1::2], strict=True):
        yield max(left, bounds.left), min(right, bounds.right)
