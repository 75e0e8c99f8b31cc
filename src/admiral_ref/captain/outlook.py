"""How one ship sees the battle: her enemies, what she can do to them, and what they can do to her."""

from functools import cached_property
from itertools import takewhile
from math import dist, radians, sin
from typing import NamedTuple

from admiral_ref.captain.courses import Frame, direction_of
from admiral_ref.captain.estimates import Gun, Target, Values, values_of
from admiral_ref.captain.levels import Level
from admiral_ref.captain.lines_of_fire import Line, hidden, screens_between
from admiral_ref.captain.stakes import Stakes
from admiral_ref.rules.combat.attacks import ready_weapons
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.plane import Position
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Area, Game, Unit
from admiral_ref.rules.modules.forts import FIXED
from admiral_ref.rules.movement.legs import is_mobile, whole_move
from admiral_ref.rules.movement.perils import land_for, stands_on
from admiral_ref.rules.movement.speeds import change_limit
from admiral_ref.rules.orders import Step

_MORE_FOES_WITH_MODULES = 2


class Foe(NamedTuple):
    """An enemy as one ship weighs her."""

    unit: Unit
    at: complex  # on the table
    heading_for: complex  # where she is likely to be once she has had her next go
    move: float  # the most that she can run in it
    target: Target
    guns: list[Gun]  # those that will be ready
    weight: float  # of her shot: how surely it comes before this ship moves again
    share: float  # how likely it is to be at this ship
    screens: list[Area]


def position_of(unit: Unit) -> complex:
    assert unit.at is not None
    return complex(unit.at[0], unit.at[1])


def after_a_run(rules: Ruleset, unit: Unit, share: float) -> complex:
    """Return where a unit would be after that share of her move, straight on."""
    assert unit.at is not None
    return position_of(unit) + share * rules.cm_per_knot * unit.speed * direction_of(unit.at.heading)


def at_next_go(unit: Unit) -> Unit:
    """Return the unit as she will be at her next go, with her attacks unspent."""
    return unit._replace(acted=False, fired=()) if unit.acted else unit


