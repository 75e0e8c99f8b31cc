"""Warnings of an owner's modifier that counts on top of one of ours for the same thing."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil

from admiral_ref.desk.checks.checked_rules import CheckedRules
from admiral_ref.files.io.faults import Fault
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.formulas.terms import Figures, exact
from admiral_ref.rules.model.modifiers import STATE_SUBJECTS, Condition, Modifier
from admiral_ref.rules.model.ruleset import CALIBRE_DICE, CATEGORIES, Ruleset

# A condition's subject as a formula names it, where the two differ.
_NAMES = {"die": "faces"} | {f"attacker_{name}": name for name in ("speed", "category", "hull_percent")}
# The figures that tell of the same thing as another.
_TOPICS = {"range": "band", "ahead": "arc", "astern": "arc", "hull": "hull_percent"}
_FASTEST, _MOST_RANGES_TRIED = 60, 150


def modifier_warnings(checked: CheckedRules) -> Iterator[Fault]:
    rules = checked.rules
    ours = [each for each in rules.modifiers if each.provenance.kind != "user"]
    shots = {each.name: [shot for shot in _shots_for(rules, each) if meets(each.when, shot)] for each in ours}
    for modifier in rules.modifiers:
        if modifier.provenance.kind == "user" and (modifier.value or modifier.formulas):
            doubled = [each for each in ours if _doubles(modifier, each, shots[each.name])]
            if doubled := doubled + _doubled_of_modules(rules, modifier):
                figures = {"ours": [each.name for each in doubled], "first": doubled[0].name, "value": doubled[0].value}
                yield checked.warning(f"modifiers.{modifier.name}", "advice.doubled", name=modifier.name, **figures)


def meets(conditions: tuple[Condition, ...], figures: Figures) -> bool:
    """Say whether these figures of a formula meet the conditions. One that they say nothing of is taken as met."""
    tested = ((test, figures.get(_NAMES.get(test.subject, test.subject))) for test in conditions)
    return all(
        value is None or test.holds(frozenset([value]) if isinstance(value, str) else float(value))
        for test, value in tested
    )


def _doubles(yours: Modifier, ours: Modifier, shots: list[Figures]) -> bool:
    """Say whether the owner's modifier is about the same thing as ours, and may apply in one of these shots."""
    # The reader of the file tells of two with the very same conditions.
    is_twin = set(yours.when) == set(ours.when) and not yours.formulas
    topics, topic = _topics(yours), _topics(ours)[-1]
    # One that waits for a state, such as smoke, is a rule about that.
    is_about_a_state = any(each.startswith(("has:", "target_has:")) and each != topic for each in topics)
    if is_twin or is_about_a_state or topic not in topics or yours.weapon not in (ours.weapon, "any"):
        return False
    return any(_may_apply(yours, shot) for shot in shots)


def _doubled_of_modules(rules: Ruleset, yours: Modifier) -> list[Modifier]:
    """List the modifiers of ours that an optional rule gives for a marker which the owner's modifier tests too."""
    found = []
    for module in rules.modules.on(rules.uses):
        takes_a_place = any(yours.name.lower() in (each.name, each.italian) for each in module.own_modifiers)
        if not takes_a_place and not set(module.markers).isdisjoint(yours.tested_states()):
            found += [each for own in module.own_modifiers for each in own.under(rules)]
    return [each for each in found if each.provenance.kind != "user"]


def _topics(modifier: Modifier) -> list[str]:
    """List what a modifier asks about, by the names of formulas. In one of ours, the last is what it is for."""
    names = list(modifier.names)
    for test in modifier.when:
        if test.subject not in STATE_SUBJECTS:
            names.append(_NAMES.get(test.subject, test.subject))
        elif test.subject.endswith("_has"):
            names += [f"{test.subject.removeprefix('attacker_')}:{word}" for word in test.words[:1]]
    return [_TOPICS.get(name, name) for name in names]


def _shots_for(rules: Ruleset, ours: Modifier) -> list[Figures]:
    """List figures that cover every case of what one of our modifiers is about."""
    match topic := _topics(ours)[-1]:
        case "band":
            return list(_shots_at_every_range(rules))
        case "arc":
            return [{"arc": "end-on", "ahead": ahead, "astern": not ahead} for ahead in (True, False)]
        case "speed" | "target_speed":
            return [{topic: knots} for knots in range(_FASTEST + 1)]
        case "hull_percent":
            return [{topic: percent} for percent in range(1, 101)]
        case "target_category":
            return [{topic: category, "faces": faces} for category in CATEGORIES for faces in CALIBRE_DICE]
    return [{topic: 1}]


def _shots_at_every_range(rules: Ruleset) -> Iterator[Figures]:
    for faces, bands in rules.bands.items():
        start = 0.0
        for band in bands:
            step = ceil((band.edge - start) / _MOST_RANGES_TRIED)
            for cm in (*range(int(start) + 1, int(band.edge), step), exact(band.edge)):
                yield {"faces": faces, "band": band.name, "range": cm}
            start = band.edge


def _may_apply(modifier: Modifier, shot: Figures) -> bool:
    for formula in modifier.formulas:
        with suppress(Refusal):
            if shot.keys() >= set(formula.names) and not formula.result(shot):
                return False
    return meets(modifier.when, shot)
