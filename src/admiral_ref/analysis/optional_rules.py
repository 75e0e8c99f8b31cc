"""What a page shows and offers of the optional rules: areas, the night, squadrons and goals."""

from collections.abc import Sequence
from typing import NamedTuple

from admiral_ref.rules.combat.gunnery import range_limits
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import AFLOAT, TACTICAL
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.modules.areas import ZONES, Zone
from admiral_ref.rules.modules.missions import MISSION
from admiral_ref.rules.modules.night import RADAR, VISIBILITY
from admiral_ref.rules.modules.risks import Mine, Risk, is_a_risk
from admiral_ref.rules.modules.squadrons import FEWEST, TooLarge, squadron_refusals, squadrons_in
from admiral_ref.rules.orders import Step


class GoalStanding(NamedTuple):
    term: str
    units: tuple[str, ...]  # none stands for all
    each: int | None  # the points for a unit. None: her own value
    met: dict[str, int]


class Night(NamedTuple):
    visibility: float
    lit: dict[str, float]  # each unit that is lit, with the cm from which she is seen


def areas_of(game: Game) -> tuple[Zone, ...]:
    return ZONES.of(game)


def goals_of(game: Game, side: int) -> list[GoalStanding]:
    return [
        GoalStanding(f"goal {goal.kind} {goal.edge or ''}".strip(), goal.units, goal.points, goal.met_by(game))
        for goal in MISSION.of(game)
        if goal.side == side and goal.named(game)
    ]


def night_of(game: Game) -> Night | None:
    """Return how far anybody sees and who is lit, or None if sight has no limit."""
    if not (visibility := VISIBILITY.of(game)):
        return None
    seen_from = {unit.name: range_limits(game, unit, unit)[0] for unit in game.units if unit.status == AFLOAT}
    return Night(visibility, {name: cm for name, cm in seen_from.items() if cm > visibility})


def radar_of(unit: Unit) -> float:
    return RADAR.of(unit.card)


def crossings(game: Game, unit: Unit, so_far: Sequence[Fact]) -> list[tuple[str | None, Step]]:
    """List the areas that only the table can tell whether she crossed, each with its step. None is an unknown field.

    `so_far` has the facts of her go, since each area counts once in it.
    """
    met = {each.area for each in so_far if isinstance(each, Risk) and each.unit == unit.name}
    known = [zone for zone in ZONES.of(game) if is_a_risk(zone, unit) and not zone.hidden]
    steps: list[tuple[str | None, Step]] = [
        (zone.name, Mine(area=zone.name)) for zone in known if not (unit.at and zone.shape) and zone.name not in met
    ]
    return [*steps, (None, Mine())] if unit.at is None and "mines" in game.switched_on else steps


def free_for_a_squadron(game: Game, side: int) -> list[Unit]:
    """List the side's ships that may form a squadron now, or none if there are too few."""
    if "squadrons" not in game.switched_on or game.loose or game.phase != TACTICAL:
        return []
    if game.deck_entered[side] or not game.may_stack(side):
        return []
    joined = {unit.name for members in squadrons_in(game).values() for unit in members}
    free = [unit for unit in game.in_action(side) if unit.name not in joined]
    small = [unit for unit in free if not isinstance(next(squadron_refusals(game, "", [unit]), None), TooLarge)]
    return small if len(small) >= FEWEST.of(game.rules) else []


def names_in_use(game: Game) -> frozenset[str]:
    """Return the names that a new squadron may not have."""
    return frozenset(name.casefold() for name in (*squadrons_in(game), *(unit.name for unit in game.units)))
