"""The optional rules' steps, each weighed by the ruleset's own figures. Their weapons need nothing here."""

from collections.abc import Iterator
from itertools import pairwise

from admiral_ref.analysis.captain.checking import Deed
from admiral_ref.analysis.captain.courses import Frame, direction_of, fan_of, point_of
from admiral_ref.analysis.captain.estimates import Chances
from admiral_ref.analysis.captain.lines_of_fire import hidden
from admiral_ref.analysis.captain.outlook import Foe, Outlook, next_turn, where
from admiral_ref.analysis.captain.weighing import Posture
from admiral_ref.rules.combat.attacks import spent_refusal
from admiral_ref.rules.combat.gunnery import range_limits
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.replies import ReasonBarrage, ReasonDark, ReasonEvade, ReasonMines, ReasonSmoke
from admiral_ref.rules.facts.words import Helm
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.geometry import area_gap
from admiral_ref.rules.model.plane import Position, distance
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Activation, Area, Game, Unit
from admiral_ref.rules.modules.areas import ZONES, Zone
from admiral_ref.rules.modules.barrage import Launch, barrage_from
from admiral_ref.rules.modules.evasion import Evade
from admiral_ref.rules.modules.mines import Lay, minefield_from
from admiral_ref.rules.modules.risks import BLAST_DIE, RISK_DIE, RISK_FROM, is_a_risk, strength_of
from admiral_ref.rules.modules.smoke import MakeSmoke, smoke_from
from admiral_ref.rules.orders import Act, Step

_FOR_A_STORE = 0.3  # what a step must gain to be worth a use that she will not have later
_FOR_HER_TUBES = 0.8
_STILL_TO_MOVE = 0.4  # what cover is worth to a friend who has yet to act, and may leave it
_BEAMS: tuple[Helm, ...] = ("port", "starboard")


def _after(outlook: Outlook, posture: Posture, step: Step) -> Game | None:
    """The game once she has taken that step where she lies, if the rules allow it."""
    unit = posture.unit
    units = tuple([unit if each.name == unit.name else each for each in outlook.game.units])
    game = outlook.game._replace(units=units, activation=posture.activation, under_way=True)
    try:
        decision = decide(game, Act(None, (step,)))
    except Refusal:
        return None
    return None if isinstance(decision, NeedDie) else decision.game


def other_postures(outlook: Outlook, plain: list[Posture]) -> Iterator[Posture]:
    game, origin = outlook.game, outlook.frame.origin
    lit = plain[0].as_seen(game.turn)
    if not any(outlook.shot_at(foe, outlook.target(lit), origin + (foe.at - origin) / 4) for foe in outlook.foes):
        return
    if "evasion" in game.switched_on and not outlook.activation.speed_changed:
        for posture in plain[: 2 if outlook.level.fine_courses else 1]:
            if (after := _after(outlook, posture, Evade())) and after.active and after.activation:
                yield Posture(after.active, after.activation, (*posture.steps, Evade()), reason=ReasonEvade())
    if any(range_limits(game, foe.unit, lit) != range_limits(game, foe.unit, outlook.unit) for foe in outlook.foes):
        yield plain[0]._replace(silent=True, reason=ReasonDark())


def _blast(rules: Ruleset, zone: Zone, unit: Unit) -> Chances:
    faces, blast = RISK_DIE.of(rules), BLAST_DIE.of(rules)
    struck = min(faces, max(0, faces + 1 + unit.card.category - RISK_FROM.of(rules))) / faces
    return tuple((strength_of(rules, zone) + roll, struck / blast) for roll in range(1, blast + 1) if struck)


def mines_for(game: Game, unit: Unit) -> tuple[Area, ...]:
    """The fields that she knows of, and that could harm her."""
    fields = (each for each in ZONES.of(game) if each.kind == "minefield" and _blast(game.rules, each, unit))
    return tuple(each.shape for each in fields if each.shape)


def risk_along(outlook: Outlook, unit: Unit, track: list[Position]) -> float:
    """With half as much for what lies just ahead, which she will hardly avoid next time."""
    onward = point_of(track[-1]) + unit.card.length * direction_of(track[-1].heading)
    reach, total = outlook.move + unit.card.length, 0.0
    for zone in ZONES.of(outlook.game):
        shape = zone.shape
        if shape and is_a_risk(zone, unit) and distance(shape.centre, track[0]) <= reach + shape.radius:
            crosses = any(a[:2] != b[:2] and area_gap(shape, a, b, 0.1) <= 0.1 for a, b in pairwise(track))
            lasts = zone.timer != 1 and bool(outlook.stakes.turns_left)
            heads_for = lasts and area_gap(shape, track[-1], (onward.real, onward.imag), 0.1) <= 0.1
            total += (crosses + heads_for / 2) * outlook.stake.of(_blast(outlook.rules, zone, unit))
    return total


