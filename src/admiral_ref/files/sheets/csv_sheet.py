"""CSV as spreadsheets really save it, read a row at a time, and written back in the same dialect."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from types import SimpleNamespace
from typing import TYPE_CHECKING, BinaryIO

from admiral_ref.files.io.decoding import Encoding, text_stream
from admiral_ref.files.io.faults import bad_file
from admiral_ref.files.sheets.sheet import HEADER_WITHIN, Dialect, Sheet
from admiral_ref.orders.numbers import read_number

if TYPE_CHECKING:
    from _csv import Reader

LONGEST_LINE = 100_000
_TALLEST_HEADER = 20
_BLOCK = 8000  # characters
_ROWS_AT_ONCE = 200
_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'\s*"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_FORMULA = re.compile(r"[ \xa0]*[=+\-@\t\r]")
_NUMBER = re.compile(r"\s*[+-](?:\d+(?:[.,]\d+)*|[.,]\d+)(?:[eE][+-]?\d+)?%?\s*")
# Over many cells joined by NULs, they find every formula that begins with a sign, and now and then a harmless cell.
# Each begins with one fixed character, which is much quicker to search for than a choice of two.
_SIGNED_CELLS = [re.compile(rf"\{sign}(?<![^\0 \xa0].)(?!\d+\0)") for sign in "+-"]


class CsvSheet(Sheet):
    def __init__(self, stream: BinaryIO, name: object, names: dict[str, str], needed: Sequence[str]) -> None:
        """Open the stream and read as far as its header, or raise `BadFile`."""
        super().__init__(name, names, needed)
        encoding = Encoding()
        self._text = text_stream(stream.read, name, encoding)
        self._exhausted = False
        self._quoted: list[str] = []  # the lines of this row, from its first quote on
        ahead: list[str] = []
        delimiter, sep_line = self._find_header(ahead)
        first, header_line = ahead[0], self.line + 1
        newline = next(filter(first.endswith, ("\r\n", "\r")), "\n")
        self.dialect = Dialect(delimiter, encoding, newline, sep_line)
        self._reader = self._split_rows(chain.from_iterable(self._blocks(ahead)), delimiter, first)
        self._take_header(next(self._reader), header_line)
        self.line += self._reader.line_num
        if (later := self._quoted[1:]) and (any(map(self._looks_like_a_row, later)) or not self._are_quotes_closed()):
            raise bad_file(name, "sheet.stray_quote", header_line, last=self.line)
        self._quoted.clear()

    def rows(self) -> Iterator[list[str]]:
        """Yield the rows under the header that are not empty. Raise `BadFile` at a stray or unclosed quote."""
        reader, quoted, above = self._reader, self._quoted, self.header_line - 1
        try:
            for row in reader:
                done, self.line = self.line, above + reader.line_num
                if quoted:
                    self._check_quotes(done + 1)
                if row and (row[0].strip() or "".join(row).strip()):
                    yield row
        except csv.Error:
            raise bad_file(self.name, "sheet.open_quote", self.line + 1) from None

    def _check_quotes(self, line: int) -> None:
        """Raise a fault if the row's quotes are open or stray, as when an inch mark swallows the rows below it."""
        # Only an open quote makes the reader run out of lines in the middle of a row.
        if self._exhausted:
            raise bad_file(self.name, "sheet.open_quote", line)
        lines = self._quoted
        if len(lines) > 1 and (sum(map(self._looks_like_a_row, lines)) > 1 or not self._are_quotes_closed()):
            raise bad_file(self.name, "sheet.stray_quote", line, last=self.line)
        lines.clear()

    def _looks_like_a_row(self, line: str) -> bool:
        """Say whether a line is a row. Prose seldom has the header's width, and has a space after its commas."""
        cells = line.split(self.dialect.delimiter)
        known = {name: cells[at].strip().strip('"') for name, at in self.columns.items() if at < len(cells)}
        full, spaced = len(cells) == len(self.header), any(cell[:1] == " " for cell in cells[1 : len(self.header)])
        if full and not spaced:
            return bool(known.get(self._needed[0]))
        with_figures = all(map(known.get, self._needed)) and any(read_number(each) for each in known.values())
        return with_figures and (full or len(self._needed) > 1)

    def _are_quotes_closed(self) -> bool:
        delimiter = re.escape(self.dialect.delimiter)
        tight = [re.sub(rf'" +(?={delimiter}|\s*$)', '"', line) for line in self._quoted]
        with suppress(csv.Error):
            return bool(next(csv.reader(tight, self._reader.dialect, strict=True)))
        return False

    @staticmethod
    def _split_rows(lines: Iterable[str], delimiter: str, first: str) -> "Reader":
        padded = f'{delimiter} "' in first or first.count(f"{delimiter} ") == first.count(delimiter)
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=padded)

    def _read_line(self, number: int) -> str:
        """Read the next line, which has this number, and raise a fault if it is too long."""
        line = self._text.readline(LONGEST_LINE)
        if len(line) == LONGEST_LINE:
            raise bad_file(self.name, "sheet.long_line", number, limit=LONGEST_LINE)
        return line

    def _blocks(self, ahead: list[str]) -> Iterator[Iterable[str]]:
        """Yield the lines read ahead, and then the rest in blocks. Raise a fault at a line that is too long."""
        read = self.line + len(ahead)
        yield self._keeping_quoted(ahead)
        while text := self._text.read(_BLOCK) + self._text.readline(LONGEST_LINE):
            lines = io.StringIO(text, newline="").readlines()
            read += len(lines)
            if len(lines[-1]) >= LONGEST_LINE:
                yield self._keeping_quoted(lines[:-1])
                raise bad_file(self.name, "sheet.long_line", read, limit=LONGEST_LINE)
            yield self._keeping_quoted(lines) if self._quoted or '"' in text else lines
        self._exhausted = True

    def _keeping_quoted(self, lines: list[str]) -> Iterator[str]:
        """Yield the lines, and keep those of a row with quotes."""
        for line in lines:
            if self._quoted or '"' in line:
                self._quoted.append(line)
            yield line

    def _peek_lines(self, ahead: list[str]) -> Iterator[str]:
        """Yield the next few lines, and keep them in `ahead` to be read again."""

        def read_further() -> Iterator[str]:
            while line := self._read_line(self.line + len(ahead) + 1):
                ahead.append(line)
                yield line

        return islice(chain(tuple(ahead), read_further()), _TALLEST_HEADER)

    def _find_header(self, ahead: list[str]) -> tuple[str, bool]:
        """Skip to the header, and return the delimiter and whether a `sep=` line came first, or raise `BadFile`."""
        # Sniffing fails on short rows, so the delimiter is the one that reveals the columns we need.
        delimiters, sep_line, above = _DELIMITERS, False, list[str]()
        while (line := next(self._peek_lines(ahead), "")) and self.line < HEADER_WITHIN:
            if declared := _SEP_LINE.fullmatch(line):
                delimiters, sep_line = declared[1].strip('"\r') + _DELIMITERS, True
            else:
                for delimiter in delimiters:
                    with suppress(csv.Error):
                        cells = next(self._split_rows(self._peek_lines(ahead), delimiter, line))
                        if self._is_header(cells, self.line + 1):
                            self.above = [next(csv.reader([each], delimiter=delimiter), []) for each in above]
                            return delimiter, sep_line
                above.append(line.rstrip("\r\n"))
            self.line += 1
            del ahead[0]
        raise self._no_header(more_follows=bool(line))


