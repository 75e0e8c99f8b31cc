"""Minefields: those on the table, and those that a ship lays."""

from collections.abc import Iterable

from admiral_ref.rules.combat.attacks import spend_attack
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import AreaMade
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.machinery.commands import ModuleStep
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.plane import Position, ahead, tidy
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import Setting, number_setting, whole_setting
from admiral_ref.rules.model.state import Area, CardField, Unit
from admiral_ref.rules.modules.areas import ZONES, AddZone, Zone, add_zone, zones_key
from admiral_ref.rules.modules.mines.wording import WORDING
from admiral_ref.rules.modules.risks import strength_of

MINES = CardField(name="mines", kind=whole_setting(), default=0, row=30, counts="supplies")
RADIUS = Setting("lay_radius", number_setting(0.1, 1000), 3.0)
ASTERN = Setting("lay_astern", number_setting(0, 1000), 3.0)


class MinesLaid(AreaMade, key="mines_laid", event=True, cites="lay_radius lay_astern mine_strength"):
    radius: float
    astern: float


class MinesLeft(Fact, key="mines_left"):
    left: int


class FieldStrength(Fact, key="field_strength"):
    area: str
    strength: int


class NoMines(NotAble, code="not_able", variant="no_mines", cites="lay_radius", for_referee=True): ...


class AddMinefield(AddZone):
    words = ("minefield", "campo-minato")
    kind = "minefield"
    module = "mines"


def _cm_astern_of_tower(rules: Ruleset, unit: Unit) -> float:
    """Return how far astern of the unit's tower the centre of a minefield that she lays is."""
    return unit.card.length / 2 + ASTERN.of(rules)


def minefield_from(rules: Ruleset, unit: Unit, at: Position) -> Area:
    """Return the shape of the minefield that the unit lays from that position."""
    centre = ahead(at, -_cm_astern_of_tower(rules, unit))
    return Area("", (tidy(centre.x), tidy(centre.y)), RADIUS.of(rules))


class Lay(ModuleStep):
    words = ("lay", "posa")

    def carry_out(self, draft: Draft) -> None:
        """Spend the active unit's attack and one load of mines on a minefield astern, or refuse if she has none."""
        rules, unit = draft.rules, draft.active
        if not unit.remaining(MINES):
            draft.forbid(NoMines(unit=unit.name))
        spend_attack(draft)
        draft.put(draft.active.after_using(MINES.name, min(1, unit.remaining(MINES))))
        astern, radius = _cm_astern_of_tower(rules, unit), RADIUS.of(rules)
        shape = minefield_from(rules, unit, unit.at) if unit.at else None
        zone = add_zone(draft, Zone("", "minefield", shape, maker=unit.name))
        draft.say(MinesLaid(unit=unit.name, area=zone.name, radius=radius, astern=astern))
        draft.credit(RADIUS.name, ASTERN.name)


class Mines(Module):
    name = "mines"
    needs = ("areas", "risks")
    settings = (RADIUS, ASTERN)
    card_fields = (MINES,)
    scenario_keys = (zones_key("minefields", "minefield", ("strength", "side", "hidden")),)
    orders = (AddMinefield,)
    steps = (Lay,)
    wording = WORDING

    def briefing(self, game: Known) -> Iterable[Fact]:
        fields = [zone for zone in ZONES.of(game) if zone.kind == "minefield" and not zone.maker]
        return [FieldStrength(area=zone.name, strength=strength_of(game.rules, zone)) for zone in fields]

    def unit_notes(self, game: Known, unit: Unit) -> Iterable[Fact]:
        return [MinesLeft(left=unit.remaining(MINES))] if MINES.of(unit.card) or unit.remaining(MINES) else []
