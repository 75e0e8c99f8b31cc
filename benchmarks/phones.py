"""How soon an order reaches twelve pages, and whether the server's memory stays flat. All on the loopback address."""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from itertools import count, cycle, islice
from statistics import quantiles

import psutil

from benchmarks.measuring import Figure, time_ratio
from benchmarks.tables import EIGHT, mirrored
from tools.server import LOOPBACK, Served

PAGES, ORDERS_TIMED = 12, 400
BARE = """
import asyncio, os, socket, sys, uvicorn
from starlette.applications import Starlette
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
queues, file = [], open(sys.argv[1], "ab", buffering=0)
async def order(request):
    line = await request.body()
    file.write(line + b"\\n")
    os.fsync(file.fileno())
    for queue in queues:
        queue.put_nowait(b"data: " + line + b"\\n\\n")
    return Response(b'{"ok": true}')
async def events(request):
    queues.append(queue := asyncio.Queue())
    async def chunks():
        yield b": 0\\n\\n"
        while True:
            yield await queue.get()
    return StreamingResponse(chunks(), media_type="text/event-stream")
listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
listener.bind((sys.argv[2], 0))
listener.listen()
print(listener.getsockname()[1], flush=True)
app = Starlette(routes=[Route("/api/order", order, methods=["POST"]), Route("/api/events", events)])
uvicorn.Server(uvicorn.Config(app, log_level="critical", http="h11", loop="asyncio")).run([listener])
"""
# The same desk and lines, with no server: the memory of the game itself.
GAME_ALONE = """
import sys, psutil
from pathlib import Path
from admiral_ref.desk.desk import Desk
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
desk = Desk(Sources(), seed=1, save=lambda _: Path(sys.argv[2]))
desk.give(REFEREE, f'scenario "{sys.argv[1]}"')
for line in sys.stdin:
    desk.give(REFEREE, line) if line.strip() else print(psutil.Process().memory_info().rss)
"""


class Connection:
    def __init__(self, token, reader, writer):
        self.token, self.reader, self.writer = token, reader, writer
        self.used = time.monotonic()

    def send(self, method, path, body=b""):
        self.used = time.monotonic()
        head = f"{method} {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {self.token}\r\n"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)

    async def reply(self):
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        return await self.reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))

    async def listen(self):
        self.send("GET", "/api/events")
        await self.reader.readuntil(b"\n\n")

    async def event(self):
        await self.reader.readuntil(b"data:")


@asynccontextmanager
async def room(port, tokens):
    """It yields a function that gives one order, and returns the seconds until the last page has its event."""

    async def connect(token):
        return Connection(token, *await asyncio.open_connection(LOOPBACK, port, limit=2**22))

    seats = list(islice(cycle(tokens.values()), PAGES))
    streams, pages = [[await connect(token) for token in seats] for _ in range(2)]
    senders, ids = {seat: await connect(token) for seat, token in tokens.items()}, count()
    for stream in streams:
        await stream.listen()

    async def fresh(connection):
        """The server closes a connection after five idle seconds, which a busy machine may take over a turn."""
        if time.monotonic() - connection.used > 3:
            connection.writer.close()
            other = await connect(connection.token)
            connection.reader, connection.writer = other.reader, other.writer
        return connection

    async def give(seat, order, *, fetching):
        await fresh(senders[seat])
        start = time.perf_counter()
        senders[seat].send("POST", "/api/order", json.dumps({"order": order, "id": next(ids), "roll": True}).encode())
        for stream in streams:
            await stream.event()
        elapsed = time.perf_counter() - start
        assert json.loads(await senders[seat].reply())["ok"], order
        # As real pages do after each event.
        for page in pages * fetching:
            (await fresh(page)).send("GET", "/api/state")
            await page.reply()
        return elapsed

    yield give, connect
    for each in (*streams, *pages, *senders.values()):
        each.writer.close()


def endless_battle(folder):
    """Eight a side that lie in range, with hull for a thousand shots. Each line is from the seat that would give it."""
    scenario = mirrored(0, islands=False, classes=EIGHT, card={"hull": 10_000})
    for side, y in zip(scenario["sides"], (75, 105), strict=True):
        for number, unit in enumerate(side["units"]):
            unit.update(at=[50 + 20 * number, y], heading=90, speed=0)
    (path := folder / "eight.yaml").write_text(json.dumps(scenario))

    def lines():
        while True:
            yield "referee", "initiative Red"
            for number in range(len(EIGHT)):
                yield "Red", f'"Red {number}" fire "Blue {number}" done'
                yield "Blue", f'"Blue {number}" fire "Red {number}" done'
            yield "referee", "time"

    return path, lines


async def latencies(served, bare_port, lines):
    """The two servers take turns, order by order."""
    async with room(served.port, served.tokens) as (ours, _), room(bare_port, served.tokens) as (bare, _):
        pairs = []
        for seat, order in islice(lines(), ORDERS_TIMED):
            pairs.append((await ours(seat, order, fetching=True), await bare(seat, order, fetching=False)))
    return [quantiles(column[20:], n=20)[-1] for column in zip(*pairs, strict=True)]


async def growth(served, lines, warm, orders, reconnections):
    """Bytes, over the orders after the first, and then over the reconnections."""
    process, sizes = psutil.Process(served.process.pid), []
    async with room(served.port, served.tokens) as (give, connect):
        for number, (seat, order) in enumerate(islice(lines(), warm + orders), 1):
            # No seat may send over 50 a second.
            await asyncio.gather(give(seat, order, fetching=number % 20 == 0), asyncio.sleep(0.0105))
            sizes += [process.memory_info().rss] * (number in (warm, warm + orders))
        for token in islice(cycle(served.tokens.values()), reconnections):
            stream, page = await connect(token), await connect(token)
            await stream.listen()
            page.send("GET", "/api/state")
            await page.reply()
            stream.writer.close(), page.writer.close()
        await asyncio.sleep(1)
        sizes.append(process.memory_info().rss)
    return sizes


def measure(folder):
    path, lines = endless_battle(folder)
    bare = subprocess.Popen([sys.executable, "-c", BARE, folder / "bare.log", LOOPBACK], stdout=subprocess.PIPE)
    try:
        with Served(path, "--seed", 1, "--save", folder / "timed.jsonl") as served:
            times = asyncio.run(latencies(served, int(bare.stdout.readline()), lines))
    finally:
        bare.kill()
        bare.communicate()
    yield time_ratio("an order to its event on the last of 12 pages / a bare app, at p95", *times, at_most=5)

    # Enough first orders to fill each side's store of 200 answers.
    warm, orders = 500, 5000
    with Served(path, "--seed", 1, "--save", folder / "long.jsonl") as served:
        start, played, reconnected = asyncio.run(growth(served, lines, warm, orders, 1000))
    typed = [order for _, order in islice(lines(), warm + orders)]
    script = "\n".join([*typed[:warm], "", *typed[warm:], "", ""])
    command = [sys.executable, "-c", GAME_ALONE, path, folder / "alone.jsonl"]
    before, after = map(
        int, subprocess.run(command, input=script, capture_output=True, text=True, check=True).stdout.split()
    )
    game = after - before
    detail = f"{start / 1e6:.1f} MB to {played / 1e6:.1f}, of which the game itself is {game / 1e6:.1f}"
    yield Figure("memory after 5,000 orders, less the game's / before", (played - game) / start, detail, at_most=1.05)
    yield Figure(
        "memory after 1,000 reconnections / before", reconnected / played, f"{reconnected / 1e6:.1f} MB", at_most=1.02
    )
