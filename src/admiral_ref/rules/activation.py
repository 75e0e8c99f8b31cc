"""One line of steps for one unit."""

from admiral_ref.rules import movement
from admiral_ref.rules.attacks import attack
from admiral_ref.rules.draft import Draft
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.measured import move_to, warn_if_short
from admiral_ref.rules.orders import AGROUND, DONE, WITHDRAW, Act, At, Attack, Move, Speed, Step, Turn
from admiral_ref.rules.sequence import end_activation, open_activation, require_under_way, sequence_refusal, settle
from admiral_ref.rules.state import AFLOAT, Activation, Unit
from admiral_ref.rules.tactical import begin


def act(draft: Draft, order: Act) -> Act:
    """Carry out the line, and return it with the dice that it used."""
    game = draft.game
    name = order.unit or (game.activation and game.activation.unit)
    if not name:
        if not game.loose:
            require_under_way(game)
        raise Refusal("no_activation")
    unit = game.unit(name)
    if unit.status != AFLOAT:
        raise Refusal("out_of_action", unit=name, status=unit.status)
    if game.activation and game.activation.unit == name:
        if not order.steps:
            draft.say("activated", unit=name, left=movement.distance_left(game.rules, unit, game.activation))
        return Act(order.unit, _take_steps(draft, order.steps))

    if game.loose and not game.under_way:
        begin(draft, unit.side)
    if _is_aside(draft, unit, order.steps):
        return Act(order.unit, _take_aside(draft, unit, order.steps))
    require_under_way(draft.game)
    end_activation(draft)
    if draft.game.winner is not None:
        _drop(draft, len(order.steps))
        return order
    if refusal := sequence_refusal(draft.game, unit):
        draft.forbid(refusal)
    open_activation(draft, unit)
    if not order.steps:
        draft.say("activated", unit=name, left=movement.distance_left(game.rules, unit, draft.activation))
    return Act(order.unit, _take_steps(draft, order.steps))


def _is_aside(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> bool:
    """Steps that open no activation: a late shot in the loose sequence, or a forced shot or move out of turn."""
    if not steps or not (unit.acted or not draft.game.under_way):
        return False
    only_attacks = isinstance(steps[0], Attack) and all(isinstance(step, Attack) or step == DONE for step in steps)
    return draft.forced or (draft.game.loose and only_attacks)


def _take_aside(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    if draft.forced:
        draft.say("out_of_turn", unit=unit.name)
    else:
        end_activation(draft)
    if draft.game.winner is not None:
        _drop(draft, len(steps))
        return steps
    interrupted = draft.game.activation
    draft.update(activation=Activation(unit.name, under_way=True, spent=True))
    taken = _take_steps(draft, steps)
    draft.update(activation=interrupted if draft.game.winner is None else None)
    settle(draft)
    return taken


def _take_steps(draft: Draft, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    taken, aground = list(steps), False
    for number, step in enumerate(steps):
        if draft.game.activation is None:
            if steps[number - 1] == DONE and draft.game.winner is None:
                raise Refusal("no_activation.after_done")
            _drop(draft, sum(rest != DONE for rest in steps[number:]))
            break
        if aground and isinstance(step, Move | Turn | At):
            draft.say("dropped_aground")
        elif isinstance(step, Attack):
            draft.update_activation(under_way=True)
            taken[number] = attack(draft, draft.active, step)
            settle(draft)
        else:
            aground |= _manoeuvre(draft, step)
            if isinstance(step, At) and not any(isinstance(rest, At | Move | Turn) for rest in steps[number + 1 :]):
                warn_if_short(draft)
    return tuple(taken)


def _manoeuvre(draft: Draft, step: Step) -> bool:
    """True if she ran aground."""
    aground = False
    if isinstance(step, Move):
        aground = movement.move(draft, step.cm)
    elif isinstance(step, Turn):
        movement.turn(draft, step)
    elif isinstance(step, Speed):
        movement.change_speed(draft, step.knots)
    elif isinstance(step, At):
        move_to(draft, step)
    elif step == DONE:
        end_activation(draft)
    elif step == WITHDRAW:
        movement.withdraw(draft)
    elif step == AGROUND:
        movement.run_aground(draft, None)
        aground = True
    if draft.game.activation and draft.active.status != AFLOAT:
        settle(draft)
    return aground


def _drop(draft: Draft, steps: int) -> None:
    if steps:
        draft.dropped = True
        draft.say("dropped")
