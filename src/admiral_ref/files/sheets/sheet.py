"""A sheet with a header and rows, whether it was saved as text or as a workbook."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from admiral_ref.files.io.decoding import Encoding
from admiral_ref.files.io.faults import BadFile, Fault, bad_file
from admiral_ref.orders.names import words_of
from admiral_ref.orders.vocabulary import UNITS_OF_MEASURE

HEADER_WITHIN = 100
WORKBOOK_SUFFIX = ".xlsx"
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how workbooks begin
_MOST_HEADINGS = 1000


class Dialect(NamedTuple):
    delimiter: str = ","
    encoding: Encoding = Encoding("utf-8")
    newline: str = "\n"
    sep_line: bool = False


class TypedCell(str):
    """A workbook's cell as text, which goes back into a workbook as the number or date that it was."""

    value: object

    def __new__(cls, text: str, value: object) -> "TypedCell":
        cell = super().__new__(cls, text)
        cell.value = value
        return cell


class RepeatedColumn(BadFile):
    """A header was found, with this many of our columns, but two of them mean the same."""

    def __init__(self, fault: Fault, columns: int) -> None:
        super().__init__([fault])
        self.columns = columns


def with_decimal_mark(row: list[str], mark: str) -> list[str]:
    """Return the row with this decimal mark in the cells that a workbook held as numbers."""
    return [
        cell.replace(".", mark) if isinstance(cell, TypedCell) and isinstance(cell.value, float) else cell
        for cell in row
    ]


def excel_dialect(language: str) -> Dialect:
    """Return the CSV dialect that Excel in that language opens rightly at a double click."""
    return Dialect(";" if language == "it" else ",", Encoding("utf-8-sig"), "\r\n")


def column_key(header: str) -> str:
    """Normalise a heading to lower-case words joined by underscores, without a unit at the end."""
    words = words_of(re.sub(r"[_\[\]:*?\ufeff\u200b]", " ", header[:100]))
    return "_".join(words[:-1] if len(words) > 1 and words[-1] in UNITS_OF_MEASURE else words)


class Sheet(ABC):
    """A table under a header: the first row with all of `needed`. `names` maps each heading's spelling to a column."""

    dialect = Dialect()
    is_workbook = False
    header: list[str]
    header_line: int
    columns: dict[str, int]

    def __init__(self, name: object, names: dict[str, str], needed: Sequence[str]) -> None:
        self.name, self._names, self._needed = name, names, needed
        self.line = 0  # the last one read
        self.above: list[list[str]] = []  # the rows over the header
        self._lacking, self._nearest_line = list(needed), 0

    @abstractmethod
    def rows(self) -> Iterator[list[str]]:
        """Yield the rows under the header that are not empty."""

    @property
    def titles(self) -> list[str]:
        """List the text of each row above the header that is not empty."""
        return [title for row in self.above if (title := " ".join(row).strip())]

    def _is_header(self, cells: Iterable[str], line: int) -> bool:
        """Say whether the cells name every needed column, and remember the row that came nearest."""
        found = {self._names.get(column_key(cell)) for cell in list(dict.fromkeys(cells))[:_MOST_HEADINGS]}
        missing = [column for column in self._needed if column not in found]
        if len(missing) < len(self._lacking):
            self._lacking, self._nearest_line = missing, line
        return not missing

    def _no_header(self, *, more_follows: bool) -> BadFile:
        """Return the error for a sheet in which no header was found."""
        if more_follows and not self._nearest_line:
            return bad_file(self.name, "sheet.late_header", needed=list(self._needed), limit=HEADER_WITHIN)
        figures = {"missing": self._lacking, "needed": list(self._needed), "limit": HEADER_WITHIN}
        return bad_file(self.name, "sheet.no_header", self._nearest_line, **figures)

    def _take_header(self, header: list[str], line: int) -> None:
        """Keep the row as the header and find our columns in it. Raise a fault if one is there twice."""
        self.header, self.header_line, self.columns = header, line, {}
        ours = [(index, column) for index, cell in enumerate(header) if (column := self._names.get(column_key(cell)))]
        for index, column in ours:
            if column in self.columns:
                figures = {"first": header[self.columns[column]], "second": header[index]}
                raise RepeatedColumn(Fault(str(self.name), line, ("sheet.repeated", figures)), len(ours))
            self.columns[column] = index
