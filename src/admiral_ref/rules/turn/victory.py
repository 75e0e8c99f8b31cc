"""How a turn and a game end."""

from collections.abc import Sequence

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.turn import Drawn, GameResumed, NewTurn, Won
from admiral_ref.rules.facts.words import AFLOAT, DRAW, Ending
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.state import Game


def check_fleets(draft: Draft) -> None:
    """End the game if a side has no unit in action, or resume it if a correction has given that side one back."""
    game = draft.game
    if len(game.sides) < 2 or (game.winner is not None and game.ended_by != "fleet"):
        return
    standing = [game.sides[side] for side in {unit.side for unit in game.units if unit.status == AFLOAT}]
    winner: str | None = None
    reasons: Sequence[Fact] = ()
    if len(standing) < 2:
        winner, reasons = _outcome(game) or (standing[0] if standing else DRAW, ())
    if winner == game.winner:
        return
    if winner is None:
        draft.game = draft.game._replace(winner=None, ended_by="")
        draft.say(GameResumed())
        if game.time_done:
            end_turn(draft)
    else:
        finish(draft, winner, "fleet", reasons)


def end_turn(draft: Draft) -> None:
    """Score the game if this was its last turn, and start the next turn unless the game is over."""
    game = draft.game
    if game.winner is None and any(module.is_last_turn(game) for module in game.modules):
        score(draft)
    draft.game = draft.game._replace(time_done=draft.game.winner is not None)
    if draft.game.winner is None:
        units = tuple(unit._replace(acted=False, fired=()) if unit.acted or unit.fired else unit for unit in game.units)
        draft.game = draft.game._replace(
            turn=game.turn + 1, under_way=False, units=units, decks=((), ()), deck_entered=(False, False), shared_go=()
        )
        draft.say(NewTurn(turn=game.turn + 1))


def score(draft: Draft) -> None:
    """End the game with the winner that the modules find, or as a draw."""
    if outcome := _outcome(draft.game):
        finish(draft, outcome[0], "score", outcome[1])
        return
    verdicts = (module.winner(draft) for module in draft.game.modules)
    finish(draft, next(filter(None, verdicts), DRAW), "score")


def score_again(draft: Draft) -> None:
    """Name the new winner of a game that was decided by its score, if that score has changed since."""
    game = draft.game
    if game.ended_by == "score" and (outcome := _outcome(game)) and outcome[0] != game.winner:
        finish(draft, outcome[0], "score", outcome[1])


def finish(draft: Draft, winner: str, cause: Ending, reasons: Sequence[Fact] = ()) -> None:
    """End the game, and say who won. There are `reasons` only if a module's outcome has decided it."""
    draft.game = draft.game._replace(winner=winner, ended_by=cause, activation=None)
    draft.say(*reasons, (Drawn if winner == DRAW else Won)(side=winner, cause="mission" if reasons else cause))


def _outcome(game: Game) -> tuple[str, Sequence[Fact]] | None:
    """Return the winner and the reasons from the first module that decides the game its own way, if any does."""
    return next(filter(None, (module.outcome(game) for module in game.modules_with(Module.outcome))), None)
