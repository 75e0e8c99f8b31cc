"""What is wrong with a file, and where."""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Fault(NamedTuple):
    file: str
    line: int  # 0 for the file as a whole
    key: str
    figures: dict[str, Any]


class BadFile(Exception):
    """A file that cannot be used, with all the faults that one reading found."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: (fault.file, fault.line))


def bad_file(file: object, key: str, line: int = 0, /, **figures: Any) -> BadFile:
    return BadFile([Fault(str(file), line, key, figures)])


def system_fault(file: object, error: OSError, key: str = "file.unreadable") -> BadFile:
    if isinstance(error, FileNotFoundError) and key == "file.unreadable":
        key = "file.missing"
    return bad_file(file, key, reason=error.strerror or str(error))
