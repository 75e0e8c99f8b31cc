"""An order as it must be read after a correction: with other names, or without what can no longer stand."""

from collections.abc import Callable

from admiral_ref.rules import orders
from admiral_ref.rules.facts.formulas import NoSuchFurtherFace
from admiral_ref.rules.facts.language import NoSuchFace
from admiral_ref.rules.machinery.commands import ModuleOrder, ModuleStep
from admiral_ref.rules.machinery.further_dice import GivenDie
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import (
    Act,
    Attack,
    Order,
    Step,
    bare_order,
    further_dice_of,
    steps_of,
    with_bare_order,
    with_further_dice,
    with_step,
)
from admiral_ref.rules.turn.sequence import cards_of


def renamed(order: Order, unit: Callable[[str], str], side: Callable[[str], str]) -> Order:
    """Return the order with each unit's name passed through `unit`, and each side's through `side`."""
    bare = bare_order(order)
    match bare:
        case orders.Act():
            bare = Act(unit(bare.unit) if bare.unit else None, tuple(_renamed_step(each, unit) for each in bare.steps))
        case orders.Bare():
            bare = replace(bare, dice=tuple(each.renamed(unit) for each in bare.dice))
        case ModuleOrder():
            bare = bare.renamed(unit).with_sides_renamed(side)
        case orders.Place():
            bare = replace(bare, units=tuple(unit(name) if name else name for name in bare.units))
        case orders.Set() | orders.Hit() | orders.Marker() | orders.Remove():
            bare = replace(bare, unit=unit(bare.unit))
        case orders.Formation():
            bare = orders.Formation(tuple(map(unit, bare.units)))
        case orders.Deck():
            bare = orders.Deck(side(bare.side), tuple(map(unit, bare.units)))
        case orders.Initiative(side=str(name)) | orders.InitiativeDie(side=name):
            bare = replace(bare, side=side(name))
        case orders.Enlist(new_side=False):
            bare = replace(bare, side=side(bare.side))
        case orders.End(winner=str(name)):
            bare = orders.End(side(name))
        case orders.Option(name="computer", value=str(name)):
            bare = replace(bare, value=side(name))
    return with_further_dice(with_bare_order(order, bare), _renamed_dice(further_dice_of(order), unit))


def _renamed_dice(dice: tuple[GivenDie, ...], unit: Callable[[str], str]) -> tuple[GivenDie, ...]:
    return tuple(die._replace(unit=unit(die.unit)) if die.unit else die for die in dice)


def _renamed_step(step: Step, unit: Callable[[str], str]) -> Step:
    if isinstance(step, Attack):
        return replace(step, target=unit(step.target), then=_renamed_dice(step.then, unit))
    return step.renamed(unit) if isinstance(step, ModuleStep) else step


def among_those_left(order: Order, game: Game) -> Order:
    """Return a deck, formation or placing with only the units still in the game, and any other order as it is."""
    bare, names = bare_order(order), {unit.name for unit in game.units}
    if isinstance(bare, orders.Deck) and bare.side in game.sides:
        fleet = cards_of(game, game.side_number(bare.side))
        cards = [name for name in bare.units if name in fleet]
        bare = replace(bare, units=(*cards, *(name for name in fleet if name not in cards)))
    elif isinstance(bare, orders.Formation) and names.intersection(bare.units):
        bare = orders.Formation(tuple(name for name in bare.units if name in names))
    elif isinstance(bare, orders.Place) and names.intersection(bare.units):
        last = max(number for number, name in enumerate(bare.units) if name in names)
        bare = replace(bare, units=tuple(name if name in names else None for name in bare.units[: last + 1]))
    return with_bare_order(order, bare)


def without_the_die(order: Order, refusal: NoSuchFace, rules: Ruleset) -> Order:
    """Return the order without the figure that the die now called for cannot show."""
    if isinstance(bare := bare_order(order), orders.Initiative):
        return with_bare_order(order, orders.Initiative())
    if isinstance(bare, orders.InitiativeDie):
        return with_bare_order(order, orders.InitiativeDie(bare.side))
    if isinstance(refusal, NoSuchFurtherFace):
        return _without_typed_further_dice(order)
    if refusal.at_step is None or not isinstance(step := steps_of(order)[refusal.at_step], Attack):
        return order
    of_critical = (refusal.value, refusal.die) == (step.crit, rules.critical_dice.label)
    return with_step(order, refusal.at_step, replace(step, crit=None) if of_critical else replace(step, roll=None))


def _without_typed_further_dice(order: Order) -> Order:
    """Return the order without the further dice that were typed for nothing, and so were never checked."""
    for number, step in enumerate(steps_of(order)):
        if isinstance(step, Attack):
            order = with_step(order, number, replace(step, then=tuple(die for die in step.then if die.purpose)))
    return with_further_dice(order, tuple(die for die in further_dice_of(order) if die.purpose))
