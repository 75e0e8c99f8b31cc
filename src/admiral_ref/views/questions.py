"""A doubt, an unknown heading or a choice of attacks as one short question, with our own answer on Enter."""

from admiral_ref.rules.facts.combat import ArcInDoubt, InDoubt, RangeInDoubt, SightInDoubt
from admiral_ref.rules.facts.movement import HeadingGuessed, HeadingUnsure
from admiral_ref.rules.facts.replies import WhichAttack
from admiral_ref.rules.model.modifiers import arc_name
from admiral_ref.views.rulings import fact_text
from admiral_ref.views.voice import Voice


def question_text(voice: Voice, about: InDoubt | HeadingUnsure | WhichAttack) -> str:
    if isinstance(about, WhichAttack):
        attacks = [f"{number} {label}" for number, label in attack_labels(voice, about).items()]
        return f"{fact_text(voice, about)} {voice('ask.attacks', attacks=attacks)}"
    if isinstance(about, RangeInDoubt):
        limit = voice("ask.band_ends" if about.band else "ask.limit", band=about.band, edge=about.edge)
        return voice("ask.range", unit=about.unit, target=about.target, range=about.taped, limit=limit)
    if isinstance(about, ArcInDoubt):
        return voice("ask.arc", target=about.target, own=arc_name(about.word == "beam"))
    if isinstance(about, SightInDoubt):
        own = "no" if about.blocked else "yes"
        return voice("ask.sight", unit=about.unit, target=about.target, blocker=about.blocker, own=own)
    if isinstance(about, HeadingGuessed):
        return voice("ask.likeliest", unit=about.unit, heading=about.heading)
    return voice("ask.heading", unit=about.unit)


def attack_labels(voice: Voice, about: WhichAttack) -> dict[str, str]:
    """Name each attack, by the answer that chooses it."""
    return {
        str(number): voice("ask.attack", weapon=weapon, target=target)
        for number, (weapon, target) in enumerate(about.attacks, 1)
    }
