"""The program's only source of randomness: a seed, from which every die that we roll follows."""

import os


def fresh_seed(chosen: int | None = None, size: int = 6) -> int:
    """Return the chosen seed, or else a random one of `size` bytes."""
    return int.from_bytes(os.urandom(size), "big") if chosen is None else chosen
