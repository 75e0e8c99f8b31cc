"""One shot under the rules so far, in two lines."""

from collections.abc import Callable, Iterator
from itertools import product

from admiral_ref.analysis.lookup import Lookup, TypedShip, look_up, rule_shot
from admiral_ref.files.definitions.library import Library
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.facts.words import GUNS, HEAVY, LIGHT, MISS, TORPEDO
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.blocks import Line
from admiral_ref.views.voice import Voice

_CARD = {"coefficient": 5, "die": 10, "torpedo": 8}
_OWNERS_VALUE, _KNOTS, _ARMOURS, _ROLL = 2, 26, (4, 9), 7
_OF_TORPEDOES = ("torpedo_hits", "torpedo_damage", "reload")
# The kind of shot that shows a question's rule, if the rules have any such.
_TELLING: dict[str, Callable[[Shot], bool]] = {
    "hits": lambda shot: shot.severity == MISS,
    "heavy_damage": lambda shot: shot.severity == HEAVY,
    "light_damage": lambda shot: shot.severity == LIGHT,
    "critical": lambda shot: shot.crit is not None,
    "criticals": lambda shot: shot.crit is not None,
}


def sample_lines(voice: Voice, rules: Ruleset, question: str) -> list[Line]:
    """Word a shot that shows the answer to this question. Raise the refusal if the rules do not allow it."""
    shots = list(_shots(rules, question))
    shot = next(filter(_TELLING.get(question, lambda each: each.severity != MISS), shots), shots[0])
    parts = [", ".join(f"{value:+} ({voice.term(name)})" for name, value, *_ in shot.modifiers)]
    if shot.severity == MISS:
        parts.append(voice("setup.sample.miss"))
    else:
        parts.append(voice("setup.sample.hit", total=shot.total, severity=shot.severity, damage=shot.damage))
    if shot.crit is not None:
        parts.append(voice("setup.sample.critical", roll=shot.crit, name=shot.critical or "none"))
    figures = _CARD | {"die": shot.die, "roll": shot.roll, "range": shot.range, "armour": shot.armour, "knots": _KNOTS}
    return [Line(voice(f"setup.sample.{shot.weapon}", **figures), "dim"), Line("; ".join(filter(None, parts)), "", 1)]


def _shots(rules: Ruleset, question: str) -> Iterator[Shot]:
    """Yield a shot with each face of the die, the usual one first, at two armours, at full reach and then close."""
    library = Library(Sources())
    library.rules = rules
    values = _CARD | {name: _OWNERS_VALUE for name, default in rules.card_values.items() if not default}
    weapon, faces, reach = GUNS, _CARD["die"], rules.bands[_CARD["die"]][-1].edge
    if question in _OF_TORPEDOES:
        weapon, faces, reach = TORPEDO, rules.torpedo_die, rules.torpedo_range
    first_critical = min((each for each in rules.critical_rolled if each >= rules.critical_dice.number), default=None)
    for distance, armour in product((reach, round(reach / 4)), _ARMOURS):
        ships = (TypedShip(name, _KNOTS, values=values | {"armour": armour}) for name in "AB")
        lookup = look_up(library, next(ships), next(ships), weapon, distance, False)
        for roll in sorted(range(1, faces + 1), key=lambda each: abs(each - _ROLL)):
            shot = _shot(lookup, roll, None)
            yield shot if shot.crit is None else _shot(lookup, roll, first_critical)


def _shot(lookup: Lookup, roll: int, crit: int | None) -> Shot:
    facts = rule_shot(lookup, roll, crit, DiceSource((), roll=True), 1)
    assert not isinstance(facts, NeedDie)
    return next(each for each in facts if isinstance(each, Shot))
