"""Speed, legs, turns, running aground and withdrawing."""

from math import ceil, floor, hypot

from admiral_ref.rules.combat.damage import Damage, inflict
from admiral_ref.rules.facts import movement as facts
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.formulas import RudderDisabled
from admiral_ref.rules.facts.words import AFLOAT, ON_TABLE, WITHDRAWN, Edge
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.geometry import hulls_overlap
from admiral_ref.rules.model.plane import BEARING_OF_EDGE, Spot, ahead, room_to_edges, turned
from admiral_ref.rules.model.ruleset import Ruleset, share_of
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.movement import errors, leeway
from admiral_ref.rules.movement.perils import first_shore, stops_short_after
from admiral_ref.rules.movement.speeds import at_speed, change_limit, speed_choices, speed_refusal
from admiral_ref.rules.orders import Turn


def whole_move(rules: Ruleset, knots: int) -> float:
    """Return the cm that a unit moves in one activation at that speed."""
    return abs(knots) * rules.cm_per_knot


def distance_left(rules: Ruleset, unit: Unit, activation: Activation) -> float:
    """Return the cm that the unit may still move in this activation."""
    return 0.0 if activation.spent else max(0.0, whole_move(rules, unit.speed) * activation.pace - activation.moved)


def run_out(rules: Ruleset, unit: Unit, activation: Activation, *, steady: bool = False) -> float:
    """Return the cm that the unit would run straight ahead if her activation ended now."""
    left = distance_left(rules, unit, activation)
    return left if (steady or rules.full_move) and not activation.measured and is_a_leg(rules, left) else 0.0


def is_a_leg(rules: Ruleset, length: float) -> bool:
    """Say whether a length is long enough to be run, which is to say over the tolerance."""
    return length > rules.tolerance


def may_change_speed(rules: Ruleset, activation: Activation) -> bool:
    return not activation.speed_changed and not (activation.under_way and rules.speed_first)


def has_run_enough(rules: Ruleset, unit: Unit, run: float) -> bool:
    """Say whether a straight run of that many cm lets the unit turn."""
    return run >= run_for_a_turn(rules, unit) - rules.tolerance


def run_for_a_turn(rules: Ruleset, unit: Unit) -> float:
    """Return the cm that the unit must run straight before she may turn."""
    return unit.card.length * rules.turn_run


def jammed_by(rules: Ruleset, unit: Unit) -> tuple[str, int] | None:
    """Return the name of the critical that keeps the unit from turning, with its time phases left or 0, or None."""
    if not (unit.timers or unit.tally.lasting):
        return None
    return next(((each.name, phases) for each, _, phases in rules.effects_on(unit) if each.no_turns), None)


def way_of(speed: int) -> int:
    """Return the sign of a leg at that speed: 1 ahead, -1 astern."""
    return -1 if speed < 0 else 1


def turn_refusal(rules: Ruleset, unit: Unit, activation: Activation, angle: float) -> Refusal | None:
    needed = run_for_a_turn(rules, unit)
    if jam := jammed_by(rules, unit):
        timed = facts.CannotTurn(unit=unit.name, critical=jam[0], phases=jam[1])
        return timed if jam[1] else RudderDisabled(unit=unit.name, critical=jam[0])
    if angle > rules.max_turn + rules.tolerance:
        return facts.TurnTooSharp(unit=unit.name, angle=angle, limit=rules.max_turn)
    if activation.turned and not rules.turn_again:
        return facts.SecondTurn(unit=unit.name)
    if not has_run_enough(rules, unit, unit.run):
        if not unit.speed:
            return facts.TurnWhileStopped(unit=unit.name, needed=needed)
        more = ceil(round((needed - unit.run) * 10, 6)) / 10
        return facts.TurnTooSoon(unit=unit.name, run=unit.run, needed=needed, more=more)
    if activation.allowance is not None and angle > activation.allowance + activation.slack.degrees + rules.tolerance:
        return facts.TurningUsedUp(unit=unit.name, left=max(0.0, activation.allowance))
    return None


def any_turn_refusal(rules: Ruleset, unit: Unit, activation: Activation) -> Refusal | None:
    """Return the refusal if the unit cannot make even the slightest turn."""
    return turn_refusal(rules, unit, activation, 2 * rules.tolerance)


