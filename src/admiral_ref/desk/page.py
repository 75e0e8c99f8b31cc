"""A seat's whole page, and the answers to what it posts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.standing import briefing, overview, owners_notes, state_data
from admiral_ref.analysis.tasks import Task, task_of
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.history_replies import undo_facts
from admiral_ref.desk.next_step import computer_to_play
from admiral_ref.desk.permissions import permission_refusal
from admiral_ref.desk.questions import Pending
from admiral_ref.desk.reply import Reply
from admiral_ref.files.definitions.library import has_own_rules
from admiral_ref.orders.requests import ParsedLine, UndoRedo
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.model.plane import Reading
from admiral_ref.rules.model.seats import Seat
from admiral_ref.rules.orders import TIME_PHASE, Act, At
from admiral_ref.views.blocks import Line
from admiral_ref.views.data import english_lines_of, error_data
from admiral_ref.views.pages.documents import live_chart
from admiral_ref.views.pages.screen import screen_part
from admiral_ref.views.phone import Part
from admiral_ref.views.phone.board import entry_part, fleets_part, lines_part, undo_part
from admiral_ref.views.phone.task import task_part
from admiral_ref.views.rulings import refusal_text, ruling_lines
from admiral_ref.views.status import headline
from admiral_ref.views.voice import Voice, voice_of

if TYPE_CHECKING:
    from admiral_ref.json_shapes import PostedData, SeatStateData

_LINES_SHOWN = 30
_ANY_POINT = At(Reading(0, 0, False, False))


def seat_name(seat: Seat, sides: tuple[str, ...]) -> str:
    """Return what the HTTP calls name a seat: its side's name, "referee" or "table"."""
    if seat.side is not None:
        return sides[seat.side]
    return "referee" if seat.role == "referee" else "table"


def seat_state(desk: Desk, seat: Seat, voice: Voice) -> SeatStateData:
    """Return the JSON for `/api/state`: the game as the seat may know it, and the seat's page."""
    with desk.holding(seat) as referee:
        view, history, proposed = View(referee, seat), referee.history.copy(), desk.time_proposed_by
        whose = ".only_own" if not referee.game.rules.house else ".own" if has_own_rules(referee.game.sources) else ""
    game = view.game

    def may_give(line: ParsedLine) -> bool:
        return permission_refusal(seat, line, game, history) is None

    task = task_of(view, computer_to_play(game))
    unmeasured = (unit for unit in game.units if unit.needs_measuring and unit.status == AFLOAT and unit != game.active)
    task = task._replace(
        may_end_turn=(task.kind == "time" or (game.loose and task.kind == "pick")) and may_give(TIME_PHASE),
        time_proposed_by=proposed,
        to_measure=tuple(
            unit
            for unit in unmeasured
            if (unit.acted or task.kind == "tactical") and may_give(Act(unit.name, (_ANY_POINT,)))
        ),
        may_undo=bool(history.done) and may_give(UndoRedo("undo", 1)),
        may_redo=bool(history.undone) and may_give(UndoRedo("redo", 1)),
    )
    state = state_data(game)
    page = _page_part(voice, view, task, state["score"]) | {"house": voice(f"phone.house{whose}")}
    return {"seat": seat_name(seat, game.sides), "version": view.revision, "state": state, "page": page}


def _page_part(voice: Voice, view: View, task: Task, scores: dict[str, int] | None) -> Part:
    """Describe all that a seat's page shows: its headings, task, fleets, chart and latest rulings."""
    voice = voice.for_game(view.game)
    game, seat, standing = view.game, view.seat, overview(view.game)
    # The table screen must show whole fleets at a glance.
    notes = {} if seat.role == "onlooker" else {unit.name: owners_notes(game, unit) for unit in game.units}
    return {
        "role": seat.role,
        "side": seat.side,
        "seat": voice(f"phone.seat.{seat.role}") if seat.side is None else voice.side(game.sides[seat.side]),
        "title": voice.title(game.name) or "Admiral",
        "headline": headline(voice, standing),
        "turn": game.turn,
        "task": task_part(voice, game, task),
        "fleets": fleets_part(voice, game, scores, notes),
        "notes": lines_part(ruling_lines(voice, briefing(game))),
        "chart": live_chart(voice, view, standing),
        "screen": screen_part(voice, view, scores),
        "feed": _feed_parts(voice, view),
    }


def _feed_parts(voice: Voice, view: View) -> list[Part]:
    """List the latest lines, newest first, with each undo among them for a seat that was asleep."""
    lines = view.log(_LINES_SHOWN)
    entries = [((line.number, 0), entry_part(voice, line, from_afar=view.seat.role == "onlooker")) for line in lines]
    kept = view.line_count
    for change in reversed(view.undos):
        kept = min(kept, change.lines)
        if kept >= view.line_count - _LINES_SHOWN:
            entries.append(((kept, change.revision), undo_part(voice, undo_facts(view, "undo", list(change.edits)))))
    return [part for _, part in sorted(entries, key=lambda each: each[0], reverse=True)]


def posted_data(view: View, result: Reply | Pending | Refusal, voice: Voice) -> PostedData:
    """Return the JSON reply to a post. Its `text` is English, and its `lines` and question are in `voice`."""
    data: PostedData = {
        "version": view.revision,
        "state": state_data(view.game),
        "ok": isinstance(result, Reply),
        "attack": None,
        "error": None,
        "text": [],
        "question": None,
        "lines": [],
    }
    if isinstance(result, Refusal):
        data["error"], data["text"] = error_data(result), [refusal_text(voice_of("en"), result)]
        needs_the_referee = view.seat.side is not None and result.advises_referees_order()
        advice = [Line(voice("phone.ask_the_referee"))] if needs_the_referee else []
        data["lines"] = lines_part([Line(refusal_text(voice, result)), *advice])
        if result.offered:
            data["order"] = result.offered
    elif isinstance(result, Pending):
        data["question"] = result.question.data(voice)
        data["lines"] = lines_part(result.preface(voice) if result.preface else ())
    else:
        data["attack"], data["text"] = attack_in(result.facts), english_lines_of(result.blocks)
        # The ruling on a line reaches the page with the log.
        data["lines"] = [] if result.line else lines_part(result.blocks(voice))
        if result.data is not None:
            data["answer"] = result.data
        if result.advice:
            data["order"] = result.advice
    return data
