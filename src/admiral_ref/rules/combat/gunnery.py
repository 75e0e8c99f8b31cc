"""Taking aim, with any weapon: reach, arcs and modifiers. Games, look-ups, batches and odds all use it."""

from collections.abc import Callable
from typing import Any

from admiral_ref.rules.combat.results import Aim, shot_ways
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import GunsSilenced, OutsideArc
from admiral_ref.rules.facts.formulas import (
    GunsDisabled,
    MayNotFire,
    NoSalvosLeft,
    QuarterNeeded,
    TooManyCases,
    TorpedoesDisabled,
)
from admiral_ref.rules.facts.words import TORPEDO, Quarter
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model import plane
from admiral_ref.rules.model.modifiers import Countdowns, Situation
from admiral_ref.rules.model.ruleset import Band, Ruleset
from admiral_ref.rules.model.state import Card, Game, Unit
from admiral_ref.rules.model.weapons import Weapon

_RANGE_DECIMALS = 6  # to which a modifier's condition sees a range
_ESTIMATED_EVERY_CM = 10  # where a formula does sums with the range
_LOOK_UP = Situation()
SALVOS = "salvos"
Traits = tuple[int, float, int, Countdowns]


def weapon_refusal(rules: Ruleset, unit: Unit, weapon: Weapon) -> Refusal | None:
    """Return why the weapon cannot fire now, or None if it can. Raise the refusal instead if the unit lacks it."""
    if not weapon.faces_on(unit.card):
        raise weapon.lacking(unit=unit.name)
    if weapon.salvos and not salvos_left(rules, unit, weapon):
        return NoSalvosLeft(unit=unit.name)
    if not (unit.timers or unit.tally.lasting):
        return None
    for critical, _, phases in rules.effects_on(unit):
        if critical.no_guns and weapon.silenced_by_criticals:
            figures: dict[str, Any] = {"unit": unit.name, "critical": critical.name}
            return GunsSilenced(**figures, phases=phases) if phases else GunsDisabled(**figures)
        if critical.no_torpedoes and weapon.name == TORPEDO:
            return TorpedoesDisabled(unit=unit.name, critical=critical.name)
    phases = unit.timer(weapon.reload_timer) if weapon.reload_timer else 0
    return weapon.not_ready(unit=unit.name, phases=phases) if phases else None


def salvos_left(rules: Ruleset, unit: Unit, weapon: Weapon) -> int | None:
    """Return how many more attacks the unit may make with that weapon in this game, or None if there is no limit."""
    if weapon.salvos is None:
        return None
    return unit.left(SALVOS, weapon.salvos.result(rules.ship_figures.of(unit, weapon.salvos.names, ())))


def band_at(rules: Ruleset, bands: tuple[Band, ...], distance: float) -> Band | None:
    """Return the first band that reaches that far, or None if the distance is beyond them all."""
    for band in bands:
        if distance <= band.edge + rules.tolerance:
            return band
    return None


def band_and_mask(
    rules: Ruleset,
    attacker: Unit,
    target: Unit,
    weapon: Weapon,
    distance: float,
    end_on: bool,
    situation: Situation,
    forced: bool = False,
) -> tuple[Band | None, int]:
    """Return a shot's band, and a bit for each modifier that it allows, whatever state the two ships are in.

    Refuse a shot that is out of range or arc, unless it is forced. Beyond the last band it then counts as in it.
    """
    card = attacker.card
    bands = weapon.bands_on(card)
    band = band_at(rules, bands, distance)
    if forced:
        band = band or (bands[-1] if bands else None)
    else:
        if band is None and distance > (reach := weapon.edges_on(card)[-1]) + rules.tolerance:
            raise weapon.too_far(unit=attacker.name, target=target.name, range=distance, reach=reach)
        if end_on and weapon.side_arcs_only:
            raise OutsideArc(unit=attacker.name, target=target.name)

    index = rules.modifier_index
    exact_range = round(distance, _RANGE_DECIMALS) if index.range_spans else 0.0
    mask = index.shot_mask(weapon.modified_as, weapon.faces_on(card), band.name if band else "", end_on, exact_range)
    if index.asks_the_situation:
        mask &= index.situation_mask(situation)
    return band, mask


