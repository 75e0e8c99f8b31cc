"""Cards from a spreadsheet: a row for each ship, and an empty cell for a value that stays."""

from collections.abc import Sequence
from pathlib import Path

from admiral_ref.files.faults import FaultKey
from admiral_ref.files.sheet import Sheet, column_key
from admiral_ref.files.text import mend, open_bytes
from admiral_ref.files.values import ValueReader
from admiral_ref.files.yaml_tree import Node
from admiral_ref.orders.names import nearest
from admiral_ref.rules.model.state import CARD_FIELDS

MOST_ROWS = 20_000
COLUMNS = {name: name for name in ("name", "class", "type", "navy", "source", "notes", *CARD_FIELDS)} | {
    "ship": "name",
    "armor": "armour",
    "note": "notes",
    "nome": "name",
    "nave": "name",
    "classe": "class",
    "tipo": "type",
    "marina": "navy",
    "fonte": "source",
    "categoria": "category",
    "lunghezza": "length",
    "larghezza": "beam",
    "velocita": "speed",
    "scafo": "hull",
    "corazza": "armour",
    "coefficiente": "coefficient",
    "dado": "die",
    "siluri": "torpedo",
}


def read_card_sheet(check: ValueReader, path: Path, band_names: Sequence[str]) -> Node:
    """The sheet as the tree that the same cards would make in YAML."""
    bands = {column_key(name): name for name in band_names}
    ships: list[Node] = []
    with open_bytes(path) as stream:
        sheet = Sheet(stream, path, bands | COLUMNS, ["name"])
        for index, header in enumerate(sheet.header):
            if header.strip() and index not in sheet.columns.values():
                known = [*dict.fromkeys(COLUMNS.values()), *band_names]
                guess = nearest(header, known)
                code: FaultKey = "yaml.unknown_key.guess" if guess else "yaml.unknown_key"
                check.fault(Node(sheet.line), code, name=mend(header), guess=guess, what="cards", known=known)
        width = max(sheet.columns.values()) + 1
        for row in sheet.rows():
            here = Node(sheet.line)
            if len(ships) == MOST_ROWS:
                check.fault(here, "value.too_many", what="ships", limit=MOST_ROWS)
                break
            if any(cell.strip() for cell in row[max(width, len(sheet.header)) :]):
                check.fault(here, "sheet.ragged", cells=len(row), columns=len(sheet.header))
                continue
            cells = [(name, mend(row[index]).strip()) for name, index in sheet.columns.items() if index < len(row)]
            pairs = [(Node(here.line, name), Node(here.line, cell)) for name, cell in cells if cell]
            entry = [pair for pair in pairs if pair[0].text in COLUMNS]
            if edges := [pair for pair in pairs if pair[0].text not in COLUMNS]:
                entry.append((Node(here.line, "bands"), Node(here.line, pairs=edges)))
            ships.append(Node(here.line, pairs=entry))
    return Node(1, items=ships)
