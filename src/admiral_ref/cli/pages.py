"""`sheets` and `report`."""

from pathlib import Path
from typing import Annotated

import typer

from admiral_ref.analysis.battle_summary import BattleSummary
from admiral_ref.analysis.listings import game_listing, scenario_listing, unit_sheet
from admiral_ref.cli.games import open_desk
from admiral_ref.cli.options import GameFile, Out
from admiral_ref.cli.output import Output
from admiral_ref.files.definitions.scenario import load_scenario
from admiral_ref.files.saves.journal import looks_like_game
from admiral_ref.rules.combat.house_cards import require_own_cards
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.pages.documents import report_page, sheets_page


def sheets_command(
    out: Output,
    given: Sources,
    scenario: Annotated[
        str,
        typer.Argument(
            metavar="SCENARIO or GAME", help="A bundled scenario's name, a scenario's file, or a saved game."
        ),
    ],
    output: Out = None,
) -> None:
    """Write the pages to print for a scenario, by default to NAME-sheets.html."""
    if looks_like_game(Path(scenario)):
        view = open_desk(out, Path(scenario)).view(REFEREE)
        listing = game_listing(Path(scenario).stem, view.set_up(), view.game, out.voice.title(view.game.name))
    else:
        listing = scenario_listing(load_scenario(scenario, given), out.voice.language)
    game = listing.overview.game
    require_own_cards(game.rules, game.units)
    page = sheets_page(out.voice, listing, {unit.name: unit_sheet(game, unit) for unit in game.units})
    out.write_file(output or Path(f"{listing.id}-sheets.html"), page, "page")


def report_command(out: Output, game: GameFile, output: Out = None) -> None:
    """Write a battle report to share, by default to NAME-report.html."""
    page = report_page(out.voice, BattleSummary(open_desk(out, game).view(REFEREE)))
    out.write_file(output or Path(f"{game.stem}-report.html"), page, "page")
