"""What a simulation found."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from admiral_ref.rules.facts.base import Fact
from admiral_ref.views.blocks import SIDE_STYLES, Block, Grid, Line, bar
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import SimulationData

_MOST_BARS = 12


def simulation_blocks(voice: Voice, name: str, found: SimulationData, changes: Sequence[Fact] = ()) -> list[Block]:
    """Show a simulation's results: the wins, what any `changes` did, the battles' lengths, and each ship's part."""
    games = found["games"]

    def share_row(label: str, count: int, interval: list[float] | None = None) -> list[str]:
        spread = " - ".join(map(voice.percent, interval or ()))
        return [label, str(count), voice.percent(count / games), spread, bar(count / games, 24)]

    rows = [share_row(voice.side(side), wins, found["intervals"][side]) for side, wins in found["wins"].items()]
    rows.append(share_row(voice("simulate.draws"), found["draws"]))
    rows.append(share_row(voice("simulate.unfinished", turn=found["max_turns"]), found["unfinished"]))
    blocks: list[Block] = [
        Line(voice("simulate.title", name=name, games=games, seed=found["seed"]), "bold"),
        *ruling_lines(voice, changes),
        Grid(["", voice("column.wins"), "", voice("column.interval"), ""], rows, (1, 2)),
    ]
    if "unchanged" in found:
        blocks += [Line(""), Line(voice("simulate.compared"), "bold"), _difference_grid(voice, found)]
    if "within" in found:
        key = "simulate.within" if found["within_reached"] else "simulate.not_within"
        blocks.append(Line(voice(key, games=games, points=float(found["within"]))))
    if found["turns"]["counts"]:
        title = Line(voice("simulate.lengths", **found["turns"]), "bold")
        blocks += [Line(""), title, _battle_lengths_histogram(found["turns"]["counts"])]
    for side, style in zip(found["wins"], SIDE_STYLES, strict=True):
        rows = []
        for ship in (each for each in found["ships"] if each["side"] == side):
            dealt, survival = voice.rounded(ship["damage_dealt"]), ship["survival"]
            rows.append([ship["name"], dealt, voice.percent(survival), bar(survival, 16)])
        headers = [voice.side(side), voice("column.dealt"), voice("column.survival"), ""]
        blocks += [Line(""), Grid(headers, rows, (1, 2), style)]
    return [*blocks, Line(""), Line(voice("simulate.caveat"), "yellow")]


def _difference_grid(voice: Voice, found: SimulationData) -> Grid:
    """Show each side's wins without the changes and with them, and the difference in points with its interval."""

    def points(share: float) -> str:
        return ("+" if share > 0 else "") + voice.rounded(100 * share)

    games, rows = found["games"], []
    for side, difference in found["difference"].items():
        shares = (voice.percent(each["wins"][side] / games) for each in (found["unchanged"], found))
        low, high = map(points, found["difference_intervals"][side])
        rows.append([voice.side(side), *shares, points(difference / games), voice("simulate.span", low=low, high=high)])
    headers = [voice(f"column.{name}") for name in ("unchanged", "changed", "difference", "interval")]
    return Grid(["", *headers], rows, (1, 2, 3))


def _battle_lengths_histogram(counts: dict[str, int]) -> Grid:
    """Draw the count of battles by their length in turns as bars, grouping the lengths if there are many."""
    turns = [int(turn) for turn in counts]
    step = (turns[-1] - turns[0]) // _MOST_BARS + 1
    groups = [range(first, first + step) for first in range(turns[0], turns[-1] + 1, step)]
    totals = [sum(counts.get(str(turn), 0) for turn in group) for group in groups]
    rows = [
        [f"{group[0]}-{group[-1]}" if step > 1 else str(group[0]), str(total), bar(total / max(totals), 40)]
        for group, total in zip(groups, totals, strict=True)
    ]
    return Grid(["", "", ""], rows, (0, 1))
