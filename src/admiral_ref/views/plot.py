"""The table as a plot in the terminal."""

from __future__ import annotations

from itertools import groupby
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING

from admiral_ref.rules.facts.words import AFLOAT, ON_TABLE
from admiral_ref.rules.model.geometry import area_gap
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.blocks import SIDE_STYLES, Block, Line, Picture
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.standing import Overview
    from admiral_ref.rules.machinery.hooks import Drawing

_ARROWS = "↑↗→↘↓↙←↖"
_SEA = " ", ""
# Side by side even without colour: one side in capitals, the other not.
_LETTERS = (ascii_uppercase.replace("X", ""), "".join(each for each in ascii_lowercase if each not in "xv"))
Cell = tuple[str, str]


def map_blocks(voice: Voice, overview: Overview, columns: int = 76, rows: int = 15) -> list[Block]:
    game = overview.game
    shown = [unit for unit in game.units if unit.at and unit.status in ON_TABLE]
    if not shown and not overview.drawings:
        return [Line(voice("map.no_positions"))]
    blocks: list[Block] = [map_picture(overview, columns, rows)]
    for side, name in enumerate(game.sides):
        if key := [f"{letter(game, unit)} {unit.name}" for unit in shown if unit.side == side]:
            blocks.append(Line(f"{name}: {', '.join(key)}", SIDE_STYLES[side]))
    looks = dict.fromkeys(f"map.key.{each.look.name}" for each in overview.drawings)
    key = [
        voice("map.key", x=game.table[0], y=game.table[1]),
        *(voice(each) for each in looks if each in voice.wording),
    ]
    return [*blocks, Line(" ".join(key), "dim")]


def letter(game: Known, unit: Unit) -> str:
    letters = _LETTERS[unit.side]
    return letters[[each.name for each in game.units if each.side == unit.side].index(unit.name) % len(letters)]


def map_picture(overview: Overview, columns: int, rows: int) -> Picture:
    game = overview.game
    width, depth = game.table
    # A character is about twice as tall as it is wide.
    cell = max(width / columns, depth / (2 * rows))
    columns, rows = max(2, round(width / cell)), max(1, round(depth / (2 * cell)))
    grid = [
        [
            _ground(overview.drawings, spot, cell / 2)
            for spot in (
                ((column + 0.5) * width / columns, depth - (row + 0.5) * depth / rows) for column in range(columns)
            )
        ]
        for row in range(rows)
    ]
    for unit in game.units:
        if unit.at and unit.status in ON_TABLE:
            sign = _ARROWS[round(unit.at.heading / 45) % 8] if unit.status == AFLOAT else "x"
            row, column = _free_place(grid, int((depth - unit.at.y) / depth * rows), int(unit.at.x / width * columns))
            grid[row][column : column + 2] = [
                (each, f"bold {SIDE_STYLES[unit.side]}") for each in (sign, letter(game, unit))
            ]
    framed = [[("│", "dim"), *_runs(row), ("│", "dim")] for row in grid]
    return Picture([[(f"┌{'─' * columns}┐", "dim")], *framed, [(f"└{'─' * columns}┘", "dim")]])


def _ground(drawings: list[Drawing], spot: Point, within: float) -> Cell:
    near = (look for area, look in drawings if area_gap(area, spot, spot, within) <= within)
    return next(((look.sign, look.terminal_colour) for look in near), _SEA)


def _free_place(grid: list[list[Cell]], row: int, column: int) -> tuple[int, int]:
    """The nearest two cells with no ship in them, so that ships in close order all show."""
    places = (
        (min(max(row + down, 0), len(grid) - 1), min(max(column + across, 0), len(grid[0]) - 2))
        for down, across in sorted(
            ((d, a) for d in range(-2, 3) for a in range(-5, 6)), key=lambda s: abs(2.5 * s[0]) + abs(s[1])
        )
    )
    nearest = next(places)
    return next(
        (
            at
            for at in (nearest, *places)
            if not any(style.startswith("bold") for _, style in grid[at[0]][at[1] : at[1] + 2])
        ),
        nearest,
    )


def _runs(cells: list[Cell]) -> list[Cell]:
    return [("".join(text for text, _ in run), style) for style, run in groupby(cells, key=lambda each: each[1])]
