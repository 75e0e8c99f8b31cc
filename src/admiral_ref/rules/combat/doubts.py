"""Where the models may stand far enough from our positions to change a ruling."""

from math import degrees, radians, sin, sqrt

from admiral_ref.rules.combat.gunnery import aim_in_game, changes_of_aim, range_limits
from admiral_ref.rules.combat.results import shot_ways
from admiral_ref.rules.combat.sight import sight_in_doubt
from admiral_ref.rules.combat.sighting import NO_TAPE, Sighting
from admiral_ref.rules.facts import combat as facts
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.words import Doubt
from admiral_ref.rules.model.modifiers import arc_name
from admiral_ref.rules.model.plane import bearing, distance, off_the_beam
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.movement.errors import doubt_about
from admiral_ref.rules.orders import Tape


def close_calls(
    game: Game, attacker: Unit, target: Unit, weapon: Weapon, seen: Sighting, tape: Tape, *, forced: bool = False
) -> list[facts.CloseCall]:
    """List the points on which measuring could change this attack's ruling, but for those that the tape has given."""
    calls = _all_close_calls(game, attacker, target, weapon, seen, tape)
    if not game.rough:
        return calls
    if forced:
        return [each for each in calls if each.doubt != "sight"]
    forbids: dict[Doubt, bool] = {
        "range": _is_beyond_reach(game.rules, attacker, weapon, seen.range),
        "arc": weapon.side_arcs_only and seen.end_on,
        "sight": weapon.needs_sight and seen.sight.blocker is not None,
    }
    doubted = facts.doubts_among(calls)
    # One sure reason to refuse the shot leaves nothing worth asking.
    return [] if any(forbids[doubt] and doubt not in doubted for doubt in forbids) else calls


def doubts_of_target(game: Game, attacker: Unit, target: Unit, seen: Sighting) -> list[Doubt]:
    """List the doubts about the target for any weapon that may reach, even where another reason forbids the shot."""
    rules, calls = game.rules, []
    for weapon in game.weapons.values():
        if not weapon.faces_on(attacker.card):
            continue
        found = _all_close_calls(game, attacker, target, weapon, seen, NO_TAPE)
        if not _is_beyond_reach(rules, attacker, weapon, seen.range) or "range" in facts.doubts_among(found):
            calls += found
    return facts.doubts_among(calls)


def tape_warnings(game: Game, attacker: Unit, target: Unit, tape: Tape) -> list[Fact]:
    """Warn if the taped range is far beyond the errors of position. The tape wins, but that is more likely a slip."""
    if not game.rough or tape.range is None or attacker.at is None or target.at is None:
        return []
    ours, errors = distance(attacker.at, target.at), attacker.error.cm + target.error.cm
    is_far_off = abs(tape.range - ours) > errors + 4 * game.rough
    return [facts.TapeFarOff(tape=tape.range, ours=round(ours))] if is_far_off else []


def _all_close_calls(
    game: Game, attacker: Unit, target: Unit, weapon: Weapon, seen: Sighting, tape: Tape
) -> list[facts.CloseCall]:
    """List the close calls of an attack, even if there is a sure reason to refuse it."""
    find = _rough_close_calls if game.rough else _exact_close_calls
    calls = find(game, attacker, target, weapon, seen, tape)
    if limits := range_limits(game, attacker, target):
        # An edge beyond her sight cannot change the ruling.
        calls = [each for each in calls if not isinstance(each, facts.NearEdge) or each.edge <= limits[-1]]
    return [each for each in calls if each.doubt == "range"] if weapon.from_above else calls


def _range_limits(game: Game, attacker: Unit, target: Unit, weapon: Weapon) -> list[float]:
    """List the modules' limits of range that lie within the weapon's reach."""
    return [each for each in range_limits(game, attacker, target) if each < weapon.edges_on(attacker.card)[-1]]


def _is_beyond_reach(rules: Ruleset, attacker: Unit, weapon: Weapon, cm: float) -> bool:
    return cm > weapon.edges_on(attacker.card)[-1] + rules.tolerance


def _degrees_from_edge_of_arc(rules: Ruleset, relative: float) -> float:
    return abs(off_the_beam(relative) - rules.side_arc / 2)


