"""The models that a player owns, from a plain list of names or from a file of cards."""

import re
from pathlib import Path

from admiral_ref.files.definitions.catalogue import Catalogue, Ship
from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.faults import Fault
from admiral_ref.files.io.text import MEGABYTE, read_text, split_lines
from admiral_ref.files.io.usage import give_notice
from admiral_ref.files.io.values import ValueReader, match_key
from admiral_ref.files.kinds import kind_of
from admiral_ref.orders.names import words_of
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.machinery.scenario_keys import Node


def holds_cards(path: Path) -> bool:
    """Say whether the path is a file or a folder of cards, and not a plain list."""
    return path.is_dir() or kind_of(path) in ("cards", "workbook")


def models_with_cards(path: Path, catalogue: Catalogue) -> list[Ship]:
    """List the ships that a file of cards gives, which the catalogue must have read.

    A class stands for the ships that it lists, or for all of its ships if it lists none.
    """
    owned: dict[str, Ship] = {}
    for entry in catalogue.own_entries:
        if Path(entry.file).resolve().is_relative_to(path.resolve()):
            names = entry.sisters or [each.name for each in _sisters(catalogue, entry.ship)]
            for name in names if entry.is_class else [entry.ship.name]:
                if ship := catalogue.ships.get(words_of(name)):
                    owned[ship.name] = ship
    for ship in owned.values():
        if not ship.navy:
            give_notice(Fault(str(path), 0, ("own.no_navy", {"name": ship.name})))
    return list(owned.values())


def models_listed(path: Path, catalogue: Catalogue) -> list[Ship]:
    """List the ships that a text names, by lines or with commas. Raise `BadFile` for any that we do not know.

    A class, or a ship that is named again, stands for one more ship of that class.
    """
    reader, owned, further = ValueReader(path), dict[str, Ship](), []
    with expecting(path, "cards"):
        for number, line in enumerate(split_lines(read_text(path, MEGABYTE)), 1):
            names = [each.strip(' -*[]"') for each in re.split(r"[,;\t]", line.partition("#")[0])]
            for name in (each for each in names if each and not match_key(each, ["name", "ships"])):
                try:
                    ship = catalogue.find(name)
                except Refusal as refusal:
                    reader.fault(Node(number, name), refusal)
                    continue
                if ship is catalogue.ships.get(words_of(ship.name)) and ship.name not in owned:
                    owned[ship.name] = ship
                else:
                    further.append(ship)
        reader.finish()
    for model in further:
        if sister := next((each for each in _sisters(catalogue, model) if each.name not in owned), None):
            owned[sister.name] = sister
    return list(owned.values())


def _sisters(catalogue: Catalogue, model: Ship) -> list[Ship]:
    return [ship for ship in catalogue.ships.values() if ship.ship_class == model.ship_class]
