"""What one ship keeps from a battle, and how she starts the next with it."""

from admiral_ref.rules.combat.damage import with_starting_damage
from admiral_ref.rules.combat.effects import with_losses_back
from admiral_ref.rules.facts.turn import CarriedOver, Resting
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.movement.legs import is_mobile


def state_of(game: Game, hurt: Unit) -> Resting:
    """Return what a unit keeps of her damage."""
    unit = with_losses_back(game.rules, hurt, hurt.tally.losses)
    strengths = (field for field, _ in unit.card.extras if field.counts == "strength")
    return Resting(
        unit=unit.name,
        side=game.sides[unit.side],
        hull=unit.hull,
        of=unit.card.hull,
        max_speed=unit.full_speed,
        coefficient=unit.coefficient,
        strengths={field.name: unit.remaining(field) for field in strengths},
    )


def as_she_was_left(game: Game, unit: Unit, state: Resting) -> tuple[Unit, CarriedOver]:
    """Return the unit with the hull, maximum speed and strengths left to her, and the fact to say."""
    hull, max_speed = min(unit.card.hull, state.hull), state.max_speed if is_mobile(game, unit) else 0
    unit = unit._replace(hull=hull, max_speed=max_speed, coefficient=state.coefficient)
    unit = unit.with_tally(steps_taken=(), lasting=(), ceilings=(), knots_held=0, losses=(), shortfall=(0, 0))
    for name, left in state.strengths.items():
        unit = unit.with_remaining(game.rules.modules.card_counts[name], left)
    return with_starting_damage(game, unit), CarriedOver(unit=unit.name, hull=hull, of=unit.card.hull)
