"""The real `admiral serve` on this machine's loopback address, for the tests, the benchmarks and the pictures."""

import json
import os
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlsplit

LOOPBACK = "127.0.0.1"
# With this, wakepy asks nothing of the system.
LET_IT_SLEEP = {"WAKEPY_FORCE_FAILURE": "1"}


class Served:
    def __init__(self, *arguments, port=0):
        """Start it and wait until it is ready. With `port=None` it chooses, as it does for a user."""
        command = [sys.executable, "-m", "admiral_ref", "serve", *map(str, arguments)]
        self.process = subprocess.Popen(
            [*command, "--json", "--host", LOOPBACK, *([] if port is None else ["--port", str(port)])],
            env=os.environ | LET_IT_SLEEP,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        if not (line := self.process.stdout.readline()).startswith(b'{"url"'):
            raise RuntimeError(self.process.communicate()[1].decode())
        self.first_line = json.loads(line)
        self.port = urlsplit(self.first_line["url"]).port
        self.tokens = {each["seat"]: each["token"] for each in self.first_line["seats"]}
        self.links = {each["seat"]: each["link"] for each in self.first_line["seats"]}
        self._ids = count()

    def request(self, seat, method, path, body=None):
        """The response, still open. `seat` may be any token instead, or None."""
        connection = HTTPConnection(LOOPBACK, self.port, timeout=30)
        token = {"Authorization": f"Bearer {self.tokens.get(seat, seat)}"} if seat else {}
        body = json.dumps(body) if isinstance(body, dict) else body
        connection.request(method, path, body, token | {"Connection": "close"})
        return connection.getresponse()

    def call(self, seat, method, path, body=None):
        with closing(self.request(seat, method, path, body)) as response:
            return response.status, json.loads(response.read())

    def state(self, seat="table"):
        return self.call(seat, "GET", "/api/state")[1]

    def post(self, seat, order, **more):
        """From the present version and with a new id, unless others are given."""
        version = more["version"] if "version" in more else self.state()["version"]
        body = {"order": order, "id": f"{self.process.pid}-{next(self._ids)}", "version": version} | more
        status, reply = self.call(seat, "POST", "/api/order", body)
        assert status == 200, reply
        return reply

    def events(self, seat):
        """Each event's data, from now on."""
        response = self.request(seat, "GET", "/api/events")
        response.readline()
        return (json.loads(line[5:]) for line in response if line.startswith(b"data:"))

    def kill(self):
        self.process.kill()
        return self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
