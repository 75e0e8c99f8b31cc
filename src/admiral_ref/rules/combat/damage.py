"""What damage does to a unit. All of it, from a shot, a fire, a grounding or the referee, enters by `inflict`."""

from typing import NamedTuple

from admiral_ref.rules.combat.effects import RUNNING_FIGURES, with_effect_begun, with_loss, worked_out
from admiral_ref.rules.facts import combat as facts
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.formulas import AdmiralLost
from admiral_ref.rules.facts.words import AFLOAT, HEAVY, LIGHT, SINKING, WRECK, Severity
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.ruleset import Critical, DamageStep
from admiral_ref.rules.model.state import Game, Loss, Unit
from admiral_ref.rules.movement.speeds import at_speed


class Damage(NamedTuple):
    hull: int | None  # None: it costs none, and nothing is said of her hull
    slows: bool = False  # she loses knots, as from a torpedo
    critical: Critical | None = None  # its lasting effects
    hit: Severity | None = None  # what she counts it as
    before_a_critical: bool = False  # whose dice are thrown before those of any damage step


def inflict(draft: Draft, unit: Unit, damage: Damage) -> Unit:
    """Apply the damage to the unit in the draft, say it, and return her as it leaves her."""
    if damage.slows:
        unit = _slow_by_torpedo(draft, unit)
    if damage.critical:
        unit = _apply_lasting_effects(draft, unit, damage.critical)
    if damage.hull is None:
        return draft.put(unit)
    left = max(0, unit.hull - damage.hull)
    draft.say(facts.HullLost(unit=unit.name, amount=damage.hull, lost=unit.hull - left, hull=left, of=unit.card.hull))
    tally = unit.tally
    if damage.hit == LIGHT:
        tally = tally._replace(light_hits=tally.light_hits + 1)
    elif damage.hit == HEAVY:
        tally = tally._replace(heavy_hits=tally.heavy_hits + 1)
    unit = unit._replace(hull=left, tally=tally)
    if not left:
        return wreck(draft, unit)
    return take_damage_steps(draft, draft.put(unit), damage.hull, with_dice=not damage.before_a_critical)


def _apply_effects(draft: Draft, unit: Unit, effects: Critical, damage: int) -> Unit:
    """Apply a critical's or a damage step's effects after a hit of that damage, and return the unit."""
    if (worked := worked_out(draft, unit, effects)) is None:
        return draft.put(unit)
    effects = worked
    return inflict(draft, unit, Damage(critical_damage(effects, damage, unit.hull) or None, critical=effects))


def suffer_critical(draft: Draft, unit: Unit, critical: Critical, damage: int) -> Unit:
    """Apply a critical after a hit of that damage, unless the unit is spared it, and return her."""
    if said := spared_from(draft.game, unit, critical):
        draft.say(said)
        return unit
    return _apply_effects(draft, unit, critical, damage)


def spared_from(game: Game, unit: Unit, critical: Critical) -> Fact | None:
    """Return the fact to say if that critical does nothing to the unit, and otherwise None."""
    return next(
        filter(None, (module.immunity_to(unit, critical) for module in game.modules_with(Module.immunity_to))), None
    )


def critical_damage(critical: Critical, damage: int, hull: int) -> int:
    """Return the hull that a critical takes at once, after a hit of this damage on a unit with this hull."""
    return hull if critical.wreck else critical.lose_hull + critical.repeat_damage * damage


def steps_due(game: Game, unit: Unit) -> list[DamageStep]:
    """List the damage steps whose conditions the unit meets, and that she has not yet taken."""
    rules, tally = game.rules, unit.tally

    def is_met(step: DamageStep) -> bool:
        if step.when:
            return bool(step.when.result(rules.ship_figures.of(unit, step.when.names, game.sides)))
        return step.is_met(tally.light_hits, tally.heavy_hits, unit.hull / unit.card.hull)

    return [step for step in rules.damage_steps if step.effects.name not in tally.steps_taken and is_met(step)]


