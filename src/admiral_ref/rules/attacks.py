"""Whether an attack may be made, and making it. `targets`, `los` and the captain ask here too."""

from dataclasses import replace
from math import radians, sin
from typing import NamedTuple

from admiral_ref.rules.damage import lose_hull, suffer_torpedo
from admiral_ref.rules.draft import Draft
from admiral_ref.rules.facts import Fact, Refusal, fact
from admiral_ref.rules.gunnery import Aim, bands_of, end_on_unless_told, take_aim, weapon_refusal
from admiral_ref.rules.orders import Attack, Tape
from admiral_ref.rules.plane import distance, off_the_beam, relative_bearing
from admiral_ref.rules.ruleset import GUNS, RELOAD, TORPEDO, Ruleset
from admiral_ref.rules.shot import shoot
from admiral_ref.rules.sight import Sight, line_of_sight
from admiral_ref.rules.state import AFLOAT, Game, Unit, with_count

NO_TAPE = Tape()


class Sighting(NamedTuple):
    """How a target lies, from the tape where it was used and else from the positions."""

    range: float
    end_on: bool
    bearing: float | None  # relative; None unless the arc comes from the positions
    sight: Sight
    assumed: tuple[str, ...] = ()

    @property
    def arc(self) -> str:
        return "end-on" if self.end_on else "beam"


def outside_side_arcs(rules: Ruleset, relative: float) -> bool:
    return off_the_beam(relative) > rules.side_arc / 2 + rules.tolerance


def sight_target(game: Game, attacker: Unit, target: Unit, tape: Tape = NO_TAPE) -> Sighting:
    rules = game.rules
    if attacker.at is None or target.at is None:
        if tape.range is None:
            raise Refusal("range_needed", unit=(target if attacker.at else attacker).name, target=target.name)
        end_on = end_on_unless_told(rules, tape.range, tape.end_on)
        assumed = ("beam",) * (tape.end_on is None and not end_on) + ("clear",) * (not tape.clear)
        return Sighting(tape.range, end_on, None, Sight(), assumed)
    apart = distance(attacker.at, target.at)
    measured = apart if tape.range is None else tape.range
    sight = Sight() if tape.clear else line_of_sight(game, attacker, target)
    if tape.end_on is not None or min(apart, measured) <= rules.tolerance:
        return Sighting(measured, end_on_unless_told(rules, 0.0, tape.end_on), None, sight)
    bearing = relative_bearing(attacker.at, target.at)
    return Sighting(measured, outside_side_arcs(rules, bearing), bearing, sight)


def spent_refusal(rules: Ruleset, attacker: Unit, weapon: str) -> Refusal | None:
    if weapon in attacker.fired or (attacker.fired and rules.torpedo_is_the_attack):
        return Refusal("already_attacked", unit=attacker.name)
    return None


def ready_weapons(rules: Ruleset, unit: Unit) -> list[str]:
    carried = [weapon for weapon, has in ((GUNS, unit.card.die), (TORPEDO, unit.card.torpedo)) if has]
    return [each for each in carried if not weapon_refusal(rules, unit, each) and not spent_refusal(rules, unit, each)]


def _blocked(attacker: Unit, target: Unit, sight: Sight) -> Refusal:
    key = "no_line_of_sight" if sight.category else "no_line_of_sight.island"
    names = {"unit": attacker.name, "target": target.name, "blocker": sight.blocker}
    return Refusal(key, **names, category=sight.category, own=attacker.card.category)


def aim_at(rules: Ruleset, attacker: Unit, target: Unit, weapon: str, seen: Sighting, mod: int = 0) -> Aim:
    """The shot, if range, arc and line of sight allow it."""
    try:
        aim = take_aim(rules, attacker, target, weapon, seen.range, seen.end_on, mod)
    except Refusal as refusal:
        if refusal.code != "outside_arc" or seen.bearing is None:
            raise
        half = rules.side_arc / 2
        arcs = {"a": 90 - half, "b": 90 + half, "c": 270 - half, "d": 270 + half}
        raise Refusal("outside_arc.bearing", **refusal.figures, bearing=seen.bearing, **arcs) from None
    if (weapon == GUNS or rules.torpedo_needs_sight) and seen.sight.blocker is not None:
        raise _blocked(attacker, target, seen.sight)
    return aim


