"""Rows as one battle on the tape, in which the sheet says who fires and how often."""

from admiral_ref.analysis.batch.rows import Cache, Resolved, RowRules, State, missing_die, read_further_dice
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.sheets.sheet import Sheet
from admiral_ref.files.sheets.shot_sheet import FURTHER_DICE, TIME_DICE, TURN
from admiral_ref.messages.replies import FiresAtHerself, RowOutOfAction, TurnGoesBack
from admiral_ref.rules.combat import gunnery
from admiral_ref.rules.combat.attacks import after_firing
from admiral_ref.rules.combat.damage import with_starting_damage
from admiral_ref.rules.combat.results import critical_name
from admiral_ref.rules.combat.shot import land_hit
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.words import AFLOAT, Status
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.orders import Set
from admiral_ref.rules.turn.corrections import HAS, set_field
from admiral_ref.rules.turn.time_phase import has_timed_states, run_timers

_TIME_DICE_FROM, _MOST_TIME_DICE = 10**15, 10**6  # a row's places among the seed's dice


class _QuietDraft(Draft):
    """A draft of just the ships that a row concerns. It says nothing, and builds its game only when a rule asks."""

    def begin(self, game: Game, units: dict[str, Unit]) -> None:
        self._game, self.units, self.need, self.further = game, units, None, None

    @property
    def game(self) -> Game:
        return self._game._replace(units=tuple(self.units.values()))

    @game.setter
    def game(self, game: Game) -> None:
        self._game, self.units = game, {unit.name: unit for unit in game.units}

    def put(self, unit: Unit, activation: Activation | None = None) -> Unit:
        assert activation is None  # nothing here moves
        self.units[unit.name] = unit
        return unit

    def say(self, *facts: Fact) -> None:
        pass

    def credit(self, *settings: str) -> None:
        pass


