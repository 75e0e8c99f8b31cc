"""The ruleset in force, in words, each value with its mark."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, cast

from admiral_ref.orders.italian import without_italian_repeats
from admiral_ref.rules.facts.words import GUNS, SINKING
from admiral_ref.rules.model.modifiers import FLAG_SUBJECTS, UNBOUNDED, Condition, Modifier, Provenance
from admiral_ref.rules.model.ruleset import WHILE_IT_RUNS, Critical, DamageStep, Ruleset
from admiral_ref.rules.model.settings import CORE_SETTINGS, Dice
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.model.weapons import Steps, Weapon
from admiral_ref.views.blocks import Block, Grid, Line
from admiral_ref.views.voice import Voice, voice_of

if TYPE_CHECKING:
    from admiral_ref.json_shapes import CriticalRuleData, ModifierRuleData, RulesData, ValueData
    from admiral_ref.rules.model.formulas.formula import Formula

_AT_ONCE = ("wreck", "repeat_damage", "lose_hull", "lose_speed", "lose_coefficient", "lose_admiral")
_EFFECTS = (*_AT_ONCE, *WHILE_IT_RUNS, "stacks", "timer", "ends", "temporary", "note")  # in the order of telling
# The formulas, other than a weapon's steps, that take the place of a setting.
_FORMULA_FOR = {"initiative_adds_admiral": "initiative_modifier", "torpedo_reload": "torpedo_reload", SINKING: SINKING}
_ONE_TERM = r"\w+(\([^()]*\))?"  # such as `d6` or `up(hull / 2)`
_VALUE_NAMES = {True: "yes", False: "no", None: "none"}


def step_keys(rules: Ruleset, weapon: Weapon | type[Weapon]) -> list[str]:
    """List the keys of a weapon's formulas, in the order in which its steps are taken."""
    return [key for key in map(weapon.key_of, (*Steps._fields, "salvos")) if key in rules.formulas]


def replaced_by(rules: Ruleset, name: str, weapon: Weapon | type[Weapon] | None = None) -> list[str]:
    """List the formulas that have taken a setting's place: for that weapon, or else for the first that it rules."""
    if not rules.formulas:
        return []
    if name in _FORMULA_FOR:
        keys = [_FORMULA_FOR[name]]
    else:
        kinds = [weapon] if weapon else _weapons_ruled_by(rules, name)[:1]
        keys = [kind.key_of(step) for kind in kinds for step, names in kind.step_settings.items() if name in names]
    return keys if all(key in rules.formulas for key in keys) else []


def _weapons_ruled_by(rules: Ruleset, name: str) -> list[type[Weapon]]:
    kinds = rules.modules.weapons.values()
    return [kind for kind in kinds if any(name in names for names in kind.step_settings.values())]


def weapons_still_ruled_by(rules: Ruleset, name: str) -> list[str]:
    """Name the weapons that keep a setting which formulas have replaced for another, as secondary guns may."""
    kinds = _weapons_ruled_by(rules, name) if replaced_by(rules, name) else ()
    return [kind.name for kind in kinds if not replaced_by(rules, name, kind)]


def mark_text(voice: Voice, rules: Ruleset, key: str) -> str:
    """Word the mark of the setting or formula of that key."""
    return voice("mark.done_without") if rules.does_without(key) else voice.provenance(*rules.provenance_of(key))


def formula_rule_text(voice: Voice, formula: Formula) -> str:
    """Word the formula of a weapon's step, or of a single rule, as a sentence."""
    return voice(f"rule.by_formula.{formula.key.rpartition('.')[2]}", value=formula.text)


def setting_value_text(voice: Voice, rules: Ruleset, name: str) -> str:
    """Write a setting's value as a reader of that language would see it, such as `d6` or `180 x 120`."""
    value = rules.setting(name)
    if isinstance(value, Dice):
        return value.label
    if rules.kind_of(name).shape == "die":
        return f"d{value}"
    if isinstance(value, bool) or value is None:
        return voice.term(_VALUE_NAMES[value])
    if isinstance(value, tuple):
        return ", ".join(map(voice.term, value)) if isinstance(value[0], str) else " x ".join(map(voice.number, value))
    if name == "tolerance":
        return voice.rounded(value, 9).rstrip("0")
    if name == "total":
        return voice(f"formula.{value}")
    if isinstance(value, float):
        return voice.number(value)
    return str(value) if isinstance(value, Fraction | int) else voice.term(value)


def setting_text(voice: Voice, rules: Ruleset, name: str) -> str:
    """Word a setting as a rule. A value such as `none` may have a sentence of its own."""
    value = rules.setting(name)
    if name == "torpedo_die" and rules.formulas.keys() & {"torpedoes.total", "torpedoes.heavy_damage"}:
        return voice("rule.torpedo_die.only", value=setting_value_text(voice, rules, name))
    own_sentence = f"rule.{name}.{_VALUE_NAMES[value] if isinstance(value, bool) or value is None else value}"
    if own_sentence in voice.wording:
        return voice(own_sentence)
    return voice(f"rule.{name}", value=setting_value_text(voice, rules, name))


