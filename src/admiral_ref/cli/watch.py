"""`watch`: a second screen that follows a game. It only reads."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import typer
from rich.console import RenderableType
from rich.live import Live

from admiral_ref.analysis.standing import overview, state_data
from admiral_ref.cli.games import open_desk
from admiral_ref.cli.options import GameFile
from admiral_ref.cli.output import Output
from admiral_ref.desk.desk import Desk
from admiral_ref.rules.model.seats import ONLOOKER
from admiral_ref.views.terminal.watch import players_screen

_POLL_SECONDS = 0.2
_PIPED_SIZE = (120, 40)
Once = Annotated[bool, typer.Option("--once", help="Draw the screen once, and leave.")]


def watch_command(out: Output, game: GameFile, once: Once = False) -> None:
    """Show the players both fleets, the map and the last rulings as the game goes on. Ctrl-C leaves."""
    with suppress(KeyboardInterrupt):
        desk, console = open_desk(out, game), out.console

        def draw_screen() -> RenderableType:
            width, height = console.size if console.is_terminal else _PIPED_SIZE
            view = desk.view(ONLOOKER)
            return players_screen(out.voice, overview(view.game), view.log(height), width, height)

        if console.is_terminal and not (once or out.as_json):
            with Live(console=console, screen=True, auto_refresh=False) as live:
                for _ in _each_change(out, desk):
                    live.update(draw_screen(), refresh=True)
        for _ in [None] if once else _each_change(out, desk):
            if out.as_json:
                out.json(state_data(desk.view(ONLOOKER).game), indent=None)
            else:
                console.print(draw_screen())


def _each_change(out: Output, desk: Desk) -> Iterator[None]:
    """Yield at once, and then whenever the game or the window has changed."""
    size = None
    while True:
        if desk.catch_up() or size != out.console.size:
            size = out.console.size
            yield
        time.sleep(_POLL_SECONDS)
