"""What Enter does on an empty line: the obvious next thing."""

from typing import NamedTuple

from admiral_ref.messages import replies
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import AFLOAT, OVER, TACTICAL
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.movement.legs import run_out
from admiral_ref.rules.orders import DONE, NEXT, TIME_PHASE, Act, Initiative, Order


class NextStep(NamedTuple):
    order: Order | None
    promise: Fact  # what the prompt says beforehand


def computer_to_play(game: Known) -> int | None:
    """Return the computer's side if it has a deck to stack, a die to answer or a ship to move, or else None."""
    if game.computer not in game.sides or len(game.sides) < 2 or game.phase == OVER:
        return None
    side = game.sides.index(game.computer)
    if game.phase == TACTICAL:
        stacks = game.may_stack(side) and not game.deck_entered[side]
        return side if stacks or game.die_entered[1 - side] else None
    return side if game.side_to_play == side else None


def lost_position_warnings(before: Game, after: Game) -> list[Fact]:
    """Return a warning if an order has left a solo game with more ships that the computer cannot see."""

    def unplaced_in_solo_game(game: Game) -> list[str]:
        return [unit.name for unit in game.units if unit.at is None and unit.status == AFLOAT] if game.computer else []

    units = unplaced_in_solo_game(after)
    return [replies.ComputerWillWait(units=units)] if units and set(units) - set(unplaced_in_solo_game(before)) else []


def next_step(game: Known) -> NextStep:
    """Return the order that Enter would give on an empty line, if any, and the fact that promises it."""
    if len(game.sides) < 2 or game.phase == OVER:
        return NextStep(None, replies.EnterOver() if game.phase == OVER else replies.EnterSetUp())
    if (side := computer_to_play(game)) is not None:
        return NextStep(None, replies.EnterComputer(side=game.sides[side]))
    if game.phase == TACTICAL:
        sides = [name for name, is_in in zip(game.sides, game.die_entered, strict=True) if not is_in]
        return NextStep(Initiative(), replies.EnterInitiative(sides=sides))
    if game.activation and game.active:
        name, next_side, done = game.active.name, game.side_to_draw, Act(None, (DONE,))
        if next_side is not None and game.sides[next_side] == game.computer:
            return NextStep(done, replies.EnterDoneAndComputer(unit=name))
        if next_side is not None and game.turns_a_card(next_side):
            return NextStep(NEXT, replies.EnterDoneAndCard(unit=name, side=game.sides[next_side]))
        left = run_out(game.rules, game.active, game.activation) if game.active.at else 0
        return NextStep(done, replies.EnterRunOut(unit=name, cm=left) if left else replies.EnterDone(unit=name))
    side = game.side_to_play
    if side is None or (game.loose and game.computer is None):
        return NextStep(TIME_PHASE, replies.EnterTime() if side is None else replies.EnterSteadyAndTime())
    if game.turns_a_card(side):
        return NextStep(NEXT, replies.EnterCard(side=game.sides[side]))
    first = game.may_go_next(side)[0].name
    return NextStep(Act(first), replies.EnterActivate(unit=first))
