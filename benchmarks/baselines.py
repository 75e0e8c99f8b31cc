"""Two simple captains to measure ours against. Like ours, each answers with one order for its side."""

import random

from admiral_ref.analysis.options import within_reach
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import TACTICAL
from admiral_ref.rules.model.plane import bearing, distance, swing
from admiral_ref.rules.movement.legs import distance_left, run_for_a_turn
from admiral_ref.rules.movement.speeds import speed_choices
from admiral_ref.rules.orders import DONE, NEXT, Act, Attack, Deck, Move, Speed, Turn


def random_captain(seed):
    """Any legal speed, then legs, turns and an attack in any legal order."""
    chance = random.Random(seed)

    def command(game, side):
        if game.phase == TACTICAL:
            names = [unit.name for unit in game.in_action(side)]
            return Deck(game.sides[side], tuple(chance.sample(names, len(names))))
        if (unit := game.active) is None:
            return NEXT
        if not game.activation.speed_changed and not game.activation.under_way:
            return Act(None, (Speed(chance.randint(*speed_choices(game.rules, unit))),))
        left = distance_left(game.rules, unit, game.activation)
        steps = [DONE, Turn(chance.choice(["port", "starboard"])), Move(chance.uniform(0, left)), *_attacks(game, unit)]
        chance.shuffle(steps)
        return next(Act(None, (step,)) for step in steps if _is_legal(game, step))

    return command


def charging_captain(game, side):
    """Steers at the nearest enemy, and at the end of the move fires at the nearest that it can hit."""
    if game.phase == TACTICAL:
        return Deck(game.sides[side], tuple(unit.name for unit in game.in_action(side)))
    if (unit := game.active) is None:
        return NEXT
    enemy = min(game.in_action(1 - side), key=lambda each: distance(unit.at, each.at))
    if not game.activation.speed_changed and not game.activation.under_way:
        low, high = speed_choices(game.rules, unit)
        return Act(None, (Speed(max(low, min(high, int(distance(unit.at, enemy.at))))),))
    helm = swing(unit.at.heading, bearing(unit.at, enemy.at))
    turn = Turn("port" if helm < 0 else "starboard", min(abs(helm), game.rules.max_turn))
    if abs(helm) > 1 and _is_legal(game, turn):
        return Act(None, (turn,))
    if (left := distance_left(game.rules, unit, game.activation)) > game.rules.tolerance:
        return Act(None, (Move(min(left, max(1.0, run_for_a_turn(game.rules, unit) - unit.run))),))
    return Act(None, (*_attacks(game, unit)[:1], DONE))


def _attacks(game, unit):
    """Nearest first, and torpedoes before guns."""
    return [Attack(weapon, each.target.name) for each in within_reach(game, unit) for weapon in reversed(each.aims)]


def _is_legal(game, step):
    try:
        decide(game, Act(None, (step,)))
    except Refusal:
        return False
    return True
