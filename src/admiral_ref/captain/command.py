"""The captain's orders for a side, the order in which its ships act, and its advice for one ship."""

from collections.abc import Callable
from math import floor

from admiral_ref.captain.estimates import Gun, Target, values_of
from admiral_ref.captain.levels import BEST, QUICK, Level, Weights
from admiral_ref.captain.outlook import Outlook, after_a_run, position_of
from admiral_ref.captain.planning import Plan, plan_for
from admiral_ref.captain.replies import Gunner, after_her_move, likely_move
from admiral_ref.captain.stakes import Stakes
from admiral_ref.messages.captain import ReasonBlind
from admiral_ref.messages.replies import CaptainNeedsPositions
from admiral_ref.rules.combat.attacks import ready_weapons
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.turn import GameOver
from admiral_ref.rules.facts.words import GUNS, TACTICAL
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.plane import ahead, down_to_the_mm, turned
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.movement.legs import helm_angle, way_of, whole_move
from admiral_ref.rules.orders import DONE, Act, Attack, Deck, Move, Order, Speed, Turn
from admiral_ref.rules.turn.sequence import card_of, open_activation, top_card

_REPLIES_FORESEEN = 12


def next_order(game: Known, side: int, level: Level = QUICK) -> Order:
    """Return a side's next order: its deck in the tactical phase, and otherwise the move of its next ship."""
    if game.phase == TACTICAL:
        cards = (card_of(game, unit) for unit in in_acting_order(game, game.in_action(side), level))
        return Deck(game.sides[side], tuple(dict.fromkeys(cards)))
    return plan(game, game.active or next_ship(game, side, level), level, explained=False).order


def next_ship(game: Known, side: int, level: Level) -> Unit:
    """Return the ship that a side should activate next, of those that may go."""
    return in_acting_order(game, top_card(game, side) if game.deck_entered[side] else game.may_go_next(side), level)[0]


def plan(game: Known, unit: Unit, level: Level, *, explained: bool = True) -> Plan:
    """Plan the rest of a unit's activation, or the whole of it if it is not yet open."""
    if unit.at is None or not any(each.at for each in game.in_action(1 - unit.side)):
        return Plan(Act(unit.name, (DONE,)), (ReasonBlind(),))
    draft = Draft(game, DiceSource(roll=False))
    if game.activation is None or game.activation.unit != unit.name:
        open_activation(draft, unit)
    outlook = Outlook(draft.game, draft.active, draft.activation, level, Stakes(draft.game, level.weights))
    chosen = plan_for(outlook, explained=explained)
    if game.rough:
        whole = _with_legs_cut(chosen.order, lambda cm: float(floor(cm + game.rules.tolerance)))
        return _with_places(draft.game, _without_refused_attacks(draft.game, chosen._replace(order=whole)))
    if game.rules.all_formulas and _formulas_may_forbid(game, chosen.order):
        chosen = _without_refused_attacks(draft.game, chosen)
    return chosen._replace(order=_to_the_millimetre(draft.game, chosen.order))


def _with_places(game: Game, chosen: Plan) -> Plan:
    """Return the active ship's plan with where her model fires from on the way, and where it should end up."""
    assert game.active and game.active.at
    start = at = game.active.at
    way, firing = way_of(game.active.speed), []
    for step in chosen.order.steps:
        if isinstance(step, Speed):
            way = way_of(step.knots)
        elif isinstance(step, Move):
            at = ahead(at, way * (step.cm or 0.0))
        elif isinstance(step, Turn):
            at = turned(at, helm_angle(game.rules, step))
        elif isinstance(step, Attack) and at not in firing:
            firing.append(at)
    on_the_way = tuple(place for place in firing if place != at)
    return chosen._replace(fires_from=on_the_way, ends_at=None if at == start else at)


def _formulas_may_forbid(game: Game, order: Act) -> bool:
    weapons = (game.weapons[step.weapon] for step in order.steps if isinstance(step, Attack))
    return any(weapon.steps.may_fire or (weapon.formulas and weapon.formulas.may_fail) for weapon in weapons)


