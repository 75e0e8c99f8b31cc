"""A seat's whole page, and the answers to what it posts."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.optional_rules import Night, areas_of, goals_of, night_of
from admiral_ref.analysis.standing import briefing, overview, state_data, unit_notes
from admiral_ref.analysis.tasks import Task, task_of
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.next_step import computer_to_play
from admiral_ref.desk.page_news import feed_parts, news_parts
from admiral_ref.desk.permissions import permission_refusal
from admiral_ref.desk.proposals import Ending, proposal_wording, tried
from admiral_ref.desk.questions import Pending
from admiral_ref.desk.reply import Reply
from admiral_ref.files.definitions.library import has_own_rules
from admiral_ref.files.definitions.scenario import bundled_briefing
from admiral_ref.orders.requests import ParsedLine, UndoRedo
from admiral_ref.referee.history import History
from admiral_ref.referee.referee import Referee
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.model.plane import Reading
from admiral_ref.rules.model.seats import Seat
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.orders import TIME_PHASE, Act, At
from admiral_ref.views.data import english_lines_of, error_data
from admiral_ref.views.pages.documents import live_chart
from admiral_ref.views.pages.screen import screen_part
from admiral_ref.views.phone.board import area_text, briefing_paragraphs, goal_lines, set_up_part, unit_part
from admiral_ref.views.phone.referee import referee_actions, unit_actions
from admiral_ref.views.phone.shapes import FleetPart, Page, ProposalPart, UnitPart
from admiral_ref.views.phone.task import task_part
from admiral_ref.views.phone.words import lines_part, page_refusal_lines, page_voice
from admiral_ref.views.rulings import refusal_text, ruling_lines
from admiral_ref.views.status import headline, turn_text
from admiral_ref.views.voice import Voice, voice_of

if TYPE_CHECKING:
    from admiral_ref.json_shapes import PostedData, SeatStateData

_ANY_POINT = At(Reading(0, 0, False, False))
# Each side's goals are shown with its fleet.
_OF_THE_MISSION = ("mission_of", "goal_set", "area_listed")


def seat_name(seat: Seat, sides: tuple[str, ...]) -> str:
    """Return what the HTTP calls name a seat: its side's name, "referee" or "table"."""
    if seat.side is not None:
        return sides[seat.side]
    return "referee" if seat.role == "referee" else "table"


def seat_state(desk: Desk, seat: Seat, voice: Voice) -> SeatStateData:
    """Return the JSON for `/api/state`: the game as the seat may know it, and the seat's page."""
    with desk.holding(seat) as referee:
        view, history, time_proposed_by = View(referee, seat), referee.history.copy(), desk.time_proposed_by
        whose = ".only_own" if not referee.game.rules.house else ".own" if has_own_rules(referee.game.sources) else ""
        game, voice = view.game, page_voice(voice).for_game(view.game)
        proposal = _proposal_part(voice, desk, view, referee)
    state, standing, night, plays = state_data(game), overview(game), night_of(game), seat.role != "onlooker"
    story = desk.scenario.text("briefing", voice.language) if desk.scenario else ""
    news = news_parts(voice, view, history)
    page: Page = {
        "role": seat.role,
        "side": seat.side,
        "seat": voice(f"phone.seat.{seat.role}") if seat.side is None else voice.side(game.sides[seat.side]),
        "title": voice.title(game.name) or "Admiral",
        "headline": turn_text(voice, standing) if plays else headline(voice, standing),
        "house": voice(f"phone.house{whose}"),
        "turn": game.turn,
        "task": task_part(voice, game, _task(view, history, time_proposed_by)),
        "fleets": [_fleet_part(voice, view, side, state["score"], night) for side in range(len(game.sides))],
        "areas": [area_text(voice, each) for each in areas_of(game)],
        "briefing": briefing_paragraphs(story or bundled_briefing(game.name, voice.language)),
        "notes": lines_part(ruling_lines(voice, (each for each in briefing(game) if each.key not in _OF_THE_MISSION))),
        "set_up": set_up_part(voice, game) if game.turn == 1 and not game.under_way and not game.winner else None,
        "referee": referee_actions(voice, game, is_night=bool(night)) if seat.role == "referee" else [],
        "proposal": proposal,
        "news": news if plays else [],
        "feed": feed_parts(voice, view),
        "chart": live_chart(voice, view, standing),
        "screen": None if plays else screen_part(voice, game, state["score"], news),
    }
    return {"seat": seat_name(seat, game.sides), "version": view.revision, "state": state, "page": page}


