"""Secondary guns. They fire once a turn beside her attack, which the printed rules do not allow."""

from collections.abc import Iterable
from typing import ClassVar

from admiral_ref.rules.facts.combat import BeyondReach, Unarmed
from admiral_ref.rules.facts.words import GUNS, SECONDARY, Origin, WeaponName
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.modules.secondaries.wording import WORDING


class NoSecondaries(Unarmed, code="no_guns", variant="secondary", behind="secondary"): ...


class OutOfSecondaryRange(BeyondReach, code="out_of_range", variant="secondary", behind="secondary bands"): ...


class Secondaries(Module):
    name = "secondaries"
    attacks: ClassVar[dict[WeaponName, str]] = {SECONDARY: "secondari"}
    laws: ClassVar[dict[str, Origin]] = {"secondary": "house"}
    wording = WORDING

    def weapons(self, rules: Ruleset) -> Iterable[Weapon]:
        bands = rules.bands
        yield replace(
            rules.weapons[GUNS],
            name=SECONDARY,
            faces_on=lambda card: card.secondary.die if card.secondary else 0,
            strength_of=lambda unit: unit.card.secondary.coefficient if unit.card.secondary else 0,
            bands_on=lambda card: bands[card.secondary.die] if card.secondary else (),
            card_values=("secondary",),
            lacking=NoSecondaries,
            beside_her_attack=True,
            too_far=OutOfSecondaryRange,
            rolls_criticals=False,
            behind="secondary",
        )


MODULE = Secondaries()
