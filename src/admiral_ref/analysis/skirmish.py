"""An invented battle between two navies, with fleets as nearly equal as their ships allow."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import reduce
from itertools import product
from math import dist, inf
from operator import or_
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from admiral_ref.analysis.fleet_pool import ANY_SHAPES, SHAPES, FleetPool, Shape, has_between, preferring, sort_of
from admiral_ref.analysis.skirmish_table import lay_out
from admiral_ref.files.definitions.catalogue import Catalogue, Ship, bundled_catalogue
from admiral_ref.files.definitions.library import Library
from admiral_ref.messages.skirmish import (
    AmbiguousNavy,
    NoFleets,
    NoFleetsAtAll,
    NoFleetsJustThere,
    NoWarships,
    UnknownNavy,
)
from admiral_ref.orders.names import words_of
from admiral_ref.orders.vocabulary import ITALIAN_SIDES
from admiral_ref.rules.combat.house_cards import require_own_cards, values_lacking
from admiral_ref.rules.model.points import exact_points, points_of
from admiral_ref.rules.modules.forts import FIXED
from admiral_ref.rules.turn.campaign import Campaign

if TYPE_CHECKING:
    from admiral_ref.json_shapes import SkirmishData

NAVIES = {"it": "Italy", "uk": "Britain", "de": "Germany", "fr": "France", "us": "United States", "jp": "Japan"}
_OTHER_NAMES = {"Britain": "gb|great britain|united kingdom|british", "United States": "usa", "France": "french"}
_TWINS = ("Alfa", "Bravo")  # the sides when a navy meets itself, which read alike in both languages
_NOT_WARSHIPS = ("AK", "CV")
_DEAREST = 10_000  # a user's card above this would make the sets of totals too large
_USUAL_SHIPS = 12
_SHAPES_TRIED, _FLEETS_DRAWN = 12, 120
# Fleets this alike end the search. Always taking the best would give much the same battle for every seed.
_ALIKE = 0.07

Fleet = list[Ship]
_Sides = Mapping[Hashable, str | None]  # by the words of each ship's name


class Skirmish(NamedTuple):
    navies: tuple[str, str]
    points: int
    seed: int
    sides: tuple[str, str]
    fleets: tuple[Fleet, Fleet]
    set_up: dict[str, Any]  # a scenario's keys, but for its texts


def navy_named(text: str) -> str:
    """Return the navy that a code or the start of a name stands for. Raise a refusal if it fits none, or several."""
    found = _navies_fitting(text)
    if not found:
        raise UnknownNavy(name=text, navies=list(NAVIES.values()), codes=list(NAVIES))
    if len(found) > 1:
        raise AmbiguousNavy(name=text, navies=found)
    return found[0]


def _navies_fitting(text: str) -> list[str]:
    typed = " ".join(words_of(text))
    if not typed or typed in NAVIES:
        return [NAVIES[typed]] if typed else []
    names = {
        navy: "|".join((navy, ITALIAN_SIDES[navy], _OTHER_NAMES.get(navy, ""))).lower() for navy in NAVIES.values()
    }
    return [navy for navy, known in names.items() if any(name.startswith(typed) for name in known.split("|"))]


def invent_skirmish(
    library: Library,
    navies: tuple[str, str],
    points: int,
    seed: int,
    owned: Sequence[Ship] | None = None,
    campaign: Campaign | None = None,
) -> Skirmish:
    """Draw two matched fleets of about so many points each, and lay out their table. Raise a refusal if none fit.

    They are drawn from any `owned` models alone, and from a campaign's survivors first.
    """
    chance, rules = Random(f"skirmish {seed}"), library.rules
    members = campaign.members if campaign else {}
    survivors = {words: each.side for words, each in members.items() if each.state}
    rosters = [
        _warships(library.catalogue, navy, owned, members.keys() - survivors.keys(), survivors) for navy in navies
    ]
    shapes = SHAPES if owned is None else ANY_SHAPES
    may_sail = [[ship for ship in roster if not values_lacking(rules, ship.card)] for roster in rosters]
    # Where too few have the owner's cards, draw from all, so that the refusal can name some that would do.
    for choice in [may_sail] if may_sail == rosters else [may_sail, rosters]:
        pools = [
            preferring(ships, first, *_points_range(points))
            if (first := [ship for ship in ships if words_of(ship.name) in survivors])
            else FleetPool(ships, shapes)
            for ships in _dealt(choice, navies, survivors, chance)
        ]
        if all(pool.shapes_worth(*_points_range(points)) for pool in pools):
            break
    else:
        raise _no_fleets_refusal(pools, points)
    fleets = _matched_fleets(pools, points, chance)
    require_own_cards(rules, (ship.card.as_printed(ship.name) for fleet in fleets for ship in fleet))
    sides = _TWINS if navies[0] == navies[1] else navies
    return Skirmish(navies, points, seed, sides, fleets, lay_out(sides, fleets, rules.largest_table, chance))


def skirmish_data(skirmish: Skirmish, file: str) -> "SkirmishData":
    """Return the JSON that describes a skirmish saved in `file`."""
    return {
        "file": file,
        "seed": skirmish.seed,
        "points": skirmish.points,
        "sides": [
            {
                "name": side,
                "navy": navy,
                "points": sum(points_of(ship.card) for ship in fleet),
                "units": [{"name": ship.name, "type": ship.kind, "points": points_of(ship.card)} for ship in fleet],
            }
            for side, navy, fleet in zip(skirmish.sides, skirmish.navies, skirmish.fleets, strict=True)
        ],
    }


def _points_range(points: int) -> tuple[int, int]:
    """Return the least and the most points that a fleet may have, which is 5% either way."""
    return points - points // 20, points + points // 20


def _dealt(rosters: list[Fleet], navies: tuple[str, str], survivors: _Sides, chance: Random) -> list[Fleet]:
    """Return each side's warships, shuffled. A navy that meets itself is split, and a survivor keeps her side."""
    for roster in rosters:
        chance.shuffle(roster)
    if navies[0] == navies[1]:
        # Dealt in order of worth, so the halves are alike, and the totals that they can make are the same for any seed.
        ranked = sorted(rosters[0], key=lambda ship: (sort_of(ship), -points_of(ship.card)))
        kept = [[ship for ship in ranked if survivors.get(words_of(ship.name)) == side] for side in _TWINS]
        free = [ship for ship in ranked if ship not in kept[0] + kept[1]]
        rosters = [chance.sample(half, len(half)) for half in (kept[0] + free[::2], kept[1] + free[1::2])]
    return rosters


