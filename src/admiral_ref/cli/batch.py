"""`batch`: a sheet of shots."""

import sys
from contextlib import ExitStack, nullcontext
from itertools import chain
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from admiral_ref.analysis.batch import Batch
from admiral_ref.cli.options import NoRoll, Out, Seed
from admiral_ref.cli.output import REFUSED, Output, progress_bar
from admiral_ref.files.definitions.library import Library, library_for, sources_in_force
from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.text import open_bytes
from admiral_ref.files.io.usage import same_file
from admiral_ref.files.sheets.sheet import Dialect, excel_dialect, with_decimal_mark
from admiral_ref.files.sheets.sheet_io import names_a_workbook, open_sheet, write_sheet
from admiral_ref.files.sheets.shot_sheet import COLUMNS, NEEDED, RUNNING_COLUMNS, header_warnings
from admiral_ref.files.writer import writing
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.blocks import Line, harmless
from admiral_ref.views.rulings import refusal_lines, ruling_lines
from admiral_ref.views.terminal.batch import (
    NUMERIC_INPUTS,
    NUMERIC_RESULTS,
    Rows,
    filled_rows,
    rows_as_json,
    totals_rows,
    write_json,
)


def batch_command(
    out: Output,
    given: Sources,
    shots: Annotated[str, typer.Argument(help="A CSV file or a workbook, or - for standard input.")] = "-",
    output: Out = None,
    seed: Seed = None,
    no_roll: NoRoll = False,
    running: Annotated[
        bool, typer.Option("--running", help="Take the rows as one battle: each ship keeps her damage.")
    ] = False,
    totals: Annotated[bool, typer.Option("--totals", help="Give a row for each ship, in place of the shots.")] = False,
) -> None:
    """Resolve a sheet of shots, each by itself or all as one battle."""
    library, seed = library_for(given), fresh_seed(seed, size=4)
    with ExitStack() as stack:
        # The output is swapped in last, after the sheet is closed: it may be that very file.
        outer = stack.enter_context(ExitStack())
        source = sys.stdin.buffer if shots == "-" else stack.enter_context(open_bytes(Path(shots)))
        with nullcontext() if shots == "-" else expecting(Path(shots), "shots"):
            columns = RUNNING_COLUMNS if running else COLUMNS
            sheet = open_sheet(source, "<stdin>" if shots == "-" else shots, columns, NEEDED)
        batch = Batch(sheet, library, seed, may_roll=not no_roll, running=running, totals=totals)
        # Only a workbook can hold the totals without losing its shots.
        keeps_shots = not out.as_json and (not totals or (sheet.is_workbook and names_a_workbook(output)))
        in_place = bool(output and keeps_shots and shots != "-" and same_file(shots, output))
        sink = sys.stdout.buffer
        if output:
            file = writing(output, "json" if out.as_json else "shots", "anything" if in_place else "its kind")
            sink = outer.enter_context(file)
        out.notices(header_warnings(sheet, batch.results, titles_kept=in_place))
        measurable = shots != "-" and source.seekable() and not sheet.is_workbook
        size = Path(shots).stat().st_size if measurable else None
        bar = progress_bar(out, out.voice("batch.progress"), size, wanted=bool(output) or not sys.stdout.isatty())
        advance = stack.enter_context(bar)
        rows = batch.rows(lambda: advance(source.tell() if size else batch.count))
        out.json_begun = output is None
        if out.as_json:
            write_json(batch.totals_after(rows) if totals else rows_as_json(batch, rows), sink)
        else:
            _write_results(out, batch, rows, sink, output, in_place=in_place, totals=totals)
    _report(out, batch, library, seed)
    if output:
        out.written(output)
    raise typer.Exit(REFUSED if batch.bad else 0)


def _report(out: Output, batch: Batch, library: Library, seed: int) -> None:
    """Print on standard error the warnings, the first few errors and the count of rows."""
    out.notices(batch.rules.warnings())
    rolled, name = batch.rules.has_rolled, batch.sheet.name
    summary = out.voice("batch.rolled" if rolled else "batch.done", rows=batch.count, bad=batch.bad, seed=seed)
    if batch.bad or rolled or out.errors.is_terminal or library.sources.config:
        errors = (
            each for line, error in batch.first_errors for each in refusal_lines(out.voice, error, f"{name}:{line}")
        )
        out.warn([*errors, Line(summary), *ruling_lines(out.voice, sources_in_force(library.rules, library.sources))])


def _write_results(
    out: Output, batch: Batch, rows: Rows, sink: BinaryIO, output: Path | None, *, in_place: bool, totals: bool
) -> None:
    """Write the filled rows or the totals, in the form that suits the screen, a new file or the user's own sheet."""
    sheet, dialect = batch.sheet, batch.sheet.dialect
    on_screen = output is None and sys.stdout.isatty()
    filled = filled_rows(out.voice, batch, rows, in_any_letters=on_screen or names_a_workbook(output))
    by_ship = totals_rows(batch, rows, in_any_letters=on_screen or names_a_workbook(output)) if totals else None
    if in_place and sheet.is_workbook:
        from admiral_ref.files.sheets.workbook.reader import Worksheet
        from admiral_ref.files.sheets.workbook.writer import write_filled_workbook

        assert isinstance(sheet, Worksheet)
        ours = [batch.columns[name] for name in (*batch.dice_columns, *batch.results)]
        write_filled_workbook(sink, sheet, filled, ours, by_ship)
        return
    if by_ship and not names_a_workbook(output):
        filled, by_ship = by_ship, None
    if in_place:
        filled = chain(sheet.above, filled)
    elif on_screen:
        dialect = Dialect(dialect.delimiter)
        filled = ([harmless(cell) for cell in row] for row in filled)
    elif output and sheet.is_workbook and not names_a_workbook(output):
        dialect = excel_dialect(out.voice.language)
        filled = (with_decimal_mark(row, out.voice("decimal_mark")) for row in filled)
    numeric = {at for name, at in batch.columns.items() if name in (*NUMERIC_INPUTS, *NUMERIC_RESULTS)}
    write_sheet(sink, output, dialect, filled, numeric, by_ship)
