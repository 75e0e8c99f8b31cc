"""`why`, `help` and `suggest`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal

from admiral_ref.orders.italian import english_for
from admiral_ref.orders.keywords import keywords_with
from admiral_ref.orders.names import fold
from admiral_ref.orders.vocabulary import HAS, THEN, WEAPON_OF_STEP
from admiral_ref.orders.writing import write
from admiral_ref.rules import orders
from admiral_ref.rules.facts import formulas
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import DamageStepTaken, GunsSilenced, OfCritical, Shot
from admiral_ref.rules.facts.movement import CannotTurn
from admiral_ref.rules.facts.words import Origin, RefusalCode, Severity, WeaponName
from admiral_ref.rules.model.ruleset import Critical, Ruleset
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.modules import MODULES
from admiral_ref.views import rulebook
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.rulings import fact_text, position_text, refusal_lines, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.captain.planning import Plan
    from admiral_ref.rules.machinery.hooks import Module
    from admiral_ref.rules.model.formulas.formula import Formula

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
    "arc_needed": "side_arc",
}
# The settings and laws behind a shot, by its weapon or else by what came of it.
CITED_FOR_SHOT: dict[WeaponName | Severity | Literal["bounced"], str] = {
    "torpedo": "torpedo torpedo_range torpedo_die torpedo_miss_at torpedo_knots torpedo_slows torpedo_reload",
    "miss": "total bands miss_at",
    "light": "total bands armour severity_from light_share",
    "bounced": "total bands armour bounce_damage",
    "heavy": "total bands armour severity_from heavy_share",
}
# The steps whose formulas take the place of a law, or of the part of it that says what a hit does.
_STEPS_FOR_LAW = {
    "armour": ("heavy",),
    "critical": ("critical",),
    "torpedo": ("heavy",),
    "secondary": ("critical",),
    "planes": ("total", "hits", "heavy", "heavy_damage"),
}
# The lines on an owner's formulas that the help on an order gains, and the one that each of their words asks for.
_FORMULA_HELP_FOR = {"time": ("then",), "set": ("has", "fields")}
_FORMULA_TOPICS = (
    dict.fromkeys(THEN, "then") | dict.fromkeys(HAS, "has") | dict.fromkeys(("bow", "stern", "prua", "poppa"), "bow")
)


def why_blocks(voice: Voice, rules: Ruleset, facts: tuple[Fact, ...], refusal: Refusal | None) -> list[Block]:
    """Answer `why`: the ruling or refusal in full, and then each rule behind it with its mark."""
    ruling = refusal_lines(voice, refusal) if refusal else ruling_lines(voice, facts)
    said: tuple[Fact | Refusal, ...] = (refusal, *refusal.notes) if refusal else facts
    reasons: dict[tuple[str, str], None] = {}
    weapon = None
    for each in said:
        weapon = rules.weapon(each.weapon) if isinstance(each, Shot) else weapon
        reasons |= dict.fromkeys(_rules_behind(voice, rules, each, weapon))
    lines = [Line(f"[{provenance}] {text}", indent=1) for text, provenance in reasons]
    if not ruling:
        return [Line(voice("why.nothing"))]
    return [*ruling, Line(voice("why.rules" if lines else "why.no_rule"), "bold"), *lines]


def rules_in_force(
    voice: Voice, rules: Ruleset, names: Iterable[str], weapon: Weapon | None = None
) -> Iterator[tuple[str, str]]:
    """Yield the sentence and the mark of each law, setting or formula. One that has been replaced gives way.

    A weapon's steps are given only where they are named, so that they can come in their own order.
    """
    for name in names:
        is_law_replaced = weapon and any(getattr(weapon.steps, step) for step in _STEPS_FOR_LAW.get(name, ()))
        if name in rules.formulas:
            yield _formula_with_provenance(voice, rules, name)
        elif keys := rulebook.replaced_by(rules, name, weapon):
            yield from (_formula_with_provenance(voice, rules, key) for key in keys if "." not in key)
        elif not is_law_replaced:
            yield _rule_with_provenance(voice, rules, name)
        elif f"law.{name}.only" in voice.wording:
            yield voice(f"law.{name}.only"), voice.term(FIXED_RULES[name])


def _formula_with_provenance(voice: Voice, rules: Ruleset, key: str) -> tuple[str, str]:
    return rulebook.formula_rule_text(voice, rules.formulas[key]), rulebook.mark_text(voice, rules, key)


def _rule_with_provenance(voice: Voice, rules: Ruleset, name: str) -> tuple[str, str]:
    """Return the sentence for the law or setting of this name, and the text of its mark."""
    if name == "armour" and rules.severity_from != "die":
        # The printed rule speaks of the die, which this ruleset does not test.
        name = "severity_from"
    if name in FIXED_RULES:
        return voice(f"law.{name}"), voice.term(FIXED_RULES[name])
    if name == "sinking":
        return rulebook.sinking_text(voice, rules)
    if name == "bands":
        sources = [band.provenance for bands in rules.bands.values() for band in bands]
        return voice("rule.bands"), rulebook.provenance_text(voice, sources)
    if name in ("heavy_share", "light_share") and rules.damage_table:
        return voice("rule.damage_table"), voice.provenance(*rules.provenance["damage_table"])
    return rulebook.setting_text(voice, rules, name), rulebook.mark_text(voice, rules, name)


def formula_words(rules: Ruleset) -> list[str]:
    """List those of the words `then`, `bow`, `stern` and `has` for which the ruleset has a use."""
    names = rules.formula_names
    lasts = any(each.runs and not each.does("timer") for each in rules.critical_named.values())
    return [
        *(["then"] if rules.throws_further_dice else ()),
        *(["bow", "stern"] if "ahead" in names or "astern" in names else ()),
        *(["has"] if lasts or any(":" in name for name in names) else ()),
    ]


def owners_fields(rules: Ruleset) -> list[str]:
    """List the fields that the ruleset adds to `set`: the owner's card values, and her salvos."""
    return list(dict.fromkeys([*rules.card_values, *(["salvos"] if "torpedoes.salvos" in rules.formulas else ())]))


