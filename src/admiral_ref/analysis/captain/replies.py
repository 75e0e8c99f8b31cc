"""The search of the `best` level: every course that each enemy could answer with, and her own best shot after that."""

from math import sqrt

from admiral_ref.analysis.captain.checking import Manoeuvre
from admiral_ref.analysis.captain.courses import Frame, fan_of, point_of
from admiral_ref.analysis.captain.estimates import Gun, Target, chance_of_at_least, chances_of
from admiral_ref.analysis.captain.levels import QUICK
from admiral_ref.analysis.captain.lines_of_fire import Line, best_shots
from admiral_ref.analysis.captain.outlook import Foe, Outlook, next_turn, where
from admiral_ref.analysis.captain.purpose import purpose_of
from admiral_ref.analysis.captain.shortlist import shortlist
from admiral_ref.rules.combat.attacks import ready_weapons
from admiral_ref.rules.facts.captain import ReasonReply, ReasonUnanswered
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
        self._options = [
            (
                fan_of(outlook.rules, each, Activation(unit.name), fine=False),
                [Gun(outlook.rules, each, w) for w in weapons],
            )
            for each in at_speeds
        ]

    def best_shot(self, target: Target) -> float:
        outlook, ship, best = self.outlook, target.unit, 0.0
        at, screens = self.frame.local(where(ship)), outlook.screens_of(self.unit, ship, self._options[0][0].reach)
        for fan, guns in self._options:
            lines = [
                Line(ship, gun.weapon, at, outlook.values(gun, target), screens if gun.weapon.needs_sight else ())
                for gun in guns
                if abs(at) <= gun.reach + fan.reach
            ]
            best = max(best, *best_shots(fan.stops, lines, self.frame, outlook.arc))
        return best


def likely_move(outlook: Outlook, unit: Unit) -> Manoeuvre | None:
    """What the `quick` level would do with her at her next go."""
    unit = as_activated(outlook.rules, next_turn(unit))
    hers = Outlook(outlook.game, unit, Activation(unit.name), QUICK._replace(finalists=1), outlook.stakes)
    return next(iter(shortlist(hers, purpose_of(hers))), None)


def after_her_move(unit: Unit, move: Manoeuvre | None) -> Unit:
    if move is None:
        return unit
    run = move.choice.posture.unit.run
    for leg in move.course:
        run = 0.0 if leg.helm else run + leg.cm
    return move.choice.posture.unit._replace(at=move.track[-1], run=run)


class Replies:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self._threats: list[tuple[Foe, Gunner, float]] = []
        friends = [outlook.target(each) for each in outlook.friends]
        for foe in outlook.foes:
            if foe.guns:
                gunner = Gunner(outlook, foe.unit, [gun.weapon for gun in foe.guns])
                self._threats.append((foe, gunner, max(map(gunner.best_shot, friends), default=0.0)))
        goes_on = outlook.stakes.turns_left
        moved = (after_her_move(foe.unit, likely_move(outlook, foe.unit)) for foe in outlook.foes if goes_on)
        self._moved = [outlook.target(each) for each in moved]

    def judged(self, move: Manoeuvre) -> Manoeuvre:
        """With the search's verdict in place of most of the first guess at what follows."""
        outlook, weights = self.outlook, self.outlook.weights
        unit = after_her_move(outlook.unit, move)
        seen = outlook.target(move.choice.posture._replace(unit=unit).as_seen(outlook.game.turn))
        danger, worst, note = 0.0, 0.0, None
        for foe, gunner, elsewhere in self._threats:
            shot = gunner.best_shot(seen) * self._survives(foe.unit, move)
            loss = foe.weight * (weights.singled_out * max(0.0, shot - elsewhere) + weights.danger * foe.share * shot)
            danger += loss
            if loss > worst:
                worst, note = (
                    loss,
                    ReasonReply(enemy=foe.unit.name, range=round(abs(foe.at - point_of(move.track[-1])))),
                )
        verdict = weights.follow_up * self._follow_up(unit, move) - outlook.caution * danger
        score = move.score + weights.searched * (verdict - move.choice.prospects)
        return move._replace(score=score, note=note or (ReasonUnanswered() if self._threats else None))

    def _survives(self, enemy: Unit, move: Manoeuvre) -> float:
        deed = move.deed
        if not (deed and deed.shot and isinstance(deed.step, Attack) and deed.step.target == enemy.name):
            return 1.0
        return 1 - chance_of_at_least(chances_of(self.outlook.rules, deed.shot[1]), enemy.hull)

    def _follow_up(self, unit: Unit, move: Manoeuvre) -> float:
        """She may go before each enemy next turn, or after her."""
        if not self._moved:
            return 0.0
        outlook = self.outlook
        used = move.deed.shot[1].weapon if move.deed and move.deed.shot else None
        ready = ready_weapons(outlook.game, next_turn(unit))
        gunner = Gunner(outlook, unit, [each for each in ready if not (each is used and each.reload_phases > 1)])
        return max(gunner.best_shot(each) * sqrt(self._survives(each.unit, move)) for each in self._moved)
