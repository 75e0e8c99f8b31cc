"""The answers to the questions `targets`, `los` and `odds`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.odds import expected_damage
from admiral_ref.analysis.options import AttackOptions, Prospect
from admiral_ref.rules.combat.attacks import aim_at, attack_refusals
from admiral_ref.rules.combat.doubts import doubts_of_target
from admiral_ref.rules.combat.gunnery import band_at, range_limits
from admiral_ref.rules.combat.results import Aim
from admiral_ref.rules.combat.sight import sight_in_doubt
from admiral_ref.rules.combat.sighting import sight_target
from admiral_ref.rules.facts.combat import NoPositionToSight
from admiral_ref.rules.facts.words import GUNS, TORPEDO
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.plane import tidy
from admiral_ref.rules.model.ruleset import Band
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.orders import Attack
from admiral_ref.rules.turn.sequence import open_activation

if TYPE_CHECKING:
    from admiral_ref.json_shapes import SightData, TargetData


class Targets(NamedTuple):
    unit: str
    ready: bool  # some weapon is
    bands: tuple[Band, ...]  # of her guns
    rows: list[TargetData]  # nearest first
    rough: bool


def targets_of(game: Known, unit: Unit) -> Targets:
    """Answer `targets`: how each enemy lies from the unit, and what her weapons would do to it on her go."""
    game, unit = _on_her_go(game, unit)
    options, guns = AttackOptions(game, unit), game.rules.weapons[GUNS]
    bands = options.bands_of(guns) if guns.faces_on(unit.card) else ()
    found = sorted(options.prospects(), key=lambda each: each.seen.range if each.seen else float("inf"))
    rows = [_target_data(game, unit, each) for each in found]
    return Targets(unit.name, bool(options.ready), bands, rows, bool(game.rough))


def _on_her_go(game: Known, unit: Unit) -> tuple[Known, Unit]:
    """Return the game and the unit as they would be once her card is turned, which ends such states as evasion."""
    if unit.acted:
        return game, unit
    draft = Draft(game, DiceSource(roll=False))
    open_activation(draft, unit)
    return Known(draft.game), draft.active


def sight_data(game: Known, unit: Unit, other: Unit) -> SightData:
    """Answer `los`: whether one unit sees the other, at what range and bearing. Refuse if either has no position."""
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
    """Return the shot that the unit would make, for `odds`. Refuse it as `fire` would, but not for whose go it is."""
    game, unit = _on_her_go(game, unit)
    target, weapon, tape = game.unit(step.target), game.weapons[step.weapon], step.tape
    for refusal in attack_refusals(game, unit, target, weapon, tape):
        raise refusal
    lookup = Lookup(game, unit, target, weapon, None, tape.end_on, tape.mod, (), tape.raking, tape.quarter)
    if tape.range is None and not (unit.at and target.at):
        return lookup
    seen = sight_target(game, unit, target, tape)
    aim_at(game, unit, target, weapon, seen._replace(bearing=None))
    return lookup._replace(range=seen.range, end_on=seen.end_on, quarter=seen.quarter)


def _target_data(game: Game, unit: Unit, found: Prospect) -> TargetData:
    """Return one target's row of JSON. Its range, arc and the like are None if she could not be measured."""

    def mean_damage(aim: Aim) -> float:
        return tidy(float(expected_damage(rules, aim)))

    rules, (target, seen, aims, by_range) = game.rules, found
    expected, guns = {weapon: mean_damage(aim) for weapon, aim in aims.items()}, rules.weapons[GUNS]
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
                {"up_to": cm, "band": aim.band.name if aim.band else None, "expected_damage": mean_damage(aim)}
                for cm, aim in ranged.items()
            ]
            for weapon, ranged in by_range.items()
        },
        "sighted": seen.range <= max(range_limits(game, unit, target), default=seen.range) + rules.tolerance
        if seen
        else None,
        "doubts": doubts_of_target(game, unit, target, seen) if seen else [],
    }
