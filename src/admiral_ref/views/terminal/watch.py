"""The players' screen: both fleets, whose go it is, the map and the last rulings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.model.seats import Known
from admiral_ref.views.blocks import SIDE_STYLES, Line, bar, harmless
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.status import condition, headline, short_name
from admiral_ref.views.terminal.plot import letter, map_picture
from admiral_ref.views.terminal.printing import as_rich_renderable, wrapped
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.standing import Overview
    from admiral_ref.referee.view import LogLine

_FLEET_WIDTH = 40
_RULING_ROWS = 4  # at least; it leaves room for eight ships a side on 24 rows


def players_screen(voice: Voice, overview: Overview, log: Sequence[LogLine], width: int, height: int) -> RenderableType:
    """Lay out the screen of `admiral watch`: the headline, both fleets, the map and the last rulings."""
    game = overview.game
    room = max(6, height - _RULING_ROWS - 2)
    charted = any(unit.at for unit in game.units)
    fleets = [_fleet_rows(voice, game, side) for side in range(len(game.sides))]
    top = Table.grid(padding=(0, 1))
    stacked = charted and (sum(map(len, fleets)) <= room or width < 3 * _FLEET_WIDTH)
    columns = [_fleets_in_one_column(fleets, room)] if stacked else [fleet[:room] for fleet in fleets]
    column_width = min(_FLEET_WIDTH, width // 2) if charted else width // 2 - 1
    cells: list[RenderableType] = [Group(*column) for column in columns]
    used = max(map(len, columns), default=0)
    for _ in columns:
        top.add_column(width=column_width)
    if charted:
        picture = map_picture(overview, max(8, width - len(columns) * (column_width + 1) - 2), room - 2)
        cells.append(as_rich_renderable(picture, None))
        used = max(used, len(picture.rows))
    top.add_row(*cells)

    recent = [line for each in log for line in brief_lines(voice.for_game(game), each.facts)]
    rows = [Line(part, line.style) for line in recent for part in wrapped(line, width)][-max(1, height - used - 2) :]
    title = f"{voice.title(game.name)} · {headline(voice, overview)}" if game.name else headline(voice, overview)
    rulings = (_unwrapped_text(row.text, row.style) for row in rows)
    return Group(_unwrapped_text(title, "bold reverse"), top, _unwrapped_text("─" * width, "dim"), *rulings)


def _unwrapped_text(text: str, style: str) -> Text:
    return Text(harmless(text), style, no_wrap=True, overflow="ellipsis")


def _fleets_in_one_column(fleets: list[list[Text]], room: int) -> list[Text]:
    """Stack both fleets' rows. If they do not fit, each fleet gives up its last rows."""
    if sum(map(len, fleets)) <= room:
        return [row for fleet in fleets for row in fleet]
    keep = max(room // 2, room - min(map(len, fleets))) - 1
    return [
        row
        for fleet in fleets
        for row in (fleet if len(fleet) <= keep + 1 else [*fleet[:keep], Text(f"+{len(fleet) - keep}")])
    ]


def _fleet_rows(voice: Voice, game: Known, side: int) -> list[Text]:
    names, style = tuple(unit.name for unit in game.units), SIDE_STYLES[side]
    rows = [_unwrapped_text(voice.side(game.sides[side]), f"bold {style}")]
    for unit in sorted((each for each in game.units if each.side == side), key=lambda each: each.status != AFLOAT):
        name = unit.name if len(unit.name) <= 12 else short_name(unit.name, names)
        hull = f"{unit.hull:>3} {bar(min(1, unit.hull / unit.card.hull), 5):<5}"
        state = condition(voice, game, unit._replace(admiral=0))
        text = f"{letter(game, unit)} {name:<12}{hull} {unit.speed:>2}{voice('short.knots')} {state}"
        rows.append(_unwrapped_text(text, style if unit.status == AFLOAT else "dim"))
    return rows
