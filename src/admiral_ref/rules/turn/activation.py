"""One line of steps for one unit."""

from collections.abc import Callable
from functools import partial

from admiral_ref.rules.combat.attacks import attack
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.corrections import Placed
from admiral_ref.rules.facts.turn import (
    Activated,
    DroppedAground,
    NoActivation,
    OutOfAction,
    OutOfTurn,
    StepAfterDone,
    StepLost,
    StepsDropped,
)
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.machinery.commands import LateDice, ModuleStep
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.plane import Position, ahead, turned
from admiral_ref.rules.model.state import Activation, Unit, require_in_action
from admiral_ref.rules.movement.headings import placed_heading
from admiral_ref.rules.movement.legs import (
    change_speed,
    distance_left,
    follow_path,
    helm_angle,
    move,
    require_mobile,
    run_aground,
    turn,
    withdraw,
)
from admiral_ref.rules.movement.measured import move_to, turns_on_the_way, warn_if_short
from admiral_ref.rules.orders import AGROUND, DONE, WITHDRAW, Act, At, Attack, Move, Place, Speed, Step, Turn
from admiral_ref.rules.turn.corrections import place
from admiral_ref.rules.turn.sequence import end_activation, open_activation, require_under_way, sequence_refusal, settle
from admiral_ref.rules.turn.tactical import begin


def act(draft: Draft, order: Act) -> Act:
    """Carry out the line, and return it with the dice that it used."""
    game = draft.game
    name = order.unit or (game.activation and game.activation.unit)
    if not name:
        if not game.loose:
            require_under_way(game)
        raise NoActivation()
    if draft.played and game.unit(name).status != AFLOAT:
        _follow_the_model(draft, name, order.steps)
        return order
    unit = require_in_action(game.unit(name))
    if game.activation and game.activation.unit == name:
        if not order.steps:
            draft.say(Activated(unit=name, left=distance_left(game.rules, unit, game.activation)))
        return Act(order.unit, _take_steps(draft, order.steps))

    if _answers_reckoning(draft, unit, order.steps):
        _settle_reckoning(draft, unit, order.steps)
        return order
    if (game.loose or (draft.played and not draft.forced)) and not game.under_way:
        begin(draft, unit.side)
    if _is_aside(draft, unit, order.steps):
        return Act(order.unit, _take_aside(draft, unit, order.steps))
    require_under_way(draft.game)
    _end_the_last_one(draft, order.steps)
    if draft.game.winner is not None:
        _drop(draft, len(order.steps))
        return order
    if refusal := sequence_refusal(draft.game, unit):
        draft.forbid(refusal)
    open_activation(draft, unit)
    if not order.steps:
        draft.say(Activated(unit=name, left=distance_left(game.rules, unit, draft.activation)))
    return Act(order.unit, _take_steps(draft, order.steps))


def _end_the_last_one(draft: Draft, steps: tuple[Step, ...]) -> None:
    """Her run-out may take the line's dice, but not those that follow a leg of the next ship's."""
    late, legs = draft.late, (at for at, step in enumerate(steps) if isinstance(step, Move | At) or step == DONE)
    if late.bare:
        late.horizon = next(legs, len(steps))
    end_activation(draft)
    if late.bare:
        late.horizon = len(steps)


