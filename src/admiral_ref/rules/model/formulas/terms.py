"""The parts of a formula. Each gives its value for some figures, or the exact chance of every value."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import ceil, prod
from typing import Any, NamedTuple

from admiral_ref.rules.facts.formulas import TooManyCases
from admiral_ref.rules.model.settings import Dice, ways_to_roll

Value = Any  # a whole number, a `Fraction`, a yes or no, or a word. Reading a formula checks that they fit
Figures = Mapping[str, Value]
Chances = dict[Value, Fraction]
MOST_CASES = 100_000  # about half a second's work


class Working:
    """Where one formula gets its dice, with what its dice and tables came to."""

    def __init__(self, throw: Callable[[Dice], int]) -> None:
        self.throw = throw
        self.seen: dict[Term, Value] = {}


class Term:
    parts: tuple["Term", ...] = ()
    is_word = False
    is_whole = True
    dice = 0  # the most that it can throw

    def value(self, figures: Figures, working: Working | None) -> Value:
        """Return the term's value. `working` may be None only if it throws no dice."""
        raise NotImplementedError

    def chances(self, figures: Figures) -> Chances:
        """Return each value that the term can have, with its chance."""
        return self._chances_with_dice(figures) if self.dice else {self.value(figures, None): Fraction(1)}

    def _chances_with_dice(self, figures: Figures) -> Chances:
        """Return each value with its chance, for a term that throws dice."""
        raise NotImplementedError

    def walk(self) -> Iterator["Term"]:
        """Yield the term and all those within it."""
        yield self
        for part in self.parts:
            yield from part.walk()


def _cases(spreads: list[Chances]) -> Iterator[tuple[list[Value], Fraction]]:
    """Yield each combination of the values of terms that share no die, with its chance. Refuse too many."""
    if prod(map(len, spreads)) > MOST_CASES:
        raise TooManyCases()
    for case in product(*(each.items() for each in spreads)):
        yield [value for value, _ in case], prod((chance for _, chance in case), start=Fraction(1))


class Constant(Term):
    def __init__(self, number: Value) -> None:
        self.number, self.is_whole = number, isinstance(number, int)

    def value(self, figures: Figures, working: Working | None) -> Value:
        return self.number


class Word(Constant):
    """A word in quotes. `forms` has it as it was typed, and as we spell it."""

    is_word = True

    def __init__(self, meaning: str, typed: str) -> None:
        self.number, self.forms = meaning, frozenset((meaning, typed))


class Figure(Term):
    def __init__(self, name: str, *, is_word: bool, is_whole: bool) -> None:
        self.name, self.is_word, self.is_whole = name, is_word, is_whole

    def value(self, figures: Figures, working: Working | None) -> Value:
        return figures[self.name]


class Throw(Term):
    def __init__(self, thrown: Dice) -> None:
        self.thrown, self.dice = thrown, thrown.number

    def value(self, figures: Figures, working: Working | None) -> Value:
        assert working
        working.seen[self] = total = working.throw(self.thrown)
        return total

    def _chances_with_dice(self, figures: Figures) -> Chances:
        every = self.thrown.faces**self.thrown.number
        return {total: Fraction(ways, every) for total, ways in ways_to_roll(self.thrown).items()}


class Operation(Term):
    """A function of one term or of two, such as `up` or `+`."""

    def __init__(self, function: Callable[..., Value], *parts: Term, is_whole: bool = True) -> None:
        self.function, self.parts, self.is_whole = function, parts, is_whole
        self.dice = sum(part.dice for part in parts)
        self._first, self._second = parts[0], parts[1] if len(parts) > 1 else None

    def value(self, figures: Figures, working: Working | None) -> Value:
        if self._second is None:
            return self.function(self._first.value(figures, working))
        return self.function(self._first.value(figures, working), self._second.value(figures, working))

    def _chances_with_dice(self, figures: Figures) -> Chances:
        found: Chances = {}
        spreads = [self._first.chances(figures)]  # with no comprehension, which would make a long sum too deep
        if self._second:
            spreads.append(self._second.chances(figures))
        for values, chance in _cases(spreads):
            result = self.function(*values)
            found[result] = found.get(result, 0) + chance
        return found


