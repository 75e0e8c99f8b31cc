"""What a leg would run into, and whether that is sure or only our reckoning."""

from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.geometry import shore_ahead
from admiral_ref.rules.model.plane import Position, ahead, distance, turned
from admiral_ref.rules.model.state import Area, Game, Unit
from admiral_ref.rules.movement import leeway

_BERTH = 0.1  # cm that she is left clear of what she stops short of


def land_for(game: Game, unit: Unit) -> list[Area]:
    """List the areas on which the unit would run aground."""
    land: list[Area] = []
    for module in game.modules_with(Module.land):
        land += module.land(game, unit)
    return [area for area in land if not stands_on(game, unit, area)] if game.switched_on else land


def stands_on(game: Game, unit: Unit, area: Area) -> bool:
    """Say whether the unit stands on that land, as a fort does."""
    return any(module.stands_on(game, unit, area) for module in game.modules_with(Module.stands_on))


def first_shore(
    game: Game, unit: Unit, at: Position, length: float, land: list[Area] | None = None
) -> tuple[float, Area] | None:
    """Return how much of a leg the unit can run before her keel meets land, and that land, or None if it meets none.

    Astern, the length is negative. `land` is for a caller that already knows which of hers is near.
    """
    half = unit.card.length / 2
    first, reach = None, abs(length) + half
    for island in land_for(game, unit) if land is None else land:
        if distance(at, island.centre) > island.radius + reach + game.rules.tolerance:
            continue
        facing = at if length > 0 else turned(at, 180)
        shore = shore_ahead(island, facing, reach, game.rules.tolerance)
        if shore is not None and (first is None or shore - half < first[0]):
            first = max(0.0, shore - half), island
    return first


def stops_short_after(game: Game, unit: Unit, at: Position, length: float) -> float | None:
    """Return how far the unit runs if the leg harms her by our reckoning but may not on the table, or else None."""
    clear_run = _run_before_harm(game, unit, at, length)
    if clear_run is None:
        return None
    error = leeway.after_leg(unit.leeway, clear_run).cm
    elsewhere = [ahead(turned(at, angle), error)._replace(heading=at.heading) for angle in range(0, 360, 45)]
    # Past a long shore, a heading that is off counts for more than it does where she would strike.
    for hand in (-1, 1):
        abeam = ahead(turned(at, hand * 90), unit.leeway.cm * (1 if length > 0 else -1))
        elsewhere.append(turned(abeam._replace(heading=at.heading), hand * unit.leeway.degrees))
    if all(_run_before_harm(game, unit, start, length) is not None for start in elsewhere):
        return None
    return max(0.0, clear_run - _BERTH)


def _run_before_harm(game: Game, unit: Unit, at: Position, length: float) -> float | None:
    """Return how much of a leg the unit can run before land or a module harms her, or None if nothing does."""
    shore = first_shore(game, unit, at, length)
    runs = [module.run_before_harm(game, at, length) for module in game.modules_with(Module.run_before_harm)]
    return min((run for run in (shore[0] if shore else None, *runs) if run is not None), default=None)
