"""What the active unit may still do, for the panel above the prompt and for completion."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from admiral_ref.analysis.targets import Prospect, bands_in_reach, furthest_reach, within_reach
from admiral_ref.orders.vocabulary import ATTACK_STEPS
from admiral_ref.rules.combat.attacks import ready_weapons
from admiral_ref.rules.facts.movement import TurnTooSoon
from admiral_ref.rules.model.ruleset import Band
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.movement.legs import any_turn_refusal, distance_left, is_a_leg, may_change_speed

_MOST_TARGETS = 8


class Options(NamedTuple):
    unit: Unit
    cm_left: float
    may_turn: bool
    turn_after: float | None  # the cm that she must run first, if that is all that stops her
    ready: bool  # some weapon is
    bands: tuple[Band, ...]  # of the first weapon that is ready, as far as she can attack anybody. Only on the tape
    reach: float
    targets: list[Prospect] | None  # nearest first. None where the tape must say
    more_targets: bool


def options_of(game: Known) -> Options | None:
    rules, unit, activation = game.rules, game.active, game.activation
    if unit is None or activation is None:
        return None
    refusal = any_turn_refusal(rules, unit, activation)
    on_tape = unit.at is None or not any(each.at for each in game.in_action(1 - unit.side))
    ready = ready_weapons(game, unit)
    found = list(islice(within_reach(game, unit), _MOST_TARGETS + 1))
    return Options(
        unit,
        distance_left(rules, unit, activation),
        refusal is None,
        refusal.more if isinstance(refusal, TurnTooSoon) else None,
        bool(ready),
        bands_in_reach(game, unit, ready[0]) if ready and on_tape else (),
        furthest_reach(game, unit, ready[0]) if ready and on_tape else 0.0,
        None if on_tape else found[:_MOST_TARGETS],
        len(found) > _MOST_TARGETS,
    )


def open_steps(game: Game) -> list[str]:
    """List the keywords of the steps that the active unit could take next."""
    rules, unit, activation = game.rules, game.active, game.activation
    if unit is None or activation is None:
        return []
    legal = {
        "speed": may_change_speed(rules, activation),
        "move": is_a_leg(rules, distance_left(rules, unit, activation)),
        **dict.fromkeys(("port", "starboard"), any_turn_refusal(rules, unit, activation) is None),
    }
    mobile = not any(module.movement_refusal(game, unit) for module in game.modules)
    attacks = [ATTACK_STEPS[weapon.name] for weapon in ready_weapons(game, unit)]
    of_modules = [step.words[0] for module in game.modules for step in module.steps]
    return [
        *(word for word, allowed in legal.items() if allowed and mobile),
        *attacks,
        *of_modules,
        *(["at"] if mobile else ()),
        "done",
    ]
