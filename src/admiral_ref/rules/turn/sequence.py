"""The operational phase: whose go it is, and how activations open and end."""

from collections.abc import Iterator
from contextlib import contextmanager

from admiral_ref.rules.facts import turn as facts
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.movement import HeldSteady, HullsOverlap, MeasurementDue, RanOn
from admiral_ref.rules.facts.words import AFLOAT, TACTICAL, TIME
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.movement.errors import is_due_for_measuring
from admiral_ref.rules.movement.legs import overlapping_units, run_leg, run_out
from admiral_ref.rules.turn.victory import check_fleets


def card_of(game: Game, unit: Unit) -> str:
    """Return the name of the unit's card, which is her own unless she shares one."""
    for module in game.modules_with(Module.card_of):
        if name := module.card_of(game, unit):
            return name
    return unit.name


def cards_of(game: Game, side: int) -> list[str]:
    """List the cards that the side's deck must hold."""
    return list(dict.fromkeys([card_of(game, unit) for unit in game.in_action(side)]))


def top_card(game: Game, side: int) -> list[Unit]:
    """List the units on the first card that has any yet to act. A card that is not in the deck comes last."""
    if mates := game.rest_of_the_go:
        return mates
    waiting: dict[str, list[Unit]] = {}
    for unit in game.waiting(side):
        on_her_own = not game.switched_on or unit.name in game.decks[side]
        waiting.setdefault(unit.name if on_her_own else card_of(game, unit), []).append(unit)
    return next((waiting[name] for name in game.decks[side] if name in waiting), next(iter(waiting.values())))


def sequence_refusal(game: Game, unit: Unit) -> Refusal | None:
    """Return the refusal if it is not the unit's turn to act, or else None. It never names the top card."""
    side = game.side_to_play
    if unit.acted:
        return facts.AlreadyActivated(unit=unit.name)
    if game.loose or side is None:
        return None
    if mates := [each.name for each in game.rest_of_the_go]:
        return None if unit.name in mates else facts.SharedGo(unit=unit.name, side=game.sides[side], units=mates)
    if side != unit.side:
        return facts.NotYourGo(unit=unit.name, side=game.sides[side], units=[each.name for each in game.waiting(side)])
    if game.deck_entered[side] and all(each.name != unit.name for each in top_card(game, side)):
        return facts.NotTopCard(unit=unit.name, side=game.sides[side])
    return None


def as_activated(rules: Ruleset, unit: Unit) -> Unit:
    """Return the unit marked as having acted, with her straight run reset unless the rules carry it over."""
    return unit._replace(acted=True, run=unit.run if rules.carry_run else 0.0)


def open_activation(draft: Draft, unit: Unit) -> None:
    """Make the unit the active one. If she had not acted, mark her so and pass the next go to the other side."""
    if unit.acted:
        draft.activation = Activation(unit.name, under_way=True, spent=True)  # no second move
    else:
        draft.put(as_activated(draft.rules, unit), Activation(unit.name))
        draft.game = draft.game._replace(next_side=1 - unit.side)
        if draft.game.switched_on:
            _turn_card_of(draft, unit)
            for module in draft.game.modules_with(Module.before_activation):
                module.before_activation(draft)


def _turn_card_of(draft: Draft, unit: Unit) -> None:
    """Record which units share the go of this unit's card, and pass the next go to the other side."""
    game = draft.game
    card = card_of(game, unit)
    mates = () if card == unit.name else tuple(each.name for each in game.units if card_of(game, each) == card)
    draft.game = game._replace(shared_go=mates, next_side=1 - unit.side)


def end_activation(draft: Draft, *, steady: bool = False) -> None:
    """Close any open activation, after running out the move that its unit still owes."""
    if draft.game.activation is None:
        return
    if not draft.hold_run_out and (left := run_out(draft.rules, draft.active, draft.activation, steady=steady)):
        draft.ran_out = draft.activation.unit
        run_leg(draft, left, HeldSteady if steady else RanOn)
    unit = draft.active
    if unit.status == AFLOAT and not draft.brief and (others := overlapping_units(draft.game, unit)):
        draft.say(HullsOverlap(unit=unit.name, others=others))
    if unit.status == AFLOAT and is_due_for_measuring(draft.game, unit):
        draft.put(unit._replace(measurement_due=True))
        draft.say(MeasurementDue(unit=unit.name, cm=round(unit.error.cm, 1)))
    draft.game = draft.game._replace(activation=None)
    if unit.status != AFLOAT:
        check_fleets(draft)


@contextmanager
def activation_set_aside(draft: Draft, stand_in: Activation | None) -> Iterator[None]:
    """Replace the open activation within the block, and resume it unless the turn or the game has ended."""
    before = draft.game
    draft.game = before._replace(activation=stand_in)
    yield
    resumes = draft.game.winner is None and draft.game.turn == before.turn
    draft.game = draft.game._replace(activation=before.activation if resumes else None)


def check_losses(draft: Draft) -> None:
    """End the activation if its unit is out of action, and the game if a whole fleet is."""
    if draft.game.activation and draft.active.status != AFLOAT:
        draft.game = draft.game._replace(activation=None)
    check_fleets(draft)


def require_under_way(game: Game) -> None:
    """Refuse if this turn's initiative has not been settled."""
    if game.phase == TACTICAL:
        raise facts.NoInitiativeYet(turn=game.turn)


def turn_next_card(draft: Draft) -> None:
    """End any activation and turn the next card, activating a lone unit on it. With none to turn, say who plays."""
    require_under_way(draft.game)
    if draft.game.phase == TIME:
        raise facts.NoCardLeft()
    end_activation(draft)
    game = draft.game
    side = game.side_to_play
    if side is None or not game.turns_a_card(side):
        announce_next_go(draft)
        return
    units = top_card(game, side)
    if (card := card_of(game, units[0])) == units[0].name or game.loose:
        open_activation(draft, units[0])
        draft.say(facts.CardTurned(side=game.sides[side], unit=units[0].name))
    else:
        _turn_card_of(draft, units[0])
        draft.say(facts.SharedCardTurned(side=game.sides[side], card=card, units=[unit.name for unit in units]))


def announce_next_go(draft: Draft) -> None:
    """Say which side is to play, or that all units have acted."""
    game = draft.game
    if (side := game.side_to_play) is not None:
        draft.say(facts.ToPlay(side=game.sides[side]))
    elif game.phase == TIME:
        draft.say(facts.AllActed())


def hold_steady(draft: Draft) -> None:
    """End any activation, and move each unit that has not acted straight ahead at her speed."""
    end_activation(draft)
    while (side := draft.game.side_to_play) is not None:
        open_activation(draft, top_card(draft.game, side)[0])
        end_activation(draft, steady=True)
