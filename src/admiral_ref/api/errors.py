"""The two errors that the public functions raise."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from admiral_ref.files.io.faults import BadFile
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.views.data import error_data, fault_data


class Refused(Exception):
    """The order was not carried out, and nothing changed. `code` is stable, and `message` may improve."""

    def __init__(self, code: str, message: str, doubts: Sequence[str] = ()) -> None:
        super().__init__(code, message)
        self.code, self.message, self.doubts = code, message, list(doubts)

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class FileError(Exception):
    """A file could not be read or written. The text has a line for each fault."""


@contextmanager
def public_errors() -> Iterator[None]:
    """Turn a refusal raised in the block into `Refused`, and a bad file into `FileError`."""
    try:
        yield
    except Refusal as refusal:
        raise Refused(**error_data(refusal)) from None
    except BadFile as bad:
        raise FileError("\n".join(fault_data(fault)["message"] for fault in bad.faults)) from None
