"""What a ship is trying to do: hold a range from one enemy, screen a convoy, or leave by an edge."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from admiral_ref.captain.courses import direction_of, spot_of
from admiral_ref.captain.estimates import Gun
from admiral_ref.captain.outlook import Foe, Outlook, position_of
from admiral_ref.rules.facts.words import DRAW, WITHDRAWN, Edge
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.geometry import area_across
from admiral_ref.rules.model.plane import BEARING_OF_EDGE, room_to_edges
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.movement.legs import whole_move

_SHY = 1.25  # the caution from which she would rather keep away than trade evenly
_SCREEN_CM = 18.0
_TURNS_WEIGHED = 3
_LATER_EXIT_CHANCE = 0.85  # the chance that she still gets away if she puts off leaving


class Withdrawal(NamedTuple):
    """A ship's reason to leave the table by one edge."""

    edge: Edge
    gain: float  # below zero where she only saves what is left of her
    pull: float  # for each cm still to go
    go_now: bool  # if the edge is within her reach

    def is_more_urgent_than(self, pull: float) -> bool:
        return self.go_now or self.pull > pull


class Purpose(NamedTuple):
    focus: Foe
    station: float  # her range from the focus
    closing: bool  # or else she keeps away
    withdrawal: Withdrawal | None = None
    ward: Unit | None = None
    post: complex = 0j  # between her ward and the enemy

    @property
    def is_leaving_now(self) -> bool:
        return self.withdrawal is not None and self.withdrawal.go_now

    @property
    def way_out(self) -> Edge | None:
        """Return the edge that the ship scores by crossing now, and so need not keep clear of, or None."""
        return self.withdrawal.edge if self.withdrawal and self.withdrawal.go_now and self.withdrawal.gain > 0 else None


def purpose_of(outlook: Outlook) -> Purpose:
    """Decide the ship's enemy and range, and whether she should leave the table or escort a friend."""
    focus, station, closing = _best_range(outlook)
    purpose = Purpose(focus, station, closing, choose_withdrawal(outlook) if outlook.is_mobile else None)
    if not purpose.is_leaving_now and (ward := _friend_to_escort(outlook)):
        at = position_of(ward)
        threat = min((position_of(each) - at for each in outlook.enemies), key=abs)
        return purpose._replace(ward=ward, post=at + threat * min(0.5, _SCREEN_CM / (abs(threat) or 1)))
    return purpose


def _best_range(outlook: Outlook) -> tuple[Foe, float, bool]:
    """Return the enemy to work on, the range that favours the ship most, and whether to close or else keep away."""
    rules, unit, weights = outlook.rules, outlook.unit, outlook.weights
    # Secondary guns are no reason to close.
    guns = [each for each in outlook.guns if each.weapon.name in rules.weapons or each.weapon.from_above]
    if not guns:
        weapons = (each for each in rules.weapons.values() if each.faces_on(unit.card) and not each.reload_phases)
        guns = [Gun(rules, unit, each) for each in weapons]
    is_wary = outlook.level.fine_courses or outlook.caution >= _SHY
    best: tuple[float, float, Foe] | None = None
    for foe in outlook.foes if outlook.level.fine_courses else [_most_tempting_foe(outlook, guns)]:
        theirs = [outlook.shot_values(each, outlook.own_target) for each in foe.guns if is_wary]
        apart, wary = outlook.range_to(foe.at), weights.danger * outlook.caution * (1 + foe.share) / 2
        for gun in guns:
            edges, gains, _ = outlook.shot_values(gun, foe.target)
            for edge, gain in zip(edges, gains, strict=False):
                net = gain - weights.pull * abs(apart - edge) / 2
                if gain > 0 and (best is None or net > best[0]):
                    station = weights.station * edge
                    net -= wary * max([each.at(station) for each in theirs], default=0.0)
                    if best is None or net > best[0]:
                        best = net, station, foe
    if best and (best[0] > 0 or outlook.caution < _SHY):
        return best[2], best[1], True
    nearest = outlook.foes[0]
    if not best and unit.card.torpedo:
        # Her tubes will soon be ready.
        return nearest, 3 * outlook.rules.torpedo_range, False
    reach = max([each.reach for each in nearest.guns], default=0.0)
    return nearest, max(outlook.range_to(nearest.at), reach + 2 * nearest.move), False


def _most_tempting_foe(outlook: Outlook, guns: list[Gun]) -> Foe:
    """Return the most tempting foe, judged only by her worth, her armour and how far off she is."""
    if len(outlook.foes) == 1 or not guns:
        return outlook.foes[0]
    reach = max([each.reach for each in guns])

    def temptation(foe: Foe) -> float:
        stake = foe.target.stake
        return stake.full_worth / (stake.hull + 5) / (foe.unit.card.armour + 6) / (reach + outlook.range_to(foe.at))

    return max(outlook.foes, key=temptation)


def _friend_to_escort(outlook: Outlook) -> Unit | None:
    """Return the nearest friend who must reach an edge and can hardly defend herself, or None."""
    stakes = outlook.stakes
    own = stakes.firepower(outlook.unit) if stakes.prizes else 0.0
    if not own:
        return None
    wards = (each for each in outlook.friends if stakes.prizes[each.name].exits and stakes.firepower(each) < own / 3)
    return min(wards, key=lambda each: outlook.range_to(position_of(each)), default=None)


