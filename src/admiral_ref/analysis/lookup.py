"""One shot with no game around it."""

from typing import Any, NamedTuple

from admiral_ref.files.cards import LIMITS, build_card
from admiral_ref.files.catalogue import Catalogue
from admiral_ref.orders.names import fold, is_usable_name, words_of
from admiral_ref.rules.draft import Draft, NeedDie, Supply
from admiral_ref.rules.facts import Fact, Refusal, fact
from admiral_ref.rules.gunnery import Aim, bands_of, end_on_unless_told, take_aim, weapon_refusal
from admiral_ref.rules.ruleset import CALIBRE_DICE, GUNS, Ruleset
from admiral_ref.rules.shot import shoot
from admiral_ref.rules.speeds import fresh_unit, over_limit
from admiral_ref.rules.state import Card, Game, Unit

# Stands in for whatever the user leaves out of a ship that we do not list. The ruling names what it used.
UNLISTED = Card(category=3, length=10.0, beam=1.0, speed=30, hull=40, armour=0, coefficient=0, die=0, torpedo=0)
TYPED = "typed"


class Told(NamedTuple):
    """What the user said of one ship."""

    name: str
    speed: int | None = None
    hull: int | None = None
    values: dict[str, int] | None = None  # of her card
    markers: tuple[str, ...] = ()


class Lookup(NamedTuple):
    rules: Ruleset
    attacker: Unit
    target: Unit
    weapon: str
    range: float | None  # None stands for every band
    end_on: bool | None
    mod: int
    notes: tuple[Fact, ...]

    def aim(self, distance: float) -> Aim:
        if refusal := weapon_refusal(self.rules, self.attacker, self.weapon):
            raise refusal
        end_on = end_on_unless_told(self.rules, distance, self.end_on)
        return take_aim(self.rules, self.attacker, self.target, self.weapon, distance, end_on, self.mod)

    def ranges(self) -> list[float]:
        if self.range is not None:
            return [self.range]
        if self.weapon != GUNS:
            return [self.rules.torpedo_range]
        return [band.edge for band in bands_of(self.rules, self.attacker.card)] or [0.0]


def look_up(
    rules: Ruleset,
    catalogue: Catalogue,
    attacker: Told,
    target: Told,
    weapon: str,
    distance: float | None,
    end_on: bool | None = None,
    mod: int = 0,
) -> Lookup:
    notes: list[Fact] = []
    first = _unit(rules, catalogue, attacker, 0, ("coefficient", "die") if weapon == GUNS else ("torpedo",), notes)
    second = _unit(rules, catalogue, target, 1, ("armour",) if weapon == GUNS else (), notes)
    notes.sort(key=lambda note: note.code)
    return Lookup(rules, first, second, weapon, distance, end_on, mod, tuple(notes))


def resolve(
    lookup: Lookup, roll: int | None, crit: int | None, supply: Supply, seed: int
) -> tuple[Fact, ...] | NeedDie:
    if lookup.range is None and lookup.weapon == GUNS:
        raise Refusal("range_needed.lookup")
    distance = lookup.ranges()[0]
    draft = Draft(Game(lookup.rules, units=(lookup.target,), seed=seed), supply)
    setting: dict[str, Any] = {"range": distance, "bearing": None, "assumed": [], "line": None}
    end_on = end_on_unless_told(lookup.rules, distance, lookup.end_on)
    shoot(draft, lookup.attacker, lookup.target, lookup.aim(distance), roll, crit, end_on=end_on, **setting)
    return draft.need or (*draft.facts, *lookup.notes)


def _unit(
    rules: Ruleset, catalogue: Catalogue, told: Told, side: int, needed: tuple[str, ...], notes: list[Fact]
) -> Unit:
    values = told.values or {}
    for name, value in values.items():
        low, high = LIMITS.get(name, (0, CALIBRE_DICE[-1]))
        if not low <= value <= high or (name == "die" and value not in CALIBRE_DICE):
            raise Refusal(
                "bad_number.die" if name == "die" else "bad_number.range", what=name, text=value, low=low, high=high
            )
    stands_alone = values and all(name in values for name in needed)
    if stands_alone and len(catalogue.matches(told.name)) != 1 and is_usable_name(told.name):
        name, card = told.name, UNLISTED._replace(hull=max(UNLISTED.hull, told.hull or 0))
        card = build_card(card, values, TYPED)
        notes.append(fact("assumed_card", unit=name, category=card.category, hull=card.hull))
    else:
        ship = catalogue.find(told.name)
        name, card = ship.name, build_card(ship.card, values, TYPED)
    unit = fresh_unit(rules, name, side, card)
    if told.hull is not None:
        if told.hull < 1:
            raise Refusal("bad_number.positive", text=told.hull)
        unit = unit._replace(hull=told.hull)
    if told.speed is None:
        notes.append(fact("assumed_speed", unit=name, knots=unit.speed))
    else:
        unit = unit._replace(speed=told.speed)
        if over_limit(rules, unit, told.speed):
            notes.append(fact("warn_speed", unit=name, knots=told.speed, limit=unit.max_speed))
    states = {words_of(each): each for each in (*rules.timer_names, *rules.marker_names)}
    notes += [fact("marker_unused", marker=each) for each in told.markers if words_of(each) not in states]
    return unit._replace(markers=tuple((states.get(words_of(each), fold(each)), 0) for each in told.markers))
