"""Rows that each stand alone, as `damage` would rule them."""

from admiral_ref.analysis.batch.rows import Resolved, RowRules, State
from admiral_ref.analysis.lookup import as_damaged
from admiral_ref.files.sheets.shot_sheet import FURTHER_DICE
from admiral_ref.rules.combat import gunnery, results
from admiral_ref.rules.machinery.dice import checked_roll
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.modifiers import Role
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.model.weapons import Weapon


class SingleShots(RowRules):
    def resolve(self, number: int, row: list[str]) -> Resolved:
        return self.throw(number, row, *self.aim(row))

    def throw(self, number: int, row: list[str], attacker: Unit, target: Unit, aim: results.Aim) -> Resolved:
        """Rule the row's dice for that aim."""
        details = self.details[self.detail_cells(row)]
        if (fallen := details.roll) is None:
            fallen = self.roll(number, self.dice[aim.faces], attacker.name, aim.weapon.name)
        draft = None
        if self.has_further_dice:
            draft = Draft(self.game, self.dice_source)
            self.give_further_dice(draft, number, row)
        hit = self.hit(aim, fallen, attacker.name, draft)
        result = before_any_critical(aim.weapon, hit)
        if results.calls_for_critical(hit, target):
            result = self.with_critical(number, row, attacker, details.crit, result)
        if details.roll is None:
            self.write_die(row, "roll", fallen)
        if draft:
            self.write_further_dice(row, FURTHER_DICE, draft)
        return result

    def aim(self, row: list[str]) -> tuple[Unit, Unit, results.Aim]:
        """Return the row's two ships and its aim, or raise its refusal."""
        attacker_cell, target_cell, range_cell, speed, target_speed = self.pair_cells(row)
        attacker, target, distance = self.ship(attacker_cell), self.ship(target_cell), self.distance(range_cell, row)
        _, _, end_on, quarter, weapon, mod = self.details[self.detail_cells(row)]
        game, raking = self.game, False
        if self.has_states:
            one, other, raking = self.states[self.state_cells(row)]
            attacker, target = self._in_state(attacker, one, "attacker"), self._in_state(target, other, "target")
        if refusal := gunnery.weapon_refusal(game.rules, attacker, weapon):
            raise refusal
        attacker, target = self.at_speed(attacker, speed), self.at_speed(target, target_speed)
        if attacker.card.modules_needed or target.card.modules_needed:
            game = game._replace(units=(attacker, target)).with_modules()
        end_on = gunnery.end_on_unless_told(game.rules, distance, end_on)
        aim = gunnery.aim_in_game(game, attacker, target, weapon, distance, end_on, mod, raking=raking, quarter=quarter)
        return attacker, target, aim

    def _in_state(self, unit: Unit, state: State | None, role: Role) -> Unit:
        if state and state.hull:
            unit = as_damaged(self.game, self.with_hull(unit, state.hull), role)
        return unit._replace(markers=tuple((name, 0) for name in state.has)) if state and state.has else unit

    def with_critical(self, number: int, row: list[str], attacker: Unit, crit: int | None, hit: Resolved) -> Resolved:
        """Return a hit's result with its critical, whose die we roll if the row lacks it."""
        if crit is None:
            crit = self.roll(number, self.rules.critical_dice, attacker.name, "critical")
            self.write_die(row, "crit", crit)
        found = self.rules.critical_rolled.get(checked_roll(crit, self.rules.critical_dice))
        return Resolved(hit.total, hit.severity, hit.damage, found.name) if found else hit


def before_any_critical(weapon: Weapon, hit: results.ShotResult) -> Resolved:
    return Resolved(hit.total, hit.severity, hit.damage, results.critical_name(weapon, hit.severity, None))
