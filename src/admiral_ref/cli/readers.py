"""Where typed lines come from: a plain stream here, or the full prompt in `terminal_reader`."""

from __future__ import annotations

import io
import os
import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from getpass import getpass
from typing import TYPE_CHECKING, cast

from admiral_ref.cli.output import Output
from admiral_ref.files.io.decoding import text_stream
from admiral_ref.files.io.faults import bad_file
from admiral_ref.files.io.text import LARGEST_SCRIPT, MEGABYTE, order_lines, split_lines
from admiral_ref.messages.replies import NotGiven
from admiral_ref.orders.writing import shown
from admiral_ref.views.blocks import Block, Line, harmless

if TYPE_CHECKING:
    from admiral_ref.cli.terminal_reader import Completions, Panel, TerminalReader


class Reader:
    """A source of typed lines: standard input as it is, or the full prompt if a `terminal` is given."""

    def __init__(self, out: Output, terminal: TerminalReader | None = None) -> None:
        self.out, self._terminal = out, terminal
        self.interactive = sys.stdin.isatty()
        self._pushed_back: list[str] = []
        self._pasted: deque[str] = deque()
        self._peeked: str | None = None
        self._prompt_shown: str | None = None  # on a pipe, where its row is still open
        self._lines: io.TextIOWrapper | None = None
        self.renumber: Callable[[], str] | None = None  # the prompt for an order, once others have given theirs

    def read(
        self, prompt: str, *, panel: Panel | None = None, completions: Completions | None = None, hidden: bool = False
    ) -> str:
        """Read a line, below any lines that `panel` makes. Raise EOFError at the end, KeyboardInterrupt on Ctrl-C.

        A line that was pushed back or peeked at comes first. So does a pasted one, for an order or a figure.
        """
        if self._pushed_back:
            return self._pushed_back.pop()
        if self._peeked is not None:
            line, self._peeked = self._peeked, None
        elif self._pasted and (completions or is_figures(self._pasted[0])):
            # A pasted order is no answer to a question that its writer did not foresee.
            line = self._pasted.popleft()
        else:
            line, *more = self._read_lines(prompt, panel, completions, hidden)
            self._pasted.extendleft(reversed(more))
        # Only what is typed at a plain prompt stays on the screen by itself.
        if self._terminal or not self.interactive:
            if self._prompt_shown != prompt:
                self._end_open_prompt_row()
            self.out.show([Line(("" if self._prompt_shown else prompt) + ("..." if hidden else shown(line)), "dim")])
            self._prompt_shown = None
        return line

    def peek(self, prompt: str) -> str:
        """Return the next line of a pipe and leave it to be read. At the end it is empty."""
        if not self._pushed_back and self._peeked is None:
            with suppress(EOFError):
                self._peeked = self._read_lines(prompt, None, None, False)[0]
            if not is_figures(self._peeked or ""):
                self._end_open_prompt_row()
        return self._pushed_back[-1] if self._pushed_back else self._peeked or ""

    def stop_the_paste(self) -> None:
        """Drop the rest of a paste and list its orders, which were written for a game in which this line stood."""
        if left := [line for line in self._pasted if order_lines(line)]:
            self.out.tell([NotGiven(lines=len(left))])
            self.out.show(Line(shown(line), "yellow", 1) for line in left)
        self._pasted.clear()

    def _read_lines(self, prompt: str, panel: Panel | None, completions: Completions | None, hidden: bool) -> list[str]:
        """Read one line, or all those of a paste. Its empty lines are dropped, so that none counts as Enter."""
        try:
            text = self._read_raw_text(prompt, panel, completions, hidden)
        except (EOFError, KeyboardInterrupt):
            self._end_open_prompt_row()
            raise
        return [line for line in split_lines(text) if line.strip()] or [""]

    def _end_open_prompt_row(self) -> None:
        if self._prompt_shown is not None:
            self._prompt_shown = None
            self.out.show([Line("")])

    def push_back(self, line: str) -> None:
        """Keep a line to be read next, as when the answer to a question turns out to be an order."""
        self._pushed_back.append(line)

    @property
    def has_next(self) -> bool:
        """Say whether an order that was typed at a question is waiting to be read."""
        return bool(self._pushed_back)

    @property
    def has_pasted_order(self) -> bool:
        """Say whether the next line of a paste is waiting, and is no answer."""
        return bool(self._pasted) and not is_figures(self._pasted[0])

    def interject(self, blocks: list[Block]) -> None:
        """Show blocks from any thread, even while a line is being typed."""
        if self._terminal:
            self._terminal.interject(blocks)
        else:
            self.out.show(blocks)

    def remember(self, lines: Iterable[str]) -> None:
        """Put lines in the history behind the up arrow, where there is one."""
        if self._terminal:
            self._terminal.remember(lines)

    def _read_raw_text(self, prompt: str, panel: Panel | None, completions: Completions | None, hidden: bool) -> str:
        """Prompt for text and return it. Raise `EOFError` at the end of input, and refuse a piped line too long."""
        if self._terminal:
            current = self.renumber if panel and self.renumber else lambda: prompt
            return self._terminal.read(current, panel, completions, hidden)
        if self.interactive:
            self.out.show(panel(self.out.console.width) if panel else ())
            return getpass(prompt) if hidden else input(prompt)
        if not (sys.stdin.seekable() or self.out.as_json):
            # A person may be typing into this pipe, as in Git Bash.
            self._prompt_shown = prompt
            print(harmless(prompt), end="", flush=True)
        if self._lines is None:
            # read1 returns what has arrived, where read would wait for a whole block.
            self._lines = text_stream(cast(io.BufferedReader, sys.stdin.buffer).read1, "<stdin>", newline=None)
        line = self._lines.readline(LARGEST_SCRIPT)
        if len(line) == LARGEST_SCRIPT:
            raise bad_file("<stdin>", "file.too_big", megabytes=LARGEST_SCRIPT // MEGABYTE)
        if not line:
            raise EOFError
        return line.rstrip("\n")


class NoReader(Reader):
    """A reader for when there is nobody to ask, which answers every question with Enter."""

    def __init__(self, out: Output) -> None:
        super().__init__(out)
        self.interactive = False

    def read(
        self, prompt: str, *, panel: Panel | None = None, completions: Completions | None = None, hidden: bool = False
    ) -> str:
        return ""


def is_figures(line: str) -> bool:
    """Say whether a line holds only whole numbers, and so can only be dice or another answer."""
    return bool(line.strip()) and all(map(str.isdigit, line.split()))


def open_reader(out: Output) -> Reader:
    """Return a reader with the full prompt on a capable terminal, or else a plain one."""
    # On a pipe, prompt_toolkit loses an unfinished last line and reads CRLF as two Enters.
    if sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown"):
        from admiral_ref.cli.terminal_reader import TerminalReader

        return Reader(out, TerminalReader(out))
    return Reader(out)
