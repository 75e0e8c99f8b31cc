"""Each step of a replayed shot, with the keys of ours that ruled it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from admiral_ref.desk.checks.examples import Replay
from admiral_ref.rules.combat.marks import house_keys
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.facts.formulas import Worked
from admiral_ref.rules.facts.words import MISS, Origin
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.weapons import Weapon


class ShotStep(NamedTuple):
    name: str  # of a weapon's step, or else `bands`, `modifiers` or `criticals`
    ours: Sequence[tuple[str, Origin]]  # each key with its mark
    worked: Worked | None = None  # if a formula ruled it


def steps_of(rules: Ruleset, replay: Replay) -> Iterator[ShotStep]:
    """Yield the steps that the shot took, in order, as far as its own dice settle them."""
    shot, weapon = replay.shot, rules.weapon(replay.shot.weapon)
    worked = {each.formula: each for each in replay.facts if isinstance(each, Worked)}
    if shot.band:
        yield ShotStep("bands", [] if any(name == "bands" for _, name, _ in shot.yours) else [("bands", "house")])
    ours = [(f"modifiers.{name}", mark) for name, _, mark, _ in shot.modifiers if mark != "user" and name != "referee"]
    yield ShotStep("modifiers", ours)
    taken = ["may_fire"] if weapon.steps.may_fire else []
    taken += ["total", "hits"] if shot.severity == MISS else ["total", "hits", "heavy", f"{shot.severity}_damage"]
    if shot.severity != MISS and (weapon.rolls_criticals or weapon.steps.critical):
        taken.append("critical")
    for step in taken:
        if step in replay.steps:
            marks = ((key, rules.provenance_of(key).kind) for key in _keys(rules, weapon, shot, step))
            ours = [(key, mark) for key, mark in marks if mark in ("house", "reading")]
            yield ShotStep(step, ours, worked.get(weapon.key_of(step)))
    if shot.crit and replay.has_critical_die:
        critical = rules.critical_rolled.get(shot.crit)
        ours = [] if rules.provenance_of("critical_dice").kind == "user" else [("critical_dice", "house")]
        if critical and critical.provenance.kind != "user":
            ours.append((f"criticals.{critical.name}", "house"))
        yield ShotStep("criticals", ours)


def our_card_values(rules: Ruleset, shot: Shot) -> list[tuple[str, str]]:
    """List each ship with a value of her card that the shot used, and that is ours."""
    weapon, yours = rules.weapon(shot.weapon), {(unit, name) for unit, name, _ in shot.yours}
    used = [(shot.attacker, name) for name in weapon.card_values]
    used += [(shot.target, "armour")] if weapon.meets_armour else []
    return [each for each in used if each not in yours]


def _keys(rules: Ruleset, weapon: Weapon, shot: Shot, step: str) -> list[str]:
    """List the keys that may have ruled a step, whoever's they are."""
    keys = [key for key in weapon.settings if key.endswith("_die")] if step == "total" else []
    if getattr(weapon.steps, step):
        return keys
    faces, settings = int(shot.die.removeprefix("d")), weapon.step_settings.get(step, ())
    keys += house_keys(rules, weapon, step, faces, bounces=shot.bounced)
    # `house_keys` leaves out our readings, which only these steps have.
    return list(dict.fromkeys((*keys, *settings))) if step in ("total", "hits", "heavy") else keys
