"""The table as a plot in the terminal."""

from __future__ import annotations

from functools import lru_cache, partial
from itertools import groupby, product
from math import ceil, dist, floor
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import combining, east_asian_width

from admiral_ref.rules.facts.words import AFLOAT, ON_TABLE
from admiral_ref.rules.model.geometry import area_gap
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Area, Unit
from admiral_ref.views.blocks import SIDE_STYLES, Block, Fitted, Line, Picture
from admiral_ref.views.rulings import coordinate_text
from admiral_ref.views.terminal.printing import wrapped
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.standing import Overview
    from admiral_ref.rules.machinery.hooks import AreaStyle, Drawing

_ARROWS = "↑↗→↘↓↙←↖"
_SEA = " ", ""
# Side by side even without colour: one side in capitals, the other not.
_LETTERS = (ascii_uppercase.replace("X", ""), "".join(each for each in ascii_lowercase if each not in "xv"))
_MOST_STRETCHED = 2  # so that a table fills the screen, and still looks like itself
_RULER = 4  # columns for the figures up the side
_SEA_ROOM = 20  # cm round the ships
_NEARLY_ALL = 0.8  # a frame with this share of the table's width or depth takes all of it

Cell = tuple[str, str]


class Frame(NamedTuple):
    """The part of the table that a plot shows, in cm from the west and south edges."""

    west: float
    east: float
    south: float
    north: float

    @property
    def size(self) -> Point:
        return self.east - self.west, self.north - self.south


class Plot(NamedTuple):
    picture: Picture
    lettered: list[Unit]  # those whose names are not on it
    unnamed: list[Area]  # likewise


def map_blocks(voice: Voice, overview: Overview, *, whole: bool = False) -> list[Block]:
    """Answer `map`: a plot of the action or the `whole` table, or a line to say that nothing has a position."""
    if not _units_on_the_map(overview.game) and not overview.drawings:
        return [Line(voice("map.no_positions"))]
    return [Fitted(partial(_plot_and_key, voice, overview, whole))]