def choose_withdrawal(outlook: Outlook) -> Withdrawal | None:
    """Return the edge that the ship should make for and how urgently, or None if she should stay."""
    game, unit, stakes = outlook.game, outlook.unit, outlook.stakes
    move = whole_move(game.rules, unit.max_speed)
    if not move or (not stakes.prizes and (stakes.turns_left == inf or 2 * unit.hull > unit.card.hull)):
        return None
    assert unit.at is not None
    rooms = room_to_edges(game.table, unit.at)
    in_time = [edge for edge, room in rooms.items() if room <= move * (stakes.turns_left + 1)]
    edge = max(in_time, key=lambda each: (stakes.gain_for_leaving(unit, each), -rooms[each]), default=None)
    gain = stakes.gain_for_leaving(unit, edge) if edge else 0.0
    if edge is None or (gain <= 0 and rooms[edge] > outlook.level.retreat * move):
        return None
    room = _distance_by_water(outlook, edge) if gain > 0 else rooms[edge]
    if room > move * (stakes.turns_left + 1) or room == inf:
        return None
    if len(game.in_action(unit.side)) == 1:
        if _should_end_the_game(outlook, edge):
            return Withdrawal(edge, gain, outlook.stake.full_worth / move, True)
        if gain <= 0:
            return None
        is_armed = stakes.firepower(unit)
        return Withdrawal(edge, gain, 0.0, False) if is_armed else Withdrawal(edge, gain, gain / move, True)

    turns = min(stakes.turns_left, _TURNS_WEIGHED)
    loss, dealt = _loss_and_gain_of_staying(outlook, turns)
    spare = stakes.turns_left - (room / move - 1)
    # Each turn's delay costs what she loses by it, and more of her exit as the time runs out.
    hurry = max(0.0, gain) * min(1.0, 1.5 / (1 + spare) ** 2)
    go_now = gain + loss > dealt + (max(0.0, gain) * _LATER_EXIT_CHANCE if spare >= 1.3 else 0.0)
    if not go_now:
        return Withdrawal(edge, gain, hurry / move, False) if gain > 0 else None
    pull = hurry + (max(0.0, loss - dealt) / max(1, turns) + gain / 10)
    return Withdrawal(edge, gain, max(pull / move, 2 * outlook.weights.pull), True)


def _loss_and_gain_of_staying(outlook: Outlook, turns: float) -> tuple[float, float]:
    """Return what the ship's side would lose if she stayed for so many turns, and the worth of what she would do."""
    unit, origin, whole = outlook.unit, outlook.frame.origin, outlook.stake.full_worth
    suffered = drawn = 0.0
    for foe, at_friends in zip(outlook.foes, outlook.shots_at_friends, strict=True):
        at_her, elsewhere = outlook.shot_at(foe, outlook.as_target(unit), origin), max(at_friends, default=0.0)
        shots = (turns if foe.unit.acted else turns + 1) * (at_her**2 / (at_her**2 + elsewhere**2) if at_her else 0.0)
        suffered += shots * at_her
        drawn += shots * elsewhere
    lost = min(1.0, suffered / whole) if whole else 0.0
    # Fire that she draws would otherwise fall on a friend.
    spared = drawn * lost * whole / suffered if suffered else 0.0
    lines = outlook.lines(unit, outlook.move)
    shot = max([line.values.at(abs(line.at) - outlook.move) for line in lines], default=0.0)
    prizes = outlook.stakes.prizes
    at_stake = outlook.stakes.score_of(unit).full_worth if prizes else outlook.stakes.hull_point_worth(unit) * unit.hull
    return lost * at_stake, shot * turns * (1 - lost / 2) + spared / 2


def nearest_edge_point(outlook: Outlook, edge: Edge) -> complex:
    """Return the point of that edge which is nearest to the ship."""
    origin = outlook.frame.origin
    return origin + room_to_edges(outlook.game.table, spot_of(origin))[edge] * direction_of(BEARING_OF_EDGE[edge])


def _distance_by_water(outlook: Outlook, edge: Edge) -> float:
    """Return the cm to an edge, going round any land. It is infinite where land closes every way."""
    origin, point = outlook.frame.origin, nearest_edge_point(outlook, edge)
    if not area_across(outlook.land, spot_of(origin), spot_of(point), outlook.rules.tolerance):
        return abs(point - origin)
    from admiral_ref.captain.chart import find_route  # late, as it loads shapely

    way = find_route(outlook.game.table, tuple(outlook.land), (), origin, edge)
    return sum(abs(end - start) for start, end in pairwise((origin, *way[1]))) if way else inf


def _should_end_the_game(outlook: Outlook, edge: Edge) -> bool:
    """Say whether a side's last ship should end the game by leaving: to win, or in the last turn to save a draw."""
    game, unit = outlook.game, outlook.unit
    gone = unit._replace(status=WITHDRAWN).with_tally(left_by=edge)
    after = game._replace(units=tuple(gone if each.name == unit.name else each for each in game.units))

    def winner(ended: Game) -> str | None:
        """Return the winner or `draw` by the first module that has an outcome, or None if none has."""
        outcomes = filter(None, (module.outcome(ended) for module in ended.modules_with(Module.outcome)))
        return next(outcomes, (None,))[0]

    saves_a_draw = not outlook.stakes.turns_left and (winner(after), winner(game)) == (DRAW, game.sides[1 - unit.side])
    return saves_a_draw or winner(after) == game.sides[unit.side]
