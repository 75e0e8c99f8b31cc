"""The rulings on a page: the log, and the news since the seat last acted."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from admiral_ref.orders.tokens import quote
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.facts.corrections import LineStruck, OnTape, Voided
from admiral_ref.rules.facts.movement import Leg, Moved, RanOn, SpeedChanged, Turned
from admiral_ref.rules.facts.turn import Activated, CardTurned, DeckEntered, InitiativeDieIn
from admiral_ref.rules.model.seats import Known
from admiral_ref.views.blocks import Line, harmless
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.log import order_text
from admiral_ref.views.phone.shapes import EntryPart, NewsPart
from admiral_ref.views.phone.words import lines_part
from admiral_ref.views.rulings import place_text, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.referee.view import LogLine

# The page itself shows these.
_NO_NEWS = (OnTape, Activated, CardTurned, DeckEntered, InitiativeDieIn)
# A timer that only drops asks nothing of the players, and in a fleet action there are dozens.
_COUNTDOWNS = ("counted", "area_counted")


def entry_part(voice: Voice, line: LogLine) -> EntryPart:
    """Describe one line of the log for a page."""
    return {
        "line": line.number,
        "turn": line.turn,
        "order": order_text(voice, line),
        "full": lines_part(ruling_lines(voice, line.facts)),
        "struck": any(isinstance(each, Voided | LineStruck) for each in line.facts),
    }


def undo_part(voice: Voice, facts: Sequence[Fact]) -> EntryPart:
    """Describe an undo for a page, in the form of a line of the log."""
    lines = lines_part(each._replace(style="yellow") for each in ruling_lines(voice, facts))
    return {"line": None, "turn": None, "order": voice.order("undo"), "full": lines, "struck": False}


def change_news(voice: Voice, key: str, title: str, facts: Sequence[Fact]) -> NewsPart:
    """Describe a correction or an undo, with what it changed."""
    lines = ([Line(title)] if title else []) + short_lines(voice, facts)
    lines[0] = lines[0]._replace(style="yellow")
    return {"key": key, "lines": lines_part(lines), "to_do": "", "is_correction": True}


def outdated_news(voice: Voice, part: NewsPart) -> NewsPart:
    """Mark a ruling that a correction has since changed."""
    mark = lines_part([Line(voice("phone.news.outdated"), "yellow")])
    return {**part, "lines": [*mark, *part["lines"]]} if part["lines"] else part


def short_lines(voice: Voice, facts: Sequence[Fact]) -> list[Line]:
    """Word a ruling briefly. A page wraps its own lines, so a sum that the prompt would break is joined again."""
    lines: list[Line] = []
    for line in brief_lines(voice, facts):
        if line.indent > 1 and lines:
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {line.text}")
        else:
            lines.append(line)
    return lines


def line_news(voice: Voice, game: Known, number: int, facts: Sequence[Fact], *, from_afar: bool) -> NewsPart:
    """Describe a line's ruling. A move of the computer's becomes an instruction for whoever moves its models.

    `from_afar` is for the table screen, whose chart and rows show the players' own moves.
    """
    if from_afar:
        facts = [each for each in facts if each.key not in _COUNTDOWNS]
    unsaid = (*_NO_NEWS, *((Leg, Turned, SpeedChanged) if from_afar else ()))
    computers = {unit.name for unit in game.units if game.sides[unit.side] == game.computer}
    steps = [
        each for each in facts if isinstance(each, SpeedChanged | Moved | RanOn | Turned) and each.unit in computers
    ]
    moves = steps if any(isinstance(each, Leg) and each.to for each in steps) else []
    told = [each for each in facts if not isinstance(each, unsaid) and not any(each is step for step in moves)]
    lines = lines_part(short_lines(voice, told))
    part: NewsPart = {"key": str(number), "lines": lines, "to_do": "", "is_correction": False}
    if moves:
        part["to_do"], part["moves"] = harmless(_instruction(voice, game, moves, facts)), quote(moves[0].unit)
    return part


def _instruction(voice: Voice, game: Known, moves: Sequence[SpeedChanged | Leg | Turned], facts: Sequence[Fact]) -> str:
    """Word a move step by step, with any shot on the way, and then where the model should stand."""
    steps, at = [], [0.0, 0.0, 0.0]
    for each in facts:
        if isinstance(each, Shot) and each.attacker == moves[0].unit:
            steps.append(voice(f"plan.{each.weapon}", target=each.target))
        elif isinstance(each, Leg) and each in moves and each.to:
            at = list(each.to)
            if cm := round(abs(each.cm), 0 if game.rough else 1):
                steps.append(voice("plan.ahead" if each.cm >= 0 else "plan.astern", cm=float(cm)))
        elif isinstance(each, Turned) and each in moves:
            at[2] = each.heading or 0.0
            steps.append(voice("plan.turn", direction=each.direction, angle=each.angle))
        elif isinstance(each, SpeedChanged) and each in moves:
            steps.append(voice("plan.speed", knots=each.knots))
    order = voice("plan.order", unit=moves[0].unit, steps=", ".join(steps) or voice("plan.stay"))
    place = place_text(voice, game.table, at, rough=bool(game.rough))
    return f"{order} {voice('phone.stands', place=place)}"
