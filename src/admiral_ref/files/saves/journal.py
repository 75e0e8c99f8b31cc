"""The saved game: JSON Lines that are only ever appended to. docs/development/saved-format.md has the format."""

import codecs
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.faults import FaultKey, bad_file, system_fault
from admiral_ref.files.io.text import MEGABYTE, is_file, open_bytes
from admiral_ref.files.saves.schema import load_facts, load_game, store_facts, store_game
from admiral_ref.files.saves.seal import MALFORMED, Stored, is_sealed, seal
from admiral_ref.files.saves.upgrade import VERSION, upgrade
from admiral_ref.files.signatures import GAME_FORMAT, starts_a_saved_game
from admiral_ref.files.writer import is_writable, unused_name, write_file, write_through
from admiral_ref.rules.turn.setup import Opening

LONGEST_HEADER = 16 * MEGABYTE
LONGEST_RECORD = 64 * MEGABYTE
LOCK_SECONDS = 30
# A file's times are too coarse to be trusted, so one of up to this size is always compared whole.
_ALWAYS_COMPARED = 200_000


class Replaced(Exception):
    """The file no longer begins with what we have read of it."""


def header_of(opening: Opening) -> Stored:
    """Return the first record of a saved game, which holds its opening state and facts."""
    state, facts = store_game(opening.game), store_facts(opening.facts)
    return {"format": GAME_FORMAT, "version": VERSION, "state": state, "facts": facts}


def read_header(line: bytes, name: object, number: int) -> tuple[Opening, int]:
    """Return the opening and the format's version from a saved game's or a script's header, or raise `BadFile`."""
    key: FaultKey = "game.damaged_header" if GAME_FORMAT.encode() in line[:200] else "game.not_a_game"
    with suppress(*MALFORMED):
        header = json.loads(line)
        ours, version = header["format"] == GAME_FORMAT, header["version"]
        if ours and version > VERSION:
            raise bad_file(name, "game.later_version", number, version=version, known=VERSION)
        if ours and is_sealed(line):
            key = "game.later_release"
            upgrade(header, version)
            return Opening(load_game(header["state"]), load_facts(header["facts"])), version
    raise bad_file(name, key, number)


def looks_like_game(path: Path) -> bool:
    """Say whether the path is meant as a saved game, by its .jsonl suffix or by its first bytes."""
    if not is_file(path):
        return path.suffix.lower() == ".jsonl"
    with open_bytes(path) as file:
        return path.suffix.lower() == ".jsonl" or starts_a_saved_game(file.read(200))


def _fingerprint(status: os.stat_result) -> tuple[int, ...]:
    """Return the parts of a file's status that change when it is written or replaced."""
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _record_content(record: Stored) -> Stored:
    """Return the record without the checksum, number and version that it had in the file it came from."""
    return {key: value for key, value in record.items() if key not in ("sum", "n", "version")}