def _answers_reckoning(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> bool:
    """Whether the line says where a ship that we stopped short really is, at a time when it cannot be her move."""
    no_move_now = unit.acted or not (draft.game.under_way or draft.game.loose)
    says_where = bool(steps) and all(isinstance(step, At | LateDice) or step == AGROUND for step in steps)
    return unit.needs_measuring and no_move_now and says_where


def _settle_reckoning(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> None:
    for number, step in enumerate(steps):
        if draft.late.bare:
            draft.late.now = number
        if isinstance(step, At):
            start = draft.game.unit(unit.name).at
            place(draft, Place((unit.name,), step))
            if start and (end := draft.game.unit(unit.name).at):
                _after_her_move(draft, unit.name, partial(follow_path, draft, start, end))
        elif number not in draft.late.in_place:
            _after_her_move(draft, unit.name, partial(_manoeuvre, draft, step))
    settle(draft)


def _after_her_move(draft: Draft, name: str, befall: Callable[[], object]) -> None:
    """What the table says that she met on the way, though her activation is over."""
    if draft.game.unit(name).status == AFLOAT:
        interrupted, draft.activation = draft.game.activation, Activation(name)
        befall()
        draft.game = draft.game._replace(activation=interrupted if draft.game.winner is None else None)


def _follow_the_model(draft: Draft, name: str, steps: tuple[Step, ...]) -> None:
    """She was played as if in action. Her model did move, and that is all that comes of it."""
    end_activation(draft)
    game, unit = draft.game, draft.game.unit(name)
    at, way = unit.at, 1
    for number, step in enumerate(steps):
        if isinstance(step, Attack | ModuleStep) and number not in draft.late.in_place:
            raise OutOfAction(unit=name, status=unit.status).of_step(number)
        if isinstance(step, Speed):
            way = -1 if step.knots < 0 else 1
        elif isinstance(step, At):
            point = step.reading.on(game.table)
            at = Position(*point, placed_heading(unit._replace(at=at), point, step.heading).degrees)
        elif at and isinstance(step, Move | Turn):
            at = ahead(at, way * step.cm) if isinstance(step, Move) else turned(at, helm_angle(game.rules, step))
    if at and at != unit.at:
        draft.put(unit._replace(at=at))
        draft.say(Placed(unit=name, to=list(at)))


def _is_aside(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> bool:
    """Steps that open no activation: a late shot in the loose sequence, or a forced shot or move out of turn."""
    if not steps or not (unit.acted or not draft.game.under_way):
        return False
    only_attacks = isinstance(steps[0], Attack) and all(isinstance(step, Attack) or step == DONE for step in steps)
    return draft.forced or (draft.game.loose and only_attacks)


def _take_aside(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    if draft.forced:
        draft.say(OutOfTurn(unit=unit.name))
    else:
        end_activation(draft)
    if draft.game.winner is not None:
        _drop(draft, len(steps))
        return steps
    interrupted = draft.game.activation
    draft.game = draft.game._replace(activation=Activation(unit.name, under_way=True, spent=True))
    taken = _take_steps(draft, steps)
    draft.game = draft.game._replace(activation=interrupted if draft.game.winner is None else None)
    settle(draft)
    return taken


def _take_steps(draft: Draft, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    taken, aground, resume, done = list(steps), False, 0, False
    name, late = draft.activation.unit, draft.late
    for number, step in enumerate(steps):
        if number < resume or number in late.in_place:
            continue
        if late.bare:
            late.now = number
        try:
            if draft.game.activation is None:
                if not (done and draft.game.winner is None):
                    _drop(
                        draft,
                        sum(rest != DONE and at not in late.in_place for at, rest in enumerate(steps) if at >= number),
                    )
                    break
                if not isinstance(step, LateDice):
                    raise StepAfterDone()
                _after_her_move(draft, name, partial(_manoeuvre, draft, step))
            elif aground and isinstance(step, Move | Turn | At):
                draft.say(DroppedAground())
            else:
                turns = turns_on_the_way(draft.game, steps, number) if isinstance(step, At) else []
                resume, done = number + 1 + len(turns), step == DONE
                take = _take_if_she_still_can if draft.upset == name else _take
                taken[number], grounded = take(draft, step, turns, steps[resume:])
                aground |= grounded
        except StepAfterDone:
            raise
        except Refusal as refusal:
            raise refusal.of_step(number) from None
    return tuple(taken)


def _take(draft: Draft, step: Step, turns: list[Turn], rest: tuple[Step, ...]) -> tuple[Step, bool]:
    """It returns the step with its dice, and whether she ran aground."""
    if isinstance(step, Attack):
        draft.activation = draft.activation._replace(under_way=True)
        step = attack(draft, draft.active, step)
        settle(draft)
        return step, False
    if draft.game.switched_on and not (isinstance(step, ModuleStep) or step == DONE):
        require_mobile(draft)
    if not isinstance(step, At):
        return step, _manoeuvre(draft, step)
    move_to(draft, step, turns)
    if draft.active.status != AFLOAT:
        settle(draft)
    elif not any(isinstance(each, At | Move | Turn) for each in rest):
        warn_if_short(draft)
    return step, False


def _take_if_she_still_can(draft: Draft, step: Step, turns: list[Turn], rest: tuple[Step, ...]) -> tuple[Step, bool]:
    """The line was written before she was slowed. To refuse it now would undo a die that has been seen."""
    game, said, played = draft.game, len(draft.facts), draft.played
    left = distance_left(game.rules, draft.active, draft.activation)
    if isinstance(step, Move) and step.cm > left + game.rules.tolerance and not draft.forced:
        return step, _take(draft, Move(left), turns, rest)[1]
    # A measured position is where the model is.
    draft.played = played or isinstance(step, At)
    try:
        return _take(draft, step, turns, rest)
    except Refusal as refusal:
        if refusal.code == "bad_roll":
            raise
        draft.game = game
        draft.facts[said:] = [StepLost(code=refusal.code)]
        return step, False
    finally:
        draft.played = played


def _manoeuvre(draft: Draft, step: Step) -> bool:
    """True if she ran aground."""
    aground = False
    if isinstance(step, Move):
        aground = move(draft, step.cm)
    elif isinstance(step, Turn):
        turn(draft, step)
    elif isinstance(step, Speed):
        change_speed(draft, step.knots)
    elif isinstance(step, ModuleStep):
        step.carry_out(draft)
    elif step == DONE:
        end_activation(draft)
    elif step == WITHDRAW:
        withdraw(draft)
    elif step == AGROUND:
        run_aground(draft, None)
        aground = True
    if draft.game.activation and draft.active.status != AFLOAT:
        settle(draft)
    return aground


def _drop(draft: Draft, steps: int) -> None:
    if steps:
        draft.say(StepsDropped())
