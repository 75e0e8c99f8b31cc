"""The entries of a ruleset that have conditions and effects: modifiers and criticals."""

from collections.abc import Callable, Collection
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal, cast, get_args

from admiral_ref.files.definitions.settings import DICE
from admiral_ref.files.io.values import ValueReader, match_key, read_flag
from admiral_ref.orders.italian import english_for, without_italian_repeats
from admiral_ref.orders.names import fold
from admiral_ref.orders.numbers import read_number
from admiral_ref.rules.facts.words import GUNS, RELOAD, SINKING, TORPEDO, Arc, WeaponName
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.modifiers import (
    FLAG_SUBJECTS,
    NUMBER_SUBJECTS,
    SUBJECTS,
    Condition,
    Modifier,
    Provenance,
    Subject,
)
from admiral_ref.rules.model.ruleset import Critical, DamageStep
from admiral_ref.rules.model.settings import Dice

if TYPE_CHECKING:
    from admiral_ref.files.definitions.formulas import FormulaReader
    from admiral_ref.rules.model.formulas.formula import Formula, Gives

MODIFIER_KEYS = ("value", "when", "weapon")
_COUNTS = (
    "timer",
    "hull_per_turn",
    "lose_coefficient",
    "lose_speed",
    "lose_hull",
    "repeat_damage",
    "lose_admiral",
    "max_speed",
)
_FLAGS = ("no_turns", "no_guns", "wreck", "no_torpedoes", "stacks", "temporary")
EFFECT_KEYS = (*_COUNTS, *_FLAGS, "ends", "note")
CRITICAL_KEYS = ("roll", *EFFECT_KEYS)
_LONGEST_NOTE = 300
_STEP_CONDITIONS = ("light_hits", "heavy_hits", "hull_percent")
_RESERVED = (RELOAD, SINKING, TORPEDO, "hull", "speed", "max", "coefficient", "admiral", "status")
_HIGHEST_ROLL = 60
_WEAPONS: tuple[WeaponName | Literal["any"], ...] = (GUNS, TORPEDO, "any")


def is_a_formula(node: Node) -> bool:
    """Say whether a value that may be a figure or a formula is the latter."""
    return bool(node.text) and not node.blank and read_number(node.text or "") is None


def read_modifier(
    reader: ValueReader,
    formulas: "Callable[[], FormulaReader]",
    name: str,
    fields: dict[str, Node],
    before: Modifier | None,
    provenance: Provenance,
    bands: Collection[str],
    timers: Collection[str],
) -> Modifier:
    """Return the modifier `before`, or a new one, with the given value, weapon and conditions."""
    modifier = (before or Modifier(name, 0, provenance))._replace(provenance=provenance)
    own: dict[str, Formula | None] = {}

    def read_formula(key: str, gives: "Gives") -> None:
        own[gives] = formulas().read(fields[key], f"{name}.{key}", gives, formulas().of_a_shot(dice=False))

    if "value" in fields and is_a_formula(fields["value"]):
        read_formula("value", "whole")
    elif "value" in fields:
        modifier = modifier._replace(value=reader.whole(fields["value"], name, -1000, 1000))
    if "weapon" in fields:
        modifier = modifier._replace(weapon=reader.choice(fields["weapon"], "weapon", _WEAPONS))
    if "when" in fields:
        text = fields["when"].text
        tests = {} if text else reader.fields(fields["when"], "when", SUBJECTS)
        when = tuple(_read_condition(reader, cast(Subject, key), node, bands, timers) for key, node in tests.items())
        modifier = modifier._replace(when=when)
        if text and not (fields["when"].blank or match_key(text, ["always"])):
            read_formula("when", "condition")
    return modifier._replace(formulas=tuple(filter(None, (own.get("condition"), own.get("whole")))))


def _read_condition(
    reader: ValueReader, subject: Subject, node: Node, bands: Collection[str], timers: Collection[str]
) -> Condition:
    """Read what a modifier asks of one subject, as spans of figures or as words, noting any faults."""
    items = reader.one_or_more(node, subject)
    if node.blank or node.items == []:
        reader.fault(node, "value.empty", what=subject)
    if subject == "die":
        faces = [reader.die(item, subject, DICE) for item in items]
        return Condition(subject, spans=tuple((each, each) for each in faces))
    if subject in NUMBER_SUBJECTS:
        return Condition(subject, spans=tuple(span for item in items if (span := reader.span(item, subject))))
    if subject in FLAG_SUBJECTS:
        return Condition(subject, spans=((1, 1) if reader.flag(node, subject) else (0, 0),))
    if subject in ("band", "arc", "target_arc"):
        choices = sorted(bands) if subject == "band" else get_args(Arc)
        return Condition(subject, words=tuple(reader.choice(item, subject, choices) for item in items))
    # An Italian name stays beside ours, since the user may have a marker of that name too.
    names = [fold(reader.name(item, subject)) for item in items]
    ours = (english for name in names if name not in timers and (english := english_for(name, timers)))
    return Condition(subject, words=tuple(dict.fromkeys([*ours, *names])))


