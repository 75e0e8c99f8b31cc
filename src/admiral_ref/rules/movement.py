"""Speed, legs, turns, running aground and leaving the table."""

from math import ceil, floor

from admiral_ref.rules.damage import lose_hull
from admiral_ref.rules.draft import Draft
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.geometry import hulls_overlap, shore_ahead
from admiral_ref.rules.orders import Turn
from admiral_ref.rules.plane import Position, ahead, room_to_edge, turned
from admiral_ref.rules.ruleset import Ruleset, share_of
from admiral_ref.rules.speeds import at_speed, change_limit, over_limit, speed_choices
from admiral_ref.rules.state import AFLOAT, ON_TABLE, WITHDRAWN, Activation, Game, Island, Unit

HAZARDS = ("aground", "left_table")  # the facts of a move that went wrong


def whole_move(rules: Ruleset, knots: int) -> float:
    return abs(knots) * rules.cm_per_knot


def distance_left(rules: Ruleset, unit: Unit, activation: Activation) -> float:
    return 0.0 if activation.spent else max(0.0, whole_move(rules, unit.speed) - activation.moved)


def run_for_a_turn(rules: Ruleset, unit: Unit) -> float:
    return unit.card.length * rules.turn_run


def jammed_by(rules: Ruleset, unit: Unit) -> tuple[str, int] | None:
    """The critical that keeps her from turning, with its time phases left."""
    for name, phases in unit.timers:
        critical = rules.critical_named.get(name)
        if critical and critical.no_turns:
            return name, phases
    return None


def turn_refusal(rules: Ruleset, unit: Unit, activation: Activation, angle: float) -> Refusal | None:
    needed = run_for_a_turn(rules, unit)
    if jam := jammed_by(rules, unit):
        return Refusal("cannot_turn", unit=unit.name, critical=jam[0], phases=jam[1])
    if angle > rules.max_turn + rules.tolerance:
        return Refusal("turn_too_sharp", unit=unit.name, angle=angle, limit=rules.max_turn)
    if activation.turned and not rules.turn_again:
        return Refusal("turn_too_soon.once", unit=unit.name)
    if unit.run < needed - rules.tolerance:
        if not unit.speed:
            return Refusal("turn_too_soon.stopped", unit=unit.name, needed=needed)
        more = ceil(round((needed - unit.run) * 10, 6)) / 10
        return Refusal("turn_too_soon", unit=unit.name, run=unit.run, needed=needed, more=more)
    if activation.allowance is not None and angle > activation.allowance + rules.tolerance:
        return Refusal("turn_too_soon.measured", unit=unit.name, left=max(0.0, activation.allowance))
    return None


def first_shore(game: Game, unit: Unit, at: Position, length: float) -> tuple[float, Island] | None:
    """How much of a leg she can run before her keel meets an island. Astern, the length is negative."""
    half = unit.card.length / 2
    facing = at if length > 0 else turned(at, 180)
    first = None
    for island in game.islands:
        shore = shore_ahead(island, facing, abs(length) + half, game.rules.tolerance)
        if shore is not None and (first is None or shore - half < first[0]):
            first = max(0.0, shore - half), island
    return first


def change_speed(draft: Draft, knots: int) -> None:
    rules, unit, activation = draft.rules, draft.active, draft.activation
    if activation.speed_changed or (activation.under_way and rules.speed_first):
        draft.forbid(Refusal("speed_too_late", unit=unit.name))
    if refusal := over_limit(rules, unit, knots):
        draft.forbid(refusal)
    if abs(knots - unit.speed) > (limit := change_limit(rules, unit)):
        low, high = speed_choices(rules, unit)
        figures = {"speed": unit.speed, "knots": knots, "limit": limit, "low": low, "high": high}
        draft.forbid(Refusal("speed_change", unit=unit.name, **figures))
    draft.put(at_speed(unit, knots))
    draft.update_activation(speed_changed=True)
    draft.say("speed", unit=unit.name, before=unit.speed, knots=knots)
    draft.credit("speed_change")


