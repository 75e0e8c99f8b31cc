"""The tracks that the active ship may sail: straight on, or with each number of turns, made as soon as she may."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.movement import Hazard, Leg, Turned, TurnTooSoon
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.plane import Point, Position, ahead, distance, tidy
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.movement import legs
from admiral_ref.rules.orders import Move, Step, Turn

_MOST_TURNS = 8
_NO_DICE = DiceSource(roll=False)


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
    if not (unit and unit.at and activation and legs.is_mobile(game, unit)) or activation.measured:
        return []
    if not legs.is_a_leg(game.rules, legs.distance_left(game.rules, unit, activation)):
        return []
    to_port, to_starboard = (list(_turning(game, unit.at, each)) for each in (Turn("port"), Turn("starboard")))
    return [*reversed(to_port), _run_to_the_end(Draft(game, _NO_DICE), unit.at, (), 0), *to_starboard]


def _turning(game: Game, start: Position, turn: Turn) -> Iterator[Track]:
    """Yield the track with one such turn, then with two, and so on for as long as she may make another."""
    draft, steps = Draft(game, _NO_DICE), list[Step]()
    with suppress(Refusal):
        for turns in range(1, _MOST_TURNS + 1):
            unit, activation = draft.active, draft.activation
            run = legs.run_before_turn(draft.game, unit, activation)
            # Where a turn does not wait by itself, the leg before it is written out.
            if not run and isinstance(early := legs.any_turn_refusal(game.rules, unit, activation), TurnTooSoon):
                steps.append(Move(run := early.more))
            if run and (legs.move(draft, run) or draft.active.status != AFLOAT):
                return
            legs.turn(draft, turn)
            draft.activation = draft.activation._replace(after_a_leg=False)
            steps.append(turn)
            yield _run_to_the_end(draft, start, tuple(steps), -turns if turn.direction == "port" else turns)


def _run_to_the_end(so_far: Draft, start: Position, steps: tuple[Step, ...], turns: int) -> Track:
    """Return the track of the steps that a draft has taken, and then the rest of her move."""
    draft, unit = Draft(so_far.game, _NO_DICE), so_far.active
    rest = legs.distance_left(draft.rules, unit, draft.activation)
    legs.move(draft, None)
    facts, path = [*so_far.facts, *draft.facts], [start]
    for each in facts:
        if isinstance(each, Leg) and each.to:
            path.append(Position(*each.to))
        elif isinstance(each, Turned):
            path.append(path[-1]._replace(heading=each.heading or 0.0))
    # A turn at the very end would not show, so a track goes on at least to her bow.
    if turns and (short := unit.card.length / 2 - distance(path[-2], path[-1])) > 0:
        path.append(ahead(path[-1], legs.way_of(unit.speed) * short))
    # A move may be written with no figure only under `measure rough`.
    last = (Move(),) if draft.game.rough else (Move(tidy(rest)),) if legs.is_a_leg(draft.rules, rest) else ()
    hazard = next((each for each in facts if isinstance(each, Hazard)), None)
    return Track(
        (*steps, *last),
        turns,
        sum(each.cm for each in facts if isinstance(each, Leg)),
        list(dict.fromkeys((each.x, each.y) for each in path)),
        hazard,
        bool(so_far.need or draft.need) and not hazard,
    )
