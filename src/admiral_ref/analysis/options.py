"""The one answer to "what may she do?", for the panel, completion, the phones, `targets` and the captain.

It asks the functions that the orders themselves ask, so what is offered is what is accepted.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import ceil
from typing import NamedTuple

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.odds import ShotOdds, shot_odds
from admiral_ref.rules.combat.attacks import aim_at, ready_weapons
from admiral_ref.rules.combat.doubts import doubts_of_target
from admiral_ref.rules.combat.gunnery import has_arcs, module_refusal
from admiral_ref.rules.combat.results import Aim, shot_ways
from admiral_ref.rules.combat.sighting import Sighting, sight_target
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.movement import TurnTooSoon
from admiral_ref.rules.facts.words import WeaponName
from admiral_ref.rules.machinery.commands import LateDice
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.plane import distance
from admiral_ref.rules.model.ruleset import Band
from admiral_ref.rules.model.state import Activation, Game, Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.movement import legs
from admiral_ref.rules.movement.speeds import speed_choices
from admiral_ref.rules.orders import AGROUND, WITHDRAW, Act, Move, Step, Turn
from admiral_ref.rules.turn.activation import may_take

_MOST_TARGETS = 8


class Prospect(NamedTuple):
    """The attacks that a unit may make on one enemy now."""

    target: Unit
    seen: Sighting | None  # None where the tape must say
    aims: dict[WeaponName, Aim]  # by the positions
    by_range: dict[WeaponName, dict[float, Aim]]  # on the tape: in a side arc, up to each of these ranges

    def allows(self, weapon: WeaponName) -> bool:
        return weapon in self.aims or weapon in self.by_range


class AttackChoice(NamedTuple):
    weapon: Weapon
    faces: int
    # On the tape, by the far end of each stretch of range. Empty if our positions forbid it, though the tape may not.
    odds: dict[float | None, ShotOdds]


class TargetChoice(NamedTuple):
    prospect: Prospect
    attacks: list[AttackChoice]
    in_doubt: bool


def prospect(game: Game, attacker: Unit, target: Unit, weapons: list[Weapon]) -> Prospect:
    """Find which of these weapons the attacker may use on the target, and with what aim."""
    found = Prospect(target, sight_target(game, attacker, target) if attacker.at and target.at else None, {}, {})
    for weapon in weapons:
        with suppress(Refusal):
            if found.seen:
                found.aims[weapon.name] = _workable(game, aim_at(game, attacker, target, weapon, found.seen))
            else:
                aims = Lookup(game, attacker, target, weapon).aims_by_range()
                found.by_range[weapon.name] = {cm: _workable(game, aim) for cm, aim in aims.items()}
    return found


def _workable(game: Game, aim: Aim) -> Aim:
    """Return the aim, or raise the refusal if some formula of its steps has no answer for some throw."""
    if aim.weapon.formulas and aim.weapon.formulas.may_fail:
        shot_ways(game.rules, aim)
    return aim


def within_reach(game: Game, attacker: Unit) -> Iterator[Prospect]:
    """Yield the enemies that she can attack by the positions, nearest first. Lines of sight are dear, so it is lazy."""
    rules, at = game.rules, attacker.at
    weapons = ready_weapons(game, attacker)
    if at is None or not weapons:
        return
    reach = max(weapon.edges_on(attacker.card)[-1] for weapon in weapons) + rules.tolerance
    ranged = [(distance(at, each.at), each) for each in game.in_action(1 - attacker.side) if each.at]
    for apart, target in sorted(ranged, key=lambda pair: pair[0]):
        if apart <= reach and (found := prospect(game, attacker, target, weapons)).aims:
            yield found


class AttackOptions:
    """Whom a unit may attack, with what, and how far off."""

    def __init__(self, game: Game, unit: Unit) -> None:
        self.game, self.unit, self.enemies = game, unit, game.in_action(1 - unit.side)
        self.ready = ready_weapons(game, unit)
        self.has_arcs = has_arcs(game, unit)

    def prospects(self) -> list[Prospect]:
        """List her attacks on each enemy in action, with those that she cannot reach too."""
        return [prospect(self.game, self.unit, target, self.ready) for target in self.enemies]

    def reach_of(self, weapon: Weapon) -> float:
        """Return the greatest range at which she could attack some enemy with that weapon."""
        reaches = (Lookup(self.game, self.unit, target, weapon).ranges()[-1] for target in self.enemies)
        return max(reaches, default=weapon.edges_on(self.unit.card)[-1])

    def bands_of(self, weapon: Weapon) -> tuple[Band, ...]:
        """Return the weapon's range bands, cut off where she can attack nobody."""
        reach, bands = self.reach_of(weapon), weapon.bands_on(self.unit.card)
        last = next((number for number, band in enumerate(bands) if band.edge >= reach), None)
        return bands if last is None else (*bands[:last], bands[last]._replace(edge=reach))

    def nearest_targets(self) -> tuple[list[Prospect], bool] | None:
        """Return the first few enemies that she can hit, and whether there are more; None if positions are lacking."""
        if self.unit.at is None or not any(each.at for each in self.enemies):
            return None
        found = list(islice(within_reach(self.game, self.unit), _MOST_TARGETS + 1))
        return found[:_MOST_TARGETS], len(found) > _MOST_TARGETS

    def target_choices(self) -> list[TargetChoice]:
        """List the enemies with the odds of each weapon against them: those that she can hit first, then by range."""

        def likeliest_first(choice: TargetChoice) -> tuple[bool, float]:
            seen = choice.prospect.seen
            return not any(each.odds for each in choice.attacks), seen.range if seen else 0.0

        choices = map(self._target_choice, self.prospects())
        return sorted((each for each in choices if each.attacks), key=likeliest_first)

    def _target_choice(self, found: Prospect) -> TargetChoice:
        game, unit, attacks = self.game, self.unit, []
        for weapon in self.ready:
            if not module_refusal(game, unit, found.target, weapon):
                name = weapon.name
                aims = [(None, found.aims[name])] if name in found.aims else found.by_range.get(name, {}).items()
                odds: dict[float | None, ShotOdds] = {cm: shot_odds(game.rules, aim, found.target) for cm, aim in aims}
                attacks.append(AttackChoice(weapon, weapon.faces_on(unit.card), odds))
        in_doubt = bool(game.rough and found.seen and doubts_of_target(game, unit, found.target, found.seen))
        return TargetChoice(found, sorted(attacks, key=lambda each: not each.odds), in_doubt)


