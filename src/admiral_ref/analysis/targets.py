"""Whom a unit can hit: the answers to `targets`, `los` and `odds`.

It asks the functions that `fire` asks, so the two cannot disagree.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.odds import expected_damage
from admiral_ref.rules.combat.attacks import aim_at, attack_refusals, ready_weapons
from admiral_ref.rules.combat.doubts import doubts_of_target
from admiral_ref.rules.combat.gunnery import Aim, aim_in_game, band_at, range_edges, range_limits
from admiral_ref.rules.combat.sight import sight_in_doubt
from admiral_ref.rules.combat.sighting import Sighting, sight_target
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import NoPositionToSight
from admiral_ref.rules.facts.words import GUNS, TORPEDO, WeaponName
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.plane import distance, tidy
from admiral_ref.rules.model.ruleset import Band
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.orders import Attack
from admiral_ref.rules.turn.sequence import open_activation

if TYPE_CHECKING:
    from admiral_ref.json_shapes import SightData, TargetData


class Prospect(NamedTuple):
    """The attacks that a unit may make on one enemy now."""

    target: Unit
    seen: Sighting | None  # None where the tape must say
    aims: dict[WeaponName, Aim]  # by the positions
    by_range: dict[WeaponName, dict[float, Aim]]  # on the tape: in a side arc, up to each of these ranges

    def allows(self, weapon: WeaponName) -> bool:
        return weapon in self.aims or weapon in self.by_range


class Targets(NamedTuple):
    unit: str
    ready: bool  # some weapon is
    bands: tuple[Band, ...]  # of her guns
    rows: list[TargetData]  # nearest first
    rough: bool


def prospect(game: Game, attacker: Unit, target: Unit, weapons: list[Weapon]) -> Prospect:
    found = Prospect(target, sight_target(game, attacker, target) if attacker.at and target.at else None, {}, {})
    for weapon in weapons:
        with suppress(Refusal):
            if found.seen:
                found.aims[weapon.name] = aim_at(game, attacker, target, weapon, found.seen)
            else:
                edges = range_edges(game, attacker, target, weapon)
                found.by_range[weapon.name] = {
                    cm: aim_in_game(game, attacker, target, weapon, cm, end_on=False) for cm in edges
                }
    return found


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


def furthest_reach(game: Game, unit: Unit, weapon: Weapon) -> float:
    """Return the greatest range at which she could attack some enemy with that weapon."""
    reaches = (range_edges(game, unit, target, weapon)[-1] for target in game.in_action(1 - unit.side))
    return max(reaches, default=weapon.edges_on(unit.card)[-1])


def bands_in_reach(game: Game, unit: Unit, weapon: Weapon) -> tuple[Band, ...]:
    """Return the weapon's range bands, cut off where she can attack nobody."""
    reach, bands = furthest_reach(game, unit, weapon), weapon.bands_on(unit.card)
    last = next((number for number, band in enumerate(bands) if band.edge >= reach), None)
    return bands if last is None else (*bands[:last], bands[last]._replace(edge=reach))


def targets_of(game: Known, unit: Unit) -> Targets:
    game, unit = _on_her_go(game, unit)
    guns = game.rules.weapons[GUNS]
    bands = bands_in_reach(game, unit, guns) if guns.faces_on(unit.card) else ()
    found = sorted(prospects(game, unit), key=lambda each: each.seen.range if each.seen else float("inf"))
    rows = [_row(game, unit, each) for each in found]
    return Targets(unit.name, bool(ready_weapons(game, unit)), bands, rows, bool(game.rough))


def _on_her_go(game: Known, unit: Unit) -> tuple[Known, Unit]:
    """Turn her card if she has yet to act, since that ends her evasion and what she did last turn."""
    if unit.acted:
        return game, unit
    draft = Draft(game, DiceSource(roll=False))
    open_activation(draft, unit)
    return Known(draft.game), draft.active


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
    game, unit = _on_her_go(game, unit)
    target, weapon, tape = game.unit(step.target), game.weapons[step.weapon], step.tape
    for refusal in attack_refusals(game, unit, target, weapon, tape):
        raise refusal
    lookup = Lookup(game, unit, target, weapon, None, tape.end_on, tape.mod, (), tape.raking)
    if tape.range is None and not (unit.at and target.at):
        return lookup
    seen = sight_target(game, unit, target, tape)
    aim_at(game, unit, target, weapon, seen._replace(bearing=None))
    return lookup._replace(range=seen.range, end_on=seen.end_on)


def _row(game: Game, unit: Unit, found: Prospect) -> TargetData:
    def mean(aim: Aim) -> float:
        return tidy(float(expected_damage(rules, aim)))

    rules, (target, seen, aims, by_range) = game.rules, found
    expected, guns = {weapon: mean(aim) for weapon, aim in aims.items()}, rules.weapons[GUNS]
    band = band_at(rules, guns.bands_on(unit.card), seen.range) if seen and guns.faces_on(unit.card) else None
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
        "expected_by_range": {
            weapon: [
                {"up_to": cm, "band": aim.band.name if aim.band else None, "expected_damage": mean(aim)}
                for cm, aim in ranged.items()
            ]
            for weapon, ranged in by_range.items()
        },
        "sighted": seen.range <= max(range_limits(game, unit, target), default=seen.range) + rules.tolerance
        if seen
        else None,
        "doubts": doubts_of_target(game, unit, target, seen) if seen else [],
    }
