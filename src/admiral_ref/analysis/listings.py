"""Ships and scenarios, to browse and to print."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from admiral_ref.analysis.standing import Overview, briefing, map_data, overview, unit_notes
from admiral_ref.files.definitions.catalogue import Ship
from admiral_ref.files.definitions.scenario import Scenario
from admiral_ref.files.signatures import SCENARIO_TEXTS
from admiral_ref.rules.combat.damage import spared_from
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import SINKING
from admiral_ref.rules.model.modifiers import hull_percent
from admiral_ref.rules.model.points import points_of
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.seats import REFEREE, Known, known_to
from admiral_ref.rules.model.state import Card, Game, Unit
from admiral_ref.rules.model.weapons import Battery, batteries
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.movement.legs import is_mobile, run_for_a_turn
from admiral_ref.rules.movement.speeds import astern_limit, change_limit, fresh_unit
from admiral_ref.rules.turn.corrections import with_card
from admiral_ref.rules.turn.sequence import card_of

if TYPE_CHECKING:
    from admiral_ref.json_shapes import ScenarioData, ShipData


class ShipSheet(NamedTuple):
    """What the rules make of a unit as she stands, for her record sheet."""

    starting_speed: int
    speed_change: int
    astern: int
    run_for_a_turn: float
    batteries: list[Battery]
    weakened_at: set[int]  # the amounts of hull left at which a modifier bears on her own fire
    timers: list[tuple[str, int]]  # those that she may have, each with its time phases
    lasting_criticals: list[str]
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
    tests = [test for each in rules.modifiers for test in each.when if test.subject == "attacker_hull_percent"]
    weakened = {
        left for left in range(1, card.hull) if any(test.holds(hull_percent(left / card.hull)) for test in tests)
    }
    limits = change_limit(rules, unit), astern_limit(rules, unit), run_for_a_turn(rules, unit)
    arms = batteries(game.weapons, unit)
    reloading = (game.weapons[each.weapon] for each in arms)
    effects = [each for each in rules.critical_named.values() if not spared_from(game, unit, each)]
    timers = [
        *((each.name, each.timer) for each in effects if each.timer),
        *((each.reload_timer, each.reload_phases) for each in reloading if each.reload_timer and each.reload_phases),
    ]
    if mobile := is_mobile(game, unit):
        timers.append((SINKING, rules.sinking[card.category]))
    lasting = [each.name for each in effects if each in rules.criticals and not each.timer]
    notes = unit_notes(game, unit)
    return ShipSheet(unit.speed, *limits, arms, weakened, timers, lasting, notes, card_of(game, unit), mobile)


def ship_sheet(rules: Ruleset, card: Card) -> ShipSheet:
    """Return the sheet of an undamaged ship, outside any game."""
    return unit_sheet(known_to(Game(rules), REFEREE), fresh_unit(rules, "", 0, card))


def ship_data(ship: Ship) -> ShipData:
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
