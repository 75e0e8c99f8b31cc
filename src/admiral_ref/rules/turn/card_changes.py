"""Changing a unit's card in a game, by `set` or by `rules reload`."""

from collections.abc import Mapping
from typing import Any

from admiral_ref.rules.facts.corrections import CardChanged
from admiral_ref.rules.facts.language import NoCalibreDie, OutOfBounds
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.ruleset import CALIBRE_DICE, Ruleset
from admiral_ref.rules.model.settings import GunValues
from admiral_ref.rules.model.state import (
    CARD_FIELDS,
    CARD_LIMITS,
    MODEL_SIZES,
    TYPED,
    Card,
    CardField,
    Game,
    Unit,
    owners_field,
)
from admiral_ref.rules.movement.speeds import with_maximum

_OF_THE_CARD = "card_"  # before a name that alone means what she has left, as in formulas


def card_fields_to_set(rules: Ruleset) -> dict[str, str]:
    """Map each field of `set` that changes a card to the card's value. Owners' values are not among them."""
    used_up = ("speed", "hull", "coefficient", *rules.modules.card_counts)
    names = (*CARD_FIELDS, *rules.modules.card_fields)
    return {_OF_THE_CARD + name if name in used_up else name: name for name in names}


def card_value_named(game: Game, field: str) -> str | None:
    """Return the card's value that a field of `set` changes, or None. A timer or an owner's value goes first."""
    is_taken = field in game.timer_names or field in game.rules.card_values
    return None if is_taken else card_fields_to_set(game.rules).get(field)


def card_value(rules: Ruleset, card: Card, name: str) -> Any:
    return field.of(card) if (field := _field_of(rules, name)) else getattr(card, name)


def set_card_value(draft: Draft, unit: Unit, name: str, typed: float | GunValues) -> None:
    """Change one value of the unit's card, and mark it as the user's. Refuse one that is out of bounds."""
    rules = draft.rules
    value = _checked(rules, name, typed)
    draft.say(CardChanged(unit=unit.name, name=name, value=_shown(name, value)))
    if value == card_value(rules, unit.card, name):
        return
    unit = with_card_value(rules, unit, name, value)
    card = unit.card._replace(sources=tuple((dict(unit.card.sources) | {name: TYPED}).items()))
    draft.put(unit._replace(card=card, overrides=tuple(dict.fromkeys((*unit.overrides, name)))))
    draft.switch_on()


def with_card_value(rules: Ruleset, unit: Unit, name: str, value: Any) -> Unit:
    """Return the unit with one value of her card changed. If it had stopped her, she gets her speeds back."""
    card = _with_value(rules, unit.card, name, value)
    if (was_held := _holds_her_still(unit.card)) == _holds_her_still(card):
        return with_card(rules, unit, card)
    if not was_held:
        speeds = unit.card.speed, unit.full_speed, unit.speed
        return with_card(rules, unit.with_tally(speeds_before=speeds), card)
    on_card, maximum, knots = unit.tally.speeds_before
    unit = unit._replace(card=card._replace(speed=on_card), speed=knots if unit.hull else 0)
    return with_maximum(rules, unit.with_tally(speeds_before=(0, 0, 0)), maximum)


def with_card_values_back(rules: Ruleset, unit: Unit, values: Mapping[str, Any]) -> Unit:
    """Return the unit with the values that her card had before `set` changed them. She keeps her damage."""
    # The modules' values go first, since one of them may force another.
    for name in sorted(values, key=lambda name: name in CARD_FIELDS):
        unit = with_card_value(rules, unit, name, values[name])
    return unit


def with_her_own_values(rules: Ruleset, unit: Unit, card: Card) -> Card:
    """Return a card from the catalogue with the values that the scenario or `set` gave the unit laid over it."""
    for name in unit.overrides:
        card = _with_value(rules, card, name, card_value(rules, unit.card, name))
    own = {name: source for name, source in unit.card.sources if name in unit.overrides}
    return card._replace(sources=tuple((dict(card.sources) | own).items()))


def _field_of(rules: Ruleset, name: str) -> CardField[Any] | None:
    """Return the module's or owner's field of that name, or None for a value that every card has."""
    return None if name in (*CARD_FIELDS, "bands") else rules.modules.card_fields.get(name) or owners_field(name)


def _with_value(rules: Ruleset, card: Card, name: str, value: Any) -> Card:
    card = field.put(card, value) if (field := _field_of(rules, name)) else card._replace(**{name: value})
    return card._replace(**_forced_values(card))


def _forced_values(card: Card) -> dict[str, Any]:
    return dict(pair for field, _ in card.extras for pair in field.forces)


def _holds_her_still(card: Card) -> bool:
    return "speed" in _forced_values(card)


def _shown(name: str, value: float | GunValues | None) -> float | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None or name == "die":
        return f"d{value}" if value else "none"
    return value.label if isinstance(value, GunValues) else value


def _checked(rules: Ruleset, name: str, typed: float | GunValues) -> Any:
    """Return a typed value as a card holds it, or refuse it. A 0 is no die, no guns, or no."""
    if isinstance(typed, GunValues):
        guns = GunValues(_checked(rules, "coefficient", typed.coefficient), _checked(rules, "die", typed.die))
        return guns if guns.die else None
    if name == "die":
        if typed and typed not in CALIBRE_DICE:
            raise NoCalibreDie(text=f"d{typed}")
        return typed
    kind = field.kind if (field := rules.modules.card_fields.get(name)) else None
    if kind and kind.shape in ("flag", "guns"):
        return bool(typed) if kind.shape == "flag" else None
    low, high = (kind.low, kind.high) if kind else CARD_LIMITS.get(name, MODEL_SIZES)
    if not low <= typed <= high:
        raise OutOfBounds(what=name, text=typed, low=low, high=high)
    return typed


def with_card(rules: Ruleset, unit: Unit, card: Card) -> Unit:
    """Return the unit with another card. She keeps her damage, though a smaller card does not wreck her."""
    old = unit.card
    if card == old:
        return unit
    hull = max(1, unit.hull + card.hull - old.hull) if unit.hull else 0
    coefficient = max(0, unit.coefficient + card.coefficient - old.coefficient)
    unit = unit._replace(card=card, hull=hull, coefficient=coefficient)
    return with_maximum(rules, unit, unit.full_speed + card.speed - old.speed)
