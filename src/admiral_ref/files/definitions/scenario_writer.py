"""A game's set-up written as a scenario."""

from collections.abc import Collection, Sequence
from typing import Any

import yaml

from admiral_ref.files.definitions.scenario import bundled_titles
from admiral_ref.orders.italian import written
from admiral_ref.orders.vocabulary import ITALIAN_CHOICES, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS
from admiral_ref.rules.facts.turn import NoSides
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.state import CARD_FIELDS, Card, Game, Unit
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.movement.speeds import with_maximum
from admiral_ref.rules.turn.setup import usual_speed


def card_values(card: Card, also: Collection[str] = ()) -> dict[str, Any]:
    """Return the card's values as a user would write them. An optional one must be set, or among `also`."""
    values = {name: getattr(card, name) for name in CARD_FIELDS} | {"die": f"d{card.die}" if card.die else "none"}
    for name, field in MODULES.card_fields.items():
        if field.of(card) or name in also:
            values[name] = "none" if (data := field.data(card)) is None else data
    values |= {field.name: value for field, value in card.extras if field.is_owners}
    return values | ({"bands": {band.name: band.edge for band in card.bands}} if card.bands else {})


def to_yaml(document: Any) -> str:
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None, width=200)


def translate_keys(document: Any, language: str) -> Any:
    """Return a YAML document with its keys translated into that language."""
    if language == "it" and isinstance(document, dict):
        return {
            written(key, ITALIAN_KEYS, ITALIAN_HOUSE_NAMES): written(value, ITALIAN_CHOICES)
            if key == "die"
            else translate_keys(value, language)
            for key, value in document.items()
        }
    return [translate_keys(each, language) for each in document] if isinstance(document, list) else document


def scenario_text(game: Game, name: str, language: str = "en") -> str:
    """Return the game's set-up as a scenario's YAML, called `name` if it has no name. Refuse without two sides."""
    if len(game.sides) < 2:
        raise NoSides()
    optional = [module for module in game.modules if module.role == "optional"]
    of_units = {key.name: key.write(game) for module in optional for key in module.scenario_keys if key.of_a_unit}
    document: dict[str, Any] = {
        "name": bundled_titles(language).get(game.name, game.name) or name,
        "rules": game.sources.rules,
        "ships": list(game.sources.ships),
        "table": [max(1.0, size) for size in game.table],
        **_module_keys(game, MODULES.always),
        "sides": [
            {"name": side, "units": [_unit_entry(game, unit, of_units) for unit in game.units if unit.side == number]}
            for number, side in enumerate(game.sides)
        ],
        "modules": list(game.switched_on),
        **_module_keys(game, optional),
    }
    return to_yaml(translate_keys({key: value for key, value in document.items() if value}, language))


def _module_keys(game: Game, modules: Sequence[Module]) -> dict[str, Any]:
    """Return the modules' keys at the top of a scenario, with the single values before the long ones."""
    entries = [(key.name, key.write(game)) for module in modules for key in module.scenario_keys if not key.of_a_unit]
    return dict(sorted(entries, key=lambda each: isinstance(each[1], list | dict)))


def _unit_entry(game: Game, unit: Unit, of_units: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Return a unit's entry in a scenario, without the values that she would have anyway."""
    entry: dict[str, Any] = {"name": unit.name}
    if unit.model and unit.model != unit.name:
        entry["class"] = unit.model
    if unit.at:
        entry |= {"at": [round(unit.at.x, 3), round(unit.at.y, 3)], "heading": round(unit.at.heading, 3)}
    entry |= {key: value for key in ("admiral", "formation") if (value := getattr(unit, key))}
    entry |= {key: values[unit.name] for key, values in of_units.items() if unit.name in values}
    # A scenario has no `force`, and no wrecks.
    speed = with_maximum(game.rules, unit, unit.full_speed).speed
    if speed != usual_speed(game, unit):
        entry["speed"] = speed
    if 0 < unit.hull < unit.card.hull:
        entry["hull"] = unit.hull
    if unit.full_speed != unit.card.speed:
        entry["max"] = unit.full_speed
    if unit.coefficient != unit.card.coefficient:
        entry["coefficient"] = unit.coefficient
    own = {key: value for key, value in card_values(unit.card, unit.overrides).items() if key in unit.overrides}
    own |= {
        name: left for name, each in MODULES.card_counts.items() if (left := unit.remaining(each)) != each.of(unit.card)
    }
    if own:
        entry["card"] = own
    return entry
