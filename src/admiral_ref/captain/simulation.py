"""Whole battles between computer captains, and what they add up to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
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
from admiral_ref.referee.foresight import require_dice
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.words import AFLOAT, DRAW, OVER, TACTICAL, TIME, LevelName
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.geometry import warm_up
from admiral_ref.rules.model.plane import tidy
from admiral_ref.rules.model.seats import Known, known_to, seat_of
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import TIME_PHASE, Initiative, Order
from admiral_ref.rules.turn.setup import Opening, open_game

if TYPE_CHECKING:
    from admiral_ref.json_shapes import SimulationData

USUAL_GAMES, MOST_GAMES = 200, 10**9
MOST_JOBS = 60  # Windows cannot wait on more than 61 processes
_TURNS_REMEMBERED = 2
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
    referee = Referee(_opening(trial, number))

    def give(order: Order) -> Game:
        referee.give(order)
        return referee.game

    _play_out(trial, referee.game, give, commanders)
    return referee


def _tally_of(trial: Trial, number: int) -> Tally:
    """Play the battle as `fight` does, and return its tally. It is quicker, as it keeps no history."""
    game, lines = _opening(trial, number).game, []

    def give(order: Order) -> Game:
        nonlocal game
        decision = require_dice(decide(game, order, brief=True))
        game = decision.game
        lines.append(decision.facts)
        return game

    _play_out(trial, game, give)
    return Tally().add_battle(game, lines)


def _opening(trial: Trial, number: int) -> Opening:
    return require_dice(
        open_game(trial.game._replace(seed=(trial.seed << 32) + number), trial.roll_admirals, DiceSource())
    )


def _play_out(trial: Trial, game: Game, give: Callable[[Order], Game], commanders: Sequence[Commander] = ()) -> None:
    """Give the commanders' orders until the battle ends. `give` rules one, and returns the game after it."""

    def captain(game: Known, side: int) -> Order:
        is_early = game.turn < trial.game.turn + _TURNS_REMEMBERED
        return (
            _remembered_order(game, side, trial.captain) if is_early else next_order(game, side, LEVELS[trial.captain])
        )

    commanders = commanders or (captain, captain)
    while (phase := game.phase) != OVER and game.turn <= trial.max_turns:
        if phase == TACTICAL:
            for side, commander in enumerate(commanders):
                if game.may_stack(side):
                    game = give(commander(known_to(game, seat_of(side)), side))
            game = give(Initiative())
        elif phase == TIME:
            game = give(TIME_PHASE)
        else:
            side = game.side_to_play or 0
            game = give(commanders[side](known_to(game, seat_of(side)), side))


@lru_cache(maxsize=1024)
def _remembered_order(game: Known, side: int, captain: LevelName) -> Order:
    """Return the captain's order. Until the dice have told, one battle goes much as the last did."""
    return next_order(game, side, LEVELS[captain])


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
    return [_tally_of(trial, number) for trial in trials]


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
