"""The files that `--write` gives a user to edit. They change nothing until they are edited."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from admiral_ref.files.definitions.catalogue import Ship
from admiral_ref.files.definitions.ruleset import house_rules, house_text
from admiral_ref.files.definitions.scenario_writer import card_values, to_yaml, translate_keys
from admiral_ref.orders.italian import written
from admiral_ref.orders.numbers import write_number
from admiral_ref.orders.vocabulary import ITALIAN_CHOICES, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS
from admiral_ref.rules.model.settings import CORE_SETTINGS
from admiral_ref.rules.model.state import CARD_FIELDS
from admiral_ref.views.rulebook import setting_text
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.rules.machinery.hooks import Module

_ENTRY = re.compile(r"( *)([^#]+?): \{(.*), mark: (\w+)\}(?: +# (.*))?")
_WORD = re.compile(r"(?<!\w)[a-z][a-z_-]+\b")


def starting_ruleset(voice: Voice) -> str:
    """Return the text of a ruleset to edit: the house file, with every value commented out."""
    lines = _as_yaml_comment(voice("starter.rules"))
    lines += [f"{voice.key('name')}: {voice('starter.name')}", _source_line(voice)]
    for line in house_text().partition("name: House rules\n")[2].splitlines():
        if match := _ENTRY.fullmatch(line):
            indent, key, body, origin, remark = match.groups()
            value = body.removeprefix("value: ") if not indent and body.startswith("value: ") else f"{{{body}}}"
            if voice.language == "it":
                remark = _remark_on_setting(voice, key) if not indent else None
                key = written(key, ITALIAN_HOUSE_NAMES if indent else ITALIAN_KEYS)
                value = _WORD.sub(_key_or_value_in_italian, value)
            line = f"{indent}# {key}: {value}".ljust(38) + f"  # {voice.term(origin)}{f'; {remark}' if remark else ''}"
        elif voice.language == "it" and line:
            if line.startswith("#"):
                continue
            line = voice.key(line.partition(":")[0]) + ":"
        lines.append(line)
    modules = house_rules().modules
    lines += [*_module_setting_lines(voice, modules.always), "", *_as_yaml_comment(voice("starter.optional"))]
    lines.append(f"# {voice.key('modules')}: [{voice.key('smoke')}, {voice.key('mines')}]")
    lines += _module_setting_lines(voice, (each for each in modules.all if each not in modules.always))
    return "\n".join(lines) + "\n"


def _module_setting_lines(voice: Voice, modules: Iterable["Module"]) -> Iterator[str]:
    """Yield a commented-out line for each setting of these modules, with its house value and its rule."""
    for name, kind, value in (setting for module in modules for setting in module.settings):
        text = write_number(value) if kind.shape == "number" else value
        setting = f"# {voice.key(name)}: {'d' if kind.shape == 'die' else ''}{text}"
        yield f"{setting:<38}  # {voice.term('house')}; {setting_text(voice, house_rules(), name)}"


def starting_cards(voice: Voice, ships: Sequence[Ship]) -> str:
    """Return these ships' cards as YAML with every value commented out, so that only changes count as the user's."""
    lines = [*_as_yaml_comment(voice("starter.ships")), _source_line(voice), f"{voice.key('ships')}:"]
    for ship in ships:
        lines.append(f"  {to_yaml([ship.name]).strip()[1:-1]}:")
        lines += [
            f"    # {key}: {value}" for key, value in translate_keys(card_values(ship.card), voice.language).items()
        ]
    return "\n".join(lines) + "\n"


def cards_as_sheet_rows(voice: Voice, ships: Sequence[Ship]) -> list[list[str]]:
    bands = list(dict.fromkeys(band.name for ship in ships for band in ship.card.bands))

    def cell(value: float | None) -> str:
        return "" if value is None else write_number(value).replace(".", voice("decimal_mark"))

    rows = [[*map(voice.key, ("name", *CARD_FIELDS)), *map(voice.term, bands), voice.key("source")]]
    for ship in ships:
        card, edges = ship.card, {band.name: band.edge for band in ship.card.bands}
        die = f"d{card.die}" if card.die else voice.term("none")
        values = (die if name == "die" else cell(getattr(card, name)) for name in CARD_FIELDS)
        rows.append([ship.name, *values, *(cell(edges.get(name)) for name in bands), ""])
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
    """Return the rule's sentence for a key, to stand in for the house file's remark, which is in English."""
    if key not in CORE_SETTINGS:
        return voice(f"starter.{key}")
    choices = [written(each, ITALIAN_CHOICES, ITALIAN_KEYS) for each in CORE_SETTINGS[key].choices]
    return setting_text(voice, house_rules(), key) + (f" ({', '.join(choices)})" if choices else "")
