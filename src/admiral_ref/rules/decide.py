"""The one way to rule an order. It changes nothing, and asks nobody."""

from collections.abc import Callable
from typing import Any, NamedTuple

from admiral_ref.rules import orders
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.corrections import Forced
from admiral_ref.rules.facts.language import UnknownWord
from admiral_ref.rules.facts.turn import AfterRunOut, DiceUnused, GameOver, NoSides
from admiral_ref.rules.machinery.commands import LateDice, ModuleOrder
from admiral_ref.rules.machinery.draft import DiceSource, Draft, NeedDie
from admiral_ref.rules.machinery.further_dice import FurtherDice
from admiral_ref.rules.machinery.late_dice import LateDiceOfALine
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Act, AsPlayed, Bare, Force, Initiative, Order, bare_order, with_bare_order
from admiral_ref.rules.turn import corrections, sequence, setup, tactical
from admiral_ref.rules.turn.activation import act
from admiral_ref.rules.turn.time_phase import run_time_phase

ROLL_FREELY = DiceSource()


class Decision(NamedTuple):
    """What comes of an order: the next game, and the facts of its ruling."""

    game: Game
    facts: tuple[Fact, ...]
    order: Order  # with every die that it used, so that it can be ruled again
    waived: tuple[Refusal, ...] = ()  # what `played` let pass
    given: Order | None = None  # the whole order, where only a part of it could stand


def decide(
    game: Game, order: Order, dice_source: DiceSource = ROLL_FREELY, *, brief: bool = False
) -> Decision | NeedDie:
    """Rule an order: return the next game and the facts, or the die that is missing. Raise `Refusal` if illegal.

    A `brief` ruling gives the same game, and leaves out the facts of moves, doubts and hulls that touch.
    """
    draft = Draft(game, dice_source, brief=brief)
    try:
        completed = _rule_with_further_dice(draft, order)
    except Refusal as refusal:
        if draft.ran_out and not _refused_without_run_out(game, order, refusal):
            refusal.with_notes(AfterRunOut(unit=draft.ran_out))
        raise
    if draft.need:
        return draft.need._replace(facts=tuple(draft.facts))
    return Decision(draft.game, tuple(draft.facts), completed, tuple(draft.waived))


def _refused_without_run_out(game: Game, order: Order, refusal: Refusal) -> bool:
    """Say whether the order would get the same refusal if the previous ship did not run out her move."""
    try:
        _rule_with_further_dice(Draft(game, DiceSource(roll=False), hold_run_out=True), order)
    except Refusal as other:
        return other.code == refusal.code
    return False


def _rule_with_further_dice(draft: Draft, order: Order) -> Order:
    """Rule the order with the dice after its `then` set apart, and return it with all that its formulas threw."""
    if given := orders.further_dice_of(order):
        draft.further, order = FurtherDice(given), orders.with_further_dice(order, ())
    done = _rule_with_late_dice(draft, order)
    return orders.with_further_dice(done, draft.further_dice_used()) if draft.further else done


def _rule_with_late_dice(draft: Draft, order: Order) -> Order:
    """Rule the order with its late dice set apart, and return it with the dice as they were used."""
    if not draft.game.switched_on or not isinstance(bare := bare_order(order), Act | Bare):
        return _rule(draft, order)
    late = draft.late = LateDiceOfALine(bare.steps if isinstance(bare, Act) else bare.dice)
    if isinstance(bare, Bare):
        done = _rule(draft, with_bare_order(order, Bare(bare.word)))
        unused = bool(late.bare)
        whole: Order = Bare(bare.word, late.completed([each for each in bare.dice if each.meant_for is None]))
    else:
        own = tuple(each for each in bare.steps if not (isinstance(each, LateDice) and each.meant_for is not None))
        done = _rule(draft, with_bare_order(order, Act(bare.unit, own)))
        ruled, unused = bare_order(done), False
        assert isinstance(ruled, Act)
        whole = Act(ruled.unit, late.completed(ruled.steps))
    if (unused or late.named) and not draft.need:
        draft.say(DiceUnused())
    return with_bare_order(done, whole)


def _rule(draft: Draft, order: Order) -> Order:
    """Carry out any kind of order on the draft and return it with the dice that it used, or raise its refusal."""
    if isinstance(order, Force):
        draft.forced = True
        draft.say(Forced())
        return Force(_rule(draft, order.order))
    if isinstance(order, AsPlayed):
        return _rule_as_played(draft, order)
    game = draft.game
    if isinstance(order, ModuleOrder):
        order.carry_out(draft)
        sequence.check_losses(draft)
        return order
    if type(order) in _AT_ANY_TIME or order == orders.ON_TAPE:
        _AT_ANY_TIME.get(type(order), _rule_bare_word)(draft, order)
        sequence.check_losses(draft)
        return order
    if game.winner is not None:
        raise GameOver()
    if len(game.sides) < 2:
        raise NoSides()
    if isinstance(order, Act):
        return act(draft, order)
    if isinstance(order, Initiative):
        return tactical.roll_initiative(draft, order)
    if isinstance(order, orders.InitiativeDie):
        return tactical.enter_die(draft, order)
    _IN_PLAY[type(order)](draft, order)
    sequence.check_losses(draft)
    return order


def _rule_as_played(draft: Draft, order: AsPlayed) -> AsPlayed:
    """Carry out an order whose models have already moved, waiving the rules of turn and movement. Return it."""
    draft.played, before = True, draft.game
    for name in order.unmoved:
        draft.put(draft.game.unit(name)._replace(acted=True))
    if not (before.activation and before.activation.unit in order.unmoved):
        return AsPlayed(_rule(draft, order.order), order.unmoved)
    with sequence.activation_set_aside(draft, None):
        completed = _rule(draft, order.order)
        sequence.end_activation(draft)
    if draft.game.activation:
        draft.game = draft.game._replace(next_side=before.next_side)
        sequence.check_losses(draft)
    return AsPlayed(completed, order.unmoved)


def _rule_bare_word(draft: Draft, order: Bare) -> None:
    """Carry out a one-word order: `next`, `steady`, `time`, or going over to the tape. Refuse any other word."""
    if order == orders.NEXT:
        sequence.turn_next_card(draft)
    elif order == orders.STEADY:
        if draft.needs_no_initiative:
            draft.game = tactical.under_way(draft.game)
        sequence.require_under_way(draft.game)
        sequence.hold_steady(draft)
        sequence.announce_next_go(draft)
    elif order == orders.TIME_PHASE:
        run_time_phase(draft)
    elif order == orders.ON_TAPE:
        corrections.forget_positions(draft)
    else:
        raise UnknownWord(word=order.word)


_Handlers = dict[type, Callable[[Draft, Any], None]]
_IN_PLAY: _Handlers = {
    Bare: _rule_bare_word,
    orders.Deck: tactical.enter_deck,
    orders.Hit: corrections.hit,
    orders.End: corrections.end_game,
}
_AT_ANY_TIME: _Handlers = {
    orders.Place: corrections.place,
    orders.Measure: corrections.set_measure,
    orders.Set: corrections.set_field,
    orders.Marker: corrections.set_marker,
    orders.Note: corrections.note,
    orders.Option: corrections.set_option,
    orders.Reload: corrections.reload_rules,
    orders.Enlist: setup.enlist,
    orders.Remove: setup.remove,
    orders.Formation: setup.form_up,
    orders.Use: setup.use_modules,
    orders.Table: setup.resize_table,
}
