"""The saved game: JSON Lines that are only ever appended to. docs/files.md has the format."""

import codecs
import json
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from admiral_ref.files.faults import FaultKey, bad_file, system_fault
from admiral_ref.files.saves.schema import load_facts, load_game, store_facts, store_game
from admiral_ref.files.saves.seal import MALFORMED, Stored, is_sealed, seal
from admiral_ref.files.saves.upgrade import VERSION, upgrade
from admiral_ref.files.text import MEGABYTE, is_file, open_bytes, write_new, write_through
from admiral_ref.rules.turn.setup import Opening

FORMAT = "admiral-ref game"
LONGEST_HEADER = 16 * MEGABYTE
LONGEST_RECORD = 64 * MEGABYTE
LOCK_SECONDS = 30


def header_of(opening: Opening) -> Stored:
    return {
        "format": FORMAT,
        "version": VERSION,
        "state": store_game(opening.game),
        "facts": store_facts(opening.facts),
    }


def read_header(line: bytes, name: object, number: int) -> tuple[Opening, int]:
    """From a saved game or an exported script, with its version."""
    key: FaultKey = "game.damaged_header" if FORMAT.encode() in line[:200] else "game.not_a_game"
    with suppress(*MALFORMED):
        header = json.loads(line)
        ours, version = header["format"] == FORMAT, header["version"]
        if ours and version > VERSION:
            raise bad_file(name, "game.later_version", number, version=version, known=VERSION)
        if ours and is_sealed(line):
            key = "game.later_release"
            upgrade(header, version)
            return Opening(load_game(header["state"]), load_facts(header["facts"])), version
    raise bad_file(name, key, number)


def looks_like_game(path: Path) -> bool:
    if not is_file(path):
        return path.suffix.lower() == ".jsonl"
    with open_bytes(path) as file:
        return path.suffix.lower() == ".jsonl" or FORMAT.encode() in file.read(200)


def _without_stamps(record: Stored) -> Stored:
    """One that was read from another game still has that file's checksum, number and version."""
    return {key: value for key, value in record.items() if key not in ("sum", "n", "version")}


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.torn = b""  # a last line that was never finished
        self.line = 0
        self._version = VERSION  # the header's, which a line has too unless it says otherwise
        self._offset = 0
        self._records = 0
        self._ends_line = True

    def create(self, opening: Opening) -> None:
        data = seal(header_of(opening)) + b"\n"
        write_new(self.path, data)
        self._offset, self.line = len(data), 1

    def read_opening(self) -> Opening:
        with open_bytes(self.path) as file:
            raw = file.readline(LONGEST_HEADER)
        line = raw.removeprefix(codecs.BOM_UTF8).strip()
        if not raw:
            raise bad_file(self.path, "game.empty")
        if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise bad_file(self.path, "game.utf16")
        self._offset, self.line, self._ends_line = len(raw), 1, raw.endswith(b"\n")
        opening, self._version = read_header(line, self.path, 1)
        return opening

    def new_records(self) -> Iterator[tuple[Stored, bytes]]:
        """Those that anyone has appended since the last call, each with its line."""
        self.torn = b""
        with open_bytes(self.path) as file:
            if os.fstat(file.fileno()).st_size < self._offset:
                raise bad_file(self.path, "game.shrunk")
            file.seek(self._offset)
            while raw := file.readline(LONGEST_RECORD):
                number, line, ends = self.line + self._ends_line, raw.strip(), raw.endswith(b"\n")
                record = self.unseal(line) if line else None
                if line and record is None:
                    if ends or len(raw) == LONGEST_RECORD:
                        raise bad_file(self.path, "game.damaged", number)
                    self.torn = raw
                    return
                if record and record.get("n") != self._records + 1:
                    raise bad_file(self.path, "game.out_of_order", number)
                self._offset, self.line, self._ends_line = self._offset + len(raw), number, ends
                if record:
                    self._records += 1
                    yield record, line

    def unseal(self, line: bytes) -> Stored | None:
        """In the present version. None if it is damaged."""
        try:
            if not is_sealed(line):
                return None
            record: Stored = json.loads(line.decode())
            version = record.get("version", self._version)
            if version > VERSION:
                raise bad_file(self.path, "game.later_version", self.line + 1, version=version, known=VERSION)
            return record if version == VERSION else upgrade(record, version)
        except MALFORMED:
            return None

    @contextmanager
    def locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        # By the real path, so that two names for one game share a lock.
        lock = FileLock(os.path.realpath(self.path) + ".lock", timeout=LOCK_SECONDS)
        try:
            lock.acquire()
        except Timeout:
            raise bad_file(self.path, "game.busy", seconds=LOCK_SECONDS) from None
        except OSError as error:
            raise system_fault(self.path, error, "game.unwritable") from None
        try:
            yield
        finally:
            lock.release()

    def append(self, record: Stored) -> Path | None:
        """Put a record on the disk, or leave the game as it was. Returns where a torn line was set aside."""
        stamps = {"n": self._records + 1} | ({} if self._version == VERSION else {"version": VERSION})
        data = (b"" if self._ends_line else b"\n") + seal(stamps | _without_stamps(record)) + b"\n"
        if len(data) >= LONGEST_RECORD:
            raise bad_file(self.path, "file.too_big", megabytes=LONGEST_RECORD // MEGABYTE)
        try:
            # An administrator could write regardless, but the owner's wish is plain.
            if not self.path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
                raise bad_file(self.path, "game.read_only")
            with open(self.path, "r+b", buffering=0) as file:
                aside = self._set_aside() if self.torn else None
                if aside:
                    file.truncate(self._offset)
                file.seek(self._offset)
                try:
                    write_through(file, data)
                except BaseException:
                    file.truncate(self._offset)
                    raise
        except OSError as error:
            raise system_fault(self.path, error, "game.unwritable") from None
        self._offset, self.line, self._ends_line = self._offset + len(data), self.line + 1, True
        self._records, self.torn = self._records + 1, b""
        return aside

    def _set_aside(self) -> Path:
        places = (self.path.with_name(f"{self.path.name}.torn-{number}") for number in count(1))
        aside = next(place for place in places if not place.exists())
        write_new(aside, self.torn)
        return aside
