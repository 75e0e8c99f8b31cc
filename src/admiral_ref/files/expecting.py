"""A file that cannot be read because it is something else is named as what it is, in one line."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from admiral_ref.files.io.faults import BadFile, FileKind, ForeignKind, bad_file


@contextmanager
def expecting(path: Path, wanted: FileKind) -> Iterator[None]:
    """Run a block that reads the file. If it fails and the file is of another kind, raise that fault instead."""
    try:
        yield
    except BadFile as bad:
        # The kind is asked only after a failure, so that a sound file is read once and never turned away.
        if any(fault.file == str(path) for fault in bad.faults):
            require_kind(path, wanted)
        raise


def require_kind(path: Path, wanted: FileKind) -> None:
    """Raise a fault that says what the file is, if it is plainly not of the wanted kind."""
    from admiral_ref.files.kinds import kind_of

    found = kind_of(path)
    is_sheet = wanted in ("shots", "cards")
    if found == "old workbook" and is_sheet:
        raise bad_file(path, "file.old_workbook")
    # A workbook that was cut short looks like any other archive.
    if found not in (wanted, "unknown") and not (is_sheet and found in ("workbook", "archive")):
        needed = "a file that we read" if wanted == "unknown" else f"a {wanted}"
        use = "use of any" if found in get_args(ForeignKind) else f"use of {found}"
        raise bad_file(path, "file.wrong_kind", found=f"a {found}", wanted=needed, use=use)
