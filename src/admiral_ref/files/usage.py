"""The files that one command has read, which it must not write over, and what it has to say about them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from admiral_ref.files.faults import Fault


class Usage:
    def __init__(self) -> None:
        self.inputs: set[str] = set()
        self._notices: list[Fault] = []
        self._told = 0

    def notice(self, notice: Fault) -> None:
        """A file may be read more than once, and is spoken of once."""
        if notice not in self._notices:
            self._notices.append(notice)

    def fresh_notices(self) -> list[Fault]:
        fresh, self._told = self._notices[self._told :], len(self._notices)
        return fresh


_CURRENT: ContextVar[Usage | None] = ContextVar("usage", default=None)


@contextmanager
def watching() -> Iterator[Usage]:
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
    if usage := _CURRENT.get():
        usage.notice(notice)


def is_input(path: Path) -> bool:
    """Under any of its names."""
    usage = _CURRENT.get()
    return any(same_file(each, path) for each in (usage.inputs if usage else ()))


def same_file(one: str | Path, other: str | Path) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samefile(one, other)
    return False
