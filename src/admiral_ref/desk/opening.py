"""The order `scenario`: a new game, from a file or from the sealed copy in an export."""

from pathlib import Path
from typing import NamedTuple

from admiral_ref.analysis.standing import briefing
from admiral_ref.files.definitions.library import library_for, sources_in_force
from admiral_ref.files.definitions.scenario import Scenario, load_scenario
from admiral_ref.files.io.faults import bad_file
from admiral_ref.files.saves.journal import read_header
from admiral_ref.messages.replies import Opened
from admiral_ref.orders.names import words_of
from admiral_ref.orders.requests import Open
from admiral_ref.referee.campaigns import campaign_of
from admiral_ref.referee.foresight import require_dice
from admiral_ref.referee.referee import Referee
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.turn import AdmiralLeft, Enlisted
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game, Sources
from admiral_ref.rules.turn.campaign import Campaign, carried_over
from admiral_ref.rules.turn.setup import Opening, open_game


class EarlierBattle(NamedTuple):
    """An earlier battle, whose damage is carried into this one."""

    game: Path
    repair: int = 0  # per cent of the hull that was lost

    def campaign(self) -> Campaign:
        """Read the saved game, and return the campaign as it has left it."""
        return campaign_of(Referee.open(self.game).history)


def opening_of(
    request: Open, given: Sources, folder: Path, seed: int | None, dice: DiceSource, after: EarlierBattle | None
) -> tuple[Opening, Scenario | None]:
    """Load the scenario or sealed copy that a request names, and return the new game, with any scenario."""
    if request.copy:
        opening, _ = read_header(request.copy.encode(), "scenario saved copy", 0)
        return opening if seed is None else opening._replace(game=opening.game._replace(seed=seed)), None
    scenario = load_scenario(request.scenario, given, folder)
    game, carried = _with_earlier_damage(scenario, after) if after else Opening(scenario.game)
    settled = [words_of(each.unit) for each in carried if isinstance(each, AdmiralLeft)]
    rolling = [
        unit.name for unit in game.units if unit.name in scenario.roll_admirals and words_of(unit.name) not in settled
    ]
    opened = require_dice(open_game(game._replace(seed=fresh_seed(seed)), rolling, dice))
    return opened._replace(facts=(*carried, *opened.facts)), scenario


def empty_table(given: Sources, seed: int | None, after: EarlierBattle | None) -> Opening:
    """Return the opening of a game that is set up at the prompt. Any campaign's ships wait in its facts."""
    in_force = library_for(given)
    game = Game(in_force.rules, in_force.sources, seed=fresh_seed(seed)).with_modules()
    return carried_over(game, after.campaign(), after.repair, words_of) if after else Opening(game)


def _with_earlier_damage(scenario: Scenario, after: EarlierBattle) -> Opening:
    """Return the scenario's game with an earlier battle's damage. Raise `BadFile` if a side has no ship left."""
    opening = carried_over(scenario.game, after.campaign(), after.repair, words_of, scenario.roll_admirals)
    for side, name in enumerate(opening.game.sides):
        if not opening.game.in_action(side):
            raise bad_file(scenario.path, "scenario.side_lost", side=name, game=str(after.game))
    return opening


def opening_facts(game: Known) -> list[Fact]:
    """List what is told as a game opens: its title, the fleets, the briefing and the files in force."""
    fleets = (
        Enlisted(side=name, units=[unit.name for unit in game.in_action(side)]) for side, name in enumerate(game.sides)
    )
    title = Opened(name=game.name, x=game.table[0], y=game.table[1])
    return [title, *fleets, *briefing(game), *sources_in_force(game.rules, game.sources)]
