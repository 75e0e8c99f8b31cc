"""The exact distribution of shots to a wreck, against icepool."""

from admiral_ref.analysis.lookup import TypedShip, look_up
from admiral_ref.analysis.odds import wreck_chances
from admiral_ref.files.definitions.library import Library
from admiral_ref.rules.facts.words import GUNS
from admiral_ref.rules.model.state import Sources
from benchmarks import icepool_peer
from benchmarks.measuring import Figure, seconds

DUELS = (("Zara", "Ajax", 64), ("Bismarck", "Hood", 100), ("Ajax", "Admiral Graf Spee", 40), ("Zara", "Warspite", 50))
TURNS = 30


def duels():
    library = Library(Sources())
    return [look_up(library, TypedShip(attacker), TypedShip(target), GUNS, cm) for attacker, target, cm in DUELS]


def ours(lookup):
    return wreck_chances(lookup.game.rules, [lookup.aim(lookup.range)], lookup.target, TURNS)


def theirs(lookup):
    aim = lookup.aim(lookup.range)
    shot = icepool_peer.house_shot(aim.base, aim.faces, aim.bonus, aim.armour)
    return icepool_peer.wreck_chances(shot, lookup.target.hull, TURNS)


def measure(folder):
    for (attacker, target, _), lookup in zip(DUELS, duels(), strict=True):
        assert ours(lookup) == theirs(lookup)
        fast, slow = (min(seconds(way, lookup) for _ in range(5)) for way in (ours, theirs))
        detail = f"{1000 * slow:.1f} ms against {1000 * fast:.2f} ms"
        yield Figure(f"icepool / ours, {attacker} at {target}", slow / fast, detail, at_least=50)
