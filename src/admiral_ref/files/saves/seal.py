"""A line of JSON that begins with the checksum of the rest, so that a changed digit cannot pass."""

import json
import zlib
from typing import Any

Stored = dict[str, Any]
# What loading raises when the data is not what we wrote.
MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, RecursionError, ZeroDivisionError)
_SUM = b'{"sum":"%08x",'
_SUM_LENGTH = len(_SUM % 0)


def seal(stored: Stored) -> bytes:
    """Return the data as a line of JSON that begins with the checksum of the rest."""
    body = json.dumps(stored, separators=(",", ":"), allow_nan=False).encode("ascii")[1:]
    return _SUM % zlib.crc32(body) + body


def is_sealed(line: bytes) -> bool:
    """Say whether the line begins with the right checksum of the rest."""
    return line[:_SUM_LENGTH] == _SUM % zlib.crc32(line[_SUM_LENGTH:])
