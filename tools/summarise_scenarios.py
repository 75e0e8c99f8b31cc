"""Write `data/scenarios/summary.json`, which the first screen of `play` shows: `python -m tools.summarise_scenarios`.

The titles and fleets are the scenario's. The wins are those in the tables of docs/reference/scenarios.md. The length is
the median turn of `admiral simulate NAME --games 15 --seed 1`. It takes a few minutes.
"""

import json
import re
from pathlib import Path

from admiral_ref.captain.simulation import Trial, simulate
from admiral_ref.files.definitions.scenario import bundled_scenarios, read_scenario
from admiral_ref.rules.model.state import Sources

ROOT = Path(__file__).resolve().parents[1]
BATTLES = 15


def described(name):
    """Return all of a scenario's summary that needs no battle to be fought."""
    scenario = read_scenario(bundled_scenarios()[name], Sources(), Sources())
    game = scenario.game
    manual = (ROOT / "docs" / "reference" / "scenarios.md").read_text("utf-8")
    row = re.search(rf"(?m)^\| `{name}` .*%.*", manual)[0]
    return {
        "titles": {language: scenario.text("name", language) for language in scenario.texts},
        "ships": {side: len(game.in_action(number)) for number, side in enumerate(game.sides)},
        "percent_won": {side: float(re.search(rf"{side} ([\d.]+)%", row)[1]) for side in game.sides},
    }


def median_turns(name):
    scenario = read_scenario(bundled_scenarios()[name], Sources(), Sources())
    return simulate(Trial(scenario.game, scenario.roll_admirals, seed=1, max_turns=60), games=BATTLES)["turns"][
        "median"
    ]


def main():
    summaries = {name: described(name) | {"median_turns": median_turns(name)} for name in bundled_scenarios()}
    rows = (f'  "{name}": {json.dumps(summary, ensure_ascii=False)}' for name, summary in summaries.items())
    (ROOT / "data" / "scenarios" / "summary.json").write_bytes(("{\n" + ",\n".join(rows) + "\n}\n").encode())


if __name__ == "__main__":
    main()
