"""The tactical phase: decks and initiative."""

from admiral_ref.rules.facts import turn as facts
from admiral_ref.rules.facts.words import SUNK, TACTICAL, WRECK
from admiral_ref.rules.machinery.draft import Draft, Thrown
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Deck, Initiative, InitiativeDie
from admiral_ref.rules.turn.sequence import cards_of

_MODIFIER = "initiative_modifier"


def admiral_value(game: Game, side: int) -> int:
    """Return the side's Admiral Value: the highest among its units in action, or their sum, as the ruleset says."""
    values = [unit.admiral for unit in game.in_action(side)]
    return sum(values) if game.rules.admiral_value == "sum" else max(values, default=0)


def enter_deck(draft: Draft, order: Deck) -> None:
    """Keep a side's order of cards for this turn. Neither the facts nor the refusals may hint at that order."""
    game = draft.game
    _require_tactical_phase(game)
    side = game.side_number(order.side)
    if not game.may_stack(side):
        draft.forbid(facts.DeckIsFixed(side=order.side))
    fleet = cards_of(game, side)
    one_each = game.loose and sorted(order.units) == sorted(unit.name for unit in game.in_action(side))
    if sorted(order.units) != sorted(fleet) and not one_each:
        raise facts.BadDeck(side=order.side, given=len(order.units), units=fleet)
    decks, entered = list(game.decks), list(game.deck_entered)
    decks[side], entered[side] = order.units, True
    draft.game = draft.game._replace(decks=(decks[0], decks[1]), deck_entered=(entered[0], entered[1]))
    draft.say(facts.DeckEntered(side=order.side, cards=len(order.units)))


def roll_initiative(draft: Draft, order: Initiative) -> Initiative | InitiativeDie:
    """Decide which side starts, and return the order with the dice that it used."""
    game = draft.game
    _require_tactical_phase(game)
    if order.side is not None:
        give_initiative(draft, game.side_number(order.side))
        return order
    if any(game.die_entered):
        side, other = game.sides if game.die_entered[0] else reversed(game.sides)
        if len(order.dice) < 2:
            return enter_die(draft, InitiativeDie(other, *order.dice))
        draft.forbid(facts.DieIsIn(side=side, other=other))
    die, typed = Dice(1, draft.rules.initiative_die), list(order.dice)
    used: list[int] = []
    while not draft.game.under_way:
        first, second = (draft.throw(typed.pop(0) if typed else None, die, name, "initiative") for name in game.sides)
        if first is None or second is None:
            return order
        used += first.value, second.value
        _rule_initiative_dice(draft, first, second)
    return Initiative((*used, *typed))


def enter_die(draft: Draft, order: InitiativeDie) -> InitiativeDie:
    """Take one side's initiative die, and return the order with it. Nothing said may depend on it till both are in."""
    game = draft.game
    _require_tactical_phase(game)
    side = game.side_number(order.side)
    if game.die_entered[side]:
        draft.forbid(facts.DieIsIn(side=order.side, other=game.sides[1 - side]))
    thrown = draft.throw(order.die, Dice(1, draft.rules.initiative_die), order.side, "initiative")
    if thrown is None:
        return order
    if game.die_entered[1 - side]:
        other = Thrown(game.initiative_dice[1 - side], False)
        _rule_initiative_dice(draft, *((other, thrown) if side else (thrown, other)))
    else:
        dice = (0, thrown.value) if side else (thrown.value, 0)
        draft.game = draft.game._replace(die_entered=(side == 0, side == 1), initiative_dice=dice)
        draft.say(facts.InitiativeDieIn(side=order.side, other=game.sides[1 - side]))
    return InitiativeDie(order.side, thrown.value)


def _rule_initiative_dice(draft: Draft, *pair: Thrown) -> None:
    """Say both sides' totals, and begin the turn for the winner, or call for another roll after a full tie."""
    game, rules = draft.game, draft.rules
    admirals = [admiral_value(game, side) for side in (0, 1)]
    adds = rules.initiative_adds_admiral and (rules.reroll_adds_admiral or not game.initiative_tied)
    ranks, formula = [], rules.formulas.get(_MODIFIER)
    for side, (name, thrown, admiral) in enumerate(zip(game.sides, pair, admirals, strict=True)):
        bonus = admiral if adds else 0
        if formula and adds:
            bonus = draft.work(formula, _figures_of_side(game, side), name)
        total = thrown.value + bonus
        draft.say(facts.InitiativeRoll(side=name, roll=thrown.value, rolled=thrown.rolled, bonus=bonus, total=total))
        ranks.append((total, admiral))
    draft.credit("initiative_die", "initiative_adds_admiral", "admiral_value", _MODIFIER)
    if ranks[0] == ranks[1]:
        draft.game = _without_initiative_dice(game)._replace(initiative_tied=True)
        draft.say(facts.InitiativeAgain())
        return
    if ranks[0][0] == ranks[1][0]:
        draft.say(facts.InitiativeTie(high=max(admirals), low=min(admirals)))
    give_initiative(draft, 0 if ranks[0] > ranks[1] else 1)


def _figures_of_side(game: Game, side: int) -> dict[str, int]:
    """Return, by name, the figures that `initiative_modifier` may use."""
    ships = game.in_action(side)
    return {
        "admiral": admiral_value(game, side),
        "ships": len(ships),
        "ships_lost": sum(unit.side == side and unit.status in (WRECK, SUNK) for unit in game.units),
        "fastest": max((unit.max_speed for unit in ships), default=0),
        "speed": max((abs(unit.speed) for unit in ships), default=0),
    }


def give_initiative(draft: Draft, side: int) -> None:
    """Begin the operational phase with that side to play, and say that it has the initiative."""
    draft.game = under_way(draft.game)._replace(next_side=side)
    draft.say(facts.InitiativeWon(side=draft.game.sides[side], turn=draft.game.turn))


def under_way(game: Game) -> Game:
    """Return the game with its tactical phase over."""
    return _without_initiative_dice(game)._replace(under_way=True)


def _without_initiative_dice(game: Game) -> Game:
    return game._replace(die_entered=(False, False), initiative_dice=(0, 0), initiative_tied=False)


def _require_tactical_phase(game: Game) -> None:
    if game.phase != TACTICAL:
        raise facts.InitiativeSettled(turn=game.turn)
