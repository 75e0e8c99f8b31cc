"""The plane figures that a chart is laid out with. Here y runs down the page."""

from __future__ import annotations

from collections.abc import Iterable
from math import hypot
from typing import NamedTuple

from admiral_ref.rules.model.plane import Point


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Box:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def centred(cls, x: float, y: float, width: float, height: float) -> Box:
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, other: Box) -> bool:
        return self[0] <= other[0] and self[1] <= other[1] and other[2] <= self[2] and other[3] <= self[3]

    def meets(self, other: Box) -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def share_of(self, other: Box) -> float:
        """Return how much of the other box this one covers, from 0 to 1."""
        if not self.meets(other):
            return 0.0
        across, down = (min(self[axis + 2], other[axis + 2]) - max(self[axis], other[axis]) for axis in (0, 1))
        return across * down / (other.width * other.height or 1)

    def distance_to(self, x: float, y: float) -> float:
        left, top, right, bottom = self
        return hypot(
            left - x if x < left else x - right if x > right else 0,
            top - y if y < top else y - bottom if y > bottom else 0,
        )


class Hull(NamedTuple):
    """A ship as she is drawn: her tower, the direction of her bow as a unit vector, and half her length and beam."""

    x: float
    y: float
    dx: float
    dy: float
    half_length: float
    half_beam: float

    def at(self, along: float, abeam: float = 0) -> Point:
        return self.x + along * self.dx - abeam * self.dy, self.y + along * self.dy + abeam * self.dx

    @property
    def outline(self) -> list[Point]:
        end, side = self.half_length, self.half_beam
        return [self.at(*each) for each in ((end, 0), (end / 2, side), (-end, side), (-end, -side), (end / 2, -side))]

    def nearest_to(self, x: float, y: float) -> Point:
        """Return the point of her keel that is nearest to that one."""
        own_x, own_y, dx, dy, end, _ = self
        along = (x - own_x) * dx + (y - own_y) * dy
        along = end if along > end else -end if along < -end else along
        return own_x + along * dx, own_y + along * dy

    def keel_to(self, box: Box) -> float:
        """Return the distance from her keel to the box, which is 0 if they meet."""
        x, y, dx, dy, end, _ = self
        left, top, right, bottom = box
        across, down = (left + right) / 2 - x, (top + bottom) / 2 - y
        wide, high = (right - left) / 2, (bottom - top) / 2
        abeam = down * dx - across * dy
        clear_abeam = abs(abeam) - wide * abs(dy) - high * abs(dx)
        if clear_abeam <= 0 and abs(across) <= wide + end * abs(dx) and abs(down) <= high + end * abs(dy):
            return 0.0
        if clear_abeam > 0:
            # The corner that is nearest to her line decides, if it lies between her bow and her stern.
            corner_x, corner_y = (right if abeam * dy > 0 else left), (top if abeam * dx > 0 else bottom)
            if abs((corner_x - x) * dx + (corner_y - y) * dy) <= end:
                return clear_abeam
        return min(box.distance_to(x + end * dx, y + end * dy), box.distance_to(x - end * dx, y - end * dy))

    def water_between(self, other: Hull) -> float:
        """Estimate the gap between two hulls, which is 0 or less if they touch."""
        keels = (
            hypot(x - near[0], y - near[1])
            for one, two in ((self, other), (other, self))
            for share in (-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1)
            for x, y in [one.at(share * one.half_length)]
            for near in [two.nearest_to(x, y)]
        )
        return min(keels) - self.half_beam - other.half_beam
