"""What every batch does with a row: reading its cells, rolling its dice and warning of odd figures.

A sheet repeats the same few hundred names and speeds, so each distinct cell is read only once.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache, partial
from operator import itemgetter
from sys import intern
from typing import NamedTuple, TypeVar, cast, get_args

from admiral_ref.analysis.lookup import states_named
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.io.faults import Fault
from admiral_ref.files.io.values import read_flag
from admiral_ref.files.sheets.sheet import Sheet
from admiral_ref.files.sheets.shot_sheet import DETAIL_COLUMNS, FURTHER_DICE, PAIR_COLUMNS, STATE_COLUMNS
from admiral_ref.messages.replies import BeyondHerHull, DieNeededInCell
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.vocabulary import YIELDING_SHOT_WORDS
from admiral_ref.rules.combat import results
from admiral_ref.rules.combat.house_cards import values_lacking
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import BeyondHerSpeed, RangeCellEmpty
from admiral_ref.rules.facts.corrections import MarkerUnused
from admiral_ref.rules.facts.formulas import LacksCardValues
from admiral_ref.rules.facts.language import BadCell, NameMissing
from admiral_ref.rules.facts.words import GUNS, DiePurpose, Quarter, Severity, WeaponName
from admiral_ref.rules.machinery.dice import checked_roll, roll
from admiral_ref.rules.machinery.draft import DiceSource, DieMissing, Draft, NeedDie
from admiral_ref.rules.machinery.further_dice import FurtherDice, GivenDie
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.movement.speeds import fresh_unit, speed_refusal

_WEAPONS = {"": GUNS} | {word: name for name, kind in MODULES.weapons.items() for word in (name, *kind.aliases)}
MOST_WARNINGS = 20
# Each row has its own places among the seed's dice, so mending one row changes no other's.
_DICE_PER_ROW = 4
_FURTHER_DICE_FROM, _MOST_FURTHER_DICE = 10**12, 128
K = TypeVar("K")
V = TypeVar("V")


class Resolved(NamedTuple):
    """The result of one row. One that was refused has only its error, and perhaps `hull_left`."""

    total: int | None = None
    severity: Severity | None = None
    damage: int | None = None
    critical: str | None = None
    hull_left: int | None = None  # the target's, in a running battle
    error: Refusal | None = None


class Details(NamedTuple):
    """What a row's `DETAIL_COLUMNS` say."""

    roll: int | None
    crit: int | None
    end_on: bool | None
    quarter: Quarter | None
    weapon: Weapon
    mod: int


class State(NamedTuple):
    """What a row says of one ship, beside her speed."""

    hull: int | None
    has: tuple[str, ...]


class Cache(dict[K, V]):
    """A dict that reads each missing key once. It is quicker than `lru_cache`, and starts afresh when it is full."""

    __slots__ = ("_most", "_read")

    def __init__(self, read: Callable[[K], V], most: int) -> None:
        self._read, self._most = read, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        # Many caches have the same cells for keys. One copy of each stays in the processor's cache.
        kept = cast(K, intern(str(key))) if isinstance(key, str) else key
        value = self[kept] = self._read(key)
        return value


def _read_unless_empty(read: Callable[[str], V], cell: str) -> V | None:
    text = cell.strip()
    return read(text) if text else None


def _read_yes_or_no(column: str, other_choices: tuple[str, ...], text: str) -> bool:
    flag = read_flag(text.removesuffix(".0").removesuffix(",0"))
    if flag is None:
        raise BadCell(column=column, text=text, choices=["yes", "no", *other_choices])
    return flag


def _read_arc(text: str) -> tuple[bool, Quarter | None]:
    """Read whether the target is end-on, and in which quarter if the cell says so. Refuse any other text."""
    if (word := YIELDING_SHOT_WORDS.get(fold(text))) in get_args(Quarter):
        return True, cast(Quarter, word)
    return _read_yes_or_no("end_on", get_args(Quarter), text), None


def _read_weapon_name(text: str) -> WeaponName:
    """Return the weapon that a cell names, or refuse the cell."""
    if fold(text) not in _WEAPONS:
        raise BadCell(column="weapon", text=text, choices=tuple(MODULES.weapons))
    return _WEAPONS[fold(text)]


def read_further_dice(cell: str) -> FurtherDice:
    return FurtherDice(_dice_in(cell))


@lru_cache(maxsize=1024)
def _dice_in(cell: str) -> list[GivenDie]:
    return [GivenDie(numbers.die(each)) for each in re.split(r"[\s;,]+", cell.strip().removesuffix(".0")) if each]


