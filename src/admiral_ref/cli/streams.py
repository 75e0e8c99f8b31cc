"""The standard streams, which may be closed, full, in a narrow encoding, or read by somebody who has gone."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from admiral_ref.views.blocks import in_ascii
from admiral_ref.views.voice import voice_of

_FAILED = 2


class _ClosedInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))


@contextmanager
def guarded_streams(language: str) -> Iterator[None]:
    """Make the standard streams safe to use, and end the command with one line if reading or writing fails."""
    # Python leaves None where a stream was closed. Only a command that reads should mind about its input.
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput()), "utf-8")
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    _write_unencodable_text_in_ascii()
    try:
        if sys.stdout is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        reader_left = _is_a_closed_pipe(error)
        if not reader_left:
            with suppress(OSError):
                key = "failed" if error.filename else "failed.stream"
                said = voice_of(language)(key, reason=error.strerror or str(error), file=error.filename)
                print(said, file=sys.stderr, flush=True)
        _discard_what_is_left()
        sys.exit(0 if reader_left else _FAILED)


def _is_a_closed_pipe(error: OSError) -> bool:
    """Say whether the output's reader has gone, as `head` does. Windows calls that an invalid argument."""
    return isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and error.filename is None)


def _discard_what_is_left() -> None:
    """Send any unwritten output nowhere, or Python would complain again when it flushes at exit."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _write_unencodable_text_in_ascii() -> None:
    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return in_ascii(error.object[error.start : error.end]), error.end

    codecs.register_error("admiral-ascii", stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="admiral-ascii")
