"""Whether a ship should leave the table, by which edge, and how soon."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from admiral_ref.analysis.captain.courses import direction_of, spot_of
from admiral_ref.analysis.captain.outlook import Outlook
from admiral_ref.rules.facts.words import DRAW, WITHDRAWN, Edge
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.geometry import area_across
from admiral_ref.rules.model.plane import BEARING_OF_EDGE, room_to_edges
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.movement.legs import whole_move

_TURNS_WEIGHED = 3
_STILL_TIME = 0.85  # how sure an exit is that she puts off


class Errand(NamedTuple):
    edge: Edge
    gain: float  # below zero where she only saves what is left of her
    pull: float  # for each cm still to go
    go_now: bool  # if the edge is within her reach

    def outweighs(self, pull: float) -> bool:
        return self.go_now or self.pull > pull


def errand_of(outlook: Outlook) -> Errand | None:
    game, unit, stakes = outlook.game, outlook.unit, outlook.stakes
    move = whole_move(game.rules, unit.max_speed)
    if not move or (not stakes.prizes and (stakes.turns_left == inf or 2 * unit.hull > unit.card.hull)):
        return None
    assert unit.at is not None
    rooms = room_to_edges(game.table, unit.at)
    in_time = [edge for edge, room in rooms.items() if room <= move * (stakes.turns_left + 1)]
    edge = max(in_time, key=lambda each: (stakes.for_leaving(unit, each), -rooms[each]), default=None)
    if edge is None or ((gain := stakes.for_leaving(unit, edge)) <= 0 and rooms[edge] > outlook.level.retreat * move):
        return None
    room = _by_water(outlook, edge) if gain > 0 else rooms[edge]
    if room > move * (stakes.turns_left + 1) or room == inf:
        return None
    if len(game.in_action(unit.side)) == 1:
        wins = _is_worth_the_end(outlook, edge)
        if wins or gain <= 0:
            return Errand(edge, gain, outlook.stake.whole / move, True) if wins else None
        return Errand(edge, gain, 0.0, False) if stakes.firepower(unit) else Errand(edge, gain, gain / move, True)

    turns = min(stakes.turns_left, _TURNS_WEIGHED)
    loss, dealt = _by_staying(outlook, turns)
    spare = stakes.turns_left - (room / move - 1)
    # Each turn's delay costs what she loses by it, and more of her exit as the time runs out.
    hurry = max(0.0, gain) * min(1.0, 1.5 / (1 + spare) ** 2)
    go_now = gain + loss > dealt + max(0.0, gain) * _STILL_TIME * (spare >= 1.3)
    if gain <= 0 and not go_now:
        return None
    pull = hurry + (max(0.0, loss - dealt) / max(1, turns) + gain / 10) * go_now
    return Errand(edge, gain, max(pull / move, 2 * outlook.weights.pull * go_now), go_now)


def _by_staying(outlook: Outlook, turns: float) -> tuple[float, float]:
    """What her side's score would lose in so many more turns, and what she would deal."""
    unit, origin, whole = outlook.unit, outlook.frame.origin, outlook.stake.whole
    suffered = drawn = 0.0
    for foe, at_friends in zip(outlook.foes, outlook.shots_at_friends, strict=True):
        at_her, elsewhere = outlook.shot_at(foe, outlook.target(unit), origin), max(at_friends, default=0.0)
        shots = (turns + (not foe.unit.acted)) * (at_her**2 / (at_her**2 + elsewhere**2) if at_her else 0.0)
        suffered += shots * at_her
        drawn += shots * elsewhere
    lost = min(1.0, suffered / whole) if whole else 0.0
    # Fire that she draws would otherwise fall on a friend.
    spared = drawn * lost * whole / suffered if suffered else 0.0
    lines = outlook.lines(unit, outlook.move)
    shot = max([line.values.at(abs(line.at) - outlook.move) for line in lines], default=0.0)
    prizes = outlook.stakes.prizes
    at_stake = outlook.stakes.score_of(unit).whole if prizes else outlook.stakes.hull_point(unit) * unit.hull
    return lost * at_stake, shot * turns * (1 - lost / 2) + spared / 2


def beside(outlook: Outlook, edge: Edge) -> complex:
    """The point of that edge which is nearest to her."""
    origin = outlook.frame.origin
    return origin + room_to_edges(outlook.game.table, spot_of(origin))[edge] * direction_of(BEARING_OF_EDGE[edge])


def _by_water(outlook: Outlook, edge: Edge) -> float:
    """The cm to it. It is infinite where land closes every way."""
    origin, point = outlook.frame.origin, beside(outlook, edge)
    if not area_across(outlook.land, spot_of(origin), spot_of(point), outlook.rules.tolerance):
        return abs(point - origin)
    from admiral_ref.analysis.captain.chart import way_to

    way = way_to(outlook.game.table, tuple(outlook.land), (), origin, edge)
    return sum(abs(end - start) for start, end in pairwise((origin, *way[1]))) if way else inf


def _is_worth_the_end(outlook: Outlook, edge: Edge) -> bool:
    """The last of her side ends the game by leaving. She takes a win, or in the last turn a draw for a loss."""
    game, unit = outlook.game, outlook.unit
    gone = unit._replace(status=WITHDRAWN).noting(left_by=edge)
    after = game._replace(units=tuple(gone if each.name == unit.name else each for each in game.units))

    def winner(ended: Game) -> str | None:
        outcomes = filter(None, (module.outcome(ended) for module in ended.having(Module.outcome)))
        return next(outcomes, (None,))[0]

    saves_a_draw = not outlook.stakes.turns_left and (winner(after), winner(game)) == (DRAW, game.sides[1 - unit.side])
    return saves_a_draw or winner(after) == game.sides[unit.side]
