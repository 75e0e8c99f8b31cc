"""Warnings of a formula that leaves its rounding to us or can divide by zero, and of what no formula uses."""

from collections.abc import Iterator

from admiral_ref.desk.checks.checked_rules import CheckedRules
from admiral_ref.desk.checks.zero_divisors import figures_that_divide_by_zero
from admiral_ref.files.io.faults import Fault
from admiral_ref.rules.model.formulas.figures import TARGET
from admiral_ref.rules.model.formulas.formula import Formula
from admiral_ref.rules.model.weapons import Steps


def formula_warnings(checked: CheckedRules) -> Iterator[Fault]:
    rules = checked.rules
    for formula in rules.all_formulas:
        key, text = formula.key, formula.text.removeprefix("=").strip()
        if _may_need_rounding(formula):
            yield checked.warning(key, "advice.rounding", formula=key, text=text)
        if key.rpartition(".")[2] in Steps._fields[1:]:
            said_whose = any(meant == "armour" and "_" in word for word, meant in formula.meanings.items())
            if "armour" in formula.names and "target_armour" not in formula.names and not said_whose:
                yield checked.warning(key, "advice.own_armour", formula=key)
            if any(word.lower() == "die" for word in formula.meanings):
                yield checked.warning(key, "advice.die_or_roll", formula=key)
        if (figures := figures_that_divide_by_zero(rules, formula)) is not None:
            # Each name as it was typed, so that it can be found in the formula.
            typed = {name: word for word, name in formula.meanings.items()}
            case = [f"{typed.get(name) or _as_a_call(name)} = {value}" for name, value in figures.items()]
            yield checked.warning(key, "advice.by_zero" if case else "advice.by_zero.dice", formula=key, case=case)
    used = {name.removeprefix(TARGET) for name in rules.formula_names}
    for name in rules.card_values:
        if name not in used:
            yield checked.warning(f"card_values.{name}", "advice.unused.card_value", name=name)


def _may_need_rounding(formula: Formula) -> bool:
    if formula.gives == "condition" or formula.root.is_whole:
        return False
    return bool(formula.names or formula.dice or formula.root.value({}, None) % 1)


def _as_a_call(name: str) -> str:
    function, colon, state = name.partition(":")
    return f'{function}("{state}")' if colon else name
