"""The captain of 8f4af68, run from git as a baseline. It knows no optional rule."""

import sys
import time
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from admiral_ref.files.saves.schema import ACTIVATION, RULESET, UNIT
from admiral_ref.rules import orders
from admiral_ref.rules.modules.islands import ISLANDS
from benchmarks.against import check_out

COMMIT = "8f4af68"
PACKAGE = "admiral_ref"


def _unload_package():
    """Take the package's modules out of `sys.modules`, and return them by name."""
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == PACKAGE}


@cache
def _old_modules():
    """Import that commit's package beside ours, and return its modules by their names within it."""
    ours = _unload_package()
    with TemporaryDirectory() as folder:
        source = str(check_out(COMMIT, Path(folder)) / "src")
        sys.path.insert(0, source)
        try:
            import_module(f"{PACKAGE}.analysis.simulation")
        finally:
            sys.path.remove(source)
            theirs = _unload_package()
            sys.modules.update(ours)
    return {name.removeprefix(f"{PACKAGE}."): module for name, module in theirs.items()}


def _build(kind, stored):
    """Build one of that commit's classes from a saved game's keys, leaving out those that it lacks."""
    return _old_modules()["files.codec"].build(
        kind, {key: stored[key] for key in kind.__annotations__ if key in stored}
    )


# The old captain's caches are keyed on the ruleset's identity.
@lru_cache(maxsize=16)
def _old_ruleset(rules):
    return _build(_old_modules()["rules.ruleset"].Ruleset, RULESET.store(rules))


def _old_game(game):
    state = _old_modules()["rules.state"]
    return state.Game(
        rules=_old_ruleset(game.rules),
        table=game.table,
        islands=tuple(state.Island(*each) for each in ISLANDS.of(game)),
        sides=game.sides,
        units=tuple(_old_unit(unit) for unit in game.units),
        under_way=game.under_way,
        activation=_build(state.Activation, ACTIVATION.store(game.activation)) if game.activation else None,
        deck_entered=game.deck_entered,
    )


def _old_unit(unit):
    state, stored = _old_modules()["rules.state"], UNIT.store(unit)
    return _build(state.Unit, stored | {"card": _build(state.Card, stored["card"])})


def _our_order(old):
    """Translate an order or a step. Both trees give their classes and fields the same names."""
    fields = {name: value for name, value in vars(old).items() if name != "tape"}
    if "steps" in fields:
        fields["steps"] = tuple(map(_our_order, old.steps))
    return getattr(orders, type(old).__name__)(**fields)


def timed_order(game, side):
    """Return the first captain's order for a side, and the seconds that it took without the translation."""
    command, old_game = _old_modules()["analysis.simulation"].command, _old_game(game)
    start = time.perf_counter()
    order = command(old_game, side)
    spent = time.perf_counter() - start
    return _our_order(order), spent


def first_captain(game, side):
    return timed_order(game, side)[0]
