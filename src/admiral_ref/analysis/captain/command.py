"""The captain's orders for a side, and its advice for one ship."""

from admiral_ref.analysis.captain.deck import in_order
from admiral_ref.analysis.captain.levels import BEST, QUICK, Level
from admiral_ref.analysis.captain.outlook import Outlook
from admiral_ref.analysis.captain.planning import Plan, plan_for
from admiral_ref.analysis.captain.stakes import Stakes
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.captain import ReasonBlind
from admiral_ref.rules.facts.replies import CaptainNeedsPositions
from admiral_ref.rules.facts.turn import GameOver
from admiral_ref.rules.facts.words import TACTICAL
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.plane import down_to_the_mm
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.orders import DONE, Act, Deck, Move, Order
from admiral_ref.rules.turn.sequence import card_of, open_activation, top_card


def next_order(game: Known, side: int, level: Level = QUICK) -> Order:
    """For its side: its deck, or the move of its next ship."""
    if game.phase == TACTICAL:
        cards = (card_of(game, unit) for unit in in_order(game, game.in_action(side), level))
        return Deck(game.sides[side], tuple(dict.fromkeys(cards)))
    return plan(game, game.active or next_ship(game, side, level), level, explained=False).order


def next_ship(game: Known, side: int, level: Level) -> Unit:
    return in_order(game, top_card(game, side) if game.deck_entered[side] else game.may_go_next(side), level)[0]


def plan(game: Known, unit: Unit, level: Level, *, explained: bool = True) -> Plan:
    """The rest of her activation, or the whole of it if it is not yet open."""
    if unit.at is None or not any(each.at for each in game.in_action(1 - unit.side)):
        return Plan(Act(unit.name, (DONE,)), (ReasonBlind(),))
    draft = Draft(game, DiceSource(roll=False))
    if game.activation is None or game.activation.unit != unit.name:
        open_activation(draft, unit)
    outlook = Outlook(draft.game, draft.active, draft.activation, level, Stakes(draft.game, level.weights))
    chosen = plan_for(outlook, explained=explained)
    return chosen._replace(order=_to_the_millimetre(draft.game, chosen.order))


def _to_the_millimetre(game: Game, order: Act) -> Act:
    """Shorten each leg to a length that a tape shows, unless that would cost her a turn or a shot."""
    steps = (Move(down_to_the_mm(step.cm)) if isinstance(step, Move) else step for step in order.steps)
    shorter = Act(order.unit, tuple(step for step in steps if not (isinstance(step, Move) and step.cm == 0)))
    if shorter.steps == order.steps:
        return order
    try:
        decide(game, shorter, DiceSource(roll=False))
    except Refusal:
        return order
    return shorter


def advice(game: Known, unit: Unit, level: Level = BEST) -> Plan:
    """For `suggest`. Its order may have to wait for her go, and is refused for nothing else."""
    if unit.at is None:
        raise CaptainNeedsPositions(units=[unit.name])
    if game.winner is not None:
        raise GameOver()
    chosen = plan(game, unit, level)
    if unit.acted and unit != game.active:
        # Only the rules know whether she may still take a late shot.
        decide(game, chosen.order, DiceSource(roll=False))
    return chosen
