"""The survey of an .ods workbook, whose rows and cells have no addresses, and may each stand for many."""

import io
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from admiral_ref.files.sheets.workbook import limits
from admiral_ref.files.sheets.workbook.outline import WholeSurvey

_CELLS = ("table:table-cell", "table:covered-table-cell")
_VALUES = ("value-type", "value", "string-value", "date-value", "time-value", "boolean-value")
_FILLING = {"table:formula", *(f"office:{each}" for each in _VALUES)}


def is_ods(archive: ZipFile) -> bool:
    if "mimetype" not in archive.namelist():
        return False
    with archive.open("mimetype") as file:
        return b"opendocument.spreadsheet" in file.read(100)


class OdsSurvey(WholeSurvey):
    def __init__(self, archive: ZipFile, name: object) -> None:
        super().__init__(name)
        self._depth = 0  # of tables, since a drawing may hold one
        self._row = self._column = 0
        self._height = 1  # the number of rows that the open one stands for
        self._cell: dict[str, str] = {}
        self._cell_start = 0
        self._unpacked = 0  # the bytes of the filled cells, with their repeats written out
        self._shown: list[str] | None = None  # the text of the open cell's last paragraph
        self._own_text: str | None = None  # set if a drawing follows, whose text calamine would add to the cell's
        self._parser = ParserCreate()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._on_start_tag, self._on_end_tag
        self._parser.ParseFile(io.BytesIO(limits.read_xml(archive, "content.xml", name)))

    def _on_start_tag(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._depth += 1
            if self._depth == 1:
                self._sheet, self._row = self._add_sheet(), 0
        elif self._depth != 1:
            return
        elif tag in _CELLS:
            self._cell, self._shown, self._cell_start = attributes, None, self._parser.CurrentByteIndex
            self._own_text = None
        elif tag.startswith("draw:") and self._own_text is None:
            self._own_text = "".join(self._shown or ())
        elif tag == "text:p":
            self._shown = []
            self._parser.CharacterDataHandler = self._shown.append
        elif tag == "table:table-row":
            self._column, self._height = 0, int(attributes.get("table:number-rows-repeated", 1))

    def _on_end_tag(self, tag: str) -> None:
        if tag == "table:table":
            self._depth -= 1
        elif self._depth != 1:
            return
        elif tag in _CELLS:
            self._end_cell()
        elif tag == "text:p":
            self._parser.CharacterDataHandler = None
        elif tag == "table:table-row":
            self._row += self._height

    def _end_cell(self) -> None:
        """Add the cell that just closed, with its repeats, merges and error, to the sheet's outline."""
        cell, sheet = self._cell, self._sheet
        rows = range(self._row, self._row + self._height)
        columns = range(self._column, self._column + int(cell.get("table:number-columns-repeated", 1)))
        if self._column >= limits.LAST_COLUMN:
            raise limits.too_wide(self._name, self._row + 1)
        self._column = columns.stop
        if _FILLING.isdisjoint(cell):
            return
        sheet.include(rows[-1], columns[-1])
        self._unpacked += (self._parser.CurrentByteIndex - self._cell_start) * len(rows) * len(columns)
        if self._unpacked > limits.LARGEST_UNPACKED:
            raise limits.too_big(self._name)
        down, across = int(cell.get("table:number-rows-spanned", 1)), int(cell.get("table:number-columns-spanned", 1))
        if down > 1 or across > 1:
            sheet.merges += [((row, columns[0]), (row + down - 1, columns[0] + across - 1)) for row in rows]
        if text := self._substitute_text():
            for row in rows:
                for column in columns:
                    sheet.add_error(row, column, text)

    def _substitute_text(self) -> str | None:
        """Return the open cell's error, its formula if that was never worked out, or its text without a drawing's.

        Return None if the cell needs no substitute.
        """
        cell = self._cell
        if self._own_text and cell.get("office:value-type") == "string":
            return self._own_text
        if "error" in (cell.get("calcext:value-type"), cell.get("office:value-type")):
            return "".join(self._shown or ()) or "#N/A"
        if "table:formula" in cell and "office:value-type" not in cell and self._shown is None:
            return cell["table:formula"].removeprefix("of:")
        return None
