"""The table as a plot in the terminal."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby, product
from math import ceil
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import combining, east_asian_width

from admiral_ref.rules.facts.words import AFLOAT, ON_TABLE
from admiral_ref.rules.model.geometry import area_gap
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.blocks import SIDE_STYLES, Block, Fitted, Line, Picture
from admiral_ref.views.terminal.printing import wrapped
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.standing import Overview
    from admiral_ref.rules.machinery.hooks import Drawing

_ARROWS = "↑↗→↘↓↙←↖"
_SEA = " ", ""
# Side by side even without colour: one side in capitals, the other not.
_LETTERS = (ascii_uppercase.replace("X", ""), "".join(each for each in ascii_lowercase if each not in "xv"))
_MOST_STRETCHED = 2  # so that a table fills the screen, and still looks like itself
_RULER = 4  # columns for the figures up the side

Cell = tuple[str, str]


class Plot(NamedTuple):
    picture: Picture
    lettered: list[Unit]  # those whose names are not on it


def map_blocks(voice: Voice, overview: Overview) -> list[Block]:
    """Answer `map`: a plot of the table that fills the screen, or a line to say that nothing has a position."""
    if not _units_on_the_map(overview.game) and not overview.drawings:
        return [Line(voice("map.no_positions"))]
    return [Fitted(partial(_plot_and_key, voice, overview))]


def _plot_and_key(voice: Voice, overview: Overview, width: int, height: int) -> list[Line | Picture]:
    """Draw the plot and its key to fill the room. The more ships need the key, the smaller the plot is."""
    game, label, key_rows = overview.game, partial(_name_with_error, overview.game), 1
    looks = dict.fromkeys(f"map.key.{each.look.name}" for each in overview.drawings)
    legend = [voice("map.key"), voice("map.key_rough", cm=game.rough)] if game.rough else [voice("map.key")]
    legend += [voice(each) for each in looks if each in voice.wording]
    while True:
        rows = max(6, height - 2 - key_rows)
        picture, lettered = map_picture(overview, max(20, width - 3 - _RULER), rows, labels=label)
        key = [
            Line(f"{voice.side(name)}: {', '.join(ships)}", SIDE_STYLES[side])
            for side, name in enumerate(game.sides)
            if (ships := [f"{letter(game, each)} {label(each)}" for each in lettered if each.side == side])
        ]
        key.append(Line(" ".join(legend), "dim"))
        needed = sum(len(wrapped(line, width)) for line in key)
        if needed <= key_rows:
            return [picture, *key]
        key_rows = needed


def _name_with_error(game: Known, unit: Unit) -> str:
    """Return a unit's name, with her position's error if that exceeds a fresh measurement's, which the key gives."""
    return f"{unit.name}±{ceil(unit.error.cm)}" if unit.error.cm > game.rough else unit.name


def _units_on_the_map(game: Known) -> list[Unit]:
    return [unit for unit in game.units if unit.at and unit.status in ON_TABLE]


def letter(game: Known, unit: Unit) -> str:
    """Return the letter that stands for a unit on the plot."""
    letters = _LETTERS[unit.side]
    return letters[[each.name for each in game.units if each.side == unit.side].index(unit.name) % len(letters)]


def map_picture(overview: Overview, columns: int, rows: int, labels: Callable[[Unit], str] | None = None) -> Plot:
    """Plot the table within this room. With `labels` it stretches to fill the room, and has names and rulers."""
    game = overview.game
    width, depth = game.table
    # A character is about twice as tall as it is wide.
    cell, stretch = max(width / columns, depth / (2 * rows)), _MOST_STRETCHED if labels else 1
    columns = max(2, min(columns, round(stretch * width / cell)))
    rows = max(1, min(rows, round(stretch * depth / (2 * cell))))
    within = max(width / columns, depth / rows / 2) / 2
    xs = [(column + 0.5) * width / columns for column in range(columns)]
    ys = [depth - (row + 0.5) * depth / rows for row in range(rows)]
    grid = [[_terrain_cell_at(overview.drawings, (x, y), within) for x in xs] for y in ys]
    places = {unit.name: _put_ship(grid, game, unit) for unit in _units_on_the_map(game)}
    lettered = []
    for unit in _units_on_the_map(game):
        place = places[unit.name]
        if not (labels and place and _put_label(grid[place[0]], place[1], labels(unit))):
            lettered.append(unit)
    margins = _left_ruler_rows(depth, rows) if labels else [""] * rows
    bottom = _bottom_ruler(width, columns) if labels else "─" * columns
    framed = [
        [(f"{margin}│", "dim"), *_join_cells_of_one_style(row), ("│", "dim")]
        for margin, row in zip(margins, grid, strict=True)
    ]
    blank = " " * len(margins[0])
    return Plot(Picture([[(f"{blank}┌{'─' * columns}┐", "dim")], *framed, [(f"{blank}└{bottom}┘", "dim")]]), lettered)


