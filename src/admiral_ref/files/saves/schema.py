"""The stored keys of a game, spelt out apart from the classes. tests/files/test_save_schema.py pins them.

A field may be renamed in the code, and keeps its key here. A new field needs a line here and a default.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, get_args

from admiral_ref.files.definitions.ruleset import house_rules
from admiral_ref.files.saves.seal import Stored
from admiral_ref.files.saves.tally import TALLY
from admiral_ref.rules.facts import combat, corrections, formulas, movement, turn  # noqa: F401  they fill FACTS
from admiral_ref.rules.facts.base import FACTS, Fact
from admiral_ref.rules.facts.words import Ending, Origin, Status
from admiral_ref.rules.model.covariance import Covariance
from admiral_ref.rules.model.forms import (
    COUNTDOWNS,
    FLAG,
    NUMBER,
    POINT,
    TEXT,
    WHOLE,
    Fields,
    StoredForm,
    list_of,
    one_of,
    or_none,
    pair_of,
    table_of,
)
from admiral_ref.rules.model.modifiers import SUBJECTS, Condition, Modifier, Provenance
from admiral_ref.rules.model.plane import Position
from admiral_ref.rules.model.ruleset import Band, Critical, DamageRow, DamageStep, Ruleset
from admiral_ref.rules.model.settings import CORE_SETTINGS
from admiral_ref.rules.model.state import Activation, Card, Game, PositionError, Sources, Unit, owners_field
from admiral_ref.rules.modules import MODULES

if TYPE_CHECKING:
    from admiral_ref.rules.model.formulas.formula import Formula

_MARK = {"mark": "provenance"}
_TEXTS = list_of(TEXT)
ALL_UNITS = "all_units"  # the key among a line's changes
_OWNERS = "card_values"  # the key within a card


def _store_formula(formula: "Formula") -> Stored:
    return {name: getattr(formula, name) for name in ("key", "gives", "text", "meanings", "tables")}


def _load_formula(stored: Stored) -> "Formula":
    from admiral_ref.rules.model.formulas.formula import Formula  # late, as the plain game has none

    return Formula(stored["key"], stored["gives"], stored["text"], stored["meanings"], stored["tables"])


FORMULA = StoredForm(_store_formula, _load_formula)
PROVENANCE = Fields(Provenance, kind=one_of(get_args(Origin)), source=TEXT)
BAND = Fields(Band, _MARK, name=TEXT, edge=NUMBER, mark=PROVENANCE.form)
CONDITION = Fields(Condition, subject=one_of(SUBJECTS), spans=list_of(POINT), words=_TEXTS)
MODIFIER = Fields(
    Modifier,
    _MARK,
    "formulas",
    name=TEXT,
    value=WHOLE,
    mark=PROVENANCE.form,
    weapon=one_of((*MODULES.weapons, "any")),
    when=list_of(CONDITION.form),
    formulas=list_of(FORMULA),
)
CRITICAL = Fields(
    Critical,
    _MARK,
    "max_speed no_torpedoes lose_admiral note stacks temporary formulas still_ours",
    name=TEXT,
    rolls=list_of(WHOLE),
    mark=PROVENANCE.form,
    timer=WHOLE,
    hull_per_turn=WHOLE,
    no_turns=FLAG,
    no_guns=FLAG,
    lose_coefficient=WHOLE,
    lose_speed=WHOLE,
    lose_hull=WHOLE,
    repeat_damage=WHOLE,
    wreck=FLAG,
    max_speed=or_none(WHOLE),
    no_torpedoes=FLAG,
    lose_admiral=WHOLE,
    note=TEXT,
    stacks=FLAG,
    temporary=FLAG,
    formulas=list_of(pair_of(TEXT, FORMULA)),
    still_ours=_TEXTS,
)
DAMAGE_ROW = Fields(DamageRow, up_to=NUMBER, light=WHOLE, heavy=WHOLE)
DAMAGE_STEP = Fields(
    DamageStep,
    None,
    "when",
    when=or_none(FORMULA),
    effects=CRITICAL.form,
    light_hits=list_of(POINT),
    heavy_hits=list_of(POINT),
    hull_percent=list_of(POINT),
)
RULESET_TABLES: Fields[Any] = Fields(
    dict,
    {"marks": "provenance", "modules": "uses"},
    name=TEXT,
    marks=table_of(str, PROVENANCE.form),
    bands=table_of(int, list_of(BAND.form)),
    modifiers=list_of(MODIFIER.form),
    criticals=list_of(CRITICAL.form),
    damage_table=list_of(DAMAGE_ROW.form),
    critical_from=table_of(int, WHOLE),
    sinking=table_of(int, WHOLE),
    damage_steps=list_of(DAMAGE_STEP.form),
    modules=list_of(one_of(MODULES.optional)),
    house=FLAG,
    formulas=table_of(str, FORMULA),
    card_values=table_of(str, or_none(FORMULA)),
)
# These are left out of a ruleset's stored form while they have these values.
_USUAL_TABLES = {"damage_steps": [], "modules": [], "house": True, "formulas": {}, "card_values": {}}


def _store_ruleset(rules: Ruleset) -> Stored:
    """Return a ruleset's stored form. Of an optional module's settings, it has only those that the user gave."""
    always = (setting.name for module in MODULES.always for setting in module.settings)
    names = dict.fromkeys((*CORE_SETTINGS, *always, *rules.module_settings))
    tables = RULESET_TABLES.store(rules)
    tables = {key: each for key, each in tables.items() if key not in _USUAL_TABLES or each != _USUAL_TABLES[key]}
    return tables | {name: rules.kind_of(name).form.store(rules.setting(name)) for name in names}


def _load_ruleset(stored: Stored) -> Ruleset:
    """Rebuild a stored ruleset. A setting that it lacks takes its house value, which must keep old play as it was."""
    values = RULESET_TABLES.load({key: each for key, each in stored.items() if key in RULESET_TABLES.by_key})
    for name, kind in CORE_SETTINGS.items():
        if name in stored:
            values[name] = kind.form.load(stored[name])
        else:
            values[name], values["provenance"][name] = house_rules().setting(name), house_rules().provenance[name]
    others = (name for name in stored if name not in CORE_SETTINGS and name not in RULESET_TABLES.by_key)
    own = {name: MODULES.settings[name].kind.form.load(stored[name]) for name in others}
    fields = {name: owners_field(name) for name in values.get("card_values", ())}
    return Ruleset(modules=MODULES, module_settings=own, owners_fields=fields, **values)


RULESET = StoredForm(_store_ruleset, _load_ruleset)
PLAIN_CARD = Fields(
    Card,
    {"type": "kind"},
    "navy type",
    category=WHOLE,
    length=NUMBER,
    beam=NUMBER,
    speed=WHOLE,
    hull=WHOLE,
    armour=WHOLE,
    coefficient=WHOLE,
    die=WHOLE,
    torpedo=WHOLE,
    bands=list_of(BAND.form),
    sources=list_of(pair_of(TEXT, TEXT)),
    navy=TEXT,
    type=TEXT,
)


def _store_card(card: Card) -> Stored:
    stored = PLAIN_CARD.store(card)
    for field, value in card.extras:
        (stored.setdefault(_OWNERS, {}) if field.is_owners else stored)[field.name] = field.kind.form.store(value)
    return stored


def _load_card(stored: Stored) -> Card:
    card = PLAIN_CARD.load({key: each for key, each in stored.items() if key in PLAIN_CARD.by_key})
    for key in stored.keys() - PLAIN_CARD.by_key.keys() - {_OWNERS}:
        field = MODULES.card_fields[key]
        card = field.put(card, field.kind.form.load(stored[key]))
    for name, value in stored.get(_OWNERS, {}).items():
        card = owners_field(name).put(card, int(value))
    return card


CARD = StoredForm(_store_card, _load_card)
POSITION = Fields(Position, x=NUMBER, y=NUMBER, heading=NUMBER)
POSITION_ERROR = Fields(PositionError, cm=NUMBER, degrees=NUMBER)
COVARIANCE = Fields(Covariance, xx=NUMBER, xy=NUMBER, yy=NUMBER, xh=NUMBER, yh=NUMBER, hh=NUMBER, legs=WHOLE)
UNIT = Fields(
    Unit,
    {"error": "leeway", "needs_measuring": "stopped_short"},
    "tally starting_hull covariance measurement_due",
    name=TEXT,
    side=WHOLE,
    card=CARD,
    hull=WHOLE,
    speed=WHOLE,
    max_speed=WHOLE,
    coefficient=WHOLE,
    status=one_of(get_args(Status)),
    at=or_none(POSITION.form),
    run=NUMBER,
    timers=COUNTDOWNS,
    markers=COUNTDOWNS,
    acted=FLAG,
    fired=list_of(one_of((*MODULES.weapons, "step"))),
    admiral=WHOLE,
    formation=TEXT,
    model=TEXT,
    overrides=_TEXTS,
    error=POSITION_ERROR.form,
    needs_measuring=FLAG,
    tally=TALLY,
    starting_hull=or_none(WHOLE),
    covariance=or_none(COVARIANCE.form),
    measurement_due=FLAG,
)
ACTIVATION = Fields(
    Activation,
    None,
    "slack pace after_a_leg",
    unit=TEXT,
    moved=NUMBER,
    speed_changed=FLAG,
    under_way=FLAG,
    turned=FLAG,
    measured=FLAG,
    allowance=or_none(NUMBER),
    spent=FLAG,
    slack=POSITION_ERROR.form,
    pace=NUMBER,
    after_a_leg=FLAG,
)


SOURCES = Fields(Sources, rules=or_none(TEXT), ships=_TEXTS, config=or_none(TEXT))
GAME = Fields(
    Game,
    {"modules": "switched_on"},
    "shared_go die_entered initiative_dice initiative_tied",
    rules=RULESET,
    sources=SOURCES.form,
    name=TEXT,
    table=POINT,
    sides=_TEXTS,
    units=list_of(UNIT.form),
    turn=WHOLE,
    under_way=FLAG,
    next_side=WHOLE,
    activation=or_none(ACTIVATION.form),
    deck_entered=pair_of(FLAG, FLAG),
    winner=or_none(TEXT),
    ended_by=one_of((*get_args(Ending), "")),
    time_done=FLAG,
    loose=FLAG,
    real_dice=FLAG,
    rough=NUMBER,
    computer=or_none(TEXT),
    decks=pair_of(_TEXTS, _TEXTS),
    seed=WHOLE,
    dice_used=WHOLE,
    modules=list_of(one_of(MODULES.optional)),
    shared_go=_TEXTS,
    die_entered=pair_of(FLAG, FLAG),
    initiative_dice=pair_of(WHOLE, WHOLE),
    initiative_tied=FLAG,
)


def store_game(game: Game) -> Stored:
    """Return a game's stored form, with each module's slot beside the game's own keys."""
    slots = (slot for module in game.modules for slot in module.slots)
    return GAME.store(game) | {slot.key: slot.form.store(slot.of(game)) for slot in slots}


