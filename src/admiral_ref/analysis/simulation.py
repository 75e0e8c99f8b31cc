"""Whole battles between computer captains, and what they add up to."""

import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from math import sqrt
from typing import Any, NamedTuple

from admiral_ref.analysis import captain
from admiral_ref.analysis.record import damage_dealt
from admiral_ref.files.codec import build, plain
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.draft import NeedDie, Supply
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.geometry import warm_up
from admiral_ref.rules.movement import HAZARDS
from admiral_ref.rules.orders import NEXT, TIME_PHASE, Initiative, Order
from admiral_ref.rules.setup import open_game
from admiral_ref.rules.state import AFLOAT, OVER, TACTICAL, TIME, Game, public

UNFINISHED = ""
_Z_95 = 1.959964
Commander = Callable[[Game, int], Order]


class Trial(NamedTuple):
    game: Game
    roll_admirals: tuple[str, ...]
    seed: int
    max_turns: int


@dataclass
class Tally:
    """Whole numbers only, so that the order in which battles finish cannot change the sum."""

    results: Counter[str] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    survived: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    accidents: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.results.total()

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))

    def count(self, referee: Referee) -> None:
        game = referee.game
        mishaps: set[str] = set()
        self.results[game.winner or UNFINISHED] += 1
        if game.winner is not None:
            self.turns[game.turn] += 1
        self.survived.update(unit.name for unit in game.units if unit.status == AFLOAT)
        for entry in referee.history.entries:
            for attacker, hull in damage_dealt(entry.facts):
                self.dealt[attacker] += hull
            mishaps |= {figures["unit"] for code, figures in entry.facts if code in HAZARDS}
        self.accidents.update(mishaps)


def command(game: Game, side: int) -> Order:
    """The captain's next order for its side: its deck, turning its top card, or the move of that ship."""
    if game.phase == TACTICAL:
        return captain.stack_deck(game, side)
    if game.active is None and game.deck_entered[side]:
        return NEXT
    return captain.plan(game, game.active or game.waiting(side)[0]).order


def fight(trial: Trial, number: int, commanders: Sequence[Commander] = (command, command)) -> Referee:
    """Battle `number` of the trial, counting from 1. Its dice depend on the seed and that number alone."""
    opening = open_game(trial.game._replace(seed=(trial.seed << 32) + number), trial.roll_admirals, Supply())
    assert not isinstance(opening, NeedDie)
    referee = Referee(opening)
    while (phase := referee.game.phase) != OVER and referee.game.turn <= trial.max_turns:
        if phase == TACTICAL:
            for side, commander in enumerate(commanders):
                referee.give(commander(public(referee.game), side))
            referee.give(Initiative())
        elif phase == TIME:
            referee.give(TIME_PHASE)
        else:
            side = referee.game.side_to_play or 0
            referee.give(commanders[side](public(referee.game), side))
    return referee


def require_positions(game: Game) -> None:
    if unplaced := [unit.name for unit in game.units if unit.at is None and unit.status == AFLOAT]:
        raise Refusal("range_needed.captain", units=unplaced)


@contextmanager
def battles(trial: Trial, games: int, jobs: int) -> Iterator[Iterator[Tally]]:
    """Tallies of a few battles each, as they finish."""
    require_positions(trial.game)
    size = max(1, min(10, games // (8 * jobs)))
    shares = (range(first, min(first + size, games + 1)) for first in range(1, games + 1, size))
    if min(jobs, games) == 1:
        yield (_fight_all(trial, share) for share in shares)
        return
    from multiprocessing import Pool

    warm_up()
    with Pool(min(jobs, games), _start_worker, (plain(trial),)) as pool:
        yield pool.imap_unordered(_work, shares)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the usual one, it stays honest near 0 and 1."""
    share, spread = wins / games, _Z_95**2 / games
    middle = (share + spread / 2) / (1 + spread)
    half = _Z_95 * sqrt(share * (1 - share) / games + spread / (4 * games)) / (1 + spread)
    return max(0.0, middle - half), min(1.0, middle + half)


def _fight_all(trial: Trial, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        tally.count(fight(trial, number))
    return tally


_trial_of_this_worker: list[Trial] = []


def _start_worker(trial: dict[str, Any]) -> None:
    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _trial_of_this_worker.append(build(Trial, trial))


def _work(numbers: range) -> Tally:
    return _fight_all(_trial_of_this_worker[0], numbers)
