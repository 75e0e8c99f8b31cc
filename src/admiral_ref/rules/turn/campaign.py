"""One battle's damage, carried into the next.

The facts that open a battle list the campaign's ships that are not in it, so the next needs only this saved game.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.turn import (
    AdmiralLeft,
    CampaignSoFar,
    CarriedOver,
    LeftOut,
    LostEarlier,
    NoneCarriedOver,
    Resting,
)
from admiral_ref.rules.facts.words import SUNK, WRECK
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.movement.speeds import with_maximum
from admiral_ref.rules.turn.setup import Opening, with_starting_speeds
from admiral_ref.rules.turn.veterans import as_she_was_left, state_of

SameName = Callable[[str], Hashable]  # two names are the same if this makes them so


class Member(NamedTuple):
    """A ship of the campaign, after a battle."""

    name: str
    side: str | None  # an earlier release did not keep a lost ship's
    state: Resting | None  # None if she is lost
    unit: Unit | None = None  # as she ended the battle, if she was in it
    admiral: int | None = None  # what is left of her Admiral Value, if she has lost any


class Campaign(NamedTuple):
    """How a campaign stands after a battle."""

    battles: list[tuple[str, str | None]]  # each one's name, and its winner or `draw` if it was finished
    members: dict[Hashable, Member]


def campaign_after(
    opening: Opening, ended: Game, removed: Iterable[Unit], admirals: Mapping[str, int], same: SameName
) -> Campaign:
    """Return the campaign as a battle has left it. The units that were `removed` from it rest.

    `admirals` has the Admiral Value with which each unit joined it.
    """
    so_far = next((each for each in opening.facts if isinstance(each, CampaignSoFar)), None)
    members = {same(each.name): each for each in _members_before(opening, so_far.lost if so_far else {})}
    weakened = {same(each.unit): each.admiral for each in opening.facts if isinstance(each, AdmiralLeft)}
    members = {key: each._replace(admiral=weakened.get(key)) for key, each in members.items()}
    lost = {key for key, each in members.items() if not each.state}  # one that is added and removed again stays so
    resting = [(unit, None) for unit in removed if same(unit.name) not in lost]
    for unit, in_battle in (*resting, *((unit, unit) for unit in ended.units)):
        members.pop(key := same(unit.name), None)
        if unit.status in (WRECK, SUNK):
            members[key] = Member(unit.name, ended.sides[unit.side], None, in_battle)
        else:
            has_lost = unit.admiral < admirals[unit.name] or unit.admiral <= weakened.get(key, -1)
            state = state_of(ended, unit)
            members[key] = Member(unit.name, state.side, state, in_battle, unit.admiral if has_lost else None)
    earlier = zip(so_far.battles, so_far.winners, strict=True) if so_far else ()
    return Campaign([*earlier, (ended.name, ended.winner)], members)


def _members_before(opening: Opening, sides: Mapping[str, str]) -> Iterator[Member]:
    """Yield the ships that the campaign had as a battle opened. `sides` has the side of each that was lost."""
    for fact in opening.facts:
        if isinstance(fact, Resting):
            yield Member(fact.unit, fact.side, fact)
        elif isinstance(fact, CarriedOver):
            state = state_of(opening.game, opening.game.unit(fact.unit))
            yield Member(fact.unit, state.side, state)
        elif isinstance(fact, LeftOut | LostEarlier):
            yield from (Member(name, sides.get(name), None) for name in fact.units)


def carried_over(game: Game, campaign: Campaign, repair: int, same: SameName, rolled: Iterable[str] = ()) -> Opening:
    """Start a battle with the ships as the campaign has left them. A side may be left with no unit.

    `repair` is a percentage. A ship whose Admiral Value would be `rolled` keeps what is left of one that she lost.
    """
    absent, facts, units, left_out = dict(campaign.members), list[Fact](), [], {}
    for unit in game.units:
        if (member := absent.pop(same(unit.name), None)) is None:
            units.append(unit)
        elif state := member.state:
            if member.admiral is not None:
                unit = unit._replace(
                    admiral=member.admiral if unit.name in rolled else min(unit.admiral, member.admiral)
                )
            unit, fact = as_she_was_left(game, unit, _repaired(state, repair))
            units.append(unit)
            facts.append(fact)
        else:
            left_out[unit.name] = member.side or game.sides[unit.side]
    if left_out:
        facts.append(LeftOut(units=list(left_out)))
    if game.units and not facts:
        facts.append(NoneCarriedOver())
    facts += [
        AdmiralLeft(unit=each.name, admiral=each.admiral)
        for each in campaign.members.values()
        if each.admiral is not None
    ]
    facts += [_repaired(each.state, repair) for each in absent.values() if each.state]
    if lost := {each.name: each.side for each in absent.values() if not each.state}:
        facts.append(LostEarlier(units=list(lost)))
    sides = {name: side for name, side in (left_out | lost).items() if side}
    names, winners = zip(*campaign.battles, strict=True)
    facts.append(CampaignSoFar(number=len(names) + 1, battles=list(names), winners=list(winners), lost=sides))
    after = with_starting_speeds(game._replace(units=tuple(units)), game)
    within_limits = (with_maximum(game.rules, unit, unit.full_speed) for unit in after.units)
    return Opening(after._replace(units=tuple(within_limits)), tuple(facts))


def _repaired(state: Resting, repair: int) -> Resting:
    """Return a ship's state with that percentage of her lost hull restored."""
    changes: dict[str, Any] = {"hull": state.hull + max(0, state.of - state.hull) * repair // 100}
    return Resting(**state.figures | changes)
