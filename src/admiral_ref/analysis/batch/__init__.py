"""A sheet of shots, a row at a time: each by itself, or all as one battle."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from admiral_ref.analysis.batch.rows import Resolved, RowRules
from admiral_ref.analysis.batch.shared_aims import SharedAims
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.sheets.sheet import Sheet
from admiral_ref.files.sheets.shot_sheet import RESULTS, RUNNING_RESULTS, SHOULD_BE, result_headings
from admiral_ref.messages.replies import DamageDiffers
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.language import RaggedRow
from admiral_ref.rules.facts.words import MISS

if TYPE_CHECKING:
    from admiral_ref.json_shapes import TotalsData

_ERRORS_KEPT = 5
_ROWS_PER_UPDATE = 2000


class Batch:
    """A sheet of shots being worked out. Its counts and totals are those of the rows read so far."""

    def __init__(
        self,
        sheet: Sheet,
        library: Library,
        seed: int,
        *,
        may_roll: bool = True,
        running: bool = False,
        totals: bool = False,
    ) -> None:
        kind: type[RowRules] = SharedAims
        if running:
            from admiral_ref.analysis.batch.running import RunningBattle  # late, as it loads the rules of a game

            kind = RunningBattle
        self.sheet, self.is_running, self.results = sheet, running, RUNNING_RESULTS if running else RESULTS
        self.dice_columns = kind.dice_columns(library.rules, sheet)
        self.header, self.columns = list(sheet.header), dict(sheet.columns)
        headings = [each.strip() for each in sheet.header]
        missing = {name: name for name in self.dice_columns if name not in sheet.columns}
        for name, heading in (missing | result_headings(sheet, self.results)).items():
            if heading not in headings:
                headings.append(heading)
                self.header.append(heading)
            self.columns[name] = headings.index(heading)
        self.rules = kind(sheet, self.columns, library, seed, may_roll)
        self.count = self.bad = 0
        self.first_errors: list[tuple[int, Refusal]] = []  # each with its line
        self._totals: dict[str, TotalsData] | None = {} if totals else None

    def rows(self, progress: Callable[[], None] = lambda: None) -> Iterator[tuple[list[str], Resolved]]:
        """Yield each row with its result. The row is padded to the width of `header`, and has any dice that we rolled.

        `progress` is called now and then.
        """
        given, resolve, should_be = len(self.sheet.header), self.rules.resolve, self.columns.get(SHOULD_BE, -1)
        # A column that the sheet lacks reads the last cell, which is an empty one added for the purpose.
        padding = [""] * (len(self.header) + 1 - given)
        for number, row in enumerate(self.sheet.rows()):
            extra = None
            if len(row) != given:
                row, extra = (row + [""] * given)[:given], row[given:]
            row += padding
            try:
                if extra and any(cell.strip() for cell in extra):
                    raise RaggedRow(cells=given + len(extra), columns=given, extra=" | ".join(extra))
                expected = self.rules.figures[row[should_be]] if row[should_be] else None
                result = resolve(number, row)
                if expected is not None and expected != result.damage:
                    result = result._replace(error=DamageDiffers(expected=expected, actual=result.damage or 0))
            except Refusal as refusal:
                result = self.rules.refused(row, refusal.with_traceback(None))
            if result.error:
                self.bad += 1
                if self.bad <= _ERRORS_KEPT:
                    self.first_errors.append((self.sheet.line, result.error))
            if self._totals is not None:
                self._add_to_totals(self._totals, row, result)
            self.count = number + 1
            if not number % _ROWS_PER_UPDATE:
                progress()
            row.pop()
            yield row, result

    def _add_to_totals(self, totals: "dict[str, TotalsData]", row: list[str], result: Resolved) -> None:
        """Count a row for its two ships. One that was refused only puts their names on the list."""
        pair = []
        for column in ("attacker", "target"):
            with suppress(Refusal):
                name = self.rules.ship(row[self.columns[column]]).name
                pair.append(totals.setdefault(name, {"ship": name, "shots": 0, "hits": 0, "dealt": 0, "taken": 0}))
        if result.damage is not None:
            attacker, target = pair
            attacker["shots"] += 1
            attacker["hits"] += result.severity != MISS
            attacker["dealt"] += result.damage
            target["taken"] += result.damage

    def totals_after(self, rows: Iterable[object]) -> "Iterator[TotalsData]":
        """Read what is left of the rows, and yield each ship's totals in the order in which the sheet names them."""
        deque(rows, maxlen=0)
        for name, totals in (self._totals or {}).items():
            if self.is_running:
                unit = self.rules.ship(name)
                totals["hull"], totals["status"] = unit.hull, unit.status
            yield totals
