"""`serve`: a game on the players' phones, with no prompt."""

import sys
from collections import deque
from contextlib import suppress
from time import sleep
from typing import Annotated

import typer

from admiral_ref.cli.options import Captain, Earlier, Json, Lang, Repair, Rules, Save, Seed, Ships
from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import NoReader, open_reader
from admiral_ref.cli.starting import Computer, Host, Models, NewLinks, Port, StartOptions, Tape, start_or_resume
from admiral_ref.files.definitions.library import given_sources
from admiral_ref.rules.facts.turn import NoSides
from admiral_ref.rules.model.seats import ONLOOKER
from admiral_ref.views.blocks import Block, Line

_MOST_UNSHOWN = 200


def serve_command(
    source: Annotated[str, typer.Argument(metavar="SCENARIO or GAME", help="What to start or resume.")],
    save: Save = None,
    host: Host = None,
    port: Port = None,
    new_links: NewLinks = False,
    computer: Computer = None,
    captain: Captain = "best",
    models: Models = False,
    tape: Tape = None,
    after: Earlier = None,
    repair: Repair = None,
    seed: Seed = None,
    rules: Rules = None,
    ships: Ships = None,
    lang: Lang = None,
    as_json: Json = False,
) -> None:
    """Let each player use their own phone, over the local network. Ctrl-C stops it."""
    from admiral_ref.cli.serving import ListenOptions, serving

    with Output(lang, as_json) as out, suppress(KeyboardInterrupt, EOFError):
        reader = open_reader(out) if sys.stdin.isatty() and sys.stdout.isatty() and not as_json else NoReader(out)
        start = StartOptions(source, save, computer, captain, models, tape, after, repair, seed)
        desk, is_new = start_or_resume(out, reader, start, given_sources(rules, ships or ()))
        if len(desk.view(ONLOOKER).game.sides) < 2:
            raise NoSides()
        # This thread prints, so that a full pipe or a paused terminal cannot hold up the game.
        news: deque[list[Block]] = deque(maxlen=_MOST_UNSHOWN)
        with serving(out, desk, ListenOptions(host, port, new_links or is_new), news.append):
            out.show([Line(out.voice("serve.stop"), "dim")])
            while True:
                sys.stdout.flush()
                sleep(0.1)
                while news:
                    blocks = news.popleft()
                    out.warn(each for each in blocks if as_json and isinstance(each, Line) and each.style == "red")
                    out.show(blocks)
