"""Rows that each stand alone, as `damage` would rule them.

Most rows differ in their cells but not in what decides the shot. So each row is first reduced to a key, from parts that
are remembered for each ship, speed and range, and only a row with a new key is put to the rules.
"""

from functools import partial
from itertools import count
from typing import NamedTuple

from admiral_ref.analysis.batch.rows import Cache, Details, Resolved, RowRules, State
from admiral_ref.analysis.lookup import UNLISTED, as_damaged
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.sheets.sheet import Sheet
from admiral_ref.files.sheets.shot_sheet import FURTHER_DICE, STATE_COLUMNS
from admiral_ref.rules.combat import gunnery, results
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.machinery.dice import checked_roll
from admiral_ref.rules.model.modifiers import Role, Situation
from admiral_ref.rules.model.ruleset import Band
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.movement.speeds import fresh_unit, speed_refusal

_MOST_REMEMBERED = 50_000
_Reach = Cache[str, tuple[int, object]]  # by the range's cell: the shot's mask, and what formulas ask of its band


class _Part(NamedTuple):
    """What one ship brings to a shot with one weapon, as attacker or as target."""

    unit: Unit
    key: int  # the same for any two ships whose cards give the same results
    masks: Cache[str, int]  # of the modifiers that she allows, by the cell that gives her speed
    reaches: Cache[bool | None, _Reach]  # by what the row says of the arc
    faces: int


