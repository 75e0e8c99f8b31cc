"""What a simulation found."""

from itertools import accumulate

from admiral_ref.analysis.simulation import UNFINISHED, Tally, Trial, wilson_interval
from admiral_ref.rules.state import DRAW
from admiral_ref.views.blocks import SIDE_STYLES, Block, Grid, Line, bar
from admiral_ref.views.data import Data, tidy
from admiral_ref.views.voice import Voice

_MOST_BARS = 12


def simulation_data(trial: Trial, tally: Tally) -> Data:
    game, games = trial.game, tally.games
    lengths = sorted(tally.turns.items())

    def length_at(share: float) -> int | None:
        passed = accumulate(count for _, count in lengths)
        return next(
            (turn for (turn, _), seen in zip(lengths, passed, strict=True) if seen >= share * tally.turns.total()), None
        )

    return {
        "games": games,
        "wins": {side: tally.results[side] for side in game.sides},
        "draws": tally.results[DRAW],
        "unfinished": tally.results[UNFINISHED],
        "intervals": {side: [tidy(end) for end in wilson_interval(tally.results[side], games)] for side in game.sides},
        "seed": trial.seed,
        "max_turns": trial.max_turns,
        "turns": {
            "p10": length_at(0.1),
            "median": length_at(0.5),
            "p90": length_at(0.9),
            "counts": {str(t): n for t, n in lengths},
        },
        "ships": [
            {
                "name": unit.name,
                "side": game.sides[unit.side],
                "survival": tidy(tally.survived[unit.name] / games),
                "damage_dealt": tidy(tally.dealt[unit.name] / games),
                "accidents": tally.accidents[unit.name],
            }
            for unit in game.units
        ],
    }


def simulation_blocks(voice: Voice, name: str, found: Data) -> list[Block]:
    games = found["games"]

    def share_row(label: str, count: int, interval: list[float] | None = None) -> list[str]:
        spread = " - ".join(map(voice.percent, interval or ()))
        return [label, str(count), voice.percent(count / games), spread, bar(count / games, 24)]

    rows = [share_row(side, wins, found["intervals"][side]) for side, wins in found["wins"].items()]
    rows.append(share_row(voice("simulate.draws"), found["draws"]))
    rows.append(share_row(voice("simulate.unfinished", turn=found["max_turns"]), found["unfinished"]))
    blocks: list[Block] = [
        Line(voice("simulate.title", name=name, games=games, seed=found["seed"]), "bold"),
        Grid(["", voice("column.wins"), "", voice("column.interval"), ""], rows, (1, 2)),
    ]
    if found["turns"]["counts"]:
        blocks += [
            Line(""),
            Line(voice("simulate.lengths", **found["turns"]), "bold"),
            _lengths(found["turns"]["counts"]),
        ]
    for side, style in zip(found["wins"], SIDE_STYLES, strict=True):
        rows = [
            [
                ship["name"],
                voice.rounded(ship["damage_dealt"]),
                voice.percent(ship["survival"]),
                bar(ship["survival"], 16),
            ]
            for ship in found["ships"]
            if ship["side"] == side
        ]
        blocks += [Line(""), Grid([side, voice("column.dealt"), voice("column.survival"), ""], rows, (1, 2), style)]
    return [*blocks, Line(""), Line(voice("simulate.caveat"), "yellow")]


def _lengths(counts: dict[str, int]) -> Grid:
    turns = [int(turn) for turn in counts]
    step = (turns[-1] - turns[0]) // _MOST_BARS + 1
    groups = [range(first, first + step) for first in range(turns[0], turns[-1] + 1, step)]
    totals = [sum(counts.get(str(turn), 0) for turn in group) for group in groups]
    rows = [
        [f"{group[0]}-{group[-1]}" if step > 1 else str(group[0]), str(total), bar(total / max(totals), 40)]
        for group, total in zip(groups, totals, strict=True)
    ]
    return Grid(["", "", ""], rows, (0, 1))
