"""What shots are worth to the captain. The figures come from the exact odds of the ruleset in force."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from admiral_ref.analysis.odds import outcomes_of
from admiral_ref.rules.combat.gunnery import (
    aim_in_game,
    asks_the_situation,
    band_at,
    changes_of_aim,
    range_limits,
    situation_of,
    traits_of,
    with_figures,
)
from admiral_ref.rules.combat.results import Aim
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.modifiers import Situation
from admiral_ref.rules.model.records import IdentityRecord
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
    to_cripple: int = 0  # the damage that would cripple her
    cripple: float = 0.0

    def value_of(self, chances: Chances) -> float:
        """Return the expected worth of a shot at this unit, from its chances of each amount of damage."""
        hull, per_hull, wreck, to_cripple, cripple = self
        taken, wrecked = _mean_and_wreck_chance(chances, hull)
        crippled = _mean_and_wreck_chance(chances, to_cripple)[1] if cripple else 0.0
        return per_hull * taken + wreck * wrecked + cripple * crippled

    @property
    def full_worth(self) -> float:
        return self.per_hull * self.hull + self.wreck + self.cripple


def _mean_and_wreck_chance(chances: Chances, hull: int) -> tuple[float, float]:
    """Return the mean hull that a shot takes from a ship with so much left, and the chance that it takes all."""
    taken = wrecked = 0.0
    for damage, chance in chances:
        if damage < hull:
            taken += damage * chance
        else:
            wrecked += chance
    return taken + wrecked * hull, wrecked


def chance_of_at_least(chances: Chances, damage: int) -> float:
    # The parts of a certainty may add up to a hair over 1.
    return min(1.0, _mean_and_wreck_chance(chances, damage)[1])


class _ChanceTable(IdentityRecord):
    edges: tuple[float, ...]
    beam: tuple[Chances, ...]
    end_on: tuple[Chances, ...]


class Values(NamedTuple):
    """A shot's worth out to each range at which it changes. A last entry of 0 stands for all beyond."""

    edges: tuple[float, ...]
    beam: list[float]
    end_on: list[float]

    def at(self, cm: float) -> float:
        """Return the shot's worth at that range, in a side arc."""
        return self.beam[bisect_left(self.edges, cm)]


_tables: dict[tuple[object, ...], _ChanceTable] = {}


def chances_of(rules: Ruleset, aim: Aim) -> Chances:
    """Return each amount of damage above zero that an aimed shot can do, with its chance."""
    # Only the modifiers' sum counts, and most aims then share an answer.
    plain = Aim(aim.weapon, aim.faces, aim.base, aim.armour, None, (), aim.bonus, aim.misses_up_to, False, aim.figures)
    return _cached_chances(rules, plain)


@lru_cache(maxsize=4096)
def _cached_chances(rules: Ruleset, aim: Aim) -> Chances:
    weights: Counter[int] = Counter()
    with suppress(Refusal):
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
        self.key: tuple[object, ...] = (weapon, weapon.faces_on(card), card.bands, weapon.strength_of(unit))
        if weapon.formulas:
            self.key += _as_formulas_see_her(weapon, unit, is_target=False)


class Target:
    """A ship that is fired at, with all that a shot at her depends on."""

    __slots__ = ("keys", "mask", "stake", "unit")

    def __init__(self, rules: Ruleset, unit: Unit, stake: Stake) -> None:
        self.unit, self.stake = unit, stake
        self.keys: dict[Weapon, tuple[object, ...]] = {}  # for each weapon with formulas
        self.mask = rules.modifier_index.unit_mask("target", unit.speed, *traits_of(unit))


def _as_formulas_see_her(weapon: Weapon, unit: Unit, *, is_target: bool) -> tuple[object, ...]:
    assert weapon.formulas
    try:
        return weapon.formulas.key_of(unit, is_target=is_target)
    except Refusal:
        return (None,)


