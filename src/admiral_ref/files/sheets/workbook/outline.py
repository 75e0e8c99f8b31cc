"""What we must know of a sheet before python-calamine reads it.

calamine holds a sheet as one block from its first cell to its last, and ends the process if that does not fit in
memory. It also gives an error, or a formula that was never worked out, as an empty cell. So each format has a survey,
which measures the block and finds those cells, but reads no value.
"""

from admiral_ref.files.io.faults import bad_file
from admiral_ref.files.sheets.workbook.limits import MOST_CELLS, MOST_CELLS_AT_ONCE, MOST_COLUMNS, MOST_SHEETS, too_big

Position = tuple[int, int]  # row and column, from 0
Merge = tuple[Position, Position]  # its first and last cells


class Outline:
    """The extent of a sheet's filled cells, its cells that have no value, and the merges that calamine leaves out."""

    def __init__(self, name: object, number: int, limit: int = MOST_CELLS, used: int = 0) -> None:
        self._name, self._number, self._limit, self._used = name, number, limit, used
        self.rows = self.columns = 0
        self.too_wide_at = 0  # the first line with a cell beyond MOST_COLUMNS
        self.errors: dict[int, dict[int, str]] = {}  # by row and column, the error or the formula as text
        self.merges: list[Merge] = []

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def include(self, row: int, column: int) -> None:
        """Extend the outline to a filled cell, or refuse the workbook if that makes it too large."""
        if row >= self.rows or column >= self.columns:
            self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
            if column >= MOST_COLUMNS and not self.too_wide_at:
                self.too_wide_at = row + 1
            if self._used + self.cells > self._limit:
                figures = {"sheet": self._number, "rows": self.rows, "columns": self.columns, "limit": self._limit}
                raise bad_file(self._name, "workbook.too_many_cells", **figures)

    def add_error(self, row: int, column: int, text: str) -> None:
        """Record the text that stands for a cell which has an error or no value."""
        self.errors.setdefault(row, {})[column] = text


class WholeSurvey:
    """A survey of a format whose sheets calamine loads all at once, so that they share the limit on cells."""

    def __init__(self, name: object) -> None:
        self._name = name
        self._outlines: list[Outline] = []

    def outline(self, index: int) -> Outline:
        return self._outlines[index]

    def is_filled(self, index: int) -> bool:
        return self._outlines[index].cells > 0

    def _add_sheet(self) -> Outline:
        """Add and return an empty outline for the next sheet, or refuse a workbook with too many."""
        if len(self._outlines) == MOST_SHEETS:
            raise too_big(self._name)
        used = sum(each.cells for each in self._outlines)
        self._outlines.append(Outline(self._name, len(self._outlines) + 1, MOST_CELLS_AT_ONCE, used))
        return self._outlines[-1]
