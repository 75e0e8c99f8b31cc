"""The order in which a side's ships should act."""

from admiral_ref.analysis.captain.estimates import Gun, Target, values_of
from admiral_ref.analysis.captain.levels import Level, Weights
from admiral_ref.analysis.captain.outlook import Outlook, after_a_run, where
from admiral_ref.analysis.captain.replies import Gunner, after_her_move, likely_move
from admiral_ref.analysis.captain.stakes import Stakes
from admiral_ref.rules.combat.attacks import ready_weapons
from admiral_ref.rules.facts.words import GUNS
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.movement.legs import whole_move
from admiral_ref.rules.orders import Attack

_REPLIES_FORESEEN = 12


def in_order(game: Game, units: list[Unit], level: Level) -> list[Unit]:
    """Ships that have a good shot go first, before they can be hit. Those still closing go last."""
    placed = [each for each in units if each.at]
    if len(placed) < 2 or not (enemies := [each for each in game.in_action(1 - units[0].side) if each.at]):
        return units
    stakes = Stakes(game, level.weights)
    if level.searches_replies:
        urgency = _against_the_replies(game, placed, enemies, level, stakes)
    else:
        urgency = _at_a_glance(game, placed, enemies, stakes)
    return sorted(units, key=lambda unit: -urgency.get(unit.name, 0.0))


def _urgency(weights: Weights, now: float, later: float, lost: float) -> float:
    """What she would lose by waiting: her shot, should she be wrecked first, less what it gains as they come on."""
    return now * (weights.deck_first + weights.deck_risk * min(1.0, lost)) + weights.deck_wait * (now - later)


def _at_a_glance(game: Game, units: list[Unit], enemies: list[Unit], stakes: Stakes) -> dict[str, float]:
    """Each enemy is taken to run straight on, and to fire at the nearest of ours."""
    rules, points = game.rules, [where(each) for each in units]
    now, later = [where(each) for each in enemies], [after_a_run(rules, each, 1.0) for each in enemies]
    harm = [0.0] * len(units)
    for enemy, at in zip(enemies, later, strict=True):
        ranges = [abs(each - at) for each in points]
        if min(ranges) <= rules.weapons[GUNS].edges_on(enemy.card)[-1]:
            harm[ranges.index(min(ranges))] += stakes.firepower(enemy) / stakes.per_damage
    urgency = {}
    for unit, at, damage in zip(units, points, harm, strict=True):
        ranges, move = [abs(each - at) for each in now], 0.8 * whole_move(rules, unit.max_speed)
        enemy = enemies[ranges.index(min(ranges))]
        first, then = min(ranges) - move, min([abs(each - at) for each in later]) - move
        reach = max([each.edges_on(unit.card)[-1] for each in game.weapons.values() if each.faces_on(unit.card)] or [0])
        shot = later_shot = 0.0
        if min(first, then) <= reach:
            target = Target(rules, enemy, stakes.of(enemy))
            for weapon in ready_weapons(game, unit):
                if min(first, then) <= (weapon.fixed_reach or reach):
                    values = values_of(game, Gun(rules, unit, weapon), target)
                    shot, later_shot = max(shot, values.at(first)), max(later_shot, values.at(then))
        urgency[unit.name] = _urgency(stakes.weights, shot, later_shot, damage / unit.hull) - first / 1000
    return urgency


def _against_the_replies(
    game: Game, units: list[Unit], enemies: list[Unit], level: Level, stakes: Stakes
) -> dict[str, float]:
    """Each enemy is taken to make the move, and the shot, that the `quick` level would make with her."""
    outlook = Outlook(game, units[0], Activation(units[0].name), level, stakes)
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
        urgency[unit.name] = _urgency(level.weights, now, later, harm / (stakes.of(unit).whole or 1))
    return urgency
