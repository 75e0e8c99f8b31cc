"""One battle's damage, carried into the next.

The facts that open a battle list the campaign's ships that are not in it, so the next needs only this saved game.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from admiral_ref.rules.combat.damage import with_starting_damage
from admiral_ref.rules.combat.effects import with_losses_back
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.turn import CarriedOver, LeftOut, LostEarlier, NoneCarriedOver, Resting
from admiral_ref.rules.facts.words import SUNK, WRECK
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.movement.legs import is_mobile
from admiral_ref.rules.movement.speeds import with_maximum
from admiral_ref.rules.turn.setup import Opening, with_starting_speeds


def carried_over(game: Game, earlier: Opening, repair: int, same: Callable[[str], Hashable]) -> Opening:
    """Start a battle with the ships as the campaign has left them. A side may be left with no unit.

    `earlier` has the last battle's final state and its opening facts. `repair` is a percentage, and two names are the
    same if `same` makes them so.
    """
    roster = {same(name): (name, _repaired(state, repair) if state else None) for name, state in _roster(earlier)}
    facts: list[Fact] = []
    units, lost = [], []
    for unit in game.units:
        if same(unit.name) not in roster:
            units.append(unit)
        elif state := roster.pop(same(unit.name))[1]:
            units.append(with_starting_damage(game, _as_she_was_left(game, unit, state)))
            facts.append(CarriedOver(unit=unit.name, hull=units[-1].hull, of=unit.card.hull))
        else:
            lost.append(unit.name)
    if lost:
        facts.append(LeftOut(units=lost))
    if not facts:
        facts.append(NoneCarriedOver())
    facts += [state for _, state in roster.values() if state]
    if lost_earlier := [name for name, state in roster.values() if not state]:
        facts.append(LostEarlier(units=lost_earlier))
    after = with_starting_speeds(game._replace(units=tuple(units)), game)
    within_limits = (with_maximum(game.rules, unit, unit.full_speed) for unit in after.units)
    return Opening(after._replace(units=tuple(within_limits)), tuple(facts))


def _roster(battle: Opening) -> Iterator[tuple[str, Resting | None]]:
    """Yield each ship of the campaign by name, as the battle left her or with None if lost. Absent ones come first."""
    for fact in battle.facts:
        if isinstance(fact, Resting):
            yield fact.unit, fact
        elif isinstance(fact, LeftOut | LostEarlier):
            yield from ((name, None) for name in fact.units)
    for hurt in battle.game.units:
        unit = with_losses_back(battle.game.rules, hurt, hurt.tally.losses)
        strengths = (field for field, _ in unit.card.extras if field.counts == "strength")
        state = Resting(
            unit=unit.name,
            side=battle.game.sides[unit.side],
            hull=unit.hull,
            of=unit.card.hull,
            max_speed=unit.full_speed,
            coefficient=unit.coefficient,
            strengths={field.name: unit.remaining(field) for field in strengths},
        )
        yield unit.name, None if unit.status in (WRECK, SUNK) else state


def _repaired(state: Resting, repair: int) -> Resting:
    """Return a ship's state with that percentage of her lost hull restored."""
    changes: dict[str, Any] = {"hull": state.hull + max(0, state.of - state.hull) * repair // 100}
    return Resting(**state.figures | changes)


def _as_she_was_left(game: Game, unit: Unit, state: Resting) -> Unit:
    """Return the unit with the hull, maximum speed and strengths that an earlier battle left her."""
    hull, max_speed = min(unit.card.hull, state.hull), state.max_speed if is_mobile(game, unit) else 0
    unit = unit._replace(hull=hull, max_speed=max_speed, coefficient=state.coefficient)
    unit = unit.with_tally(steps_taken=(), lasting=(), ceilings=(), knots_held=0, losses=(), shortfall=(0, 0))
    for name, left in state.strengths.items():
        unit = unit.with_remaining(game.rules.modules.card_counts[name], left)
    return unit
