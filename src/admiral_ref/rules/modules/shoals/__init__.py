"""Shoals. They are land to the keel of a large ship, and open water to everything else."""

from collections.abc import Iterable

from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.settings import Setting, whole_setting
from admiral_ref.rules.model.state import Area, Game, Unit
from admiral_ref.rules.modules.areas import ZONES, AddZone
from admiral_ref.rules.modules.shoals.wording import WORDING

GROUNDS_FROM = Setting("grounds_from", whole_setting(1, 5), 3)


class AddShoal(AddZone):
    words = ("shoal", "secca")
    kind = "shoal"
    module = "shoals"


class Shoals(Module):
    name = "shoals"
    needs = ("areas",)
    settings = (GROUNDS_FROM,)
    orders = (AddShoal,)
    wording = WORDING

    def land(self, game: Game, unit: Unit) -> Iterable[Area]:
        usual, category = GROUNDS_FROM.of(game.rules), unit.card.category
        shoals = [each for each in ZONES.of(game) if each.kind == "shoal"]
        return [each.shape for each in shoals if each.shape and category >= (each.grounds_from or usual)]


MODULE = Shoals()
