"""`simulate`: many battles between computer captains."""

import os
from functools import partial
from typing import Annotated

import typer

from admiral_ref.captain.simulation import MOST_GAMES, MOST_JOBS, Trial, fight, most_games, simulate
from admiral_ref.captain.what_if import starting_point, with_changes
from admiral_ref.cli.options import Captain, Misuse, Save, Seed, option_parser
from admiral_ref.cli.output import Output, progress_bar
from admiral_ref.files.definitions.library import sources_in_force
from admiral_ref.files.writer import check_destination
from admiral_ref.messages.replies import BattleSaved
from admiral_ref.orders import numbers
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.terminal.simulation import simulation_blocks


def _read_points(text: str) -> float:
    return numbers.positive(text.removesuffix("%"))


def simulate_command(
    out: Output,
    given: Sources,
    scenario: Annotated[
        str,
        typer.Argument(
            metavar="SCENARIO or GAME", help="A bundled scenario's name, a scenario's file, or a saved game."
        ),
    ],
    games: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_GAMES, metavar="N", help="How many battles: 200, or with --within the most."),
    ] = None,
    change: Annotated[
        list[str] | None,
        typer.Option(metavar="ORDER", help="Give this order first, and compare the wins. May be repeated."),
    ] = None,
    within: Annotated[
        float | None,
        typer.Option(
            parser=option_parser(_read_points),
            metavar="POINTS",
            help="Stop once every interval is within so many points.",
        ),
    ] = None,
    seed: Seed = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MOST_JOBS, metavar="N", help="How many processes. Default: one per core.")
    ] = None,
    max_turns: Annotated[
        int, typer.Option(min=1, metavar="N", help="Stop a battle after this turn, and count it apart.")
    ] = 60,
    captain: Captain = "quick",
    save: Save = None,
    game: Annotated[int, typer.Option(min=1, metavar="N", help="Which battle --save keeps.")] = 1,
) -> None:
    """Fight a scenario, or on from a saved game, many times between computer captains, to see who wins."""
    if game > (most := most_games(games, within)):
        raise Misuse("too_few_games", "--game", games=most)
    if save:
        check_destination(save, "game", "nothing")
    start = starting_point(scenario, given, out.voice.language)
    trial = Trial(start.game, start.roll_admirals, fresh_seed(seed, size=3), max_turns, captain)
    changed, rulings = with_changes(trial, change, given) if change else (None, [])
    jobs = jobs or _count_usable_cores()
    with progress_bar(out, out.voice("simulate.progress"), None if within else most) as advance:
        found = simulate(trial, changed=changed, games=games, within=within, jobs=jobs, progress=advance)
    if save:
        fight(changed or trial, game).save_as(save)
    out.result(found, partial(simulation_blocks, name=out.voice.title(start.title), found=found, changes=rulings))
    out.tell([*start.notices, *sources_in_force(trial.game.rules, trial.game.sources)])
    if save:
        out.tell([BattleSaved(number=game, file=str(save))])


def _count_usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(MOST_JOBS, len(allowed(0)) if allowed else os.cpu_count() or 1)
