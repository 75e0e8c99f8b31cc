"""Conditions that `ModifierIndex` can settle as it does any other, so that no shot has to work them out."""

from admiral_ref.rules.model.formulas.terms import Choice, Constant, Figure, Term

# The names that each of the index's masks knows. The target's hull is left out, since the odds must follow it.
_KNOWN_TOGETHER = (
    {"speed", "category", "hull_percent", "armour"},
    {"target_speed", "target_category", "target_armour"},
    {"faces", "band", "arc"},
)


def tests_for_the_index(condition: Term) -> list[tuple[Term, set[str]]]:
    """Split a condition at each `and`, and give each part with its names. Return [] unless the masks know them all."""
    parts = _joined_by_and(condition)
    tests = [(part, {term.name for term in part.walk() if isinstance(term, Figure)}) for part in parts]
    return tests if all(any(names <= known for known in _KNOWN_TOGETHER) for _, names in tests) else []


def _joined_by_and(term: Term) -> list[Term]:
    if isinstance(term, Choice) and isinstance(otherwise := term.parts[2], Constant) and not otherwise.number:
        return [*_joined_by_and(term.parts[0]), term.parts[1]]
    return [term]
