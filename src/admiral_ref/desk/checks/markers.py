"""What modifiers and formulas ask a ship to have: markers that must be set by hand, and criticals that do not last."""

from collections.abc import Iterator

from admiral_ref.desk.checks.checked_rules import CheckedRules
from admiral_ref.files.io.faults import Fault, FaultKey
from admiral_ref.orders.italian import english_for, without_italian_repeats, written
from admiral_ref.orders.names import CLOSE_MATCH, nearest, words_of
from admiral_ref.orders.vocabulary import ITALIAN_HOUSE_NAMES, ITALIAN_KEYS
from admiral_ref.rules.model.modifiers import STATE_SUBJECTS
from admiral_ref.rules.model.ruleset import Ruleset

_USUAL_MARKERS = ("smoke",)  # no rule sets it, but the manual's recipes use it


def marker_notices(checked: CheckedRules) -> Iterator[Fault]:
    """Yield a notice for each marker that is waited for, and whose name is like no other."""
    for name, place in _markers(checked.rules).items():
        if not _name_meant(checked.rules, name):
            yield checked.warning(place, "advice.marker", name=name)


def marker_warnings(checked: CheckedRules) -> Iterator[Fault]:
    """Warn of a marker that looks like a slip, and of a condition on a critical that is over as soon as it strikes."""
    rules = checked.rules
    for name, place in _markers(rules).items():
        if guess := _name_meant(rules, name):
            yield checked.warning(place, "advice.marker.guess", name=name, guess=guess)
    brief = _brief_criticals(rules)
    for place, subject, name in _conditions_on_states(rules):
        if name in brief:
            sentence: FaultKey = "advice.never_has" if subject.endswith("_has") else "advice.always_lacks"
            function = "target_has" if subject.startswith("target") else "attacker_has"
            yield checked.warning(place, sentence, name=name, subject=subject, function=function)


def _brief_criticals(rules: Ruleset) -> list[str]:
    return [each.name for each in rules.criticals if not (each.runs or each.does("timer"))]


def _conditions_on_states(rules: Ruleset) -> Iterator[tuple[str, str, str]]:
    """Yield the place, subject and name of each state that a condition of the owner's tests."""
    brief = _brief_criticals(rules)
    for modifier in rules.modifiers:
        for test in modifier.when if modifier.provenance.kind == "user" else ():
            for name in without_italian_repeats(test.words) if test.subject in STATE_SUBJECTS else ():
                yield f"modifiers.{modifier.name}", test.subject, english_for(name, brief) or name


def _markers(rules: Ruleset) -> dict[str, str]:
    """Return each tested name that no rule gives a ship, with the first place that tests it."""
    tested = [(name, place) for place, _, name in _conditions_on_states(rules)]
    tested += [(name.partition(":")[2], each.key) for each in rules.all_formulas for name in each.names if ":" in name]
    of_modules = (name for module in rules.modules.on(rules.uses) for name in (*module.timers, *module.markers))
    given = {*rules.critical_named, *rules.timer_names, *of_modules}
    return {name: place for name, place in reversed(tested) if name not in given}


def _name_meant(rules: Ruleset, marker: str) -> str | None:
    """Return the critical, damage step, timer or well-known marker that this one may be a slip for, or None."""
    of_modules = (name for module in rules.modules.all for name in (*module.timers, *module.markers))
    states = (*rules.critical_named, *rules.timer_names, *of_modules)
    # A rule knows its state by one name only, while a player may set a marker in either language.
    names = {form: name for name in states for form in (written(name, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS), name)}
    names |= {form: form for name in _USUAL_MARKERS for form in (name, written(name, ITALIAN_KEYS))}
    within = (name for name in rules.critical_named if name in words_of(marker.replace("_", " ")))
    guess = names.get(nearest(marker, names, CLOSE_MATCH) or next(within, ""))
    return None if guess == marker else guess