class Options(AttackOptions):
    """All that the active unit may still do in her go."""

    def __init__(self, game: Game, activation: Activation) -> None:
        super().__init__(game, game.unit(activation.unit))
        rules, unit = game.rules, self.unit
        refusal = legs.any_turn_refusal(rules, unit, activation)
        self.is_mobile = legs.is_mobile(game, unit)
        self.may_change_speed = self.is_mobile and legs.may_change_speed(rules, activation)
        self.cm_left, self.run_out = legs.distance_left(rules, unit, activation), legs.run_out(rules, unit, activation)
        self.may_turn = refusal is None
        self.may_order_a_turn = self.may_turn or legs.run_before_turn(game, unit, activation) > 0
        # The cm that she must run first, if that is all that stops her turning.
        self.turn_after = refusal.more if isinstance(refusal, TurnTooSoon) else None

    def speeds(self) -> tuple[int, int] | None:
        """Return the lowest and highest speeds that she may order, or None if she has no choice."""
        low, high = speed_choices(self.game.rules, self.unit)
        return (low, high) if self.may_change_speed and low < high else None

    def turns(self) -> list[tuple[Step, ...]]:
        """Return the steps of a turn to each side, after any leg that she needs first, or [] if she cannot turn."""
        first = (Move(float(ceil(self.turn_after))),) if self.turn_after else ()
        turns: list[tuple[Step, ...]] = [(*first, Turn("port")), (*first, Turn("starboard"))]
        try:
            # The two ways have the same limits.
            decide(self.game, Act(None, turns[0]), DiceSource(roll=False))
        except Refusal:
            return []
        return turns

    def other_steps(self) -> list[Step]:
        """List the steps that she may take beside moving and attacking: the modules', withdrawal and mishaps."""
        # Only a real table can have a shore or a minefield that we do not know of.
        on_a_table = bool(self.game.rough) or self.unit.at is None
        kinds = [kind for module in self.game.modules for kind in module.steps]
        steps: list[Step] = []
        for kind in kinds:
            if on_a_table or not issubclass(kind, LateDice):
                steps += [kind(word) for word in kind.followed_by] or [kind()]
        if all(kind.words[0] != WITHDRAW.word for kind in kinds):
            steps.append(WITHDRAW)
        if on_a_table:
            steps.append(AGROUND)
        return [step for step in steps if may_take(self.game, step)]

    def step_keywords(self) -> list[str]:
        """List the keywords of the steps that she could take next, for completion."""
        moves = {
            "speed": self.may_change_speed,
            "move": legs.is_a_leg(self.game.rules, self.cm_left),
            "port": self.may_order_a_turn,
            "starboard": self.may_order_a_turn,
        }
        return [
            *(word for word, allowed in moves.items() if allowed and self.is_mobile),
            *(weapon.words[0] for weapon in self.ready),
            *(step.words[0] for module in self.game.modules for step in module.steps),
            *(["at"] if self.is_mobile else ()),
            "done",
        ]


def options_of(game: Game) -> Options | None:
    """Return what the active unit may still do, or None between two goes."""
    return Options(game, game.activation) if game.activation else None
