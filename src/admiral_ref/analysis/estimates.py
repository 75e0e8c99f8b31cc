"""What shots are worth to the captain. The figures come from the exact odds of the ruleset in force."""

from functools import lru_cache
from typing import NamedTuple

from admiral_ref.analysis.odds import expected_damage
from admiral_ref.rules.combat.gunnery import Aim, changes_of_aim, has_arcs, inability, pair_mask, range_limits, take_aim
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon


class Reach(NamedTuple):
    """Expected damage out to one range."""

    edge: float
    beam: float
    end_on: float


_tables: dict[tuple[object, ...], tuple[Reach, ...]] = {}
_MOST_TABLES = 4096


@lru_cache(maxsize=4096)
def average(rules: Ruleset, aim: Aim) -> float:
    return float(expected_damage(rules, aim))


def reaches(rules: Ruleset, attacker: Unit, target: Unit, weapon: Weapon) -> tuple[Reach, ...]:
    """A weapon's expected damage over each stretch of range in which it stays the same, nearest first."""
    card = attacker.card
    key = (
        (rules, weapon, weapon.faces_on(card), card.bands, weapon.strength_of(attacker)),
        (target.card.armour, pair_mask(rules, attacker, target), weapon.misses_up_to and weapon.misses_up_to(target)),
    )
    if (table := _tables.get(key)) is None:
        if len(_tables) >= _MOST_TABLES:
            _tables.clear()

        def damage(edge: float, end_on: bool) -> float:
            try:
                return average(rules, take_aim(rules, attacker, target, weapon, edge, end_on))
            except Refusal:
                return 0.0

        table = _tables[key] = tuple(
            Reach(edge, damage(edge, False), damage(edge, True)) for edge in changes_of_aim(rules, weapon, card)
        )
    return table


def as_allowed(game: Game, attacker: Unit, target: Unit, weapon: Weapon, table: tuple[Reach, ...]) -> tuple[Reach, ...]:
    """Without the shots that the modules in use forbid."""
    if inability(game, attacker, target, weapon):
        return ()
    limit = max(range_limits(game, attacker, target), default=table[-1].edge)
    within = [each for each in table if each.edge < limit]
    table = (*within, *(each._replace(edge=limit) for each in table[len(within) :][:1]))
    return table if has_arcs(game, attacker) else tuple(each._replace(end_on=each.beam) for each in table)


def damage_at(table: tuple[Reach, ...], distance: float, end_on: bool = False) -> float:
    for edge, beam, bow in table:
        if distance <= edge:
            return bow if end_on else beam
    return 0.0


def worth(unit: Unit) -> float:
    """What a point of her hull is worth: more in a strong ship, and more the nearer she is to a wreck.

    Firing by this measure concentrates a fleet's fire without any plan between its ships.
    """
    card = unit.card
    firepower = (unit.coefficient + card.die / 2 if card.die else 0) + card.torpedo / 4
    return 0.1 + firepower / (unit.hull + 6)
