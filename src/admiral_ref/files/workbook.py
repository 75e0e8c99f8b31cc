"""Excel's workbooks, read and written with openpyxl, which is loaded only here."""

import io
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice, repeat
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell import MergedCell, WriteOnlyCell
from openpyxl.utils import get_column_letter

from admiral_ref.files.faults import BadFile, Fault, bad_file
from admiral_ref.files.sheet import HEADER_WITHIN, Sheet, TypedCell
from admiral_ref.files.text import MEGABYTE, mend
from admiral_ref.files.usage import give_notice
from admiral_ref.orders.numbers import read_number

LARGEST, LARGEST_UNPACKED = 20 * MEGABYTE, 100 * MEGABYTE
MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 100_000, 200, 100
_LONGEST_CELL = 32_767
_WORKSHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
# What openpyxl would drop, or spoil, in saving a workbook that it has opened.
_FRAGILE = re.compile(r"drawing|chart|media|pivot|slicer|vba|embedding|external|customxml|threaded", re.IGNORECASE)
# XML cannot hold these characters, so Excel spells them out.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_SPELT_OUT = re.compile("_x(00[01][0-9A-F]|FFF[EF])_")


class Worksheet(Sheet):
    """The first sheet of a workbook that has the header, the visible ones first."""

    is_workbook = True

    def __init__(self, stream: BinaryIO, name: object, names: dict[str, str], needed: Sequence[str]) -> None:
        super().__init__(name, names, needed)
        with _reading(name):
            self._data = stream.read(LARGEST + 1)
            self._has_formulas, self._fragile = _inspect(self._data, name)
            sheets = sorted(self._load(values=True).worksheets, key=lambda each: each.sheet_state != "visible")
            more_follows = False
            for sheet in sheets:
                width = sheet.max_column if (sheet.max_column or 0) in range(1, MOST_COLUMNS - 10) else 0
                self.title, self._rows, self.above = sheet.title, self._rows_of(sheet), []
                for self.line, row in enumerate(islice(self._rows, HEADER_WITHIN), 1):  # noqa: B020
                    if self._is_header(row, self.line):
                        # As in its CSV, a column may have cells and no heading.
                        self._take_header(row + [""] * (width - len(row)), self.line)
                        self._name_the_others([each for each in sheets if each is not sheet])
                        return
                    self.above.append(row)
                more_follows |= next(self._rows, None) is not None
        raise self._no_header(more_follows=more_follows)

    def rows(self) -> Iterator[list[str]]:
        while True:
            with _reading(self.name):
                some = list(islice(self._rows, 500))
            if not some:
                return
            for self.line, row in enumerate(some, self.line + 1):  # noqa: B020
                if "".join(row).strip():
                    yield row

    def write_filled(self, stream: BinaryIO, rows: Iterable[list[str]], ours: Collection[int]) -> None:
        """The same workbook with our columns filled in. `rows` are the header, and then each row as it is read."""
        # A formula would be saved without its value, and could not be read again until Excel had saved it.
        if self._fragile or self._has_formulas:
            raise bad_file(self.name, "workbook.not_in_place")
        with _reading(self.name):
            book = load_workbook(io.BytesIO(self._data), rich_text=True)
        sheet = book[self.title]
        for row in rows:
            for at in ours:
                cell = sheet.cell(self.line, at + 1)
                if isinstance(cell, MergedCell) or (at >= len(self.header) and cell.value is not None):
                    raise bad_file(self.name, "workbook.not_in_place", self.line)
                # What the user typed has come through unchanged.
                if not isinstance(row[at], TypedCell):
                    _fill(cell, row[at], self.name, numeric=True)
        book.save(stream)

    def _load(self, *, values: bool) -> Workbook:
        return load_workbook(io.BytesIO(self._data), read_only=True, data_only=values, keep_links=False)

    def _rows_of(self, sheet: Any) -> Iterator[list[str]]:
        as_written: Iterable[Any] = repeat(())
        if self._has_formulas:
            as_written = _cells_of(self._load(values=False)[sheet.title])
        for number, (cells, written) in enumerate(zip(_cells_of(sheet), as_written, strict=False), 1):
            values = [cell.value for cell in cells]
            for at, cell in enumerate(written):
                # A formula that was never worked out must not pass for an empty cell.
                if cell.data_type == "f" and values[at] is None and cells[at].data_type == "n":
                    values[at] = str(getattr(cell.value, "text", cell.value))
            while values and values[-1] is None:
                values.pop()
            if len(values) > MOST_COLUMNS:
                raise bad_file(self.name, "workbook.too_wide", number, limit=MOST_COLUMNS)
            yield [_as_text(value) for value in values]

    def _name_the_others(self, sheets: list[Any]) -> None:
        filled = (
            each
            for each in sheets
            if any(cell.value is not None for row in islice(_cells_of(each), 20) for cell in row)
        )
        if others := [each.title for each in filled]:
            give_notice(Fault(str(self.name), 0, ("workbook.other_sheets", {"read": self.title, "others": others})))


