"""How a target lies: her range, her arc and the line of sight to her."""

from typing import NamedTuple

from admiral_ref.rules.combat.gunnery import end_on_unless_told, has_arcs, outside_side_arcs
from admiral_ref.rules.combat.sight import Sight, line_of_sight
from admiral_ref.rules.facts.combat import RangeNeeded
from admiral_ref.rules.facts.words import Arc, Assumption, Quarter
from admiral_ref.rules.model.modifiers import arc_name
from admiral_ref.rules.model.plane import distance, relative_bearing
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.orders import Tape

NO_TAPE = Tape()


class Sighting(NamedTuple):
    """How a target lies, from the tape where it was used and else from the positions."""

    range: float
    end_on: bool
    bearing: float | None  # relative; None unless the arc comes from the positions
    sight: Sight
    assumed: tuple[Assumption, ...] = ()
    raking: bool = False  # by the tape's word
    quarter: Quarter | None = None  # if she is end-on, and the tape or the positions say in which

    @property
    def arc(self) -> Arc:
        return arc_name(self.end_on)


WITHIN_REACH = Sighting(0.0, False, None, Sight())  # for a weapon that needs no range


def sight_target(game: Game, attacker: Unit, target: Unit, tape: Tape = NO_TAPE) -> Sighting:
    """Return the target's range and arc from the attacker, and the line of sight. The tape overrules positions."""
    seen = _plain_sighting(game, attacker, target, tape)
    if game.switched_on and not has_arcs(game, attacker):
        seen = seen._replace(end_on=False, bearing=None, assumed=tuple(each for each in seen.assumed if each != "beam"))
    if seen.end_on and (tape.quarter or game.rules.all_formulas):
        seen = seen._replace(quarter=tape.quarter or _quarter_by_positions(game, attacker, target))
    return seen._replace(raking=True) if tape.raking else seen


def _quarter_by_positions(game: Game, attacker: Unit, target: Unit) -> Quarter | None:
    """Return `bow` if the target lies before the attacker's beam, `stern` if abaft, or None if that is unknown."""
    if attacker.at is None or target.at is None or distance(attacker.at, target.at) <= game.rules.tolerance:
        return None
    return "stern" if 90 < relative_bearing(attacker.at, target.at) < 270 else "bow"


def _plain_sighting(game: Game, attacker: Unit, target: Unit, tape: Tape) -> Sighting:
    """Return the target's range, arc and line of sight, as they are for an attacker that has arcs.

    Refuse if either unit has no position and the tape gives no range.
    """
    rules = game.rules
    if attacker.at is None or target.at is None:
        if tape.range is None:
            raise RangeNeeded(unit=(target if attacker.at else attacker).name, target=target.name)
        end_on = end_on_unless_told(rules, tape.range, tape.end_on)
        assumed: dict[Assumption, bool] = {"beam": tape.end_on is None and not end_on, "clear": not tape.on_sight}
        return Sighting(tape.range, end_on, None, Sight(), tuple(word for word in assumed if assumed[word]))
    apart = distance(attacker.at, target.at)
    measured = apart if tape.range is None else tape.range
    sight = Sight() if tape.on_sight else line_of_sight(game, attacker, target)
    if tape.end_on is not None or min(apart, measured) <= rules.tolerance:
        return Sighting(measured, end_on_unless_told(rules, 0.0, tape.end_on), None, sight)
    bearing = relative_bearing(attacker.at, target.at)
    return Sighting(measured, outside_side_arcs(rules, bearing), bearing, sight)
