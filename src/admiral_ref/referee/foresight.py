"""Ruling a line so that no refusal and no question gives a secret away.

Neither leaves a trace in the game, so a seat could ask for them again and again. They are therefore settled on what
the seat can foresee: the table without its hidden parts, and no die of ours. A line that passes that test is carried
out, and any step of it that a secret then makes impossible is dropped. The log keeps that step, and a correction may
bring it back.
"""

from collections import deque
from itertools import takewhile
from typing import NamedTuple, TypeVar

from admiral_ref.rules.decide import Decision, decide
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.corrections import StepOvertaken
from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.machinery.commands import LateDice
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import ONLOOKER, Seat
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Act, Order, Step, bare_order, steps_of, with_bare_order, with_step

T = TypeVar("T")
_TRIALS_KEPT = 8


class NeedConsent(NamedTuple):
    """A need to confirm a grounding or leaving the table: our positions say so, but the model may be elsewhere."""

    hazards: tuple[Hazard, ...]


class NeedsAnswer(Exception):
    """The line cannot be ruled until somebody gives a die or consent. Nothing has changed."""

    def __init__(self, need: NeedDie | NeedConsent) -> None:
        self.need = need


def require_dice(result: T | NeedDie) -> T:
    """Return a rule's result, or raise `NeedsAnswer` if the result is that a die is missing."""
    if isinstance(result, NeedDie):
        raise NeedsAnswer(result)
    return result


def _without_secrets(game: Game, seat: Seat) -> Game:
    """Return the game without the modules' secrets, even the seat's own. The keyboard sees all, as it has the file."""
    if seat.at_keyboard or not game.switched_on:
        return game
    filters = game.rules.modules.slot_filters
    slots = tuple((key, filters[key](value, ONLOOKER) if key in filters else value) for key, value in game.slots)
    return game if slots == game.slots else game._replace(slots=slots)


def has_secret_areas(game: Game) -> bool:
    """Say whether a module keeps something on the table that not every seat may know of."""
    return _without_secrets(game, ONLOOKER) is not game


class Foresight:
    """Rules a seat's orders on what it can foresee. Trials are cached, since each question repeats them."""

    def __init__(self) -> None:
        self._trials: deque[tuple[Game, object, Decision | NeedDie]] = deque(maxlen=_TRIALS_KEPT)

    def trial(self, seat: Seat, game: Game, order: Order, thrown: tuple[int | None, ...] = ()) -> Decision | NeedDie:
        """Return the order's outcome on what the seat can foresee, with only the dice that it has thrown."""
        for earlier_game, tried, result in self._trials:
            if earlier_game is game and tried == (seat, order, thrown):
                return result
        result = decide(_without_secrets(game, seat), order, DiceSource(thrown, roll=False))
        self._trials.append((game, (seat, order, thrown), result))
        return result

    def rule(self, seat: Seat, game: Game, order: Order, dice: DiceSource, *, cautious: bool) -> Decision:
        """Rule the order, or raise `NeedsAnswer`. If `cautious`, a grounding that can be foreseen needs consent."""
        thrown = tuple(takewhile(lambda die: die is not None, dice.answers))
        foreseen = self.trial(seat, game, order, thrown)
        if cautious and (hazards := tuple(each for each in foreseen.facts if isinstance(each, Hazard))):
            raise NeedsAnswer(NeedConsent(hazards))
        if isinstance(foreseen, NeedDie):
            we_roll = (dice.roll or thrown != dice.answers) and not game.real_dice
            if not we_roll:
                raise NeedsAnswer(foreseen)
            return _rule_dropping_impossible_steps(game, order, dice, may_ask=True)
        if _without_secrets(game, seat) is game:
            return foreseen
        # The order now says what each of its dice is for, so a hidden minefield cannot take another area's.
        return _rule_dropping_impossible_steps(game, foreseen.order, dice._replace(answers=()), may_ask=False)


def _rule_dropping_impossible_steps(game: Game, order: Order, dice: DiceSource, *, may_ask: bool) -> Decision:
    """Rule an order that has passed its trial, without the steps that turn out to be impossible.

    If it lacks a die, raise `NeedsAnswer` where `may_ask`, and otherwise count that as a refusal.
    """
    dropped: list[tuple[int, Step]] = []  # each with the number of her own steps before it
    facts: list[Fact] = []
    while True:
        try:
            decision = decide(game, order, dice)
            if isinstance(decision, Decision):
                break
            raise NeedsAnswer(decision) if may_ask else decision.refusal()
        except Refusal as refusal:
            if not (own := _own_steps(order)):
                raise
            number = own[-1] if refusal.at_step is None else refusal.at_step
            dropped.append((sum(each < number for each in own), steps_of(order)[number]))
            facts.append(StepOvertaken(code=refusal.code))
            order = with_step(order, number)
    if not dropped:
        return decision
    return decision._replace(facts=(*decision.facts, *facts), given=_with_steps_back(decision.order, dropped))


def _own_steps(order: Order) -> list[int]:
    """List the indexes of the steps that are not late dice. Late dice change places as a line is ruled."""
    return [number for number, step in enumerate(steps_of(order)) if not isinstance(step, LateDice)]


def _with_steps_back(order: Order, dropped: list[tuple[int, Step]]) -> Order:
    """Return the order with each dropped step put back, after as many of its own steps as came before it."""
    for before, step in reversed(dropped):
        act = bare_order(order)
        assert isinstance(act, Act)
        place = (*_own_steps(order), len(act.steps))[before]
        order = with_bare_order(order, Act(act.unit, (*act.steps[:place], step, *act.steps[place:])))
    return order
