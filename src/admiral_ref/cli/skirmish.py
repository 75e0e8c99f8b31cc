"""`skirmish`: an invented scenario with two fleets of equal points."""

from pathlib import Path
from typing import Annotated

import typer

from admiral_ref.analysis.skirmish import invent_skirmish, navy_named, skirmish_data
from admiral_ref.cli.options import Out
from admiral_ref.cli.output import Output
from admiral_ref.files.definitions.library import library_for, sources_in_force
from admiral_ref.files.definitions.skirmish_file import is_untouched_skirmish, skirmish_text
from admiral_ref.files.writer import unused_name
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.terminal.skirmish import skirmish_fleet_blocks, skirmish_texts


def skirmish_command(
    out: Output,
    given: Sources,
    navy: Annotated[
        str, typer.Argument(metavar="NAVY", help="A navy's name, the start of it, or it, uk, de, fr, us or jp.")
    ],
    enemy: Annotated[str, typer.Argument(metavar="NAVY", help="The enemy, which may be the same navy.")],
    points: Annotated[int, typer.Option(metavar="N", help="What each fleet is worth, within 5%.")] = 150,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Repeat a skirmish. Without it, one is drawn and shown.")
    ] = None,
    output: Out = None,
) -> None:
    """Invent a scenario with two fleets of equal points, by default in skirmish-N.yaml."""
    library = library_for(given)
    skirmish = invent_skirmish(library, (navy_named(navy), navy_named(enemy)), points, fresh_seed(seed, size=3))
    path = output or unused_name(Path(), "skirmish-", ".yaml")
    found = skirmish_data(skirmish, str(path))
    text = skirmish_text(skirmish_texts(found, skirmish.set_up["turns"]), library.sources, skirmish.set_up)
    out.write_file(path, text, "scenario", "its kind" if is_untouched_skirmish(path) else "empty", found)
    out.show(skirmish_fleet_blocks(out.voice, found))
    out.tell(sources_in_force(library.rules, library.sources)[1:])
