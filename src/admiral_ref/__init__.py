"""An unofficial referee's assistant for Admiral. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"
__all__ = [
    "AttackData",
    "BatchRowData",
    "Battle",
    "EveryBandData",
    "FileError",
    "OneBandData",
    "Refused",
    "Ruling",
    "SimulationData",
    "TotalsData",
    "__version__",
    "open_game",
    "open_scenario",
    "resolve_batch",
    "resolve_shot",
    "shot_odds",
    "simulate",
]

if TYPE_CHECKING:
    from admiral_ref.api import (
        AttackData,
        BatchRowData,
        Battle,
        EveryBandData,
        FileError,
        OneBandData,
        Refused,
        Ruling,
        SimulationData,
        TotalsData,
        open_game,
        open_scenario,
        resolve_batch,
        resolve_shot,
        shot_odds,
        simulate,
    )


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a quick command does not pay for the whole package.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from admiral_ref import api

    return getattr(api, name)
