"""A sheet of independent shots, a row at a time.

A sheet repeats the same few hundred names and speeds, so each distinct cell is read only once.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple, TypeVar

from admiral_ref.files.catalogue import Ship
from admiral_ref.files.checker import NO, YES
from admiral_ref.files.faults import Fault
from admiral_ref.files.library import Library
from admiral_ref.files.sheet import Sheet
from admiral_ref.files.text import mend
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold, nearest
from admiral_ref.rules.dice import as_fallen, roll
from admiral_ref.rules.draft import NeedDie
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.gunnery import MISS, calls_for_critical, end_on_unless_told, strike, take_aim, weapon_refusal
from admiral_ref.rules.ruleset import GUNS, TORPEDO, Dice
from admiral_ref.rules.speeds import fresh_unit
from admiral_ref.rules.state import Unit

NEEDED = ("attacker", "target", "range")
INPUTS = (*NEEDED, "roll", "crit", "speed", "target_speed", "end_on", "weapon", "mod")
RESULTS = ("total", "severity", "damage", "critical", "error")
COLUMNS = {name: name for name in (*INPUTS, *RESULTS)} | {
    "attaccante": "attacker",
    "bersaglio": "target",
    "distanza": "range",
    "dado": "roll",
    "tiro": "roll",
    "critico": "crit",
    "dado_critico": "crit",
    "velocita": "speed",
    "velocita_bersaglio": "target_speed",
    "targetspeed": "target_speed",
    "di_punta": "end_on",
    "endon": "end_on",
    "arma": "weapon",
    "modificatore": "mod",
    "modifier": "mod",
}
_WEAPONS = dict.fromkeys(("", "guns", "gun", "cannoni", "artiglieria"), GUNS) | dict.fromkeys(
    ("torpedo", "torpedoes", "siluro", "siluri"), TORPEDO
)
T = TypeVar("T")


class Resolved(NamedTuple):
    rolled: int | None  # the dice that we rolled, to be written back
    rolled_crit: int | None
    total: int
    severity: str
    damage: int
    critical: str | None


def _remembered(read: Callable[[str], T]) -> Callable[[str], T | None]:
    """A cell's value, or None for an empty cell."""
    return lru_cache(maxsize=16384)(lambda cell: read(mend(cell).strip()) if mend(cell).strip() else None)


def _flag(text: str) -> bool:
    word = fold(text).removesuffix(".0").removesuffix(",0")
    if word not in YES and word not in NO:
        raise Refusal("bad_order.cell", column="end_on", text=text, choices=["yes", "no"])
    return word in YES


def _weapon(text: str) -> str:
    if fold(text) not in _WEAPONS:
        raise Refusal("bad_order.cell", column="weapon", text=text, choices=[GUNS, TORPEDO])
    return _WEAPONS[fold(text)]


def header_warnings(sheet: Sheet) -> list[Fault]:
    """A misspelt `roll` would be passed through, and we would roll in its place."""
    name, absent = str(sheet.name), [each for each in INPUTS if each not in sheet.columns]
    warnings = [Fault(name, sheet.header_line, "sheet.titles", {"titles": sheet.titles[:3]})] if sheet.titles else []
    for index, header in enumerate(sheet.header[:200]):
        if index not in sheet.columns.values() and (guess := nearest(mend(header), absent, 0.8)):
            warnings.append(
                Fault(name, sheet.header_line, "sheet.unused_column", {"name": mend(header), "guess": guess})
            )
    return warnings


class Batch:
    def __init__(self, sheet: Sheet, library: Library, seed: int, *, may_roll: bool = True) -> None:
        self.sheet, self.rules, self._catalogue = sheet, library.rules, library.catalogue
        self._seed, self._may_roll = seed, may_roll
        self.header, self.columns = list(sheet.header), dict(sheet.columns)
        for name in ("roll", "crit", *RESULTS):
            if name not in self.columns:
                self.columns[name] = len(self.header)
                self.header.append(name)
        self._find = lru_cache(maxsize=4096)(self._find_ship)
        self._unit = lru_cache(maxsize=16384)(self._read_unit)
        self._length, self._die, self._whole = (_remembered(f) for f in (numbers.length, numbers.die, numbers.whole))
        self._flag, self._weapon = _remembered(_flag), _remembered(_weapon)
        self._dice = {faces: Dice(1, faces) for faces in range(21)}

    def rows(self) -> Iterator[tuple[list[str], Resolved | Refusal]]:
        """Each row, filled out to the width of `header`, with what came of it."""
        given, width = len(self.sheet.header), len(self.header)
        # A column that the sheet lacks reads the last cell, which is an empty one added for the purpose.
        inputs = itemgetter(*(self.sheet.columns.get(name, -1) for name in INPUTS))
        padding = [""] * (width + 1)
        for number, row in enumerate(self.sheet.rows()):
            extra = row[given:]
            row = (row[:given] if extra else row) + padding[min(given, len(row)) :]
            try:
                if extra and any(cell.strip() for cell in extra):
                    raise Refusal(
                        "bad_order.ragged", cells=given + len(extra), columns=given, extra=mend(" | ".join(extra))
                    )
                result: Resolved | Refusal = self._resolve(number, *inputs(row))
            except Refusal as refusal:
                result = refusal.with_traceback(None)
            row.pop()
            yield row, result

    def _find_ship(self, cell: str) -> Ship | Refusal:
        try:
            return self._catalogue.find(mend(cell))
        except Refusal as refusal:
            return refusal

    def _read_unit(self, name: str, speed: str) -> Unit:
        ship = self._find(name)
        if isinstance(ship, Refusal):
            raise Refusal(ship.key if name.strip() else "unknown_name.empty", **ship.figures)
        unit, knots = fresh_unit(self.rules, ship.name, 0, ship.card), self._whole(speed)
        return unit if knots is None else unit._replace(speed=int(knots))

    def _throw(self, used: int, dice: Dice, owner: str, purpose: str) -> int:
        if not self._may_roll:
            raise NeedDie(owner, purpose, dice).refusal()
        return roll(self._seed, used, dice)

    def _resolve(self, number: int, *cells: str) -> Resolved:
        attacker_name, target_name, range_cell, roll_cell, crit_cell, speed, target_speed, arc, weapon_cell, mod = cells
        rules = self.rules
        attacker, target = self._unit(attacker_name, speed), self._unit(target_name, target_speed)
        weapon, distance = self._weapon(weapon_cell) or GUNS, self._length(range_cell)
        if distance is None:
            raise Refusal("range_needed.cell")
        weapon_refusal(rules, attacker, weapon)
        end_on = end_on_unless_told(rules, distance, self._flag(arc) or None)
        aim = take_aim(rules, attacker, target, weapon, distance, end_on, int(self._whole(mod) or 0))

        # Each row has its own place among the seed's dice, so mending one row changes no other.
        first, dice, rolled, rolled_crit = 4 * number, self._dice[aim.faces], None, None
        if (fallen := self._die(roll_cell)) is None:
            fallen = rolled = self._throw(first, dice, attacker.name, weapon)
        if (second := self._die(crit_cell)) is not None:
            second = as_fallen(int(second), rules.critical_dice)
        hit = strike(rules, aim, as_fallen(int(fallen), dice))
        critical = TORPEDO if weapon == TORPEDO and hit.severity != MISS else None
        if calls_for_critical(hit, target):
            if second is None:
                second = rolled_crit = self._throw(first + 1, rules.critical_dice, attacker.name, "critical")
            found = rules.critical_rolled.get(int(second))
            critical = found.name if found else None
        return Resolved(rolled, rolled_crit, hit.total, hit.severity, hit.damage, critical)
