"""What a card is worth in a fair fight. It is a house formula, whose constants `tools/fit_points.py` fits."""

from math import sqrt
from typing import NamedTuple

from admiral_ref.rules.model.state import Card


class Constants(NamedTuple):
    base: float  # what any hull has beside her armour
    knots: float  # so many are as good as a point of armour
    gun: float  # what any gun has beside its coefficient
    torpedo: float
    divisor: float  # only the scale: it makes a destroyer about 15 points


FITTED = Constants(base=5.5, knots=8.5, gun=1.7, torpedo=2.2, divisor=5.7)
# Not fitted, as no carrier is in those battles.
# A strike is like a d10 gun with `planes` for its coefficient, every other turn.
PLANE = 10 / 2


def by_formula(card: Card, constants: Constants = FITTED) -> float:
    """Twice the ships both last twice as long and hit twice as hard. The root is what lets points be added up."""
    defence = card.hull * (card.armour + card.speed / constants.knots + constants.base)
    attack = card.die * (card.coefficient + constants.gun) + constants.torpedo * card.torpedo + PLANE * card.planes
    return sqrt(defence * attack) / constants.divisor


def exact_points(card: Card) -> float:
    """Before rounding, which may move a destroyer by 3%."""
    return max(1, by_formula(card) if card.points is None else card.points)


def points_of(card: Card) -> int:
    return int(exact_points(card) + 0.5) if card.points is None else card.points
