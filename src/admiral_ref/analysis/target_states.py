"""The states that a target can come to under repeated fire, and what the rules make of each. Her speed is kept."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from math import ceil, lcm

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.rules.combat.damage import Damage, inflict, suffer_critical, take_damage_steps
from admiral_ref.rules.combat.results import ShotResult
from admiral_ref.rules.facts.formulas import TooManyCases
from admiral_ref.rules.facts.words import AFLOAT, MISS, SINKING
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.formulas.figures import TARGET
from admiral_ref.rules.model.formulas.formula import Formula, Work, every_way
from admiral_ref.rules.model.modifiers import UNBOUNDED
from admiral_ref.rules.model.ruleset import Critical
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.turn.time_phase import Pass

WRECK = -1
Chance = Fraction | int
_WORK_OF_A_RULING = 3000  # in the measure of `odds.MOST_WORK`


class _DraftOfOneCase(Draft):
    """A draft whose formulas take the results of one case of their dice."""

    def __init__(self, game: Game, work: Work) -> None:
        super().__init__(game, DiceSource())
        self._work = work

    def work(self, formula: Formula, figures: Mapping[str, object], owner: str) -> int:
        return 1 if formula.key == SINKING else self._work(formula, figures)


class TargetStates:
    """The states of the target, each with a number. Two that can only sink alike share one."""

    def __init__(self, lookup: Lookup, most_work: int) -> None:
        game, self._slows = lookup.game, lookup.weapon.slows
        self._game, self._target, self._work_left = game._replace(activation=None), lookup.target, most_work
        self.units: list[Unit] = []
        self._numbers: dict[object, int] = {}
        rules, steps = game.rules, game.rules.damage_steps
        of_shots = lookup.weapon.formulas.names if lookup.weapon.formulas else ()
        of_her_own = (
            *(each for effects in rules.critical_named.values() for _, each in effects.formulas),
            *(step.when for step in steps),
        )
        self._asked = asked = {name.removeprefix(TARGET) for name in of_shots if name.startswith(TARGET)}
        asked |= {name for formula in of_her_own if formula for name in formula.names}
        self._most_light, self._most_heavy = (
            int(UNBOUNDED)
            if name in asked
            else _beyond_every_limit(span for step in steps for span in getattr(step, name))
            for name in ("light_hits", "heavy_hits")
        )
        tests = (test for each in rules.modifiers for test in each.when if test.subject.startswith(TARGET))
        tested = {name for test in tests for name in test.words} if of_shots else ()
        self._follows_losses = not asked.isdisjoint(("max_speed", "coefficient"))
        self._followed = {
            name
            for name, each in rules.critical_named.items()
            if each.does("hull_per_turn")
            or f"has:{name}" in asked
            or name in tested
            or ("max_speed" in asked and each.does("max_speed"))
            or (self._follows_losses and each.temporary)
        }
        self.after_hit, self.after_a_pass = cache(self._after_hit), cache(self._after_a_pass)
        self._after_turns = cache(self._after_some_turns)

    def spend(self, work: int) -> None:
        """Take the work from the budget, and raise `TooManyCases` once it is overspent."""
        self._work_left -= work
        if self._work_left < 0:
            raise TooManyCases()

    def number_of(self, unit: Unit) -> int:
        """Return the number of the unit's state, giving it one if it is new. All wrecks have `WRECK`."""
        if unit.status != AFLOAT:
            return WRECK
        tally, followed, has_ceilings = unit.tally, self._followed, "max_speed" in self._asked
        tally = tally._replace(
            light_hits=min(tally.light_hits, self._most_light),
            heavy_hits=min(tally.heavy_hits, self._most_heavy),
            steps_taken=tuple(sorted(tally.steps_taken)),
            lasting=tuple(sorted(each for each in tally.lasting if each[0] in followed)),
            suffered=tuple(sorted(followed.intersection(tally.suffered))),
            ceilings=tuple(sorted(tally.ceilings)) if has_ceilings else (),
            knots_held=tally.knots_held if has_ceilings else 0,
            losses=tally.losses if self._follows_losses else (),
            shortfall=tally.shortfall if self._follows_losses else (0, 0),
        )
        timers = tuple([each for each in unit.timers if each[0] in followed])
        figures = {name: getattr(unit, name) for name in ("max_speed", "coefficient", "admiral") if name in self._asked}
        number = self._numbers.setdefault((unit.hull, timers, tally, *figures.values()), len(self.units))
        if number == len(self.units):
            self.units.append(self._target._replace(hull=unit.hull, timers=timers, tally=tally, **figures))
        return number

    def _ruled(self, state: int, rule: Callable[[Draft, Unit], object]) -> Mapping[int, Chance]:
        """Put the target in that state through a rule, and return the chance of each state that it leads to."""
        unit = self.units[state]

        def one_case(work: Work) -> int:
            self.spend(_WORK_OF_A_RULING)
            rule(draft := _DraftOfOneCase(self._game._replace(units=(unit,)), work), unit)
            return self.number_of(draft.game.units[0])

        found = every_way(one_case)
        return dict.fromkeys(found, 1) if len(found) == 1 else found

    def _after_hit(self, state: int, hit: ShotResult, critical: Critical | None) -> Mapping[int, Chance]:
        def strike(draft: Draft, unit: Unit) -> None:
            """Inflict the hit on the unit in the draft, with its critical and any damage steps."""
            unit = inflict(draft, unit, Damage(hit.damage, self._slows, None, hit.severity, hit.critical))
            if critical and unit.status == AFLOAT:
                unit = suffer_critical(draft, unit, critical, hit.damage)
            take_damage_steps(draft, unit, hit.damage)

        return {state: 1} if hit.severity == MISS else self._ruled(state, strike)

    def _after_a_pass(self, state: int, of_time: Pass) -> tuple[int, list[tuple[int, int]]]:
        """Return the sum of all the weights, and those of the states afloat that one round of a time phase leads to."""
        found = self._after_turns(state, of_time, tuple(of_time.turns_of(self._game.rules, self.units[state])))
        total = lcm(*(chance.denominator for chance in found.values()))
        return total, [(after, int(chance * total)) for after, chance in found.items() if after != WRECK]

    def _after_some_turns(self, state: int, of_time: Pass, turns: tuple[Critical | None, ...]) -> Mapping[int, Chance]:
        """Take a round's turns singly, so that several fires' dice add their cases and do not multiply them."""
        if state == WRECK or not turns:
            return {state: 1}
        if len(turns) == 1:
            return self._ruled(state, lambda draft, unit: of_time.rule(draft, unit, turns[0]))
        found: dict[int, Chance] = {}
        for between, chance in self._after_turns(state, of_time, turns[:1]).items():
            for after, share in self._after_turns(between, of_time, turns[1:]).items():
                found[after] = found.get(after, 0) + chance * share
            self.spend(_WORK_OF_A_RULING // 4)
        return found


def _beyond_every_limit(spans: Iterable[tuple[float, float]]) -> int:
    """Return the lowest count of hits from which more hits make no difference to any of these spans."""
    return max((int(low if high >= UNBOUNDED else high + 1) + ceil(low % 1) for low, high in spans), default=0)
