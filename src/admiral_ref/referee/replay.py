"""A game's stored lines read again: to rule them afresh, or to write them out as a script."""

from collections.abc import Iterator
from math import isclose
from typing import Any, NamedTuple

from admiral_ref.files.saves.journal import header_of
from admiral_ref.files.saves.schema import apply_changes, changes_between, store_game
from admiral_ref.files.saves.sealed_orders import sealed_copy
from admiral_ref.messages.replies import Changed
from admiral_ref.orders.writing import shown
from admiral_ref.referee.history import History
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import REFEREE, Known, known_to

# A game of an earlier release kept no tally, and what it leads to shows in other fields. The rest are estimates.
_NOT_COMPARED = ("tally", "error", "covariance", "measurement_due")


class Mismatch(NamedTuple):
    """A stored line that is refused, or comes out differently, when it is ruled afresh."""

    line: int
    order: str
    refusal: Refusal | None
    differences: list[Changed]


def differences(before: Known, after: Known) -> list[Changed]:
    """List what differs between two games, by their stored keys and leaving out the ruleset and our estimates."""
    old, new = store_game(before), store_game(after)
    # A module's slot is stored only while it is on.
    old = {key: None for key in new if key not in old} | old
    new = {key: None for key in old if key not in new} | new
    del old["rules"]
    for activation in filter(None, (old["activation"], new["activation"])):
        activation.pop("after_a_leg", None)  # an earlier release did not keep it
    old_units, new_units = ({unit["name"]: unit for unit in each.pop("units")} for each in (old, new))
    found = [
        Changed(unit=None, field=key, before=old[key], after=new[key])
        for key in old
        if key != "shared_go" and not _nearly_equal(old[key], new[key]) and (old[key] or new[key])
    ]
    for name in old_units | new_units:
        was, now = old_units.get(name), new_units.get(name)
        if was and now:
            found += [
                Changed(unit=name, field=key, before=was[key], after=now[key])
                for key in was
                if key not in _NOT_COMPARED and not _nearly_equal(was[key], now[key])
            ]
        else:
            old_status, new_status = (each["status"] if each else None for each in (was, now))
            found.append(Changed(unit=name, field="status", before=old_status, after=new_status))
    return found


def verify(history: History) -> Iterator[Mismatch]:
    """Rule each line afresh, and yield those that differ. Each starts from the stored game, so none spoils the next."""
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
        if _nearly_equal(changes_between(game, decision.game), entry.changes):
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


def _nearly_equal(one: Any, other: Any) -> bool:
    """Say whether two stored values are equal, allowing for sines whose last digit differs between systems."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_nearly_equal(one[key], other[key]) for key in one)
    if isinstance(one, float) and isinstance(other, float):
        return isclose(one, other, abs_tol=1e-7)
    return bool(one == other)
