"""The `best` level's search: every course that each enemy could answer with, and the ship's best shot after that."""

from math import sqrt

from admiral_ref.captain.checking import Manoeuvre
from admiral_ref.captain.courses import Frame, fan_of, point_of
from admiral_ref.captain.estimates import Gun, Target, chance_of_at_least, chances_of
from admiral_ref.captain.levels import QUICK
from admiral_ref.captain.lines_of_fire import Line, best_shots
from admiral_ref.captain.outlook import Foe, Outlook, at_next_go, position_of
from admiral_ref.captain.purpose import purpose_of
from admiral_ref.captain.shortlist import shortlist
from admiral_ref.messages.captain import ReasonReply, ReasonUnanswered
from admiral_ref.rules.combat.attacks import ready_weapons
from admiral_ref.rules.model.state import Activation, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.movement.speeds import at_speed, speed_choices
from admiral_ref.rules.orders import Attack
from admiral_ref.rules.turn.sequence import as_activated


class Gunner:
    """A ship at her next go, with all the courses that she could take."""

    def __init__(self, outlook: Outlook, unit: Unit, weapons: list[Weapon]) -> None:
        assert unit.at is not None
        self.outlook, self.unit, self.frame = outlook, unit, Frame(unit.at)
        low, high = speed_choices(outlook.rules, unit)
        at_speeds = [at_speed(unit, knots) for knots in dict.fromkeys((high, max(low, min(high, 0))))]
        fans = [fan_of(outlook.rules, each, Activation(unit.name), fine=False) for each in at_speeds]
        guns = [[Gun(outlook.rules, each, weapon) for weapon in weapons] for each in at_speeds]
        self._options = list(zip(fans, guns, strict=True))

    def best_shot(self, target: Target) -> float:
        """Return the worth of the ship's best shot at the target, from any of her courses."""
        outlook, ship, best = self.outlook, target.unit, 0.0
        at = self.frame.to_local(position_of(ship))
        screens = outlook.screens_between_units(self.unit, ship, self._options[0][0].reach)
        for fan, guns in self._options:
            lines = [
                Line(ship, gun.weapon, at, outlook.shot_values(gun, target), screens if gun.weapon.needs_sight else ())
                for gun in guns
                if abs(at) <= gun.reach + fan.reach
            ]
            best = max(best, *best_shots(fan.stops, lines, self.frame, outlook.arc))
        return best


def likely_move(outlook: Outlook, unit: Unit) -> Manoeuvre | None:
    """Return the move that the `quick` level would make with a unit at her next go, or None if none is safe."""
    unit = as_activated(outlook.rules, at_next_go(unit))
    hers = Outlook(outlook.game, unit, Activation(unit.name), QUICK._replace(finalists=1), outlook.stakes)
    return next(iter(shortlist(hers, purpose_of(hers))), None)


def after_her_move(unit: Unit, move: Manoeuvre | None) -> Unit:
    """Return the unit as she would be once she had made that move."""
    if move is None:
        return unit
    run = move.choice.posture.unit.run
    for leg in move.course:
        run = 0.0 if leg.helm else run + leg.cm
    return move.choice.posture.unit._replace(at=move.track[-1], run=run)


class ReplySearch:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self._threats: list[tuple[Foe, Gunner, float]] = []
        friends = [outlook.as_target(each) for each in outlook.friends]
        for foe in outlook.foes:
            if foe.guns:
                gunner = Gunner(outlook, foe.unit, [gun.weapon for gun in foe.guns])
                self._threats.append((foe, gunner, max(map(gunner.best_shot, friends), default=0.0)))
        goes_on = outlook.stakes.turns_left
        moved = (after_her_move(foe.unit, likely_move(outlook, foe.unit)) for foe in outlook.foes if goes_on)
        self._moved = [outlook.as_target(each) for each in moved]

    def rescored(self, move: Manoeuvre) -> Manoeuvre:
        """Return the move with a new score, in which the search of replies replaces most of the first guess."""
        outlook, weights = self.outlook, self.outlook.weights
        unit = after_her_move(outlook.unit, move)
        seen = outlook.as_target(move.choice.posture._replace(unit=unit).as_seen(outlook.game.turn))
        danger, worst, note = 0.0, 0.0, None
        for foe, gunner, elsewhere in self._threats:
            shot = gunner.best_shot(seen) * self._survival_chance(foe.unit, move)
            loss = foe.weight * (weights.singled_out * max(0.0, shot - elsewhere) + weights.danger * foe.share * shot)
            danger += loss
            if loss > worst:
                worst = loss
                note = ReasonReply(enemy=foe.unit.name, range=round(abs(foe.at - point_of(move.track[-1]))))
        verdict = weights.follow_up * self._follow_up(unit, move) - outlook.caution * danger
        score = move.score + weights.searched * (verdict - move.choice.prospects)
        return move._replace(score=score, note=note or (ReasonUnanswered() if self._threats else None))

    def _survival_chance(self, enemy: Unit, move: Manoeuvre) -> float:
        """Return the chance that an enemy survives this move's attack."""
        action = move.action
        if not (action and action.shot and isinstance(action.step, Attack) and action.step.target == enemy.name):
            return 1.0
        return 1 - chance_of_at_least(chances_of(self.outlook.rules, action.shot[1]), enemy.hull)

    def _follow_up(self, unit: Unit, move: Manoeuvre) -> float:
        """Return the worth of the ship's best shot next turn, once each enemy has made her likely move."""
        if not self._moved:
            return 0.0
        outlook = self.outlook
        used = move.action.shot[1].weapon if move.action and move.action.shot else None
        ready = ready_weapons(outlook.game, at_next_go(unit))
        gunner = Gunner(outlook, unit, [each for each in ready if not (each is used and each.reload_phases > 1)])
        return max(gunner.best_shot(each) * sqrt(self._survival_chance(each.unit, move)) for each in self._moved)
