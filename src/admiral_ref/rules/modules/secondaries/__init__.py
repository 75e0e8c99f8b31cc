"""Secondary guns. They fire once a turn beside her attack, which the printed rules do not allow."""

from admiral_ref.rules.facts.combat import BeyondReach, Unarmed
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.ruleset import Band
from admiral_ref.rules.model.settings import GUNS_OR_NONE, GunValues
from admiral_ref.rules.model.state import Card, CardField, Unit
from admiral_ref.rules.model.weapons import Guns
from admiral_ref.rules.modules.secondaries.wording import WORDING

SECONDARY = CardField(name="secondary", kind=GUNS_OR_NONE, default=None, row=10)


class NoSecondaries(Unarmed, code="no_guns", variant="secondary", cites="secondary"): ...


class OutOfSecondaryRange(BeyondReach, code="out_of_range", variant="secondary", cites="secondary bands"): ...


class SecondaryGuns(Guns):
    name = cites = "secondary"
    words = ("secondary", "secondari")
    aliases = ("secondaries", "secondari")
    card_values = (SECONDARY.name,)
    lacking, too_far = NoSecondaries, OutOfSecondaryRange
    beside_her_attack, rolls_criticals, own_coefficient = True, False, True

    def faces_on(self, card: Card) -> int:
        return _guns_on(card).die

    def strength_of(self, unit: Unit) -> int:
        return _guns_on(unit.card).coefficient

    def bands_on(self, card: Card) -> tuple[Band, ...]:
        return self.bands_by_die.get(self.faces_on(card), ())

    def with_typed_values(self, card: Card, typed: dict[str, int]) -> Card:
        own = _guns_on(card)
        guns = GunValues(typed.get("coefficient", own.coefficient), typed.get("die", own.die))
        return SECONDARY.put(card, guns) if guns.die else card


def _guns_on(card: Card) -> GunValues:
    """Return the card's secondary guns, with a coefficient and a die of 0 if it has none."""
    return SECONDARY.of(card) or GunValues(0, 0)


class Secondaries(Module):
    name = "secondaries"
    card_fields = (SECONDARY,)
    weapons = (SecondaryGuns,)
    fixed_rules = ("secondary",)
    wording = WORDING
