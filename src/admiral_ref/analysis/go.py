"""The active ship's go, as her page leads through it: her tracks, her targets, and why she cannot attack some."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.optional_rules import Night, crossings, night_of, radar_of
from admiral_ref.analysis.options import Options, TargetChoice
from admiral_ref.analysis.standing import owners_notes
from admiral_ref.analysis.tracks import Track, tracks_of
from admiral_ref.referee.view import LogLine, View
from admiral_ref.rules.combat.attacks import aim_at, spent_refusal
from admiral_ref.rules.combat.gunnery import module_refusal, weapon_refusal
from admiral_ref.rules.combat.sighting import Sighting, sight_target
from admiral_ref.rules.facts.base import DieRoll, Fact, Refusal
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.facts.movement import Measured, MeasuredRoughly
from admiral_ref.rules.facts.words import WeaponName
from admiral_ref.rules.machinery.commands import LateDice
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.movement.legs import is_a_leg
from admiral_ref.rules.orders import Step

_LONGEST_GO = 40  # lines


class Target(NamedTuple):
    unit: Unit
    seen: Sighting | None
    choice: TargetChoice | None  # None if no weapon that is ready may be aimed at her at all
    refusals: dict[WeaponName, Refusal]  # why each ready weapon cannot reach her


class GivenPoint(NamedTuple):
    """The position that was entered in this go, which entering another corrects."""

    line: int
    before: Unit
    is_last: bool  # nothing has followed it, and it threw no die


class Go(NamedTuple):
    options: Options
    notes: list[Fact]  # what an owner's ruleset adds to her card
    may_move: bool
    has_begun: bool
    tracks: list[Track]
    given_point: GivenPoint | None
    targets: list[Target]  # nearest first
    unready: dict[WeaponName, Refusal]  # the weapons that she carries and cannot use now
    steps: list[Step]
    crossings: list[tuple[str | None, Step]]
    night: Night | None
    radar: float


def go_of(view: View) -> Go:
    """Gather all that the active ship's page offers."""
    game = view.game
    assert game.activation
    options, activation = Options(game, game.activation), game.activation
    unit, choices = options.unit, {each.prospect.target.name: each for each in options.target_choices()}
    targets = [_target(game, options, each, choices.get(each.name)) for each in options.enemies if options.ready]
    lines = [each for each in view.log(_LONGEST_GO) if each.turn == game.turn]
    may_move = options.is_mobile and is_a_leg(game.rules, options.cm_left)
    return Go(
        options,
        owners_notes(game, unit),
        may_move and not activation.measured,
        activation.under_way or activation.speed_changed,
        tracks_of(game),
        _given_point(view, options, lines) if activation.measured else None,
        sorted(targets, key=lambda each: each.seen.range if each.seen else float("inf")),
        _unready_weapons(game, unit, options.ready),
        [step for step in options.other_steps() if not isinstance(step, LateDice)],
        crossings(game, unit, [fact for line in lines for fact in line.facts]) if options.is_mobile else [],
        night_of(game),
        radar_of(unit),
    )


def _has_a_die(facts: Sequence[Fact]) -> bool:
    return any(isinstance(each, DieRoll | Shot) for each in facts)


def _given_point(view: View, options: Options, lines: list[LogLine]) -> GivenPoint | None:
    """Find the line of her last point. Return None if that was on her way, where she fired with some move left."""

    def is_not_her_point(line: LogLine) -> bool:
        points = (each for each in line.facts if isinstance(each, Measured | MeasuredRoughly))
        return all(each.unit != options.unit.name for each in points)

    later = list(takewhile(is_not_her_point, reversed(lines)))
    if len(later) == len(lines) or _has_a_die((line := lines[-1 - len(later)]).facts):
        return None
    if later and options.cm_left > options.unit.card.length / 2:
        return None
    return GivenPoint(line.number, view.game_after(line.number - 1).unit(options.unit.name), not later)


def _target(game: Known, options: Options, target: Unit, choice: TargetChoice | None) -> Target:
    unit = options.unit
    seen = choice.prospect.seen if choice else sight_target(game, unit, target) if unit.at and target.at else None
    usable = [each.weapon for each in choice.attacks if each.odds] if choice else []
    refusals = {
        weapon.name: refusal
        for weapon in options.ready
        if weapon not in usable and (refusal := _attack_refusal(game, unit, target, weapon, seen))
    }
    return Target(target, seen, choice, refusals)


def _attack_refusal(game: Game, unit: Unit, target: Unit, weapon: Weapon, seen: Sighting | None) -> Refusal | None:
    """Return what forbids the attack, by our positions or on the tape at every range, or None if nothing does."""
    try:
        if seen:
            aim_at(game, unit, target, weapon, seen)
        else:
            Lookup(game, unit, target, weapon).aims_by_range()
    except Refusal as refusal:
        return refusal
    return module_refusal(game, unit, target, weapon)


def _unready_weapons(game: Game, unit: Unit, ready: list[Weapon]) -> dict[WeaponName, Refusal]:
    """Say why she cannot use each weapon that she carries, unless it is only that she has made her attack."""
    return {
        name: refusal
        for name, weapon in game.weapons.items()
        if weapon.faces_on(unit.card) and weapon not in ready and not spent_refusal(game, unit, name)
        if (refusal := weapon_refusal(game.rules, unit, weapon) or module_refusal(game, unit, None, weapon))
    }
