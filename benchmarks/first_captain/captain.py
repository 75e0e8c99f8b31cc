"""The computer captain. It is given the public game, and answers with ordinary orders.

It scores each course by the best shot along it, the shot that it sets up, the fire that it invites,
and the way to its preferred range. Shores and lines of sight cost more to check, so they are checked
only for the best courses.
"""

from math import atan2, cos, degrees, hypot, radians, sin
from typing import NamedTuple

from admiral_ref.analysis.options import prospect
from admiral_ref.rules.combat.attacks import ready_weapons
from admiral_ref.rules.combat.gunnery import outside_side_arcs
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.captain import ReasonBlind, ReasonEvading, ReasonNoShot, ReasonShot, ReasonStation
from admiral_ref.rules.facts.words import GUNS, ON_TABLE, RELOAD
from admiral_ref.rules.model.plane import Position, ahead, distance, distance_to_segment, room_to_edge
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.movement.legs import whole_move
from admiral_ref.rules.movement.perils import land_for
from admiral_ref.rules.movement.speeds import at_speed, speed_choices
from admiral_ref.rules.orders import DONE, Act, Attack, Deck, Move, Speed, Step, Turn
from benchmarks.first_captain.courses import PORT, Course, can_stop, courses, is_clear
from benchmarks.first_captain.estimates import Reach, average, damage_at, reaches, worth

_ENEMIES_WEIGHED = 3
_COURSES_VERIFIED = 3
# Weights, against a shot made now.
_NEXT_SHOT = 0.5
_DANGER = 0.35
_PER_CM_FROM_STATION = 0.02
_PER_CM_INTO_TROUBLE = 0.15
_LOITERING = 0.6
_CROWDING = 0.8  # ships pass through each other, but two models cannot stand in one place


class Plan(NamedTuple):
    order: Act
    reasons: tuple[Fact, ...]


class _Enemy(NamedTuple):
    unit: Unit
    at: Position
    worth: float
    arms: list[tuple[str, tuple[Reach, ...]]]  # ours against her
    guns: tuple[Reach, ...]  # hers against us


class _Shot(NamedTuple):
    value: float
    leg: int
    along: float  # cm into that leg
    target: Unit
    weapon: str
    reason: Fact | None = None  # once it is known to be legal


class _Choice(NamedTuple):
    score: float
    course: Course
    shots: list[_Shot]


def stack_deck(game: Game, side: int) -> Deck:
    """Ships that have a good shot go first, before they can be hit. Those still closing go last."""
    enemies = game.in_action(1 - side)

    def urgency(unit: Unit) -> float:
        near = _nearest(unit, enemies, 1)
        if not near or not unit.at or not near[0].at:
            return 0.0
        apart = distance(unit.at, near[0].at)
        tables = (reaches(game.rules, unit, near[0], weapon) for weapon in _ready(game, unit))
        return max((damage_at(table, apart) for table in tables), default=0.0) * worth(unit) - apart / 1000

    return Deck(game.sides[side], tuple(unit.name for unit in sorted(game.in_action(side), key=urgency, reverse=True)))


def plan(game: Game, unit: Unit) -> Plan:
    """The rest of her activation, or the whole of it if it is not yet open."""
    activation = game.activation
    if activation is None or activation.unit != unit.name:
        activation = Activation(unit.name)
        unit = unit if game.rules.carry_run else unit._replace(run=0.0)
    near = _nearest(unit, game.in_action(1 - unit.side), _ENEMIES_WEIGHED)
    if not near:
        return Plan(Act(unit.name, (DONE,)), (ReasonBlind(),))
    return _Planner(game, unit, activation, near).plan()


def _ready(game: Game, unit: Unit) -> list[str]:
    return [weapon.name for weapon in ready_weapons(game, unit)]


def _nearest(unit: Unit, enemies: list[Unit], most: int) -> list[Unit]:
    at = unit.at
    ranged = [(distance(at, each.at), index) for index, each in enumerate(enemies) if at and each.at]
    return [enemies[index] for _, index in sorted(ranged)[:most]]


