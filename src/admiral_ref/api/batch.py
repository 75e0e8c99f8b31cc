"""`batch` as a function."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, overload

from admiral_ref.analysis.batch import Batch
from admiral_ref.api.arguments import FileOrMapping, Ships, sources_of, yes_or_no
from admiral_ref.api.errors import public_errors
from admiral_ref.files.definitions.library import library_for
from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.text import open_bytes
from admiral_ref.files.sheets.mapping_sheet import MappingSheet
from admiral_ref.files.sheets.sheet import Sheet
from admiral_ref.files.sheets.sheet_io import open_sheet
from admiral_ref.files.sheets.shot_sheet import COLUMNS, FALLBACK_HEADING, NEEDED, RESULTS, RUNNING_COLUMNS, TIME_DICE
from admiral_ref.json_shapes import BatchRowData, TotalsData
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.views.terminal.batch import rows_as_json

Shots = Iterable[Mapping[str, Any]] | str | PathLike[str]


class _Options(TypedDict, total=False):
    running: bool
    seed: int | None
    no_roll: bool
    rules: FileOrMapping | None
    ships: Ships


@overload
def resolve_batch(
    rows: Shots, *, totals: Literal[False] = False, **options: Unpack[_Options]
) -> Iterator[BatchRowData]: ...
@overload
def resolve_batch(rows: Shots, *, totals: Literal[True], **options: Unpack[_Options]) -> Iterator[TotalsData]: ...
def resolve_batch(
    rows: Shots,
    *,
    running: bool = False,
    totals: bool = False,
    seed: int | None = None,
    no_roll: bool = False,
    rules: FileOrMapping | None = None,
    ships: Ships = (),
) -> Iterator[Mapping[str, Any]]:
    """Yield the rows of `admiral batch --json` for these mappings, or for the sheet in that file, as they are read.

    A bad row has its `error`. Raise `FileError` for rules, cards or a sheet that cannot be used.
    """
    with public_errors():
        running, totals = yes_or_no("running", running), yes_or_no("totals", totals)
        may_roll = not yes_or_no("no_roll", no_roll)
        library = library_for(sources_of(rules, ships))
        _ = library.rules, library.catalogue  # so that their faults come now, and not at the first row

    def results() -> Iterator[Mapping[str, Any]]:
        with public_errors(), ExitStack() as stack:
            sheet = _open(rows, RUNNING_COLUMNS if running else COLUMNS, stack)
            batch = Batch(sheet, library, fresh_seed(seed), may_roll=may_roll, running=running, totals=totals)
            if totals:
                yield from batch.totals_after(batch.rows())
            elif isinstance(sheet, MappingSheet):
                yield from (_with_given_keys(row, sheet, batch) for row in rows_as_json(batch, batch.rows()))
            else:
                yield from rows_as_json(batch, batch.rows())

    return results()


def _open(rows: Shots, columns: dict[str, str], stack: ExitStack) -> Sheet:
    if not isinstance(rows, str | PathLike):
        return MappingSheet(rows, columns)
    with expecting(Path(rows), "shots"):
        return open_sheet(stack.enter_context(open_bytes(Path(rows))), rows, columns, NEEDED)


def _with_given_keys(row: dict[str, Any], sheet: MappingSheet, batch: Batch) -> dict[str, Any]:
    """Return the row with the keys that the caller gave it, her own values among them, and those that we add."""
    added = (name for name in (*batch.dice_columns, *batch.results) if name != TIME_DICE or "turn" in sheet.given)
    given = sheet.given
    # A row that has all our results is one of ours, given again.
    hers = () if given.keys() >= set(RESULTS) else given
    keys = {name: FALLBACK_HEADING.format(name) for name in batch.results}
    keys = {name: key for name, key in keys.items() if name in hers or key in given}
    read = {key: _as_read(value, row[key]) for key, value in given.items() if key in row and key not in keys}
    return given | read | {keys.get(name, name): row[name] for name in added}


def _as_read(given: object, cell: object) -> object:
    """Return a cell as the JSON has it, unless that is only the text of the caller's value, such as `True`."""
    return given if isinstance(cell, str) and not isinstance(given, str) else cell
