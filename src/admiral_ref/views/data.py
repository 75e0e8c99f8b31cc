"""The JSON that scripts read. Its names are a promise, and it is the same in every language."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from admiral_ref.files.faults import Fault
from admiral_ref.rules.facts import Fact, Refusal
from admiral_ref.rules.state import Game, Unit
from admiral_ref.views.blocks import Block, plain_lines
from admiral_ref.views.rulings import fault_text, refusal_text
from admiral_ref.views.voice import Voice, voice_of

Data = dict[str, Any]


def tidy(value: float) -> float:
    """Without the noise of sines and cosines, or a negative zero."""
    return round(float(value), 6) + 0.0


def state_data(game: Game) -> Data:
    from admiral_ref.rules.movement import distance_left

    side, active = game.side_to_play, game.active
    return {
        "turn": game.turn,
        "phase": game.phase,
        "to_play": None if side is None else game.sides[side],
        "winner": game.winner,
        "active": active.name if active else None,
        "distance_left": tidy(distance_left(game.rules, active, game.activation))
        if active and game.activation
        else None,
        "sides": list(game.sides),
        "last_turn": game.last_turn,
        "sequence": "loose" if game.loose else "strict",
        "dice": "real" if game.real_dice else "any",
        "reminders": [{"text": text, "phases": phases} for text, phases in game.reminders],
        "units": [unit_data(game, unit) for unit in game.units],
    }


def unit_data(game: Game, unit: Unit) -> Data:
    x, y, heading = map(tidy, unit.at) if unit.at else (None, None, None)
    return {
        "name": unit.name,
        "side": game.sides[unit.side],
        "status": unit.status,
        "hull": unit.hull,
        "speed": unit.speed,
        "max_speed": unit.max_speed,
        "coefficient": unit.coefficient,
        "x": x,
        "y": y,
        "heading": heading and heading % 360,
        "timers": dict(unit.timers),
        "markers": {name: phases or None for name, phases in unit.markers},
        "max_hull": unit.card.hull,
        "admiral": unit.admiral,
        "acted": unit.acted,
        "attacked": bool(unit.fired),
    }


def map_data(game: Game) -> Data:
    islands = [
        {"name": each.name}
        | (
            {"outline": [list(point) for point in each.outline]}
            if each.outline
            else {"centre": list(each.centre), "radius": each.radius}
        )
        for each in game.islands
    ]
    return {"table": list(game.table), "islands": islands, "units": [unit_data(game, unit) for unit in game.units]}


def modifiers_data(modifiers: Iterable[Sequence[Any]]) -> list[Data]:
    return [
        {"name": name, "value": value, "source": kind} | ({"cited": source} if source else {})
        for name, value, kind, source in modifiers
    ]


def attack_in(facts: Iterable[Fact]) -> Data | None:
    """The attack among a line's facts, if it made one."""
    for code, shot in facts:
        if code == "shot":
            kept = ("attacker", "target", "weapon", "die", "roll", "total", "severity", "damage", "critical")
            return {name: shot[name] for name in (*kept, "crit", "band", "end_on", "armour")} | {
                "range": tidy(shot["range"]),
                "modifiers": modifiers_data(shot["modifiers"]),
                "own_values": [
                    {"unit": unit or None, "name": name, "cited": source} for unit, name, source in shot["yours"]
                ],
            }
        if code == "shot_by_hand":
            return dict.fromkeys(("range", "die", "roll", "total", "severity", "critical")) | shot | {"modifiers": []}
    return None


def error_data(refusal: Refusal) -> Data:
    return {"code": refusal.code, "message": refusal_text(voice_of("en"), refusal)}


def fault_data(fault: Fault) -> Data:
    return {"file": fault.file, "line": fault.line or None, "message": fault_text(voice_of("en"), fault)}


def text_of(view: Callable[[Voice], Sequence[Block]]) -> list[str]:
    return plain_lines(view(voice_of("en")))