def provenance_text(voice: Voice, sources: list[Provenance]) -> str:
    """Word the marks of several values, giving each mark once."""
    return "; ".join(voice.provenance(*each) for each in dict.fromkeys(sources))


def has_critical_from(rules: Ruleset) -> bool:
    """Say whether the die of some gun can call for a critical by the table of `critical_from`."""
    done_without = all(rules.does_without(f"critical_from.d{die}") for die in rules.bands)
    return not (done_without or replaced_by(rules, "critical_from"))


def _range_bands_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows, with_criticals = [], has_critical_from(rules)
    for die, bands in rules.bands.items():
        edges, sources = {band.name: voice.number(band.edge) for band in bands}, [band.provenance for band in bands]
        cells = [edges.get(name, "-") for name in rules.band_names]
        if with_criticals:
            cells.append(str(rules.critical_from[die]) if rules.critical_from[die] <= die else "-")
            sources.append(rules.provenance[f"critical_from.d{die}"])
        rows.append([f"d{die}", *cells, provenance_text(voice, sources)])
    headers = [voice("column.die"), *map(voice.term, rules.band_names)]
    headers += [*([voice("column.critical_from")] if with_criticals else ()), voice("column.mark")]
    return Grid(headers, rows, range(1, len(headers) - 1))


def _modifier_formula(modifier: Modifier, gives: str) -> str | None:
    """Return the text of the modifier's formula that gives that kind of result, or None if it has none."""
    return next((formula.text for formula in modifier.formulas if formula.gives == gives), None)


def modifier_cells(voice: Voice, modifier: Modifier) -> list[str]:
    """Word a modifier's name, its value and when it applies."""
    value = _modifier_formula(modifier, "whole") or f"{modifier.value:+}"
    return [voice.term(modifier.name), value, _modifier_conditions_text(voice, modifier)]


def _modifiers_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows = [[*modifier_cells(voice, each), voice.provenance(*each.provenance)] for each in rules.modifiers]
    are_figures = not any(_modifier_formula(each, "whole") for each in rules.modifiers)
    headers = [voice("column.modifier"), "", voice("column.when"), voice("column.mark")]
    return Grid(headers, rows, (1,) if are_figures else ())


def _criticals_grid(voice: Voice, rules: Ruleset) -> Grid:
    dice, rows = rules.critical_dice, []
    for each in sorted(rules.criticals, key=lambda critical: critical.rolls):
        rolls = ", ".join(str(roll) for roll in each.rolls if dice.number <= roll <= dice.number * dice.faces)
        effects = effects_text(voice, rules, each)
        rows.append([rolls, voice.term(each.name), effects, effects_mark_text(voice, each)])
    return Grid([dice.label, voice.term("critical"), voice("column.effect"), voice("column.mark")], rows, (0,))


def _damage_table_grid(voice: Voice, rules: Ruleset) -> Grid:
    starts = [1, *(int(row.up_to) + 1 for row in rules.damage_table)]
    rows, mark = [], voice.provenance(*rules.provenance["damage_table"])
    for start, row in zip(starts, rules.damage_table, strict=False):
        totals = _span_text(voice, start, UNBOUNDED if row is rules.damage_table[-1] else row.up_to)
        rows.append([totals, str(row.light), str(row.heavy), mark])
    return Grid([voice("column.total"), voice.term("light"), voice.term("heavy"), voice("column.mark")], rows, (1, 2))


def sinking_text(voice: Voice, rules: Ruleset) -> tuple[str, str]:
    """Return the sentence on how long a wreck takes to sink, and the text of its marks."""
    if formula := rules.formulas.get(SINKING):
        return formula_rule_text(voice, formula), mark_text(voice, rules, SINKING)
    phases = [rules.sinking[category] for category in sorted(rules.sinking)]
    sources = [rules.provenance[f"sinking.{each}"] for each in rules.sinking]
    return voice("rule.sinking", value=phases), provenance_text(voice, sources)


def effects_text(voice: Voice, rules: Ruleset, critical: Critical) -> str:
    """Word all that a critical does, with the modifiers that it brings."""
    parts = [
        voice("effect.modifier.formula", name=each.name)
        if each.formulas
        else voice("effect.modifier", value=each.value)
        for each in rules.modifiers
        if critical.name in each.tested_states()
    ]
    for name in _EFFECTS:
        if critical.does(name):
            ours = f" ({voice.term('house')})" if name in critical.still_ours else ""
            parts.append(_effect_text(voice, critical, name) + ours)
        elif name == "timer" and not critical.does("ends") and any(map(critical.does, WHILE_IT_RUNS)):
            parts.append(voice("effect.for_good"))
    return "; ".join(parts)


