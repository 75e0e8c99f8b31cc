"""Processes that answer long questions. A thread would share the interpreter lock with everybody's orders."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from queue import Empty, LifoQueue
from typing import NamedTuple

from admiral_ref.rules.facts.words import LevelName
from admiral_ref.rules.model.seats import Seat


class LongQuestion(NamedTuple):
    file: str
    seat: Seat
    text: str
    language: str
    captain: LevelName
    skipped: int  # by how much the version is ahead of the file's count of records


class Answerers:
    """A process starts when a question finds none idle, and is kept for the next. Any thread may ask."""

    def __init__(self) -> None:
        self._idle: LifoQueue[subprocess.Popen[bytes]] = LifoQueue()
        self._started: set[subprocess.Popen[bytes]] = set()

    def answer(self, question: LongQuestion) -> bytes:
        """Wait for the reply's JSON. Return nothing if the question is refused, or the process fails."""
        try:
            process = self._idle_or_new()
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
        self._end(process)
        return b""

    def close(self) -> None:
        for process in list(self._started):
            self._end(process)

    def _idle_or_new(self) -> subprocess.Popen[bytes]:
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

    def _end(self, process: subprocess.Popen[bytes]) -> None:
        self._started.discard(process)
        # Leaving the block closes the pipes, and waits for the process.
        with suppress(OSError), process:
            process.kill()
