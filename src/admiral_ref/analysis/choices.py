"""What the active unit may do now, each choice as an order. The rules are asked about every one."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from admiral_ref.analysis.activation import Options, options_of
from admiral_ref.analysis.odds import ShotOdds, shot_odds
from admiral_ref.analysis.targets import Prospect, prospects
from admiral_ref.rules.combat.attacks import ready_weapons
from admiral_ref.rules.combat.doubts import doubts_of_target
from admiral_ref.rules.combat.gunnery import has_arcs, inability
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.machinery.commands import LateDice
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.rules.model.weapons import Weapon
from admiral_ref.rules.movement.legs import may_change_speed, run_out
from admiral_ref.rules.movement.speeds import speed_choices
from admiral_ref.rules.orders import AGROUND, WITHDRAW, Act, Move, Step, Turn
from admiral_ref.rules.turn.activation import may_take


class Chance(NamedTuple):
    up_to: float | None  # cm. On the tape, each stretch of range has its own
    odds: ShotOdds


class AttackChoice(NamedTuple):
    weapon: Weapon
    faces: int
    chances: list[Chance]  # none if our positions forbid it, though the tape may say otherwise


class TargetChoice(NamedTuple):
    prospect: Prospect
    attacks: list[AttackChoice]
    in_doubt: bool


class Choices(NamedTuple):
    options: Options
    is_mobile: bool
    speeds: tuple[int, int] | None  # None once it is too late
    turns: list[tuple[Step, ...]]  # to port and to starboard, each after any leg that she needs first
    run_out: float
    has_arcs: bool
    targets: list[TargetChoice]  # those that she can hit first, and then by range
    steps: list[Step]


def choices_of(game: Known) -> Choices | None:
    options, activation = options_of(game), game.activation
    if options is None or activation is None:
        return None
    rules, unit = game.rules, options.unit
    is_mobile = not any(module.movement_refusal(game, unit) for module in game.having(Module.movement_refusal))
    low, high = speed_choices(rules, unit)
    first: tuple[Step, ...] = (Move(float(ceil(options.turn_after))),) if options.turn_after else ()
    turns = [(*first, Turn("port")), (*first, Turn("starboard"))]
    targets = [_target(game, unit, each) for each in prospects(game, unit)]
    return Choices(
        options,
        is_mobile,
        (low, high) if is_mobile and low < high and may_change_speed(rules, activation) else None,
        turns if is_allowed(game, *turns[0]) else [],  # the two ways have the same limits
        run_out(rules, unit, activation),
        has_arcs(game, unit),
        sorted((each for each in targets if each.attacks), key=_likeliest_first),
        [step for step in _other_steps(game, unit) if may_take(game, step)],
    )


def is_allowed(game: Known, *steps: Step) -> bool:
    """As far as this seat knows."""
    try:
        decide(game, Act(None, steps), DiceSource(roll=False))
    except Refusal:
        return False
    return True


def _likeliest_first(choice: TargetChoice) -> tuple[bool, float]:
    seen = choice.prospect.seen
    return not any(each.chances for each in choice.attacks), seen.range if seen else 0.0


def _target(game: Known, unit: Unit, found: Prospect) -> TargetChoice:
    weapons = [each for each in ready_weapons(game, unit) if not inability(game, unit, found.target, each)]
    attacks = [AttackChoice(each, each.faces_on(unit.card), list(_chances(game, found, each))) for each in weapons]
    in_doubt = bool(game.rough and found.seen and doubts_of_target(game, unit, found.target, found.seen))
    return TargetChoice(found, sorted(attacks, key=lambda each: not each.chances), in_doubt)


def _chances(game: Known, found: Prospect, weapon: Weapon) -> Iterator[Chance]:
    if aim := found.aims.get(weapon.name):
        yield Chance(None, shot_odds(game.rules, aim, found.target))
    for cm, aim in found.by_range.get(weapon.name, {}).items():
        yield Chance(cm, shot_odds(game.rules, aim, found.target))


def _other_steps(game: Known, unit: Unit) -> Iterator[Step]:
    """Only a real table can have a shore or a minefield that we do not know of."""
    on_a_table = bool(game.rough) or unit.at is None
    kinds = [kind for module in game.modules for kind in module.steps]
    for kind in kinds:
        if issubclass(kind, LateDice):
            yield from [kind()] * on_a_table
        else:
            yield from [kind(word) for word in kind.followed_by] or [kind()]
    yield from [WITHDRAW] * all(kind.words[0] != WITHDRAW.word for kind in kinds)
    yield from [AGROUND] * on_a_table
