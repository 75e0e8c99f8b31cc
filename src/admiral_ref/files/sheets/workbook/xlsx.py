"""The survey of an .xlsx workbook, ordinary or Strict."""

import io
import re
from itertools import pairwise
from pathlib import PurePosixPath
from xml.etree.ElementTree import fromstring
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

from admiral_ref.files.sheets.workbook import limits
from admiral_ref.files.sheets.workbook.outline import Outline, Position

WORKSHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_VALUE = re.compile(rb"[<:](?:v|is|f)[ >]")
_ADDRESS = re.compile(r"\$?([A-Z]+)\$?([0-9]+)")
# A sheet with none of these has no error, no formula and no value outside A1:Z100099, so it needs no closer look.
_UNUSUAL = [
    re.compile(each)
    for each in (rb'<c(?! r="[A-Z](?:\d{1,5}|1000\d\d)")(?:\s[^>]*)?(?<!/)>', rb"<f[\s>/]", rb't="e"', rb"t='e'")
]


class XlsxSurvey:
    """A survey of an .xlsx workbook. It outlines a sheet only on request, as calamine loads only those."""

    def __init__(self, archive: ZipFile, name: object) -> None:
        """Find the workbook's sheets, or raise `BadFile` if it is too big."""
        self._archive, self._name = archive, name
        others = [part for part in archive.infolist() if not WORKSHEET.fullmatch(part.filename)]
        if (
            sum(part.file_size for part in others) > limits.LARGEST
            or len(archive.infolist()) - len(others) > limits.MOST_SHEETS
        ):
            raise limits.too_big(name)
        self._parts = self._sheet_parts()

    def outline(self, index: int) -> Outline:
        """Return a sheet's outline, scanning its XML only if it is unusual. Raise `BadFile` if a row is too wide."""
        xml, outline = self._read_xml_part(self._parts[index]), Outline(self._name, index + 1)
        if _has_an_endless_row(xml):
            raise limits.too_wide(self._name, 0)
        if b"<sheetData" not in xml or any(pattern.search(xml) for pattern in _UNUSUAL):
            _SheetScanner(outline, self._name).parse(xml)
        return outline

    def is_filled(self, index: int) -> bool:
        return _VALUE.search(self._read_xml_part(self._parts[index])) is not None

    def _read_xml_part(self, part: str) -> bytes:
        return limits.read_xml(self._archive, part, self._name)

    def _sheet_parts(self) -> list[str]:
        """List each sheet's path within the archive, in the workbook's order."""
        targets = {
            link.attrib["Id"]: str(PurePosixPath("/xl", link.attrib["Target"])).lstrip("/")
            for link in fromstring(self._read_xml_part("xl/_rels/workbook.xml.rels"))
        }
        sheets = fromstring(self._read_xml_part("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        return [targets[value] for sheet in sheets for key, value in sheet.items() if key.endswith("}id")]


def _has_an_endless_row(xml: bytes) -> bool:
    """Look for a row with more cells than any spreadsheet has columns, which would be slow to read even if empty."""
    ends, most = [0, *(found.end() for found in re.finditer(rb"</row>", xml))], limits.LAST_COLUMN
    return any(end - start > most and xml.count(b"<c", start, end) > 2 * most for start, end in pairwise(ends))


def _position_of(address: str) -> Position:
    """Turn an address such as `B3` into its row and column from 0, (2, 1), or raise `ValueError`."""
    found = _ADDRESS.fullmatch(address.upper())
    if not found:
        raise ValueError(address)
    column = 0
    for letter in found[1]:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


class _SheetScanner:
    """A parser that fills an outline from a sheet's XML. A row or a cell with no address follows the one before."""

    def __init__(self, outline: Outline, name: object) -> None:
        self._outline, self._name = outline, name
        self._row = self._column = -1
        self._cell: dict[str, str] | None = None  # the attributes of the open one
        self._texts: dict[str, list[str]] = {}  # its formula and its value, by their tags
        self._parser = ParserCreate()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._on_start_tag, self._on_end_tag

    def parse(self, xml: bytes) -> None:
        self._parser.ParseFile(io.BytesIO(xml))

    def _on_start_tag(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self._cell, self._texts = attributes, {}
            address = attributes.get("r")
            self._row, self._column = (self._row, self._column + 1) if address is None else _position_of(address)
            if self._column >= limits.LAST_COLUMN:
                raise limits.too_wide(self._name, self._row + 1)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif self._cell is not None and tag in ("v", "f", "is"):
            self._outline.include(self._row, self._column)
            self._parser.CharacterDataHandler = self._texts.setdefault(tag, []).append

    def _on_end_tag(self, tag: str) -> None:
        self._parser.CharacterDataHandler = None
        if self._cell is not None and tag.rpartition(":")[2] == "c":
            kind, value, self._cell = self._cell.get("t", "n"), self._texts.get("v"), None
            if kind == "e" and value:
                self._outline.add_error(self._row, self._column, "".join(value))
            elif "f" in self._texts and not value and kind not in ("str", "inlineStr"):
                self._outline.add_error(self._row, self._column, "=" + "".join(self._texts["f"]))
