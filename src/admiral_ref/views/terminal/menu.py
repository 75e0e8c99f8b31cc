"""The first screen of `play`: the games to resume, and the battles to start."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from admiral_ref.views.blocks import STANDARD_COLUMNS, Picture
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.files.definitions.scenario_summaries import Summary

FIRST_GAME = "training"
_MARGIN = 10  # columns for the name of each group
_ROWS_TO_RESUME = 2  # all that the battles and the prompt leave of a small terminal


def menu_picture(voice: Voice, saved: Sequence[str], battles: dict[str, Summary], plain: Sequence[str]) -> Picture:
    """Lay out the choices, numbered from the saved games on through the `battles`. Those not `plain` are missions.

    The first game is shown first but keeps its number, which a script may rely on.
    """
    cells = {name: _battle_cells(voice, summary) for name, summary in battles.items()}
    titles, sides, _ = (max(map(len, column)) for column in zip(*cells.values(), strict=True))
    rows = {
        name: f"{number:>2} {title:<{titles}} {fleets:<{sides}} {remarks}"
        for number, (name, (title, fleets, remarks)) in enumerate(cells.items(), len(saved) + 1)
    }
    gap = [] if saved else [""]
    groups = {
        "resume": _saved_game_rows(saved),
        "first": [rows.pop(FIRST_GAME)],
        "battles": [*(row for name, row in rows.items() if name in plain), *gap],
        "missions": [*(row for name, row in rows.items() if name not in plain), *gap],
        "own": [f" n {voice('play.new')}"],
    }
    return Picture(
        [
            [(("" if at else voice(f"menu.{group}")).ljust(_MARGIN if row else 0), "bold"), (row, "")]
            for group, its_rows in groups.items()
            for at, row in enumerate(its_rows)
        ]
    )


def _battle_cells(voice: Voice, summary: Summary) -> tuple[str, str, str]:
    """Word a battle's title, its sides with their sizes, and its length with any warning that it is one-sided."""
    (side, ships), (other, others) = summary.ships.items()
    remarks = voice(f"menu.{summary.length}") + (f", {voice('menu.one_sided')}" if summary.is_one_sided else "")
    return (
        summary.titles[voice.language],
        voice("menu.sides", side=side, ships=ships, other=other, others=others),
        remarks,
    )


def _saved_game_rows(saved: Sequence[str]) -> list[str]:
    """Number the saved games, side by side if need be. A long name loses its middle, since its end has the date."""
    across = max(1, ceil(len(saved) / _ROWS_TO_RESUME))
    room = (STANDARD_COLUMNS - 1 - _MARGIN) // across - len(" 1 ")
    cells = []
    for number, file in enumerate(saved, 1):
        name = file if len(file) <= room else file.removesuffix(".jsonl")
        if len(name) > room:
            name = f"{name[: room // 2]}…{name[room // 2 + 1 - room :]}"
        cells.append(f"{number:>2} {name:<{room}}")
    return ["".join(cells[start : start + across]).rstrip() for start in range(0, len(cells), across)]
