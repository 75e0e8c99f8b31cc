"""Rows that a program gives as mappings, read as a sheet."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from admiral_ref.files.io.faults import bad_file
from admiral_ref.files.sheets.sheet import Sheet, column_key


class MappingSheet(Sheet):
    """A sheet with every column that we know, since any row may bring a key that those before it lacked."""

    def __init__(self, mappings: Iterable[Mapping[Any, Any]], names: dict[str, str]) -> None:
        super().__init__("<rows>", names, ())
        self._take_header(list(dict.fromkeys(names.values())), 0)
        self._mappings = mappings
        self.given: dict[Any, Any] = {}  # the last row read, with our names for the keys that we know

    def rows(self) -> Iterator[list[str]]:
        """Yield each mapping's cells. Raise `BadFile` for a row that is no mapping, or has one column twice."""
        column_of = lru_cache(1000)(lambda key: self._names.get(column_key(str(key)), key))
        for self.line, mapping in enumerate(self._mappings, 1):  # noqa: B020
            if not hasattr(mapping, "items"):
                raise bad_file(self.name, "sheet.not_a_mapping", self.line)
            self.given = {}
            for key, value in mapping.items():
                if (column := column_of(key)) in self.given:
                    first = next(each for each, _ in mapping.items() if column_of(each) == column)
                    raise bad_file(self.name, "sheet.repeated", self.line, first=first, second=key)
                self.given[column] = value
            # `csv.DictReader` keeps the cells beyond its header under None.
            yield [*map(_as_cell, map(self.given.get, self.header)), *map(_as_cell, self.given.pop(None, ()))]


def _as_cell(value: object) -> str:
    """Return a value as a sheet would hold it. NaN is how a data frame gives an empty cell."""
    if value is None or (isinstance(value, float) and value != value):
        return ""
    return ", ".join(map(str, value)) if isinstance(value, list | tuple | set | frozenset) else str(value)
