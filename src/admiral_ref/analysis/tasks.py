"""What a seat has to do now, for its page."""

from typing import Literal, NamedTuple

from admiral_ref.analysis.go import Go, go_of
from admiral_ref.analysis.optional_rules import free_for_a_squadron, names_in_use
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.words import OVER, TACTICAL, TIME
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.turn.sequence import card_of, cards_of, top_card

Kind = Literal["over", "tactical", "card", "pick", "ship", "time", "computer", "wait"]


class Task(NamedTuple):
    kind: Kind
    sides: tuple[int, ...] = ()  # for which this seat does it
    cards: tuple[tuple[str, tuple[str, ...]], ...] = ()  # to stack, in last turn's order, each with its ships
    units: tuple[Unit, ...] = ()  # to pick from
    go: Go | None = None
    squadrons: tuple[list[Unit], ...] = ()  # for each side, the ships that may form one
    names_in_use: frozenset[str] = frozenset()
    may_end_turn: bool = False
    time_proposed_by: int | None = None
    to_measure: tuple[Unit, ...] = ()
    to_undo: str | None = None  # the line that the seat may take back
    may_redo: bool = False


def task_of(view: View, computer: int | None) -> Task:
    """Say what a seat has to do now. `computer` is the computer's side, if that is to play.

    What the seat may also do, such as undo, is left to the desk.
    """
    game, seat = view.game, view.seat
    own = (0, 1) if seat.role == "referee" else () if seat.side is None else (seat.side,)
    if game.phase == OVER:
        return Task("over")
    if not own or len(game.sides) < 2:
        return Task("wait")
    # Where it cannot move a ship, the referee gives her orders.
    if computer is not None and not (game.active and len(own) == 2 and not _can_steer(game, game.active)):
        return Task("computer", (computer,))
    if game.active:
        return Task("ship", (game.active.side,), go=go_of(view)) if game.active.side in own else Task("wait")
    if game.loose:
        units = tuple(unit for side in own for unit in game.waiting(side) if game.sides[side] != game.computer)
        return Task("pick", own, units=units)
    if game.phase == TACTICAL:
        sides = tuple(side for side in own if not game.die_entered[side] and game.sides[side] != game.computer)
        if not sides:
            return Task("wait")
        squadrons = tuple(filter(None, (free_for_a_squadron(game, side) for side in sides)))
        return Task("tactical", sides, _cards_to_stack(view), squadrons=squadrons, names_in_use=names_in_use(game))
    side = game.side_to_play
    if game.phase == TIME or side is None:
        return Task("time", own)
    if side not in own:
        return Task("wait")
    if game.turns_a_card(side):
        return Task("card", (side,), units=tuple(top_card(game, side)) if view.seat.side == side else ())
    return Task("pick", (side,), units=tuple(game.may_go_next(side)))


def _can_steer(game: Known, unit: Unit) -> bool:
    """Say whether the computer has the positions that it needs to move that unit: hers, and some enemy's."""
    return unit.at is not None and any(each.at for each in game.in_action(1 - unit.side))


def _cards_to_stack(view: View) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """List the seat's activation cards in last turn's order, each with its ships. List none if it may not stack."""
    side = view.seat.side
    if side is None or not view.game.may_stack(side):
        return ()
    cards = cards_of(view.game, side)
    order = dict.fromkeys([*(name for name in view.last_deck() if name in cards), *cards])
    fleet = view.game.in_action(side)
    return tuple((name, tuple(unit.name for unit in fleet if card_of(view.game, unit) == name)) for name in order)