def write_csv(stream: BinaryIO, dialect: Dialect, rows: Iterable[list[str]]) -> None:
    """Write the rows as CSV in the dialect. Rows that came before a failure are written all the same."""

    def write(text: str) -> None:
        # The encoding of a sheet that is still being read may change from ASCII. A mark goes only at the start.
        encoding = dialect.encoding.name
        stream.write(text.encode(encoding, "replace").removeprefix("".encode(encoding)))

    stream.write("".encode(dialect.encoding.name))
    if dialect.sep_line:
        write(f"sep={dialect.delimiter}{dialect.newline}")
    held, rows = list[list[str]](), iter(rows)
    try:
        for first in rows:
            held.append(first)
            held.extend(islice(rows, _ROWS_AT_ONCE))
            write(_as_csv(held, dialect))
            held = []
    finally:
        write(_as_csv(held, dialect))
        stream.flush()


def _as_csv(rows: list[list[str]], dialect: Dialect) -> str:
    """Return the rows as CSV, with an apostrophe before any cell that a spreadsheet would run as a formula."""
    by_row = list(map("\0".join, rows))
    joined = "\0".join(["", *by_row, ""])
    suspect = any(sign in joined for sign in "=@\t\r") or any(each.search(joined) for each in _SIGNED_CELLS)
    has_own_nuls = joined.count("\0") != sum(map(len, rows)) + 1
    if rows and not (suspect or has_own_nuls or any(mark in joined for mark in (dialect.delimiter, *'"\n'))):
        # Nothing needs quoting, which is the usual case and takes a fraction of the time.
        return dialect.newline.join(by_row).replace("\0", dialect.delimiter) + dialect.newline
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
