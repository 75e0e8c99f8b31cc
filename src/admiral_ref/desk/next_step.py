"""What Enter does on an empty line: the obvious next thing."""

from typing import NamedTuple

from admiral_ref.rules.facts import Fact, fact
from admiral_ref.rules.movement import distance_left
from admiral_ref.rules.orders import DONE, NEXT, TIME_PHASE, Act, Initiative, Order
from admiral_ref.rules.state import OVER, TACTICAL, Game


class NextStep(NamedTuple):
    order: Order | None
    promise: Fact  # what the prompt says beforehand


def computer_to_play(game: Game) -> int | None:
    """Its side, if it has a deck to stack or a ship to move."""
    if game.computer not in game.sides or len(game.sides) < 2 or game.phase == OVER:
        return None
    side = game.sides.index(game.computer)
    if game.phase == TACTICAL:
        return None if game.deck_entered[side] else side
    return side if game.side_to_play == side else None


def next_step(game: Game) -> NextStep:
    if len(game.sides) < 2 or game.phase == OVER:
        return NextStep(None, fact("enter.over" if game.phase == OVER else "enter.set_up"))
    if computer_to_play(game) is not None:
        return NextStep(None, fact("enter.computer", side=game.computer))
    if game.phase == TACTICAL:
        return NextStep(Initiative(), fact("enter.initiative", sides=list(game.sides)))
    if game.activation and game.active:
        runs = game.rules.full_move and not game.activation.measured
        left = distance_left(game.rules, game.active, game.activation) if runs else 0.0
        promise = fact("enter.run_out" if left else "enter.done", unit=game.active.name, cm=left)
        other = 1 - game.active.side
        follows = other if game.waiting(other) else game.active.side
        if game.deck_entered[follows] and game.waiting(follows) and game.sides[follows] != game.computer:
            return NextStep(NEXT, fact("enter.done_and_card", unit=game.active.name, side=game.sides[follows]))
        return NextStep(Act(None, (DONE,)), promise)
    side = game.side_to_play
    if side is None or (game.loose and game.computer is None):
        return NextStep(TIME_PHASE, fact("enter.time" if side is None else "enter.steady_and_time"))
    if game.deck_entered[side]:
        return NextStep(NEXT, fact("enter.card", side=game.sides[side]))
    first = game.waiting(side)[0].name
    return NextStep(Act(first), fact("enter.activate", unit=first))
