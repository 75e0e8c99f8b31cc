"""Exact odds where more than hull and fires must be followed: damage steps, effects with formulas, a weapon's wear.

Each state of the target is put through the rules themselves, once, and after that only whole weights are added.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from math import lcm
from typing import NamedTuple

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.target_states import WRECK, Chance, TargetStates
from admiral_ref.rules.combat.damage import critical_damage
from admiral_ref.rules.combat.gunnery import salvos_left
from admiral_ref.rules.combat.results import ShotResult, shot_ways
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.formulas import TooManyCases, Unworkable
from admiral_ref.rules.model.formulas.figures import CHANGING_NAMES, TARGET
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.settings import ways_to_roll
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.turn.time_phase import Pass, passes_of

_WORK_OF_A_WEIGHT = 12  # in the measure of `odds.MOST_WORK`
_Outcomes = Counter[tuple[ShotResult, Critical | None, bool]]  # by the hit, its critical, and whether it weakens her


class _Battery(NamedTuple):
    """How the attacker's weapon stands between two turns."""

    worn: int  # the strength that it has lost
    wait: int  # the turns until it is ready
    salvos: int | None


# The number of the target's state, each attacker's weapon, and how many of them have fired so far in this turn.
_Case = tuple[int, tuple[_Battery, ...], int]
_Ways = tuple[int, list[tuple[_Case, int]]]  # the sum of all the weights, and those of the cases that leave her afloat


def needs_long_odds(rules: Ruleset, weapon: Weapon) -> bool:
    """Say whether the quick `odds.wreck_chances` would miss something."""
    effects = (step.effects for step in rules.damage_steps)
    harmful = any(each.hull_per_turn or critical_damage(each, 1, 1) for each in effects)
    unusual = any(each.formulas or (each.hull_per_turn and not each.timer) for each in rules.critical_named.values())
    wears = weapon.weakened_up_to or weapon.salvos or weapon.reload_formula
    return harmful or unusual or bool(wears) or _aim_follows_her_damage(weapon)


def _aim_follows_her_damage(weapon: Weapon) -> bool:
    """Say whether the weapon's formulas ask about anything in the target that damage can change."""
    asked = (
        (name.removeprefix(TARGET) for name in weapon.formulas.names if name.startswith(TARGET))
        if weapon.formulas
        else ()
    )
    return any(name in CHANGING_NAMES or name.startswith("has:") for name in asked)


def long_wreck_chances(
    lookups: Sequence[Lookup], ranges: Iterable[float], turns: int, most_work: int
) -> list[list[Fraction]]:
    """List, for each range, the chance of a wreck by the end of each turn. They stop once `most_work` is spent.

    Raise `TooManyCases` if that is before the end of the first turn.
    """
    states = TargetStates(lookups[0], most_work)
    duels = [_Duel(lookups, cm, states) for cm in ranges]
    by_turn: list[list[Fraction]] = []
    try:
        while len(by_turn) < turns:
            by_turn.append([duel.play_a_turn() for duel in duels])
    except TooManyCases:
        if not by_turn:
            raise
    return [list(curve) for curve in zip(*by_turn, strict=True)]


