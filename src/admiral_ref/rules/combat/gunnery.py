"""The arithmetic of one shot, with any weapon. Games, look-ups, batches and odds all use it."""

from collections.abc import Iterable
from typing import NamedTuple

from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import GunsSilenced, OutsideArc
from admiral_ref.rules.facts.words import HEAVY, LIGHT, MISS, Severity
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model import plane
from admiral_ref.rules.model.modifiers import Countdowns, Modifier, Situation
from admiral_ref.rules.model.ruleset import Band, Critical, Ruleset, share_of
from admiral_ref.rules.model.state import Card, Game, Unit
from admiral_ref.rules.model.weapons import Weapon

_RANGE_DECIMALS = 6  # to which a modifier's condition sees a range
_LOOK_UP = Situation()
Traits = tuple[int, float, int, Countdowns]


class Aim(NamedTuple):
    """All that is known of a shot before its die is thrown."""

    weapon: Weapon
    faces: int
    base: int  # the battery's strength
    armour: int
    band: Band | None
    modifiers: tuple[Modifier, ...]
    bonus: int  # their sum
    misses_up_to: int = 0  # on the die as it fell
    by_sight: bool = False  # it needs a line of sight, whatever the weapon

    def with_modifiers(self, modifiers: Iterable[Modifier]) -> "Aim":
        """Return the aim with these modifiers in place of its own."""
        modifiers = tuple(modifiers)
        return self._replace(modifiers=modifiers, bonus=sum(each.value for each in modifiers))


class ShotResult(NamedTuple):
    """What one roll of a shot's die does."""

    total: int
    severity: Severity
    damage: int
    critical: bool  # the die calls for one, should the target stay afloat
    bounced: bool = False  # no face of this die can reach the armour


def weapon_refusal(rules: Ruleset, unit: Unit, weapon: Weapon) -> Refusal | None:
    """Return the refusal if the weapon is reloading or silenced. Raise one instead if the unit lacks it."""
    if not weapon.faces_on(unit.card):
        raise weapon.lacking(unit=unit.name)
    for name, phases in unit.timers:
        if name == weapon.reload_timer:
            return weapon.not_ready(unit=unit.name, phases=phases)
        critical = rules.critical_named.get(name)
        if critical and critical.no_guns and weapon.silenced_by_criticals:
            return GunsSilenced(unit=unit.name, critical=name, phases=phases)
    return None


def band_at(rules: Ruleset, bands: tuple[Band, ...], distance: float) -> Band | None:
    for band in bands:
        if distance <= band.edge + rules.tolerance:
            return band
    return None


def take_aim(
    rules: Ruleset,
    attacker: Unit,
    target: Unit,
    weapon: Weapon,
    distance: float,
    end_on: bool,
    mod: int = 0,
    *,
    forced: bool = False,
    allowed: int | None = None,
    situation: Situation = _LOOK_UP,
) -> Aim:
    """Return the shot's aim, with its band and modifiers, or raise a refusal if it is out of range or arc.

    A forced shot beyond the last band counts as in it. `allowed` is the `pair_mask`, for a caller that has it already.
    """
    card = attacker.card
    bands = weapon.bands_on(card)
    band = band_at(rules, bands, distance)
    if forced:
        band = band or (bands[-1] if bands else None)
    else:
        if band is None and distance > (reach := weapon.edges_on(card)[-1]) + rules.tolerance:
            raise weapon.too_far(unit=attacker.name, target=target.name, range=distance, reach=reach)
        if end_on and weapon.side_arcs_only:
            raise OutsideArc(unit=attacker.name, target=target.name)

    faces, index = weapon.faces_on(card), rules.modifier_index
    exact_range = round(distance, _RANGE_DECIMALS) if index.range_spans else 0.0
    mask = index.shot_mask(weapon.modified_as, faces, band.name if band else "", end_on, exact_range)
    if index.asks_the_situation:
        mask &= index.situation_mask(situation)
    modifiers, bonus = index.select(mask & (pair_mask(rules, attacker, target) if allowed is None else allowed), mod)
    misses = weapon.misses_up_to(target)
    return Aim(weapon, faces, weapon.strength_of(attacker), target.card.armour, band, modifiers, bonus, misses)


def aim_in_game(
    game: Game,
    attacker: Unit,
    target: Unit,
    weapon: Weapon,
    distance: float,
    end_on: bool,
    mod: int = 0,
    *,
    forced: bool = False,
    raking: bool = False,
) -> Aim:
    """Return the shot's aim as the game and its modules amend it, or raise a refusal. `raking` is the tape's word."""
    rules = game.rules
    situation = situation_of(game, attacker, target, raking) if rules.modifier_index.asks_the_situation else _LOOK_UP
    if not game.switched_on:
        return take_aim(rules, attacker, target, weapon, distance, end_on, mod, forced=forced, situation=situation)
    if not forced and (refusal := module_refusal(game, attacker, target, weapon)):
        raise refusal
    end_on = end_on and has_arcs(game, attacker)
    aim = take_aim(rules, attacker, target, weapon, distance, end_on, mod, forced=forced, situation=situation)
    if not forced and (refusal := module_refusal(game, attacker, target, weapon, distance)):
        raise refusal
    for module in game.modules_with(Module.amended_aim):
        aim = module.amended_aim(game, attacker, target, aim, distance)
    return aim


def module_refusal(
    game: Game, attacker: Unit, target: Unit | None, weapon: Weapon, cm: float | None = None
) -> Refusal | None:
    """Return the first reason that a module has against the attack. See `Module.attack_refusal`."""
    for module in game.modules_with(Module.attack_refusal):
        if refusal := module.attack_refusal(game, attacker, target, weapon, cm):
            return refusal
    return None


