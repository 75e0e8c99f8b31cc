"""Tables of named cases that check a ruling by its facts and their figures, and never by its sentences.

Red's Anna is at (100, 50) and Blue's Bea at (100, 90), both heading east, so each has the other on her beam at 40 cm:
medium range, with no modifier. Red's Cora and Blue's Dora have no position. All four have the plain CARD: category 4,
10 x 1 cm, 20 knots of 30, hull 40, armour 5, coefficient 5, d10, torpedo 10. The table is 240 x 180. Unless a case has
its own `start`, the sequence is loose and Red has the initiative.
"""

from functools import cache
from types import NoneType
from typing import Any, ClassVar, NamedTuple, get_args, get_origin, get_type_hints

import pytest

from admiral_ref import Battle
from admiral_ref.desk.desk import Desk
from admiral_ref.files.definitions.library import given_sources
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.views.rulings import refusal_text
from admiral_ref.views.voice import LANGUAGES, voice_of
from support import Game, scenario, ship, write

LOOSE = "sequence loose; initiative Red"


class Outcome(NamedTuple):
    """What came of a case's last line. If it was refused, the facts are the refusal's notes."""

    game: Game
    facts: tuple
    refusal: Refusal | None = None
    answer: Any = None


class Case:
    """Lines divided by `;`, the checks on the last of them, and the arguments of `battle`."""

    def __init__(self, lines, *checks, **set_up):
        self.lines, self.checks, self.set_up = lines, checks, set_up

    def check(self):
        before, _, last = self.lines.rpartition(";")
        outcome = rule(battle(before, **self.set_up), last)
        assert bool(outcome.refusal) == any(isinstance(each, refused) for each in self.checks), outcome
        for check in self.checks:
            check(outcome)
        assert outcome.game.battle._desk.verify() == []


class EmptyTable(Game):
    """A game before its first order, which may be `scenario` or `side`."""

    def __init__(self, **options):
        self.battle = Battle(Desk(given_sources(None, ()), seed=1, **options))


def cases(table):
    return pytest.mark.parametrize("case", table.values(), ids=table.keys())


def battle(lines="", *, start=LOOSE, rules=None, keys=None, cards=None, units=None, **options):
    """Open a game. By a unit's name, `cards` has what differs in her card, and `units` in her other keys."""

    def entry(name, at=None):
        return ship(name, at, 90, **(cards or {}).get(name, {})) | (units or {}).get(name, {})

    path = scenario([entry("Anna", (100, 50)), entry("Cora")], [entry("Bea", (100, 90)), entry("Dora")], **keys or {})
    return Game(f"{start}; {lines}", path, rules=rules and write("rules.yaml", rules), **options)


def rule(game, line):
    """Give a line, and check that all that is said has its declared figures and can be worded."""
    try:
        reply = game.battle._desk.give(REFEREE, line)
        outcome, wording = Outcome(game, reply.facts, None, reply.data), reply.blocks
    except Refusal as refusal:
        assert_declared_figures(refusal)
        outcome = Outcome(game, refusal.notes, refusal)
        wording = lambda voice: refusal_text(voice, outcome.refusal)  # noqa: E731
    for fact in outcome.facts:
        assert_declared_figures(fact)
    for language in LANGUAGES:
        wording(voice_of(language))
    return outcome


@cache
def declared_figures(kind):
    hints = get_type_hints(kind).items()
    return {name: hint for name, hint in hints if get_origin(hint) is not ClassVar and name not in ("notes", "at_step")}


def assert_declared_figures(said):
    for name, hint in declared_figures(type(said)).items():
        assert getattr(said, name) is not None or hint in (Any, NoneType) or NoneType in get_args(hint), (said, name)


def near(value):
    """Allow for the noise of sines and cosines, and take a tuple for a list."""
    if isinstance(value, list | tuple):
        return [near(each) for each in value]
    return pytest.approx(value, abs=1e-4) if type(value) in (int, float) else value


def plain(value):
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


def assert_values(found, wanted):
    assert {name: plain(found[name]) for name in wanted} == {name: near(value) for name, value in wanted.items()}


class refused:
    """Check that the line is refused, by the refusal's code and variant, with these figures."""

    def __init__(self, key, /, **figures):
        self.key, self.figures = key, figures

    def __call__(self, outcome):
        assert self.key in (outcome.refusal.key, outcome.refusal.code)
        assert_values(outcome.refusal.figures, self.figures)


def says(keys):
    """Check the keys of all the facts, in order."""

    def check(outcome):
        assert [fact.key for fact in outcome.facts] == keys.split()

    return check


def fact(key, number=0, /, **figures):
    """Check the figures of the first fact with this key, or of a later one."""

    def check(outcome):
        found = [each for each in outcome.facts if each.key == key]
        assert len(found) > number, outcome.facts
        assert_values(found[number].figures, figures)

    return check


def no(keys):
    def check(outcome):
        assert [fact for fact in outcome.facts if fact.key in keys.split()] == []

    return check


def modifiers(*expected):
    """Check the name and value of each modifier of the line's first shot."""

    def check(outcome):
        shot = next(fact for fact in outcome.facts if fact.key == "shot")
        assert [tuple(each[:2]) for each in shot.modifiers] == list(expected)

    return check


def yours(*settings):
    """Check which of the user's own settings the ruling credits."""

    def check(outcome):
        credited = [fact.name for fact in outcome.facts if fact.key == "yours"]
        credited += [name for fact in outcome.facts if fact.key == "shot" for card, name, _ in fact.yours if not card]
        assert sorted(credited) == sorted(settings)

    return check


def unit(name, /, **values):
    return lambda outcome: assert_values(outcome.game[name], values)


def state(**values):
    return lambda outcome: assert_values(outcome.game.state, values)


def anna(**values):
    return unit("Anna", **values)


def bea(**values):
    return unit("Bea", **values)
