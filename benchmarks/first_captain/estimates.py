"""What shots are worth to the captain. The figures come from the exact odds of the ruleset in force."""

from functools import lru_cache
from typing import NamedTuple

from admiral_ref.analysis.odds import expected_damage
from admiral_ref.rules.combat.gunnery import Aim, pair_mask, take_aim
from admiral_ref.rules.facts.words import GUNS
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Unit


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


def reaches(rules: Ruleset, attacker: Unit, target: Unit, weapon: str) -> tuple[Reach, ...]:
    """A weapon's expected damage band by band, nearest first."""
    card = attacker.card
    key = (
        (rules, weapon, card.die, card.bands, card.torpedo, attacker.coefficient),
        (target.card.armour, pair_mask(rules, attacker, target)),
    )
    if (table := _tables.get(key)) is None:
        if len(_tables) >= _MOST_TABLES:
            _tables.clear()

        def damage(edge: float, end_on: bool) -> float:
            return average(rules, take_aim(rules, attacker, target, rules.weapons[weapon], edge, end_on))

        if weapon == GUNS:
            table = tuple(
                Reach(b.edge, damage(b.edge, False), damage(b.edge, True)) for b in rules.weapons[GUNS].bands_on(card)
            )
        else:
            table = (Reach(rules.torpedo_range, damage(rules.torpedo_range, False), 0.0),)
        _tables[key] = table
    return table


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
