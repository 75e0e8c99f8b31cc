"""What many battles add up to, and when they are enough."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Self

from admiral_ref.analysis.battle_summary import damage_dealt
from admiral_ref.captain.intervals import Interval, is_within, paired_interval, wilson_interval
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.facts.words import AFLOAT, WITHDRAWN
from admiral_ref.rules.model.state import Game

UNFINISHED = ""


@dataclass
class Tally:
    """The totals of some battles, in whole numbers."""

    results: Counter[str] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    survived: Counter[str] = field(default_factory=Counter)
    withdrew: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    accidents: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.results.total()

    def add(self, other: Tally) -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))

    def count(self, referee: Referee) -> None:
        """Add the results of the referee's battle to the totals."""
        self.add_battle(referee.game, [entry.facts for entry in referee.history.entries])

    def add_battle(self, game: Game, lines: Sequence[Sequence[Fact]]) -> Self:
        """Add a battle's results, from its last state and each line's facts, and return the totals."""
        self.results[game.winner or UNFINISHED] += 1
        if game.winner is not None:
            self.turns[game.turn] += 1
        self.survived.update(unit.name for unit in game.units if unit.status in (AFLOAT, WITHDRAWN))
        self.withdrew.update(unit.name for unit in game.units if unit.status == WITHDRAWN)
        self.dealt.update(damage_dealt(game, lines))
        self.accidents.update({each.unit for facts in lines for each in facts if isinstance(each, Hazard)})
        return self


class Totals:
    """The tallies of a game as it is and, if it was changed, as it might be, with the battles in which they differ."""

    def __init__(self, sides: Sequence[str], versions: int) -> None:
        self.sides, self.versions = sides, [Tally() for _ in range(versions)]
        self._gained, self._lost = Counter[str](), Counter[str]()

    @property
    def games(self) -> int:
        return self.versions[0].games

    def add(self, battles: Sequence[Tally]) -> None:
        """Add one seed's battle in each version."""
        for version, battle in zip(self.versions, battles, strict=True):
            version.add(battle)
        before, after = battles[0].results, battles[-1].results
        self._gained += after - before
        self._lost += before - after

    def difference(self, side: str) -> int:
        """Return how many more battles the side wins with the changes."""
        return self._gained[side] - self._lost[side]

    def interval(self, side: str) -> Interval:
        """Return the interval of that difference, as a share of the battles. With one version there is no doubt."""
        return paired_interval(self._gained[side], self._lost[side], self.games) if self.versions[1:] else (0.0, 0.0)

    def are_within(self, points: float) -> bool:
        """Say whether every interval is within that many points of its figure."""
        games, wins = self.games, (version.results[side] for version in self.versions for side in self.sides)
        return all(is_within(wilson_interval(each, games), each / games, points) for each in wins) and all(
            is_within(self.interval(side), self.difference(side) / games, points) for side in self.sides
        )
