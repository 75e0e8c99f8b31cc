"""One shot with no game around it."""

from collections.abc import Iterable
from typing import NamedTuple

from admiral_ref.files.definitions.cards import build_card
from admiral_ref.files.definitions.catalogue import Catalogue
from admiral_ref.files.definitions.library import Library
from admiral_ref.orders.italian import english_for
from admiral_ref.orders.names import fold, is_usable_name, words_of
from admiral_ref.rules.combat import gunnery, results
from admiral_ref.rules.combat.damage import with_starting_damage
from admiral_ref.rules.combat.house_cards import require_own_cards
from admiral_ref.rules.combat.shot import ShotGeometry, shoot
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import AssumedCard, AssumedSpeed, BeyondHerSpeed, RangeNeededForLookUp
from admiral_ref.rules.facts.corrections import MarkerUnused
from admiral_ref.rules.facts.formulas import MayNotFire
from admiral_ref.rules.facts.language import NoCalibreDie, NotAboveZero, OutOfBounds
from admiral_ref.rules.facts.words import GUNS, Quarter, WeaponName
from admiral_ref.rules.machinery.draft import DiceSource, Draft, NeedDie
from admiral_ref.rules.machinery.further_dice import FurtherDice, GivenDie
from admiral_ref.rules.model.modifiers import Role
from admiral_ref.rules.model.ruleset import CALIBRE_DICE
from admiral_ref.rules.model.state import CARD_LIMITS, TYPED, Card, Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.movement.speeds import fresh_unit, speed_refusal

# Stands in for whatever the user leaves out of a ship that we do not list. The ruling names what it used.
UNLISTED = Card(category=3, length=10.0, beam=1.0, speed=30, hull=40, armour=0, coefficient=0, die=0, torpedo=0)


class TypedShip(NamedTuple):
    """What the user said of one ship."""

    name: str
    speed: int | None = None
    hull: int | None = None
    values: dict[str, int] | None = None  # of her card
    markers: tuple[str, ...] = ()


class Lookup(NamedTuple):
    """One unit's shot at another, before its die. `damage`, `odds`, `calc` and the offers on the tape all ask here."""

    game: Game  # for a look-up with no game, one of just these two
    attacker: Unit
    target: Unit
    weapon: Weapon
    range: float | None = None  # None stands for every band
    end_on: bool | None = None
    mod: int = 0
    notes: tuple[Fact, ...] = ()
    raking: bool = False
    quarter: Quarter | None = None
    edges: tuple[float, ...] = ()  # the ranges that stand for every band, where several ships must share them

    def after_shots(self, count: int) -> "Lookup":
        """Return the look-up with its target already fired at that many times in this turn, if its weapon is guns."""
        if not (count and self.weapon.modified_as == GUNS):
            return self
        return self._replace(target=self.target.with_tally(fired_at_in=self.game.turn, times_fired_at=count))

    def aim(self, distance: float) -> results.Aim:
        """Return the aim at that range, or raise the refusal of the shot."""
        if refusal := gunnery.weapon_refusal(self.game.rules, self.attacker, self.weapon):
            raise refusal
        game, end_on = self.game, self.geometry(distance).end_on
        return gunnery.aim_in_game(
            game,
            self.attacker,
            self.target,
            self.weapon,
            distance,
            end_on,
            self.mod,
            raking=self.raking,
            quarter=self.quarter,
        )

    def ranges(self) -> list[float]:
        """List the range that was given, or else the far end of each stretch of range that has one aim."""
        if self.range is not None:
            return [self.range]
        return list(self.edges) or gunnery.range_edges(self.game, self.attacker, self.target, self.weapon)

    def aims_by_range(self) -> dict[float, results.Aim]:
        """Return the aim at each of `ranges` from which she may fire, or raise the refusal if there is none."""
        aims, refusals = {}, []
        for cm in self.ranges():
            try:
                aims[cm] = self.aim(cm)
            except MayNotFire as refusal:
                refusals.append(refusal)
        if not aims:
            raise refusals[-1]
        return aims

    def geometry(self, distance: float) -> ShotGeometry:
        """Return the range and arc that the ruling reports for a shot at that distance."""
        if self.weapon.from_above:
            return ShotGeometry(self.range, False)
        is_end_on = gunnery.has_arcs(self.game, self.attacker) and gunnery.end_on_unless_told(
            self.game.rules, distance, self.end_on
        )
        return ShotGeometry(distance, is_end_on)


def look_up(
    library: Library,
    attacker: TypedShip,
    target: TypedShip,
    weapon_name: WeaponName,
    distance: float | None,
    end_on: bool | None = None,
    mod: int = 0,
    *,
    raking: bool = False,
    quarter: Quarter | None = None,
) -> Lookup:
    """Set up a shot between two ships as they were typed, in a game of their own."""
    notes: list[Fact] = []
    rules, catalogue = library.rules, library.catalogue
    weapon = rules.weapon(weapon_name)
    module = rules.modules.module_of_weapon.get(weapon_name)
    game = Game(rules, library.sources).with_modules(*filter(None, [module]))
    first = _typed_unit(game, catalogue, attacker, 0, weapon.card_values, notes)
    if (card := weapon.with_typed_values(first.card, attacker.values or {})) != first.card:
        first = first._replace(card=card._replace(sources=(*card.sources, (weapon.card_values[0], TYPED))))
    second = _typed_unit(game, catalogue, target, 1, ("armour",) if weapon.meets_armour else (), notes)
    unlisted = {note.unit for note in notes if isinstance(note, AssumedCard)}
    require_own_cards(rules, (unit for unit in (first, second) if unit.name not in unlisted))
    notes.sort(key=lambda note: note.key)
    return Lookup(
        game._replace(units=(first, second)).with_modules(),
        first,
        second,
        weapon,
        distance,
        True if quarter else end_on,
        mod,
        tuple(notes),
        raking,
        quarter,
    )


