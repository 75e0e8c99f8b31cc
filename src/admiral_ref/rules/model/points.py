"""What a card is worth in a fair fight. It is a house formula, whose constants `tools/fit_points.py` fits."""

from math import sqrt
from typing import NamedTuple

from admiral_ref.rules.model.forms import WHOLE, or_none
from admiral_ref.rules.model.settings import Kind
from admiral_ref.rules.model.state import Card, CardField


class Constants(NamedTuple):
    base: float  # what any hull has beside her armour
    knots: float  # so many are as good as a point of armour
    gun: float  # what any gun has beside its coefficient
    torpedo: float
    divisor: float  # only the scale: it makes a destroyer about 15 points


FITTED = Constants(base=5.5, knots=8.5, gun=1.7, torpedo=2.2, divisor=5.7)
# A card that gives its points is not priced by the formula.
POINTS = CardField[int | None](name="points", kind=Kind("whole", or_none(WHOLE), 0, 100_000), default=None, row=100)


def points_by_formula(card: Card, constants: Constants = FITTED) -> float:
    """Return the card's points by the house formula, unrounded."""
    defence = card.hull * (card.armour + card.speed / constants.knots + constants.base)
    attack = card.die * (card.coefficient + constants.gun) + constants.torpedo * card.torpedo
    attack += sum(field.firepower * value for field, value in card.extras if field.firepower)
    # Twice the ships both last twice as long and hit twice as hard. The root is what lets points be added up.
    return sqrt(defence * attack) / constants.divisor


def exact_points(card: Card) -> float:
    """Return the card's points, at least 1, before the rounding that may move a destroyer's by 3%."""
    given = POINTS.of(card)
    return max(1, points_by_formula(card) if given is None else given)


def points_of(card: Card) -> int:
    """Return the points that the card gives, or else those of the formula, rounded."""
    given = POINTS.of(card)
    return int(exact_points(card) + 0.5) if given is None else given
