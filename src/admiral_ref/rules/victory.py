"""How a turn and a game end."""

from fractions import Fraction

from admiral_ref.rules.draft import Draft
from admiral_ref.rules.state import DRAW, WITHDRAWN, Game


def hull_kept(game: Game, side: int) -> tuple[Fraction, int]:
    """What a side keeps, and its cards' total hull."""
    units = [unit for unit in game.units if unit.side == side]
    kept = (unit.hull * (game.rules.withdrawn_share if unit.status == WITHDRAWN else 1) for unit in units)
    return Fraction(sum(kept)), sum(unit.card.hull for unit in units)


def check_fleets(draft: Draft) -> None:
    """A side with no unit in action loses. A correction that gives it one back lets play go on."""
    game = draft.game
    if len(game.sides) < 2 or (game.winner is not None and game.ended_by != "fleet"):
        return
    standing = [name for side, name in enumerate(game.sides) if game.in_action(side)]
    winner = None if len(standing) == 2 else standing[0] if standing else DRAW
    if winner == game.winner:
        return
    if winner is None:
        draft.update(winner=None, ended_by="")
        draft.say("game_resumed")
        if game.time_done:
            end_turn(draft)
    else:
        finish(draft, winner, "fleet")


def end_turn(draft: Draft) -> None:
    game = draft.game
    if game.winner is None and game.last_turn is not None and game.turn >= game.last_turn:
        score(draft)
    draft.update(time_done=draft.game.winner is not None)
    if draft.game.winner is None:
        units = tuple(unit._replace(acted=False, fired=()) for unit in game.units)
        draft.update(turn=game.turn + 1, under_way=False, units=units, decks=((), ()), deck_entered=(False, False))
        draft.say("new_turn", turn=game.turn + 1)


def score(draft: Draft) -> None:
    shares = []
    for side, name in enumerate(draft.game.sides):
        kept, total = hull_kept(draft.game, side)
        shares.append(kept / total)
        draft.say("score", side=name, kept=float(kept), total=total, percent=float(round(100 * kept / total, 1)))
    draft.credit("withdrawn_share")
    finish(draft, DRAW if shares[0] == shares[1] else draft.game.sides[shares[1] > shares[0]], "score")


def finish(draft: Draft, winner: str, cause: str) -> None:
    draft.update(winner=winner, ended_by=cause, activation=None)
    draft.say("drawn" if winner == DRAW else "won", side=winner, cause=cause)
