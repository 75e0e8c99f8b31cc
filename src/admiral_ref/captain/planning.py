"""One ship's go, from the outlook to an order and its reasons."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from admiral_ref.analysis.odds import expected_damage
from admiral_ref.captain.checking import Manoeuvre, best_shot, check_course
from admiral_ref.captain.courses import PORT, STARBOARD, Fan, Leg, point_of, spot_of
from admiral_ref.captain.estimates import chances_of
from admiral_ref.captain.hazards import known_minefields
from admiral_ref.captain.lines_of_fire import hidden
from admiral_ref.captain.outlook import Outlook
from admiral_ref.captain.purpose import Purpose, Withdrawal, nearest_edge_point, purpose_of
from admiral_ref.captain.replies import ReplySearch
from admiral_ref.captain.scoring import ScoredAction, posture_at_speed, score_courses, speed_range
from admiral_ref.captain.shortlist import by_score, last_resort, shortlist
from admiral_ref.messages import captain as said
from admiral_ref.rules.combat.attacks import spent_refusal
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.geometry import area_across
from admiral_ref.rules.model.plane import Position, room_to_edge, room_to_edges
from admiral_ref.rules.modules.missions import WithdrawOver
from admiral_ref.rules.movement.legs import distance_left, is_a_leg, jammed_by, whole_move
from admiral_ref.rules.orders import DONE, WITHDRAW, Act, Attack, Move, Step, Turn

_HEADWAY_BONUS = 0.5
_WARY_TURNS, _WARINESS_KEPT = 4, 0.7
_TURNS = {PORT: Turn("port"), STARBOARD: Turn("starboard")}
_ChosenMove = tuple[Manoeuvre, Step, Fact | None]  # a move, her last step, and any intent that is not the usual


class Plan(NamedTuple):
    order: Act
    reasons: tuple[Fact, ...] = ()
    is_partial: bool = False  # the rest of her go waits for a die
    # These two are given for a real model that moves.
    fires_from: tuple[Position, ...] = ()  # each place from which she attacks, and then moves on
    ends_at: Position | None = None


def plan_for(outlook: Outlook, *, explained: bool) -> Plan:
    """Choose the ship's move and attacks, and return them as one order, with its reasons if `explained`."""
    purpose = purpose_of(outlook)
    move, last_step, intent = _plan_withdrawal(outlook, purpose, purpose.withdrawal) or _choose_move(outlook, purpose)
    actions = _actions_of(outlook, move)
    steps = tuple(_steps(outlook, move, actions, last_step))
    # What she does after a shot that may leave no target for the next is planned once its die is known.
    is_partial = len(actions) > 1 and _may_spoil(outlook, *actions)
    if is_partial:
        steps = steps[: steps.index(actions[0].step) + 1]
        actions = actions[:1]
    reasons: tuple[Fact, ...] = ()
    if explained:
        intent = intent or _intent(outlook, purpose, move, by_the_pilot=False)
        reasons = (intent, *_reasons(outlook, move, actions, goes_on=last_step == DONE))
    return Plan(Act(outlook.unit.name, steps), reasons, is_partial)


def _choose_move(outlook: Outlook, purpose: Purpose) -> _ChosenMove:
    """Choose the ship's best course, or a last resort if none is safe. Return it with her last step and any intent."""
    moves = shortlist(outlook, purpose)
    if outlook.level.searches_replies and len(moves) > 1:
        moves = sorted(map(ReplySearch(outlook).rescored, moves), key=by_score, reverse=True)
    best = next(iter(moves), None)
    detour = _detour(outlook, purpose, best) if outlook.is_mobile else None
    if move := detour or best:
        return move, DONE, _intent(outlook, purpose, move, by_the_pilot=True) if detour else None
    move, withdrawal = last_resort(outlook, purpose), purpose.withdrawal
    if move.track:
        return move, DONE, said.ReasonEvading(target=purpose.focus.unit.name, range=round(purpose.station))
    # Too late to stop short of the edge: she may as well leave by it properly.
    if withdrawal is None and outlook.rules.edge_withdraws:
        rooms = room_to_edges(outlook.game.table, spot_of(outlook.frame.origin))
        withdrawal = Withdrawal(min(rooms, key=rooms.__getitem__), 0.0, 0.0, True)
    if withdrawal and (leaving := _plan_withdrawal(outlook, purpose, withdrawal._replace(go_now=True))):
        return (*leaving[:2], said.ReasonCannotStop())
    return move._replace(course=(Leg(sum(leg.cm for leg in move.course)),)), DONE, said.ReasonCannotStop()


