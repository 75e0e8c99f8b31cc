"""How a model's true place and heading are spread about those that we have for her."""

from math import cos, hypot, radians, sin, sqrt
from typing import NamedTuple

SIGMAS_IN_AN_ERROR = 2.0  # one figure is seldom out by more: about once in 20 times


class Covariance(NamedTuple):
    """The variances and covariances of her x and y, in cm, and of her heading h, in degrees."""

    xx: float = 0.0
    xy: float = 0.0
    yy: float = 0.0
    xh: float = 0.0
    yh: float = 0.0
    hh: float = 0.0
    legs: int = 0  # that she has run since she was measured

    @classmethod
    def of_errors(cls, cm: float, degrees: float) -> "Covariance":
        """Return the covariance of two coordinates and a heading that are each seldom out by more than these."""
        of_a_coordinate = (cm / SIGMAS_IN_AN_ERROR) ** 2
        return cls(xx=of_a_coordinate, yy=of_a_coordinate, hh=(degrees / SIGMAS_IN_AN_ERROR) ** 2)

    @property
    def radius(self) -> float:
        """Return the radius in cm of the circle that holds the model 19 times in 20."""
        mean, spread = (self.xx + self.yy) / 2, hypot((self.xx - self.yy) / 2, self.xy)
        if mean <= 0:
            return 0.0
        longest, shortest = sqrt(mean + spread), sqrt(max(0.0, mean - spread))
        # It takes 1.96 sigmas along a line and 2.45 in a circle. The cube is a close fit between the two.
        return longest * (1.96 + 0.49 * (shortest / longest) ** 3)

    @property
    def degrees(self) -> float:
        """Return the degrees within which her heading lies 19 times in 20."""
        return min(180.0, SIGMAS_IN_AN_ERROR * sqrt(max(0.0, self.hh)))

    def along(self, bearing: float) -> float:
        """Return the variance of her position along a bearing."""
        east, north = sin(radians(bearing)), cos(radians(bearing))
        return max(0.0, self.xx * east * east + 2 * self.xy * east * north + self.yy * north * north)

    def with_heading_along(self, bearing: float) -> float:
        """Return the covariance of her heading with her position along a bearing."""
        return self.xh * sin(radians(bearing)) + self.yh * cos(radians(bearing))

    def rounded(self) -> "Covariance":
        """Return it with few enough decimals to store."""
        xx, xy, yy, xh, yh, hh = (round(each, 4) + 0.0 for each in self[:6])
        return Covariance(xx, xy, yy, xh, yh, hh, self.legs)
