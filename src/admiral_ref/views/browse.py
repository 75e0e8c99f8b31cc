"""Ships and scenarios to browse."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from admiral_ref.files.catalogue import Ship
from admiral_ref.files.scenario_writer import card_values, to_yaml
from admiral_ref.rules.gunnery import bands_of
from admiral_ref.rules.ruleset import Ruleset
from admiral_ref.rules.speeds import starting_speed
from admiral_ref.rules.state import CARD_FIELDS
from admiral_ref.views.blocks import Block, Grid, Line
from admiral_ref.views.data import Data, map_data
from admiral_ref.views.plot import map_blocks
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.files.scenario import Scenario


def ship_data(ship: Ship) -> Data:
    card = card_values(ship.card) | {"die": f"d{ship.card.die}" if ship.card.die else None}
    about = {"name": ship.name, "class": ship.ship_class, "navy": ship.navy, "type": ship.kind}
    return about | card | {"own_values": dict(ship.card.sources)}


def ships_blocks(voice: Voice, ships: Sequence[Ship]) -> list[Block]:
    blocks: list[Block] = []
    fields = [name for name in CARD_FIELDS if name != "beam"]
    for navy in dict.fromkeys(ship.navy for ship in ships):
        rows = [
            [ship.name, ship.kind, *(_cell(voice, ship, name) for name in fields)]
            for ship in ships
            if ship.navy == navy
        ]
        headers = [voice.term(navy), "", *(voice(f"short.{name}") for name in fields)]
        blocks += [Grid(headers, rows, range(2, len(headers))), Line("")]
    return [*blocks, Line(voice("ships.note"), "dim")]


def ship_blocks(voice: Voice, rules: Ruleset, ship: Ship) -> list[Block]:
    card = ship.card
    rows = [
        [voice.term(f"card_{name}"), _cell(voice, ship, name).rstrip("*"), voice.mark(*card.mark(name))]
        for name in CARD_FIELDS
    ]
    rows += [
        [voice("shot.band", band=band.name), voice.number(band.edge), voice.mark(*band.mark)]
        for band in bands_of(rules, card)
        if card.die
    ]
    title = voice(
        "ships.title", name=ship.name, ship_class=ship.ship_class, navy=ship.navy or None, type=ship.kind or None
    )
    return [
        Line(title, "bold"),
        Grid(["", "", ""], rows, (1,)),
        Line(voice("ships.start", knots=starting_speed(rules, card.speed))),
    ]


def starting_cards(voice: Voice, ships: Sequence[Ship]) -> str:
    """Every value is commented out, so that only what the user changes is marked as theirs."""
    lines = [*(f"# {line}" for line in voice("starter.ships").splitlines()), "source: manual", "ships:"]
    for ship in ships:
        lines.append(f"  {to_yaml([ship.name]).strip()[1:-1]}:")
        lines += [f"    # {name}: {value}" for name, value in card_values(ship.card).items()]
    return "\n".join(lines) + "\n"


def card_rows(voice: Voice, ships: Sequence[Ship]) -> list[list[str]]:
    rows = [
        [ship.name, *(_cell(voice, ship, name).rstrip("*").replace("-", "none") for name in CARD_FIELDS), ""]
        for ship in ships
    ]
    return [["name", *CARD_FIELDS, "source"], *rows]


def scenario_data(scenario: "Scenario") -> Data:
    game = scenario.game
    about = {"id": scenario.path.stem, **scenario.texts["en"], "turns": game.last_turn, "sides": list(game.sides)}
    return about | map_data(game)


def scenarios_blocks(voice: Voice, scenarios: Sequence["Scenario"]) -> list[Block]:
    rows = [
        [each.path.stem, each.text("name", voice.language), _strengths(each), str(each.game.last_turn or "-")]
        for each in scenarios
    ]
    return [Grid([voice("column.scenario"), "", voice("column.ships"), voice("column.turns")], rows, (3,))]


def scenario_blocks(voice: Voice, scenario: "Scenario") -> list[Block]:
    game, language = scenario.game, voice.language
    blocks: list[Block] = [Line(scenario.text("name", language), "bold")]
    blocks += [Line(paragraph) for paragraph in scenario.text("briefing", language).splitlines() if paragraph]
    if departures := scenario.text("departures", language):
        blocks.append(Line(voice("scenario.departures", text=" ".join(departures.split()))))
    if game.last_turn:
        blocks.append(Line(voice("fact.last_turn", turn=game.last_turn)))
    for side, name in enumerate(game.sides):
        if unplaced := [unit.name for unit in game.in_action(side) if unit.at is None]:
            blocks.append(Line(voice("fact.enlisted", side=name, units=unplaced)))
    return [*blocks, *map_blocks(voice, game)]


def _strengths(scenario: "Scenario") -> str:
    return ", ".join(f"{name} {len(scenario.game.in_action(side))}" for side, name in enumerate(scenario.game.sides))


def _cell(voice: Voice, ship: Ship, field: str) -> str:
    value = getattr(ship.card, field)
    text = (f"d{value}" if value else "-") if field == "die" else voice.number(value)
    return text + "*" * (ship.card.mark(field).kind == "user")
