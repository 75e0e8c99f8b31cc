"""The HTTP calls. docs/phones.md describes them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from admiral_ref.files.faults import BadFile
from admiral_ref.rules.model.seats import Seat
from admiral_ref.server.posts import MOST_IN_A_SECOND, Pace, read_post
from admiral_ref.server.questions import Answerers
from admiral_ref.server.room import SEATS, Room, encoded
from admiral_ref.server.streams import HEARTBEAT_SECONDS, Stream, Streams
from admiral_ref.views.voice import Voice, language_named, voice_of

T = TypeVar("T")
_POLL_SECONDS = 0.2
_KINDS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_CODES = {400: "bad_request", 401: "unauthorized", 404: "not_found", 413: "too_large", 429: "too_many"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _json(body: bytes, status: int = 200) -> Response:
    return Response(
        body, status, _HEADERS | ({"WWW-Authenticate": "Bearer"} if status == 401 else {}), "application/json"
    )


def _error(status: int, code: str, message: str) -> Response:
    return _json(encoded({"ok": False, "error": {"code": code, "message": message}}), status)


class _Events(StreamingResponse):
    def __init__(self, streams: Streams, stream: Stream) -> None:
        super().__init__(streams.chunks(stream), headers=_HEADERS, media_type="text/event-stream")
        self._streams, self._stream = streams, stream

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._streams.close(self._stream)


class Service:
    def __init__(self, room: Room, language: str, report: Callable[[Exception], object]) -> None:
        """Set up the routes. `report` is called with any error, since a seat is told nothing that could hold a path."""
        self.room, self.language, self.report = room, language, report
        self.streams, self._paces = Streams(), {seat: Pace() for seat in SEATS}
        self._worker = ThreadPoolExecutor(1, "desk")
        # A seat's long questions wait for each other, and for nobody else's.
        self._answerers, self._askers = Answerers(), {seat: ThreadPoolExecutor(1, "asker") for seat in SEATS}
        # By name, so that no request can lead to another file.
        self._files = {
            each.name: each for each in (Path(__file__).parent / "static").iterdir() if each.suffix in _KINDS
        }
        routes = [
            Route("/api/state", self._state),
            Route("/api/order", self._order, methods=["POST"]),
            Route("/api/events", self._events),
            Route("/api/{rest:path}", self._unknown, methods=["GET", "POST", "PUT", "PATCH", "DELETE"]),
            Route("/words.json", self._words),
            Route("/", self._file),
            Route("/{name}", self._file),
        ]
        handlers = dict.fromkeys((HTTPException, ClientDisconnect, BadFile, Exception), self._failed)
        self.app = Starlette(routes=routes, exception_handlers=handlers, lifespan=self._lifespan)

    def _seat(self, request: Request) -> Seat:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or (seat := self.room.seat_for(token.strip())) is None:
            raise HTTPException(401, "This call needs a seat's token.")
        return seat

    def _voice(self, request: Request) -> Voice:
        return voice_of(language_named(request.query_params.get("lang", "")) or self.language)

    async def _at_the_desk(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    async def _state(self, request: Request) -> Response:
        seat, voice = self._seat(request), self._voice(request)
        return _json(await self._at_the_desk(lambda: self.room.state(seat, voice)))

    async def _order(self, request: Request) -> Response:
        seat, voice = self._seat(request), self._voice(request)
        if not self._paces[seat].allows_another():
            raise HTTPException(429, f"A seat may send {MOST_IN_A_SECOND} orders a second.")
        posted, name = await read_post(request)
        received = await self._at_the_desk(lambda: self.room.receive(seat, posted, name, voice))
        if isinstance(received, bytes):
            return _json(received)
        answer = await asyncio.wrap_future(self._askers[seat].submit(self._answerers.answer, received))
        if not answer or not await self._at_the_desk(partial(self.room.accept, received, name, answer)):
            answer = await self._at_the_desk(lambda: self.room.order(seat, posted, name, voice))
        return _json(answer)

    async def _events(self, request: Request) -> Response:
        stream = self.streams.open(self._seat(request), request.query_params.get("page"))
        if stream is None:
            raise HTTPException(429, "This seat has too many pages open.")
        return _Events(self.streams, stream)

    async def _unknown(self, request: Request) -> Response:
        self._seat(request)
        raise HTTPException(404, "There is no such call.")

    async def _words(self, request: Request) -> Response:
        voice = self._voice(request)
        words = {key.removeprefix("tap."): text for key, text in voice.wording.items() if key.startswith("tap.")}
        return _json(encoded({"language": voice.language, "words": words}))

    async def _file(self, request: Request) -> Response:
        if (path := self._files.get(request.path_params.get("name", "index.html"))) is None:
            raise HTTPException(404, "There is no such page.")
        return Response(path.read_bytes(), 200, _HEADERS, _KINDS[path.suffix])

    async def _failed(self, request: Request, error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return _error(error.status_code, _CODES.get(error.status_code, "bad_request"), error.detail)
        if isinstance(error, ClientDisconnect):
            return _error(400, "bad_request", "The body was cut short.")
        self.report(error)
        if isinstance(error, BadFile):
            return _error(503, "bad_file", self._voice(request)("phone.bad_file"))
        return _error(500, "failed", self._voice(request)("phone.failed"))

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def publish(revision: int, data: bytes) -> None:
            with suppress(RuntimeError):  # the loop has ended, and the prompt goes on
                loop.call_soon_threadsafe(self.streams.publish, revision, data)

        self.room.publish, self.streams.revision = publish, self.room.revision
        tasks = [asyncio.create_task(self._beat()), asyncio.create_task(self._tend())]
        yield
        for task in tasks:
            task.cancel()
        for asker in self._askers.values():
            asker.shutdown(wait=False, cancel_futures=True)
        self._answerers.close()
        self._worker.shutdown(cancel_futures=True)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self.streams.beat()

    async def _tend(self) -> None:
        trouble = None
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                await self._at_the_desk(self.room.tend)
                trouble = None
            except Exception as error:
                if type(error) is not trouble:
                    self.report(error)
                trouble = type(error)