class Journal:
    """A saved game's file, and how much of it has been read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.torn = b""  # a last line that was never finished
        self.line = 0
        self._version = VERSION  # the header's, which a line has too unless it says otherwise
        self._offset = self._sum = 0  # how much has been read, and its checksum
        self._fingerprint: tuple[int, ...] = ()
        self._records = 0
        self._ends_line = True

    @property
    def extent(self) -> tuple[int, int]:
        """Return how many records have been read or written, and the checksum of the file up to there."""
        return self._records, self._sum

    def create(self, opening: Opening, records: Iterable[Stored] = ()) -> None:
        """Write a new saved game with this opening and these records. Raise a fault if the file exists."""
        lines = [seal(header_of(opening))]
        if len(lines[0]) >= LONGEST_HEADER:
            raise bad_file(self.path, "game.long_line", 1, megabytes=LONGEST_HEADER // MEGABYTE)
        lines += [seal({"n": number} | _record_content(record)) for number, record in enumerate(records, 1)]
        data = b"\n".join([*lines, b""])
        write_file(self.path, data, "game", over="nothing")
        self._advance_past(data)
        self.line, self._records = len(lines), len(lines) - 1

    def read_opening(self) -> Opening:
        """Read the header and return the game's opening, or raise `BadFile` if it is not a sound one."""
        with expecting(self.path, "game"):
            with open_bytes(self.path) as file:
                raw = file.readline(LONGEST_HEADER)
            if not raw:
                raise bad_file(self.path, "game.empty")
            if len(raw) == LONGEST_HEADER:
                raise bad_file(self.path, "game.long_line", 1, megabytes=LONGEST_HEADER // MEGABYTE)
            if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise bad_file(self.path, "game.utf16")
            opening, self._version = read_header(raw.removeprefix(codecs.BOM_UTF8).strip(), self.path, 1)
        self._advance_past(raw)
        self.line = 1
        return opening

    def _advance_past(self, data: bytes) -> None:
        """Count these bytes, which come next in the file, as read."""
        self._offset, self._sum = self._offset + len(data), zlib.crc32(data, self._sum)
        self._ends_line = data.endswith(b"\n")

    def _require_unchanged(self, file: BinaryIO) -> None:
        """Raise `Replaced` unless the file still begins with what we have read, and seek to the end of that."""
        stamp = _fingerprint(os.fstat(file.fileno()))
        if stamp != self._fingerprint or self._offset <= _ALWAYS_COMPARED:
            found, left = 0, self._offset
            while left and (chunk := file.read(min(left, MEGABYTE))):
                found, left = zlib.crc32(chunk, found), left - len(chunk)
            if left or found != self._sum:
                raise Replaced
            self._fingerprint = stamp
        file.seek(self._offset)

    def new_records(self) -> Iterator[tuple[Stored, bytes]]:
        """Yield the records that anyone has appended since the last call, each with its line.

        A last line that was cut short is kept in `torn`. Raise `BadFile` for any other damage, or if the file is gone,
        and `Replaced` if it no longer begins with what we have read.
        """
        self.torn = b""
        if not os.path.exists(self.path):
            raise bad_file(self.path, "game.gone")
        with open_bytes(self.path) as file:
            self._require_unchanged(file)
            while raw := file.readline(LONGEST_RECORD):
                number, line = self.line + 1 if self._ends_line else self.line, raw.strip()
                record = self.unseal(line) if line else None
                if line and record is None:
                    if len(raw) == LONGEST_RECORD:
                        raise bad_file(self.path, "game.long_line", number, megabytes=LONGEST_RECORD // MEGABYTE)
                    if raw.endswith(b"\n"):
                        raise bad_file(self.path, "game.damaged", number)
                    self.torn = raw
                    return
                if record and record.get("n") != self._records + 1:
                    raise bad_file(self.path, "game.out_of_order", number)
                self._advance_past(raw)
                self.line = number
                if record:
                    self._records += 1
                    yield record, line

    def unseal(self, line: bytes) -> Stored | None:
        """Parse a line into an up-to-date record, or return None if it is damaged. Raise `BadFile` if it is too new."""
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
        """Hold the game's lock for the block, or raise a fault if another process keeps it too long."""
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
        """Put a record on the disk, or raise `BadFile`. Return where a torn line was set aside, or None if none was."""
        stamps = {"n": self._records + 1} | ({} if self._version == VERSION else {"version": VERSION})
        data = (b"" if self._ends_line else b"\n") + seal(stamps | _record_content(record)) + b"\n"
        if len(data) >= LONGEST_RECORD:
            raise bad_file(self.path, "file.too_big", megabytes=LONGEST_RECORD // MEGABYTE)
        try:
            if not is_writable(self.path):
                raise bad_file(self.path, "game.read_only")
            with open(self.path, "r+b", buffering=0) as file:
                aside = unused_name(self.path.parent, f"{self.path.name}.torn-", "") if self.torn else None
                if aside:
                    write_file(aside, self.torn, "game", over="nothing")
                    file.truncate(self._offset)
                file.seek(self._offset)
                try:
                    write_through(file, data)
                except BaseException:
                    file.truncate(self._offset)
                    raise
                self._fingerprint = _fingerprint(os.fstat(file.fileno()))
        except OSError as error:
            raise system_fault(self.path, error, "game.unwritable") from None
        self._advance_past(data)
        self.line, self._records, self.torn = self.line + 1, self._records + 1, b""
        return aside
