"""The optional rules' steps, each weighed by the ruleset's own figures. Their weapons need nothing here."""

from collections.abc import Iterator

from admiral_ref.captain.courses import direction_of, point_of
from admiral_ref.captain.hazards import harm_of_area
from admiral_ref.captain.lines_of_fire import hidden
from admiral_ref.captain.outlook import Outlook
from admiral_ref.captain.scoring import Posture, ScoredAction
from admiral_ref.messages.captain import ReasonBarrage, ReasonDark, ReasonEvade, ReasonMines, ReasonSmoke
from admiral_ref.rules.combat.attacks import spent_refusal
from admiral_ref.rules.combat.gunnery import range_limits
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import RELOAD, Helm
from admiral_ref.rules.machinery.draft import NeedDie
from admiral_ref.rules.model.plane import Position
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.modules.areas import Zone
from admiral_ref.rules.modules.barrage import LENGTH, Launch, barrage_from
from admiral_ref.rules.modules.evasion import Evade
from admiral_ref.rules.modules.mines import MINES, Lay, minefield_from
from admiral_ref.rules.modules.smoke import MakeSmoke, smoke_from
from admiral_ref.rules.orders import Act, Step

_STORE_COST = 0.3  # what a step must gain to be worth a use that she will not have later
_TUBES_COST = 0.8
_STILL_TO_MOVE = 0.4  # what cover is worth to a friend who has yet to act, and may leave it


def _game_after_step(outlook: Outlook, posture: Posture, step: Step) -> Game | None:
    """Return the game once the ship has taken a step where she lies, or None if it is refused or needs a die."""
    unit = posture.unit
    units = tuple([unit if each.name == unit.name else each for each in outlook.game.units])
    game = outlook.game._replace(units=units, activation=posture.activation, under_way=True)
    try:
        decision = decide(game, Act(None, (step,)))
    except Refusal:
        return None
    return None if isinstance(decision, NeedDie) else decision.game


def other_postures(outlook: Outlook, plain: list[Posture]) -> Iterator[Posture]:
    """Yield the postures that optional rules offer a ship under threat: evading, and holding her fire in the dark."""
    game, origin = outlook.game, outlook.frame.origin
    lit = plain[0].as_seen(game.turn)
    if not any(outlook.shot_at(foe, outlook.as_target(lit), origin + (foe.at - origin) / 4) for foe in outlook.foes):
        return
    if "evasion" in game.switched_on and not outlook.activation.speed_changed:
        for posture in plain[: 2 if outlook.level.fine_courses else 1]:
            if (after := _game_after_step(outlook, posture, Evade())) and after.active and after.activation:
                yield Posture(after.active, after.activation, (*posture.steps, Evade()), reason=ReasonEvade())
    if any(range_limits(game, foe.unit, lit) != range_limits(game, foe.unit, outlook.unit) for foe in outlook.foes):
        yield plain[0]._replace(silent=True, reason=ReasonDark())


def best_action(
    outlook: Outlook, posture: Posture, track: list[Position], shot: ScoredAction | None
) -> ScoredAction | None:
    """Return smoke, mines or a barrage if one is worth more than the shot, or else the shot, which may be None."""
    game = outlook.game
    if not outlook.level.uses_modules or spent_refusal(game, posture.unit, "step"):
        return shot
    actions: list[ScoredAction] = []
    if "smoke" in game.switched_on and _is_allowed(outlook, MakeSmoke()):
        actions += _smoke_actions(outlook, posture, track)
    if "mines" in game.switched_on and posture.unit.remaining(MINES):
        actions += _mine_actions(outlook, posture.unit, track)
    if "barrage" in game.switched_on and any(each.reload_timer == RELOAD for each in outlook.weapons):
        actions += _barrage_actions(outlook, posture.unit, track)
    best = max(actions, key=lambda each: each.value, default=None)
    return best if best and best.value > (shot.value if shot else 0.0) and _is_allowed(outlook, best.step) else shot


def _is_allowed(outlook: Outlook, step: Step) -> bool:
    if step not in outlook.allowed:
        outlook.allowed[step] = _game_after_step(outlook, Posture(outlook.unit, outlook.activation), step) is not None
    return outlook.allowed[step]


def _smoke_actions(outlook: Outlook, posture: Posture, track: list[Position]) -> Iterator[ScoredAction]:
    """Yield a smoke action for each place on the track where it helps, worth what the enemy's best shots lose by it."""
    unit, end = posture.as_seen(outlook.game.turn), point_of(track[-1])
    ships, points = [*outlook.friends, unit], [*outlook.friends_at, end]
    kept = [0.0 if each.acted else 1 - _STILL_TO_MOVE for each in outlook.friends] + [0.0]
    threats = []
    for foe, at_friends in zip(outlook.foes, outlook.shots_at_friends, strict=True):
        shots = [*at_friends, outlook.shot_at(foe, outlook.as_target(unit), end)]
        if any(shots) and all(each.weapon.needs_sight for each in foe.guns):
            threats.append((foe, shots))
    for after, at in enumerate(track if threats else ()):
        cloud = smoke_from(outlook.rules, at)
        saved = [0.0] * len(ships)
        for foe, shots in threats:
            firing_points = foe.at, 2 * foe.heading_for - foe.at
            covered = map(all, zip(*(hidden([cloud], eye, points) for eye in firing_points), strict=True))
            left = [shot * share if cut else shot for shot, share, cut in zip(shots, kept, covered, strict=True)]
            saved[shots.index(max(shots))] += foe.weight * (max(shots) - max(left))
        if sum(saved) > 0:
            reason = ReasonSmoke(unit=ships[saved.index(max(saved))].name)
            yield ScoredAction(outlook.caution * sum(saved) - _STORE_COST, after, MakeSmoke(), reason=reason)


def _mine_actions(outlook: Outlook, unit: Unit, track: list[Position]) -> Iterator[ScoredAction]:
    """Yield an action that lays mines for each place on the track where they would threaten an enemy."""
    # From her last stop she would leave it too near herself.
    for after, at in enumerate(track[:-1]):
        if (at, Lay) not in outlook.harm:
            zone = Zone("", "minefield", minefield_from(outlook.rules, unit, at), maker=unit.name)
            # A field stays, so it counts for a little even where the enemy could steer round it.
            outlook.harm[at, Lay] = harm_of_area(outlook, zone, wariness=1.0)
        value, target = outlook.harm[at, Lay]
        if target:
            yield ScoredAction(value - _STORE_COST, after, Lay(), reason=ReasonMines(target=target))


def _barrage_actions(outlook: Outlook, unit: Unit, track: list[Position]) -> Iterator[ScoredAction]:
    """Yield an action that launches a barrage for each place on the track, and each beam, that threatens an enemy."""
    reach = 1.5 * LENGTH.of(outlook.rules)
    for after, at in enumerate(track):
        near = [foe.at - point_of(at) for foe in outlook.foes if abs(foe.at - point_of(at)) < reach]
        beams: list[Helm] = ["starboard" if (each / direction_of(at.heading)).imag < 0 else "port" for each in near]
        for beam in dict.fromkeys(beams):
            if (at, beam) not in outlook.harm:
                zone = Zone("", "barrage", barrage_from(outlook.rules, at, beam), 0, unit.name, unit.card.torpedo)
                outlook.harm[at, beam] = harm_of_area(outlook, zone, wariness=3.0)
            value, target = outlook.harm[at, beam]
            if target:
                yield ScoredAction(value - _TUBES_COST, after, Launch(beam), reason=ReasonBarrage(target=target))
