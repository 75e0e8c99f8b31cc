"""What each ship is worth in the game that is set: for her guns, for her hull, and for a mission's points."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp, inf, tanh
from typing import NamedTuple

from admiral_ref.analysis.captain.estimates import Stake, plain_damage
from admiral_ref.analysis.captain.levels import Weights
from admiral_ref.rules.facts.words import AFLOAT, WITHDRAWN, Edge
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Card, Game, Unit
from admiral_ref.rules.modules.last_turn import LAST_TURN, WITHDRAWN_SHARE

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
    def exit(self) -> float:
        return max([0.0, *(points for _, points in self.exits)])


class _Scale(NamedTuple):
    armour: tuple[int, ...]  # what each side's guns usually meet
    per_damage: float
    per_hull: float  # for a hull of the usual size, 1
    hull: tuple[int, ...]  # each side's total
    firepower: dict[tuple[object, ...], float]  # as far as it has been asked for


@lru_cache(maxsize=64)
def _scale(rules: Ruleset, modules: tuple[str, ...], fleet: tuple[tuple[str, int, Card], ...]) -> _Scale:
    sides = [[card for _, side, card in fleet if side == each] for each in (0, 1)]
    armour = tuple(sorted(card.armour for card in cards)[len(cards) // 2] for cards in reversed(sides))
    hull = tuple(sum(card.hull for card in cards) for cards in sides)
    fresh = (Unit(name, side, card, card.hull, 0, 0, card.coefficient) for name, side, card in fleet)
    damage = sum(_damage_a_turn(rules, modules, unit, armour[unit.side]) for unit in fresh)
    return _Scale(armour, _AVERAGE_SHIP * len(fleet) / (damage or 1), _USUAL_HULL * len(fleet) / sum(hull), hull, {})


def _damage_a_turn(rules: Ruleset, modules: tuple[str, ...], unit: Unit, armour: int) -> float:
    """A weapon that must come close, or reload, counts for less."""
    total = 0.0
    for weapon in rules.weapons_under(modules).values():
        if faces := weapon.faces_on(unit.card):
            damage = plain_damage(rules, weapon, faces, weapon.strength_of(unit), armour)
            reach = min(1.0, weapon.edges_on(unit.card)[-1] / _USUAL_REACH)
            total += damage * (0.3 + 0.7 * reach) / max(1, weapon.reload_phases)
    return total


class Stakes:
    """They are the same for both sides, as what one wins the other loses."""

    def __init__(self, game: Game, weights: Weights) -> None:
        self.game, self.weights = game, weights
        last = LAST_TURN.of(game)
        self.turns_left = inf if last is None else max(0, last - game.turn)  # after this one
        self._scale = _scale(game.rules, game.switched_on, tuple([unit[:3] for unit in game.units]))
        self.per_damage = self._scale.per_damage
        self._all = _AVERAGE_SHIP * len(game.units)
        self.prizes: dict[str, Prize] = {}
        if "missions" in game.switched_on:
            from admiral_ref.analysis.captain.missions import prizes_of

            self.prizes = prizes_of(game)
        points = sum(abs(each.lost) + abs(each.crippled) + abs(each.exit) for each in self.prizes.values())
        self.per_point = self._all / (points or 1)
        self._stakes: dict[str, Stake] = {}

    def firepower(self, unit: Unit) -> float:
        scale = self._scale
        key = (unit.name, unit.coefficient, unit.tally.used)
        if key not in scale.firepower:
            damage = _damage_a_turn(self.game.rules, self.game.switched_on, unit, scale.armour[unit.side])
            scale.firepower[key] = scale.per_damage * damage
        return scale.firepower[key]

    def of(self, unit: Unit) -> Stake:
        """A point of her hull is worth more the nearer she is to a wreck, which concentrates a fleet's fire."""
        if (stake := self._stakes.get(unit.name)) is None:
            weights = self.weights
            shots = min(self.turns_left, _TURNS_AHEAD) + weights.unplayed * (not unit.acted)
            guns, score = self.firepower(unit) * shots / (_TURNS_AHEAD + 1), self.score_of(unit)
            per_hull = (1 - weights.finish) * guns / (unit.hull + 6 / self._scale.per_hull)
            stake = Stake(unit.hull, score.per_hull + per_hull, score.wreck + weights.finish * guns, *score[3:])
            self._stakes[unit.name] = stake
        return stake

    def score_of(self, unit: Unit) -> Stake:
        """Leaving out what she could still do."""
        usual = self.weights.hull * self._scale.per_hull
        if not self.prizes:
            near_the_end = 1 / (1 + self.turns_left)
            return Stake(unit.hull, near_the_end * self.hull_point(unit) + (1 - near_the_end) * usual, 0.0)
        prize = self.prizes[unit.name]
        lost = self.per_point * (prize.lost + prize.exit)
        to_cripple = max(0, unit.hull - prize.crippled_at)
        cripple = self.per_point * prize.crippled if to_cripple else 0.0
        # Damage short of a goal scores only if more follows.
        partly = 0.7 if self.turns_left else 0.4
        per_hull = usual / 5 + partly * (lost / unit.hull + cripple / (to_cripple + unit.hull / 4))
        return Stake(unit.hull, per_hull, (1 - partly) * lost, to_cripple, (1 - partly) * cripple)

    def hull_point(self, unit: Unit) -> float:
        """In the score after a last turn."""
        return self._all / 2 / self._scale.hull[unit.side]

    def for_leaving(self, unit: Unit, edge: Edge) -> float:
        """What her side's score gains if she goes over that edge."""
        if self.prizes:
            return self.per_point * dict(self.prizes[unit.name].exits).get(edge, 0.0)
        return -self.hull_point(unit) * unit.hull * float(1 - WITHDRAWN_SHARE.of(self.game.rules))

    def caution(self, side: int) -> float:
        """It multiplies every danger. With time running out, the leader has more to lose than to gain."""
        turn = self.game.turn
        if self.turns_left == inf:
            return min(1.0, _PATIENCE / turn) ** 2
        if self.turns_left > _TURNS_AHEAD:
            return 1.0
        lead = self._standing(side) - self._standing(1 - side)
        return exp(_NERVE * tanh(8 * lead / self._all) / (1 + self.turns_left / 2))

    def _standing(self, side: int) -> float:
        """What its own ships are still worth to it."""
        units = [unit for unit in self.game.units if unit.side == side]
        if self.prizes:
            return self.per_point * sum(self._points_held(units))
        share = float(WITHDRAWN_SHARE.of(self.game.rules))
        return self.hull_point(units[0]) * sum(unit.hull * (share if unit.status == WITHDRAWN else 1) for unit in units)

    def _points_held(self, units: list[Unit]) -> Iterable[float]:
        for unit in units:
            prize = self.prizes[unit.name]
            yield -prize.crippled * (unit.hull <= prize.crippled_at) + prize.kept * bool(unit.hull)
            if unit.status == WITHDRAWN:
                yield sum(points for edge, points in prize.exits if edge == unit.tally.left_by)
            else:
                yield prize.exit / 2 if unit.status == AFLOAT else prize.kept - prize.lost
