"""`batch`: a sheet of shots."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from itertools import chain
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from admiral_ref.analysis.batch import Batch, speed_warnings
from admiral_ref.cli.options import NoRoll, Out, Seed
from admiral_ref.cli.output import REFUSED, Output, progress_bar
from admiral_ref.files.definitions.library import library_for, sources_in_force
from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.text import open_bytes
from admiral_ref.files.io.usage import same_file
from admiral_ref.files.sheets.sheet import Dialect, excel_dialect, with_decimal_mark
from admiral_ref.files.sheets.sheet_io import names_a_workbook, open_sheet, write_sheet
from admiral_ref.files.sheets.shot_sheet import COLUMNS, NEEDED, RESULTS, header_warnings
from admiral_ref.files.writer import writing
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.blocks import Line, harmless
from admiral_ref.views.rulings import refusal_lines, ruling_lines
from admiral_ref.views.terminal.batch import NUMERIC_INPUTS, Rows, filled_rows, write_json

_BAD_ROWS_SHOWN = 5
_ROWS_PER_UPDATE = 2000


def batch_command(
    out: Output,
    given: Sources,
    shots: Annotated[str, typer.Argument(help="A CSV file or a workbook, or - for standard input.")] = "-",
    output: Out = None,
    seed: Seed = None,
    no_roll: NoRoll = False,
) -> None:
    """Resolve a sheet of independent shots: a row in, a row out."""
    library, seed = library_for(given), fresh_seed(seed, size=4)
    with ExitStack() as stack:
        # The output is swapped in last, after the sheet is closed: it may be that very file.
        outer = stack.enter_context(ExitStack())
        source = sys.stdin.buffer if shots == "-" else stack.enter_context(open_bytes(Path(shots)))
        with nullcontext() if shots == "-" else expecting(Path(shots), "shots"):
            sheet = open_sheet(source, "<stdin>" if shots == "-" else shots, COLUMNS, NEEDED)
        batch = Batch(sheet, library, seed, may_roll=not no_roll)
        in_place = bool(output and not out.as_json and shots != "-" and same_file(shots, output))
        sink = sys.stdout.buffer
        if output:
            file = writing(output, "json" if out.as_json else "shots", "anything" if in_place else "its kind")
            sink = outer.enter_context(file)
        out.notices(header_warnings(sheet, titles_kept=in_place))
        measurable = shots != "-" and source.seekable() and not sheet.is_workbook
        size = Path(shots).stat().st_size if measurable else None
        bar = progress_bar(out, out.voice("batch.progress"), size, wanted=bool(output) or not sys.stdout.isatty())
        tally = _RowCounter(out, batch, source if size else None, stack.enter_context(bar))
        out.json_begun = output is None
        if out.as_json:
            write_json(batch, tally.rows(), sink)
        else:
            _write_results(out, batch, tally.rows(), sink, output, in_place)
    out.notices(speed_warnings(batch))
    summary = out.voice("batch.rolled" if tally.rolled else "batch.done", rows=tally.count, bad=tally.bad, seed=seed)
    if tally.bad or tally.rolled or out.errors.is_terminal or library.sources.config:
        rules_used = ruling_lines(out.voice, sources_in_force(library.rules, library.sources))
        out.warn([*tally.refusals, Line(summary), *rules_used])
    if output:
        out.written(output)
    raise typer.Exit(REFUSED if tally.bad else 0)


def _write_results(out: Output, batch: Batch, rows: Rows, sink: BinaryIO, output: Path | None, in_place: bool) -> None:
    """Write the filled rows to the sink, in the form that suits the screen, a new file or the user's own sheet."""
    sheet, dialect = batch.sheet, batch.sheet.dialect
    on_screen = output is None and sys.stdout.isatty()
    filled = filled_rows(out.voice, batch, rows, in_any_letters=on_screen or names_a_workbook(output))
    if in_place and sheet.is_workbook:
        from admiral_ref.files.sheets.workbook.reader import Worksheet
        from admiral_ref.files.sheets.workbook.writer import write_filled_workbook

        assert isinstance(sheet, Worksheet)
        write_filled_workbook(sink, sheet, filled, [batch.columns[name] for name in (*batch.dice_columns, *RESULTS)])
        return
    if in_place:
        filled = chain(sheet.above, filled)
    elif on_screen:
        dialect = Dialect(dialect.delimiter)
        filled = ([harmless(cell) for cell in row] for row in filled)
    elif output and sheet.is_workbook and not names_a_workbook(output):
        dialect = excel_dialect(out.voice.language)
        filled = (with_decimal_mark(row, out.voice("decimal_mark")) for row in filled)
    numeric = {at for name, at in batch.columns.items() if name in (*NUMERIC_INPUTS, "total", "damage")}
    write_sheet(sink, output, dialect, filled, numeric)


class _RowCounter:
    """A count of the rows on their way to the output, with the first few refusals."""

    def __init__(self, out: Output, batch: Batch, source: BinaryIO | None, advance: Callable[[int], None]) -> None:
        self.out, self.batch, self.source, self.advance = out, batch, source, advance
        self.count = self.bad = 0
        self.rolled = False
        self.refusals: list[Line] = []

    def rows(self) -> Rows:
        """Yield the batch's rows with their results, counting them and advancing the progress bar."""
        sheet = self.batch.sheet
        for self.count, pair in enumerate(self.batch.rows(), 1):  # noqa: B020
            result = pair[1]
            if isinstance(result, Refusal):
                self.bad += 1
                if self.bad <= _BAD_ROWS_SHOWN:
                    self.refusals += refusal_lines(self.out.voice, result, f"{sheet.name}:{sheet.line}")
            elif result.rolled or result.rolled_crit or result.further:
                self.rolled = True
            if not self.count % _ROWS_PER_UPDATE:
                self.advance(self.source.tell() if self.source else self.count)
            yield pair
