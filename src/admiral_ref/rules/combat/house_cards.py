"""Ships that sail with our cards among an owner's own: told of, or refused where the ruleset says so."""

from collections.abc import Iterable

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.formulas import HouseCards, LacksCardValues
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import FIGHTING_FIELDS, Card, Game, Unit


def values_lacking(rules: Ruleset, card: Card) -> list[str]:
    """List the values that this ruleset needs from the owner, and that the card does not have from them."""
    lacking = [name for name, default in rules.card_values.items() if not default]
    lacking = [name for name in lacking if rules.card_fields[name].of(card) is None]
    if rules.house:
        return lacking
    needed = (name for name in FIGHTING_FIELDS if name != "torpedo" or card.torpedo)
    return [*(name for name in needed if card.provenance(name).kind != "user"), *lacking]


def require_own_cards(rules: Ruleset, units: Iterable[Unit]) -> None:
    """Refuse, naming them all, any of these units whose cards lack what the ruleset needs from the owner."""
    if rules.card_values or not rules.house:
        ships = [(unit.name, lacking) for unit in units if (lacking := values_lacking(rules, unit.card))]
        if ships:
            raise LacksCardValues(ships=ships)


def mixes_cards(game: Game) -> bool:
    """Say whether some cards are the user's own, so that one of ours could be taken for theirs."""
    return bool(game.sources.ships) or (
        not game.rules.is_all_ours and any(not each.card.is_ours for each in game.units)
    )


def house_cards_among(game: Game, units: Iterable[Unit]) -> list[Fact]:
    """Return the notice, if any, of those units that have our cards among the user's. Refuse what may not sail."""
    require_own_cards(game.rules, units := list(units))
    ours = [unit.name for unit in units if unit.card.is_ours] if mixes_cards(game) else []
    return [HouseCards(units=ours)] if ours else []
