"""The arithmetic of one shot, guns or torpedoes. Games, look-ups, batches and odds all use it."""

from typing import NamedTuple

from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.modifiers import Countdowns, Modifier
from admiral_ref.rules.ruleset import GUNS, RELOAD, TORPEDO, Band, Critical, Ruleset, share_of
from admiral_ref.rules.state import Card, Unit

MISS, LIGHT, HEAVY = "miss", "light", "heavy"
Traits = tuple[int, float, int, Countdowns]


class Aim(NamedTuple):
    """All that is known of a shot before its die is thrown."""

    weapon: str
    faces: int
    base: int  # the coefficient, or the card's torpedo value
    armour: int
    band: Band | None
    modifiers: tuple[Modifier, ...]
    bonus: int  # their sum


class Strike(NamedTuple):
    total: int
    severity: str
    damage: int
    critical: bool  # the die calls for one, should the target stay afloat
    bounced: bool = False  # no face of this die can reach the armour


def bands_of(rules: Ruleset, card: Card) -> tuple[Band, ...]:
    return card.bands or rules.bands.get(card.die, ())


def weapon_refusal(rules: Ruleset, unit: Unit, weapon: str) -> Refusal | None:
    """Why she cannot use that weapon for the present. A weapon that she lacks is raised instead."""
    if weapon == TORPEDO:
        if not unit.card.torpedo:
            raise Refusal("no_torpedoes", unit=unit.name)
        if phases := unit.timer(RELOAD):
            return Refusal("reloading", unit=unit.name, phases=phases)
        return None
    if not unit.card.die:
        raise Refusal("no_guns", unit=unit.name)
    for name, phases in unit.timers:
        critical = rules.critical_named.get(name)
        if critical and critical.no_guns:
            return Refusal("no_guns.critical", unit=unit.name, critical=name, phases=phases)
    return None


def take_aim(
    rules: Ruleset,
    attacker: Unit,
    target: Unit,
    weapon: str,
    distance: float,
    end_on: bool,
    mod: int = 0,
    *,
    forced: bool = False,
    allowed: int | None = None,
) -> Aim:
    """Find the band and the modifiers. Forced, a shot beyond the last band counts as in it.

    `allowed` is the `pair_mask`, for a caller that has it already.
    """
    own, other = attacker.card, target.card
    band = None
    if weapon == GUNS:
        faces, base = own.die, attacker.coefficient
        for band in bands_of(rules, own):
            if distance <= band.edge + rules.tolerance:
                break
        reach = band.edge if band else 0.0
    else:
        faces, base, reach = rules.torpedo_die, own.torpedo, rules.torpedo_range
    if not forced:
        if distance > reach + rules.tolerance:
            key = "out_of_range" if weapon == GUNS else "out_of_range.torpedo"
            raise Refusal(key, unit=attacker.name, target=target.name, range=distance, reach=reach)
        if end_on and weapon == TORPEDO:
            raise Refusal("outside_arc", unit=attacker.name, target=target.name)

    index = rules.modifier_index
    exact_range = round(distance, 6) if index.tests_range else 0.0
    mask = index.shot_mask(weapon, faces, band.name if band else "", end_on, exact_range)
    modifiers, bonus = index.select(mask & (pair_mask(rules, attacker, target) if allowed is None else allowed), mod)
    return Aim(weapon, faces, base, other.armour, band, modifiers, bonus)


def pair_mask(rules: Ruleset, attacker: Unit, target: Unit) -> int:
    """The modifiers that the state of these two units allows, whatever the range and arc."""
    mask = rules.modifier_index.unit_mask
    return mask("attacker", attacker.speed, *traits_of(attacker)) & mask("target", target.speed, *traits_of(target))


def traits_of(unit: Unit) -> Traits:
    """All that a modifier can ask about her, but her speed."""
    return unit.card.category, unit.hull / unit.card.hull, unit.card.armour, unit.timers + unit.markers


def end_on_unless_told(rules: Ruleset, distance: float, told: bool | None) -> bool:
    """With nothing but a range to go on, a target is on the beam, except at range zero."""
    return distance <= rules.tolerance if told is None else told


def strike(rules: Ruleset, aim: Aim, roll: int) -> Strike:
    modified = roll + aim.bonus
    if aim.weapon == TORPEDO:
        total = aim.base + modified
        if rules.torpedo_miss_at is not None and modified <= rules.torpedo_miss_at:
            return Strike(total, MISS, 0, False)
        return Strike(total, HEAVY, max(total, rules.torpedo_least_damage), False)

    total = _total(rules, aim, roll)
    if rules.miss_at is not None and modified <= rules.miss_at:
        return Strike(total, MISS, 0, False)
    if against_armour(rules, aim, roll) >= aim.armour:
        return Strike(total, HEAVY, _damage(rules, total, HEAVY), roll >= rules.critical_from[aim.faces])
    if rules.bounce_damage is not None and aim.faces < aim.armour:
        return Strike(total, LIGHT, rules.bounce_damage, False, True)
    return Strike(total, LIGHT, _damage(rules, total, LIGHT), False)


def against_armour(rules: Ruleset, aim: Aim, roll: int) -> int:
    """The figure that is held against the target's armour."""
    if rules.severity_from == "die":
        return roll
    return roll + aim.bonus if rules.severity_from == "modified" else _total(rules, aim, roll)


def calls_for_critical(hit: Strike, target: Unit) -> bool:
    return hit.critical and hit.damage < target.hull


def critical_damage(critical: Critical, damage: int, hull: int) -> int:
    """The hull that a critical takes at once, after a hit of this damage on a card of this hull."""
    return hull if critical.wreck else critical.lose_hull + critical.repeat_damage * damage


def _total(rules: Ruleset, aim: Aim, roll: int) -> int:
    if rules.total == "add":
        return aim.base + roll + aim.bonus
    return aim.base * roll + aim.bonus if rules.total == "multiply" else aim.base * (roll + aim.bonus)


def _damage(rules: Ruleset, total: int, severity: str) -> int:
    if total <= 0:
        return 0
    if table := rules.damage_table:
        row = next((row for row in table if total <= row.up_to), table[-1])
        return row.heavy if severity == HEAVY else row.light
    return share_of(total, rules.heavy_share if severity == HEAVY else rules.light_share, "up")
