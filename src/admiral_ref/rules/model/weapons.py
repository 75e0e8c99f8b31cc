"""Weapons. The rules of attack read these fields, and never ask which weapon they have."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from admiral_ref.rules.facts import combat as facts
from admiral_ref.rules.facts.words import GUNS, RELOAD, TORPEDO, TotalRule, WeaponName

if TYPE_CHECKING:
    from admiral_ref.rules.model.formulas.formula import Formula
    from admiral_ref.rules.model.formulas.shots import ShotFormulas
    from admiral_ref.rules.model.ruleset import Band, Ruleset
    from admiral_ref.rules.model.state import Card, Unit


class Steps(NamedTuple):
    """The steps of a shot for which a ruleset has a formula, in the order in which they are taken."""

    may_fire: "Formula | None" = None
    total: "Formula | None" = None
    hits: "Formula | None" = None
    heavy: "Formula | None" = None
    heavy_damage: "Formula | None" = None
    light_damage: "Formula | None" = None
    critical: "Formula | None" = None


class Weapon:
    """A kind of attack. A subclass declares it, and an instance has its figures under one ruleset.

    An instance must not keep the ruleset, which keeps it: such a cycle would outlive a simulated battle.
    """

    name: ClassVar[WeaponName]
    words: ClassVar[tuple[str, ...]]  # of its step: the keyword first, and the Italian last
    aliases: ClassVar[tuple[str, ...]] = ()  # other names for it in a sheet of shots
    card_values: ClassVar[tuple[str, ...]]  # the fields of a card that make it, with its strength first

    # When it may be used
    fixed_reach: float = 0.0  # where there are no bands
    side_arcs_only: bool = False
    needs_sight: bool = True
    from_above: ClassVar[bool] = False  # no arc bears on it, and with no positions it needs no range
    beside_her_attack: bool = False  # it does not count as her one attack of the turn
    silenced_by_criticals: bool = False
    reload_timer: str | None = None
    reload_phases: int = 0
    lacking: type[facts.Unarmed]
    not_ready: type[facts.NotReady] = facts.Reloading
    too_far: type[facts.BeyondReach]

    # What it does
    formula: TotalRule = "add"
    modified_as: WeaponName | None = None  # whose modifiers of the ruleset it takes
    miss_at: int | None = None
    weakened_up_to: int = 0  # such a die costs one of its strength for good
    meets_armour: bool = False  # if not, every hit is heavy and does its total
    least_damage: int = 0  # for one that does not
    rolls_criticals: bool = False
    critical_from: int | None = None  # in place of the ruleset's figure for its die
    slows: bool = False
    special_critical: str | None = None  # what every hit is reported as

    settings: tuple[str, ...] = ()  # those that a ruling credits, if they are the user's own
    reload_settings: tuple[str, ...] = ()
    cites: str = ""  # the settings and fixed rules that `why` adds for it

    # An owner's formulas
    rules_key: ClassVar[str] = ""  # under which a ruleset gives its steps, if that is not its name
    step_settings: ClassVar[dict[str, tuple[str, ...]]] = {}  # the settings that rule a step which has no formula
    own_coefficient: ClassVar[bool] = False  # in its formulas, `coefficient` is its own strength
    steps = Steps()
    formulas: "ShotFormulas | None" = None  # if any step or modifier has one
    salvos: "Formula | None" = None
    reload_formula: "Formula | None" = None

    @classmethod
    def key_of(cls, step: str = "") -> str:
        """Return the ruleset's key for this weapon, or for one of its steps, such as `torpedoes.hits`."""
        return (cls.rules_key or cls.name) + (f".{step}" if step else "")

    def __init__(self, rules: "Ruleset") -> None:
        """Take from the ruleset the figures that a user may change."""

    def faces_on(self, card: "Card") -> int:
        """Return the faces of the die that this weapon throws on that card, or 0 if the card lacks it."""
        raise NotImplementedError

    def strength_of(self, unit: "Unit") -> int:
        """Return the figure that the unit adds to this weapon's die."""
        raise NotImplementedError

    def bands_on(self, card: "Card") -> "tuple[Band, ...]":
        """Return this weapon's range bands on that card, nearest first. One with a fixed reach has none."""
        return ()

    def misses_up_to(self, target: "Unit") -> int:
        """Return the highest die that misses that target, whatever the modifiers."""
        return 0

    def with_typed_values(self, card: "Card", typed: dict[str, int]) -> "Card":
        """Return the card with the coefficient and die that were typed for a look-up, if this weapon has its own."""
        return card

    def edges_on(self, card: "Card") -> list[float]:
        """List the ranges at which this weapon's effect changes, nearest first. The last is its reach."""
        return [band.edge for band in self.bands_on(card)] or [self.fixed_reach]

    def battery_of(self, unit: "Unit") -> "Battery":
        """Return the die, strength, bands and reach of this weapon as the unit carries it."""
        card, reach = unit.card, self.edges_on(unit.card)[-1]
        return Battery(
            self.name,
            self.faces_on(card),
            self.strength_of(unit),
            self.bands_on(card),
            reach,
            not (self.steps.total or self.steps.heavy_damage),
        )


