"""The operational phase: whose go it is, and how activations open and end."""

from admiral_ref.rules.draft import Draft
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.movement import distance_left, overlapped, run_leg
from admiral_ref.rules.state import AFLOAT, TACTICAL, TIME, Activation, Game, Unit
from admiral_ref.rules.victory import check_fleets


def top_card(game: Game, side: int) -> Unit:
    """Cards of units out of action are passed over, and a unit that joined late comes last."""
    waiting = {unit.name: unit for unit in game.waiting(side)}
    return next((waiting[name] for name in game.decks[side] if name in waiting), next(iter(waiting.values())))


def sequence_refusal(game: Game, unit: Unit) -> Refusal | None:
    """Why her card cannot be turned now. It never names the card that is on top."""
    side = game.side_to_play
    if unit.acted:
        return Refusal("already_activated", unit=unit.name)
    if game.loose or side is None:
        return None
    if side != unit.side:
        return Refusal("not_your_go", unit=unit.name, side=game.sides[side], units=[u.name for u in game.waiting(side)])
    if game.deck_entered[side] and top_card(game, side).name != unit.name:
        return Refusal("not_top_card", unit=unit.name, side=game.sides[side])
    return None


def open_activation(draft: Draft, unit: Unit) -> None:
    """A unit that has had her move already keeps nothing of it, and costs her side no go."""
    if unit.acted:
        draft.update(activation=Activation(unit.name, under_way=True, spent=True))
        return
    draft.put(unit._replace(acted=True, run=unit.run if draft.rules.carry_run else 0.0))
    draft.update(activation=Activation(unit.name), next_side=1 - unit.side)


def end_activation(draft: Draft, *, steady: bool = False) -> None:
    if draft.game.activation is None:
        return
    activation, rules = draft.activation, draft.rules
    left = distance_left(rules, draft.active, activation)
    if (steady or rules.full_move) and not activation.measured and left > rules.tolerance and not draft.hold_run_out:
        draft.ran_out = activation.unit
        run_leg(draft, left, "held_steady" if steady else "ran_on")
    unit = draft.active
    if unit.status == AFLOAT and (others := overlapped(draft.game, unit)):
        draft.say("warn_overlap", unit=unit.name, others=others)
    draft.update(activation=None)
    if unit.status != AFLOAT:
        check_fleets(draft)


def settle(draft: Draft) -> None:
    """Damage takes effect at once: it may end the activation, or the game."""
    if draft.game.activation and draft.active.status != AFLOAT:
        draft.update(activation=None)
    check_fleets(draft)


def require_under_way(game: Game) -> None:
    if game.phase == TACTICAL:
        raise Refusal("wrong_phase.initiative", turn=game.turn)


def turn_next_card(draft: Draft) -> None:
    require_under_way(draft.game)
    if draft.game.phase == TIME:
        raise Refusal("wrong_phase.time")
    end_activation(draft)
    game = draft.game
    side = game.side_to_play
    if side is not None and game.deck_entered[side]:
        unit = top_card(game, side)
        open_activation(draft, unit)
        draft.say("card_turned", side=game.sides[side], unit=unit.name)
    else:
        announce(draft)


def announce(draft: Draft) -> None:
    game = draft.game
    if (side := game.side_to_play) is not None:
        draft.say("to_play", side=game.sides[side])
    elif game.phase == TIME:
        draft.say("all_acted")


def hold_steady(draft: Draft) -> None:
    end_activation(draft)
    while (side := draft.game.side_to_play) is not None:
        open_activation(draft, top_card(draft.game, side))
        end_activation(draft, steady=True)
