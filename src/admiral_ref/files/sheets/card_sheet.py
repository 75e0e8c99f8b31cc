"""Cards from a spreadsheet: a row for each ship or class, and an empty cell for a value that stays."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from admiral_ref.files.io.faults import BadFile
from admiral_ref.files.io.text import open_bytes
from admiral_ref.files.io.values import ValueReader
from admiral_ref.files.sheets.sheet import Sheet, column_key
from admiral_ref.files.sheets.sheet_io import open_sheet
from admiral_ref.orders.italian import written
from admiral_ref.orders.names import nearest
from admiral_ref.orders.vocabulary import CARD_HEADINGS, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.state import CARD_FIELDS
from admiral_ref.rules.modules import MODULES

MOST_ROWS = 20_000
_FIELDS = ("name", "class", "type", "navy", "source", "notes", *CARD_FIELDS, *MODULES.card_fields)
COLUMNS = (
    {name: name for name in _FIELDS}
    | {column_key(form): name for name in _FIELDS for form in ITALIAN_KEYS.get(name, name).split("|")}
    | CARD_HEADINGS
)
_MISSPELLING_CUTOFF = 0.8
# Too many headings of the user's own are a letter away from these.
_NEVER_SUGGESTED = {"notes", ITALIAN_KEYS["notes"], *(form for form, name in CARD_HEADINGS.items() if name == "name")}


def read_card_sheet(reader: ValueReader, path: Path, band_names: Sequence[str], owners_values: Sequence[str]) -> Node:
    """Read a sheet of cards into the tree that they would make in YAML. Raise `BadFile` if it has no usable header."""
    italian = {column_key(written(name, ITALIAN_HOUSE_NAMES)): name for name in band_names}
    names = italian | {column_key(name): name for name in (*band_names, *owners_values)} | COLUMNS
    fields = (*_FIELDS, *owners_values)
    ships: list[Node] = []
    with open_bytes(path) as stream:
        try:
            sheet = open_sheet(stream, path, names, ["name"])
        except BadFile:
            if not lists_only_classes(path, names):
                raise
            stream.seek(0)
            sheet = open_sheet(stream, path, names, ["class"])
        unread = set(range(len(sheet.header))) - set(sheet.columns.values())
        _check_headings(reader, sheet, unread, names)
        width, unnamed = len(sheet.header), {at for at in unread if not sheet.header[at].strip()}
        for row in sheet.rows():
            here = Node(sheet.line)
            if len(ships) == MOST_ROWS:
                reader.fault(here, "value.too_many", what="ships", limit=MOST_ROWS)
                break
            if any(cell.strip() for cell in row[width:]):
                reader.fault(here, "sheet.ragged", cells=len(row), columns=len(sheet.header))
                continue
            for at in sorted(at for at in unnamed if at < len(row) and row[at].strip()):
                unnamed.remove(at)
                reader.notice(here, "cards.unread", names=[f"#{at + 1}"], known=list(dict.fromkeys(names.values())))
            cells = [(name, row[index].strip()) for name, index in sheet.columns.items() if index < len(row)]
            pairs = [(Node(here.line, name), Node(here.line, cell)) for name, cell in cells if cell]
            entry = [pair for pair in pairs if pair[0].text in fields]
            if edges := [pair for pair in pairs if pair[0].text not in fields]:
                entry.append((Node(here.line, "bands"), Node(here.line, pairs=edges)))
            ships.append(Node(here.line, pairs=entry))
    return Node(1, items=ships)


def lists_only_classes(path: Path, names: dict[str, str] = COLUMNS) -> bool:
    """Say whether a sheet has a `class` column, and none that does or might hold the names of ships."""
    with suppress(BadFile), open_bytes(path) as stream:
        sheet = open_sheet(stream, path, names, ["class"])
        return "name" not in sheet.columns and len(sheet.columns) == sum(bool(each.strip()) for each in sheet.header)
    return False


def _check_headings(reader: ValueReader, sheet: Sheet, unread: set[int], names: dict[str, str]) -> None:
    """Give notice of unread columns. One that is nearly ours is a fault, since its edits would do nothing."""
    header, others = Node(sheet.header_line), []
    for heading in filter(None, (sheet.header[at].strip() for at in sorted(unread))):
        if guess := nearest(heading, names.keys() - _NEVER_SUGGESTED, _MISSPELLING_CUTOFF):
            reader.fault(header, "yaml.unknown_key.guess", name=heading, guess=guess, what="cards")
        else:
            others.append(heading)
    known = list(dict.fromkeys(names.values()))
    if len(sheet.columns) == 1 and others:
        reader.fault(header, "yaml.unknown_key", name=others[0], what="cards", known=known)
    elif others:
        reader.notice(header, "cards.unread", names=others, known=known)
