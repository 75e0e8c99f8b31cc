"""Modifiers as data: each has a value and conditions, and all its conditions must hold."""

from fractions import Fraction
from functools import lru_cache
from math import ceil
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from admiral_ref.rules.facts.words import GUNS, Arc, Origin, WeaponName

if TYPE_CHECKING:
    from admiral_ref.rules.facts.json_shapes import Sourced
    from admiral_ref.rules.model.formulas.formula import Formula
    from admiral_ref.rules.model.formulas.terms import Figures, Term

Countdowns = tuple[tuple[str, int], ...]
Spans = tuple[tuple[float, float], ...]

NumberSubject = Literal[
    "range",
    "die",
    "attacker_speed",
    "attacker_category",
    "attacker_hull_percent",
    "target_speed",
    "target_category",
    "target_hull_percent",
    "target_armour",
    "shots_at_target",
]
FlagSubject = Literal["same_target", "attacker_turned", "target_turned"]
StateSubject = Literal["attacker_has", "attacker_lacks", "target_has", "target_lacks"]
Subject = Literal["band", "arc", StateSubject, NumberSubject, "target_arc", FlagSubject]
Role = Literal["attacker", "target"]
NUMBER_SUBJECTS: tuple[NumberSubject, ...] = get_args(NumberSubject)
STATE_SUBJECTS: tuple[StateSubject, ...] = get_args(StateSubject)
FLAG_SUBJECTS: tuple[FlagSubject, ...] = get_args(FlagSubject)
SUBJECTS: tuple[Subject, ...] = get_args(Subject)
UNBOUNDED = 1e9
_LARGEST_HULL = 10_000


class Provenance(NamedTuple):
    """Where a value comes from, which the manual calls its mark. A user's own has the source that they gave."""

    kind: Origin
    source: str = ""

    @property
    def data(self) -> "Sourced":
        """Return the provenance as the JSON has it."""
        return {"source": self.kind, "cited": self.source} if self.source else {"source": self.kind}


HOUSE = Provenance("house")


class Condition(NamedTuple):
    subject: Subject
    spans: Spans = ()
    words: tuple[str, ...] = ()

    def holds(self, value: float | frozenset[str]) -> bool:
        """Say whether the condition holds for its subject's value, which is a number or a set of words."""
        if isinstance(value, frozenset):
            return value.isdisjoint(self.words) == self.subject.endswith("_lacks")
        return is_within(value, self.spans)


def is_within(value: float, spans: Spans) -> bool:
    """Say whether a figure is in any of the spans. It is rounded up to meet one of whole numbers, as in the bands."""
    return any(value <= high and low <= (value if low % 1 or high % 1 else ceil(value)) for low, high in spans)


class Modifier(NamedTuple):
    name: str
    value: int
    provenance: Provenance
    weapon: WeaponName = GUNS  # or `any`
    when: tuple[Condition, ...] = ()
    formulas: "tuple[Formula, ...]" = ()  # a condition, one for its value, or both in that order

    @property
    def names(self) -> tuple[str, ...]:
        """Return the names of the figures that its formulas use."""
        return tuple(dict.fromkeys(name for formula in self.formulas for name in formula.names))

    def tests_for_the_index(self) -> "list[tuple[Term, set[str]]]":
        """List the parts of its formula, if `ModifierIndex` can settle them all."""
        return self.formulas[0].index_tests if len(self.formulas) == 1 else []

    def asks_about(self, subject: Subject) -> bool:
        return subject in self.names or any(test.subject == subject for test in self.when)

    def under(self, figures: "Figures") -> "Modifier | None":
        """Return the modifier with its formulas' value for these figures, or None if they make nothing of it."""
        value = self.value
        for formula in self.formulas:
            if not (result := formula.result(figures)):
                return None
            value = value if formula.gives == "condition" else result
        return self._replace(value=value)

    def tested_states(self) -> list[str]:
        """List the criticals, damage steps, timers and markers that the modifier asks about."""
        by_formula = (name.partition(":")[2] for name in self.names if ":" in name)
        return [*(word for test in self.when if test.subject in STATE_SUBJECTS for word in test.words), *by_formula]


class Situation(NamedTuple):
    """What a modifier may ask that neither ship shows by herself. A look-up has these defaults."""

    raking: bool = False  # the attacker lies end-on from the target
    same_target: bool = False
    shots_at_target: int = 0
    attacker_turned: bool = False
    target_turned: bool = False
    turn: int = 1  # it is filled in only for a formula
    sides: tuple[str, ...] = ()


_SubjectValues = dict[Subject, float | frozenset[str]]


