"""A scenario's last turn, and the score by hull that decides a game in which both sides still stand."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import DRAW, WITHDRAWN
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module, Slot, seen_by_all
from admiral_ref.rules.machinery.scenario_keys import Node, ScenarioKey, ScenarioValues
from admiral_ref.rules.model.forms import WHOLE, or_none
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import Setting, share_setting
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.modules.last_turn.wording import WORDING

if TYPE_CHECKING:
    from admiral_ref.rules.facts.json_shapes import LastTurnData

LAST_TURN = Slot[int | None]("last_turn", or_none(WHOLE), None, seen_by_all)
WITHDRAWN_SHARE = Setting("withdrawn_share", share_setting(), Fraction(1, 2))


class LastTurnIs(Fact, key="last_turn"):
    turn: int


class Score(Fact, key="score", cites="score withdrawn_share"):
    side: str
    kept: float
    total: int
    percent: float


def hull_kept(game: Game, side: int) -> tuple[Fraction, int]:
    """Return the hull that a side keeps for the score, and its cards' total hull."""
    units, share = [unit for unit in game.units if unit.side == side], WITHDRAWN_SHARE.of(game.rules)
    kept = (unit.hull * (share if unit.status == WITHDRAWN else 1) for unit in units)
    return Fraction(sum(kept)), sum(unit.card.hull for unit in units)


def _with_scenario_last_turn(game: Game, read: ScenarioValues, node: Node) -> Game:
    return game if read.is_none(node) else LAST_TURN.put(game, read.whole(node, "turns", 1, 100_000))


class LastTurn(Module):
    name = "last_turn"
    role = "always"
    settings = (WITHDRAWN_SHARE,)
    slots = (LAST_TURN,)
    scenario_keys = (ScenarioKey("turns", _with_scenario_last_turn, LAST_TURN.of),)
    fixed_rules = ("score",)
    wording = WORDING

    def is_last_turn(self, game: Game) -> bool:
        last = LAST_TURN.of(game)
        return last is not None and game.turn >= last

    def winner(self, draft: Draft) -> str:
        """Say each side's score, and return the side that has kept the larger share of its hull, or `draw`."""
        shares = []
        for side, name in enumerate(draft.game.sides):
            kept, total = hull_kept(draft.game, side)
            shares.append(kept / total)
            draft.say(Score(side=name, kept=float(kept), total=total, percent=float(round(100 * kept / total, 1))))
        draft.credit(WITHDRAWN_SHARE.name)
        return DRAW if shares[0] == shares[1] else draft.game.sides[shares.index(max(shares))]

    def briefing(self, game: Known) -> Iterable[Fact]:
        last = LAST_TURN.of(game)
        return [LastTurnIs(turn=last)] if last else []

    def state_data(self, game: Known) -> "LastTurnData":
        return {"last_turn": LAST_TURN.of(game)}
