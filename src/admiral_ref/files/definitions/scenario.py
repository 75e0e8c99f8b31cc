"""Reading a scenario."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from admiral_ref.files.definitions.cards import CARD_KEYS, CardRules, build_card, missing_fields, read_card_values
from admiral_ref.files.definitions.catalogue import Ship
from admiral_ref.files.definitions.library import Library, combine_sources, configured_sources, read_sources
from admiral_ref.files.definitions.scenario_values import ScenarioValueReader
from admiral_ref.files.definitions.settings import read_module_names
from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.faults import BadFile, FaultKey, bad_file
from admiral_ref.files.io.text import bundled, files_in, is_file, precedence_list
from admiral_ref.files.io.values import match_key
from admiral_ref.files.io.yaml_tree import read_yaml
from admiral_ref.files.signatures import SCENARIO_TEXTS, scenario_keys
from admiral_ref.orders.names import Roster, Words, fold, words_of
from admiral_ref.orders.positions import compass_point
from admiral_ref.rules.combat.damage import with_starting_damage
from admiral_ref.rules.facts.language import AmbiguousName, UnusableSideName
from admiral_ref.rules.facts.words import DRAW
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.plane import Position, compass
from admiral_ref.rules.model.settings import LARGEST_NUMBER
from admiral_ref.rules.model.state import MAX_FLEET, Game, Sources, Unit
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.movement.speeds import astern_limit, fresh_unit, starting_speed
from admiral_ref.rules.turn.setup import formation_speed

_UNIT_KEYS = ("name", "class", "at", "heading", "admiral", "formation", "speed", "card", "hull", "max", "coefficient")
_MODULE_UNIT_KEYS = tuple(key.name for module in MODULES.all for key in module.scenario_keys if key.of_a_unit)


class Scenario(NamedTuple):
    game: Game
    roll_admirals: tuple[str, ...]
    texts: dict[str, dict[str, str]]  # by language
    path: Path
    lines: dict[str, int]  # where each unit is written

    def text(self, key: str, language: str) -> str:
        """Return the name, briefing or departures in that language, or else in English."""
        return self.texts.get(language, {}).get(key) or self.texts["en"].get(key, "")


@cache
def bundled_scenarios() -> dict[str, Path]:
    """Return our scenarios' paths by name, starting with those that have first claim on a short name."""
    paths = {path.stem: path for path in files_in(bundled("scenarios"), ".yaml")}
    return {name: paths[name] for name in (*precedence_list("scenarios"), *paths)}


def prefer_first_claim(names: list[str]) -> list[str]:
    """Drop the names of our scenarios that have no first claim on a short name, unless that would leave none."""
    return [name for name in names if name not in bundled_scenarios() or name in precedence_list("scenarios")] or names


@cache
def bundled_titles(language: str) -> dict[str, str]:
    """Map our scenarios' English titles to those in the language, by a pattern that is quicker than parsing."""
    pattern = re.compile(rf"(?ms)^name: ([^\n]+)$.*?^{language}:\n  name: ([^\n]+)$")
    found = (pattern.search(path.read_text("utf-8")) for path in bundled_scenarios().values())
    return {each[1]: each[2] for each in found if each}


@cache
def bundled_briefing(title: str, language: str) -> str:
    """Return the briefing of our scenario with that English title, which a saved game does not keep, or else ""."""
    for path in bundled_scenarios().values():
        if f"name: {title}" in path.read_text("utf-8").splitlines():
            return read_scenario(path, Sources(), Sources()).text("briefing", language)
    return ""


def locate_scenario(name: str, folder: Path = Path()) -> Path:
    """Return the path of the named scenario, or raise a fault. A file goes before a bundled one of that name."""
    for spelling in (name, name.replace("\\", "/"), f"{name}.yaml"):
        if is_file(folder / spelling):
            return folder / spelling
    known = bundled_scenarios()
    found = [] if "." in name or "/" in name else _scenarios_named(name, known)
    if len(found) != 1:
        raise bad_file(folder / name, "scenario.missing", names=list(known))
    return known[found[0]]


def _scenarios_named(name: str, known: dict[str, Path]) -> list[str]:
    """List the known scenarios that a name fits: the whole name, else those with first claim, else any."""
    whole = Roster(known).whole.get(words_of(name))
    return [whole] if whole else Roster(prefer_first_claim(list(known))).matches(name) or Roster(known).matches(name)


