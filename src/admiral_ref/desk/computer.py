"""The computer's turn in a solo game, one order at a time."""

from functools import partial

from admiral_ref.analysis.captain import next_order, plan
from admiral_ref.desk.reply import Wording
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.movement import Moved, SpeedChanged, Turned
from admiral_ref.rules.facts.replies import EndsAt
from admiral_ref.rules.facts.words import TACTICAL
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.orders import Act, Order
from admiral_ref.views.explain import plan_blocks


def computers_order(game: Known, side: int) -> tuple[Order, Wording | None]:
    """With the move in words, if it is one. It activates a ship before it moves her, as a player would."""
    if game.active:
        chosen = plan(game, game.active)
        return chosen.order, partial(plan_blocks, game=game, plan=chosen, suggestion=False)
    if game.phase == TACTICAL or game.turns_a_card(side):
        return next_order(game, side), None
    return Act(game.may_go_next(side)[0].name), None


def without_the_move(facts: tuple[Fact, ...], game: Known) -> tuple[Fact, ...]:
    """Its legs and turns were just put in words, so only where she ends up is told again."""
    moves = [each for each in facts if isinstance(each, SpeedChanged | Moved | Turned)]
    at = game.unit(moves[0].unit).at if moves else None
    return (*(each for each in facts if each not in moves), *([EndsAt(unit=moves[0].unit, to=at)] if at else ()))
