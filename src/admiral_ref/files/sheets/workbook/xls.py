"""The survey of an .xls workbook: a stream of records, as Microsoft's [MS-XLS] lays them out."""

from collections.abc import Iterator
from struct import unpack_from
from typing import BinaryIO

from olefile import OleFileIO

from admiral_ref.files.io.faults import bad_file
from admiral_ref.files.sheets.workbook.outline import Outline, WholeSurvey

_BEGIN, _END, _PASSWORD, _SHEET = 0x809, 0x0A, 0x2F, 0x85
_FORMULA, _FLAG_OR_ERROR, _RUN_OF_NUMBERS = 0x06, 0x205, 0xBD
_CELLS = {_FORMULA, _FLAG_OR_ERROR, _RUN_OF_NUMBERS, 0xD6, 0xFD, 0x203, 0x204, 0x27E}  # the rest are text and numbers
_ERRORS = {0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!"}


def workbook_stream(file: BinaryIO) -> bytes | None:
    """Return the records of an Office file, or None if it is another program's, or an .xlsx with a password."""
    with OleFileIO(file) as office:
        return next((office.openstream(each).read() for each in ("Workbook", "Book") if office.exists(each)), None)


class XlsSurvey(WholeSurvey):
    def __init__(self, file: BinaryIO, name: object) -> None:
        """Outline each sheet of an old `.xls` workbook, or raise `BadFile` if it is locked or holds no workbook."""
        super().__init__(name)
        stream = workbook_stream(file)
        if stream is None or any(kind == _PASSWORD for kind, _ in _records(stream, 0)):
            raise bad_file(name, "file.old_workbook")
        for kind, body in _records(stream, 0):
            if kind == _SHEET:
                _outline_sheet(self._add_sheet(), _records(stream, unpack_from("<I", body)[0]))


def _records(stream: bytes, start: int) -> Iterator[tuple[int, bytes]]:
    """Yield each record's kind and body, to the end of the section or to the first chart within it."""
    at = start
    while at < len(stream):
        kind, size = unpack_from("<HH", stream, at)
        if kind == _END or (kind == _BEGIN and at > start):
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _outline_sheet(outline: Outline, records: Iterator[tuple[int, bytes]]) -> None:
    """Add each cell in a sheet's records, and its error if it has one, to the outline."""
    for kind, body in records:
        if kind not in _CELLS:
            continue
        row, column = unpack_from("<HH", body)
        outline.include(row, unpack_from("<H", body, len(body) - 2)[0] if kind == _RUN_OF_NUMBERS else column)
        if kind == _FLAG_OR_ERROR and body[7]:
            outline.add_error(row, column, _ERRORS.get(body[6], "#N/A"))
        elif kind == _FORMULA and body[12:14] == b"\xff\xff" and body[6] == 2:
            outline.add_error(row, column, _ERRORS.get(body[8], "#N/A"))
