"""How long an order takes while another seat's long question is being answered. All on the loopback address."""

import asyncio
import json
import time
from contextlib import closing
from itertools import count, cycle
from statistics import median, quantiles

from benchmarks.measuring import time_ratio
from benchmarks.phones import Connection
from benchmarks.saved_games import saved_game
from benchmarks.tables import EIGHT, mirrored
from tools.server import LOOPBACK, Served

LINES, SHIPS_A_SIDE = 10_000, 40
# Of orders that meet a question, and again of those that do not.
ORDERS_TIMED, FEWEST_QUESTIONS = 300, 3
LONGEST_SECONDS = 35
# No seat may send over 50 a second.
PAUSE_SECONDS = 0.021


async def order_times(served, asker, question, orders):
    """Return the orders' times with no question under way, and with one. The two take turns."""
    ids, orders, usual, during = count(), cycle(orders), [], []

    async def connect(seat):
        return Connection(served.tokens[seat], *await asyncio.open_connection(LOOPBACK, served.port, limit=2**22))

    async def post(connection, order):
        connection.send("POST", "/api/order", json.dumps({"order": order, "id": next(ids)}).encode())
        return await connection.reply()

    async def timed_order():
        start = time.perf_counter()
        reply = await post(giving, next(orders))
        elapsed = time.perf_counter() - start
        assert json.loads(reply)["ok"], reply
        await asyncio.sleep(PAUSE_SECONDS)
        return elapsed

    giving = await connect("referee")
    with closing(giving.writer):
        for _ in range(20):
            await timed_order()
        deadline = time.monotonic() + LONGEST_SECONDS
        for asked in count(1):
            asking = await connect(asker)
            with closing(asking.writer):
                answer = asyncio.create_task(post(asking, question))
                # So that the question arrives first.
                await asyncio.sleep(0.002)
                while not answer.done():
                    during.append(await timed_order())
            assert json.loads(answer.result())["ok"], question
            while len(usual) < len(during):
                usual.append(await timed_order())
            if asked >= FEWEST_QUESTIONS and (len(during) >= ORDERS_TIMED or time.monotonic() > deadline):
                return usual, during


def figures(name, usual, during):
    for label, pick in (("median", median), ("p95", lambda times: quantiles(times, n=20)[-1])):
        yield time_ratio(f"an order during {name} / its usual time, {label}", pick(during), pick(usual), at_most=5)
    yield time_ratio(f"the slowest of those {len(during)} / the slowest of the usual", max(during), max(usual))


def large_battle(folder):
    """Write a scenario in which two fleets face each other, in rows of ten."""
    scenario = mirrored(0, islands=False, classes=EIGHT * (SHIPS_A_SIDE // len(EIGHT)))
    for side, front, back in zip(scenario["sides"], (65, 115), (-10, 10), strict=True):
        for number, unit in enumerate(side["units"]):
            unit.update(at=[30 + 18 * (number % 10), front + back * (number // 10)], heading=90)
    (path := folder / "large.yaml").write_text(json.dumps(scenario))
    return path


def measure(folder):
    with Served(saved_game(folder, LINES)[-1]) as served:
        times = asyncio.run(order_times(served, "table", "log all", ["hit Zara 1", "set Zara hull 30"]))
    yield from figures(f"`log all` at {LINES:,} lines", *times)

    with Served(large_battle(folder), "--seed", 1, "--save", folder / "large.jsonl") as served:
        served.post("referee", "initiative Red")
        times = asyncio.run(order_times(served, "Red", 'suggest "Red 2"', ['hit "Blue 2" 1', 'set "Blue 2" hull 30']))
    yield from figures(f"`suggest` at {SHIPS_A_SIDE} a side", *times)
