"""Air strikes from a carrier or an airfield."""

from collections.abc import Iterable
from typing import ClassVar

from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import BeyondReach, NotReady, Unarmed
from admiral_ref.rules.facts.words import PLANES, Origin, WeaponName
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.settings import ONE_DIE, Setting, number_setting, whole_setting
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.modules.aircraft.wording import WORDING

REARM = "rearm"
RANGE = Setting("planes_range", number_setting(0.1, 10_000), 150.0)
DIE = Setting("planes_die", ONE_DIE, 10)
LOST_AT = Setting("planes_lost_at", whole_setting(), 1)
LEAST_DAMAGE = Setting("planes_least_damage", whole_setting(), 1)
CRITICAL_FROM = Setting("planes_critical_from", whole_setting(1), 10)
REARM_PHASES = Setting("planes_rearm", whole_setting(), 2)
_OF_A_STRIKE = (RANGE, DIE, LOST_AT, LEAST_DAMAGE, CRITICAL_FROM)


class PlanesLost(Fact, key="planes_lost", detail=True, event=True, behind="planes_lost_at"):
    unit: str
    left: int


class NoPlanes(Unarmed, code="not_able", variant="no_planes", behind="planes"): ...


class Rearming(NotReady, code="reloading", variant="planes", behind="planes_rearm"): ...


class OutOfPlanesRange(BeyondReach, code="out_of_range", variant="planes", behind="planes_range"): ...


class Aircraft(Module):
    name = "aircraft"
    settings = (*_OF_A_STRIKE, REARM_PHASES)
    attacks: ClassVar[dict[WeaponName, str]] = {PLANES: "aerei"}
    timers = (REARM,)
    laws: ClassVar[dict[str, Origin]] = {"planes": "house"}
    wording = WORDING

    def weapons(self, rules: Ruleset) -> Iterable[Weapon]:
        die = DIE.of(rules)
        yield Weapon(
            name=PLANES,
            faces_on=lambda card: die if card.planes else 0,
            strength_of=lambda unit: unit.left("planes"),
            bands_on=lambda card: (),
            fixed_reach=RANGE.of(rules),
            card_values=("planes",),
            lacking=NoPlanes,
            needs_sight=False,
            from_above=True,
            reload_timer=REARM,
            reload_phases=REARM_PHASES.of(rules),
            not_ready=Rearming,
            too_far=OutOfPlanesRange,
            modified_as=None,
            miss_at=None,
            misses_up_to=lambda target: target.card.category,
            weakened_up_to=LOST_AT.of(rules),
            meets_armour=False,
            least_damage=LEAST_DAMAGE.of(rules),
            rolls_criticals=True,
            critical_from=CRITICAL_FROM.of(rules),
            settings=tuple(each.name for each in _OF_A_STRIKE),
            reload_settings=(REARM_PHASES.name,),
            behind="planes planes_range planes_die planes_critical_from planes_rearm",
        )

    def unable(self, game: Game, attacker: Unit, target: Unit | None, weapon: Weapon) -> Refusal | None:
        return NoPlanes(unit=attacker.name) if weapon.name == PLANES and not attacker.left("planes") else None

    def after_attack(self, draft: Draft, weapon: Weapon, roll: int | None) -> None:
        if weapon.name == PLANES and roll and roll <= weapon.weakened_up_to and draft.active.left("planes"):
            unit = draft.put(draft.active.using("planes"))
            draft.say(PlanesLost(unit=unit.name, left=unit.left("planes")))


MODULE = Aircraft()
