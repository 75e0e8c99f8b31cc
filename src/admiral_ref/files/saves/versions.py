"""The last version that the phones were told, kept beside the game because an older copy may be put in its place."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from admiral_ref.files.saves.seal import MALFORMED

_SIZE = 100


class LastVersion(NamedTuple):
    revision: int
    records: int  # that the saved game then had
    checksum: int  # of all its bytes


def _version_file(game: Path) -> Path:
    return game.with_name(game.name + ".version")


def read_last_version(game: Path) -> LastVersion | None:
    """Read the version last told to the phones. Return None if there is no sound record of it."""
    with suppress(OSError, *MALFORMED), open(_version_file(game), "rb") as file:
        last = LastVersion(**json.loads(file.read(_SIZE)))
        if all(type(each) is int and 0 <= each < 2**32 for each in last):
            return last
    return None


def write_last_version(game: Path, last: LastVersion) -> None:
    """Store the version in place and unflushed, since every order waits for this. A failure stops no order."""
    with (
        suppress(OSError),
        open(_version_file(game), "wb", opener=lambda name, flags: os.open(name, flags & ~os.O_TRUNC, 0o666)) as file,
    ):
        file.write(json.dumps(last._asdict()).ljust(_SIZE - 1).encode() + b"\n")
