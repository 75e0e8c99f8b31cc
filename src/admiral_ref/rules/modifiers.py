"""Modifiers as data: each has a value and conditions, and all its conditions must hold."""

from functools import lru_cache
from typing import NamedTuple

Countdowns = tuple[tuple[str, int], ...]

NUMBER_SUBJECTS = (
    "range",
    "die",
    "attacker_speed",
    "attacker_category",
    "attacker_hull_percent",
    "target_speed",
    "target_category",
    "target_hull_percent",
    "target_armour",
)
STATE_SUBJECTS = ("attacker_has", "attacker_lacks", "target_has", "target_lacks")
WORD_SUBJECTS = ("band", "arc", *STATE_SUBJECTS)
UNBOUNDED = 1e9


class Mark(NamedTuple):
    """Where a value comes from: `printed`, `reading`, `house`, or `user` with the source they gave."""

    kind: str
    source: str = ""


HOUSE = Mark("house")


class Condition(NamedTuple):
    subject: str
    spans: tuple[tuple[float, float], ...] = ()
    words: tuple[str, ...] = ()

    def holds(self, value: float | frozenset[str]) -> bool:
        if isinstance(value, frozenset):
            return value.isdisjoint(self.words) == self.subject.endswith("_lacks")
        return any(low <= value <= high for low, high in self.spans)


class Modifier(NamedTuple):
    name: str
    value: int
    mark: Mark
    weapon: str = "guns"
    when: tuple[Condition, ...] = ()

    def tested_states(self) -> list[str]:
        return [word for test in self.when if test.subject in STATE_SUBJECTS for word in test.words]


class ModifierIndex:
    """Finds the modifiers of a shot without testing each in turn, which batches cannot afford.

    The attacker, the target and the shot each leave a bit set for every modifier that they do
    not rule out. These masks are remembered, and a shot's modifiers are their intersection.
    """

    def __init__(self, modifiers: tuple[Modifier, ...]) -> None:
        self._modifiers = modifiers
        self.tests_range = any(test.subject == "range" for each in modifiers for test in each.when)
        self.unit_mask = lru_cache(maxsize=16384)(self._unit_mask)
        self.shot_mask = lru_cache(maxsize=4096)(self._shot_mask)
        self.select = lru_cache(maxsize=4096)(self._select)

    def _mask(self, known: dict[str, float | frozenset[str]]) -> int:
        mask = (1 << len(self._modifiers)) - 1
        for bit, modifier in enumerate(self._modifiers):
            for test in modifier.when:
                if test.subject in known and not test.holds(known[test.subject]):
                    mask &= ~(1 << bit)
        return mask

    def _unit_mask(
        self, role: str, speed: int, category: int, hull_left: float, armour: int, states: Countdowns
    ) -> int:
        names = frozenset(name for name, _ in states)
        return self._mask(
            {
                f"{role}_speed": abs(speed),
                f"{role}_category": category,
                f"{role}_hull_percent": round(100 * hull_left, 6),
                f"{role}_armour": armour,
                f"{role}_has": names,
                f"{role}_lacks": names,
            }
        )

    def _shot_mask(self, weapon: str, faces: int, band: str, end_on: bool, distance: float) -> int:
        arc = frozenset(["end-on" if end_on else "beam"])
        of_weapon = sum(1 << bit for bit, each in enumerate(self._modifiers) if each.weapon in (weapon, "any"))
        return of_weapon & self._mask({"die": faces, "band": frozenset([band]), "arc": arc, "range": distance})

    def _select(self, mask: int, referee: int) -> tuple[tuple[Modifier, ...], int]:
        chosen = [each for bit, each in enumerate(self._modifiers) if mask >> bit & 1]
        if referee:
            chosen.append(Modifier("referee", referee, HOUSE))
        return tuple(chosen), sum(each.value for each in chosen)
