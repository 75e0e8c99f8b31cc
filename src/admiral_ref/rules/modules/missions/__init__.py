"""Missions. Each side scores points for its goals, and the higher score wins."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING, Literal, NamedTuple, Self, cast, get_args

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import AFLOAT, DRAW, SUNK, WITHDRAWN, WRECK, Edge
from admiral_ref.rules.machinery.commands import Arguments, ModuleQuestion, ModuleStep
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module, Slot, seen_by_all
from admiral_ref.rules.machinery.scenario_keys import Node, ScenarioKey, ScenarioValues
from admiral_ref.rules.model.forms import TEXT, WHOLE, Fields, list_of, one_of, or_none
from admiral_ref.rules.model.points import points_of
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import LARGEST_NUMBER, Setting, share_setting
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.modules.missions.awards import AWARDS, AwardScores, GiveAward
from admiral_ref.rules.modules.missions.wording import WORDING
from admiral_ref.rules.movement.legs import is_mobile, require_mobile, withdraw

if TYPE_CHECKING:
    from admiral_ref.rules.facts.json_shapes import ScoreData

GoalKind = Literal["sink", "cripple", "exit", "survive"]
AGAINST_THE_ENEMY: tuple[GoalKind, ...] = ("sink", "cripple")
_MOST_GOALS = 200
CRIPPLE_SHARE = Setting("cripple_share", share_setting(), Fraction(1, 2))
EDGES: dict[str, Edge] = {edge: edge for edge in get_args(Edge)}
EDGES |= {"nord": "north", "sud": "south", "est": "east", "ovest": "west"}


def crippled_at(game: Game, unit: Unit) -> int:
    """Return the most hull with which the unit counts as crippled. One that arrived so must first lose some more."""
    by_her_card = floor(unit.card.hull * CRIPPLE_SHARE.of(game.rules))
    return by_her_card if unit.starting_hull is None else min(by_her_card, unit.starting_hull - 1)


class Goal(NamedTuple):
    side: int
    kind: GoalKind
    units: tuple[str, ...]  # none stands for all, with any that join later
    points: int | None  # None: each unit's own
    edge: Edge | None = None

    def named(self, game: Game) -> list[Unit]:
        """List the units of the game that the goal is about."""
        side = 1 - self.side if self.kind in AGAINST_THE_ENEMY else self.side
        return [unit for unit in game.units if unit.side == side and (not self.units or unit.name in self.units)]

    def is_met(self, game: Game, unit: Unit) -> bool:
        """Say whether the unit, as she is now, meets the goal."""
        if self.kind == "cripple":
            return unit.hull <= crippled_at(game, unit)
        if self.kind != "exit":
            return (unit.status in (WRECK, SUNK)) == (self.kind == "sink")
        if unit.status == WITHDRAWN:
            return unit.tally.left_by == self.edge
        return unit.status == AFLOAT and is_mobile(game, unit) and not game.in_action(1 - self.side)

    def met_by(self, game: Game) -> dict[str, int]:
        """Return, by name, the points for each unit that meets the goal."""
        return {unit.name: self.points_for(unit) for unit in self.named(game) if self.is_met(game, unit)}

    def points_for(self, unit: Unit) -> int:
        return points_of(unit.card) if self.points is None else self.points


_GOAL = Fields(
    Goal,
    side=WHOLE,
    kind=one_of(get_args(GoalKind)),
    units=list_of(TEXT),
    points=or_none(WHOLE),
    edge=or_none(one_of(get_args(Edge))),
)
MISSION = Slot[tuple[Goal, ...]]("mission", list_of(_GOAL.form), (), seen_by_all)


class MissionOf(Fact, key="mission_of"):
    side: str


class GoalSet(Fact, key="goal_set", detail=True):
    goal: str  # its kind, and for an exit its edge
    units: Sequence[str]
    points: int | str


class SideScores(Fact, key="side_scores", tone="headline", cites="mission cripple_share"):
    side: str
    points: int


class GoalScores(Fact, key="goal_scores", detail=True):
    goal: str
    units: Sequence[str] | None
    points: int


class ScoreStands(Fact, key="score_stands"):
    side: str
    points: int


class NoMission(Fact, key="no_mission"): ...


def scores(game: Game) -> dict[str, int]:
    """Return each side's points for its goals and awards, by its name. With neither the result is empty."""
    totals = dict.fromkeys(game.sides if MISSION.of(game) or AWARDS.of(game) else (), 0)
    for award in AWARDS.of(game):
        totals[game.sides[award.side]] += award.points
    for goal in MISSION.of(game):
        totals[game.sides[goal.side]] += sum(goal.met_by(game).values())
    return totals


def _wording_term_for(goal: Goal) -> str:
    return f"goal {goal.kind} {goal.edge or ''}".strip()


def _score_facts(game: Game) -> Iterator[Fact]:
    """Yield each side's score, followed by the points for each of its goals and awards."""
    for side, (name, total) in enumerate(scores(game).items()):
        yield SideScores(side=name, points=total)
        for goal in MISSION.of(game):
            if goal.side == side and goal.named(game):
                met = goal.met_by(game)
                yield GoalScores(goal=_wording_term_for(goal), units=list(met) or None, points=sum(met.values()))
        yield from (AwardScores(points=each.points, text=each.text) for each in AWARDS.of(game) if each.side == side)


