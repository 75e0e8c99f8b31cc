"""Whole battles between computer captains, and what they add up to."""

from __future__ import annotations

import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields
from functools import partial
from itertools import accumulate
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.analysis.battle_summary import damage_dealt
from admiral_ref.captain.command import next_order
from admiral_ref.captain.levels import LEVELS
from admiral_ref.files.saves.schema import load_game, store_game
from admiral_ref.files.saves.seal import Stored
from admiral_ref.messages.replies import CaptainNeedsPositions
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.facts.words import AFLOAT, DRAW, OVER, TACTICAL, TIME, WITHDRAWN, LevelName
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.geometry import warm_up
from admiral_ref.rules.model.plane import tidy
from admiral_ref.rules.model.seats import Known, known_to, seat_of
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import TIME_PHASE, Initiative, Order
from admiral_ref.rules.turn.setup import open_game

if TYPE_CHECKING:
    from multiprocessing.pool import IMapIterator

    from admiral_ref.json_shapes import SimulationData

UNFINISHED = ""
_Z_95 = 1.959964
Commander = Callable[[Known, int], Order]


class Trial(NamedTuple):
    """A scenario to fight many times, with the settings of its battles."""

    game: Game
    roll_admirals: tuple[str, ...]
    seed: int
    max_turns: int
    captain: LevelName = "quick"


@dataclass
class Tally:
    """The totals of many battles. They are whole numbers, so the order in which battles finish cannot change them."""

    results: Counter[str] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    survived: Counter[str] = field(default_factory=Counter)
    withdrew: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    accidents: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.results.total()

    def add(self, other: Tally) -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))

    def count(self, referee: Referee) -> None:
        """Add one battle's results to the totals."""
        game = referee.game
        self.results[game.winner or UNFINISHED] += 1
        if game.winner is not None:
            self.turns[game.turn] += 1
        self.survived.update(unit.name for unit in game.units if unit.status in (AFLOAT, WITHDRAWN))
        self.withdrew.update(unit.name for unit in game.units if unit.status == WITHDRAWN)
        lines = [entry.facts for entry in referee.history.entries]
        self.dealt.update(damage_dealt(game, lines))
        self.accidents.update({each.unit for facts in lines for each in facts if isinstance(each, Hazard)})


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


@contextmanager
def run_battles(trial: Trial, games: int, jobs: int) -> Iterator[Iterator[Tally]]:
    """Start the battles in `jobs` processes, and give an iterator of their tallies, a few battles in each."""
    require_positions(trial.game)
    size = max(1, min(10, games // (8 * jobs)))
    shares = (range(first, min(first + size, games + 1)) for first in range(1, games + 1, size))
    if min(jobs, games) == 1:
        yield (_fight_and_tally(trial, share) for share in shares)
        return
    from multiprocessing import Pool

    warm_up()
    with _ignoring_ctrl_c():
        pool = Pool(min(jobs, games), _start_worker, (store_game(trial.game), *trial[1:]))
    with pool:
        yield _poll_results(pool.imap_unordered(_fight_in_worker, shares))


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ignore Ctrl-C for a while. Workers inherit this, and would otherwise die with a traceback while importing."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    _ignore_ctrl_c_on_windows(True)
    try:
        yield
    finally:
        _ignore_ctrl_c_on_windows(False)
        signal.signal(signal.SIGINT, before)


def _ignore_ctrl_c_on_windows(ignore: bool) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, ignore)


def _poll_results(results: IMapIterator[Tally]) -> Iterator[Tally]:
    """Yield the results by short waits, since on Windows Ctrl-C does not end a wait that has no time limit."""
    from multiprocessing import TimeoutError

    with suppress(StopIteration):
        while True:
            with suppress(TimeoutError):
                yield results.next(0.2)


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


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% confidence interval of a share of wins. Unlike the usual one, it holds near 0 and 1."""
    share, spread = wins / games, _Z_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = _Z_95 * sqrt(share * (1 - share) / games + spread / (4 * games)) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)


def _fight_and_tally(trial: Trial, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        tally.count(fight(trial, number))
    return tally


_trial_of_this_worker: list[Trial] = []


def _start_worker(game: Stored, roll_admirals: tuple[str, ...], seed: int, max_turns: int, captain: LevelName) -> None:
    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _trial_of_this_worker.append(Trial(load_game(game), roll_admirals, seed, max_turns, captain))


def _fight_in_worker(numbers: range) -> Tally:
    return _fight_and_tally(_trial_of_this_worker[0], numbers)
