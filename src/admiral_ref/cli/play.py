"""`play` and `serve`: a game at the prompt, on the players' phones, or on both."""

import sys
from collections import deque
from contextlib import ExitStack, suppress
from time import sleep
from typing import Annotated

import typer

from admiral_ref.cli.options import Captain, Earlier, Misuse, Repair, Save, Seed
from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import NoReader, open_reader
from admiral_ref.cli.starting import StartOptions, mention_setup_once, start_or_resume
from admiral_ref.rules.facts.turn import NoSides
from admiral_ref.rules.model.seats import ONLOOKER
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.blocks import Block, Line

_MOST_UNSHOWN = 200

Computer = Annotated[str | None, typer.Option("--computer", metavar="SIDE", help="Let the computer command this side.")]
Models = Annotated[bool, typer.Option("--models", help="Models on a table, with measured positions.")]
Tape = Annotated[
    bool | None,
    typer.Option("--tape/--positions", help="Models on the tape, or no models and exact positions. Default: ask."),
]
Host = Annotated[
    str | None, typer.Option("--host", metavar="ADDRESS", help="For the phones: listen here only. Default: everywhere.")
]
Port = Annotated[
    int | None,
    typer.Option("--port", min=0, max=65535, metavar="N", help="For the phones: the port, or 0 for any free one."),
]
NewLinks = Annotated[bool, typer.Option("--new-links", help="For the phones: end the old links, and make new ones.")]


def play_command(
    out: Output,
    given: Sources,
    source: Annotated[
        str | None,
        typer.Argument(metavar="[SCENARIO or GAME]", help="What to start or resume. Without it, you are asked."),
    ] = None,
    save: Save = None,
    computer: Computer = None,
    captain: Captain = "best",
    models: Models = False,
    tape: Tape = None,
    after: Earlier = None,
    repair: Repair = None,
    serve: Annotated[bool, typer.Option("--serve", help="Let the players use their phones too.")] = False,
    host: Host = None,
    port: Port = None,
    new_links: NewLinks = False,
    seed: Seed = None,
) -> None:
    """Referee a game at the prompt. Every order is saved as it is given."""
    from admiral_ref.cli.prompt import Prompt

    if not serve and (host is not None or port is not None or new_links):
        raise Misuse("needs", "--host, --port, --new-links", other="--serve")
    with ExitStack() as server:
        reader = open_reader(out)
        try:
            start = StartOptions(source, save, computer, captain, models, tape, after, repair, seed)
            desk, is_new = start_or_resume(out, reader, start, given)
        except (EOFError, KeyboardInterrupt):
            reader.stop_the_paste()
            return
        mention_setup_once(out, desk)

        prompt = Prompt(out, desk, reader)

        def open_to_the_phones() -> None:
            from admiral_ref.cli.serving import serving

            prompt.show_links = server.enter_context(
                serving(out, desk, host, port, new_links or is_new, reader.interject)
            )

        prompt.run(open_to_the_phones if serve else None)


def serve_command(
    out: Output,
    given: Sources,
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
) -> None:
    """Let each player use their own phone, over the local network. Ctrl-C stops it."""
    from admiral_ref.cli.serving import serving

    with suppress(KeyboardInterrupt, EOFError):
        reader = open_reader(out) if sys.stdin.isatty() and sys.stdout.isatty() and not out.as_json else NoReader(out)
        start = StartOptions(source, save, computer, captain, models, tape, after, repair, seed)
        desk, is_new = start_or_resume(out, reader, start, given)
        if len(desk.view(ONLOOKER).game.sides) < 2:
            raise NoSides()
        # This thread prints, so that a full pipe or a paused terminal cannot hold up the game.
        news: deque[list[Block]] = deque(maxlen=_MOST_UNSHOWN)
        with serving(out, desk, host, port, new_links or is_new, news.append):
            out.show([Line(out.voice("serve.stop"), "dim")])
            while True:
                sys.stdout.flush()
                sleep(0.1)
                while news:
                    blocks = news.popleft()
                    out.warn(each for each in blocks if out.as_json and isinstance(each, Line) and each.style == "red")
                    out.show(blocks)