def _without_refused_attacks(game: Game, chosen: Plan) -> Plan:
    """Drop an attack that is forbidden for a reason that the plan left out, such as a formula about her turns."""
    steps = chosen.order.steps
    try:
        decide(game, chosen.order, DiceSource(roll=False))
    except Refusal as refusal:
        if refusal.at_step is not None and isinstance(steps[refusal.at_step], Attack):
            rest = (*steps[: refusal.at_step], *steps[refusal.at_step + 1 :], *([DONE] if chosen.is_partial else []))
            return _without_refused_attacks(game, Plan(Act(chosen.order.unit, rest), chosen.reasons[:1]))
    return chosen


def _with_legs_cut(order: Act, rounded_down: Callable[[float], float]) -> Act:
    """Return the order with each leg rounded down, and without those that come to nothing."""
    steps = (Move(rounded_down(step.cm)) if isinstance(step, Move) and step.cm else step for step in order.steps)
    return Act(order.unit, tuple(step for step in steps if not (isinstance(step, Move) and step.cm == 0)))


def _to_the_millimetre(game: Game, order: Act) -> Act:
    """Shorten each leg to a length that a tape shows, unless that would cost her a turn or a shot."""
    if all(
        step.cm == down_to_the_mm(step.cm) for step in order.steps if isinstance(step, Move) and step.cm and step.cm % 1
    ):
        return order
    shorter = _with_legs_cut(order, down_to_the_mm)
    try:
        decide(game, shorter, DiceSource(roll=False), brief=True)
    except Refusal:
        return order
    return shorter


def advice(game: Known, unit: Unit, level: Level = BEST) -> Plan:
    """Return the plan that `suggest` shows for a unit, even before her go. Raise a refusal if she cannot follow one."""
    if unit.at is None:
        raise CaptainNeedsPositions(units=[unit.name])
    if game.winner is not None:
        raise GameOver()
    chosen = plan(game, unit, level)
    if unit.acted and unit != game.active:
        # Only the rules know whether she may still take a late shot.
        decide(game, chosen.order, DiceSource(roll=False))
    return chosen


def in_acting_order(game: Game, units: list[Unit], level: Level) -> list[Unit]:
    """Sort ships into their order of play: first those with a good shot, lest they be hit, and last those closing."""
    placed = [each for each in units if each.at]
    if len(placed) < 2 or not (enemies := [each for each in game.in_action(1 - units[0].side) if each.at]):
        return units
    estimate = _searched_urgencies if level.searches_replies else _rough_urgencies
    urgency = estimate(game, placed, enemies, level)
    return sorted(units, key=lambda unit: -urgency.get(unit.name, 0.0))


def _urgency(weights: Weights, now: float, later: float, lost: float) -> float:
    """Return what a ship loses by waiting: her shot if she is wrecked first, less what it gains as the enemy closes."""
    return now * (weights.deck_first + weights.deck_risk * min(1.0, lost)) + weights.deck_wait * (now - later)


def _rough_urgencies(game: Game, units: list[Unit], enemies: list[Unit], level: Level) -> dict[str, float]:
    """Return each ship's urgency by name, supposing that every enemy runs straight on and fires at the nearest."""
    rules, stakes, points = game.rules, Stakes(game, level.weights), [position_of(each) for each in units]
    now, later = [position_of(each) for each in enemies], [after_a_run(rules, each, 1.0) for each in enemies]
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


def _searched_urgencies(game: Game, units: list[Unit], enemies: list[Unit], level: Level) -> dict[str, float]:
    """Return each ship's urgency by name, supposing that every enemy moves and fires as the `quick` level would."""
    outlook = Outlook(game, units[0], Activation(units[0].name), level, Stakes(game, level.weights))
    enemies = sorted(enemies, key=lambda enemy: min(abs(position_of(enemy) - position_of(each)) for each in units))
    enemies = enemies[:_REPLIES_FORESEEN]
    moves = [likely_move(outlook, enemy) for enemy in enemies]
    before, after = (list(map(outlook.as_target, each)) for each in (enemies, map(after_her_move, enemies, moves)))
    actions = [move.action for move in moves if move and move.action]
    urgency = {}
    for unit in units:
        gunner = Gunner(outlook, unit, ready_weapons(game, unit))
        now, later = (max(map(gunner.best_shot, each)) for each in (before, after))
        harm = sum(each.value for each in actions if isinstance(each.step, Attack) and each.step.target == unit.name)
        urgency[unit.name] = _urgency(level.weights, now, later, harm / (outlook.stakes.of(unit).full_worth or 1))
    return urgency