class _Duel:
    """Repeated fire by some ships at one range, with the weight of each state in which the target is still afloat."""

    def __init__(self, lookups: Sequence[Lookup], cm: float, states: TargetStates) -> None:
        self._lookups, self._cm, self._states, first = lookups, cm, states, lookups[0]
        self._rules, self._weapon = first.game.rules, first.weapon
        batteries = tuple(_Battery(0, 0, salvos_left(self._rules, each.attacker, self._weapon)) for each in lookups)
        self._weights = {(states.number_of(first.target), batteries, 0): 1}
        self._everything, self._follows = 1, _aim_follows_her_damage(self._weapon)
        self._reloads = [self._reload_chances(each) for each in lookups]
        self._outcomes = cache(self._outcomes_against)
        self._shot = cache(self._ways_of_a_shot)

    def _reload_chances(self, lookup: Lookup) -> Mapping[int, Chance]:
        if formula := self._weapon.reload_formula:
            return formula.chances(self._rules.ship_figures.of(lookup.attacker, formula.names, lookup.game.sides))
        return {self._weapon.reload_phases: 1}

    def play_a_turn(self) -> Fraction:
        """Fire each weapon that is ready, run the time phase, and return the chance that she is a wreck by now."""
        for ship in range(len(self._lookups)):
            self._advance(partial(self._shot, ship))
        for each in passes_of(self._rules):
            self._advance(partial(self._ways_of_a_pass, each))
        return 1 - Fraction(sum(self._weights.values()), self._everything)

    def _advance(self, ways_from: Callable[[_Case], _Ways]) -> None:
        """Share out the weight of each case among those that it leads to."""
        steps = [(weight, *ways_from(case)) for case, weight in self._weights.items()]
        self._states.spend(sum(len(ways) for _, _, ways in steps) * _WORK_OF_A_WEIGHT)
        scale, after = lcm(*{total for _, total, _ in steps}), dict[_Case, int]()
        for weight, total, ways in steps:
            weight *= scale // total
            for case, share in ways:
                after[case] = after.get(case, 0) + weight * share
        self._weights, self._everything = after, self._everything * scale

    def _ways_of_a_pass(self, of_the_time_phase: Pass, case: _Case) -> _Ways:
        total, ways = self._states.after_a_pass(case[0], of_the_time_phase)
        return total, [((state, case[1], 0), weight) for state, weight in ways]

    def _ways_of_a_shot(self, ship: int, case: _Case) -> _Ways:
        """Return a common denominator, and the weight of each case that one ship's shot leads to, short of a wreck."""
        target, batteries, fired = case
        worn, wait, salvos = batteries[ship]

        def with_hers(battery: _Battery) -> tuple[_Battery, ...]:
            return (*batteries[:ship], battery, *batteries[ship + 1 :])

        is_ready = not wait and salvos != 0
        outcomes = self._outcomes(ship, target if self._follows else None, worn, fired) if is_ready else None
        if not outcomes:
            return 1, [((target, with_hers(_Battery(worn, max(0, wait - 1), salvos)), fired), 1)]
        found: dict[_Case, Chance] = {}
        for (hit, critical, weakens), ways in outcomes.items():
            for phases, odds in self._reloads[ship].items():
                after = with_hers(_Battery(worn + weakens, max(0, phases - 1), salvos and salvos - 1))
                for state, chance in self._states.after_hit(target, hit, critical).items():
                    found[state, after, fired + 1] = found.get((state, after, fired + 1), 0) + ways * odds * chance
        self._states.spend(len(outcomes) * 10 * _WORK_OF_A_WEIGHT)
        scale = lcm(*(chance.denominator for chance in found.values()))
        return scale * outcomes.total(), [
            (key, int(chance * scale)) for key, chance in found.items() if key[0] != WRECK
        ]

    def _outcomes_against(self, ship: int, state: int | None, worn: int, fired: int) -> _Outcomes:
        """Count the ways in which a shot at the target in that state gives each outcome. A refused shot has none."""
        lookup, rules, weapon = self._lookups[ship], self._rules, self._weapon
        attacker = lookup.attacker.after_using(weapon.card_values[0], worn) if worn else lookup.attacker
        target = self._lookups[0].target if state is None else self._states.units[state]
        try:
            aim = lookup._replace(attacker=attacker, target=target).after_shots(fired).aim(self._cm)
        except Unworkable:
            raise
        except Refusal:
            return Counter()
        outcomes: _Outcomes = Counter()
        for roll, hit, ways in shot_ways(rules, aim):
            for second, weight in ways_to_roll(rules.critical_dice).items():
                critical = rules.critical_rolled.get(second) if hit.critical else None
                outcomes[hit._replace(total=0), critical, roll <= weapon.weakened_up_to] += ways * weight
        self._states.spend(len(outcomes) * 40 * _WORK_OF_A_WEIGHT)
        return outcomes