def range_limits(game: Game, attacker: Unit, target: Unit) -> list[float]:
    """List the ranges at which the modules' rulings change. If there are any, no attack reaches beyond the last."""
    modules = game.modules_with(Module.range_limits)
    return sorted(each for module in modules for each in module.range_limits(game, attacker, target)) if modules else []


def range_edges(game: Game, attacker: Unit, target: Unit, weapon: Weapon) -> list[float]:
    """List the far edge of each band, and each module's limit, out to the furthest that the attacker can reach."""
    edges, limits = weapon.edges_on(attacker.card), range_limits(game, attacker, target)
    reach = min(edges[-1], limits[-1]) if limits else edges[-1]
    return sorted(each for each in {*edges, *limits} if each <= reach)


def has_arcs(game: Game, unit: Unit) -> bool:
    """Say whether the unit has arcs of fire. If not, every bearing is in her side arcs."""
    return not any(module.fires_all_round(unit) for module in game.modules_with(Module.fires_all_round))


def outside_side_arcs(rules: Ruleset, relative: float) -> bool:
    return plane.off_the_beam(relative) > rules.side_arc / 2 + rules.tolerance


def situation_of(game: Game, attacker: Unit, target: Unit, raking: bool) -> Situation:
    """Return what modifiers may ask about this attack, such as who has turned and how often the target was fired at."""

    def turned_in_last_move(unit: Unit) -> bool:
        turn_of_last_move = game.turn if unit.acted else game.turn - 1
        return turn_of_last_move > 0 and unit.tally.turned_in == turn_of_last_move

    if attacker.at and target.at and not raking:
        on_one_point = plane.distance(attacker.at, target.at) <= game.rules.tolerance
        raking = on_one_point or outside_side_arcs(game.rules, plane.relative_bearing(target.at, attacker.at))
    return Situation(
        raking and has_arcs(game, target),
        (target.name, game.turn - 1) in attacker.tally.aimed_at,
        target.tally.times_fired_at if target.tally.fired_at_in == game.turn else 0,
        turned_in_last_move(attacker),
        turned_in_last_move(target),
    )


def changes_of_aim(rules: Ruleset, weapon: Weapon, card: Card) -> list[float]:
    """List the ranges just beyond which a band or a modifier may change the aim. The last is the weapon's reach."""
    edges = weapon.edges_on(card)
    spans = rules.modifier_index.range_spans
    by_modifier = (each for low, high in spans for each in (low - 10**-_RANGE_DECIMALS, high))
    return sorted({*edges, *(each for each in by_modifier if 0 < each < edges[-1])})


def pair_mask(rules: Ruleset, attacker: Unit, target: Unit) -> int:
    """Return a bit for each modifier that the state of these two units allows, whatever the range and arc."""
    mask = rules.modifier_index.unit_mask
    return mask("attacker", attacker.speed, *traits_of(attacker)) & mask("target", target.speed, *traits_of(target))


def traits_of(unit: Unit) -> Traits:
    """Return all that a modifier can ask about the unit but her speed: category, share of hull, armour and states."""
    return unit.card.category, unit.hull / unit.card.hull, unit.card.armour, unit.timers + unit.markers


def end_on_unless_told(rules: Ruleset, distance: float, told: bool | None) -> bool:
    """Say whether a target counts as end-on: as told, or else only at range zero."""
    return distance <= rules.tolerance if told is None else told


def shot_result(rules: Ruleset, aim: Aim, roll: int) -> ShotResult:
    """Work out the total, severity and damage of a shot with that roll, and whether it calls for a critical."""
    weapon, total = aim.weapon, _shot_total(aim, roll)
    if roll <= aim.misses_up_to or (weapon.miss_at is not None and roll + aim.bonus <= weapon.miss_at):
        return ShotResult(total, MISS, 0, False)
    if not weapon.meets_armour:
        damage = max(total, weapon.least_damage)
    elif against_armour(rules, aim, roll) >= aim.armour:
        damage = _damage_for_total(rules, total, HEAVY)
    elif rules.bounce_damage is not None and aim.faces < aim.armour:
        return ShotResult(total, LIGHT, rules.bounce_damage, False, True)
    else:
        return ShotResult(total, LIGHT, _damage_for_total(rules, total, LIGHT), False)
    critical = weapon.rolls_criticals and roll >= (weapon.critical_from or rules.critical_from[aim.faces])
    return ShotResult(total, HEAVY, damage, critical)


def against_armour(rules: Ruleset, aim: Aim, roll: int) -> int:
    """Return the figure that is held against the target's armour, to tell a heavy hit from a light one."""
    if rules.severity_from == "die":
        return roll
    return roll + aim.bonus if rules.severity_from == "modified" else _shot_total(aim, roll)


def calls_for_critical(hit: ShotResult, target: Unit) -> bool:
    return hit.critical and hit.damage < target.hull


def critical_name(weapon: Weapon, severity: Severity, rolled: Critical | None) -> str | None:
    """Return the name under which a shot's critical is reported, or None if it has none."""
    if rolled:
        return rolled.name
    return None if severity == MISS else weapon.special_critical


def _shot_total(aim: Aim, roll: int) -> int:
    formula = aim.weapon.formula
    if formula == "add":
        return aim.base + roll + aim.bonus
    return aim.base * roll + aim.bonus if formula == "multiply" else aim.base * (roll + aim.bonus)


def _damage_for_total(rules: Ruleset, total: int, severity: Severity) -> int:
    if total <= 0:
        return 0
    if table := rules.damage_table:
        row = next((row for row in table if total <= row.up_to), table[-1])
        return row.heavy if severity == HEAVY else row.light
    return share_of(total, rules.heavy_share if severity == HEAVY else rules.light_share, "up")
