"""A weapon that the source knows nothing of. Each salvo spends one rocket, and a scenario's `wind` spoils the aim."""

from admiral_ref.rules.facts.combat import BeyondReach, Unarmed
from admiral_ref.rules.machinery.hooks import Module, Slot, seen_by_all
from admiral_ref.rules.machinery.scenario_keys import ScenarioKey
from admiral_ref.rules.model.forms import WHOLE
from admiral_ref.rules.model.modifiers import HOUSE, Modifier
from admiral_ref.rules.model.settings import whole_setting
from admiral_ref.rules.model.state import CardField
from admiral_ref.rules.model.weapons import Weapon

ROCKETS = CardField(name="rockets", kind=whole_setting(), default=0, counts="strength")
WIND = Slot("wind", WHOLE, 0, seen_by_all)
WORDING = {
    "help.rocketry": "  rockets TARGET [DIE]   a salvo, as her attack",
    "usage.rockets": "rockets TARGET [DIE] [range CM]",
    "shot.rockets": "{attacker} looses rockets at {target}",
    "shot.heavy.rockets": "Rockets ignore armour: heavy damage, {damage}",
    "strength.rockets": "rockets",
    "word.rockets": "rockets",
    "battery.rockets": "Rockets: {strength} + {die}, within {reach} cm",
    "sheet.battery.rockets": "Rockets: {strength} + {die}, within {reach} cm",
    "plan.rockets": "loose rockets at {target}",
    "phone.weapon.rockets": "Rockets",
    "term.card_rockets": "rockets aboard",
    "not_able.no_rockets": "{unit} has no rockets.",
    "out_of_range.rockets": "{target} is {range} cm away, and rockets reach {reach} cm.",
}


class NoRockets(Unarmed, code="not_able", variant="no_rockets"): ...


class OutOfRocketRange(BeyondReach, code="out_of_range", variant="rockets"): ...


class Rockets(Weapon):
    name = "rockets"
    words = ("rockets", "razzi")
    aliases = ("razzi",)
    card_values = (ROCKETS.name,)
    lacking, too_far = NoRockets, OutOfRocketRange
    fixed_reach = 40.0

    def faces_on(self, card):
        return 6 if ROCKETS.of(card) else 0

    def strength_of(self, unit):
        return unit.remaining(ROCKETS)


def read_wind(game, read, node):
    return WIND.put(game, read.whole(node, "wind", 0, 5))


class Rocketry(Module):
    name = "rocketry"
    card_fields = (ROCKETS,)
    weapons = (Rockets,)
    slots = (WIND,)
    scenario_keys = (ScenarioKey("wind", read_wind, WIND.of),)
    wording = {"en": WORDING, "it": WORDING | {"key.rockets": "razzi", "key.wind": "vento"}}  # noqa: RUF012

    def amended_aim(self, game, attacker, target, aim, cm):
        is_blown = isinstance(aim.weapon, Rockets) and WIND.of(game)
        return aim.with_modifiers([Modifier("wind", -WIND.of(game), HOUSE)]) if is_blown else aim

    def after_attack(self, draft, weapon, roll):
        if isinstance(weapon, Rockets):
            draft.put(draft.active.after_using(ROCKETS.name))