def _plot_and_key(voice: Voice, overview: Overview, whole: bool, width: int, height: int) -> list[Line | Picture]:
    """Draw the plot and its key to fill the room. The more ships need the key, the smaller the plot is."""
    game, label, key_rows = overview.game, partial(_name_with_error, overview.game), 1
    looks = dict.fromkeys(f"map.key.{each.look.name}" for each in overview.drawings)
    legend = [voice("map.key"), voice("map.key_rough", cm=game.rough)] if game.rough else [voice("map.key")]
    legend += [voice(each) for each in looks if each in voice.wording]
    columns = max(20, width - 3 - _RULER)
    frame = _whole_table(game) if whole else _frame_of_the_action(overview, columns / (2 * max(6, height - 4)))
    if frame != _whole_table(game):
        edges = {edge: _ruler_figure(voice, at // 2, cm) for at, (edge, cm) in enumerate(frame._asdict().items())}
        legend.insert(0, voice("map.part", width=game.table[0], depth=game.table[1], **edges))
    while True:
        picture, lettered, unnamed = _labelled_picture(voice, overview, frame, columns, max(6, height - 2 - key_rows))
        key = [
            Line(f"{voice.side(name)}: {', '.join(ships)}", SIDE_STYLES[side])
            for side, name in enumerate(game.sides)
            if (ships := [f"{letter(game, each)} {label(each)}" for each in lettered if each.side == side])
        ]
        areas = [
            f"{voice.area(name)} ({_ruler_figure(voice, 0, x)} {_ruler_figure(voice, 1, y)})"
            for name, (x, y), *_ in unnamed
        ]
        key.append(Line(" ".join([*legend, voice("map.unnamed", areas=areas)] if areas else legend), "dim"))
        needed = sum(len(wrapped(line, width)) for line in key)
        if needed <= key_rows:
            return [picture, *key]
        key_rows = needed


def _whole_table(game: Known) -> Frame:
    return Frame(0, game.table[0], 0, game.table[1])


def _frame_of_the_action(overview: Overview, shape: float) -> Frame:
    """Frame the ships, the sea round them and any small area near them, about `shape` times as wide as deep."""
    game = overview.game
    ships = [(unit.at.x, unit.at.y) for unit in _units_on_the_map(game) if unit.at]
    if not ships:
        return _whole_table(game)
    circles: list[tuple[Point, float]] = [(ship, _SEA_ROOM) for ship in ships]
    circles += [
        (area.centre, area.radius)
        for area, _ in overview.drawings
        if area.radius <= _SEA_ROOM and any(dist(ship, area.centre) - area.radius <= _SEA_ROOM for ship in ships)
    ]
    west, south = (min(centre[axis] - radius for centre, radius in circles) for axis in (0, 1))
    east, north = (max(centre[axis] + radius for centre, radius in circles) for axis in (0, 1))
    west, east = _span_on_table(west, east, (north - south) * shape, game.table[0])
    return Frame(west, east, *_span_on_table(south, north, (east - west) / shape, game.table[1]))


def _span_on_table(low: float, high: float, least: float, size: float) -> Point:
    """Widen a span to at least that length and to round tens of cm, and slide it on to a table of that size."""
    length = max(high - low, least)
    if length >= _NEARLY_ALL * size:
        return 0, size
    start = min(max(0, (low + high - length) / 2), size - length)
    return 10 * floor(start / 10), min(size, 10 * ceil((start + length) / 10))


def _name_with_error(game: Known, unit: Unit) -> str:
    """Return a unit's name, with her position's error if she has run since she was measured."""
    return f"{unit.name}±{ceil(unit.error.cm)}" if game.rough and unit.uncertainty.legs else unit.name


def _units_on_the_map(game: Known) -> list[Unit]:
    return [unit for unit in game.units if unit.at and unit.status in ON_TABLE]


def letter(game: Known, unit: Unit) -> str:
    """Return the letter that stands for a unit on the plot."""
    letters = _LETTERS[unit.side]
    return letters[[each.name for each in game.units if each.side == unit.side].index(unit.name) % len(letters)]


def map_picture(overview: Overview, columns: int, rows: int) -> Picture:
    """Plot the whole table within this room, true to scale, with a letter for each ship."""
    game = overview.game
    frame = _whole_table(game)
    grid = _terrain_grid(overview, frame, columns, rows, stretch=1)
    for unit in _units_on_the_map(game):
        _put_ship(grid, game, frame, unit)
    return _in_a_border(grid, [""] * len(grid), "─" * len(grid[0]))


def _labelled_picture(voice: Voice, overview: Overview, frame: Frame, columns: int, rows: int) -> Plot:
    """Plot that part of the table, stretched to fill the room, with rulers and all the names that fit."""
    game = overview.game
    grid = _terrain_grid(overview, frame, columns, rows, _MOST_STRETCHED)
    places = [(unit, _put_ship(grid, game, frame, unit)) for unit in _units_on_the_map(game)]
    lettered = [
        unit
        for unit, place in places
        if not (place and _put_label(grid[place[0]], place[1], _name_with_error(game, unit)))
    ]
    unnamed = []
    for area, look in overview.drawings:
        cells = _cells_of(area, frame, len(grid[0]), len(grid)) if area.name else []
        if cells and not _put_area_name(grid, cells, voice.area(area.name), look):
            unnamed.append(area)
    rulers = _left_ruler_rows(voice, frame, len(grid)), _bottom_ruler(voice, frame, len(grid[0]))
    return Plot(_in_a_border(grid, *rulers), lettered, unnamed)


def _terrain_grid(overview: Overview, frame: Frame, columns: int, rows: int, stretch: int) -> list[list[Cell]]:
    width, depth = frame.size
    # A character is about twice as tall as it is wide.
    cell = max(width / columns, depth / (2 * rows))
    columns = max(2, min(columns, round(stretch * width / cell)))
    rows = max(1, min(rows, round(stretch * depth / (2 * cell))))
    xs, ys, within = _cell_centres(frame, columns, rows)
    return [[_terrain_cell_at(overview.drawings, (x, y), within) for x in xs] for y in ys]


def _cell_centres(frame: Frame, columns: int, rows: int) -> tuple[list[float], list[float], float]:
    """Return the x of each column, the y of each row, and how near an area must come to be drawn in a cell."""
    width, depth = frame.size
    xs = [frame.west + (column + 0.5) * width / columns for column in range(columns)]
    ys = [frame.north - (row + 0.5) * depth / rows for row in range(rows)]
    return xs, ys, max(width / columns, depth / rows / 2) / 2


def _cells_of(area: Area, frame: Frame, columns: int, rows: int) -> list[tuple[int, int]]:
    """List the row and column of each cell that shows the area."""
    xs, ys, within = _cell_centres(frame, columns, rows)
    spots = (((row, column), (x, y)) for row, y in enumerate(ys) for column, x in enumerate(xs))
    return [cell for cell, spot in spots if area_gap(area, spot, spot, within) <= within]


def _in_a_border(grid: list[list[Cell]], margins: list[str], bottom: str) -> Picture:
    rows = [
        [(f"{margin}│", "dim"), *_join_cells_of_one_style(row), ("│", "dim")]
        for margin, row in zip(margins, grid, strict=True)
    ]
    blank = " " * len(margins[0])
    return Picture([[(f"{blank}┌{'─' * len(grid[0])}┐", "dim")], *rows, [(f"{blank}└{bottom}┘", "dim")]])


def _ruler_marks(low: float, high: float, most: int) -> range:
    step = next((step for step in (10, 20, 50, 100, 500, 1000) if (high - low) / step <= most), 50_000)
    return range(step * (floor(low / step) + 1), ceil(high), step)


def _ruler_figure(voice: Voice, axis: int, cm: float) -> str:
    return coordinate_text(voice, cm, axis) if voice.measured_table else str(round(cm))


def _left_ruler_rows(voice: Voice, frame: Frame, rows: int) -> list[str]:
    marks = _ruler_marks(frame.south, frame.north, max(1, rows // 3))
    figures = {int((frame.north - y) / frame.size[1] * rows): _ruler_figure(voice, 1, y) for y in marks}
    return [figures.get(row, "").rjust(_RULER)[-_RULER:] for row in range(rows)]


def _bottom_ruler(voice: Voice, frame: Frame, columns: int) -> str:
    ruler = "─" * columns
    for x in _ruler_marks(frame.west, frame.east, columns // 8):
        figure = _ruler_figure(voice, 0, x)
        start = int((x - frame.west) / frame.size[0] * columns) - len(figure) // 2
        if 0 <= start <= columns - len(figure):
            ruler = ruler[:start] + figure + ruler[start + len(figure) :]
    return ruler


def _terrain_cell_at(drawings: list[Drawing], spot: Point, within: float) -> Cell:
    near = (look for area, look in drawings if area_gap(area, spot, spot, within) <= within)
    return next(((look.sign, look.terminal_colour) for look in near), _SEA)


def _is_all_sea(cells: list[Cell]) -> bool:
    return all(each == _SEA for each in cells)


def _holds_a_ship_or_label(cells: list[Cell]) -> bool:
    return any(style.startswith("bold") for _, style in cells)


def _put_ship(grid: list[list[Cell]], game: Known, frame: Frame, unit: Unit) -> tuple[int, int] | None:
    """Draw a unit's sign and letter in the nearest two free cells. Return their row and column, or None."""
    assert unit.at is not None
    (width, depth), rows, columns = frame.size, len(grid), len(grid[0])
    row = min(max(int((frame.north - unit.at.y) / depth * rows), 0), rows - 1)
    column = min(max(int((unit.at.x - frame.west) / width * columns), 0), columns - 2)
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


def _is_one_cell_a_letter(text: str) -> bool:
    return not any(east_asian_width(each) in "WF" or combining(each) for each in text)


def _put_area_name(grid: list[list[Cell]], cells: list[tuple[int, int]], name: str, look: AreaStyle) -> bool:
    """Write a name within the area that has those cells, or else on open sea beside it. Say whether there was room."""
    if not _is_one_cell_a_letter(name):
        return False
    own, size, terrain = set(cells), len(name), (look.sign, look.terminal_colour)
    middle_row, middle_column = (sum(each) / len(cells) for each in zip(*cells, strict=True))
    within = [(row, at + 1) for row, at in cells if all((row, at + step) in own for step in range(size + 2))]
    beside = [(row, start) for row, at in cells for start in (at + 1, at - size)]
    over_or_under = [(row + step, at - size // 2) for row, at in cells for step in (1, -1)]
    for places, ground in ((within, terrain), (beside, _SEA), (over_or_under, _SEA)):
        places.sort(key=lambda at: abs(2.5 * (at[0] - middle_row)) + abs(at[1] + size / 2 - middle_column))
        for row, start in places:
            is_free = 0 <= row < len(grid) and start >= 0 and grid[row][start : start + size] == [ground] * size
            if is_free and set(grid[row][max(0, start - 1) : start + size + 1]) <= {_SEA, terrain}:
                grid[row][start : start + size] = [(each, f"italic {look.terminal_colour}") for each in name]
                return True
    return False


def _put_label(row: list[Cell], sign: int, text: str) -> bool:
    """Write a name in place of a unit's letter, after or before her sign, and say whether there was open sea."""
    if not _is_one_cell_a_letter(text):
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
