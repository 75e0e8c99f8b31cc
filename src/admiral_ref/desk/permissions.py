"""Which lines each seat may give. The rules then judge them like any other."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from admiral_ref.messages import replies
from admiral_ref.orders import requests
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import AddShips, ParsedLine, Query, ReloadRules, UndoRedo
from admiral_ref.referee.history import History
from admiral_ref.rules import orders
from admiral_ref.rules.facts.base import DieRoll, Refusal
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.facts.turn import InitiativeDieIn
from admiral_ref.rules.machinery.commands import ModuleOrder, ModuleQuestion
from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.orders import DONE, Act, At, Attack, Bare, Turn

# A permission is given a side's line and that side's number. It returns the refusal, or None to allow the line.
Permission = Callable[[Any, int, Known, History], Refusal | None]


def anybody(line: object, side: int, game: Known, history: History) -> None:
    """Allow the line to every seat, even the table screen."""


def referee_only(line: object, side: int, game: Known, history: History) -> Refusal:
    return replies.NotYourSeat()


def keyboard_only(line: object, side: int, game: Known, history: History) -> Refusal:
    """Refuse a line that only the host's keyboard may give, as it names a file or tries orders on the whole game."""
    return replies.OnlyAtTheKeyboard()


def _for_its_own_side(line: orders.Deck | orders.InitiativeDie, side: int, game: Known, _: History) -> Refusal | None:
    """Return a refusal if the deck or the initiative die is for the other side, or else None."""
    return None if game.side_number(line.side) == side else replies.NotYourSeat()


def _for_its_own_unit(line: Act, side: int, game: Known, _: History) -> Refusal | None:
    """Return a refusal if the unit is the enemy's, the line has `mod` or `damage`, or the enemy's go is still open.

    A measurement that we have asked for is allowed all the same.
    """
    if line.unit and line.steps and _gives_a_due_measurement(line, game.unit(line.unit), side, game):
        return None
    by_hand = any(isinstance(step, Attack) and (step.tape.mod or step.damage is not None) for step in line.steps)
    if by_hand or (line.unit and game.unit(line.unit).side != side):
        return replies.NotYourSeat()
    return _other_sides_go_refusal(side, game)


def _gives_a_due_measurement(line: Act, unit: Unit, side: int, game: Known) -> bool:
    """Say whether the line only tells where a model of that side's, or the computer's, stands after her go."""
    is_between_goes = unit != game.active and (unit.acted or not (game.under_way or game.loose))
    moves_the_model = unit.side == side or game.sides[unit.side] == game.computer
    is_a_point = all(isinstance(step, At) for step in line.steps)
    return unit.needs_measuring and is_between_goes and moves_the_model and is_a_point


def _for_its_own_units(line: ModuleOrder, side: int, game: Known, _: History) -> Refusal | None:
    """Return None if every unit that a module's order names is that side's, or else a refusal."""
    sides: set[int] = set()

    def note_side(name: str) -> str:
        sides.add(game.unit(name).side)
        return name

    line.renamed(note_side)
    return None if sides == {side} else replies.NotYourSeat()


def _about_its_own_unit(line: Query, side: int, game: Known, _: History) -> Refusal | None:
    """Return a refusal if the question is about an enemy unit, or else None."""
    unit = game.unit(line.units[0]) if line.units else game.active
    return None if unit is None or unit.side == side else replies.NotYourSeat()


def _on_its_own_go(line: Bare, side: int, game: Known, _: History) -> Refusal | None:
    """Return a refusal while the other side is to play, or else None."""
    to_play = game.side_to_play
    return None if to_play in (side, None) else replies.TheirGo(side=game.sides[1 - side])


def _once_all_have_acted(line: Bare, side: int, game: Known, _: History) -> Refusal | None:
    """Return a refusal of `time` during the enemy's go or, unless play is loose, while a card is left; else None."""
    return _other_sides_go_refusal(side, game) or (
        None if game.loose or game.side_to_draw is None else replies.CardsRemain()
    )


def _its_own_last_line(line: UndoRedo, side: int, game: Known, history: History) -> Refusal | None:
    """Return None for an undo of that side's own last line, if it threw no die and turned no card; else a refusal."""
    if line.direction == "redo":
        return replies.NotYourSeat()
    edit = history.done[-1] if history.done else None
    if line.lines > 1 or edit is None or edit.removed or len(edit.added) != 1:
        return replies.NotYoursToUndo()
    entry = edit.added[0]
    holds_a_die = any(isinstance(each, DieRoll | Shot | InitiativeDieIn) for each in entry.facts)
    activates = any(each.get("acted") for each in entry.changes.get("units", {}).values())
    # The ships of a squadron act on a card that is face up already.
    opens_a_go = "shared_go" in entry.changes or (activates and not game.shared_go)
    turns_a_card = opens_a_go and not game.loose and game.deck_entered[side]
    return None if entry.stored.get("by") == side and not holds_a_die and not turns_a_card else replies.NotYoursToUndo()


