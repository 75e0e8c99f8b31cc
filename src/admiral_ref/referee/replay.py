"""A game's stored lines read again: to rule them afresh, or to write them out as a script."""

from collections.abc import Iterator
from math import isclose
from typing import Any, NamedTuple

from admiral_ref.files.codec import apply_changes, changes_between, plain
from admiral_ref.files.copies import resolve, with_copy
from admiral_ref.files.journal import header_of
from admiral_ref.files.library import Library
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import Muster, Request, Reread
from admiral_ref.orders.writing import shown
from admiral_ref.referee.history import History
from admiral_ref.rules.decide import decide
from admiral_ref.rules.draft import NeedDie, Supply
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.orders import Order
from admiral_ref.rules.state import Game, public


class Difference(NamedTuple):
    unit: str | None
    field: str
    before: Any
    after: Any


class Mismatch(NamedTuple):
    line: int
    order: str
    refusal: Refusal | None
    differences: list[Difference]


def order_from(text: str, game: Game) -> Order:
    parsed = parse(text, game)
    if isinstance(parsed, Muster | Reread):
        return resolve(parsed, game, Library(game.sources))
    if parsed is None or isinstance(parsed, Request):
        raise Refusal("bad_order", word=shown(text))
    return parsed


def differences(before: Game, after: Game) -> list[Difference]:
    """Between what the players may know of two games."""
    old, new = plain(public(before)._replace(rules=None)), plain(public(after)._replace(rules=None))  # type: ignore[arg-type]
    old_units, new_units = ({unit["name"]: unit for unit in each.pop("units")} for each in (old, new))
    found = [Difference(None, key, old[key], new[key]) for key in old if not _agree(old[key], new[key])]
    for name in old_units | new_units:
        was, now = old_units.get(name), new_units.get(name)
        if was and now:
            found += [Difference(name, key, was[key], now[key]) for key in was if not _agree(was[key], now[key])]
        else:
            found.append(Difference(name, "status", was and was["status"], now and now["status"]))
    return found


def verify(history: History) -> Iterator[Mismatch]:
    """Rule each line on the stored game before it, so that one difference does not bring a train of others."""
    game = history.opening.game
    for number, entry in enumerate(history.entries, 1):
        try:
            outcome = decide(game, order_from(entry.text, game), Supply(roll=False))
            if isinstance(outcome, NeedDie):
                raise outcome.refusal()
        except Refusal as refusal:
            game = apply_changes(game, [entry.changes])
            yield Mismatch(number, shown(entry.text), refusal, [])
            continue
        if _agree(changes_between(game, outcome.game), entry.changes):
            game = outcome.game
            continue
        game = apply_changes(game, [entry.changes])
        if found := differences(game, outcome.game):
            yield Mismatch(number, shown(entry.text), None, found)


def export(history: History) -> Iterator[str]:
    """A script that needs no other file. It holds the decks and the seed."""
    yield "# Play this with `admiral run`. The next line is a sealed copy of the scenario, cards and ruleset."
    yield with_copy("scenario saved", header_of(history.opening))
    for entry in history.entries:
        yield entry.text


def _agree(one: Any, other: Any) -> bool:
    """Sines differ in their last digit from one system to another."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_agree(one[key], other[key]) for key in one)
    if isinstance(one, float) and isinstance(other, float):
        return isclose(one, other, abs_tol=1e-7)
    return bool(one == other)
