"""What a game's facts add up to: tracks, shots, hull over time, and how the dice fell."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from admiral_ref.analysis.odds import shot_odds
from admiral_ref.analysis.standing import briefing, overview
from admiral_ref.referee.view import View
from admiral_ref.rules.combat.results import Aim
from admiral_ref.rules.facts import combat
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import HullLost, Shot, ShotByHand
from admiral_ref.rules.facts.corrections import Corrected, OnTape, Refloated
from admiral_ref.rules.facts.formulas import EffectEnded, EffectNoted, TooManyCases, Unworkable
from admiral_ref.rules.facts.movement import AgroundReported, Hazard, Positioned, Withdrew
from admiral_ref.rules.facts.turn import Enlisted, GameEnded
from admiral_ref.rules.facts.words import AFLOAT, MISS, SUNK, WRECK, Status
from admiral_ref.rules.machinery.hooks import Drawing
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.modules.last_turn import hull_kept
from admiral_ref.rules.modules.missions import MISSION, GoalSet, scores

_EVENTS = (
    *(Shot, ShotByHand, combat.CriticalHit, combat.Burning, combat.Wrecked, combat.Sunk, EffectNoted, EffectEnded),
    *(Hazard, AgroundReported, Withdrew, Corrected, Refloated, Enlisted, OnTape, GameEnded),
)


@dataclass
class TurnSummary:
    """What happened in one turn. Turn 0 is the set-up."""

    number: int
    game: Known  # at its end
    tracks: dict[str, list[Point]] = field(default_factory=dict)
    shots: list[Shot | ShotByHand] = field(default_factory=list)
    events: list[Fact] = field(default_factory=list)  # the shots, and what else happened to a ship, in order
    charted: Known | None = None  # its last moment with positions
    drawings: list[Drawing] = field(default_factory=list)  # of that moment

    @property
    def scores(self) -> list[int]:
        """List each side's points at its end. With no mission the list is empty."""
        return list(scores(self.game).values())


class GoalSummary(NamedTuple):
    """A goal of a mission, and what came of it."""

    side: int
    briefed: GoalSet
    met_by: dict[str, int]  # the points for each unit that meets it


@dataclass
class ShipSummary:
    shots: int = 0
    hits: int = 0
    dealt: int = 0
    criticals: list[str] = field(default_factory=list)  # that she suffered
    fates: dict[Status, int] = field(default_factory=dict)  # the turn in which she was wrecked, sank or withdrew


@dataclass
class Luck:
    """A side's shots against their exact odds."""

    seen: Counter[str] = field(default_factory=Counter)
    expected: dict[str, Fraction] = field(default_factory=dict)
    variance: Fraction = Fraction()
    shots: int = 0

    @property
    def deviations(self) -> float:
        """Return how many standard deviations the side's damage lies above what was to be expected."""
        return float(self.seen["damage"] - self.expected["damage"]) / sqrt(self.variance) if self.variance else 0.0

    def add(self, game: Known, shot: Shot) -> None:
        """Count one shot's result and its expected result."""
        weapon, faces = game.rules.weapon(shot.weapon), int(shot.die[1:])
        known = {name: Fraction(*each) if isinstance(each, list | tuple) else each for name, each in shot.known}
        names = weapon.formulas.step_names if weapon.formulas else ()
        if not known.keys() >= set(names):
            return  # it was ruled under other formulas
        figures = tuple(known[name] for name in names)
        aim = Aim(weapon, faces, shot.base, shot.armour, None, (), shot.bonus, shot.misses_up_to, figures=figures)
        try:
            odds = shot_odds(game.rules, aim, game.unit(shot.target))
        except (Unworkable, TooManyCases):
            return
        self.shots += 1
        self.seen.update({shot.severity: 1, "damage": shot.damage, "pips": shot.roll})
        if shot.crit is not None or shot.critical is not None:
            self.seen["critical"] += 1
        for name, value in (*odds.chances.items(), ("damage", odds.expected), ("pips", Fraction(aim.faces + 1, 2))):
            self.expected[name] = self.expected.get(name, Fraction()) + value
        self.variance += sum(
            ((hit.damage - odds.expected) ** 2 * weight for _, hit, weight in odds.ways), Fraction()
        ) / sum(weight for _, _, weight in odds.ways)


