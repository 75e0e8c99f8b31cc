"""The parts of a page that are the same for every seat: the fleets, the chart and the rulings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from admiral_ref.orders.tokens import quote
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.facts.corrections import LineStruck, OnTape, Voided
from admiral_ref.rules.facts.movement import Leg, SpeedChanged, Turned
from admiral_ref.rules.facts.turn import Activated
from admiral_ref.rules.facts.words import AFLOAT, TACTICAL
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.blocks import Block, Grid, Line, harmless, plain_lines
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.log import order_text
from admiral_ref.views.phone import Part
from admiral_ref.views.rulings import fact_text, ruling_lines
from admiral_ref.views.status import condition
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.referee.view import LogLine

_TONES = {"bold": "head", "bold red": "alarm", "red": "alarm", "yellow": "caution", "dim": "aside"}


def lines_part(blocks: Iterable[Block]) -> list[Part]:
    """Turn blocks of text into the JSON that a page draws."""
    parts: list[Part] = []
    for block in blocks:
        if isinstance(block, Line):
            parts.append({"text": harmless(block.text), "tone": _TONES.get(block.style, ""), "indent": block.indent})
        elif isinstance(block, Grid):
            parts.append({"headers": block.headers, "rows": block.rows})
        else:
            parts.append({"text": harmless("\n".join(plain_lines([block]))), "tone": "plot"})
    return parts


def fleets_part(
    voice: Voice, game: Known, scores: dict[str, int] | None, notes: Mapping[str, Sequence[Fact]]
) -> list[Part]:
    """Describe each side for a page: its name, score and units, and whether it is ready or to play."""
    return [
        {
            "name": voice.side(name),
            "score": scores[name] if scores else None,
            "ready": game.die_entered[side] if game.phase == TACTICAL else None,
            "to_play": game.side_to_play == side and not game.loose,
            "units": [
                unit_part(voice, game, unit, notes.get(unit.name, ())) for unit in game.units if unit.side == side
            ],
        }
        for side, name in enumerate(game.sides)
    ]


def unit_part(voice: Voice, game: Known, unit: Unit, notes: Sequence[Fact] = ()) -> Part:
    """Describe a unit for a page: her name, hull, speed and condition, and these notes on her."""
    afloat = unit.status == AFLOAT
    return {
        "name": unit.name,
        "quoted": quote(unit.name),
        "side": unit.side,
        "hull": unit.hull,
        "of": unit.card.hull,
        "speed": voice("phone.knots", knots=unit.speed, max=unit.max_speed) if afloat and unit.max_speed else "",
        "condition": condition(voice, game, unit),
        "ailing": bool(unit.timers or unit.markers or unit.tally.lasting or unit.needs_measuring),
        "notes": [harmless(fact_text(voice, each)) for each in notes] if afloat else [],
        "afloat": afloat,
        "active": unit == game.active,
    }


def entry_part(voice: Voice, line: LogLine, *, from_afar: bool) -> Part:
    """Describe one line of the log for a page. `from_afar` is for the table screen, whose map shows the moves."""
    unsaid = (OnTape, Activated, *((Leg, Turned, SpeedChanged) if from_afar else ()))
    return {
        "line": line.number,
        "turn": line.turn,
        "order": order_text(voice, line),
        "typed": line.order,
        "brief": lines_part(brief_lines(voice, (each for each in line.facts if not isinstance(each, unsaid)))),
        "full": lines_part(ruling_lines(voice, line.facts)),
        "faces": max((int(each.die[1:]) for each in line.facts if isinstance(each, Shot)), default=None),
        "struck": any(isinstance(each, Voided | LineStruck) for each in line.facts),
    }


def undo_part(voice: Voice, facts: Sequence[Fact]) -> Part:
    """Describe an undo for a page, in the form of a line of the log."""
    lines = [each | {"tone": "caution"} for each in lines_part(ruling_lines(voice, facts))]
    return {"line": None, "order": voice.order("undo"), "brief": lines, "full": lines}