def _ruler_marks(size: float, most: int) -> range:
    step = next((step for step in (10, 20, 50, 100, 500, 1000) if size / step <= most), 50_000)
    return range(step, ceil(size), step)


def _left_ruler_rows(depth: float, rows: int) -> list[str]:
    figures = {int((depth - y) / depth * rows): str(y) for y in _ruler_marks(depth, max(1, rows // 3))}
    return [figures.get(row, "").rjust(_RULER)[-_RULER:] for row in range(rows)]


def _bottom_ruler(width: float, columns: int) -> str:
    ruler = "─" * columns
    for x in _ruler_marks(width, columns // 8):
        start = int(x / width * columns) - len(str(x)) // 2
        ruler = ruler[:start] + str(x) + ruler[start + len(str(x)) :] if start + len(str(x)) <= columns else ruler
    return ruler


def _terrain_cell_at(drawings: list[Drawing], spot: Point, within: float) -> Cell:
    near = (look for area, look in drawings if area_gap(area, spot, spot, within) <= within)
    return next(((look.sign, look.terminal_colour) for look in near), _SEA)


def _is_all_sea(cells: list[Cell]) -> bool:
    return all(each == _SEA for each in cells)


def _holds_a_ship_or_label(cells: list[Cell]) -> bool:
    return any(style.startswith("bold") for _, style in cells)


def _put_ship(grid: list[list[Cell]], game: Known, unit: Unit) -> tuple[int, int] | None:
    """Draw a unit's sign and letter in the nearest two free cells. Return their row and column, or None."""
    assert unit.at is not None
    (width, depth), rows, columns = game.table, len(grid), len(grid[0])
    row = min(max(int((depth - unit.at.y) / depth * rows), 0), rows - 1)
    column = min(max(int(unit.at.x / width * columns), 0), columns - 2)
    for down, across in _offsets_nearest_first(rows, columns):
        at, start = row + down, column + across
        if 0 <= at < rows and 0 <= start <= columns - 2 and not _holds_a_ship_or_label(grid[at][start : start + 2]):
            sign = _ARROWS[round(unit.at.heading / 45) % 8] if unit.status == AFLOAT else "x"
            style = f"bold {SIDE_STYLES[unit.side]}"
            grid[at][start : start + 2] = [(sign, style), (letter(game, unit), style)]
            return at, start
    return None


@lru_cache(maxsize=4)
def _offsets_nearest_first(rows: int, columns: int) -> list[tuple[int, int]]:
    steps = product(range(1 - rows, rows), range(1 - columns, columns))
    return sorted(steps, key=lambda step: abs(2.5 * step[0]) + abs(step[1]))


def _put_label(row: list[Cell], sign: int, text: str) -> bool:
    """Write a name in place of a unit's letter, after or before her sign, and say whether there was open sea."""
    if any(east_asian_width(each) in "WF" or combining(each) for each in text):
        return False
    cells, end = [(each, row[sign][1]) for each in text], sign + 1 + len(text)
    if (
        end <= len(row)
        and _is_all_sea(row[sign + 2 : end])
        and not _holds_a_ship_or_label(row[end : end + 1])
        and not _holds_a_ship_or_label(row[max(0, sign - 1) : sign])
    ):
        row[sign + 1 : end] = cells
        return True
    start = sign - len(text)
    if start >= 0 and _is_all_sea(row[start:sign]) and not _holds_a_ship_or_label(row[max(0, start - 1) : start]):
        row[start : sign + 2] = [*cells, row[sign], _SEA]
        return True
    return False


def _join_cells_of_one_style(cells: list[Cell]) -> list[Cell]:
    return [("".join(text for text, _ in run), style) for style, run in groupby(cells, key=lambda each: each[1])]
