"""What a simulation starts from: a scenario or a saved game, and the same with the user's changes."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from admiral_ref.captain.simulation import Trial
from admiral_ref.files.definitions.library import Library, combine_sources
from admiral_ref.files.definitions.scenario import load_scenario
from admiral_ref.files.saves.journal import looks_like_game
from admiral_ref.files.saves.sealed_orders import resolve_request
from admiral_ref.messages.replies import FoughtFrom, GameIsDecided, InChange, KeepsItsRules, NotAChange, SourcesUnused
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import AddShips, ReloadRules, Request
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.corrections import Reloaded
from admiral_ref.rules.facts.turn import Enlisted, NoSides, Removed
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.state import Game, Sources
from admiral_ref.rules.movement.errors import with_no_error
from admiral_ref.rules.orders import Order, Remove, Set, bare_order
from admiral_ref.rules.turn.card_changes import card_fields_to_set, card_value
from admiral_ref.rules.turn.setup import without_unit


class Start(NamedTuple):
    """The game from which every battle of a simulation is fought."""

    game: Game
    roll_admirals: tuple[str, ...]
    title: str
    notices: tuple[Fact, ...] = ()


def starting_point(source: str, given: Sources, language: str = "en") -> Start:
    """Read a scenario, or a saved game, which keeps its own rules. Refuse a game that is over, or that lacks a side."""
    if not looks_like_game(Path(source)):
        scenario = load_scenario(source, given)
        return Start(scenario.game, scenario.roll_admirals, scenario.text("name", language))
    referee = Referee.open(Path(source))
    game = referee.game
    if len(game.sides) < 2:
        raise NoSides()
    if game.winner is not None:
        raise GameIsDecided()
    notices = [FoughtFrom(turn=game.turn), *referee.notices, *([KeepsItsRules()] if given.rules or given.ships else [])]
    return Start(_for_captains(game), (), game.name or Path(source).stem, tuple(notices))


def _for_captains(game: Game) -> Game:
    """Return the game without its players' secrets, and without what needs a real table: its dice and its tape."""
    game = game._replace(decks=((), ()), deck_entered=(False, False), seed=0, dice_used=0)
    game = game._replace(die_entered=(False, False), initiative_dice=(0, 0))
    return game._replace(real_dice=False, computer=None, rough=0.0, units=tuple(map(with_no_error, game.units)))


def with_changes(trial: Trial, changes: Iterable[str], given: Sources) -> tuple[Trial, list[Fact]]:
    """Return the trial after these orders, with their rulings. A refusal names the order that it is for."""
    game, rolled, facts = trial.game, trial.roll_admirals, list[Fact]()
    for line in changes:
        try:
            order = _read_change(line, game, given)
            game, said = _changed(game, order)
        except Refusal as refusal:
            refusal.with_notes(InChange(order=line))
            raise
        facts += said
        if isinstance(bare := bare_order(order), Remove) or (isinstance(bare, Set) and bare.field == "admiral"):
            rolled = tuple(name for name in rolled if name != bare.unit)
    return trial._replace(game=_for_captains(game), roll_admirals=rolled), facts


def require_sources_used(start: Start, given: Sources, rulings: Iterable[Fact]) -> None:
    """Refuse rules or cards that were given with a saved game, if none of the changes has taken them up."""
    readers = Reloaded if given.rules else Reloaded | Enlisted
    if any(isinstance(each, KeepsItsRules) for each in start.notices) and not any(
        isinstance(each, readers) for each in rulings
    ):
        raise SourcesUnused()


def _read_change(line: str, game: Game, given: Sources) -> Order:
    """Read a change as an order, looking up any cards that it needs. Refuse any other kind of line."""
    order = parse(line, game)
    if isinstance(order, AddShips | ReloadRules):
        return resolve_request(order, game, Library(combine_sources(game.sources, given)))
    if order is None or isinstance(order, Request):
        raise NotAChange()
    return order


def _changed(game: Game, order: Order) -> tuple[Game, tuple[Fact, ...]]:
    """Rule one change, or refuse it if it lacks a die. It may remove a ship at any time, or raise her card."""
    if isinstance(bare := bare_order(order), Remove):
        return without_unit(game, bare.unit), (Removed(unit=bare.unit),)
    facts: tuple[Fact, ...] = ()
    for each in (*_room_on_her_card(game, order), order):
        decision = decide(game, each, DiceSource(roll=False))
        if isinstance(decision, NeedDie):
            raise decision.refusal()
        game, facts = decision.game, facts + decision.facts
    return game, facts


def _room_on_her_card(game: Game, order: Order) -> list[Set]:
    """List the order that raises a card's value, if `set` gives the ship more hull, speed or planes than it has."""
    if not isinstance(order, Set) or not isinstance(order.value, int):
        return []
    card = game.unit(order.unit).card
    return [
        Set(order.unit, field, order.value)
        for field, name in card_fields_to_set(game.rules).items()
        if name == order.field != field and order.value > card_value(game.rules, card, name)
    ]