def worksheets_in(path: Path) -> int:
    with suppress(Exception), ZipFile(path) as archive:
        return sum(bool(_WORKSHEET.fullmatch(name)) for name in archive.namelist())
    return 0


def write_workbook(stream: BinaryIO, name: object, rows: Iterable[list[str]], numeric: Collection[int]) -> None:
    """Text stays text, but for the figures in the `numeric` columns."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Admiral")
    sheet.freeze_panes = "A2"
    try:
        for number, row in enumerate(rows):
            if number > MOST_ROWS:
                raise bad_file(name, "workbook.too_long", limit=MOST_ROWS)
            if len(row) > MOST_COLUMNS:
                raise bad_file(name, "workbook.too_wide", limit=MOST_COLUMNS)
            for at, heading in enumerate(() if number else row):
                sheet.column_dimensions[get_column_letter(at + 1)].width = (
                    min(30, len(heading) + 4) if at in numeric else 20
                )
            sheet.append(
                [
                    _fill(WriteOnlyCell(sheet), text, name, at in numeric) if text else None
                    for at, text in enumerate(row)
                ]
            )
    except BaseException:
        sheet.close()
        raise
    book.save(stream)


def _cells_of(sheet: Any) -> Iterator[Any]:
    # The size that a sheet declares is often wrong, and rows beyond it would be lost.
    sheet.reset_dimensions()
    return islice(sheet.iter_rows(), 2**20 + 1)


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        text = value = _SPELT_OUT.sub(lambda found: chr(int(found[1], 16)), value)
    elif isinstance(value, bool):
        text = str(value).upper()
    else:
        text = f"{value:.15g}".upper() if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
    return TypedCell(text, value) if text.strip() else text


def _fill(cell: Any, text: str, name: object, numeric: bool) -> Any:
    value = text.value if isinstance(text, TypedCell) else read_number(text) if numeric else None
    if value is not None and not isinstance(value, str):
        cell.value = value
        return cell
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", mend(text))
    if len(text) > _LONGEST_CELL:
        raise bad_file(name, "workbook.long_cell", limit=_LONGEST_CELL)
    cell.value = text or None
    if text:
        # Or `=1+1` would be a formula. The prefix keeps it text after it has been edited.
        cell.data_type, cell.quotePrefix = "s", text[0] in "=+-@"
    return cell


def _inspect(data: bytes, name: object) -> tuple[bool, bool]:
    """Check the limits before anything is parsed. It returns whether there are formulas, and anything fragile."""
    too_big = bad_file(name, "workbook.too_big", packed=LARGEST // MEGABYTE, unpacked=LARGEST_UNPACKED // MEGABYTE)
    if len(data) > LARGEST:
        raise too_big
    with ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        sheets = [part for part in parts if _WORKSHEET.fullmatch(part.filename)]
        # Sheets are read a row at a time, but all the rest is held in memory.
        whole, streamed = (sum(part.file_size for part in each) for each in (parts, sheets))
        if whole > LARGEST_UNPACKED or whole - streamed > LARGEST or len(sheets) > MOST_SHEETS:
            raise too_big
        has_formulas, fragile = False, any(_FRAGILE.search(part.filename) for part in parts)
        for part in parts:
            with archive.open(part) as file:
                xml = file.read(part.file_size)
            if part.filename.endswith(".xml") and b"<!ENTITY" in xml:
                raise bad_file(name, "workbook.damaged")
            if part in sheets:
                if xml.count(b"</row>") + xml.count(b":row>") // 2 > MOST_ROWS + HEADER_WITHIN:
                    raise bad_file(name, "workbook.too_long", limit=MOST_ROWS)
                has_formulas |= any(tag in xml for tag in (b"<f>", b"<f ", b":f>"))
                fragile |= b"<extLst" in xml
    return has_formulas, fragile


@contextmanager
def _reading(name: object) -> Iterator[None]:
    """openpyxl raises whatever its parsers do, and warns of features that it passes over."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except BadFile:
        raise
    except Exception:
        raise bad_file(name, "workbook.damaged") from None
