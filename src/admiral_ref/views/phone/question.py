"""One of the desk's questions, for a page or a program."""

from __future__ import annotations

from typing import TYPE_CHECKING

from admiral_ref.rules.facts.combat import ArcInDoubt, InDoubt, RangeInDoubt
from admiral_ref.rules.facts.movement import Hazard, HeadingGuessed, HeadingUnsure
from admiral_ref.rules.facts.replies import WhichAttack
from admiral_ref.rules.facts.words import DiePurpose
from admiral_ref.rules.model.settings import Dice
from admiral_ref.views.questions import attack_labels
from admiral_ref.views.rulings import fact_text, heading_text
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import AnswerData, QuestionData


def die_question(voice: Voice, owner: str, purpose: DiePurpose, dice: Dice, *, may_roll: bool) -> QuestionData:
    key = f"ask.{purpose}" if f"ask.{purpose}" in voice.wording else "ask.die"
    return {
        "kind": "die",
        "text": voice(key, owner=owner, die=dice.label),
        "purpose": purpose,
        "die": dice.label,
        "low": dice.number,
        "high": dice.number * dice.faces,
        "may_roll": may_roll,
    }


def grounding_question(voice: Voice, hazards: tuple[Hazard, ...]) -> QuestionData:
    """By name, since the order in which ships hold steady is that of their decks."""
    said = [voice(f"ask.{each.key}", **each.figures) for each in sorted(hazards, key=lambda each: each.unit)]
    choices: list[AnswerData] = [
        {"label": voice("phone.it_is_so"), "answer": True},
        {"label": voice("phone.it_is_not"), "answer": False},
    ]
    return {"kind": "grounding", "text": " ".join([*said, voice("phone.ask.consent")]), "choices": choices}


def doubt_question(voice: Voice, about: InDoubt | HeadingUnsure | WhichAttack) -> QuestionData:
    """Our own answer comes first."""
    choices: list[AnswerData]
    if isinstance(about, WhichAttack):
        choices = [{"label": label, "answer": number} for number, label in attack_labels(voice, about).items()]
        return {"kind": "attack", "text": fact_text(voice, about), "choices": choices}
    if isinstance(about, HeadingUnsure):
        guesses = [about.heading] if isinstance(about, HeadingGuessed) else []
        choices = [{"label": voice("heading", heading=heading_text(voice, each)), "answer": ""} for each in guesses]
        return {
            "kind": "heading",
            "text": voice("phone.ask.turned" if guesses else "phone.ask.heading", unit=about.unit),
            "choices": choices,
        }
    if isinstance(about, RangeInDoubt):
        limit = voice("ask.band_ends" if about.band else "ask.limit", band=about.band, edge=about.edge)
        text = voice("phone.ask.range", unit=about.unit, target=about.target, limit=limit)
        ours: AnswerData = {"label": voice("phone.our_range", range=about.taped), "answer": ""}
        return {"kind": "range", "text": text, "choices": [ours]}
    if isinstance(about, ArcInDoubt):
        # Its word is the one that would overrule us.
        arcs = ("end-on", "beam") if about.word == "beam" else ("beam", "end-on")
        choices = [{"label": voice(f"phone.{each.replace('-', '_')}"), "answer": each} for each in arcs]
        return {"kind": "arc", "text": voice("phone.ask.arc", target=about.target), "choices": choices}
    words = ("blocked", "clear") if about.figures["blocked"] else ("clear", "blocked")
    choices = [{"label": voice(f"phone.{each}"), "answer": each} for each in words]
    return {"kind": "sight", "text": voice("phone.ask.sight", **about.figures), "choices": choices}
