"""`fix`, `void`, `insert` and `swap`: from the request to the correction that the referee makes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from admiral_ref.desk.history_replies import correction_facts
from admiral_ref.messages.replies import CannotBeVoid, FirstAttackChanged, NoAttackInLine, NoAttackYet
from admiral_ref.orders.amendments import parts_of_attack
from admiral_ref.orders.requests import Amendment, Fix, Insert, Swap, Void
from admiral_ref.orders.steps import amended
from admiral_ref.orders.writing import shown
from admiral_ref.referee.history import Correction, Entry
from admiral_ref.referee.later_lines import with_unit
from admiral_ref.referee.past import order_as_given, order_at_first
from admiral_ref.referee.referee import Referee
from admiral_ref.referee.view import View
from admiral_ref.rules import orders
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import Shot, ShotByHand
from admiral_ref.rules.facts.corrections import AttackStruck
from admiral_ref.rules.facts.language import Incomplete
from admiral_ref.rules.facts.turn import CardTurned, InitiativeWon
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.seats import Seat, known_to
from admiral_ref.rules.model.state import Activation, Game
from admiral_ref.rules.orders import Act, Attack, Order, bare_order, steps_of, with_step, word_of

# Reads a text against the game as it stood before a line, and returns None for what is no order.
ReadOrder = Callable[[str, Game], Order | None]


def amend(request: Amendment, referee: Referee, seat: Seat, dice: DiceSource, read: ReadOrder) -> tuple[Fact, ...]:
    """Make the correction, and return what the seat is told of it."""
    correction, notes = _correction_for(request, referee, read)
    before = known_to(referee.game, seat)
    edit = referee.correct(correction, dice)
    view = View(referee, seat)
    return (*notes, *correction_facts(view, correction, edit, before, view.game))


def attacks_to_choose_from(request: Fix, referee: Referee, read: ReadOrder) -> tuple[int, list[Attack]]:
    """Return the number of the fix's line, and its attacks if the fix changes part of one without saying which."""
    line = request.line or _last_line_with_an_attack(referee.history.entries)
    game_then, entry = referee.game_before(line), referee.history.entries[line - 1]
    if request.attack is not None or not isinstance(_new_order_or_parts(request.text, entry, game_then, read), dict):
        return line, []
    return line, list(_attacks_by_index(order_as_given(entry, game_then)).values())


def _correction_for(request: Amendment, referee: Referee, read: ReadOrder) -> tuple[Correction, list[Fact]]:
    """Return the correction that a request asks for, with notes on how it was read. Refuse one unfit for its line."""
    entries = referee.history.entries
    line = request.line or _last_line_with_an_attack(entries)
    game_then = referee.game if isinstance(request, Insert) and line == len(entries) + 1 else referee.game_before(line)
    if isinstance(request, Swap):
        return Correction("swap", line, swapped=request.units), []
    if isinstance(request, Insert):
        if (order := read(request.text, game_then)) is None:
            raise Incomplete(usage="insert")
        return Correction("insert", line, order), []
    entry = entries[line - 1]
    if isinstance(request, Void):
        if cannot_be_void(entry, game_then):
            raise CannotBeVoid(line=line, order=shown(entry.as_given))
        return Correction("void", line), []
    new = _new_order_or_parts(request.text, entry, game_then, read)
    if not isinstance(new, dict):
        return Correction("fix", line, new, request.forced), []
    order = order_as_given(entry, game_then)
    if not (attacks := list(_attacks_by_index(order).items())):
        raise NoAttackInLine(line=line, order=shown(entry.as_given))
    number, step = attacks[request.attack or 0]
    order, first = with_step(order, number, amended(step, new)), order_at_first(entry, game_then)
    if first and new.keys().isdisjoint(("roll", "crit", "damage", "then")):
        first_number, first_step = list(_attacks_by_index(first).items())[request.attack or 0]
        first = with_step(first, first_number, amended(first_step, new))
    else:
        first = None
    stands = "given" in entry.stored
    correction = Correction("fix", line, order, request.forced, in_part=True, stands=stands, first=first)
    if request.attack is None and len(attacks) > 1:
        return correction, [FirstAttackChanged(line=line, weapon=step.weapon, target=step.target)]
    return correction, []


def _new_order_or_parts(text: str, entry: Entry, game: Game, read: ReadOrder) -> Order | dict[str, Any]:
    """Parse a fix's text as an order or as parts of an attack, or refuse it. Unnamed steps are for the line's ship."""
    try:
        order = read_as_hers(text, ship_of(entry, game), game, read)
    except Refusal:
        # Only as a second reading, since `fix 5 beam` always named any ship called Beamish.
        if (parts := parts_of_attack(text)) is None:
            raise
        return parts
    if order is None:
        raise Incomplete(usage="fix")
    return order


def read_as_hers(text: str, unit: str | None, game: Game, read: ReadOrder) -> Order | None:
    """Read an order in which steps with no name are that unit's. Return None for what is no order."""
    if unit is None or (game.active and game.active.name == unit):
        return read(text, game)
    order = read(text, game._replace(activation=Activation(unit)))
    return order and with_unit(order, unit)


def ship_of(entry: Entry, game: Game) -> str | None:
    """Name the ship that the line named or whose card it turned, or return None if that game has no such ship."""
    name = next((each.unit for each in entry.facts if isinstance(each, CardTurned)), None)
    with suppress(Refusal):
        if isinstance(act := bare_order(order_as_given(entry, game)), Act):
            name = act.unit
    return name if any(unit.name == name for unit in game.units) else None


def _attacks_by_index(order: Order) -> dict[int, Attack]:
    return {number: step for number, step in enumerate(steps_of(order)) if isinstance(step, Attack)}


def _last_line_with_an_attack(entries: list[Entry]) -> int:
    """Return the number of the last line with an attack, even one since struck out, or raise `NoAttackYet`."""
    for line in range(len(entries), 0, -1):
        entry = entries[line - 1]
        # A shot that a fix has struck out is still the one that the next `fix last` means.
        attacks = (Shot, ShotByHand, AttackStruck) if entry.was else (Shot, ShotByHand)
        if any(isinstance(each, attacks) for each in entry.facts):
            return line
    raise NoAttackYet()


def cannot_be_void(entry: Entry, game: Game) -> bool:
    """Say whether the line is one that may not be voided: a settled initiative, a time phase or a new side."""
    if entry.is_void or entry.is_struck_whole:
        return False
    order = bare_order(entry.order_in(game))
    if isinstance(order, orders.InitiativeDie):
        return any(isinstance(each, InitiativeWon) for each in entry.facts)
    adds_a_side = isinstance(order, orders.Enlist) and order.new_side
    return adds_a_side or isinstance(order, orders.Initiative) or word_of(order) == "time"
