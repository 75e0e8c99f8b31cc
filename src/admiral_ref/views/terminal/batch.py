"""A batch's results, written as they come: as the rows of a sheet, or as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, BinaryIO

from admiral_ref.files.sheets.shot_sheet import FURTHER_DICE, INPUTS, RESULTS
from admiral_ref.orders.numbers import read_number
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.views.blocks import in_ascii
from admiral_ref.views.rulings import refusal_text
from admiral_ref.views.voice import Voice, voice_of

if TYPE_CHECKING:
    from admiral_ref.analysis.batch import Batch, Resolved
    from admiral_ref.json_shapes import BatchResultData

Rows = Iterable[tuple[list[str], "Resolved | Refusal"]]
NUMERIC_INPUTS = ("range", "roll", "crit", "speed", "target_speed", "mod")


def filled_rows(voice: Voice, batch: Batch, rows: Rows, *, in_any_letters: bool) -> Iterator[list[str]]:
    """Yield the header, and then each row with its results filled in."""
    roll, crit, total, severity, damage, critical, error = (batch.columns[name] for name in ("roll", "crit", *RESULTS))
    # Without a mark, the user's program may take UTF-8 for a code page. Only ASCII reads the same in both.
    is_marked = batch.sheet.dialect.encoding.name.startswith(("utf-8-sig", "utf-16", "utf-32"))
    spelt = str if in_any_letters or is_marked or batch.sheet.is_workbook else in_ascii
    yield batch.header
    for row, result in rows:
        if isinstance(result, Refusal):
            row[total] = row[severity] = row[damage] = row[critical] = ""
            row[error] = spelt(_refusal_code_and_text(voice, result))
        else:
            rolled, rolled_crit, points, row[severity], hull, name, further = result
            if further:
                row[batch.columns[FURTHER_DICE]] = further
            if rolled:
                row[roll] = str(rolled)
            if rolled_crit:
                row[crit] = str(rolled_crit)
            row[total], row[damage], row[critical], row[error] = f"{points}", f"{hull}", spelt(name) if name else "", ""
        yield row


def write_json(batch: Batch, rows: Rows, stream: BinaryIO) -> None:
    """Write the rows and their results to the stream as one JSON array, as they come."""
    names = {index: name for name, index in batch.columns.items()}
    keys: list[str] = []
    for index, header in enumerate(batch.header):
        key = names.get(index) or header.strip()
        taken = key in keys or (index not in names and key in batch.columns)
        keys.append(key if key and not taken else f"{key or 'column'}_{index + 1}")
    opening = b"["
    try:
        for row, result in rows:
            stream.write(opening + b"\n" + json.dumps(_row_as_json(keys, row, result)).encode())
            opening = b","
    finally:
        stream.write(b"[]\n" if opening == b"[" else b"\n]\n")


def _row_as_json(keys: list[str], row: list[str], result: Resolved | Refusal) -> dict[str, Any]:
    """Return a row's cells and its result as one JSON object, with figures as numbers and any dice that we rolled."""
    data: dict[str, Any] = dict(zip(keys, row, strict=True))
    for name in INPUTS:
        if name in data:
            number = read_number(data[name]) if name in NUMERIC_INPUTS else None
            if number is None:
                data[name] = data[name].strip() or None
            else:
                data[name] = int(number) if name != "range" and number.is_integer() else number
    if not isinstance(result, Refusal):
        data |= {"roll": result.rolled or data["roll"], "crit": result.rolled_crit or data["crit"]}
        data |= {FURTHER_DICE: result.further} if result.further else {}
    return data | _result_as_json(result)


def _result_as_json(result: Resolved | Refusal) -> BatchResultData:
    """Return a shot's result as JSON. A refused row has None for each figure, and its error in English."""
    if isinstance(result, Refusal):
        error = _refusal_code_and_text(voice_of("en"), result)
        return {"total": None, "severity": None, "damage": None, "critical": None, "error": error}
    return {
        "total": result.total,
        "severity": result.severity,
        "damage": result.damage,
        "critical": result.critical,
        "error": None,
    }


def _refusal_code_and_text(voice: Voice, refusal: Refusal) -> str:
    return f"{refusal.code}: {refusal_text(voice, refusal)}"
