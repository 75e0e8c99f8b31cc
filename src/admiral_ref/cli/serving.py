"""Opening a game to the phones, for `serve` and `play --serve`. Only they import this, and the server with it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from threading import current_thread, main_thread
from typing import TYPE_CHECKING

from admiral_ref.cli.output import Output
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.page import seat_name
from admiral_ref.files.io.faults import BadFile
from admiral_ref.files.saves.links import claiming_links, read_links, write_links
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.model.seats import ONLOOKER
from admiral_ref.server.addresses import addresses, lacks_a_network, listen, url_of
from admiral_ref.server.app import Service
from admiral_ref.server.host import running, staying_awake
from admiral_ref.server.room import SEATS, Room
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.terminal.invitation import invitation_blocks

if TYPE_CHECKING:
    from admiral_ref.json_shapes import ServingData


@contextmanager
def serving(
    out: Output, desk: Desk, host: str | None, port: int | None, new_links: bool, show: Callable[[list[Block]], object]
) -> Iterator[Callable[[], None]]:
    """Serve the game within the block, and yield the function that shows its links again.

    The server's threads call `show` with each ruling that they make.
    """
    assert desk.file is not None

    def show_ruling(line: int, order: str, facts: Sequence[Fact]) -> None:
        if current_thread() is not main_thread():
            echo = [Line(f"{line}> {out.voice.order(order)}", "dim")] if order else []
            show([*echo, *brief_lines(out.voice, facts)])

    def report_error(error: Exception) -> None:
        failed = Line(out.voice("serve.failed", reason=f"{type(error).__name__}: {error}"), "red")
        show([*out.fault_lines(error)] if isinstance(error, BadFile) else [failed])

    with ExitStack() as held:
        is_first = held.enter_context(claiming_links(desk.file))
        links = read_links(desk.file, renew=new_links)
        # A second server must leave the remembered port free, even if the first is at another address.
        wanted = 0 if port is None and not is_first else port
        listener = held.enter_context(listen(host, wanted, links.port))
        port, game = listener.getsockname()[1], desk.view(ONLOOKER).game
        if is_first:
            write_links(desk.file, links._replace(port=port))
        url, *others = (url_of(each, port) for each in addresses(host))
        data: ServingData = {
            "url": url.rstrip("/"),
            "seats": [
                {"seat": seat_name(seat, game.sides), "token": token, "link": f"{url}#{token}"}
                for seat, token in zip(SEATS, links.tokens, strict=True)
            ],
            "other_urls": [each.rstrip("/") for each in others],
            "file": str(desk.file),
        }
        service = Service(Room(desk, links.tokens, show_ruling), out.voice.language, report_error)
        held.enter_context(running(service, listener))
        held.enter_context(staying_awake())

        def show_links() -> None:
            out.show(invitation_blocks(out.voice, data, game.computer, out.console.width, out.console.encoding))

        if out.as_json:
            out.json(data, indent=None)
        else:
            show_links()
        # Below the codes, where they stay on the screen.
        if not is_first:
            out.warn([Line(out.voice("serve.already"), "yellow")])
        if lacks_a_network(host):
            out.warn([Line(out.voice("serve.no_network"), "yellow")])
        yield show_links
