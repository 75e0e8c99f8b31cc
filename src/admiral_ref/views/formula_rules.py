"""An owner's formulas as rules to read, with their tables and card values. A plain game never loads this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from admiral_ref.rules.model.modifiers import UNBOUNDED
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.views.blocks import Grid
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import TableRowData
    from admiral_ref.rules.model.formulas.formula import Formula, WrittenTable


def tables_in(formulas: Iterable[Formula]) -> dict[str, WrittenTable]:
    """Return, by name, the tables that these formulas read."""
    return {name: rows for formula in formulas for name, rows in formula.tables.items()}


def table_lines(voice: Voice, name: str, rows: WrittenTable, keys: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Yield a table's name and its rows as one line. A table of tables has a line for each of those."""
    if isinstance(rows[0][3], str):
        cells = (f"{_row_key_text(voice, *key)} → {cell}" for *key, cell in rows)
        yield f"{name}({', '.join(keys)}, ...)" if keys else name, "; ".join(cells)
        return
    for *key, inner in rows:
        yield from table_lines(voice, name, inner, (*keys, _row_key_text(voice, *key)))


def card_value_text(voice: Voice, default: Formula | None) -> str:
    return voice("rule.card_value", value=default.text) if default else voice("rule.card_value.required")


def owners_grids(voice: Voice, rules: Ruleset) -> list[Grid]:
    """Tabulate the owner's tables, and their card values."""
    mark, yours = voice("column.mark"), voice("mark.yours")
    tables = tables_in(rules.all_formulas).items()
    lines = [[*line, yours] for name, rows in tables for line in table_lines(voice, name, rows)]
    values = [[name, card_value_text(voice, default), yours] for name, default in rules.card_values.items()]
    return [Grid([voice("column.table"), "", mark], lines), Grid([voice("column.card_value"), "", mark], values)]


def tables_cited(voice: Voice, formula: Formula) -> Iterator[tuple[str, str]]:
    """Yield the text and the mark of each table that a formula reads."""
    for name, rows in formula.tables.items():
        for title, cells in table_lines(voice, name, rows):
            yield f"{title}: {cells}", voice("mark.yours")


def table_data(rows: WrittenTable) -> list[TableRowData]:
    """Return a table as JSON. A row of words has no span, and an open end of a span is null."""

    def end(text: str, words: list[str]) -> float | None:
        """Return one end of a row's span, or None if it is unbounded or the row is of words."""
        return None if words or abs(figure := Fraction(text)) >= UNBOUNDED else float(figure)

    return [
        {
            "low": end(low, words),
            "high": end(high, words),
            "words": list(words),
            "cell": cell if isinstance(cell, str) else table_data(cell),
        }
        for low, high, words, cell in rows
    ]


def _row_key_text(voice: Voice, low_text: str, high_text: str, words: list[str]) -> str:
    if words:
        return "/".join(words)
    low, high = float(Fraction(low_text)), float(Fraction(high_text))
    if low <= -UNBOUNDED:
        return voice("table.up_to", high=high)
    if high >= UNBOUNDED:
        return f"{voice.number(low)}+"
    return voice.number(low) if low == high else f"{voice.number(low)}{'..' if low < 0 else '-'}{voice.number(high)}"
