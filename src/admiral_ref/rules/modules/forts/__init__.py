"""Forts and airfields: units whose card is `fixed`."""

from collections.abc import Iterable

from admiral_ref.rules.combat.results import Aim
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.facts.words import SUNK, TORPEDO
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.geometry import area_gap
from admiral_ref.rules.model.ruleset import Critical
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import YES_OR_NO
from admiral_ref.rules.model.state import Area, CardField, Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.modules.forts.wording import WORDING

FIXED = CardField(name="fixed", kind=YES_OR_NO, default=False, row=45, switches_on="forts", forces=(("speed", 0),))
_SPARED = ("rudder", "boilers")


class Spared(Fact, key="spared", detail=True, cites="fort_damage"):
    unit: str


class Destroyed(Fact, key="destroyed", tone="alarm", detail=True, event=True, cites="fort_damage"):
    unit: str


class IsFixed(Fact, key="is_fixed"): ...


class Immobile(NotAble, code="not_able", variant="fixed", cites="fort", for_referee=True): ...


class Ashore(NotAble, code="not_able", variant="ashore", cites="fort_target"):
    target: str


class Forts(Module):
    name = "forts"
    card_fields = (FIXED,)
    fixed_rules = ("fort", "fort_target", "fort_damage")
    wording = WORDING

    def stands_on(self, game: Game, unit: Unit, area: Area) -> bool:
        tolerance = game.rules.tolerance
        return FIXED.of(unit.card) and unit.at is not None and area_gap(area, unit.at, unit.at, tolerance) <= tolerance

    def movement_refusal(self, game: Game, unit: Unit) -> Refusal | None:
        """Return the refusal if the unit is a fort, or else None."""
        return Immobile(unit=unit.name) if FIXED.of(unit.card) else None

    def fires_all_round(self, unit: Unit) -> bool:
        return FIXED.of(unit.card)

    def attack_refusal(
        self, game: Game, attacker: Unit, target: Unit | None, weapon: Weapon, cm: float | None
    ) -> Refusal | None:
        """Return the refusal of a torpedo at a fort, or None for any other attack."""
        if target and FIXED.of(target.card) and weapon.name == TORPEDO:
            return Ashore(unit=attacker.name, target=target.name)
        return None

    def amended_aim(self, game: Game, attacker: Unit, target: Unit, aim: Aim, cm: float) -> Aim:
        if not FIXED.of(target.card):
            return aim
        kept = (each for each in aim.modifiers if not each.asks_about("target_speed"))
        return aim.with_modifiers(kept)

    def immunity_to(self, unit: Unit, critical: Critical) -> Fact | None:
        """Return the fact that a fort is spared a rudder or boilers critical, or None in any other case."""
        return Spared(unit=unit.name) if FIXED.of(unit.card) and critical.name in _SPARED else None

    def instead_of_a_wreck(self, draft: Draft, unit: Unit) -> Unit | None:
        """Say that a fort is destroyed and return her as sunk, or return None for a ship."""
        if not FIXED.of(unit.card):
            return None
        draft.say(Destroyed(unit=unit.name))
        return unit._replace(hull=0, status=SUNK, timers=(), markers=())

    def unit_notes(self, game: Known, unit: Unit) -> Iterable[Fact]:
        return [IsFixed()] if FIXED.of(unit.card) else []

    def status_word(self, unit: Unit) -> str | None:
        """Return `destroyed` for a sunk fort, or else None."""
        return "destroyed" if FIXED.of(unit.card) and unit.status == SUNK else None
