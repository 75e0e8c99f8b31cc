"""The tracks that the active ship may sail: straight on, or with each number of turns, made as soon as she may."""

from typing import NamedTuple

from admiral_ref.rules.decide import Decision, decide
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.movement import Hazard, Leg, Turned, TurnTooSoon
from admiral_ref.rules.facts.words import Helm
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.plane import Point, Position, ahead, distance, tidy
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.movement.legs import distance_left, is_a_leg, way_of
from admiral_ref.rules.orders import Act, Move, Step, Turn

_MOST_TURNS = 8
_HELMS: tuple[Helm, Helm] = ("port", "starboard")


class Track(NamedTuple):
    steps: tuple[Step, ...]
    turns: int  # port is negative
    cm: float
    points: list[Point]
    hazard: Hazard | None
    runs_a_risk: bool  # she would have to throw a die on the way


def tracks_of(game: Game) -> list[Track]:
    """List the active unit's tracks from hard to port to hard to starboard, or none if she has no position or move."""
    unit, activation = game.active, game.activation
    if not (unit and unit.at and activation) or activation.measured:
        return []
    if not is_a_leg(game.rules, distance_left(game.rules, unit, activation)):
        return []
    tracks = [_track(game, (), 0)]
    for sign, helm in zip((-1, 1), _HELMS, strict=True):
        steps: tuple[Step, ...] | None = ()
        for turns in range(1, _MOST_TURNS + 1):
            if (steps := _with_another_turn(game, steps or (), Turn(helm))) is None:
                break
            tracks.append(_track(game, steps, sign * turns))
    return sorted(filter(None, tracks), key=lambda each: each.turns)


def _ruling(game: Game, steps: tuple[Step, ...]) -> tuple[tuple[Fact, ...], bool]:
    """Return the facts of these steps and whether they lack a die, or raise their refusal."""
    result = decide(game, Act(None, steps), DiceSource(roll=False))
    return result.facts, not isinstance(result, Decision)


def _with_another_turn(game: Game, steps: tuple[Step, ...], turn: Turn) -> tuple[Step, ...] | None:
    """Return the steps with the turn, after any leg that it needs. Return None if she cannot make it."""
    try:
        try:
            facts, _ = _ruling(game, longer := (*steps, turn))
        except TurnTooSoon as early:
            facts, _ = _ruling(game, longer := (*steps, Move(early.more), turn))
    except Refusal:
        return None
    is_made = sum(isinstance(each, Turned) for each in facts) == sum(isinstance(each, Turn) for each in longer)
    return longer if is_made else None


def _track(game: Game, steps: tuple[Step, ...], turns: int) -> Track | None:
    """Return the track of these steps and then the rest of her move, or None if that is refused."""
    unit, activation = game.active, game.activation
    assert unit and unit.at and activation
    # A move may be written with no figure only under `measure rough`.
    rest = distance_left(game.rules, unit, activation) - sum(each.cm or 0 for each in steps if isinstance(each, Move))
    last = (Move(),) if game.rough else (Move(tidy(rest)),) if is_a_leg(game.rules, rest) else ()
    try:
        facts, lacks_a_die = _ruling(game, whole := (*steps, *last))
    except Refusal:
        return None
    legs = [each for each in facts if isinstance(each, Leg)]
    path = [unit.at]
    for each in facts:
        if isinstance(each, Leg) and each.to:
            path.append(Position(*each.to))
        elif isinstance(each, Turned):
            path.append(path[-1]._replace(heading=each.heading or 0.0))
    # A turn at the very end would not show, so a track goes on at least to her bow.
    if turns and (short := unit.card.length / 2 - distance(path[-2], path[-1])) > 0:
        path.append(ahead(path[-1], way_of(unit.speed) * short))
    points = list(dict.fromkeys((each.x, each.y) for each in path))
    hazard = next((each for each in facts if isinstance(each, Hazard)), None)
    return Track(whole, turns, sum(each.cm for each in legs), points, hazard, lacks_a_die and not hazard)
