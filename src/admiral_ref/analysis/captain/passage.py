"""When land or mines stand in her way, a course along the way round."""

from admiral_ref.analysis.captain.checking import Manoeuvre, checked
from admiral_ref.analysis.captain.courses import spot_of
from admiral_ref.analysis.captain.errands import beside
from admiral_ref.analysis.captain.outlook import Outlook
from admiral_ref.analysis.captain.purpose import Purpose
from admiral_ref.analysis.captain.weighing import weigh
from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.geometry import area_across
from admiral_ref.rules.model.plane import room_to_edge
from admiral_ref.rules.model.state import Area
from admiral_ref.rules.movement.legs import jammed_by, whole_move

_FOR_HEADWAY = 0.5


def way_round(outlook: Outlook, purpose: Purpose, best: Manoeuvre | None) -> Manoeuvre | None:
    """None unless it is better than the best of her ordinary courses."""
    unit, errand, origin = outlook.unit, purpose.errand, outlook.frame.origin
    goal: complex | Edge
    if errand and errand.outweighs(outlook.weights.pull):
        goal, point, pull = errand.edge, beside(outlook, errand.edge), errand.pull
    elif purpose.closing and not (best and best.deed) and not outlook.may_wait(outlook.level.patience):
        goal, point, pull = purpose.focus.at, purpose.focus.at, outlook.weights.pull
    else:
        return None
    if (
        not unit.max_speed
        or outlook.activation.spent
        or not outlook.stakes.turns_left
        or jammed_by(outlook.rules, unit)
    ):
        return None
    land, mines = tuple(outlook.land), known_mines(outlook)
    cornered = best is None or best.cramped or best.choice.posture.unit.speed <= 0
    if (
        not cornered
        and not _faces_away(outlook, point)
        and not area_across(land + mines, spot_of(origin), spot_of(point), 1.0)
    ):
        return None
    # Only now, as these load shapely.
    from admiral_ref.analysis.captain.chart import way_to
    from admiral_ref.analysis.captain.pilot import Pilot

    if (way := way_to(outlook.game.table, land, mines, origin, goal)) is None:
        return None
    for posture, fan in Pilot(outlook, *way, near_enough=unit.card.length).moves():
        if move := checked(outlook, purpose, next(weigh(outlook, purpose, posture, fan))):
            headway = _FOR_HEADWAY + pull * whole_move(outlook.rules, unit.max_speed)
            return move if best is None or _in_the_fight(move) + headway >= _in_the_fight(best) else None
    return None


def _faces_away(outlook: Outlook, point: complex) -> bool:
    """A slow ship, or one near an edge, must first run the wrong way to come round, as no single move shows."""
    lie, length = outlook.frame.local(point), outlook.unit.card.length
    hemmed_in = room_to_edge(outlook.game.table, spot_of(outlook.frame.origin)) < 5 * length
    return lie.real < abs(lie) / 2 and (outlook.move < 2 * length or hemmed_in)


def _in_the_fight(move: Manoeuvre) -> float:
    """Its score without the steering, which takes the way to be straight."""
    return move.choice.prospects + (move.deed.value if move.deed else 0.0)


def known_mines(outlook: Outlook) -> tuple[Area, ...]:
    if "mines" not in outlook.game.switched_on:
        return ()
    from admiral_ref.analysis.captain.hazards import mines_for

    return mines_for(outlook.game, outlook.unit)
