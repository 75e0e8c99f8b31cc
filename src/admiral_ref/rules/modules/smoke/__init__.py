"""Smoke screens. A small ship makes one in place of her attack, and nobody sees through it."""

from collections.abc import Iterable

from admiral_ref.rules.combat.attacks import spend_attack
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import Screened
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.machinery.commands import ModuleStep
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module, Screen
from admiral_ref.rules.model.plane import Position
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import Setting, number_setting, whole_setting
from admiral_ref.rules.model.state import Area, Game, Unit
from admiral_ref.rules.modules.areas import ZONES, Zone, add_zone, lifetime_facts
from admiral_ref.rules.modules.smoke.wording import WORDING

CATEGORY = Setting("smoke_category", whole_setting(0, 5), 3)
USES = Setting("smoke_uses", whole_setting(), 2)
RADIUS = Setting("smoke_radius", number_setting(0.1, 1000), 6.0)
TIMER = Setting("smoke_timer", whole_setting(1), 2)


class SmokeMade(Fact, key="smoke_made", cites="smoke smoke_category smoke_uses smoke_radius smoke_timer"):
    unit: str
    area: str
    radius: float


class SmokeLeft(Fact, key="smoke_left"):
    left: int


class TooBig(NotAble, code="not_able", variant="smoke_category", cites="smoke_category"):
    limit: int


class NoSmokeLeft(NotAble, code="not_able", variant="smoke_used", cites="smoke_uses", for_referee=True):
    limit: int


class BlockedBySmoke(Screened, code="no_line_of_sight", variant="smoke", cites="smoke"): ...


def smoke_from(rules: Ruleset, at: Position) -> Area:
    """Return the shape of the smoke that a ship makes at that position."""
    return Area("", at[:2], RADIUS.of(rules))


class MakeSmoke(ModuleStep):
    words = ("smoke", "fumo")

    def carry_out(self, draft: Draft) -> None:
        """Spend the active unit's attack on a smoke screen, or refuse if she is too big or has no smoke left."""
        rules, unit = draft.rules, draft.active
        if unit.card.category > CATEGORY.of(rules):
            draft.forbid(TooBig(unit=unit.name, limit=CATEGORY.of(rules)))
        if not unit.left("smoke", USES.of(rules)):
            draft.forbid(NoSmokeLeft(unit=unit.name, limit=USES.of(rules)))
        spend_attack(draft)
        draft.put(draft.active.after_using("smoke"))
        shape = smoke_from(rules, unit.at) if unit.at else None
        zone = add_zone(draft, Zone("", "smoke", shape, TIMER.of(rules), unit.name))
        draft.say(SmokeMade(unit=unit.name, area=zone.name, radius=RADIUS.of(rules)), *lifetime_facts(zone))
        draft.credit(RADIUS.name, TIMER.name)


class Smoke(Module):
    name = "smoke"
    needs = ("areas",)
    settings = (CATEGORY, USES, RADIUS, TIMER)
    steps = (MakeSmoke,)
    fixed_rules = ("smoke",)
    wording = WORDING

    def screens(self, game: Game) -> Iterable[Screen]:
        return [Screen(each.shape, BlockedBySmoke) for each in ZONES.of(game) if each.kind == "smoke" and each.shape]

    def unit_notes(self, game: Known, unit: Unit) -> Iterable[Fact]:
        able = unit.card.category <= CATEGORY.of(game.rules)
        return [SmokeLeft(left=unit.left("smoke", USES.of(game.rules)))] if able else []
