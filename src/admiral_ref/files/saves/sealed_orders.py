"""Orders that need cards or a ruleset. A stored one has a sealed copy of those, so that it needs no other file."""

import json
from itertools import count

from admiral_ref.files.definitions.library import Library
from admiral_ref.files.saves.schema import CARD, RULESET, SOURCES
from admiral_ref.files.saves.seal import MALFORMED, Stored, is_sealed, seal
from admiral_ref.files.saves.upgrade import VERSION, upgrade
from admiral_ref.orders.names import CLOSE_MATCH, nearest, words_of
from admiral_ref.orders.requests import AddShips, Candidate, ReloadRules
from admiral_ref.rules.facts.language import SealBroken, UnlistedShip
from admiral_ref.rules.facts.turn import NameTaken, Resting
from admiral_ref.rules.model.state import Card, Game, Unit
from admiral_ref.rules.orders import Enlist, Order, Recruit, Reload

# A number after the name would be taken for a die, and the missing letters for steps.
_SISTER_LETTERS = "BCDEGHJKLNOQUWXYZ"


def sealed_copy_for(order: Order) -> str:
    """Return the sealed copy of the cards or rules that follows an order's text, or "" if it needs none."""
    if isinstance(order, Enlist):
        recruits = [[each.model, CARD.store(each.card)] for each in order.recruits]
        veterans = {each.name: each.left.figures for each in order.recruits if each.left}
        return sealed_copy({"version": VERSION, "cards": recruits} | ({"veterans": veterans} if veterans else {}))
    if isinstance(order, Reload):
        cards = {name: CARD.store(card) for name, card in order.cards.items()}
        rules, sources = RULESET.store(order.rules), SOURCES.store(order.sources)
        return sealed_copy({"version": VERSION, "rules": rules, "sources": sources, "cards": cards})
    return ""


def sealed_copy(copy: Stored) -> str:
    """Return the ` copy {…}` text that carries this data, under a checksum, after an order."""
    return f" copy {seal(copy).decode()}"


def resolve_request(request: AddShips | ReloadRules, game: Game, library: Library) -> Order:
    """Turn a request into an order with its cards or rules, from its sealed copy or the library. Refuse a used name."""
    if request.copy is not None:
        order = _order_from_copy(request, request.copy)
    elif isinstance(request, ReloadRules):
        cards = {unit.name: card for unit in game.units if (card := _fresh_card(unit, library))}
        order = Reload(library.rules, library.sources, cards)
    else:
        order = Enlist(request.side, _recruits(request.candidates, game, library), request.new_side)
    if isinstance(order, Enlist):
        taken = {words_of(unit.name) for unit in game.units}
        for recruit in order.recruits:
            if words_of(recruit.name) in taken:
                raise NameTaken(name=recruit.name)
            taken.add(words_of(recruit.name))
    return order


def _order_from_copy(request: AddShips | ReloadRules, text: str) -> Enlist | Reload:
    """Build the request's order from the text of its sealed copy, or raise `SealBroken`."""
    try:
        if is_sealed(text.encode()):
            copy = json.loads(text)
            upgrade(copy, copy.get("version", 1))
            if isinstance(request, ReloadRules):
                cards = {name: CARD.load(card) for name, card in copy["cards"].items()}
                return Reload(RULESET.load(copy["rules"]), SOURCES.load(copy["sources"]), cards)
            pairs = zip(request.candidates, copy["cards"], strict=True)
            veterans = {name: Resting(**figures) for name, figures in copy.get("veterans", {}).items()}
            recruits = (
                Recruit(each.name, model, CARD.load(card), each.admiral, veterans.get(each.name))
                for each, (model, card) in pairs
            )
            return Enlist(request.side, tuple(recruits), request.new_side)
    except MALFORMED:
        pass
    raise SealBroken()


def _recruits(candidates: tuple[Candidate, ...], game: Game, library: Library) -> tuple[Recruit, ...]:
    """Look up each candidate's card, and give a class that is named again a letter. Refuse an unknown ship."""
    catalogue, recruits = library.catalogue, []
    taken = {words_of(unit.name) for unit in game.units}
    for name, ship_class, admiral in candidates:
        if not ship_class and not catalogue.matches(name):
            guess = catalogue.guess(name)
            if not (guess and nearest(name, [guess], CLOSE_MATCH)):
                raise UnlistedShip(name=name)
        model = catalogue.find_class(ship_class) if ship_class else catalogue.find(name)
        if not ship_class:
            name = model.name
            if words_of(name) in taken and words_of(name) not in catalogue.ships:
                # A class may be named again and again: Soldati, Soldati B, Soldati C.
                sisters = (f"{name} {letter * times}" for times in count(1) for letter in _SISTER_LETTERS)
                name = next(sister for sister in sisters if words_of(sister) not in taken)
        taken.add(words_of(name))
        recruits.append(Recruit(name, model.name, model.card, admiral))
    return tuple(recruits)


def _fresh_card(unit: Unit, library: Library) -> Card | None:
    """Return the unit's card as the catalogue has it, or None. Her own values stay out, as a fix may change them."""
    if not unit.model:
        return None
    catalogue = library.catalogue
    of_class = catalogue.classes.get(words_of(unit.model)) if words_of(unit.model) != words_of(unit.name) else None
    model = of_class or catalogue.named(unit.model)
    return model.card if model else None
