"""Ships and scenarios to browse."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from admiral_ref.files.definitions.catalogue import Ship
from admiral_ref.messages.replies import CardLacks
from admiral_ref.rules.model.points import points_of
from admiral_ref.rules.model.settings import GunValues
from admiral_ref.rules.model.state import CARD_FIELDS
from admiral_ref.views.blocks import Block, Grid, Line
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.terminal.plot import map_blocks
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.listings import ScenarioListing, ShipSheet


def ship_list_blocks(voice: Voice, ships: Sequence[Ship]) -> list[Block]:
    blocks: list[Block] = []
    fields = [name for name in CARD_FIELDS if name != "beam"]
    for navy in dict.fromkeys(ship.navy for ship in ships):
        rows = [_ship_list_row(voice, ship, fields) for ship in ships if ship.navy == navy]
        headers = [voice.side(navy), "", *(voice(f"short.{name}") for name in (*fields, "points"))]
        blocks += [Grid(headers, rows, range(2, len(headers))), Line("")]
    return [*blocks, Line(voice("ships.note"), "dim")]


def ship_card_blocks(voice: Voice, ship: Ship, sheet: ShipSheet) -> list[Block]:
    card = ship.card
    texts = [(name, _card_value_text(voice, ship, name)) for name in CARD_FIELDS]
    optional = {field.name: _optional_value_text(voice, value) for field, value in card.extras if not field.is_owners}
    texts += (optional | {"points": str(points_of(card))}).items()
    rows = [[voice.term(f"card_{name}"), text, voice.provenance(*card.provenance(name))] for name, text in texts]
    given = {field.name for field, _ in card.extras}
    rows += [
        [name, str(value), voice.provenance(*card.provenance(name)) if name in given else voice("mark.default")]
        for name, value in sheet.card_values.items()
    ]
    rows += [
        [voice("shot.band", band=band.name), voice.number(band.edge), voice.provenance(*band.provenance)]
        for battery in sheet.batteries
        for band in battery.bands
    ]
    title = voice(
        "ships.title", name=ship.name, ship_class=ship.ship_class, navy=ship.navy or None, type=ship.kind or None
    )
    start = voice("ships.start", knots=sheet.starting_speed)
    lines = [Line(start), *([Line(f"{voice('sheet.salvos')} {sheet.salvos}")] if sheet.salvos is not None else ())]
    lines += ruling_lines(voice, [CardLacks(names=sheet.lacking)] if sheet.lacking else [])
    return [Line(title, "bold"), Grid(["", "", ""], rows, (1,)), *lines]


def scenario_list_blocks(voice: Voice, scenarios: Sequence[ScenarioListing]) -> list[Block]:
    rows = []
    for each in scenarios:
        game = each.overview.game
        ships = ", ".join(f"{voice.side(name)} {len(game.in_action(side))}" for side, name in enumerate(game.sides))
        rows.append([each.id, each.texts["name"], ships, str(each.overview.last_turn or "-")])
    return [Grid([voice("column.scenario"), "", voice("column.ships"), voice("column.turns")], rows, (3,))]


def scenario_blocks(voice: Voice, scenario: ScenarioListing) -> list[Block]:
    """Show one scenario: its name, briefing, ships still to be placed, and map."""
    game, texts = scenario.overview.game, scenario.texts
    blocks: list[Block] = [Line(texts["name"], "bold")]
    blocks += [Line(paragraph) for paragraph in texts["briefing"].splitlines() if paragraph]
    if departures := texts["departures"]:
        blocks.append(Line(voice("scenario.departures", text=" ".join(departures.split()))))
    blocks += ruling_lines(voice, scenario.briefing)
    for side, name in enumerate(game.sides):
        if unplaced := [unit.name for unit in game.in_action(side) if unit.at is None]:
            blocks.append(Line(voice("fact.enlisted", side=name, units=unplaced)))
    return [*blocks, *map_blocks(voice, scenario.overview, whole=True)]


def _optional_value_text(voice: Voice, value: Any) -> str:
    if isinstance(value, GunValues):
        return f"{value.coefficient} + d{value.die}"
    if isinstance(value, bool):
        return voice.term("yes" if value else "no")
    return voice.term(value) if isinstance(value, str) else voice.number(float(value))


def _card_value_text(voice: Voice, ship: Ship, field: str) -> str:
    value = getattr(ship.card, field)
    if field == "die":
        return f"d{value}" if value else "-"
    return voice.number(value)


def _ship_list_row(voice: Voice, ship: Ship, fields: list[str]) -> list[str]:
    """Word a ship's name, type, card values and points. A star marks each value that the user gave."""
    stars = {name: "*" if ship.card.provenance(name).kind == "user" else "" for name in fields}
    values = (_card_value_text(voice, ship, name) + star for name, star in stars.items())
    return [ship.name, ship.kind, *values, str(points_of(ship.card))]
