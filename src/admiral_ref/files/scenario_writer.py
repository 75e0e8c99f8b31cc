"""A game's set-up written as a scenario."""

from collections.abc import Collection
from typing import Any

import yaml

from admiral_ref.files.scenario import bundled_titles
from admiral_ref.orders.italian import CHOICES, HOUSE_NAMES, KEYS, written
from admiral_ref.rules.facts.turn import NoSides
from admiral_ref.rules.model.state import CARD_FIELDS, OPTIONAL_FIELDS, Card, Game, Unit
from admiral_ref.rules.modules.islands import ISLANDS, island_data
from admiral_ref.rules.modules.last_turn import LAST_TURN
from admiral_ref.rules.movement.speeds import with_maximum
from admiral_ref.rules.turn.setup import usual_speed


def card_values(card: Card, also: Collection[str] = ()) -> dict[str, Any]:
    """The card as a user would write it. It has an optional value only if that is set, or among `also`."""
    values = {name: getattr(card, name) for name in CARD_FIELDS} | {"die": f"d{card.die}" if card.die else "none"}
    values |= {name: value for name in OPTIONAL_FIELDS if (value := getattr(card, name)) or name in also}
    if "secondary" in values:
        guns = card.secondary
        values["secondary"] = {"coefficient": guns.coefficient, "die": f"d{guns.die}"} if guns else "none"
    return values | ({"bands": {band.name: band.edge for band in card.bands}} if card.bands else {})


def to_yaml(document: Any) -> str:
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None, width=200)


def in_language(document: Any, language: str) -> Any:
    """With its keys in that language."""
    if language == "it" and isinstance(document, dict):
        return {
            written(key, KEYS, HOUSE_NAMES): written(value, CHOICES) if key == "die" else in_language(value, language)
            for key, value in document.items()
        }
    return [in_language(each, language) for each in document] if isinstance(document, list) else document


def scenario_text(game: Game, name: str, language: str = "en") -> str:
    if len(game.sides) < 2:
        raise NoSides()
    of_modules, squadrons = dict[str, Any](), dict[str, str]()
    if game.switched_on:
        from admiral_ref.files.scenario_modules import module_keys, squadron_names

        of_modules, squadrons = module_keys(game), squadron_names(game)
    document: dict[str, Any] = {
        "name": bundled_titles(language).get(game.name, game.name) or name,
        "rules": game.sources.rules,
        "ships": list(game.sources.ships),
        "table": [max(1.0, size) for size in game.table],
        "turns": LAST_TURN.of(game),
        "islands": [island_data(island) for island in ISLANDS.of(game)],
        "sides": [
            {
                "name": side,
                "units": [_unit(game, unit, squadrons.get(unit.name)) for unit in game.units if unit.side == number],
            }
            for number, side in enumerate(game.sides)
        ],
        **of_modules,
    }
    return to_yaml(in_language({key: value for key, value in document.items() if value}, language))


def _unit(game: Game, unit: Unit, squadron: str | None) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": unit.name}
    if unit.model and unit.model != unit.name:
        entry["class"] = unit.model
    if unit.at:
        entry |= {"at": [round(unit.at.x, 3), round(unit.at.y, 3)], "heading": round(unit.at.heading, 3)}
    entry |= {key: value for key in ("admiral", "formation") if (value := getattr(unit, key))}
    if squadron:
        entry["squadron"] = squadron
    # A scenario has no `force`, and no wrecks.
    speed = with_maximum(game.rules, unit, unit.max_speed).speed
    if speed != usual_speed(game, unit):
        entry["speed"] = speed
    if 0 < unit.hull < unit.card.hull:
        entry["hull"] = unit.hull
    if unit.max_speed != unit.card.speed:
        entry["max"] = unit.max_speed
    if unit.coefficient != unit.card.coefficient:
        entry["coefficient"] = unit.coefficient
    stores = {name: unit.left(name) for name in ("planes", "mines") if unit.left(name) != getattr(unit.card, name)}
    if (
        own := {key: value for key, value in card_values(unit.card, unit.overrides).items() if key in unit.overrides}
        | stores
    ):
        entry["card"] = own
    return entry
