"""One card's values, wherever they are written: a file of cards, a spreadsheet or a scenario."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from admiral_ref.files.definitions.bands import read_bands
from admiral_ref.files.definitions.settings import read_setting
from admiral_ref.files.io.values import ValueReader, is_none, key_of
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.modifiers import Provenance
from admiral_ref.rules.model.ruleset import CALIBRE_DICE, Band, Ruleset
from admiral_ref.rules.model.state import CARD_FIELDS, CARD_LIMITS, MODEL_SIZES, Card, CardField, owners_field
from admiral_ref.rules.modules import MODULES

CARD_KEYS = (*CARD_FIELDS, *MODULES.card_fields, "bands", "source")
ENTRY_KEYS = (*CARD_KEYS, "name", "class", "type", "navy", "notes", "card")  # in a file of cards
_PLAIN_KEYS = frozenset((*CARD_FIELDS, "bands"))
_LARGEST_MODEL = {"length": 35, "beam": 6}
_METRES_PER_CM = 18.5  # the scale of the bundled cards


class CardRules(NamedTuple):
    """What a ruleset has to say about the reading of cards."""

    band_names: Sequence[str] = ()
    owners_values: Sequence[str] = ()
    house: bool = True

    @classmethod
    def of(cls, rules: Ruleset) -> "CardRules":
        return cls(rules.band_names, tuple(rules.card_values), rules.house)


def read_card_values(reader: ValueReader, fields: dict[str, Node], rules: CardRules, source: str) -> dict[str, Any]:
    """Return the card's values that `fields` gives, by name, noting a fault for each bad one."""
    values: dict[str, Any] = {}
    for name, node in fields.items():
        if name in CARD_LIMITS:
            values[name] = reader.whole(node, name, *CARD_LIMITS[name])
        elif name in ("length", "beam"):
            values[name] = size = float(reader.number(node, name, *MODEL_SIZES))
            if size > _LARGEST_MODEL[name]:
                reader.notice(node, "cards.metres", what=name, size=size, cm=round(size / _METRES_PER_CM, 1))
        elif name == "die":
            values[name] = 0 if is_none(node) or node.text in ("0", "-") else reader.die(node, name, CALIBRE_DICE)
        elif name in MODULES.card_fields or name in rules.owners_values:
            values[name] = read_setting(reader, node, name, _field_named(name).kind)
        elif name == "bands":
            values[name] = _read_card_bands(reader, node, rules.band_names, Provenance("user", source))
    for field in MODULES.card_fields.values():
        for name, forced in field.forces if values.get(field.name) else ():
            if values.setdefault(name, forced) != forced:
                reader.wrong(fields[name], "value.range", name, low=forced, high=forced)
    return values


def value_of(card: Card, name: str) -> Any:
    """Return any value of a card by its key in a file."""
    return getattr(card, name) if name in _PLAIN_KEYS else _field_named(name).of(card)


def _field_named(name: str) -> CardField[Any]:
    return MODULES.card_fields.get(name) or owners_field(name)


def build_card(base: Card | None, values: dict[str, Any], source: str | None = None) -> Card:
    """Return `base` with the values laid over it, or a new card. With a source, they are marked as the user's."""
    plain = {name: value for name, value in values.items() if name in _PLAIN_KEYS}
    card = base._replace(**plain) if base else Card(**plain)
    for name in values.keys() - plain.keys():
        card = _field_named(name).put(card, values[name])
    for field, _ in card.extras:
        if field.forces:
            card = card._replace(**dict[str, Any](field.forces))
    if source is None:
        return card
    return card._replace(sources=tuple((dict(card.sources) | dict.fromkeys(values, source)).items()))


def missing_fields(values: dict[str, Any]) -> list[str]:
    """List the fields that a whole card needs and `values` lacks."""
    return [name for name in CARD_FIELDS if name not in values]


def _read_card_bands(reader: ValueReader, node: Node, names: Sequence[str], provenance: Provenance) -> tuple[Band, ...]:
    """Read a card's own range bands. They take the ruleset's names and order, which its modifiers rely on."""
    if node.items is not None and len(node.items) <= len(names):
        pairs = [(Node(item.line, name), item) for name, item in zip(names, node.items, strict=False)]
        node = Node(node.line, pairs=pairs)
    given = reader.fields(node, "bands", [key_of(name) for name in names])
    entries = [(Node(node.line, name), given[key_of(name)]) for name in names if key_of(name) in given]
    in_order = tuple(Band(key.text or "", 0.0, provenance) for key, _ in entries)
    return read_bands(reader, entries, in_order, provenance, "bands")
