"""Reading text files, in whatever encoding they were saved."""

import io
import os
import re
from functools import cache
from pathlib import Path
from typing import BinaryIO

from admiral_ref.files.io.decoding import Encoding, text_stream
from admiral_ref.files.io.faults import bad_file, system_fault
from admiral_ref.files.io.usage import note_input

MEGABYTE = 1_000_000
LARGEST_SCRIPT = 20 * MEGABYTE


def bundled(*parts: str) -> Path:
    """Return a path under `data/`, which is inside a wheel but at the top of a checkout."""
    package = next(folder for folder in Path(__file__).parents if folder.name == "admiral_ref")
    inside = package / "data"
    return (inside if inside.is_dir() else package.parent.parent / "data").joinpath(*parts)


@cache
def precedence_list(name: str) -> list[str]:
    """Read the names in one list of `data/precedence/`, which says who has first claim on a short name."""
    return bundled("precedence", f"{name}.txt").read_text("utf-8").splitlines()


def files_in(folder: Path, *suffixes: str) -> list[Path]:
    """List a folder's files with these suffixes, sorted, without those that a Mac and Excel leave beside them.

    Raise `BadFile` if the folder cannot be read.
    """
    try:
        names = sorted(name for name in os.listdir(folder) if not name.startswith((".", "~$")))
    except OSError as error:
        raise system_fault(folder, error) from None
    return [folder / name for name in names if name.lower().endswith(suffixes) and is_file(folder / name)]


def is_file(path: Path) -> bool:
    """Say whether the path is a file, without raising for text that cannot be a path on this system."""
    return os.path.isfile(path)


def open_bytes(path: Path) -> BinaryIO:
    """Open a file to read, and record it as an input of this command. Raise a fault if it will not open."""
    note_input(path)
    try:
        return open(path, "rb")
    except OSError as error:
        raise system_fault(path, error) from None
    except ValueError:
        raise bad_file(path, "file.missing") from None


def garbled_forms(name: str) -> set[str]:
    """Return the ways that a name may read once Excel has saved it in a Windows, Mac or DOS code page, or UTF-8."""
    forms = {re.sub("[^\0-\x7f]", mark, name) for mark in "?_\ufffd"}
    for page in ("cp1252", "mac_roman", "cp850", "utf-8"):
        saved = name.encode(page, "replace")
        for each in (saved, saved.replace(b"?", b"_")):
            forms |= {each.decode("cp1252", "replace"), each.decode("mac_roman")}
    return forms


def read_stream(stream: BinaryIO, name: object, limit: int, encoding: Encoding | None = None) -> str:
    """Read and decode a whole stream, and raise a fault if it has more than `limit` bytes."""
    try:
        data = stream.read(limit + 1)
    except OSError as error:
        raise system_fault(name, error) from None
    if len(data) > limit:
        raise bad_file(name, "file.too_big", megabytes=limit // MEGABYTE)
    return text_stream(io.BytesIO(data).read, name, encoding).read()


def read_text(path: Path, limit: int) -> str:
    """Read and decode a whole file, and raise a fault if it has more than `limit` bytes."""
    with open_bytes(path) as stream:
        is_ours = Path(os.path.abspath(path)).is_relative_to(bundled())
        return read_stream(stream, path, limit, Encoding("utf-8") if is_ours else None)


def split_lines(text: str) -> list[str]:
    # Not str.splitlines, which also splits at U+2028 and so miscounts an editor's lines.
    return re.split(r"\r\n|\r|\n", text)


def order_lines(text: str) -> list[str]:
    """List a script's lines, without the empty ones and the comments."""
    return [line for line in split_lines(text) if line.strip() and not line.lstrip().startswith("#")]
