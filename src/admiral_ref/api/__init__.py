"""The public Python API. Orders are the text of the order language, and data is the JSON of the commands."""

from admiral_ref.api.batch import resolve_batch
from admiral_ref.api.battle import Battle, Ruling, open_game, open_scenario
from admiral_ref.api.errors import FileError, Refused
from admiral_ref.api.shots import resolve_shot, shot_odds
from admiral_ref.api.simulation import simulate
from admiral_ref.json_shapes import AttackData, BatchRowData, EveryBandData, OneBandData, SimulationData, TotalsData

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
    "open_game",
    "open_scenario",
    "resolve_batch",
    "resolve_shot",
    "shot_odds",
    "simulate",
]