class RunningBattle(RowRules):
    def __init__(self, sheet: Sheet, columns: dict[str, int], library: Library, seed: int, may_roll: bool) -> None:
        super().__init__(sheet, columns, library, seed, may_roll)
        self.game = self.game._replace(under_way=True)
        self._draft = _QuietDraft(self.game, self.dice_source)
        self._draft.forced = True  # for a hull over her card's
        self._units: dict[str, Unit] = {}  # those that a row has met, as they are now
        self._turn_at, self._has_begun = columns.get(TURN, -1), False
        # The same refusal each time is worded only once.
        self._out_of_action: Cache[tuple[str, Status], Refusal] = Cache(
            lambda key: RowOutOfAction(unit=key[0], status=key[1]), 2000
        )
        weapons = map(self.rules.weapon, self.rules.modules.weapons)
        self._asks_who_fired = any(gunnery.asks_the_situation(self.rules, weapon) for weapon in weapons)

    @staticmethod
    def dice_columns(rules: Ruleset, sheet: Sheet) -> tuple[str, ...]:
        if not rules.throws_further_dice:
            return "roll", "crit"
        return "roll", "crit", FURTHER_DICE, *([TIME_DICE] if TURN in sheet.columns else [])

    def ship(self, cell: str) -> Unit:
        """Return the ship that a cell names, as the battle has left her, or refuse the cell."""
        fresh = RowRules.ship(self, cell)
        return self._units.get(fresh.name, fresh)

    def refused(self, row: list[str], refusal: Refusal) -> Resolved:
        try:
            return Resolved(None, None, None, None, self.ship(row[self.columns["target"]]).hull, refusal)
        except Refusal:
            return Resolved(error=refusal)

    def resolve(self, number: int, row: list[str]) -> Resolved:
        """Run any time phases before the row, and rule its shot. A shot that is refused changes neither ship."""
        if (turn := self.figures[row[self._turn_at]]) is not None:
            self._go_to_turn(turn, number, row)
        attacker_cell, target_cell, range_cell, speed, target_speed = self.pair_cells(row)
        attacker, target, rules, draft = self.ship(attacker_cell), self.ship(target_cell), self.rules, self._draft
        self._has_begun = True
        draft.begin(self.game, {attacker.name: attacker, target.name: target})
        if self.has_further_dice:
            self.give_further_dice(draft, number, row)
        raking = False
        if self.has_states:
            one, other, raking = self.states[self.state_cells(row)]
            attacker, target = self._in_state(attacker, one), self._in_state(target, other)
        for unit in (attacker, target):
            if unit.status != AFLOAT:
                raise self._out_of_action[unit.name, unit.status].with_traceback(None)
        if attacker.name == target.name:
            raise FiresAtHerself(unit=attacker.name)

        distance = self.distance(range_cell, row)
        given, crit, end_on, quarter, weapon, mod = self.details[self.detail_cells(row)]
        game = self.game
        if attacker.card.extras or target.card.extras:
            module = rules.modules.module_of_weapon.get(weapon.name)
            needed = (*attacker.card.modules_needed, *target.card.modules_needed, *filter(None, [module]))
            if not set(needed).issubset(game.switched_on):
                game = self.game = game.with_modules(*needed)
                draft.switch_on(*needed)
        if refusal := gunnery.weapon_refusal(rules, attacker, weapon):
            raise refusal
        attacker, target = self.at_speed(attacker, speed), self.at_speed(target, target_speed)
        end_on = gunnery.end_on_unless_told(rules, distance, end_on)
        aim = gunnery.aim_in_game(game, attacker, target, weapon, distance, end_on, mod, raking=raking, quarter=quarter)
        fallen = self.roll(number, self.dice[aim.faces], attacker.name, weapon.name) if given is None else given
        hit, second = self.hit(aim, fallen, attacker.name, draft), crit
        if hit.critical and crit is None and self.may_roll:
            second = self.roll(number, rules.critical_dice, attacker.name, "critical")

        draft.units = {attacker.name: attacker, target.name: target}
        thrown, critical = land_hit(draft, attacker, target, weapon, hit, second)
        # A shot of the guns leaves no other trace, unless some rule asks who has fired at whom.
        if self._asks_who_fired or weapon.reload_timer or weapon.salvos or game.switched_on:
            draft.activation = Activation(attacker.name)
            after_firing(draft, attacker, target.name, weapon, fallen or aim.faces)
        if draft.need:
            raise missing_die(draft, FURTHER_DICE)
        for name, unit in draft.units.items():
            self._units[name] = unit._replace(markers=()) if unit.markers else unit

        if given is None:
            self.write_die(row, "roll", fallen)
        if thrown and crit is None:
            self.write_die(row, "crit", thrown.value)
        if draft.further:
            self.write_further_dice(row, FURTHER_DICE, draft)
        reported = critical_name(weapon, hit.severity, critical)
        return Resolved(hit.total, hit.severity, hit.damage, reported, draft.units[target.name].hull)

    def _in_state(self, unit: Unit, state: State | None) -> Unit:
        """Return the unit with a row's hull and criticals, as `set` gives them, and with its markers."""
        if state is None:
            return unit
        if state.hull and state.hull != unit.hull:
            damaged = self.with_hull(unit, state.hull)
            is_new = unit.name not in self._units
            unit = with_starting_damage(self.game, damaged) if is_new else self._set(unit, "hull", state.hull)
        for name in dict.fromkeys(state.has) if unit.status == AFLOAT else ():
            if (effects := self.rules.critical_named.get(name)) is None:
                unit = unit._replace(markers=(*unit.markers, (name, 0)))
            elif (count := state.has.count(name) if effects.stacks else 1) > unit.has(name):
                unit = self._set(unit, HAS + name, count)
        return unit

    def _set(self, unit: Unit, field: str, value: int) -> Unit:
        """Return the unit as a forced `set` leaves her."""
        self._draft.put(unit)
        set_field(self._draft, Set(unit.name, field, value))
        return self._draft.units[unit.name]

    def _go_to_turn(self, turn: int, number: int, row: list[str]) -> None:
        """Run the time phases up to a row's turn. Refuse one that is past, or phases that lack a die."""
        if turn != (now := self.game.turn):
            if self._has_begun and turn < now:
                raise TurnGoesBack(turn=turn, now=now)
            self._run_time_phases(turn - now, number, row)
            self.game = self.game._replace(turn=turn)

    def _run_time_phases(self, phases: int, number: int, row: list[str]) -> None:
        draft, units = self._draft, {name: unit for name, unit in self._units.items() if has_timed_states(unit)}
        draft.begin(self.game._replace(dice_used=_TIME_DICE_FROM + _MOST_TIME_DICE * number), units)
        if self.has_further_dice:
            draft.further = read_further_dice(row[self.columns[TIME_DICE]])
        for _ in range(phases):
            before = draft.game
            run_timers(draft)
            if draft.need:
                raise missing_die(draft, TIME_DICE)
            if draft.game == before:
                break  # nor would any later phase change anything
        self._units |= draft.units
        self.write_further_dice(row, TIME_DICE, draft)
