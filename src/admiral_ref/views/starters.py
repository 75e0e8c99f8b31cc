"""The files that `--write` gives a user to edit. They change nothing until they are edited."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from admiral_ref.files.definitions.catalogue import Ship
from admiral_ref.files.definitions.ruleset import house_rules, house_text
from admiral_ref.files.definitions.scenario_writer import card_values, to_yaml, translate_keys
from admiral_ref.files.io.text import bundled
from admiral_ref.files.io.yaml_tree import parse_yaml
from admiral_ref.orders.italian import written
from admiral_ref.orders.numbers import write_number
from admiral_ref.orders.vocabulary import ITALIAN_CHOICES, ITALIAN_FORMULA_WORDS, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.settings import CORE_SETTINGS
from admiral_ref.rules.model.state import CARD_FIELDS
from admiral_ref.rules.model.weapons import CORE_WEAPONS
from admiral_ref.views.rulebook import setting_text
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.hooks import Module

_ENTRY = re.compile(r"( *)([^#]+?): \{(.*), mark: (\w+)\}(?: +# .*)?")
_WORD = re.compile(r"(?<!\w)[a-z][a-z_-]+\b")
# What a manual is likely to say otherwise, under its headings.
_LIKELY = {
    "movement": ("cm_per_knot", "full_move", "turn_again", "carry_run"),
    "bands": ("bands", "side_arc"),
    "modifiers": ("modifiers",),
    "guns": ("guns",),
    "criticals": ("critical_dice", "criticals", "sinking"),
    "torpedoes": ("torpedo_die", "torpedo_reload", "torpedoes"),
}
_OLDER_SETTINGS = tuple(
    dict.fromkeys(name for kind in CORE_WEAPONS for names in kind.step_settings.values() for name in names)
)


def starting_ruleset(voice: Voice, *, whole: bool) -> str:
    """Return the text of a ruleset to edit, with every value commented out: the likely ones, or the `whole` of ours."""
    entries = _house_entries(voice) | _house_formulas(voice)
    lines = _as_yaml_comment(voice("starter.rules"))
    lines += [f"{voice.key('name')}: {voice('starter.name')}", _source_line(voice)]

    def add(heading: str, keys: Iterable[str] = ()) -> None:
        lines.extend(["", *_as_yaml_comment(voice(f"setup.starter.{heading}"))])
        lines.extend(line for key in keys for line in entries.pop(key))

    for heading, keys in _LIKELY.items():
        add(heading, keys)
    add("more")
    if whole:
        add("rest", [key for key in entries if key not in _OLDER_SETTINGS])
        modules = house_rules().modules
        lines += _module_setting_lines(voice, modules.always)
        add("older", list(entries))
        lines += ["", *_as_yaml_comment(voice("starter.optional"))]
        lines.append(f"# {voice.key('modules')}: [{voice.key('smoke')}, {voice.key('mines')}]")
        lines += _module_setting_lines(voice, (each for each in modules.all if each not in modules.always))
    else:
        add("short")
    return "\n".join(lines) + "\n"


def formula_in(voice: Voice, formula: str) -> str:
    """Return one of our formulas with its names and functions in the voice's language."""
    if voice.language == "en":
        return formula
    return re.sub(
        r"\b[a-z_]+\b", lambda name: written(name[0], ITALIAN_FORMULA_WORDS, ITALIAN_KEYS, ITALIAN_CHOICES), formula
    )


def _house_entries(voice: Voice) -> dict[str, list[str]]:
    """Return the lines of each key of the house file, commented out and in the voice's language."""
    entries: dict[str, list[str]] = {}
    for line in house_text().partition("name: House rules\n")[2].splitlines():
        if line[:1].isalpha():
            lines = entries[top := line.partition(":")[0]] = []
        if match := _ENTRY.fullmatch(line):
            indent, key, body, origin = match.groups()
            value = body.removeprefix("value: ") if not indent and body.startswith("value: ") else f"{{{body}}}"
            if voice.language == "it":
                key = written(key, ITALIAN_HOUSE_NAMES if indent else ITALIAN_KEYS)
                value = _WORD.sub(_key_or_value_in_italian, value)
            remark = "" if indent else f"; {_remark_on_setting(voice, top)}"
            lines.append(_commented_out(f"{indent}{key}: {value}", voice.term(origin) + remark))
        elif line[:1].isalpha():
            lines.append(f"{voice.key(top)}:")
    return entries


