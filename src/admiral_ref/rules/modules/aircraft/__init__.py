"""Air strikes from a carrier or an airfield."""

from typing import ClassVar

from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import BeyondReach, NotReady, Unarmed
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.settings import ONE_DIE, Setting, number_setting, whole_setting
from admiral_ref.rules.model.state import Card, CardField, Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.modules.aircraft.wording import WORDING

# For points, a strike is like a d10 gun with this for its coefficient, every other turn. That is not fitted.
PLANES = CardField(name="planes", kind=whole_setting(), default=0, row=20, counts="strength", firepower=10 / 2)
REARM = "rearm"
RANGE = Setting("planes_range", number_setting(0.1, 10_000), 150.0)
DIE = Setting("planes_die", ONE_DIE, 10)
LOST_AT = Setting("planes_lost_at", whole_setting(), 1)
LEAST_DAMAGE = Setting("planes_least_damage", whole_setting(), 1)
CRITICAL_FROM = Setting("planes_critical_from", whole_setting(1), 10)
REARM_PHASES = Setting("planes_rearm", whole_setting(), 2)
_OF_A_STRIKE = (RANGE, DIE, LOST_AT, LEAST_DAMAGE, CRITICAL_FROM)


class PlanesLost(Fact, key="planes_lost", detail=True, event=True, cites="planes_lost_at"):
    unit: str
    left: int


class NoPlanes(Unarmed, code="not_able", variant="no_planes", cites="planes"): ...


class Rearming(NotReady, code="reloading", variant="planes", cites="planes_rearm"): ...


class OutOfPlanesRange(BeyondReach, code="out_of_range", variant="planes", cites="planes_range"): ...


class Planes(Weapon):
    name = "planes"
    words = ("planes", "aerei")
    aliases = ("aircraft", "aerei")
    card_values = (PLANES.name,)
    lacking, not_ready, too_far = NoPlanes, Rearming, OutOfPlanesRange
    needs_sight, from_above, rolls_criticals = False, True, True
    reload_timer = REARM
    settings = tuple(each.name for each in _OF_A_STRIKE)
    reload_settings = (REARM_PHASES.name,)
    step_settings: ClassVar = {"heavy_damage": (LEAST_DAMAGE.name,), "critical": (CRITICAL_FROM.name,)}
    cites = "planes planes_range planes_die planes_critical_from planes_rearm"

    def __init__(self, rules: Ruleset) -> None:
        self.faces, self.fixed_reach, self.reload_phases = DIE.of(rules), RANGE.of(rules), REARM_PHASES.of(rules)
        self.weakened_up_to, self.least_damage = LOST_AT.of(rules), LEAST_DAMAGE.of(rules)
        self.critical_from = CRITICAL_FROM.of(rules)

    def faces_on(self, card: Card) -> int:
        return self.faces if PLANES.of(card) else 0

    def strength_of(self, unit: Unit) -> int:
        return unit.remaining(PLANES)

    def misses_up_to(self, target: Unit) -> int:
        return target.card.category


class Aircraft(Module):
    name = "aircraft"
    card_fields = (PLANES,)
    weapons = (Planes,)
    settings = (*_OF_A_STRIKE, REARM_PHASES)
    timers = (REARM,)
    fixed_rules = ("planes",)
    wording = WORDING

    def attack_refusal(
        self, game: Game, attacker: Unit, target: Unit | None, weapon: Weapon, cm: float | None
    ) -> Refusal | None:
        """Return the refusal of an air strike from a ship with no planes left, or else None."""
        return NoPlanes(unit=attacker.name) if isinstance(weapon, Planes) and not attacker.remaining(PLANES) else None

    def after_attack(self, draft: Draft, weapon: Weapon, roll: int | None) -> None:
        """Take one of the active unit's planes if her air strike rolled low enough to lose it."""
        if isinstance(weapon, Planes) and roll and roll <= weapon.weakened_up_to and draft.active.remaining(PLANES):
            unit = draft.put(draft.active.after_using(PLANES.name))
            draft.say(PlanesLost(unit=unit.name, left=unit.remaining(PLANES)))
