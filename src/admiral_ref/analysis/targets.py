"""Whom a unit can hit: the answers to `targets`, `los` and `odds`.

It asks the functions that `fire` asks, so the two cannot disagree.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.odds import expected_damage
from admiral_ref.rules.combat.attacks import aim_at, attack_refusals, ready_weapons
from admiral_ref.rules.combat.doubts import doubts_of_target
from admiral_ref.rules.combat.gunnery import Aim, aim_in_game, band_at, range_limits
from admiral_ref.rules.combat.sight import sight_in_doubt
from admiral_ref.rules.combat.sighting import Sighting, sight_target
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import NoPositionToSight
from admiral_ref.rules.facts.words import GUNS, TORPEDO, WeaponName
from admiral_ref.rules.model.plane import distance, tidy
from admiral_ref.rules.model.ruleset import Band
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.orders import Attack

if TYPE_CHECKING:
    from admiral_ref.json_shapes import SightData, TargetData


class Prospect(NamedTuple):
    target: Unit
    seen: Sighting | None  # None where the tape must say
    aims: dict[WeaponName, Aim]  # for the attacks that she may make now


class Targets(NamedTuple):
    unit: str
    ready: bool  # some weapon is
    bands: tuple[Band, ...]  # of her guns
    rows: list[TargetData]  # nearest first
    by_band: dict[str, list[float]]  # her guns' mean damage in a side arc, against each enemy with no position
    rough: bool


def prospect(game: Game, attacker: Unit, target: Unit, weapons: list[Weapon]) -> Prospect:
    if attacker.at is None or target.at is None:
        return Prospect(target, None, {})
    seen, aims = sight_target(game, attacker, target), {}
    for weapon in weapons:
        try:
            aims[weapon.name] = aim_at(game, attacker, target, weapon, seen)
        except Refusal:
            continue
    return Prospect(target, seen, aims)


def prospects(game: Game, attacker: Unit) -> list[Prospect]:
    weapons = ready_weapons(game, attacker)
    return [prospect(game, attacker, target, weapons) for target in game.in_action(1 - attacker.side)]


def within_reach(game: Game, attacker: Unit) -> Iterator[Prospect]:
    """Those that she can attack now, nearest first. It is lazy, as lines of sight are the dear part."""
    rules, at = game.rules, attacker.at
    weapons = ready_weapons(game, attacker)
    if at is None or not weapons:
        return
    reach = max(weapon.edges_on(attacker.card)[-1] for weapon in weapons) + rules.tolerance
    ranged = [(distance(at, each.at), each) for each in game.in_action(1 - attacker.side) if each.at]
    for apart, target in sorted(ranged, key=lambda pair: pair[0]):
        if apart <= reach and (found := prospect(game, attacker, target, weapons)).aims:
            yield found


def targets_of(game: Known, unit: Unit) -> Targets:
    guns = game.rules.weapons[GUNS]
    bands = guns.bands_on(unit.card) if guns.faces_on(unit.card) else ()
    found = sorted(prospects(game, unit), key=lambda each: each.seen.range if each.seen else float("inf"))

    def mean(target: Unit, band: Band) -> float:
        return float(expected_damage(game.rules, aim_in_game(game, unit, target, guns, band.edge, False, forced=True)))

    by_band = {each.target.name: [mean(each.target, band) for band in bands] for each in found if each.seen is None}
    rows = [_row(game, unit, bands, each) for each in found]
    return Targets(unit.name, bool(ready_weapons(game, unit)), bands, rows, by_band, bool(game.rough))


def sight_data(game: Known, unit: Unit, other: Unit) -> SightData:
    if unit.at is None or other.at is None:
        raise NoPositionToSight(unit=(other if unit.at else unit).name)
    seen = sight_target(game, unit, other)
    return {
        "from": unit.name,
        "to": other.name,
        "clear": seen.sight.blocker is None,
        "blocker": seen.sight.blocker,
        "close": (sight_in_doubt(game, unit, other, seen.sight) if game.rough else seen.sight.close) is not None,
        "range": tidy(seen.range),
        "bearing": None if seen.bearing is None else tidy(seen.bearing),
        "arc": seen.arc,
    }


def look_up_attack(game: Known, unit: Unit, step: Attack) -> Lookup:
    """The shot that she would make. It is refused wherever the attack would be, but for whose go it is."""
    target, weapon, tape = game.unit(step.target), game.weapons[step.weapon], step.tape
    for refusal in attack_refusals(game, unit, target, weapon, tape):
        raise refusal
    lookup = Lookup(game, unit, target, weapon, None, tape.end_on, tape.mod, (), tape.raking)
    if tape.range is None and not (unit.at and target.at):
        return lookup
    seen = sight_target(game, unit, target, tape)
    aim_at(game, unit, target, weapon, seen._replace(bearing=None))
    return lookup._replace(range=seen.range, end_on=seen.end_on)


def _row(game: Game, unit: Unit, bands: tuple[Band, ...], found: Prospect) -> TargetData:
    rules, (target, seen, aims) = game.rules, found
    expected = {weapon: tidy(float(expected_damage(rules, aim))) for weapon, aim in aims.items()}
    band = band_at(rules, bands, seen.range) if seen else None
    return {
        "target": target.name,
        "range": tidy(seen.range) if seen else None,
        "band": band.name if band else None,
        "arc": seen.arc if seen else None,
        "blocker": seen.sight.blocker if seen else None,
        "can_fire": GUNS in aims if seen else None,
        "can_torpedo": TORPEDO in aims if seen else None,
        "expected_damage": expected.get(GUNS),
        "expected_torpedo_damage": expected.get(TORPEDO),
        "expected_by_weapon": expected,
        "sighted": seen.range <= max(range_limits(game, unit, target), default=seen.range) + rules.tolerance
        if seen
        else None,
        "doubts": doubts_of_target(game, unit, target, seen) if seen else [],
    }
