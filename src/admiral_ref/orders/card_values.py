"""A card's values as `set` takes them."""

from admiral_ref.orders import numbers, vocabulary
from admiral_ref.orders.italian import english_for
from admiral_ref.orders.names import fold
from admiral_ref.orders.tokens import Cursor
from admiral_ref.rules.facts.language import Incomplete
from admiral_ref.rules.model.settings import GunValues
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.turn.card_changes import card_fields_to_set

_SIZES = ("length", "beam")


def card_field_named(text: str, game: Game) -> str | None:
    """Return the field of `set` that changes a card, from its name in either language, or None if it is no such."""
    fields, words = card_fields_to_set(game.rules), fold(text).replace("_", " ").split()
    rest = " ".join(word for word in words if word not in vocabulary.CARD)
    name = vocabulary.CALC_CARD_WORDS.get(rest) or english_for(rest, list(fields.values())) or rest
    field = next((field for field, each in fields.items() if each == name), None)
    # Without the word `card`, her hull is what she has left.
    return field if field == name or rest != " ".join(words) else None


def read_card_value(cursor: Cursor, name: str) -> float | GunValues:
    """Read a number, a die, yes or no, or guns like `3 d8`, as the value needs, or refuse it. `none` and no are 0."""
    shape = field.kind.shape if (field := MODULES.card_fields.get(name)) else None
    text = cursor.take("set")
    if vocabulary.VALUE_WORDS.get(fold(text)) == "none" or text == "0":
        return 0
    if shape == "guns":
        return GunValues(numbers.whole(text), numbers.die_faces(cursor.take("set")))
    if shape == "flag":
        if fold(text) not in vocabulary.YES_IN_FILES | vocabulary.NO_IN_FILES:
            raise Incomplete(usage="set")
        return int(fold(text) in vocabulary.YES_IN_FILES)
    if name == "die":
        return numbers.die_faces(text)
    return numbers.number(text) if name in _SIZES or shape in ("number", "number or 0") else numbers.whole(text)
