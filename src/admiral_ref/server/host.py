"""Running the server in a thread of its own, beside the prompt or a wait for Ctrl-C."""

import asyncio
import gc
import logging
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from threading import Thread
from typing import Any
from warnings import catch_warnings

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from admiral_ref.server.app import Service

MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS = 240, 120
_SECONDS_FOR_A_REQUEST = 10
_CLOSED_BETWEEN_SWEEPS = 150
# An order gives up the interpreter lock dozens of times. A long question at the prompt then keeps it this long.
_SWITCH_SECONDS = 0.0002
_closed_count = count(1)


class _LimitedConnection(H11Protocol):
    """A connection that is refused if there are too many, and closed if idle. uvicorn never ends a silent one."""

    _address = ""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Start the connection's idle timer, and answer 503 and close it if there are too many."""
        super().connection_made(transport)
        self._address = self.client[0] if self.client else ""
        addresses = [each._address for each in self.connections if isinstance(each, _LimitedConnection)]
        self._idle_since = time.monotonic()
        self._idle_timer = self.loop.call_later(_SECONDS_FOR_A_REQUEST, self._end_if_idle)
        if len(self.connections) > MOST_CONNECTIONS or addresses.count(self._address) > MOST_FROM_ONE_ADDRESS:
            transport.write(b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._idle_timer.cancel()
        super().connection_lost(exc)
        # Each leaves cycles behind, and beside a long game's objects Python would seldom look for them.
        if next(_closed_count) % _CLOSED_BETWEEN_SWEEPS == 0:
            gc.collect()

    def on_response_complete(self) -> None:
        self._idle_since = time.monotonic()
        super().on_response_complete()

    def _end_if_idle(self) -> None:
        """Close a connection that is idle, or has stopped reading as a phone does that has left the room."""
        is_answering = self.cycle is not None and not self.cycle.response_complete and not self.flow.write_paused
        if is_answering:
            self._idle_since = time.monotonic()
        if time.monotonic() - self._idle_since >= _SECONDS_FOR_A_REQUEST:
            self.transport.abort()
        else:
            self._idle_timer = self.loop.call_later(_SECONDS_FOR_A_REQUEST, self._end_if_idle)


def _ignore_dropped_connections(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not isinstance(context.get("exception"), ConnectionError):
        loop.default_exception_handler(context)


class _Server(uvicorn.Server):
    """A uvicorn server that logs nothing, and closes the event streams as it shuts down."""

    def __init__(self, service: Service) -> None:
        # Its log would print over the prompt. `Service.report` tells of what matters.
        logging.getLogger("uvicorn").addHandler(logging.NullHandler())
        logging.getLogger("uvicorn").propagate = False
        config = uvicorn.Config(
            service.app,
            http=_LimitedConnection,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._service = service

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        """Serve on a selector loop. Windows' usual one closes the listener after a failed accept (CPython 93821)."""
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_ignore_dropped_connections)
            runner.run(self.serve(sockets))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._service.streams.close_all()
        await super().shutdown(sockets)


@contextmanager
def running(service: Service, listener: socket.socket) -> Iterator[None]:
    """Serve on the listening socket, in a thread of its own, for the length of the block."""
    server = _Server(service)
    thread = Thread(target=server.run, args=([listener],), daemon=True, name="server")
    usual_switch = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    thread.start()
    try:
        while thread.is_alive() and not server.started:
            time.sleep(0.005)
        yield
    finally:
        server.should_exit = True
        thread.join(5)
        service.room.stop_listening()
        listener.close()
        sys.setswitchinterval(usual_switch)


@contextmanager
def staying_awake() -> Iterator[None]:
    """Ask the system not to sleep. Where it cannot be asked, the game goes on without a word."""
    awake = ExitStack()
    with suppress(Exception), catch_warnings(action="ignore"):
        from wakepy import keep

        awake.enter_context(keep.running(on_fail="pass"))
    try:
        yield
    finally:
        with suppress(Exception):
            awake.close()