class Outlook:
    """What one ship knows and has worked out for one go: her weapons, her friends, and the enemies that matter."""

    def __init__(self, game: Game, unit: Unit, activation: Activation, level: Level, stakes: Stakes) -> None:
        assert unit.at is not None
        self.game, self.rules, self.unit, self.activation = game, game.rules, unit, activation
        self.level, self.weights, self.stakes = level, level.weights, stakes
        self.frame, self.stake = Frame(unit.at), stakes.of(unit)
        self.arc = sin(radians(min(90.0, game.rules.side_arc / 2)))
        self.move = self.longest_move(unit)
        self.is_mobile = is_mobile(game, unit)
        self.land = land_for(game, unit)
        self.screens = [screen for module in game.modules_with(Module.screens) for screen in module.screens(game)]
        ready = ready_weapons(game, unit)
        self.weapons = [each for each in ready if level.uses_modules or each.name in game.rules.weapons]
        tower, placed = unit.at[:2], [each for each in game.units if each.at and each.status == AFLOAT]
        self.friends = [each for each in placed if each.side == unit.side and each.name != unit.name]
        enemies = [each for each in placed if each.side != unit.side]
        self.enemies = sorted(enemies, key=lambda each: dist(each.at[:2], tower) if each.at else 0.0)
        self.allowed: dict[Step, bool] = {}  # the modules' steps that have been put to the rules
        self.harm: dict[tuple[Position, object], tuple[float, str | None]] = {}  # of what she could lay, and where
        self.caution = stakes.caution(unit.side)
        self.friends_at = [position_of(each) for each in self.friends]
        self.guns = self._guns_of(unit)
        # Smoke, evasion and a mission all turn on who could fire at whom.
        more = _MORE_FOES_WITH_MODULES if game.switched_on else 0
        weighed = self._enemies_to_weigh(level.foes + more)
        self.foes = [self._size_up(each, feared=rank < level.feared + 2 * more) for rank, each in enumerate(weighed)]

    @cached_property
    def own_target(self) -> Target:
        return Target(self.rules, self.unit, self.stake)

    def may_wait(self, turns: int) -> bool:
        """Say whether the ship may wait for a moving enemy: there is no mission, and she fired within so many turns."""
        is_running = not self.stakes.prizes and any(foe.unit.speed for foe in self.foes)
        return is_running and self.game.turn < self.unit.tally.fired_in + turns

    def range_to(self, point: complex) -> float:
        return abs(point - self.frame.origin)

    def longest_move(self, unit: Unit) -> float:
        return whole_move(self.rules, min(unit.max_speed, max(0, unit.speed) + change_limit(self.rules, unit)))

    def shot_values(self, gun: Gun, target: Target) -> Values:
        return values_of(self.game, gun, target)

    def as_target(self, unit: Unit) -> Target:
        return self.own_target if unit is self.unit else Target(self.rules, unit, self.stakes.of(unit))

    def _guns_of(self, unit: Unit) -> list[Gun]:
        return [Gun(self.rules, unit, weapon) for weapon in self.weapons]

    def lines(self, unit: Unit, within: float) -> list[Line]:
        """List the lines of fire from the ship, as `unit`, to the foes in reach once she is `within` cm closer."""
        game, found = self.game, []
        for gun in self.guns if unit is self.unit else self._guns_of(unit):
            for foe in self.foes:
                if abs(at := self.frame.to_local(foe.at)) <= gun.reach + within:
                    values = values_of(game, gun, foe.target)
                    found.append(Line(foe.unit, gun.weapon, at, values, foe.screens if gun.weapon.needs_sight else ()))
        return found

    def screens_between_units(self, one: Unit, other: Unit, margin: float) -> list[Area]:
        """List the land and smoke that may come between two units, leaving out the ground that a fort stands on."""
        if not self.screens:
            return []
        pair = (one, other) if FIXED.of(one.card) or FIXED.of(other.card) else ()
        areas = [
            area
            for area, _, is_land in self.screens
            if not (is_land and any(stands_on(self.game, each, area) for each in pair))
        ]
        return screens_between(areas, position_of(one), position_of(other), margin)

    def _size_up(self, enemy: Unit, *, feared: bool) -> Foe:
        """Describe an enemy as a `Foe`. Her guns are weighed only if she is `feared`."""
        weights, at = self.weights, position_of(enemy)
        heading_for = after_a_run(self.rules, enemy, weights.foe_run)
        screens = self.screens_between_units(self.unit, enemy, self.move)
        if not feared:
            return Foe(enemy, at, heading_for, 0.0, self.as_target(enemy), [], 0.0, 0.0, screens)
        move = self.longest_move(enemy)
        weight_next_turn = weights.later if self.stakes.turns_left else 0.0
        weight = weight_next_turn if enemy.acted else 1.0
        guns = [Gun(self.rules, enemy, each) for each in ready_weapons(self.game, at_next_go(enemy))] if weight else []
        # She is likelier to pick the nearer of ours.
        near = 1 / (self.range_to(at) + 20) ** 2
        share = near / (near + sum([1 / (abs(each - at) + 20) ** 2 for each in self.friends_at]))
        return Foe(enemy, at, heading_for, move, self.as_target(enemy), guns, weight, share, screens)

    def shot_at(self, foe: Foe, target: Target, at: complex) -> float:
        """Estimate the worth of a foe's best shot in her next go, at one of our ships at that point."""
        cm = abs(at - foe.at) - 0.7 * foe.move
        reaching = [each for each in foe.guns if cm <= each.reach]
        value = max([self.shot_values(each, target).at(cm) for each in reaching], default=0.0)
        if value and self.screens and all(each.weapon.needs_sight for each in reaching):
            screens = self.screens_between_units(foe.unit, target.unit, 0.0)
            return value * self.weights.cover if hidden(screens, foe.heading_for, [at])[0] else value
        return value

    @cached_property
    def shots_at_friends(self) -> list[list[float]]:
        """List, for each foe, the worth of her shot at each friend."""
        friends = list(zip(map(self.as_target, self.friends), self.friends_at, strict=True))
        return [[self.shot_at(foe, *each) for each in friends] for foe in self.foes]

    def _enemies_to_weigh(self, count: int) -> list[Unit]:
        """List the nearest enemies, with the most valuable one within reach in place of the last."""
        if len(self.enemies) <= count or not self.weapons:
            return self.enemies[:count]
        reach = max([each.reach for each in self.guns]) + self.move / 2

        def worth_per_hull(enemy: Unit) -> float:
            stake = self.stakes.of(enemy)
            return stake.full_worth / (stake.hull + 5)

        others = takewhile(lambda each: self.range_to(position_of(each)) <= reach, self.enemies[count - 1 : 3 * count])
        return [*self.enemies[: count - 1], max(others, key=worth_per_hull, default=self.enemies[count - 1])]