def missing_die(draft: Draft, column: str) -> Refusal:
    """Return the refusal for the die that the draft lacks. A formula's belongs in that column."""
    need = draft.need
    assert need
    if need.formula:
        return DieNeededInCell(owner=need.owner, die=need.dice.label, formula=need.formula, column=column)
    return need.refusal()


class RowRules(ABC):
    """A way to rule a sheet's rows. `columns` gives the place of each cell, and -1 is an empty one."""

    def __init__(self, sheet: Sheet, columns: dict[str, int], library: Library, seed: int, may_roll: bool) -> None:
        self.sheet, self.columns, self.rules, self._catalogue = sheet, columns, library.rules, library.catalogue
        self.game, self.dice_source = Game(self.rules, seed=seed).with_modules(), DiceSource(roll=may_roll)
        self.has_further_dice = FURTHER_DICE in self.dice_columns(self.rules, sheet)
        self.has_states = not columns.keys().isdisjoint(STATE_COLUMNS)
        self._seed, self.may_roll, self.has_rolled = seed, may_roll, False
        self._warnings: list[Fault] = []  # the first few
        self._warning_count = 0
        self.pair_cells, self.detail_cells, self.state_cells = (
            itemgetter(*(columns.get(name, -1) for name in names))
            for names in (PAIR_COLUMNS, DETAIL_COLUMNS, STATE_COLUMNS)
        )
        self._ships = Cache(self._read_ship, 2000)
        self.ranges = Cache(partial(_read_unless_empty, numbers.length), 20_000)
        self.figures = Cache(partial(_read_unless_empty, numbers.whole), 1000)
        self.details = Cache(self._read_details, 5000)
        self.states = Cache(self._read_states, 5000)
        self._lists = Cache(self._read_list_of_states, 1000)
        self._hits = Cache(self._rule_hit, 30_000)
        self.dice = Cache(partial(Dice, 1), 100)

    @staticmethod
    def dice_columns(rules: Ruleset, sheet: Sheet) -> tuple[str, ...]:
        """Return the columns in which we write the dice that we roll."""
        throws = any(rules.formulas[key].dice for key in rules.formulas if "." in key)
        return ("roll", "crit", FURTHER_DICE) if throws else ("roll", "crit")

    @abstractmethod
    def resolve(self, number: int, row: list[str]) -> Resolved:
        """Rule the row's shot, and write in it any dice that we roll. Raise its refusal if it has one."""

    def refused(self, row: list[str], refusal: Refusal) -> Resolved:
        return Resolved(error=refusal)

    def ship(self, cell: str) -> Unit:
        """Return the ship that a cell names, or refuse the cell."""
        found = self._ships[cell]
        if isinstance(found, Refusal):
            raise found.with_traceback(None)
        return found

    def _read_ship(self, cell: str) -> Unit | Refusal:
        """Find the ship that a cell names. A refusal is returned so as to be cached, as finding a near name is slow."""
        try:
            ship = self._catalogue.find(cell)
        except Refusal as refusal:
            return type(refusal)(**refusal.figures) if cell.strip() else NameMissing()
        if lacking := values_lacking(self.rules, ship.card):
            return LacksCardValues(ships=[(ship.name, lacking)])
        return fresh_unit(self.rules, ship.name, 0, ship.card)

    def distance(self, cell: str, row: list[str]) -> float:
        """Read the row's range. Refuse an empty one, unless its weapon needs none."""
        if (distance := self.ranges[cell]) is not None:
            return distance
        meant = self.rules.weapon(_WEAPONS.get(fold(row[self.columns.get("weapon", -1)].strip()), GUNS))
        if not meant.from_above or (meant.formulas and meant.formulas.range_limits):
            raise RangeCellEmpty()
        return 0.0

    def _read_details(self, cells: tuple[str, ...]) -> Details:
        die, crit, arc, weapon, mod = cells
        end_on, quarter = _read_unless_empty(_read_arc, arc) or (None, None)
        return Details(
            _read_unless_empty(numbers.die, die),
            _read_unless_empty(numbers.die, crit),
            end_on,
            quarter,
            self.rules.weapon(_read_unless_empty(_read_weapon_name, weapon) or GUNS),
            _read_unless_empty(numbers.whole, mod) or 0,
        )

    def _read_states(self, cells: tuple[str, ...]) -> tuple[State | None, State | None, bool]:
        """Read the `STATE_COLUMNS`: the attacker's state and the target's, each None if it is not given, and raking."""
        hulls = (_read_unless_empty(partial(numbers.whole, least=1), cell) for cell in cells[:2])
        one, other = (
            State(hull, has) if hull or has else None
            for hull, has in zip(hulls, map(self._lists.__getitem__, cells[2:4]), strict=True)
        )
        return one, other, bool(_read_unless_empty(partial(_read_yes_or_no, "raking", ()), cells[4]))

    def _read_list_of_states(self, cell: str) -> tuple[str, ...]:
        """Read a list of markers and criticals, whose names may have spaces. Warn of any that change nothing."""
        found, lasting = [], [name for name, effects in self.rules.critical_named.items() if effects.runs]
        for words in map(str.split, re.split("[,;]", cell)):
            while words:
                runs = [" ".join(words[:count]) for count in range(min(len(words), 8), 0, -1)]
                named = states_named(self.game, runs, lasting)
                typed = next(filter(named.get, runs), words[0])
                if not named[typed]:
                    self.warn(MarkerUnused(marker=typed))
                found.append(named[typed] or fold(typed))
                del words[: len(typed.split())]
        return tuple(found)

    def warn(self, said: Fact | Refusal) -> None:
        self._warning_count += 1
        if self._warning_count <= MOST_WARNINGS:
            self._warnings.append(Fault(str(self.sheet.name), self.sheet.line, said))

    def warnings(self) -> list[Fault]:
        """List the first warnings about the rows read so far, and a count of any more."""
        more = self._warning_count - len(self._warnings)
        rest = Fault(str(self.sheet.name), 0, ("sheet.more_notices", {"count": more}))
        return [*self._warnings, rest] if more else self._warnings

    def at_speed(self, unit: Unit, cell: str) -> Unit:
        """Return the unit at the speed in that cell, or as she is if it is empty. Warn of one beyond her limits."""
        knots = self.figures[cell]
        if knots and speed_refusal(self.rules, unit, knots):
            self.warn(BeyondHerSpeed(unit=unit.name, knots=knots, limit=unit.max_speed))
        return unit if knots is None or knots == unit.speed else unit._replace(speed=knots)

    def with_hull(self, unit: Unit, hull: int) -> Unit:
        """Return the unit with that hull and nothing else changed. Warn of more than her card has."""
        if hull > unit.card.hull:
            self.warn(BeyondHerHull(unit=unit.name, hull=hull, limit=unit.card.hull))
        return unit._replace(hull=hull)

    def roll(self, number: int, dice: Dice, owner: str, purpose: DiePurpose) -> int:
        """Roll the shot's die or the critical's for the row of that number, or refuse the row if we may not roll."""
        if not self.may_roll:
            raise NeedDie(owner, purpose, dice).refusal()
        return roll(self._seed, _DICE_PER_ROW * number + (purpose == "critical"), dice)

    def write_die(self, row: list[str], column: str, thrown: int | str) -> None:
        row[self.columns[column]], self.has_rolled = f"{thrown}", True

    def give_further_dice(self, draft: Draft, number: int, row: list[str]) -> None:
        """Give the draft the further dice in the row, and after those the row's own among the seed's."""
        draft.game = draft.game._replace(dice_used=_FURTHER_DICE_FROM + _MOST_FURTHER_DICE * number)
        draft.further = read_further_dice(row[self.columns[FURTHER_DICE]])

    def write_further_dice(self, row: list[str], column: str, draft: Draft) -> None:
        """Write all the draft's further dice in that column, if we rolled any."""
        thrown = draft.further.thrown if draft.further else ()
        if thrown and len(thrown) > len(_dice_in(row[self.columns[column]])):
            self.write_die(row, column, " ".join(str(die.value) for die in thrown))

    def hit(self, aim: results.Aim, fallen: int, owner: str, draft: Draft | None) -> results.ShotResult:
        """Rule the shot's die. Any further dice come from the draft, and the row is refused if it lacks one."""
        weapon, faces, base, armour, _, _, bonus, misses, _, figures = aim
        if not (draft and weapon.formulas and weapon.formulas.throws_dice):
            return self._hits[weapon, faces, base, armour, bonus, misses, figures, fallen]
        try:
            work = partial(draft.work, owner=owner)
            return results.shot_result(self.rules, aim, checked_roll(fallen, self.dice[faces]), work)
        except DieMissing:
            raise missing_die(draft, FURTHER_DICE) from None

    def _rule_hit(self, key: tuple[Weapon, int, int, int, int, int, tuple[object, ...], int]) -> results.ShotResult:
        """Rule a die for the parts of an aim that bear on its result, which many rows share."""
        weapon, faces, base, armour, bonus, misses, figures, fallen = key
        aim = results.Aim(weapon, faces, base, armour, None, (), bonus, misses, False, figures)
        return results.shot_result(self.rules, aim, checked_roll(fallen, self.dice[faces]))
