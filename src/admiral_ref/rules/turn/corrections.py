"""The referee's last word: orders that put the program right when the table says otherwise."""

from admiral_ref.rules.combat.damage import Damage, inflict, take_damage_steps, wreck
from admiral_ref.rules.combat.effects import (
    RUNNING_FIGURES,
    with_effect_begun,
    with_effect_count,
    without_spent_effects,
    worked_out,
)
from admiral_ref.rules.combat.gunnery import SALVOS, salvos_left
from admiral_ref.rules.combat.house_cards import house_cards_among
from admiral_ref.rules.facts import corrections as facts
from admiral_ref.rules.facts.language import BelowZero, OutOfBounds
from admiral_ref.rules.facts.movement import HullsOverlap
from admiral_ref.rules.facts.words import AFLOAT, DRAW, SINKING, SUNK, TIME, TORPEDO, WITHDRAWN, WRECK, Status
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.model.plane import Position, ahead, tidy
from admiral_ref.rules.model.state import Unit, require_in_action, with_count
from admiral_ref.rules.movement.errors import with_no_error
from admiral_ref.rules.movement.headings import corrected_heading, placed_heading
from admiral_ref.rules.movement.legs import overlapping_units
from admiral_ref.rules.movement.measured import measured_at
from admiral_ref.rules.movement.speeds import at_speed, speed_refusal, with_maximum
from admiral_ref.rules.orders import End, Hit, Marker, Measure, Note, Option, Place, Reload, Set
from admiral_ref.rules.turn.card_changes import (
    card_fields_to_set,
    card_value_named,
    set_card_value,
    with_card,
    with_her_own_values,
)
from admiral_ref.rules.turn.setup import position_warnings
from admiral_ref.rules.turn.time_phase import sink
from admiral_ref.rules.turn.victory import finish, score

SET_FIELDS = ("hull", "speed", "max", "coefficient", "admiral", "status")
HIT_COUNTS = ("light_hits", "heavy_hits")  # they may be set too, and only some rules ask for them
HAS = "has "  # before a name, as a field of `set` and `expect`
_MOST_OF_ONE_EFFECT = 100


def place(draft: Draft, order: Place, *, corrects_heading: bool = True) -> None:
    """Set the order's units on the table in a line, and warn of any that overlap or are badly placed."""
    game, point = draft.game, order.at.reading.on(draft.game.table)
    first, *others = (game.unit(name) for name in order.units if name)
    heading = placed_heading(first, point, order.at.heading)
    if corrects_heading and order.at.heading is None and len(order.units) == 1:
        heading = corrected_heading(game, first, point, heading)
    along = Position(*point, heading.degrees + (90 if order.abreast else 180))
    for number, name in enumerate(order.units):
        if name:
            x, y = map(tidy, ahead(along, number * order.gap)[:2]) if number else point
            unit = draft.put(measured_at(game, game.unit(name), Position(x, y, heading.degrees), heading))
            draft.say(facts.Placed(unit=name, to=[x, y, heading.degrees]))
            if others or (game.rough and game.turn == 1 and not game.under_way):
                draft.say(*position_warnings(draft.game, unit))
    draft.say(*filter(None, [heading.note]))
    placed = list(filter(None, order.units))
    for number, name in enumerate(placed):
        overlapping = overlapping_units(draft.game, draft.game.unit(name))
        if touched := [each for each in overlapping if each not in placed[:number]]:
            draft.say(HullsOverlap(unit=name, others=touched))


def forget_positions(draft: Draft) -> None:
    draft.game = draft.game._replace(units=tuple(with_no_error(unit)._replace(at=None) for unit in draft.game.units))
    draft.say(facts.OnTape())


def set_measure(draft: Draft, order: Measure) -> None:
    """Switch between exact and rough measuring."""
    units = draft.game.units if order.rough else tuple(map(with_no_error, draft.game.units))
    draft.game = draft.game._replace(rough=order.rough, units=units)
    draft.say(facts.MeasuringRoughly(cm=order.rough) if order.rough else facts.MeasuringExactly())


def hit(draft: Draft, order: Hit) -> None:
    """Take the hull that a `hit` order names from its unit."""
    inflict(draft, require_in_action(draft.game.unit(order.unit)), Damage(order.hull))