def move(draft: Draft, length: float) -> bool:
    """Run a leg that was ordered. True if she ran aground."""
    left = distance_left(draft.rules, draft.active, draft.activation)
    if length > left + draft.rules.tolerance:
        shown = floor(round(left * 100, 6)) / 100
        draft.forbid(Refusal("move_too_far", unit=draft.active.name, cm=length, left=shown, speed=draft.active.speed))
    draft.update_activation(measured=False)
    return run_leg(draft, length, "moved")


def run_leg(draft: Draft, length: float, code: str) -> bool:
    game, unit = draft.game, draft.active
    if length <= game.rules.tolerance:
        return False
    way = -1 if unit.speed < 0 else 1
    shore = first_shore(game, unit, unit.at, way * length) if unit.at else None
    if shore:
        length = shore[0]
    at = unit.at and ahead(unit.at, way * length)
    unit = draft.put(unit._replace(at=at, run=unit.run + length if unit.speed else 0.0))
    draft.update_activation(moved=draft.activation.moved + length, under_way=True)
    draft.say(code, unit=unit.name, cm=way * length, to=at and [round(figure, 4) for figure in at])
    draft.credit("cm_per_knot")
    if shore:
        run_aground(draft, shore[1].name)
    off_table = at and room_to_edge(game.table, at) < -game.rules.tolerance
    if off_table and game.rules.edge_withdraws and draft.active.status == AFLOAT:
        _leave(draft, "left_table")
    return shore is not None


def run_aground(draft: Draft, island: str | None) -> None:
    rules, unit = draft.rules, draft.active
    by_speed = share_of(abs(unit.speed), rules.aground_speed_share, "up")
    by_hull = share_of(unit.card.hull, rules.aground_hull_share, "up")
    code = "aground" if island else "aground_reported"
    draft.say(code, unit=unit.name, island=island, knots=abs(unit.speed), by_speed=by_speed, by_hull=by_hull)
    draft.credit("aground_speed_share", "aground_hull_share")
    draft.update_activation(spent=True, moved=0.0, under_way=True)
    lose_hull(draft, at_speed(unit, 0), min(by_speed, by_hull))


def turn(draft: Draft, step: Turn) -> None:
    rules, unit, activation = draft.rules, draft.active, draft.activation
    angle = rules.max_turn if step.degrees is None else step.degrees
    if refusal := turn_refusal(rules, unit, activation, angle):
        draft.forbid(refusal)
    at = unit.at and turned(unit.at, -angle if step.direction == "port" else angle)
    draft.put(unit._replace(at=at, run=0.0))
    allowance = None if activation.allowance is None else activation.allowance - angle
    draft.update_activation(under_way=True, turned=True, measured=False, allowance=allowance)
    draft.say("turned", unit=unit.name, direction=step.direction, angle=angle, heading=at and at.heading)
    draft.credit("max_turn", "turn_run")


def withdraw(draft: Draft) -> None:
    unit = draft.active
    left = distance_left(draft.rules, unit, draft.activation)
    if unit.at and (room := room_to_edge(draft.game.table, unit.at)) > left + draft.rules.tolerance:
        draft.forbid(Refusal("unreachable.edge", unit=unit.name, cm=room, left=left))
    _leave(draft, "withdrew")


def _leave(draft: Draft, code: str) -> None:
    draft.say(code, unit=draft.put(draft.active._replace(status=WITHDRAWN)).name)


def overlapped(game: Game, unit: Unit) -> list[str]:
    """The other hulls on the table that hers touches."""
    return [
        other.name
        for other in game.units
        if unit.at
        and other.at
        and other.name != unit.name
        and other.status in ON_TABLE
        and hulls_overlap(unit.at, unit.card, other.at, other.card, game.rules.tolerance)
    ]
