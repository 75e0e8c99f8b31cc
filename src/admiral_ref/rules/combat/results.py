"""What a shot's dice do. Each step is the owner's formula for it, or else ours."""

from collections.abc import Iterable
from functools import lru_cache, partial
from math import lcm
from typing import TYPE_CHECKING, Any, NamedTuple

from admiral_ref.rules.facts.words import HEAVY, LIGHT, MISS, Severity
from admiral_ref.rules.model.modifiers import Modifier
from admiral_ref.rules.model.ruleset import Band, Critical, Ruleset, share_of
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.model.weapons import Weapon

if TYPE_CHECKING:
    from admiral_ref.rules.model.formulas.formula import Formula, Work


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
    figures: tuple[object, ...] = ()  # those that the formulas of its steps use, in the order of their `step_names`

    def with_modifiers(self, modifiers: Iterable[Modifier]) -> "Aim":
        """Return the aim with these modifiers in place of its own."""
        modifiers = tuple(modifiers)
        return self._replace(modifiers=modifiers, bonus=sum(each.value for each in modifiers))

    def named_figures(self) -> dict[str, Any]:
        """Return, by name, the figures that the formulas of its steps may use before the die is thrown."""
        assert self.weapon.formulas
        return dict(zip(self.weapon.formulas.step_names, self.figures, strict=True), modifiers=self.bonus)


class ShotResult(NamedTuple):
    """What one roll of a shot's die does."""

    total: int
    severity: Severity
    damage: int
    critical: bool  # the die calls for one, should the target stay afloat
    bounced: bool = False  # no face of this die can reach the armour


Ways = list[tuple[int, ShotResult, int]]  # a face of the die, one result of it, and that result's weight


def _without_dice(formula: "Formula", figures: Any) -> int:
    return formula.result(figures)


def shot_result(rules: Ruleset, aim: Aim, roll: int, work: "Work" = _without_dice) -> ShotResult:
    """Take the steps of a shot with that roll. `work` throws any dice that their formulas have."""
    weapon = aim.weapon
    _, own_total, own_hits, own_heavy, heavy_damage, light_damage, own_critical = weapon.steps
    known = aim.named_figures() if weapon.formulas else {}
    known["roll"] = roll
    known["total"] = total = work(own_total, known) if own_total else _shot_total(aim, roll)
    if roll <= aim.misses_up_to or (
        not work(own_hits, known) if own_hits else weapon.miss_at is not None and roll + aim.bonus <= weapon.miss_at
    ):
        return ShotResult(total, MISS, 0, False)
    if own_heavy:
        heavy = bool(work(own_heavy, known))
    else:
        heavy = not weapon.meets_armour or against_armour(rules, aim, roll, total) >= aim.armour
    known["heavy"], bounced = heavy, False
    if own_damage := heavy_damage if heavy else light_damage:
        damage = work(own_damage, known)
    elif not weapon.meets_armour:
        damage = max(total, weapon.least_damage)
    elif not heavy and rules.bounce_damage is not None and aim.faces < aim.armour:
        damage, bounced = rules.bounce_damage, True
    else:
        damage = _damage_for_total(rules, total, heavy)
    if own_critical:
        critical = bool(work(own_critical, known))
    else:
        critical = heavy and weapon.rolls_criticals and roll >= (weapon.critical_from or rules.critical_from[aim.faces])
    return ShotResult(total, HEAVY if heavy else LIGHT, damage, critical, bounced)


def shot_ways(rules: Ruleset, aim: Aim) -> Ways:
    """List every result of every face of the die. Each face's weights have the same sum, which is 1 with no formula."""
    if aim.weapon.formulas and aim.weapon.formulas.throws_dice:
        return _ways_with_further_dice(rules, aim._replace(band=None, modifiers=()))
    return [(roll, shot_result(rules, aim, roll), 1) for roll in range(1, aim.faces + 1)]


@lru_cache(maxsize=1024)
def _ways_with_further_dice(rules: Ruleset, aim: Aim) -> Ways:
    from admiral_ref.rules.model.formulas.formula import every_way

    faces = [every_way(partial(shot_result, rules, aim, roll)) for roll in range(1, aim.faces + 1)]
    scale = lcm(*(chance.denominator for face in faces for chance in face.values()))
    return [(roll, hit, int(face[hit] * scale)) for roll, face in enumerate(faces, 1) for hit in sorted(face)]


def against_armour(rules: Ruleset, aim: Aim, roll: int, total: int) -> int:
    """Return the figure that is held against the target's armour, to tell a heavy hit from a light one."""
    if rules.severity_from == "die":
        return roll
    return roll + aim.bonus if rules.severity_from == "modified" else total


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


def _damage_for_total(rules: Ruleset, total: int, heavy: bool) -> int:
    if total <= 0:
        return 0
    if table := rules.damage_table:
        row = next((row for row in table if total <= row.up_to), table[-1])
        return row.heavy if heavy else row.light
    return share_of(total, rules.heavy_share if heavy else rules.light_share, "up")
