"""Scripts and saved games, from the shell."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from admiral_ref.analysis.standing import overview, state_data
from admiral_ref.cli.options import Captain, Earlier, GameFile, Misuse, NoRoll, Out, Repair, Save, ScenarioName, Seed
from admiral_ref.cli.output import REFUSED, Output
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.opening import EarlierBattle
from admiral_ref.desk.queries import log_data
from admiral_ref.desk.reply import Reply
from admiral_ref.desk.script import PlayedLine, play_script, read_script
from admiral_ref.files.io.text import LARGEST_SCRIPT, read_stream
from admiral_ref.files.writer import check_destination
from admiral_ref.messages.replies import Saving
from admiral_ref.orders.requests import Open
from admiral_ref.orders.steps import all_units
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.views import log
from admiral_ref.views.blocks import Line, harmless
from admiral_ref.views.rulings import refusal_lines, ruling_lines
from admiral_ref.views.status import headline

if TYPE_CHECKING:
    from admiral_ref.json_shapes import EntryData, VerifyData


def open_desk(out: Output, path: Path, desk: Desk | None = None) -> Desk:
    """Resume a saved game at this desk or a new one, warn of any notices about its file, and return the desk."""
    desk = desk or Desk(Sources())
    out.follow(desk)
    out.warn(ruling_lines(out.voice, desk.resume(path)))
    return desk


def earlier_battle(after: Path | None, repair: int | None) -> EarlierBattle | None:
    """Return the battle that `--after` and `--repair` describe, or None without `--after`. Refuse `--repair` alone."""
    if repair is not None and after is None:
        raise Misuse("needs", "--repair", other="--after")
    return EarlierBattle(after, repair or 0) if after else None


def run_command(
    out: Output,
    given: Sources,
    script: Annotated[str, typer.Argument(help="A file of orders, or - for standard input.")],
    save: Save = None,
    seed: Seed = None,
    keep_going: Annotated[bool, typer.Option("--keep-going", help="Go on after a refusal.")] = False,
    no_roll: NoRoll = False,
    captain: Captain = "best",
) -> None:
    """Play a script of orders, and print every ruling."""
    if save:
        check_destination(save, "game", "nothing")
    name, folder = ("<stdin>", Path()) if script == "-" else (script, Path(script).parent)
    text = read_stream(sys.stdin.buffer, name, LARGEST_SCRIPT) if script == "-" else read_script(Path(script))
    name_the_file = None if save is None else lambda _: save
    desk = Desk(given, seed=seed, roll=not no_roll, folder=folder, save=name_the_file, captain=captain)
    out.follow(desk)
    entries, refused = [], False
    for played in play_script(desk, text, name, keep_going=keep_going):
        refused = refused or isinstance(played.result, Refusal)
        out.show([Line(f"> {played.text}", "dim")])
        _print_played(out, played, f"{name}:{played.number}")
        if out.as_json:
            entries.append(played.data())
    game = desk.view(REFEREE).game
    out.result(
        {"orders": entries, "state": state_data(game)},
        lambda voice: [Line(headline(voice, overview(game)), "bold")] if game.sides else [],
    )
    raise typer.Exit(REFUSED if refused else 0)


def new_command(
    out: Output,
    given: Sources,
    scenario: ScenarioName,
    game: Annotated[Path, typer.Argument(metavar="GAME", help="The file to create. It must not exist.")],
    after: Earlier = None,
    repair: Repair = None,
    seed: Seed = None,
) -> None:
    """Create a saved game from a scenario."""
    desk = Desk(given, seed=seed, save=lambda _: game, after=earlier_battle(after, repair))
    reply = desk.give(REFEREE, Open(scenario, None))
    out.result(state_data(desk.view(REFEREE).game), reply.blocks)
    out.tell([Saving(file=str(game))])


def do_command(
    out: Output,
    given: Sources,
    game: GameFile,
    order: Annotated[list[str], typer.Argument(metavar="ORDER", help="One order or question, with or without quotes.")],
    no_roll: NoRoll = False,
    captain: Captain = "best",
) -> None:
    """Give one order to a saved game."""
    desk = open_desk(out, game, Desk(given, roll=not no_roll, captain=captain))
    try:
        result: Reply | Refusal = desk.give(REFEREE, " ".join(order))
    except Refusal as refusal:
        result = refusal
    played = PlayedLine(result.line if isinstance(result, Reply) else None, "", result)
    _print_played(out, played, "")
    if out.as_json:
        entry: EntryData = {**played.data(), "state": state_data(desk.view(REFEREE).game)}
        out.json(entry)
    raise typer.Exit(REFUSED if isinstance(result, Refusal) else 0)


def status_command(
    out: Output,
    game: GameFile,
    unit: Annotated[list[str] | None, typer.Argument(metavar="[UNIT]", help="Show this unit in full.")] = None,
) -> None:
    """Show the state of a saved game."""
    _print_answer(out, game, " ".join(["status", *(unit or ())]))


def log_command(
    out: Output,
    game: GameFile,
    unit: Annotated[list[str] | None, typer.Argument(metavar="[UNIT]", help="Only this unit's lines.")] = None,
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the last N lines.")] = None,
    full: Annotated[bool, typer.Option("--full", help="With each line's whole ruling.")] = False,
) -> None:
    """List a game's orders, numbered for `fix`."""
    view = open_desk(out, game).view(REFEREE)
    lines = view.log(last, all_units(view.game).one(" ".join(unit)) if unit else None)
    names = tuple(each.name for each in view.game.units)
    wording = log.full_log_blocks if full else partial(log.log_blocks, names=names)
    out.result(log_data(lines) if out.as_json else None, partial(wording, lines=lines))