def set_field(draft: Draft, order: Set) -> None:
    """Carry out a `set` order, which changes one of a unit's figures, timers or counts, her card or her status."""
    unit, field, value = draft.game.unit(order.unit), order.field, order.value
    if name := card_value_named(draft.game, field):
        assert not isinstance(value, str)
        set_card_value(draft, unit, name, value)
        return
    assert isinstance(value, int | str)
    draft.say(facts.Corrected(unit=unit.name, field=field, value=value))
    if isinstance(value, str):
        _set_status(draft, unit, value)
    elif field == "speed":
        if refusal := speed_refusal(draft.rules, require_in_action(unit), value):
            draft.forbid(refusal)
        draft.put(at_speed(unit, value))
    elif owners := draft.rules.owners_fields.get(field):
        card = owners.put(unit.card, value)
        draft.put(unit._replace(card=card, overrides=tuple(dict.fromkeys((*unit.overrides, field)))))
    elif value < 0:
        raise BelowZero(text=value)
    elif field == "hull":
        _set_hull(draft, unit, value)
    elif field == "max":
        ceilings = tuple(each for each in unit.tally.ceilings if each[1] >= value)
        draft.put(with_maximum(draft.rules, unit.with_tally(ceilings=ceilings), value))
    elif field == "coefficient":
        draft.put(unit._replace(coefficient=value))
    elif field == "admiral":
        draft.put(unit._replace(admiral=value))
    elif field == SINKING:
        _set_sinking(draft, unit, value)
    elif field in draft.game.timer_names:
        _set_timer(draft, require_in_action(unit), field, value)
    elif field.startswith(HAS):
        _set_has(draft, require_in_action(unit), field.removeprefix(HAS), value)
    elif field == SALVOS and (salvos := salvos_left(draft.rules, unit, draft.rules.weapons[TORPEDO])) is not None:
        draft.put(unit.after_using(SALVOS, salvos - value))
    elif field in HIT_COUNTS:
        take_damage_steps(draft, draft.put(unit.with_tally(**{field: value})))
    elif (count := draft.rules.modules.card_counts.get(field)) and (count.counts == "supplies" or count.of(unit.card)):
        draft.put(unit.with_remaining(count, value))
    else:
        of_cards = (*draft.rules.card_values, *card_fields_to_set(draft.rules))
        raise facts.NoSuchField(word=field, fields=[*SET_FIELDS, *draft.game.timer_names, *of_cards])
    if any(step.when for step in draft.rules.damage_steps):
        take_damage_steps(draft, draft.game.unit(unit.name))


def _set_timer(draft: Draft, unit: Unit, name: str, phases: int) -> None:
    """Set one of the unit's timers. To start a critical's is to start what it does while it runs."""
    effects = draft.rules.critical_named.get(name)
    if effects and phases and not unit.timer(name) and effects.does("max_speed"):
        unit = with_effect_begun(
            draft, unit, (worked_out(draft, unit, effects, ["max_speed"]) or effects)._replace(timer=phases)
        )
    draft.put(without_spent_effects(draft, unit._replace(timers=with_count(unit.timers, name, phases or None))))


def _set_has(draft: Draft, unit: Unit, name: str, count: int) -> None:
    """Set how many the unit has of a critical, a damage step or a marker. What one takes at once is not taken."""
    effects = draft.rules.critical_named.get(name)
    if effects is None and name not in (*draft.game.marker_names, *dict(unit.markers)):
        raise facts.NoSuchField(word=name, fields=[*draft.rules.critical_named, *draft.game.marker_names])
    if count > (most := _MOST_OF_ONE_EFFECT if effects and effects.stacks else 1):
        raise OutOfBounds(what=name, text=count, low=0, high=most)
    if effects is None:
        draft.put(
            unit._replace(markers=with_count(unit.markers, name, dict(unit.markers).get(name, 0) if count else None))
        )
        return
    if count and not unit.has(name):
        unit = with_effect_begun(draft, unit, worked_out(draft, unit, effects, RUNNING_FIGURES) or effects)
        if not effects.rolls and name not in unit.tally.steps_taken:
            unit = unit.with_tally(steps_taken=(*unit.tally.steps_taken, name))
    draft.put(with_effect_count(draft, unit, effects, count))


def _put_back_in_action(draft: Draft, unit: Unit) -> None:
    # Once every card has been turned, hers waits for the next turn.
    draft.put(unit.with_tally(left_by="")._replace(status=AFLOAT, acted=unit.acted or draft.game.phase == TIME))
    draft.say(facts.Refloated(unit=unit.name))


