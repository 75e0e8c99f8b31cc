"""Whether an attack may be made, and making it. `targets`, `los`, `odds` and the captain ask here too."""

from collections.abc import Iterator

from admiral_ref.rules.combat.damage import Damage, inflict, with_timer
from admiral_ref.rules.combat.doubts import close_calls, tape_warnings
from admiral_ref.rules.combat.gunnery import Aim, aim_in_game, weapon_refusal
from admiral_ref.rules.combat.shot import Lie, shoot
from admiral_ref.rules.combat.sighting import Sighting, sight_target
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import (
    AlreadyAttacked,
    BearsOutsideArc,
    FriendlyTarget,
    OutsideArc,
    SeenBlocked,
    ShotByHand,
)
from admiral_ref.rules.facts.words import SpentOn
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Game, Unit, require_in_action
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.orders import Attack, Tape


def spent_refusal(rules: Ruleset, attacker: Unit, spending: SpentOn) -> Refusal | None:
    if not attacker.fired:
        return None
    beside = {name for name, weapon in rules.weapons.items() if weapon.beside_her_attack}
    if spending in attacker.fired or (spending not in beside and not beside.issuperset(attacker.fired)):
        return AlreadyAttacked(unit=attacker.name)
    return None


def ready_weapons(rules: Ruleset, unit: Unit) -> list[Weapon]:
    return [
        each
        for each in rules.weapons.values()
        if each.faces_on(unit.card)
        and not weapon_refusal(rules, unit, each)
        and not spent_refusal(rules, unit, each.name)
    ]


def attack_refusals(rules: Ruleset, attacker: Unit, target: Unit, weapon: Weapon, tape: Tape) -> Iterator[Refusal]:
    """What forbids the attack wherever the two lie. What not even `force` allows is raised instead."""
    if target.name == attacker.name:
        raise FriendlyTarget(unit=attacker.name, target=target.name)
    if target.side == attacker.side:
        yield FriendlyTarget(unit=attacker.name, target=target.name)
    require_in_action(target)
    yield from filter(None, (spent_refusal(rules, attacker, weapon.name), weapon_refusal(rules, attacker, weapon)))
    if tape.blocked and weapon.needs_sight:
        yield SeenBlocked(unit=attacker.name, target=target.name)


def aim_at(game: Game, attacker: Unit, target: Unit, weapon: Weapon, seen: Sighting, mod: int = 0) -> Aim:
    """The shot, if range, arc and line of sight allow it."""
    try:
        aim = aim_in_game(game, attacker, target, weapon, seen.range, seen.end_on, mod)
    except OutsideArc:
        if seen.bearing is None:
            raise
        half = game.rules.side_arc / 2
        a, b, c, d = 90 - half, 90 + half, 270 - half, 270 + half
        raise BearsOutsideArc(
            unit=attacker.name, target=target.name, bearing=seen.bearing, a=a, b=b, c=c, d=d
        ) from None
    if weapon.needs_sight and seen.sight.blocker is not None:
        raise seen.sight.refusal(attacker, target)
    return aim


def attack(draft: Draft, attacker: Unit, step: Attack) -> Attack:
    """Make the attack, and return the step with the dice that it used."""
    target, weapon = draft.game.unit(step.target), draft.rules.weapons[step.weapon]
    for refusal in attack_refusals(draft.rules, attacker, target, weapon, step.tape):
        draft.forbid(refusal)
    if step.damage is not None:
        draft.say(ShotByHand(attacker=attacker.name, target=target.name, weapon=weapon.name, damage=step.damage))
        inflict(draft, target, Damage(step.damage, slows=weapon.slows and step.damage > 0))
    else:
        step = _shoot(draft, attacker, target, weapon, step)

    attacker = _having_spent(draft, attacker, weapon.name)
    if weapon.reload_timer and weapon.reload_phases:
        attacker = with_timer(draft, attacker, weapon.reload_timer, weapon.reload_phases)
        draft.credit(*weapon.reload_settings)
    draft.put(attacker)
    return step


def take_her_attack(draft: Draft) -> None:
    """For a module's step that the active unit takes in place of an attack."""
    if refusal := spent_refusal(draft.rules, draft.active, "step"):
        draft.forbid(refusal)
    draft.put(_having_spent(draft, draft.active, "step"))
    draft.activation = draft.activation._replace(under_way=True)


def _having_spent(draft: Draft, unit: Unit, spending: SpentOn) -> Unit:
    """An attack that is forced before the initiative belongs to the last turn."""
    return unit._replace(fired=(*unit.fired, spending) if draft.game.under_way else ())


def _shoot(draft: Draft, attacker: Unit, target: Unit, weapon: Weapon, step: Attack) -> Attack:
    game, mod = draft.game, step.tape.mod
    seen = sight_target(game, attacker, target, step.tape)
    calls = close_calls(game, attacker, target, weapon, seen, step.tape, forced=draft.forced)
    warnings = tape_warnings(game, attacker, target, step.tape)
    try:
        aim = aim_at(game, attacker, target, weapon, seen, mod)
    except Refusal as refusal:
        draft.forbid(refusal.noting(*calls, *warnings))
        aim = aim_in_game(game, attacker, target, weapon, seen.range, seen.end_on, mod, forced=True)
    lie = Lie(seen.range, seen.end_on, seen.bearing, seen.assumed)
    roll, crit = shoot(draft, attacker, target, aim, lie, step.roll, step.crit)
    draft.say(*calls, *warnings)
    return replace(step, roll=roll, crit=crit)
