"""Warnings of a table that no formula reads, or that has no row for something that it may be asked."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from math import floor

from admiral_ref.desk.checks.checked_rules import CheckedRules
from admiral_ref.desk.checks.modifiers import meets
from admiral_ref.files.io.faults import Fault
from admiral_ref.files.io.values import key_of
from admiral_ref.rules.model.formulas.formula import Formula, table_of
from admiral_ref.rules.model.formulas.parsing import IsWord
from admiral_ref.rules.model.formulas.terms import Figure, Lookup, NoRow, Table, Term
from admiral_ref.rules.model.ruleset import Ruleset

_ONE_MM = Fraction(1, 10)


def table_warnings(checked: CheckedRules) -> Iterator[Fault]:
    """Yield the warnings, with at most one of each kind for a table."""
    rules = checked.rules
    lacking: dict[str, list[str]] = {}
    gaps: dict[str, tuple[float, float]] = {}
    for formula in rules.all_formulas:
        names = {_shape(table_of(rows)): name for name, rows in formula.tables.items()}
        for lookup in (each for each in formula.root.walk() if isinstance(each, Lookup)):
            name = names[_shape(lookup.table)]
            for table, key, dice in _levels(lookup.table, lookup.parts, tuple(rules.bands)):
                asked = _words_asked(rules, formula, key, dice)
                lacking.setdefault(name, []).extend(
                    word for word in asked if not any(word in row.words for row in table.rows)
                )
                if key != "faces" and (gap := _first_gap(table)):
                    gaps.setdefault(name, gap)
    for name, words in lacking.items():
        if words:
            yield checked.warning(
                f"tables.{name}", "advice.table.lacks", name=name, rows=list(dict.fromkeys(words)), first=words[0]
            )
    for name, (below, above) in gaps.items():
        yield checked.warning(f"tables.{name}", "advice.table.gap", name=name, below=below, above=above)
    used = {name for formula in rules.all_formulas for name in formula.tables}
    for typed, _ in (checked.top["tables"].pairs or ()) if "tables" in checked.top else ():
        if (name := key_of(typed.text or "")) not in used and name != "<<":
            yield checked.warning(f"tables.{name}", "advice.unused.table", name=name)


def _shape(table: Table) -> tuple[object, ...]:
    """Return the keys of a table's rows at every level, by which a look-up is matched with its table's name."""
    return tuple((*row[:3], _shape(row.cell) if isinstance(row.cell, Table) else None) for row in table.rows)


def _levels(table: Table, keys: Sequence[Term], dice: Sequence[int]) -> Iterator[tuple[Table, str, Sequence[int]]]:
    """Yield the table and those within it, each with any name that it is read by and the dice that can reach it."""
    name = keys[0].name if isinstance(keys[0], Figure) else ""
    yield table, name, dice
    for row in table.rows:
        if isinstance(row.cell, Table):
            reaching = [faces for faces in dice if name != "faces" or _cell_for(table, faces) is row.cell]
            yield from _levels(row.cell, keys[1:], reaching)


def _cell_for(table: Table, faces: int) -> object:
    with suppress(NoRow):
        return table.cell_for(faces)
    return None


def _words_asked(rules: Ruleset, formula: Formula, name: str, dice: Sequence[int]) -> list[str]:
    """List the bands or arcs that the formula may look up. One that it names itself is taken to be dealt with."""
    bands = [band.name for faces in dice for band in rules.bands[faces]]
    words = bands if name == "band" else ["beam", "end-on"] if name in ("arc", "target_arc") else []
    named = {form for term in formula.root.walk() if isinstance(term, IsWord) for form in term.word.forms}
    conditions = next((each.when for each in rules.modifiers if formula in each.formulas), ())
    return [word for word in words if word not in named and meets(conditions, {name: word})]


def _first_gap(table: Table) -> tuple[float, float] | None:
    """Return the figures on each side of the first gap between spans. A table of single figures has none."""
    if all(row.low == row.high for row in table.rows):
        return None
    for one, other in pairwise(table.rows):
        # A figure is rounded up before it meets a span of whole numbers.
        is_whole = isinstance(other.low, int) and isinstance(other.high, int)
        if other.low > (floor(one.high) + 1 if is_whole else one.high + _ONE_MM):
            return float(one.high), float(other.low)
    return None