def joined_by(library: Library, lookup: Lookup, names: Iterable[str]) -> list[Lookup]:
    """Set up the same shot for each of these ships, unhurt and at her starting speed."""
    lookups, rules, weapon = [], library.rules, lookup.weapon
    for name in names:
        notes: list[Fact] = []
        unit = _typed_unit(lookup.game, library.catalogue, TypedShip(name), 0, weapon.card_values, notes)
        require_own_cards(rules, [unit])
        game = lookup.game._replace(units=(unit, lookup.target)).with_modules()
        lookups.append(lookup._replace(game=game, attacker=unit, notes=tuple(notes)))
    return lookups


def rule_shot(
    lookup: Lookup,
    roll: int | None,
    crit: int | None,
    dice_source: DiceSource,
    seed: int,
    then: tuple[GivenDie, ...] = (),
) -> tuple[Fact, ...] | NeedDie:
    """Rule a look-up with these dice, and return its facts or the die that it lacks. Refuse if it needs a range."""
    weapon = lookup.weapon
    if lookup.range is None and (not weapon.fixed_reach or (weapon.formulas and weapon.formulas.range_limits)):
        raise RangeNeededForLookUp()
    distance = lookup.ranges()[0]
    draft = Draft(lookup.game._replace(units=(lookup.target,), seed=seed), dice_source)
    draft.further = FurtherDice(then)
    shoot(draft, lookup.attacker, lookup.target, lookup.aim(distance), lookup.geometry(distance), roll, crit)
    draft.further_dice_used()
    return draft.need or (*draft.facts, *lookup.notes)


def _typed_unit(
    game: Game, catalogue: Catalogue, typed: TypedShip, side: int, needed: tuple[str, ...], notes: list[Fact]
) -> Unit:
    """Make a unit from the catalogue and what was typed, and add what had to be assumed to `notes`.

    A ship that we do not list will do, if her values `needed` were typed. Refuse a value that is out of bounds.
    """
    rules, values = game.rules, typed.values or {}
    for name, value in values.items():
        owners = rules.owners_fields.get(name)
        low, high = (
            (int(owners.kind.low), int(owners.kind.high)) if owners else CARD_LIMITS.get(name, (0, CALIBRE_DICE[-1]))
        )
        if name == "die" and value not in CALIBRE_DICE:
            raise NoCalibreDie(text=value)
        if not low <= value <= high:
            raise OutOfBounds(what=name, text=value, low=low, high=high)
    stands_alone = values and all(name in values for name in needed)
    if stands_alone and len(catalogue.matches(typed.name)) != 1 and is_usable_name(typed.name):
        name, card = typed.name, UNLISTED._replace(hull=max(UNLISTED.hull, typed.hull or 0))
        card = build_card(card, values, TYPED)
        notes.append(AssumedCard(unit=name, category=card.category, hull=card.hull))
    else:
        ship = catalogue.find(typed.name)
        name, card = ship.name, build_card(ship.card, values, TYPED)
    unit = fresh_unit(rules, name, side, card)
    if typed.hull is not None:
        if typed.hull < 1:
            raise NotAboveZero(text=typed.hull)
        unit = as_damaged(game, unit._replace(hull=typed.hull), "target" if side else "attacker")
    if typed.speed is None:
        notes.append(AssumedSpeed(unit=name, knots=unit.speed))
    else:
        unit = unit._replace(speed=typed.speed)
        if speed_refusal(rules, unit, typed.speed):
            notes.append(BeyondHerSpeed(unit=name, knots=typed.speed, limit=unit.max_speed))
    markers = states_named(game, typed.markers)
    notes += [MarkerUnused(marker=each) for each, state in markers.items() if not state]
    return unit._replace(markers=tuple((state or fold(each), 0) for each, state in markers.items()))


def as_damaged(game: Game, unit: Unit, role: Role) -> Unit:
    """Return a unit whose hull was typed, with the damage steps that bear on a shot in which she has that role."""
    # Without formulas, a target's steps change no shot at her, and are shown as the hit brings them on.
    return with_starting_damage(game, unit) if role == "attacker" or game.rules.all_formulas else unit


def states_named(game: Game, typed: Iterable[str], also: Iterable[str] = ()) -> dict[str, str | None]:
    """Map each typed word to the state that it names, among those that a rule asks for and `also`, or else to None."""
    rules = game.rules
    asked = (
        name
        for name in rules.critical_named
        if any(name in each.tested_states() for each in rules.modifiers)
        or {f"has:{name}", f"target_has:{name}"} & rules.formula_names
    )
    states = {words_of(each): each for each in (*game.timer_names, *game.marker_names, *asked, *also)}
    return {each: states.get(words_of(each)) or english_for(each, rules.timer_names) for each in typed}