class WithdrawOver(ModuleStep):
    """The step `withdraw` with an edge that may be named. It takes the place of the plain one."""

    words = ("withdraw", "ritira")
    followed_by = get_args(Edge)
    edge: Edge | None = None

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        return cls(arguments.any_of(EDGES))

    def arguments(self) -> tuple[str, ...]:
        return (self.edge,) if self.edge else ()

    def carry_out(self, draft: Draft) -> None:
        """Take the active unit off the table over that edge, or refuse if she cannot reach it."""
        require_mobile(draft)
        withdraw(draft, self.edge)


class AskScore(ModuleQuestion):
    words = ("score", "punti")

    def answer(self, game: Known) -> "tuple[ScoreData, Sequence[Fact]]":
        """Return the score and how far each goal is met, as JSON and as facts. With no mission the score is None."""
        data: ScoreData = {"score": scores(game) or None, "goals": []}
        if awards := AWARDS.of(game):
            data["awards"] = [
                {"side": game.sides[each.side], "points": each.points, "text": each.text} for each in awards
            ]
        for goal in MISSION.of(game):
            met = goal.met_by(game)
            data["goals"].append(
                {
                    "side": game.sides[goal.side],
                    "goal": goal.kind,
                    "edge": goal.edge,
                    "units": [unit.name for unit in goal.named(game)],
                    "met": list(met),
                    "points": sum(met.values()),
                }
            )
        return data, list(_score_facts(game)) or [NoMission()]


def _read_mission(game: Game, read: ScenarioValues, node: Node) -> Game:
    """Return the game with the goals that a scenario gives each side."""
    goals = []
    for key, of_a_side in read.entries(node, "mission"):
        side, items = read.side(game, key), read.items(of_a_side, "mission", _MOST_GOALS)
        goals += [goal for item in items if side is not None and (goal := _read_goal(game, read, side, item))]
    return MISSION.put(game, tuple(goals))


def _read_goal(game: Game, read: ScenarioValues, side: int, node: Node) -> Goal | None:
    """Read one of a side's goals from a scenario, or note a fault and return None."""
    faults, kinds = len(read.faults), get_args(GoalKind)
    fields = read.fields(node, "mission", (*kinds, "edge", "points"), ["points"])
    if len(read.faults) > faults:
        return None
    given = [cast(GoalKind, key) for key in fields if key in kinds]
    if len(given) != 1 or ("edge" in fields) != (given == ["exit"]):
        read.fault(node, "scenario.goal", kinds=kinds)
        return None
    points = None
    if not read.says(fields["points"], "card"):
        points = read.whole(fields["points"], "points", -LARGEST_NUMBER, LARGEST_NUMBER)
    edge = read.choice(fields["edge"], "edge", get_args(Edge)) if "edge" in fields else None
    goal = Goal(side, given[0], (), points, edge)
    eligible = [unit.name for unit in goal.named(game)]
    named = read.units(game, fields[goal.kind], goal.kind, eligible)
    for item, name in named:
        if name not in eligible:
            read.fault(item, "scenario.goal_side", goal=goal.kind, unit=name, units=eligible)
    return goal._replace(units=tuple(dict.fromkeys(name for _, name in named)))


def _write_mission(game: Game) -> dict[str, list[dict[str, object]]]:
    """Return each side's goals as a scenario has them, without any whose units are all gone from the game."""
    mission: dict[str, list[dict[str, object]]] = {}
    for goal in sorted(MISSION.of(game), key=lambda goal: goal.side):
        if named := [unit.name for unit in goal.named(game)]:
            units, edge = [name for name in goal.units if name in named], {"edge": goal.edge} if goal.edge else {}
            points = "card" if goal.points is None else goal.points
            mission.setdefault(game.sides[goal.side], []).append({goal.kind: units or "all", **edge, "points": points})
    return mission


class Missions(Module):
    name = "missions"
    settings = (CRIPPLE_SHARE,)
    slots = (MISSION, AWARDS)
    scenario_keys = (ScenarioKey("mission", _read_mission, _write_mission, names_units=True),)
    orders = (AskScore, GiveAward)
    steps = (WithdrawOver,)
    fixed_rules = ("mission",)
    wording = WORDING

    def outcome(self, game: Game) -> tuple[str, Sequence[Fact]] | None:
        """Return the side with most points or `draw`, with the score's facts, or None if there is no mission."""
        if not (totals := scores(game)):
            return None
        winner = DRAW if len(set(totals.values())) == 1 else max(totals, key=totals.__getitem__)
        return winner, list(_score_facts(game))

    def briefing(self, game: Known) -> Iterable[Fact]:
        for side, name in enumerate(game.sides):
            goals = [goal for goal in MISSION.of(game) if goal.side == side and goal.named(game)]
            if goals:
                yield MissionOf(side=name)
            for goal in goals:
                units = [unit.name for unit in goal.named(game)] if goal.units else ["every unit"]
                points = "own points" if goal.points is None else goal.points
                yield GoalSet(goal=_wording_term_for(goal), units=units, points=points)

    def status_notes(self, game: Known) -> Iterable[Fact]:
        return [ScoreStands(side=side, points=points) for side, points in scores(game).items()]

    def expectations(self, game: Game) -> Mapping[str, object]:
        return {f"score {side}": points for side, points in scores(game).items()}

    def state_data(self, game: Known) -> Mapping[str, object]:
        return {"score": scores(game) or None}
