"""Whether an attack may be made, and making it. `targets`, `los`, `odds` and the captain ask here too."""

from collections.abc import Iterator

from admiral_ref.rules.combat.damage import Damage, inflict
from admiral_ref.rules.combat.doubts import close_calls, tape_warnings
from admiral_ref.rules.combat.effects import with_timer
from admiral_ref.rules.combat.gunnery import SALVOS, aim_in_game, module_refusal, salvos_left, weapon_refusal
from admiral_ref.rules.combat.results import Aim
from admiral_ref.rules.combat.shot import ShotGeometry, shoot
from admiral_ref.rules.combat.sighting import WITHIN_REACH, Sighting, sight_target
from admiral_ref.rules.facts import combat as facts
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.formulas import LacksCardValues, MayNotFire, QuarterNeeded, SalvosLeft, Unworkable
from admiral_ref.rules.facts.words import GUNS, SpentOn
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.further_dice import FurtherDice
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.state import Game, Unit, require_in_action
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.orders import Attack, Tape


def spent_refusal(game: Game, attacker: Unit, spending: SpentOn) -> Refusal | None:
    """Return the refusal if the attacker has already spent the attack that this weapon or step takes, or else None."""
    if not attacker.fired:
        return None
    beside = {name for name, weapon in game.weapons.items() if weapon.beside_her_attack}
    if spending in attacker.fired or (spending not in beside and not beside.issuperset(attacker.fired)):
        return facts.AlreadyAttacked(unit=attacker.name)
    return None


def ready_weapons(game: Game, unit: Unit) -> list[Weapon]:
    """List the weapons that the unit carries and may use now, given a target."""
    return [
        each
        for each in game.weapons.values()
        if each.faces_on(unit.card)
        and not weapon_refusal(game.rules, unit, each)
        and not spent_refusal(game, unit, each.name)
        and not (game.switched_on and module_refusal(game, unit, None, each))
    ]


def attack_refusals(game: Game, attacker: Unit, target: Unit, weapon: Weapon, tape: Tape) -> Iterator[Refusal]:
    """Yield what forbids the attack wherever the two units lie. What not even `force` allows is raised instead."""
    if game.switched_on and (refusal := module_refusal(game, attacker, target, weapon)):
        yield refusal
    if target.name == attacker.name:
        raise facts.FriendlyTarget(unit=attacker.name, target=target.name)
    if target.side == attacker.side:
        yield facts.FriendlyTarget(unit=attacker.name, target=target.name)
    require_in_action(target)
    yield from filter(None, (spent_refusal(game, attacker, weapon.name), weapon_refusal(game.rules, attacker, weapon)))
    if tape.blocked and weapon.needs_sight:
        yield facts.SeenBlocked(unit=attacker.name, target=target.name)


def aim_at(game: Game, attacker: Unit, target: Unit, weapon: Weapon, seen: Sighting, mod: int = 0) -> Aim:
    """Return the shot's aim, or raise a refusal if its range, arc or line of sight forbids it."""
    try:
        aim = aim_in_game(
            game, attacker, target, weapon, seen.range, seen.end_on, mod, raking=seen.raking, quarter=seen.quarter
        )
    except facts.OutsideArc:
        if seen.bearing is None:
            raise
        half = game.rules.side_arc / 2
        a, b, c, d = 90 - half, 90 + half, 270 - half, 270 + half
        raise facts.BearsOutsideArc(
            unit=attacker.name, target=target.name, bearing=seen.bearing, a=a, b=b, c=c, d=d
        ) from None
    if (weapon.needs_sight or aim.by_sight) and seen.sight.blocker is not None:
        raise seen.sight.refusal(attacker, target)
    return aim


def attack(draft: Draft, attacker: Unit, step: Attack) -> Attack:
    """Make the attack, and return the step with the dice that it used."""
    if not (step.then or draft.rules.throws_further_dice):
        return _attack(draft, attacker, step)
    of_the_line, draft.further = draft.further, FurtherDice(step.then)
    try:
        return replace(_attack(draft, attacker, step), then=draft.further_dice_used())
    finally:
        draft.further = of_the_line


def _attack(draft: Draft, attacker: Unit, step: Attack) -> Attack:
    """Rule an attack on the draft, spend it and start the reload, or refuse it. Return the step with its dice."""
    target, weapon = draft.game.unit(step.target), draft.game.weapons[step.weapon]
    for refusal in attack_refusals(draft.game, attacker, target, weapon, step.tape):
        draft.forbid(refusal)
    if step.damage is not None:
        draft.say(facts.ShotByHand(attacker=attacker.name, target=target.name, weapon=weapon.name, damage=step.damage))
        inflict(draft, target, Damage(step.damage, slows=weapon.slows and step.damage > 0))
    else:
        step = _aim_and_shoot(draft, attacker, target, weapon, step)

    attacker = _with_attack_spent(draft, attacker, weapon.name)
    after_firing(draft, attacker, target.name, weapon, step.roll if step.damage is None else None)
    return step