def take_aim(
    rules: Ruleset,
    attacker: Unit,
    target: Unit,
    weapon: Weapon,
    distance: float,
    end_on: bool,
    mod: int = 0,
    *,
    forced: bool = False,
    situation: Situation = _LOOK_UP,
    quarter: Quarter | None = None,
    amend: Callable[[Aim], Aim] | None = None,
) -> Aim:
    """Return the shot's aim, with its band and modifiers, or raise a refusal if it is out of range or arc.

    `amend` adds what the modules have to say.
    """
    band, mask = band_and_mask(rules, attacker, target, weapon, distance, end_on, situation, forced)
    faces = weapon.faces_on(attacker.card)
    modifiers, bonus = rules.modifier_index.select(mask & pair_mask(rules, attacker, target), mod)
    misses = 0 if weapon.steps.hits else weapon.misses_up_to(target)
    aim = Aim(weapon, faces, weapon.strength_of(attacker), target.card.armour, band, modifiers, bonus, misses)
    if weapon.formulas is None:
        return amend(aim) if amend else aim
    figures = weapon.formulas.figures(attacker, target, faces, band.name if band else "", distance, end_on, situation)
    if end_on and weapon.formulas.asks_the_quarter:
        ahead, astern = (figures | {name: True} for name in ("ahead", "astern"))
        figures = astern if quarter == "stern" else ahead
        if not (quarter or _are_ruled_alike(rules, aim, ahead, astern)):
            raise QuarterNeeded(unit=attacker.name, target=target.name, weapon=weapon.name)
    aim = with_figures(aim, figures)
    aim = amend(aim) if amend else aim
    if (may_fire := weapon.steps.may_fire) and not forced and not may_fire.result(known := aim.named_figures()):
        raise MayNotFire(unit=attacker.name, target=target.name, formula=may_fire.key, parts=may_fire.shown(known))
    return aim


def with_figures(aim: Aim, figures: dict[str, Any]) -> Aim:
    """Return the aim with its modifiers' formulas worked out, and with the figures that its steps will need."""
    weapon, faces, base, armour, band, modifiers, _, misses, by_sight, _ = aim
    assert weapon.formulas
    if weapon.own_coefficient:
        figures["coefficient"] = base
    modifiers = weapon.formulas.worked_modifiers(modifiers, figures)
    of_steps = tuple(map(figures.__getitem__, weapon.formulas.step_names))
    bonus = sum([each.value for each in modifiers])
    return Aim(weapon, faces, base, armour, band, modifiers, bonus, misses, by_sight, of_steps)


def _are_ruled_alike(rules: Ruleset, aim: Aim, *cases: dict[str, Any]) -> bool:
    """Say whether a shot has the same modifiers and results, whatever its dice, with either set of figures."""

    def rulings(aim: Aim) -> object:
        may_fire = aim.weapon.steps.may_fire
        if may_fire and not may_fire.result(aim.named_figures()):
            return None
        return aim.modifiers, shot_ways(rules, aim)

    try:
        one, other = (rulings(with_figures(aim, figures)) for figures in cases)
    except TooManyCases:
        return False
    return one == other


def aim_in_game(
    game: Game,
    attacker: Unit,
    target: Unit,
    weapon: Weapon,
    distance: float,
    end_on: bool,
    mod: int = 0,
    *,
    forced: bool = False,
    raking: bool = False,
    quarter: Quarter | None = None,
) -> Aim:
    """Return the shot's aim as the game and its modules amend it, or raise a refusal. `raking` is the tape's word."""
    situation = situation_of(game, attacker, target, raking) if asks_the_situation(game.rules, weapon) else _LOOK_UP

    def amend(aim: Aim) -> Aim:
        """Return the aim as the modules amend it. Raise a module's refusal unless the shot is forced."""
        if not forced and (refusal := module_refusal(game, attacker, target, weapon, distance)):
            raise refusal
        for module in game.modules_with(Module.amended_aim):
            aim = module.amended_aim(game, attacker, target, aim, distance)
        return aim

    if game.switched_on:
        if not forced and (refusal := module_refusal(game, attacker, target, weapon)):
            raise refusal
        end_on = end_on and has_arcs(game, attacker)
    return take_aim(
        *(game.rules, attacker, target, weapon, distance, end_on, mod),
        forced=forced,
        situation=situation,
        quarter=quarter,
        amend=amend if game.switched_on else None,
    )


def asks_the_situation(rules: Ruleset, weapon: Weapon) -> bool:
    """Say whether some modifier or formula asks what neither ship shows by herself."""
    return rules.modifier_index.asks_the_situation or bool(weapon.formulas and weapon.formulas.asks_the_situation)


