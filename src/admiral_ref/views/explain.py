"""`why`, `help` and `suggest`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from admiral_ref.orders.italian import english_for
from admiral_ref.orders.keywords import keywords_with
from admiral_ref.orders.names import fold
from admiral_ref.orders.writing import write
from admiral_ref.rules import orders
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import DamageStepTaken, GunsSilenced, OfCritical, Shot
from admiral_ref.rules.facts.movement import CannotTurn
from admiral_ref.rules.facts.words import Origin, RefusalCode, Severity, WeaponName
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.modules import MODULES
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.rulebook import effects_text, provenance_text, setting_text, sinking_text
from admiral_ref.views.rulings import fact_text, refusal_lines, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.captain.planning import Plan
    from admiral_ref.rules.machinery.hooks import Module

# The rules that have no value to change, by their provenance.
_CORE_FIXED_RULES: dict[Origin, str] = {
    "printed": "initiative deck alternate one_attack sight armour torpedo",
    "reading": "fleet in_action",
    "house": "overlap measured rough reckoning doubt played critical last_word",
}
FIXED_RULES = {name: origin for origin, names in _CORE_FIXED_RULES.items() for name in names.split()}
FIXED_RULES |= {name: "house" for module in MODULES.all for name in module.fixed_rules}
# The settings and fixed rules that `why` gives. A fact names its own.
CITED_FOR_REFUSAL: dict[RefusalCode, str] = {
    "bad_deck": "deck",
    "not_top_card": "deck",
    "not_your_go": "alternate",
    "already_activated": "alternate",
    "wrong_phase": "alternate",
    "no_activation": "alternate",
    "out_of_action": "in_action",
    "game_over": "fleet",
    "speed_change": "speed_change speed_first",
    "speed_too_late": "speed_change speed_first",
    "over_max_speed": "speed_change speed_first",
    "over_reverse_speed": "astern_speed astern_rounding",
    "move_too_far": "cm_per_knot",
    "turn_too_sharp": "max_turn turn_run",
    "turn_too_soon": "turn_run turn_again carry_run",
    "unreachable": "measured slack_cm slack_degrees",
    "out_of_range": "bands torpedo_range",
    "outside_arc": "torpedo side_arc",
    "reloading": "torpedo_reload",
    "already_attacked": "one_attack torpedo_is_the_attack",
    "friendly_target": "one_attack torpedo_is_the_attack",
    "no_line_of_sight": "sight friends_block wrecks_block covering_hull_blocks",
}
# The settings and laws behind a shot, by its weapon or else by what came of it.
CITED_FOR_SHOT: dict[WeaponName | Severity | Literal["bounced"], str] = {
    "torpedo": "torpedo torpedo_range torpedo_die torpedo_miss_at torpedo_knots torpedo_slows torpedo_reload",
    "miss": "total bands miss_at",
    "light": "total bands armour severity_from light_share",
    "bounced": "total bands armour bounce_damage",
    "heavy": "total bands armour severity_from heavy_share",
}


def why_blocks(voice: Voice, rules: Ruleset, facts: tuple[Fact, ...], refusal: Refusal | None) -> list[Block]:
    """Answer `why`: the ruling or refusal in full, and then each rule behind it with its mark."""
    ruling = refusal_lines(voice, refusal) if refusal else ruling_lines(voice, facts)
    said: tuple[Fact | Refusal, ...] = (refusal, *refusal.notes) if refusal else facts
    reasons = dict.fromkeys(reason for each in said for reason in _rules_behind(voice, rules, each))
    lines = [Line(f"[{provenance}] {text}", indent=1) for text, provenance in reasons]
    if not ruling:
        return [Line(voice("why.nothing"))]
    return [*ruling, Line(voice("why.rules" if lines else "why.no_rule"), "bold"), *lines]


def rule_with_provenance(voice: Voice, rules: Ruleset, name: str) -> tuple[str, str]:
    """Return the sentence for the law or setting of this name, and the text of its mark."""
    if name == "armour" and rules.severity_from != "die":
        # The printed rule speaks of the die, which this ruleset does not test.
        name = "severity_from"
    if name in FIXED_RULES:
        return voice(f"law.{name}"), voice.term(FIXED_RULES[name])
    if name == "sinking":
        return sinking_text(voice, rules)
    if name == "bands":
        sources = [band.provenance for bands in rules.bands.values() for band in bands]
        return voice("rule.bands"), provenance_text(voice, sources)
    if name in ("heavy_share", "light_share") and rules.damage_table:
        return voice("rule.damage_table"), voice.provenance(*rules.provenance["damage_table"])
    return setting_text(voice, rules, name), voice.provenance(*rules.provenance_of(name))


def help_blocks(voice: Voice, topic: str, modules: tuple[Module, ...]) -> list[Block]:
    """Show the help on a topic, or the general page. Only the `modules` in use add to that page."""
    asked_about = MODULES.all if topic else modules
    keywords = keywords_with(asked_about)
    word = (keywords.yielding | keywords.steps | keywords.first).get(fold(topic))
    # Without the module that gives `withdraw` its edge, the word has no form of its own to show.
    is_plain_withdraw = word == "withdraw" and word not in keywords_with(modules).module_steps
    if f"usage.{word}" in voice.wording and not is_plain_withdraw:
        return [Line(voice(f"usage.{word}"))]
    if topic and (name := english_for(topic, MODULES.optional) or fold(topic)) in MODULES.optional:
        return [Line(line.strip()) for line in _help_lines_of_modules(voice, MODULES.on((name,)))]
    own = _help_lines_of_modules(voice, modules)
    optional = [voice("help.optional"), *own] if own else []
    return [Line(line) for line in (*voice("help").splitlines(), *optional)]


def _help_lines_of_modules(voice: Voice, modules: tuple[Module, ...]) -> list[str]:
    return [voice(key) for module in modules if (key := f"help.{module.name}") in voice.wording]


def plan_blocks(voice: Voice, game: Known, plan: Plan, *, suggestion: bool) -> list[Block]:
    """Word the captain's move so that a person can follow it with a tape and a turning template."""
    unit = game.unit(plan.order.unit or "")
    knots = next((step.knots for step in plan.order.steps if isinstance(step, orders.Speed)), unit.speed)
    steps = [text for step in plan.order.steps if (text := _planned_step_text(voice, game, step, knots))]
    title = voice(
        "plan.suggestion" if suggestion else "plan.order", unit=unit.name, steps=", ".join(steps) or voice("plan.stay")
    )
    lines: list[Block] = [Line(title, "bold")]
    if suggestion:
        lines += [Line(fact_text(voice, each), indent=1) for each in plan.reasons]
        if plan.is_partial:
            lines.append(Line(voice("plan.goes_on"), indent=1))
        lines.append(Line(voice("plan.type", order=write(plan.order, game)), indent=1))
    return lines