def after_firing(draft: Draft, attacker: Unit, target: str, weapon: Weapon, roll: int | None) -> None:
    """Put the attacker in the draft with her shot on record and her reload begun, and tell the modules."""
    if weapon.modified_as == GUNS:
        attacker = _record_gunfire(draft, attacker, target, weapon)
    draft.put(start_reload(draft, attacker, weapon))
    for module in draft.game.modules_with(Module.after_attack):
        module.after_attack(draft, weapon, roll)


def start_reload(draft: Draft, unit: Unit, weapon: Weapon) -> Unit:
    """Use one of the weapon's salvos and start its reload timer, if it has either, and return the unit with them."""
    if weapon.salvos:
        unit = unit.after_using(SALVOS)
        draft.say(SalvosLeft(left=salvos_left(draft.rules, unit, weapon) or 0))
    phases = draft.work_for(weapon.reload_formula, unit, 0) if weapon.reload_formula else weapon.reload_phases
    if weapon.reload_timer and phases:
        unit = with_timer(draft, unit, weapon.reload_timer, phases)
        draft.credit(*weapon.reload_settings)
    return unit


def _record_gunfire(draft: Draft, attacker: Unit, name: str, weapon: Weapon) -> Unit:
    """Note in the draft that the named target was fired at, and return the attacker with her own note of it."""
    turn, target = draft.game.turn_of_a_step, draft.game.unit(name)
    earlier = target.tally.times_fired_at if target.tally.fired_at_in == turn else 0
    draft.put(target.with_tally(fired_at_in=turn, times_fired_at=earlier + 1))
    aimed_at = attacker.tally.aimed_at
    if weapon.name == GUNS:
        aimed_at = (*(each for each in aimed_at if each[1] >= turn - 1), (name, turn))
    return attacker.with_tally(fired_in=turn, aimed_at=aimed_at)


def spend_attack(draft: Draft) -> None:
    """Spend the active unit's attack on a module's step that takes its place, or refuse if it is spent."""
    if refusal := spent_refusal(draft.game, draft.active, "step"):
        draft.forbid(refusal)
    draft.put(_with_attack_spent(draft, draft.active, "step"))
    draft.activation = draft.activation._replace(under_way=True)


def _with_attack_spent(draft: Draft, unit: Unit, spending: SpentOn) -> Unit:
    """Return the unit with that attack spent. One forced before the initiative is the last turn's, and costs none."""
    return unit._replace(fired=(*unit.fired, spending) if draft.game.under_way else ())


def _aim_and_shoot(draft: Draft, attacker: Unit, target: Unit, weapon: Weapon, step: Attack) -> Attack:
    """Sight the target, rule the shot and say any doubts, or refuse it. Return the step with the dice that it used."""
    game, mod = draft.game, step.tape.mod
    unranged = weapon.from_above and step.tape.range is None and not (attacker.at and target.at)
    if unranged and weapon.formulas and weapon.formulas.range_limits:
        raise facts.RangeNeeded(unit=attacker.name, target=target.name)
    seen = WITHIN_REACH if unranged else sight_target(game, attacker, target, step.tape)
    calls = [] if draft.brief else close_calls(game, attacker, target, weapon, seen, step.tape, forced=draft.forced)
    warnings = tape_warnings(game, attacker, target, step.tape)
    try:
        aim = aim_at(game, attacker, target, weapon, seen, mod)
    except (QuarterNeeded, Unworkable, LacksCardValues):
        raise
    except Refusal as refusal:
        if refusal.code != "not_able" or isinstance(refusal, MayNotFire):  # the others have been overruled already
            draft.forbid(refusal.with_notes(*calls, *warnings))
        shot = (attacker, target, weapon, seen.range, seen.end_on, mod)
        aim = aim_in_game(game, *shot, forced=True, raking=seen.raking, quarter=seen.quarter)
    geometry = ShotGeometry(seen.range, seen.end_on, seen.bearing, seen.assumed)
    if weapon.from_above:
        geometry = ShotGeometry(None if unranged else seen.range, False)
    roll, crit = shoot(draft, attacker, target, aim, geometry, step.roll, step.crit)
    draft.say(*calls, *warnings)
    return replace(step, roll=roll, crit=crit)
