"""A side's name, as it may be typed."""

from admiral_ref.orders.names import roster
from admiral_ref.orders.tokens import Cursor
from admiral_ref.orders.vocabulary import ITALIAN_SIDES
from admiral_ref.rules.facts import language
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.turn import NoSides
from admiral_ref.rules.model.state import Game


def sides_named(game: Game, text: str) -> list[str]:
    """List the sides that the text names, wholly or in part, by their own names or else in Italian."""
    if found := roster(game.sides).matches(text):
        return found
    in_italian = _sides_by_italian_name(game)
    return list(dict.fromkeys(in_italian[form] for form in roster(tuple(in_italian)).matches(text)))


def _sides_by_italian_name(game: Game) -> dict[str, str]:
    sides = roster(game.sides)
    named = ((forms, found) for english, forms in ITALIAN_SIDES.items() if len(found := sides.matches(english)) == 1)
    return {form: found[0] for forms, found in named for form in forms.split("|")}


def read_side_name(cursor: Cursor, game: Game, usage: str, keep: int = 0) -> str:
    """Take a side's name, in English or Italian, leaving `keep` words, and return it in full. Refuse an unknown one."""
    try:
        return cursor.name(roster(game.sides), usage, keep)
    except Refusal as refusal:
        if refusal.code != "unknown_name":
            raise
        if not game.sides:
            raise NoSides() from None
    in_italian = _sides_by_italian_name(game)
    if whole := cursor.whole_name(roster(tuple(in_italian))):
        cursor.at = whole.end
        return in_italian[whole.names[0]]
    name = cursor.take(usage)
    if len(found := sides_named(game, name)) == 1:
        return found[0]
    # If a deck's side was left out, that word is its top card.
    raise language.UnknownSide(name="..." if usage == "deck" else name, sides=list(game.sides))
