"""What a ship is about: a range to hold from one enemy, a convoy to screen, or an edge to leave by."""

from math import inf
from typing import NamedTuple

from admiral_ref.analysis.captain.estimates import Gun
from admiral_ref.analysis.captain.outlook import Foe, Outlook, where
from admiral_ref.rules.facts.words import WITHDRAWN, Edge
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.plane import room_to_edges
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.movement.legs import whole_move

_TURNS_WEIGHED = 3
_SHY = 1.25  # the caution from which she would rather keep away than trade evenly
_STILL_TIME = 0.85  # how sure an exit is that she puts off
_SCREEN_CM = 18.0


class Errand(NamedTuple):
    edge: Edge
    gain: float  # below zero where she only saves what is left of her
    pull: float  # for each cm still to go
    go_now: bool  # if the edge is within her reach

    def outweighs(self, pull: float) -> bool:
        return self.go_now or self.pull > pull


class Purpose(NamedTuple):
    focus: Foe
    station: float  # her range from the focus
    closing: bool  # or else she keeps away
    errand: Errand | None = None
    ward: Unit | None = None
    post: complex = 0j  # between her ward and the enemy

    @property
    def is_running(self) -> bool:
        return self.errand is not None and self.errand.go_now

    @property
    def way_out(self) -> Edge | None:
        """An edge that she need not keep clear of, as it scores to cross it."""
        return self.errand.edge if self.errand and self.errand.go_now and self.errand.gain > 0 else None


def purpose_of(outlook: Outlook) -> Purpose:
    focus, station, closing = _best_range(outlook)
    purpose = Purpose(focus, station, closing, _errand(outlook) if outlook.is_mobile else None)
    if not purpose.is_running and (ward := _ward(outlook)):
        at = where(ward)
        threat = min((where(each) - at for each in outlook.enemies), key=abs)
        return purpose._replace(ward=ward, post=at + threat * min(0.5, _SCREEN_CM / (abs(threat) or 1)))
    return purpose


def _best_range(outlook: Outlook) -> tuple[Foe, float, bool]:
    """The enemy to work on, and the range at which the exchange with her is most in our favour."""
    rules, unit, weights = outlook.rules, outlook.unit, outlook.weights
    # Secondary guns are no reason to close.
    guns = [each for each in outlook.guns if each.weapon.name in rules.weapons or each.weapon.from_above] or [
        Gun(rules, unit, each) for each in rules.weapons.values() if each.faces_on(unit.card) and not each.reload_phases
    ]
    herself, is_wary = outlook.as_a_target, outlook.level.fine_courses or outlook.caution >= _SHY
    best: tuple[float, float, Foe] | None = None
    for foe in outlook.foes if outlook.level.fine_courses else [_likeliest(outlook, guns)]:
        theirs = [outlook.values(each, herself) for each in foe.guns if is_wary]
        apart, wary = outlook.range_to(foe.at), weights.danger * outlook.caution * (1 + foe.share) / 2
        for gun in guns:
            edges, gains, _ = outlook.values(gun, foe.target)
            for edge, gain in zip(edges, gains, strict=False):
                net = gain - weights.pull * abs(apart - edge) / 2
                if gain and (best is None or net > best[0]):
                    station = weights.station * edge
                    net -= wary * max([each.at(station) for each in theirs], default=0.0)
                    best = (net, station, foe) if best is None or net > best[0] else best
    if best and (best[0] > 0 or outlook.caution < _SHY):
        return best[2], best[1], True
    nearest = outlook.foes[0]
    if not best and unit.card.torpedo:
        # Her tubes will soon be ready.
        return nearest, 3 * outlook.rules.torpedo_range, False
    reach = max([each.reach for each in nearest.guns], default=0.0)
    return nearest, max(outlook.range_to(nearest.at), reach + 2 * nearest.move), False


def _likeliest(outlook: Outlook, guns: list[Gun]) -> Foe:
    """By a glance at what her hull is worth, and how far off she is."""
    if len(outlook.foes) == 1 or not guns:
        return outlook.foes[0]
    reach = max([each.reach for each in guns])

    def lure(foe: Foe) -> float:
        stake = foe.target.stake
        return stake.whole / (stake.hull + 5) / (foe.unit.card.armour + 6) / (reach + outlook.range_to(foe.at))

    return max(outlook.foes, key=lure)


def _ward(outlook: Outlook) -> Unit | None:
    """The nearest friend who must reach an edge, and can hardly defend herself."""
    stakes = outlook.stakes
    if not stakes.prizes or not (own := stakes.firepower(outlook.unit)):
        return None
    wards = (each for each in outlook.friends if stakes.prizes[each.name].exits and stakes.firepower(each) < own / 3)
    return min(wards, key=lambda each: outlook.range_to(where(each)), default=None)


def _errand(outlook: Outlook) -> Errand | None:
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
    if len(game.in_action(unit.side)) == 1:
        wins = _would_win(outlook, edge)
        if wins or gain <= 0:
            return Errand(edge, gain, outlook.stake.whole / move, True) if wins else None
        return Errand(edge, gain, 0.0, False) if stakes.firepower(unit) else Errand(edge, gain, gain / move, True)

    turns = min(stakes.turns_left, _TURNS_WEIGHED)
    loss, dealt = _by_staying(outlook, turns)
    spare = stakes.turns_left - (rooms[edge] / move - 1)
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


def _would_win(outlook: Outlook, edge: Edge) -> bool:
    """The last of her side ends the game by leaving."""
    game, unit = outlook.game, outlook.unit
    gone = unit._replace(status=WITHDRAWN).noting(left_by=edge)
    after = game._replace(units=tuple(gone if each.name == unit.name else each for each in game.units))
    outcomes = (module.outcome(after) for module in after.having(Module.outcome))
    return any(each and each[0] == game.sides[unit.side] for each in outcomes)
