"""Merged cells: a workbook keeps the value in the first, and shows it across them all."""

from collections.abc import Collection, Iterable

from admiral_ref.files.sheets.workbook.outline import Merge


class MergedCells:
    """A sheet's merged cells, followed down its rows, which must be given in turn."""

    def __init__(self, merges: Iterable[Merge]) -> None:
        self._starting: dict[int, list[Merge]] = {}
        for merge in merges:
            self._starting.setdefault(merge[0][0], []).append(merge)
        self._open: list[tuple[Merge, str]] = []

    def spread(self, index: int, row: list[str], across: Collection[int] = ()) -> list[str]:
        """Return the row with each merged value in its first column, and from one of `across` in the others."""
        if not self._open and index not in self._starting:
            return row
        self._open = [each for each in self._open if each[0][1][0] >= index]
        self._open += [(merge, row[merge[0][1]]) for merge in self._starting.get(index, ()) if merge[0][1] < len(row)]
        row = row.copy()
        for ((_, left), (_, right)), text in self._open:
            row[left] = text
            for column in across if left in across else ():
                if left < column <= right:
                    row[column] = text
        return row

    def last_row(self, column: int) -> int | None:
        """Return the index of the row where the open merge in this column ends, or None if none is open."""
        return next((bottom for ((_, left), (bottom, _)), _ in self._open if left == column), None)

    def end_all(self) -> None:
        """Close every open merge, so that a title or a heading does not reach the rows below it."""
        self._open = []
