"""How a turn and a game end."""

from collections.abc import Sequence

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.turn import Drawn, GameResumed, NewTurn, Won
from admiral_ref.rules.facts.words import DRAW, Ending
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.state import Game


def check_fleets(draft: Draft) -> None:
    """A side with no unit in action loses. A correction that gives it one back lets play go on."""
    game = draft.game
    if len(game.sides) < 2 or (game.winner is not None and game.ended_by != "fleet"):
        return
    standing = [name for side, name in enumerate(game.sides) if game.in_action(side)]
    winner = None if len(standing) == 2 else standing[0] if standing else DRAW
    outcome = winner and _outcome(game)
    winner = outcome[0] if outcome else winner
    if winner == game.winner:
        return
    if winner is None:
        draft.game = draft.game._replace(winner=None, ended_by="")
        draft.say(GameResumed())
        if game.time_done:
            end_turn(draft)
    else:
        finish(draft, winner, "fleet", outcome[1] if outcome else ())


def end_turn(draft: Draft) -> None:
    game = draft.game
    if game.winner is None and any(module.is_last_turn(game) for module in game.modules):
        score(draft)
    draft.game = draft.game._replace(time_done=draft.game.winner is not None)
    if draft.game.winner is None:
        units = tuple(unit._replace(acted=False, fired=()) for unit in game.units)
        draft.game = draft.game._replace(
            turn=game.turn + 1, under_way=False, units=units, decks=((), ()), deck_entered=(False, False), shared_go=()
        )
        draft.say(NewTurn(turn=game.turn + 1))


def score(draft: Draft) -> None:
    if outcome := _outcome(draft.game):
        finish(draft, outcome[0], "score", outcome[1])
        return
    verdicts = (module.winner(draft) for module in draft.game.modules)
    finish(draft, next(filter(None, verdicts), DRAW), "score")


def finish(draft: Draft, winner: str, cause: Ending, reasons: Sequence[Fact] = ()) -> None:
    """With `reasons`, a module's outcome has decided it."""
    draft.game = draft.game._replace(winner=winner, ended_by=cause, activation=None)
    draft.say(*reasons, (Drawn if winner == DRAW else Won)(side=winner, cause="mission" if reasons else cause))


def _outcome(game: Game) -> tuple[str, Sequence[Fact]] | None:
    return next(filter(None, (module.outcome(game) for module in game.having(Module.outcome))), None)
