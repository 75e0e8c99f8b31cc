"""The one way in which a file is written: whole or not at all, and never over what should not be lost."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, Literal

from admiral_ref.files.io.faults import FileKind, bad_file, system_fault
from admiral_ref.files.io.text import is_file
from admiral_ref.files.io.usage import is_input

# Which file of that name may make way: none, an empty one, one of the same kind too, or one that the caller knows.
Over = Literal["nothing", "empty", "its kind", "anything"]
_SUFFIXES: dict[FileKind, str] = {
    "game": ".jsonl",
    "script": ".orders",
    "page": ".html",
    "chart": ".svg",
    "json": ".json",
    "shots": ".csv, .xlsx",
    "cards": ".yaml, .csv, .xlsx",
}
# Another program would try to open these, and fail.
_OTHER_FORMATS = ".pdf .png .jpg .jpeg .gif .doc .docx .odt .rtf .xls .xlsx .xlsm .xlsb .ods .fods .numbers .pages .zip"


def write_file(path: Path, data: bytes, kind: FileKind, over: Over = "empty") -> None:
    """Write a file whole or not at all. `over` says which existing file it may replace."""
    with writing(path, kind, over) as file:
        file.write(data)


@contextmanager
def writing(path: Path, kind: FileKind, over: Over = "empty") -> Iterator[BinaryIO]:
    """Yield a temporary file that replaces `path` at the end, so that a failure leaves the old one whole."""
    try:
        check_destination(path, kind, over)
        if _is_device(path):
            with open(path, "wb") as device:
                yield device
            return
        # Through a link, which stays a link.
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
        was_there = target.exists()
        try:
            with open(draft, "xb") as file:
                yield file
                file.flush()
                _sync(file.fileno())
            _move_into_place(draft, target, was_there)
        finally:
            with suppress(OSError):
                draft.unlink()
    except FileExistsError:
        raise bad_file(path, "file.exists") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise system_fault(path, error, "file.unwritable") from None


def check_destination(path: Path, kind: FileKind, over: Over = "empty") -> None:
    """Raise a fault if a file of this kind may not be written there. Call it early before long work."""
    suffix, suffixes = path.suffix.lower(), _SUFFIXES.get(kind, ".yaml")
    if "\0" in str(path):
        raise bad_file(path, "file.unwritable", reason="Invalid argument")
    if suffix in _OTHER_FORMATS.split() and suffix not in suffixes.split(", "):
        if suffix == ".pdf" and kind in ("page", "chart"):
            raise bad_file(path, "file.no_pdf", file=path.stem + suffixes)
        raise bad_file(path, "file.wrong_suffix", suffix=suffix, suffixes=suffixes)
    if over == "nothing" and os.path.lexists(path):
        raise bad_file(path, "file.exists")
    if _is_device(path) or not is_file(path):
        return
    if not is_writable(path):
        raise bad_file(path, "file.unwritable", reason="Read-only file")
    if over == "anything" or not path.stat().st_size:
        return
    if is_input(path):
        raise bad_file(path, "file.is_input")
    if over == "empty":
        raise bad_file(path, "file.exists")
    from admiral_ref.files.kinds import kind_of

    if (found := kind_of(path, whole=True)) != kind:
        raise bad_file(path, "file.holds_other", found=f"a {found}")


def unused_name(folder: Path, before: str, after: str) -> Path:
    """Return a path in the folder that is not taken, with the first free number between `before` and `after`."""
    return next(path for number in count(1) if not os.path.lexists(path := folder / f"{before}{number}{after}"))


def is_writable(path: Path) -> bool:
    """Say whether the file's mode allows writing. An administrator could write anyway, against the owner's wish."""
    return bool(path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))


def write_through(file: BinaryIO, data: bytes) -> None:
    """Write to an unbuffered file, all the way to the disk."""
    while data:
        data = data[file.write(data) :]
    _sync(file.fileno())


def _sync(descriptor: int) -> None:
    """Flush an open file all the way to the disk."""
    # On a Mac, fsync stops at the drive's cache. Some drives refuse the fuller one.
    with suppress(ImportError, AttributeError, OSError):
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)  # type: ignore[attr-defined,unused-ignore]
        return
    os.fsync(descriptor)


def _is_device(path: Path) -> bool:
    """Say whether the path is something other than a plain file. /dev/stdout is, even where it leads to one."""
    return (os.path.exists(path) and not is_file(path)) or path.as_posix().startswith(("/dev/std", "/dev/fd/"))


def _move_into_place(draft: Path, target: Path, was_there: bool) -> None:
    """Rename the draft to the target, keeping an old file's permissions. Fail if a new name has since been taken."""
    if was_there:
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
    else:
        # Claim the name, which another program may have taken in the meantime.
        target.touch(exist_ok=False)
    try:
        os.replace(draft, target)
    except OSError:
        if not was_there:
            target.unlink()
        raise
