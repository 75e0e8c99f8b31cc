"""The files that one command has read, which it must not write over, and what it has to say about them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from admiral_ref.files.io.faults import Fault


class Usage:
    def __init__(self) -> None:
        self.inputs: set[str] = set()
        self._notices: list[Fault] = []
        self._told = 0

    def notice(self, notice: Fault) -> None:
        """Keep a notice unless it is kept already, since a file may be read more than once."""
        if notice not in self._notices:
            self._notices.append(notice)

    def fresh_notices(self) -> list[Fault]:
        """Return the notices that have come since the last call."""
        fresh, self._told = self._notices[self._told :], len(self._notices)
        return fresh


_CURRENT: ContextVar[Usage | None] = ContextVar("usage", default=None)


@contextmanager
def recording_usage() -> Iterator[Usage]:
    """Yield a new `Usage`, which collects the files read and the notices given within the block."""
    usage = Usage()
    token = _CURRENT.set(usage)
    try:
        yield usage
    finally:
        _CURRENT.reset(token)


def note_input(path: Path) -> None:
    if usage := _CURRENT.get():
        usage.inputs.add(os.path.abspath(path))


def give_notice(notice: Fault) -> None:
    """Keep a warning about a file for the current command to show."""
    if usage := _CURRENT.get():
        usage.notice(notice)


def is_input(path: Path) -> bool:
    """Say whether the current command has read this file, under any of its names."""
    usage = _CURRENT.get()
    return any(same_file(each, path) for each in (usage.inputs if usage else ()))


def same_file(one: str | Path, other: str | Path) -> bool:
    """Say whether two paths lead to one file. Return False if either is missing or cannot be examined."""
    with suppress(OSError, ValueError):
        return os.path.samefile(one, other)
    return False
