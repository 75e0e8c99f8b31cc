"""A first score for every course: the shot on the way, the shot that it sets up, the danger, and where it leads."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from admiral_ref.captain.courses import Fan, direction_of, fan_of, spot_of
from admiral_ref.captain.lines_of_fire import Line, Shots, Stop, best_shots, hidden
from admiral_ref.captain.outlook import Outlook
from admiral_ref.captain.purpose import Purpose
from admiral_ref.rules.combat.results import Aim
from admiral_ref.rules.combat.sighting import Sighting
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.words import GUNS
from admiral_ref.rules.model.plane import BEARING_OF_EDGE, room_to_edge
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Unit
from admiral_ref.rules.movement.legs import may_change_speed
from admiral_ref.rules.movement.speeds import at_speed, speed_choices
from admiral_ref.rules.orders import Speed, Step

_ON_STATION = 15.0  # cm from her post within which an escort is free


class Posture(NamedTuple):
    """What a ship settles before she moves: her speed, and whether she evades or holds her fire."""

    unit: Unit
    activation: Activation
    steps: tuple[Step, ...] = ()
    silent: bool = False  # she fires no guns, so as not to be seen
    reason: Fact | None = None

    def as_seen(self, turn: int) -> Unit:
        """Return the unit as later attackers will see her, which is as having fired unless she is silent or unarmed."""
        return self.unit if self.silent or not self.unit.card.die else self.unit.with_tally(fired_in=turn)


class Choice(NamedTuple):
    """One course of a fan with its first score, before the rules have checked it."""

    score: float
    posture: Posture
    fan: Fan
    end: int
    shots: Shots
    # Parts of the score.
    shot: float
    prospects: float  # her next shot, less the danger
    steering: float


class ScoredAction(NamedTuple):
    """An attack, or a step in place of one, with what it is worth."""

    value: float
    after: int  # the legs of her course that come before it
    step: Step
    shot: tuple[Sighting, Aim] | None = None
    reason: Fact | None = None  # for a step that is no shot


def posture_at_speed(outlook: Outlook, knots: int) -> Posture:
    unit = outlook.unit
    if knots == unit.speed:
        return Posture(unit, outlook.activation)
    return Posture(at_speed(unit, knots), outlook.activation, (Speed(knots),))


def speed_range(outlook: Outlook) -> range:
    """Return the speeds that the ship may take in this go, slowest first."""
    unit, activation = outlook.unit, outlook.activation
    low, high = speed_choices(outlook.rules, unit)
    free = outlook.is_mobile and may_change_speed(outlook.rules, activation) and not activation.under_way
    return range(low, high + 1) if free and low <= high else range(unit.speed, unit.speed + 1)


@lru_cache(maxsize=1024)
def speeds_to_try(rules: Ruleset, allowed: range) -> list[int]:
    """List the speeds worth trying, likeliest first: the fastest, the slowest, and those where a modifier changes."""
    low, high = allowed[0], allowed[-1]
    own = sorted(
        (knots - 1 for knots in _speeds_where_modifiers_begin(rules, "attacker_speed", "speed", high)), reverse=True
    )
    theirs = sorted(_speeds_where_modifiers_begin(rules, "target_speed", "target_speed", high), reverse=True)
    middle = (max(low, 0) + high) // 2
    wanted = (high, *own, low, 0 if low < 0 else low, *(each for each in theirs if each > middle), middle)
    return [knots for knots in dict.fromkeys(wanted) if knots in allowed]


def _speeds_where_modifiers_begin(rules: Ruleset, subject: str, name: str, high: int) -> Iterator[int]:
    """Yield each speed at which a modifier begins to apply, by a condition on `subject` or a formula of `name`."""
    for modifier in rules.modifiers:
        yield from (int(start) for test in modifier.when if test.subject == subject for start, _ in test.spans)
        if modifier.names == (name,):
            with suppress(Refusal):
                values = [None, *(modifier.under({name: knots}) for knots in range(high + 2))]
                yield from (knots for knots, (below, here) in enumerate(pairwise(values)) if here and here != below)


def score_courses(outlook: Outlook, purpose: Purpose, posture: Posture, fan: Fan | None = None) -> Iterator[Choice]:
    """Score every course of the fan, or of the ship's own fan in that posture, and yield them best first."""
    unit, weights, frame = posture.unit, outlook.weights, outlook.frame
    fan = fan or fan_of(outlook.rules, unit, posture.activation, fine=outlook.level.fine_courses)
    closing = weights.own_reach * outlook.move if weights.next_shot else 0.0
    lines = outlook.lines(unit, fan.reach + closing)
    if posture.silent:
        lines = [line for line in lines if line.weapon.modified_as != GUNS]
    in_reach = [line for line in lines if abs(line.at) <= line.values.edges[-1] + fan.reach] if closing else lines
    shots, ends = Shots(fan, in_reach, frame, outlook.arc), fan.last_stops
    now = shots.best_value_by_course()
    prospects = _less_danger(outlook, posture, ends, fan.reach, _next_shots(outlook, lines, ends, closing))
    steering = _steering(outlook, purpose, unit, ends, fan.reach)
    parts = zip(now, prospects, steering, fan.turns, strict=True)
    scores = [shot + later + steer - weights.turning * turns for shot, later, steer, turns in parts]
    for n in sorted(range(len(scores)), key=scores.__getitem__, reverse=True):
        yield Choice(scores[n], posture, fan, fan.ends[n], shots, now[n], prospects[n], steering[n])


