"""Reading text files, in whatever encoding they were saved."""

import codecs
import os
import re
from pathlib import Path
from typing import BinaryIO

from admiral_ref.files.faults import bad_file, system_fault
from admiral_ref.files.usage import note_input

MEGABYTE = 1_000_000
LARGEST_SCRIPT = 20 * MEGABYTE
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# In Windows-1252 these bytes are nothing, or a bare accent. On an old Mac they are à, ç, è, ò and ù.
_MAC_LETTERS = b"\x88\x8d\x8f\x98\x9d"


def bundled(*parts: str) -> Path:
    """A path under `data/`, which is inside a wheel but at the top of a checkout."""
    package = Path(__file__).parent.parent
    inside = package / "data"
    return (inside if inside.is_dir() else package.parent.parent / "data").joinpath(*parts)


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """Without those that a Mac and Excel leave beside the real ones."""
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith((".", "~$")))
    except OSError as error:
        raise system_fault(folder, error) from None
    return [folder / name for name in names if name.lower().endswith(suffixes) and is_file(folder / name)]


def is_file(path: Path) -> bool:
    """False too for text that cannot even be a path on this system."""
    return os.path.isfile(path)


def open_bytes(path: Path) -> BinaryIO:
    note_input(path)
    try:
        return open(path, "rb")
    except OSError as error:
        raise system_fault(path, error) from None
    except ValueError:
        raise bad_file(path, "file.missing") from None


def wide_or_marked(head: bytes, name: object) -> str | None:
    """The encoding, if the first bytes give it away. Otherwise it is UTF-8 or a Windows code page."""
    if head.startswith((ZIP, OLD_OFFICE)):
        raise bad_file(name, "file.old_workbook" if head.startswith(OLD_OFFICE) else "file.binary")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    sample = head[:200]
    for encoding, blank, filled in (("utf-16-le", 1, 0), ("utf-16-be", 0, 1)):
        if sample and sample[blank::2].count(0) > len(sample) / 3 and 0 not in sample[filled::2]:
            return encoding
    if b"\0" in sample:
        raise bad_file(name, "file.binary")
    return None


def decode(data: bytes, name: object) -> str:
    encoding = wide_or_marked(data, name)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding not in (None, "utf-8-sig"):
            raise bad_file(name, "file.binary") from None
        return mend(data.decode(encoding or "utf-8", "surrogateescape"))


def mend(text: str) -> str:
    """Read the bytes that were not UTF-8 as Windows-1252."""
    if text.isascii():
        return text
    return re.sub("[\udc80-\udcff]", lambda stray: _letter(bytes([ord(stray[0]) - 0xDC00])), text)


def _letter(byte: bytes) -> str:
    return byte.decode("mac_roman" if byte in _MAC_LETTERS else "cp1252", "replace")


def garbled_forms(name: str) -> set[str]:
    """What we read once Excel has saved it in a code page: on Windows, on a Mac, for DOS, or after misreading UTF-8."""
    forms = {re.sub("[^\0-\x7f]", mark, name) for mark in "?_\ufffd"}
    for page in ("cp1252", "mac_roman", "cp850"):
        saved = name.encode(page, "replace")
        forms |= {mend(each.decode("utf-8", "surrogateescape")) for each in (saved, saved.replace(b"?", b"_"))}
    return forms | {name.encode("utf-8", "replace").decode(page, "replace") for page in ("cp1252", "mac_roman")}


def read_stream(stream: BinaryIO, name: object, limit: int) -> str:
    try:
        data = stream.read(limit + 1)
    except OSError as error:
        raise system_fault(name, error) from None
    if len(data) > limit:
        raise bad_file(name, "file.too_big", megabytes=limit // MEGABYTE)
    return decode(data, name)


def read_text(path: Path, limit: int) -> str:
    with open_bytes(path) as stream:
        return read_stream(stream, path, limit)


def split_lines(text: str) -> list[str]:
    # Not str.splitlines, which also splits at U+2028 and so miscounts an editor's lines.
    return re.split(r"\r\n|\r|\n", text)


def order_lines(text: str) -> list[str]:
    """Without the empty ones and the comments."""
    return [line for line in split_lines(text) if line.strip() and not line.lstrip().startswith("#")]
