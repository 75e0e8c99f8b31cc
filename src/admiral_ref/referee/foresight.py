"""Ruling a line so that no refusal and no question gives a secret away.

Neither leaves a trace in the game, so a seat could ask for them again and again. They are therefore settled on what
the seat can foresee: the table without its hidden parts, and no die of ours. A line that passes that test is carried
out, and any step of it that a secret then makes impossible is dropped. The log keeps that step, and a correction may
bring it back.
"""

from itertools import takewhile
from typing import NamedTuple

from admiral_ref.rules.decide import Decision, decide
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.corrections import StepOvertaken
from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.machinery.commands import LateDice
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import ONLOOKER, Seat
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Act, Order, Step, bare_order, steps_of, with_bare_order, with_step


class NeedConsent(NamedTuple):
    """By our positions the order grounds a ship or takes her off the table, but the model may be elsewhere."""

    hazards: tuple[Hazard, ...]


def as_foreseen(game: Game, seat: Seat) -> Game:
    """Take what is hidden off the table, even a side's own: its dice are still secret. The keyboard holds the file."""
    if seat.at_keyboard or not game.switched_on:
        return game
    filters = game.rules.modules.slot_filters
    slots = tuple((key, filters[key](value, ONLOOKER) if key in filters else value) for key, value in game.slots)
    return game if slots == game.slots else game._replace(slots=slots)


def decide_for(
    seat: Seat, game: Game, order: Order, dice: DiceSource, *, cautious: bool = False
) -> Decision | NeedDie | NeedConsent:
    """Rule the order as `decide` does. If `cautious`, a grounding that can be foreseen needs consent first."""
    open_game, thrown = as_foreseen(game, seat), tuple(takewhile(lambda die: die is not None, dice.answers))
    foreseen = decide(open_game, order, DiceSource(thrown, roll=False))
    if cautious and (hazards := tuple(each for each in foreseen.facts if isinstance(each, Hazard))):
        return NeedConsent(hazards)
    if isinstance(foreseen, NeedDie):
        we_roll = (dice.roll or thrown != dice.answers) and not game.real_dice
        return _carry_out(game, order, dice, may_ask=True) if we_roll else foreseen
    # The order now says what each of its dice is for, so a hidden minefield cannot take another area's.
    return foreseen if open_game is game else _carry_out(game, foreseen.order, dice._replace(answers=()), may_ask=False)


def _carry_out(game: Game, order: Order, dice: DiceSource, *, may_ask: bool) -> Decision | NeedDie:
    """Rule an order that has passed the test, without the steps that turn out to be impossible."""
    dropped: list[tuple[int, Step]] = []  # each with the number of her own steps before it
    facts: list[Fact] = []
    while True:
        try:
            decision = decide(game, order, dice)
            if isinstance(decision, Decision):
                break
            if may_ask:
                return decision
            raise decision.refusal()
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
    """List the places of the steps that are not dice for a risk. Those move about as a line is ruled."""
    return [number for number, step in enumerate(steps_of(order)) if not isinstance(step, LateDice)]


def _with_steps_back(order: Order, dropped: list[tuple[int, Step]]) -> Order:
    for before, step in reversed(dropped):
        act = bare_order(order)
        assert isinstance(act, Act)
        place = (*_own_steps(order), len(act.steps))[before]
        order = with_bare_order(order, Act(act.unit, (*act.steps[:place], step, *act.steps[place:])))
    return order
