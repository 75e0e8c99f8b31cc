"""Exact odds where more than hull and fires must be followed: a weapon that wears out, and damage steps.

It puts each state of the target through the rules themselves, once, and then only adds whole weights.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from math import ceil

from admiral_ref.rules.combat.damage import Damage, critical_damage, inflict, suffer_critical
from admiral_ref.rules.combat.gunnery import Aim, ShotResult, shot_result
from admiral_ref.rules.facts.words import AFLOAT, MISS
from admiral_ref.rules.machinery.dice import ways_to_roll
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.modifiers import UNBOUNDED
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.state import Game, Tally, Unit
from admiral_ref.rules.turn.time_phase import run_timers

# For about a second, in the measure of `odds.MOST_WORK`.
_WORK_OF_A_RULING, _WORK_OF_A_WEIGHT = 3000, 25
_WRECK = -1
_Outcomes = Counter[tuple[ShotResult, Critical | None, bool]]  # by the hit, its critical, and whether it weakens her


def needs_long_odds(rules: Ruleset, aim: Aim) -> bool:
    """Say whether the quick `odds.wreck_chances` would miss something: a harmful damage step, or a weapon's wear."""
    effects = (step.effects for step in rules.damage_steps)
    harmful = any(each.hull_per_turn or critical_damage(each, 1, 1) for each in effects)
    return harmful or bool(aim.weapon.weakened_up_to)


def long_wreck_chances(game: Game, aim: Aim, target: Unit, turns: int, most_work: int) -> list[Fraction]:
    """List the chance of a wreck by the end of each turn, stopping short once `most_work` is spent."""
    rules, states = game.rules, _TargetStates(game, target)
    outcomes = cache(lambda strength: _outcome_weights(rules, aim._replace(base=strength)))
    per_shot = outcomes(aim.base).total()
    weights, everything, chances = {(states.number_of(target), aim.base): 1}, 1, list[Fraction]()
    for turn in range(turns):
        ready = turn % max(1, aim.weapon.reload_phases) == 0
        everything *= per_shot if ready else 1
        after: Counter[tuple[int, int]] = Counter()
        for (state, strength), weight in weights.items():
            if not ready or (aim.weapon.weakened_up_to and not strength):
                after[states.after_time(state), strength] += weight * (per_shot if ready else 1)
                continue
            for (hit, critical, weakens), ways_of_it in outcomes(strength).items():
                next_state = states.after_time(states.after_hit(state, hit, critical))
                after[next_state, strength - 1 if weakens else strength] += weight * ways_of_it
            most_work -= len(outcomes(strength)) * _WORK_OF_A_WEIGHT
            if most_work < states.rulings * _WORK_OF_A_RULING and chances:
                return chances
        weights = {key: weight for key, weight in after.items() if key[0] != _WRECK}
        chances.append(1 - Fraction(sum(weights.values()), everything))
    return chances


def _outcome_weights(rules: Ruleset, aim: Aim) -> _Outcomes:
    """Count the ways in which one shot gives each hit, with its critical and whether it weakens the weapon."""
    critical_ways = ways_to_roll(rules.critical_dice)
    outcomes: _Outcomes = Counter()
    for roll in range(1, aim.faces + 1):
        hit = shot_result(rules, aim, roll)
        for second, weight in critical_ways.items():
            critical = rules.critical_rolled.get(second) if hit.critical else None
            outcomes[ShotResult(0, hit.severity, hit.damage, False), critical, roll <= aim.weapon.weakened_up_to] += (
                weight
            )
    return outcomes


class _TargetStates:
    """The states of the target, each with a number. Two that can only sink alike share one."""

    def __init__(self, game: Game, target: Unit) -> None:
        self._game, self._target = game._replace(activation=None), target
        self._units: list[Unit] = []
        self._numbers: dict[object, int] = {}
        steps = game.rules.damage_steps
        self._most_light = _beyond_every_limit(span for step in steps for span in step.light_hits)
        self._most_heavy = _beyond_every_limit(span for step in steps for span in step.heavy_hits)
        self._burning = {name for name, each in game.rules.critical_named.items() if each.hull_per_turn}
        self.rulings = 0
        self.after_hit, self.after_time = cache(self._after_hit), cache(self._after_time)

    def number_of(self, unit: Unit) -> int:
        """Return the number of the unit's state, giving it one if it is new. All wrecks have `_WRECK`."""
        if unit.status != AFLOAT:
            return _WRECK
        light, heavy, taken, *_ = unit.tally
        tally = Tally(min(light, self._most_light), min(heavy, self._most_heavy), tuple(sorted(taken)))
        timers = tuple([each for each in unit.timers if each[0] in self._burning])
        number = self._numbers.setdefault((unit.hull, timers, tally), len(self._units))
        if number == len(self._units):
            self._units.append(self._target._replace(hull=unit.hull, timers=timers, markers=(), tally=tally))
        return number

    def _draft(self, state: int) -> Draft:
        """Start a draft of a game that has only the target, in that state."""
        self.rulings += 1
        return Draft(self._game._replace(units=(self._units[state],)), DiceSource())

    def _after_hit(self, state: int, hit: ShotResult, critical: Critical | None) -> int:
        """Return the number of the state to which that hit and critical lead."""
        if hit.severity == MISS:
            return state
        draft = self._draft(state)
        unit = inflict(draft, self._units[state], Damage(hit.damage, hit=hit.severity))
        if critical and unit.status == AFLOAT:
            unit = suffer_critical(draft, unit, critical, hit.damage)
        return self.number_of(unit)

    def _after_time(self, state: int) -> int:
        """Return the number of the state to which a time phase leads."""
        if state == _WRECK or not self._units[state].timers:
            return state
        run_timers(draft := self._draft(state))
        return self.number_of(draft.game.units[0])


def _beyond_every_limit(spans: Iterable[tuple[float, float]]) -> int:
    """Return the lowest count of hits from which more hits make no difference to any of these spans."""
    return max((int(low if high >= UNBOUNDED else high + 1) + ceil(low % 1) for low, high in spans), default=0)