def damage_dealt(game: Game, lines: Iterable[Iterable[Fact]]) -> Counter[str]:
    """Add up the enemy hull that each unit took: by her attacks with their criticals, her mines and her barrages."""
    sides, makers, dealt = {unit.name: unit.side for unit in game.units}, dict[str, str](), Counter[str]()
    for facts in lines:
        attacker = victim = None
        for each in facts:
            if isinstance(each, Shot | ShotByHand):
                attacker, victim = each.attacker, each.target
            elif isinstance(each, combat.StruckInArea):
                attacker, victim = makers.get(each.area), each.unit
            elif isinstance(each, Hazard | AgroundReported | combat.Burning):
                attacker = None
            elif isinstance(each, combat.AreaMade):
                makers[each.area] = each.unit
            elif isinstance(each, HullLost) and attacker and each.unit == victim and sides[attacker] != sides[victim]:
                dealt[attacker] += each.lost
    return dealt


class BattleSummary:
    def __init__(self, view: View) -> None:
        before = view.game_after(0)
        self.turns = [TurnSummary(0, before, charted=before if before.has_positions else None)]
        self.ships: dict[str, ShipSummary] = {}
        self.luck = (Luck(), Luck())
        self.log = view.log()
        for line in self.log:
            game = view.game_after(line.number)
            playing = before.under_way or game.under_way or game.turn > 1
            if playing and self.turns[-1].number < before.turn:
                self.turns.append(TurnSummary(before.turn, game))
            self.turns[-1].game = game
            if game.has_positions:
                self.turns[-1].charted = game
            self._add_facts(before, line.facts)
            self._note_fates(before, game)
            before = game
        # The scenario's own positions say nothing of a game that was on the tape from the start.
        if not any(turn.game.has_positions or (turn.number and turn.charted) for turn in self.turns):
            self.turns[0].charted = None
        for name, hull in damage_dealt(before, (line.facts for line in self.log)).items():
            self.ship(name).dealt = hull
        self.overview = overview(before)
        self.goals = _goal_summaries(before)
        self._draw_areas()

    def ship(self, name: str) -> ShipSummary:
        return self.ships.setdefault(name, ShipSummary())

    def hull_shares(self, side: int) -> list[float]:
        """List the share of its hull that a side had kept at the end of each turn."""
        hulls = (hull_kept(turn.game, side) for turn in self.turns)
        return [float(kept / total) if total else 1.0 for kept, total in hulls]

    def _draw_areas(self) -> None:
        """Give each charted turn its areas. An island counts for every turn, whenever it was entered."""
        islands = overview(Known(self.overview.game._replace(switched_on=()))).drawings
        for turn in self.turns:
            if turn.charted:
                turn.drawings = list(dict.fromkeys([*islands, *overview(turn.charted).drawings]))

    def _add_facts(self, before: Known, facts: tuple[Fact, ...]) -> None:
        """Add one line's events, tracks and shots to the summaries of its turn and its ships."""
        turn = self.turns[-1]
        turn.events += _events_among(facts)
        for each in facts:
            if isinstance(each, Positioned) and each.to and turn.number:
                start = before.unit(each.unit).at
                turn.tracks.setdefault(each.unit, [start[:2]] if start else []).append((each.to[0], each.to[1]))
            elif isinstance(each, Shot | ShotByHand):
                ship = self.ship(each.attacker)
                ship.shots += 1
                if each.severity != MISS if isinstance(each, Shot) else each.damage > 0:
                    ship.hits += 1
                turn.shots.append(each)
                if isinstance(each, Shot):
                    self.luck[before.unit(each.attacker).side].add(before, each)
                    self.ship(each.target).criticals += [each.critical] if each.critical else []

    def _note_fates(self, before: Known, after: Known) -> None:
        """Record the turn in which each ship was wrecked, sank or withdrew, and forget it if she is refloated."""
        was = {unit.name: unit.status for unit in before.units}
        for unit in after.units:
            if unit.status != was.get(unit.name, AFLOAT):
                fates = self.ship(unit.name).fates
                if unit.status == SUNK:
                    fates.setdefault(WRECK, before.turn)
                else:
                    fates.clear()
                if unit.status != AFLOAT:
                    fates[unit.status] = before.turn


def _goal_summaries(game: Known) -> list[GoalSummary]:
    goals = sorted((goal for goal in MISSION.of(game) if goal.named(game)), key=lambda goal: goal.side)
    briefed = [each for each in briefing(game) if isinstance(each, GoalSet)]
    return [GoalSummary(goal.side, fact, goal.met_by(game)) for goal, fact in zip(goals, briefed, strict=True)]


def _events_among(facts: Iterable[Fact]) -> Iterator[Fact]:
    """Yield the facts that a report tells of. A loss of hull is left out where its shot already tells of it."""
    cause: Fact | None = None
    for each in facts:
        if isinstance(each, HullLost):
            if not (isinstance(cause, Shot | ShotByHand) and cause.target == each.unit):
                yield each
        elif each.event or isinstance(each, _EVENTS):
            cause = cause if each.event and each.detail else each
            yield each