def _effect_text(voice: Voice, critical: Critical, name: str) -> str:
    key = f"effect.{name}"
    key = f"{key}.temporary" if critical.temporary and f"{key}.temporary" in voice.wording else key
    if (formula := critical.formula(name)) is None:
        return voice(key, value=getattr(critical, name))
    key = f"{key}.formula" if f"{key}.formula" in voice.wording else key
    needs_brackets = formula.gives != "condition" and not re.fullmatch(_ONE_TERM, formula.text)
    return voice(key, value=f"({formula.text})" if needs_brackets else formula.text)


def effects_mark_text(voice: Voice, critical: Critical) -> str:
    """Word the mark of a critical or a damage step, which may have kept some effects of ours."""
    mark = voice.provenance(*critical.provenance)
    return voice("mark.partly_ours", mark=mark) if critical.still_ours else mark


def _damage_steps_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows = []
    for step in rules.damage_steps:
        effects, mark = effects_text(voice, rules, step.effects), voice.provenance(*step.effects.provenance)
        rows.append([step.effects.name, _step_conditions_text(voice, step), effects, mark])
    return Grid([voice(f"column.{name}") for name in ("damage_step", "when", "effect", "mark")], rows)


def ruleset_tables(voice: Voice, rules: Ruleset) -> list[Grid]:
    """List the ruleset's tables that have any rows: bands, modifiers, criticals, damage, and the owner's own."""
    grids = [_range_bands_grid(voice, rules), _modifiers_grid(voice, rules), _criticals_grid(voice, rules)]
    if rules.damage_table:
        grids.append(_damage_table_grid(voice, rules))
    grids.append(_damage_steps_grid(voice, rules))
    if rules.all_formulas or rules.card_values:
        from admiral_ref.views.formula_rules import owners_grids

        grids += owners_grids(voice, rules)
    return [grid for grid in grids if grid.rows]


def rules_blocks(voice: Voice, rules: Ruleset) -> list[Block]:
    """Show the whole ruleset as tables, each value with its mark."""

    def row(key: str, shown: str = "") -> list[str]:
        formula = rules.formulas.get(key)
        text = formula_rule_text(voice, formula) if formula else setting_text(voice, rules, key)
        return [voice.key(shown or key), text, mark_text(voice, rules, key)]

    def rows_in_force(names: Iterable[str]) -> list[list[str]]:
        # A weapon's steps have a table of their own.
        keys = (_FORMULA_FOR.get(name) if replaced_by(rules, name) else name for name in names)
        return [row(key) for key in keys if key]

    always = rules.modules.always
    plain = [*CORE_SETTINGS, *(setting.name for module in always for setting in module.settings)]
    optional = [setting.name for module in rules.modules.all if module not in always for setting in module.settings]
    key, rule, optional_rule, mark = (voice(f"column.{name}") for name in ("key", "rule", "optional_rule", "mark"))
    grids = [Grid([key, rule, mark], [*rows_in_force(plain), [voice.key(SINKING), *sinking_text(voice, rules)]])]
    of_optional_rules = [Grid([key, optional_rule, mark], rows_in_force(optional))]
    for kind in rules.modules.weapons.values() if rules.formulas else ():
        rows = [row(each, each.partition(".")[2]) for each in step_keys(rules, kind)]
        rows += [row(name) for name in plain if kind.name in weapons_still_ruled_by(rules, name)]
        if kind.name in rules.weapons:
            grids.append(Grid([voice.key(kind.key_of()), rule, mark], rows))
        else:
            of_optional_rules.append(Grid([voice.key(kind.key_of()), optional_rule, mark], rows))
    grids += [*ruleset_tables(voice, rules), *of_optional_rules]
    return [*(block for grid in grids if grid.rows for block in (grid, Line(""))), Line(voice("rules.marks"), "dim")]


