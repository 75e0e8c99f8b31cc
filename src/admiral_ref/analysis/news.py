"""What has happened since a seat last acted."""

from typing import NamedTuple

from admiral_ref.referee.history import Edit, Entry, History
from admiral_ref.rules.facts.movement import Moved, RanOn, SpeedChanged, Turned
from admiral_ref.rules.facts.turn import Activated, CardTurned, DeckEntered
from admiral_ref.rules.model.seats import Known, Seat

# The referee and the table screen may never give an order at all.
_MOST_EDITS = {"side": 200, "referee": 40, "onlooker": 10}
_AT_LEAST_FOR_THE_REFEREE = 3


class Happening(NamedTuple):
    edit: Edit
    after: History | None  # for a correction, the lines as they stood just after it


def since_last_act(history: History, seat: Seat, game: Known) -> list[Happening]:
    """List the orders and corrections from the seat's last order on, oldest first."""
    found: list[Happening] = []
    history, has_acted = history.copy(), False
    while history.done and len(found) < _MOST_EDITS[seat.role]:
        edit = history.done[-1]
        found.append(Happening(edit, history.copy() if edit.removed else None))
        has_acted = has_acted or (not edit.removed and _is_by(edit.added[0], seat, game))
        if has_acted and seat.role != "onlooker" and (seat.side is not None or len(found) >= _AT_LEAST_FOR_THE_REFEREE):
            break
        history.undo_or_redo("undo", 1)
    return found[::-1]


def _is_by(entry: Entry, seat: Seat, game: Known) -> bool:
    """Say whether the seat gave the line. One that no side gave is the referee's, unless the computer's."""
    if seat.side is not None or "by" in entry.stored:
        return entry.stored.get("by") == seat.side
    computers = {unit.name for unit in game.units if game.sides[unit.side] == game.computer}
    return not any(
        (isinstance(each, Activated | CardTurned | SpeedChanged | Moved | RanOn | Turned) and each.unit in computers)
        or (isinstance(each, DeckEntered) and each.side == game.computer)
        or each.figures.get("attacker") in computers
        for each in entry.facts
    )
