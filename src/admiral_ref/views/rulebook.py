"""The ruleset in force, in words, each value with its mark."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from admiral_ref.orders.italian import own_words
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


def setting_value(voice: Voice, rules: Ruleset, name: str) -> str:
    value = rules.setting(name)
    if isinstance(value, Dice):
        return value.label
    if rules.kind_of(name).shape == "die":
        return f"d{value}"
    if isinstance(value, bool) or value is None:
        return voice.term({True: "yes", False: "no", None: "none"}[value])
    if isinstance(value, tuple):
        return ", ".join(map(voice.term, value)) if isinstance(value[0], str) else " x ".join(map(voice.number, value))
    if name == "tolerance":
        return voice.rounded(value, 9).rstrip("0")
    if name == "total":
        return voice(f"formula.{value}")
    return (
        voice.number(value)
        if isinstance(value, float)
        else str(value)
        if isinstance(value, Fraction | int)
        else voice.term(value)
    )


def setting_text(voice: Voice, rules: Ruleset, name: str) -> str:
    """Word a setting as a rule. A value such as `none` may have a sentence of its own."""
    own_sentence = f"rule.{name}.{setting_value(voice_of('en'), rules, name)}"
    if own_sentence in voice.wording:
        return voice(own_sentence)
    return voice(f"rule.{name}", value=setting_value(voice, rules, name))


def provenance_text(voice: Voice, sources: list[Provenance]) -> str:
    return "; ".join(voice.provenance(*each) for each in dict.fromkeys(sources))


def bands_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows = []
    for die, bands in rules.bands.items():
        edges = {band.name: voice.number(band.edge) for band in bands}
        sources = [*(band.provenance for band in bands), rules.provenance[f"critical_from.d{die}"]]
        critical = str(rules.critical_from[die]) if rules.critical_from[die] <= die else "-"
        rows.append(
            [f"d{die}", *(edges.get(name, "-") for name in rules.band_names), critical, provenance_text(voice, sources)]
        )
    headers = [
        voice("column.die"),
        *map(voice.term, rules.band_names),
        voice("column.critical_from"),
        voice("column.mark"),
    ]
    return Grid(headers, rows, range(1, len(headers) - 1))


def modifiers_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows = [
        [voice.term(each.name), f"{each.value:+}", _when(voice, each), voice.provenance(*each.provenance)]
        for each in rules.modifiers
    ]
    return Grid([voice("column.modifier"), "", voice("column.when"), voice("column.mark")], rows, (1,))


def criticals_grid(voice: Voice, rules: Ruleset) -> Grid:
    dice = rules.critical_dice
    rows = [
        [
            _rolls(each, dice),
            voice.term(each.name),
            effects_text(voice, rules, each),
            voice.provenance(*each.provenance),
        ]
        for each in sorted(rules.criticals, key=lambda critical: critical.rolls)
    ]
    return Grid([dice.label, voice.term("critical"), voice("column.effect"), voice("column.mark")], rows, (0,))


def damage_grid(voice: Voice, rules: Ruleset) -> Grid:
    starts = [1, *(int(row.up_to) + 1 for row in rules.damage_table)]
    rows = [
        [_span(voice, start, UNBOUNDED if row is rules.damage_table[-1] else row.up_to), str(row.light), str(row.heavy)]
        for start, row in zip(starts, rules.damage_table, strict=False)
    ]
    rows = [[*row, voice.provenance(*rules.provenance["damage_table"])] for row in rows]
    return Grid([voice("column.total"), voice.term("light"), voice.term("heavy"), voice("column.mark")], rows, (1, 2))


def sinking_text(voice: Voice, rules: Ruleset) -> tuple[str, str]:
    phases = [rules.sinking[category] for category in sorted(rules.sinking)]
    return voice("rule.sinking", value=phases), provenance_text(
        voice, [rules.provenance[f"sinking.{each}"] for each in rules.sinking]
    )


def effects_text(voice: Voice, rules: Ruleset, critical: Critical) -> str:
    modifiers = [each for each in rules.modifiers if critical.name in each.tested_states()]
    parts = [voice("effect.modifier", value=each.value) for each in modifiers]
    parts += [
        voice(f"effect.{name}", value=getattr(critical, name)) for name in reversed(_EFFECTS) if getattr(critical, name)
    ]
    return "; ".join(parts)


def steps_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows = [
        [
            step.effects.name,
            _step_when(voice, step),
            effects_text(voice, rules, step.effects),
            voice.provenance(*step.effects.provenance),
        ]
        for step in rules.damage_steps
    ]
    return Grid([voice(f"column.{name}") for name in ("damage_step", "when", "effect", "mark")], rows)


def rules_blocks(voice: Voice, rules: Ruleset) -> list[Block]:
    def row(name: str) -> list[str]:
        return [voice.key(name), setting_text(voice, rules, name), voice.provenance(*rules.provenance_of(name))]

    always = rules.modules.always
    plain = [*CORE_SETTINGS, *(setting.name for module in always for setting in module.settings)]
    optional = [setting.name for module in rules.modules.all if module not in always for setting in module.settings]
    headers = [voice("column.key"), voice("column.rule"), voice("column.mark")]
    grids = [Grid(headers, [*map(row, plain), [voice.key("sinking"), *sinking_text(voice, rules)]])]
    grids += [bands_grid(voice, rules), modifiers_grid(voice, rules), criticals_grid(voice, rules)]
    grids += [damage_grid(voice, rules)] if rules.damage_table else []
    grids += [steps_grid(voice, rules)] if rules.damage_steps else []
    grids.append(Grid([headers[0], voice("column.optional_rule"), headers[2]], list(map(row, optional))))
    return [*(block for grid in grids for block in (grid, Line(""))), Line(voice("rules.marks"), "dim")]


def rules_data(rules: Ruleset, sources: Sources) -> RulesData:
    english = voice_of("en")

    def valued(key: str, value: object) -> ValueData:
        return {"value": value, **rules.provenance_of(key).data}

    settings = {
        name: setting_value(english, rules, name)
        if kind.shape in ("die", "dice")
        else kind.form.store(rules.setting(name))
        for name, kind in rules.modules.setting_kinds().items()
    } | {"damage_table": [{"up_to": row.up_to, "light": row.light, "heavy": row.heavy} for row in rules.damage_table]}
    return {
        "name": rules.name,
        "modules": list(rules.uses),
        "damage_steps": [
            {**_critical_data(step.effects), "when": _step_when(english, step)} for step in rules.damage_steps
        ],
        "settings": {name: valued(name, value) for name, value in settings.items()},
        "bands": {
            f"d{die}": [{"name": band.name, "up_to": band.edge, **band.provenance.data} for band in bands]
            for die, bands in rules.bands.items()
        },
        "critical_from": {
            f"d{die}": valued(f"critical_from.d{die}", face) for die, face in rules.critical_from.items()
        },
        "sinking": {str(each): valued(f"sinking.{each}", phases) for each, phases in rules.sinking.items()},
        "modifiers": [
            {
                "name": each.name,
                "value": each.value,
                "weapon": each.weapon,
                "when": _when(english, each),
                **each.provenance.data,
            }
            for each in rules.modifiers
        ],
        "criticals": [_critical_data(each) for each in rules.criticals],
        "file": sources.rules,
        "ships": list(sources.ships),
        "config": sources.config,
    }


def _critical_data(critical: Critical) -> CriticalRuleData:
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


def _span(voice: Voice, low: float, high: float) -> str:
    if high >= UNBOUNDED:
        return f"{voice.number(low)}+"
    return voice.number(low) if low == high else f"{voice.number(low)}-{voice.number(high)}"


def _condition(voice: Voice, test: Condition) -> str:
    if test.subject in FLAG_SUBJECTS:
        return voice(f"when.{test.subject}", values=voice.term("yes" if test.holds(1) else "no"))
    prefix = "d" if test.subject == "die" else ""
    values = [*map(voice.term, own_words(test.words)), *(prefix + _span(voice, *span) for span in test.spans)]
    return voice(f"when.{test.subject}", values="/".join(values))


def _step_when(voice: Voice, step: DamageStep) -> str:
    tests = {"light_hits": step.light_hits, "heavy_hits": step.heavy_hits, "hull_percent": step.hull_percent}
    return ", ".join(
        voice(f"when.{name}", values="/".join(_span(voice, *span) for span in spans))
        for name, spans in tests.items()
        if spans
    )


def _when(voice: Voice, modifier: Modifier) -> str:
    weapon = [] if modifier.weapon == GUNS else [voice(f"when.weapon.{modifier.weapon}")]
    return ", ".join([*weapon, *(_condition(voice, test) for test in modifier.when)]) or voice("when.always")


def _rolls(critical: Critical, dice: Dice) -> str:
    return ", ".join(str(roll) for roll in critical.rolls if dice.number <= roll <= dice.number * dice.faces)
