"""The pages' event streams. Each has a queue of its own, so that a stalled phone holds up nobody."""

import asyncio
from collections.abc import AsyncIterator

from admiral_ref.rules.model.seats import Seat

HEARTBEAT_SECONDS = 1.5
MOST_FOR_A_SEAT = 24
_MOST_UNSENT = 256


class Stream:
    def __init__(self, seat: Seat, page: str | None) -> None:
        self.seat, self.page = seat, page
        self.queue: asyncio.Queue[bytes | None] = asyncio.Queue()


class Streams:
    """The open event streams. Only the event loop's thread may use them."""

    def __init__(self) -> None:
        self.revision = 0
        self._open: list[Stream] = []

    def open(self, seat: Seat, page: str | None) -> Stream | None:
        """Open a stream in place of any that this page left behind. Return None if the seat has too many."""
        for old in [each for each in self._open if page and (each.seat, each.page) == (seat, page)]:
            self.close(old)
        if sum(each.seat == seat for each in self._open) >= MOST_FOR_A_SEAT:
            return None
        self._open.append(stream := Stream(seat, page))
        stream.queue.put_nowait(self._heartbeat_chunk())
        return stream

    def close(self, stream: Stream) -> None:
        """Drop an open stream, discard what is queued for it, and queue the None that ends it."""
        if stream in self._open:
            self._open.remove(stream)
            while not stream.queue.empty():
                stream.queue.get_nowait()
            stream.queue.put_nowait(None)

    def close_all(self) -> None:
        for stream in list(self._open):
            self.close(stream)

    def publish(self, revision: int, data: bytes) -> None:
        """Send an event to every stream, with the revision as its id."""
        self.revision = revision
        self._send_to_all(b"id: %d\ndata: %s\n\n" % (revision, data))

    def send_heartbeat(self) -> None:
        self._send_to_all(self._heartbeat_chunk())

    async def chunks(self, stream: Stream) -> AsyncIterator[bytes]:
        """Yield what is sent to the stream, until it is closed."""
        while (chunk := await stream.queue.get()) is not None:
            yield chunk

    def _heartbeat_chunk(self) -> bytes:
        return b": %d\n\n" % self.revision

    def _send_to_all(self, chunk: bytes) -> None:
        """Queue the chunk on every stream, closing any that has fallen too far behind."""
        for stream in list(self._open):
            if stream.queue.qsize() >= _MOST_UNSENT:
                self.close(stream)
            else:
                stream.queue.put_nowait(chunk)
