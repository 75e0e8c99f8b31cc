"""Keeping the laptop awake while it serves."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from warnings import catch_warnings


@contextmanager
def staying_awake() -> Iterator[None]:
    """Ask the system not to sleep. Where it cannot be asked, the game goes on without a word."""
    awake = ExitStack()
    with suppress(Exception), catch_warnings(action="ignore"):
        from wakepy import keep

        awake.enter_context(keep.running(on_fail="pass"))
    try:
        yield
    finally:
        with suppress(Exception):
            awake.close()
