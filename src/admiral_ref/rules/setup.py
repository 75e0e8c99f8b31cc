"""Setting up: sides, formations, islands, the table, and Admiral Values."""

from collections.abc import Iterable
from typing import NamedTuple

from admiral_ref.rules.draft import Draft, NeedDie, Supply
from admiral_ref.rules.facts import Fact, Refusal, fact
from admiral_ref.rules.geometry import island_across
from admiral_ref.rules.movement import overlapped
from admiral_ref.rules.orders import AddIsland, Enlist, Formation, Table
from admiral_ref.rules.plane import ahead, room_to_edge
from admiral_ref.rules.ruleset import Dice, Ruleset, share_of
from admiral_ref.rules.speeds import at_speed, fresh_unit, starting_speed
from admiral_ref.rules.state import MAX_FLEET, MAX_ISLANDS, TIME, Game, Island, Unit


class Opening(NamedTuple):
    """A game before its first order, with what was said in setting it up."""

    game: Game
    facts: tuple[Fact, ...] = ()


def formation_speed(rules: Ruleset, members: Iterable[Unit]) -> int:
    return starting_speed(rules, min(unit.max_speed for unit in members))


def open_game(game: Game, roll_admirals: Iterable[str], supply: Supply) -> Opening | NeedDie:
    draft, rules = Draft(game, supply), game.rules
    die = Dice(1, rules.admiral_die)
    for name in roll_admirals:
        thrown = draft.throw(None, die, name, "admiral")
        if thrown:
            value = share_of(thrown.value, rules.admiral_share, "up")
            draft.put(game.unit(name)._replace(admiral=value))
            draft.say("admiral_rolled", unit=name, die=die.label, roll=thrown.value, rolled=thrown.rolled, value=value)
    warnings = [*table_warnings(game), *(each for unit in game.units for each in berth_warnings(game, unit))]
    return draft.need or Opening(draft.game, (*warnings, *draft.facts))


def table_warnings(game: Game) -> list[Fact]:
    smallest, largest = sorted(game.rules.smallest_table), sorted(game.rules.largest_table)
    if all(low <= size <= high for low, size, high in zip(smallest, sorted(game.table), largest, strict=True)):
        return []
    sizes = {"size": game.table, "smallest": game.rules.smallest_table, "largest": game.rules.largest_table}
    return [fact("warn_table", **{name: f"{x:g} x {y:g}" for name, (x, y) in sizes.items()})]


def berth_warnings(game: Game, unit: Unit) -> list[Fact]:
    """What is wrong with the place where she starts."""
    if unit.at is None:
        return []
    warnings, tolerance, half = [], game.rules.tolerance, unit.card.length / 2
    if room_to_edge(game.table, unit.at) < -tolerance:
        warnings.append(fact("warn_off_table", unit=unit.name))
    if island := island_across(game.islands, ahead(unit.at, half), ahead(unit.at, -half), tolerance):
        warnings.append(fact("warn_on_island", unit=unit.name, island=island.name))
    if others := [name for name in overlapped(game, unit) if name > unit.name]:
        warnings.append(fact("warn_overlap", unit=unit.name, others=others))
    return warnings


def enlist(draft: Draft, order: Enlist) -> None:
    game = draft.game
    if order.new_side:
        if len(game.sides) == 2 or order.side in game.sides:
            raise Refusal("bad_order.sides_full", sides=list(game.sides))
        draft.update(sides=(*game.sides, order.side))
    side = draft.game.side_number(order.side)
    if sum(unit.side == side for unit in game.units) + len(order.recruits) > MAX_FLEET:
        raise Refusal("bad_order.too_many", limit=MAX_FLEET)
    for recruit in order.recruits:
        if any(unit.name == recruit.name for unit in draft.game.units):
            raise Refusal("bad_order.name_taken", name=recruit.name)
        unit = fresh_unit(draft.rules, recruit.name, side, recruit.card)
        unit = unit._replace(admiral=recruit.admiral, model=recruit.model, acted=game.phase == TIME)
        draft.update(units=(*draft.game.units, unit))
    draft.say("enlisted", side=order.side, units=[recruit.name for recruit in order.recruits])


def form_up(draft: Draft, order: Formation) -> None:
    game = draft.game
    if game.turn > 1 or game.under_way:
        draft.forbid(Refusal("wrong_phase.set_up"))
    members = [game.unit(name) for name in order.units]
    if len({unit.side for unit in members}) > 1:
        raise Refusal("bad_order.mixed_formation")
    knots = formation_speed(draft.rules, members)
    for unit in members:
        draft.put(at_speed(unit, knots if unit.hull else 0)._replace(formation=order.units[0]))
    draft.say("formed", units=list(order.units), knots=knots)


def add_island(draft: Draft, order: AddIsland) -> None:
    islands = draft.game.islands
    if len(islands) >= MAX_ISLANDS:
        raise Refusal("bad_order.too_many", limit=MAX_ISLANDS)
    island = Island(f"#{len(islands) + 1}", (order.x, order.y), order.radius)
    draft.update(islands=(*islands, island))
    draft.say("island_added", island=island.name, x=order.x, y=order.y, radius=order.radius)


def resize_table(draft: Draft, order: Table) -> None:
    draft.update(table=(order.x, order.y))
    draft.say("table_set", x=order.x, y=order.y)
    draft.facts += table_warnings(draft.game)
