"""The computer's turn in a solo game, one order at a time."""

from functools import partial

from admiral_ref.captain.command import next_order, next_ship, plan
from admiral_ref.captain.levels import LEVELS
from admiral_ref.desk.reply import Wording
from admiral_ref.messages.replies import ComputerIsBlind, ComputerIsLost, EndsAt
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.movement import Moved, SpeedChanged, Turned
from admiral_ref.rules.facts.words import TACTICAL, LevelName
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.orders import NEXT, Act, InitiativeDie, Order
from admiral_ref.views.explain import plan_blocks


def computers_order(game: Known, side: int, captain: LevelName) -> tuple[Order, Wording | None]:
    """Return the computer's next order, and any move in words. It activates a ship first, as a player would.

    Refuse if the active ship has no position, or if no enemy has one.
    """
    level = LEVELS[captain]
    if unit := game.active:
        enemies = game.in_action(1 - side)
        if unit.at is None:
            raise ComputerIsLost(unit=unit.name)
        if not any(each.at for each in enemies):
            raise ComputerIsBlind(unit=unit.name, enemy=enemies[0].name)
        chosen = plan(game, unit, level)
        return chosen.order, partial(plan_blocks, game=game, plan=chosen, suggestion=False)
    if game.phase == TACTICAL:
        stacks = game.may_stack(side) and not game.deck_entered[side]
        return next_order(game, side, level) if stacks else InitiativeDie(game.sides[side]), None
    return NEXT if game.turns_a_card(side) else Act(next_ship(game, side, level).name), None


def without_the_move(facts: tuple[Fact, ...], game: Known) -> tuple[Fact, ...]:
    """Return the facts with the computer's legs and turns, already put in words, replaced by where its ship ends."""
    moves = [each for each in facts if isinstance(each, SpeedChanged | Moved | Turned)]
    at = game.unit(moves[0].unit).at if moves else None
    return (*(each for each in facts if each not in moves), *([EndsAt(unit=moves[0].unit, to=at)] if at else ()))
