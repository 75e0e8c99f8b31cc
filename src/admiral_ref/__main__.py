"""Where the `admiral` command starts."""

import gc


def main() -> None:
    # Imports make many objects and no garbage, and states and records hold no cycles. Sweeping them
    # at the usual rate, and once more at exit, would only slow a quick command and the opening of a long game.
    gc.set_threshold(200_000, 1, 100)
    try:
        from admiral_ref.cli.app import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
