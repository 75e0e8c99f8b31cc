"""One shot from its die to the target's new state, with the facts that explain it."""

from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from admiral_ref.rules.combat.damage import Damage, inflict, suffer_critical, take_damage_steps
from admiral_ref.rules.combat.marks import house_values, users_values
from admiral_ref.rules.combat.results import Aim, ShotResult, against_armour, critical_name, shot_result
from admiral_ref.rules.facts.combat import Aimed, CriticalHit, CritUnused, NoCritical, Shot
from admiral_ref.rules.facts.formulas import PartlyOurs
from admiral_ref.rules.facts.words import AFLOAT, MISS, Assumption
from admiral_ref.rules.machinery.dice import checked_roll
from admiral_ref.rules.machinery.draft import DieMissing, Draft, Thrown
from admiral_ref.rules.model.ruleset import Critical
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon


class ShotGeometry(NamedTuple):
    """The range, arc and bearing of a shot, as its fact records them."""

    range: float | None
    end_on: bool
    bearing: float | None = None
    assumed: tuple[Assumption, ...] = ()


def shoot(
    draft: Draft, attacker: Unit, target: Unit, aim: Aim, geometry: ShotGeometry, roll: int | None, crit: int | None
) -> tuple[int | None, int | None]:
    """Throw the shot's dice, apply its damage and say it. Return its die and its critical's, or None for either."""
    rules, weapon = draft.rules, aim.weapon
    if crit is not None and roll is None:
        # Whether a line is refused must not hang on a die that is still to be thrown.
        checked_roll(crit, rules.critical_dice)
    thrown = draft.throw(roll, Dice(1, aim.faces), attacker.name, weapon.name)
    if thrown is None:
        return None, crit
    # The ruling opens with the shot, though its critical is known only once the hit has left her afloat.
    opening = len(draft.facts)
    try:
        hit = shot_result(rules, aim, thrown.value, partial(draft.work, owner=attacker.name))
    except DieMissing:
        return thrown.value, crit
    second, critical = land_hit(draft, attacker, target, weapon, hit, crit)

    aimed = describe_aim(draft.game, attacker, target, aim, geometry.range, geometry.end_on, geometry.bearing, hit)
    towers = None
    if attacker.at and target.at and not draft.brief:
        towers = [round(each, 2) for each in (*attacker.at[:2], *target.at[:2])]
    shot = Shot(
        **aimed.figures,
        assumed=geometry.assumed,
        line=towers,
        roll=thrown.value,
        total=hit.total,
        tested=against_armour(rules, aim, thrown.value, hit.total),
        severity=hit.severity,
        damage=hit.damage,
        bounced=hit.bounced,
        rolled=thrown.rolled,
        critical=critical_name(weapon, hit.severity, critical),
        crit=second.value if second else None,
    )
    draft.facts.insert(opening, shot)
    if crit is not None and not second:
        draft.say(CritUnused(crit=crit))
    return thrown.value, second.value if second else crit


def land_hit(
    draft: Draft, attacker: Unit, target: Unit, weapon: Weapon, hit: ShotResult, crit: int | None
) -> tuple[Thrown | None, Critical | None]:
    """Apply a shot's damage and any critical to the target. Return the critical's die and what it gave, if any."""
    if hit.severity == MISS:
        return None, None
    struck = inflict(draft, target, Damage(hit.damage, weapon.slows, None, hit.severity, hit.critical))
    if not hit.critical or struck.status != AFLOAT:
        return None, None
    rules = draft.rules
    if (second := draft.throw(crit, rules.critical_dice, attacker.name, "critical")) is None:
        return None, None
    critical = rules.critical_rolled.get(second.value)
    _rule_the_critical(draft, struck, critical, second, hit.damage)
    if rules.damage_steps:
        take_damage_steps(draft, draft.game.unit(target.name), hit.damage)
    return second, critical


def describe_aim(
    game: Game,
    attacker: Unit,
    target: Unit,
    aim: Aim,
    distance: float | None,
    end_on: bool,
    bearing: float | None = None,
    hit: ShotResult | None = None,
) -> Aimed:
    """Return the fact that describes a shot before its die is thrown. With its `hit`, it marks only the steps taken."""
    rules, weapon = game.rules, aim.weapon
    rare: dict[str, Any] = {"misses_up_to": aim.misses_up_to, "ours": house_values(game, attacker, target, aim, hit)}
    if weapon.formulas:
        rare["steps"] = [(name, each.text) for name, each in weapon.steps._asdict().items() if each]
        figures = zip(weapon.formulas.step_names, aim.figures, strict=True)
        rare["known"] = [
            (name, each.as_integer_ratio() if isinstance(each, Fraction) else each) for name, each in figures
        ]
    return Aimed(
        attacker=attacker.name,
        target=target.name,
        weapon=aim.weapon.name,
        die=f"d{aim.faces}",
        band=aim.band.name if aim.band else None,
        base=aim.base,
        armour=aim.armour,
        formula=aim.weapon.formula,
        modifiers=[(each.name, each.value, *each.provenance) for each in aim.modifiers],
        yours=users_values(rules, attacker, target, aim),
        range=distance,
        end_on=end_on,
        bearing=bearing,
        **{name: each for name, each in rare.items() if each},
    )


def _rule_the_critical(draft: Draft, unit: Unit, critical: Critical | None, thrown: Thrown, damage: int) -> None:
    """Say what the critical's die gave, and apply any critical to the unit."""
    die, (roll, rolled) = draft.rules.critical_dice.label, thrown
    draft.credit("critical_dice")
    if critical is None:
        draft.say(NoCritical(die=die, roll=roll, rolled=rolled))
        return
    name, provenance = critical.name, critical.provenance
    draft.say(CriticalHit(unit=unit.name, critical=name, provenance=provenance, die=die, roll=roll, rolled=rolled))
    if critical.still_ours:
        draft.say(PartlyOurs(effects=critical.still_ours))
    suffer_critical(draft, unit, critical, damage)
