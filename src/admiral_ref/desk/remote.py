"""A line from a seat that is elsewhere. It names the revision that it was made from, and brings its answers along."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.proposals import Ending, Proposal, ask_about_line, needs_consent
from admiral_ref.desk.questions import Answer, Pending
from admiral_ref.desk.reply import Reply
from admiral_ref.messages.replies import NotYourSeat, OnlyWatching, Stale, TurnTheCardFirst
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import Fix, ParsedLine, Query
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.turn import DeckEntered, InitiativeDieIn
from admiral_ref.rules.machinery.commands import ModuleQuestion
from admiral_ref.rules.model.seats import REFEREE_ELSEWHERE, Seat, known_to
from admiral_ref.rules.orders import Act, Deck, InitiativeDie


class Posted(NamedTuple):
    """What a page posts: a line, with the answers to its questions so far."""

    text: str
    revision: int | None = None  # None: the game as it stands
    ask: bool = False
    roll: bool = False
    answers: Sequence[Answer] = ()
    for_the_computer: bool = False  # in place of any text: let it give its next order
    # In place of any text: the line to correct, or the number of the proposal to accept or decline.
    correct: int | None = None
    accept: int | None = None
    decline: int | None = None
    end: bool = False  # in place of any text: propose to end the battle


def submit_posted(desk: Desk, seat: Seat, posted: Posted) -> Reply | Pending:
    """Submit a posted line and then its answers, and return the reply or next question. No question is kept.

    Besides the order's own refusals, refuse an order from a page that is out of date.
    """
    with desk.holding(seat) as referee:
        if posted.end or (posted.correct, posted.accept, posted.decline) != (None, None, None):
            with referee.writing():
                return _by_agreement(desk, seat, posted, referee)
        line = None if posted.for_the_computer else parse(posted.text, known_to(referee.game, seat))
        is_a_query = isinstance(line, Query | ModuleQuestion)
        with nullcontext(False) if is_a_query else referee.writing():
            if not is_a_query and _is_stale(posted.revision, line, referee):
                raise Stale()
            if posted.for_the_computer:
                if seat.role == "onlooker":
                    raise OnlyWatching()
                return _apply_answers(desk, desk.computers_turn(seat) or Reply(blank=True), posted.answers)
            if line is None:
                return Reply(blank=True)
            side = _side_of_unturned_card(seat, line, referee)
            with suppress(Refusal) if side else nullcontext():
                result = desk.submit(seat, line, "everything" if posted.ask else "nothing", roll=posted.roll)
                if isinstance(result := _apply_answers(desk, result, posted.answers), Reply) or not side:
                    return result
            assert side
            # Any other refusal, or a question, would show that she is on top, and nobody would know that it had.
            raise TurnTheCardFirst(side=side)


def _by_agreement(desk: Desk, seat: Seat, posted: Posted, referee: Referee) -> Reply | Pending:
    """Propose a correction or the end, or carry it out if no consent is needed; or answer the proposal that stands."""
    answers = posted.answers
    proposal: Proposal | Ending
    if posted.end:
        if seat.role == "onlooker":
            raise OnlyWatching()
        proposal = Ending(seat)
        if needs_consent(seat, referee) and referee.game.winner is None:
            desk.proposals.put(proposal, referee)
            return Reply(blank=True)
    elif posted.correct is not None:
        # Later orders leave the line as it was, so a player need not begin again for those.
        if posted.revision is not None and not 0 <= referee.revision - posted.revision <= referee.orders_in_a_row:
            raise Stale()
        result = ask_about_line(posted.correct, answers, seat, referee, desk.read_as_referee)
        if isinstance(result, Pending):
            return result
        proposal, answers = result
        if needs_consent(seat, referee):
            desk.proposals.put(proposal, referee)
            return Reply(blank=True)
    elif posted.accept is not None:
        proposal = desk.proposals.numbered(posted.accept, seat, referee)
        if seat == proposal.by or proposal.is_declined:
            raise NotYourSeat()
    else:
        proposal = desk.proposals.numbered(posted.decline or 0, seat, referee)
        desk.proposals.put(None if seat == proposal.by else proposal._replace(is_declined=True), referee)
        return Reply(blank=True)
    agreed = "end" if isinstance(proposal, Ending) else proposal.amendment
    return _apply_answers(desk, desk.submit(REFEREE_ELSEWHERE, agreed, "everything"), answers)


def play_for_the_computer(desk: Desk, seat: Seat) -> bool:
    """Give the computer's next order, and say whether it stood. After an undo it waits, so that more can be undone."""
    try:
        with desk.holding(seat) as referee:
            return not referee.history.undone and isinstance(desk.computers_turn(seat), Reply)
    except Refusal:
        return False


def _is_stale(revision: int | None, line: ParsedLine | None, referee: Referee) -> bool:
    """Say whether the game has moved on since `revision`. The other side's deck or die spoils no deck or die."""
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


def _side_of_unturned_card(seat: Seat, line: ParsedLine, referee: Referee) -> str | None:
    """Return the side whose unturned card the referee names, in a new line or in a fix, or None for any other line."""
    game = referee.game
    if seat.role != "referee" or game.loose or not game.under_way:
        return None
    try:
        order = parse(line.text, game) if isinstance(line, Fix) else line
    except Refusal:
        return None
    if not isinstance(order, Act) or not order.unit:
        return None
    unit = game.unit(order.unit)
    is_tried = isinstance(line, Fix) or game.side_to_draw == unit.side
    is_hidden = unit in game.waiting(unit.side) and game.deck_entered[unit.side] and unit not in game.rest_of_the_go
    return game.sides[unit.side] if is_tried and is_hidden else None


def _apply_answers(desk: Desk, result: Reply | Pending, answers: Sequence[Answer]) -> Reply | Pending:
    """Give the answers to a line's questions in turn, and return the reply or the next question."""
    for answer in answers:
        if isinstance(result, Pending):
            result = desk.answer(result, answer)
    return result
