"""`play`: a game at the prompt, with the phones beside it if they are wanted."""

from contextlib import ExitStack
from typing import Annotated

import typer

from admiral_ref.cli.options import Captain, Earlier, Lang, Misuse, Repair, Rules, Save, Seed, Ships
from admiral_ref.cli.output import Output
from admiral_ref.cli.prompt import Prompt
from admiral_ref.cli.readers import open_reader
from admiral_ref.cli.starting import Computer, Host, Models, NewLinks, Port, StartOptions, Tape, start_or_resume
from admiral_ref.files.definitions.library import given_sources


def play_command(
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
    rules: Rules = None,
    ships: Ships = None,
    lang: Lang = None,
) -> None:
    """Referee a game at the prompt. Every order is saved as it is given."""
    if not serve and (host is not None or port is not None or new_links):
        raise Misuse("needs", "--host, --port, --new-links", other="--serve")
    with Output(lang) as out, ExitStack() as server:
        reader = open_reader(out)
        try:
            start = StartOptions(source, save, computer, captain, models, tape, after, repair, seed)
            desk, is_new = start_or_resume(out, reader, start, given_sources(rules, ships or ()))
        except (EOFError, KeyboardInterrupt):
            reader.stop_the_paste()
            return

        def open_to_the_phones() -> None:
            from admiral_ref.cli.serving import ListenOptions, serving

            server.enter_context(serving(out, desk, ListenOptions(host, port, new_links or is_new), reader.interject))

        Prompt(out, desk, reader).run(open_to_the_phones if serve else None)
