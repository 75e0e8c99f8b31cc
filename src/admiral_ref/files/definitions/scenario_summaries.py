"""What helps to choose among our scenarios, without reading them all. `tools.summarise_scenarios` writes the file."""

import json
from typing import Literal, NamedTuple

from admiral_ref.files.io.text import bundled

_ONE_SIDED_ABOVE = 75  # percent of the battles
_SHORT_BELOW, _LONG_FROM = 40, 100  # ships times turns


class Summary(NamedTuple):
    """A scenario's titles and fleets, and how it goes when the computer commands both sides."""

    titles: dict[str, str]  # by language
    ships: dict[str, int]  # by side
    percent_won: dict[str, float]
    median_turns: int

    @property
    def is_one_sided(self) -> bool:
        return max(self.percent_won.values()) > _ONE_SIDED_ABOVE

    @property
    def length(self) -> Literal["short", "medium", "long"]:
        """Rate the time that it takes at a table, where every ship has a go in every turn."""
        goes = sum(self.ships.values()) * self.median_turns
        return "short" if goes < _SHORT_BELOW else "medium" if goes < _LONG_FROM else "long"


def bundled_summaries() -> dict[str, Summary]:
    """Return the summary of each of our scenarios, by its name."""
    stored = json.loads(bundled("scenarios", "summary.json").read_text("utf-8"))
    return {name: Summary(**summary) for name, summary in stored.items()}
