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