def _next_shots(outlook: Outlook, lines: list[Line], ends: list[Stop], closing: float) -> list[float]:
    """Return, for each end of a course, the weighted worth of the shot that it sets up for the next turn."""
    if not (outlook.stakes.turns_left and outlook.weights.next_shot):
        return [0.0] * len(ends)
    moved = [
        Line(other, weapon, outlook.frame.to_local(foe.heading_for), values, screens)
        for foe in outlook.foes
        for other, weapon, _, values, screens in lines
        if other is foe.unit
    ]
    return [outlook.weights.next_shot * each for each in best_shots(ends, moved, outlook.frame, outlook.arc, closing)]


def _less_danger(outlook: Outlook, posture: Posture, ends: list[Stop], reach: float, total: list[float]) -> list[float]:
    """Return each end's `total`, less the weighted worth of the enemy's shots at the ship there."""
    weights, frame = outlook.weights, outlook.frame
    target = None
    for foe in (each for each in outlook.foes if each.guns):
        at, closing = frame.to_local(foe.heading_for), weights.foe_reach * foe.move
        worst: list[float] = []
        for gun in foe.guns:
            if abs(at) - reach - closing > gun.reach:
                continue
            if target is None:
                seen = posture.as_seen(outlook.game.turn) if outlook.game.switched_on else posture.unit
                target = outlook.as_target(seen)
            edges, beam, _ = outlook.shot_values(gun, target)
            found = [beam[bisect_left(edges, abs(at - end) - closing)] for end, _ in ends]
            if foe.screens and gun.weapon.needs_sight:
                cover = hidden(foe.screens, foe.heading_for, frame.to_table([end for end, _ in ends]))
                found = [value * weights.cover if cut else value for value, cut in zip(found, cover, strict=True)]
            worst = list(map(max, worst, found)) if worst else found
        if worst:
            weight = weights.danger * outlook.caution * foe.weight * foe.share
            total = [so_far - weight * value for so_far, value in zip(total, worst, strict=True)]
    return total


def _steering(outlook: Outlook, purpose: Purpose, unit: Unit, ends: list[Stop], reach: float) -> list[float]:
    """Score each end of a course by how well it serves the ship's purpose, and by her room to the table's edge."""
    if not outlook.stakes.turns_left:
        return [0.0] * len(ends)
    weights, frame, length = outlook.weights, outlook.frame, unit.card.length
    onward = [end + length / back for end, back in ends]
    base = weights.pace * unit.speed / (unit.max_speed or 1) - (weights.loitering if unit.speed <= 0 else 0.0)
    focus, station = frame.to_local(purpose.focus.heading_for), purpose.station
    pull = 0.0 if purpose.is_leaving_now else weights.pull
    found = [base - pull * abs(abs(focus - at) - station) for at in onward]
    if withdrawal := purpose.withdrawal:
        edgeward = frame.direction / direction_of(BEARING_OF_EDGE[withdrawal.edge])
        gains = (((end + 2 * length / back) * edgeward).real for end, back in ends)
        found = [so_far + withdrawal.pull * gain for so_far, gain in zip(found, gains, strict=True)]
    if purpose.ward:
        post, pull = frame.to_local(purpose.post), weights.escort
        found = [
            so_far - pull * max(0.0, abs(post - at) - _ON_STATION) for so_far, at in zip(found, onward, strict=True)
        ]
    (width, height), room = outlook.game.table, sea_room(unit)
    if purpose.way_out or room_to_edge(outlook.game.table, spot_of(frame.origin)) > reach + room + length / 2:
        return found
    for number, at in enumerate(frame.to_table([end + room / back for end, back in ends])):
        if (lacking := length / 2 - min(at.real, at.imag, width - at.real, height - at.imag)) > 0:
            found[number] -= weights.trouble * lacking
    return found


def sea_room(unit: Unit) -> float:
    """Return the cm ahead that a ship needs in order to turn away."""
    return 2 * unit.card.length + 8
