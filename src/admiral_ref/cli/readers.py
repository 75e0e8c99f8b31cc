"""Where typed lines come from: a plain stream here, or the full prompt in `terminal_reader`."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from getpass import getpass

from admiral_ref.cli.output import Output
from admiral_ref.files.faults import bad_file
from admiral_ref.files.text import LARGEST_SCRIPT, MEGABYTE, mend, wide_or_marked
from admiral_ref.orders.writing import shown
from admiral_ref.views.blocks import Line

Completions = Callable[[str], Iterable[str]]
Panel = Callable[[int], Sequence[Line]]


class Reader:
    """A plain line reader. `read` raises EOFError at the end, and KeyboardInterrupt on Ctrl-C."""

    def __init__(self, out: Output) -> None:
        self.out = out
        self.interactive = sys.stdin.isatty()
        self._pushed_back: list[str] = []
        self._peeked: str | None = None
        self._lines: io.TextIOWrapper | None = None

    def read(
        self, prompt: str, *, panel: Panel | None = None, completions: Completions | None = None, hidden: bool = False
    ) -> str:
        """`panel` makes the lines to show above the prompt, for a given width."""
        if self._pushed_back:
            return self._pushed_back.pop()
        line = self._read(prompt, panel, completions, hidden) if self._peeked is None else self._peeked
        self._peeked = None
        if not self.echoes:
            self.out.show([Line(prompt + ("..." if hidden else shown(line)), "dim")])
        return line

    def peek(self) -> str:
        """The next line of a pipe, which stays to be read. At the end it is empty."""
        if not self._pushed_back and self._peeked is None:
            with suppress(EOFError):
                self._peeked = self._read("", None, None, False)
        return self._pushed_back[-1] if self._pushed_back else self._peeked or ""

    @property
    def echoes(self) -> bool:
        """Whether what was typed stays on the screen by itself."""
        return self.interactive

    def push_back(self, line: str) -> None:
        """The answer to a question turned out to be the next order."""
        self._pushed_back.append(line)

    @property
    def has_next(self) -> bool:
        """Whether an order is waiting that was typed at a question."""
        return bool(self._pushed_back)

    def remember(self, lines: Iterable[str]) -> None:
        """Lines for the up arrow, where there is one."""

    def _read(self, prompt: str, panel: Panel | None, completions: Completions | None, hidden: bool) -> str:
        if self.interactive:
            self.out.show(panel(self.out.console.width) if panel else ())
            return getpass(prompt) if hidden else input(prompt)
        if self._lines is None:
            stream = sys.stdin.buffer
            head = stream.peek(200) if isinstance(stream, io.BufferedReader) else b""
            self._lines = io.TextIOWrapper(stream, wide_or_marked(head, "<stdin>") or "utf-8", "surrogateescape")
        line = self._lines.readline(LARGEST_SCRIPT)
        if len(line) == LARGEST_SCRIPT:
            raise bad_file("<stdin>", "file.too_big", megabytes=LARGEST_SCRIPT // MEGABYTE)
        if not line:
            raise EOFError
        return mend(line).rstrip("\n")


def open_reader(out: Output) -> Reader:
    # On a pipe, prompt_toolkit loses an unfinished last line and reads CRLF as two Enters.
    if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
        from admiral_ref.cli.terminal_reader import TerminalReader

        return TerminalReader(out)
    return Reader(out)
