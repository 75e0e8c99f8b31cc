"""The tactical phase: decks and initiative."""

from admiral_ref.rules.facts.turn import (
    BadDeck,
    DeckEntered,
    InitiativeAgain,
    InitiativeRoll,
    InitiativeSettled,
    InitiativeTie,
    InitiativeWon,
)
from admiral_ref.rules.facts.words import TACTICAL
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Deck, Initiative
from admiral_ref.rules.turn.sequence import cards_of


def admiral_value(game: Game, side: int) -> int:
    values = [unit.admiral for unit in game.in_action(side)]
    return sum(values) if game.rules.admiral_value == "sum" else max(values, default=0)


def enter_deck(draft: Draft, order: Deck) -> None:
    """Neither the facts nor the refusals may hint at the order of the cards."""
    game = draft.game
    _require_tactical(game)
    side = game.side_number(order.side)
    fleet = cards_of(game, side)
    one_each = game.loose and sorted(order.units) == sorted(unit.name for unit in game.in_action(side))
    if sorted(order.units) != sorted(fleet) and not one_each:
        raise BadDeck(side=order.side, given=len(order.units), units=fleet)
    decks, entered = list(game.decks), list(game.deck_entered)
    decks[side], entered[side] = order.units, True
    draft.game = draft.game._replace(decks=(decks[0], decks[1]), deck_entered=(entered[0], entered[1]))
    draft.say(DeckEntered(side=order.side, cards=len(order.units)))


def roll_initiative(draft: Draft, order: Initiative) -> Initiative:
    """Settle who starts, and return the order with the dice that it used."""
    game, rules = draft.game, draft.rules
    _require_tactical(game)
    if order.side is not None:
        begin(draft, game.side_number(order.side))
        return order
    die = Dice(1, rules.initiative_die)
    typed = list(order.dice)
    admirals = [admiral_value(game, side) for side in (0, 1)]
    used: list[int] = []
    while True:
        pair = [draft.throw(typed.pop(0) if typed else None, die, name, "initiative") for name in game.sides]
        if pair[0] is None or pair[1] is None:
            return order
        adds = rules.initiative_adds_admiral and (rules.reroll_adds_admiral or not used)
        ranks = []
        for name, thrown, admiral in zip(game.sides, (pair[0], pair[1]), admirals, strict=True):
            bonus = admiral if adds else 0
            total = thrown.value + bonus
            draft.say(InitiativeRoll(side=name, roll=thrown.value, rolled=thrown.rolled, bonus=bonus, total=total))
            used.append(thrown.value)
            ranks.append((total, admiral))
        draft.credit("initiative_die", "initiative_adds_admiral", "admiral_value")
        if ranks[0] != ranks[1]:
            if ranks[0][0] == ranks[1][0]:
                draft.say(InitiativeTie(high=max(admirals), low=min(admirals)))
            begin(draft, int(ranks[1] > ranks[0]))
            return Initiative((*used, *typed))
        draft.say(InitiativeAgain())


def begin(draft: Draft, side: int) -> None:
    draft.game = draft.game._replace(under_way=True, next_side=side)
    draft.say(InitiativeWon(side=draft.game.sides[side], turn=draft.game.turn))


def _require_tactical(game: Game) -> None:
    if game.phase != TACTICAL:
        raise InitiativeSettled(turn=game.turn)