def values_of(game: Game, gun: Gun, target: Target) -> Values:
    """Return the worth of a gun's shot at a target, range by range. Raking and the line of sight are left out."""
    attacker, ship = gun.unit, target.unit
    key: tuple[object, ...] = (game.rules, gun.key, ship.card.armour, gun.mask & target.mask)
    limits: Sequence[float] = ()
    if game.switched_on:
        limits = range_limits(game, attacker, ship)
        cards = RADAR.of(attacker.card), FIXED.of(attacker.card), FIXED.of(ship.card), ship.card.category
        key += (game.switched_on, cards, attacker.markers, ship.markers, *limits)
    if (weapon := gun.weapon).formulas:
        if weapon not in target.keys:
            target.keys[weapon] = _as_formulas_see_her(weapon, ship, is_target=True)
        key += target.keys[weapon]
    if asks_the_situation(game.rules, weapon):
        attacker = attacker._replace(at=None)
        key += situation_of(game, attacker, ship, raking=False)
    if (table := _tables.get(key)) is None:
        if len(_tables) >= _MOST_TABLES:
            _tables.clear()
        table = _tables[key] = _chance_table(game, attacker, ship, gun.weapon, limits)
    return _values_for_stake(table, target.stake)


def _chance_table(game: Game, attacker: Unit, target: Unit, weapon: Weapon, limits: Sequence[float]) -> _ChanceTable:
    """Work out a weapon's chances of damage at each range where they change, in a side arc and end-on."""

    def chances_at(edge: float, end_on: bool) -> Chances:
        """Return the chances of damage at that range, which are empty if the shot would be refused."""
        try:
            return chances_of(game.rules, aim_in_game(game, attacker, target, weapon, edge, end_on, quarter="bow"))
        except Refusal:
            return ()

    changes = changes_of_aim(game.rules, weapon, attacker.card)
    reach = min([changes[-1], *limits[-1:]])
    edges = tuple(sorted({each for each in (*changes, *limits) if each <= reach}))
    beam, end_on = (tuple(chances_at(edge, end_on) for edge in edges) for end_on in (False, True))
    return _ChanceTable(edges=edges, beam=beam, end_on=end_on)


@lru_cache(maxsize=4096)
def _values_for_stake(table: _ChanceTable, stake: Stake) -> Values:
    """Turn a table of damage chances into each shot's worth against that stake."""
    if stake.cripple:
        return Values(table.edges, [*map(stake.value_of, table.beam), 0.0], [*map(stake.value_of, table.end_on), 0.0])
    outcomes = _means_and_wreck_chances(table, stake.hull)
    worth = [stake.per_hull * taken + stake.wreck * wrecked for taken, wrecked in outcomes]
    return Values(table.edges, worth[: len(worth) // 2], worth[len(worth) // 2 :])


@lru_cache(maxsize=8192)
def _means_and_wreck_chances(table: _ChanceTable, hull: int) -> list[tuple[float, float]]:
    """List each shot's mean damage and chance of a wreck. Unlike the stakes, these stay the same from turn to turn."""
    return [_mean_and_wreck_chance(each, hull) for each in (*table.beam, (), *table.end_on, ())]


def plain_damage(rules: Ruleset, weapon: Weapon, unit: Unit, armour: int) -> float:
    """Return the mean damage of a shot with no modifier. A formula sees her twin with that armour, at half range."""
    aim = Aim(weapon, weapon.faces_on(unit.card), weapon.strength_of(unit), armour, None, (), 0)
    if weapon.formulas and any(weapon.steps):
        twin, cm = unit._replace(card=unit.card._replace(armour=armour)), weapon.edges_on(unit.card)[-1] / 2
        band = band_at(rules, weapon.bands_on(unit.card), cm)
        try:
            figures = weapon.formulas.figures(unit, twin, aim.faces, band.name if band else "", cm, False, Situation())
        except Refusal:
            return 0.0
        aim = with_figures(aim, figures)
    return _mean_damage(rules, aim)


@lru_cache(maxsize=1024)
def _mean_damage(rules: Ruleset, aim: Aim) -> float:
    return _mean_and_wreck_chance(chances_of(rules, aim), 10 * (aim.base + aim.faces))[0]
