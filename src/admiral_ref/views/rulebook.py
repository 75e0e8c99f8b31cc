"""The ruleset in force, in words, each value with its mark."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from admiral_ref.orders.italian import without_italian_repeats
from admiral_ref.rules.facts.words import GUNS
from admiral_ref.rules.model.modifiers import FLAG_SUBJECTS, UNBOUNDED, Condition, Modifier, Provenance
from admiral_ref.rules.model.ruleset import Critical, DamageStep, Ruleset
from admiral_ref.rules.model.settings import CORE_SETTINGS, Dice
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.blocks import Block, Grid, Line
from admiral_ref.views.voice import Voice, voice_of

if TYPE_CHECKING:
    from admiral_ref.json_shapes import CriticalRuleData, RulesData, ValueData

_EFFECTS = tuple(name for name in Critical._fields if name not in ("name", "rolls", "provenance"))
_VALUE_NAMES = {True: "yes", False: "no", None: "none"}


def setting_value_text(voice: Voice, rules: Ruleset, name: str) -> str:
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
    own_sentence = f"rule.{name}.{_VALUE_NAMES[value] if isinstance(value, bool) or value is None else value}"
    if own_sentence in voice.wording:
        return voice(own_sentence)
    return voice(f"rule.{name}", value=setting_value_text(voice, rules, name))


def provenance_text(voice: Voice, sources: list[Provenance]) -> str:
    """Word the marks of several values, giving each mark once."""
    return "; ".join(voice.provenance(*each) for each in dict.fromkeys(sources))


def _range_bands_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows = []
    for die, bands in rules.bands.items():
        edges = {band.name: voice.number(band.edge) for band in bands}
        sources = [*(band.provenance for band in bands), rules.provenance[f"critical_from.d{die}"]]
        critical = str(rules.critical_from[die]) if rules.critical_from[die] <= die else "-"
        rows.append(
            [f"d{die}", *(edges.get(name, "-") for name in rules.band_names), critical, provenance_text(voice, sources)]
        )
    headers = [voice("column.die"), *map(voice.term, rules.band_names)]
    headers += [voice("column.critical_from"), voice("column.mark")]
    return Grid(headers, rows, range(1, len(headers) - 1))


def _modifiers_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows = [
        [
            voice.term(each.name),
            f"{each.value:+}",
            _modifier_conditions_text(voice, each),
            voice.provenance(*each.provenance),
        ]
        for each in rules.modifiers
    ]
    return Grid([voice("column.modifier"), "", voice("column.when"), voice("column.mark")], rows, (1,))


def _criticals_grid(voice: Voice, rules: Ruleset) -> Grid:
    dice, rows = rules.critical_dice, []
    for each in sorted(rules.criticals, key=lambda critical: critical.rolls):
        rolls = ", ".join(str(roll) for roll in each.rolls if dice.number <= roll <= dice.number * dice.faces)
        effects = effects_text(voice, rules, each)
        rows.append([rolls, voice.term(each.name), effects, voice.provenance(*each.provenance)])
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
    phases = [rules.sinking[category] for category in sorted(rules.sinking)]
    sources = [rules.provenance[f"sinking.{each}"] for each in rules.sinking]
    return voice("rule.sinking", value=phases), provenance_text(voice, sources)


def effects_text(voice: Voice, rules: Ruleset, critical: Critical) -> str:
    """Word all that a critical does, with the modifiers that it brings."""
    modifiers = [each for each in rules.modifiers if critical.name in each.tested_states()]
    parts = [voice("effect.modifier", value=each.value) for each in modifiers]
    parts += [
        voice(f"effect.{name}", value=getattr(critical, name)) for name in reversed(_EFFECTS) if getattr(critical, name)
    ]
    return "; ".join(parts)


def _damage_steps_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows = []
    for step in rules.damage_steps:
        effects, mark = effects_text(voice, rules, step.effects), voice.provenance(*step.effects.provenance)
        rows.append([step.effects.name, _step_conditions_text(voice, step), effects, mark])
    return Grid([voice(f"column.{name}") for name in ("damage_step", "when", "effect", "mark")], rows)


def ruleset_tables(voice: Voice, rules: Ruleset) -> list[Grid]:
    """List the tables of bands, modifiers and criticals, and those of damage and its steps if there are any."""
    grids = [_range_bands_grid(voice, rules), _modifiers_grid(voice, rules), _criticals_grid(voice, rules)]
    if rules.damage_table:
        grids.append(_damage_table_grid(voice, rules))
    if rules.damage_steps:
        grids.append(_damage_steps_grid(voice, rules))
    return grids


def rules_blocks(voice: Voice, rules: Ruleset) -> list[Block]:
    """Show the whole ruleset as tables, each value with its mark."""

    def row(name: str) -> list[str]:
        return [voice.key(name), setting_text(voice, rules, name), voice.provenance(*rules.provenance_of(name))]

    always = rules.modules.always
    plain = [*CORE_SETTINGS, *(setting.name for module in always for setting in module.settings)]
    optional = [setting.name for module in rules.modules.all if module not in always for setting in module.settings]
    headers = [voice("column.key"), voice("column.rule"), voice("column.mark")]
    grids = [Grid(headers, [*map(row, plain), [voice.key("sinking"), *sinking_text(voice, rules)]])]
    grids += ruleset_tables(voice, rules)
    grids.append(Grid([headers[0], voice("column.optional_rule"), headers[2]], list(map(row, optional))))
    return [*(block for grid in grids for block in (grid, Line(""))), Line(voice("rules.marks"), "dim")]


def rules_data(rules: Ruleset, sources: Sources) -> RulesData:
    """Return the whole ruleset as the JSON of `admiral rules`."""
    english = voice_of("en")

    def with_provenance(key: str, value: object) -> ValueData:
        return {"value": value, **rules.provenance_of(key).data}

    settings = {
        name: setting_value_text(english, rules, name)
        if kind.shape in ("die", "dice")
        else kind.form.store(rules.setting(name))
        for name, kind in rules.modules.setting_kinds().items()
    } | {"damage_table": [{"up_to": row.up_to, "light": row.light, "heavy": row.heavy} for row in rules.damage_table]}
    return {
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
        "modifiers": [
            {
                "name": each.name,
                "value": each.value,
                "weapon": each.weapon,
                "when": _modifier_conditions_text(english, each),
                **each.provenance.data,
            }
            for each in rules.modifiers
        ],
        "criticals": [_critical_as_json(each) for each in rules.criticals],
        "file": sources.rules,
        "ships": list(sources.ships),
        "config": sources.config,
    }


def _critical_as_json(critical: Critical) -> CriticalRuleData:
    return {
        "name": critical.name,
        "rolls": list(critical.rolls),
        "timer": critical.timer,
        "hull_per_turn": critical.hull_per_turn,
        "no_turns": critical.no_turns,
        "no_guns": critical.no_guns,
        "lose_coefficient": critical.lose_coefficient,
        "lose_speed": critical.lose_speed,
        "lose_hull": critical.lose_hull,
        "repeat_damage": critical.repeat_damage,
        "wreck": critical.wreck,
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
    tests = {"light_hits": step.light_hits, "heavy_hits": step.heavy_hits, "hull_percent": step.hull_percent}
    return ", ".join(
        voice(f"when.{name}", values="/".join(_span_text(voice, *span) for span in spans))
        for name, spans in tests.items()
        if spans
    )


def _modifier_conditions_text(voice: Voice, modifier: Modifier) -> str:
    weapon = [] if modifier.weapon == GUNS else [voice(f"when.weapon.{modifier.weapon}")]
    return ", ".join([*weapon, *(_condition_text(voice, test) for test in modifier.when)]) or voice("when.always")
