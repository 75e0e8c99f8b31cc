"""`batch` as a function."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, overload

from admiral_ref.analysis.batch import Batch
from admiral_ref.api.arguments import FileOrMapping, Ships, sources_of
from admiral_ref.api.errors import public_errors
from admiral_ref.files.definitions.library import library_for
from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.text import open_bytes
from admiral_ref.files.sheets.mapping_sheet import MappingSheet
from admiral_ref.files.sheets.sheet import Sheet
from admiral_ref.files.sheets.sheet_io import open_sheet
from admiral_ref.files.sheets.shot_sheet import COLUMNS, NEEDED, RUNNING_COLUMNS, TIME_DICE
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
        library = library_for(sources_of(rules, ships))
        _ = library.rules, library.catalogue  # so that their faults come now, and not at the first row

    def results() -> Iterator[Mapping[str, Any]]:
        with public_errors(), ExitStack() as stack:
            sheet = _open(rows, RUNNING_COLUMNS if running else COLUMNS, stack)
            batch = Batch(sheet, library, fresh_seed(seed), may_roll=not no_roll, running=running, totals=totals)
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
    return {key: row.get(key, value) for key, value in sheet.given.items()} | {name: row[name] for name in added}