def _task(view: View, history: History, time_proposed_by: int | None) -> Task:
    """Return the seat's task, with what else it has permission for."""
    game = view.game

    def may_give(line: ParsedLine) -> bool:
        return permission_refusal(view.seat, line, game, history) is None

    task = task_of(view, computer_to_play(game))
    unmeasured = (unit for unit in game.units if unit.needs_measuring and unit.status == AFLOAT and unit != game.active)
    last = history.done[-1] if history.done and may_give(UndoRedo("undo", 1)) else None
    return task._replace(
        may_end_turn=(task.kind == "time" or (game.loose and task.kind == "pick")) and may_give(TIME_PHASE),
        time_proposed_by=time_proposed_by,
        to_measure=tuple(
            unit
            for unit in unmeasured
            if (unit.acted or task.kind == "tactical") and may_give(Act(unit.name, (_ANY_POINT,)))
        ),
        to_undo=last and (f"fix {last.start + 1}" if last.removed else view.order(last.added[0])),
        may_redo=bool(history.undone) and may_give(UndoRedo("redo", 1)),
    )


def _fleet_part(voice: Voice, view: View, side: int, scores: dict[str, int] | None, night: Night | None) -> FleetPart:
    game = view.game

    def with_stores(unit: Unit) -> UnitPart:
        part = unit_part(voice, game, unit, unit_notes(game, unit))
        if night and unit.name in night.lit:
            part["notes"].append(voice("phone.lit", cm=night.lit[unit.name]))
        part["actions"] = unit_actions(voice, game, unit) if view.seat.role == "referee" else []
        return part

    return {
        "name": voice.side(game.sides[side]),
        "score": scores[game.sides[side]] if scores else None,
        "goals": goal_lines(voice, goals_of(game, side), is_over=game.winner is not None),
        "ready": None if game.under_way or game.winner else game.die_entered[side],
        "units": [with_stores(unit) for unit in game.units if unit.side == side],
    }


def _proposal_part(voice: Voice, desk: Desk, view: View, referee: Referee) -> ProposalPart | None:
    """Describe the proposal that awaits consent or was declined, or return None if this seat has none to see."""
    proposal, seat = desk.proposals.standing(referee), view.seat
    if proposal is None or proposal.by.side is None or seat.role == "onlooker":
        return None
    if proposal.is_declined and seat != proposal.by:
        return None
    part: ProposalPart = {"number": proposal.number, "title": "", "lines": [], "role": "decides"}
    if seat == proposal.by:
        part["role"] = "declined" if proposal.is_declined else "waits"
    names = {"side": view.game.sides[proposal.by.side], "other": view.game.sides[1 - proposal.by.side]}
    if isinstance(proposal, Ending):
        return {**part, "title": voice(f"phone.ending.{part['role']}", **names)}
    blocks = list(proposal_wording(proposal, view.order(referee.history.entries[proposal.line - 1]))(voice))
    if seat != proposal.by:
        # The lines since may have made it impossible, which accepting it will say.
        with suppress(Refusal):
            blocks += tried(proposal, seat, referee, desk.read_as_referee)[1](voice)
    return {**part, "title": voice(f"phone.proposal.{part['role']}", **names), "lines": lines_part(blocks)}


def posted_data(view: View, result: Reply | Pending | Refusal, voice: Voice) -> PostedData:
    """Return the JSON reply to a post. Its `text` is English, and its `lines` and question are in `voice`."""
    voice = page_voice(voice)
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
        data["lines"] = lines_part(page_refusal_lines(voice, result, to_a_side=view.seat.side is not None))
        if result.offered:
            data["order"] = result.offered
    elif isinstance(result, Pending):
        data["question"] = result.question.data(voice)
        data["lines"] = lines_part(result.preface(voice.for_game(view.game)) if result.preface else ())
    else:
        data["attack"], data["text"] = attack_in(result.facts), english_lines_of(result.blocks)
        # The ruling on a line reaches the page with the log.
        data["lines"] = [] if result.line else lines_part(result.blocks(voice))
        if result.data is not None:
            data["answer"] = result.data
        if result.advice:
            data["order"] = result.advice
    return data
