"""Ships and scenarios, to browse and to print."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple, cast

from admiral_ref.analysis.standing import Overview, briefing, card_values_of, map_data, overview, salvos_of, unit_notes
from admiral_ref.files.definitions.catalogue import Ship
from admiral_ref.files.definitions.scenario import Scenario
from admiral_ref.files.signatures import SCENARIO_TEXTS
from admiral_ref.messages.replies import CardValues
from admiral_ref.rules.combat.damage import spared_from
from admiral_ref.rules.combat.house_cards import values_lacking
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.formulas import SalvosLeft
from admiral_ref.rules.facts.words import SINKING
from admiral_ref.rules.model.modifiers import Modifier, hull_percent
from admiral_ref.rules.model.points import points_of
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.seats import REFEREE, Known, known_to
from admiral_ref.rules.model.state import Card, Game, Unit
from admiral_ref.rules.model.weapons import Battery, batteries
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.movement.legs import is_mobile, run_for_a_turn
from admiral_ref.rules.movement.speeds import astern_limit, change_limit, fresh_unit
from admiral_ref.rules.turn.card_changes import with_card
from admiral_ref.rules.turn.sequence import card_of

if TYPE_CHECKING:
    from admiral_ref.json_shapes import ScenarioData, ShipData
    from admiral_ref.rules.model.formulas.formula import Formula

_STACKED = 4  # the boxes for an effect that stacks


class TimerBoxes(NamedTuple):
    name: str
    phases: int  # the most that it can last, or 0 if that cannot be told beforehand
    formula: str = ""  # by which the players work it out


class ShipSheet(NamedTuple):
    """What the rules make of a unit as she stands, for her record sheet."""

    starting_speed: int
    speed_change: int
    astern: int
    run_for_a_turn: float
    batteries: list[Battery]
    weakened_at: set[int]  # the amounts of hull left at which a modifier bears on her own fire
    timers: list[TimerBoxes]  # those that she may have
    lasting_criticals: list[str]
    passing_effects: list[tuple[str, int]]  # those that last until they end, each with its boxes
    damage_steps: list[str]  # those that last for good
    salvos: int | None
    card_values: dict[str, int]  # the owner's
    lacking: list[str]  # the values that the owner must give before she can sail
    notes: Sequence[Fact]
    card: str  # the name on her activation card
    is_mobile: bool


class ScenarioListing(NamedTuple):
    id: str
    texts: dict[str, str]  # name, briefing and departures, in one language
    overview: Overview
    briefing: list[Fact]
    roll_admirals: tuple[str, ...]


def unit_sheet(game: Known, unit: Unit) -> ShipSheet:
    """Work out what a unit's printed record sheet shows: her limits, weapons, timers and notes."""
    rules, card = game.rules, unit.card
    limits = change_limit(rules, unit), astern_limit(rules, unit), run_for_a_turn(rules, unit)
    arms = batteries(game.weapons, unit)
    effects = [each for each in rules.critical_named.values() if not spared_from(game, unit, each)]
    timers = [_timer_boxes(game, unit, each.name, each.timer, each.formula("timer")) for each in effects]
    for weapon in (game.weapons[each.weapon] for each in arms):
        if weapon.reload_timer:
            timers.append(_timer_boxes(game, unit, weapon.reload_timer, weapon.reload_phases, weapon.reload_formula))
    if mobile := is_mobile(game, unit):
        timers.append(_timer_boxes(game, unit, SINKING, rules.sinking[card.category], rules.formulas.get(SINKING)))
    untimed = [each for each in effects if not each.does("timer")]
    return ShipSheet(
        unit.speed,
        *limits,
        arms,
        _weakened_at(game, unit),
        [each for each in timers if each.phases or each.formula],
        lasting_criticals=[each.name for each in untimed if each.rolls and not each.does("ends")],
        passing_effects=[(each.name, _STACKED if each.stacks else 1) for each in untimed if each.does("ends")],
        damage_steps=[each.name for each in untimed if not (each.rolls or each.does("ends"))],
        salvos=salvos_of(rules, unit),
        card_values=card_values_of(rules, card),
        lacking=values_lacking(rules, card),
        notes=[each for each in unit_notes(game, unit) if not isinstance(each, SalvosLeft | CardValues)],
        card=card_of(game, unit),
        is_mobile=mobile,
    )