def close_calls(rules: Ruleset, attacker: Unit, step: Attack, seen: Sighting) -> list[Fact]:
    """Where the models may have drifted enough from our positions to change the ruling."""
    calls, margin = [], rules.close_call + rules.tolerance
    order = {"weapon": step.weapon, "target": step.target}
    if step.tape.range is None:
        edges = [band.edge for band in bands_of(rules, attacker.card)] if step.weapon == GUNS else [rules.torpedo_range]
        calls += [
            fact("close_range", range=seen.range, edge=e, **order) for e in edges if abs(seen.range - e) <= margin
        ]
    if seen.bearing is not None:
        from_edge = abs(off_the_beam(seen.bearing) - rules.side_arc / 2)
        if seen.range * sin(radians(from_edge)) <= margin:
            calls.append(fact("close_arc", bearing=seen.bearing, word="beam" if seen.end_on else "end-on", **order))
    if seen.sight.close:
        calls.append(fact("close_blocked" if seen.sight.blocker else "close_clear", blocker=seen.sight.close, **order))
    return calls


def attack(draft: Draft, attacker: Unit, step: Attack) -> Attack:
    """Make the attack, and return the step with the dice that it used."""
    rules, target = draft.rules, draft.game.unit(step.target)
    if target.name == attacker.name:
        raise Refusal("friendly_target", unit=attacker.name, target=target.name)
    if target.side == attacker.side:
        draft.forbid(Refusal("friendly_target", unit=attacker.name, target=target.name))
    if target.status != AFLOAT:
        raise Refusal("out_of_action", unit=target.name, status=target.status)
    for refusal in (spent_refusal(rules, attacker, step.weapon), weapon_refusal(rules, attacker, step.weapon)):
        if refusal:
            draft.forbid(refusal)

    if step.damage is not None:
        draft.say("shot_by_hand", attacker=attacker.name, target=target.name, weapon=step.weapon, damage=step.damage)
        torpedoed = step.weapon == TORPEDO and step.damage
        lose_hull(draft, suffer_torpedo(draft, target) if torpedoed else target, step.damage)
    else:
        step = _shoot(draft, attacker, target, step)

    attacker = attacker._replace(fired=(*attacker.fired, step.weapon) if draft.game.under_way else ())
    if step.weapon == TORPEDO and rules.torpedo_reload:
        attacker = attacker._replace(timers=with_count(attacker.timers, RELOAD, rules.torpedo_reload))
        draft.say("timer_started", unit=attacker.name, timer=RELOAD, phases=rules.torpedo_reload)
        draft.credit("torpedo_reload")
    draft.put(attacker)
    return step


def _shoot(draft: Draft, attacker: Unit, target: Unit, step: Attack) -> Attack:
    rules = draft.rules
    seen = sight_target(draft.game, attacker, target, step.tape)
    calls = close_calls(rules, attacker, step, seen)
    try:
        aim = aim_at(rules, attacker, target, step.weapon, seen, step.tape.mod)
    except Refusal as refusal:
        draft.forbid(refusal.noting(*calls))
        aim = take_aim(rules, attacker, target, step.weapon, seen.range, seen.end_on, step.tape.mod, forced=True)
    line = [*attacker.at[:2], *target.at[:2]] if attacker.at and target.at else None
    roll, crit = shoot(
        draft,
        attacker,
        target,
        aim,
        step.roll,
        step.crit,
        range=seen.range,
        end_on=seen.end_on,
        bearing=seen.bearing,
        assumed=list(seen.assumed),
        line=line and [round(figure, 2) for figure in line],
    )
    draft.facts += calls
    return replace(step, roll=roll, crit=crit)
