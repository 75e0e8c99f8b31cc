"""`expect`: a script's own check of the game, against the very JSON that other scripts read."""

from typing import Any

from admiral_ref.analysis.standing import state_data, unit_data
from admiral_ref.messages.replies import ExpectFailed
from admiral_ref.orders.italian import english_for
from admiral_ref.orders.names import fold, words_of
from admiral_ref.orders.numbers import read_number
from admiral_ref.orders.requests import Expect
from admiral_ref.rules.facts.corrections import NoSuchField
from admiral_ref.rules.model.plane import swing
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.turn.corrections import HIT_COUNTS

_AGREE_WITHIN = 0.01 + 1e-9
# A user's marker or timer with one of these names goes before the JSON's key.
_YIELDING_TO_MARKERS = ("points", "squadron", *MODULES.card_counts, *HIT_COUNTS)


def check_expectation(expect: Expect, game: Known, with_secrets: Game) -> None:
    """Raise `ExpectFailed` unless the game or the unit has the value that an `expect` line states."""
    if expect.unit is None:
        known: dict[str, object] = {**state_data(game), "areas": 0}
        for module in game.modules:
            known |= module.expectations(with_secrets)
        known |= {f"score {side}": None for side in game.sides if f"score {side}" not in known}
    else:
        unit = unit_data(game, game.unit(expect.unit))
        counts = {**dict.fromkeys((*game.timer_names, *game.marker_names), 0), **unit["markers"], **unit["timers"]}
        known = {**counts, **unit, **{name: counts[name] for name in _YIELDING_TO_MARKERS if name in counts}}
        del known["markers"], known["timers"]
    field = "max_speed" if expect.field == "max" else expect.field
    if field not in known:
        raise NoSuchField(word=field, fields=list(known))
    actual = known[field]
    if not _agrees(field, expect.value, actual):
        shown = "none" if actual is None else str(actual).lower() if isinstance(actual, bool) else str(actual)
        raise ExpectFailed(what=f"{expect.unit or ''} {field}".strip(), expected=expect.value, actual=shown)


def _agrees(field: str, expected: str, actual: Any) -> bool:
    """Say whether a typed value matches the actual one: words in either language, and numbers to within 0.01."""
    if actual is None:
        return fold(expected) in ("none", "null") or english_for(expected, ["none"]) is not None
    if isinstance(actual, str | bool):
        return words_of(expected) == words_of(str(actual)) or english_for(expected, [str(actual)]) is not None
    number = read_number(expected)
    if number is None:
        return False
    return bool(abs(swing(number, actual) if field == "heading" else number - actual) <= _AGREE_WITHIN)
