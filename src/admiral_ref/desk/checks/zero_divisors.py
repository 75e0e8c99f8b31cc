"""Finding figures for which a formula divides by zero.

Likely figures are tried, always the same ones. A case that is found is a real one to show, and a guard such as
`if(speed > 0, ...)` needs no analysis. A divisor that is zero only for rare figures may be missed, and then refuses
that one order.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from admiral_ref.desk.checks.modifiers import meets
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import SINKING
from admiral_ref.rules.model.formulas.figures import TARGET, stands_for_a_word
from admiral_ref.rules.model.formulas.formula import Formula
from admiral_ref.rules.model.formulas.parsing import IsWord
from admiral_ref.rules.model.formulas.terms import Constant, Figures, Lookup, NoRow, Value, Working
from admiral_ref.rules.model.ruleset import CALIBRE_DICE, CATEGORIES, Ruleset

_TRIALS, _LARGEST_USUAL = 2000, 40
_NEVER_ZERO = ("roll", "hull", "card_hull", "hull_percent", "length", "turn", "ships")
_SIGNED = ("modifiers", "total")
_FLAGS = ("ahead", "astern", "heavy", "same_target", "attacker_turned", "turned")
_CEILINGS = {"max_speed": "card_speed", "speed": "max_speed", "hull": "card_hull", "coefficient": "card_coefficient"}


def figures_that_divide_by_zero(rules: Ruleset, formula: Formula) -> dict[str, Value] | None:
    """Return the figures to blame in some case where the formula divides by zero, or None if none is found."""
    if not formula.may_fail or {"/", "÷"}.isdisjoint(formula.text):
        return None
    guards, is_reached = _guards(rules, formula)
    names = dict.fromkeys(name for each in (formula, *guards) for name in each.names)
    choices = {name: _likely_values(rules, name, formula) for name in names}
    random = Random(0)
    for trial in range(_TRIALS):
        figures = _made_possible({name: random.choice(values) for name, values in choices.items()})
        if _failure(formula, figures, trial) is ZeroDivisionError and is_reached(figures):
            return {
                name: figures[name]
                for name in formula.names
                if not all(_failure(formula, figures | {name: each}, trial) for each in set(choices[name]))
            }
    return None


def _failure(formula: Formula, figures: Figures, seed: int) -> type[Exception] | None:
    """Return the kind of error, if any, that the formula meets with these figures and the dice of that seed."""
    random = Random(seed) if formula.dice else None
    working = Working(lambda dice: random.randint(dice.number, dice.number * dice.faces)) if random else None
    try:
        formula.root.value(figures, working)
    except (ZeroDivisionError, NoRow) as error:
        return type(error)
    return None


def _guards(rules: Ruleset, formula: Formula) -> tuple[list[Formula], Callable[[Figures], bool]]:
    """Return the formulas that decide whether this one is worked at all, and a test of whether it is."""
    wanted: dict[Formula | None, bool] = {}
    modifier = next((each for each in rules.modifiers if formula in each.formulas), None)
    if modifier:
        wanted[modifier.formulas[0]] = True
    is_below_armour = False
    for weapon in map(rules.weapon, rules.modules.weapons):
        steps = weapon.steps
        if formula in steps:
            wanted[steps.may_fire] = True
        if formula in (steps.heavy, steps.heavy_damage, steps.light_damage, steps.critical):
            wanted[steps.hits] = True
        if formula in (steps.heavy_damage, steps.light_damage):
            wanted[steps.heavy] = formula is steps.heavy_damage
            is_below_armour = formula is steps.light_damage and not steps.heavy
    guards = {each: result for each, result in wanted.items() if each and each is not formula and not each.dice}

    def is_reached(figures: Figures) -> bool:
        if (is_below_armour and figures.get("target_armour") == 0) or (modifier and not meets(modifier.when, figures)):
            return False
        with suppress(Refusal):
            return all(bool(each.result(figures)) == result for each, result in guards.items())
        return False

    return list(guards), is_reached


def _likely_values(rules: Ruleset, name: str, formula: Formula) -> list[Value]:
    """List the values to try for a name. The smallest are there several times, as they are the usual cause."""
    terms, bare = list(formula.root.walk()), name.removeprefix(TARGET)
    if stands_for_a_word(name):
        in_tables = (
            word for each in terms if isinstance(each, Lookup) for row in each.table.rows for word in row.words
        )
        compared = (each.word.number for each in terms if isinstance(each, IsWord))
        known = {"band": rules.band_names, "arc": ("beam", "end-on")}
        return list(known.get(bare) or sorted({"", *in_tables, *compared}))
    if bare in (*_FLAGS, "category", "faces"):
        return list({"category": CATEGORIES, "faces": CALIBRE_DICE}.get(bare, (0, 1)))
    lowest = 1 if bare in _NEVER_ZERO and not (formula.key == SINKING and bare.startswith("hull")) else 0
    written = [int(each.number) for each in terms if isinstance(each, Constant) and not each.is_word]
    values = [*[lowest] * 20, *[1, 2, 3] * 5, *range(lowest, _LARGEST_USUAL + 1), *written * 3, 100]
    values = [each for each in values if lowest <= each <= (CALIBRE_DICE[-1] if bare == "roll" else each)]
    return [*values, *range(-10, 0)] if bare in _SIGNED else values


def _made_possible(figures: dict[str, Value]) -> dict[str, Value]:
    """Lower each figure that is above another which it can never pass, such as her hull above her card's."""
    pairs = [(role + name, role + limit) for role in ("", TARGET) for name, limit in _CEILINGS.items()]
    for name, limit in (*pairs, ("speed", "card_speed"), ("target_speed", "target_card_speed"), ("roll", "faces")):
        if name in figures and limit in figures:
            figures[name] = min(figures[name], figures[limit])
    return figures
