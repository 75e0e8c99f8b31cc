"""Warnings of a formula that may not do what its writer thinks, and of what no formula uses."""

from collections.abc import Iterator

from admiral_ref.desk.checks.checked_rules import CheckedRules
from admiral_ref.desk.checks.zero_divisors import figures_that_divide_by_zero
from admiral_ref.files.io.faults import Fault, FaultKey
from admiral_ref.rules.facts.words import SINKING
from admiral_ref.rules.model.formulas.figures import TARGET
from admiral_ref.rules.model.formulas.formula import Formula
from admiral_ref.rules.model.formulas.parsing import COMPARISONS
from admiral_ref.rules.model.formulas.terms import Operation
from admiral_ref.rules.model.ruleset import REGAINED_IF_TEMPORARY, WHILE_IT_RUNS
from admiral_ref.rules.model.weapons import Steps


def formula_warnings(checked: CheckedRules) -> Iterator[Fault]:
    rules = checked.rules
    for formula in rules.all_formulas:
        key, text = formula.key, formula.text.removeprefix("=").strip()
        if may_need_rounding(formula):
            yield checked.warning(key, "advice.rounding", formula=key, text=text)
        yield from (checked.warning(key, slip, formula=key) for slip in _slips_in(formula))
        if (figures := figures_that_divide_by_zero(rules, formula)) is not None:
            # Each name as it was typed, so that it can be found in the formula.
            typed = {name: word for word, name in formula.meanings.items()}
            case = [f"{typed.get(name) or _as_a_call(name)} = {value}" for name, value in figures.items()]
            yield checked.warning(key, "advice.by_zero" if case else "advice.by_zero.dice", formula=key, case=case)
    yield from _losses_that_stay(checked)
    used = {name.removeprefix(TARGET) for name in rules.formula_names}
    for name in rules.card_values:
        if name not in used:
            yield checked.warning(f"card_values.{name}", "advice.unused.card_value", name=name)


def _slips_in(formula: Formula) -> Iterator[FaultKey]:
    """Yield the wording's key for each way in which a sound formula is unlikely to be what was meant."""
    step, root = formula.key.rpartition(".")[2], formula.root
    if step in Steps._fields[1:]:
        said_whose = any(meant == "armour" and "_" in word for word, meant in formula.meanings.items())
        if "armour" in formula.names and "target_armour" not in formula.names and not said_whose:
            yield "advice.own_armour"
        if any(word.lower() == "die" for word in formula.meanings):
            yield "advice.die_or_roll"
    if step == "hits" and formula.dice and {"roll", "total"}.isdisjoint(formula.names):
        yield "advice.further_die"
    if step.endswith("_damage") and "heavy" in formula.names:
        yield "advice.heavy_is_known"
    is_a_comparison = isinstance(root, Operation) and root.function in COMPARISONS.values()
    if step in (SINKING, "torpedo_reload", "timer") and is_a_comparison:
        yield "advice.condition_as_count"


def _losses_that_stay(checked: CheckedRules) -> Iterator[Fault]:
    """Warn of a critical or a damage step that ends, though all that it does is for good."""
    rules = checked.rules
    tested = {name for each in rules.modifiers for name in each.tested_states()}
    tested |= {name.partition(":")[2] for name in rules.formula_names}
    for name, each in rules.critical_named.items():
        has_an_end = each.does("timer") or each.does("ends")
        end_matters = name in tested or any(map(each.does, (*WHILE_IT_RUNS, "temporary", "note")))
        if has_an_end and not end_matters and any(map(each.does, REGAINED_IF_TEMPORARY)):
            yield checked.warning(
                f"{'criticals' if each.rolls else 'damage_steps'}.{name}", "advice.loss_stays", name=name
            )


def may_need_rounding(formula: Formula) -> bool:
    if formula.gives == "condition" or formula.root.is_whole:
        return False
    return bool(formula.names or formula.dice or formula.root.value({}, None) % 1)


def _as_a_call(name: str) -> str:
    function, colon, state = name.partition(":")
    return f'{function}("{state}")' if colon else name
