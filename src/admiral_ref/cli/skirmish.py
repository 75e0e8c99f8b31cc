"""`skirmish`: an invented scenario with two fleets of equal points."""

from pathlib import Path
from typing import Annotated

import typer

from admiral_ref.analysis.skirmish import invent_skirmish, navy_named, skirmish_data
from admiral_ref.cli.options import Out
from admiral_ref.cli.output import Output
from admiral_ref.desk.opening import EarlierBattle
from admiral_ref.files.definitions.catalogue import Ship
from admiral_ref.files.definitions.library import Library, combine_sources, given_sources, library_for, sources_in_force
from admiral_ref.files.definitions.owned import holds_cards, models_listed, models_with_cards
from admiral_ref.files.definitions.skirmish_file import is_untouched_skirmish, skirmish_text
from admiral_ref.files.writer import unused_name
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.blocks import Line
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
    own: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw only on these models: a list of names, or a file of cards."),
    ] = None,
    after: Annotated[
        Path | None,
        typer.Option(metavar="GAME", help="Draw on that saved game's survivors first, and on no ship that was lost."),
    ] = None,
    output: Out = None,
) -> None:
    """Invent a scenario with two fleets of equal points, by default in skirmish-N.yaml."""
    navies = navy_named(navy), navy_named(enemy)
    library, owned = _with_models(given, own) if own else (library_for(given), None)
    campaign = EarlierBattle(after).campaign() if after else None
    skirmish = invent_skirmish(library, navies, points, fresh_seed(seed, size=3), owned, campaign)
    path = output or unused_name(Path(), "skirmish-", ".yaml")
    found = skirmish_data(skirmish, str(path))
    text = skirmish_text(skirmish_texts(found, skirmish.set_up["turns"]), library.sources, skirmish.set_up)
    out.write_file(path, text, "scenario", "its kind" if is_untouched_skirmish(path) else "empty", found)
    out.show(skirmish_fleet_blocks(out.voice, found))
    out.tell(sources_in_force(library.rules, library.sources)[1:])
    if after:
        out.show([Line(out.voice("skirmish.after", game=str(after)))])


def _with_models(given: Sources, path: Path) -> tuple[Library, list[Ship]]:
    """Return the library, and the models that a file names. If it holds cards, they are in force too."""
    if not holds_cards(path):
        library = library_for(given)
        return library, models_listed(path, library.catalogue)
    library = library_for(combine_sources(given, given_sources(None, [path])))
    return library, models_with_cards(path, library.catalogue)