def _warships(
    catalogue: Catalogue, navy: str, owned: Sequence[Ship] | None, lost: Collection[Hashable], survivors: _Sides
) -> list[Ship]:
    """List a navy's warships that are not lost: those `owned`, or else ours and any survivors. Refuse if none is."""
    if owned is None:
        ours = [words for words, ship in bundled_catalogue().ships.items() if ship.navy == navy]
        others = [ship for words, ship in catalogue.ships.items() if words in survivors and words not in ours]
    else:
        ours, others = [], list(owned)
    ours += [words_of(ship.name) for ship in others if _navies_fitting(ship.navy) == [navy]]
    found = [
        ship
        for words in sorted(ours)
        if (ship := catalogue.ships.get(words))
        and words not in lost
        and ship.kind not in _NOT_WARSHIPS
        and (ship.card.die or ship.card.torpedo)
        and ship.card.speed
        and not FIXED.of(ship.card)
        and 0 < points_of(ship.card) <= _DEAREST
    ]
    if not found and (lost or owned is not None):
        raise NoWarships(navy=navy)
    return found


def _no_fleets_refusal(pools: Sequence[FleetPool], points: int) -> NoFleets | NoFleetsAtAll:
    """Return the refusal for points that the pools cannot meet, with the totals that they could."""
    totals = [reduce(or_, pool.totals.values(), 0) for pool in pools]
    tried = range(1, min(each.bit_length() for each in totals) * 20 // 19 + 1)

    def first_possible(numbers: Sequence[int]) -> int | None:
        return next((n for n in numbers if all(has_between(each, *_points_range(n)) for each in totals)), None)

    least, most = first_possible(tried), first_possible(tried[::-1])
    if least is None or most is None:
        return NoFleetsAtAll()
    if not least < points < most:
        return NoFleets(points=points, least=least, most=most)
    below, above = first_possible(range(points, least, -1)) or least, first_possible(range(points, most)) or most
    return NoFleetsJustThere(points=points, least=least, most=most, below=below, above=above)


def _matched_fleets(pools: Sequence[FleetPool], points: int, chance: Random) -> tuple[Fleet, Fleet]:
    """Draw a fleet from each pool, as alike as can be found ship for ship, since the formula then errs least."""
    low, high = _points_range(points)
    oddness = {shape: _oddness(shape) + chance.random() for shape in pools[0].totals | pools[1].totals}

    def mismatch(shapes: tuple[Shape, ...]) -> float:
        return 2 * dist(shapes[0], shapes[1]) + (oddness[shapes[0]] + oddness[shapes[1]]) / 2

    ranked = sorted(product(*(pool.shapes_worth(low, high) for pool in pools)), key=mismatch)
    best: tuple[float, Fleet, Fleet] = inf, [], []
    for shapes in ranked[:_SHAPES_TRIED]:
        size = max(map(sum, shapes))
        ours, theirs = (
            [(_profile(fleet, size), fleet) for fleet in pool.draw(shape, low, high, _FLEETS_DRAWN, chance)]
            for pool, shape in zip(pools, shapes, strict=True)
        )
        one, other = min(product(ours, theirs), key=lambda pair: dist(pair[0][0], pair[1][0]))
        unlike = dist(one[0], other[0]) / points + 0.02 * (mismatch(shapes) - mismatch(ranked[0]))
        if unlike < best[0]:
            best = unlike, one[1], other[1]
        if best[0] <= _ALIKE:
            break
    return best[1], best[2]


def _oddness(shape: Shape) -> float:
    """Score how unusual a shape is. It is 0 for up to a dozen ships, with one to three escorts for each heavy ship."""
    craft, escorts, heavy = shape
    too_few = max(0, max(heavy, 2) - escorts) if heavy else 0
    too_many = max(0, escorts - max(3 * heavy, 4))
    return 0.5 * too_few + too_many + craft + 2 * max(0, sum(shape) - _USUAL_SHIPS)


def _profile(fleet: Fleet, size: int) -> list[float]:
    """List figures, in points, that are close for two fleets that are alike. The total counts the most."""
    worths = [exact_points(ship.card) for ship in fleet]
    cards = list(zip(worths, (ship.card for ship in fleet), strict=True))
    return [
        3 * sum(worths),
        *(worth / 2 for worth in worths),
        *[0] * (size - len(fleet)),
        sum(worth * card.die for worth, card in cards) / 8,
        sum(worth * card.armour for worth, card in cards) / 10,
        sum(worth * card.speed for worth, card in cards) / 40,
        sum(card.hull for _, card in cards) / 2,
    ]
