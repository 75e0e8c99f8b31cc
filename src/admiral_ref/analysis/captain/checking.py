"""Putting a promising course to the rules: is it safe, and which attack on it is both legal and best?"""

from itertools import islice
from typing import NamedTuple

from admiral_ref.analysis.captain.courses import Course, point_of, spot_of
from admiral_ref.analysis.captain.estimates import chances_of
from admiral_ref.analysis.captain.lines_of_fire import Shots, hidden
from admiral_ref.analysis.captain.outlook import Outlook
from admiral_ref.analysis.captain.purpose import Purpose
from admiral_ref.analysis.captain.safety import can_stop, is_clear, stopping_run
from admiral_ref.analysis.captain.weighing import Choice, sea_room
from admiral_ref.analysis.options import prospect
from admiral_ref.rules.combat.gunnery import Aim
from admiral_ref.rules.combat.sighting import Sighting
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import ON_TABLE
from admiral_ref.rules.model.plane import Position, distance, room_to_edge
from admiral_ref.rules.model.state import Area
from admiral_ref.rules.movement.perils import first_shore
from admiral_ref.rules.orders import Attack, Step

_SHOTS_TRIED = 6


class Deed(NamedTuple):
    """An attack, or a step in place of one."""

    value: float
    after: int  # so many legs of her course
    step: Step
    shot: tuple[Sighting, Aim] | None = None
    reason: Fact | None = None  # for a step that is no shot


class Manoeuvre(NamedTuple):
    score: float
    choice: Choice
    course: Course
    track: list[Position]
    deed: Deed | None
    cramped: float = 0.0  # what the score lost for land ahead
    note: Fact | None = None


def checked(outlook: Outlook, purpose: Purpose, choice: Choice, *, rash: bool = False) -> Manoeuvre | None:
    """None if it is unsafe. A `rash` one need only be clear for now."""
    game, unit = outlook.game, choice.posture.unit
    goes_on, land = bool(outlook.stakes.turns_left), outlook.land and _land_near(outlook, choice)
    if goes_on and not rash and not purpose.way_out and _plainly_overruns(outlook, choice, land):
        return None
    course, track = choice.fan.courses[choice.end], choice.fan.track(choice.end, outlook.frame)
    if land or room_to_edge(game.table, track[0]) <= choice.fan.reach + stopping_run(game.rules, unit) + 1:
        if goes_on and not rash and not can_stop(game, unit, track[-1], purpose.way_out, land):
            return None
        if not is_clear(game, unit, course, track, land):
            return None
    shore = first_shore(game, unit, track[-1], sea_room(unit), land) if land and goes_on else None
    cramped = outlook.weights.trouble * (sea_room(unit) - shore[0]) / 2 if shore else 0.0
    deed, risk = best_shot(outlook, choice, track, choice.shots), 0.0
    if game.switched_on:
        from admiral_ref.analysis.captain.hazards import risk_along
        from admiral_ref.analysis.captain.tactics import in_place_of_a_shot

        risk = risk_along(outlook, unit, track)
        deed = in_place_of_a_shot(outlook, choice.posture, track, deed)
    score = choice.score - choice.shot + (deed.value if deed else 0.0) - cramped - risk - _crowding(outlook, track[-1])
    return Manoeuvre(score, choice, course, track, deed, cramped + risk)


def _plainly_overruns(outlook: Outlook, choice: Choice, land: list[Area]) -> bool:
    """Most unsafe courses fail this glance, which costs a tenth of the rules' own test."""
    fan, run = choice.fan, stopping_run(outlook.rules, choice.posture.unit)
    end = fan.points[choice.end]
    end, stop = outlook.frame.on_the_table((end, end + fan.way * run * fan.bows[choice.end]))
    is_off = outlook.rules.edge_withdraws and room_to_edge(outlook.game.table, spot_of(stop)) < 0
    return bool(run) and (is_off or hidden(land, end, [stop])[0])


def _land_near(outlook: Outlook, choice: Choice) -> list[Area]:
    unit = choice.posture.unit
    reach = choice.fan.reach + max(stopping_run(outlook.rules, unit), sea_room(unit)) + unit.card.length
    return [each for each in outlook.land if outlook.range_to(point_of(each.centre)) <= reach + each.radius]


def _crowding(outlook: Outlook, end: Position) -> float:
    unit, x = outlook.unit, end.x
    for other in outlook.game.units:
        if (at := other.at) and other.status in ON_TABLE and other is not unit:
            room = 0.4 * (unit.card.length + other.card.length)
            if -room < at[0] - x < room and distance(at, end) < room:
                return outlook.weights.crowding
    return 0.0


def best_shot(outlook: Outlook, choice: Choice, track: list[Position], shots: Shots) -> Deed | None:
    for after, line in islice(shots.along(choice.end), _SHOTS_TRIED):
        found = prospect(outlook.game, choice.posture.unit._replace(at=track[after]), line.other, [line.weapon])
        if found.seen and found.aims:
            aim = found.aims[line.weapon.name]
            value = outlook.stakes.of(line.other).of(chances_of(outlook.rules, aim))
            return Deed(value, after, Attack(line.weapon.name, line.other.name), (found.seen, aim))
    return None