class Battery(NamedTuple):
    weapon: WeaponName
    faces: int
    strength: int
    bands: "tuple[Band, ...]"
    reach: float
    has_our_sum: bool  # no formula of the owner's works out its total or its damage


class Guns(Weapon):
    name = modified_as = GUNS
    words: ClassVar[tuple[str, ...]] = ("fire", "f", "spara", "fuoco")
    aliases: ClassVar[tuple[str, ...]] = ("gun", "cannoni", "artiglieria")
    card_values: ClassVar[tuple[str, ...]] = ("coefficient", "die")
    lacking: type[facts.Unarmed] = facts.NoGuns
    too_far: type[facts.BeyondReach] = facts.OutOfRange
    silenced_by_criticals = meets_armour = rolls_criticals = True
    settings = ("total", "severity_from", "miss_at", "heavy_share", "light_share", "bounce_damage", "damage_table")
    step_settings: ClassVar[dict[str, tuple[str, ...]]] = {
        "total": ("total",),
        "hits": ("miss_at",),
        "heavy": ("severity_from",),
        "heavy_damage": ("heavy_share", "damage_table"),
        "light_damage": ("light_share", "damage_table", "bounce_damage"),
        "critical": ("critical_from",),
    }

    def __init__(self, rules: "Ruleset") -> None:
        self.bands_by_die, self.formula, self.miss_at = rules.bands, rules.total, rules.miss_at

    def faces_on(self, card: "Card") -> int:
        return card.die

    def strength_of(self, unit: "Unit") -> int:
        return unit.coefficient

    def bands_on(self, card: "Card") -> "tuple[Band, ...]":
        return card.bands or self.bands_by_die.get(card.die, ())


class Torpedoes(Weapon):
    name = modified_as = TORPEDO
    words = ("torpedo", "t", "siluri", "siluro")
    aliases = ("torpedoes", "siluro", "siluri")
    card_values = ("torpedo",)
    lacking, too_far = facts.NoTorpedoes, facts.OutOfTorpedoRange
    side_arcs_only = slows = True
    reload_timer = RELOAD
    special_critical = "torpedo"
    settings = ("torpedo_range", "torpedo_die", "torpedo_miss_at", "torpedo_least_damage")
    reload_settings = ("torpedo_reload",)
    rules_key = "torpedoes"
    step_settings: ClassVar = {"hits": ("torpedo_miss_at",), "heavy_damage": ("torpedo_least_damage",)}

    def __init__(self, rules: "Ruleset") -> None:
        self.faces, self.fixed_reach = rules.torpedo_die, rules.torpedo_range
        self.needs_sight, self.beside_her_attack = rules.torpedo_needs_sight, not rules.torpedo_is_the_attack
        self.reload_phases, self.reload_formula = rules.torpedo_reload, rules.formulas.get("torpedo_reload")
        self.salvos = rules.formulas.get(self.key_of("salvos"))
        self.miss_at, self.least_damage = rules.torpedo_miss_at, rules.torpedo_least_damage

    def faces_on(self, card: "Card") -> int:
        return self.faces if card.torpedo else 0

    def strength_of(self, unit: "Unit") -> int:
        return unit.card.torpedo


CORE_WEAPONS: tuple[type[Weapon], ...] = (Guns, Torpedoes)


def batteries(weapons: dict[WeaponName, Weapon], unit: "Unit") -> list[Battery]:
    """List the figures of each weapon that the unit carries."""
    return [weapon.battery_of(unit) for weapon in weapons.values() if weapon.faces_on(unit.card)]
