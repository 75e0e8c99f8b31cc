"""The campaign that a saved game carries."""

from collections import defaultdict
from typing import Any

from admiral_ref.files.saves.schema import ALL_UNITS
from admiral_ref.orders.names import words_of
from admiral_ref.referee.history import History
from admiral_ref.rules.facts.corrections import CardChanged
from admiral_ref.rules.facts.turn import AdmiralLeft, LeftOut, LostEarlier, NoShipLeft, Removed, Resting
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.orders import Enlist
from admiral_ref.rules.turn.campaign import Campaign, campaign_after
from admiral_ref.rules.turn.card_changes import card_value, with_card_values_back
from admiral_ref.rules.turn.setup import Opening


def campaign_of(history: History) -> Campaign:
    """Return the campaign as it stands after the game's last line."""
    admirals = {unit.name: unit.admiral for unit in history.opening.game.units}
    for entry in history.entries:
        # Only a unit that joins the game is stored with her name.
        admirals |= {
            each["name"]: each["admiral"] for each in entry.changes.get("units", {}).values() if "name" in each
        }
    ended, removed = _without_card_changes(history)
    return campaign_after(history.opening, ended, removed, admirals, words_of)


def _without_card_changes(history: History) -> tuple[Game, list[Unit]]:
    """Return the game at its end and the units removed from it, without what `set` did to cards for this game alone."""
    first_values: dict[str, dict[str, Any]] = defaultdict(dict)
    removed = []
    for number, entry in enumerate(history.entries):
        if ALL_UNITS not in entry.changes and not any(
            "card" in each for each in entry.changes.get("units", {}).values()
        ):
            continue
        for fact in entry.facts:
            if isinstance(fact, CardChanged | Removed):
                before = history.game_after(number)
                unit = before.unit(fact.unit)
                if isinstance(fact, Removed):
                    removed.append(with_card_values_back(before.rules, unit, first_values.pop(unit.name, {})))
                else:
                    first_values[unit.name].setdefault(fact.name, card_value(before.rules, unit.card, fact.name))
    ended = history.game_after(len(history.entries))
    units = (with_card_values_back(ended.rules, unit, first_values[unit.name]) for unit in ended.units)
    return ended._replace(units=tuple(units)), removed


def with_veterans(order: Enlist, opening: Opening) -> Enlist:
    """Give a `side` or `add` order's ships their damage from the campaign.

    A `side` leaves out those that were lost, and is refused if that is all. With `add` the referee puts one back.
    """
    resting = {words_of(each.unit): each for each in opening.facts if isinstance(each, Resting)}
    lost = {words_of(name) for each in opening.facts if isinstance(each, LeftOut | LostEarlier) for name in each.units}
    admirals = {words_of(each.unit): each.admiral for each in opening.facts if isinstance(each, AdmiralLeft)}
    recruits, left_out = [], []
    for each in order.recruits:
        if order.new_side and words_of(each.name) in lost:
            left_out.append(each.name)
        else:
            admiral = min(each.admiral, admirals.get(words_of(each.name), each.admiral))
            recruits.append(replace(each, admiral=admiral, left=resting.get(words_of(each.name))))
    if not recruits:
        raise NoShipLeft(units=left_out)
    return Enlist(order.side, tuple(recruits), order.new_side, tuple(left_out))
