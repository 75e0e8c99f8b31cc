"""The line of sight between two conning towers."""

from collections.abc import Callable, Iterator
from functools import partial
from math import cos, radians, sin, sqrt
from typing import NamedTuple

from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import BlockedByHull, Screened
from admiral_ref.rules.facts.words import AFLOAT, WRECK
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.geometry import area_gap, hull_gap
from admiral_ref.rules.model.plane import Position, Spot, ahead, bearing, distance
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.movement.errors import doubt_about
from admiral_ref.rules.movement.perils import stands_on


class Sight(NamedTuple):
    blocker: str | None = None
    category: int = 0  # the blocker's, if it is a hull
    close: str | None = None  # what so nearly blocks, or so barely blocks, that the tape should decide
    screened: type[Screened] | None = None  # how to refuse, if it is no hull

    def refusal(self, attacker: Unit, target: Unit) -> Refusal:
        """Return the refusal of an attack along this blocked line."""
        assert self.blocker is not None
        if self.screened:
            return self.screened(unit=attacker.name, target=target.name, blocker=self.blocker)
        name, own = attacker.name, attacker.card.category
        return BlockedByHull(unit=name, target=target.name, blocker=self.blocker, category=self.category, own=own)


class _Obstacle(NamedTuple):
    name: str
    category: int
    centre: Spot
    gap: Callable[[Spot, Spot, float], float]
    screened: type[Screened] | None = None
    unit: Unit | None = None


def line_of_sight(game: Game, attacker: Unit, target: Unit) -> Sight:
    """Return what blocks the attacker's sight, or nearly does. Both need a position, and it is not mutual."""
    start, end = attacker.at, target.at
    assert start is not None and end is not None
    tolerance, margin = game.rules.tolerance, max(game.rules.close_call, game.rules.tolerance)
    blocking, near = [], None
    for obstacle in _obstacles(game, attacker, target, margin):
        gap = obstacle.gap(start, end, margin)
        if gap > margin or (obstacle.category and _covers_a_tower(game, obstacle, start, end)):
            continue
        if gap <= tolerance:
            blocking.append(obstacle)
        else:
            near = obstacle.name
    if not blocking:
        return Sight(close=near)
    first = min(blocking, key=lambda obstacle: round(distance(start, obstacle.centre), 6))
    nearby_lines = _shifted(start, end, margin)
    barely = any(all(each.gap(*line, tolerance) > tolerance for each in blocking) for line in nearby_lines)
    return Sight(first.name, first.category, first.name if barely else None, first.screened)


def sight_in_doubt(game: Game, attacker: Unit, target: Unit, sight: Sight) -> str | None:
    """Name what may or may not block the line of sight, given the errors of position, or return None if it is sure."""
    start, end = attacker.at, target.at
    assert start is not None and end is not None
    tolerance, length = game.rules.tolerance, distance(start, end)
    widest = 2 * max(unit.error.cm + unit.card.length / 2 for unit in game.units)
    near = None
    for obstacle in _obstacles(game, attacker, target, widest):
        margin = _line_error_at(attacker, target, obstacle)
        gap = obstacle.gap(start, end, margin + tolerance)
        if gap > margin + tolerance:
            continue
        if gap <= tolerance and sight.blocker and _surely_blocks(game, obstacle, start, end, margin, length):
            return None
        near = obstacle.name if margin else near
    return (sight.blocker or near) if near else near


def _line_error_at(attacker: Unit, target: Unit, obstacle: _Obstacle) -> float:
    """Return how many cm the line of sight may be from where we have it, as it passes the obstacle."""
    start, end = attacker.at, target.at
    assert start is not None and end is not None
    before, after = distance(start, obstacle.centre), distance(obstacle.centre, end)
    share = before / (before + after) if before else 0.0
    course = bearing(start, end)
    variance = (1 - share) ** 2 * doubt_about(attacker).along(course + 90)
    variance += share**2 * doubt_about(target).along(course + 90)
    if (unit := obstacle.unit) and unit.at:
        # A hull that lies along the line swings her ends across it.
        arm, hers = cos(radians(unit.at.heading - course)) * unit.card.length / 2, doubt_about(unit)
        variance += hers.along(course + 90) + (arm * sin(radians(min(90.0, sqrt(hers.hh))))) ** 2
    return sqrt(variance)


def _surely_blocks(
    game: Game, obstacle: _Obstacle, start: Position, end: Position, margin: float, length: float
) -> bool:
    """Say whether the obstacle blocks the line wherever, within the margin, the line really is."""
    tolerance, course = game.rules.tolerance, bearing(start, end)
    if obstacle.unit and _covers_a_tower(game, obstacle, start, end, margin):
        return False
    inset = min(margin, length / 2)
    inner = ahead(start._replace(heading=course), inset), ahead(end._replace(heading=course), -inset)
    return all(obstacle.gap(*line, tolerance) <= tolerance for line in _shifted(*inner, margin))


def _obstacles(game: Game, attacker: Unit, target: Unit, margin: float) -> Iterator[_Obstacle]:
    """Yield each area or hull that is high enough to block and lies somewhere near the line of sight."""
    start, end, rules = attacker.at, target.at, game.rules
    assert start is not None and end is not None
    x, y, _ = start
    length = distance(start, end)
    east, north = ((end.x - x) / length, (end.y - y) / length) if length else (1.0, 0.0)
    for module in game.modules_with(Module.screens):
        for area, refusal, is_land in module.screens(game):
            if abs((area.centre[0] - x) * north - (area.centre[1] - y) * east) > area.radius + margin:
                continue
            if not (is_land and game.switched_on and any(stands_on(game, each, area) for each in (attacker, target))):
                yield _Obstacle(area.name, 0, area.centre, partial(area_gap, area), refusal)
    category = attacker.card.category
    for unit in game.units:
        at, card = unit.at, unit.card
        if at is None or card.category < category:
            continue
        across, along = (at[0] - x) * north - (at[1] - y) * east, (at[0] - x) * east + (at[1] - y) * north
        size = (card.length + card.beam) / 2 + margin
        if abs(across) > size or not -size <= along <= length + size:
            continue
        stands = unit.status == AFLOAT or (unit.status == WRECK and rules.wrecks_block)
        is_third_unit = unit.name not in (attacker.name, target.name)
        if stands and is_third_unit and (rules.friends_block or unit.side != attacker.side):
            yield _Obstacle(unit.name, card.category, at, partial(hull_gap, at, card), unit=unit)


def _covers_a_tower(game: Game, hull: _Obstacle, start: Position, end: Position, margin: float = 0.0) -> bool:
    """Say whether the hull lies over either end of the line, and the rules therefore let sight pass."""
    near = game.rules.tolerance + margin
    return not game.rules.covering_hull_blocks and any(hull.gap(tower, tower, near) <= near for tower in (start, end))


def _shifted(start: Position, end: Position, margin: float) -> Iterator[tuple[Position, Position]]:
    """Yield the line moved sideways by the margin, to each side in turn."""
    across = bearing(start, end) + 90
    for step in (margin, -margin):
        yield ahead(start._replace(heading=across), step), ahead(end._replace(heading=across), step)
