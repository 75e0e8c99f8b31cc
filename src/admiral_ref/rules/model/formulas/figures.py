"""The names that a formula may use, and the figure that each has for a ship."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from admiral_ref.rules.facts.formulas import LacksCardValues
from admiral_ref.rules.model.formulas.terms import Value, exact

if TYPE_CHECKING:
    from admiral_ref.rules.model.formulas.formula import Formula
    from admiral_ref.rules.model.state import Card, CardField, Unit

Reader = Callable[["Unit"], Value]
TARGET = "target_"


def _hull_percent(unit: "Unit") -> Value:
    return 100 if unit.hull == unit.card.hull else Fraction(100 * unit.hull, unit.card.hull)


_SHIP: dict[str, Reader] = {
    **{name: attrgetter(name) for name in ("coefficient", "max_speed", "hull", "admiral", "side")},
    **{name: attrgetter(f"card.{name}") for name in ("torpedo", "armour", "category")},
    **{f"card_{name}": attrgetter(f"card.{name}") for name in ("hull", "speed", "coefficient")},
    **{name: attrgetter(f"tally.{name}") for name in ("light_hits", "heavy_hits")},
    "length": lambda unit: exact(unit.card.length),
    "speed": lambda unit: abs(unit.speed),
    "hull_percent": _hull_percent,
    "navy": lambda unit: unit.card.navy.casefold(),
    "type": lambda unit: unit.card.kind.casefold(),
}
SHIP_NAMES = tuple(_SHIP)
# A card's own figures, for the default of an owner's card value.
PRINTED_NAMES = tuple(
    name for name in _SHIP if name not in ("hull_percent", "light_hits", "heavy_hits", "admiral", "side")
)
SITUATION_NAMES = ("turn", "target_arc", "same_target", "shots_at_target", "attacker_turned", "target_turned")
SHOT_NAMES = ("range", "band", "arc", "ahead", "astern", "faces", *SITUATION_NAMES)
WORKED_NAMES = ("modifiers", "roll", "total", "heavy")  # in the order in which they become known
SIDE_NAMES = ("admiral", "ships", "ships_lost", "fastest", "speed")
# What damage changes in a ship, beside her speed and her criticals.
CHANGING_NAMES = ("hull", "hull_percent", "light_hits", "heavy_hits", "max_speed", "coefficient", "admiral")


def stands_for_a_word(name: str) -> bool:
    return name.removeprefix(TARGET) in ("band", "arc", "navy", "type", "side")


def may_be_a_fraction(name: str) -> bool:
    return name.removeprefix(TARGET) in ("range", "length", "hull_percent")


class ShipFigures:
    """Reads ships' figures under one ruleset. `defaults` has its owner's card values, with None for a required one."""

    def __init__(self, defaults: "Mapping[str, Formula | None]", fields: "Mapping[str, CardField[Any]]") -> None:
        self._defaults, self._fields = defaults, fields

    def of(self, unit: "Unit", names: Iterable[str], sides: Sequence[str]) -> dict[str, Value]:
        """Return the unit's figures of these names."""
        figures = {name: self.reader(name)(unit) for name in names}
        if "side" in figures:
            figures["side"] = side_word(sides, unit)
        return figures

    def reader(self, name: str) -> Reader:
        """Return the function that gives a unit's figure of that name. Her `side` comes as its number."""
        if name in _SHIP:
            return _SHIP[name]
        if name.startswith("has:"):
            effect = name.removeprefix("has:")
            return lambda unit: unit.has(effect)
        if name in self._defaults:
            return lambda unit: self.card_value(unit.card, name, unit.name)
        field = self._fields[name]
        return (lambda unit: unit.remaining(field)) if field.counts else (lambda unit: field.figure(unit.card))

    def card_value(self, card: "Card", name: str, unit: str = "") -> int:
        """Return the owner's value of that name for a card: as given, or else its default. Refuse if it is required."""
        value: int | None = self._fields[name].of(card)
        if value is not None:
            return value
        if (default := self._defaults[name]) is None:
            raise LacksCardValues(ships=[(unit, [name])])
        return default.result(self.of(card.as_printed(unit), default.names, ()))


def side_word(sides: Sequence[str], unit: "Unit") -> str:
    """Return the name of the unit's side as a formula compares it. In a look-up she has none."""
    return sides[unit.side].casefold() if sides else ""