def _timer_boxes(game: Known, unit: Unit, name: str, phases: int, formula: Formula | None) -> TimerBoxes:
    """Return the boxes for a timer: as many as its formula can come to, if her card alone decides that."""
    if formula is None:
        return TimerBoxes(name, phases)
    if _are_on_her_card(game.rules, formula.names):
        with suppress(Refusal):
            results = formula.chances(game.rules.ship_figures.of(unit, formula.names, game.sides))
            return TimerBoxes(name, max(results), formula.text if formula.dice else "")
    return TimerBoxes(name, 0, formula.text)


def _are_on_her_card(rules: Ruleset, names: Iterable[str]) -> bool:
    """Say whether all these figures are a ship's own, and stay as they are through a battle."""
    from admiral_ref.rules.model.formulas.figures import CHANGING_NAMES, PRINTED_NAMES

    return {*PRINTED_NAMES, *rules.card_values, "side"}.difference(CHANGING_NAMES, ["speed"]).issuperset(names)


def _weakened_at(game: Known, unit: Unit) -> set[int]:
    """Return the amounts of hull left at which a modifier bears on the unit's own fire because of her damage."""
    rules, hulls = game.rules, range(1, unit.card.hull)
    tests = [test for each in rules.modifiers for test in each.when if test.subject == "attacker_hull_percent"]
    weakened = {left for left in hulls if any(test.holds(hull_percent(left / unit.card.hull)) for test in tests)}

    def worked(modifier: Modifier, hull: int) -> Modifier | None:
        """Return the modifier as worked out for the unit at that hull, or None if it then does not apply."""
        return modifier.under(rules.ship_figures.of(unit._replace(hull=hull), modifier.names, game.sides))

    for modifier in rules.modifiers:
        others = set(modifier.names) - {"hull", "hull_percent"}
        if len(others) < len(modifier.names) and _are_on_her_card(rules, others):
            with suppress(Refusal):
                unharmed = worked(modifier, unit.card.hull)
                weakened |= {left for left in hulls if worked(modifier, left) != unharmed}
    return weakened


def ship_sheet(rules: Ruleset, card: Card) -> ShipSheet:
    """Return the sheet of an undamaged ship, outside any game."""
    return unit_sheet(known_to(Game(rules), REFEREE), fresh_unit(rules, "", 0, card))


def ship_data(ship: Ship, rules: Ruleset) -> ShipData:
    """Return a ship's card as JSON."""
    card = ship.card
    data: dict[str, object] = {
        "name": ship.name,
        "class": ship.ship_class,
        "navy": ship.navy,
        "type": ship.kind,
        "category": card.category,
        "length": card.length,
        "beam": card.beam,
        "speed": card.speed,
        "hull": card.hull,
        "armour": card.armour,
        "coefficient": card.coefficient,
        "die": f"d{card.die}" if card.die else None,
        "torpedo": card.torpedo,
        **{name: field.data(card) for name, field in MODULES.card_fields.items()},
        "points": points_of(card),
        "own_values": dict(card.sources),
        "card_values": card_values_of(rules, card),
    }
    if card.bands:
        data["bands"] = {band.name: band.edge for band in card.bands}
    return cast("ShipData", data)


def scenario_listing(scenario: Scenario, language: str) -> ScenarioListing:
    """Gather what is shown of a scenario before it is played, with its texts in that language."""
    game = known_to(scenario.game, REFEREE)
    texts = {key: scenario.text(key, language) for key in SCENARIO_TEXTS}
    return ScenarioListing(scenario.path.stem, texts, overview(game), briefing(game), scenario.roll_admirals)


def game_listing(stem: str, set_up: Known, now: Known, title: str) -> ScenarioListing:
    """List a saved game as if it were a scenario: its fleets as set up, under the rules and cards that it has now."""
    first = {unit.name: unit for unit in set_up.units}
    units = tuple(
        with_card(now.rules, first[unit.name], unit.card)
        if unit.name in first
        else fresh_unit(now.rules, unit.name, unit.side, unit.card)._replace(admiral=unit.admiral)
        for unit in now.units
    )
    refitted = set_up._replace(units=units, rules=now.rules, sources=now.sources, switched_on=now.switched_on)
    game = known_to(refitted, REFEREE)
    texts = dict.fromkeys(SCENARIO_TEXTS, "") | {"name": title or stem}
    return ScenarioListing(stem, texts, overview(game), briefing(game), ())


def scenario_data(scenario: Scenario) -> ScenarioData:
    """Return a scenario's texts, sides and map as JSON."""
    listing = scenario_listing(scenario, "en")
    game, texts = listing.overview.game, listing.texts
    return {
        "id": listing.id,
        "name": texts["name"],
        "briefing": texts["briefing"],
        "departures": texts["departures"],
        "turns": listing.overview.last_turn,
        "sides": list(game.sides),
        **map_data(game),
    }
