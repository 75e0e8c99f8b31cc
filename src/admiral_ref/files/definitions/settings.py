"""Reading a ruleset's settings and a card's declared fields, each by its kind."""

import re
from typing import Any, assert_never

from admiral_ref.files.io.values import ValueReader, is_none, read_flag
from admiral_ref.orders.italian import modules_named
from admiral_ref.orders.numbers import read_dice
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.ruleset import CALIBRE_DICE
from admiral_ref.rules.model.settings import Dice, GunValues, Kind
from admiral_ref.rules.modules import MODULES

DICE = (4, *CALIBRE_DICE, 20)


def read_setting(reader: ValueReader, node: Node, name: str, kind: Kind[Any]) -> object:
    """Read a value of the given kind. For a bad one, note a fault and return a stand-in."""
    match kind.shape:
        case "number or 0" if is_none(node):
            return 0.0
        case "number" | "number or 0":
            return float(reader.number(node, name, kind.low, kind.high))
        case "whole or none" if is_none(node):
            return None
        case "whole" | "whole or none":
            return reader.whole(node, name, int(kind.low), int(kind.high))
        case "whole or flag":
            flag = read_flag(node.text or "")
            return reader.whole(node, name, int(kind.low), int(kind.high)) if flag is None else int(flag)
        case "share":
            return reader.share(node, name, int(kind.high))
        case "flag":
            return reader.flag(node, name)
        case "choice":
            return reader.choice(node, name, kind.choices)
        case "each once":
            return _read_permutation(reader, node, name, kind.choices)
        case "die":
            return reader.die(node, name, DICE)
        case "dice":
            return _read_dice_setting(reader, node, name)
        case "size":
            return reader.point(node, name, 1)
        case "guns":
            return None if is_none(node) else _read_guns(reader, node, name)
        case unknown:
            assert_never(unknown)


def _read_dice_setting(reader: ValueReader, node: Node, name: str) -> Dice:
    count, faces = read_dice(node.text or "") or (0, 0)
    if not 1 <= count <= 3 or faces not in DICE:
        reader.wrong(node, "value.dice", name)
        return Dice(1, 6)
    return Dice(count, faces)


def _read_guns(reader: ValueReader, node: Node, name: str) -> GunValues:
    """Read `{coefficient: 3, die: d8}`, or in one cell `3 d8`."""
    parts = re.split(r"[\s+]+", (node.text or "").strip())
    if len(parts) == 2:
        fields = {"coefficient": Node(node.line, parts[0]), "die": Node(node.line, parts[1])}
    else:
        fields = reader.fields(node, name, GunValues._fields, GunValues._fields)
    if len(fields) < 2:
        return GunValues(0, CALIBRE_DICE[0])
    coefficient = reader.whole(fields["coefficient"], "coefficient", 0, 1000)
    return GunValues(coefficient, reader.die(fields["die"], "die", CALIBRE_DICE))


def _read_permutation(reader: ValueReader, node: Node, name: str, choices: tuple[str, ...]) -> tuple[str, ...]:
    """Read a list that must hold each of the choices exactly once."""
    order = tuple(reader.choice(item, name, choices) for item in reader.items(node, name))
    if sorted(order) != sorted(choices):
        reader.fault(node, "value.each_once", what=name, choices=list(choices))
    return order


def read_module_names(reader: ValueReader, node: Node | None) -> tuple[str, ...]:
    """Read the names of optional modules, from a list or with commas between them."""
    names: list[str] = []
    for item in () if node is None or is_none(node) else reader.one_or_more(node, "modules"):
        for text in reader.text(item, "modules").split(","):
            try:
                names += modules_named(text.strip())
            except Refusal:
                reader.fault(item, "value.choice", what="modules", text=text[:60], choices=[*MODULES.optional, "all"])
    return tuple(dict.fromkeys(names))
