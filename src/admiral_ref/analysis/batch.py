"""A sheet of independent shots, a row at a time.

A sheet repeats the same few hundred names and speeds, so each distinct cell is read only once.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter
from typing import NamedTuple, TypeVar, cast, get_args

from admiral_ref.analysis.lookup import UNLISTED
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.io.faults import Fault
from admiral_ref.files.io.values import read_flag
from admiral_ref.files.sheets.sheet import Sheet
from admiral_ref.files.sheets.shot_sheet import DETAIL_COLUMNS, FURTHER_DICE, PAIR_COLUMNS, result_headings
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.vocabulary import YIELDING_SHOT_WORDS
from admiral_ref.rules.combat import gunnery, results
from admiral_ref.rules.combat.house_cards import values_lacking
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import BeyondHerSpeed, RangeCellEmpty
from admiral_ref.rules.facts.formulas import LacksCardValues
from admiral_ref.rules.facts.language import BadCell, NameMissing, RaggedRow
from admiral_ref.rules.facts.words import GUNS, DiePurpose, Quarter, Severity, WeaponName
from admiral_ref.rules.machinery.dice import checked_roll, roll
from admiral_ref.rules.machinery.draft import DiceSource, DieMissing, Draft, NeedDie
from admiral_ref.rules.machinery.further_dice import FurtherDice, GivenDie
from admiral_ref.rules.model.modifiers import Role
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.movement.speeds import fresh_unit, speed_refusal

_WEAPONS = {"": GUNS} | {word: name for name, kind in MODULES.weapons.items() for word in (name, *kind.aliases)}
MOST_NOTICES = 20
_FURTHER_DICE_FROM, _MOST_FURTHER_DICE = 10**12, 128  # a row's place among the seed's dice
K = TypeVar("K")
V = TypeVar("V")


class Resolved(NamedTuple):
    """The results of one row."""

    rolled: int | None  # the dice that we rolled, to be written back
    rolled_crit: int | None
    total: int
    severity: Severity
    damage: int
    critical: str | None
    further: str = ""  # all its further dice, if we rolled any


class _Cache(dict[K, V]):
    """A dict that reads each missing key once. It is quicker than `lru_cache`, and starts afresh when it is full."""

    def __init__(self, read: Callable[[K], V], most: int) -> None:
        self._read, self._most = read, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._read(key)
        return value


class _ShipForRows(NamedTuple):
    unit: Unit
    as_attacker: _Cache[str, int]  # her half of the `pair_mask`, by the cell that gives her speed
    as_target: _Cache[str, int]
    needs_a_game: bool  # her card switches a module on
    at_speed: _Cache[str, Unit]


def _read_unless_empty(read: Callable[[str], V], cell: str) -> V | None:
    text = cell.strip()
    return read(text) if text else None


def _read_arc(text: str) -> tuple[bool, Quarter | None]:
    """Read whether the target is end-on, and in which quarter if the cell says so. Refuse any other text."""
    if (word := YIELDING_SHOT_WORDS.get(fold(text))) in get_args(Quarter):
        return True, cast(Quarter, word)
    flag = read_flag(text.removesuffix(".0").removesuffix(",0"))
    if flag is None:
        raise BadCell(column="end_on", text=text, choices=["yes", "no", *get_args(Quarter)])
    return flag, None


def _read_weapon_name(text: str) -> WeaponName:
    """Return the weapon that a cell names, or refuse the cell."""
    if fold(text) not in _WEAPONS:
        raise BadCell(column="weapon", text=text, choices=tuple(MODULES.weapons))
    return _WEAPONS[fold(text)]


class Batch:
    """A sheet of shots being worked out."""

    def __init__(self, sheet: Sheet, library: Library, seed: int, *, may_roll: bool = True) -> None:
        self.sheet, self.rules, self._catalogue = sheet, library.rules, library.catalogue
        self._seed, self._may_roll = seed, may_roll
        self.header, self.columns = list(sheet.header), dict(sheet.columns)
        headings = [each.strip() for each in sheet.header]
        self.has_further_dice = any(self.rules.formulas[key].dice for key in self.rules.formulas if "." in key)
        self.dice_columns = ("roll", "crit", *([FURTHER_DICE] if self.has_further_dice else []))
        missing = {name: name for name in self.dice_columns if name not in sheet.columns}
        for name, heading in (missing | result_headings(sheet)).items():
            if heading not in headings:
                headings.append(heading)
                self.header.append(heading)
            self.columns[name] = headings.index(heading)
        self.too_fast: list[Fault] = []  # the first few
        self.too_fast_count = 0
        # One more bit of each ship's mask, which no modifier has: her speed is within her limits.
        self._within_limits = 1 << len(self.rules.modifiers)
        self._ships = _Cache(self._read_ship, 2000)
        self._ranges = _Cache(partial(_read_unless_empty, numbers.length), 20_000)
        self._speeds = _Cache(partial(_read_unless_empty, numbers.whole), 1000)
        self._masks = _Cache(self._masks_by_speed, 1000)
        self._details = _Cache(self._read_details, 5000)
        self._hits = _Cache(self._rule_hit, 30_000)
        self._dice = _Cache(partial(Dice, 1), 100)

    def rows(self) -> Iterator[tuple[list[str], Resolved | Refusal]]:
        """Yield each row, padded to the width of `header`, with its results or its refusal."""
        given, width = len(self.sheet.header), len(self.header)
        # A column that the sheet lacks reads the last cell, which is an empty one added for the purpose.
        pair, details = (
            itemgetter(*(self.sheet.columns.get(name, -1) for name in names))
            for names in (PAIR_COLUMNS, DETAIL_COLUMNS)
        )
        further = self.sheet.columns.get(FURTHER_DICE, -1)
        padding, resolve = [""] * (width + 1 - given), self._resolve_row
        for number, row in enumerate(self.sheet.rows()):
            extra = None
            if len(row) != given:
                row, extra = (row + [""] * given)[:given], row[given:]
            row += padding
            try:
                if extra and any(cell.strip() for cell in extra):
                    raise RaggedRow(cells=given + len(extra), columns=given, extra=" | ".join(extra))
                result: Resolved | Refusal = resolve(number, pair(row), details(row), row[further])
            except Refusal as refusal:
                result = refusal.with_traceback(None)
            row.pop()
            yield row, result

    def _read_ship(self, cell: str) -> _ShipForRows | Refusal:
        """Find the ship that a cell names. A refusal is returned so as to be cached, as finding a near name is slow."""
        try:
            ship = self._catalogue.find(cell)
        except Refusal as refusal:
            return type(refusal)(**refusal.figures) if cell.strip() else NameMissing()
        unit = fresh_unit(self.rules, ship.name, 0, ship.card)
        if lacking := values_lacking(self.rules, ship.card):
            return LacksCardValues(ships=[(ship.name, lacking)])
        traits = gunnery.traits_of(unit)
        as_attacker, as_target = (self._masks[role, unit.speed, unit.max_speed, traits] for role in get_args(Role))
        return _ShipForRows(
            unit, as_attacker, as_target, bool(ship.card.modules_needed), _Cache(partial(self._at_speed, unit), 100)
        )

    def _at_speed(self, unit: Unit, cell: str) -> Unit:
        """Return the unit at the speed in that cell, or as she is if it is empty."""
        return unit if (knots := self._speeds[cell]) is None else unit._replace(speed=knots)

    def _masks_by_speed(self, key: tuple[Role, int, int, gunnery.Traits]) -> _Cache[str, int]:
        """Return a cache from a speed's cell to the mask of the modifiers that such a ship allows in that role."""
        role, starting_speed, maximum, traits = key
        unit = fresh_unit(self.rules, "", 0, UNLISTED._replace(speed=maximum))

        def mask(cell: str) -> int:
            knots = self._speeds[cell]
            knots = starting_speed if knots is None else knots
            within = 0 if speed_refusal(self.rules, unit, knots) else self._within_limits
            return self.rules.modifier_index.unit_mask(role, knots, *traits) | within

        return _Cache(mask, 100)

    def _read_details(
        self, cells: tuple[str, ...]
    ) -> tuple[int | None, int | None, bool | None, Quarter | None, Weapon, int]:
        """Read a row's cells for the die, the critical's die, the arc, the weapon and the referee's modifier."""
        die, crit, arc, weapon, mod = cells
        end_on, quarter = _read_unless_empty(_read_arc, arc) or (None, None)
        return (
            _read_unless_empty(numbers.die, die),
            _read_unless_empty(numbers.die, crit),
            end_on,
            quarter,
            self.rules.weapon(_read_unless_empty(_read_weapon_name, weapon) or GUNS),
            _read_unless_empty(numbers.whole, mod) or 0,
        )

    def _warn_of_speeds_over_limit(self, *speeds: tuple[Unit, str]) -> None:
        for unit, cell in speeds:
            if (knots := self._speeds[cell]) and speed_refusal(self.rules, unit, knots):
                self.too_fast_count += 1
                if len(self.too_fast) < MOST_NOTICES:
                    warning = BeyondHerSpeed(unit=unit.name, knots=knots, limit=unit.max_speed)
                    self.too_fast.append(Fault(str(self.sheet.name), self.sheet.line, warning))

    def _roll_missing_die(self, used: int, dice: Dice, owner: str, purpose: DiePurpose) -> int:
        """Roll a die that a row leaves out, from the batch's seed, or refuse the row if we may not roll."""
        if not self._may_roll:
            raise NeedDie(owner, purpose, dice).refusal()
        return roll(self._seed, used, dice)

    def _resolve_row(self, number: int, pair: tuple[str, ...], details: tuple[str, ...], further: str) -> Resolved:
        """Rule one row's shot from its cells, rolling any missing die, or raise its refusal."""
        attacker_name, target_name, range_cell, speed, target_speed = pair
        rules, one, other = self.rules, self._ships[attacker_name], self._ships[target_name]
        if isinstance(one, Refusal):
            raise one
        if isinstance(other, Refusal):
            raise other
        attacker, target, distance = one.unit, other.unit, self._ranges[range_cell]
        if distance is None:
            meant = rules.weapon(_WEAPONS.get(fold(details[3].strip()), GUNS))
            if not meant.from_above or (meant.formulas and meant.formulas.range_limits):
                raise RangeCellEmpty()
            distance = 0.0
        fallen, second, end_on, quarter, weapon, mod = self._details[details]
        if refusal := gunnery.weapon_refusal(rules, attacker, weapon):
            raise refusal
        end_on, allowed = (
            gunnery.end_on_unless_told(rules, distance, end_on),
            one.as_attacker[speed] & other.as_target[target_speed],
        )
        if allowed < self._within_limits:
            self._warn_of_speeds_over_limit((attacker, speed), (target, target_speed))
        if one.needs_a_game or other.needs_a_game:
            ships = one.at_speed[speed], other.at_speed[target_speed]
            game = Game(rules, units=ships).with_modules()
            aim = gunnery.aim_in_game(game, *ships, weapon, distance, end_on, mod, quarter=quarter)
        else:
            if weapon.formulas and weapon.formulas.asks_a_speed:
                attacker, target = one.at_speed[speed], other.at_speed[target_speed]
            aim = gunnery.take_aim(
                rules, attacker, target, weapon, distance, end_on, mod, allowed=allowed, quarter=quarter
            )

        # Each row has its own place among the seed's dice, so mending one row changes no other.
        rolled = rolled_crit = None
        if fallen is None:
            fallen = rolled = self._roll_missing_die(4 * number, self._dice[aim.faces], attacker.name, weapon.name)
        if self.has_further_dice:
            hit, further = self._result_with_further_dice(number, attacker, aim, fallen, further)
        else:
            _, faces, base, armour, _, _, bonus, misses, _, figures = aim
            hit, further = self._hits[weapon, faces, base, armour, bonus, misses, figures, fallen], ""
        total, severity, damage, _, _ = hit
        found = None
        if results.calls_for_critical(hit, target):
            if second is None:
                second = rolled_crit = self._roll_missing_die(
                    4 * number + 1, rules.critical_dice, attacker.name, "critical"
                )
            found = rules.critical_rolled.get(checked_roll(second, rules.critical_dice))
        return Resolved(
            rolled, rolled_crit, total, severity, damage, results.critical_name(weapon, severity, found), further
        )

    def _rule_hit(self, key: tuple[Weapon, int, int, int, int, int, tuple[object, ...], int]) -> results.ShotResult:
        """Rule a die for the parts of an aim that bear on its result, which many rows share."""
        weapon, faces, base, armour, bonus, misses, figures, fallen = key
        aim = results.Aim(weapon, faces, base, armour, None, (), bonus, misses, False, figures)
        return results.shot_result(self.rules, aim, checked_roll(fallen, self._dice[faces]))

    def _result_with_further_dice(
        self, number: int, attacker: Unit, aim: results.Aim, fallen: int, cell: str
    ) -> tuple[results.ShotResult, str]:
        """Rule a row's shot with the further dice in its cell, and return the result and the cell's new text.

        That text lists all the dice if we rolled any, and is otherwise empty. Refuse if we may not roll a missing die.
        """
        game = Game(self.rules, seed=self._seed, dice_used=_FURTHER_DICE_FROM + _MOST_FURTHER_DICE * number)
        draft = Draft(game, DiceSource(roll=self._may_roll))
        typed = [GivenDie(numbers.die(each)) for each in re.split(r"[\s;,]+", cell.strip().removesuffix(".0")) if each]
        draft.further = FurtherDice(typed)
        try:
            hit = results.shot_result(
                self.rules, aim, checked_roll(fallen, self._dice[aim.faces]), partial(draft.work, owner=attacker.name)
            )
        except DieMissing:
            assert draft.need
            raise draft.need.refusal() from None
        thrown = draft.further.thrown
        return hit, " ".join(str(die.value) for die in thrown) if len(thrown) > len(typed) else ""


def speed_warnings(batch: Batch) -> list[Fault]:
    """List the warnings for speeds over a ship's limit in the rows read so far, and a count of any more."""
    more = batch.too_fast_count - len(batch.too_fast)
    rest = Fault(str(batch.sheet.name), 0, ("sheet.more_notices", {"count": more}))
    return [*batch.too_fast, rest] if more else batch.too_fast
