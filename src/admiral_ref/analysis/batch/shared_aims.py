"""Single shots, with less work for a long sheet.

Most rows differ in their cells but not in what decides the shot. So each row is first reduced to a key, from parts that
are remembered for each ship, speed and range, and only a row with a new key is put to the rules.
"""

from functools import partial
from itertools import count

from admiral_ref.analysis.batch.rows import Cache, Resolved
from admiral_ref.analysis.batch.single import SingleShots, before_any_critical
from admiral_ref.analysis.lookup import UNLISTED
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.sheets.sheet import Sheet
from admiral_ref.rules.combat import gunnery, results
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import Quarter
from admiral_ref.rules.machinery.dice import checked_roll
from admiral_ref.rules.model.modifiers import Role, Situation
from admiral_ref.rules.model.ruleset import Band
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.movement.speeds import fresh_unit, speed_refusal

_MOST_AIMS = 20_000
_Masks = Cache[str, int]  # of the modifiers that a ship allows, by the cell that gives her speed
_Reach = Cache[float | None, tuple[int, object]]  # by the range: the shot's mask, and what formulas ask of it
_Arc = tuple[bool | None, Quarter | None]
# A ship, with a key that she shares with any whose card gives the same results. Plain tuples are the quickest to open.
_Attacker = tuple[Unit, int, _Masks, _Reach]
_Target = tuple[Unit, int, _Masks]
_Outcome = tuple[results.ShotResult, Resolved]  # the second is before any critical's die
_SharedAim = tuple[results.Aim, Dice, Cache[int, _Outcome]]  # with its die, and the outcome of each roll


