"""An unofficial referee's assistant for Admiral. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"
__all__ = ["Battle", "FileError", "Refused", "Ruling", "__version__", "open_game", "open_scenario", "resolve_shot"]

if TYPE_CHECKING:
    from admiral_ref.api import Battle, FileError, Refused, Ruling, open_game, open_scenario, resolve_shot


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a quick command does not pay for the whole package.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from admiral_ref import api

    return getattr(api, name)
