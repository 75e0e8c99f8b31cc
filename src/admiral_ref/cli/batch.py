"""`batch`: a sheet of shots."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from admiral_ref.analysis.batch import Batch
from admiral_ref.cli.options import Json, Lang, NoRoll, Out, Rules, Seed, Ships
from admiral_ref.cli.output import REFUSED, Output
from admiral_ref.cli.progress import progress_bar
from admiral_ref.files.library import given_sources, in_force, library_for
from admiral_ref.files.sheet import Sheet
from admiral_ref.files.shot_sheet import COLUMNS, NEEDED, header_warnings
from admiral_ref.files.text import open_bytes, replacing
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.views.batch import Rows, write_json, write_sheet
from admiral_ref.views.blocks import Line
from admiral_ref.views.rulings import fault_text, refusal_lines, ruling_lines

_BAD_ROWS_SHOWN = 5
_ROWS_PER_UPDATE = 2000


def batch_command(
    shots: Annotated[str, typer.Argument(help="A CSV file, or - for standard input.")] = "-",
    output: Out = None,
    seed: Seed = None,
    no_roll: NoRoll = False,
    rules: Rules = None,
    ships: Ships = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Resolve a sheet of independent shots: a row in, a row out."""
    with Output(lang, as_json) as out:
        library, seed = library_for(given_sources(rules, ships or ())), fresh_seed(seed, size=4)
        with ExitStack() as stack:
            # The output is entered first and so swapped in last: it may be the very file that is being read.
            if output:
                out.guard(output)
            sink = stack.enter_context(replacing(output)) if output else sys.stdout.buffer
            source = sys.stdin.buffer if shots == "-" else stack.enter_context(open_bytes(Path(shots)))
            sheet = Sheet(source, "<stdin>" if shots == "-" else shots, COLUMNS, NEEDED)
            batch = Batch(sheet, library, seed, may_roll=not no_roll)
            out.warn(Line(fault_text(out.voice, each), "yellow") for each in header_warnings(sheet))
            size = Path(shots).stat().st_size if shots != "-" and source.seekable() else None
            bar = progress_bar(out, out.voice("batch.progress"), size, wanted=bool(output) or not sys.stdout.isatty())
            tally = _Tally(out, batch, source if size else None, stack.enter_context(bar))
            out.json_begun = output is None
            if as_json:
                write_json(batch, tally.rows(), sink)
            else:
                write_sheet(out.voice, batch, tally.rows(), sink)
        summary = out.voice(
            "batch.rolled" if tally.rolled else "batch.done", rows=tally.count, bad=tally.bad, seed=seed
        )
        if tally.bad or tally.rolled or out.errors.is_terminal or library.sources.config:
            out.warn(
                [*tally.refusals, Line(summary), *ruling_lines(out.voice, in_force(library.rules, library.sources))]
            )
        if output:
            out.written(output)
    raise typer.Exit(REFUSED if tally.bad else 0)


class _Tally:
    """Counts the rows on their way to the output."""

    def __init__(self, out: Output, batch: Batch, source: BinaryIO | None, advance: Callable[[int], None]) -> None:
        self.out, self.batch, self.source, self.advance = out, batch, source, advance
        self.count = self.bad = 0
        self.rolled = False
        self.refusals: list[Line] = []

    def rows(self) -> Rows:
        sheet = self.batch.sheet
        for self.count, pair in enumerate(self.batch.rows(), 1):  # noqa: B020
            result = pair[1]
            if isinstance(result, Refusal):
                self.bad += 1
                if self.bad <= _BAD_ROWS_SHOWN:
                    self.refusals += refusal_lines(self.out.voice, result, f"{sheet.name}:{sheet.line}")
            elif result.rolled or result.rolled_crit:
                self.rolled = True
            if not self.count % _ROWS_PER_UPDATE:
                self.advance(self.source.tell() if self.source else self.count)
            yield pair
