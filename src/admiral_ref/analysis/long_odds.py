"""Exact odds where more than hull and fires must be followed: damage steps, effects with formulas, and a weapon's wear.

It puts each state of the target through the rules themselves, once, and then only adds whole weights.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from math import ceil, lcm
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.rules.combat.damage import Damage, critical_damage, inflict, suffer_critical, take_damage_steps
from admiral_ref.rules.combat.gunnery import salvos_left
from admiral_ref.rules.combat.results import ShotResult, shot_ways
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.formulas import TooManyCases, Unworkable
from admiral_ref.rules.facts.words import AFLOAT, MISS, SINKING
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.formulas.figures import CHANGING_NAMES, TARGET
from admiral_ref.rules.model.formulas.formula import every_way
from admiral_ref.rules.model.modifiers import UNBOUNDED
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.settings import ways_to_roll
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.turn.time_phase import run_timers

if TYPE_CHECKING:
    from admiral_ref.rules.model.formulas.formula import Formula, Work

# For about a second, in the measure of `odds.MOST_WORK`.
_WORK_OF_A_RULING, _WORK_OF_A_WEIGHT = 3000, 25
_WRECK = -1
_Chance = Fraction | int
_Outcomes = Counter[tuple[ShotResult, Critical | None, bool]]  # by the hit, its critical, and whether it weakens her


class _Duel(NamedTuple):
    """How a duel stands between two turns."""

    target: int  # the number of her state
    worn: int  # the strength that the weapon has lost
    wait: int  # the turns until it is ready
    salvos: int | None


def needs_long_odds(rules: Ruleset, weapon: Weapon) -> bool:
    """Say whether the quick `odds.wreck_chances` would miss something."""
    effects = (step.effects for step in rules.damage_steps)
    harmful = any(each.hull_per_turn or critical_damage(each, 1, 1) for each in effects)
    unusual = any(each.formulas or (each.hull_per_turn and not each.timer) for each in rules.critical_named.values())
    wears = weapon.weakened_up_to or weapon.salvos or weapon.reload_formula
    return harmful or unusual or bool(wears) or _aim_follows_her_damage(weapon)


def _aim_follows_her_damage(weapon: Weapon) -> bool:
    asked = (
        (name.removeprefix(TARGET) for name in weapon.formulas.names if name.startswith(TARGET))
        if weapon.formulas
        else ()
    )
    return any(name in CHANGING_NAMES or name.startswith("has:") for name in asked)


def long_wreck_chances(lookup: Lookup, cm: float, turns: int, most_work: int) -> list[Fraction]:
    """List the chance of a wreck by the end of each turn, stopping short once `most_work` is spent."""
    duels = _Duels(lookup, cm, most_work)
    weights, everything, chances = {duels.first: 1}, 1, list[Fraction]()
    for _ in range(turns):
        try:
            steps = [(weight, *duels.after_a_turn(duel)) for duel, weight in weights.items()]
            duels.states.spend(sum(len(ways) for _, _, ways in steps) * _WORK_OF_A_WEIGHT)
        except TooManyCases:
            if chances:
                return chances
            raise
        scale, after = lcm(*(total for _, total, _ in steps)), Counter[_Duel]()
        for weight, total, ways in steps:
            for duel, share in ways:
                after[duel] += weight * (scale // total) * share
        weights, everything = after, everything * scale
        chances.append(1 - Fraction(sum(weights.values()), everything))
    return chances


class _Duels:
    """What one turn of firing leads to, from each state of a duel."""

    def __init__(self, lookup: Lookup, cm: float, most_work: int) -> None:
        self._lookup, self._cm, weapon, rules = lookup, cm, lookup.weapon, lookup.game.rules
        self.states = _TargetStates(lookup, most_work)
        self.first = _Duel(self.states.number_of(lookup.target), 0, 0, salvos_left(rules, lookup.attacker, weapon))
        self._follows = _aim_follows_her_damage(weapon)
        self._reloads: Mapping[int, _Chance] = {weapon.reload_phases: 1}
        if formula := weapon.reload_formula:
            self._reloads = formula.chances(rules.ship_figures.of(lookup.attacker, formula.names, lookup.game.sides))
        self.after_a_turn, self._outcomes = cache(self._after_a_turn), cache(self._outcomes_against)

    def _after_a_turn(self, duel: _Duel) -> tuple[int, list[tuple[_Duel, int]]]:
        """Return the sum of all the weights, and each later duel in which the target is afloat with its weight."""
        states, found = self.states, dict[_Duel, _Chance]()
        is_ready = not duel.wait and duel.salvos != 0
        outcomes = self._outcomes(duel.target if self._follows else None, duel.worn) if is_ready else None
        if not outcomes:
            for state, chance in states.after_time(duel.target).items():
                found[duel._replace(target=state, wait=max(0, duel.wait - 1))] = chance
        for (hit, critical, weakens), ways in outcomes.items() if outcomes else ():
            for struck, chance in states.after_hit(duel.target, hit, critical).items():
                for state, share in states.after_time(struck).items():
                    for phases, odds in self._reloads.items():
                        after = _Duel(state, duel.worn + weakens, max(0, phases - 1), duel.salvos and duel.salvos - 1)
                        found[after] = found.get(after, 0) + ways * chance * share * odds
            states.spend(_WORK_OF_A_WEIGHT)
        scale = lcm(*(chance.denominator for chance in found.values()))
        afloat = [(after, int(chance * scale)) for after, chance in found.items() if after.target != _WRECK]
        return scale * (outcomes.total() if outcomes else 1), afloat

    def _outcomes_against(self, state: int | None, worn: int) -> _Outcomes:
        """Count the ways in which a shot at the target in that state gives each outcome. A refused shot has none."""
        lookup, rules, weapon = self._lookup, self._lookup.game.rules, self._lookup.weapon
        attacker = lookup.attacker.after_using(weapon.card_values[0], worn) if worn else lookup.attacker
        target = lookup.target if state is None else self.states.units[state]
        try:
            aim = lookup._replace(attacker=attacker, target=target).aim(self._cm)
        except Unworkable:
            raise
        except Refusal:
            return Counter()
        outcomes: _Outcomes = Counter()
        for roll, hit, ways in shot_ways(rules, aim):
            for second, weight in ways_to_roll(rules.critical_dice).items():
                critical = rules.critical_rolled.get(second) if hit.critical else None
                outcomes[hit._replace(total=0), critical, roll <= weapon.weakened_up_to] += ways * weight
        self.states.spend(_WORK_OF_A_RULING)
        return outcomes


class _DraftOfOneCase(Draft):
    """A draft whose formulas take the results of one case of their dice."""

    def __init__(self, game: Game, work: "Work") -> None:
        super().__init__(game, DiceSource())
        self._work = work

    def work(self, formula: "Formula", figures: Mapping[str, object], owner: str) -> int:
        return 1 if formula.key == SINKING else self._work(formula, figures)


class _TargetStates:
    """The states of the target, each with a number. Two that can only sink alike share one, and her speed is kept."""

    def __init__(self, lookup: Lookup, most_work: int) -> None:
        game, self._slows = lookup.game, lookup.weapon.slows
        self._game, self._target, self._work_left = game._replace(activation=None), lookup.target, most_work
        self.units: list[Unit] = []
        self._numbers: dict[object, int] = {}
        rules, steps = game.rules, game.rules.damage_steps
        self._asked = asked = {name.removeprefix(TARGET) for name in rules.formula_names}
        self._most_light, self._most_heavy = (
            int(UNBOUNDED)
            if name in asked
            else _beyond_every_limit(span for step in steps for span in getattr(step, name))
            for name in ("light_hits", "heavy_hits")
        )
        tested = {name for each in rules.modifiers for name in each.tested_states()} if asked else ()
        self._followed = {
            name
            for name, each in rules.critical_named.items()
            if each.does("hull_per_turn")
            or f"has:{name}" in asked
            or name in tested
            or ("max_speed" in asked and each.does("max_speed"))
        }
        self.after_hit, self.after_time = cache(self._after_hit), cache(self._after_time)

    def spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooManyCases()

    def number_of(self, unit: Unit) -> int:
        """Return the number of the unit's state, giving it one if it is new. All wrecks have `_WRECK`."""
        if unit.status != AFLOAT:
            return _WRECK
        tally, followed, has_ceilings = unit.tally, self._followed, "max_speed" in self._asked
        tally = tally._replace(
            light_hits=min(tally.light_hits, self._most_light),
            heavy_hits=min(tally.heavy_hits, self._most_heavy),
            steps_taken=tuple(sorted(tally.steps_taken)),
            lasting=tuple(sorted(each for each in tally.lasting if each[0] in followed)),
            suffered=tuple(sorted(followed.intersection(tally.suffered))),
            ceilings=tuple(sorted(tally.ceilings)) if has_ceilings else (),
            knots_held=tally.knots_held if has_ceilings else 0,
        )
        timers = tuple([each for each in unit.timers if each[0] in followed])
        figures = {name: getattr(unit, name) for name in ("max_speed", "coefficient", "admiral") if name in self._asked}
        number = self._numbers.setdefault((unit.hull, timers, tally, *figures.values()), len(self.units))
        if number == len(self.units):
            self.units.append(self._target._replace(hull=unit.hull, timers=timers, tally=tally, **figures))
        return number

    def _ruled(self, state: int, rule: Callable[[Draft, Unit], object]) -> Mapping[int, _Chance]:
        """Put the target in that state through a rule, and return the chance of each state that it leads to."""
        unit = self.units[state]

        def one_case(work: "Work") -> int:
            self.spend(_WORK_OF_A_RULING)
            rule(draft := _DraftOfOneCase(self._game._replace(units=(unit,)), work), unit)
            return self.number_of(draft.game.units[0])

        found = every_way(one_case)
        return dict.fromkeys(found, 1) if len(found) == 1 else found

    def _after_hit(self, state: int, hit: ShotResult, critical: Critical | None) -> Mapping[int, _Chance]:
        def strike(draft: Draft, unit: Unit) -> None:
            unit = inflict(draft, unit, Damage(hit.damage, self._slows, None, hit.severity, hit.critical))
            if critical and unit.status == AFLOAT:
                unit = suffer_critical(draft, unit, critical, hit.damage)
            take_damage_steps(draft, unit, hit.damage)

        return {state: 1} if hit.severity == MISS else self._ruled(state, strike)

    def _after_time(self, state: int) -> Mapping[int, _Chance]:
        if state == _WRECK or not (self.units[state].timers or self.units[state].tally.lasting):
            return {state: 1}
        return self._ruled(state, lambda draft, _: run_timers(draft))


def _beyond_every_limit(spans: Iterable[tuple[float, float]]) -> int:
    """Return the lowest count of hits from which more hits make no difference to any of these spans."""
    return max((int(low if high >= UNBOUNDED else high + 1) + ceil(low % 1) for low, high in spans), default=0)
