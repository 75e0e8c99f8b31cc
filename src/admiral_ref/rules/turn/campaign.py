"""One battle's damage, carried into the next."""

from collections.abc import Callable, Hashable

from admiral_ref.rules.combat.damage import past_her_steps
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.turn import CarriedOver, LeftOut
from admiral_ref.rules.facts.words import SUNK, WRECK
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.movement.speeds import with_maximum
from admiral_ref.rules.turn.setup import Opening, usual_speed


def carried_over(game: Game, earlier: Game, repair: int, same: Callable[[str], Hashable]) -> Opening:
    """`repair` is a percentage, and names are the same if `same` makes them so. A side may be left with no unit."""
    ended = {same(unit.name): unit for unit in earlier.units}
    facts: list[Fact] = []
    units, lost = [], []
    for unit in game.units:
        was = ended.get(same(unit.name))
        if was and was.status in (WRECK, SUNK):
            lost.append(unit.name)
            continue
        if was:
            unit = past_her_steps(game.rules, _as_she_ended(unit, was, repair))
            facts.append(CarriedOver(unit=unit.name, hull=unit.hull, of=unit.card.hull))
        units.append(unit)
    after = game._replace(units=tuple(units))

    def at_her_speed(unit: Unit) -> Unit:
        if unit.speed == usual_speed(game, game.unit(unit.name)):
            return unit._replace(speed=usual_speed(after, unit))
        return with_maximum(game.rules, unit, unit.max_speed)

    after = after._replace(units=tuple(map(at_her_speed, units)))
    return Opening(after, (*facts, *[LeftOut(units=lost)] * bool(lost)))


def _as_she_ended(unit: Unit, was: Unit, repair: int) -> Unit:
    hull = min(unit.card.hull, was.hull + max(0, was.card.hull - was.hull) * repair // 100)
    unit = unit._replace(hull=hull, max_speed=0 if unit.card.fixed else was.max_speed, coefficient=was.coefficient)
    return unit.using("planes", unit.card.planes - was.left("planes")) if was.card.planes else unit
