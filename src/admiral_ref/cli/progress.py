"""A progress bar on standard error, where that is a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from admiral_ref.cli.output import Output


@contextmanager
def progress_bar(out: Output, label: str, total: int | None, *, wanted: bool = True) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how much is done."""
    if not (wanted and out.errors.is_terminal):
        yield lambda done: None
        return
    from rich.progress import Progress

    with Progress(
        console=out.errors, transient=True, redirect_stdout=False, redirect_stderr=False, refresh_per_second=5
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
