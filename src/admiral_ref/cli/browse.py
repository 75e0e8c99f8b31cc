"""Browsing the data."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from admiral_ref.analysis.listings import scenario_data, scenario_listing, ship_data, ship_sheet
from admiral_ref.cli.options import Misuse
from admiral_ref.cli.output import Output
from admiral_ref.files.definitions.catalogue import Catalogue, Ship
from admiral_ref.files.definitions.library import library_for, sources_in_force
from admiral_ref.files.definitions.scenario import bundled_scenarios, load_scenario, read_scenario
from admiral_ref.files.sheets.sheet import WORKBOOK_SUFFIX, excel_dialect
from admiral_ref.files.sheets.sheet_io import write_sheet
from admiral_ref.files.writer import writing
from admiral_ref.orders.italian import english_for
from admiral_ref.orders.names import words_of
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Sources
from admiral_ref.views import rulebook
from admiral_ref.views.starters import cards_as_sheet_rows, starting_cards, starting_ruleset
from admiral_ref.views.terminal import browse

Name = Annotated[list[str] | None, typer.Argument(metavar="[NAME]", help="A name, or a part of one.")]
Write = Annotated[
    Path | None, typer.Option("--write", "--output", "-o", metavar="FILE", help="Write a new starting file to edit.")
]
Whole = Annotated[bool, typer.Option("--all", help="With --write: also the tolerances and the optional rules.")]


def ships_command(out: Output, given: Sources, name: Name = None, write: Write = None) -> None:
    """List the cards: all of them, or those of a ship, a class or a navy."""
    library = library_for(given)
    found = _ships_named(library.catalogue, " ".join(name)) if name else list(library.catalogue.ships.values())
    if write:
        _write_cards(out, write, found, library.rules)
        return
    view = partial(browse.ship_list_blocks, ships=found)
    one = partial(browse.ship_card_blocks, ship=found[0], sheet=ship_sheet(library.rules, found[0].card))
    out.result([ship_data(ship, library.rules) for ship in found], one if len(found) == 1 else view)
    out.tell(sources_in_force(library.rules, library.sources)[1:])


def scenarios_command(out: Output, given: Sources, name: Name = None) -> None:
    """List the bundled scenarios, or show one."""
    if name:
        scenario = load_scenario(" ".join(name), given)
        listing = scenario_listing(scenario, out.voice.language)
        out.result(scenario_data(scenario), partial(browse.scenario_blocks, scenario=listing))
    else:
        scenarios = [read_scenario(path, Sources(), Sources()) for path in bundled_scenarios().values()]
        listings = [scenario_listing(each, out.voice.language) for each in scenarios]
        data = [scenario_data(each) for each in scenarios]
        out.result(data, partial(browse.scenario_list_blocks, scenarios=listings))


def rules_command(out: Output, given: Sources, write: Write = None, whole: Whole = False) -> None:
    """Show the rules in force, each with its mark."""
    if whole and not write:
        raise Misuse("needs", "--all", other="--write")
    if write:
        out.write_file(write, starting_ruleset(out.voice, whole=whole), "ruleset", over="empty")
        return
    library = library_for(given)
    data = rulebook.rules_data(library.rules, library.sources)
    out.result(data, partial(rulebook.rules_blocks, rules=library.rules))
    out.tell(sources_in_force(library.rules, library.sources))


def _ships_named(catalogue: Catalogue, text: str) -> list[Ship]:
    """List the ships that the text means: one by her full name, a class, navy or type, or those it names in part."""
    words, everything = words_of(text), catalogue.ships.values()
    if words in catalogue.ships:
        return [catalogue.ships[words]]
    members = [
        ship for ship in everything if words in (words_of(ship.ship_class), words_of(ship.navy), words_of(ship.kind))
    ]
    navy = english_for(text, {ship.navy for ship in everything})
    members = members or [ship for ship in everything if ship.navy == navy]
    return members or catalogue.matches(text) or [catalogue.find(text)]


def _write_cards(out: Output, path: Path, ships: list[Ship], rules: Ruleset) -> None:
    if path.suffix.lower() not in (".csv", WORKBOOK_SUFFIX):
        out.write_file(path, starting_cards(out.voice, ships, rules), "cards", over="empty")
        return
    rows = cards_as_sheet_rows(out.voice, ships, rules)
    with writing(path, "cards") as file:
        write_sheet(file, path, excel_dialect(out.voice.language), rows, range(1, len(rows[0]) - 1))
    out.written(path)
