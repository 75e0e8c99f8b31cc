"""A ship's best few courses, each checked by the rules."""

from collections.abc import Iterator
from heapq import merge
from operator import attrgetter

from admiral_ref.captain.checking import Manoeuvre, check_course
from admiral_ref.captain.optional_steps import other_postures
from admiral_ref.captain.outlook import Outlook
from admiral_ref.captain.purpose import Purpose
from admiral_ref.captain.scoring import posture_at_speed, score_courses, speed_range, speeds_to_try

by_score = attrgetter("score")
_MORE_AMONG_PERILS = 4  # times as many courses are checked while land or mines spoil them


def shortlist(outlook: Outlook, purpose: Purpose) -> list[Manoeuvre]:
    """List the ship's best few safe moves, the best first. The list is empty if no course is safe."""
    speeds, count = speeds_to_try(outlook.rules, speed_range(outlook)), outlook.level.speeds
    found = _best_at_speeds(outlook, purpose, speeds[:count])
    if speeds[count:] and (not found or found[0].penalty):
        return sorted(found + _best_at_speeds(outlook, purpose, speeds[count:]), key=by_score, reverse=True)
    return found


def _best_at_speeds(outlook: Outlook, purpose: Purpose, speeds: list[int]) -> list[Manoeuvre]:
    """Check the most promising courses at those speeds, and list the safe ones, the best first."""
    level = outlook.level
    postures = [posture_at_speed(outlook, knots) for knots in speeds]
    if outlook.game.switched_on and level.uses_modules:
        postures += list(other_postures(outlook, postures))
    fans = [score_courses(outlook, purpose, posture) for posture in postures]
    found: list[Manoeuvre] = []
    most = _MORE_AMONG_PERILS * level.finalists
    for choice in merge(*fans, key=by_score, reverse=True) if len(fans) > 1 else fans[0]:
        # A check seldom raises a score, so nothing further down can win.
        if found and not level.searches_replies and found[0].score >= choice.score:
            break
        if move := check_course(outlook, purpose, choice):
            found = sorted([*found, move], key=by_score, reverse=True)
            without_penalty = sum(not each.penalty for each in found)
            # With real models the search goes on, since the first score knows nothing of their errors.
            if without_penalty >= level.finalists or (len(found) >= most and not outlook.game.rough):
                break
    return found[:most]


def last_resort(outlook: Outlook, purpose: Purpose) -> Manoeuvre:
    """Return a move at the ship's slowest, on a course that is clear for now. If none is, the move has no track."""
    slowest = posture_at_speed(outlook, min(speed_range(outlook), key=abs))
    choices = sorted(score_courses(outlook, purpose, slowest), key=lambda each: -each.steering)
    moves: Iterator[Manoeuvre] = filter(None, (check_course(outlook, purpose, each, rash=True) for each in choices))
    if outlook.game.rough:
        moves = iter(sorted(moves, key=attrgetter("peril")))
    doomed = choices[0]
    return next(moves, None) or Manoeuvre(doomed.score, doomed, doomed.fan.courses[doomed.end], [], None)
