"""A mission's goals, as points for each ship."""

from admiral_ref.analysis.captain.stakes import Prize
from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.modules.forts import FIXED
from admiral_ref.rules.modules.missions import MISSION, Goal, crippled_at


def prizes_of(game: Game) -> dict[str, Prize]:
    """Empty with no mission."""
    goals: dict[str, list[Goal]] = {unit.name: [] for unit in game.units}
    for goal in MISSION.of(game):
        for unit in goal.named(game):
            goals[unit.name].append(goal)
    return {unit.name: _prize(game, unit, goals[unit.name]) for unit in game.units} if MISSION.of(game) else {}


def _prize(game: Game, unit: Unit, goals: list[Goal]) -> Prize:
    points = dict.fromkeys(("sink", "cripple", "survive"), 0.0)
    exits: dict[Edge, float] = {}
    for goal in goals:
        if goal.edge is None:
            points[goal.kind] += goal.points_for(unit)
        elif not FIXED.of(unit.card):
            exits[goal.edge] = exits.get(goal.edge, 0.0) + goal.points_for(unit)
    hull = crippled_at(game, unit) if points["cripple"] else 0
    kept = points["survive"]
    return Prize(points["sink"] + kept, kept, points["cripple"], hull, tuple(exits.items()))
