"""Setting up: sides, formations, the table, and Admiral Values."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from admiral_ref.rules.combat.house_cards import house_cards_among
from admiral_ref.rules.facts import turn as facts
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.corrections import ModulesOn
from admiral_ref.rules.facts.movement import HullsOverlap
from admiral_ref.rules.facts.words import TIME
from admiral_ref.rules.machinery.draft import DiceSource, Draft, NeedDie
from admiral_ref.rules.model.geometry import area_across
from admiral_ref.rules.model.plane import ahead, room_to_edge
from admiral_ref.rules.model.ruleset import Ruleset, share_of
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import MAX_FLEET, Game, Unit
from admiral_ref.rules.movement.legs import overlapping_units
from admiral_ref.rules.movement.perils import land_for
from admiral_ref.rules.movement.speeds import at_speed, fresh_unit, starting_speed
from admiral_ref.rules.orders import Enlist, Formation, Remove, Table, Use
from admiral_ref.rules.turn.veterans import as_she_was_left


class Opening(NamedTuple):
    """A game before its first order, with what was said in setting it up."""

    game: Game
    facts: tuple[Fact, ...] = ()


def formation_speed(rules: Ruleset, members: Iterable[Unit]) -> int:
    """Return the speed at which a formation starts, which is that of its slowest member."""
    return starting_speed(rules, min(unit.max_speed for unit in members))


def usual_speed(game: Game, unit: Unit) -> int:
    """Return the speed at which the unit starts, alone or in her formation, unless she is given another."""
    sisters = [each for each in game.units if (each.side, each.formation) == (unit.side, unit.formation)]
    return formation_speed(game.rules, sisters if unit.formation else [unit])


def open_game(game: Game, roll_admirals: Iterable[str], dice_source: DiceSource) -> Opening | NeedDie:
    """Roll the named units' Admiral Values, and return the opening with its warnings, or the die that is missing."""
    draft, rules = Draft(game, dice_source), game.rules
    draft.say(*house_cards_among(game, game.units))
    die = Dice(1, rules.admiral_die)
    for name in roll_admirals:
        if thrown := draft.throw(None, die, name, "admiral"):
            roll, value = thrown.value, share_of(thrown.value, rules.admiral_share, "up")
            draft.put(game.unit(name)._replace(admiral=value))
            draft.say(facts.AdmiralRolled(unit=name, die=die.label, roll=roll, rolled=thrown.rolled, value=value))
    return draft.need or Opening(draft.game, (*opening_warnings(game), *draft.facts))


def table_warnings(game: Game) -> list[Fact]:
    """Warn if the table is smaller or larger than the rules allow."""
    smallest, largest = sorted(game.rules.smallest_table), sorted(game.rules.largest_table)
    if all(low <= size <= high for low, size, high in zip(smallest, sorted(game.table), largest, strict=True)):
        return []
    size, low, high = (f"{x:g} x {y:g}" for x, y in (game.table, game.rules.smallest_table, game.rules.largest_table))
    return [facts.OddTable(size=size, smallest=low, largest=high)]


def position_warnings(game: Game, unit: Unit) -> list[Fact]:
    """Warn if the unit starts off the table or on land."""
    if unit.at is None:
        return []
    warnings: list[Fact] = []
    tolerance, half = game.rules.tolerance, unit.card.length / 2
    if room_to_edge(game.table, unit.at) < -tolerance:
        warnings.append(facts.StartsOffTable(unit=unit.name))
    if island := area_across(land_for(game, unit), ahead(unit.at, half), ahead(unit.at, -half), tolerance):
        warnings.append(facts.StartsOnLand(unit=unit.name, island=island.name))
    return warnings


def opening_warnings(game: Game) -> Iterator[Fact]:
    """Yield what is wrong with a scenario's table and its units' places. Two hulls that overlap are told of once."""
    yield from table_warnings(game)
    for unit in game.units:
        yield from position_warnings(game, unit)
        if others := [name for name in overlapping_units(game, unit) if name > unit.name]:
            yield HullsOverlap(unit=unit.name, others=others)