def _planned_step_text(voice: Voice, game: Known, step: orders.Step, knots: int) -> str | None:
    if isinstance(step, orders.Speed):
        return voice("plan.speed", knots=step.knots)
    if isinstance(step, orders.Move):
        return voice("plan.ahead" if knots >= 0 else "plan.astern", cm=float(step.cm))
    if isinstance(step, orders.Turn):
        return voice("plan.turn", direction=step.direction, angle=game.rules.max_turn)
    if isinstance(step, orders.Attack):
        return voice(f"plan.{step.weapon}", target=step.target)
    if isinstance(step, orders.Bare | orders.At):
        return voice("plan.withdraw") if step == orders.WITHDRAW else None
    return voice(f"plan.step.{step.words[0]}", **vars(step))


def _rule_names_behind_shot(rules: Ruleset, shot: Shot) -> list[str]:
    weapon = rules.weapon(shot.weapon)
    usual = CITED_FOR_SHOT["bounced" if shot.bounced else shot.severity] if weapon.meets_armour else ""
    others = {name for name, *_ in shot.modifiers} - {"referee", *(each.name for each in rules.modifiers)}
    of_modules = (each for module in MODULES.all for each in module.own_modifiers)
    return [
        *f"{weapon.cites} {CITED_FOR_SHOT.get(shot.weapon) or usual}".split(),
        *(each.value.name for each in of_modules if each.name in others),
    ]


def _rules_behind(voice: Voice, rules: Ruleset, said: Fact | Refusal) -> Iterator[tuple[str, str]]:
    """Yield the sentence and the mark of each rule behind a fact or refusal."""
    if isinstance(said, Refusal):
        names = said.cites or CITED_FOR_REFUSAL.get(said.code, "").split()
    elif isinstance(said, Shot):
        names = _rule_names_behind_shot(rules, said)
    else:
        names = said.cites
    for name in names:
        yield rule_with_provenance(voice, rules, name)
    effect = said.step if isinstance(said, DamageStepTaken) else None
    effect = said.critical if isinstance(said, OfCritical | CannotTurn | GunsSilenced) else effect
    if critical := rules.critical_named.get(effect or ""):
        text = f"{voice.term(critical.name)}: {effects_text(voice, rules, critical)}"
        yield text, voice.provenance(*critical.provenance)