def map_command(out: Output, game: GameFile, output: Out = None) -> None:
    """Plot the table in the terminal, or with -o write it as SVG."""
    if output is None:
        _print_answer(out, game, "map")
        return
    from admiral_ref.views.pages.documents import position_svg

    standing = overview(open_desk(out, game).view(REFEREE).game)
    out.write_file(output, position_svg(out.voice, standing), "chart")
    if not standing.game.has_positions:
        out.show([Line(out.voice("map.no_positions"), "yellow")])


def export_command(
    out: Output,
    game: GameFile,
    output: Out = None,
    scenario: Annotated[bool, typer.Option("--scenario", help="Write the set-up as a scenario instead.")] = False,
) -> None:
    """Write a game as a script with every die. It holds the secret decks too."""
    desk = open_desk(out, game)
    text = desk.export_set_up(game.stem) if scenario else desk.export()
    if output:
        out.write_file(output, text, "scenario" if scenario else "script")
    elif out.as_json:
        out.json({"lines": text.rstrip("\n").split("\n")})
    else:
        # In UTF-8 whatever the console uses, so that no name is changed on its way to a file.
        sys.stdout.buffer.write((harmless(text) if sys.stdout.isatty() else text).encode("utf-8", "replace"))


def verify_command(out: Output, game: GameFile) -> None:
    """Rule a saved game afresh, and list what comes out differently."""
    desk = open_desk(out, game)
    mismatches, lines = desk.verify(), desk.view(REFEREE).line_count
    found: VerifyData = {"ok": not mismatches, "lines": lines, "differences": log.mismatch_data(mismatches)}
    out.result(found, partial(log.mismatch_blocks, mismatches=mismatches, lines=lines))
    raise typer.Exit(REFUSED if mismatches else 0)


def _print_answer(out: Output, game: Path, question: str) -> None:
    """Put a query to a saved game, and print the answer."""
    reply = open_desk(out, game).give(REFEREE, question)
    out.result(reply.data, reply.blocks)


def _print_played(out: Output, played: PlayedLine, place: str) -> None:
    """Print a line's ruling, unless the output is JSON, or warn of its refusal with `place` before it."""
    if isinstance(played.result, Refusal):
        out.warn(refusal_lines(out.voice, played.result, place))
    elif not out.as_json:
        out.show(played.result.screen(out.voice))