def _detour(outlook: Outlook, purpose: Purpose, best: Manoeuvre | None) -> Manoeuvre | None:
    """Return a move along the route to the ship's goal, or None if she needs none or her `best` course is better."""
    game, unit, withdrawal, origin = outlook.game, outlook.unit, purpose.withdrawal, outlook.frame.origin
    goal: complex | Edge
    if withdrawal and withdrawal.is_more_urgent_than(outlook.weights.pull):
        goal, point, pull = withdrawal.edge, nearest_edge_point(outlook, withdrawal.edge), withdrawal.pull
    elif purpose.closing and not (best and best.action) and not outlook.may_wait(outlook.level.patience):
        goal, point, pull = purpose.focus.at, purpose.focus.at, outlook.weights.pull
    else:
        return None
    can_steer = unit.max_speed and not outlook.activation.spent and not jammed_by(outlook.rules, unit)
    if not can_steer or not outlook.stakes.turns_left:
        return None
    land, mines = tuple(outlook.land), known_minefields(game, unit)
    cornered = best is None or best.penalty or best.choice.posture.unit.speed <= 0
    if not (cornered or _faces_away(outlook, point) or area_across(land + mines, spot_of(origin), spot_of(point), 1.0)):
        return None
    from admiral_ref.captain.chart import find_route, find_wide_route  # late, as these load shapely
    from admiral_ref.captain.pilot import Pilot

    wide = find_wide_route(game.table, land + mines, origin, goal) if game.rough else None
    if (way := wide or find_route(game.table, land, mines, origin, goal)) is None:
        return None
    fans = Pilot(outlook, *way, near_enough=unit.card.length).moves()
    moves = filter(
        None, (check_course(outlook, purpose, next(score_courses(outlook, purpose, *each))) for each in fans)
    )
    # The fastest comes first, but a real model may be safer at less.
    move = min(moves, key=_peril_for_the_run, default=None) if game.rough else next(moves, None)
    if move is None or best is None:
        return move
    headway = _HEADWAY_BONUS + pull * whole_move(outlook.rules, unit.max_speed)
    added_peril = (move.peril - best.peril) * _wariness(outlook)
    return move if _combat_score(move) + headway - added_peril >= _combat_score(best) else None


def _peril_for_the_run(move: Manoeuvre) -> float:
    """Return what a move costs for each cm that it gains, in peril and in time."""
    return (move.peril + _HEADWAY_BONUS) / (1 + sum(leg.cm for leg in move.course))


def _wariness(outlook: Outlook) -> float:
    """Return the share of a passage's peril that a ship heeds. It falls while she has no shot, so that she does go."""
    idle = outlook.game.turn - outlook.unit.tally.fired_in - _WARY_TURNS
    return _WARINESS_KEPT ** max(0, idle)


def _faces_away(outlook: Outlook, point: complex) -> bool:
    """Say whether the ship must first run the wrong way to come round to a point, being slow or near an edge."""
    offset, length = outlook.frame.to_local(point), outlook.unit.card.length
    hemmed_in = room_to_edge(outlook.game.table, spot_of(outlook.frame.origin)) < 5 * length
    return offset.real < abs(offset) / 2 and (outlook.move < 2 * length or hemmed_in)


def _combat_score(move: Manoeuvre) -> float:
    """Return a move's score without its steering part, which takes the way to be straight."""
    return move.choice.prospects + (move.action.value if move.action else 0.0)


def _intent(outlook: Outlook, purpose: Purpose, move: Manoeuvre, *, by_the_pilot: bool) -> Fact:
    """Return the fact that tells the player what the move is for."""
    target = purpose.focus.unit.name
    if not outlook.is_mobile:
        return said.ReasonFixed()
    if not outlook.stakes.turns_left:
        return said.ReasonLastTurn()
    if not move.choice.posture.unit.speed:
        return said.ReasonLiesStill()
    if (withdrawal := purpose.withdrawal) and withdrawal.is_more_urgent_than(outlook.weights.pull):
        cm = outlook.range_to(nearest_edge_point(outlook, withdrawal.edge))
        turns = cm / whole_move(outlook.rules, outlook.unit.max_speed)
        return said.ReasonRuns(edge=withdrawal.edge, turns=max(1, ceil(turns)))
    if by_the_pilot:
        ends = spot_of(outlook.frame.origin), spot_of(purpose.focus.at)
        is_barred = area_across((*outlook.land, *known_minefields(outlook.game, outlook.unit)), *ends, 1.0)
        return (said.ReasonPassage if is_barred else said.ReasonComesRound)(target=target)
    if purpose.ward:
        return said.ReasonScreens(unit=purpose.ward.name)
    before, after = (abs(point_of(each) - purpose.focus.at) for each in (move.track[0], move.track[-1]))
    if not purpose.closing or (after > before > purpose.station and not move.action):
        return said.ReasonKeepsAway(target=target)
    return said.ReasonStation(target=target, range=round(purpose.station))


