"""The captain of 8f4af68, kept as a baseline. Only its calls into the rules have been brought up to date."""

from admiral_ref.rules.facts.words import TACTICAL
from admiral_ref.rules.orders import NEXT
from benchmarks.first_captain.captain import plan, stack_deck


def first_captain(game, side):
    """It knows no optional rule."""
    if game.phase == TACTICAL:
        return stack_deck(game, side)
    return plan(game, game.active).order if game.active else NEXT
