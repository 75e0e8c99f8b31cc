"""Orders that need cards or a ruleset: from the library when typed, from their own copy when ruled again."""

import json
from itertools import count
from typing import Any

from admiral_ref.files.codec import MALFORMED, build, is_sealed, plain, seal
from admiral_ref.files.library import Library
from admiral_ref.orders.names import Words, words_of
from admiral_ref.orders.requests import Candidate, Muster, Reread
from admiral_ref.orders.writing import write
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.orders import Enlist, Order, Recruit, Reload
from admiral_ref.rules.ruleset import Ruleset
from admiral_ref.rules.state import Card, Game, Sources, Unit

# A number after the name would be taken for a die, and the missing letters for steps.
_SISTER_LETTERS = "BCDEGHJKLNOQUWXYZ"


def standalone_text(order: Order, game: Game) -> str:
    """The order as text that needs no other file."""
    text = write(order, game)
    if isinstance(order, Enlist):
        return with_copy(text, {"cards": [[each.model, plain(each.card)] for each in order.recruits]})
    if isinstance(order, Reload):
        return with_copy(
            text, {"rules": plain(order.rules), "sources": plain(order.sources), "cards": plain(order.cards)}
        )
    return text


def with_copy(text: str, copy: dict[str, Any]) -> str:
    return f"{text} copy {seal(copy).decode()}"


def resolve(request: Muster | Reread, game: Game, library: Library) -> Order:
    if request.copy is not None:
        order = _from_copy(request, request.copy)
    elif isinstance(request, Reread):
        cards = {unit.name: card for unit in game.units if (card := _fresh_card(unit, library))}
        order = Reload(library.rules, library.sources, cards)
    else:
        order = Enlist(request.side, _recruits(request.candidates, game, library), request.new_side)
    if isinstance(order, Enlist):
        taken = {words_of(unit.name) for unit in game.units}
        for recruit in order.recruits:
            if words_of(recruit.name) in taken:
                raise Refusal("bad_order.name_taken", name=recruit.name)
            taken.add(words_of(recruit.name))
    return order


def _from_copy(request: Muster | Reread, text: str) -> Enlist | Reload:
    try:
        if is_sealed(text.encode()):
            copy = json.loads(text)
            if isinstance(request, Reread):
                cards = {name: build(Card, card) for name, card in copy["cards"].items()}
                return Reload(build(Ruleset, copy["rules"]), build(Sources, copy["sources"]), cards)
            pairs = zip(request.candidates, copy["cards"], strict=True)
            recruits = (Recruit(each.name, model, build(Card, card), each.admiral) for each, (model, card) in pairs)
            return Enlist(request.side, tuple(recruits), request.new_side)
    except MALFORMED:
        pass
    raise Refusal("bad_order.copy")


def _recruits(candidates: tuple[Candidate, ...], game: Game, library: Library) -> tuple[Recruit, ...]:
    catalogue, recruits = library.catalogue, []
    taken: set[Words] = {words_of(unit.name) for unit in game.units}
    for name, ship_class, admiral in candidates:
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
    """Her card as the catalogue now has it, keeping what the scenario itself gave."""
    if not unit.model:
        return None
    catalogue = library.catalogue
    of_class = catalogue.classes.get(words_of(unit.model)) if words_of(unit.model) != words_of(unit.name) else None
    model = of_class or catalogue.named(unit.model)
    if model is None:
        return None
    sources = dict(model.card.sources) | {name: source for name, source in unit.card.sources if name in unit.overrides}
    return model.card._replace(
        sources=tuple(sources.items()), **{name: getattr(unit.card, name) for name in unit.overrides}
    )
