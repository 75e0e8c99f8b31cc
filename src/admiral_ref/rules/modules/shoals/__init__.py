"""Shoals. They are land to the keel of a large ship, and open water to everything else."""

from collections.abc import Iterable

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import Setting, whole_setting
from admiral_ref.rules.model.state import Area, Game, Unit
from admiral_ref.rules.modules.areas import ZONES, AddZone, Zone, zones_key
from admiral_ref.rules.modules.shoals.wording import WORDING

GROUNDS_FROM = Setting("grounds_from", whole_setting(1, 5), 3)


class ShoalStops(Fact, key="shoal_stops"):
    area: str
    category: int


class ShoalStopsAll(Fact, key="shoal_stops_all"):
    area: str


def _shoals(game: Game) -> list[tuple[Zone, int]]:
    """List the shoals, each with the smallest category that runs aground on it."""
    usual = GROUNDS_FROM.of(game.rules)
    return [(zone, zone.grounds_from or usual) for zone in ZONES.of(game) if zone.kind == "shoal"]


class AddShoal(AddZone):
    words = ("shoal", "secca")
    kind = "shoal"
    module = "shoals"


class Shoals(Module):
    name = "shoals"
    needs = ("areas",)
    settings = (GROUNDS_FROM,)
    scenario_keys = (zones_key("shoals", "shoal", ("grounds_from",)),)
    orders = (AddShoal,)
    wording = WORDING

    def land(self, game: Game, unit: Unit) -> Iterable[Area]:
        return [zone.shape for zone, least in _shoals(game) if zone.shape and unit.card.category >= least]

    def briefing(self, game: Known) -> Iterable[Fact]:
        return [
            ShoalStops(area=zone.name, category=least) if least > 1 else ShoalStopsAll(area=zone.name)
            for zone, least in _shoals(game)
        ]
