"""What each ship is worth in the game that is set: for her guns, for her hull, and for a mission's points."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, inf, tanh
from typing import NamedTuple

from admiral_ref.captain.estimates import Stake, plain_damage
from admiral_ref.captain.levels import Weights
from admiral_ref.rules.facts.words import AFLOAT, WITHDRAWN, Edge
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Card, Game, Unit
from admiral_ref.rules.modules.forts import FIXED
from admiral_ref.rules.modules.last_turn import LAST_TURN, WITHDRAWN_SHARE
from admiral_ref.rules.modules.missions import MISSION, Goal, crippled_at

# Worth is counted so that the guns of the game's average ship make this much, whatever the ruleset.
_AVERAGE_SHIP = 10.0
_USUAL_HULL = 30
_TURNS_AHEAD = 3
_USUAL_REACH = 70.0
_NERVE = 1.0  # how far a lead near the end makes it shy, and a deficit bold
_PATIENCE = 12  # turns, after which a fight to the finish is forced


class Prize(NamedTuple):
    """A mission's points for one unit."""

    lost: float = 0.0  # what her enemy gains, and her side forfeits, if she is wrecked
    kept: float = 0.0  # the part of that which her side holds while she survives
    crippled: float = 0.0
    crippled_at: int = 0  # hull
    exits: tuple[tuple[Edge, float], ...] = ()

    @property
    def best_exit_points(self) -> float:
        return max([0.0, *(points for _, points in self.exits)])


def prizes_of(game: Game) -> dict[str, Prize]:
    """Return the mission's points for each unit, by her name, or {} if there is no mission."""
    goals: dict[str, list[Goal]] = {unit.name: [] for unit in game.units}
    for goal in MISSION.of(game):
        for unit in goal.named(game):
            goals[unit.name].append(goal)
    return {unit.name: _prize(game, unit, goals[unit.name]) for unit in game.units} if MISSION.of(game) else {}


def _prize(game: Game, unit: Unit, goals: list[Goal]) -> Prize:
    """Add up the points that these goals put on one unit."""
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


class _Scale(NamedTuple):
    """The figures that put one game's fleets on the captain's common scale of worth."""

    armour: tuple[int, ...]  # what each side's guns usually meet
    per_damage: float
    per_hull: float  # for a hull of the usual size, 1
    hull: tuple[int, ...]  # each side's total
    firepower: dict[tuple[object, ...], float]  # as far as it has been asked for


