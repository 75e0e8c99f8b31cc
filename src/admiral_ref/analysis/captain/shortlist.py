"""Her best few courses, each checked by the rules."""

from heapq import merge
from operator import attrgetter

from admiral_ref.analysis.captain.checking import Manoeuvre, checked
from admiral_ref.analysis.captain.outlook import Outlook
from admiral_ref.analysis.captain.purpose import Purpose
from admiral_ref.analysis.captain.weighing import at_knots, postures, speed_range, speeds_of, weigh

by_score = attrgetter("score")
_MORE_AMONG_PERILS = 4


def shortlist(outlook: Outlook, purpose: Purpose) -> list[Manoeuvre]:
    """The best first. It is empty if no course is safe."""
    speeds, count = speeds_of(outlook), outlook.level.speeds
    found = _at_speeds(outlook, purpose, speeds[:count])
    if speeds[count:] and (not found or found[0].cramped):
        return sorted(found + _at_speeds(outlook, purpose, speeds[count:]), key=by_score, reverse=True)
    return found


def _at_speeds(outlook: Outlook, purpose: Purpose, speeds: list[int]) -> list[Manoeuvre]:
    level = outlook.level
    fans = [weigh(outlook, purpose, posture) for posture in postures(outlook, speeds)]
    found: list[Manoeuvre] = []
    sound = 0
    for choice in merge(*fans, key=by_score, reverse=True) if len(fans) > 1 else fans[0]:
        # A check seldom raises a score, so nothing further down can win.
        if found and not level.searches_replies and found[0].score >= choice.score:
            break
        if move := checked(outlook, purpose, choice):
            found = sorted([*found, move], key=by_score, reverse=True)
            sound += not move.cramped
            if sound >= level.finalists or len(found) >= _MORE_AMONG_PERILS * level.finalists:
                break
    return found


def last_resort(outlook: Outlook, purpose: Purpose) -> Manoeuvre:
    """As slow as she can go, on a course that is at least clear for now if there is one."""
    speeds = speed_range(outlook)
    choices = sorted(weigh(outlook, purpose, at_knots(outlook, min(speeds, key=abs))), key=lambda each: -each.steering)
    moves = filter(None, (checked(outlook, purpose, each, rash=True) for each in choices))
    doomed = choices[0]
    return next(moves, None) or Manoeuvre(doomed.score, doomed, doomed.fan.courses[doomed.end], [], None)
