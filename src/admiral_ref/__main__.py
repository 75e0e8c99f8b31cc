"""Where the `admiral` command starts."""

import atexit
import gc
import os
import sys


def main() -> None:
    """Run the command line, and exit with its status, or with 130 on Ctrl-C."""
    # Imports make many objects and no garbage, and states and records hold no cycles. Sweeping them
    # at the usual rate would only slow a quick command and the opening of a long game.
    gc.set_threshold(200_000, 1, 100)
    status: list[object] = []
    atexit.register(_leave_without_freeing_memory, status)  # first, so that it runs after all the others
    try:
        from admiral_ref.cli.app import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    except SystemExit as leaving:
        status.append(leaving.code)
        raise


def _leave_without_freeing_memory(status: list[object]) -> None:
    """End a command that has finished with a status. Its files are closed, and the system takes back the rest."""
    if status and isinstance(status[0], int):
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except (OSError, ValueError, AttributeError):
            return  # Python's own way out knows what to do with a broken stream
        os._exit(status[0])


if __name__ == "__main__":
    main()
