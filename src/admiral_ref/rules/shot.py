"""One shot from its die to the target's new state, with the facts that explain it."""

from typing import Any

from admiral_ref.rules.damage import lose_hull, suffer_critical, suffer_torpedo
from admiral_ref.rules.dice import as_fallen
from admiral_ref.rules.draft import Draft
from admiral_ref.rules.gunnery import MISS, Aim, Strike, against_armour, calls_for_critical, strike
from admiral_ref.rules.ruleset import GUNS, TORPEDO, Dice, Ruleset
from admiral_ref.rules.state import Unit

_SETTINGS_USED = {
    GUNS: ("total", "severity_from", "miss_at", "heavy_share", "light_share", "bounce_damage", "damage_table"),
    TORPEDO: ("torpedo_range", "torpedo_die", "torpedo_miss_at", "torpedo_least_damage"),
}


def shoot(
    draft: Draft, attacker: Unit, target: Unit, aim: Aim, roll: int | None, crit: int | None, **setting: Any
) -> tuple[int | None, int | None]:
    """Resolve the shot and return its dice. `setting` holds the range and the arc, for the record."""
    rules = draft.rules
    if crit is not None and roll is None:
        # Whether a line is refused must not hang on a die that is still to be thrown.
        as_fallen(crit, rules.critical_dice)
    thrown = draft.throw(roll, Dice(1, aim.faces), attacker.name, aim.weapon)
    if thrown is None:
        return None, crit
    hit = strike(rules, aim, thrown.value)
    second = None
    if calls_for_critical(hit, target):
        second = draft.throw(crit, rules.critical_dice, attacker.name, "critical")
    critical = rules.critical_rolled.get(second.value) if second else None
    torpedoed = aim.weapon == TORPEDO and hit.severity != MISS

    draft.say(
        "shot",
        **describe_aim(rules, attacker, target, aim),
        **setting,
        **describe_strike(rules, aim, thrown.value, hit),
        rolled=thrown.rolled,
        critical=critical.name if critical else TORPEDO if torpedoed else None,
        crit=second.value if second else None,
    )
    if torpedoed:
        target = suffer_torpedo(draft, target)
    if hit.severity != MISS:
        target = lose_hull(draft, target, hit.damage)
    if second:
        suffer_critical(draft, target, critical, second, hit.damage)
    elif crit is not None:
        draft.say("crit_unused", crit=crit)
    return thrown.value, second.value if second else crit


def describe_aim(rules: Ruleset, attacker: Unit, target: Unit, aim: Aim) -> dict[str, Any]:
    return {
        "attacker": attacker.name,
        "target": target.name,
        "weapon": aim.weapon,
        "die": f"d{aim.faces}",
        "band": aim.band.name if aim.band else None,
        "base": aim.base,
        "armour": aim.armour,
        "formula": rules.total if aim.weapon == GUNS else "add",
        "modifiers": [[each.name, each.value, *each.mark] for each in aim.modifiers],
        "yours": _users_values(rules, attacker, target, aim),
    }


def describe_strike(rules: Ruleset, aim: Aim, roll: int, hit: Strike) -> dict[str, Any]:
    return {
        "roll": roll,
        "total": hit.total,
        "tested": against_armour(rules, aim, roll),
        "severity": hit.severity,
        "damage": hit.damage,
        "bounced": hit.bounced,
    }


def _users_values(rules: Ruleset, attacker: Unit, target: Unit, aim: Aim) -> list[list[str]]:
    """The user's own values that bear on a shot, as [owner, name, source]. Modifiers carry their own marks."""
    guns = aim.weapon == GUNS
    settings = (*_SETTINGS_USED[aim.weapon], "side_arc", *([f"critical_from.d{aim.faces}"] if guns else []))
    marks = [("", name, rules.marks[name]) for name in settings]
    if aim.band:
        marks.append(("", "bands", aim.band.mark))
    fields = (attacker, ("coefficient", "die") if guns else ("torpedo",)), (target, ("armour", "hull"))
    marks += [(unit.name, name, unit.card.mark(name)) for unit, names in fields if unit.card.sources for name in names]
    return [[owner, name, mark.source] for owner, name, mark in marks if mark.kind == "user"]
