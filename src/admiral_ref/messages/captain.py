"""The computer captain's reasons for a move. None of it is saved."""

from collections.abc import Sequence

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import Arc, Edge, WeaponName


class ReasonStation(Fact, key="reason_station"):
    target: str
    range: int


class ReasonEvading(Fact, key="reason_evading"):
    target: str
    range: int


class ReasonShot(Fact, key="reason_shot"):
    target: str
    weapon: WeaponName
    range: float
    arc: Arc
    damage: float


class ReasonNoShot(Fact, key="reason_no_shot"): ...


class ReasonBlind(Fact, key="reason_blind"): ...


class ReasonFixed(Fact, key="reason_fixed"): ...


class ReasonLastTurn(Fact, key="reason_last_turn"): ...


class ReasonPassage(Fact, key="reason_passage"):
    target: str


class ReasonComesRound(Fact, key="reason_comes_round"):
    target: str


class ReasonLiesStill(Fact, key="reason_lies_still"): ...


class ReasonCannotStop(Fact, key="reason_cannot_stop"): ...


class ReasonKeepsAway(Fact, key="reason_keeps_away"):
    target: str


class ReasonScreens(Fact, key="reason_screens"):
    unit: str


class ReasonRuns(Fact, key="reason_runs"):
    edge: Edge
    turns: int


class ReasonLeaves(Fact, key="reason_leaves"):
    edge: Edge


class ReasonSaved(Fact, key="reason_saved"):
    edge: Edge


class ReasonCover(Fact, key="reason_cover"):
    enemies: Sequence[str]


class ReasonReply(Fact, key="reason_reply"):
    enemy: str
    range: int


class ReasonUnanswered(Fact, key="reason_unanswered"): ...


class ReasonEvade(Fact, key="reason_evade"): ...


class ReasonDark(Fact, key="reason_dark"): ...


class ReasonSmoke(Fact, key="reason_smoke"):
    unit: str


class ReasonMines(Fact, key="reason_mines"):
    target: str


class ReasonBarrage(Fact, key="reason_barrage"):
    target: str