def _house_formulas(voice: Voice) -> dict[str, list[str]]:
    """Return the lines of each weapon's steps as formulas, commented out and in the voice's language."""
    path = bundled("rules", "house-formulas.yaml")
    tables = {key.text: node.pairs or [] for key, node in parse_yaml(path.read_text("utf-8"), path).pairs or ()}
    entries = {}
    for kind in CORE_WEAPONS:
        lines = entries[kind.key_of()] = [f"{voice.key(kind.key_of())}:"]
        for key, formula in tables[kind.key_of()]:
            if (step := key.text or "") == "heavy" and not kind.meets_armour:
                continue
            origin = house_rules().provenance_of(kind.step_settings.get(step, ("",))[0]).kind
            entry = f"  {voice.key(step)}: {formula_in(voice, formula.text or '')}"
            lines.append(_commented_out(entry, f"{voice.term(origin)}; {voice(f'setup.starter.step.{step}')}"))
    return entries


def _commented_out(entry: str, remark: str) -> str:
    indent = entry.removesuffix(entry.lstrip())
    return f"{indent}# {entry.lstrip()}".ljust(38) + f"  # {remark}"


def _module_setting_lines(voice: Voice, modules: Iterable["Module"]) -> Iterator[str]:
    """Yield a commented-out line for each setting of these modules, with its house value and its rule."""
    for name, kind, value in (setting for module in modules for setting in module.settings):
        text = write_number(value) if kind.shape == "number" else value
        setting = f"{voice.key(name)}: {'d' if kind.shape == 'die' else ''}{text}"
        yield _commented_out(setting, f"{voice.term('house')}; {setting_text(voice, house_rules(), name)}")


def starting_cards(voice: Voice, ships: Sequence[Ship], rules: Ruleset) -> str:
    """Return these ships' cards as YAML with every value commented out, so that only changes count as the user's."""
    lines = [*_as_yaml_comment(voice("starter.ships")), _source_line(voice), f"{voice.key('ships')}:"]
    for ship in ships:
        lines.append(f"  {to_yaml([ship.name]).strip()[1:-1]}:")
        values = card_values(ship.card)
        own = {name: values.pop(name, "") for name in rules.card_values}
        lines += [
            f"    # {key}: {each}".rstrip() for key, each in (translate_keys(values, voice.language) | own).items()
        ]
    return "\n".join(lines) + "\n"


def cards_as_sheet_rows(voice: Voice, ships: Sequence[Ship], rules: Ruleset) -> list[list[str]]:
    """Return a header row and then one row for each ship's card, in the voice's language."""
    bands = list(dict.fromkeys(band.name for ship in ships for band in ship.card.bands))

    def cell(value: float | None) -> str:
        return "" if value is None else write_number(value).replace(".", voice("decimal_mark"))

    rows = [[*map(voice.key, ("name", *CARD_FIELDS)), *rules.card_values, *map(voice.term, bands), voice.key("source")]]
    for ship in ships:
        card, edges = ship.card, {band.name: band.edge for band in ship.card.bands}
        die = f"d{card.die}" if card.die else voice.term("none")
        values = (die if name == "die" else cell(getattr(card, name)) for name in CARD_FIELDS)
        own = (cell(field.of(card)) for field in rules.owners_fields.values())
        rows.append([ship.name, *values, *own, *(cell(edges.get(name)) for name in bands), ""])
    return rows


def _as_yaml_comment(text: str) -> list[str]:
    return [f"# {line}" for line in text.splitlines()]


def _source_line(voice: Voice) -> str:
    """Return the YAML line in which the user is to name the source of their values."""
    return f"{voice.key('source')}: {voice('starter.source')}"


def _key_or_value_in_italian(word: re.Match[str]) -> str:
    is_key = word.string[word.end() :].startswith(":")
    return written(
        word[0],
        *((ITALIAN_KEYS, ITALIAN_HOUSE_NAMES) if is_key else (ITALIAN_CHOICES, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS)),
    )


def _remark_on_setting(voice: Voice, key: str) -> str:
    """Return the rule's sentence for a key, with the words that it may take."""
    if key not in CORE_SETTINGS:
        return voice(f"starter.{key}")
    choices = [voice.choice(each) for each in CORE_SETTINGS[key].choices]
    return setting_text(voice, house_rules(), key) + (f" ({', '.join(choices)})" if choices else "")