def run_before_turn(game: Game, unit: Unit, activation: Activation, angle: float = 0.0) -> float:
    """Return the cm that the unit runs so as to make an early turn as soon as she may. It is 0 for any other turn."""
    rules = game.rules
    if not (
        _waits_to_turn(game, activation) and isinstance(turn_refusal(rules, unit, activation, angle), facts.TurnTooSoon)
    ):
        return 0.0
    run = run_for_a_turn(rules, unit) - unit.run
    return run if run <= distance_left(rules, unit, activation) + rules.tolerance else 0.0


def _waits_to_turn(game: Game, activation: Activation) -> bool:
    """Say whether an early turn is put off, as it is under `measure rough` unless it follows a leg or a point."""
    return bool(game.rough) and not activation.after_a_leg and activation.allowance is None


def is_mobile(game: Game, unit: Unit) -> bool:
    """Say whether the unit can move at all, which a fort cannot."""
    modules = game.modules_with(Module.movement_refusal)
    return not (modules and any(module.movement_refusal(game, unit) for module in modules))


def require_mobile(draft: Draft) -> None:
    for module in draft.game.modules_with(Module.movement_refusal):
        if refusal := module.movement_refusal(draft.game, draft.active):
            raise refusal


def change_speed(draft: Draft, knots: int) -> None:
    """Set the active unit's speed in the draft. Refuse a change too late, too great or beyond her limits."""
    rules, unit, activation = draft.rules, draft.active, draft.activation
    if not may_change_speed(rules, activation):
        draft.forbid(facts.SpeedTooLate(unit=unit.name))
    if refusal := speed_refusal(rules, unit, knots):
        draft.forbid(refusal)
    if abs(knots - unit.speed) > (limit := change_limit(rules, unit)):
        low, high = speed_choices(rules, unit)
        draft.forbid(
            facts.SpeedChangeTooGreat(unit=unit.name, speed=unit.speed, knots=knots, limit=limit, low=low, high=high)
        )
    draft.put(at_speed(unit, knots), activation._replace(speed_changed=True))
    if not draft.brief:
        draft.say(facts.SpeedChanged(unit=unit.name, before=unit.speed, knots=knots))
        draft.credit("speed_change")


def move(draft: Draft, cm: float | None) -> bool:
    """Run a leg, or with None the rest of the active unit's move. Refuse one too long. Return whether she grounded."""
    unit, activation = draft.active, draft.activation
    left = distance_left(draft.rules, unit, activation)
    length = left if cm is None else cm
    if length > left + activation.slack.cm + draft.rules.tolerance:
        shown = floor(round(left * 10, 6)) / 10
        draft.forbid(facts.MoveTooFar(unit=unit.name, cm=length, left=shown, speed=unit.speed))
    if activation.measured:
        draft.activation = activation._replace(measured=False)
    return run_leg(draft, length, facts.Moved)


def run_leg(draft: Draft, length: float, said_as: type[facts.Leg]) -> bool:
    """Move the active unit straight along her course, and rule what she meets. Return whether she ran aground."""
    game, unit, activation = draft.game, draft.active, draft.activation
    if not is_a_leg(game.rules, length):
        return False
    start, way = unit.at, way_of(unit.speed)
    short = stops_short_after(game, unit, start, way * length) if start and game.rough else None
    shore = first_shore(game, unit, start, way * length) if start and short is None else None
    if shore:
        length = shore[0]
    covered = length if short is None else short
    if start and game.rough:
        allowed = leeway.after_leg(unit.leeway, length)
        unit = unit._replace(
            leeway=allowed._replace(cm=max(allowed.cm, length - covered)),
            covariance=errors.after_leg(unit.uncertainty, start.heading, way * length, length - covered).rounded(),
            stopped_short=unit.stopped_short or short is not None,
        )
    at = ahead(start, way * covered) if start else None
    unit = unit._replace(at=at, run=unit.run + length if unit.speed else 0.0)
    draft.put(unit, activation._replace(moved=activation.moved + length, under_way=True))
    if not draft.brief:
        draft.say(said_as(unit=unit.name, cm=way * covered, to=[round(figure, 4) for figure in at] if at else None))
        draft.credit("cm_per_knot")
    if shore:
        run_aground(draft, shore[1].name)
    if start and at:
        follow_path(draft, start, at)
    if short is not None:
        draft.say(facts.StoppedShort(unit=unit.name))
    elif start:
        for module in game.modules_with(Module.after_leg):
            module.after_leg(draft, start)
    return shore is not None


def follow_path(draft: Draft, start: Spot, end: Spot) -> None:
    """Let the modules rule what the active unit meets between these points, such as mines."""
    for module in draft.game.modules_with(Module.after_path):
        module.after_path(draft, start, end)


