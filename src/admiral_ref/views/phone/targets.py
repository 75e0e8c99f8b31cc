"""The active ship's targets: a row for each, with its attacks or the reason why there is none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from admiral_ref.orders.tokens import quote
from admiral_ref.orders.vocabulary import ATTACK_STEPS
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.formulas import MayNotFire
from admiral_ref.rules.facts.words import GUNS, MISS
from admiral_ref.rules.model.seats import Known
from admiral_ref.views.phone.actions import choice
from admiral_ref.views.phone.board import unit_part
from admiral_ref.views.phone.shapes import AttackPart, TargetPart
from admiral_ref.views.phone.words import sentences_of
from admiral_ref.views.rulings import refusal_text
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.go import Go, Target
    from admiral_ref.analysis.odds import ShotOdds
    from admiral_ref.analysis.options import AttackChoice


def attack_hint(voice: Voice, go: Go) -> str:
    """Word what holds for all her attacks: weapons that are not ready, how far she sees, and how to measure."""
    unit, ready = go.options.unit, go.options.ready
    said = [sentences_of(refusal_text(voice, each))[0] for each in go.unready.values()]
    if not ready:
        return " ".join([voice("phone.attacked")] if unit.fired else said or [voice("phone.unarmed")])
    if go.night:
        said.append(voice("fact.visibility", cm=go.night.visibility))
        said += [voice("phone.her_radar", cm=go.radar)] if go.radar else []
    return " ".join([*said, *([] if unit.at else [voice("phone.hint.measure")])])


def target_part(voice: Voice, game: Known, go: Go, target: Target) -> TargetPart:
    """Describe a target: the unit, how she lies, and each attack that may be made on her."""
    seen, name = target.seen, target.unit.name
    attacks = [_attack_part(voice, game, go, target, each) for each in target.choice.attacks] if target.choice else []
    usable = [each for each in attacks if each["in_reach"]]
    lie = [f"{voice.rounded(seen.range, 0)} cm"] if seen else []
    if seen and usable and seen.end_on:
        lie.append(voice.term(seen.arc))
    if go.night:
        by_eye = go.night.lit.get(name, go.night.visibility)
        lie += [voice("phone.lit", cm=by_eye)] if name in go.night.lit else []
        lie += [voice("phone.by_radar")] if seen and by_eye < seen.range <= go.radar else []
    if usable:
        summary = f"{usable[0]['weapon']}: {usable[0]['summary']}" if seen else ""
    else:
        reasons = (
            _reason(voice, each) if weapon == GUNS else f"{voice(f'phone.weapon.{weapon}')}: {_reason(voice, each)}"
            for weapon, each in target.refusals.items()
        )
        summary = next(reasons, voice("phone.no_shot"))
    return {"unit": unit_part(voice, game, target.unit), "lie": " · ".join(lie), "summary": summary, "attacks": attacks}


def _reason(voice: Voice, refusal: Refusal) -> str:
    """Say in a few words why an attack cannot be made."""
    if isinstance(refusal, MayNotFire):
        return voice("phone.withheld")
    key = f"phone.why_not.{refusal.code}"
    return voice(key, **refusal.figures) if key in voice.wording else sentences_of(refusal_text(voice, refusal))[0]


def _attack_part(voice: Voice, game: Known, go: Go, target: Target, attack: AttackChoice) -> AttackPart:
    """Describe the pad for one weapon's attack on a target: its order, die, optional words and odds."""
    unit, seen, weapon, name = go.options.unit, target.seen, attack.weapon, target.unit.name
    words = []
    if go.options.has_arcs and not (weapon.from_above or weapon.side_arcs_only):
        words.append(choice(voice("phone.end_on"), "end-on"))
    if seen and not attack.odds and not weapon.from_above:
        words += [choice(voice("phone.beam"), "beam"), choice(voice("phone.clear"), "clear")]
    asks_her_arc = weapon.formulas and "target_arc" in weapon.formulas.names
    if (game.rules.modifier_index.asks_the_situation or asks_her_arc) and not seen:
        words.append(choice(voice("phone.raking"), "raking"))
    asks_the_range = not weapon.from_above or bool(weapon.formulas and weapon.formulas.range_limits)
    edges = [up_to for up_to in attack.odds if up_to]
    if refusal := target.refusals.get(weapon.name):
        summary = _reason(voice, refusal)
    elif edges and asks_the_range:
        summary = voice("phone.reach", cm=edges[-1])
    else:
        summary = next((_odds_text(voice, each, None) for each in attack.odds.values()), voice("phone.no_shot"))
    return {
        "weapon": voice(f"phone.weapon.{weapon.name}"),
        "title": voice(f"shot.{weapon.name}", attacker=unit.name, target=name),
        "order": f"{quote(unit.name)} {ATTACK_STEPS[weapon.name]} {quote(name)}",
        "faces": attack.faces,
        "may_roll": not game.real_dice,
        "in_reach": bool(attack.odds),
        "needs_range": asks_the_range and not (seen and attack.odds),
        "asks_first": bool(target.choice and target.choice.in_doubt and attack.odds),
        "range": voice.rounded(seen.range, 0) if seen else "",
        "words": words,
        "odds": [_odds_text(voice, odds, up_to) for up_to, odds in attack.odds.items()],
        "edges": edges,
        "summary": summary,
    }


def _odds_text(voice: Voice, odds: ShotOdds, up_to: float | None) -> str:
    """Word a shot's chance of hitting and average damage, with its band's limit if `up_to` gives one."""
    text = voice("phone.odds", hits=round(100 * (1 - odds.chances[MISS])), damage=voice.rounded(float(odds.expected)))
    return voice("phone.band", edge=up_to, odds=text) if up_to else text
