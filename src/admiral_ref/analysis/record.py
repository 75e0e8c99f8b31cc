"""What a game's facts add up to: tracks, shots, hull over time, and how the dice fell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any

from admiral_ref.analysis.odds import shot_odds
from admiral_ref.referee.history import History
from admiral_ref.rules.facts import Fact
from admiral_ref.rules.gunnery import Aim
from admiral_ref.rules.plane import Point
from admiral_ref.rules.state import Game, public


@dataclass
class TurnRecord:
    """Turn 0 is the set-up."""

    number: int
    game: Game  # at its end
    tracks: dict[str, list[Point]] = field(default_factory=dict)
    shots: list[dict[str, Any]] = field(default_factory=list)


@dataclass
class ShipRecord:
    shots: int = 0
    hits: int = 0
    dealt: int = 0
    criticals: list[str] = field(default_factory=list)  # that she suffered
    lost_in: int | None = None


@dataclass
class Luck:
    """A side's shots against their exact odds."""

    seen: Counter[str] = field(default_factory=Counter)
    expected: dict[str, Fraction] = field(default_factory=dict)
    variance: Fraction = Fraction()
    shots: int = 0

    @property
    def deviations(self) -> float:
        """How many standard deviations its damage lies above what was to be expected."""
        return float(self.seen["damage"] - self.expected["damage"]) / sqrt(self.variance) if self.variance else 0.0

    def add(self, game: Game, shot: dict[str, Any]) -> None:
        bonus = sum(modifier[1] for modifier in shot["modifiers"])
        aim = Aim(shot["weapon"], int(shot["die"][1:]), shot["base"], shot["armour"], None, (), bonus)
        odds = shot_odds(game.rules, aim, game.unit(shot["target"]))
        self.shots += 1
        self.seen.update({shot["severity"]: 1, "damage": shot["damage"], "pips": shot["roll"]})
        self.seen["critical"] += shot["crit"] is not None or shot["critical"] is not None
        for name, value in (odds.chances | {"damage": odds.expected, "pips": Fraction(aim.faces + 1, 2)}).items():
            self.expected[name] = self.expected.get(name, Fraction()) + value
        self.variance += sum(((hit.damage - odds.expected) ** 2 for hit in odds.faces), Fraction()) / aim.faces


def damage_dealt(facts: Iterable[Fact]) -> Iterator[tuple[str, int]]:
    """Each loss of hull that one line's attacks caused, criticals included, with the attacker's name."""
    shot = None
    for code, figures in facts:
        if code in ("shot", "shot_by_hand"):
            shot = figures
        elif code == "hull_lost" and shot and shot["target"] == figures["unit"]:
            yield shot["attacker"], figures["lost"]


class BattleRecord:
    def __init__(self, history: History) -> None:
        before = public(history.opening.game)
        self.turns = [TurnRecord(0, before)]
        self.ships: dict[str, ShipRecord] = {}
        self.luck = (Luck(), Luck())
        for _, entry, game in history.states():
            game = public(game)
            playing = before.under_way or game.under_way or game.turn > before.turn
            if playing and self.turns[-1].number < before.turn:
                self.turns.append(TurnRecord(before.turn, game))
            self.turns[-1].game = game
            self._take(before, entry.facts)
            before = game
        self.game = before

    def ship(self, name: str) -> ShipRecord:
        return self.ships.setdefault(name, ShipRecord())

    def _take(self, before: Game, facts: tuple[Fact, ...]) -> None:
        turn = self.turns[-1]
        for attacker, hull in damage_dealt(facts):
            self.ship(attacker).dealt += hull
        for code, figures in facts:
            if figures.get("to") and turn.number:
                start = before.unit(figures["unit"]).at
                turn.tracks.setdefault(figures["unit"], [start[:2]] if start else []).append(tuple(figures["to"][:2]))
            elif code in ("shot", "shot_by_hand"):
                record = self.ship(figures["attacker"])
                record.shots += 1
                record.hits += figures["damage"] > 0
                turn.shots.append(figures)
                if code == "shot":
                    self.luck[before.unit(figures["attacker"]).side].add(before, figures)
                    self.ship(figures["target"]).criticals += [figures["critical"]] if figures["critical"] else []
            elif code in ("wrecked", "withdrew", "left_table", "refloated"):
                self.ship(figures["unit"]).lost_in = None if code == "refloated" else before.turn