def with_starting_damage(game: Game, unit: Unit) -> Unit:
    """Return the unit with any damage that she starts with noted, so that it neither costs nor scores again.

    A damage step that lasts for good is still in force, though nobody throws for its ceiling.
    """
    if unit.hull >= unit.card.hull:
        return unit._replace(starting_hull=None)
    for effects in (step.effects for step in steps_due(game, unit)):
        unit = unit.with_tally(steps_taken=(*unit.tally.steps_taken, effects.name))
        if not (effects.does("timer") or effects.does("ends")):
            draft = Draft(game, DiceSource(roll=False))
            running = worked_out(draft, unit, effects, only=RUNNING_FIGURES) or effects
            unit = with_effect_begun(draft, unit, running)
    return unit._replace(starting_hull=unit.hull)


def take_damage_steps(draft: Draft, unit: Unit, damage: int = 0, *, with_dice: bool = True) -> Unit:
    """Apply each damage step that is due after a hit of that damage, and return the unit.

    Without `with_dice`, stop at the first that would throw any.
    """
    while draft.rules.damage_steps and unit.status == AFLOAT and (due := steps_due(draft.game, unit)):
        effects = due[0].effects
        if not with_dice and any(formula.dice for step in due for _, formula in step.effects.formulas):
            break
        draft.say(facts.DamageStepTaken(unit=unit.name, step=effects.name, provenance=effects.provenance))
        unit = _apply_effects(
            draft, unit.with_tally(steps_taken=(*unit.tally.steps_taken, effects.name)), effects, damage
        )
    return unit


def wreck(draft: Draft, unit: Unit) -> Unit:
    """Make the unit a sinking wreck in the draft, or whatever a module makes her instead, and return her."""
    for module in draft.game.modules_with(Module.instead_of_a_wreck):
        if gone := module.instead_of_a_wreck(draft, unit):
            return draft.put(gone)
    category = unit.card.category
    formula = draft.rules.formulas.get(SINKING)
    phases = max(1, draft.work_for(formula, unit, 1)) if formula else draft.rules.sinking[category]
    draft.say(facts.Wrecked(unit=unit.name, phases=phases))
    draft.credit(SINKING if formula else f"sinking.{category}")
    return draft.put(at_speed(unit, 0)._replace(hull=0, status=WRECK, timers=((SINKING, phases),), markers=()))


def _slow_by_torpedo(draft: Draft, unit: Unit) -> Unit:
    """Say the knots that a torpedo costs the unit, and return her without them."""
    rules = draft.rules
    if rules.torpedo_slows != "maximum":
        knots = max(0, abs(unit.speed) - rules.torpedo_knots)
        unit = at_speed(unit, knots if unit.speed > 0 else -knots)
    if rules.torpedo_slows != "speed":
        unit = with_loss(rules, unit, rules.torpedo_knots)
    draft.say(facts.Torpedoed(unit=unit.name, knots=rules.torpedo_knots, speed=unit.speed, max_speed=unit.max_speed))
    draft.credit("torpedo_knots", "torpedo_slows")
    return unit


def _apply_lasting_effects(draft: Draft, unit: Unit, critical: Critical) -> Unit:
    """Say what a critical starts, and its losses of all but hull, and return the unit with them."""
    unit = with_effect_begun(draft, unit, critical)
    if critical.lose_admiral:
        unit = unit._replace(admiral=max(0, unit.admiral - critical.lose_admiral))
        draft.say(AdmiralLost(unit=unit.name, admiral=unit.admiral))
    if critical.temporary:
        # One that does not stack takes nothing more when it strikes again.
        if sum(each.effect == critical.name for each in unit.tally.losses) >= unit.has(critical.name):
            return unit
        loss = Loss(critical.name, critical.lose_speed, critical.lose_coefficient)
        unit = unit.with_tally(losses=(*unit.tally.losses, loss))
    unit = with_loss(draft.rules, unit, critical.lose_speed, critical.lose_coefficient)
    if critical.lose_coefficient:
        draft.say(facts.CoefficientLost(unit=unit.name, coefficient=unit.coefficient))
    if critical.lose_speed:
        draft.say(facts.SpeedLost(unit=unit.name, speed=unit.speed, max_speed=unit.max_speed))
    return unit