def load_game(stored: Stored) -> Game:
    return _with_slots(GAME.load(_without_slots(stored)), stored)


def changes_between(before: Game, after: Game) -> Stored:
    """Return the stored keys that differ between two games, with their new values. Units go by their index.

    If one was removed, all the others are stored whole.
    """
    changes = GAME.store_changes(before._replace(units=after.units), after)
    if before.slots is not after.slots:
        for slot in (MODULES.slots[key] for key in dict((*before.slots, *after.slots))):
            if (new := slot.of(after)) is not (old := slot.of(before)) and new != old:
                changes[slot.key] = slot.form.store(new)
    if len(after.units) < len(before.units):
        return changes | {ALL_UNITS: [UNIT.store(unit) for unit in after.units]}
    units = {
        str(index): UNIT.store_changes(before.units[index], unit) if index < len(before.units) else UNIT.store(unit)
        for index, unit in enumerate(after.units)
        if index >= len(before.units) or (unit is not before.units[index] and unit != before.units[index])
    }
    return changes | {"units": units} if units else changes


def apply_changes(game: Game, all_changes: Iterable[Stored]) -> Game:
    """Return the game with the stored changes assigned. No rule is asked, so later edits cannot alter it."""
    merged: Stored = {}
    by_unit: dict[str, Stored] = {}
    for changes in all_changes:
        merged.update(changes)
        if ALL_UNITS in changes:
            game, by_unit = game._replace(units=tuple(map(UNIT.load, merged.pop(ALL_UNITS)))), {}
        if "units" in changes:
            for index, fields in changes["units"].items():
                by_unit.setdefault(index, {}).update(fields)
    units = {str(index): unit for index, unit in enumerate(game.units)}
    for index, fields in by_unit.items():
        units[index] = units[index]._replace(**UNIT.load_fields(fields)) if index in units else UNIT.load(fields)
    merged.pop("units", None)
    return _with_slots(game._replace(units=tuple(units.values()), **GAME.load_fields(_without_slots(merged))), merged)


def store_facts(facts: Iterable[Fact]) -> list[tuple[str, Stored]]:
    return [(each.key, _with_key_renamed(each.figures, "provenance", "mark")) for each in facts]


def load_facts(stored: Iterable[tuple[str, Stored]]) -> tuple[Fact, ...]:
    return tuple([FACTS[key](**_with_key_renamed(figures, "mark", "provenance")) for key, figures in stored])


def _with_key_renamed(figures: Stored, old: str, new: str) -> Stored:
    return {new if name == old else name: each for name, each in figures.items()} if old in figures else figures


def _without_slots(stored: Stored) -> Stored:
    """Return a stored game's own keys, without the modules' slots."""
    return {key: each for key, each in stored.items() if key in GAME.by_key}


def _with_slots(game: Game, stored: Stored) -> Game:
    """Return the game with each module's slot that is among the stored keys."""
    for key in stored:
        if key not in GAME.by_key:
            slot = MODULES.slots[key]
            game = slot.put(game, slot.form.load(stored[key]))
    return game
