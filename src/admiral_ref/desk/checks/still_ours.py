"""The values and readings of ours that a ruleset leaves in force, and that can change a ruling."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from admiral_ref.desk.checks.checked_rules import CheckedRules, can_roll_criticals, weapons_in_play
from admiral_ref.files.io.values import match_key
from admiral_ref.rules.combat.marks import house_keys
from admiral_ref.rules.facts.words import SINKING, Origin
from admiral_ref.rules.model.modifiers import Provenance
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.weapons import Steps

# The core's keys, in the order of the game.
GROUPS = {
    "set_up": "start_speed start_rounding admiral_die admiral_share",
    "turn": "admiral_value initiative_die initiative_adds_admiral reroll_adds_admiral time_order",
    "movement": "cm_per_knot full_move speed_change speed_first astern_speed astern_rounding max_turn turn_run"
    " turn_again carry_run aground_speed_share aground_hull_share edge_withdraws",
    "sight": "friends_block wrecks_block covering_hull_blocks side_arc",
    "guns": "bands modifiers total miss_at severity_from heavy_share light_share bounce_damage",
    "torpedoes": "torpedo_range torpedo_is_the_attack torpedo_needs_sight torpedo_die torpedo_miss_at"
    " torpedoes.heavy_damage torpedo_least_damage torpedo_knots torpedo_slows torpedo_reload",
    "damage": "critical_from critical_dice criticals sinking",
}
# They only say how exactly we measure, or when we warn.
TOLERANCES = (
    "smallest_table",
    "largest_table",
    "tolerance",
    "slack_cm",
    "slack_degrees",
    "short_move",
    "close_call",
    "measure_beyond",
)


class OurValue(NamedTuple):
    group: str
    mark: Origin  # house or reading
    key: str
    entries: tuple[str, ...] = ()  # for a table, those of its entries that are ours


def still_ours(checked: CheckedRules) -> list[OurValue]:
    rules, idle = checked.rules, _idle_keys(checked.rules)
    keys = [(group, key) for group, names in GROUPS.items() for key in names.split()]
    for module in rules.modules.on(rules.uses):
        group = "victory" if module.role == "always" else "optional"
        keys += [(group, setting.name) for setting in module.settings]
        keys += [(group, kind.key_of("heavy_damage")) for kind in module.weapons if not kind.meets_armour]
    found = []
    for group, key in keys:
        entries = {} if key in idle else dict(_entries(checked, key))
        for mark in ("house", "reading"):
            if ours := [name for name, provenance in entries.items() if provenance.kind == mark]:
                found.append(OurValue(group, mark, key, tuple(filter(None, ours))))
    return found


def _entries(checked: CheckedRules, key: str) -> Iterable[tuple[str, Provenance]]:
    """Return each entry of a table with its mark, or for a single value just its mark under an empty name."""
    rules = checked.rules
    match key:
        case "bands":
            by_die = rules.bands.items()
            return [
                (f"d{die}", each.provenance) for die, row in by_die for each in row if each.provenance.kind != "user"
            ]
        case "modifiers":
            return [(each.name, each.provenance) for each in rules.modifiers]
        case "criticals":
            return _parts_of_criticals(checked)
        case "critical_from":
            return [(f"d{die}", rules.provenance_of(f"{key}.d{die}")) for die in rules.critical_from]
        case "sinking":
            return [(str(each), rules.provenance_of(f"{key}.{each}")) for each in rules.sinking]
    return [("", rules.provenance_of(key))]


def _parts_of_criticals(checked: CheckedRules) -> Iterator[tuple[str, Provenance]]:
    """Yield each critical of ours, and each key that one of the owner's has kept from ours."""
    for critical in checked.rules.criticals:
        if critical.provenance.kind != "user":
            yield critical.name, critical.provenance
            continue
        typed = checked.keys_of_critical(critical.name)
        keeps_our_roll = typed and not any(key == "<<" or match_key(key, ["roll"]) for key in typed)
        for key in ("roll", *critical.still_ours) if keeps_our_roll else critical.still_ours:
            yield f"{critical.name}.{key}", Provenance("house")


def _idle_keys(rules: Ruleset) -> set[str]:
    """Return the keys that rule nothing, because formulas or other values have taken their place."""
    replaced, needed = set[str](), set[str]()
    for weapon in weapons_in_play(rules):
        for step in Steps._fields:
            is_idle = getattr(weapon.steps, step) or (step == "critical" and not weapon.rolls_criticals)
            (replaced if is_idle else needed).update(weapon.step_settings.get(step, ()))
        if not (weapon.meets_armour or house_keys(rules, weapon, "heavy_damage", 0)):
            replaced.add(weapon.key_of("heavy_damage"))
    idle = replaced - needed
    for module in rules.modules.on(rules.uses):
        idle |= {each.value.name for each in module.own_modifiers if not each.under(rules)}
    if rules.damage_table:
        idle |= {"heavy_share", "light_share"}
    if "initiative_modifier" in rules.formulas:
        idle.add("initiative_adds_admiral")
    if SINKING in rules.formulas:
        idle.add(SINKING)
    if not (rules.criticals and can_roll_criticals(rules)):
        idle |= {"critical_from", "critical_dice", "criticals"}
    return idle
