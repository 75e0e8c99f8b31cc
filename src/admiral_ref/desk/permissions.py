"""Which lines each seat may give. The rules then judge them like any other."""

from admiral_ref.orders.requests import Expect, ExpectRefusal, Open, ParsedLine, Query
from admiral_ref.rules.facts.replies import NotYourSeat
from admiral_ref.rules.machinery.commands import ModuleQuestion
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.rules.orders import Act, Attack, Deck, word_of


def require_permission(seat: Seat, line: ParsedLine, game: Known) -> None:
    if not _may_give(seat, line, game):
        raise NotYourSeat()


def _may_give(seat: Seat, line: ParsedLine, game: Known) -> bool:
    if isinstance(line, Open | Expect | ExpectRefusal):
        # The one names a file, and the others try orders on the whole game.
        return seat.role == "referee" and seat.at_keyboard
    if seat.role == "referee":
        return True
    if isinstance(line, ModuleQuestion):
        return True
    if isinstance(line, Query):
        return line.word != "suggest" or _is_own(seat, game, line.units[0] if line.units else None)
    if seat.side is None:
        return False
    if isinstance(line, Deck):
        return game.side_number(line.side) == seat.side
    # A go lasts until that side ends it.
    if game.active and game.active.side != seat.side:
        return False
    if isinstance(line, Act):
        by_hand = any(isinstance(step, Attack) and (step.tape.mod or step.damage is not None) for step in line.steps)
        return _is_own(seat, game, line.unit) and not by_hand
    if word_of(line) == "next":
        return game.side_to_play == seat.side and game.side_to_draw in (seat.side, None)
    return word_of(line) == "time" and game.side_to_draw is None


def _is_own(seat: Seat, game: Known, name: str | None) -> bool:
    unit = game.unit(name) if name else game.active
    return unit is not None and unit.side == seat.side
