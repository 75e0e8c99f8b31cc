"""What a ship is about: a range to hold from one enemy, a convoy to screen, or an edge to leave by."""

from typing import NamedTuple

from admiral_ref.analysis.captain.errands import Errand, errand_of
from admiral_ref.analysis.captain.estimates import Gun
from admiral_ref.analysis.captain.outlook import Foe, Outlook, where
from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.state import Unit

_SHY = 1.25  # the caution from which she would rather keep away than trade evenly
_SCREEN_CM = 18.0


class Purpose(NamedTuple):
    focus: Foe
    station: float  # her range from the focus
    closing: bool  # or else she keeps away
    errand: Errand | None = None
    ward: Unit | None = None
    post: complex = 0j  # between her ward and the enemy

    @property
    def is_running(self) -> bool:
        return self.errand is not None and self.errand.go_now

    @property
    def way_out(self) -> Edge | None:
        """An edge that she need not keep clear of, as it scores to cross it."""
        return self.errand.edge if self.errand and self.errand.go_now and self.errand.gain > 0 else None


def purpose_of(outlook: Outlook) -> Purpose:
    focus, station, closing = _best_range(outlook)
    purpose = Purpose(focus, station, closing, errand_of(outlook) if outlook.is_mobile else None)
    if not purpose.is_running and (ward := _ward(outlook)):
        at = where(ward)
        threat = min((where(each) - at for each in outlook.enemies), key=abs)
        return purpose._replace(ward=ward, post=at + threat * min(0.5, _SCREEN_CM / (abs(threat) or 1)))
    return purpose


def _best_range(outlook: Outlook) -> tuple[Foe, float, bool]:
    """The enemy to work on, and the range at which the exchange with her is most in our favour."""
    rules, unit, weights = outlook.rules, outlook.unit, outlook.weights
    # Secondary guns are no reason to close.
    guns = [each for each in outlook.guns if each.weapon.name in rules.weapons or each.weapon.from_above] or [
        Gun(rules, unit, each) for each in rules.weapons.values() if each.faces_on(unit.card) and not each.reload_phases
    ]
    herself, is_wary = outlook.as_a_target, outlook.level.fine_courses or outlook.caution >= _SHY
    best: tuple[float, float, Foe] | None = None
    for foe in outlook.foes if outlook.level.fine_courses else [_likeliest(outlook, guns)]:
        theirs = [outlook.values(each, herself) for each in foe.guns if is_wary]
        apart, wary = outlook.range_to(foe.at), weights.danger * outlook.caution * (1 + foe.share) / 2
        for gun in guns:
            edges, gains, _ = outlook.values(gun, foe.target)
            for edge, gain in zip(edges, gains, strict=False):
                net = gain - weights.pull * abs(apart - edge) / 2
                if gain > 0 and (best is None or net > best[0]):
                    station = weights.station * edge
                    net -= wary * max([each.at(station) for each in theirs], default=0.0)
                    best = (net, station, foe) if best is None or net > best[0] else best
    if best and (best[0] > 0 or outlook.caution < _SHY):
        return best[2], best[1], True
    nearest = outlook.foes[0]
    if not best and unit.card.torpedo:
        # Her tubes will soon be ready.
        return nearest, 3 * outlook.rules.torpedo_range, False
    reach = max([each.reach for each in nearest.guns], default=0.0)
    return nearest, max(outlook.range_to(nearest.at), reach + 2 * nearest.move), False


def _likeliest(outlook: Outlook, guns: list[Gun]) -> Foe:
    """By a glance at what her hull is worth, and how far off she is."""
    if len(outlook.foes) == 1 or not guns:
        return outlook.foes[0]
    reach = max([each.reach for each in guns])

    def lure(foe: Foe) -> float:
        stake = foe.target.stake
        return stake.whole / (stake.hull + 5) / (foe.unit.card.armour + 6) / (reach + outlook.range_to(foe.at))

    return max(outlook.foes, key=lure)


def _ward(outlook: Outlook) -> Unit | None:
    """The nearest friend who must reach an edge, and can hardly defend herself."""
    stakes = outlook.stakes
    if not stakes.prizes or not (own := stakes.firepower(outlook.unit)):
        return None
    wards = (each for each in outlook.friends if stakes.prizes[each.name].exits and stakes.firepower(each) < own / 3)
    return min(wards, key=lambda each: outlook.range_to(where(each)), default=None)
