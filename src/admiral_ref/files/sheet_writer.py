"""Rows into a file, as a workbook or as CSV by its name."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import BinaryIO

from admiral_ref.files.csv_sheet import write_rows
from admiral_ref.files.sheet import WORKBOOK_SUFFIX, Dialect


def names_a_workbook(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == WORKBOOK_SUFFIX


def write_sheet(
    stream: BinaryIO, path: Path | None, dialect: Dialect, rows: Iterable[list[str]], numeric: Collection[int]
) -> None:
    """`numeric` are the columns that a workbook should hold as numbers."""
    if names_a_workbook(path):
        from admiral_ref.files.workbook.writer import write_workbook

        write_workbook(stream, path, rows, numeric)
    else:
        write_rows(stream, dialect, rows)
