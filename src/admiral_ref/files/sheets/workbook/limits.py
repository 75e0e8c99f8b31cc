"""How large a workbook may be, and how much of one we unpack."""

import io
import shutil
from zipfile import ZipFile

from admiral_ref.files.io.faults import BadFile, bad_file
from admiral_ref.files.io.text import MEGABYTE

LARGEST, LARGEST_UNPACKED = 20 * MEGABYTE, 100 * MEGABYTE
MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 100_000, 200, 100
MOST_CELLS = 4_000_000  # calamine takes 32 bytes for each
MOST_CELLS_AT_ONCE = 1_500_000  # of an .ods or .xls, which it also copies
LAST_COLUMN = 16_384  # XFD, where every spreadsheet ends


def too_big(name: object) -> BadFile:
    """Return the error for a workbook that is over the limit on size."""
    return bad_file(name, "workbook.too_big", packed=LARGEST // MEGABYTE, unpacked=LARGEST_UNPACKED // MEGABYTE)


def too_wide(name: object, line: int) -> BadFile:
    """Return the error for a sheet that has too many columns on this line."""
    return bad_file(name, "workbook.too_wide", line, limit=MOST_COLUMNS)


def read_xml(archive: ZipFile, part: str, name: object) -> bytes:
    """Unpack one part of a workbook. Refuse entities, which no spreadsheet writes and which could expand endlessly."""
    unpacked = io.BytesIO()
    with archive.open(part) as file:
        # One read of it all would need three times the memory.
        shutil.copyfileobj(file, unpacked)
    xml = unpacked.getvalue()
    if b"<!ENTITY" in xml:
        raise bad_file(name, "workbook.damaged")
    return xml
