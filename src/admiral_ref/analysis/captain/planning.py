"""One ship's go, from the outlook to an order and its reasons."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from admiral_ref.analysis.captain.checking import Deed, Manoeuvre, best_shot
from admiral_ref.analysis.captain.courses import PORT, STARBOARD, Fan, Leg, point_of, spot_of
from admiral_ref.analysis.captain.errands import Errand, beside
from admiral_ref.analysis.captain.estimates import chances_of
from admiral_ref.analysis.captain.lines_of_fire import hidden
from admiral_ref.analysis.captain.outlook import Outlook
from admiral_ref.analysis.captain.passage import known_mines, way_round
from admiral_ref.analysis.captain.purpose import Purpose, purpose_of
from admiral_ref.analysis.captain.replies import Replies
from admiral_ref.analysis.captain.shortlist import by_score, last_resort, shortlist
from admiral_ref.analysis.captain.weighing import at_knots, speed_range, weigh
from admiral_ref.analysis.odds import expected_damage
from admiral_ref.rules.combat.attacks import spent_refusal
from admiral_ref.rules.facts import captain as said
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.model.geometry import area_across
from admiral_ref.rules.model.plane import room_to_edges
from admiral_ref.rules.movement.legs import distance_left, is_a_leg, whole_move
from admiral_ref.rules.orders import DONE, WITHDRAW, Act, Attack, Move, Step, Turn

_TURNS = {PORT: Turn("port"), STARBOARD: Turn("starboard")}
_Decided = tuple[Manoeuvre, Step, Fact]  # with her last step, and what she is about


class Plan(NamedTuple):
    order: Act
    reasons: tuple[Fact, ...] = ()
    is_part: bool = False  # the rest of her go waits for a die


def plan_for(outlook: Outlook, *, explained: bool) -> Plan:
    purpose = purpose_of(outlook)
    move, last_step, aim = _leaving(outlook, purpose, purpose.errand) or _manoeuvre(outlook, purpose)
    deeds = _with_second_shot(outlook, move)
    steps = tuple(_steps(outlook, move, deeds, last_step))
    # What she does after a shot that may leave no target for the next is planned once its die is known.
    if is_part := len(deeds) > 1 and _may_spoil(outlook, *deeds):
        steps = steps[: steps.index(deeds[0].step) + 1]
        deeds = deeds[:1]
    reasons = (aim, *_reasons(outlook, move, deeds, goes_on=last_step == DONE)) if explained else ()
    return Plan(Act(outlook.unit.name, steps), reasons, is_part)


def _manoeuvre(outlook: Outlook, purpose: Purpose) -> _Decided:
    moves = shortlist(outlook, purpose)
    if outlook.level.searches_replies and len(moves) > 1:
        moves = sorted(map(Replies(outlook).judged, moves), key=by_score, reverse=True)
    best = next(iter(moves), None)
    passage = way_round(outlook, purpose, best) if outlook.is_mobile else None
    if move := passage or best:
        return move, DONE, _aim(outlook, purpose, move, by_the_pilot=passage is not None)
    move, errand = last_resort(outlook, purpose), purpose.errand
    # Too late to stop short of the edge: she may as well leave by it properly.
    if errand is None and not move.track and outlook.rules.edge_withdraws:
        rooms = room_to_edges(outlook.game.table, spot_of(outlook.frame.origin))
        errand = Errand(min(rooms, key=rooms.__getitem__), 0.0, 0.0, True)
    if errand and not move.track and (leaving := _leaving(outlook, purpose, errand._replace(go_now=True))):
        return (*leaving[:2], said.ReasonCannotStop())
    if not move.track:
        return move._replace(course=(Leg(sum(leg.cm for leg in move.course)),)), DONE, said.ReasonCannotStop()
    return move, DONE, said.ReasonEvading(target=purpose.focus.unit.name, range=round(purpose.station))


def _aim(outlook: Outlook, purpose: Purpose, move: Manoeuvre, *, by_the_pilot: bool) -> Fact:
    target = purpose.focus.unit.name
    if not outlook.is_mobile:
        return said.ReasonFixed()
    if not outlook.stakes.turns_left:
        return said.ReasonLastTurn()
    if not move.choice.posture.unit.speed:
        return said.ReasonLiesStill()
    if (errand := purpose.errand) and errand.outweighs(outlook.weights.pull):
        turns = outlook.range_to(beside(outlook, errand.edge)) / whole_move(outlook.rules, outlook.unit.max_speed)
        return said.ReasonRuns(edge=errand.edge, turns=max(1, ceil(turns)))
    if by_the_pilot:
        ends = spot_of(outlook.frame.origin), spot_of(purpose.focus.at)
        is_barred = area_across((*outlook.land, *known_mines(outlook)), *ends, 1.0)
        return (said.ReasonPassage if is_barred else said.ReasonComesRound)(target=target)
    if purpose.ward:
        return said.ReasonScreens(unit=purpose.ward.name)
    before, after = (abs(point_of(each) - purpose.focus.at) for each in (move.track[0], move.track[-1]))
    if not purpose.closing or (after > before > purpose.station and not move.deed):
        return said.ReasonKeepsAway(target=target)
    return said.ReasonStation(target=target, range=round(purpose.station))


def _leaving(outlook: Outlook, purpose: Purpose, errand: Errand | None) -> _Decided | None:
    """A parting shot, and the step that takes her off. Never across land, nor across mines if she can wait."""
    if errand is None or not errand.go_now:
        return None
    game, origin = outlook.game, spot_of(outlook.frame.origin)
    posture = at_knots(outlook, max(speed_range(outlook), key=abs))
    rooms = room_to_edges(game.table, origin)
    if rooms[errand.edge] > distance_left(game.rules, posture.unit, posture.activation):
        return None
    perils = (*outlook.land, *(known_mines(outlook) if outlook.stakes.turns_left else ()))
    if area_across(perils, origin, spot_of(beside(outlook, errand.edge)), game.rules.tolerance):
        return None
    step: Step = WITHDRAW
    if "missions" in game.switched_on:
        from admiral_ref.rules.modules.missions import WithdrawOver

        step = WithdrawOver(errand.edge)
    assert outlook.unit.at is not None
    choice, track = next(weigh(outlook, purpose, posture, Fan([()], 1, 0.0))), [outlook.unit.at]
    aim = (said.ReasonLeaves if errand.gain > 0 else said.ReasonSaved)(edge=errand.edge)
    return Manoeuvre(0.0, choice, (), track, best_shot(outlook, choice, track, choice.shots)), step, aim


def _with_second_shot(outlook: Outlook, move: Manoeuvre) -> list[Deed]:
    """In the order in which she does them. Some weapons may be used beside her attack."""
    if move.deed is None or not any(each.beside_her_attack for each in outlook.weapons):
        return [move.deed] if move.deed else []
    spent = move.deed.shot[1].weapon.name if move.deed.shot else "step"
    unit = outlook.unit._replace(fired=(*outlook.unit.fired, spent))
    lines = [line for line in move.choice.shots.lines if not spent_refusal(outlook.game, unit, line.weapon.name)]
    second = best_shot(outlook, move.choice, move.track, move.choice.shots.among(lines)) if lines else None
    # A shot goes before smoke from the same place.
    return sorted(filter(None, (move.deed, second)), key=lambda deed: (deed.after, deed.shot is None))


def _may_spoil(outlook: Outlook, first: Deed, second: Deed) -> bool:
    if first.shot is None:
        return True
    assert isinstance(first.step, Attack)
    if not isinstance(second.step, Attack):
        return first.shot[1].weapon.reload_timer is not None  # a barrage needs the same tubes
    if second.step.target != first.step.target:
        return False
    most = max((damage for damage, _ in chances_of(outlook.rules, first.shot[1])), default=0)
    return most >= outlook.game.unit(first.step.target).hull or bool(outlook.rules.damage_steps)


def _steps(outlook: Outlook, move: Manoeuvre, deeds: list[Deed], last_step: Step) -> Iterator[Step]:
    yield from move.choice.posture.steps
    run, stops = 0.0, [deed.after for deed in deeds]
    for after, leg in enumerate((Leg(0), *move.course)):
        run += leg.cm
        here = [deed.step for deed in deeds if deed.after == after] if after in stops else ()
        if (leg.helm or here or after == len(move.course)) and is_a_leg(outlook.rules, run):
            yield Move(round(run, 7))
            run = 0.0
        if leg.helm:
            yield _TURNS[leg.helm]
        yield from here
    yield last_step


def _reasons(outlook: Outlook, move: Manoeuvre, deeds: list[Deed], *, goes_on: bool) -> Iterator[Fact]:
    posture = move.choice.posture
    if posture.reason:
        yield posture.reason
    for deed in deeds:
        if deed.shot and isinstance(deed.step, Attack):
            seen, aim = deed.shot
            damage = round(float(expected_damage(outlook.rules, aim)), 1)
            yield said.ReasonShot(
                target=deed.step.target, weapon=aim.weapon.name, range=seen.range, arc=seen.arc, damage=damage
            )
        elif deed.reason:
            yield deed.reason
    if not deeds and not posture.silent:
        yield said.ReasonNoShot()
    if goes_on and move.track:
        end = [point_of(move.track[-1])]
        if unseen := [foe.unit.name for foe in outlook.foes if foe.guns and hidden(foe.screens, foe.at, end)[0]]:
            yield said.ReasonCover(enemies=unseen)
        if move.note:
            yield move.note
