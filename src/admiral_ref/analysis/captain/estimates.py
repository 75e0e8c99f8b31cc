"""What shots are worth to the captain. The figures come from the exact odds of the ruleset in force."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from admiral_ref.analysis.odds import outcomes_of
from admiral_ref.rules.combat.gunnery import Aim, aim_in_game, changes_of_aim, range_limits, situation_of, traits_of
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.records import Singular
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.modules.forts import FIXED
from admiral_ref.rules.modules.night import RADAR

Chances = tuple[tuple[int, float], ...]  # of each amount of damage, with what a critical adds at once
_ANY_HULL = 10**9
_MOST_TABLES = 4096


class Stake(NamedTuple):
    """What damage to one unit is worth to her enemy, and costs her own side."""

    hull: int
    per_hull: float
    wreck: float
    to_cripple: int = 0  # the damage that would
    cripple: float = 0.0

    def of(self, chances: Chances) -> float:
        hull, per_hull, wreck, to_cripple, cripple = self
        taken, wrecked = _against(chances, hull)
        return per_hull * taken + wreck * wrecked + (cripple * _against(chances, to_cripple)[1] if cripple else 0.0)

    @property
    def whole(self) -> float:
        return self.per_hull * self.hull + self.wreck + self.cripple


def _against(chances: Chances, hull: int) -> tuple[float, float]:
    """The mean of what is taken from so much hull, and the chance that all of it is."""
    taken = every = 0.0
    for damage, chance in chances:
        if damage < hull:
            taken += damage * chance
        else:
            every += chance
    return taken + every * hull, every


def chance_of_at_least(chances: Chances, damage: int) -> float:
    # The parts of a certainty may add up to a hair over 1.
    return min(1.0, _against(chances, damage)[1])


class _Table(Singular):
    edges: tuple[float, ...]
    beam: tuple[Chances, ...]
    end_on: tuple[Chances, ...]


class Values(NamedTuple):
    """A shot's worth out to each range at which it changes. A last entry of 0 stands for all beyond."""

    edges: tuple[float, ...]
    beam: list[float]
    end_on: list[float]

    def at(self, cm: float) -> float:
        """In a side arc."""
        return self.beam[bisect_left(self.edges, cm)]


_tables: dict[tuple[object, ...], _Table] = {}


def chances_of(rules: Ruleset, aim: Aim) -> Chances:
    # Only the modifiers' sum counts, and most aims then share an answer.
    return _chances(rules, Aim(aim.weapon, aim.faces, aim.base, aim.armour, None, (), aim.bonus, aim.misses_up_to))


@lru_cache(maxsize=4096)
def _chances(rules: Ruleset, aim: Aim) -> Chances:
    weights: Counter[int] = Counter()
    for (damage, _), weight in outcomes_of(rules, aim, _ANY_HULL, []).items():
        weights[damage] += weight
    total = weights.total()
    return tuple((damage, weight / total) for damage, weight in sorted(weights.items()) if damage)


class Gun:
    """One battery, with all that its shots depend on. It is made once, and aimed at many."""

    __slots__ = ("key", "mask", "reach", "unit", "weapon")

    def __init__(self, rules: Ruleset, unit: Unit, weapon: Weapon) -> None:
        self.unit, self.weapon, card = unit, weapon, unit.card
        self.mask = rules.modifier_index.unit_mask("attacker", unit.speed, *traits_of(unit))
        bands = weapon.bands_on(card)
        self.reach = bands[-1].edge if bands else weapon.fixed_reach
        self.key = (weapon, weapon.faces_on(card), card.bands, weapon.strength_of(unit))


class Target:
    """The same for the ship that is fired at."""

    __slots__ = ("mask", "stake", "unit")

    def __init__(self, rules: Ruleset, unit: Unit, stake: Stake) -> None:
        self.unit, self.stake = unit, stake
        self.mask = rules.modifier_index.unit_mask("target", unit.speed, *traits_of(unit))


def values_of(game: Game, gun: Gun, target: Target) -> Values:
    """Wherever the two lie, so it knows nothing of raking or the line of sight."""
    attacker, ship = gun.unit, target.unit
    key: tuple[object, ...] = (game.rules, gun.key, ship.card.armour, gun.mask & target.mask)
    limits: Sequence[float] = ()
    if game.switched_on:
        limits = range_limits(game, attacker, ship)
        cards = RADAR.of(attacker.card), FIXED.of(attacker.card), FIXED.of(ship.card), ship.card.category
        key += (game.switched_on, cards, attacker.markers, ship.markers, *limits)
    if game.rules.modifier_index.asks_the_situation:
        attacker = attacker._replace(at=None)
        key += situation_of(game, attacker, ship, raking=False)
    if (table := _tables.get(key)) is None:
        if len(_tables) >= _MOST_TABLES:
            _tables.clear()
        table = _tables[key] = _table(game, attacker, ship, gun.weapon, limits)
    return _valued(table, target.stake)


def _table(game: Game, attacker: Unit, target: Unit, weapon: Weapon, limits: Sequence[float]) -> _Table:
    def chances(edge: float, end_on: bool) -> Chances:
        try:
            return chances_of(game.rules, aim_in_game(game, attacker, target, weapon, edge, end_on))
        except Refusal:
            return ()

    changes = changes_of_aim(game.rules, weapon, attacker.card)
    reach = min([changes[-1], *limits[-1:]])
    edges = tuple(sorted({each for each in (*changes, *limits) if each <= reach}))
    return _Table(
        edges=edges,
        beam=tuple(chances(edge, False) for edge in edges),
        end_on=tuple(chances(edge, True) for edge in edges),
    )


@lru_cache(maxsize=4096)
def _valued(table: _Table, stake: Stake) -> Values:
    if stake.cripple:
        return Values(table.edges, [*map(stake.of, table.beam), 0.0], [*map(stake.of, table.end_on), 0.0])
    worth = [stake.per_hull * taken + stake.wreck * wrecked for taken, wrecked in _taken(table, stake.hull)]
    return Values(table.edges, worth[: len(worth) // 2], worth[len(worth) // 2 :])


@lru_cache(maxsize=8192)
def _taken(table: _Table, hull: int) -> list[tuple[float, float]]:
    """Stakes change from turn to turn, and this part of their sum does not."""
    return [_against(each, hull) for each in (*table.beam, (), *table.end_on, ())]


@lru_cache(maxsize=1024)
def plain_damage(rules: Ruleset, weapon: Weapon, faces: int, strength: int, armour: int) -> float:
    """The mean of a shot with no modifier."""
    chances = chances_of(rules, Aim(weapon, faces, strength, armour, None, (), 0))
    return _against(chances, 10 * (strength + faces))[0]
