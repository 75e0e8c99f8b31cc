"""Warnings of rules of ours that still work within the owner's, where the owner would not expect them."""

from collections.abc import Iterator

from admiral_ref.desk.checks.checked_rules import CheckedRules, can_roll_criticals, weapons_in_play
from admiral_ref.files.io.faults import Fault
from admiral_ref.rules.combat.marks import house_keys
from admiral_ref.rules.facts.words import GUNS
from admiral_ref.rules.model.ruleset import Critical

_OF_GUN_DAMAGE = ("guns.heavy_damage", "guns.light_damage", "guns.total", "heavy_share", "light_share")


def mixture_warnings(checked: CheckedRules) -> Iterator[Fault]:
    yield from _our_bounce_damage(checked)
    yield from _our_damage_for_other_weapons(checked)
    yield from _our_steps_for_other_guns(checked)
    yield from _criticals_partly_ours(checked)
    yield from _criticals_never_rolled(checked)


def _our_bounce_damage(checked: CheckedRules) -> Iterator[Fault]:
    rules = checked.rules
    key = "damage_table" if rules.damage_table else "light_share"
    if checked.is_yours(key) and not checked.is_yours("bounce_damage"):
        yield checked.warning(key, "advice.bounce", yours=key, damage=rules.bounce_damage)


def _our_damage_for_other_weapons(checked: CheckedRules) -> Iterator[Fault]:
    """Warn of each weapon whose damage is our sum, beside gun damage that may be on another scale."""
    rules = checked.rules
    own = ["damage_table"] if rules.damage_table else [key for key in _OF_GUN_DAMAGE if checked.is_yours(key)]
    if rules.total != "add":
        own.append("total")
    for weapon in weapons_in_play(rules) if own else ():
        if not weapon.meets_armour and house_keys(rules, weapon, "heavy_damage", 0):
            figures = {"yours": own[0], "weapon": weapon.key_of(), "strength": weapon.card_values[0]}
            yield checked.warning(own[0], "advice.our_damage", **figures)


def _our_steps_for_other_guns(checked: CheckedRules) -> Iterator[Fault]:
    """Warn if the main guns have formulas, and other guns that are in play have none."""
    steps = checked.rules.weapon(GUNS).steps._asdict()
    given = [(step, formula) for step, formula in steps.items() if formula and step != "critical"]
    for weapon in weapons_in_play(checked.rules):
        if given and weapon.meets_armour and not any(weapon.steps):
            step, formula = given[0]
            yield checked.warning(formula.key, "advice.secondary", weapon=weapon.key_of(), step=step, text=formula.text)


def _criticals_partly_ours(checked: CheckedRules) -> Iterator[Fault]:
    rules = checked.rules
    for critical in rules.criticals:
        name, place = critical.name, f"criticals.{critical.name}"
        if critical.still_ours:
            first = critical.still_ours[0]
            off = "no" if Critical._field_defaults[first] is False else "0"
            yield checked.warning(
                place, "advice.partly_ours", name=name, effects=critical.still_ours, first=first, off=off
            )
        if critical.provenance.kind == "user" and (critical.runs or critical.does("timer")):
            for modifier in rules.modifiers:
                if modifier.provenance.kind != "user" and name in modifier.tested_states():
                    figures = {"name": name, "modifier": modifier.name, "value": modifier.value}
                    yield checked.warning(place, "advice.our_modifier", **figures)


def _criticals_never_rolled(checked: CheckedRules) -> Iterator[Fault]:
    own = [each.name for each in checked.rules.criticals if each.provenance.kind == "user"]
    if own and not can_roll_criticals(checked.rules):
        yield checked.warning(f"criticals.{own[0]}", "advice.never_rolled", names=own)
