"""The one way to rule an order. It changes nothing, and asks nobody."""

from collections.abc import Callable
from typing import Any, NamedTuple

from admiral_ref.rules import corrections, orders, sequence, setup, tactical
from admiral_ref.rules.activation import act
from admiral_ref.rules.draft import Draft, NeedDie, Supply
from admiral_ref.rules.facts import Fact, Refusal, fact
from admiral_ref.rules.orders import Act, Bare, Force, Initiative, Order
from admiral_ref.rules.state import Game
from admiral_ref.rules.timers import run_time_phase

ROLL_FREELY = Supply()


class Outcome(NamedTuple):
    game: Game
    facts: tuple[Fact, ...]
    order: Order  # with every die that it used, so that it can be ruled again


def decide(game: Game, order: Order, supply: Supply = ROLL_FREELY) -> Outcome | NeedDie:
    """The next game and the facts, or the die that is missing. Raises `Refusal`."""
    draft = Draft(game, supply)
    try:
        completed = _rule(draft, order)
    except Refusal as refusal:
        if draft.ran_out and not _refused_anyway(game, order, refusal):
            refusal.noting(fact("after_run_out", unit=draft.ran_out))
        raise
    if draft.need:
        return draft.need._replace(facts=tuple(draft.facts))
    if draft.rolled and draft.dropped:
        # A lucky roll of ours must not excuse the illegal steps that it cut off.
        _rule(Draft(game, Supply(roll=False)), order)
    return Outcome(draft.game, tuple(draft.facts), completed)


def _refused_anyway(game: Game, order: Order, refusal: Refusal) -> bool:
    try:
        _rule(Draft(game, Supply(roll=False), hold_run_out=True), order)
    except Refusal as other:
        return other.code == refusal.code
    return False


def _rule(draft: Draft, order: Order) -> Order:
    if isinstance(order, Force):
        draft.forced = True
        draft.say("forced")
        return Force(_rule(draft, order.order))
    game = draft.game
    if type(order) in _AT_ANY_TIME or order == orders.ON_TAPE:
        _AT_ANY_TIME.get(type(order), _bare)(draft, order)
        sequence.settle(draft)
        return order
    if game.winner is not None:
        raise Refusal("game_over")
    if len(game.sides) < 2:
        raise Refusal("wrong_phase.no_sides")
    if isinstance(order, Act):
        return act(draft, order)
    if isinstance(order, Initiative):
        return tactical.roll_initiative(draft, order)
    _IN_PLAY[type(order)](draft, order)
    sequence.settle(draft)
    return order


def _bare(draft: Draft, order: Bare) -> None:
    if order == orders.NEXT:
        sequence.turn_next_card(draft)
    elif order == orders.STEADY:
        if draft.game.loose:
            draft.update(under_way=True)
        sequence.require_under_way(draft.game)
        sequence.hold_steady(draft)
        sequence.announce(draft)
    elif order == orders.TIME_PHASE:
        run_time_phase(draft)
    elif order == orders.ON_TAPE:
        corrections.forget_positions(draft)
    else:
        raise Refusal("bad_order", word=order.word)


_Handlers = dict[type, Callable[[Draft, Any], None]]
_IN_PLAY: _Handlers = {
    Bare: _bare,
    orders.Deck: tactical.enter_deck,
    orders.Hit: corrections.hit,
    orders.End: corrections.end_game,
}
_AT_ANY_TIME: _Handlers = {
    orders.Place: corrections.place,
    orders.Set: corrections.set_field,
    orders.Marker: corrections.set_marker,
    orders.Note: corrections.note,
    orders.Option: corrections.set_option,
    orders.Reload: corrections.reload_rules,
    orders.Enlist: setup.enlist,
    orders.Formation: setup.form_up,
    orders.AddIsland: setup.add_island,
    orders.Table: setup.resize_table,
}
