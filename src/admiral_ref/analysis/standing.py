"""How a game stands: the answers to `status` and `map`."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from admiral_ref.messages.replies import CardValues, HitsTaken, OurCard, SpeedCeiling
from admiral_ref.rules.combat.gunnery import salvos_left
from admiral_ref.rules.combat.house_cards import mixes_cards
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.corrections import ModulesOn
from admiral_ref.rules.facts.formulas import EffectNoted, HouseCards, SalvosLeft
from admiral_ref.rules.facts.words import TORPEDO
from admiral_ref.rules.machinery.hooks import Drawing, Module
from admiral_ref.rules.model.plane import tidy
from admiral_ref.rules.model.points import points_of
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Card, Unit
from admiral_ref.rules.model.weapons import Battery, batteries
from admiral_ref.rules.modules.last_turn import LAST_TURN
from admiral_ref.rules.movement.legs import distance_left
from admiral_ref.rules.movement.speeds import speed_choices

if TYPE_CHECKING:
    from admiral_ref.json_shapes import MapData, StateData, UnitData

D = TypeVar("D", "StateData", "MapData")


class Overview(NamedTuple):
    """A game, with what its modules add to it."""

    game: Known
    last_turn: int | None
    drawings: list[Drawing]
    notes: list[Fact]


class UnitReport(NamedTuple):
    unit: Unit
    speeds: tuple[int, int]  # the lowest and highest that she may order
    batteries: list[Battery]
    notes: list[Fact]


def overview(game: Known) -> Overview:
    """Return the game with its last turn, and the drawings and notes that its modules add to `status` and the map."""
    drawings = [each for module in game.modules for each in module.drawings(game)]
    notes = [each for module in game.modules for each in module.status_notes(game)]
    return Overview(game, LAST_TURN.of(game), drawings, notes)


def briefing(game: Known) -> list[Fact]:
    """List what is said when a game opens: the modules that are on, and what each has to tell."""
    in_use = [ModulesOn(modules=game.switched_on)] if game.switched_on else []
    return [*in_use, *(each for module in game.modules for each in module.briefing(game))]


def unit_notes(game: Known, unit: Unit) -> list[Fact]:
    """List the extra facts that `status` and her sheet give of a unit, such as hits taken or mines left."""
    counted = any(step.light_hits or step.heavy_hits for step in game.rules.damage_steps)
    counted = counted or any(name.endswith(("light_hits", "heavy_hits")) for name in game.rules.formula_names)
    hits = [HitsTaken(light=unit.tally.light_hits, heavy=unit.tally.heavy_hits)] if counted else []
    of_modules = (each for module in game.modules for each in module.unit_notes(game, unit))
    return [*hits, *owners_notes(game, unit), *of_modules]


def owners_notes(game: Known, unit: Unit) -> list[Fact]:
    """List what an owner's ruleset and cards add to a unit: her card values, salvos, ceilings and effects' notes."""
    rules, notes = game.rules, list[Fact]()
    if values := card_values_of(rules, unit.card):
        notes.append(CardValues(values=list(values.items())))
    if (left := salvos_of(rules, unit)) is not None:
        notes.append(SalvosLeft(left=left))
    for name, knots in unit.tally.ceilings if unit.hull else ():
        notes.append(SpeedCeiling(effect=name, knots=knots, full=unit.full_speed))
    notes += [
        EffectNoted(unit=unit.name, effect=each.name, note=each.note)
        for each, _, _ in rules.effects_on(unit)
        if each.note
    ]
    if unit.card.is_ours and mixes_cards(game):
        notes.append(OurCard())
    return notes


def salvos_of(rules: Ruleset, unit: Unit) -> int | None:
    """Return the torpedo salvos that a unit has left, or None if she has no tubes or no limit can be worked out."""
    with suppress(Refusal):
        return salvos_left(rules, unit, rules.weapons[TORPEDO]) if unit.card.torpedo else None
    return None


def house_card_notes(game: Known) -> list[Fact]:
    """Return the note, if any, that names the units which have our cards among the user's own."""
    ours = [unit.name for unit in game.units if unit.card.is_ours] if mixes_cards(game) else []
    return [HouseCards(units=ours)] if ours else []


def unit_report(game: Known, unit: Unit) -> UnitReport:
    """Gather what `status UNIT` shows: the speeds that she may order, her weapons and her notes."""
    return UnitReport(unit, speed_choices(game.rules, unit), batteries(game.weapons, unit), unit_notes(game, unit))


def state_data(game: Known) -> StateData:
    """Return the state of the game as JSON."""
    side, active = game.side_to_play, game.active
    left = tidy(distance_left(game.rules, active, game.activation)) if active and game.activation else None
    state: StateData = {
        "turn": game.turn,
        "phase": game.phase,
        "to_play": None if side is None else game.sides[side],
        "winner": game.winner,
        "active": active.name if active else None,
        "distance_left": left,
        "sides": list(game.sides),
        "sequence": "loose" if game.loose else "strict",
        "dice": "real" if game.real_dice else "any",
        "measure": "rough" if game.rough else "exact",
        "modules": list(game.switched_on),
        "visibility": None,
        "score": None,
        "areas": [],
        "units": [unit_data(game, unit) for unit in game.units],
    }
    return _with_module_keys(state, [module.state_data(game) for module in game.modules])


def map_data(game: Known) -> MapData:
    """Return the table, its areas and the units as JSON."""
    table: MapData = {"table": list(game.table), "units": [unit_data(game, unit) for unit in game.units]}
    return _with_module_keys(table, [module.map_data(game) for module in game.modules])


def card_values_of(rules: Ruleset, card: Card) -> dict[str, int]:
    """Return the owner's card values for a card, as given or by their defaults. One that it lacks is left out."""
    values = {}
    for name in rules.card_values:
        with suppress(Refusal):
            values[name] = rules.ship_figures.card_value(card, name)
    return values


def unit_data(game: Known, unit: Unit) -> UnitData:
    """Return one unit's state as JSON."""
    x, y, heading = map(tidy, unit.at) if unit.at else (None, None, None)
    data: UnitData = {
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
        "error_cm": round(unit.error.cm, 2) if unit.at else None,
        "error_degrees": round(unit.error.degrees, 2) if unit.at else None,
        "needs_measuring": unit.needs_measuring,
        "timers": dict(unit.timers),
        "markers": {name: phases or None for name, phases in unit.markers},
        "max_hull": unit.card.hull,
        "admiral": unit.admiral,
        "acted": unit.acted,
        "attacked": bool(unit.fired),
        "points": points_of(unit.card),
        **cast(Any, {name: unit.remaining(each) for name, each in game.rules.modules.card_counts.items()}),
        "squadron": None,
        "light_hits": unit.tally.light_hits,
        "heavy_hits": unit.tally.heavy_hits,
        "has": {
            name: count
            for name, count in unit.states.items()
            if name in game.rules.critical_named or not unit.timer(name)
        },
        "card_values": card_values_of(game.rules, unit.card),
    }
    for module in game.modules_with(Module.unit_data):
        data = cast("UnitData", {**data, **module.unit_data(game, unit)})
    return data


def _with_module_keys(data: D, of_modules: list[Mapping[str, object]]) -> D:
    """Add the modules' keys to a JSON object, before the units, which are the long part."""
    merged = {key: value for part in (data, *of_modules) for key, value in part.items() if key != "units"}
    return cast(D, merged | {"units": data["units"]})
