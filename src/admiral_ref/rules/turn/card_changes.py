"""Changing a unit's card in a game, by `set` or by `rules reload`."""

from typing import Any

from admiral_ref.rules.facts.corrections import CardChanged
from admiral_ref.rules.facts.language import NoCalibreDie, OutOfBounds
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.ruleset import CALIBRE_DICE, Ruleset
from admiral_ref.rules.model.settings import GunValues
from admiral_ref.rules.model.state import CARD_FIELDS, CARD_LIMITS, MODEL_SIZES, TYPED, Card, Game, Unit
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
    return getattr(card, name) if name in CARD_FIELDS else rules.modules.card_fields[name].of(card)


def set_card_value(draft: Draft, unit: Unit, name: str, typed: float | GunValues) -> None:
    """Change one value of the unit's card, and mark it as the user's. Refuse one that is out of bounds."""
    rules = draft.rules
    value, field = _checked(rules, name, typed), rules.modules.card_fields.get(name)
    draft.say(CardChanged(unit=unit.name, name=name, value=_shown(name, value)))
    if value == card_value(rules, unit.card, name):
        return
    card = field.put(unit.card, value) if field else unit.card._replace(**{name: value})
    forced: dict[str, Any] = dict(pair for each, _ in card.extras for pair in each.forces)
    card = card._replace(sources=tuple((dict(card.sources) | {name: TYPED}).items()), **forced)
    draft.put(with_card(rules, unit, card)._replace(overrides=tuple(dict.fromkeys((*unit.overrides, name)))))
    draft.switch_on()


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
