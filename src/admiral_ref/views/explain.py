"""`why`, `help` and `suggest`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from admiral_ref.orders.names import fold
from admiral_ref.orders.words import FIRST_WORDS, STEPS
from admiral_ref.orders.writing import write
from admiral_ref.rules import orders
from admiral_ref.rules.facts import Fact, Refusal
from admiral_ref.rules.ruleset import GUNS, TORPEDO, Ruleset
from admiral_ref.rules.state import Game
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.rulebook import effects_text, marks_text, setting_text, sinking_text
from admiral_ref.views.rulings import outcome_key, refusal_lines, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.captain import Plan

# The rules that have no value to change, with their marks.
LAWS = {
    "initiative": "printed",
    "deck": "printed",
    "alternate": "printed",
    "one_attack": "printed",
    "sight": "printed",
    "armour": "printed",
    "torpedo": "printed",
    "fleet": "reading",
    "in_action": "reading",
    "score": "house",
    "overlap": "house",
    "measured": "house",
    "critical": "house",
    "last_word": "house",
}
_BEHIND = {
    "initiative_roll initiative_won": "initiative initiative_die initiative_adds_admiral admiral_value",
    "initiative_again": "reroll_adds_admiral",
    "deck_entered card_turned bad_deck not_top_card": "deck",
    "activated to_play all_acted not_your_go already_activated wrong_phase no_activation": "alternate",
    "speed speed_change speed_too_late over_max_speed": "speed_change speed_first",
    "over_reverse_speed": "astern_speed astern_rounding",
    "moved move_too_far": "cm_per_knot",
    "ran_on held_steady": "cm_per_knot full_move",
    "turned turn_too_sharp": "max_turn turn_run",
    "turn_too_soon": "turn_run turn_again carry_run",
    "aground aground_reported": "aground_speed_share aground_hull_share",
    "left_table withdrew": "edge_withdraws withdrawn_share",
    "measured unreachable": "measured slack_cm slack_degrees",
    "warn_overlap": "overlap",
    "shot.miss": "total bands miss_at",
    "shot.light": "total bands armour severity_from light_share",
    "shot.bounced": "total bands armour bounce_damage",
    "shot.heavy": "total bands armour severity_from heavy_share",
    "torpedo": "torpedo torpedo_range torpedo_die torpedo_miss_at torpedo_knots torpedo_slows torpedo_reload",
    "out_of_range": "bands torpedo_range",
    "outside_arc": "torpedo side_arc",
    "reloading": "torpedo_reload",
    "already_attacked friendly_target shot_by_hand": "one_attack torpedo_is_the_attack",
    "no_line_of_sight": "sight friends_block wrecks_block covering_hull_blocks",
    "critical no_critical": "critical critical_dice",
    "wrecked sunk": "sinking",
    "time_phase": "time_order",
    "won drawn game_over": "fleet",
    "score": "score withdrawn_share",
    "out_of_action": "in_action",
    "formed": "start_speed start_rounding",
    "close_range close_arc close_blocked close_clear": "close_call",
    "overruled placed corrected": "last_word",
}
RULES_BEHIND = {code: names.split() for codes, names in _BEHIND.items() for code in codes.split()}


def why_blocks(voice: Voice, rules: Ruleset, facts: tuple[Fact, ...], refusal: Refusal | None) -> list[Block]:
    if refusal:
        ruling, facts = refusal_lines(voice, refusal), (Fact(refusal.code, refusal.figures), *refusal.notes)
    else:
        ruling = ruling_lines(voice, facts)
    reasons = dict.fromkeys(reason for each in facts for reason in _reasons(voice, rules, each))
    lines = [Line(f"[{mark}] {text}", indent=1) for text, mark in reasons]
    if not ruling:
        return [Line(voice("why.nothing"))]
    return [*ruling, Line(voice("why.rules" if lines else "why.no_rule"), "bold"), *lines]


def rule_with_mark(voice: Voice, rules: Ruleset, name: str) -> tuple[str, str]:
    if name in LAWS:
        return voice(f"law.{name}"), voice.term(LAWS[name])
    if name == "sinking":
        return sinking_text(voice, rules)
    if name == "bands":
        return voice("rule.bands"), marks_text(voice, [band.mark for bands in rules.bands.values() for band in bands])
    if name in ("heavy_share", "light_share") and rules.damage_table:
        return voice("rule.damage_table"), voice.mark(*rules.marks["damage_table"])
    return setting_text(voice, rules, name), voice.mark(*rules.marks[name])


def help_blocks(voice: Voice, topic: str) -> list[Block]:
    word = (STEPS | FIRST_WORDS).get(fold(topic))
    if f"usage.{word}" in voice.wording:
        return [Line(voice(f"usage.{word}"))]
    return [Line(line) for line in voice("help").splitlines()]


def plan_blocks(voice: Voice, game: Game, plan: "Plan", *, suggestion: bool) -> list[Block]:
    """The move in words that a person can follow with a tape and a turning template."""
    unit = game.unit(plan.order.unit or "")
    knots = next((step.knots for step in plan.order.steps if isinstance(step, orders.Speed)), unit.speed)
    steps = [text for step in plan.order.steps if (text := _step_text(voice, game, step, knots))]
    title = voice(
        "plan.suggestion" if suggestion else "plan.order", unit=unit.name, steps=", ".join(steps) or voice("plan.stay")
    )
    lines: list[Block] = [Line(title, "bold")]
    if suggestion:
        lines += [Line(voice(code, **figures), indent=1) for code, figures in plan.reasons]
        lines.append(Line(voice("plan.type", order=write(plan.order, game)), indent=1))
    return lines


def _step_text(voice: Voice, game: Game, step: orders.Step, knots: int) -> str | None:
    if isinstance(step, orders.Speed):
        return voice("plan.speed", knots=step.knots)
    if isinstance(step, orders.Move):
        return voice("plan.ahead" if knots >= 0 else "plan.astern", cm=float(step.cm))
    if isinstance(step, orders.Turn):
        return voice("plan.turn", direction=step.direction, angle=game.rules.max_turn)
    if isinstance(step, orders.Attack):
        return voice("plan.guns" if step.weapon == GUNS else "plan.torpedo", target=step.target)
    return None


def _reasons(voice: Voice, rules: Ruleset, each: Fact) -> Iterator[tuple[str, str]]:
    code = each.code
    if code == "shot":
        code = outcome_key(each.figures) if each.figures["weapon"] == GUNS else TORPEDO
    for name in RULES_BEHIND.get(code, ()):
        yield rule_with_mark(voice, rules, name)
    if each.code != "shot" and (critical := rules.critical_named.get(each.figures.get("critical", ""))):
        yield f"{voice.term(critical.name)}: {effects_text(voice, rules, critical)}", voice.mark(*critical.mark)
