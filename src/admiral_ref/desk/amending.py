"""`fix`, `void`, `insert` and `swap`: from the request to the correction that the referee makes."""

from collections.abc import Callable
from typing import Any

from admiral_ref.desk.history_replies import correction_facts
from admiral_ref.orders.amendments import parts_of_attack
from admiral_ref.orders.requests import Amendment, Fix, Insert, Swap, Void
from admiral_ref.orders.steps import amended
from admiral_ref.orders.writing import shown
from admiral_ref.referee.correcting import Correction
from admiral_ref.referee.history import Entry
from admiral_ref.referee.past import order_as_given
from admiral_ref.referee.referee import Referee
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import Shot, ShotByHand
from admiral_ref.rules.facts.language import Incomplete
from admiral_ref.rules.facts.replies import CannotBeVoid, NoAttackInLine, NoAttackYet
from admiral_ref.rules.facts.turn import InitiativeWon
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import Seat, known_to
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import (
    Attack,
    Enlist,
    Initiative,
    InitiativeDie,
    Order,
    bare_order,
    steps_of,
    with_step,
    word_of,
)

# It reads a text against the game as it stood before a line. None for what is no order.
ReadOrder = Callable[[str, Game], Order | None]


def amend(
    request: Amendment, referee: Referee, seat: Seat, dice: DiceSource, read: ReadOrder
) -> tuple[Fact, ...] | NeedDie:
    correction, before = _correction_for(request, referee, read), known_to(referee.game, seat)
    edit = referee.correct(correction, dice)
    return edit if isinstance(edit, NeedDie) else tuple(correction_facts(View(referee, seat), correction, edit, before))


def _correction_for(request: Amendment, referee: Referee, read: ReadOrder) -> Correction:
    entries = referee.history.entries
    line = request.line or _last_with_an_attack(entries)
    then = referee.game if isinstance(request, Insert) and line == len(entries) + 1 else referee.game_before(line)
    if isinstance(request, Swap):
        return Correction("swap", line, swapped=request.units)
    if isinstance(request, Void):
        if _cannot_be_void(entries[line - 1], then):
            raise CannotBeVoid(line=line, order=shown(entries[line - 1].as_given))
        return Correction("void", line)
    try:
        order = read(request.text, then)
    except Refusal:
        # Only as a second reading, since `fix 5 beam` always named any ship called Beamish.
        if isinstance(request, Insert) or (parts := parts_of_attack(request.text)) is None:
            raise
        entry = entries[line - 1]
        return Correction(
            "fix", line, _with_parts(entry, line, then, parts), request.forced, stands="given" in entry.stored
        )
    if order is None:
        raise Incomplete(usage="fix" if isinstance(request, Fix) else "insert")
    return (
        Correction("fix", line, order, request.forced)
        if isinstance(request, Fix)
        else Correction("insert", line, order)
    )


def _last_with_an_attack(entries: list[Entry]) -> int:
    for line in range(len(entries), 0, -1):
        if any(isinstance(each, Shot | ShotByHand) for each in entries[line - 1].facts):
            return line
    raise NoAttackYet()


def _cannot_be_void(entry: Entry, game: Game) -> bool:
    if entry.is_void or entry.is_struck_whole:
        return False
    order = bare_order(entry.order_in(game))
    if isinstance(order, InitiativeDie):
        return any(isinstance(each, InitiativeWon) for each in entry.facts)
    return isinstance(order, Initiative) or word_of(order) == "time" or (isinstance(order, Enlist) and order.new_side)


def _with_parts(entry: Entry, line: int, game: Game, parts: dict[str, Any]) -> Order:
    order = order_as_given(entry, game)
    for number, step in enumerate(steps_of(order)):
        if isinstance(step, Attack):
            return with_step(order, number, amended(step, parts))
    raise NoAttackInLine(line=line, order=shown(entry.as_given))