def help_blocks(voice: Voice, topic: str, modules: tuple[Module, ...], rules: Ruleset) -> list[Block]:
    """Show the help on a topic, or the general page. Only the `modules` in use and the ruleset add to that page."""
    asked_about = MODULES.all if topic else modules
    keywords = keywords_with(asked_about)
    word = (keywords.yielding | keywords.steps | keywords.first).get(fold(topic))
    own = _help_lines_of_formulas(voice, rules)
    # Without the module that gives `withdraw` its edge, the word has no form of its own to show.
    is_plain_withdraw = word == "withdraw" and word not in keywords_with(modules).module_steps
    if f"usage.{word}" in voice.wording and not is_plain_withdraw:
        about = ("then", "bow") if word in WEAPON_OF_STEP else _FORMULA_HELP_FOR.get(word or "", ())
        return [Line(voice(f"usage.{word}")), *(Line(own[each]) for each in about if each in own)]
    if topic and (name := english_for(topic, MODULES.optional) or fold(topic)) in MODULES.optional:
        return [Line(line.strip()) for line in _help_lines_of_modules(voice, MODULES.on((name,)))]
    if line := own.get("fields" if fold(topic) in rules.card_values else _FORMULA_TOPICS.get(fold(topic), "")):
        return [Line(line.strip())]
    of_modules = _help_lines_of_modules(voice, modules)
    optional = [voice("help.optional"), *of_modules] if of_modules else []
    yours = [voice("help.formulas"), *own.values()] if own else []
    return [Line(line) for line in (*voice("help").splitlines(), *optional, *yours)]


def _help_lines_of_formulas(voice: Voice, rules: Ruleset) -> dict[str, str]:
    lines = {word: voice(f"help.formulas.{word}") for word in formula_words(rules) if word != "stern"}
    if fields := owners_fields(rules):
        lines["fields"] = voice("help.formulas.fields", fields="|".join(fields))
    return lines


def calc_help_blocks(voice: Voice, rules: Ruleset) -> list[Block]:
    """Show what the ruleset adds to the help of `calc`."""
    lines = [voice(f"calc.help.{word}") for word in formula_words(rules) if word in ("then", "bow")]
    if names := list(rules.card_values):
        lines.append(voice("calc.help.card_values", first=names[0], names=names))
    return [Line(line) for line in lines]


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
    places = [voice("plan.fires_from", at=position_text(voice.for_game(game), at)) for at in plan.fires_from]
    if plan.ends_at:
        places.append(voice("plan.stands", at=position_text(voice.for_game(game), plan.ends_at)))
    if places:
        lines.append(Line(" ".join(places), indent=1))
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
        return voice("plan.ahead" if knots >= 0 else "plan.astern", cm=float(step.cm or 0))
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


