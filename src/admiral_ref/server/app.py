"""The HTTP calls, which docs/development/http.md describes."""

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

from admiral_ref.files.io.faults import BadFile
from admiral_ref.rules.model.seats import Seat
from admiral_ref.server.answerer import Answerers, json_bytes
from admiral_ref.server.posts import MOST_IN_A_SECOND, Pace, read_post
from admiral_ref.server.room import SEATS, Room
from admiral_ref.server.streams import HEARTBEAT_SECONDS, Stream, Streams
from admiral_ref.views.voice import Voice, language_named, voice_of

T = TypeVar("T")
_POLL_SECONDS = 0.2
_STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ERROR_CODES = {400: "bad_request", 401: "unauthorized", 404: "not_found", 413: "too_large", 429: "too_many"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# A report is one file, with its style inside it.
_REPORT_HEADERS = _HEADERS | {
    "Content-Security-Policy": _HEADERS["Content-Security-Policy"].replace("style-src", "style-src 'unsafe-inline'")
}


def _json_response(body: bytes, status: int = 200) -> Response:
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return Response(body, status, _HEADERS | challenge, "application/json")


def _error_response(status: int, code: str, message: str) -> Response:
    return _json_response(json_bytes({"ok": False, "error": {"code": code, "message": message}}), status)


class _EventsResponse(StreamingResponse):
    """A response of server-sent events, which closes its stream however it ends."""

    def __init__(self, streams: Streams, stream: Stream) -> None:
        super().__init__(streams.chunks(stream), headers=_HEADERS, media_type="text/event-stream")
        self._streams, self._stream = streams, stream

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._streams.close(self._stream)


class Service:
    """The web application for one room: its routes, event streams and worker threads."""

    def __init__(self, room: Room, language: str, report: Callable[[Exception], object]) -> None:
        """Set up the routes. `report` is called with any error, since a seat is told nothing that could hold a path."""
        self.room, self.language, self.report = room, language, report
        self.streams, self._paces = Streams(), {seat: Pace() for seat in SEATS}
        self._worker = ThreadPoolExecutor(1, "desk")
        # A seat's long questions wait for each other, and for nobody else's.
        self._answerers, self._askers = Answerers(), {seat: ThreadPoolExecutor(1, "asker") for seat in SEATS}
        # By name, so that no request can lead to another file.
        self._files = {each.name: each for each in _STATIC.iterdir() if each.suffix in _MEDIA_TYPES}
        routes = [
            Route("/api/state", self._get_state),
            Route("/api/order", self._post_order, methods=["POST"]),
            Route("/api/events", self._get_events),
            Route("/api/rulings", self._get_rulings),
            Route("/api/report", self._get_report),
            Route("/api/{rest:path}", self._unknown_call, methods=["GET", "POST", "PUT", "PATCH", "DELETE"]),
            Route("/words.json", self._words),
            Route("/", self._get_static_file),
            Route("/{name}", self._get_static_file),
        ]
        handlers = dict.fromkeys((HTTPException, ClientDisconnect, BadFile, Exception), self._handle_error)
        self.app = Starlette(routes=routes, exception_handlers=handlers, lifespan=self._lifespan)

    def _require_seat(self, request: Request) -> Seat:
        """Return the seat whose token the request bears, or refuse with 401."""
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or (seat := self.room.seat_for(token.strip())) is None:
            raise HTTPException(401, "This call needs a seat's token.")
        return seat

    def _voice_for(self, request: Request) -> Voice:
        return voice_of(language_named(request.query_params.get("lang", "")) or self.language)

    async def _in_desk_thread(self, work: Callable[[], T]) -> T:
        """Run the work in the one thread that may use the room, and return its result."""
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)

    async def _get_state(self, request: Request) -> Response:
        seat, voice = self._require_seat(request), self._voice_for(request)
        return _json_response(await self._in_desk_thread(lambda: self.room.state(seat, voice)))

    async def _get_rulings(self, request: Request) -> Response:
        seat, voice, lines = (
            self._require_seat(request),
            self._voice_for(request),
            request.query_params.get("lines", ""),
        )
        if not (lines.isdecimal() and len(lines) < 10 and int(lines)):
            raise HTTPException(400, '"lines" must be a number above 0.')
        return _json_response(await self._in_desk_thread(lambda: self.room.rulings(seat, voice, int(lines))))

    async def _get_report(self, request: Request) -> Response:
        self._require_seat(request)
        page = await self._in_desk_thread(partial(self.room.report, self._voice_for(request)))
        return Response(page, 200, _HEADERS, "text/html")

    async def _post_order(self, request: Request) -> Response:
        """Carry out a posted line and return the reply. A long question is answered by another process.

        Raise an HTTP error for an unknown seat, a bad body, or too many orders in a second.
        """
        seat, voice = self._require_seat(request), self._voice_for(request)
        if not self._paces[seat].allows_another():
            raise HTTPException(429, f"A seat may send {MOST_IN_A_SECOND} orders a second.")
        posted, post_id = await read_post(request)
        received = await self._in_desk_thread(lambda: self.room.receive(seat, posted, post_id, voice))
        if isinstance(received, bytes):
            return _json_response(received)
        answer = await asyncio.wrap_future(self._askers[seat].submit(self._answerers.answer, received))
        if not answer or not await self._in_desk_thread(partial(self.room.keep_long_answer, received, post_id, answer)):
            answer = await self._in_desk_thread(lambda: self.room.order(seat, posted, post_id, voice))
        return _json_response(answer)

    async def _get_events(self, request: Request) -> Response:
        """Open the seat's stream of events, or raise HTTP 429 if it has too many pages open."""
        stream = self.streams.open(self._require_seat(request), request.query_params.get("page"))
        if stream is None:
            raise HTTPException(429, "This seat has too many pages open.")
        return _EventsResponse(self.streams, stream)

    async def _unknown_call(self, request: Request) -> Response:
        """Refuse an unknown API call with 404, or with 401 if it bears no seat's token."""
        self._require_seat(request)
        raise HTTPException(404, "There is no such call.")

    async def _words(self, request: Request) -> Response:
        """Return the wording that the page's script needs, in the requested language."""
        voice = self._voice_for(request)
        words = {key.removeprefix("tap."): text for key, text in voice.wording.items() if key.startswith("tap.")}
        return _json_response(json_bytes({"language": voice.language, "words": words}))

    async def _get_static_file(self, request: Request) -> Response:
        """Return one of the page's own files, or raise HTTP 404."""
        if (path := self._files.get(request.path_params.get("name", "index.html"))) is None:
            raise HTTPException(404, "There is no such page.")
        headers = _REPORT_HEADERS if path.name == "reader.html" else _HEADERS
        return Response(path.read_bytes(), 200, headers, _MEDIA_TYPES[path.suffix])

    async def _handle_error(self, request: Request, error: Exception) -> Response:
        """Return the JSON response for an exception, and report any that is not the client's fault."""
        if isinstance(error, HTTPException):
            return _error_response(error.status_code, _ERROR_CODES.get(error.status_code, "bad_request"), error.detail)
        if isinstance(error, ClientDisconnect):
            return _error_response(400, "bad_request", "The body was cut short.")
        self.report(error)
        if isinstance(error, BadFile):
            return _error_response(503, "bad_file", self._voice_for(request)("phone.bad_file"))
        return _error_response(500, "failed", self._voice_for(request)("phone.failed"))

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        """Run the heartbeat and the polling while the application lives, and then stop its threads and processes."""
        loop = asyncio.get_running_loop()

        def publish(revision: int, data: bytes) -> None:
            with suppress(RuntimeError):  # the loop has ended, and the prompt goes on
                loop.call_soon_threadsafe(self.streams.publish, revision, data)

        self.room.publish, self.streams.revision = publish, self.room.revision
        tasks = [asyncio.create_task(self._send_heartbeats_forever()), asyncio.create_task(self._poll_forever())]
        yield
        for task in tasks:
            task.cancel()
        for asker in self._askers.values():
            asker.shutdown(wait=False, cancel_futures=True)
        self._answerers.close()
        self._worker.shutdown(cancel_futures=True)

    async def _send_heartbeats_forever(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self.streams.send_heartbeat()

    async def _poll_forever(self) -> None:
        """Keep taking in other programs' orders and playing for the computer. Report a lasting error only once."""
        last_error_type = None
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                await self._in_desk_thread(self.room.poll)
                last_error_type = None
            except Exception as error:
                if type(error) is not last_error_type:
                    self.report(error)
                last_error_type = type(error)
