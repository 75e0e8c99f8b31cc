"""What a card is worth in a fair fight. It is a house formula."""

from admiral_ref.rules.model.state import Card


def points_of(card: Card) -> int:
    if card.points is not None:
        return card.points
    firepower = (card.coefficient + card.die / 2 if card.die else 0) + card.torpedo / 4 + card.planes
    return max(1, round(1.5 * (card.hull * (firepower + 0.5)) ** 0.5))