def _set_hull(draft: Draft, unit: Unit, hull: int) -> None:
    """Set the unit's hull, which may wreck her, refloat her or bring on a damage step."""
    if hull > unit.card.hull:
        draft.forbid(facts.HullOverCard(unit=unit.name, hull=hull, limit=unit.card.hull))
    lost = unit.status in (WRECK, SUNK)
    if hull and lost:
        _put_back_in_action(draft, without_spent_effects(draft, unit._replace(hull=hull, timers=(), status=AFLOAT)))
    elif hull:
        take_damage_steps(draft, draft.put(unit._replace(hull=hull)))
    elif not lost:
        wreck(draft, unit)


def _set_status(draft: Draft, unit: Unit, status: Status) -> None:
    """Withdraw the unit or bring her back, and refuse any other change of status."""
    if unit.status in (WRECK, SUNK) or status not in (AFLOAT, WITHDRAWN):
        raise facts.StatusNotSettable(unit=unit.name)
    if status == WITHDRAWN:
        draft.put(unit._replace(status=WITHDRAWN))
    elif unit.status == WITHDRAWN:
        _put_back_in_action(draft, unit)


def _set_sinking(draft: Draft, unit: Unit, phases: int) -> None:
    """Set the time phases until a wreck sinks. At 0 she sinks at once."""
    if unit.status in (AFLOAT, WITHDRAWN):
        if phases:
            raise facts.NotAWreck(unit=unit.name)
    elif phases:
        draft.put(unit._replace(status=WRECK, timers=((SINKING, phases),)))
    else:
        sink(draft, unit)


def set_marker(draft: Draft, order: Marker) -> None:
    unit = draft.game.unit(order.unit)
    if order.name in draft.game.timer_names:
        raise facts.MarkerIsTimer(unit=unit.name, marker=order.name)
    if order.phases is None and order.name not in dict(unit.markers):
        raise facts.NoSuchMarker(unit=unit.name, marker=order.name)
    draft.put(unit._replace(markers=with_count(unit.markers, order.name, order.phases)))
    said_as = {None: facts.Unmarked, 0: facts.Marked}.get(order.phases, facts.MarkedFor)
    draft.say(said_as(unit=unit.name, marker=order.name, phases=order.phases))
    if order.phases is not None and order.name not in draft.game.marker_names:
        draft.say(facts.MarkerUnused(marker=order.name))
    if any(step.when for step in draft.rules.damage_steps):
        take_damage_steps(draft, draft.game.unit(unit.name))


def note(draft: Draft, order: Note) -> None:
    """Say the text of a `note` order, which changes nothing."""
    draft.say(facts.Noted(text=order.text, phases=0))


def end_game(draft: Draft, order: End) -> None:
    """End the game with the winner that the order names, or else by the score."""
    if order.winner is None:
        score(draft)
        return
    if order.winner != DRAW:
        draft.game.side_number(order.winner)
    finish(draft, order.winner, "referee")


def set_option(draft: Draft, order: Option) -> None:
    """Set the sequence, the dice, or the side that the computer commands."""
    if order.name == "computer":
        if order.value is not None:
            draft.game.side_number(order.value)
        draft.game = draft.game._replace(computer=order.value)
        draft.say(facts.ComputerCommands(side=order.value) if order.value else facts.ComputerOff(side=None))
    elif order.name == "sequence":
        draft.game = draft.game._replace(loose=order.value == "loose")
        draft.say(facts.SequenceLoose() if draft.game.loose else facts.SequenceStrict())
    else:
        draft.game = draft.game._replace(real_dice=order.value == "real")
        draft.say(facts.DiceReal() if draft.game.real_dice else facts.DiceAny())


def reload_rules(draft: Draft, order: Reload) -> None:
    """Put the order's ruleset and cards in force. Each unit keeps the values that are hers alone."""
    draft.game, draft.rules = draft.game._replace(rules=order.rules, sources=order.sources), order.rules
    listed = (unit for unit in draft.game.units if unit.name in order.cards)
    fresh = ((unit, with_her_own_values(draft.rules, unit, order.cards[unit.name])) for unit in listed)
    changed = [with_card(draft.rules, unit, card) for unit, card in fresh if card != unit.card]
    for unit in changed:
        draft.put(unit)
    draft.say(*house_cards_among(draft.game, draft.game.units))
    draft.say(facts.Reloaded(rules=order.rules.name, cards=len(changed)))
    draft.switch_on()
