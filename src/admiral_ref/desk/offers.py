"""A second chance for a refused line: another that would do what was meant."""

from admiral_ref.desk.amending import ReadOrder, amend
from admiral_ref.desk.reply import Attempt, Offer, Question
from admiral_ref.orders.requests import Fix, Request
from admiral_ref.orders.writing import shown, write
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import InDoubt
from admiral_ref.rules.facts.movement import Slip
from admiral_ref.rules.facts.replies import FixBreaks, TryLine, WouldChange, WouldNeedDie
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.plane import Reading
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Act, At, Attack, Order, bare_order, steps_of, with_step


def second_chance(attempt: Attempt, refusal: Refusal, referee: Referee, read: ReadOrder) -> Question | None:
    """Where nobody can be asked, the refusal only gains a note."""
    line, game = attempt.line, referee.game
    if isinstance(line, Fix):
        breaks = any(isinstance(each, FixBreaks) for each in refusal.notes)
        return _forcing(attempt, line, refusal, referee, read) if breaks and attempt.doubting else None
    if isinstance(line, Request):
        return None
    other = _as_meant(line, refusal)
    if other and not attempt.doubting:
        refusal.noting(TryLine(order=write(other, game)))
        return None
    measured = game.rough and any(isinstance(step, At) for step in steps_of(line))
    if other is None and attempt.doubting and (measured or any(isinstance(each, InDoubt) for each in attempt.settled)):
        other = _without_the_shot(game, line, refusal)
    if other is None:
        return None
    return Question(Offer(refusal, write(other, game)), False, attempt._replace(line=other, answers=()))


def _forcing(attempt: Attempt, fix: Fix, refusal: Refusal, referee: Referee, read: ReadOrder) -> Question:
    forced = fix._replace(forced=True)
    facts = amend(forced, referee.scratch_copy(), attempt.seat, DiceSource(attempt.answers, roll=False), read)
    if isinstance(facts, NeedDie):
        facts = (WouldNeedDie(owner=facts.owner, die=facts.dice.label),)
    preview = (WouldChange(), *(each for each in facts if each.known_to(attempt.seat)))
    offer = Offer(refusal, shown(f"force fix {fix.line or 'last'} {fix.text}"), preview)
    return Question(offer, False, attempt._replace(line=forced))


def _as_meant(order: Order, refusal: Refusal) -> Order | None:
    """The line with its point read as it was probably meant."""
    slip = next((each for each in refusal.notes if isinstance(each, Slip)), None)
    if slip is None or refusal.at_step is None or not isinstance(step := steps_of(order)[refusal.at_step], At):
        return None
    return with_step(order, refusal.at_step, replace(step, reading=Reading(*slip.reading)))


def _without_the_shot(game: Game, order: Order, refusal: Refusal) -> Order | None:
    """None if nothing would be left of the line."""
    if (
        refusal.at_step is None
        or refusal.code == "bad_roll"
        or not isinstance(steps_of(order)[refusal.at_step], Attack)
    ):
        return None
    rest = with_step(order, refusal.at_step)
    act = bare_order(rest)
    assert isinstance(act, Act)
    return rest if act.steps or (act.unit and (game.active is None or game.active.name != act.unit)) else None
