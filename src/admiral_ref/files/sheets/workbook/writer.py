"""Writing an .xlsx workbook, new or filled in, with openpyxl, which is loaded only here."""

import io
import re
import warnings
from collections.abc import Collection, Iterable, Mapping
from typing import Any, BinaryIO
from zipfile import ZipFile, is_zipfile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import MergedCell, WriteOnlyCell
from openpyxl.utils import get_column_letter, range_boundaries

from admiral_ref.files.io.faults import bad_file
from admiral_ref.files.sheets.sheet import TypedCell
from admiral_ref.files.sheets.shot_sheet import RUNNING_TOTALS, TOTALS
from admiral_ref.files.sheets.workbook.limits import LAST_COLUMN, MOST_COLUMNS, MOST_ROWS, read_xml
from admiral_ref.files.sheets.workbook.reader import Worksheet, reporting_damage
from admiral_ref.files.sheets.workbook.xlsx import WORKSHEET
from admiral_ref.orders.numbers import read_number

Rows = Iterable[list[str]]
_TOTALS = "Totals"
_LONGEST_CELL = 32_767
_LAST_ROW = 2**20
# openpyxl makes an object of every row and cell that is formatted, and of every cell that a range covers.
_MOST_EMPTY_CELLS = 100_000
_MOST_COVERED_CELLS = 20_000
_RANGE = re.compile(rb"""(?:mergeCell|hyperlink)\s[^>]*?\bref=["']([^"']+)""")
# What openpyxl would drop, or spoil, in saving a workbook that it has opened.
_FRAGILE_PART = re.compile(r"drawing|chart|media|pivot|slicer|vba|embedding|external|customxml|threaded", re.IGNORECASE)
# A formula would be saved without its value, and could not be read again until Excel had saved it.
_FRAGILE_TAGS = (b"<f>", b"<f ", b":f>", b"<extLst")
# Google Sheets gives each sheet one of these.
_EMPTY_DRAWING = re.compile(rb"(?:<\?xml[^>]*>)?\s*<(?:\w+:)?wsDr\b[^>]*(?:/>|>\s*</(?:\w+:)?wsDr>)\s*")
_STRICT = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
# XML cannot hold these characters, so Excel spells them out. It does so to an underscore that looks like such a one.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(
    stream: BinaryIO, name: object, rows: Rows, numeric: Collection[int], totals: Rows | None = None
) -> None:
    """Write the rows as a new workbook, and any totals after them. Text stays text, but in the `numeric` columns.

    Raise `BadFile` if there are too many rows or columns, or a cell is too long.
    """
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Admiral")
    sheet.freeze_panes = "A2"
    try:
        for number, row in enumerate(rows):
            if number > MOST_ROWS:
                raise bad_file(name, "workbook.too_long", limit=MOST_ROWS)
            if len(row) > MOST_COLUMNS:
                raise bad_file(name, "workbook.too_wide", limit=MOST_COLUMNS)
            for at, heading in enumerate(row if number == 0 else ()):
                width = min(30, len(heading) + 4) if at in numeric else 20
                sheet.column_dimensions[get_column_letter(at + 1)].width = width
            sheet.append(
                [
                    _fill(WriteOnlyCell(sheet), cell, name, at in numeric) if cell else None
                    for at, cell in enumerate(row)
                ]
            )
    except BaseException:
        sheet.close()
        raise
    if totals:
        _add_totals(book, totals, name)
    book.save(stream)


def _add_totals(book: Workbook, totals: Rows, name: object) -> None:
    """Add a sheet of totals, whose first column is names. It takes the place of one that we wrote before."""
    for old in [each for each in book.worksheets if each.title.startswith(_TOTALS)]:
        if next(old.values, ()) in (TOTALS, RUNNING_TOTALS):
            book.remove(old)
            break
    sheet = book.create_sheet(_TOTALS)
    sheet.freeze_panes, sheet.column_dimensions["A"].width = "A2", 24
    for row in totals:
        sheet.append([_fill(WriteOnlyCell(sheet), cell, name, at > 0) for at, cell in enumerate(row)])


