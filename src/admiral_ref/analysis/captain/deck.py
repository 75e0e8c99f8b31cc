"""The order in which a side's ships should act."""

from admiral_ref.analysis.captain.estimates import Gun, Target, values_of
from admiral_ref.analysis.captain.levels import Level
from admiral_ref.analysis.captain.outlook import Outlook, where
from admiral_ref.analysis.captain.replies import Gunner, after_her_move, likely_move
from admiral_ref.analysis.captain.stakes import Stakes
from admiral_ref.rules.combat.attacks import ready_weapons
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.movement.legs import whole_move
from admiral_ref.rules.orders import Attack

_REPLIES_FORESEEN = 12


def in_order(game: Game, units: list[Unit], level: Level) -> list[Unit]:
    """Ships that have a good shot go first, before they can be hit. Those still closing go last."""
    placed = [each for each in units if each.at]
    enemies = [each for each in game.in_action(1 - units[0].side) if each.at]
    if len(placed) < 2 or not enemies:
        return units
    stakes = Stakes(game, level.weights)
    if level.searches_replies:
        urgency = _against_the_replies(game, placed, enemies, level, stakes)
    else:
        urgency = {unit.name: _shot_now(game, unit, enemies, stakes) for unit in placed}
    return sorted(units, key=lambda unit: -urgency.get(unit.name, 0.0))


def _shot_now(game: Game, unit: Unit, enemies: list[Unit], stakes: Stakes) -> float:
    at = where(unit)
    enemy = min(enemies, key=lambda each: abs(where(each) - at))
    apart = abs(where(enemy) - at)
    cm = apart - whole_move(game.rules, unit.speed) / 2
    target = Target(game.rules, enemy, stakes.of(enemy))
    shots = (values_of(game, Gun(game.rules, unit, each), target).at(cm) for each in ready_weapons(game, unit))
    stake = stakes.of(unit)
    return max(shots, default=0.0) * stake.whole / (stake.hull + 5) - apart / 1000


def _against_the_replies(
    game: Game, units: list[Unit], enemies: list[Unit], level: Level, stakes: Stakes
) -> dict[str, float]:
    """What each would lose by waiting: her shot, if the enemy's likely moves wreck her first or spoil it."""
    outlook, weights = Outlook(game, units[0], Activation(units[0].name), level, stakes), level.weights
    enemies = sorted(enemies, key=lambda enemy: min(abs(where(enemy) - where(each)) for each in units))
    enemies = enemies[:_REPLIES_FORESEEN]
    moves = [likely_move(outlook, enemy) for enemy in enemies]
    before, after = (list(map(outlook.target, each)) for each in (enemies, map(after_her_move, enemies, moves)))
    deeds = [move.deed for move in moves if move and move.deed]
    urgency = {}
    for unit in units:
        gunner = Gunner(outlook, unit, ready_weapons(game, unit))
        now, later = (max(map(gunner.best_shot, each)) for each in (before, after))
        harm = sum(each.value for each in deeds if isinstance(each.step, Attack) and each.step.target == unit.name)
        lost = min(1.0, harm / (stakes.of(unit).whole or 1))
        urgency[unit.name] = now * (0.3 + weights.deck_risk * lost) + weights.deck_wait * (now - later)
    return urgency
