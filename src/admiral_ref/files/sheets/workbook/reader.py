"""A workbook's sheet as rows of text, read with python-calamine."""

import io
from collections.abc import Container, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain, islice, repeat
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from admiral_ref.files.io.faults import BadFile, Fault, bad_file
from admiral_ref.files.io.usage import give_notice
from admiral_ref.files.sheets.sheet import HEADER_WITHIN, OLD_OFFICE, Sheet, TypedCell, column_key
from admiral_ref.files.sheets.workbook import limits
from admiral_ref.files.sheets.workbook.merges import MergedCells
from admiral_ref.files.sheets.workbook.ods import OdsSurvey, is_ods
from admiral_ref.files.sheets.workbook.outline import Merge, Outline, WholeSurvey
from admiral_ref.files.sheets.workbook.xlsx import WORKSHEET, XlsxSurvey

_ROWS_AT_ONCE = 500


class Worksheet(Sheet):
    """The first sheet of a workbook that has the header, the visible ones first."""

    is_workbook = True

    def __init__(self, stream: BinaryIO, name: object, names: dict[str, str], needed: Sequence[str]) -> None:
        """Open the first sheet that has the needed columns, visible sheets first, or raise `BadFile`."""
        super().__init__(name, names, needed)
        with reporting_damage(name):
            self.data = stream.read(limits.LARGEST + 1)
            survey = _survey_workbook(self.data, name)
            book = CalamineWorkbook.from_filelike(io.BytesIO(self.data))
            about = book.sheets_metadata
            indexes = [index for index, each in enumerate(about) if each.typ == SheetTypeEnum.WorkSheet]
            indexes.sort(key=lambda index: about[index].visible != SheetVisibleEnum.Visible)
            more_follows = False
            for index in indexes:
                outline = survey.outline(index)
                if outline.too_wide_at:
                    raise limits.too_wide(name, outline.too_wide_at)
                # calamine cannot give an .ods file's merged cells, so those come from its outline.
                calamine_reads_merges = not isinstance(survey, OdsSurvey)
                sheet = book.get_sheet_by_index(index, load_merged_cells=calamine_reads_merges)
                merges = sheet.merged_cell_ranges if calamine_reads_merges else outline.merges
                self._load_sheet(sheet, outline, merges)
                if self._find_header():
                    if others := [about[each].name for each in indexes if each != index and survey.is_filled(each)]:
                        figures = {"read": self.title, "others": others}
                        give_notice(Fault(str(name), 0, ("workbook.other_sheets", figures)))
                    return
                more_follows |= self._height > HEADER_WITHIN
                # Free this sheet's block before the next is loaded.
                del self._rows
        raise self._no_header(more_follows=more_follows)

    def rows(self) -> Iterator[list[str]]:
        # A cell that is merged across from a needed column, or from the user's own, is a subheading or a note.
        spread, columns = self._merged.spread, [at for name, at in self.columns.items() if name not in self._needed]
        while True:
            with reporting_damage(self.name):
                some = list(islice(self._rows, _ROWS_AT_ONCE))
            if not some:
                return
            for self.line, row in enumerate(some, self.line + 1):  # noqa: B020
                whole = spread(self.line - 1, row, columns)
                # A row that only continues the merged cells above it is no row of its own.
                if "".join(row).strip():
                    yield whole

    def _load_sheet(self, sheet: CalamineSheet, outline: Outline, merges: list[Merge]) -> None:
        """Make this the sheet whose rows are read, or raise `BadFile` if it is too long."""
        last_row, last_column = sheet.end or (-1, -1)
        self._height, width = max(last_row + 1, outline.rows), max(last_column + 1, outline.columns)
        if self._height > limits.MOST_ROWS + HEADER_WITHIN:
            raise bad_file(self.name, "workbook.too_long", self._height, limit=limits.MOST_ROWS)
        # Our columns go to the right of a merged title, unless it runs across the whole sheet.
        width = max([width, *(right + 1 for _, (_, right) in merges if right < limits.MOST_COLUMNS - 10)])
        self.title, self._merged = sheet.name, MergedCells(merges)
        self._rows = _rows_of(sheet, outline, self._height, width)

    def _find_header(self) -> bool:
        """Read down to the header and keep it. Say whether there was one."""
        self.above = []
        for self.line, row in enumerate(islice(self._rows, HEADER_WITHIN), 1):  # noqa: B020
            headings = self._merged.spread(self.line - 1, row)
            if self._is_header(headings, self.line):
                line = self.line
                self._take_header(self._with_lower_headings(headings), line)
                self._merged.end_all()
                return True
            self.above.append(row)
        return False

    def _with_lower_headings(self, headings: list[str]) -> list[str]:
        """Read the rest of a header that is merged over several rows, as when `dice` stands over `roll` and `crit`."""
        first = next(at for at, cell in enumerate(headings) if self._is_heading_among(cell, self._needed[:1]))
        bottom = self._merged.last_row(first) or 0
        for row in islice(self._rows, max(0, bottom + 1 - self.line) if bottom < HEADER_WITHIN else 0):
            self.line += 1
            headings = [
                upper if self._is_heading_among(upper, self._names.values()) or not lower.strip() else lower
                for upper, lower in zip(headings, row, strict=True)
            ]
        return headings

    def _is_heading_among(self, heading: str, columns: Container[object]) -> bool:
        return self._names.get(column_key(heading)) in columns


