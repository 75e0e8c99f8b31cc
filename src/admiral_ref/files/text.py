"""Text files in whatever encoding they were saved, and writing without losing what was there."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from admiral_ref.files.faults import bad_file, system_fault

MEGABYTE = 1_000_000
LARGEST_SCRIPT = 20 * MEGABYTE
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def bundled(*parts: str) -> Path:
    """A path under `data/`, which is inside a wheel but at the top of a checkout."""
    package = Path(__file__).parent.parent
    inside = package / "data"
    return (inside if inside.is_dir() else package.parent.parent / "data").joinpath(*parts)


def is_file(path: Path) -> bool:
    """False too for text that cannot even be a path on this system."""
    return os.path.isfile(path)


def open_bytes(path: Path) -> BinaryIO:
    try:
        return open(path, "rb")
    except OSError as error:
        raise system_fault(path, error) from None
    except ValueError:
        raise bad_file(path, "file.missing") from None


def wide_or_marked(head: bytes, name: object) -> str | None:
    """The encoding, if the first bytes give it away. Otherwise it is UTF-8 or a Windows code page."""
    if head.startswith(_WORKBOOKS):
        raise bad_file(name, "file.workbook")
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
    return re.sub("[\udc80-\udcff]", lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"), text)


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


def write_new(path: Path, data: bytes) -> None:
    """Create a file, and leave none behind if that fails."""
    try:
        with open(path, "xb", buffering=0) as file:
            try:
                write_through(file, data)
            except OSError:
                file.close()
                path.unlink()
                raise
    except FileExistsError:
        raise bad_file(path, "file.exists") from None
    except OSError as error:
        raise system_fault(path, error, "file.unwritable") from None


def write_through(file: BinaryIO, data: bytes) -> None:
    """Write to an unbuffered file, all the way to the disk."""
    while data:
        data = data[file.write(data) :]
    os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file and swap at the end, so that a failure leaves the old one whole."""
    is_device = path.exists() and not path.is_file()
    draft = path if is_device else path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        try:
            with open(draft, "wb") as file:
                yield file
            if not is_device:
                os.replace(draft, path)
        finally:
            if not is_device:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise system_fault(path, error, "file.unwritable") from None
