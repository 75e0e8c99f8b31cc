"""Processes that answer long questions, each from its own reading of the saved game, which it never writes.

A thread would share the interpreter lock with everybody's orders.

Each line of a process's input is a question, and each reply is a line with a size and then that many bytes. It ends
with its input, and so does not outlive a server that was killed.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, LifoQueue
from typing import NamedTuple

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.page import posted_data
from admiral_ref.desk.queries import long_query
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import LevelName
from admiral_ref.rules.model.seats import Seat
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.voice import voice_of


class LongQuestion(NamedTuple):
    """A slow query, with all that another process needs to answer it."""

    file: str
    seat: Seat
    text: str
    language: str
    captain: LevelName
    skipped: int  # by how much the version is ahead of the file's count of records


class Answerers:
    """A pool of processes that answer long questions. One starts when none is idle. Any thread may ask."""

    def __init__(self) -> None:
        self._idle: LifoQueue[subprocess.Popen[bytes]] = LifoQueue()
        self._started: set[subprocess.Popen[bytes]] = set()

    def answer(self, question: LongQuestion) -> bytes:
        """Put the question to a process, and return the reply's JSON, or no bytes if it is refused or fails."""
        try:
            process = self._idle_or_new_process()
        except OSError:
            return b""
        assert process.stdin and process.stdout
        with suppress(OSError, ValueError):
            process.stdin.write(json.dumps(question).encode() + b"\n")
            process.stdin.flush()
            size = int(process.stdout.readline())
            if len(answer := process.stdout.read(size)) == size:
                self._idle.put(process)
                return answer
        self._kill(process)
        return b""

    def close(self) -> None:
        for process in list(self._started):
            self._kill(process)

    def _idle_or_new_process(self) -> subprocess.Popen[bytes]:
        with suppress(Empty):
            return self._idle.get_nowait()
        process = subprocess.Popen(
            # It must import what we did, and nothing from the game's folder.
            [sys.executable, "-P", "-m", "admiral_ref.server.answerer"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._started.add(process)
        return process

    def _kill(self, process: subprocess.Popen[bytes]) -> None:
        self._started.discard(process)
        # Leaving the block closes the pipes, and waits for the process.
        with suppress(OSError), process:
            process.kill()


def json_bytes(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def answer(desk: Desk, question: LongQuestion) -> bytes:
    """Answer a long question, as JSON. Return no bytes for a refusal, which the server must give for `why`."""
    seat, desk.captain = question.seat, question.captain
    if desk.file != Path(question.file):
        desk.resume(Path(question.file))
    try:
        with desk.holding(seat) as referee:
            if (query := long_query(question.text, desk.view(seat).game)) is None:
                return b""
            reply, view = desk.give(seat, query), desk.view(seat)
            view.revision = referee.last_version.records + question.skipped
    except Refusal:
        return b""
    return json_bytes(posted_data(view, reply, voice_of(question.language)))


def main() -> None:
    """Answer each question on standard input, until it ends."""
    desk = Desk(Sources())
    for line in sys.stdin.buffer:
        question = LongQuestion(*json.loads(line))
        reply = answer(desk, question._replace(seat=Seat(*question.seat)))
        sys.stdout.buffer.writelines([b"%d\n" % len(reply), reply])
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