def _rules_behind(
    voice: Voice, rules: Ruleset, said: Fact | Refusal, weapon: Weapon | None
) -> Iterator[tuple[str, str]]:
    """Yield the sentence and the mark of each rule behind a fact or refusal. `weapon` is that of the last shot."""
    if isinstance(said, Refusal):
        names = said.cites or CITED_FOR_REFUSAL.get(said.code, "").split()
    elif isinstance(said, Shot):
        names = _rule_names_behind_shot(rules, said)
    else:
        names = said.cites
    yield from rules_in_force(voice, rules, names, weapon)
    for formula in _formulas_behind(rules, said) if rules.all_formulas else ():
        yield from _formula_cited(voice, rules, formula)
    if isinstance(said, formulas.LacksCardValues):
        required = [name for name, default in rules.card_values.items() if not default]
        yield from [] if rules.house else [(voice("rule.house_no"), voice("mark.yours"))]
        yield from ((f"{name}: {voice('rule.card_value.required')}", voice("mark.yours")) for name in required)
    if critical := rules.critical_named.get(_effect_named_by(said)):
        yield _effects_cited(voice, rules, critical)


def _formulas_behind(rules: Ruleset, said: Fact | Refusal) -> list[Formula]:
    """List the formulas that a fact or refusal comes from. Each that is worked out has a fact of its own."""
    if isinstance(said, Shot):
        applied, may_fire = {name for name, *_ in said.modifiers}, rules.weapon(said.weapon).steps.may_fire
        return [
            *(f for each in rules.modifiers if each.name in applied for f in each.formulas),
            *filter(None, [may_fire]),
        ]
    if isinstance(said, formulas.QuarterNeeded):
        weapon = rules.weapon(said.weapon)
        modifiers = (each for each in rules.modifiers if each.weapon in (weapon.modified_as, "any"))
        found = (*(formula for each in modifiers for formula in each.formulas), *filter(None, weapon.steps))
        return [each for each in found if "ahead" in each.names or "astern" in each.names]
    is_of_salvos = isinstance(said, formulas.SalvosLeft | formulas.NoSalvosLeft)
    key = "torpedoes.salvos" if is_of_salvos else said.figures.get("formula")
    key = f"{said.step}.when" if isinstance(said, DamageStepTaken) else key
    return [each for each in rules.all_formulas if each.key == key]


def _formula_cited(voice: Voice, rules: Ruleset, formula: Formula) -> Iterator[tuple[str, str]]:
    """Yield the rule in which a formula stands, and the tables that it reads, each with its mark."""
    from admiral_ref.views.formula_rules import tables_cited

    if rules.formulas.get(formula.key) is formula:
        yield _formula_with_provenance(voice, rules, formula.key)
    elif modifier := next((each for each in rules.modifiers if formula in each.formulas), None):
        name, value, when = rulebook.modifier_cells(voice, modifier)
        yield f"{name}: {value} ({when})", voice.provenance(*modifier.provenance)
    elif critical := rules.critical_named.get(formula.key.rpartition(".")[0]):
        yield _effects_cited(voice, rules, critical)
    yield from tables_cited(voice, formula)


def _effect_named_by(said: Fact | Refusal) -> str:
    """Return the name of the critical or damage step that a fact or refusal is about, or ""."""
    if isinstance(said, OfCritical | CannotTurn | GunsSilenced | formulas.Disabled):
        return said.critical
    if isinstance(said, DamageStepTaken):
        return said.step
    return said.effect if isinstance(said, formulas.OfEffect) else ""


def _effects_cited(voice: Voice, rules: Ruleset, critical: Critical) -> tuple[str, str]:
    when = next((step.when for step in rules.damage_steps if step.effects is critical), None)
    name = voice.term(critical.name) + (f" ({when.text})" if when else "")
    return f"{name}: {rulebook.effects_text(voice, rules, critical)}", rulebook.effects_mark_text(voice, critical)