def run_aground(draft: Draft, island: str | None) -> None:
    """Stop and damage the active unit for running aground. With no island, the players reported it."""
    rules, unit = draft.rules, draft.active
    by_speed = share_of(abs(unit.speed), rules.aground_speed_share, "up")
    by_hull = share_of(unit.card.hull, rules.aground_hull_share, "up")
    knots = abs(unit.speed)
    if island:
        draft.say(facts.RanAground(unit=unit.name, island=island, knots=knots, by_speed=by_speed, by_hull=by_hull))
    else:
        draft.say(facts.AgroundReported(unit=unit.name, island=None, knots=knots, by_speed=by_speed, by_hull=by_hull))
    draft.credit("aground_speed_share", "aground_hull_share")
    draft.activation = draft.activation._replace(spent=True, moved=0.0, under_way=True)
    inflict(draft, at_speed(unit, 0)._replace(stopped_short=False), Damage(min(by_speed, by_hull)))


def with_turning_noted(game: Game, unit: Unit) -> Unit:
    """Return the unit with a note in her tally that she has changed course in this turn."""
    turn = game.turn_of_a_step
    return unit if unit.tally.turned_in == turn else unit.with_tally(turned_in=turn)


def helm_angle(rules: Ruleset, step: Turn) -> float:
    """Return the degrees of a turn. Port is negative."""
    angle = rules.max_turn if step.degrees is None else step.degrees
    return -angle if step.direction == "port" else angle


def turn(draft: Draft, step: Turn) -> None:
    """Turn the active unit, or refuse if she may not."""
    rules, unit, activation = draft.rules, draft.active, draft.activation
    helm = helm_angle(rules, step)
    angle = abs(helm)
    if refusal := turn_refusal(rules, unit, activation, angle):
        if isinstance(refusal, facts.TurnTooSoon) and _waits_to_turn(draft.game, activation):
            left = floor(round(distance_left(rules, unit, activation) * 10, 6)) / 10
            refusal = facts.NoRoomToTurn(**refusal.figures, left=left)
        draft.forbid(refusal)
    at = turned(unit.at, helm) if unit.at else None
    if at and draft.game.rough:
        unit = unit._replace(leeway=leeway.after_turn(unit.leeway), covariance=errors.after_turn(unit.uncertainty))
    allowance = None if activation.allowance is None else activation.allowance - angle
    activation = activation._replace(under_way=True, turned=True, measured=False, allowance=allowance)
    draft.put(with_turning_noted(draft.game, unit)._replace(at=at, run=0.0), activation)
    if not draft.brief:
        draft.say(
            facts.Turned(unit=unit.name, direction=step.direction, angle=angle, heading=at.heading if at else None)
        )
        draft.credit("max_turn", "turn_run")


def withdraw(draft: Draft, edge: Edge | None = None) -> None:
    """Take the active unit off the table, over the edge named or else the nearest. Refuse if it is too far."""
    unit = draft.active
    if unit.at:
        left, rooms = distance_left(draft.rules, unit, draft.activation), room_to_edges(draft.game.table, unit.at)
        refusal = facts.EdgeTooFar if edge is None else facts.NamedEdgeTooFar
        edge = edge or min(rooms, key=rooms.__getitem__)
        if rooms[edge] > left + unit.leeway.cm + draft.rules.tolerance:
            draft.forbid(refusal(unit=unit.name, cm=rooms[edge], left=left))
        follow_path(draft, unit.at, ahead(unit.at._replace(heading=BEARING_OF_EDGE[edge]), max(0.0, rooms[edge])))
    if draft.active.status == AFLOAT:
        draft.put(draft.active._replace(status=WITHDRAWN).with_tally(left_by=edge or ""))
        draft.say(facts.Withdrew(unit=unit.name))


def overlapping_units(game: Game, unit: Unit) -> list[str]:
    """List the names of the other units on the table whose hulls touch this one's."""
    if not unit.at:
        return []
    (x, y, _), size = unit.at, unit.card.length + unit.card.beam
    return [
        other.name
        for other in game.units
        if other.at
        and 2 * hypot(other.at[0] - x, other.at[1] - y) <= size + other.card.length + other.card.beam
        and other.name != unit.name
        and other.status in ON_TABLE
        and hulls_overlap(unit.at, unit.card, other.at, other.card, game.rules.tolerance)
    ]
