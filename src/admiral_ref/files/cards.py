"""One card's values, wherever they are written: a file of cards, a spreadsheet or a scenario."""

import re
from collections.abc import Sequence
from typing import Any

from admiral_ref.files.bands import read_bands
from admiral_ref.files.values import ValueReader, is_none, key_of
from admiral_ref.files.yaml_tree import Node
from admiral_ref.rules.model.modifiers import Provenance
from admiral_ref.rules.model.ruleset import CALIBRE_DICE, CATEGORIES, Band
from admiral_ref.rules.model.state import CARD_FIELDS, OPTIONAL_FIELDS, Card, Secondary

CARD_KEYS = (*CARD_FIELDS, *OPTIONAL_FIELDS, "bands", "source")
LIMITS = {
    "category": (CATEGORIES[0], CATEGORIES[-1]),
    "speed": (0, 1000),
    "hull": (1, 10_000),
    "armour": (0, 1000),
    "coefficient": (0, 1000),
    "torpedo": (0, 1000),
    "planes": (0, 1000),
    "mines": (0, 1000),
    "points": (0, 100_000),
}
_LARGEST_MODEL = {"length": 35, "beam": 6}
_METRES_PER_CM = 18.5  # the scale of the bundled cards


def read_values(check: ValueReader, fields: dict[str, Node], band_names: Sequence[str], source: str) -> dict[str, Any]:
    """The card's fields that are given."""
    values: dict[str, Any] = {}
    for name, node in fields.items():
        if name in LIMITS:
            values[name] = check.whole(node, name, *LIMITS[name])
        elif name in ("length", "beam"):
            values[name] = size = float(check.number(node, name, 0.05, 1000))
            if size > _LARGEST_MODEL[name]:
                check.notice(node, "cards.metres", what=name, size=size, cm=round(size / _METRES_PER_CM, 1))
        elif name == "die":
            values[name] = 0 if is_none(node) or node.text in ("0", "-") else check.die(node, name, CALIBRE_DICE)
        elif name == "secondary":
            values[name] = None if is_none(node) else _secondary(check, node)
        elif name == "radar":
            values[name] = 0.0 if is_none(node) else float(check.number(node, name, 0))
        elif name == "fixed":
            values[name] = check.flag(node, name)
        elif name == "bands":
            values[name] = _own_bands(check, node, band_names, Provenance("user", source))
    if values.get("fixed") and values.setdefault("speed", 0):
        check.wrong(fields["speed"], "value.range", "speed", low=0, high=0)
    return values


def build_card(base: Card | None, values: dict[str, Any], source: str | None) -> Card:
    """Lay values over a card. With a source they are the user's own, and marked so."""
    card = base._replace(**values) if base else Card(**values)
    if card.fixed:
        card = card._replace(speed=0)
    if source is None:
        return card
    return card._replace(sources=tuple((dict(card.sources) | dict.fromkeys(values, source)).items()))


def missing_fields(values: dict[str, Any]) -> list[str]:
    return [name for name in CARD_FIELDS if name not in values]


def _secondary(check: ValueReader, node: Node) -> Secondary:
    """`{coefficient: 3, die: d8}`, or in one cell `3 d8`."""
    parts = re.split(r"[\s+]+", (node.text or "").strip())
    if len(parts) == 2:
        fields = {"coefficient": Node(node.line, parts[0]), "die": Node(node.line, parts[1])}
    else:
        fields = check.fields(node, "secondary", Secondary._fields, Secondary._fields)
    if len(fields) < 2:
        return Secondary(0, CALIBRE_DICE[0])
    return Secondary(
        check.whole(fields["coefficient"], "coefficient", *LIMITS["coefficient"]),
        check.die(fields["die"], "die", CALIBRE_DICE),
    )


def _own_bands(check: ValueReader, node: Node, names: Sequence[str], provenance: Provenance) -> tuple[Band, ...]:
    """The ruleset's modifiers know bands by name, so a card's bands take its names and their order."""
    if node.items is not None and len(node.items) <= len(names):
        node = Node(
            node.line, pairs=[(Node(item.line, name), item) for name, item in zip(names, node.items, strict=False)]
        )
    given = check.fields(node, "bands", [key_of(name) for name in names])
    entries = [(Node(node.line, name), given[key_of(name)]) for name in names if key_of(name) in given]
    return read_bands(
        check, entries, tuple(Band(key.text or "", 0.0, provenance) for key, _ in entries), provenance, "bands"
    )