def _bearing_error(attacker: Unit, target: Unit, line: float, cm: float) -> float:
    """Return the degrees by which the target's bearing from the attacker's bow may be out."""
    own, per_cm, across = doubt_about(attacker), degrees(1 / cm), line + 90
    of_the_line = per_cm**2 * (own.along(across) + doubt_about(target).along(across))
    # A heading that is out has also carried her aside, and the two errors add or cancel.
    return sqrt(max(0.0, own.hh + of_the_line + 2 * per_cm * own.with_heading_along(across)))


def _exact_close_calls(
    game: Game, attacker: Unit, target: Unit, weapon: Weapon, seen: Sighting, tape: Tape
) -> list[facts.CloseCall]:
    """List the ranges, arcs and lines of sight that are within `close_call` cm of being ruled otherwise."""
    calls: list[facts.CloseCall] = []
    rules = game.rules
    name, margin = weapon.name, rules.close_call + rules.tolerance
    if tape.range is None:
        edges = dict.fromkeys((*weapon.edges_on(attacker.card), *_range_limits(game, attacker, target, weapon)))
        near = [edge for edge in edges if abs(seen.range - edge) <= margin]
        calls += [facts.CloseRange(range=seen.range, edge=edge, weapon=name, target=target.name) for edge in near]
    if seen.bearing is not None and seen.range * sin(radians(_degrees_from_edge_of_arc(rules, seen.bearing))) <= margin:
        calls.append(
            facts.CloseArc(bearing=seen.bearing, word=arc_name(not seen.end_on), weapon=name, target=target.name)
        )
    if seen.sight.close:
        kind = facts.CloseBlocked if seen.sight.blocker else facts.CloseClear
        calls.append(kind(blocker=seen.sight.close, weapon=name, target=target.name))
    return calls


def _rough_close_calls(
    game: Game, attacker: Unit, target: Unit, weapon: Weapon, seen: Sighting, tape: Tape
) -> list[facts.CloseCall]:
    """List the ranges, arcs and lines of sight whose ruling the errors of position could change."""
    if attacker.at is None or target.at is None:
        return []
    calls: list[facts.CloseCall] = []
    rules, line = game.rules, bearing(attacker.at, target.at)
    margin = sqrt(doubt_about(attacker).along(line) + doubt_about(target).along(line))
    unit, name, enemy = attacker.name, weapon.name, target.name

    def ruling_at(cm: float, end_on: bool) -> object:
        try:
            aim = aim_in_game(game, attacker, target, weapon, cm, end_on, quarter=seen.quarter)
            return aim.band, aim.bonus, any(weapon.steps) and shot_ways(rules, aim)
        except Refusal as refusal:
            return refusal.code

    if weapon.needs_sight and not tape.on_sight and (blocker := sight_in_doubt(game, attacker, target, seen.sight)):
        blocked = seen.sight.blocker is not None
        calls.append(facts.SightInDoubt(unit=unit, weapon=name, target=enemy, blocker=blocker, blocked=blocked))
    reach = weapon.edges_on(attacker.card)[-1]
    if tape.range is None and margin:
        changes = (*changes_of_aim(rules, weapon, attacker.card), *_range_limits(game, attacker, target, weapon))
        edges = sorted(changes, key=lambda edge: abs(seen.range - edge))
        beyond = 2 * max(rules.tolerance, 1e-6)
        for edge in edges:
            if abs(seen.range - edge) <= margin and any(
                ruling_at(edge, end_on) != ruling_at(edge + beyond, end_on) for end_on in (False, True)
            ):
                band = next((each.name for each in weapon.bands_on(attacker.card) if each.edge == edge), None)
                calls.append(
                    facts.RangeInDoubt(unit=unit, weapon=name, target=enemy, range=seen.range, edge=edge, band=band)
                )
                break
    if seen.bearing is not None:
        angle = _bearing_error(attacker, target, line, seen.range) if seen.range > margin else 180.0
        cm = min(seen.range, reach)
        if (
            angle
            and _degrees_from_edge_of_arc(rules, seen.bearing) <= angle
            and ruling_at(cm, False) != ruling_at(cm, True)
        ):
            word = arc_name(not seen.end_on)
            calls.append(facts.ArcInDoubt(unit=unit, weapon=name, target=enemy, bearing=seen.bearing, word=word))
    return calls
