"""A ruleset under `check`: the lines of its entries, and the weapons that it puts in play."""

from typing import Any

from admiral_ref.files.definitions.ruleset import RulesetFile
from admiral_ref.files.io.faults import Fault, FaultKey
from admiral_ref.files.io.values import key_of
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.weapons import Weapon


class CheckedRules:
    def __init__(self, file: str, read: RulesetFile) -> None:
        self.file, self.rules, self.top = file, read.rules, read.top
        self._lines = read.top | read.lines
        for table in ("tables", "card_values"):
            self._lines |= {f"{table}.{key_of(key.text or '')}": key for key, _ in self._entries(table)}

    def warning(self, place: str, sentence: FaultKey, /, **figures: Any) -> Fault:
        """Return a warning on the line of a key, such as `light_share`, `guns.total` or `criticals.fire`."""
        node = self._lines.get(place) or self._lines.get(place.partition(".")[0])
        return Fault(self.file, node.line if node else 0, (sentence, figures))

    def is_yours(self, key: str) -> bool:
        return self.rules.provenance_of(key).kind == "user"

    def keys_of_critical(self, name: str) -> list[str]:
        """List the keys that the file gives for one of its criticals, as they are typed."""
        place = self._lines.get(f"criticals.{name}")
        entry = next((value for key, value in self._entries("criticals") if key is place), None)
        return [key.text or "" for key, _ in entry.pairs or ()] if entry else []

    def _entries(self, table: str) -> list[tuple[Node, Node]]:
        return (self.top[table].pairs or []) if table in self.top else []


def weapons_in_play(rules: Ruleset) -> list[Weapon]:
    """List the weapons of the plain game, and those of the optional rules that the ruleset switches on."""
    return list(rules.weapons_under(rules.uses).values())


def can_roll_criticals(rules: Ruleset) -> bool:
    """Say whether any hit can call for a roll on the table of criticals."""

    def can_roll(weapon: Weapon) -> bool:
        if formula := weapon.steps.critical:
            return bool(formula.names or formula.dice or formula.result({}))
        by_die = any(lowest <= faces for faces, lowest in rules.critical_from.items())
        return weapon.rolls_criticals and bool(weapon.critical_from or by_die)

    return any(map(can_roll, weapons_in_play(rules)))
