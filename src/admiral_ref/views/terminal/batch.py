"""A batch's results, written as they come: as the rows of a sheet, or as JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, BinaryIO

from admiral_ref.files.sheets.shot_sheet import INPUTS, RUNNING_TOTALS, TOTALS
from admiral_ref.orders.numbers import read_number
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.views.blocks import in_ascii
from admiral_ref.views.rulings import refusal_text
from admiral_ref.views.voice import Voice, voice_of

if TYPE_CHECKING:
    from admiral_ref.analysis.batch import Batch
    from admiral_ref.analysis.batch.rows import Resolved
    from admiral_ref.json_shapes import BatchRowData

Rows = Iterable[tuple[list[str], "Resolved"]]
NUMERIC_INPUTS = (
    *("range", "roll", "crit", "speed", "target_speed", "mod"),
    *("attacker_hull", "target_hull", "should_be", "turn"),
)
NUMERIC_RESULTS = ("total", "damage", "hull_left")
_read_number = lru_cache(maxsize=4096)(read_number)


def filled_rows(voice: Voice, batch: Batch, rows: Rows, *, in_any_letters: bool) -> Iterator[list[str]]:
    """Yield the header, and then each row with its results filled in."""
    spelt, places = _spelling(batch, in_any_letters), [batch.columns[name] for name in batch.results]
    together = slice(places[0], places[0] + len(places))
    are_together = places == list(range(together.start, together.stop))

    @lru_cache(maxsize=4096)
    def cells_of(result: Resolved) -> list[str]:
        total, severity, damage, critical, hull_left, error = result
        cells = [f"{total}", severity, f"{damage}", spelt(critical) if critical else ""] if severity else [""] * 4
        if batch.is_running:
            cells.append("" if hull_left is None else f"{hull_left}")
        return [*cells, spelt(_code_and_text(voice, error)) if error else ""]

    yield batch.header
    for row, result in rows:
        if are_together:
            row[together] = cells_of(result)
        else:
            for at, cell in zip(places, cells_of(result), strict=True):
                row[at] = cell
        yield row


def totals_rows(batch: Batch, rows: Rows, *, in_any_letters: bool) -> Iterator[list[str]]:
    """Yield the header of the totals, and then a row for each ship, once all the rows have been read."""
    spelt = _spelling(batch, in_any_letters)
    yield list(RUNNING_TOTALS if batch.is_running else TOTALS)
    for totals in batch.totals_after(rows):
        # A sheet that has accents of its own has shown its encoding.
        as_written = spelt if batch.sheet.dialect.encoding.name == "ascii" else str
        yield [as_written(str(each)) for each in totals.values()]


def _spelling(batch: Batch, in_any_letters: bool) -> Callable[[str], str]:
    """Return the function that spells our words for this sheet."""
    # A sheet that is all ASCII may be opened as UTF-8 or in a code page. Only ASCII reads the same in both.
    is_unicode = batch.sheet.dialect.encoding.name.startswith("utf")
    return str if in_any_letters or is_unicode or batch.sheet.is_workbook else in_ascii


def rows_as_json(batch: Batch, rows: Rows) -> Iterator[dict[str, Any]]:
    """Yield each row's cells and its result as one JSON object, with figures as numbers."""
    names = {index: name for name, index in batch.columns.items()}
    keys: list[str] = []
    for index, header in enumerate(batch.header):
        key = names.get(index) or header.strip()
        taken = key in keys or (index not in names and key in batch.columns)
        keys.append(key if key and not taken else f"{key or 'column'}_{index + 1}")
    inputs = [name for name in INPUTS if name in batch.columns]
    for row, result in rows:
        data: dict[str, Any] = dict(zip(keys, row, strict=True))
        for name in inputs:
            number = _read_number(data[name]) if name in NUMERIC_INPUTS else None
            if number is None:
                data[name] = data[name].strip() or None
            else:
                data[name] = int(number) if name != "range" and number.is_integer() else number
        yield {**data, **_result_as_json(result, batch.is_running)}


def write_json(objects: Iterable[Mapping[str, object]], stream: BinaryIO) -> None:
    """Write the objects to the stream as one JSON array, as they come."""
    opening = b"["
    try:
        for each in objects:
            stream.write(opening + b"\n" + json.dumps(each).encode())
            opening = b","
    finally:
        stream.write(b"[]\n" if opening == b"[" else b"\n]\n")


def _result_as_json(result: Resolved, is_running: bool) -> BatchRowData:
    """Return a row's result as JSON. A refused row has None for each figure, and its error in English."""
    data: BatchRowData = {
        "total": result.total,
        "severity": result.severity,
        "damage": result.damage,
        "critical": result.critical,
        "error": _code_and_text(voice_of("en"), result.error) if result.error else None,
    }
    if is_running:
        data["hull_left"] = result.hull_left
    return data


@lru_cache(maxsize=2048)
def _code_and_text(voice: Voice, refusal: Refusal) -> str:
    """Word a refusal. Many rows may share one, such as that of an unknown ship or a wreck."""
    return f"{refusal.code}: {refusal_text(voice, refusal)}"