class _Planner:
    def __init__(self, game: Game, unit: Unit, activation: Activation, near: list[Unit]) -> None:
        self.game, self.rules, self.unit, self.activation = game, game.rules, unit, activation
        self.weapons, self.islands = _ready(game, unit), land_for(game, unit)
        self.own_worth = worth(unit)
        self.neighbours = self._neighbours()
        self.near = near
        if (prize := self._prize()) and prize not in near:
            self.near = [*near[: _ENEMIES_WEIGHED - 1], prize]
        self.focus, self.station = self._pick_range(self._size_up(unit))

    def plan(self) -> Plan:
        choices = []
        for knots in self._speeds():
            unit = self.unit if knots == self.unit.speed else at_speed(self.unit, knots)
            enemies = self._size_up(unit)
            known: dict[Position, list[_Shot]] = {}
            choices += [self._weigh(course, enemies, known) for course in courses(self.rules, unit, self.activation)]
        choices.sort(key=lambda choice: -choice.score)

        best: tuple[float, Course, _Shot | None] | None = None
        safe = (each for each in choices if can_stop(self.game, self.unit, each.course) and self._clear(each))
        for _, choice in zip(range(_COURSES_VERIFIED), safe, strict=False):
            if best and best[0] >= choice.score:
                break
            shot = self._first_legal(choice)
            score = choice.score - (choice.shots[0].value if choice.shots else 0.0) + (shot.value if shot else 0.0)
            if best is None or score > best[0]:
                best = score, choice.course, shot
        if best:
            return self._orders(best[1], best[2], evading=False)
        # Nothing is safe: slow down and turn hard, on a course that is at least clear for now.
        choices.sort(key=lambda each: (abs(each.course.knots), self._trouble(each.course)))
        last_resort = next((each for each in choices if self._clear(each)), choices[0])
        return self._orders(
            last_resort.course, self._first_legal(last_resort) if self._clear(last_resort) else None, evading=True
        )

    def _clear(self, choice: _Choice) -> bool:
        return is_clear(self.game, self.unit, choice.course)

    def _neighbours(self) -> list[tuple[Position, float]]:
        """The models that she might end her move on, each with the room to leave it."""
        unit = self.unit
        assert unit.at is not None
        others = (each for each in self.game.units if each.name != unit.name and each.status in ON_TABLE)
        berths = [(each.at, 0.4 * (unit.card.length + each.card.length)) for each in others if each.at]
        reach = whole_move(self.rules, unit.max_speed)
        return [(at, room) for at, room in berths if distance(unit.at, at) < reach + room]

    def _prize(self) -> Unit | None:
        """The enemy most worth hitting among those that her guns may reach, however far down the line."""
        if GUNS not in self.weapons or self.unit.at is None:
            return None
        reach = reaches(self.rules, self.unit, self.near[0], GUNS)[-1].edge
        at, enemies = self.unit.at, self.game.in_action(1 - self.unit.side)
        return max((each for each in enemies if each.at and distance(at, each.at) <= reach), key=worth, default=None)

    def _speeds(self) -> list[int]:
        unit, activation = self.unit, self.activation
        if activation.speed_changed or activation.under_way:
            return [unit.speed]
        low, high = speed_choices(self.rules, unit)
        if low > high:
            return [unit.speed]
        middle = (max(low, 0) + high) // 2 if unit.speed in (low, high) else unit.speed
        return [knots for knots in dict.fromkeys((middle, high, low, 0)) if low <= knots <= high]

    def _size_up(self, unit: Unit) -> list[_Enemy]:
        rules = self.rules
        return [
            _Enemy(
                other,
                other.at,
                worth(other),
                [(weapon, reaches(rules, unit, other, weapon)) for weapon in self.weapons],
                reaches(rules, other, unit, GUNS) if other.card.die else (),
            )
            for other in self.near
            if other.at
        ]

    def _pick_range(self, enemies: list[_Enemy]) -> tuple[_Enemy, float]:
        """The enemy to work on, and the range at which the exchange with her is most in our favour."""
        assert self.unit.at is not None
        options = []
        for enemy in enemies:
            tables = [table for _, table in enemy.arms]
            if not tables and self.unit.card.die:
                tables = [reaches(self.rules, self.unit, enemy.unit, GUNS)]
            for edge in {reach.edge for table in tables for reach in table}:
                ours = max(damage_at(table, edge) for table in tables) * enemy.worth
                theirs = damage_at(enemy.guns, 0.8 * edge) * self.own_worth
                away = abs(distance(self.unit.at, enemy.at) - edge)
                options.append((ours - _DANGER * theirs - _PER_CM_FROM_STATION * away / 2, 0.8 * edge, enemy))
        if not options:
            # With nothing to shoot she keeps her distance, unless her tubes will soon be ready.
            reloading = self.unit.card.torpedo and self.unit.timer(RELOAD)
            return enemies[0], 3 * self.rules.torpedo_range if reloading else max(self.game.table)
        _, station, focus = max(options, key=lambda option: option[:2])
        return focus, station

    def _shots_from(self, at: Position, leg: int, along: float, enemies: list[_Enemy]) -> list[_Shot]:
        shots = []
        x, y, heading = at
        for target, (target_x, target_y, _), value, arms, _ in enemies:
            apart = hypot(target_x - x, target_y - y)
            end_on = outside_side_arcs(self.rules, degrees(atan2(target_x - x, target_y - y)) - heading)
            for weapon, table in arms:
                if damage := damage_at(table, apart, end_on):
                    shots.append(_Shot(min(damage, 1.3 * target.hull) * value, leg, along, target, weapon))
        return shots

    def _weigh(self, course: Course, enemies: list[_Enemy], known: dict[Position, list[_Shot]]) -> _Choice:
        last, end = len(course.legs) - 1, course.end
        shots = []
        for leg, at in enumerate(course.points):
            if at not in known:
                known[at] = self._shots_from(at, leg, 0.0, enemies)
            shots += known[at]
        start, angle = course.points[last], radians(end.heading)
        abeam = round(
            course.way * ((self.focus.at.x - start.x) * sin(angle) + (self.focus.at.y - start.y) * cos(angle))
        )
        if 0 < abeam < course.legs[last]:
            shots += self._shots_from(ahead(start, course.way * abeam), last, abeam, enemies)
        at_end = self._shots_from(end, last, course.legs[last], enemies)
        shots += at_end
        shots.sort(key=_value, reverse=True)

        score = (shots[0].value if shots else 0.0) + _NEXT_SHOT * max(map(_value, at_end), default=0.0)
        danger = sum([damage_at(enemy.guns, 0.9 * distance(end, enemy.at)) for enemy in enemies])
        score -= _DANGER * self.own_worth * danger / len(enemies)
        onward = ahead(end, self.unit.card.length)
        score -= _PER_CM_FROM_STATION * abs(distance(onward, self.focus.at) - self.station)
        score -= _PER_CM_INTO_TROUBLE * self._trouble(course) + _LOITERING * (course.knots <= 0)
        score -= _CROWDING * any(distance(end, at) < room for at, room in self.neighbours)
        return _Choice(score, course, shots)

    def _trouble(self, course: Course) -> float:
        """How far the room that she needs to turn reaches over the table's edge or into an island."""
        end, length = course.end, self.unit.card.length
        onward = ahead(end, 2 * length + 8)
        trouble = max(0.0, length / 2 - room_to_edge(self.game.table, onward))
        for island in self.islands:
            trouble += max(0.0, 0.85 * island.radius + 2 - distance_to_segment(island.centre, end, onward))
        return trouble

    def _first_legal(self, choice: _Choice) -> _Shot | None:
        course = choice.course
        tried: set[tuple[float, float, str, str]] = set()
        moving = self.unit if course.knots == self.unit.speed else at_speed(self.unit, course.knots)
        for shot in choice.shots:
            at = ahead(course.points[shot.leg], course.way * shot.along)
            if (attempt := (at.x, at.y, shot.target.name, shot.weapon)) not in tried and len(tried) < 6:
                tried.add(attempt)
                found = prospect(self.game, moving._replace(at=at), shot.target, [self.rules.weapons[shot.weapon]])
                if found.seen and found.aims:
                    figures = {"target": shot.target.name, "weapon": shot.weapon, "range": found.seen.range}
                    damage = round(average(self.rules, found.aims[shot.weapon]), 1)
                    return shot._replace(reason=ReasonShot(**figures, arc=found.seen.arc, damage=damage))
        return None

    def _orders(self, course: Course, shot: _Shot | None, *, evading: bool) -> Plan:
        steps: list[Step] = [Speed(course.knots)] if course.knots != self.unit.speed else []
        for leg, length in enumerate(course.legs):
            if leg:
                steps.append(Turn("port" if course.helm == PORT else "starboard"))
            if shot and shot.leg == leg:
                steps += [Move(shot.along)] if shot.along else []
                steps.append(Attack(shot.weapon, shot.target.name))
                length -= shot.along
            steps += [Move(round(length, 7))] if length > self.rules.tolerance else []
        reasons = [
            (ReasonEvading if evading else ReasonStation)(
                target=self.focus.unit.name,
                range=round(self.station),
            )
        ]
        reasons.append(shot.reason if shot and shot.reason else ReasonNoShot())
        return Plan(Act(self.unit.name, (*steps, DONE)), tuple(reasons))


def _value(shot: _Shot) -> float:
    return shot.value
