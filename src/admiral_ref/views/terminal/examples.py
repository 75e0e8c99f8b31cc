"""A manual's worked example beside our ruling of it, step by step."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from admiral_ref.rules.facts.combat import AssumedCard, AssumedSpeed, Shot
from admiral_ref.rules.facts.corrections import MarkerUnused
from admiral_ref.rules.facts.words import HEAVY, MISS
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.views.blocks import Line
from admiral_ref.views.rulings import die_text, formula_text, ruling_lines, shot_title, worked_text
from admiral_ref.views.voice import Voice, voice_of

if TYPE_CHECKING:
    from admiral_ref.desk.checks.examples import Result
    from admiral_ref.desk.checks.json_shapes import ExampleData
    from admiral_ref.desk.checks.review import Example
    from admiral_ref.desk.checks.shot_steps import ShotStep


def example_lines(voice: Voice, rules: Ruleset, example: Example) -> Iterator[Line]:
    """Word how an example differs, and then each step of its shot, with those that are ours marked."""
    replay, shot = example.replay, example.replay.shot
    for key in replay.differences:
        expected, actual = (_result_text(voice, each[key]) for each in (replay.expected, replay.actual))
        expected += f" ({replay.source})" if replay.source else ""
        yield Line(voice("advice.example.result", what=key, expected=expected, actual=actual), "bold", 1)
    yield Line(shot_title(voice, shot), indent=1)
    for step in example.steps:
        text = f"{voice.key(step.name)}: {_step_text(voice, rules, shot, step)}"
        marks = dict.fromkeys(mark for _, mark in step.ours)
        for mark in marks:
            keys = [key.removeprefix(f"{step.name}.") for key, each in step.ours if each == mark]
            text += "  " + voice("advice.step.ours", mark=mark, keys=keys)
        yield Line(text, "yellow" if marks else "", 2)
    if names := [voice("shot.value_of", unit=unit, field=name) for unit, name in example.our_cards]:
        yield Line(voice("shot.ours", names=names), "yellow", 1)
    notes = (each for each in replay.facts if isinstance(each, AssumedCard | AssumedSpeed | MarkerUnused))
    yield from (line._replace(indent=1) for line in ruling_lines(voice, notes))


def example_data(rules: Ruleset, example: Example) -> ExampleData:
    replay = example.replay
    return {
        "line": replay.line,
        "shot": replay.text,
        "cited": replay.source or None,
        "agrees": not replay.differences,
        "expected": replay.expected,
        "actual": replay.actual,
        "steps": [
            {
                "step": step.name,
                "text": _step_text(voice_of("en"), rules, replay.shot, step),
                "ours": [{"key": key, "source": mark} for key, mark in step.ours],
            }
            for step in example.steps
        ],
    }


def _result_text(voice: Voice, result: Result) -> str:
    if isinstance(result, bool):
        return voice.term("yes" if result else "no")
    return voice.term(str(result))


def _step_text(voice: Voice, rules: Ruleset, shot: Shot, step: ShotStep) -> str:
    """Word the working of one step, with its figures and its result."""
    if worked := step.worked:
        sign = ": " if isinstance(worked.result, bool) else " = "
        return worked_text(voice, worked.parts) + sign + _result_text(voice, worked.result)
    match step.name:
        case "bands":
            return voice.term(shot.band or "")
        case "modifiers":
            return ", ".join(f"{voice.term(name)} {value:+}" for name, value, *_ in shot.modifiers) or voice.term(
                "none"
            )
        case "may_fire":
            return f"{dict(shot.steps)[step.name]}: {voice.term('yes')}"
        case "total":
            base = f"{shot.base} ({voice(f'strength.{shot.weapon}')})"
            bonus = f" {'-' if shot.bonus < 0 else '+'} {abs(shot.bonus)} ({voice.key('modifiers')})"
            return f"{formula_text(shot, base, die_text(voice, shot), bonus if shot.modifiers else '')} = {shot.total}"
        case "criticals":
            rolled = rules.critical_rolled.get(shot.crit or 0)
            return f"{shot.crit} ({rules.critical_dice.label}): {voice.term(rolled.name if rolled else 'none')}"
        case "hits" | "heavy" | "critical":
            return _test_text(voice, rules, shot, step.name)
    return _damage_text(voice, rules, shot)


def _test_text(voice: Voice, rules: Ruleset, shot: Shot, step: str) -> str:
    """Word a step that has no formula, and whose answer is a yes or a no."""
    weapon, is_heavy = rules.weapon(shot.weapon), shot.severity == HEAVY
    if step == "hits" and (shot.misses_up_to or weapon.miss_at is not None):
        value, limit = (shot.roll, shot.misses_up_to) if shot.misses_up_to else (shot.roll + shot.bonus, weapon.miss_at)
        sentence = "advice.step.hits.die" if shot.misses_up_to else "advice.step.hits"
        return voice(sentence, value=value, limit=limit, result=_result_text(voice, shot.severity != MISS))
    if step == "heavy" and weapon.meets_armour:
        return voice("advice.step.heavy", value=shot.tested, armour=shot.armour, result=_result_text(voice, is_heavy))
    if step != "critical":
        return voice("advice.step.always")
    faces = int(shot.die.removeprefix("d"))
    lowest = weapon.critical_from or rules.critical_from[faces]
    if lowest > faces:
        return voice("advice.step.critical.never", die=shot.die)
    result = _result_text(voice, is_heavy and shot.roll >= lowest)
    return voice("advice.step.critical", roll=shot.roll, lowest=lowest, result=result)


def _damage_text(voice: Voice, rules: Ruleset, shot: Shot) -> str:
    """Word the step of a worked example that turns the shot's total into damage."""
    weapon = rules.weapon(shot.weapon)
    if not weapon.meets_armour:
        return voice("advice.step.damage.total", total=shot.total, least=weapon.least_damage, damage=shot.damage)
    if shot.bounced:
        return voice("advice.step.damage.bounced", die=shot.die, armour=shot.armour, damage=shot.damage)
    if rules.damage_table:
        return voice("advice.step.damage.table", total=shot.total, damage=shot.damage)
    share = rules.heavy_share if shot.severity == HEAVY else rules.light_share
    return voice("advice.step.damage.share", total=shot.total, share=str(share), damage=shot.damage)