class SharedAims(SingleShots):
    def __init__(self, sheet: Sheet, columns: dict[str, int], library: Library, seed: int, may_roll: bool) -> None:
        super().__init__(sheet, columns, library, seed, may_roll)
        modifiers, index, keys = self.rules.modifiers, self.rules.modifier_index, count()
        # One more bit of a mask, which no modifier has: nothing keeps the row from sharing its aim with others.
        self._usual = 1 << len(modifiers)
        self._by_formula = sum(
            1 << bit for bit, each in enumerate(modifiers) if each.formulas and not each.tests_for_the_index()
        )
        self._bonuses: Cache[int, int] = Cache(lambda mask: index.select(mask, 0)[1], 10_000)
        self._keys: Cache[object, int] = Cache(lambda _: next(keys), 10_000)
        self._attackers: Cache[tuple[Weapon, _Arc], Cache[str, _Attacker]] = Cache(
            lambda key: Cache(partial(self._attacker, *key), 2000), 100
        )
        self._targets: Cache[Weapon, Cache[str, _Target]] = Cache(
            lambda weapon: Cache(partial(self._ship_in_role, "target", weapon), 2000), 100
        )
        self._masks, self._plans = Cache(self._masks_by_speed, 1000), Cache(self._plan, 5000)
        self._reaches: dict[tuple[Weapon, _Arc, int, tuple[Band, ...]], _Reach] = {}
        self._outcome_of: Cache[Weapon, Cache[results.ShotResult, _Outcome]] = Cache(
            lambda weapon: Cache(lambda hit: (hit, before_any_critical(weapon, hit)), 5000), 100
        )
        self._limits = [self.rules.tolerance]  # the ranges beyond which some ship's band or arc changes, in order
        self._stretches = Cache(self._far_end_of_stretch, 20_000)
        self._aims: dict[object, _SharedAim] = {}  # by their keys

    def resolve(self, number: int, row: list[str]) -> Resolved:
        attacker_cell, target_cell, range_cell, speed, target_speed = self.pair_cells(row)
        try:
            attackers, targets, weapon, mod, given, crit = self._plans[self.detail_cells(row)]
            attacker, attackers_key, attackers_masks, reach = attackers[attacker_cell]
            target, targets_key, targets_masks = targets[target_cell]
            mask, reach_key = reach[self._stretches[range_cell]]
            mask &= attackers_masks[speed] & targets_masks[target_speed]
        except Refusal:
            mask = 0  # the rules will say what is wrong with it first
        if mask < self._usual or (self.has_states and any(self.state_cells(row))):
            return super().resolve(number, row)
        key = attackers_key, targets_key, self._bonuses[mask] + mod, mask & self._by_formula, reach_key
        aim, dice, outcomes = self._aims.get(key) or self._remember_aim(key, row)
        if self.has_further_dice:
            return self.throw(number, row, attacker, target, aim)
        fallen = self.roll(number, dice, attacker.name, weapon.name) if given is None else given
        hit, result = outcomes[fallen]
        if hit.critical and results.calls_for_critical(hit, target):
            result = self.with_critical(number, row, attacker, crit, result)
        if given is None:
            self.write_die(row, "roll", fallen)
        return result

    def _remember_aim(self, key: object, row: list[str]) -> _SharedAim:
        """Take the row's aim, keep it under the key, and return it."""
        aim = self.aim(row)[2]
        dice, outcomes = self.dice[aim.faces], self._outcome_of[aim.weapon]

        def outcome(fallen: int) -> _Outcome:
            return outcomes[results.shot_result(self.rules, aim, checked_roll(fallen, dice))]

        if len(self._aims) >= _MOST_AIMS:
            self._aims.clear()
        return self._aims.setdefault(key, (aim, dice, Cache(outcome, 100)))

    def _plan(
        self, cells: tuple[str, ...]
    ) -> tuple[Cache[str, _Attacker], Cache[str, _Target], Weapon, int, int | None, int | None]:
        """Return the ships by name for a row's weapon and arc, and then its weapon, modifier and dice."""
        given, crit, end_on, quarter, weapon, mod = self.details[cells]
        return self._attackers[weapon, (end_on, quarter)], self._targets[weapon], weapon, mod, given, crit

    def _attacker(self, weapon: Weapon, arc: _Arc, cell: str) -> _Attacker:
        """Return what the ship in that cell brings to her shot. Refuse if she is unknown or cannot fire."""
        unit, key, masks = self._ship_in_role("attacker", weapon, cell)
        if refusal := gunnery.weapon_refusal(self.rules, unit, weapon):
            raise refusal
        limits = {edge + self.rules.tolerance for edge in weapon.edges_on(unit.card)}
        if not limits.issubset(self._limits):
            self._limits = sorted(limits.union(self._limits))
            self._stretches.clear()
        battery = weapon, arc, weapon.faces_on(unit.card), weapon.bands_on(unit.card)
        return unit, key, masks, self._reaches.setdefault(battery, Cache(partial(self._reach, unit, weapon, arc), 5000))

    def _ship_in_role(self, role: Role, weapon: Weapon, cell: str) -> _Target:
        """Return the ship in that cell with her key and her masks, or refuse the cell."""
        unit = self.ship(cell)
        card, is_target = unit.card, role == "target"
        figures = (
            (card.armour, weapon.misses_up_to(unit)) if is_target else (weapon.faces_on(card), weapon.strength_of(unit))
        )
        key = self._keys[weapon, figures, weapon.formulas and weapon.formulas.key_of(unit, is_target=is_target)]
        return unit, key, self._masks[role, card.speed, gunnery.traits_of(unit), not card.modules_needed]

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

    def _far_end_of_stretch(self, cell: str) -> float | None:
        """Return the range in a cell, lengthened as far as it can be without changing any shot met so far."""
        distance = self.ranges[cell]
        if distance is None or self.rules.modifier_index.range_spans:
            return distance
        return next((limit for limit in self._limits if distance <= limit), distance)

    def _reach(self, unit: Unit, weapon: Weapon, arc: _Arc, distance: float | None) -> tuple[int, object]:
        """Return the mask of such a shot at that range, and what formulas ask of it. Refuse as the rules do."""
        formulas = weapon.formulas
        # Results that hang on speeds or exact ranges are seldom met twice.
        if distance is None or (formulas and (formulas.asks_a_speed or formulas.range_limits)):
            return 0, None
        end_on = gunnery.end_on_unless_told(self.rules, distance, arc[0])
        band, mask = gunnery.band_and_mask(self.rules, unit, unit, weapon, distance, end_on, Situation())
        is_asked = formulas and not formulas.names.isdisjoint(("band", "arc", "ahead", "astern"))
        return mask | self._usual, (band and band.name, end_on, arc[1]) if is_asked else None
