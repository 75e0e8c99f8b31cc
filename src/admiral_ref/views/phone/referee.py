"""The buttons that only the referee's page has."""

from admiral_ref.orders.tokens import quote
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.phone.actions import action, choice, heading_field, number_field, point_field
from admiral_ref.views.phone.shapes import Action, ChoiceField
from admiral_ref.views.voice import Voice


def referee_actions(voice: Voice, game: Known, *, is_night: bool) -> list[Action]:
    """List the buttons for optional rules, visibility, new areas and ending the battle, or none once it is over."""
    if game.winner is not None:
        return []
    actions = [action(voice("phone.referee.visibility"), "visibility", number_field(voice("phone.referee.cm_seen")))]
    if is_night:
        actions.append(action(voice("phone.referee.daylight"), "visibility none"))
    if off := [name for name in game.rules.modules.optional if name not in game.switched_on]:
        choices = [choice(voice.key(name).capitalize(), name) for name in off]
        rules: ChoiceField = {
            "kind": "several",
            "label": voice("phone.referee.ours"),
            "choices": choices,
            "start": None,
        }
        actions.append(action(voice("phone.referee.use"), "use", rules))
    radius = number_field(voice("phone.referee.radius"))
    timer = number_field(voice("phone.referee.timer"), "timer", optional=True)
    actions += [
        action(voice(f"phone.referee.{kind}"), kind, point_field(game), radius, timer)
        for kind in ("minefield", "shoal")
    ]
    if game.under_way and game.side_to_play is not None:
        actions.append(action(voice("phone.referee.steady"), "steady", ask=voice("phone.sure.steady")))
    return [*actions, action(voice("phone.referee.end"), "end", ask=voice("phone.sure.end"))]


def unit_actions(voice: Voice, game: Known, unit: Unit) -> list[Action]:
    """List the referee's buttons for one unit: her hull, speed, stores and position."""
    name, on = quote(unit.name), game.switched_on
    stores = [
        store
        for store, field in game.rules.modules.card_counts.items()
        if field.of(unit.card) or (field.counts == "supplies" and store in on)
    ]
    labels = {"hull": voice.term("hull"), "speed": voice("tap.speed").lower()}
    labels |= {store: voice.term(f"card_{store}") for store in stores}
    actions = [
        action(voice("phone.referee.set", what=label), f"set {name} {field}", number_field(unit.name))
        for field, label in labels.items()
    ]
    if unit.status == AFLOAT:
        fields = point_field(game, unit), heading_field(voice, unit)
        actions.append(action(voice("phone.position_of", unit=unit.name), f"place {name}", *fields))
    return actions
