"""What a seat has to do, as buttons and pads."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

from admiral_ref.orders.tokens import quote
from admiral_ref.rules.facts.words import DRAW, TACTICAL
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.phone.actions import action, choice, heading_field, point_field
from admiral_ref.views.phone.board import unit_part
from admiral_ref.views.phone.go import go_part
from admiral_ref.views.phone.shapes import Action, ChoiceField, DeckPart, InitiativePart, TaskPart
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.tasks import Task


def task_part(voice: Voice, game: Known, task: Task) -> TaskPart:
    """Describe what the seat has to do now, with the buttons and pads for doing it."""
    return {
        "kind": task.kind,
        "title": _task_title(voice, game, task),
        "hint": _task_hint(voice, game, task),
        "note": _task_note(voice, game, task),
        "next": _next_action(voice, task),
        "actions": [_squadron_action(voice, game, task, each) for each in task.squadrons],
        "history": _history_actions(voice, game, task),
        "measure": [_measuring_action(voice, game, unit) for unit in task.to_measure],
        "units": [unit_part(voice, game, unit) for unit in task.units] if task.kind == "pick" else [],
        "deck": _deck_part(game, task) if len(task.cards) > 1 else None,
        "dice": [_die_part(voice, game, side) for side in task.sides] if task.kind == "tactical" else [],
        "go": go_part(voice, game, task.go) if task.go else None,
    }


def _task_title(voice: Voice, game: Known, task: Task) -> str:
    if game.winner is not None:
        return voice("phone.draw") if game.winner == DRAW else voice("phone.winner", side=game.winner)
    if task.kind != "wait":
        return voice(f"phone.task.{task.kind}", side=game.sides[task.sides[0]])
    if game.active:
        return voice("phone.wait.ship", side=game.sides[game.active.side], unit=game.active.name)
    if game.phase == TACTICAL and not game.loose:
        awaited = [name for name, is_in in zip(game.sides, game.die_entered, strict=False) if not is_in]
        return voice("phone.wait.sides", sides=awaited)
    side = game.side_to_play
    return voice("phone.wait.time") if side is None else voice("phone.wait.go", side=game.sides[side])


def _task_hint(voice: Voice, game: Known, task: Task) -> str:
    """Word what only this side knows: its top card, or its initiative die until the other is in."""
    if task.kind == "card" and task.units:
        return voice("phone.on_top", units=[unit.name for unit in task.units])
    die = max(game.initiative_dice) if game.phase == TACTICAL and any(game.die_entered) else 0
    return voice("phone.own_die", die=die) if die else ""


def _task_note(voice: Voice, game: Known, task: Task) -> str:
    """Word the note that a side proposes the time phase or that the initiative was tied, or return ""."""
    if task.time_proposed_by is not None:
        side, other = game.sides[task.time_proposed_by], game.sides[1 - task.time_proposed_by]
        return voice("fact.time_proposed", side=side, other=other)
    return voice("fact.initiative_again") if game.initiative_tied else ""


def _next_action(voice: Voice, task: Task) -> Action | None:
    """Return the large button's order, to turn a card or end the turn, or None. Ending asks first if ships are left."""
    if task.kind == "card":
        return action(voice("phone.turn_card"), "next")
    ask = voice("phone.sure.time", units=[unit.name for unit in task.units]) if task.units else ""
    return action(voice("phone.time"), "time", ask=ask) if task.may_end_turn else None


def _history_actions(voice: Voice, game: Known, task: Task) -> list[Action]:
    reopens = "" if game.winner is None else voice("phone.sure.reopen")
    label = "phone.undo.time" if (task.to_undo or "").split()[:1] == ["time"] else "phone.undo"
    # A deck is changed by stacking it again.
    undo = (
        []
        if task.to_undo is None or (task.cards and task.to_undo.startswith("deck "))
        else [action(voice(label, order=task.to_undo), "undo", ask=reopens)]
    )
    return [*undo, *([action(voice("phone.redo"), "redo")] if task.may_redo else [])]


def _measuring_action(voice: Voice, game: Known, unit: Unit) -> Action:
    # The way that she has come gives a better heading than the eye does.
    heading = heading_field(voice, unit, by_her_way=unit.at is not None and not unit.stopped_short)
    label = voice("phone.position_of", unit=unit.name)
    return action(label, f"{quote(unit.name)} at", point_field(game, unit), heading)


def _squadron_action(voice: Voice, game: Known, task: Task, units: list[Unit]) -> Action:
    names = (voice("phone.squadron_name", number=number) for number in count(1))
    name = next(each for each in names if each.casefold() not in task.names_in_use)
    choices = [choice(unit.name, quote(unit.name)) for unit in units]
    ships: ChoiceField = {"kind": "several", "label": voice("phone.squadron_hint"), "choices": choices, "start": None}
    label = voice("phone.squadron_of" if len(task.sides) > 1 else "phone.squadron", side=game.sides[units[0].side])
    return action(label, f"squadron {quote(name)}:", ships)


def _deck_part(game: Known, task: Task) -> DeckPart:
    side = task.sides[0]
    return {
        "order": f"deck {quote(game.sides[side])}",
        "cards": [
            {"name": name, "quoted": quote(name), "ships": "" if ships == (name,) else ", ".join(ships)}
            for name, ships in task.cards
        ],
        "stacked": game.deck_entered[side],
    }


def _die_part(voice: Voice, game: Known, side: int) -> InitiativePart:
    return {
        "title": voice("phone.initiative_of", side=game.sides[side]),
        "order": f"initiative {quote(game.sides[side])}",
        "faces": game.rules.initiative_die,
        "may_roll": not game.real_dice,
    }
