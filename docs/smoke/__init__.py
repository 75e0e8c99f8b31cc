"""A smoke screen: the worked example of docs/architecture.md. It is no part of the package."""

from collections.abc import Iterable

from admiral_ref.rules.combat.attacks import take_her_attack
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import Screened
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Drawing, Look, Module, ModuleStep, Screen, Slot, seen_by_all
from admiral_ref.rules.model.forms import WHOLE, list_of, pair_of
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import Setting, number_setting, whole_setting
from admiral_ref.rules.model.state import AREA_FORM, Area, Game

from .wording import WORDING

RADIUS = Setting("smoke_radius", number_setting(0.1, 100))
PHASES = Setting("smoke_phases", whole_setting(1))
# Each cloud, with the time phases that it has left.
CLOUDS = Slot[tuple[tuple[Area, int], ...]]("smoke", list_of(pair_of(AREA_FORM, WHOLE)), (), seen_by_all)
GREY = Look("smoke", "~", "white", fill="#ccc", stroke="#888")


class SmokeMade(Fact, key="smoke_made", behind="smoke_radius smoke_phases"):
    unit: str
    phases: int


class SmokeCleared(Fact, key="smoke_cleared", detail=True):
    unit: str


class BlockedBySmoke(Screened, code="no_line_of_sight", variant="smoke"): ...


class MakeSmoke(ModuleStep):
    words = ("smoke", "fumo")

    def carry_out(self, draft: Draft) -> None:
        unit, phases = draft.active, PHASES.of(draft.rules)
        if unit.at is None:
            raise NotAble(unit=unit.name, step="smoke")
        take_her_attack(draft)
        cloud = Area(unit.name, (unit.at.x, unit.at.y), RADIUS.of(draft.rules))
        draft.keep(CLOUDS, (*CLOUDS.of(draft.game), (cloud, phases)))
        draft.say(SmokeMade(unit=unit.name, phases=phases))


class Smoke(Module):
    name = "smoke"
    optional = True
    settings = (RADIUS, PHASES)
    slots = (CLOUDS,)
    steps = (MakeSmoke,)
    wording = WORDING

    def screens(self, game: Game) -> Iterable[Screen]:
        return [Screen(cloud, BlockedBySmoke) for cloud, _ in CLOUDS.of(game)]

    def time_phase(self, draft: Draft) -> None:
        clouds = CLOUDS.of(draft.game)
        draft.say(*(SmokeCleared(unit=cloud.name) for cloud, phases in clouds if phases == 1))
        draft.keep(CLOUDS, tuple((cloud, phases - 1) for cloud, phases in clouds if phases > 1))

    def drawings(self, game: Known) -> Iterable[Drawing]:
        return [Drawing(cloud, GREY) for cloud, _ in CLOUDS.of(game)]


MODULE = Smoke()
