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
from admiral_ref.views.terminal import wrapped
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
    if not _on_the_map(overview.game) and not overview.drawings:
        return [Line(voice("map.no_positions"))]
    return [Fitted(partial(_filling, voice, overview))]


def _filling(voice: Voice, overview: Overview, width: int, height: int) -> list[Line | Picture]:
    """The more ships need the key, the less room there is for the plot."""
    game, key_rows = overview.game, 1
    looks = dict.fromkeys(f"map.key.{each.look.name}" for each in overview.drawings)
    legend = [
        voice("map.key"),
        *[voice("map.key_rough", cm=game.rough)] * bool(game.rough),
        *(voice(each) for each in looks if each in voice.wording),
    ]
    while True:
        rows = max(6, height - 2 - key_rows)
        picture, lettered = map_picture(overview, max(20, width - 3 - _RULER), rows, labels=partial(_label, game))
        key = [
            Line(f"{voice.side(name)}: {', '.join(ships)}", SIDE_STYLES[side])
            for side, name in enumerate(game.sides)
            if (ships := [f"{letter(game, each)} {_label(game, each)}" for each in lettered if each.side == side])
        ]
        key.append(Line(" ".join(legend), "dim"))
        needed = sum(len(wrapped(line, width)) for line in key)
        if needed <= key_rows:
            return [picture, *key]
        key_rows = needed


def _label(game: Known, unit: Unit) -> str:
    """The key gives the error of a fresh measurement, so only a greater one is shown."""
    return unit.name + f"±{ceil(unit.error.cm)}" * (unit.error.cm > game.rough)


def _on_the_map(game: Known) -> list[Unit]:
    return [unit for unit in game.units if unit.at and unit.status in ON_TABLE]


def letter(game: Known, unit: Unit) -> str:
    letters = _LETTERS[unit.side]
    return letters[[each.name for each in game.units if each.side == unit.side].index(unit.name) % len(letters)]


def map_picture(overview: Overview, columns: int, rows: int, labels: Callable[[Unit], str] | None = None) -> Plot:
    """With `labels` it is the referee's: it fills its room, and has names and rulers."""
    game = overview.game
    width, depth = game.table
    # A character is about twice as tall as it is wide.
    cell, stretch = max(width / columns, depth / (2 * rows)), _MOST_STRETCHED if labels else 1
    columns = max(2, min(columns, round(stretch * width / cell)))
    rows = max(1, min(rows, round(stretch * depth / (2 * cell))))
    grid = [
        [
            _ground(overview.drawings, spot, max(width / columns, depth / rows / 2) / 2)
            for spot in (
                ((column + 0.5) * width / columns, depth - (row + 0.5) * depth / rows) for column in range(columns)
            )
        ]
        for row in range(rows)
    ]
    places = {unit.name: _put_ship(grid, game, unit) for unit in _on_the_map(game)}
    lettered = [
        unit
        for unit in _on_the_map(game)
        if not (labels and (place := places[unit.name]) and _put_label(grid[place[0]], place[1], labels(unit)))
    ]
    margins = _ruler_up(depth, rows) if labels else [""] * rows
    bottom = _ruler_along(width, columns) if labels else "─" * columns
    framed = [[(f"{margin}│", "dim"), *_runs(row), ("│", "dim")] for margin, row in zip(margins, grid, strict=True)]
    blank = " " * len(margins[0])
    return Plot(Picture([[(f"{blank}┌{'─' * columns}┐", "dim")], *framed, [(f"{blank}└{bottom}┘", "dim")]]), lettered)


def _ticks(size: float, most: int) -> range:
    step = next((step for step in (10, 20, 50, 100, 500, 1000) if size / step <= most), 50_000)
    return range(step, ceil(size), step)


def _ruler_up(depth: float, rows: int) -> list[str]:
    figures = {int((depth - y) / depth * rows): str(y) for y in _ticks(depth, max(1, rows // 3))}
    return [figures.get(row, "").rjust(_RULER)[-_RULER:] for row in range(rows)]


def _ruler_along(width: float, columns: int) -> str:
    ruler = "─" * columns
    for x in _ticks(width, columns // 8):
        start = int(x / width * columns) - len(str(x)) // 2
        ruler = ruler[:start] + str(x) + ruler[start + len(str(x)) :] if start + len(str(x)) <= columns else ruler
    return ruler


def _ground(drawings: list[Drawing], spot: Point, within: float) -> Cell:
    near = (look for area, look in drawings if area_gap(area, spot, spot, within) <= within)
    return next(((look.sign, look.terminal_colour) for look in near), _SEA)


def _is_sea(cells: list[Cell]) -> bool:
    return all(each == _SEA for each in cells)


def _is_taken(cells: list[Cell]) -> bool:
    return any(style.startswith("bold") for _, style in cells)


def _put_ship(grid: list[list[Cell]], game: Known, unit: Unit) -> tuple[int, int] | None:
    """Her sign and letter, in the nearest two cells with no ship in them. None if the whole plot is full."""
    assert unit.at is not None
    (width, depth), rows, columns = game.table, len(grid), len(grid[0])
    row = min(max(int((depth - unit.at.y) / depth * rows), 0), rows - 1)
    column = min(max(int(unit.at.x / width * columns), 0), columns - 2)
    for down, across in _outwards(rows, columns):
        at, start = row + down, column + across
        if 0 <= at < rows and 0 <= start <= columns - 2 and not _is_taken(grid[at][start : start + 2]):
            sign = _ARROWS[round(unit.at.heading / 45) % 8] if unit.status == AFLOAT else "x"
            grid[at][start : start + 2] = [
                (each, f"bold {SIDE_STYLES[unit.side]}") for each in (sign, letter(game, unit))
            ]
            return at, start
    return None


@lru_cache(maxsize=4)
def _outwards(rows: int, columns: int) -> list[tuple[int, int]]:
    steps = product(range(1 - rows, rows), range(1 - columns, columns))
    return sorted(steps, key=lambda step: abs(2.5 * step[0]) + abs(step[1]))


def _put_label(row: list[Cell], sign: int, text: str) -> bool:
    """In place of her letter: after her sign or else before it, on open sea where it touches no other ship's."""
    if any(east_asian_width(each) in "WF" or combining(each) for each in text):
        return False
    cells, end = [(each, row[sign][1]) for each in text], sign + 1 + len(text)
    if (
        end <= len(row)
        and _is_sea(row[sign + 2 : end])
        and not _is_taken(row[end : end + 1])
        and not _is_taken(row[max(0, sign - 1) : sign])
    ):
        row[sign + 1 : end] = cells
        return True
    start = sign - len(text)
    if start >= 0 and _is_sea(row[start:sign]) and not _is_taken(row[max(0, start - 1) : start]):
        row[start : sign + 2] = [*cells, row[sign], _SEA]
        return True
    return False


def _runs(cells: list[Cell]) -> list[Cell]:
    return [("".join(text for text, _ in run), style) for style, run in groupby(cells, key=lambda each: each[1])]