class ModifierIndex:
    """An index that finds the modifiers of a shot without testing each in turn, which batches cannot afford.

    The attacker, the target and the shot each leave a bit set for every modifier that they do
    not rule out. These masks are remembered, and a shot's modifiers are their intersection.
    """

    def __init__(self, modifiers: tuple[Modifier, ...]) -> None:
        self._modifiers = modifiers
        tests = [test for each in modifiers for test in each.when]
        known = _subject_values_of_shot(0, "", False, 0) | _subject_values_of_situation(Situation())
        known |= _subject_values_of_unit("attacker", 0, 0, 0, 0, ()) | _subject_values_of_unit("target", 0, 0, 0, 0, ())
        # A mask passes over what it does not know, so such a condition would always hold.
        if unknown := {test.subject for test in tests} - known.keys():
            raise ValueError(f"nothing answers the conditions {sorted(unknown)}")
        self._formula_tests = [each.tests_for_the_index() for each in modifiers]
        self._formulas_ask_hull = any("hull_percent" in names for each in self._formula_tests for _, names in each)
        self._hull_tests = {
            role: [
                (bit, test.spans)
                for bit, each in enumerate(modifiers)
                for test in each.when
                if test.subject == f"{role}_hull_percent"
            ]
            for role in get_args(Role)
        }
        self.range_spans = [span for test in tests if test.subject == "range" for span in test.spans]
        self.asks_the_situation = any(test.subject in _subject_values_of_situation(Situation()) for test in tests)
        self.situation_mask = lru_cache(maxsize=256)(
            lambda situation: self._mask(_subject_values_of_situation(situation))
        )
        self.unit_mask = lru_cache(maxsize=16384)(self._unit_mask)
        self._mask_at_any_hull = lru_cache(maxsize=16384)(self._unit_mask_but_for_hull)
        self.shot_mask = lru_cache(maxsize=4096)(self._shot_mask)
        self.select = lru_cache(maxsize=4096)(self._select)

    def _mask(self, known: _SubjectValues, figures: "Figures | None" = None) -> int:
        """Return a bit for each modifier that these values, and the same as a formula has them, do not rule out."""
        mask = (1 << len(self._modifiers)) - 1
        for bit, modifier in enumerate(self._modifiers):
            for test in modifier.when:
                if test.subject in known and not test.holds(known[test.subject]):
                    mask &= ~(1 << bit)
            for term, names in self._formula_tests[bit]:
                if figures and names <= figures.keys() and not term.value(figures, None):
                    mask &= ~(1 << bit)
        return mask

    def _unit_mask(
        self, role: Role, speed: int, category: int, hull_left: float, armour: int, states: Countdowns
    ) -> int:
        """Return a bit for each modifier that such an attacker or target does not rule out."""
        # Her hull takes far more values than the rest, so it is tested apart.
        mask = self._mask_at_any_hull(
            role, speed, category, hull_left if self._formulas_ask_hull else 1, armour, states
        )
        for bit, spans in self._hull_tests[role]:
            if not is_within(hull_percent(hull_left), spans):
                mask &= ~(1 << bit)
        return mask

    def _unit_mask_but_for_hull(
        self, role: Role, speed: int, category: int, hull_left: float, armour: int, states: Countdowns
    ) -> int:
        """Return her mask without the `_hull_tests`. Only formulas see `hull_left`."""
        figures = None
        if any(self._formula_tests):
            percent = 100 * Fraction(hull_left).limit_denominator(_LARGEST_HULL)
            hers = {"speed": abs(speed), "category": category, "hull_percent": percent, "armour": armour}
            figures = {f"target_{name}" if role == "target" else name: each for name, each in hers.items()}
        known = _subject_values_of_unit(role, speed, category, hull_left, armour, states)
        del known["attacker_hull_percent" if role == "attacker" else "target_hull_percent"]
        return self._mask(known, figures)

    def _shot_mask(self, weapon: WeaponName | None, faces: int, band: str, end_on: bool, distance: float) -> int:
        """Return a bit for each of the weapon's modifiers that such a shot does not rule out."""
        names = (weapon, "any") if weapon else ()
        of_weapon = sum(1 << bit for bit, each in enumerate(self._modifiers) if each.weapon in names)
        figures = {"faces": faces, "band": band, "arc": arc_name(end_on)}
        return of_weapon & self._mask(_subject_values_of_shot(faces, band, end_on, distance), figures)

    def _select(self, mask: int, referee: int) -> tuple[tuple[Modifier, ...], int]:
        """Return the modifiers whose bits are set, with any that the referee gave, and their sum."""
        chosen = [each for bit, each in enumerate(self._modifiers) if mask >> bit & 1]
        if referee:
            chosen.append(Modifier("referee", referee, HOUSE))
        return tuple(chosen), sum(each.value for each in chosen)


def arc_name(end_on: bool) -> Arc:
    return "end-on" if end_on else "beam"


def hull_percent(share: float) -> float:
    return round(100 * share, 6)


def _subject_values_of_shot(faces: int, band: str, end_on: bool, distance: float) -> _SubjectValues:
    return {"die": faces, "band": frozenset([band]), "arc": frozenset([arc_name(end_on)]), "range": distance}


def _subject_values_of_situation(situation: Situation) -> _SubjectValues:
    return {
        "target_arc": frozenset([arc_name(situation.raking)]),
        "same_target": situation.same_target,
        "shots_at_target": situation.shots_at_target,
        "attacker_turned": situation.attacker_turned,
        "target_turned": situation.target_turned,
    }


def _subject_values_of_unit(
    role: Role, speed: int, category: int, hull_left: float, armour: int, states: Countdowns
) -> _SubjectValues:
    """Return what a modifier's conditions can ask about the attacker or the target, by subject."""
    names, percent = frozenset(name for name, _ in states), hull_percent(hull_left)
    if role == "attacker":
        return {
            "attacker_speed": abs(speed),
            "attacker_category": category,
            "attacker_hull_percent": percent,
            "attacker_has": names,
            "attacker_lacks": names,
        }
    return {
        "target_speed": abs(speed),
        "target_category": category,
        "target_hull_percent": percent,
        "target_armour": armour,
        "target_has": names,
        "target_lacks": names,
    }
