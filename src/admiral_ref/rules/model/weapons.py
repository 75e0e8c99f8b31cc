"""Weapons as data. The rules of attack read these fields, and never ask which weapon they have."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.rules.facts.combat import (
    BeyondReach,
    NoGuns,
    NoTorpedoes,
    NotReady,
    OutOfRange,
    OutOfTorpedoRange,
    Reloading,
    Unarmed,
)
from admiral_ref.rules.facts.words import GUNS, PLANES, RELOAD, SECONDARY, TORPEDO, Formula, WeaponName
from admiral_ref.rules.model.records import Singular

if TYPE_CHECKING:
    from admiral_ref.rules.model.ruleset import Band, Ruleset
    from admiral_ref.rules.model.state import Card, Unit


# The step that uses each weapon.
ATTACK_STEPS: dict[WeaponName, str] = {GUNS: "fire", TORPEDO: "torpedo", SECONDARY: "secondary", PLANES: "planes"}


class Weapon(Singular):
    """A kind of battery, under one ruleset."""

    name: WeaponName

    # A unit's battery of this kind
    faces_on: "Callable[[Card], int]"  # of its die; 0 if she has no such battery
    strength_of: "Callable[[Unit], int]"
    bands_on: "Callable[[Card], tuple[Band, ...]]"
    fixed_reach: float = 0.0  # where there are no bands
    card_values: tuple[str, ...]  # those of her card that make it
    lacking: type[Unarmed]

    # When it may be used
    side_arcs_only: bool = False
    needs_sight: bool = True
    from_above: bool = False  # no arc bears on it, and with no positions it needs no range
    beside_her_attack: bool = False  # it does not count as her one attack of the turn
    silenced_by_criticals: bool = False
    reload_timer: str | None = None
    reload_phases: int = 0
    not_ready: type[NotReady] = Reloading
    too_far: type[BeyondReach]

    # What it does
    formula: Formula = "add"
    modified_as: WeaponName | None  # whose modifiers of the ruleset it takes
    miss_at: int | None
    misses_up_to: "Callable[[Unit], int] | None" = None  # on the die as it fell, against that target
    weakened_up_to: int = 0  # such a die costs one of its strength for good
    meets_armour: bool  # if not, every hit is heavy and does its total
    least_damage: int = 0  # for one that does not
    rolls_criticals: bool = False
    critical_from: int | None = None  # in place of the ruleset's figure for its die
    slows: bool = False
    special_critical: str | None = None  # what every hit is reported as

    settings: tuple[str, ...]  # those that a ruling credits, if they are the user's own
    reload_settings: tuple[str, ...] = ()
    behind: str = ""  # the settings and laws that `why` adds for it

    def edges_on(self, card: "Card") -> list[float]:
        """The ranges at which its effect changes, nearest first. The last is its reach."""
        return [band.edge for band in self.bands_on(card)] or [self.fixed_reach]

    def battery_of(self, unit: "Unit") -> "Battery":
        card = unit.card
        return Battery(
            self.name, self.faces_on(card), self.strength_of(unit), self.bands_on(card), self.edges_on(card)[-1]
        )


class Battery(NamedTuple):
    weapon: WeaponName
    faces: int
    strength: int
    bands: "tuple[Band, ...]"
    reach: float


def weapons_of(rules: "Ruleset") -> dict[WeaponName, Weapon]:
    # These hold no reference to the ruleset, which holds them: a cycle would outlive a simulated battle.
    bands, torpedo_die = rules.bands, rules.torpedo_die
    guns = Weapon(
        name=GUNS,
        faces_on=lambda card: card.die,
        strength_of=lambda unit: unit.coefficient,
        bands_on=lambda card: card.bands or bands.get(card.die, ()),
        card_values=("coefficient", "die"),
        lacking=NoGuns,
        silenced_by_criticals=True,
        too_far=OutOfRange,
        formula=rules.total,
        modified_as=GUNS,
        miss_at=rules.miss_at,
        meets_armour=True,
        rolls_criticals=True,
        settings=("total", "severity_from", "miss_at", "heavy_share", "light_share", "bounce_damage", "damage_table"),
    )
    torpedo = Weapon(
        name=TORPEDO,
        faces_on=lambda card: torpedo_die if card.torpedo else 0,
        strength_of=lambda unit: unit.card.torpedo,
        bands_on=lambda card: (),
        fixed_reach=rules.torpedo_range,
        card_values=("torpedo",),
        lacking=NoTorpedoes,
        side_arcs_only=True,
        needs_sight=rules.torpedo_needs_sight,
        beside_her_attack=not rules.torpedo_is_the_attack,
        reload_timer=RELOAD,
        reload_phases=rules.torpedo_reload,
        too_far=OutOfTorpedoRange,
        modified_as=TORPEDO,
        miss_at=rules.torpedo_miss_at,
        meets_armour=False,
        least_damage=rules.torpedo_least_damage,
        slows=True,
        special_critical="torpedo",
        settings=("torpedo_range", "torpedo_die", "torpedo_miss_at", "torpedo_least_damage"),
        reload_settings=("torpedo_reload",),
    )
    return {GUNS: guns, TORPEDO: torpedo}


def batteries(weapons: dict[WeaponName, Weapon], unit: "Unit") -> list[Battery]:
    """Those that she carries."""
    return [weapon.battery_of(unit) for weapon in weapons.values() if weapon.faces_on(unit.card)]
