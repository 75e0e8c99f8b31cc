"""Which ruleset and cards are in force: the call's, else the scenario's, else those of an admiral.yaml."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from admiral_ref.files.definitions.cards import CardRules
from admiral_ref.files.definitions.catalogue import Catalogue, bundled_catalogue, catalogue_with_own_cards
from admiral_ref.files.definitions.ruleset import house_rules, read_given_ruleset, read_ruleset
from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.text import bundled, is_file
from admiral_ref.files.io.values import ValueReader
from admiral_ref.files.io.yaml_tree import GivenFile, read_yaml
from admiral_ref.files.signatures import CONFIG_KEYS, CONFIG_NAME
from admiral_ref.messages.replies import (
    ConfigUsed,
    HouseRulesInForce,
    OnlyOwnRulesInForce,
    OwnCardsInForce,
    OwnRulesInForce,
)
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Sources

HOUSE_NAME = "house"


class Library:
    """The ruleset and the catalogue that some sources name, each read when it is first needed."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources

    @cached_property
    def rules(self) -> Ruleset:
        if isinstance(self.sources.rules, GivenFile):
            return read_given_ruleset(self.sources.rules)
        return read_ruleset(Path(self.sources.rules or "")) if has_own_rules(self.sources) else house_rules()

    @cached_property
    def catalogue(self) -> Catalogue:
        files = self.sources.ships
        found = catalogue_with_own_cards(files, CardRules.of(self.rules)) if files else bundled_catalogue()
        asked = (
            {name.removeprefix("target_") for name in self.rules.formula_names} if has_own_rules(self.sources) else ()
        )
        return found.with_navies_on_cards() if "navy" in asked or "type" in asked else found


def has_own_rules(sources: Sources) -> bool:
    return sources.rules not in (None, HOUSE_NAME)


def given_sources(rules: str | Path | None, ships: Sequence[str | Path], folder: Path = Path()) -> Sources:
    """Return the named ruleset and cards as absolute paths. The ruleset may be one of ours, by its name."""
    ships = [ships] if isinstance(ships, str | Path) else ships

    def absolute_path(path: str | Path) -> str:
        return path if isinstance(path, GivenFile) else os.path.abspath(folder / os.path.expanduser(path))

    if isinstance(rules, GivenFile):
        return Sources(rules, tuple(map(absolute_path, ships)))
    if rules is not None and str(rules) != HOUSE_NAME:
        shipped = bundled("rules", f"{rules}.yaml")
        rules = str(shipped) if not is_file(Path(absolute_path(rules))) and is_file(shipped) else absolute_path(rules)
    return Sources(None if rules is None else str(rules), tuple(map(absolute_path, ships)))


def combine_sources(*layers: Sources) -> Sources:
    """Combine sources, so that the last ruleset named is the one in force, while cards add up."""
    rules = next((layer.rules for layer in reversed(layers) if layer.rules), None)
    ships = tuple(reversed(dict.fromkeys(path for layer in reversed(layers) for path in reversed(layer.ships))))
    return Sources(rules, ships, next((layer.config for layer in layers if layer.config), None))


def read_sources(reader: ValueReader, fields: dict[str, Node], folder: Path) -> Sources:
    """Read the `rules` and `ships` paths of a scenario or an admiral.yaml, which are relative to its folder."""

    def read_path(node: Node | None, what: str) -> str:
        # A file that was written on Windows should open elsewhere too.
        return reader.text(node, what).replace("\\", "/")

    nodes = reader.one_or_more(fields.get("ships"), "ships")
    rules = read_path(fields.get("rules"), "rules") or None
    sources = given_sources(rules, [read_path(node, "ships") for node in nodes], folder)
    for node, path in ((fields.get("rules"), sources.rules), *zip(nodes, sources.ships, strict=True)):
        if node and path and path != HOUSE_NAME and not os.path.exists(path):
            # In double quotes, the \n of a Windows path has become a line end.
            reader.fault(node, "file.names_missing" if path.isprintable() else "file.backslash", path=path)
    return sources


def read_config(path: Path) -> Sources:
    reader = ValueReader(path)
    with expecting(path, "config"):
        sources = read_sources(reader, reader.fields(read_yaml(path), CONFIG_NAME, CONFIG_KEYS), path.parent)
        reader.finish()
    return sources._replace(config=os.path.abspath(path))


def configured_sources() -> Sources:
    """Read the admiral.yaml of the current folder, or else the user's. With neither, return empty sources."""
    path = Path(CONFIG_NAME)
    if not is_file(path):
        from platformdirs import user_config_path

        path = user_config_path("admiral-ref", appauthor=False) / CONFIG_NAME
    return read_config(path) if is_file(path) else Sources()


def library_for(given: Sources) -> Library:
    """Return a library of the given sources, laid over those of any admiral.yaml."""
    return Library(combine_sources(configured_sources(), given))


def sources_in_force(rules: Ruleset, sources: Sources) -> tuple[Fact, ...]:
    """Return the facts that say which ruleset, cards and admiral.yaml are in force."""
    own = sources.rules if has_own_rules(sources) else None
    kind = OwnRulesInForce if rules.house else OnlyOwnRulesInForce
    facts: list[Fact] = [kind(name=rules.name, file=own) if own else HouseRulesInForce()]
    if sources.ships:
        facts.append(OwnCardsInForce(files=list(sources.ships)))
    if sources.config:
        facts.append(ConfigUsed(file=sources.config))
    return tuple(facts)
