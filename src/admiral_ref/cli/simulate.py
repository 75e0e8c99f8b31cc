"""`simulate`: many battles between computer captains."""

import os
from functools import partial
from typing import Annotated

import typer

from admiral_ref.captain.simulation import Tally, Trial, fight, run_battles, simulation_data
from admiral_ref.cli.options import Captain, Misuse, Save, ScenarioName, Seed
from admiral_ref.cli.output import Output, progress_bar
from admiral_ref.files.definitions.library import sources_in_force
from admiral_ref.files.definitions.scenario import load_scenario
from admiral_ref.files.writer import check_destination
from admiral_ref.messages.replies import BattleSaved
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.terminal.simulation import simulation_blocks


def simulate_command(
    out: Output,
    given: Sources,
    scenario: ScenarioName,
    games: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="How many battles.")] = 200,
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=60, metavar="N", help="How many processes. Default: one per core.")
    ] = None,
    max_turns: Annotated[
        int, typer.Option(min=1, metavar="N", help="Stop a battle after this turn, and count it apart.")
    ] = 60,
    captain: Captain = "quick",
    save: Save = None,
    game: Annotated[int, typer.Option(min=1, metavar="N", help="Which battle --save keeps.")] = 1,
) -> None:
    """Fight a scenario many times between computer captains, to see whether it is fair."""
    if game > games:
        raise Misuse("too_few_games", "--game", games=games)
    if save:
        check_destination(save, "game", "nothing")
    read = load_scenario(scenario, given)
    trial, tally = Trial(read.game, read.roll_admirals, fresh_seed(seed, size=3), max_turns, captain), Tally()
    with (
        run_battles(trial, games, jobs or _count_usable_cores()) as tallies,
        progress_bar(out, out.voice("simulate.progress"), games) as advance,
    ):
        for part in tallies:
            tally.add(part)
            advance(tally.games)
    if save:
        fight(trial, game).save_as(save)
    found = simulation_data(trial, tally)
    out.result(found, partial(simulation_blocks, name=read.text("name", out.voice.language), found=found))
    out.tell(sources_in_force(read.game.rules, read.game.sources))
    if save:
        out.tell([BattleSaved(number=game, file=str(save))])


def _count_usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    # Windows cannot wait on more than 61 processes.
    return min(60, len(allowed(0)) if allowed else os.cpu_count() or 1)