def _plan_withdrawal(outlook: Outlook, purpose: Purpose, withdrawal: Withdrawal | None) -> _ChosenMove | None:
    """Plan a parting shot and the step off the table, or return None if the ship cannot or should not leave yet."""
    if withdrawal is None or not withdrawal.go_now:
        return None
    game, origin = outlook.game, spot_of(outlook.frame.origin)
    posture = posture_at_speed(outlook, max(speed_range(outlook), key=abs))
    rooms = room_to_edges(game.table, origin)
    if rooms[withdrawal.edge] > distance_left(game.rules, posture.unit, posture.activation):
        return None
    # She never leaves across land, nor across mines if she can wait.
    perils = (*outlook.land, *(known_minefields(game, outlook.unit) if outlook.stakes.turns_left else ()))
    if area_across(perils, origin, spot_of(nearest_edge_point(outlook, withdrawal.edge)), game.rules.tolerance):
        return None
    step: Step = WithdrawOver(withdrawal.edge) if "missions" in game.switched_on else WITHDRAW
    assert outlook.unit.at is not None
    choice, track = next(score_courses(outlook, purpose, posture, Fan([()], 1, 0.0))), [outlook.unit.at]
    intent = (said.ReasonLeaves if withdrawal.gain > 0 else said.ReasonSaved)(edge=withdrawal.edge)
    return Manoeuvre(0.0, choice, (), track, best_shot(outlook, choice, track, choice.shots)), step, intent


def _actions_of(outlook: Outlook, move: Manoeuvre) -> list[ScoredAction]:
    """List the move's action and any second attack that may go beside it, in the order in which they are made."""
    if move.action is None or not any(each.beside_her_attack for each in outlook.weapons):
        return [move.action] if move.action else []
    spent = move.action.shot[1].weapon.name if move.action.shot else "step"
    unit = outlook.unit._replace(fired=(*outlook.unit.fired, spent))
    lines = [line for line in move.choice.shots.lines if not spent_refusal(outlook.game, unit, line.weapon.name)]
    second = best_shot(outlook, move.choice, move.track, move.choice.shots.limited_to(lines)) if lines else None
    # A shot goes before smoke from the same place.
    return sorted(filter(None, (move.action, second)), key=lambda action: (action.after, action.shot is None))


def _may_spoil(outlook: Outlook, first: ScoredAction, second: ScoredAction) -> bool:
    """Say whether the first action could make the second illegal, as by wrecking its target."""
    if first.shot is None:
        return True
    assert isinstance(first.step, Attack)
    if not isinstance(second.step, Attack):
        return first.shot[1].weapon.reload_timer is not None  # a barrage needs the same tubes
    if second.step.target != first.step.target:
        return False
    most = max((damage for damage, _ in chances_of(outlook.rules, first.shot[1])), default=0)
    return most >= outlook.game.unit(first.step.target).hull or bool(outlook.rules.damage_steps)


def _steps(outlook: Outlook, move: Manoeuvre, actions: list[ScoredAction], last_step: Step) -> Iterator[Step]:
    """Yield the order's steps: the posture's, then the legs and turns with the actions among them, then the last."""
    yield from move.choice.posture.steps
    by_leg: dict[int, list[Step]] = {}
    for action in actions:
        by_leg.setdefault(action.after, []).append(action.step)
    yield from by_leg.get(0, ())
    run, last = 0.0, len(move.course)
    for after, (cm, helm) in enumerate(move.course, 1):
        run += cm
        if (helm or after in by_leg or after == last) and is_a_leg(outlook.rules, run):
            yield Move(round(run, 7))
            run = 0.0
        if helm:
            yield _TURNS[helm]
        yield from by_leg.get(after, ())
    yield last_step


def _reasons(outlook: Outlook, move: Manoeuvre, actions: list[ScoredAction], *, goes_on: bool) -> Iterator[Fact]:
    """Yield the facts that explain the ship's posture, her actions and her cover to the player."""
    posture = move.choice.posture
    if posture.reason:
        yield posture.reason
    for action in actions:
        if action.shot and isinstance(action.step, Attack):
            seen, aim = action.shot
            damage = round(float(expected_damage(outlook.rules, aim)), 1)
            yield said.ReasonShot(
                target=action.step.target, weapon=aim.weapon.name, range=seen.range, arc=seen.arc, damage=damage
            )
        elif action.reason:
            yield action.reason
    if not actions and not posture.silent:
        yield said.ReasonNoShot()
    if goes_on and move.track:
        end = [point_of(move.track[-1])]
        if unseen := [foe.unit.name for foe in outlook.foes if foe.guns and hidden(foe.screens, foe.at, end)[0]]:
            yield said.ReasonCover(enemies=unseen)
        if move.note:
            yield move.note
