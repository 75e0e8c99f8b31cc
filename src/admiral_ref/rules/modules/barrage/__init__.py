"""Barrage torpedoes. They are aimed at nobody, and make a strip of water dangerous."""

from typing import Self

from admiral_ref.rules.combat.attacks import spend_attack, start_reload
from admiral_ref.rules.combat.gunnery import weapon_refusal
from admiral_ref.rules.facts.combat import AreaMade
from admiral_ref.rules.facts.words import TORPEDO, Helm
from admiral_ref.rules.machinery.commands import Arguments, ModuleStep
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.geometry import outlined_area
from admiral_ref.rules.model.plane import Position, ahead, hull_corners, tidy, turned
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.settings import Setting, number_setting, whole_setting
from admiral_ref.rules.model.state import Area
from admiral_ref.rules.modules.areas import Zone, add_zone, lifetime_facts
from admiral_ref.rules.modules.barrage.wording import WORDING

WIDTH = Setting("barrage_width", number_setting(0.1, 1000), 6.0)
LENGTH = Setting("barrage_length", number_setting(0.1, 1000), 20.0)
TIMER = Setting("barrage_timer", whole_setting(1), 2)
_BEAMS: dict[str, Helm] = {
    **dict.fromkeys(("port", "p", "sx", "sinistra"), "port"),
    **dict.fromkeys(("starboard", "sb", "dx", "destra", "dritta"), "starboard"),
}


class BarrageLaunched(
    AreaMade, key="barrage_launched", event=True, cites="barrage barrage_width barrage_length barrage_timer"
):
    beam: Helm
    width: float
    length: float


def barrage_from(rules: Ruleset, at: Position, beam: Helm) -> Area:
    """Return the strip of water that a barrage covers, launched on that beam from that position."""
    length = LENGTH.of(rules)
    middle = ahead(turned(at, -90 if beam == "port" else 90), length / 2)
    return outlined_area("", [(tidy(x), tidy(y)) for x, y in hull_corners(middle, length, WIDTH.of(rules))])


class Launch(ModuleStep):
    words = ("barrage", "sbarramento")
    followed_by = ("port", "starboard")
    beam: Helm

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        return cls(arguments.one_of(_BEAMS))

    def arguments(self) -> tuple[str]:
        return (self.beam,)

    def carry_out(self, draft: Draft) -> None:
        """Spend the active unit's attack on a torpedo barrage and start her reload, or refuse if she cannot launch."""
        rules, unit = draft.rules, draft.active
        tubes, width, length = rules.weapons[TORPEDO], WIDTH.of(rules), LENGTH.of(rules)
        spend_attack(draft)
        if refusal := weapon_refusal(rules, unit, tubes):
            draft.forbid(refusal)
        shape = barrage_from(rules, unit.at, self.beam) if unit.at else None
        zone = add_zone(draft, Zone("", "barrage", shape, TIMER.of(rules), unit.name, unit.card.torpedo))
        draft.say(BarrageLaunched(unit=unit.name, area=zone.name, beam=self.beam, width=width, length=length))
        draft.say(*lifetime_facts(zone))
        draft.credit(WIDTH.name, LENGTH.name, TIMER.name)
        draft.put(start_reload(draft, draft.active, tubes))


class Barrage(Module):
    name = "barrage"
    needs = ("areas", "risks")
    settings = (WIDTH, LENGTH, TIMER)
    steps = (Launch,)
    fixed_rules = ("barrage",)
    wording = WORDING
