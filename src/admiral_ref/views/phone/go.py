"""A ship's go on her page: speed, move and attack, each with its buttons."""

from __future__ import annotations

from typing import TYPE_CHECKING

from admiral_ref.orders.tokens import quote
from admiral_ref.rules import orders
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.phone.actions import (
    action,
    number_field,
    order_for,
    point_field,
    speed_field,
    steps_text,
    turning_field,
)
from admiral_ref.views.phone.board import unit_part
from admiral_ref.views.phone.shapes import Action, GoPart, Stage, StagePart, TrackPart
from admiral_ref.views.phone.targets import attack_hint, target_part
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.go import Go
    from admiral_ref.analysis.tracks import Track

# Any other step of a module is offered with the attack, which most of them take the place of.
_STAGE_OF_STEP: dict[str, Stage] = {"evade": "speed", "withdraw": "move", "aground": "move"}


def go_part(voice: Voice, game: Known, go: Go) -> GoPart:
    """Describe the active ship's go: her card, its three stages, and the button that ends it."""
    options, unit = go.options, go.options.unit
    targets = [target_part(voice, game, go, each) for each in go.targets]
    stages = [_speed_stage(voice, go), _move_stage(voice, game, go), _attack_stage(voice, go)]
    # On the tape we cannot see her move, so a shot is taken to have followed it.
    has_moved = not go.may_move or (unit.at is None and bool(unit.fired))
    run_out = options.run_out if unit.at else 0
    has_a_shot = any(attack["in_reach"] for each in targets for attack in each["attacks"])
    unfired = "phone.sure.unused" if unit.fired else "phone.sure.unfired"
    return {
        "unit": unit_part(voice, game, unit, go.notes),
        "stages": stages,
        "stage": "speed" if stages[0]["open"] and not go.has_begun else "attack" if has_moved else "move",
        "tracks": [track_part(voice, unit, each) for each in go.tracks],
        "targets": targets,
        "attacks_made": len(unit.fired),
        "on_tape": unit.at is None,
        "done": action(
            voice("phone.run_out", cm=round(run_out, 1)) if run_out else voice("phone.done"),
            order_for(unit, orders.DONE),
            ask=voice(unfired, unit=unit.name) if has_a_shot else "",
        ),
        "others": [action(voice("phone.suggest"), f"suggest {quote(unit.name)}")] if unit.at else [],
    }


def track_part(voice: Voice, unit: Unit, track: Track) -> TrackPart:
    return {
        "label": track_label(voice, track),
        "order": order_for(unit, *track.steps),
        "warning": _track_warning(voice, track),
        "points": [[round(x, 2), round(y, 2)] for x, y in track.points],
        "straight": not track.turns,
    }


def track_label(voice: Voice, track: Track) -> str:
    if not track.turns:
        return voice("phone.track.ahead" if track.cm >= 0 else "phone.track.astern", cm=round(abs(track.cm), 1))
    return voice("phone.track.turns", turns=abs(track.turns), direction="port" if track.turns < 0 else "starboard")


def _track_warning(voice: Voice, track: Track) -> str:
    if track.hazard:
        return voice(f"ask.{track.hazard.key}", **track.hazard.figures)
    return voice("phone.track.risk") if track.runs_a_risk else ""


def _speed_stage(voice: Voice, go: Go) -> StagePart:
    unit, speeds, actions = go.options.unit, go.options.speeds(), _step_actions(voice, go, "speed")
    if speeds:
        change = action(voice("phone.change_speed"), f"{quote(unit.name)} speed", speed_field(voice, unit, *speeds))
        actions.insert(0, change)
    figures = {"knots": unit.speed, "max": unit.max_speed, "cm": round(go.options.cm_left, 1)}
    return {
        "name": "speed",
        "open": bool(actions),
        "hint": voice("phone.hint.speed", **figures),
        "onward": voice("phone.keep_speed", **figures),
        "actions": actions,
        "more": [],
    }


