"""Whose values a shot was ruled by: the user's own, and ours among them."""

from admiral_ref.rules.combat.house_cards import mixes_cards
from admiral_ref.rules.combat.results import Aim, ShotResult
from admiral_ref.rules.facts.combat import OwnValue
from admiral_ref.rules.facts.words import MISS
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Steps, Weapon


def users_values(rules: Ruleset, attacker: Unit, target: Unit, aim: Aim) -> list[OwnValue]:
    """List the user's own values that bear on a shot, other than modifiers, which carry their own provenance."""
    is_our_band = aim.band is None or aim.band.provenance.kind != "user"
    if rules.is_all_ours and is_our_band and not (attacker.card.sources or target.card.sources):
        return []
    weapon = aim.weapon
    settings, used = list(weapon.settings), []
    if not weapon.from_above:
        settings.append("side_arc")
    if weapon.rolls_criticals and not (weapon.critical_from or weapon.steps.critical):
        settings.append(f"critical_from.d{aim.faces}")
    if any(weapon.steps):
        given = [step for step, formula in weapon.steps._asdict().items() if formula]
        replaced = {name for step in given for name in weapon.step_settings.get(step, ())}
        settings = [name for name in settings if name not in replaced]
        used = [
            ("", weapon.key_of(), each)
            for each in dict.fromkeys(rules.provenance_of(weapon.key_of(step)) for step in given)
        ]
    used += [("", name, rules.provenance_of(name)) for name in settings if rules.house or not rules.does_without(name)]
    if aim.band:
        used.append(("", "bands", aim.band.provenance))
    for unit, names in ((attacker, weapon.card_values), (target, ("armour", "hull"))):
        used += [(unit.name, name, unit.card.provenance(name)) for name in names if unit.card.sources]
    return [(owner, name, source) for owner, name, (kind, source) in used if kind == "user"]


def house_values(game: Game, attacker: Unit, target: Unit, aim: Aim, hit: ShotResult | None) -> list[tuple[str, str]]:
    """List the house values and cards behind a shot, where the user has given others that they could be taken for."""
    rules, found = game.rules, []
    if rules.has_own_damage:
        steps = Steps._fields[2:] if hit is None else ["hits"] if hit.severity == MISS else [f"{hit.severity}_damage"]
        steps = [*steps, "critical"] if hit and hit.critical else steps
        bounces = hit.bounced if hit else rules.bounce_damage is not None and aim.faces < aim.armour
        keys = [key for step in steps for key in house_keys(rules, aim.weapon, step, aim.faces, bounces=bounces)]
        if aim.band and aim.band.provenance.kind == "house":
            keys.append("bands")
        found += [("", key) for key in dict.fromkeys(keys)]
    if mixes_cards(game):
        found += [(unit.name, "card") for unit in (attacker, target) if unit.card.is_ours]
    return found


def house_keys(rules: Ruleset, weapon: Weapon, step: str, faces: int, *, bounces: bool = False) -> list[str]:
    """List the keys that the user would write to take that step of a shot out of our hands. It is empty once it is."""
    key = _key_that_rules(rules, weapon, step, faces, bounces)
    return [key] if key and rules.provenance_of(key).kind == "house" else []


def _key_that_rules(rules: Ruleset, weapon: Weapon, step: str, faces: int, bounces: bool) -> str | None:
    """Return the key of the formula or setting that rules a step, or None if the weapon has no such step."""
    if getattr(weapon.steps, step):
        return weapon.key_of(step)
    if step == "critical" and not weapon.rolls_criticals:
        return None
    if step == "critical" and not weapon.critical_from:
        return f"critical_from.d{faces}"
    if not weapon.meets_armour and step.endswith("_damage"):
        # Its damage is its total, which is of our making unless that has a formula.
        is_taken = step == "heavy_damage" or weapon.steps.heavy
        return weapon.key_of("total" if weapon.steps.total else step) if is_taken else None
    if step == "light_damage" and bounces:
        return "bounce_damage"
    if step.endswith("_damage") and rules.damage_table:
        return "damage_table"
    if settings := weapon.step_settings.get(step):
        return settings[0]
    return weapon.key_of(step) if step == "hits" else None