def rules_data(rules: Ruleset, sources: Sources) -> RulesData:
    """Return the whole ruleset as the JSON of `admiral rules`. A figure that a formula has replaced is null."""
    english = voice_of("en")

    def with_provenance(key: str, value: object) -> ValueData:
        """Return a setting's JSON with its source. Its value is None if a formula has replaced it."""
        name = key.partition(".")[0]
        formulas = replaced_by(rules, name)
        data = cast("ValueData", {"value": value, **rules.provenance_of(formulas[0] if formulas else key).data})
        if formulas:
            data["value"], data["replaced_by"] = None, formulas
            data["still_for"] = dict.fromkeys(weapons_still_ruled_by(rules, name), value)
        elif rules.does_without(key):
            data["done_without"] = True
        return data

    settings = {
        name: setting_value_text(english, rules, name)
        if kind.shape in ("die", "dice")
        else kind.form.store(rules.setting(name))
        for name, kind in rules.modules.setting_kinds().items()
    } | {"damage_table": [{"up_to": row.up_to, "light": row.light, "heavy": row.heavy} for row in rules.damage_table]}
    data: RulesData = {
        "name": rules.name,
        "modules": list(rules.uses),
        "damage_steps": [
            {**_critical_as_json(step.effects), "when": _step_conditions_text(english, step)}
            for step in rules.damage_steps
        ],
        "settings": {name: with_provenance(name, value) for name, value in settings.items()},
        "bands": {
            f"d{die}": [{"name": band.name, "up_to": band.edge, **band.provenance.data} for band in bands]
            for die, bands in rules.bands.items()
        },
        "critical_from": {
            f"d{die}": with_provenance(f"critical_from.d{die}", face) for die, face in rules.critical_from.items()
        },
        "sinking": {str(each): with_provenance(f"sinking.{each}", phases) for each, phases in rules.sinking.items()},
        "modifiers": [_modifier_as_json(english, each) for each in rules.modifiers],
        "criticals": [_critical_as_json(each) for each in rules.criticals],
        "over_house_rules": rules.house,
        "formulas": {
            key: {"formula": each.text, **rules.provenance_of(key).data} for key, each in rules.formulas.items()
        },
        "card_values": {name: default.text if default else None for name, default in rules.card_values.items()},
        "tables": {},
        "file": sources.rules,
        "ships": list(sources.ships),
        "config": sources.config,
    }
    if rules.all_formulas:
        from admiral_ref.views.formula_rules import table_data, tables_in

        data["tables"] = {name: table_data(rows) for name, rows in tables_in(rules.all_formulas).items()}
    return data


def _modifier_as_json(english: Voice, modifier: Modifier) -> ModifierRuleData:
    formulas = {"when" if each.gives == "condition" else "value": each.text for each in modifier.formulas}
    return {
        "name": modifier.name,
        "value": None if "value" in formulas else modifier.value,
        "weapon": modifier.weapon,
        "when": _modifier_conditions_text(english, modifier),
        "formulas": formulas,
        **modifier.provenance.data,
    }


def _critical_as_json(critical: Critical) -> CriticalRuleData:
    """Return a critical's JSON, in which a figure that a formula gives is None."""

    def figure(name: str) -> Any:
        return None if critical.formula(name) else getattr(critical, name)

    return {
        "name": critical.name,
        "rolls": list(critical.rolls),
        "timer": figure("timer"),
        "hull_per_turn": figure("hull_per_turn"),
        "no_turns": critical.no_turns,
        "no_guns": critical.no_guns,
        "lose_coefficient": figure("lose_coefficient"),
        "lose_speed": figure("lose_speed"),
        "lose_hull": figure("lose_hull"),
        "repeat_damage": figure("repeat_damage"),
        "wreck": figure("wreck"),
        "max_speed": figure("max_speed"),
        "no_torpedoes": critical.no_torpedoes,
        "lose_admiral": figure("lose_admiral"),
        "note": critical.note or None,
        "stacks": critical.stacks,
        "temporary": critical.temporary,
        "formulas": {name: formula.text for name, formula in critical.formulas},
        "still_ours": list(critical.still_ours),
        **critical.provenance.data,
    }


def _span_text(voice: Voice, low: float, high: float) -> str:
    if high >= UNBOUNDED:
        return f"{voice.number(low)}+"
    return voice.number(low) if low == high else f"{voice.number(low)}-{voice.number(high)}"


def _condition_text(voice: Voice, test: Condition) -> str:
    if test.subject in FLAG_SUBJECTS:
        return voice(f"when.{test.subject}", values=voice.term("yes" if test.holds(1) else "no"))
    prefix = "d" if test.subject == "die" else ""
    values = [
        *map(voice.term, without_italian_repeats(test.words)),
        *(prefix + _span_text(voice, *span) for span in test.spans),
    ]
    return voice(f"when.{test.subject}", values="/".join(values))


def _step_conditions_text(voice: Voice, step: DamageStep) -> str:
    if step.when:
        return step.when.text
    tests = {"light_hits": step.light_hits, "heavy_hits": step.heavy_hits, "hull_percent": step.hull_percent}
    return ", ".join(
        voice(f"when.{name}", values="/".join(_span_text(voice, *span) for span in spans))
        for name, spans in tests.items()
        if spans
    )


def _modifier_conditions_text(voice: Voice, modifier: Modifier) -> str:
    weapon = [] if modifier.weapon == GUNS else [voice(f"when.weapon.{modifier.weapon}")]
    tests = [*(_condition_text(voice, test) for test in modifier.when), _modifier_formula(modifier, "condition")]
    return ", ".join(filter(None, [*weapon, *tests])) or voice("when.always")