def warn_of_duplicates(reader: ValueReader, modifiers: tuple[Modifier, ...], lines: dict[str, Node]) -> None:
    """Give notice of two modifiers with the same conditions. Both count, though one was likely meant to replace."""

    def condition_set(modifier: Modifier) -> object:
        tests = {
            (test.subject, frozenset(test.spans), frozenset(without_italian_repeats(test.words)))
            for test in modifier.when
        }
        return tests, [formula.text for formula in modifier.formulas]

    for one, other in combinations(modifiers, 2):
        node = lines.get(other.name) or lines.get(one.name)
        same_shots = one.weapon == other.weapon or "any" in (one.weapon, other.weapon)
        if node and same_shots and condition_set(one) == condition_set(other):
            reader.notice(node, "modifiers.same_conditions", name=other.name, other=one.name)


def read_critical(
    reader: ValueReader,
    formulas: "Callable[[], FormulaReader]",
    name: str,
    fields: dict[str, Node],
    before: Critical | None,
    provenance: Provenance,
) -> Critical:
    """Return the critical `before`, or a new one, with the given rolls and effects."""
    changes: dict[str, Any] = {}
    own = []
    for key, node in fields.items():
        is_a_condition = key == "ends" or (key == "wreck" and read_flag(node.text or "") is None)
        if is_a_condition or (key in _COUNTS and is_a_formula(node)):
            gives: Gives = "condition" if is_a_condition else "count"
            own.append((key, formulas().read(node, f"{fold(name)}.{key}", gives, formulas().of_a_ship(dice=True))))
            changes |= {} if key == "ends" else {key: Critical._field_defaults[key]}
        elif key in _COUNTS:
            changes[key] = reader.whole(node, key, 0, 1000)
        elif key in _FLAGS:
            changes[key] = reader.flag(node, key)
        elif key == "note":
            changes[key] = " ".join(reader.text(node, key).split())
            if len(changes[key]) > _LONGEST_NOTE:
                reader.fault(node, "value.too_many", what=key, limit=_LONGEST_NOTE)
    changes["formulas"] = tuple((key, formula) for key, formula in own if formula)
    if before:
        changes["still_ours"] = tuple(key for key in EFFECT_KEYS if before.does(key) and key not in fields)
    if "roll" in fields:
        spans = [span for item in reader.one_or_more(fields["roll"], "roll") if (span := reader.span(item, "roll"))]
        changes["rolls"] = tuple(roll for roll in range(_HIGHEST_ROLL + 2) if any(a <= roll <= b for a, b in spans))
        if not changes["rolls"]:
            reader.wrong(fields["roll"], "value.range", "roll", low=1, high=_HIGHEST_ROLL)
    return (before or Critical(fold(name), (), provenance))._replace(provenance=provenance, **changes)


def check_rolls(
    reader: ValueReader, criticals: tuple[Critical, ...], lines: dict[str, Node], dice: Dice, dice_line: Node | None
) -> None:
    """Note a fault for each critical that shares a roll, is out of the dice's reach, or has unsound effects."""
    taken: dict[int, str] = {}
    low, high = dice.number, dice.number * dice.faces
    for critical in criticals:
        node = lines.get(critical.name) or dice_line or Node(0)
        rolls = [roll for roll in critical.rolls if low <= roll <= high]
        if critical.rolls and not rolls:
            reader.fault(node, "critical.unreachable", name=critical.name, die=dice.label, low=low, high=high)
        if clash := next((roll for roll in rolls if roll in taken), None):
            node = lines.get(critical.name) or lines.get(taken[clash]) or node
            reader.fault(node, "critical.overlap", name=critical.name, other=taken[clash], roll=clash)
        taken |= dict.fromkeys(rolls, critical.name)
        _check_effects(reader, critical, node, _RESERVED)


def _check_effects(reader: ValueReader, critical: Critical, node: Node, taken: Collection[str]) -> None:
    """Note a fault if the critical both stacks and has a timer, or if its name is taken."""
    if critical.stacks and critical.does("timer"):
        reader.fault(node, "critical.stacks_with_timer", name=critical.name)
    if critical.name in taken:
        reader.fault(node, "critical.reserved", name=critical.name)


def read_damage_step(
    reader: ValueReader,
    formulas: "Callable[[], FormulaReader]",
    name: str,
    node: Node,
    provenance: Provenance,
    criticals: tuple[Critical, ...],
) -> DamageStep:
    """Read a damage step: the hits or loss of hull that bring it on, and its effects."""
    fields = reader.fields(node, name, ("when", *EFFECT_KEYS), ["when"])
    faults, when = len(reader.faults), fields.pop("when", None)
    formula = None
    if when and when.text and not when.blank:
        formula, when = formulas().read(when, f"{fold(name)}.when", "condition", formulas().of_a_ship(dice=False)), None
    tests = {
        subject: tuple(span for item in reader.one_or_more(value, subject) if (span := reader.span(item, subject)))
        for subject, value in reader.fields(when, "when", _STEP_CONDITIONS).items()
    }
    if when and len(reader.faults) == faults and not (tests and all(tests.values())):
        reader.fault(when, "value.empty", what="when")
    effects = read_critical(reader, formulas, name, fields, None, provenance)
    _check_effects(reader, effects, node, (*_RESERVED, *(each.name for each in criticals)))
    return DamageStep(effects, **tests, when=formula)
