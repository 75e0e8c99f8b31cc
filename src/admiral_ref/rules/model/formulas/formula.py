"""One formula of a ruleset: its result, its chances, and its working for people to read."""

import operator
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from math import ceil
from typing import Any, Literal, TypeVar

from admiral_ref.rules.facts import formulas as facts
from admiral_ref.rules.model.formulas import terms
from admiral_ref.rules.model.formulas.indexing import tests_for_the_index
from admiral_ref.rules.model.formulas.parsing import Parser
from admiral_ref.rules.model.formulas.terms import Figure, Figures, Term, Value, Working
from admiral_ref.rules.model.settings import LARGEST_NUMBER

T = TypeVar("T")
Gives = Literal["condition", "whole", "count"]  # a count is never below 0
# A table as its file has it. Each row is [low, high, words, cell], and a cell is a formula's text or another table.
WrittenTable = list[list[Any]]
_ONE_MM = 0.1


class Formula:
    """A formula that has been read. It holds all that it needs, so a saved game keeps only these arguments."""

    def __init__(
        self, key: str, gives: Gives, text: str, meanings: Mapping[str, str], tables: Mapping[str, WrittenTable]
    ) -> None:
        """Read the text, or raise `Unreadable`. `key` is its place in the ruleset, such as `guns.total`."""
        self.key, self.gives, self.text, self.meanings, self.tables = key, gives, text, meanings, tables
        parser = Parser(text, meanings, {name: table_of(rows) for name, rows in tables.items()})
        self.root, self._places = parser.read(), parser.places
        self.names = tuple(dict.fromkeys(each.name for each in self.root.walk() if isinstance(each, Figure)))
        self.dice = self.root.dice
        self.may_fail = bool(self.dice or tables or parser.may_overflow_or_divide_by_zero)
        self.index_tests = tests_for_the_index(self.root) if gives == "condition" and not self.may_fail else []

    def result(self, figures: Figures, working: Working | None = None) -> int:
        """Work the formula out as a whole number, or a yes or no. Raise a refusal if these figures have no answer."""
        try:
            return self._finished(self.root.value(figures, working))
        except (ZeroDivisionError, terms.NoRow) as error:
            raise self._refusal(error) from None

    def chances(self, figures: Figures) -> dict[int, Fraction]:
        """Return each result that its dice can give, with its chance. Refuse if any throw leaves it with no answer."""
        found: dict[int, Fraction] = {}
        try:
            for value, chance in self.root.chances(figures).items():
                result = self._finished(value)
                found[result] = found.get(result, 0) + chance
        except (ZeroDivisionError, terms.NoRow) as error:
            raise self._refusal(error) from None
        return found

    def shown(self, figures: Figures, working: Working | None = None) -> list[facts.WorkedPart]:
        """Return the text as it was just worked, in parts: each name, die and table is followed by its figure."""
        parts: list[facts.WorkedPart] = []
        done, seen = 0, working.seen if working else {}
        for start, end, label, term in self._places:
            # A die or a table on a branch that was not taken has no figure.
            if term in seen or not (term.dice or (working and isinstance(term, terms.Lookup))):
                with suppress(terms.NoRow, ZeroDivisionError):
                    value = seen[term] if term in seen else term.value(figures, None)
                    label = "armour" if label == "target_armour" and "armour" not in self.names else label
                    parts.append((self.text[done:start], label, float(value) if isinstance(value, Fraction) else value))
                    done = end
        return [*parts, (self.text[done:], "", None)]

    def limits_of(self, name: str) -> Iterator[float | None]:
        """Yield each value of that figure just beyond which the result may change, or None if it may do so anywhere."""
        for term in self.root.walk():
            for at, part in enumerate(term.parts):
                if isinstance(part, Figure) and part.name == name:
                    yield from _limits(term, at)
        if isinstance(self.root, Figure) and self.root.name == name:
            yield None

    def _finished(self, value: Value) -> int:
        """Turn a raw value into a condition's truth or a figure rounded up, no count below 0. Refuse one too large."""
        if self.gives == "condition":
            return bool(value)
        whole: int = ceil(value)
        if whole < 0 and self.gives == "count":
            return 0
        if not -LARGEST_NUMBER <= whole <= LARGEST_NUMBER:
            raise facts.ResultTooLarge(formula=self.key, text=self.text, limit=LARGEST_NUMBER)
        return whole

    def _refusal(self, error: Exception) -> facts.Unworkable:
        if isinstance(error, terms.NoRow):
            key = error.args[0]  # between two rows, if it is a number
            row = f"{float(key):g}" if isinstance(key, Fraction) else str(key)
            return facts.NoSuchRow(formula=self.key, text=self.text, row=row)
        return facts.DividesByZero(formula=self.key, text=self.text)


# What works out a formula for a rule: the table's dice in a game, or each case in turn for the odds.
Work = Callable[[Formula, Figures], int]


def table_of(rows: WrittenTable) -> terms.Table:
    def cell_of(cell: str | WrittenTable) -> Term | terms.Table:
        return Parser(cell, {}, {}).read() if isinstance(cell, str) else table_of(cell)

    return terms.Table(
        [terms.Row(terms.exact(a), terms.exact(b), frozenset(words), cell_of(cell)) for a, b, words, cell in rows]
    )


def _limits(term: Term, at: int) -> Iterator[float | None]:
    """Yield the limits that a term sets on its part of that index, or None if it does sums with it."""
    if isinstance(term, terms.Lookup):
        tables = [term.table]
        for _ in range(at):
            tables = [row.cell for table in tables for row in table.rows if isinstance(row.cell, terms.Table)]
        yield from (float(row.high) for table in tables for row in table.rows[:-1])
        return
    function = term.function if isinstance(term, terms.Operation) else None
    limit = term.parts[1 - at] if len(term.parts) == 2 else None
    if function not in (operator.lt, operator.le, operator.gt, operator.ge) or not isinstance(limit, terms.Constant):
        yield None
    else:
        is_included = (function in (operator.le, operator.gt)) == (at == 0)
        yield float(min(limit.number, LARGEST_NUMBER)) - (0 if is_included else _ONE_MM)


class _Branch(Exception):
    def __init__(self, chances: dict[int, Fraction]) -> None:
        self.chances = chances


def every_way(rule: Callable[[Work], T]) -> dict[T, Fraction]:
    """Return each outcome of a rule that works out formulas, with its exact chance. Refuse if there are too many."""
    found: dict[T, Fraction] = {}
    paths: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]

    def work(formula: Formula, figures: Figures) -> int:
        """Return the formula's result on this path, or raise `_Branch` where the path has yet to choose one."""
        if not formula.dice:
            return formula.result(figures)
        if (result := next(results, None)) is None:
            raise _Branch(formula.chances(figures))
        return result

    for _ in range(terms.MOST_CASES // 5):
        if not paths:
            return found
        path, chance = paths.pop()
        results = iter(path)
        try:
            outcome = rule(work)
        except _Branch as branch:
            paths += [((*path, result), chance * share) for result, share in branch.chances.items()]
        else:
            found[outcome] = found.get(outcome, 0) + chance
    raise facts.TooManyCases()