def is_workbook(path: Path) -> bool:
    """Tell a workbook from other archives and Office files, without reading its cells."""
    with suppress(Exception), open(path, "rb") as file:
        if file.peek(len(OLD_OFFICE)).startswith(OLD_OFFICE):
            from admiral_ref.files.sheets.workbook.xls import workbook_stream

            return workbook_stream(file) is not None
        return is_ods(ZipFile(file)) or count_xlsx_sheets(path) > 0
    return False


def count_xlsx_sheets(path: Path) -> int:
    with suppress(Exception), ZipFile(path) as archive:
        return sum(bool(WORKSHEET.fullmatch(name)) for name in archive.namelist())
    return 0


@contextmanager
def reporting_damage(name: object) -> Iterator[None]:
    """Report any failure of a parser as a damaged workbook. A panic in calamine is no `Exception`."""
    try:
        yield
    except (BadFile, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        raise bad_file(name, "workbook.damaged") from None


def _survey_workbook(data: bytes, name: object) -> WholeSurvey | XlsxSurvey:
    """Return the survey that suits the workbook's format, or raise `BadFile` if it is too big."""
    if len(data) > limits.LARGEST:
        raise limits.too_big(name)
    if data.startswith(OLD_OFFICE):
        from admiral_ref.files.sheets.workbook.xls import XlsSurvey

        return XlsSurvey(io.BytesIO(data), name)
    archive = ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > limits.LARGEST_UNPACKED:
        raise limits.too_big(name)
    return OdsSurvey(archive, name) if is_ods(archive) else XlsxSurvey(archive, name)


def _rows_of(sheet: CalamineSheet, outline: Outline, height: int, width: int) -> Iterator[list[str]]:
    """Yield every row from the first, each `width` cells wide."""
    # calamine gives the empty rows above its block, but not the empty columns beside it.
    left = sheet.start[1] if sheet.start else 0
    before, after = [""] * left, [""] * (width - left - sheet.width)
    rows: Iterator[Sequence[Hashable]] = chain(sheet.iter_rows(), repeat([""] * sheet.width))
    for index, values in enumerate(islice(rows, height)):
        row = [*before, *map(_as_text, values), *after]
        if index in outline.errors:
            for column, text in outline.errors[index].items():
                row[column] = _as_text(text)
        yield row


@lru_cache(maxsize=4096, typed=True)
def _as_text(value: object) -> str:
    """Return a cell's value as a spreadsheet would show it, in a text that remembers the value."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    if isinstance(value, str):
        text = value
    elif isinstance(value, bool):
        text = str(value).upper()
    else:
        text = f"{value:.15g}".upper() if isinstance(value, float) else str(value).removesuffix(" 00:00:00")
    return TypedCell(text, value) if text.strip() else text
