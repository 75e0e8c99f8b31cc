"""`sheets` and `report`."""

from pathlib import Path

from admiral_ref.analysis.battle_summary import BattleSummary
from admiral_ref.analysis.listings import scenario_listing, ship_sheet
from admiral_ref.cli.games import open_desk
from admiral_ref.cli.options import GameFile, Json, Lang, Out, Rules, ScenarioName, Ships
from admiral_ref.cli.output import Output
from admiral_ref.files.library import given_sources
from admiral_ref.files.scenario import load_scenario
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.views.pages import report_page, sheets_page


def sheets_command(
    scenario: ScenarioName,
    output: Out = None,
    rules: Rules = None,
    ships: Ships = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Write the pages to print for a scenario, by default to NAME-sheets.html."""
    with Output(lang, as_json) as out:
        read = load_scenario(scenario, given_sources(rules, ships or ()))
        sheets = {unit.name: ship_sheet(read.game.rules, unit.card) for unit in read.game.units}
        page = sheets_page(out.voice, scenario_listing(read, out.voice.language), sheets)
        out.write_file(output or Path(f"{read.path.stem}-sheets.html"), page, source=read.path)


def report_command(game: GameFile, output: Out = None, lang: Lang = None, as_json: Json = False) -> None:
    """Write a battle report to share, by default to NAME-report.html."""
    with Output(lang, as_json) as out:
        out.write_file(
            output or Path(f"{game.stem}-report.html"),
            report_page(out.voice, BattleSummary(open_desk(out, game).view(REFEREE))),
        )
