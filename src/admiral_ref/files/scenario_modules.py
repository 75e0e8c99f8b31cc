"""A scenario's keys for the optional rules, read and written. Each switches its own module on."""

from typing import Any, cast, get_args

from admiral_ref.files.places import SHAPE_KEYS, PlaceReader
from admiral_ref.files.values import ValueReader, is_none, known_as
from admiral_ref.files.yaml_tree import Node
from admiral_ref.orders.grammar import sides_named
from admiral_ref.orders.names import Words, roster, words_of
from admiral_ref.orders.numbers import LARGEST
from admiral_ref.orders.steps import all_units
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.language import UnknownSide
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.state import Area, Game, Unit
from admiral_ref.rules.modules.areas import MAX_ZONES, ZONES, Zone, ZoneKind, named
from admiral_ref.rules.modules.islands import island_data
from admiral_ref.rules.modules.missions import MISSION, Goal, GoalKind
from admiral_ref.rules.modules.night import VISIBILITY
from admiral_ref.rules.modules.squadrons import SQUADRONS, squadron_refusals, squadrons_in, with_squadron

_SHOAL_KEYS = (*SHAPE_KEYS, "timer", "grounds_from")
_MINEFIELD_KEYS = (*SHAPE_KEYS, "timer", "strength", "side", "hidden")
_AREAS: dict[str, tuple[ZoneKind, str, tuple[str, ...]]] = {
    "shoals": ("shoal", "shoals", _SHOAL_KEYS),
    "minefields": ("minefield", "mines", _MINEFIELD_KEYS),
}
_MOST_GOALS = 200


