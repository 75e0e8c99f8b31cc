"""Whole battles between computer captains, and what they add up to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from admiral_ref.captain.command import next_order
from admiral_ref.captain.intervals import wilson_interval
from admiral_ref.captain.levels import LEVELS
from admiral_ref.captain.totals import UNFINISHED, Tally, Totals
from admiral_ref.captain.workers import in_processes
from admiral_ref.files.saves.schema import load_game, store_game
from admiral_ref.files.saves.seal import Stored
from admiral_ref.messages.replies import CaptainNeedsPositions
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.words import AFLOAT, DRAW, OVER, TACTICAL, TIME, LevelName
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.geometry import warm_up
from admiral_ref.rules.model.plane import tidy
from admiral_ref.rules.model.seats import Known, known_to, seat_of
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import TIME_PHASE, Initiative, Order
from admiral_ref.rules.turn.setup import open_game

if TYPE_CHECKING:
    from admiral_ref.json_shapes import SimulationData

USUAL_GAMES, MOST_GAMES = 200, 10**9
MOST_JOBS = 60  # Windows cannot wait on more than 61 processes
Commander = Callable[[Known, int], Order]


class Trial(NamedTuple):
    """A game to fight many times, with the settings of its battles."""

    game: Game
    roll_admirals: tuple[str, ...]
    seed: int
    max_turns: int
    captain: LevelName = "quick"


def fight(trial: Trial, number: int, commanders: Sequence[Commander] = ()) -> Referee:
    """Play battle `number` of the trial, and return its referee. The dice depend on the seed and that number alone."""
    opening = open_game(trial.game._replace(seed=(trial.seed << 32) + number), trial.roll_admirals, DiceSource())
    assert not isinstance(opening, NeedDie)
    referee = Referee(opening)
    captain: Commander = partial(next_order, level=LEVELS[trial.captain])
    commanders = commanders or (captain, captain)
    while (phase := referee.game.phase) != OVER and referee.game.turn <= trial.max_turns:
        if phase == TACTICAL:
            for side, commander in enumerate(commanders):
                if referee.game.may_stack(side):
                    referee.give(commander(known_to(referee.game, seat_of(side)), side))
            referee.give(Initiative())
        elif phase == TIME:
            referee.give(TIME_PHASE)
        else:
            side = referee.game.side_to_play or 0
            referee.give(commanders[side](known_to(referee.game, seat_of(side)), side))
    return referee


def require_positions(game: Game) -> None:
    """Raise a refusal if any unit afloat has no position."""
    if unplaced := [unit.name for unit in game.units if unit.at is None and unit.status == AFLOAT]:
        raise CaptainNeedsPositions(units=unplaced)


def simulate(
    trial: Trial,
    *,
    changed: Trial | None = None,
    games: int | None = None,
    within: float | None = None,
    jobs: int = 1,
    progress: Callable[[int], object] = lambda games: None,
) -> SimulationData:
    """Fight the trial, and any `changed` one on the same seeds, and return the results as the JSON has them.

    With `within`, stop at the first battle after which every interval is within that many points, or else after
    `games`. Refuse if a unit has no position.
    """
    trials = [trial] if changed in (None, trial) else [trial, changed or trial]
    totals = Totals(trial.game.sides, len(trials))
    with _battles(trials, most_games(games, within), jobs) as battles:
        for tallies in battles:
            totals.add(tallies)
            progress(totals.games)
            if within and totals.are_within(within):
                break
    found = simulation_data(changed or trial, totals.versions[-1])
    if changed:
        found["unchanged"] = simulation_data(trial, totals.versions[0])
        found["difference"] = {side: totals.difference(side) for side in totals.sides}
        found["difference_intervals"] = {side: list(map(tidy, totals.interval(side))) for side in totals.sides}
    if within:
        found["within"], found["within_reached"] = within, totals.are_within(within)
    return found


def most_games(games: int | None, within: float | None) -> int:
    """Return how many battles a simulation may take. `within` has no limit but one that is given."""
    return games or (MOST_GAMES if within else USUAL_GAMES)


@contextmanager
def _battles(trials: Sequence[Trial], games: int, jobs: int) -> Iterator[Iterator[list[Tally]]]:
    """Give an iterator of the battles in their order, each with a tally for every trial."""
    for trial in trials:
        require_positions(trial.game)
    if min(jobs, games) == 1:
        yield map(partial(_fight_each, trials), range(1, games + 1))
        return
    warm_up()
    stored = [(store_game(trial.game), trial[1:]) for trial in trials]
    with in_processes(partial(_job_from_stored, stored), games, min(jobs, games)) as battles:
        yield battles


def _job_from_stored(stored: list[tuple[Stored, Any]]) -> Callable[[int], list[Tally]]:
    return partial(_fight_each, [Trial(load_game(game), *rest) for game, rest in stored])


def _fight_each(trials: Sequence[Trial], number: int) -> list[Tally]:
    return [Tally().count(fight(trial, number)) for trial in trials]


def simulation_data(trial: Trial, tally: Tally) -> SimulationData:
    """Return a simulation's results as its JSON has them."""
    game, games = trial.game, tally.games
    lengths = sorted(tally.turns.items())
    counts = {str(turn): count for turn, count in lengths}

    def quantile(share: float) -> int | None:
        """Return the turn by which that share of the battles had ended, or None if no length was counted."""
        passed, wanted = accumulate(count for _, count in lengths), share * tally.turns.total()
        return next((turn for (turn, _), seen in zip(lengths, passed, strict=True) if seen >= wanted), None)

    return {
        "games": games,
        "wins": {side: tally.results[side] for side in game.sides},
        "draws": tally.results[DRAW],
        "unfinished": tally.results[UNFINISHED],
        "intervals": {side: [tidy(end) for end in wilson_interval(tally.results[side], games)] for side in game.sides},
        "seed": trial.seed,
        "max_turns": trial.max_turns,
        "captain": trial.captain,
        "turns": {"p10": quantile(0.1), "median": quantile(0.5), "p90": quantile(0.9), "counts": counts},
        "ships": [
            {
                "name": unit.name,
                "side": game.sides[unit.side],
                "survival": tidy(tally.survived[unit.name] / games),
                "withdrawn": tidy(tally.withdrew[unit.name] / games),
                "damage_dealt": tidy(tally.dealt[unit.name] / games),
                "accidents": tally.accidents[unit.name],
            }
            for unit in game.units
        ],
    }