def enlist(draft: Draft, order: Enlist) -> None:
    """Add the order's units to their side, and found the side if it is new."""
    game = draft.game
    if order.new_side:
        if len(game.sides) == 2 or order.side in game.sides:
            raise facts.SidesFull(sides=list(game.sides))
        draft.game = draft.game._replace(sides=(*game.sides, order.side))
    side = draft.game.side_number(order.side)
    if sum(unit.side == side for unit in game.units) + len(order.recruits) > MAX_FLEET:
        raise facts.TooMany(limit=MAX_FLEET)
    draft.say(facts.Enlisted(side=order.side, units=[recruit.name for recruit in order.recruits]))
    for recruit in order.recruits:
        if any(unit.name == recruit.name for unit in draft.game.units):
            raise facts.NameTaken(name=recruit.name)
        unit = fresh_unit(draft.rules, recruit.name, side, recruit.card)
        unit = unit._replace(admiral=recruit.admiral, model=recruit.model, acted=game.phase == TIME)
        if recruit.left:
            unit, carried = as_she_was_left(draft.game, unit, recruit.left)
            unit = unit._replace(speed=starting_speed(draft.rules, unit.max_speed))
            draft.say(carried)
        draft.game = draft.game._replace(units=(*draft.game.units, unit))
    draft.say(*house_cards_among(draft.game, draft.game.units[len(game.units) :]))
    draft.switch_on()


def remove(draft: Draft, order: Remove) -> None:
    """Take a unit out of the game. Refuse once the battle has begun, since its record would then tell of her."""
    game = draft.game
    if game.turn > 1 or game.under_way or any(unit.acted or unit.fired for unit in game.units):
        raise facts.TooLateToRemove()
    draft.game = without_unit(game, order.unit)
    draft.say(facts.Removed(unit=order.unit))


def without_unit(game: Game, name: str) -> Game:
    """Return the game as if the unit had never been in it. Refuse if she is the last of her side."""
    gone = game.unit(name)
    after = game._replace(units=tuple(unit for unit in game.units if unit is not gone))
    if not after.in_action(gone.side):
        raise facts.LastOfHerSide(unit=name)
    if game.active is gone:
        return after._replace(activation=None)
    return after if game.turn > 1 or game.under_way else with_starting_speeds(after, game)


def with_starting_speeds(game: Game, planned: Game) -> Game:
    """Work out the starting speeds again for fleets that are not as `planned`. A speed that was chosen is kept."""

    def started(unit: Unit) -> Unit:
        if unit.speed == usual_speed(planned, planned.unit(unit.name)):
            return unit._replace(speed=usual_speed(game, unit))
        return unit

    return game._replace(units=tuple(map(started, game.units)))


def form_up(draft: Draft, order: Formation) -> None:
    """Put the units in one formation, at the starting speed of the slowest."""
    game = draft.game
    if game.turn > 1 or game.under_way:
        draft.forbid(facts.SetUpOver())
    members = [game.unit(name) for name in order.units]
    if len({unit.side for unit in members}) > 1:
        raise facts.MixedFormation()
    knots = formation_speed(draft.rules, members)
    for unit in members:
        draft.put(at_speed(unit, knots if unit.hull else 0)._replace(formation=order.units[0]))
    draft.say(facts.Formed(units=list(order.units), knots=knots))


def use_modules(draft: Draft, order: Use) -> None:
    """Switch on the modules that a `use` order names, and say so."""
    draft.game = draft.game.with_modules(*order.modules)
    draft.say(ModulesOn(modules=order.modules))


def resize_table(draft: Draft, order: Table) -> None:
    draft.game = draft.game._replace(table=(order.x, order.y))
    draft.say(facts.TableSet(x=order.x, y=order.y))
    draft.say(*table_warnings(draft.game))
