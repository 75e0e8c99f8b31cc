"""The only true chance in the program: a seed, from which every die that we roll follows."""

import os


def fresh_seed(chosen: int | None = None, size: int = 6) -> int:
    """`size` is in bytes. A seed that is shown to be typed again may be short."""
    return int.from_bytes(os.urandom(size), "big") if chosen is None else chosen