class Choice(Term):
    """`if`, and so `and` and `or`. Only the branch that is taken is worked."""

    def __init__(self, condition: Term, if_so: Term, if_not: Term) -> None:
        self.parts = self._condition, self._if_so, self._if_not = condition, if_so, if_not
        self.is_word, self.is_whole = if_so.is_word, if_so.is_whole and if_not.is_whole
        self.dice = sum(part.dice for part in self.parts)

    def value(self, figures: Figures, working: Working | None) -> Value:
        branch = self._if_so if self._condition.value(figures, working) else self._if_not
        return branch.value(figures, working)

    def _chances_with_dice(self, figures: Figures) -> Chances:
        odds = self._condition.chances(figures).items()
        return _mixed([(self._if_so if holds else self._if_not, chance) for holds, chance in odds], figures)


class NoRow(Exception):
    """A table has no row for this figure or word."""


class Row(NamedTuple):
    """A row of a table, for a span of numbers or else for some spellings of a word."""

    low: Value
    high: Value
    words: frozenset[str]
    cell: "Term | Table"


class Table:
    """Rows of numbers, lowest first, or rows of words."""

    def __init__(self, rows: list[Row]) -> None:
        self.has_words = bool(rows[0].words)
        self.rows = rows if self.has_words else sorted(rows, key=lambda row: row.high)
        cells = [row.cell for row in rows]
        inner = cells[0].keys_are_words if isinstance(cells[0], Table) else ()
        self.keys_are_words: tuple[bool, ...] = (self.has_words, *inner)  # for each figure that it is read by
        self.dice: int = max(cell.dice for cell in cells)
        self.is_whole: bool = all(cell.is_whole for cell in cells)

    def cell_for(self, key: Value) -> "Term | Table":
        """Return the cell of that figure or word, or raise `NoRow`. The end rows cover all the figures beyond them."""
        if self.has_words:
            row = next((row for row in self.rows if key in row.words), None)
        else:
            row = next((row for row in self.rows if key <= row.high), self.rows[-1])
            met = ceil(key) if isinstance(row.low, int) and isinstance(row.high, int) else key
            row = row if met >= row.low or row is self.rows[0] else None
        if row is None:
            raise NoRow(key)
        return row.cell


class Lookup(Term):
    def __init__(self, table: Table, *keys: Term) -> None:
        self.table, self.parts, self.is_whole = table, keys, table.is_whole
        self.dice = table.dice + sum(key.dice for key in keys)

    def value(self, figures: Figures, working: Working | None) -> Value:
        found = self._cell([key.value(figures, working) for key in self.parts]).value(figures, working)
        if working:
            working.seen[self] = found
        return found

    def _chances_with_dice(self, figures: Figures) -> Chances:
        cases = _cases([key.chances(figures) for key in self.parts])
        return _mixed([(self._cell(keys), chance) for keys, chance in cases], figures)

    def _cell(self, keys: list[Value]) -> Term:
        found: Any = self.table
        for key in keys:
            found = found.cell_for(key)
        assert isinstance(found, Term)
        return found


def _mixed(branches: list[tuple[Term, Fraction]], figures: Figures) -> Chances:
    """Return the chance of each value, when each of these terms is worked with some chance."""
    taken: dict[Term, Fraction] = {}
    for term, chance in branches:
        taken[term] = taken.get(term, 0) + chance
    found: Chances = {}
    for term, chance in taken.items():
        for value, share in term.chances(figures).items():
            found[value] = found.get(value, 0) + chance * share
    return found


def exact(number: float | str | Fraction) -> int | Fraction:
    """Return the number as it would be written, to six decimals: a whole number if it is one, or else a fraction."""
    if isinstance(number, float):
        number = round(number, 6)
        return int(number) if number.is_integer() else Fraction(round(number * 10**6), 10**6)
    fraction = Fraction(number)
    return fraction.numerator if fraction.denominator == 1 else fraction