def _its_own_last_point(line: requests.Fix, side: int, game: Known, history: History) -> Refusal | None:
    """Return None if the fix only replaces its active ship's point in the last line, or else a refusal."""
    unit, last = game.active, len(history.entries)
    if unit and unit.side == side and line.line == last and not line.forced:
        entry = history.entries[-1]
        with suppress(Refusal):
            both = entry.order_in(history.game_after(last - 1)), parse(line.text, game)
            if all(_is_a_point_of(unit, each) for each in both) and not any(
                isinstance(each, DieRoll) for each in entry.facts
            ):
                return None
    return replies.NotYourSeat()


def _is_a_point_of(unit: Unit, line: ParsedLine | None) -> bool:
    """Say whether the line gives a point of that unit's, and besides only turns."""
    if not isinstance(line, Act) or line.unit not in (None, unit.name):
        return False
    return bool(line.steps) and isinstance(line.steps[0], At) and all(isinstance(each, Turn) for each in line.steps[1:])


def _other_sides_go_refusal(side: int, game: Known) -> Refusal | None:
    """Return a refusal if the other side has an activation open. A go lasts until its own side ends it."""
    return replies.TheirGo(side=game.sides[1 - side]) if game.active and game.active.side != side else None


def _permission_declared_by(order: type[ModuleOrder | ModuleQuestion]) -> Permission:
    if issubclass(order, ModuleQuestion):
        return anybody
    return _for_its_own_units if order.given_by == "owner" else referee_only


# What a side may give. The referee may give all but the keyboard's, and the table screen only what anybody may.
PERMISSIONS: dict[type | str, Permission] = {
    **dict.fromkeys(("status", "targets", "los", "odds", "map", "log", "why", "help"), anybody),
    "suggest": _about_its_own_unit,
    orders.Deck: _for_its_own_side,
    orders.InitiativeDie: _for_its_own_side,
    Act: _for_its_own_unit,
    "next": _on_its_own_go,
    "time": _once_all_have_acted,
    UndoRedo: _its_own_last_line,
    **dict.fromkeys(("steady", "tape"), referee_only),
    **dict.fromkeys((orders.Initiative, orders.Place, orders.Set, orders.Hit, orders.Marker), referee_only),
    **dict.fromkeys((orders.Note, orders.End, orders.Option, orders.Measure, orders.Force), referee_only),
    **dict.fromkeys((orders.Enlist, orders.Formation, orders.Use, orders.Table, orders.AsPlayed), referee_only),
    orders.Remove: referee_only,
    requests.Fix: _its_own_last_point,
    **dict.fromkeys((requests.Void, requests.Insert, requests.Swap), referee_only),
    **dict.fromkeys((AddShips, ReloadRules, orders.Reload), referee_only),
    **dict.fromkeys((requests.Open, requests.Expect, requests.ExpectRefusal), keyboard_only),
    **dict.fromkeys((requests.GuidedFix, requests.AskPosition), keyboard_only),
    **{order.words[0]: _permission_declared_by(order) for module in MODULES.all for order in module.orders},
}


def _permission_key(line: ParsedLine) -> type | str:
    if isinstance(line, ModuleOrder | ModuleQuestion):
        return line.words[0]
    return line.word if isinstance(line, Bare | Query) else type(line)


def permission_refusal(seat: Seat, line: ParsedLine, game: Known, history: History) -> Refusal | None:
    """Return the reason why that seat may not give the line, or None if it may."""
    if seat.role == "referee" and seat.at_keyboard:
        return None
    line = line.order if isinstance(line, orders.WithDice) else line
    # A sealed copy may name files too.
    has_a_copy = isinstance(line, AddShips | ReloadRules) and line.copy is not None
    permission = keyboard_only if has_a_copy else PERMISSIONS.get(_permission_key(line), keyboard_only)
    if seat.side is not None:
        return permission(line, seat.side, game, history)
    if permission is keyboard_only:
        return replies.OnlyAtTheKeyboard()
    return None if seat.role == "referee" or permission is anybody else replies.OnlyWatching()


def require_permission(seat: Seat, line: ParsedLine, game: Known, history: History) -> None:
    if refusal := permission_refusal(seat, line, game, history):
        raise refusal


def as_from_a_side(line: ParsedLine, game: Known) -> ParsedLine:
    """Turn a side's `next` into `done` if the other side draws next, which must turn its own card."""
    bare = line.order if isinstance(line, orders.WithDice) else line
    if isinstance(bare, Bare) and bare.word == "next" and game.active and game.side_to_draw == 1 - game.active.side:
        done = Act(None, (DONE, *bare.dice))
        return orders.WithDice(done, line.then) if isinstance(line, orders.WithDice) else done
    return line
