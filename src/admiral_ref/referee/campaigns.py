"""The campaign that a saved game carries."""

from admiral_ref.orders.names import words_of
from admiral_ref.referee.history import History
from admiral_ref.rules.facts.turn import AdmiralLeft, LeftOut, LostEarlier, NoShipLeft, Resting
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.orders import Enlist
from admiral_ref.rules.turn.campaign import Campaign, campaign_after
from admiral_ref.rules.turn.setup import Opening


def campaign_of(history: History) -> Campaign:
    """Return the campaign as it stands after the game's last line."""
    admirals = {unit.name: unit.admiral for unit in history.opening.game.units}
    for entry in history.entries:
        # Only a unit that joins the game is stored with her name.
        admirals |= {
            each["name"]: each["admiral"] for each in entry.changes.get("units", {}).values() if "name" in each
        }
    return campaign_after(history.opening, history.game_after(len(history.entries)), admirals, words_of)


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
