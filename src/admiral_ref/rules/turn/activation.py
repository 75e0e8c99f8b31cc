"""One line of steps for one unit."""

from admiral_ref.rules.combat.attacks import attack
from admiral_ref.rules.facts import turn as facts
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.corrections import Placed
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.machinery.commands import LateDice, ModuleStep
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.plane import Position, ahead, turned
from admiral_ref.rules.model.state import Activation, Game, Unit, require_in_action
from admiral_ref.rules.movement import legs
from admiral_ref.rules.movement.headings import placed_heading
from admiral_ref.rules.movement.measured import move_to, turns_on_the_way, warn_if_short
from admiral_ref.rules.orders import AGROUND, DONE, WITHDRAW, Act, At, Attack, Bare, Move, Place, Speed, Step, Turn
from admiral_ref.rules.turn import sequence
from admiral_ref.rules.turn.corrections import place
from admiral_ref.rules.turn.tactical import give_initiative


def act(draft: Draft, order: Act) -> Act:
    """Carry out a line of steps, activating its unit if need be, and return the line with the dice that it used."""
    game = draft.game
    name = order.unit or (game.activation.unit if game.activation else None)
    if not name:
        if not game.loose:
            sequence.require_under_way(game)
        raise facts.NoActivation()
    if draft.played and game.unit(name).status != AFLOAT:
        _move_model_only(draft, name, order.steps)
        return order
    unit = require_in_action(game.unit(name))
    if game.activation and game.activation.unit == name:
        return Act(order.unit, _take_steps(draft, order.steps))

    if _corrects_position(draft, unit, order.steps):
        _correct_position(draft, unit, order.steps)
        return order
    if (game.loose or (draft.played and not draft.forced)) and not game.under_way:
        give_initiative(draft, unit.side)
    if _is_out_of_turn(draft, unit, order.steps):
        return Act(order.unit, _take_out_of_turn(draft, unit, order.steps))
    sequence.require_under_way(draft.game)
    _end_previous_activation(draft, order.steps)
    if draft.game.winner is not None:
        if order.steps:
            draft.say(facts.StepsDropped())
        return order
    if refusal := sequence.sequence_refusal(draft.game, unit):
        draft.forbid(refusal)
    sequence.open_activation(draft, unit)
    return Act(order.unit, _take_steps(draft, order.steps))


def may_take(game: Game, step: Step) -> bool:
    """Say whether the active unit may take a module's step, withdraw or report a mishap, by that step's rule alone."""
    draft = Draft(game, DiceSource(roll=False))
    try:
        if isinstance(step, ModuleStep) and not isinstance(step, LateDice):
            step.carry_out(draft)
        else:
            legs.require_mobile(draft)
            if step == WITHDRAW:
                legs.withdraw(draft)
    except Refusal:
        return False
    return True


def _end_previous_activation(draft: Draft, steps: tuple[Step, ...]) -> None:
    """End the open activation. Its run-out may take this line's late dice, up to the line's first leg."""
    late, leg_indexes = draft.late, (at for at, step in enumerate(steps) if isinstance(step, Move | At) or step == DONE)
    if late.bare:
        late.horizon = next(leg_indexes, len(steps))
    sequence.end_activation(draft)
    if late.bare:
        late.horizon = len(steps)


