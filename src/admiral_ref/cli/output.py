"""Where a command's words and JSON go, and the exit status when something is refused."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

import typer

from admiral_ref.files.io.faults import BadFile, Fault, FileKind
from admiral_ref.files.io.usage import Usage, recording_usage
from admiral_ref.files.writer import Over, write_file
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.data import error_data, fault_data
from admiral_ref.views.rulings import fault_text, refusal_lines, ruling_lines
from admiral_ref.views.terminal.printing import console_on, draw
from admiral_ref.views.voice import Voice, system_language, voice_of

if TYPE_CHECKING:
    from rich.console import Console

    from admiral_ref.desk.desk import Desk
    from admiral_ref.json_shapes import ErrorData, FileErrorData, Printed

REFUSED, UNREADABLE = 1, 2


class Output:
    """A command's output. In a `with` block it turns a refusal or a bad file into a message and an exit status."""

    def __init__(self, language: str | None, as_json: bool = False) -> None:
        self.voice = voice_of(language or system_language())
        self.as_json = as_json
        self.json_begun = False
        self.rows_below = 1
        self._watching = recording_usage()
        self._usage = Usage()

    @cached_property
    def console(self) -> "Console":
        return console_on(sys.stdout)

    @cached_property
    def errors(self) -> "Console":
        """Return the console on standard error."""
        return console_on(sys.stderr)

    def follow(self, desk: "Desk") -> None:
        """Word positions from now on to suit the game at that desk."""
        # Not through a view, whose lock a server's thread may not wait for while it prints.
        self.voice = self.voice.following(lambda: desk.referee.game if desk.referee else None)

    def show(self, blocks: Iterable[Block]) -> None:
        """Print any new notices, and then the blocks unless the output is JSON."""
        self.notices(())
        if not self.as_json:
            draw(self.console, blocks, self.rows_below)

    def tell(self, facts: Iterable[Fact]) -> None:
        """Word the facts and show them."""
        self.show(ruling_lines(self.voice, facts))

    def warn(self, blocks: Iterable[Block]) -> None:
        """Print the blocks on standard error."""
        if blocks := list(blocks):
            draw(self.errors, blocks)

    def notices(self, more: Iterable[Fault]) -> None:
        """Print on standard error any new warnings about the user's files, and then these."""
        self.warn(Line(fault_text(self.voice, each), "yellow") for each in (*self._usage.fresh_notices(), *more))

    def json(self, data: "Printed | None", *, indent: int | None = 2) -> None:
        """Print the data as JSON on standard output."""
        import json

        # Not through rich, whose wrapping would break it.
        self.json_begun = True
        print(json.dumps(data, indent=indent), flush=True)

    def result(self, data: "Printed | None", wording: Callable[[Voice], Iterable[Block]]) -> None:
        """Print the data if JSON was asked for, or else the blocks that `wording` makes."""
        if self.as_json:
            self.json(data)
        else:
            self.show(wording(self.voice))

    def write_file(
        self, path: Path, text: str, kind: FileKind, over: Over = "its kind", data: "Printed | None" = None
    ) -> None:
        """Write a text file and say so. `over` says what kind of existing file it may replace."""
        write_file(path, text.encode("utf-8", "replace"), kind, over)
        self.written(path, data)

    def written(self, path: Path, data: "Printed | None" = None) -> None:
        """Say that a file has been written. Any `data` is the JSON to print in place of the file's name."""
        self.result(data or {"file": str(path)}, lambda voice: [Line(voice("written", file=str(path)))])

    def fault_lines(self, bad: BadFile) -> list[Line]:
        return [Line(fault_text(self.voice, fault), "red") for fault in bad.faults]

    def __enter__(self) -> "Output":
        self._usage = self._watching.__enter__()
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._watching.__exit__(None, None, None)
        self.notices(())
        data: ErrorData | FileErrorData
        if isinstance(error, KeyboardInterrupt):
            self.warn([Line(self.voice("interrupted"))])
        if isinstance(error, Refusal):
            self.warn(refusal_lines(self.voice, error))
            data, status = error_data(error), REFUSED
        elif isinstance(error, BadFile):
            self.warn(self.fault_lines(error))
            faults = [fault_data(fault) for fault in error.faults]
            data, status = {"code": "bad_file", "message": faults[0]["message"], "faults": faults}, UNREADABLE
        else:
            return
        if self.as_json and not self.json_begun:
            self.json({"error": data})
        raise typer.Exit(status)


@contextmanager
def progress_bar(out: Output, label: str, total: int | None, *, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """Show a progress bar if standard error is a terminal, and yield a function that takes how much is done."""
    if not (wanted and out.errors.is_terminal):
        yield lambda done: None
        return
    from rich.progress import Progress

    with Progress(
        console=out.errors, transient=True, redirect_stdout=False, redirect_stderr=False, refresh_per_second=5
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
