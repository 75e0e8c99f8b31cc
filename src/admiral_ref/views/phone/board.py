"""The parts of a page that tell how the battle stands: the fleets, their goals, the areas and the set-up."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING

from admiral_ref.orders.tokens import quote
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.blocks import Line, harmless
from admiral_ref.views.phone.shapes import LinePart, SetUpPart, UnitPart
from admiral_ref.views.phone.words import lines_part, sentences_of
from admiral_ref.views.rulings import fact_text, place_text
from admiral_ref.views.status import status_word
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.optional_rules import GoalStanding
    from admiral_ref.rules.modules.areas import Zone


def unit_part(voice: Voice, game: Known, unit: Unit, notes: Sequence[Fact] = ()) -> UnitPart:
    """Describe a unit for a page: her name, hull, speed and condition, and these notes on her."""
    afloat = unit.status == AFLOAT
    return {
        "name": unit.name,
        "quoted": quote(unit.name),
        "side": unit.side,
        "hull": unit.hull,
        "of": unit.card.hull,
        "speed": voice("phone.knots", knots=unit.speed, max=unit.max_speed) if afloat and unit.max_speed else "",
        "condition": " · ".join(_condition(voice, game, unit)),
        "ailing": bool(unit.timers or unit.markers or unit.tally.lasting or unit.needs_measuring),
        "notes": [harmless(fact_text(voice, each)) for each in notes] if afloat else [],
        "afloat": afloat,
        "actions": [],
    }


def _condition(voice: Voice, game: Known, unit: Unit) -> list[str]:
    """List a unit's state in words, so that no figure stands unexplained."""
    if unit.status != AFLOAT:
        return [voice.term(status_word(game, unit))]
    parts = [voice("phone.has_acted")] if unit.acted and game.under_way and unit != game.active else []
    if unit.needs_measuring:
        parts.append(voice("phone.to_measure", cm=ceil(unit.error.cm)))
    if unit.admiral:
        parts.append(voice("phone.flag", value=unit.admiral))
    if unit.coefficient != unit.card.coefficient:
        parts.append(voice("phone.coefficient", now=unit.coefficient, was=unit.card.coefficient))
    parts += [
        voice("phone.lasts", name=name, turns=phases) if phases else voice.term(name)
        for name, phases in (*unit.timers, *unit.markers)
    ]
    return parts + [voice.term(name) + (f" ×{count}" if count > 1 else "") for name, count in unit.tally.lasting]


def goal_lines(voice: Voice, goals: Sequence[GoalStanding], *, is_over: bool) -> list[LinePart]:
    """Word each goal with its ships and its worth, and beneath it what it has scored."""
    lines = []
    for term, units, each, met in goals:
        worth = voice("phone.goal.own_points") if each is None else voice("phone.goal.each", points=each)
        lines.append(Line(voice("phone.goal", goal=term, units=units or ["every unit"], worth=worth)))
        if met:
            lines.append(Line(voice("phone.goal.met", points=sum(met.values()), units=list(met)), "bold", 1))
        elif is_over:
            lines.append(Line(voice("report.goal.unmet"), "bold", 1))
    return lines_part(lines)


def area_text(voice: Voice, zone: Zone) -> str:
    """Word an area: its name and kind, who made it, how long it lasts, and whether it is a secret."""
    name, kind = voice.area(zone.name), voice.area(zone.kind)
    parts = [name if name.startswith(kind) else f"{name} ({kind})"]
    parts += [voice("phone.area.maker", unit=zone.maker)] if zone.maker else []
    parts += [voice("phone.area.timer", turns=zone.timer)] if zone.timer else []
    return harmless(" · ".join([*parts, *([voice("phone.area.secret")] if zone.hidden else [])]))


def briefing_paragraphs(text: str) -> list[str]:
    """Split a briefing into paragraphs, and end it where it begins to teach typed orders."""
    paragraphs = []
    for paragraph in filter(None, text.splitlines()):
        sentences = sentences_of(paragraph)
        typed = next((at for at, each in enumerate(sentences) if "`" in each), None)
        paragraphs.append(harmless(" ".join(sentences[:typed])))
        if typed is not None:
            break
    return list(filter(None, paragraphs))


def set_up_part(voice: Voice, game: Known) -> SetUpPart:
    """Describe where to set each model, from the nearer edges."""
    return {
        "hint": voice("phone.set_up" if game.has_positions else "phone.set_up.free", x=game.table[0], y=game.table[1]),
        "places": [
            [
                {"name": unit.name, "place": place_text(voice, game.table, unit.at, rough=bool(game.rough))}
                for unit in game.in_action(side)
                if unit.at
            ]
            for side in range(len(game.sides))
        ],
    }
