"""Night and weather: a limit to how far anybody sees."""

from collections.abc import Iterable, Mapping
from typing import Self

from admiral_ref.rules.combat.results import Aim
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import BeyondReach
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.facts.words import GUNS
from admiral_ref.rules.machinery.commands import Argument, Arguments, ModuleOrder
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module, ModuleModifier, Slot, seen_by_all
from admiral_ref.rules.machinery.scenario_keys import Node, ScenarioKey, ScenarioValues
from admiral_ref.rules.model.forms import NUMBER, or_none
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import LARGEST_NUMBER, Kind, Setting, number_setting, whole_setting
from admiral_ref.rules.model.state import CardField, Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.modules.night.wording import WORDING

RADAR = CardField(name="radar", kind=Kind("number or 0", NUMBER, 0, LARGEST_NUMBER), default=0.0, row=40)  # cm
LIT = Setting("lit_factor", number_setting(1, 100), 2.0)
BY_RADAR = ModuleModifier("by radar", "col radar", Setting("radar_modifier", whole_setting(-1000), -1))
VISIBILITY = Slot[float | None]("visibility", or_none(NUMBER), None, seen_by_all)
_NONE = dict.fromkeys(("none", "off", "nessuna", "nessuno"), True)


class VisibilityIs(Fact, key="visibility", event=True, cites="night lit_factor radar_modifier"):
    cm: float


class VisibilityFull(Fact, key="visibility_none", event=True, cites="night"): ...


class HasRadar(Fact, key="has_radar"):
    cm: float


class NotSighted(BeyondReach, code="not_sighted", cites="night lit_factor radar_modifier"): ...


class Grounded(NotAble, code="not_able", variant="night", cites="night"): ...


class SetVisibility(ModuleOrder):
    words = ("visibility", "visibilita")
    followed_by = ("none",)
    cm: float | None

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        return cls(None if arguments.any_of(_NONE) else arguments.positive())

    def arguments(self) -> tuple[Argument]:
        return (self.cm or "none",)

    def carry_out(self, draft: Draft) -> None:
        draft.switch_on("night")
        draft.keep(VISIBILITY, self.cm)
        draft.say(VisibilityIs(cm=self.cm) if self.cm else VisibilityFull())


def _range_seen_by_eye(game: Game, target: Unit) -> float | None:
    """Return the cm from which the target is seen by eye, further if she fired or burns, or None for any range."""
    cm = VISIBILITY.of(game)
    lit = target.tally.fired_in >= max(1, game.turn - 1) or target.timer("fire") or "fire" in dict(target.tally.lasting)
    return cm * LIT.of(game.rules) if cm and lit else cm


def _with_scenario_visibility(game: Game, read: ScenarioValues, node: Node) -> Game:
    return VISIBILITY.put(game, None if read.is_none(node) else float(read.number(node, "visibility", 0.1)))


class Night(Module):
    name = "night"
    settings = (LIT, BY_RADAR.value)
    own_modifiers = (BY_RADAR,)
    slots = (VISIBILITY,)
    card_fields = (RADAR,)
    scenario_keys = (ScenarioKey("visibility", _with_scenario_visibility, VISIBILITY.of),)
    orders = (SetVisibility,)
    fixed_rules = ("night",)
    wording = WORDING

    def range_limits(self, game: Game, attacker: Unit, target: Unit) -> Iterable[float]:
        by_eye = _range_seen_by_eye(game, target)
        return sorted({by_eye, max(by_eye, RADAR.of(attacker.card))}) if by_eye else ()

    def attack_refusal(
        self, game: Game, attacker: Unit, target: Unit | None, weapon: Weapon, cm: float | None
    ) -> Refusal | None:
        if weapon.from_above and VISIBILITY.of(game):
            return Grounded(unit=attacker.name)
        if target and cm is not None:
            reach = max(self.range_limits(game, attacker, target), default=cm)
            if cm > reach + game.rules.tolerance:
                return NotSighted(unit=attacker.name, target=target.name, range=cm, reach=reach)
        return None

    def amended_aim(self, game: Game, attacker: Unit, target: Unit, aim: Aim, cm: float) -> Aim:
        visibility, by_eye, tolerance = VISIBILITY.of(game), _range_seen_by_eye(game, target), game.rules.tolerance
        by_radar = by_eye and by_eye + tolerance < cm <= RADAR.of(attacker.card) + tolerance
        if by_radar and aim.weapon.modified_as == GUNS:
            aim = aim.with_modifiers([*aim.modifiers, *BY_RADAR.under(game.rules)])
        return aim._replace(by_sight=True) if visibility and cm > visibility + tolerance else aim

    def briefing(self, game: Known) -> Iterable[Fact]:
        return [VisibilityIs(cm=cm)] if (cm := VISIBILITY.of(game)) else []

    def status_notes(self, game: Known) -> Iterable[Fact]:
        return self.briefing(game)

    def unit_notes(self, game: Known, unit: Unit) -> Iterable[Fact]:
        return [HasRadar(cm=RADAR.of(unit.card))] if RADAR.of(unit.card) else []

    def state_data(self, game: Known) -> Mapping[str, object]:
        return {"visibility": VISIBILITY.of(game)}
