"""CSV as spreadsheets really save it, read a row at a time, and written back in the same dialect."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from types import SimpleNamespace
from typing import BinaryIO, NamedTuple

from admiral_ref.files.faults import bad_file, system_fault
from admiral_ref.files.text import mend, wide_or_marked
from admiral_ref.orders.names import words_of
from admiral_ref.orders.numbers import UNITS

LONGEST_LINE = 100_000
HEADER_WITHIN = 100
_ROWS_AT_ONCE = 200
_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'\s*"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_FORMULA = re.compile(r"[ \xa0]*[=+\-@\t\r]")
_NUMBER = re.compile(r"\s*[+-](?:\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][+-]?\d+)?%?\s*")
# Over many cells joined by NULs, they find every formula, and now and then a harmless cell. Each begins
# with one fixed character, which is much quicker to search for than a choice of several.
_SUSPECTS = [re.compile(each) for each in (*"=@\t\r", *(rf"\{sign}(?<![^\0 \xa0].)(?!\d+\0)" for sign in "+-"))]


class Dialect(NamedTuple):
    delimiter: str = ","
    encoding: str | None = None  # None: UTF-8 or a code page, whose bytes go back just as they came
    newline: str = "\n"
    sep_line: bool = False


def column_key(header: str) -> str:
    words = words_of(re.sub(r"[_\[\]:*?\ufeff\u200b]", " ", mend(header)))
    return "_".join(words[:-1] if len(words) > 1 and words[-1] in UNITS else words)


class Sheet:
    """`names` maps each spelling of a column to its name. The header is the first row that holds all of `needed`."""

    def __init__(self, stream: BinaryIO, name: object, names: dict[str, str], needed: Sequence[str]) -> None:
        self.name = name
        buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
        encoding = wide_or_marked(buffered.peek(200), name)
        errors = "surrogateescape" if encoding in (None, "utf-8-sig") else "replace"
        self._text = io.TextIOWrapper(buffered, encoding or "utf-8", errors, newline="")
        self.line = 0
        self._exhausted = False
        self.titles: list[str] = []
        lines = self._lines()
        first, delimiter, sep_line = self._find_header(lines, names, needed)
        newline = "\r\n" if first.endswith("\r\n") else "\r" if first.endswith("\r") else "\n"
        self.dialect = Dialect(delimiter, encoding, newline, sep_line)
        padded = f'{delimiter} "' in first or first.count(f"{delimiter} ") == first.count(delimiter)
        self._reader = csv.reader(chain([first], lines), delimiter=delimiter, skipinitialspace=padded)
        self.header = next(self.rows())
        self.header_line = self.line
        self.columns: dict[str, int] = {}
        for index, cell in enumerate(self.header):
            if column := names.get(column_key(cell)):
                if column in self.columns:
                    raise bad_file(
                        name, "sheet.repeated", self.line, first=self.header[self.columns[column]], second=cell
                    )
                self.columns[column] = index

    def _lines(self) -> Iterator[str]:
        readline = self._text.readline
        try:
            while line := readline(LONGEST_LINE):
                self.line += 1
                if len(line) == LONGEST_LINE:
                    raise bad_file(self.name, "sheet.long_line", self.line, limit=LONGEST_LINE)
                yield line
        except OSError as error:
            raise system_fault(self.name, error) from None
        except UnicodeError:
            raise bad_file(self.name, "file.binary") from None
        self._exhausted = True

    def _find_header(self, lines: Iterator[str], names: dict[str, str], needed: Sequence[str]) -> tuple[str, str, bool]:
        """Sniffing fails on short rows, so the delimiter is the one that reveals the columns we need."""
        delimiters, sep_line, lacking, best_line = _DELIMITERS, False, list(needed), 0
        for line in islice(lines, HEADER_WITHIN):
            if declared := _SEP_LINE.fullmatch(line):
                delimiters, sep_line = declared[1] + _DELIMITERS, True
                continue
            for delimiter in delimiters:
                cells = (cell.strip().strip('"') for cell in line.split(delimiter))
                found = {names.get(column_key(cell[:100])) for cell in cells}
                missing = [column for column in needed if column not in found]
                if not missing:
                    return line, delimiter, sep_line
                if len(missing) < len(lacking):
                    lacking, best_line = missing, self.line
            if title := mend(line).strip(_DELIMITERS + ' "\r\n'):
                self.titles.append(title)
        raise bad_file(self.name, "sheet.no_header", best_line, missing=lacking, needed=list(needed))

    def rows(self) -> Iterator[list[str]]:
        """The rows that are not empty. `line` is the last line read."""
        done = self.line
        try:
            for row in self._reader:
                # Only an open quote makes the reader run out of lines in the middle of a row.
                if self._exhausted:
                    raise bad_file(self.name, "sheet.open_quote", done + 1)
                done = self.line
                if row and (row[0].strip() or "".join(row).strip()):
                    yield row
        except csv.Error:
            raise bad_file(self.name, "sheet.open_quote", done + 1) from None


def write_rows(stream: BinaryIO, dialect: Dialect, rows: Iterable[list[str]]) -> None:
    """Those that came before a failure are written all the same."""
    errors = "surrogateescape" if dialect.encoding in (None, "utf-8-sig") else "replace"
    encoding = dialect.encoding or "utf-8"
    # Python leaves out UTF-16's mark on a pipe, and spreadsheets need it.
    text = io.TextIOWrapper(stream, "utf-16-le" if encoding == "utf-16" else encoding, errors, newline="")
    if encoding == "utf-16":
        text.write("\ufeff")
    if dialect.sep_line:
        text.write(f"sep={dialect.delimiter}{dialect.newline}")
    held: list[list[str]] = []
    try:
        for row in rows:
            held.append(row)
            if len(held) == _ROWS_AT_ONCE:
                text.write(_as_csv(held, dialect))
                held = []
    finally:
        text.write(_as_csv(held, dialect))
        text.detach()


def _as_csv(rows: list[list[str]], dialect: Dialect) -> str:
    """An apostrophe goes before any cell that a spreadsheet would run as a formula."""
    joined = "\0" + "\0".join(map("\0".join, rows)) + "\0"
    suspect = any(pattern.search(joined) for pattern in _SUSPECTS)
    if rows and not (suspect or any(mark in joined for mark in (dialect.delimiter, *'"\r\n'))):
        # Nothing needs quoting, which is the usual case and takes a fraction of the time.
        return dialect.newline.join(map(dialect.delimiter.join, rows)) + dialect.newline
    lines: list[str] = []
    # With both line ends as its terminator, the writer quotes a cell that holds either.
    writer = csv.writer(SimpleNamespace(write=lines.append), delimiter=dialect.delimiter, lineterminator="\r\n")
    if suspect:
        rows = [
            ["'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell for cell in row]
            for row in rows
        ]
    writer.writerows(rows)
    return "".join(line[:-2] + dialect.newline for line in lines)
