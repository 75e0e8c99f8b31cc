"""Numbered jobs shared among processes, with their results in order."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.pool import IMapIterator

T = TypeVar("T")
_MOST_AT_ONCE = 10
_job_of_this_worker: list[Callable[[int], Any]] = []


@contextmanager
def in_processes(make_job: Callable[[], Callable[[int], T]], count: int, processes: int) -> Iterator[Iterator[T]]:
    """Give an iterator of a job's results for the numbers 1 to `count`. Each process calls `make_job` once."""
    from multiprocessing import Pool

    size = max(1, min(_MOST_AT_ONCE, count // (8 * processes)))
    shares = (range(first, min(first + size, count + 1)) for first in range(1, count + 1, size))
    with _ignoring_ctrl_c():
        pool = Pool(processes, _start_worker, (make_job,))
    with pool:
        yield chain.from_iterable(_poll_results(pool.imap(_work_on, shares)))


def _start_worker(make_job: Callable[[], Callable[[int], Any]]) -> None:
    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _job_of_this_worker.append(make_job())


def _work_on(numbers: range) -> list[Any]:
    return list(map(_job_of_this_worker[0], numbers))


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ignore Ctrl-C for a while. Workers inherit this, and would otherwise die with a traceback while importing."""
    if threading.current_thread() is not threading.main_thread():  # the only one that may handle signals
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    _ignore_ctrl_c_on_windows(True)
    try:
        yield
    finally:
        _ignore_ctrl_c_on_windows(False)
        signal.signal(signal.SIGINT, before)


def _ignore_ctrl_c_on_windows(ignore: bool) -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, ignore)


def _poll_results(results: IMapIterator[T]) -> Iterator[T]:
    """Yield the results by short waits, since on Windows Ctrl-C does not end a wait that has no time limit."""
    from multiprocessing import TimeoutError

    with suppress(StopIteration):
        while True:
            with suppress(TimeoutError):
                yield results.next(0.2)
