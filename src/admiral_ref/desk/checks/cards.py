"""An owner's cards: whose they are, what they lack, and figures that look like slips of the pen."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from admiral_ref.files.definitions.catalogue import Catalogue, OwnEntry, bundled_catalogue
from admiral_ref.files.definitions.library import Library
from admiral_ref.files.io.faults import Fault, FaultKey
from admiral_ref.rules.combat.house_cards import values_lacking
from admiral_ref.rules.model.ruleset import CATEGORIES, Ruleset
from admiral_ref.rules.model.state import FIGHTING_FIELDS

_COMPARED = ("speed", "hull", "armour", "coefficient", "torpedo")
_ENOUGH_PEERS = 3
# A figure is far if it is this many times the usual ones or as small a part, and by this much.
_FAR_TIMES, _FAR_BY = 2.5, 5


class CardsGiven(NamedTuple):
    """The ships by how much of their cards is the owner's."""

    yours: list[str]
    partly_ours: dict[str, list[str]]  # each with the values that decide a shot and are still ours
    lacking: dict[str, list[str]]  # each with the values without which she is refused
    others: int  # those of which the owner has given nothing
    needed: list[str]  # what one of those lacks, if she is refused too


def cards_given(library: Library) -> CardsGiven:
    rules, catalogue = library.rules, library.catalogue
    yours, partly_ours, lacking, others = [], {}, {}, 0
    for ship in catalogue.ships.values():
        card = ship.card
        ours = [name for name in FIGHTING_FIELDS if card.provenance(name).kind != "user"]
        if not card.sources:
            others += 1
        elif missing := values_lacking(rules, card):
            lacking[ship.name] = missing
        elif ours := [name for name in ours if name != "torpedo" or card.torpedo]:
            partly_ours[ship.name] = ours
        else:
            yours.append(ship.name)
    required = [name for name, default in rules.card_values.items() if not default]
    return CardsGiven(yours, partly_ours, lacking, others, required if rules.house else [*FIGHTING_FIELDS, *required])


def far_figures(rules: Ruleset, catalogue: Catalogue) -> Iterator[Fault]:
    """Warn of each figure that is far from the owner's others of its category or, where those are few, from ours."""
    for name in (*_COMPARED, *rules.card_values):
        # A ship may well have none of something, so a 0 is neither far nor usual.
        entries = [each for each in catalogue.own_entries if each.values.get(name)]
        ours = _our_figures(name, entries)
        for category in CATEGORIES:
            peers = [each for each in entries if each.ship.card.category == category]
            figures = sorted(each.values[name] for each in peers)
            for entry in (each for each in peers if name in each.changed):
                at = bisect_left(figures, value := entry.values[name])
                others = figures[:at] + figures[at + 1 :]
                sentence: FaultKey = "advice.far_figure"
                if len(others) >= _ENOUGH_PEERS:
                    # Without the extremes, so that one slip does not hide another.
                    spare = len(others) // 5
                    others = others[spare : len(others) - spare]
                elif ours.get(category):
                    sentence, others = "advice.far_figure.ours", sorted(others + ours[category])
                elif len(others) < 2:
                    continue
                if _is_far(value, others) and _is_unlike_ours(value, ours.get(category, ())):
                    said = {"name": entry.ship.name, "what": name, "value": value, "category": category}
                    yield Fault(
                        entry.file, entry.changed[name], (sentence, said | {"low": others[0], "high": others[-1]})
                    )


def _our_figures(name: str, entries: Sequence[OwnEntry]) -> dict[int, list[int]]:
    """Return our figures of that name by category, in order, or none if the owner's are on another scale."""
    if name not in _COMPARED or not entries:
        return {}
    cards = [ship.card for ship in bundled_catalogue().classes.values() if getattr(ship.card, name)]
    ours = {each: sorted(getattr(card, name) for card in cards if card.category == each) for each in CATEGORIES}
    far = sum(_is_far(each.values[name], ours[each.ship.card.category]) for each in entries)
    return {} if far > max(1, len(entries) / 2) else ours


def _is_far(value: int, usual: Sequence[int]) -> bool:
    if not usual:
        return False
    low, high = usual[0], usual[-1]
    return value >= max(high * _FAR_TIMES, high + _FAR_BY) or value <= min(low / _FAR_TIMES, low - _FAR_BY)


def _is_unlike_ours(value: int, ours: Sequence[int]) -> bool:
    """Say whether no card of ours in the category comes up or down to the figure, as a carrier's or a fort's may."""
    return not ours or not ours[0] <= value <= ours[-1]
