"""The ruleset in force, in words, each value with its mark."""

import re
from fractions import Fraction
from typing import Any

from admiral_ref.files.codec import plain
from admiral_ref.files.settings import SETTINGS
from admiral_ref.files.text import bundled
from admiral_ref.rules.modifiers import UNBOUNDED, Condition, Mark, Modifier
from admiral_ref.rules.ruleset import GUNS, Critical, Dice, Ruleset
from admiral_ref.views.blocks import Block, Grid, Line
from admiral_ref.views.voice import Voice, voice_of

_EFFECTS = tuple(name for name in Critical._fields if name not in ("name", "rolls", "mark"))


def setting_value(voice: Voice, rules: Ruleset, name: str) -> str:
    value = getattr(rules, name)
    if isinstance(value, Dice):
        return value.label
    if name.endswith("_die"):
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
    return voice(f"rule.{name}", value=setting_value(voice, rules, name))


def marks_text(voice: Voice, marks: list[Mark]) -> str:
    return "; ".join(voice.mark(*mark) for mark in dict.fromkeys(marks))


def bands_grid(voice: Voice, rules: Ruleset) -> Grid:
    rows = []
    for die, bands in rules.bands.items():
        edges = {band.name: voice.number(band.edge) for band in bands}
        marks = [*(band.mark for band in bands), rules.marks[f"critical_from.d{die}"]]
        critical = str(rules.critical_from[die]) if rules.critical_from[die] <= die else "-"
        rows.append(
            [f"d{die}", *(edges.get(name, "-") for name in rules.band_names), critical, marks_text(voice, marks)]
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
        [voice.term(each.name), f"{each.value:+}", _when(voice, each), voice.mark(*each.mark)]
        for each in rules.modifiers
    ]
    return Grid([voice("column.modifier"), "", voice("column.when"), voice("column.mark")], rows, (1,))


def criticals_grid(voice: Voice, rules: Ruleset) -> Grid:
    dice = rules.critical_dice
    rows = [
        [_rolls(each, dice), voice.term(each.name), effects_text(voice, rules, each), voice.mark(*each.mark)]
        for each in sorted(rules.criticals, key=lambda critical: critical.rolls)
    ]
    return Grid([dice.label, voice.term("critical"), voice("column.effect"), voice("column.mark")], rows, (0,))


def damage_grid(voice: Voice, rules: Ruleset) -> Grid:
    starts = [1, *(int(row.up_to) + 1 for row in rules.damage_table)]
    rows = [
        [_span(voice, start, UNBOUNDED if row is rules.damage_table[-1] else row.up_to), str(row.light), str(row.heavy)]
        for start, row in zip(starts, rules.damage_table, strict=False)
    ]
    rows = [[*row, voice.mark(*rules.marks["damage_table"])] for row in rows]
    return Grid([voice("column.total"), voice.term("light"), voice.term("heavy"), voice("column.mark")], rows, (1, 2))


def sinking_text(voice: Voice, rules: Ruleset) -> tuple[str, str]:
    phases = [rules.sinking[category] for category in sorted(rules.sinking)]
    return voice("rule.sinking", value=phases), marks_text(
        voice, [rules.marks[f"sinking.{each}"] for each in rules.sinking]
    )


def effects_text(voice: Voice, rules: Ruleset, critical: Critical) -> str:
    modifiers = [each for each in rules.modifiers if critical.name in each.tested_states()]
    parts = [voice("effect.modifier", value=each.value) for each in modifiers]
    parts += [
        voice(f"effect.{name}", value=getattr(critical, name)) for name in reversed(_EFFECTS) if getattr(critical, name)
    ]
    return "; ".join(parts)


def rules_blocks(voice: Voice, rules: Ruleset) -> list[Block]:
    rows = [[name, setting_text(voice, rules, name), voice.mark(*rules.marks[name])] for name in SETTINGS]
    rows.append(["sinking", *sinking_text(voice, rules)])
    grids = [Grid([voice("column.key"), voice("column.rule"), voice("column.mark")], rows)]
    grids += [bands_grid(voice, rules), modifiers_grid(voice, rules), criticals_grid(voice, rules)]
    grids += [damage_grid(voice, rules)] if rules.damage_table else []
    return [*(block for grid in grids for block in (grid, Line(""))), Line(voice("rules.marks"), "dim")]


def rules_data(rules: Ruleset) -> dict[str, Any]:
    english = voice_of("en")

    def marked(mark: Mark, **values: Any) -> dict[str, Any]:
        return values | {"source": mark.kind} | ({"cited": mark.source} if mark.source else {})

    def value_of(name: str) -> Any:
        return setting_value(english, rules, name) if name.endswith(("_die", "_dice")) else plain(getattr(rules, name))

    return {
        "name": rules.name,
        "settings": {name: marked(rules.marks[name], value=value_of(name)) for name in (*SETTINGS, "damage_table")},
        "bands": {
            f"d{die}": [marked(b.mark, name=b.name, up_to=b.edge) for b in bands] for die, bands in rules.bands.items()
        },
        "critical_from": {
            f"d{die}": marked(rules.marks[f"critical_from.d{die}"], value=v) for die, v in rules.critical_from.items()
        },
        "sinking": {
            str(each): marked(rules.marks[f"sinking.{each}"], value=value) for each, value in rules.sinking.items()
        },
        "modifiers": [
            marked(m.mark, name=m.name, value=m.value, weapon=m.weapon, when=_when(english, m)) for m in rules.modifiers
        ],
        "criticals": [
            marked(c.mark, name=c.name, rolls=c.rolls, **{e: getattr(c, e) for e in _EFFECTS}) for c in rules.criticals
        ],
    }


def starting_ruleset(voice: Voice) -> str:
    """The house file with every value commented out, so that it changes nothing until it is edited."""
    house = bundled("rules", "house.yaml").read_text("utf-8").partition("name: House rules\n")[2]
    lines = [*(f"# {line}" for line in voice("starter.rules").splitlines()), "name: My rules", "source: manual"]
    for line in house.splitlines():
        match = re.fullmatch(r"( *)([^#]+?): \{(.*), mark: (\w+)\}(?: +# (.*))?", line)
        if match:
            indent, key, body, mark, remark = match.groups()
            value = body.removeprefix("value: ") if not indent and body.startswith("value: ") else f"{{{body}}}"
            line = f"{indent}# {key}: {value}".ljust(38) + f"  # {voice.term(mark)}{f'; {remark}' if remark else ''}"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _span(voice: Voice, low: float, high: float) -> str:
    if high >= UNBOUNDED:
        return f"{voice.number(low)}+"
    return voice.number(low) if low == high else f"{voice.number(low)}-{voice.number(high)}"


def _condition(voice: Voice, test: Condition) -> str:
    prefix = "d" if test.subject == "die" else ""
    values = [*map(voice.term, test.words), *(prefix + _span(voice, *span) for span in test.spans)]
    return voice(f"when.{test.subject}", values="/".join(values))


def _when(voice: Voice, modifier: Modifier) -> str:
    weapon = [] if modifier.weapon == GUNS else [voice(f"when.weapon.{modifier.weapon}")]
    return ", ".join([*weapon, *(_condition(voice, test) for test in modifier.when)]) or voice("when.always")


def _rolls(critical: Critical, dice: Dice) -> str:
    return ", ".join(str(roll) for roll in critical.rolls if dice.number <= roll <= dice.number * dice.faces)
