"""Evasion. She gives up some of her move to be harder to hit, and shoots worse herself."""

from fractions import Fraction

from admiral_ref.rules.combat.results import Aim
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.facts.words import GUNS
from admiral_ref.rules.machinery.commands import ModuleStep
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module, ModuleModifier
from admiral_ref.rules.model.settings import Setting, share_setting, whole_setting
from admiral_ref.rules.model.state import Game, Unit, with_count
from admiral_ref.rules.modules.evasion.wording import WORDING
from admiral_ref.rules.movement.legs import distance_left, jammed_by, require_mobile

EVADING = "evading"
LEAST_SPEED = Setting("evasion_speed", whole_setting(1), 15)
PACE = Setting("evasion_share", share_setting(), Fraction(3, 4))
MISS_AT = Setting("evasion_miss_at", whole_setting(), 3)
AGAINST_HER = ModuleModifier(EVADING, "in evasiva", Setting("evading_modifier", whole_setting(-1000), -2))
HER_OWN = ModuleModifier("own evasion", "evasiva propria", Setting("own_evasion_modifier", whole_setting(-1000), -2))
_RULES = "evasion evasion_speed evasion_share evading_modifier own_evasion_modifier evasion_miss_at"


class Evades(Fact, key="evades", cites=_RULES):
    unit: str
    cm: float


class TooLate(NotAble, code="not_able", variant="evade_late", cites="evasion"): ...


class TooSlow(NotAble, code="not_able", variant="evade_slow", cites="evasion_speed"):
    limit: int


class Jammed(NotAble, code="not_able", variant="evade_jammed", cites="evasion"):
    critical: str


def _is_evading(unit: Unit) -> bool:
    return bool(unit.markers) and EVADING in dict(unit.markers)


class Evade(ModuleStep):
    words = ("evade", "evasiva")

    def carry_out(self, draft: Draft) -> None:
        """Mark the active unit as evading and cut her run. Refuse if she has moved or fired, or is slow or jammed."""
        require_mobile(draft)
        rules, unit = draft.rules, draft.active
        if draft.activation.under_way or unit.fired:
            draft.forbid(TooLate(unit=unit.name))
        if unit.speed < LEAST_SPEED.of(rules):
            draft.forbid(TooSlow(unit=unit.name, limit=LEAST_SPEED.of(rules)))
        if jam := jammed_by(rules, unit):
            draft.forbid(Jammed(unit=unit.name, critical=jam[0]))
        draft.activation = draft.activation._replace(speed_changed=True, pace=float(PACE.of(rules)))
        draft.put(unit._replace(markers=with_count(unit.markers, EVADING, 0)))
        draft.say(Evades(unit=unit.name, cm=distance_left(rules, unit, draft.activation)))
        draft.credit(PACE.name)


class Evasion(Module):
    name = "evasion"
    settings = (LEAST_SPEED, PACE, AGAINST_HER.value, HER_OWN.value, MISS_AT)
    own_modifiers = (AGAINST_HER, HER_OWN)
    steps = (Evade,)
    markers = (EVADING,)
    fixed_rules = ("evasion",)
    wording = WORDING

    def before_activation(self, draft: Draft) -> None:
        """End the active unit's evasion from her last activation."""
        if _is_evading(unit := draft.active):
            draft.put(unit._replace(markers=with_count(unit.markers, EVADING, None)))

    def amended_aim(self, game: Game, attacker: Unit, target: Unit, aim: Aim, cm: float) -> Aim:
        if aim.weapon.modified_as == GUNS:
            for unit, modifier in ((target, AGAINST_HER), (attacker, HER_OWN)):
                if _is_evading(unit):
                    aim = aim.with_modifiers([*aim.modifiers, *modifier.under(game.rules)])
        elif _is_evading(target):
            aim = aim._replace(misses_up_to=max(aim.misses_up_to, MISS_AT.of(game.rules)))
        return aim