def in_place_of_a_shot(outlook: Outlook, posture: Posture, track: list[Position], shot: Deed | None) -> Deed | None:
    """Smoke, mines or a barrage, if one of them is worth more."""
    game = outlook.game
    if not outlook.level.uses_modules or spent_refusal(game, posture.unit, "step"):
        return shot
    deeds: list[Deed] = []
    if "smoke" in game.switched_on and _may(outlook, MakeSmoke()):
        deeds += _smoke(outlook, posture, track)
    if "mines" in game.switched_on and posture.unit.left("mines"):
        deeds += _mines(outlook, posture.unit, track)
    if "barrage" in game.switched_on and any(each.reload_timer == "reload" for each in outlook.weapons):
        deeds += _barrages(outlook, posture.unit, track)
    best = max(deeds, key=lambda each: each.value, default=None)
    return best if best and best.value > (shot.value if shot else 0.0) and _may(outlook, best.step) else shot


def _may(outlook: Outlook, step: Step) -> bool:
    if step not in outlook.allowed:
        outlook.allowed[step] = _after(outlook, Posture(outlook.unit, outlook.activation), step) is not None
    return outlook.allowed[step]


def _smoke(outlook: Outlook, posture: Posture, track: list[Position]) -> Iterator[Deed]:
    """It is worth what the enemy's best shots lose by it."""
    unit, end = posture.as_seen(outlook.game.turn), point_of(track[-1])
    ships, points = [*outlook.friends, unit], [*outlook.friends_at, end]
    kept = [0.0 if each.acted else 1 - _STILL_TO_MOVE for each in outlook.friends] + [0.0]
    threats = [
        (foe, shots)
        for foe, at_friends in zip(outlook.foes, outlook.shots_at_friends, strict=True)
        if any(shots := [*at_friends, outlook.shot_at(foe, outlook.target(unit), end)])
        and all(each.weapon.needs_sight for each in foe.guns)
    ]
    for after, at in enumerate(track if threats else ()):
        cloud = smoke_from(outlook.rules, at)
        saved = [0.0] * len(ships)
        for foe, shots in threats:
            covered = map(all, zip(*(hidden([cloud], eye, points) for eye in _lookouts(foe)), strict=True))
            left = [shot * share if cut else shot for shot, share, cut in zip(shots, kept, covered, strict=True)]
            saved[shots.index(max(shots))] += foe.weight * (max(shots) - max(left))
        if sum(saved) > 0:
            reason = ReasonSmoke(unit=ships[saved.index(max(saved))].name)
            yield Deed(outlook.caution * sum(saved) - _FOR_A_STORE, after, MakeSmoke(), reason=reason)


def _lookouts(foe: Foe) -> tuple[complex, ...]:
    """Places from which she might fire."""
    return (foe.at, 2 * foe.heading_for - foe.at)


def _mines(outlook: Outlook, unit: Unit, track: list[Position]) -> Iterator[Deed]:
    for after, at in enumerate(track):
        zone = Zone("", "minefield", minefield_from(outlook.rules, unit, at), maker=unit.name)
        # A field stays, so it counts for a little even where she could steer round it.
        value, target = _harm(outlook, zone, 1.0)
        if target and after < len(track) - 1:
            yield Deed(value - _FOR_A_STORE, after, Lay(), reason=ReasonMines(target=target))


def _barrages(outlook: Outlook, unit: Unit, track: list[Position]) -> Iterator[Deed]:
    for after, at in enumerate(track):
        if any(abs(foe.at - point_of(at)) < 1.5 * outlook.rules.torpedo_range for foe in outlook.foes):
            for beam in _BEAMS:
                zone = Zone("", "barrage", barrage_from(outlook.rules, at, beam), 0, unit.name, unit.card.torpedo)
                value, target = _harm(outlook, zone, 3.0)
                if target:
                    yield Deed(value - _FOR_HER_TUBES, after, Launch(beam), reason=ReasonBarrage(target=target))


def _harm(outlook: Outlook, zone: Zone, wariness: float) -> tuple[float, str | None]:
    """What the enemy would lose in it, less what our own ships would, and whom it threatens most.

    A ship keeps out of it if she can, so the share of her courses that meet it is raised to `wariness`.
    """
    assert zone.shape is not None
    harm: dict[str, float] = {}
    for ship in (*(foe.unit for foe in outlook.foes if foe.weight or foe.unit.speed), *outlook.friends):
        to_move = not ship.acted or outlook.stakes.turns_left
        if to_move and (share := _share_meeting(outlook, ship, zone.shape)):
            value = share**wariness * outlook.stakes.of(ship).of(_blast(outlook.rules, zone, ship))
            harm[ship.name] = -value if ship.side == outlook.unit.side else value
    target = max(harm, key=harm.__getitem__, default=None)
    return sum(harm.values()), target if target and harm[target] > 0 else None


def _share_meeting(outlook: Outlook, ship: Unit, shape: Area) -> float:
    assert ship.at is not None
    if not ship.speed or abs(point_of(shape.centre) - where(ship)) > outlook.longest_move(ship) + shape.radius:
        return 0.0
    fan = fan_of(outlook.rules, next_turn(ship), Activation(ship.name), fine=False)
    points = Frame(ship.at).on_the_table(fan.points)
    meets = [False]
    for stop, parent in enumerate(fan.parents[1:], 1):
        meets.append(meets[parent] or hidden([shape], points[parent], [points[stop]])[0])
    return sum(meets[end] for end in fan.ends) / len(fan.ends)
