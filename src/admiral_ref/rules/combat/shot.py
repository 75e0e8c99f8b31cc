"""One shot from its die to the target's new state, with the facts that explain it."""

from typing import NamedTuple

from admiral_ref.rules.combat.damage import Damage, inflict, suffer_critical
from admiral_ref.rules.combat.gunnery import Aim, against_armour, critical_name, shot_result
from admiral_ref.rules.facts.combat import Aimed, CriticalHit, CritUnused, NoCritical, OwnValue, Shot
from admiral_ref.rules.facts.words import AFLOAT, MISS, Assumption
from admiral_ref.rules.machinery.dice import checked_roll
from admiral_ref.rules.machinery.draft import Draft, Thrown
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Unit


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
    hit = shot_result(rules, aim, thrown.value)
    # The ruling opens with the shot, though its critical is known only once the hit has left her afloat.
    opening, second, struck = len(draft.facts), None, target
    if hit.severity != MISS:
        struck = inflict(draft, target, Damage(hit.damage, weapon.slows, hit=hit.severity))
    if hit.critical and struck.status == AFLOAT:
        second = draft.throw(crit, rules.critical_dice, attacker.name, "critical")
    critical = rules.critical_rolled.get(second.value) if second else None

    towers = [round(each, 2) for each in (*attacker.at[:2], *target.at[:2])] if attacker.at and target.at else None
    shot = Shot(
        **describe_aim(rules, attacker, target, aim, geometry.range, geometry.end_on, geometry.bearing).figures,
        assumed=geometry.assumed,
        line=towers,
        roll=thrown.value,
        total=hit.total,
        tested=against_armour(rules, aim, thrown.value),
        severity=hit.severity,
        damage=hit.damage,
        bounced=hit.bounced,
        rolled=thrown.rolled,
        critical=critical_name(weapon, hit.severity, critical),
        crit=second.value if second else None,
    )
    draft.facts.insert(opening, shot)
    if second:
        _rule_the_critical(draft, struck, critical, second, hit.damage)
    elif crit is not None:
        draft.say(CritUnused(crit=crit))
    return thrown.value, second.value if second else crit


def describe_aim(
    rules: Ruleset,
    attacker: Unit,
    target: Unit,
    aim: Aim,
    distance: float | None,
    end_on: bool,
    bearing: float | None = None,
) -> Aimed:
    """Return the fact that describes a shot before its die is thrown."""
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
        yours=_users_values(rules, attacker, target, aim),
        range=distance,
        end_on=end_on,
        bearing=bearing,
        **({"misses_up_to": aim.misses_up_to} if aim.misses_up_to else {}),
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
    suffer_critical(draft, unit, critical, damage)


def _users_values(rules: Ruleset, attacker: Unit, target: Unit, aim: Aim) -> list[OwnValue]:
    """List the user's own values that bear on a shot, other than modifiers, which carry their own provenance."""
    weapon = aim.weapon
    settings = list(weapon.settings)
    if not weapon.from_above:
        settings.append("side_arc")
    if weapon.rolls_criticals and not weapon.critical_from:
        settings.append(f"critical_from.d{aim.faces}")
    used = [("", name, rules.provenance_of(name)) for name in settings]
    if aim.band:
        used.append(("", "bands", aim.band.provenance))
    for unit, names in ((attacker, weapon.card_values), (target, ("armour", "hull"))):
        used += [(unit.name, name, unit.card.provenance(name)) for name in names if unit.card.sources]
    return [(owner, name, source) for owner, name, (kind, source) in used if kind == "user"]
