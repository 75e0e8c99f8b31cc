"""Opening and writing a sheet in either format. The workbook libraries are loaded only for a workbook."""

import io
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, BinaryIO, cast

from admiral_ref.files.io.faults import system_fault
from admiral_ref.files.sheets.csv_sheet import CsvSheet, write_csv
from admiral_ref.files.sheets.sheet import OLD_OFFICE, WORKBOOK_SUFFIX, ZIP, Dialect, Sheet


def open_sheet(stream: BinaryIO, name: object, names: dict[str, str], needed: Sequence[str]) -> Sheet:
    """Open a workbook or a CSV file, whichever the stream holds, and read as far as its header, or raise `BadFile`."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(cast(Any, stream))
    try:
        head = buffered.peek(200)
    except OSError as error:
        raise system_fault(name, error) from None
    if head.startswith((ZIP, OLD_OFFICE)):
        from admiral_ref.files.sheets.workbook.reader import Worksheet

        return Worksheet(buffered, name, names, needed)
    return CsvSheet(buffered, name, names, needed)


def names_a_workbook(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == WORKBOOK_SUFFIX


def write_sheet(
    stream: BinaryIO,
    path: Path | None,
    dialect: Dialect,
    rows: Iterable[list[str]],
    numeric: Collection[int],
    totals: Iterable[list[str]] | None = None,
) -> None:
    """Write the rows as a workbook or as CSV, by the path's suffix.

    A workbook has numbers in `numeric` columns, and any `totals` on a second sheet.
    """
    if names_a_workbook(path):
        from admiral_ref.files.sheets.workbook.writer import write_workbook

        write_workbook(stream, path, rows, numeric, totals)
    else:
        write_csv(stream, dialect, rows)
