"""95% confidence intervals for what a simulation counts."""

from math import sqrt

_Z_95 = 1.959964
Interval = tuple[float, float]


def wilson_interval(wins: int, games: int) -> Interval:
    """Return the interval of a share of wins. Unlike the usual one, it holds near 0 and 1."""
    share, spread = wins / games, _Z_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = _Z_95 * sqrt(share * (1 - share) / games + spread / (4 * games)) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)


def paired_interval(gained: int, lost: int, games: int) -> Interval:
    """Return the interval of the difference between two shares of wins, from pairs of battles on one seed.

    Only the pairs that differ count: those `gained` and those `lost`. One more of each keeps it true for few pairs.
    """
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    half = _Z_95 * sqrt((up + down - (up - down) ** 2) / (games + 2))
    return max(-1.0, up - down - half), min(1.0, up - down + half)


def is_within(interval: Interval, share: float, points: float) -> bool:
    """Say whether both ends of the interval are within that many percentage points of the share."""
    return max(share - interval[0], interval[1] - share) <= points / 100