@lru_cache(maxsize=64)
def _scale_for_fleets(rules: Ruleset, modules: tuple[str, ...], fleet: tuple[tuple[str, int, Card], ...]) -> _Scale:
    sides = [[card for _, side, card in fleet if side == each] for each in (0, 1)]
    armour = tuple(sorted(card.armour for card in cards)[len(cards) // 2] for cards in reversed(sides))
    hull = tuple(sum(card.hull for card in cards) for cards in sides)
    fresh = (Unit(name, side, card, card.hull, 0, 0, card.coefficient) for name, side, card in fleet)
    damage = sum(_damage_a_turn(rules, modules, unit, armour[unit.side]) for unit in fresh)
    return _Scale(armour, _AVERAGE_SHIP * len(fleet) / (damage or 1), _USUAL_HULL * len(fleet) / sum(hull), hull, {})


def _damage_a_turn(rules: Ruleset, modules: tuple[str, ...], unit: Unit, armour: int) -> float:
    """Estimate a unit's damage in one turn. A weapon that must come close, or reload, counts for less."""
    total = 0.0
    for weapon in rules.weapons_under(modules).values():
        if weapon.faces_on(unit.card):
            damage = plain_damage(rules, weapon, unit, armour)
            reach = min(1.0, weapon.edges_on(unit.card)[-1] / _USUAL_REACH)
            total += damage * (0.3 + 0.7 * reach) / max(1, weapon.reload_phases)
    return total


class Stakes:
    """What each ship is worth at one moment. It is the same for both sides, as what one wins the other loses."""

    def __init__(self, game: Game, weights: Weights) -> None:
        self.game, self.weights = game, weights
        last = LAST_TURN.of(game)
        self.turns_left = inf if last is None else max(0, last - game.turn)  # after this one
        self._scale = _scale_for_fleets(game.rules, game.switched_on, tuple([unit[:3] for unit in game.units]))
        self.per_damage = self._scale.per_damage
        self._total_worth = _AVERAGE_SHIP * len(game.units)
        self.prizes = prizes_of(game) if "missions" in game.switched_on else {}
        points = sum(abs(each.lost) + abs(each.crippled) + abs(each.best_exit_points) for each in self.prizes.values())
        self.per_point = self._total_worth / (points or 1)
        self._stakes: dict[str, Stake] = {}

    def firepower(self, unit: Unit) -> float:
        """Return the worth of the damage that a unit can do in one turn."""
        scale = self._scale
        key = (unit.name, unit.coefficient, unit.tally.used)
        if key not in scale.firepower:
            damage = _damage_a_turn(self.game.rules, self.game.switched_on, unit, scale.armour[unit.side])
            scale.firepower[key] = scale.per_damage * damage
        return scale.firepower[key]

    def of(self, unit: Unit) -> Stake:
        """Return what damage to a unit is worth. It rises as she nears a wreck, which concentrates a fleet's fire."""
        if (stake := self._stakes.get(unit.name)) is None:
            weights = self.weights
            shots = min(self.turns_left, _TURNS_AHEAD) + (0.0 if unit.acted else weights.unplayed)
            guns, score = self.firepower(unit) * shots / (_TURNS_AHEAD + 1), self.score_of(unit)
            per_hull = (1 - weights.finish) * guns / (unit.hull + 6 / self._scale.per_hull)
            stake = Stake(unit.hull, score.per_hull + per_hull, score.wreck + weights.finish * guns, *score[3:])
            self._stakes[unit.name] = stake
        return stake

    def score_of(self, unit: Unit) -> Stake:
        """Return what damage to a unit is worth in the game's score alone, leaving out what she could still do."""
        usual = self.weights.hull * self._scale.per_hull
        if not self.prizes:
            near_the_end = 1 / (1 + self.turns_left)
            return Stake(unit.hull, near_the_end * self.hull_point_worth(unit) + (1 - near_the_end) * usual, 0.0)
        prize = self.prizes[unit.name]
        lost = self.per_point * (prize.lost + prize.best_exit_points)
        to_cripple = max(0, unit.hull - prize.crippled_at)
        cripple = self.per_point * prize.crippled if to_cripple else 0.0
        # Damage short of a goal scores only if more follows.
        partly = 0.7 if self.turns_left else 0.4
        per_hull = usual / 5 + partly * (lost / unit.hull + cripple / (to_cripple + unit.hull / 4))
        return Stake(unit.hull, per_hull, (1 - partly) * lost, to_cripple, (1 - partly) * cripple)

    def hull_point_worth(self, unit: Unit) -> float:
        """Return the worth of one point of a unit's hull, in the score after a last turn."""
        return self._total_worth / 2 / self._scale.hull[unit.side]

    def gain_for_leaving(self, unit: Unit, edge: Edge) -> float:
        """Return what a unit's side gains in score if she leaves by that edge. A loss is negative."""
        if self.prizes:
            return self.per_point * dict(self.prizes[unit.name].exits).get(edge, 0.0)
        return -self.hull_point_worth(unit) * unit.hull * float(1 - WITHDRAWN_SHARE.of(self.game.rules))

    def caution(self, side: int) -> float:
        """Return the factor by which a side multiplies every danger. Near the end, the leader has more to lose."""
        turn = self.game.turn
        if self.turns_left == inf:
            return min(1.0, _PATIENCE / turn) ** 2
        if self.turns_left > _TURNS_AHEAD:
            return 1.0
        lead = self._standing(side) - self._standing(1 - side)
        return exp(_NERVE * tanh(8 * lead / self._total_worth) / (1 + self.turns_left / 2))

    def _standing(self, side: int) -> float:
        """Return what a side's own ships are still worth to its score."""
        units = [unit for unit in self.game.units if unit.side == side]
        if self.prizes:
            return self.per_point * sum(self._points_held(units))
        share = float(WITHDRAWN_SHARE.of(self.game.rules))
        hull = sum(unit.hull * (share if unit.status == WITHDRAWN else 1) for unit in units)
        return self.hull_point_worth(units[0]) * hull

    def _points_held(self, units: list[Unit]) -> Iterable[float]:
        """Yield the mission's points that these units hold for their side, or have cost it."""
        for unit in units:
            prize = self.prizes[unit.name]
            yield (prize.kept if unit.hull else 0.0) - (prize.crippled if unit.hull <= prize.crippled_at else 0.0)
            if unit.status == WITHDRAWN:
                yield sum(points for edge, points in prize.exits if edge == unit.tally.left_by)
            else:
                yield prize.best_exit_points / 2 if unit.status == AFLOAT else prize.kept - prize.lost