def with_modules(game: Game, places: PlaceReader, top: dict[str, Node], squadrons: dict[str, Node]) -> Game:
    check = places.check
    # After a fault some unit may be missing, and naming her is then no second fault.
    whole = not check.faults
    for key, (kind, module, keys) in _AREAS.items():
        for node in check.items(top.get(key), key, MAX_ZONES // len(_AREAS)):
            if zone := _zone(game, places, node, kind, check.fields(node, key, keys)):
                game = ZONES.put(game, (*ZONES.of(game), named(zone, ZONES.of(game))))
        game = game.using(module) if key in top else game
    if "visibility" in top:
        cm = None if is_none(top["visibility"]) else float(check.number(top["visibility"], "visibility", 0.1))
        game = VISIBILITY.put(game.using("night"), cm)
    if squadrons and whole:
        game = _with_squadrons(game.using("squadrons"), check, squadrons)
    if "mission" in top and whole:
        sides = ((_side(game, check, key), node) for key, node in check.entries(top["mission"], "mission"))
        goals = [
            _goal(game, check, side, item)
            for side, node in sides
            for item in check.items(node, "mission", _MOST_GOALS)
            if side is not None
        ]
        game = MISSION.put(game.using("missions"), tuple(filter(None, goals)))
    return game


def module_keys(game: Game) -> dict[str, Any]:
    """As a scenario would have them."""
    document: dict[str, Any] = {"modules": list(game.switched_on), "visibility": VISIBILITY.of(game)}
    for key, (kind, _, _) in _AREAS.items():
        document[key] = [
            _zone_keys(game, each, each.shape) for each in ZONES.of(game) if each.kind == kind and each.shape
        ]
    document["mission"] = {
        name: goals
        for side, name in enumerate(game.sides)
        if (goals := [_goal_keys(game, each) for each in MISSION.of(game) if each.side == side and each.named(game)])
    }
    return document


def squadron_names(game: Game) -> dict[str, str]:
    """Name each ship's squadron. One that a scenario may not have, such as the last ship of two, is left out."""
    unformed = SQUADRONS.put(game, ())
    return {
        unit.name: name
        for name, members in squadrons_in(game).items()
        if not any(squadron_refusals(unformed, name, members))
        for unit in members
    }


def _zone_keys(game: Game, zone: Zone, shape: Area) -> dict[str, Any]:
    side = None if zone.side is None else game.sides[zone.side]
    extras = {key: getattr(zone, key) for key in ("timer", "strength", "grounds_from", "hidden")} | {"side": side}
    return {**island_data(shape), **{key: value for key, value in extras.items() if value}}


def _goal_keys(game: Game, goal: Goal) -> dict[str, Any]:
    edge = {"edge": goal.edge} if goal.edge else {}
    units = [name for name in goal.units if any(unit.name == name for unit in game.units)]
    return {goal.kind: units or "all", **edge, "points": "card" if goal.points is None else goal.points}


def _side(game: Game, check: ValueReader, node: Node) -> int | None:
    found = sides_named(game, check.text(node, "side"))
    if len(found) != 1:
        check.fault(node, UnknownSide(name=(node.text or "")[:60], sides=list(game.sides)))
        return None
    return game.side_number(found[0])


def _zone(game: Game, places: PlaceReader, node: Node, kind: ZoneKind, fields: dict[str, Node]) -> Zone | None:
    check = places.check
    name = check.name(fields.get("name"), "name")
    if node.pairs is None or (shape := places.shape(node, fields, name or kind)) is None:
        return None

    def figure(key: str, most: int = 1000) -> int:
        return check.whole(fields[key], key, 1, most) if key in fields and not is_none(fields[key]) else 0

    side = _side(game, check, fields["side"]) if "side" in fields else None
    hidden = "hidden" in fields and check.flag(fields["hidden"], "hidden")
    return Zone(name, kind, shape, figure("timer"), "", figure("strength"), figure("grounds_from", 5), side, hidden)


def _with_squadrons(game: Game, check: ValueReader, nodes: dict[str, Node]) -> Game:
    by_name: dict[Words, tuple[str, list[Unit]]] = {}
    for unit, node in nodes.items():
        if name := check.name(node, "squadron"):
            by_name.setdefault(words_of(name), (name, []))[1].append(game.unit(unit))
    for name, members in by_name.values():
        try:
            for refusal in squadron_refusals(game, name, members):
                raise refusal
        except NotAble as refusal:
            check.fault(nodes.get(refusal.unit) or nodes[members[0].name], refusal)
        game = with_squadron(game, name, members)
    return game


def _goal(game: Game, check: ValueReader, side: int, node: Node) -> Goal | None:
    faults, kinds = len(check.faults), get_args(GoalKind)
    fields = check.fields(node, "mission", (*kinds, "edge", "points"), ["points"])
    if len(check.faults) > faults:
        return None
    given = [cast(GoalKind, key) for key in fields if key in kinds]
    if len(given) != 1 or ("edge" in fields) != (given == ["exit"]):
        check.fault(node, "scenario.goal", kinds=kinds)
        return None
    own = known_as(fields["points"].text, ["card"])
    points = None if own else check.whole(fields["points"], "points", -LARGEST, LARGEST)
    edge = check.choice(fields["edge"], "edge", get_args(Edge)) if "edge" in fields else None
    goal = Goal(side, given[0], (), points, edge)
    return goal._replace(units=_units(game, check, goal, fields[goal.kind]))


def _units(game: Game, check: ValueReader, goal: Goal, node: Node) -> tuple[str, ...]:
    everyone, eligible = all_units(game), roster(tuple(unit.name for unit in goal.named(game)))
    if known_as(node.text, ["all"]) and words_of(node.text or "") not in eligible.whole:
        return ()
    names = []
    for item in check.one_or_more(node, goal.kind):
        text = check.text(item, goal.kind)
        # As elsewhere in a file, a name that is cut short would too easily pass for another ship's.
        whole = everyone.whole.get(words_of(text))
        try:
            name = whole or everyone.one(text, eligible.runs(words_of(text)) or everyone.runs(words_of(text)))
        except Refusal as refusal:
            check.fault(item, refusal)
            continue
        if name not in eligible.whole.values():
            check.fault(item, "scenario.goal_side", goal=goal.kind, unit=name, units=list(eligible.whole.values()))
        names.append(name)
    if node.blank or node.items == []:
        check.fault(node, "value.empty", what=goal.kind)
    return tuple(dict.fromkeys(names))
