"""The table as a plot in the terminal."""

from itertools import groupby
from string import ascii_lowercase, ascii_uppercase

from admiral_ref.rules.geometry import island_across
from admiral_ref.rules.state import AFLOAT, ON_TABLE, Game, Unit
from admiral_ref.views.blocks import SIDE_STYLES, Block, Line, Picture
from admiral_ref.views.voice import Voice

_ARROWS = "↑↗→↘↓↙←↖"
_SEA, _LAND = (" ", ""), ("#", "green")
# Side by side even without colour: one side in capitals, the other not.
_LETTERS = (ascii_uppercase.replace("X", ""), "".join(each for each in ascii_lowercase if each not in "xv"))
Cell = tuple[str, str]


def map_blocks(voice: Voice, game: Game, columns: int = 76, rows: int = 15) -> list[Block]:
    shown = [unit for unit in game.units if unit.at and unit.status in ON_TABLE]
    if not shown and not game.islands:
        return [Line(voice("map.no_positions"))]
    blocks: list[Block] = [map_picture(game, columns, rows)]
    for side, name in enumerate(game.sides):
        if key := [f"{letter(game, unit)} {unit.name}" for unit in shown if unit.side == side]:
            blocks.append(Line(f"{name}: {', '.join(key)}", SIDE_STYLES[side]))
    return [*blocks, Line(voice("map.key", x=game.table[0], y=game.table[1]), "dim")]


def letter(game: Game, unit: Unit) -> str:
    letters = _LETTERS[unit.side]
    return letters[[each.name for each in game.units if each.side == unit.side].index(unit.name) % len(letters)]


def map_picture(game: Game, columns: int, rows: int) -> Picture:
    width, depth = game.table
    # A character is about twice as tall as it is wide.
    cell = max(width / columns, depth / (2 * rows))
    columns, rows = max(2, round(width / cell)), max(1, round(depth / (2 * cell)))
    grid = [
        [
            _LAND if island_across(game.islands, spot, spot, cell / 2) else _SEA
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
        (at for at in (nearest, *places) if all(each in (_SEA, _LAND) for each in grid[at[0]][at[1] : at[1] + 2])),
        nearest,
    )


def _runs(cells: list[Cell]) -> list[Cell]:
    return [("".join(text for text, _ in run), style) for style, run in groupby(cells, key=lambda each: each[1])]