def _move_stage(voice: Voice, game: Known, go: Go) -> StagePart:
    """Describe her move. What only some moves need, such as a leg of another length, is folded away under `more`."""
    options, unit = go.options, go.options.unit
    turning = "after" if options.turn_after else "now" if options.may_turn else "never"
    hint = voice(f"phone.hint.tape.{turning}", cm=round(options.cm_left, 1), more=options.turn_after)
    if unit.at or not go.may_move:
        hint = voice("phone.hint.track" if go.tracks else "phone.hint.moved")
    by_hand = [action(_turn_label(voice, each), order_for(unit, *each)) for each in options.turns()]
    if options.cm_left:
        leg = number_field(voice("phone.leg_length", most=round(options.cm_left, 1)))
        by_hand.append(action(voice("phone.leg"), f"{quote(unit.name)} move", leg))
    position = [_position_action(voice, game, go)] if options.is_mobile else []
    crossed = [action(_crossing_label(voice, area), order_for(unit, step)) for area, step in go.crossings]
    others = _step_actions(voice, go, "move")
    # On the tape every edge is open to her, and so those are folded away.
    leaving = [each for each in others if unit.at and each["order"] != order_for(unit, orders.AGROUND)]
    is_measured = bool(game.rough and unit.at)
    return {
        "name": "move",
        "open": options.is_mobile,
        "hint": hint,
        "onward": voice("phone.has_moved") if go.may_move else "",
        "actions": [*(position if is_measured else ()), *crossed, *leaving],
        "more": [*by_hand, *(() if is_measured else position), *(each for each in others if each not in leaving)],
    }


def _attack_stage(voice: Voice, go: Go) -> StagePart:
    actions = _step_actions(voice, go, "attack")
    hint = attack_hint(voice, go)
    return {"name": "attack", "open": True, "hint": hint, "onward": "", "actions": actions, "more": []}


def _position_action(voice: Voice, game: Known, go: Go) -> Action:
    """Return the button for entering her position. If one was entered in this go, it corrects that."""
    given = go.given_point
    unit = given.before if given else go.options.unit
    order, fields = f"{quote(unit.name)} at", (point_field(game, go.options.unit), turning_field(voice, game, unit))
    if given is None:
        return action(voice("phone.position"), order, *fields)
    label = voice("phone.position_again")
    if given.is_last:
        return action(label, f"fix {given.line} {order}", *fields)
    return {**action(label, order, *fields), "corrects": given.line}


def _crossing_label(voice: Voice, area: str | None) -> str:
    return voice("phone.step.mine") if area is None else voice("phone.crossed", area=area)


def _turn_label(voice: Voice, steps: tuple[orders.Step, ...]) -> str:
    """Word the label of a turn's button, with any run that must come before the turn."""
    *first, turn = steps
    assert isinstance(turn, orders.Turn)
    label = voice(f"phone.{turn.direction}")
    if first and isinstance(first[0], orders.Move):
        return voice("phone.turn_after", turn=label, cm=first[0].cm)
    return label


def step_label(voice: Voice, step: orders.Step) -> str:
    word, *rest = steps_text([step]).split()
    label = voice.wording.get(f"phone.step.{word}") or voice.order(word)
    return f"{label}: {', '.join(map(voice.term, rest))}" if rest else label


def _step_actions(voice: Voice, go: Go, stage: Stage) -> list[Action]:
    """List the buttons of that stage for steps such as smoke. Leaving the table and grounding ask first."""
    unit, actions = go.options.unit, []
    for step in go.steps:
        word = steps_text([step]).split()[0]
        if _STAGE_OF_STEP.get(word, "attack") == stage:
            ask = voice(key, unit=unit.name) if (key := f"phone.sure.{word}") in voice.wording else ""
            actions.append(action(step_label(voice, step), order_for(unit, step), ask=ask))
    return actions
