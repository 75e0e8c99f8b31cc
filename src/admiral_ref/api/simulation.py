"""`simulate` as a function."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from admiral_ref.api.arguments import FileOrMapping, Ships, one_or_more, sources_of, within_bounds
from admiral_ref.api.errors import public_errors
from admiral_ref.captain import simulation
from admiral_ref.captain.simulation import MOST_GAMES, MOST_JOBS, Trial, fight, most_games
from admiral_ref.captain.what_if import require_sources_used, starting_point, with_changes
from admiral_ref.files.writer import check_destination
from admiral_ref.json_shapes import SimulationData
from admiral_ref.orders import numbers
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.language import BadCell
from admiral_ref.rules.facts.words import LevelName


def simulate(
    scenario: str | Path,
    *,
    games: int | None = None,
    change: str | Sequence[str] = (),
    within: float | None = None,
    seed: int | None = None,
    jobs: int = 1,
    max_turns: int = 60,
    captain: LevelName = "quick",
    save: str | Path | None = None,
    game: int = 1,
    rules: FileOrMapping | None = None,
    ships: Ships = (),
) -> SimulationData:
    """Fight a scenario, or on from a saved game, many times, and return what `admiral simulate --json` prints.

    Raise `Refused` for bad input or a change that cannot be made, and `FileError` for a file that cannot be used.
    """
    with public_errors():
        games = None if games is None else within_bounds("games", games, 1, MOST_GAMES)
        within = None if within is None else numbers.positive(numbers.write_number(within))
        jobs, game = (
            within_bounds("jobs", jobs, 1, MOST_JOBS),
            within_bounds("game", game, 1, most_games(games, within)),
        )
        max_turns = within_bounds("max_turns", max_turns, 1, MOST_GAMES)
        if captain not in get_args(LevelName):
            raise BadCell(column="captain", text=str(captain), choices=get_args(LevelName))
        if save is not None:
            check_destination(Path(save), "game", "nothing")
        given = sources_of(rules, ships)
        start = starting_point(str(scenario), given)
        trial = Trial(start.game, start.roll_admirals, fresh_seed(seed, size=3), max_turns, captain)
        changed, rulings = with_changes(trial, orders, given) if (orders := one_or_more(change)) else (None, [])
        require_sources_used(start, given, rulings)
        found = simulation.simulate(trial, changed=changed, games=games, within=within, jobs=jobs)
        if save is not None:
            fight(changed or trial, game).save_as(Path(save))
    return found
