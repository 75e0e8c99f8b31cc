"""Whom a unit can hit. It asks the functions that `fire` asks, so the two cannot disagree."""

from collections.abc import Iterator
from typing import NamedTuple

from admiral_ref.rules.attacks import Sighting, aim_at, ready_weapons, sight_target
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.gunnery import Aim, bands_of
from admiral_ref.rules.plane import distance
from admiral_ref.rules.state import Game, Unit


class Prospect(NamedTuple):
    target: Unit
    seen: Sighting | None  # None where the tape must say
    aims: dict[str, Aim]  # by weapon, for the attacks that she may make now


def prospect(game: Game, attacker: Unit, target: Unit, weapons: list[str]) -> Prospect:
    if attacker.at is None or target.at is None:
        return Prospect(target, None, {})
    seen, aims = sight_target(game, attacker, target), {}
    for weapon in weapons:
        try:
            aims[weapon] = aim_at(game.rules, attacker, target, weapon, seen)
        except Refusal:
            continue
    return Prospect(target, seen, aims)


def prospects(game: Game, attacker: Unit) -> list[Prospect]:
    weapons = ready_weapons(game.rules, attacker)
    return [prospect(game, attacker, target, weapons) for target in game.in_action(1 - attacker.side)]


def within_reach(game: Game, attacker: Unit) -> Iterator[Prospect]:
    """Those that she can attack now, nearest first. It is lazy, as lines of sight are the dear part."""
    rules, at = game.rules, attacker.at
    weapons = ready_weapons(rules, attacker)
    if at is None or not weapons:
        return
    reach = max([rules.torpedo_range, *(band.edge for band in bands_of(rules, attacker.card))]) + rules.tolerance
    ranged = [(distance(at, each.at), each) for each in game.in_action(1 - attacker.side) if each.at]
    for apart, target in sorted(ranged, key=lambda pair: pair[0]):
        if apart <= reach and (found := prospect(game, attacker, target, weapons)).aims:
            yield found
