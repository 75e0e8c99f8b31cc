"""Where the `admiral` command starts."""

import gc


def main() -> None:
    # Imports make many objects and no garbage, and states and records hold no cycles. Sweeping them
    # at the usual rate, and once more at exit, would cost a quick command a fifth of its time.
    gc.set_threshold(50_000, 1, 100)
    from admiral_ref.cli.app import run

    try:
        run()
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