def read_scenario(path: Path, configured: Sources, given: Sources) -> Scenario:
    """Read a scenario file. Its own rules and cards lie over the `configured` ones, and under those `given`."""
    with expecting(path, "scenario"):
        return _ScenarioReader(path).read(configured, given)


def load_scenario(name: str, given: Sources, folder: Path = Path()) -> Scenario:
    """Find and read the scenario that a user names, with any admiral.yaml in force."""
    return read_scenario(locate_scenario(name, folder), configured_sources(), given)


class _ScenarioReader:
    def __init__(self, path: Path) -> None:
        self.path, self.reader = path, ScenarioValueReader(path)
        self.unit_lines: dict[Words, tuple[str, int]] = {}
        self.roll_admirals: list[str] = []
        self.unit_keys: dict[str, list[tuple[Node, Node]]] = {}  # for a module's key, each unit's name and value

    def read(self, configured: Sources, given: Sources) -> Scenario:
        """Build the scenario, or raise `BadFile` with all its faults and those of its rules and cards."""
        reader = self.reader
        top = reader.fields(read_yaml(self.path), "scenario", scenario_keys(), ["sides"])
        faults = len(reader.faults)
        own = read_sources(reader, top, self.path.parent)
        self.library = Library(combine_sources(configured, own if len(reader.faults) == faults else Sources(), given))
        try:
            game = Game(self.library.rules, self.library.sources)
            _ = self.library.catalogue
        except BadFile as bad:
            raise BadFile([*reader.faults, *bad.faults]) from None

        languages = {"en": top, "it": reader.fields(top.get("it"), "it", SCENARIO_TEXTS)}
        texts: dict[str, dict[str, str]] = {}
        for language, nodes in languages.items():
            texts[language] = {key: reader.text(nodes.get(key), key) for key in SCENARIO_TEXTS}
        texts["en"]["name"] = " ".join(texts["en"]["name"].split()) or self.path.stem
        if "table" in top:
            game = game._replace(table=reader.point(top["table"], "table", 1))
        game = self._with_module_keys(game, top, MODULES.always)
        sides, units = self._read_sides(game, top.get("sides"))
        game = game._replace(name=texts["en"]["name"], sides=sides, units=units)
        game = game.with_modules(*read_module_names(reader, top.get("modules")))
        top |= {key: Node(pairs[0][0].line, pairs=pairs) for key, pairs in self.unit_keys.items()}
        game = self._with_module_keys(game, top, [each for each in MODULES.all if each.role == "optional"])
        reader.finish()
        return Scenario(game, tuple(self.roll_admirals), texts, self.path, dict(self.unit_lines.values()))

    def _with_module_keys(self, game: Game, top: dict[str, Node], modules: Sequence[Module]) -> Game:
        """Return the game after each of these modules has read its own keys of the scenario."""
        has_every_unit = not self.reader.faults
        given = [(module, key) for module in modules for key in module.scenario_keys if key.name in top]
        for module, key in sorted(given, key=lambda each: each[1].names_units):
            if has_every_unit or not key.names_units:
                game = game.with_modules(module.name) if module.role == "optional" else game
                game = key.read(game, self.reader, top[key.name])
        return game

    def _read_heading(self, node: Node) -> float:
        point = compass_point(node.text or "")
        return compass(self.reader.number(node, "heading", -360, 360)) if point is None else point

    def _read_sides(self, game: Game, node: Node | None) -> tuple[tuple[str, ...], tuple[Unit, ...]]:
        """Return the two sides' names, and all their units."""
        reader = self.reader
        items = reader.items(node, "sides")
        if node and len(items) != 2 and (node.items is not None or node.blank):
            reader.fault(node, "scenario.two_sides", count=len(items))
        names: list[str] = []
        units: list[Unit] = []
        for side, item in enumerate(items[:2]):
            fields = reader.fields(item, "side", ("name", "units"), ("name", "units"))
            name = reader.name(fields.get("name"), "name")
            if name and words_of(name) in ((DRAW,), ("none",), *map(words_of, names)):
                reader.fault(fields["name"], UnusableSideName(name=name))
            names.append(name)
            if "units" in fields and (fields["units"].blank or fields["units"].items == []):
                reader.fault(fields["units"], "value.empty", what="units")
            units += self._read_fleet(game, reader.items(fields.get("units"), "units", MAX_FLEET), side)
        return tuple(names), tuple(units)

    def _read_fleet(self, game: Game, nodes: list[Node], side: int) -> list[Unit]:
        """Read a side's units, with their starting speeds. One that cannot be read is left out."""
        read = [found for node in nodes if (found := self._read_unit(game, node, side))]
        fleet = []
        for unit, speed in read:
            if speed:
                knots = self.reader.whole(speed, "speed", -astern_limit(game.rules, unit), unit.max_speed)
                unit = unit._replace(speed=knots)
            elif unit.formation:
                members = (other for other, _ in read if other.formation == unit.formation)
                unit = unit._replace(speed=formation_speed(game.rules, members))
            fleet.append(unit)
        return fleet

    def _read_unit(self, game: Game, node: Node, side: int) -> tuple[Unit, Node | None] | None:
        """Return a unit and the node of her speed, if that is given. Return None if she has no name or no card."""
        reader = self.reader
        if node.text:
            node = Node(node.line, pairs=[(Node(node.line, "name"), node)])
        faults = len(reader.faults)
        fields = reader.fields(node, "unit", (*_UNIT_KEYS, *_MODULE_UNIT_KEYS), ["name"])
        name = reader.name(fields.get("name"), "name")
        fields = {key: value for key, value in fields.items() if not value.blank or key == "name"}
        if not name:
            return None
        line = fields["name"].line
        if first := self.unit_lines.get(words_of(name)):
            reader.fault(fields["name"], "scenario.same_name", name=name, other=first[0], first=first[1], second=line)
        self.unit_lines.setdefault(words_of(name), (name, line))

        card = reader.fields(fields.get("card"), "card", (*CARD_KEYS, *game.rules.card_values))
        sound = len(reader.faults) == faults
        source = reader.text(card.get("source"), "source") or "scenario"
        values = read_card_values(reader, card, CardRules.of(game.rules), source)
        heading = self._read_heading(fields["heading"]) if "heading" in fields else 0.0
        at = Position(*reader.place(game, fields["at"], "at"), heading) if "at" in fields else None
        admiral = 0
        if "admiral" in fields and match_key(fields["admiral"].text, ["roll"]):
            self.roll_admirals.append(name)
        elif "admiral" in fields:
            admiral = reader.whole(fields["admiral"], "admiral", 0, LARGEST_NUMBER)

        model = None
        if "class" in fields or missing_fields(values):
            model = self._find_in_catalogue(fields, missing_fields(values), report=sound or "class" in fields)
            if model is None:
                return None
        unit = fresh_unit(game.rules, name, side, build_card(model.card if model else None, values, source))
        formation = fold(reader.text(fields.get("formation"), "formation"))
        unit = unit._replace(at=at, admiral=admiral, formation=formation, overrides=tuple(values))
        for key in fields.keys() & _MODULE_UNIT_KEYS:
            self.unit_keys.setdefault(key, []).append((Node(line, name), fields[key]))
        unit = self._with_starting_values(unit._replace(model=model.name if model else ""), fields)
        return with_starting_damage(game, unit), fields.get("speed")

    def _with_starting_values(self, unit: Unit, fields: dict[str, Node]) -> Unit:
        """Return the unit with the hull, coefficient and top speed that her entry gives. Her card stays as it is."""
        if "hull" in fields:
            unit = unit._replace(hull=self.reader.whole(fields["hull"], "hull", 1, unit.card.hull))
        if "coefficient" in fields:
            unit = unit._replace(coefficient=self.reader.whole(fields["coefficient"], "coefficient", 0, LARGEST_NUMBER))
        if "max" in fields:
            knots = self.reader.whole(fields["max"], "max", 0, LARGEST_NUMBER)
            unit = unit._replace(max_speed=knots, speed=starting_speed(self.library.rules, knots))
        return unit

    def _find_in_catalogue(self, fields: dict[str, Node], missing: list[str], *, report: bool) -> Ship | None:
        """Return the ship or class that a unit's entry names, or None. A name cut short might be another's."""
        node, catalogue = fields.get("class") or fields["name"], self.library.catalogue
        name = self.reader.text(node, "class")
        if "class" in fields and (ship_class := catalogue.classes.get(words_of(name))):
            return ship_class
        found = catalogue.matches(name, cut_short=False)
        if len(found) == 1:
            return found[0]
        if found:
            self.reader.fault(node, AmbiguousName(name=name, matches=[ship.name for ship in found]))
        elif report:
            guess = catalogue.guess(name)
            code: FaultKey = "cards.incomplete.guess" if guess else "cards.incomplete"
            self.reader.fault(node, code, name=name, guess=guess, missing=missing)
        return None
