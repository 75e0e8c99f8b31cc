"""Bytes to text. chardet names any encoding but plain UTF-8, in the one call that the program makes to it."""

import codecs
import io
import re
from collections.abc import Callable
from typing import Any

from admiral_ref.files.io.faults import Fault, bad_file, system_fault
from admiral_ref.files.io.usage import give_notice

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
_BLOCK = 65_536
_CONTROL = rb"[\0-\x08\x0e-\x1f]"
# With few accents the two code pages score alike, and Windows files are far the commoner.
_WEIGHTS: dict[str | None, float] = {"cp1252": 1.2}


class Encoding:
    """The name of a text's encoding. It is `ascii` until reading reaches something else, however late that is."""

    def __init__(self, name: str = "ascii") -> None:
        self.name = name


def text_stream(
    read: Callable[[int], bytes], name: object, encoding: Encoding | None = None, *, newline: str | None = ""
) -> io.TextIOWrapper:
    """Decode what `read` returns, a block at a time, and record in `encoding` what it proves to be."""
    utf8 = _Utf8Transcoder(read, name, encoding or Encoding())
    return io.TextIOWrapper(io.BufferedReader(utf8), "utf-8", newline=newline)


class _Utf8Transcoder(io.RawIOBase):
    def __init__(self, read: Callable[[int], bytes], name: object, encoding: Encoding) -> None:
        self._read, self._name, self._encoding = read, name, encoding
        self._decoder = codecs.getincrementaldecoder(encoding.name)()
        self._ready = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """Fill the buffer with UTF-8 and return the count, 0 at the end. Raise `BadFile` if no text can be read."""
        while not (size := self._ready.readinto(buffer)):
            try:
                block = self._next_block()
                self._ready = io.BytesIO(self._decoder.decode(block, final=not block).encode())
            except OSError as error:
                raise system_fault(self._name, error) from None
            except UnicodeError:
                raise bad_file(self._name, "file.binary") from None
            if not block:
                break
        return size

    def _next_block(self) -> bytes:
        """Read the next block of bytes, and detect the encoding at the first one that is not ASCII."""
        block = self._read(_BLOCK)
        if self._encoding.name == "ascii" and (b"\0" in block or not block.isascii()):
            # Half a letter would mislead chardet.
            while block[-1] >= 0x80 and len(block) < 2 * _BLOCK and (more := self._read(1)):
                block += more
            self._encoding.name = _detect_encoding(block, self._name)
            self._decoder = codecs.getincrementaldecoder(self._encoding.name)()
        return block


def _detect_encoding(block: bytes, name: object) -> str:
    """Guess the encoding of these bytes, or raise `BadFile` if they are not text."""
    # Other text is next to never valid UTF-8, and chardet takes longer to load than a short sheet to rule.
    if not re.search(_CONTROL, block) and block.decode(errors="ignore").encode() == block:
        return "utf-8-sig" if block.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet

    guesses = chardet.detect_all(block, ignore_threshold=True, include_encodings=_ENCODINGS, compat_names=False)
    encoding = max(guesses, key=lambda guess: guess["confidence"] * _WEIGHTS.get(guess["encoding"], 1))["encoding"]
    if encoding is None:
        raise bad_file(name, "file.binary")
    if encoding == "mac-roman":
        # A Windows file with few accents can look the same.
        give_notice(Fault(str(name), 0, ("file.mac_roman", {})))
    return encoding
