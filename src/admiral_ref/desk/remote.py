"""A line from a seat that is elsewhere. It names the revision that it was made from, and brings its answers along."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.next_step import computer_to_play
from admiral_ref.desk.reply import Attempt, Offer, Question, Reply
from admiral_ref.orders import numbers
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.names import fold
from admiral_ref.orders.requests import Fix, ParsedLine, Query
from admiral_ref.orders.vocabulary import YES
from admiral_ref.referee.foresight import NeedConsent
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.replies import LineDeclined, OnlyWatching, Stale, TurnTheCardFirst
from admiral_ref.rules.facts.turn import DeckEntered, InitiativeDieIn
from admiral_ref.rules.machinery.commands import ModuleQuestion
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.seats import Seat, known_to
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Act, Deck, InitiativeDie

# A die as it fell, or None to have it rolled. Text for a doubt, with none for our own answer. True for a grounding.
Answer = int | float | str | bool | None


class Posted(NamedTuple):
    text: str
    revision: int | None = None  # None: the game as it stands
    ask: bool = False
    roll: bool = False
    answers: Sequence[Answer] = ()
    for_the_computer: bool = False  # in place of any text: let it give its next order


def take(desk: Desk, seat: Seat, posted: Posted) -> Reply | Question:
    """Nothing is kept between a question and its answer, so each call goes through the earlier questions again."""
    with desk.holding(seat) as referee:
        line = None if posted.for_the_computer else parse(posted.text, known_to(referee.game, seat))
        is_a_query = isinstance(line, Query | ModuleQuestion)
        with nullcontext(False) if is_a_query else referee.writing():
            if not is_a_query and _is_stale(posted.revision, line, referee):
                raise Stale()
            if posted.for_the_computer:
                return _answered(desk, _computers_order(desk, seat), posted.answers)
            if line is None:
                return Reply(blank=True)
            attempt = Attempt(seat, line, posted.ask, doubting=posted.ask, rolls=posted.roll)
            if side := _face_down(seat, line, referee):
                return _all_or_one_refusal(desk, attempt, posted.answers, side)
            return _answered(desk, desk.attempt(attempt), posted.answers)


def play_for_the_computer(desk: Desk, seat: Seat) -> bool:
    """One order, if it has one that needs nobody. After an undo it waits, or nobody could go back past its move."""
    try:
        with desk.holding(seat) as referee:
            return not referee.history.undone and isinstance(desk.computers_turn(seat), Reply)
    except Refusal:
        return False


def _computers_order(desk: Desk, seat: Seat) -> Reply | Question:
    if seat.role == "onlooker":
        raise OnlyWatching()
    has_one = computer_to_play(desk.view(seat).game) is not None
    return (desk.computers_turn(seat) if has_one else None) or Reply(blank=True)


def _is_stale(revision: int | None, line: ParsedLine | None, referee: Referee) -> bool:
    """Both sides stack and roll at the same time, so neither's deck or die spoils the other's."""
    missed = 0 if revision is None else referee.revision - revision
    if not missed:
        return False
    if not isinstance(line, Deck | InitiativeDie) or not 0 < missed <= referee.orders_in_a_row:
        return True
    return not all(
        entry.facts
        and all(isinstance(each, DeckEntered | InitiativeDieIn) and each.side != line.side for each in entry.facts)
        for entry in referee.history.entries[-missed:]
    )


def _face_down(seat: Seat, line: ParsedLine, referee: Referee) -> str | None:
    """The side whose unturned card the referee names, in a new line or in place of an earlier one."""
    game = referee.game
    if seat.role != "referee" or game.loose or not game.under_way:
        return None
    order = _reading_of(line.text, game) if isinstance(line, Fix) else line
    if not isinstance(order, Act) or not order.unit:
        return None
    unit = game.unit(order.unit)
    is_tried = isinstance(line, Fix) or game.side_to_draw == unit.side
    is_hidden = unit in game.waiting(unit.side) and game.deck_entered[unit.side] and unit not in game.rest_of_the_go
    return game.sides[unit.side] if is_tried and is_hidden else None


def _reading_of(text: str, game: Game) -> ParsedLine | None:
    try:
        return parse(text, game)
    except Refusal:
        return None


def _all_or_one_refusal(desk: Desk, attempt: Attempt, answers: Sequence[Answer], side: str) -> Reply:
    """Any other refusal, or a question, would show that she is on top, and nobody would know that it had."""
    try:
        if isinstance(result := _answered(desk, desk.attempt(attempt), answers), Reply):
            return result
    except Refusal:
        pass
    raise TurnTheCardFirst(side=side)


def _answered(desk: Desk, result: Reply | Question, answers: Sequence[Answer]) -> Reply | Question:
    for answer in answers:
        if not isinstance(result, Question) or isinstance(result.need, Offer):
            break
        if isinstance(result.need, NeedConsent):
            if answer is not True and fold(str(answer)) not in YES:
                raise LineDeclined(unit=result.need.hazards[0].unit)
            result = desk.answer(result)
        elif not isinstance(result.need, NeedDie):
            result = desk.settle(result, "" if answer is None else str(answer))
        elif answer is not None:
            result = desk.answer(result, numbers.die(str(answer)))
        elif result.may_roll:
            # We roll the rest too. A question about a critical would show our die while the line can still be dropped.
            result = desk.answer(result._replace(attempt=result.attempt._replace(rolls=True)))
    return result
