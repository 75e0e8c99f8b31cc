"""A campaign's roster, as the JSON has it."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Literal

from admiral_ref.rules.facts.words import DRAW
from admiral_ref.rules.turn.campaign import Campaign, Member

if TYPE_CHECKING:
    from admiral_ref.json_shapes import CampaignData, MemberData


def campaign_data(campaign: Campaign) -> CampaignData:
    """Return the battles with their winners, each side's wins, and every ship that has sailed in any."""
    winners = Counter(winner for _, winner in campaign.battles)
    sides = dict.fromkeys((*(each.side for each in campaign.members.values()), *winners))
    return {
        "battles": [{"name": name, "winner": winner} for name, winner in campaign.battles],
        "wins": {side: winners[side] for side in sides if side and side != DRAW},
        "draws": winners[DRAW],
        "ships": [_member_data(each) for each in campaign.members.values()],
    }


def _member_data(member: Member) -> MemberData:
    state = member.state
    return {
        "name": member.name,
        "side": member.side,
        "status": _status_of(member),
        "hull": state.hull if state else 0,
        "max_hull": state.of if state else None,
        "max_speed": state.max_speed if state else None,
        "coefficient": state.coefficient if state else None,
        "admiral": member.admiral,
        "strengths": state.strengths if state else {},
    }


def _status_of(member: Member) -> Literal["lost", "resting", "damaged", "unhurt"]:
    state, unit = member.state, member.unit
    if state is None:
        return "lost"
    if unit is None:
        return "resting"
    card = unit.card
    figures = [(state.hull, card.hull), (state.max_speed, card.speed), (state.coefficient, card.coefficient)]
    figures += [(state.strengths[field.name], full) for field, full in card.extras if field.name in state.strengths]
    return "damaged" if member.admiral is not None or any(left < full for left, full in figures) else "unhurt"