class SingleShots(RowRules):
    def __init__(self, sheet: Sheet, columns: dict[str, int], library: Library, seed: int, may_roll: bool) -> None:
        super().__init__(sheet, columns, library, seed, may_roll)
        rules = self.rules
        self._has_states = not columns.keys().isdisjoint(STATE_COLUMNS)
        # One more bit of a mask, which no modifier has: nothing keeps the row from sharing its result with others.
        self._usual = 1 << len(rules.modifiers)
        self._by_formula = sum(
            1 << bit for bit, each in enumerate(rules.modifiers) if each.formulas and not each.tests_for_the_index()
        )
        self._bonuses: Cache[int, int] = Cache(lambda mask: rules.modifier_index.select(mask, 0)[1], 10_000)
        keys = count()
        self._keys: Cache[object, int] = Cache(lambda _: next(keys), 10_000)
        self._parts: Cache[tuple[Weapon, Role], Cache[str, _Part]] = Cache(
            lambda key: Cache(partial(self._part, *key), 2000), 100
        )
        self._masks = Cache(self._masks_by_speed, 1000)
        self._reaches: dict[tuple[Weapon, int, tuple[Band, ...]], Cache[bool | None, _Reach]] = {}
        self._plans = Cache(self._plan, 5000)
        self._known: dict[object, tuple[results.ShotResult, Resolved]] = {}

    def resolve(self, number: int, row: list[str]) -> Resolved:
        attacker_cell, target_cell, range_cell, speed, target_speed = self.pair_cells(row)
        try:
            details, attackers, targets, end_on, quarter, mod, given = self._plans[self.detail_cells(row)]
            attacker, attackers_key, attackers_masks, reaches, faces = attackers[attacker_cell]
            target, targets_key, targets_masks, _, _ = targets[target_cell]
            mask, reach_key = reaches[end_on][range_cell]
            mask &= attackers_masks[speed] & targets_masks[target_speed]
        except Refusal:
            mask = 0  # the rules will say what is wrong with it first
        if mask < self._usual or (self._has_states and any(self.state_cells(row))):
            return self._rule(number, row)
        if given is None and not self.dice_source.roll:
            return self._rule(number, row)
        fallen = self.roll(number, self.dice[faces], attacker.name, details.weapon.name) if given is None else given
        bonus, by_formula = self._bonuses[mask] + mod, mask & self._by_formula
        key = attackers_key, targets_key, bonus, fallen, by_formula, reach_key, quarter
        if (known := self._known.get(key)) is None:
            if len(self._known) >= _MOST_REMEMBERED:
                self._known.clear()
            hit = self.hit(self._aim(row)[2], fallen, attacker.name, None)
            known = self._known[key] = hit, self._result(details.weapon, hit)
        hit, result = known
        if hit.critical:
            result = self._with_critical(number, row, attacker, target, details, hit, result)
        if given is None:
            self.write_die(row, "roll", str(fallen))
        return result

    def _rule(self, number: int, row: list[str]) -> Resolved:
        """Put a row to the rules in full, and remember nothing of it."""
        attacker, target, aim, details = self._aim(row)
        fallen = details.roll
        if fallen is None:
            fallen = self.roll(number, self.dice[aim.faces], attacker.name, aim.weapon.name)
        draft = self.draft_for(self.game, number, row) if self.has_further_dice else None
        hit = self.hit(aim, fallen, attacker.name, draft)
        result = self._with_critical(number, row, attacker, target, details, hit, self._result(aim.weapon, hit))
        if details.roll is None:
            self.write_die(row, "roll", str(fallen))
        if draft:
            self.write_further_dice(row, FURTHER_DICE, draft)
        return result

    def _aim(self, row: list[str]) -> tuple[Unit, Unit, results.Aim, Details]:
        """Return the row's two ships, its aim and its details, or raise its refusal."""
        attacker_cell, target_cell, range_cell, speed, target_speed = self.pair_cells(row)
        attacker, target, distance = self.ship(attacker_cell), self.ship(target_cell), self.distance(range_cell, row)
        game, details, raking = self.game, self.details[self.detail_cells(row)], False
        _, _, end_on, quarter, weapon, mod = details
        if self._has_states:
            one, other, raking = self.states[self.state_cells(row)]
            attacker, target = self._in_state(attacker, one, "attacker"), self._in_state(target, other, "target")
        if refusal := gunnery.weapon_refusal(game.rules, attacker, weapon):
            raise refusal
        attacker, target = self.at_speed(attacker, speed), self.at_speed(target, target_speed)
        if attacker.card.extras or target.card.extras:
            game = game._replace(units=(attacker, target)).with_modules()
        end_on = gunnery.end_on_unless_told(game.rules, distance, end_on)
        aim = gunnery.aim_in_game(game, attacker, target, weapon, distance, end_on, mod, raking=raking, quarter=quarter)
        return attacker, target, aim, details

    def _in_state(self, unit: Unit, state: State | None, role: Role) -> Unit:
        if state and state.hull:
            unit = as_damaged(self.game, self.with_hull(unit, state.hull), role)
        return unit._replace(markers=tuple((name, 0) for name in state.has)) if state and state.has else unit

    @staticmethod
    def _result(weapon: Weapon, hit: results.ShotResult) -> Resolved:
        return Resolved(hit.total, hit.severity, hit.damage, results.critical_name(weapon, hit.severity, None))

    def _with_critical(
        self,
        number: int,
        row: list[str],
        attacker: Unit,
        target: Unit,
        details: Details,
        hit: results.ShotResult,
        result: Resolved,
    ) -> Resolved:
        """Return the result with any critical that the hit calls for, whose die we roll if the row lacks it."""
        if not results.calls_for_critical(hit, target):
            return result
        if (second := details.crit) is None:
            second = self.roll(number, self.rules.critical_dice, attacker.name, "critical")
            self.write_die(row, "crit", str(second))
        found = self.rules.critical_rolled.get(checked_roll(second, self.rules.critical_dice))
        return Resolved(hit.total, hit.severity, hit.damage, found.name) if found else result

    def _plan(
        self, cells: tuple[str, ...]
    ) -> tuple[Details, Cache[str, _Part], Cache[str, _Part], bool | None, object, int, int | None]:
        """Return all that `resolve` needs of a row's details, with the parts of the ships for its weapon."""
        given, _, end_on, quarter, weapon, mod = details = self.details[cells]
        return details, self._parts[weapon, "attacker"], self._parts[weapon, "target"], end_on, quarter, mod, given

    def _part(self, weapon: Weapon, role: Role, cell: str) -> _Part:
        """Return what the ship in that cell brings to a shot. Refuse if she is unknown or cannot fire."""
        unit, formulas = self.ship(cell), weapon.formulas
        card, faces = unit.card, weapon.faces_on(unit.card)
        if role == "attacker" and (refusal := gunnery.weapon_refusal(self.rules, unit, weapon)):
            raise refusal
        figures = (faces, weapon.strength_of(unit)) if role == "attacker" else (card.armour, weapon.misses_up_to(unit))
        key = self._keys[weapon, figures, formulas and formulas.key_of(unit, is_target=role == "target")]
        masks = self._masks[role, card.speed, gunnery.traits_of(unit), not card.modules_needed]
        reaches: Cache[bool | None, _Reach] = Cache(
            lambda end_on: Cache(partial(self._reach, unit, weapon, end_on), 5000), 3
        )
        return _Part(unit, key, masks, self._reaches.setdefault((weapon, faces, weapon.bands_on(card)), reaches), faces)

    def _masks_by_speed(self, key: tuple[Role, int, gunnery.Traits, bool]) -> Cache[str, int]:
        """Return a cache from a speed's cell to the mask of the modifiers that such a ship allows in that role."""
        role, maximum, traits, needs_no_module = key
        unit = fresh_unit(self.rules, "", 0, UNLISTED._replace(speed=maximum))

        def mask(cell: str) -> int:
            knots = self.figures[cell]
            knots = unit.speed if knots is None else knots
            is_usual = needs_no_module and not speed_refusal(self.rules, unit, knots)
            return self.rules.modifier_index.unit_mask(role, knots, *traits) | self._usual * is_usual

        return Cache(mask, 100)

    def _reach(self, unit: Unit, weapon: Weapon, told: bool | None, cell: str) -> tuple[int, object]:
        """Return the mask of such a shot at the range in that cell, and what formulas ask of it. Refuse as they do."""
        distance, formulas = self.ranges[cell], weapon.formulas
        # Results that hang on speeds, exact ranges or further dice are seldom met twice.
        if distance is None or self.has_further_dice or (formulas and (formulas.asks_a_speed or formulas.range_limits)):
            return 0, None
        end_on = gunnery.end_on_unless_told(self.rules, distance, told)
        band, mask = gunnery.band_and_mask(self.rules, unit, unit, weapon, distance, end_on, Situation())
        if formulas and not formulas.names.isdisjoint(("band", "arc", "ahead", "astern")):
            return mask | self._usual, (band and band.name, end_on)
        return mask | self._usual, None