def module_refusal(
    game: Game, attacker: Unit, target: Unit | None, weapon: Weapon, cm: float | None = None
) -> Refusal | None:
    """Return the first refusal that a module has for the attack, or None. See `Module.attack_refusal`."""
    for module in game.modules_with(Module.attack_refusal):
        if refusal := module.attack_refusal(game, attacker, target, weapon, cm):
            return refusal
    return None


def range_limits(game: Game, attacker: Unit, target: Unit) -> list[float]:
    """List the ranges at which the modules' rulings change. If there are any, no attack reaches beyond the last."""
    modules = game.modules_with(Module.range_limits)
    return sorted(each for module in modules for each in module.range_limits(game, attacker, target)) if modules else []


def range_edges(game: Game, attacker: Unit, target: Unit, weapon: Weapon) -> list[float]:
    """List the far edge of each band, and each limit of a module or a formula, out to the attacker's reach."""
    edges, limits = weapon.edges_on(attacker.card), range_limits(game, attacker, target)
    reach = min(edges[-1], limits[-1]) if limits else edges[-1]
    of_formulas = filter(None, weapon.formulas.range_limits) if weapon.formulas else ()
    return sorted(each for each in {*edges, *limits, *of_formulas} if 0 < each <= reach)


def has_arcs(game: Game, unit: Unit) -> bool:
    """Say whether the unit has arcs of fire. If not, every bearing is in her side arcs."""
    return not any(module.fires_all_round(unit) for module in game.modules_with(Module.fires_all_round))


def outside_side_arcs(rules: Ruleset, relative: float) -> bool:
    return plane.off_the_beam(relative) > rules.side_arc / 2 + rules.tolerance


def situation_of(game: Game, attacker: Unit, target: Unit, raking: bool) -> Situation:
    """Return what modifiers may ask about this attack, such as who has turned and how often the target was fired at."""

    def turned_in_last_move(unit: Unit) -> bool:
        turn_of_last_move = game.turn if unit.acted else game.turn - 1
        return turn_of_last_move > 0 and unit.tally.turned_in == turn_of_last_move

    if attacker.at and target.at and not raking:
        on_one_point = plane.distance(attacker.at, target.at) <= game.rules.tolerance
        raking = on_one_point or outside_side_arcs(game.rules, plane.relative_bearing(target.at, attacker.at))
    return Situation(
        raking and has_arcs(game, target),
        (target.name, game.turn - 1) in attacker.tally.aimed_at,
        target.tally.times_fired_at if target.tally.fired_at_in == game.turn else 0,
        turned_in_last_move(attacker),
        turned_in_last_move(target),
        game.turn if "turn" in game.rules.formula_names else 1,
        game.sides,
    )


def changes_of_aim(rules: Ruleset, weapon: Weapon, card: Card) -> list[float]:
    """List the ranges just beyond which a band or a modifier may change the aim. The last is the weapon's reach."""
    edges = weapon.edges_on(card)
    spans = rules.modifier_index.range_spans
    changes = [
        each for low, high in spans for each in (low - (10**-_RANGE_DECIMALS if low % 1 or high % 1 else 1), high)
    ]
    for limit in weapon.formulas.range_limits if weapon.formulas else ():
        changes += range(0, int(edges[-1]), _ESTIMATED_EVERY_CM) if limit is None else [limit]
    return sorted({*edges, *(each for each in changes if 0 < each < edges[-1])})


def pair_mask(rules: Ruleset, attacker: Unit, target: Unit) -> int:
    """Return a bit for each modifier that the state of these two units allows, whatever the range and arc."""
    mask = rules.modifier_index.unit_mask
    return mask("attacker", attacker.speed, *traits_of(attacker)) & mask("target", target.speed, *traits_of(target))


def traits_of(unit: Unit) -> Traits:
    """Return all that a modifier can ask about the unit but her speed: category, share of hull, armour and states."""
    return (
        unit.card.category,
        unit.hull / unit.card.hull,
        unit.card.armour,
        unit.timers + unit.markers + unit.tally.lasting,
    )


def end_on_unless_told(rules: Ruleset, distance: float, told: bool | None) -> bool:
    """Say whether a target counts as end-on: as told, or else only at range zero."""
    return distance <= rules.tolerance if told is None else told
