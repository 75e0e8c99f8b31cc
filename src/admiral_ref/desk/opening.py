"""The order `scenario`: a new game, from a file or from the sealed copy in an export."""

from pathlib import Path

from admiral_ref.analysis.standing import briefing
from admiral_ref.files.library import in_force
from admiral_ref.files.saves.journal import read_header
from admiral_ref.files.scenario import load_scenario
from admiral_ref.orders.requests import Open
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.replies import Opened
from admiral_ref.rules.facts.turn import Enlisted
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.turn.setup import Opening, open_game


def opening_of(request: Open, given: Sources, folder: Path, seed: int | None, dice: DiceSource) -> Opening | NeedDie:
    if request.copy:
        opening, _ = read_header(request.copy.encode(), "scenario saved copy", 0)
        return opening if seed is None else opening._replace(game=opening.game._replace(seed=seed))
    scenario = load_scenario(request.scenario, given, folder)
    return open_game(scenario.game._replace(seed=fresh_seed(seed)), scenario.roll_admirals, dice)


def opening_facts(game: Known) -> list[Fact]:
    fleets = (
        Enlisted(side=name, units=[unit.name for unit in game.in_action(side)]) for side, name in enumerate(game.sides)
    )
    title = Opened(name=game.name, x=game.table[0], y=game.table[1])
    return [title, *fleets, *briefing(game), *in_force(game.rules, game.sources)]