def write_filled_workbook(
    stream: BinaryIO, source: Worksheet, rows: Rows, ours: Collection[int], totals: Rows | None = None
) -> None:
    """Write the source's workbook with our columns filled in. `rows` are the header, then each row as it is read.

    Raise `BadFile` if the workbook would be spoilt, or a merged cell or a value with no heading is in the way.
    """
    name, (book, sheet) = source.name, _open_to_fill(source)
    for row in rows:
        # What the user typed has come through unchanged.
        for at in (at for at in ours if not isinstance(row[at], TypedCell)):
            cell = sheet.cell(source.line, at + 1)
            if isinstance(cell, MergedCell) or (at >= len(source.header) and cell.value is not None):
                raise bad_file(name, "workbook.not_in_place", source.line)
            _fill(cell, row[at], name, numeric=True)
    if totals:
        _add_totals(book, totals, name)
    book.save(stream)


def write_changed_workbook(stream: BinaryIO, source: Worksheet, cells: Mapping[tuple[int, int], str]) -> None:
    """Write the source's workbook with these cells changed, each given by its line and its column's index.

    Raise `BadFile` if the workbook would be spoilt, or one of the cells is merged into another.
    """
    book, sheet = _open_to_fill(source)
    for (line, at), text in cells.items():
        if isinstance(cell := sheet.cell(line, at + 1), MergedCell):
            raise bad_file(source.name, "workbook.not_in_place", line)
        _fill(cell, text, source.name, numeric=True)
    book.save(stream)


def _open_to_fill(source: Worksheet) -> tuple[Workbook, Any]:
    """Return the source's workbook and its sheet, as openpyxl has them."""
    with reporting_damage(source.name), warnings.catch_warnings(action="ignore"):
        _check_fit_to_fill(source.data, source.name)
        book = load_workbook(io.BytesIO(source.data), rich_text=True)
        return book, book[source.title]


def _check_fit_to_fill(data: bytes, name: object) -> None:
    """Refuse a workbook that openpyxl would spoil, or could not open in reasonable time and memory."""
    archive = ZipFile(io.BytesIO(data)) if is_zipfile(io.BytesIO(data)) else None
    if not archive or "xl/workbook.xml" not in archive.namelist() or _STRICT in archive.read("xl/workbook.xml"):
        raise bad_file(name, "workbook.other_format")
    filled = empty = covered = 0
    for part in archive.namelist():
        xml = read_xml(archive, part, name)
        if WORKSHEET.fullmatch(part):
            fragile = any(tag in xml for tag in _FRAGILE_TAGS)
            values = xml.count(b"v>") // 2 + xml.count(b"is>") // 2
            filled += values
            empty += sum(map(xml.count, (b"<c", b":c ", b":c/", b"<row", b":row "))) - values
            covered += sum(_count_cells_in_range(found[1].decode()) for found in _RANGE.finditer(xml))
        else:
            fragile = bool(xml and _FRAGILE_PART.search(part)) and not _EMPTY_DRAWING.fullmatch(xml)
        if fragile:
            raise bad_file(name, "workbook.not_in_place")
    if empty > _MOST_EMPTY_CELLS + 2 * filled or covered > _MOST_COVERED_CELLS + filled:
        raise bad_file(name, "workbook.mostly_empty")


def _count_cells_in_range(cells: str) -> int:
    left, top, right, bottom = range_boundaries(cells)
    return ((right or LAST_COLUMN) - (left or 1) + 1) * ((bottom or _LAST_ROW) - (top or 1) + 1)


def _fill(cell: Any, text: str, name: object, numeric: bool) -> Any:
    """Put the text, or the number or date that it stands for, in the cell, never as a formula. Return the cell.

    Raise `BadFile` if the text is too long for a cell.
    """
    value: object = None
    if isinstance(text, TypedCell):
        value = text.value
    elif numeric:
        value = read_number(text)
    if value is not None and not isinstance(value, str):
        cell.value = value
        return cell
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(text) > _LONGEST_CELL:
        raise bad_file(name, "workbook.long_cell", limit=_LONGEST_CELL)
    cell.value = text or None
    if text:
        # Or `=1+1` would be a formula. The prefix keeps it text after it has been edited.
        cell.data_type, cell.quotePrefix = "s", text[0] in "=+-@"
    return cell
