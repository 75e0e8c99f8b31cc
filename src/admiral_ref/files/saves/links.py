"""The seats' tokens. They are kept beside the game, in a file that only its owner can read."""

import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from admiral_ref.files.io.faults import bad_file, system_fault
from admiral_ref.files.io.text import is_file, open_bytes
from admiral_ref.files.writer import write_through

FORMAT = "admiral-ref links"
SEATS = 4  # the two sides, the referee and the table
_TOKEN_BYTES = 16
_LARGEST = 10_000


class Links(NamedTuple):
    tokens: tuple[str, ...]
    port: int = 0  # the last that was used, which the phones' links name too


def links_file(game: Path) -> Path:
    return game.with_name(game.name + ".links")


@contextmanager
def claiming_links(game: Path) -> Iterator[bool]:
    """Hold the links for as long as the game is served. Yield False if another server holds them already."""
    lock = FileLock(f"{links_file(game)}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        pass
    except OSError as error:
        raise system_fault(links_file(game), error, "file.unwritable") from None
    try:
        yield lock.is_locked
    finally:
        lock.release()


def read_links(game: Path, *, renew: bool) -> Links:
    """Return the game's stored links, with fresh tokens if it has none or `renew` is set.

    Raise `BadFile` if their file is damaged, unless `renew` is set.
    """
    path, fresh = links_file(game), tuple(secrets.token_urlsafe(_TOKEN_BYTES) for _ in range(SEATS))
    if not is_file(path):
        return Links(fresh)
    with open_bytes(path) as file, suppress(ValueError, KeyError, TypeError, RecursionError):
        stored = json.loads(file.read(_LARGEST))
        tokens, port = tuple(stored["tokens"]), stored["port"]
        well_formed = all(re.fullmatch(r"[\w-]{22,99}", each, re.A) for each in tokens)
        one_per_seat = len(set(tokens)) == len(tokens) == SEATS
        if stored["format"] == FORMAT and well_formed and one_per_seat and port in range(65536):
            return Links(fresh if renew else tokens, int(port))
    if renew:
        return Links(fresh)
    raise bad_file(path, "links.damaged")


def write_links(game: Path, links: Links) -> None:
    """Store the links in a file private from its first byte, which `writer` cannot promise, or raise `BadFile`."""
    path = links_file(game)
    draft = path.with_name(f".{secrets.token_hex(4)}.links.part")
    data = json.dumps({"format": FORMAT, "version": 1, "tokens": links.tokens, "port": links.port}) + "\n"
    try:
        with open(draft, "xb", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            write_through(file, data.encode())
        os.replace(draft, path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise system_fault(path, error, "file.unwritable") from None
