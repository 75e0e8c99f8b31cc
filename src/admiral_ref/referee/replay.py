"""A game's stored lines read again: to rule them afresh, or to write them out as a script."""

from collections.abc import Iterator
from math import isclose
from typing import Any, NamedTuple

from admiral_ref.files.saves.journal import header_of
from admiral_ref.files.saves.schema import apply_changes, changes_between, store_game
from admiral_ref.files.saves.sealed_orders import sealed_copy
from admiral_ref.orders.writing import shown
from admiral_ref.referee.history import History
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.replies import Changed
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import REFEREE, Known, known_to


class Mismatch(NamedTuple):
    line: int
    order: str
    refusal: Refusal | None
    differences: list[Changed]


def differences(before: Known, after: Known) -> list[Changed]:
    """List what differs between two games, by their stored keys and leaving out the ruleset."""
    old, new = store_game(before), store_game(after)
    # A module's slot is stored only while it is on.
    old = {key: None for key in new if key not in old} | old
    new = {key: None for key in old if key not in new} | new
    del old["rules"]
    old_units, new_units = ({unit["name"]: unit for unit in each.pop("units")} for each in (old, new))
    found = [
        Changed(unit=None, field=key, before=old[key], after=new[key])
        for key in old
        if key != "shared_go" and not _agree(old[key], new[key]) and (old[key] or new[key])
    ]
    for name in old_units | new_units:
        was, now = old_units.get(name), new_units.get(name)
        if was and now:
            found += [
                Changed(unit=name, field=key, before=was[key], after=now[key])
                for key in was
                # A game of an earlier release kept no tally, and what it leads to shows in other fields.
                if key != "tally" and not _agree(was[key], now[key])
            ]
        else:
            found.append(Changed(unit=name, field="status", before=was and was["status"], after=now and now["status"]))
    return found


def verify(history: History) -> Iterator[Mismatch]:
    """Rule each line on the stored game before it, so that one difference does not bring a train of others."""
    game = history.opening.game
    for number, entry in enumerate(history.entries, 1):
        try:
            decision = decide(game, entry.order_in(game), DiceSource(roll=False))
            if isinstance(decision, NeedDie):
                raise decision.refusal()
        except Refusal as refusal:
            game = apply_changes(game, [entry.changes])
            yield Mismatch(number, shown(entry.text), refusal, [])
            continue
        if _agree(changes_between(game, decision.game), entry.changes):
            game = decision.game
            continue
        game = apply_changes(game, [entry.changes])
        if found := differences(known_to(game, REFEREE), known_to(decision.game, REFEREE)):
            yield Mismatch(number, shown(entry.text), None, found)


def export(history: History) -> Iterator[str]:
    """Yield the lines of a script that needs no other file. It holds the decks and the seed."""
    yield "# Play this with `admiral run`. The next line is a sealed copy of the scenario, cards and ruleset."
    yield "scenario saved" + sealed_copy(header_of(history.opening))
    for entry in history.entries:
        yield entry.text


def _agree(one: Any, other: Any) -> bool:
    """Compare two stored values, allowing for sines that differ in their last digit between systems."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_agree(one[key], other[key]) for key in one)
    if isinstance(one, float) and isinstance(other, float):
        return isclose(one, other, abs_tol=1e-7)
    return bool(one == other)