def _corrects_position(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> bool:
    """Say whether the line tells where a ship that needs measuring really is, when it cannot be her move."""
    no_move_now = unit.acted or not (draft.game.under_way or draft.game.loose)
    # Forced or as played, such a line is a move, unless we stopped her short.
    is_awaited = unit.stopped_short or (unit.measurement_due and not (draft.forced or draft.played))
    if not (is_awaited and no_move_now and steps):
        return False
    return all(isinstance(step, At | LateDice) or step == AGROUND for step in steps)


def _correct_position(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> None:
    """Put the unit where the steps say that she is, and apply any hazards on the way there."""
    for number, step in enumerate(steps):
        if draft.late.bare:
            draft.late.now = number
        if isinstance(step, At):
            start = draft.game.unit(unit.name).at
            place(draft, Place((unit.name,), step), corrects_heading=not unit.stopped_short)
            if start and (end := draft.game.unit(unit.name).at) and draft.game.unit(unit.name).status == AFLOAT:
                with sequence.activation_set_aside(draft, Activation(unit.name)):
                    legs.follow_path(draft, start, end)
        elif number not in draft.late.in_place:
            _take_late_step(draft, unit.name, step)
    sequence.check_losses(draft)


def _take_late_step(draft: Draft, name: str, step: Step) -> None:
    """Apply a hazard that the unit met on the table, though her activation is over."""
    if draft.game.unit(name).status == AFLOAT:
        with sequence.activation_set_aside(draft, Activation(name)):
            _manoeuvre(draft, step)


def _move_model_only(draft: Draft, name: str, steps: tuple[Step, ...]) -> None:
    """Apply only the movement of a ship that a correction has put out of action. A leg needs its figure."""
    sequence.end_activation(draft)
    game, unit = draft.game, draft.game.unit(name)
    at, direction = unit.at, 1
    for number, step in enumerate(steps):
        if isinstance(step, Attack | ModuleStep) and number not in draft.late.in_place:
            raise facts.OutOfAction(unit=name, status=unit.status).of_step(number)
        if isinstance(step, Speed):
            direction = legs.way_of(step.knots)
        elif isinstance(step, At):
            point = step.reading.on(game.table)
            at = Position(*point, placed_heading(unit._replace(at=at), point, step.heading).degrees)
        elif at and isinstance(step, Move):
            at = ahead(at, direction * (step.cm or 0.0))
        elif at and isinstance(step, Turn):
            at = turned(at, legs.helm_angle(game.rules, step))
    if at and at != unit.at:
        draft.put(unit._replace(at=at))
        draft.say(Placed(unit=name, to=list(at)))


def _is_out_of_turn(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> bool:
    """Say whether the steps open no activation: a late shot in the loose sequence, or forced ones out of turn."""
    if not steps or not (unit.acted or not draft.game.under_way):
        return False
    only_attacks = isinstance(steps[0], Attack) and all(isinstance(step, Attack) or step == DONE for step in steps)
    return draft.forced or (draft.game.loose and only_attacks)


def _take_out_of_turn(draft: Draft, unit: Unit, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """Carry out a unit's steps with any open activation set aside, and return them with their dice."""
    if draft.forced:
        draft.say(facts.OutOfTurn(unit=unit.name))
    else:
        sequence.end_activation(draft)
    if draft.game.winner is not None:
        draft.say(facts.StepsDropped())
        return steps
    with sequence.activation_set_aside(draft, Activation(unit.name, under_way=True, spent=True)):
        taken = _take_steps(draft, steps)
    sequence.check_losses(draft)
    return taken


def _take_steps(draft: Draft, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """Carry out the active unit's steps, and return them with their dice. Drop any that a mishap cuts off."""
    taken, aground, resume, done = list(steps), False, 0, False
    name, late = draft.activation.unit, draft.late
    if not steps:
        draft.say(facts.Activated(unit=name, left=legs.distance_left(draft.rules, draft.active, draft.activation)))
    for number, step in enumerate(steps):
        if number < resume or number in late.in_place:
            continue
        if late.bare:
            late.now = number
        try:
            if isinstance(step, Turn) and draft.game.activation and not aground:
                aground = _run_until_she_may_turn(draft, step, steps[number:])
            if draft.game.activation is None:
                if not (done and draft.game.winner is None):
                    if any(rest != DONE and at not in late.in_place for at, rest in enumerate(steps[number:], number)):
                        draft.say(facts.StepsDropped())
                    break
                if not isinstance(step, LateDice):
                    raise facts.StepAfterDone()
                _take_late_step(draft, name, step)
            elif aground and isinstance(step, Move | Turn | At):
                draft.say(facts.DroppedAground())
            else:
                turns = turns_on_the_way(draft.game, steps, number) if isinstance(step, At) else []
                resume, done = number + 1 + len(turns), isinstance(step, Bare) and step == DONE
                take = _take_step_if_possible if draft.hampered == name else _take_step
                taken[number], grounded = take(draft, step, turns, steps[resume:])
                aground = aground or grounded
                _note_last_step(draft, step)
        except facts.StepAfterDone:
            raise
        except Refusal as refusal:
            raise refusal.of_step(number) from None
    return tuple(taken)


def _run_until_she_may_turn(draft: Draft, step: Turn, rest: tuple[Step, ...]) -> bool:
    """Run the leg that an early turn needs first, if it is one that waits. Return whether she ran aground."""
    # `force` makes a turn at once, unless the line leaves its lengths to us.
    if not draft.game.rough or (draft.forced and Move() not in rest):
        return False
    run = legs.run_before_turn(draft.game, draft.active, draft.activation, abs(legs.helm_angle(draft.rules, step)))
    return bool(run) and _take_step(draft, Move(run), [], rest)[1]


def _note_last_step(draft: Draft, step: Step) -> None:
    """Note whether the step was a leg, since a turn that directly follows one does not wait, even on a new line."""
    if draft.game.rough and draft.game.activation:
        draft.activation = draft.activation._replace(after_a_leg=isinstance(step, Move))


def _take_step(draft: Draft, step: Step, turns: list[Turn], rest: tuple[Step, ...]) -> tuple[Step, bool]:
    """Carry out a step. Return it with its dice, and whether she ran aground."""
    if isinstance(step, Attack):
        if not draft.activation.under_way:
            draft.activation = draft.activation._replace(under_way=True)
        step = attack(draft, draft.active, step)
        sequence.check_losses(draft)
        return step, False
    if draft.game.switched_on and not (isinstance(step, ModuleStep) or step == DONE):
        legs.require_mobile(draft)
    if not isinstance(step, At):
        return step, _manoeuvre(draft, step)
    move_to(draft, step, turns)
    if draft.active.status != AFLOAT:
        sequence.check_losses(draft)
    elif not any(isinstance(each, At | Move | Turn) for each in rest):
        warn_if_short(draft)
    return step, False


def _take_step_if_possible(draft: Draft, step: Step, turns: list[Turn], rest: tuple[Step, ...]) -> tuple[Step, bool]:
    """Carry out a step as `_take_step` does, but shorten or drop one that damage on the way forbids."""
    # A refusal would undo a die that was seen.
    game, fact_count, played = draft.game, len(draft.facts), draft.played
    left = legs.distance_left(game.rules, draft.active, draft.activation)
    if isinstance(step, Move) and (step.cm or 0.0) > left + game.rules.tolerance and not draft.forced:
        return step, _take_step(draft, Move(left), turns, rest)[1]
    # A measured position is where the model is.
    draft.played = played or isinstance(step, At)
    try:
        return _take_step(draft, step, turns, rest)
    except Refusal as refusal:
        if refusal.code == "bad_roll":
            raise
        draft.game = game
        draft.facts[fact_count:] = [facts.StepLost(code=refusal.code)]
        return step, False
    finally:
        draft.played = played


def _manoeuvre(draft: Draft, step: Step) -> bool:
    """Carry out a step that is no attack and no measured point. Return whether she ran aground."""
    aground = False
    if isinstance(step, Move):
        aground = legs.move(draft, step.cm)
    elif isinstance(step, Turn):
        legs.turn(draft, step)
    elif isinstance(step, Speed):
        legs.change_speed(draft, step.knots)
    elif isinstance(step, ModuleStep):
        step.carry_out(draft)
    elif step == DONE:
        sequence.end_activation(draft)
    elif step == WITHDRAW:
        legs.withdraw(draft)
    elif step == AGROUND:
        legs.run_aground(draft, None)
        aground = True
    if draft.game.activation and draft.active.status != AFLOAT:
        sequence.check_losses(draft)
    return aground
