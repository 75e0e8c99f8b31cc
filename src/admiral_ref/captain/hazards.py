"""Minefields and barrages: what they would cost a ship that meets them, and how likely she is to."""

from functools import lru_cache
from itertools import pairwise
from math import ceil

from admiral_ref.captain.courses import Fan, Frame, direction_of, fan_of, point_of, spot_of
from admiral_ref.captain.estimates import Chances
from admiral_ref.captain.outlook import Outlook, at_next_go, position_of
from admiral_ref.rules.model.geometry import area_gap
from admiral_ref.rules.model.plane import Position, distance
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Area, Game, Unit
from admiral_ref.rules.modules.areas import ZONES, Zone
from admiral_ref.rules.modules.risks import BLAST_DIE, RISK_DIE, RISK_FROM, is_a_risk, strength_of

_GRAZE = 0.1  # cm
_SAMPLES = 8  # along a move


def _blast_chances(rules: Ruleset, zone: Zone, unit: Unit) -> Chances:
    """Return each amount of damage that a minefield or barrage can do to a unit that meets it, with its chance."""
    faces, blast = RISK_DIE.of(rules), BLAST_DIE.of(rules)
    struck = min(faces, max(0, faces + 1 + unit.card.category - RISK_FROM.of(rules))) / faces
    return tuple((strength_of(rules, zone) + roll, struck / blast) for roll in range(1, blast + 1) if struck)


def known_minefields(game: Game, unit: Unit) -> tuple[Area, ...]:
    """Return the known minefields that could harm a unit."""
    if "mines" not in game.switched_on:
        return ()
    fields = (each for each in ZONES.of(game) if each.kind == "minefield" and _blast_chances(game.rules, each, unit))
    return tuple(each.shape for each in fields if each.shape)


def risk_along(outlook: Outlook, unit: Unit, track: list[Position]) -> float:
    """Return the expected cost of the mines and barrages on a track, and half that of those just beyond its end."""
    onward = point_of(track[-1]) + unit.card.length * direction_of(track[-1].heading)
    reach, total = outlook.move + unit.card.length, 0.0
    for zone in ZONES.of(outlook.game):
        shape = zone.shape
        if shape and is_a_risk(zone, unit) and distance(shape.centre, track[0]) <= reach + shape.radius:
            crosses = any(a[:2] != b[:2] and area_gap(shape, a, b, _GRAZE) <= _GRAZE for a, b in pairwise(track))
            lasts = zone.timer != 1 and bool(outlook.stakes.turns_left)
            heads_for = lasts and area_gap(shape, track[-1], spot_of(onward), _GRAZE) <= _GRAZE
            exposure = (1.0 if crosses else 0.0) + (0.5 if heads_for else 0.0)
            total += exposure * outlook.stake.value_of(_blast_chances(outlook.rules, zone, unit))
    return total


def harm_of_area(outlook: Outlook, zone: Zone, wariness: float) -> tuple[float, str | None]:
    """Return what a new area would cost the enemy less what it would cost our ships, and the enemy most at risk.

    A ship keeps out of it if she can, so the share of her courses that meet it is raised to the power `wariness`.
    """

    def expected_loss(ship: Unit) -> float:
        assert zone.shape is not None
        share = _share_meeting(outlook, ship, zone.shape) if not ship.acted or outlook.stakes.turns_left else 0.0
        if not share:
            return 0.0
        return float(share**wariness) * outlook.stakes.of(ship).value_of(_blast_chances(outlook.rules, zone, ship))

    theirs = {foe.unit.name: expected_loss(foe.unit) for foe in outlook.foes}
    if not any(theirs.values()):
        return 0.0, None
    return sum(theirs.values()) - sum(map(expected_loss, outlook.friends)), max(theirs, key=theirs.__getitem__)


def _share_meeting(outlook: Outlook, ship: Unit, shape: Area) -> float:
    """Return the share of a ship's next courses that would enter the shape."""
    assert ship.at is not None
    centre, radius = point_of(shape.centre), shape.radius
    if not ship.speed or abs(centre - position_of(ship)) > abs(ship.speed) * outlook.rules.cm_per_knot + radius:
        return 0.0
    fan, frame = fan_of(outlook.rules, at_next_go(ship), Activation(ship.name), fine=False), Frame(ship.at)
    centre, corners = frame.to_local(centre), [frame.to_local(point_of(each)) for each in shape.outline]
    sides = [(corner, corner - corners[number - 1]) for number, corner in enumerate(corners)]
    meeting = 0
    for point, courses in _sample_points(fan):
        # A barrage is a rectangle, so a point within it lies on the same hand of every side.
        if abs(point - centre) <= radius and len({((point - at) / side).imag > 0 for at, side in sides}) < 2:
            meeting |= courses
    return meeting.bit_count() / len(fan.ends)


@lru_cache(maxsize=256)
def _sample_points(fan: Fan) -> list[tuple[complex, int]]:
    """List points along a fan's courses, each with a bit set for every course that passes there."""
    found: dict[complex, int] = {}
    for number, path in enumerate(fan.paths.values()):
        for start, end in pairwise(fan.points[stop] for stop in path):
            parts = ceil(_SAMPLES * abs(end - start) / (fan.reach or 1))
            for point in (start + (end - start) * part / parts for part in range(parts + 1 if parts else 0)):
                found[point] = found.get(point, 0) | 1 << number
    return list(found.items())
